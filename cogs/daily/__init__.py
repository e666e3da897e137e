"""Playing the daily deals, and looking back at them."""
