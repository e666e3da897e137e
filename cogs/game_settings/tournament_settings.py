"""Each setting of a tournament, beyond those of its tables."""

import re

from bot.club.core.ambiguity import Ambiguous, Reading
from bot.club.nights.parsing.times import parse_length
from bot.club.nights.request import RING
from bot.club.tournaments.request import LateEntry, parse_payouts
from bot.club.tournaments.terms import (
    MAX_BREAK_MINUTES,
    MAX_ENTRIES,
    MAX_LATE_LEVELS,
    MAX_LEVEL_MINUTES,
    MAX_REENTRIES,
    Speed,
)
from bot.errors import Malformed
from bot.poker.amounts import parse_amount
from cogs.common.text import counted
from cogs.game_settings.setting import MINUTES, Between, OwnerKind, Setting, Values, on_or_off

_LATE_ENTRY_FILLER = re.compile(r"\b(for|to|until|through|in|the|first|end|of)\b")
_NO_LATE_ENTRY = ("none", "no", "off", "no late entry")
_LEVEL = re.compile(r"level *([0-9]+)|([0-9]+) *levels?")
_LEAST_LIKELY_MINUTES = 10


def _minutes_in(hours: str) -> int | None:
    return parse_length(f"{hours}h" if re.fullmatch(r"[0-9.,]+", hours) else hours)


def _hours(values: Values) -> str | None:
    terms = values.terms
    return None if terms.minutes else f"{round(terms.planned_minutes / 60, 2):g}"


def _payouts(values: Values) -> str | None:
    shares = values.terms.payouts
    if shares is None:
        return None
    return "/".join(f"{share:g}" for share in shares) if len(shares) > 1 else "winner takes all"


def _late_entry(values: Values) -> str:
    terms = values.terms
    if terms.last_late_level is None:
        return f"for {counted(terms.late_minutes, 'minute')}"
    return f"to level {terms.last_late_level}" if terms.last_late_level else "none"


def _chosen_late_entry(values: Values) -> str | None:
    terms = values.terms
    return None if terms.late_levels is None and not terms.late_length else _late_entry(values)


def _parse_late_entry(text: str) -> LateEntry:
    """Parse how long late entry lasts, as a length of time or as a last level.

    A bare number that could be either raises `Ambiguous`.
    """
    words = _LATE_ENTRY_FILLER.sub("", text.lower()).strip()
    if words in _NO_LATE_ENTRY:
        return LateEntry(levels=0)
    if level := _LEVEL.fullmatch(words):
        return LateEntry(levels=int(level[1] or level[2]))
    if not words.isdecimal():
        try:
            minutes = parse_length(words)
        except Malformed:
            raise Malformed("Type a time such as `20 minutes`, or `level 3`, or `none`.") from None
        return LateEntry(minutes=minutes) if minutes else LateEntry(levels=0)
    if (number := int(words)) < _LEAST_LIKELY_MINUTES:
        return LateEntry(levels=number)
    if number > MAX_LATE_LEVELS:
        return LateEntry(minutes=number)
    meant = f"For {number} minutes", f"To level {number}"
    readings = (Reading(each, {"late_levels": each}) for each in meant)
    raise Ambiguous("How long does late entry last?", readings)


FORMAT = Setting(
    "format",
    "Format",
    lambda values: Speed.NORMAL if values.tournament else RING,
    choices={RING: "Ring game", Speed.NORMAL: "Tournament"},
    applies=lambda values: values.kind is OwnerKind.NIGHT,
)
ENTRY = (
    Setting(
        "buy_in",
        "Buy-in",
        lambda values: values.terms.buy_in,
        parse_amount,
        "From each wallet into the prize pool; 0 for free",
        term="buy_in",
        phrase="buy-in {}",
        phrases={"0": "free"},
    ),
    Setting(
        "payouts",
        "Payouts",
        _payouts,
        parse_payouts,
        "Each place's share of the pool, such as 50/30/20",
        default=lambda _: "by the number of players",
        term="payouts",
        phrase="payouts {}",
        phrases={"": "usual payouts", "winner takes all": "{}"},
        max_length=200,
    ),
    Setting(
        "reentries",
        "Re-entries",
        lambda values: values.terms.reentries,
        Between(0, MAX_REENTRIES),
        "Times that each player can buy in again during late entry",
        term="reentries",
        phrase="{} re-entries",
        phrases={"0": "no re-entry", "1": "one re-entry"},
    ),
    Setting(
        "late_levels",
        "Late entry",
        _chosen_late_entry,
        _parse_late_entry,
        "Such as 20 minutes, or level 3, or none",
        default=_late_entry,
        term="late_entry",
        phrase="late entry {}",
        phrases={"none": "no late entry"},
        takes_none=True,
    ),
    Setting(
        "players",
        "Most players",
        lambda values: values.terms.most,
        Between(2, MAX_ENTRIES, "players"),
        term="most",
        phrase="up to {} players",
    ),
)
LENGTH = (
    Setting(
        "hours",
        "Hours",
        _hours,
        _minutes_in,
        "Such as 1.5. The stakes rise to fit",
        default=lambda _: "not set",
        term="length",
        phrase="about {} hours",
        phrases={"": "", "1": "about 1 hour"},
    ),
    Setting(
        "stack",
        "Starting stack",
        lambda values: values.terms.stack,
        parse_amount,
        "Tournament chips; empty to suit the length",
        default=lambda values: values.terms.starting_stack,
        term="stack",
        phrase="{} chips",
    ),
    Setting(
        "breaks",
        "Minutes of break",
        lambda values: values.terms.break_minutes,
        Between(0, MAX_BREAK_MINUTES, MINUTES),
        "After each hour of play; 0 for none",
        term="break_minutes",
        phrase="{}-minute breaks",
        phrases={"0": "no breaks"},
    ),
    Setting(
        "minutes",
        "Minutes a level",
        lambda values: values.terms.minutes,
        Between(1, MAX_LEVEL_MINUTES, MINUTES),
        "In place of hours. Empty for levels that go by hands",
        default=lambda _: "not set",
        term="minutes",
        phrase="{}-minute levels",
        phrases={"": ""},
    ),
)
BIG_BLIND_ANTE = on_or_off(
    "big_blind_ante",
    "Big-blind ante",
    lambda values: values.table.big_blind_ante and values.table.ante > 0,
    "The big blind also posts an ante, which rises with the levels",
)
COUNTS = on_or_off(
    "counts",
    "Always counts",
    lambda values: values.table.marked,
    "Count it for the season, whatever its size or buy-in",
    applies=lambda values: values.kind is OwnerKind.TOURNAMENT,
    is_for_managers=True,
)
