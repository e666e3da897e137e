"""What nights and tournaments share: several tables that are played as one event."""
