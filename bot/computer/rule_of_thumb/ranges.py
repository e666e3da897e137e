"""What one player is likely to hold, given all that they have been seen to do.

A player is taken to be either sound, betting by the rules of thumb, or wild. A wild player's bets
say nothing of their cards. The less likely a sound player would be to bet as they did, the likelier
it is that they are wild.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from bot.computer.draws import guides_for
from bot.computer.guides.low import LowGuide
from bot.computer.rule_of_thumb.examples import ExampleModel
from bot.computer.rule_of_thumb.lows import LowModel
from bot.computer.rule_of_thumb.model import ByHolding, HandModel, Wins
from bot.computer.rule_of_thumb.split import SplitModel
from bot.poker.games import GAMES, Game

WILD_PLAYERS = 0.005
WILD_RAISES = 0.7  # how often a wild player bets or raises
_RARELY = 0.001


@cache
def model_for(game: Game) -> HandModel:
    guide = guides_for(game)[0]
    if not isinstance(guide, LowGuide):
        return ExampleModel(guide)
    if not game.is_split:
        return LowModel(guide)
    # A split game shares the model of the game that is played for its low alone.
    lows = (g for g in GAMES.values() if (g.rankings, g.draws) == (game.rankings[:1], game.draws))
    low = model_for(next(lows))
    assert isinstance(low, LowModel)
    return SplitModel(game, low)


def _weighted(chances: ByHolding, weights: ByHolding) -> tuple[ByHolding, float]:
    """Update each holding's chance after a move, and also return how likely that move was.

    `weights` has the chance of making the move with each holding.
    """
    both = chances * weights
    total = float(both.sum())
    return both / total, total


@dataclass(frozen=True, eq=False)
class Range:
    model: HandModel
    if_sound: ByHolding
    if_wild: ByHolding
    wild_chance: float = WILD_PLAYERS
    drawn: tuple[int, ...] = ()  # the number of cards taken at each draw
    has_acted: bool = False

    @property
    def is_pat(self) -> bool:
        return self.drawn[-1:] == (0,)

    def _wins_against(self, chances: ByHolding) -> Wins:
        draws_left = 0 if self.is_pat else self.model.game.draws - len(self.drawn)
        return self.model.beats @ self.model.final(chances, draws_left)

    @cached_property
    def _wins_if_sound(self) -> Wins:
        return self._wins_against(self.if_sound)

    @cached_property
    def _wins_if_wild(self) -> Wins:
        return self._wins_against(self.if_wild)

    @cached_property
    def wins_against(self) -> Wins:
        """For each grade of final hand, its chance of beating this player at a showdown."""
        return self.wins_against_if_wilder(1)

    def wins_against_if_wilder(self, times: float) -> Wins:
        """As `wins_against`, if players who bet on any cards were `times` times as common."""
        wild = self._wild_chance_given(1, times)
        return (1 - wild) * self._wins_if_sound + wild * self._wins_if_wild

    def wins_against_part(self, chances: ByHolding) -> Wins:
        """As `wins_against`, but only against the hands with which the player does not fold.

        `chances` has the chance that they continue with each holding.
        """
        # Something must be left of a range that would always fold.
        part = self._wins_against(_weighted(self.if_sound, chances + _RARELY)[0])
        return (1 - self.wild_chance) * part + self.wild_chance * self._wins_if_wild

    def chance_of(self, holdings: NDArray[np.bool_]) -> float:
        """The chance that the player has a holding that is marked True, if they bet sensibly."""
        return float((self.if_sound * holdings).sum())

    def _wild_chance_given(self, if_sound: float, if_wild: float) -> float:
        """The chance that the player bets on any cards, in the light of one more move.

        `if_sound` is the chance of that move from a sensible player, and `if_wild` from such a
        player.
        """
        wild = self.wild_chance * if_wild
        return wild / (wild + (1 - self.wild_chance) * if_sound)

    def after_betting(self, chances: ByHolding, has_raised: bool) -> "Range":
        """The player's range after they check, call, bet or raise.

        `chances` has the chance that a sensible player makes that move with each holding.
        """
        if_sound, likelihood = _weighted(self.if_sound, chances)
        wild = self._wild_chance_given(likelihood, WILD_RAISES if has_raised else 1 - WILD_RAISES)
        return replace(self, if_sound=if_sound, wild_chance=wild, has_acted=True)

    def after_drawing(self, chances: ByHolding, drawn: int) -> "Range":
        """The range after the player takes `drawn` cards.

        `chances` say how often any player takes that many with each holding.
        """
        if_sound, sound = _weighted(self.if_sound, chances)
        if_wild, wild = _weighted(self.if_wild, chances)
        if drawn:
            is_last_draw = len(self.drawn) + 1 == self.model.game.draws
            if_sound = self.model.after_draw(if_sound, drawn, is_last_draw)
            if_wild = self.model.after_draw(if_wild, drawn, is_last_draw)
        wild_chance = self._wild_chance_given(sound, wild)
        return Range(self.model, if_sound, if_wild, wild_chance, (*self.drawn, drawn), True)


@cache
def any_hand(game: Game) -> Range:
    model = model_for(game)
    return Range(model, model.dealt, model.dealt)
