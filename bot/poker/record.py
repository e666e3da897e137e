"""A finished hand as a plain record, readable without running the rules again."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.poker.cards import UNKNOWN, Cards, high_first
from bot.poker.hand import Hand
from bot.poker.moves import Action, Swap
from bot.poker.setup import Setup
from bot.poker.showdown import Result, Shown, settle


class Discards(NamedTuple):
    player: int
    by_draw: tuple[Cards, ...]  # without the draws at which they stood pat


@dataclass(frozen=True, slots=True)
class Record:
    setup: Setup
    dealt: tuple[Cards, ...]
    log: tuple[Action, ...]
    swaps: tuple[Swap, ...]  # one for each draw in the log, in the same order
    result: Result
    volunteered: tuple[Shown, ...] = ()  # whole hands, shown by choice after the hand
    partly_shown: tuple[Shown, ...] = ()  # some cards of a final hand, but never all
    discards_shown: tuple[Discards, ...] = ()

    @classmethod
    def of(cls, hand: Hand) -> "Record":
        return cls(hand.setup, hand.dealt, tuple(hand.log), tuple(hand.swaps), settle(hand))

    @property
    def pot(self) -> int:
        return sum(pot.amount for pot in self.result.pots)

    @property
    def shown(self) -> dict[int, Cards]:
        """The whole final hands that everyone has seen, by position, each in the game's order."""
        shows = self.result.showdown + self.result.wheels + self.volunteered
        return {player: self.setup.rules.game.ordered(cards) for player, cards in shows if cards}

    @property
    def showing_by_choice(self) -> list[int]:
        """The positions of the players who chose to show any cards or discards after the hand."""
        shows = (*self.volunteered, *self.partly_shown, *self.discards_shown)
        return sorted({player for player, _ in shows})

    def cards_on_show(self, player: int) -> Cards:
        """As much of a final hand as everyone has seen, in the game's order."""
        some = dict(self.partly_shown).get(player, ())
        return self.shown.get(player) or self.setup.rules.game.ordered(some)

    def discards_on_show(self, player: int) -> tuple[Cards, ...]:
        """What the player threw at each draw, if they have chosen to show it."""
        by_draw = dict(self.discards_shown).get(player, ())
        return tuple(map(self.setup.rules.game.ordered, by_draw))

    def hidden_cards(self, player: int) -> Cards:
        """The cards of the player's final hand that the others have not seen."""
        cards = () if player in self.shown else self.final_cards(player)
        return tuple(card for card in cards if card not in self.cards_on_show(player))

    def has_hidden_discards(self, player: int) -> bool:
        return bool(self.thrown_by(player)) and not self.discards_on_show(player)

    def thrown_by(self, player: int) -> tuple[Cards, ...]:
        """The cards that the player threw, for each draw at which they threw any.

        The cards are sorted, since their original order could reveal when each was dealt.
        """
        return tuple(high_first(s.thrown) for s in self.swaps if s.player == player and s.thrown)

    def showing(self, player: int, cards: Cards) -> "Record":
        """A copy in which these cards of the player's final hand are also on show.

        Once all of its cards are on show, the hand is in `shown`.
        """
        before = set(self.cards_on_show(player))
        if before.issuperset(cards):
            return self
        now = Shown(player, high_first(before.union(cards)))
        others = tuple(each for each in self.partly_shown if each.player != player)
        if len(now.cards) < self.setup.rules.game.hand_size:
            return replace(self, partly_shown=(*others, now))
        return replace(self, partly_shown=others, volunteered=(*self.volunteered, now))

    def showing_discards(self, player: int) -> "Record":
        """A copy in which all that the player threw is on show."""
        if not self.has_hidden_discards(player):
            return self
        shown = Discards(player, self.thrown_by(player))
        return replace(self, discards_shown=(*self.discards_shown, shown))

    def net(self, player: int) -> int:
        return self.result.stacks[player] - self.setup.stacks[player]

    def final_cards(self, player: int) -> Cards:
        """What the player held on folding or at the end, in the game's order."""
        cards = list(self.dealt[player])
        for swap in self.swaps:
            if swap.player == player:
                for card in swap.thrown:
                    cards.remove(card if card in cards else UNKNOWN)
                cards += swap.served
        return self.setup.rules.game.ordered(cards)

    def seen_by(self, viewer: int | None) -> "Record":
        """A copy in which the deal and the draws of everyone but `viewer` are unknown cards."""

        def mask(player: int, cards: Cards) -> Cards:
            return cards if player == viewer else (UNKNOWN,) * len(cards)

        return replace(
            self,
            dealt=tuple(mask(player, cards) for player, cards in enumerate(self.dealt)),
            swaps=tuple(Swap(p, mask(p, out), mask(p, new)) for p, out, new in self.swaps),
            volunteered=tuple(Shown(p, high_first(cards)) for p, cards in self.volunteered),
        )
