"""A tournament's settings, and the check that they are valid."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.club.tables.options import TableOptions
from bot.errors import Malformed
from bot.poker.amounts import MAX_CHIPS

MAX_ENTRIES = 36
MAX_BUY_IN = MAX_CHIPS // 100
LEAST_STACK, MAX_STACK = 100, 1_000_000
LEAST_LENGTH, MAX_LENGTH = 30, 8 * 60
MAX_LEVEL_MINUTES = 120
USUAL_LATE_LEVELS, MAX_LATE_LEVELS = 3, 20
MAX_REENTRIES = 5
MAX_BREAK_MINUTES = 15
MAX_PAID = 12


class Speed(StrEnum):
    TURBO = "turbo"
    NORMAL = "normal"
    DEEP = "deep"


class Preset(NamedTuple):
    length: int  # minutes
    stack: int


PRESETS = {
    Speed.TURBO: Preset(60, 2_000),
    Speed.NORMAL: Preset(120, 3_000),
    Speed.DEEP: Preset(180, 6_000),
}


@dataclass(frozen=True, slots=True)
class Terms:
    """The settings that a host chooses for a tournament.

    The stakes in `table` give way to those of the blind levels.
    """

    table: TableOptions = TableOptions()  # noqa: RUF009 (frozen)
    buy_in: int = 500
    speed: Speed = Speed.NORMAL
    length: int | None = None  # minutes from start to winner, if not the speed's
    stack: int | None = None  # if not the usual one for that length
    minutes: int | None = None  # the length of a level; without this, levels go by hands
    # At most one of these two is set, and neither for the usual late entry.
    late_levels: int | None = None
    late_length: int | None = None  # minutes of play
    most: int = MAX_ENTRIES  # players
    reentries: int = 1  # for each player
    payouts: tuple[float, ...] | None = None  # percentages, if not the usual ones for the field
    break_minutes: int = 5  # after each hour of play

    def __post_init__(self) -> None:
        check(self)

    @property
    def planned_minutes(self) -> int:
        return self.length or PRESETS[self.speed].length

    @property
    def starting_stack(self) -> int:
        if self.stack is not None:
            return self.stack
        long_enough = (p for p in PRESETS.values() if p.length >= self.planned_minutes)
        return next(long_enough, PRESETS[Speed.DEEP]).stack

    @property
    def planned_breaks(self) -> int:
        """How many hourly breaks there are. There is none in the last half hour."""
        return (self.planned_minutes - 30) // 60 if self.break_minutes else 0

    @property
    def playing_seconds(self) -> int:
        return 60 * (self.planned_minutes - self.planned_breaks * self.break_minutes)

    @property
    def last_late_level(self) -> int | None:
        """The last blind level in which players may still enter.

        It is None if late entry lasts for `late_minutes` instead.
        """
        is_usual = self.late_levels is None and self.late_length is None
        return USUAL_LATE_LEVELS if self.minutes and is_usual else self.late_levels

    @property
    def late_minutes(self) -> int:
        return self.late_length or self.planned_minutes // 3


def check(terms: Terms) -> None:
    """Raise Malformed, naming the first setting that is not allowed.

    Every `Terms` is checked when it is made.
    """
    for what, value, least, most in (
        ("A tournament's buy-in", terms.buy_in, 0, MAX_BUY_IN),
        ("A tournament's length, in minutes,", terms.length, LEAST_LENGTH, MAX_LENGTH),
        ("The starting stack", terms.stack, LEAST_STACK, MAX_STACK),
        ("The minutes in a level", terms.minutes, 1, MAX_LEVEL_MINUTES),
        ("The levels of late entry", terms.late_levels, 0, MAX_LATE_LEVELS),
        ("The minutes of late entry", terms.late_length, 1, MAX_LENGTH),
        ("The number of players", terms.most, 2, MAX_ENTRIES),
        ("Each player's re-entries", terms.reentries, 0, MAX_REENTRIES),
        ("The minutes in a break", terms.break_minutes, 0, MAX_BREAK_MINUTES),
    ):
        if value is not None and not least <= value <= most:
            raise Malformed(f"{what} can be {least:,} to {most:,}.")
    if terms.length and terms.minutes:
        raise Malformed(
            "Give either how long the tournament should last or the minutes in a level, not both: "
            "levels of fixed minutes are not fitted to a length."
        )
    if (shares := terms.payouts) is None:
        return
    if not 1 <= len(shares) <= MAX_PAID or min(shares) <= 0:
        raise Malformed(f"The payouts are for 1 to {MAX_PAID} places, and each is more than 0.")
    if (total := round(sum(shares), 2)) != 100:
        raise Malformed(f"The payouts add up to {total:g}%, and must add up to 100%.")
    if list(shares) != sorted(shares, reverse=True):
        raise Malformed("No place can be paid more than a higher one.")
