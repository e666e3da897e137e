"""Typed text that can mean more than one thing, and what it could mean."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from bot.errors import Malformed


class Reading(NamedTuple):
    """One thing that the text could mean."""

    label: str
    # The values of the command's options that say this clearly. None removes an option.
    options: Mapping[str, str | None]


class Ambiguous(Malformed):
    """Input with several readings. The message is a question, and each reading an answer."""

    def __init__(self, question: str, readings: Iterable[Reading]) -> None:
        super().__init__(question)
        self.readings = list(readings)


@contextmanager
def already_settled(**options: str | None) -> Iterator[None]:
    """Add these options to each reading of an `Ambiguous` that is raised inside.

    They then keep their values while the question waits for its answer.
    """
    try:
        yield
    except Ambiguous as error:
        error.readings = [Reading(label, {**options, **own}) for label, own in error.readings]
        raise
