"""The questions of a game's lesson, which come from seeded deals.

The game's rankings and the coach supply the answers.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count
from random import Random
from typing import NamedTuple

from bot.computer.baselines import caller
from bot.computer.coach import Verdict, is_made, verdict_on
from bot.computer.draws import likeliest_draw, usual_discard, without
from bot.computer.easy import easy
from bot.computer.match import play_hand
from bot.poker.cards import ACE, DECK, RANKS, Cards, rank_of
from bot.poker.five_card_hands import FiveCardHands
from bot.poker.games import Game, Rules
from bot.poker.moves import CALL, FOLD, PAT, Move, throw
from bot.poker.ranking import Ranking
from bot.poker.setup import seat_players
from bot.poker.view import View

# The coach must make a move at least this often for it to be the right answer.
_CLEARLY_RIGHT = 0.9
_MOST_HANDS = 1_000
# Hands are compared with no card above this, apart from aces, so that only one thing differs.
_HIGHEST_COMPARED = RANKS.index("9")
_LOW_CARDS = [card for card in DECK if rank_of(card) <= _HIGHEST_COMPARED or rank_of(card) == ACE]


class Showdown(NamedTuple):
    """A question that asks which of two hands wins by this ranking."""

    ranking: Ranking
    better: Cards
    worse: Cards


class Choice(NamedTuple):
    """A question that offers the coach's move, and another that tempts a hold'em player."""

    verdict: Verdict
    tempting: Move


Question = Showdown | Choice
# Whether the first hand differs from the second, a plain one, in a way that a question teaches.
# Such a function's name seeds its deal, so renaming it changes the question's cards.
_Contrast = Callable[[Ranking, Cards, Cards], bool]


def _has_ace(cards: Cards) -> bool:
    return ACE in map(rank_of, cards)


def _is_straight(cards: Cards) -> bool:
    ranks = set(map(rank_of, cards))
    return len(ranks) == len(cards) == max(ranks) - min(ranks) + 1


def _is_plain(ranking: Ranking, cards: Cards) -> bool:
    """Whether the hand is made, and has no ace or straight that a beginner could misread."""
    is_straight = isinstance(ranking.hand_type, FiveCardHands) and _is_straight(cards)
    return is_made(cards, ranking) and not (_has_ace(cards) or is_straight)


def _top(cards: Cards) -> int:
    """The highest rank other than an ace."""
    return max(rank for rank in map(rank_of, cards) if rank != ACE)


def _repeats(ranking: Ranking, tricky: Cards, plain: Cards) -> bool:
    """Whether `tricky` has lower cards, but a pair or, in a badugi, a repeated suit."""
    is_spoilt = not is_made(tricky, ranking) and not _has_ace(tricky)
    repeats = len(tricky) - len(set(map(rank_of, tricky)))
    is_five_cards = isinstance(ranking.hand_type, FiveCardHands)
    return is_spoilt and repeats == is_five_cards and _top(tricky) < _top(plain)


def _ace(ranking: Ranking, tricky: Cards, plain: Cards) -> bool:
    """Whether `tricky` has an ace, and otherwise lower cards."""
    return is_made(tricky, ranking) and _has_ace(tricky) and _top(tricky) < _top(plain)


def _straight(_: Ranking, tricky: Cards, plain: Cards) -> bool:
    """Whether `tricky` has lower cards, which make a straight."""
    return _is_straight(tricky) and _top(tricky) < _top(plain)


def _made(ranking: Ranking, tricky: Cards, plain: Cards) -> bool:
    """Whether `tricky` is a made hand of another kind than `plain`, going by their names."""
    return (
        is_made(tricky, ranking) and ranking.short_name(tricky)[:3] != ranking.short_name(plain)[:3]
    )


def _contrasts(ranking: Ranking, is_main: bool) -> list[_Contrast]:
    if not ranking.low_wins:
        return [_made]
    if isinstance(ranking.hand_type, FiveCardHands):
        return [_repeats, _ace, _straight]
    return [_repeats, _ace] if is_main else [_repeats]


def _showdown(game: Game, ranking: Ranking, contrast: _Contrast) -> Showdown:
    """A question on which of two hands wins: a plain one, or one that passes `contrast`."""
    rng = Random(f"{game.key} {contrast.__name__}")

    def deal(deck: Cards, fits: Callable[[Cards], bool]) -> Cards:
        hands = (game.ordered(rng.sample(deck, game.hand_size)) for _ in count())
        return next(filter(fits, hands))

    def is_plain(cards: Cards) -> bool:
        return _is_plain(ranking, cards) and _top(cards) == _HIGHEST_COMPARED

    plain = deal(tuple(_LOW_CARDS), is_plain)
    tricky = deal(without(tuple(_LOW_CARDS), plain), lambda cards: contrast(ranking, cards, plain))
    better, worse = sorted([plain, tricky], key=ranking.of)
    return Showdown(ranking, better, worse)


def _views(game: Game) -> Iterator[View]:
    """The view of the player to act at each turn of seeded heads-up hands in which nobody folds."""
    setup = seat_players(Rules(game.key, game.betting), [1_000] * 2)
    for seed in range(_MOST_HANDS):
        seen: list[View] = []

        def player(view: View, rng: Random, seen: list[View] = seen) -> Move:
            seen.append(view)
            move = easy(view, rng)
            return caller(view, rng) if move == FOLD else move

        play_hand(setup, [player, player], Random(f"{game.key} {seed}"))
        yield from seen


def _choice(game: Game, options: Callable[[View], tuple[Move, Move] | None]) -> Choice:
    """A question from the first seeded turn at which the coach clearly prefers the right move.

    `options` gives a turn's right move and a tempting one, or None if the turn does not suit.
    """
    for view in _views(game):
        if found := options(view):
            verdict, (right, tempting) = verdict_on(view), found
            is_clear = (
                verdict.moves.get(right, 0) >= _CLEARLY_RIGHT and tempting not in verdict.moves
            )
            if is_clear and right not in verdict.bluffs:
                return Choice(verdict, tempting)
    raise AssertionError(f"no hand of {game.title} has such a turn")


def _what_to_throw(view: View) -> tuple[Move, Move] | None:
    is_spoilt = view.rules.game.main_ranking.counts_against(view.cards)
    if is_spoilt or not (view.drawing and view.street == 1):
        return None
    thrown = usual_discard(view.cards, view.draws_left, view.rules)
    kept = without(view.cards, thrown)
    return (throw(thrown), throw(kept[-len(thrown) :])) if 0 < len(thrown) <= 3 else None


def _stand_or_draw(view: View) -> tuple[Move, Move] | None:
    if not view.drawing or usual_discard(view.cards, view.draws_left, view.rules):
        return None
    return PAT, throw(likeliest_draw(view.cards, view.rules))


def _call_or_fold(view: View) -> tuple[Move, Move] | None:
    has_nothing = not any(is_made(view.cards, each) for each in view.rules.game.rankings)
    return (FOLD, CALL) if view.to_call and not view.draws_left and has_nothing else None


@cache
def questions(game: Game) -> tuple[Callable[[], Question], ...]:
    """A function for each question of the game's lesson, which returns that question.

    Each question is worked out when it is first asked, so that a lesson begins at once.
    """
    steps: list[Callable[[], Question]] = [
        partial(_showdown, game, ranking, contrast)
        for ranking in game.rankings
        for contrast in _contrasts(ranking, ranking is game.main_ranking)
    ]
    steps += [
        partial(_choice, game, each) for each in (_what_to_throw, _stand_or_draw, _call_or_fold)
    ]
    return tuple(map(cache, steps))
