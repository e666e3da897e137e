"""A finished hand as a plain record, readable without running the rules again."""

from dataclasses import dataclass, replace

from bot.poker.cards import UNKNOWN, Cards, high_first
from bot.poker.hand import Hand
from bot.poker.moves import Action, Swap
from bot.poker.setup import Setup
from bot.poker.showdown import Result, Shown, settle


@dataclass(frozen=True, slots=True)
class Record:
    setup: Setup
    dealt: tuple[Cards, ...]
    log: tuple[Action, ...]
    swaps: tuple[Swap, ...]  # one for each draw in the log, in the same order
    result: Result
    volunteered: tuple[Shown, ...] = ()  # shown by choice after the hand

    @classmethod
    def of(cls, hand: Hand) -> "Record":
        return cls(hand.setup, hand.dealt, tuple(hand.log), tuple(hand.swaps), settle(hand))

    @property
    def pot(self) -> int:
        return sum(pot.amount for pot in self.result.pots)

    @property
    def shown(self) -> dict[int, Cards]:
        """The final hands that everyone has seen, in the game's order."""
        shows = self.result.showdown + self.result.wheels + self.volunteered
        return {player: self.setup.rules.game.ordered(cards) for player, cards in shows if cards}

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
        """The record with everyone else's deal and draws unknown."""

        def mask(player: int, cards: Cards) -> Cards:
            return cards if player == viewer else (UNKNOWN,) * len(cards)

        return replace(
            self,
            dealt=tuple(mask(player, cards) for player, cards in enumerate(self.dealt)),
            swaps=tuple(Swap(p, mask(p, out), mask(p, new)) for p, out, new in self.swaps),
            volunteered=tuple(Shown(p, high_first(cards)) for p, cards in self.volunteered),
        )
