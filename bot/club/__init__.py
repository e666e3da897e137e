"""Tables, wallets, standings, game nights and tournaments, with no knowledge of Discord."""
