"""One decision as the strong player sees it: the opponents, the ways to draw, and their equity."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import TypeAlias

from bot.computer.rule_of_thumb import badugis
from bot.computer.rule_of_thumb.actions import ActionHistory, Actions
from bot.computer.rule_of_thumb.bluffs import bluff_share, wins_against_bluff
from bot.computer.rule_of_thumb.model import Distribution
from bot.computer.rule_of_thumb.ranges import equity, model_for, wins_against
from bot.poker.cards import Cards
from bot.poker.games import Betting
from bot.poker.view import View

Wins: TypeAlias = list[list[float]]


def _against_all(each: Iterable[Wins]) -> Wins:
    return [list(map(prod, zip(*half, strict=True))) for half in zip(*each, strict=True)]


class Situation:
    def __init__(self, view: View) -> None:
        assert view.me is not None
        self.view, self.me, self.game = view, view.me, view.rules.game
        self.history = ActionHistory(view)
        self.opponents = [player for player in view.live if player != view.me]
        self.draws_left, self.model = view.draws_left, model_for(self.game)
        self.distributions = {kept: self.distributions_keeping(kept) for kept in self._keeps()}

    def actions_of(self, players: Iterable[int]) -> list[Actions]:
        return [self.history.by_player[player] for player in players]

    def wins(self, histories: Sequence[Actions], pot_odds: float = 0) -> Wins:
        """For each half of the pot, each grade's chance of beating all of these players.

        With `pot_odds`, it allows for the chance that they are all bluffing.
        """
        is_war = self.history.is_raising_war
        as_played = _against_all(wins_against(self.game, actions, is_war) for actions in histories)
        if not pot_odds:
            return as_played
        # Paying off a big bet costs far more, so there the size of the table counts too.
        is_limit = self.view.rules.betting is Betting.LIMIT
        players = len(histories) + 1 if is_limit else len(self.view.stacks)
        bluffs = bluff_share(histories, pot_odds, players, is_war)
        if_bluffing = _against_all([wins_against_bluff(self.game)] * len(histories))
        return [
            [(1 - bluffs) * real + bluffs * bluff for real, bluff in zip(*half, strict=True)]
            for half in zip(as_played, if_bluffing, strict=True)
        ]

    def share_keeping(self, kept: Cards, wins: Wins) -> float:
        return sum(map(equity, self.distributions[kept], wins)) / len(wins)

    def share(self, histories: Sequence[Actions], pot_odds: float = 0) -> float:
        """The share of the pot that the hand can expect against these players, drawn best."""
        wins = self.wins(histories, pot_odds)
        return max(self.share_keeping(kept, wins) for kept in self.distributions)

    def distributions_keeping(self, kept: Cards) -> list[Distribution]:
        model, draws_left = self.model, self.draws_left
        is_pat = kept == self.view.cards
        main = model.certain(model.grade_of(kept)) if is_pat else model.keeping(kept, draws_left)
        return [main, *(badugis.keeping(kept, draws_left, r) for r in self.game.rankings[1:])]

    def _keeps(self) -> Iterator[Cards]:
        yield self.view.cards
        if self.draws_left:
            yield from self.model.keeps(self.view.cards, self.draws_left, self.view.rules)
