"""What one viewer may know of a hand. It holds no card that they may not see."""

from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.games import Rules
from bot.poker.hand import Hand
from bot.poker.moves import Action, Kind, Legal, Swap
from bot.poker.setup import Setup


class View(NamedTuple):
    setup: Setup
    me: int | None  # None for a spectator
    cards: Cards  # the viewer's own, in the game's order
    swaps: tuple[Swap, ...]  # the viewer's own draws
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    live: tuple[int, ...]
    pot: int  # this round's bets included
    price: int  # the bet to match in this round
    street: int  # the betting round from 0; while drawing, the number of that draw
    drawing: bool
    actor: int | None
    log: tuple[Action, ...]
    legal: Legal | None  # only on the viewer's turn

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def new_cards(self) -> Cards:
        return self.swaps[-1].served if self.swaps else ()

    @property
    def dead_cards(self) -> Cards:
        """The cards that the viewer has thrown, except any that came back after a reshuffle."""
        thrown = {card for swap in self.swaps for card in swap.thrown}
        return tuple(sorted(thrown.difference(self.cards)))

    @property
    def draws_left(self) -> int:
        """How many draws remain, including one that is under way."""
        return self.rules.game.draws - self.street + self.drawing

    @property
    def to_call(self) -> int:
        return 0 if self.me is None else self.price_for(self.me)

    @property
    def pot_odds(self) -> float:
        """The share of the pot that a call must win to pay for itself."""
        return self.to_call / (self.to_call + self.pot_to_win)

    @property
    def pot_to_win(self) -> int:
        """The part of the pot that the viewer can win by calling.

        A short stack can win from each player only as much as it puts in itself.
        """
        if self.me is None or self.to_call < self.stacks[self.me]:
            return self.pot
        paid = [start - left for start, left in zip(self.setup.stacks, self.stacks, strict=True)]
        return sum(min(chips, self.setup.stacks[self.me]) for chips in paid)

    def price_for(self, player: int) -> int:
        return min(self.price - self.bets[player], self.stacks[player])

    def draws_of(self, player: int) -> tuple[int, ...]:
        """How many cards the player took at each draw so far."""
        return tuple(a.drawn for a in self.log if a.player == player and a.kind is Kind.DRAW)


def view_of(hand: Hand, viewer: int | None) -> View:
    return View(
        hand.setup,
        viewer,
        () if viewer is None else hand.setup.rules.game.ordered(hand.cards[viewer]),
        tuple([swap for swap in hand.swaps if swap.player == viewer]),
        tuple(hand.stacks),
        tuple(hand.bets),
        tuple(hand.live),
        hand.pot,
        hand.round.price,
        hand.street,
        hand.drawing,
        hand.actor,
        tuple(hand.log),
        hand.legal() if viewer is not None and viewer == hand.actor else None,
    )
