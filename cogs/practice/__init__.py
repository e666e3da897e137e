"""Playing computers by DM."""
