"""The hands that a recap names. Only what everyone saw is read."""

from collections.abc import Iterator
from enum import StrEnum

from bot.club.standings.hand_stats import reached_showdown
from bot.poker.ranking import Ranking
from bot.store.hands import PlayedHand
from bot.store.standings.sessions import Highlight


class HighlightKind(StrEnum):
    BIGGEST_POT = "biggest pot"
    BEST_HAND = "best hand"
    WORST_BEAT = "worst beat"


def saved_kind(kind: HighlightKind, ranking: Ranking) -> str:
    """Scores compare only within a ranking, so each ranking has its own best hand and worst beat.

    Those of 2-7 have no suffix, as in databases from before there were other rankings.
    """
    is_shared = kind is HighlightKind.BIGGEST_POT or ranking is Ranking.DEUCE_TO_SEVEN
    return kind.value if is_shared else f"{kind}:{ranking}"


def highlights(hand: PlayedHand) -> Iterator[Highlight]:
    """This hand's candidates for the biggest pot, the best hand and the worst beat."""
    record = hand.record
    winner = max(range(len(hand.players)), key=record.result.won_by)
    yield Highlight(HighlightKind.BIGGEST_POT, record.pot, hand.table, hand.number, winner)
    ranking = record.setup.rules.game.main_ranking
    for position, cards in record.shown.items():
        kinds = [HighlightKind.BEST_HAND]
        if reached_showdown(record, position) and not record.result.won_by(position):
            kinds.append(HighlightKind.WORST_BEAT)
        for kind in kinds:
            strength = -ranking.of(cards)
            yield Highlight(saved_kind(kind, ranking), strength, hand.table, hand.number, position)
