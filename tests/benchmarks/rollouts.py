"""What moves are worth with real cards, when the solver plays the rest of the hand for both.

The opponent's hands are dealt from the cards that the player has not seen, and kept as often as the
solver would have played them that way. Stacks and bets must be ones that the solver trained with.
"""

from typing import NamedTuple

import numba
import numpy as np

from bot.computer.solver.following import Following
from bot.computer.solver.lines import after_bet, after_draw, share_of
from bot.computer.solver.strategy import DRAWING, FOLDED, MOST_ACTIONS, ROUND_END, SHOWDOWN
from bot.computer.solver.training.buckets import sets_of
from bot.computer.solver.training.model import compiled
from bot.poker.cards import DECK, RANKS
from bot.poker.moves import Kind

MOST_DEALS_TRIED = 200_000
ROLLOUTS_OF_A_DEAL = 4
MOST_MOVES_LEFT = 64
RANK_COUNT = len(RANKS)


class Tables(NamedTuple):
    nodes: np.ndarray
    chances: np.ndarray
    hands: np.ndarray
    keeps: np.ndarray
    buckets: np.ndarray
    scores: np.ndarray
    worth: np.ndarray
    size: int


class Rollouts:
    def __init__(self, strategy, root):
        self.strategy, game, buckets = strategy, strategy.game.rules.game, strategy.buckets
        first = max((other + 1 for other in strategy.roots.values() if other < root), default=0)
        fields = [(name, int) for name in ("kind", "actor", "street", "actions", "call", "start")]
        fields += [("buckets", int), ("stake", float), ("children", int, MOST_ACTIONS)]
        nodes, chances, start = np.zeros(root + 1, fields), [], 0
        for number in range(first, root + 1):
            node, count = strategy.node(number), 0
            if node.kind < ROUND_END:
                chances.append(strategy.chances(number))
                count = chances[-1].shape[1]
            actions = len(node.children)
            children = node.children + (0,) * (MOST_ACTIONS - actions)
            nodes[number] = *node[:3], actions, node.call, start, count, node.paid[0], children
            start += actions * count
        scores = [game.main_ranking.of(cards) for cards in sets_of(game.hand_size).cards.tolist()]
        self.tables = Tables(
            nodes,
            np.concatenate(chances, axis=None),
            buckets.hands,
            buckets.keeps,
            buckets.of_hand,
            np.array(scores),
            buckets.worth,
            game.hand_size,
        )

    def values(self, view, moves, deals, rng):
        """In big blinds for each move, and the share of the pot won if nobody bets any more."""
        following = Following(view, self.strategy)
        [line], me = following.lines, following.player
        steps = [step for step in line.steps if self.strategy.node(step.node).actor != me]
        seen, dealt = _bits(view.cards + view.dead_cards), np.zeros((deals, 2), np.int64)
        found = _deal(self.tables, np.array(steps, int).reshape(-1, 2), seen, dealt, rng)
        dealt = dealt[:found].repeat(ROLLOUTS_OF_A_DEAL * deals // found, axis=0)
        # Every move meets the same cards and the same luck, so that the moves compare closely.
        decks = rng.permuted(np.tile(DECK, (len(dealt), 1)), axis=1)
        lucks = rng.random((len(dealt), MOST_MOVES_LEFT))

        def average(node, thrown=(), may_bet=True):
            kept = _bits(view.cards) - _bits(thrown)
            return _average(self.tables, node, me, kept, dealt, decks, lucks, may_bet)

        def value(move):
            if move.kind is Kind.FOLD:
                return -self.strategy.node(line.node).paid[me]
            if view.drawing:
                return average(after_draw(self.strategy, line, len(move.cards)).node, move.cards)
            share = share_of(move, view, following.opponent)
            [after] = after_bet(self.strategy, line, share, me)
            return average(after.node)

        return {move: value(move) for move in moves}, (1 + average(line.node, may_bet=False)) / 2


def _bits(cards):
    """A set of cards as one number, with thirteen bits for each suit."""
    return sum(1 << (card & 3) * RANK_COUNT + (card >> 2) for card in cards)


@compiled
def _key(cards):
    """As `keys_of`."""
    a, b, c, d = cards & 8191, cards >> 13 & 8191, cards >> 26 & 8191, cards >> 39
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
    return a | min(b, c) << 13 | max(b, c) << 26 | d << 39


@compiled
def _count(cards):
    count = 0
    while cards:
        cards, count = cards & cards - 1, count + 1
    return count


@compiled
def _place(keys, cards):
    return np.searchsorted(keys, _key(cards))


@compiled
def _chance(tables, node, action, cards):
    is_last = node["street"] == len(tables.worth) and node["kind"] != DRAWING
    bucket = tables.buckets[int(is_last), _place(tables.hands, cards)]
    return tables.chances[node["start"] + action * node["buckets"] + bucket]


@compiled
def _keep(tables, node, count, cards):
    best, most, kept = cards, -1.0, cards
    while count and kept:
        kept = kept - 1 & cards
        drawn = tables.size - _count(kept)
        if drawn == count or drawn > count == node["actions"] - 1:
            worth = tables.worth[node["street"] - 1, _place(tables.keeps, kept)]
            if worth > most:
                best, most = kept, worth
    return best


@numba.njit
def _deal(tables, steps, seen, dealt, rng):
    """Fill in opponents' hands, each with the cards that are gone, and return how many."""
    found = 0
    for _ in range(MOST_DEALS_TRIED):
        cards, gone = 0, seen
        for step in range(len(steps) + 1):
            while _count(cards) < tables.size:
                card = 1 << int(rng.random() * 52) & ~gone
                cards, gone = cards | card, gone | card
            if step == len(steps):
                dealt[found, 0], dealt[found, 1] = cards, gone
                found += 1
                break
            node, action = tables.nodes[steps[step, 0]], steps[step, 1]
            if rng.random() >= _chance(tables, node, action, cards):
                break
            if node["kind"] == DRAWING:
                cards = _keep(tables, node, action, cards)
        if found == len(dealt):
            break
    return found


@compiled
def _serve(size, cards, gone, deck):
    for place in deck:
        if _count(cards) == size:
            break
        cards, gone = cards | 1 << place & ~gone, gone | 1 << place
    return cards, gone


@compiled
def _average(tables, start, me, kept, dealt, decks, lucks, may_bet):
    """What the player wins from this node. With no betting it is in stakes, from -1 to 1."""
    total = 0.0
    for deal in range(len(dealt)):
        node, theirs, deck = tables.nodes[start], dealt[deal, 0], decks[deal]
        mine, gone = _serve(tables.size, kept, dealt[deal, 1], deck)
        for luck in lucks[deal]:
            if node["kind"] >= FOLDED:
                break
            cards, action = mine if node["actor"] == me else theirs, 0
            if node["kind"] == ROUND_END:
                action = 0 if may_bet else node["actions"] - 1
            elif may_bet or node["kind"] == DRAWING:
                while (luck := luck - _chance(tables, node, action, cards)) >= 0:
                    action += 1
            else:
                action = node["call"]
            if node["kind"] == DRAWING and node["actor"] == me:
                mine, gone = _serve(tables.size, _keep(tables, node, action, mine), gone, deck)
            elif node["kind"] == DRAWING:
                theirs = _keep(tables, node, action, theirs)
                theirs, gone = _serve(tables.size, theirs, gone, deck[::-1])
            node = tables.nodes[node["children"][action]]
        result = -1 if node["actor"] == me else 1
        if node["kind"] == SHOWDOWN:
            scores, hands = tables.scores, tables.hands
            result = np.sign(scores[_place(hands, theirs)] - scores[_place(hands, mine)])
        total += result * (node["stake"] if may_bet else 1)
    return total / len(dealt)
