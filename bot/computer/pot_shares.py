"""Each hand's share of the pot, when two known hands draw to the showdown."""

from math import perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.draws import guides_for, natural_draws, without
from bot.computer.odds import check_draws_left, legal_discards, targets_of
from bot.computer.playouts import Numbers, every_order, final_scores, shuffles
from bot.poker.cards import DECK, Cards
from bot.poker.games import Rules

DEALS = 20_000  # for a standard error of at most 0.36 points
_DEALS_TO_CHOOSE = 1_000  # enough to choose between discards
_MOST_COUNTED = 80_000  # a last draw of up to three cards between the two hands
_CLEARLY_BETTER = 0.005


class Share(NamedTuple):
    thrown: Cards
    share: float  # the other hand has the rest
    is_exact: bool


class Shares(NamedTuple):
    opponent_throws: Cards
    rows: list[Share]  # fewest cards first


class _Showdown:
    """Two known hands, and the cards that are left for them to draw."""

    def __init__(
        self, hands: tuple[Cards, Cards], draws: int, rules: Rules, has_suits: bool
    ) -> None:
        self.hands = hands
        self.draws = draws
        self.game = rules.game
        self.has_suits = has_suits
        self.unseen = np.array(without(DECK, hands[0] + hands[1]), dtype=np.uint8)
        self._stub = self.unseen[shuffles(len(self.unseen), DEALS)]
        self._known: dict[tuple[int, Cards, int], list[Numbers]] = {}

    def _scores(self, player: int, thrown: Cards, stub: NDArray[np.uint8]) -> list[Numbers]:
        kept = without(self.hands[player], thrown)
        return final_scores(self.game, kept, stub, self.draws, self.has_suits)

    def _sampled(self, player: int, thrown: Cards, deals: int) -> list[Numbers]:
        if (key := (player, thrown, deals)) not in self._known:
            # Each player has their own part of a shuffled stub, which is as random as taking turns.
            first = player * self.draws * self.game.hand_size
            self._known[key] = self._scores(player, thrown, self._stub[first:, :deals])
        return self._known[key]

    def sampled(self, ours: Cards, theirs: Cards, deals: int) -> float:
        """The first hand's share of the pot after these discards, over a sample of deals."""
        return _share(self._sampled(0, ours, deals), self._sampled(1, theirs, deals))

    def share(self, ours: Cards, theirs: Cards) -> Share:
        """The first hand's share after these discards, counted exactly if there are few deals."""
        taken = len(ours + theirs)
        if taken and (self.draws > 1 or perm(len(self.unseen), taken) > _MOST_COUNTED):
            return Share(ours, self.sampled(ours, theirs, DEALS), is_exact=False)
        stub = self.unseen[every_order(len(self.unseen), taken)]
        scores = self._scores(0, ours, stub), self._scores(1, theirs, stub[len(ours) :])
        return Share(ours, _share(*scores), is_exact=True)


def _share(ours: list[Numbers], theirs: list[Numbers]) -> float:
    """The first hand's mean share of the pot, given both hands' scores by ranking and deal.

    The lower score wins each part of the pot, and a tie splits it.
    """
    return float(1 + np.sign(np.subtract(theirs, ours)).mean()) / 2


def pot_shares(
    cards: Cards,
    opponent: Cards,
    draws: int,
    rules: Rules,
    has_suits: bool = True,
    opponent_is_pat: bool = False,
) -> Shares:
    """The share of the pot that `cards` win against `opponent`, for each sensible way to draw.

    The ways are standing pat, each usual draw, and any other discard that does clearly better.
    Unless `opponent_is_pat`, the opponent stands pat or makes a usual draw, whichever does best
    against the best reply.
    """
    check_draws_left(draws, rules.game)
    showdown = _Showdown((cards, opponent), draws, rules, has_suits)
    usual = natural_draws(cards, rules)

    def our_best(theirs: Cards) -> float:
        return max(showdown.sampled(ours, theirs, _DEALS_TO_CHOOSE) for ours in [*usual, ()])

    theirs = () if opponent_is_pat else min(_usual_first(opponent, rules), key=our_best)
    listed = [(), *usual]
    rows = [showdown.share(ours, theirs) for ours in listed]

    def roughly(ours: Cards) -> float:
        return showdown.sampled(ours, theirs, _DEALS_TO_CHOOSE)

    best = max([*listed, *_worth_trying(cards, draws, rules)], key=roughly)
    if best not in listed:
        row = showdown.share(best, theirs)
        margin = 0 if row.is_exact else _CLEARLY_BETTER
        if row.share > max(other.share for other in rows) + margin:
            rows.append(row)
    return Shares(theirs, sorted(rows, key=lambda row: len(row.thrown)))


def _worth_trying(cards: Cards, draws: int, rules: Rules) -> list[Cards]:
    """The discards to compare: all at the last draw, or else any that may be best for a target."""
    cards, targets = rules.game.ordered(cards), targets_of(rules.game)
    return [
        thrown
        for thrown in legal_discards(cards, rules)
        if draws == 1
        or not thrown
        or any(guide.could_be_best(t.level, without(cards, thrown), cards) for guide, t in targets)
    ]


def _is_made(cards: Cards, rules: Rules) -> bool:
    guide = guides_for(rules.game)[0]
    return guide.ranking.of(cards) <= guide.worst_pat_score(1)


def _usual_first(cards: Cards, rules: Rules) -> list[Cards]:
    """The usual discards and standing pat, which comes first for a made hand and otherwise last.

    The order makes the natural choice win a tie.
    """
    draws = natural_draws(cards, rules)
    return [(), *draws] if _is_made(cards, rules) else [*draws, ()]
