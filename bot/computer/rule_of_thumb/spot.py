"""One decision as the whole table sees it: the chips, and what each player is likely to hold."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import mul

from bot.computer.rule_of_thumb.model import ByHolding, HandModel, Wins
from bot.computer.rule_of_thumb.ranges import Range
from bot.computer.rule_of_thumb.starting_hands import ranks_of_holdings
from bot.poker.games import Betting
from bot.poker.view import View


def against_all(each: Iterable[Wins]) -> Wins:
    """For each grade of final hand, its chance of beating every player, given that against each."""
    return reduce(mul, each)


@dataclass(frozen=True, eq=False)
class Spot:
    view: View  # of the player to act, whose cards are not looked at
    ranges: tuple[Range, ...]  # by position
    raisers: tuple[int, ...] = ()  # who made each bet or raise of this round
    is_raising_war: bool = False  # one round has had three bets or raises, in a multiway pot

    @property
    def me(self) -> int:
        assert self.view.me is not None
        return self.view.me

    @property
    def own_range(self) -> Range:
        return self.ranges[self.me]

    @property
    def model(self) -> HandModel:
        return self.ranges[0].model

    @property
    def is_limit(self) -> bool:
        return self.view.rules.betting is Betting.LIMIT

    @property
    def is_unopened(self) -> bool:
        return self.view.street == 0 and not self.raisers

    @property
    def is_first_in(self) -> bool:
        """Whether the player would be the first to put in chips, and has posted no blind."""
        return self.yet_to_act == self.opponents and not self.view.bets[self.me]

    @cached_property
    def opponents(self) -> list[int]:
        return [player for player in self.view.live if player != self.me]

    @cached_property
    def yet_to_act(self) -> list[int]:
        """The opponents with chips who have made no move in this hand. Most of them will fold."""
        stacks = self.view.stacks
        return [p for p in self.opponents if stacks[p] and not self.ranges[p].has_acted]

    @cached_property
    def contenders(self) -> list[int]:
        """The opponents who have entered the pot or, if none has, the one who is likeliest to."""
        entered = [player for player in self.opponents if player not in self.yet_to_act]
        return entered or [max(self.opponents, key=self.view.bets.__getitem__)]

    @property
    def has_betting_to_come(self) -> bool:
        """Whether there will be chips left to bet after a check or call."""
        stacks = self.view.stacks
        return self.view.to_call < stacks[self.me] and any(stacks[p] for p in self.opponents)

    def wins_against(self, players: Iterable[int]) -> Wins:
        return against_all(self.ranges[player].wins_against for player in players)

    def size_of(self, raise_to: int) -> float:
        """A bet or raise as a share of the pot, counting only what an opponent can call."""
        view = self.view
        most = max(view.stacks[player] + view.bets[player] for player in self.opponents)
        return max(0, min(raise_to, most) - view.price) / (view.pot + view.to_call)

    def share(self, wins: Wins) -> ByHolding:
        """The share of the pot that the player to act can expect, with each hand they might hold.

        `wins` has the chance of winning the showdown with each grade of final hand.
        """
        return self.model.shares(wins, self.view.draws_left)

    @property
    def starting_rank(self) -> ByHolding:
        return ranks_of_holdings(self.view.rules.game)
