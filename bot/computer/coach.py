"""The coach's verdict on one decision, for a hint before it and for a review after it."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.computer.draws import best_discard
from bot.computer.rule_of_thumb.play import assess
from bot.computer.solver.games import is_between_blinds
from bot.computer.solver.judgement import COST_WORTH_A_MARK, judge
from bot.poker.badugi_hands import BADUGI_SIZE
from bot.poker.cards import Cards
from bot.poker.five_card_hands import Category, FiveCardHands
from bot.poker.moves import PAT, Kind, Move, throw
from bot.poker.ranking import Ranking
from bot.poker.view import View

# A move that is made less often than this is left out of the advice.
_LEAST_SHOWN = 0.02
# The solver is approximate, so it now and then makes a move that it also finds costly. That is
# most common with hands that it would have folded earlier.
_TOO_COSTLY_TO_ADVISE = 0.1  # big blinds
# A bet is a bluff if its hand can expect less than this part of an even share of the pot.
_BLUFF_BELOW = 0.5
_SAME_COST = 0.005  # big blinds
# Without the solver no cost is known, so mistakes are ranked by this part of the chips at stake.
_PART_OF_STAKE_LOST = 0.15


class Verdict(NamedTuple):
    view: View
    moves: dict[Move, float]  # the advice: how often to make each, the likeliest first
    bluffs: frozenset[Move]  # those of the moves that can win only by making others fold
    chance_to_win: float  # the expected share of the pot at a showdown
    costs: dict[Move, float] | None  # in big blinds, the cheapest first; None without the solver
    made: Move | None = None
    is_mistake: bool = False

    @property
    def advice(self) -> Move:
        return next(iter(self.moves))

    @property
    def size_of_mistake(self) -> float:
        """What the move played cost, in big blinds. Without the solver it is a rough guess."""
        assert self.made
        if self.costs:
            return self.costs[self.made]
        at_stake = self.view.pot + max(self.made.to, self.view.to_call)
        return _PART_OF_STAKE_LOST * at_stake / self.view.rules.big_blind


def verdict_on(view: View, made: Move | None = None) -> Verdict:
    """The coach's advice at this decision, and whether `made`, the move played, was a mistake.

    The advice does not depend on `made`, and a move that it recommends is never a mistake.
    """
    made = made and _in_order(made, view)
    if judgement := judge(view, made):
        costs = {_in_order(move, view): cost for move, cost in judgement.costs.items()}
        mix = [(_as_on_button(move, view, costs), n) for move, n in judgement.moves.items()]
        # Costs are in the usual big blinds, so a kill pot doubles them, and their errors too.
        multiple = view.setup.stakes_multiple
        sound = [(move, n) for move, n in mix if costs[move] < _TOO_COSTLY_TO_ADVISE * multiple]
        moves = _shown(sound or [(next(iter(costs)), 1)])
        # The solver expects a heads-up player's cards. Anyone who enters a pot without a blind has
        # better ones, which the rules of thumb allow for.
        chance = (judgement if is_between_blinds(view) else assess(view)).chance_to_win
        bluffs = frozenset(move for move in moves if _is_bluff(move, view, chance))
        is_mistake = bool(made and costs[made] >= COST_WORTH_A_MARK * multiple)
        return Verdict(view, moves, bluffs, chance, costs, made, is_mistake)
    assessment = assess(view)
    moves = _shown((_in_order(move, view), n) for move, n in assessment.moves.items())
    is_mistake = bool(made and made not in moves and assessment.is_clear_mistake(made))
    return Verdict(view, moves, assessment.bluffs, assessment.chance_to_win, None, made, is_mistake)


def _in_order(move: Move, view: View) -> Move:
    return move._replace(cards=view.rules.game.ordered(move.cards))


def _as_on_button(move: Move, view: View, costs: dict[Move, float]) -> Move:
    """The discard that the player's Draw button offers if it is as good, or else `move`."""
    move = _in_order(move, view)
    if not move.cards:
        return move
    usual = throw(best_discard(view.cards, len(move.cards), view.rules))
    return usual if abs(costs[usual] - costs[move]) < _SAME_COST else move


def _shown(chances: Iterable[tuple[Move, float]]) -> dict[Move, float]:
    moves: dict[Move, float] = {}
    for move, chance in chances:
        moves[move] = moves.get(move, 0) + chance
    least = _LEAST_SHOWN * sum(moves.values())
    often = {move: chance for move, chance in moves.items() if chance >= least}
    total = sum(often.values())
    return {move: often[move] / total for move in sorted(often, key=lambda move: -often[move])}


def is_made(cards: Cards, ranking: Ranking) -> bool:
    """Whether the cards are a hand worth showing: a low, a badugi, or a pair where high wins."""
    hands = ranking.hand_type
    if isinstance(hands, FiveCardHands):
        return (hands.classify(cards)[0] is Category.NO_PAIR) == ranking.low_wins
    return len(ranking.counting_cards(cards)) == BADUGI_SIZE


def _is_bluff(move: Move, view: View, chance_to_win: float) -> bool:
    has_nothing = not any(is_made(view.cards, each) for each in view.rules.game.rankings)
    if move.kind is not Kind.RAISE:
        return move == PAT and has_nothing and chance_to_win < 1 / len(view.live)
    is_snowing = has_nothing and bool(view.swaps) and not view.swaps[-1].thrown
    return chance_to_win * len(view.live) < (1 if is_snowing else _BLUFF_BELOW)


def worst_first(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The verdicts that found a mistake, with the costliest mistake first."""
    mistakes = (verdict for verdict in verdicts if verdict.is_mistake)
    return sorted(mistakes, key=lambda verdict: -verdict.size_of_mistake)
