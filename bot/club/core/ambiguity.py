"""Typed text that can mean more than one thing, and what it could mean."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from bot.errors import Malformed


class Reading(NamedTuple):
    """One possible meaning of ambiguous text, which is offered to the user as an answer."""

    label: str
    # The values of the command's options that say this clearly. None removes an option.
    options: Mapping[str, str | None]


class Ambiguous(Malformed):
    """Raised for typed text that has several possible meanings.

    The error's message is a question for the user, and each of `readings` is an answer to offer.
    """

    def __init__(self, question: str, readings: Iterable[Reading]) -> None:
        super().__init__(question)
        self.readings = list(readings)


@contextmanager
def already_settled(**options: str | None) -> Iterator[None]:
    """Add these command options to every answer of an `Ambiguous` raised in the `with` block.

    The options then keep their values while the question waits for its answer.
    """
    try:
        yield
    except Ambiguous as error:
        error.readings = [Reading(label, {**options, **own}) for label, own in error.readings]
        raise
