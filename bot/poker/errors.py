"""Errors whose message is meant for the person who caused them."""


class Refusal(Exception):
    """A request that we turn down, saying why. Nothing has changed."""


class Malformed(Refusal):
    """Text that cannot be read as what it should be."""


class IllegalMove(Refusal):
    """A move that the rules do not allow now."""
