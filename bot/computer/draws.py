"""The discards that a player would think of first."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, combinations
from typing import NamedTuple

from bot.computer.guides.badugi import BadugiGuide
from bot.computer.guides.guide import DrawGuide
from bot.computer.guides.high import HighGuide
from bot.computer.guides.low import LowGuide
from bot.poker.cards import Cards
from bot.poker.games import Game, Rules
from bot.poker.ranking import Ranking

MOST_OFFERED = 3

_GUIDES: dict[Ranking, Callable[[Ranking, Game], DrawGuide]] = {
    Ranking.DEUCE_TO_SEVEN: partial(LowGuide, target_ranks="789T", usual_rank="8"),
    Ranking.ACE_TO_FIVE: partial(LowGuide, target_ranks="56789", usual_rank="7"),
    Ranking.ACE_HIGH_BADUGI: BadugiGuide,
    Ranking.ACE_LOW_BADUGI: BadugiGuide,
    Ranking.HIGH: HighGuide,
}


@cache
def _guides(game: Game) -> tuple[DrawGuide, ...]:
    return tuple(_GUIDES[ranking](ranking, game) for ranking in game.rankings)


def guides_for(game: Game, has_suits: bool = True) -> tuple[DrawGuide, ...]:
    """The `DrawGuide` for each of the game's rankings.

    If the cards' suits are not known, a split game gets no guide for its badugi half.
    """
    return _guides(game) if has_suits else _guides(game)[:1]


def without(cards: Cards, others: Cards) -> Cards:
    return tuple([card for card in cards if card not in others])


class _Aim(NamedTuple):
    """The hand that a draw aims for: a `Target.level`, and the guide for its ranking."""

    guide: DrawGuide
    level: int


def _sizes(cards: Cards, guides: Sequence[DrawGuide], max_draw: int) -> Iterator[tuple[int, _Aim]]:
    """Each number of cards worth keeping, likeliest first, with the hand that it would draw to.

    A number can come more than once.
    """

    def of_guide(guide: DrawGuide) -> Iterator[tuple[int, _Aim]]:
        for size, level in guide.keep_sizes(cards):
            yield max(size, len(cards) - max_draw), _Aim(guide, level)

    main, *others = map(of_guide, guides)
    yield next(main, (len(cards) - 1, _Aim(guides[0], guides[0].targets[0].level)))
    # The other half's usual draw comes second, so that it is always offered.
    yield from map(next, others)
    yield from main


def _best_discard(cards: Cards, size: int, aim: _Aim, guides: Sequence[DrawGuide]) -> Cards:
    """The cards to throw so as to keep the best `size` of them."""
    keeps = list(combinations(cards, size))
    for guide in guides:
        faults = list(map(guide.faults, keeps))
        keeps = [kept for kept, own in zip(keeps, faults, strict=True) if own == min(faults)]
    if len(keeps) > 1:
        keeps.sort(key=lambda kept: aim.guide.tie_break(aim.level, kept, without(cards, kept)))
    return without(cards, keeps[0])


def best_discard(cards: Cards, count: int, rules: Rules) -> Cards:
    """The best `count` cards to throw from this hand, in the game's order."""
    cards, size, guides = rules.game.ordered(cards), len(cards) - count, guides_for(rules.game)
    first = next(sizes := _sizes(cards, guides, rules.max_draw))
    aim = next((aim for kept, aim in chain([first], sizes) if kept == size), first[1])
    return _best_discard(cards, size, aim, guides)


def usual_discard(cards: Cards, draws_left: int, rules: Rules) -> Cards:
    """The cards that a player who looks only at their own hand would throw, or () to stand pat."""
    guide = guides_for(rules.game)[0]
    if guide.ranking.of(cards) <= guide.worst_pat_score(draws_left):
        return ()
    return best_discard(
        cards, min(len(cards) - guide.usual_keep_count(cards), rules.max_draw), rules
    )


def likeliest_draw(cards: Cards, rules: Rules) -> Cards:
    """What most players would throw, if they drew at all."""
    cards, guides = rules.game.ordered(cards), guides_for(rules.game)
    size, aim = next(_sizes(cards, guides, rules.max_draw))
    return _best_discard(cards, size, aim, guides)


def natural_draws(cards: Cards, rules: Rules, has_suits: bool = True) -> list[Cards]:
    """Up to three discards worth considering, fewest cards first, without standing pat."""
    cards, guides = rules.game.ordered(cards), guides_for(rules.game, has_suits)
    aims: dict[int, _Aim] = {}
    for size, aim in _sizes(cards, guides, rules.max_draw):
        aims.setdefault(size, aim)
    offered = sorted(list(aims)[:MOST_OFFERED], reverse=True)
    return [_best_discard(cards, size, aims[size], guides) for size in offered]
