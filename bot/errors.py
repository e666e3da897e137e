"""Errors whose message is written for the person who caused them."""


class UserError(Exception):
    """An error whose message is shown to the user, with no traceback.

    Raising it means that the action was refused, and has changed nothing.
    """


class Malformed(UserError):
    """Text from a person or a file that cannot be parsed, such as a mistyped amount or card."""


def quoted(text: str, most: int = 80) -> str:
    """Someone's text as an error message quotes it: on one line, and cut to `most` characters."""
    shown = "".join(c if c.isprintable() else " " for c in text[:most])
    return f'"{shown}{"..." if len(text) > most else ""}"'
