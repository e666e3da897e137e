"""Reading what a host chose or typed into a tournament's terms."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bot.club.core.ambiguity import Ambiguous, Reading
from bot.club.tournaments.terms import MAX_PAID, PRESETS, Terms
from bot.errors import Malformed

_SPEEDS = {preset.length: speed for speed, preset in PRESETS.items()}
_WINNER_TAKES_ALL = re.compile(r"winner[ -]takes?[ -](it[ -])?all|wta")
_PLACE = re.compile(r"\b(\d+(st|nd|rd|th)|first|second|third|fourth|fifth)\b( place)?")
_NUMBER = re.compile(r"\d*\.?\d+")
_SEPARATORS = re.compile(r"([\s/,;:=%+&|–-]|and|percent)*")
_HOW = "Type each place's percentage of the pool, such as `50/30/20`."


class LateEntry(NamedTuple):
    levels: int | None = None
    minutes: int | None = None


def with_changes(terms: Terms, changes: Mapping[str, Any]) -> Terms:
    """A copy of the tournament's settings with the fields named in `changes` replaced.

    Setting the tournament's `length` clears a level's `minutes`, and the reverse. The key
    `late_entry` takes a `LateEntry`, and sets both `late_levels` and `late_length`.
    """
    fields = dict(changes)
    if "late_entry" in fields:
        fields["late_levels"], fields["late_length"] = fields.pop("late_entry") or LateEntry()
    if fields.get("length"):
        fields.setdefault("minutes", None)
    if fields.get("minutes"):
        fields.setdefault("length", None)
    changed = replace(terms, **fields)
    if changed.length in _SPEEDS:
        return replace(changed, speed=_SPEEDS[changed.length], length=None)
    return changed


def parse_payouts(text: str) -> tuple[float, ...]:
    """Read each place's percentage, the winner's first.

    If the numbers do not add up to 100, or are in another order, this raises `Ambiguous` with a
    suggestion.
    """
    text = text.strip().lower()
    if _WINNER_TAKES_ALL.fullmatch(text):
        return (100,)
    if "/" in text:
        # Slashes separate the places, so a comma is within a number.
        text = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))
    text = _PLACE.sub(" ", text)
    typed = [float(number) for number in _NUMBER.findall(text)]
    shares = [share for share in typed if share]
    if not shares or text.startswith("-") or not _SEPARATORS.fullmatch(_NUMBER.sub("", text)):
        raise Malformed(f"I can't read those payouts. {_HOW}")
    if len(shares) > MAX_PAID:
        raise Malformed(f"At most {MAX_PAID} places can be paid.")
    total, highest_first = round(sum(shares), 2), sorted(shares, reverse=True)
    if total == 100 and typed[: len(shares)] == highest_first:
        return tuple(shares)
    if len(shares) == 1:
        raise Malformed(f"One number does not say how to share the pool. {_HOW}")
    others = [int(100 * share / sum(shares)) for share in highest_first[1:]]
    meant = "/".join(f"{share:g}" for share in (100 - sum(others), *others) if share)
    why = (
        "The winner's share comes first" if total == 100 else f"Those add up to {total:g}, not 100"
    )
    raise Ambiguous(
        f"{why}. Did you mean these percentages? If not, type them again.",
        [Reading(meant, {"payouts": meant})],
    )
