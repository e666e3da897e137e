"""Trains the solver's strategies. Only this package needs numba, and the bot never imports it."""
