"""Errors whose message is meant for the person who caused them."""


class Refusal(Exception):
    """A request that we turn down, saying why. Nothing has changed."""


class Malformed(Refusal):
    """Text that cannot be read as what it should be."""


class IllegalMove(Refusal):
    """A move that the rules do not allow now."""


def quoted(text: str, most: int = 80) -> str:
    """Someone's text for a message: in quotation marks, on one line, and cut if long."""
    shown = "".join(c if c.isprintable() else " " for c in text[:most])
    return f'"{shown}{"..." if len(text) > most else ""}"'
