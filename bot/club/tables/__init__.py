"""One poker table: its options, seats, hands and turn clock."""
