"""The sensible ways to draw to a hand, each with its chances."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from bot.computer.draws import guides_for, natural_draws, without
from bot.computer.guides.guide import Draw, DrawGuide, Target
from bot.errors import UserError
from bot.poker.cards import Cards
from bot.poker.games import Game, Rules

_ROUNDING_ERROR = 1e-9


class DrawOdds(NamedTuple):
    thrown: Cards  # empty for standing pat
    chances: tuple[float, ...]  # of each target or better, in the order of `targets_of`


def targets_of(game: Game, has_suits: bool = True) -> list[tuple[DrawGuide, Target]]:
    return [(guide, target) for guide in guides_for(game, has_suits) for target in guide.targets]


def reachable(
    targets: Sequence[tuple[DrawGuide, Target]], chances: Sequence[float]
) -> list[tuple[Target, float]]:
    """The target hands that a draw can end on, each with the chance of that hand or better.

    `chances` has the chance for each of `targets`. A target is left out if all of its chance comes
    from a better target.
    """
    pairs = list(zip(targets, chances, strict=True))

    def chance_of_better(guide: DrawGuide, level: int) -> float:
        return max((n for (g, other), n in pairs if g is guide and other.level < level), default=0)

    return [
        (target, chance)
        for (guide, target), chance in pairs
        if chance > chance_of_better(guide, target.level) + _ROUNDING_ERROR
    ]


def check_draws_left(draws: int, game: Game) -> None:
    if not 1 <= draws <= game.draws:
        allowed = "1" if game.draws == 1 else f"from 1 to {game.draws}"
        raise UserError(f"In {game.title}, the draws left must be {allowed}.")


def chances_keeping(
    kept: Cards, cards: Cards, draws: int, rules: Rules, dead: Cards
) -> list[float]:
    """The chance of each target or better after keeping `kept`.

    `dead` are the cards that were thrown at earlier draws.
    """
    draw = Draw(kept, without(cards, kept) + dead, draws, rules.max_draw)
    return [guide.chance(target.level, draw) for guide, target in targets_of(rules.game)]


def legal_discards(cards: Cards, rules: Rules) -> Iterator[Cards]:
    """Every discard that the rules allow, fewest cards first, beginning with standing pat."""
    for count in range(rules.max_draw + 1):
        yield from combinations(cards, count)


def odds(cards: Cards, draws: int, rules: Rules, has_suits: bool = True) -> list[DrawOdds]:
    """The odds of standing pat, of the usual draws, and of the best discard for each target.

    `draws` is the number of draws to come.
    """
    check_draws_left(draws, rules.game)
    cards, targets = rules.game.ordered(cards), targets_of(rules.game, has_suits)

    @cache
    def chance(thrown: Cards, guide: DrawGuide, level: int) -> float:
        kept = without(cards, thrown)
        return guide.chance(level, Draw(kept, thrown, draws, rules.max_draw, has_suits))

    made = [guide.is_made(target.level, cards) for guide, target in targets]
    discards: list[Cards] = [()]
    if not all(made):
        discards += natural_draws(cards, rules, has_suits)
    for (guide, (_, level)), is_made in zip(targets, made, strict=True):
        if is_made:
            continue
        candidates = [
            thrown
            for thrown in legal_discards(cards, rules)
            # Where the house limits a draw, some cards must be kept that do not help.
            if len(thrown) == rules.max_draw < len(cards)
            or guide.could_be_best(level, without(cards, thrown), cards)
        ]
        best = max(chance(thrown, guide, level) for thrown in candidates) - _ROUNDING_ERROR
        if all(chance(thrown, guide, level) < best for thrown in discards):
            discards.append(next(t for t in candidates if chance(t, guide, level) >= best))
    return [
        DrawOdds(thrown, tuple(chance(thrown, guide, target.level) for guide, target in targets))
        for thrown in sorted(dict.fromkeys(discards), key=len)
    ]
