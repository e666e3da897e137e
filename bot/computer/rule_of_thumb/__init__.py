"""How the `strong` player plays without the solver: it estimates final hands and bets by equity."""
