"""Tables, clocks, the bank, standings, nights and tournaments, apart from Discord."""
