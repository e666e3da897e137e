"""The strong player: it works out where each hand is heading, and bets on the difference."""
