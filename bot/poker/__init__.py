"""The rules of one hand: no I/O, and no clock or randomness of its own."""
