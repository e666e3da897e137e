"""A finished hand that one person has opened, and its plain log."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.club.tables.state import Chips
from bot.poker.cards import UNKNOWN, Cards, labels
from bot.poker.moves import UNCHOSEN, Action, Kind, Swap
from bot.poker.narration import describe, street_name
from bot.store.hands import Mark, PlayedHand
from bot.store.history import StoredHand
from bot.store.players import Player
from cogs.common.paging import page_of_lines
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import channel_link, dotted, lines, plain, signed, timestamp
from cogs.tables.results import result_lines, showdown
from cogs.tables.wording import hand_title

# A move that a person or a computer chose in turn needs no mark.
_MARKS = {
    Mark.AUTO: "Auto",
    Mark.TIMED_OUT: "timed out",
    Mark.AWAY: "away",
}


class LogEntry(NamedTuple):
    action: Action
    mark: Mark | None  # None for what nobody chose
    swap: Swap | None


def chips_note(stored: StoredHand) -> str:
    return "" if stored.chips == Chips.WALLET else stored.chips


@dataclass(frozen=True, slots=True)
class OpenedHand:
    stored: StoredHand  # already without other people's secrets
    viewer: int | None
    people: dict[int, Player]

    @property
    def played(self) -> PlayedHand:
        return self.stored.played

    @property
    def position(self) -> int | None:
        """The viewer's position in the record, if they were dealt in."""
        players = self.played.players
        return players.index(self.viewer) if self.viewer in players else None

    def name(self, player: int) -> str:
        return plain(self.people[player].name)

    def control(self, route: str, *arguments: int | str) -> str:
        return control_id(route, self.played.table, self.played.number, *arguments)

    def heading(self) -> str:
        played = self.played
        return dotted(
            f"**Hand #{self.stored.id}**",
            hand_title(played.record.setup),
            chips_note(self.stored),
            channel_link(self.stored.channel),
            timestamp(played.ended_at, "f"),
        )

    def log_entries(self) -> Iterator[LogEntry]:
        marks = iter(self.played.marks)
        swaps = iter(self.played.record.swaps)
        for action in self.played.record.log:
            mark = None if action.kind in UNCHOSEN else next(marks)
            yield LogEntry(action, mark, next(swaps) if action.kind is Kind.DRAW else None)

    def describe(self, entry: LogEntry) -> str:
        action, mark, swap = entry
        line = f"{self.name(self.played.players[action.player])} {describe(action)}"
        if swap and swap.thrown and UNKNOWN not in swap.thrown:
            line += f": {self._labels(swap.thrown)} for {self._labels(swap.served)}"
        return f"{line} `{_MARKS[mark]}`" if mark in _MARKS else line

    def _labels(self, cards: Cards) -> str:
        return labels(self.played.record.setup.rules.game.ordered(cards))

    def known_deals(self) -> Iterator[str]:
        for player, cards in zip(self.played.players, self.played.record.dealt, strict=True):
            if UNKNOWN not in cards:
                who = "You were" if player == self.viewer else f"{self.name(player)} was"
                yield f"{who} dealt {self._labels(cards)}"

    def result(self) -> list[str]:
        nets = (
            f"{self.name(player)} {signed(self.played.record.net(position))}"
            for position, player in enumerate(self.played.players)
        )
        result = lines(*result_lines(self.played, self.name), showdown(self.played, self.name))
        return [*result.splitlines(), f"Net: {dotted(*nets)}"]


def log_lines(hand: OpenedHand) -> Iterator[str]:
    setup = hand.played.record.setup
    stacks = zip(hand.played.players, setup.stacks, strict=True)
    yield "Stacks: " + dotted(*(f"{hand.name(player)} {stack:,}" for player, stack in stacks))
    yield from hand.known_deals()
    for street, log_entries in groupby(hand.log_entries(), lambda each: each.action.street):
        heading = street_name(street, setup.rules.game.draws)
        yield from _section(heading, map(hand.describe, log_entries))
    yield from _section("Result", hand.result())


def _section(heading: str, text: Iterable[str]) -> list[str]:
    """The lines of a section. Its heading is joined to the first, so that no page ends with it."""
    first, *rest = text
    return [f"**{heading}**\n{first}", *rest]


def coach_button(hand: OpenedHand) -> list[Button]:
    return [] if hand.position is None else [Button("Coach", hand.control("coach", 0))]


def review_screen(hand: OpenedHand, page: int) -> Screen:
    others = [
        *coach_button(hand),
        Button("Step through", hand.control("step", 0, "start")),
        Button("Download PHH", hand.control("phh")),
    ]
    page_id = partial(hand.control, "review-page")
    return paged_screen(hand.heading(), list(log_lines(hand)), page_id, page, others)


def paged_screen(
    heading: str, text: list[str], page_id: Callable[[int], str], index: int, others: list[Button]
) -> Screen:
    """Page `index` of some lines about a hand, with buttons to turn the page and then `others`.

    Most hands need only one page.
    """
    page = page_of_lines(text, index)
    turning = page.buttons(page_id, "Earlier", "Later")
    footer = page.label and f"-# {page.label}"
    return Screen(lines(heading, *page.items, footer), rows(turning, others))
