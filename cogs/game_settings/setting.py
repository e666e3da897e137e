"""The `Setting` class, which says how one setting is shown, asked for and parsed."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from bot.club.core.ambiguity import Ambiguous
from bot.club.tables.options import TableOptions
from bot.club.tournaments.terms import Terms
from bot.errors import Malformed
from bot.poker.amounts import MAX_LENGTH
from bot.poker.games import GAMES, Betting

DEFAULT_CHOICE = "default"  # Discord allows no choice with an empty value
SECONDS, MINUTES = "s|secs?|seconds?", "m|mins?|minutes?"


class OwnerKind(StrEnum):
    """The kind of thing that a group of settings belongs to."""

    TABLE = "table"
    NIGHT = "night"  # every date that has not opened
    OPEN_NIGHT = "tonight"
    TOURNAMENT = "tournament"
    USUAL_TABLE = "usual"


class Values(NamedTuple):
    """All the settings of one table, night or tournament."""

    kind: OwnerKind
    table: TableOptions
    tournament: Terms | None = None
    has_chosen_seats: bool = True

    @property
    def terms(self) -> Terms:
        assert self.tournament
        return self.tournament

    @property
    def has_limit(self) -> bool:
        return any(variant.betting is Betting.LIMIT for variant in self.table.variants)

    @property
    def has_lowball(self) -> bool:
        return any(GAMES[variant.game].main_ranking.low_wins for variant in self.table.variants)

    @property
    def has_big_bet(self) -> bool:
        return any(variant.betting is not Betting.LIMIT for variant in self.table.variants)


class Between(NamedTuple):
    """The range of a whole number."""

    least: int
    most: int
    unit: str = ""  # a pattern for the word that may follow it

    def number_in(self, text: str) -> int | None:
        found = re.fullmatch(rf"([0-9]+) *(?:{self.unit})?", text.lower().replace("none", "0"))
        return int(found[1]) if found and self.least <= int(found[1]) <= self.most else None


@dataclass(frozen=True, slots=True)
class Setting:
    name: str  # of its field in a form, and of its option where a command has one
    label: str
    read: Callable[[Values], object]  # None while it has its default
    parse: Callable[[str], Any] | Between = str
    hint: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)  # labels, by value
    # The panel's summary puts the value into `phrase`, unless `phrases` has one for the field's
    # text. An empty phrase leaves the setting out.
    phrase: str = "{}"
    phrases: Mapping[str, str] = field(default_factory=dict)
    # What an empty field means. A setting with no default is required.
    default: Callable[[Values], object] | None = None
    applies: Callable[[Values], object] = lambda _: True
    term: str | None = None  # the field of `Terms` that it sets; otherwise `TableRequest` reads it
    # A change to one of these settings would reset this one, so the form sends its value again.
    kept_with: tuple[str, ...] = ()
    takes_none: bool = False  # "none" is one of its values, and not a way to ask for the default
    is_for_managers: bool = False
    max_length: int = MAX_LENGTH

    def text(self, values: Values) -> str:
        """The text that this setting's field holds when a form opens."""
        value = self.read(values)
        if value is None:
            return DEFAULT_CHOICE if self.choices else ""
        return _written(value)

    def default_text(self, values: Values) -> str | None:
        return _written(self.default(values)) if self.default else None

    def shown(self, values: Values) -> str:
        """The value as people read it, with the default filled in."""
        if self.read(values) is None and (default := self.default_text(values)):
            return default
        text = self.text(values)
        return self.choices.get(text, text)

    def summary(self, values: Values) -> str:
        return self.phrases.get(self.text(values), self.phrase).format(self.shown(values))

    def value_of(self, text: str) -> Any:
        """Parse what was typed or chosen into the setting's value, or None for the default."""
        is_none = text.lower() == "none" and not self.takes_none
        if self.default and (is_none or text.lower() in ("", DEFAULT_CHOICE)):
            return None
        if self.choices and text not in self.choices:
            raise Malformed(f"**{self.label}**: that is not one of the choices.")
        if isinstance(self.parse, Between):
            if (number := self.parse.number_in(text)) is None:
                least, most, _ = self.parse
                raise Malformed(f"**{self.label}** is a whole number from {least} to {most}.")
            return number
        try:
            return self.parse(text)
        except Ambiguous:
            raise
        except Malformed as error:
            raise Malformed(f"**{self.label}**: {error}") from None


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:,}" if isinstance(value, int) else str(value)


def is_on(text: str) -> bool:
    return text == "on"


def on_or_off(
    name: str, label: str, read: Callable[[Values], bool], hint: str, **more: Any
) -> Setting:
    choices = {"off": "Off", "on": "On"}
    phrases = {"off": "", "on": label.lower()}
    return Setting(name, label, read, is_on, hint, choices, phrases=phrases, **more)


def numbers(*allowed: int) -> dict[str, str]:
    return {str(number): str(number) for number in allowed}
