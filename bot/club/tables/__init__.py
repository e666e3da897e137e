"""One table: its options, seats, hands and clock."""
