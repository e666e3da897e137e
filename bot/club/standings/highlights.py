"""Finding the hands that are notable enough for a recap. Only public information is used."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.club.standings.hand_stats import reached_showdown
from bot.poker.cards import parse_cards
from bot.poker.record import Record
from bot.store.hands import PlayedHand
from bot.store.pots import PotSize
from bot.store.standings.sessions import Highlight
from bot.store.standings.snows import showed_snow

LEAST_BIG_BLINDS_IN_A_BIG_POT = 40


class HighlightKind(StrEnum):
    """The reasons for which a hand can appear in a recap.

    The members' string values are stored in the database. A hand that qualifies for several kinds
    is shown under the one that is listed first.
    """

    BAD_BEAT = "bad beat"
    BEST_HAND = "best hand"
    SNOW = "snow"
    BIG_POT = "big pot"

    @classmethod
    def of(cls, highlight: Highlight) -> "HighlightKind":
        return cls(highlight.kind.partition(":")[0])


class WeakestHands(NamedTuple):
    """One game's weakest losing hand that counts as a bad beat, and its weakest rare hand."""

    bad_beat: str
    rare: str


# More draws make strong hands more common. A split game goes by its low.
WEAKEST_HANDS = {
    "triple-draw": WeakestHands("7c6d5h4s2c", "7c5d4h3s2c"),
    "double-draw": WeakestHands("8c6d5h4s3c", "7c5d4h3s2c"),
    "single-draw": WeakestHands("8c7d6h5s3c", "7c6d5h4s2c"),
    "badeucy": WeakestHands("7c6d5h4s2c", "7c5d4h3s2c"),
    "badugi": WeakestHands("6c5d4h3s", "4c3d2hAs"),
    "a5-triple-draw": WeakestHands("6c5d4h3s2c", "5c4d3h2sAc"),
    "badacey": WeakestHands("6c5d4h3s2c", "5c4d3h2sAc"),
    "five-card-draw": WeakestHands("5c4d3h2sAc", "2c2d2h2s3c"),
}


def highlights(hand: PlayedHand) -> Iterator[Highlight]:
    """The ways in which this hand deserves a place in a recap. Most hands have none."""
    record = hand.record
    game, big_blinds = record.setup.rules.game, PotSize.of(record).big_blinds

    def highlight(kind: str, score: int, position: int) -> Highlight:
        return Highlight(kind, score, hand.table, hand.number, position)

    if big_blinds >= LEAST_BIG_BLINDS_IN_A_BIG_POT:
        winner = max(range(len(hand.players)), key=record.result.won_by)
        yield highlight(HighlightKind.BIG_POT, big_blinds, winner)
    for position, cards in record.shown.items():
        if showed_snow(record, position):
            yield highlight(HighlightKind.SNOW, big_blinds, position)
        kinds = [HighlightKind.BEST_HAND]
        if reached_showdown(record, position) and not record.result.won_by(position):
            kinds.append(HighlightKind.BAD_BEAT)
        place = game.main_ranking.of(cards)
        for kind in kinds:
            if place <= _weakest_place(record, kind):
                # The strengths of hands compare only within a game, so each game keeps its own.
                yield highlight(f"{kind}:{game.key}", -place, position)


def merit(record: Record, highlight: Highlight) -> float:
    """A score that compares highlights of one kind across games. Higher is better."""
    kind = HighlightKind.of(highlight)
    if kind in (HighlightKind.BIG_POT, HighlightKind.SNOW):
        return highlight.score
    return highlight.score / _weakest_place(record, kind)


def _weakest_place(record: Record, kind: HighlightKind) -> int:
    """The rank of the weakest hand that is a highlight of this kind in the record's game.

    Rank 1 is the best possible hand.
    """
    game = record.setup.rules.game
    weakest = WEAKEST_HANDS[game.key]
    cards = weakest.bad_beat if kind is HighlightKind.BAD_BEAT else weakest.rare
    return game.main_ranking.of(parse_cards(cards))
