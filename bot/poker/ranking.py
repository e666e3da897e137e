"""The rankings: each scores, names and orders cards."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property

from bot.poker.badugi_hands import BadugiHands
from bot.poker.cards import Card, Cards
from bot.poker.five_card_hands import HighHands, LowHands
from bot.poker.hand_type import HandType, Scorer


class Ranking(StrEnum):
    """A way to rank hands.

    The members' string values are saved with each hand, so they must never change.
    """

    DEUCE_TO_SEVEN = "2-7"
    ACE_HIGH_BADUGI = "badugi"
    ACE_TO_FIVE = "A-5"
    ACE_LOW_BADUGI = "ace-low badugi"
    HIGH = "high"

    @cached_property
    def hand_type(self) -> HandType:
        return _HAND_TYPES[self]

    @cached_property
    def of(self) -> Scorer:
        """The function that scores a hand: 1 is the best, and worse hands score more.

        Its lookup table is built on first use.
        """
        return self.hand_type.scorer()

    @property
    def label(self) -> str:
        """The ranking's short name, as in "the 2-7 half"."""
        return self.hand_type.label

    @property
    def aces_low(self) -> bool:
        return self.hand_type.aces_low

    @property
    def low_wins(self) -> bool:
        return self.hand_type.low_wins

    @property
    def wheel(self) -> str:
        """The ranks of the best possible hand, such as "7-5-4-3-2". Only low rankings have one."""
        return _WHEELS[self]

    @property
    def rule_of_thumb(self) -> str:
        """A sentence or two that tell a beginner what wins."""
        return self.hand_type.rule_of_thumb

    def ordered(self, cards: Iterable[Card]) -> Cards:
        """Any number of cards in the order in which players read them, unknown ones last."""
        return self.hand_type.ordered(cards)

    def counting_cards(self, cards: Sequence[Card]) -> Cards:
        """The cards that make the hand, in order. A badugi leaves some out."""
        return self.hand_type.counting_cards(cards)

    def full_name(self, cards: Cards) -> str:
        """A name such as "8-6-5-3-2, eight-six low" or "6-3-2, three-card badugi"."""
        return self.hand_type.full_name(cards)

    def short_name(self, cards: Cards) -> str:
        """A name such as "8-6 low", "pair of 7s" or "7-5 badugi"."""
        return self.hand_type.short_name(cards)

    def result_name(self, cards: Cards) -> str:
        """The hand's name as it is written in a result, after words such as "wins 80 with"."""
        return self.hand_type.result_name(cards)

    def warning(self, cards: Cards) -> str:
        """A note on what a beginner might misread in this hand, such as "ace is high", or ""."""
        return self.hand_type.warning(cards)

    def counts_against(self, cards: Cards) -> bool:
        """Whether the hand is a low that a straight or flush spoils.

        If it is, the text from `warning` already includes the hand's name.
        """
        return self.hand_type.counts_against(cards)

    def why_it_wins(self, better: Cards, worse: Cards, whose: str = "") -> str:
        """A phrase such as "8-6 beats 8-7", for two hands that do not tie.

        `whose` goes before the losing hand, as in "8-6 beats your 8-7".
        """
        winner, verb, loser = self.hand_type.why_it_wins(better, worse)
        return f"{winner} {verb} {whose}{loser}"


_WHEELS = {
    Ranking.DEUCE_TO_SEVEN: "7-5-4-3-2",
    Ranking.ACE_HIGH_BADUGI: "5-4-3-2",
    Ranking.ACE_TO_FIVE: "5-4-3-2-A",
    Ranking.ACE_LOW_BADUGI: "4-3-2-A",
}
_HAND_TYPES: dict[Ranking, HandType] = {
    Ranking.DEUCE_TO_SEVEN: LowHands(
        "2-7", "Lowest hand wins, aces are high, straights and flushes count against you."
    ),
    Ranking.ACE_HIGH_BADUGI: BadugiHands(
        "badugi",
        "The lowest four cards of different ranks and suits win, and aces are high. "
        "Any four beat any three.",
    ),
    Ranking.ACE_TO_FIVE: LowHands(
        "A-5",
        "Lowest hand wins, aces are low, straights and flushes do not count.",
        aces_low=True,
        straights_and_flushes=False,
    ),
    Ranking.ACE_LOW_BADUGI: BadugiHands(
        "badugi",
        "The lowest four cards of different ranks and suits win, and aces are low. "
        "Any four beat any three.",
        aces_low=True,
    ),
    Ranking.HIGH: HighHands("high", "Highest hand wins, aces are high, as in ordinary poker."),
}
