"""One decision as the strong player sees it: the rivals, the ways to draw, and their worth."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import prod
from typing import TypeAlias

from bot.computer.draws import EIGHT, JACK, NINE, best_discard, low_cards, without
from bot.computer.strong import badugis, lows
from bot.computer.strong.reading import equity, wins_against
from bot.computer.strong.story import Stories, Story
from bot.poker.cards import HAND_SIZE, Cards, rank_of
from bot.poker.view import View

Wins: TypeAlias = list[list[float]]


class Spot:
    def __init__(self, view: View) -> None:
        assert view.me is not None
        self.view, self.me, self.game = view, view.me, view.rules.game
        self.stories = Stories(view)
        self.rivals = [player for player in view.live if player != view.me]
        self.draws_left = self.game.draws - view.street + view.drawing
        self.outlooks = {kept: self._outlooks(kept) for kept in self._keeps()}

    def wins(self, stories: Iterable[Story]) -> Wins:
        """For each half of the pot, each grade's chance of beating all of these players."""
        each = [wins_against(self.game.key, story, self.stories.is_frenzy) for story in stories]
        return [list(map(prod, zip(*half, strict=True))) for half in zip(*each, strict=True)]

    def share_keeping(self, kept: Cards, wins: Wins) -> float:
        return sum(map(equity, self.outlooks[kept], wins)) / len(wins)

    def share(self, stories: Iterable[Story]) -> float:
        """The share of the pot that the hand can expect against these players, drawn best."""
        wins = self.wins(stories)
        return max(self.share_keeping(kept, wins) for kept in self.outlooks)

    def _outlooks(self, kept: Cards) -> list[lows.Outlook]:
        low = lows.keeping(kept, self.draws_left, self.game.draws)
        is_split = len(self.game.rankings) > 1
        return [low, badugis.keeping(kept, self.draws_left)] if is_split else [low]

    def _keeps(self) -> Iterator[Cards]:
        cards, rules = self.view.cards, self.view.rules
        yield cards
        if not self.draws_left:
            return
        usual = min(len(low_cards(cards, EIGHT)), HAND_SIZE - 1)
        fewest = max(usual - 1, HAND_SIZE - rules.house.max_draw)
        yield without(cards, best_discard(cards, HAND_SIZE - max(usual, fewest), rules))
        highest = JACK if self.draws_left == 1 else NINE
        low = [card for card in cards if rank_of(card) <= highest]
        for size in range(max(fewest, 1), HAND_SIZE):
            for kept in combinations(low, size):
                if len(set(map(rank_of, kept))) == size:
                    yield kept
