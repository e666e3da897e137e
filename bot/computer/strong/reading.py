"""An opponent's likely hands, by Bayes' rule from their draws and bets.

An opponent is taken to be either sound, betting by the worth of their cards with a few bluffs,
or wild, betting on anything. The more they raise, the likelier wild becomes.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate
from math import exp
from operator import mul
from typing import TypeAlias

from bot.computer.strong import badugis, lows
from bot.computer.strong.lows import Holding, Outlook
from bot.computer.strong.story import Clue, Deed, Story
from bot.poker.cards import HAND_SIZE
from bot.poker.games import GAMES

Range: TypeAlias = Mapping[Holding, float]

# These are a player's judgement of how people play; the benchmark shows how well they serve.
WILD_PLAYERS = 0.005
WILD_PLAYERS_IN_A_FRENZY = 1.0  # for each sound one: three great hands at once are rare
WILD_RAISES = 0.7
SLOW_PLAYS = 0.15
# The worth that a sound player wants for a bet, a raise, a reraise and so on.
WORTH_TO_RAISE = (0.58, 0.8, 0.9, 0.95, 0.97)
# The share of starting hands worth a raise, by how many players are still to act.
OPENS = (0.35, 0.7, 0.45, 0.33, 0.26, 0.21, 0.18)
# The hands that go on after no raise, one raise and so on, as a share of those that open.
FIRST_ROUND_CALLS = (1.3, 1.0, 0.5, 0.3, 0.2)
FIRST_ROUND_RAISES = (0.9, 0.25, 0.08, 0.04, 0.02)
USUAL_SIZE = 0.4  # of the pot; larger bets are made and called with fewer hands
BLUFFS = (0.06, 0.01, 0.01, 0.01, 0.02)
BETS_ON_A_BADUGI = 0.1
LOOSE_CALLS = 0.1
EARLY_LOOSENESS = 0.2  # how much of that bluffing and calling happens before the first draw
SNOWS = (0.002, 0.01, 0.02)  # standing pat on nothing, at each draw


def chances_to_beat(outlook: Outlook) -> list[float]:
    """For each grade, the chance of beating this outlook, with a tie as half."""
    or_worse = reversed([*accumulate(reversed(outlook))])
    return [rest - tie / 2 for rest, tie in zip(or_worse, outlook, strict=True)]


def equity(outlook: Outlook, wins: list[float]) -> float:
    return float(sum(map(mul, outlook, wins)))


def _normal(weights: Outlook) -> Outlook:
    total = sum(weights)
    return tuple([weight / total for weight in weights])


def _dealt(draws: int) -> Range:
    return lows.after_drawing(0, lows.low_ranks_in(draws))


@cache
def _wins_against_typical(draws: int, street: int, drawn: int) -> list[float]:
    story = tuple(Clue(Deed.DRAW, draw, drawn) for draw in range(1, street + 1))
    return chances_to_beat(_normal(_ending(_range(draws, False, story), story, draws)))


@cache
def _starting_hands(draws: int) -> list[tuple[float, Holding]]:
    """Every dealt holding with its equity against any hand, worst first."""
    wins = _wins_against_typical(draws, 0, 0)
    return sorted((equity(lows.outlook_of(h, draws, draws), wins), h) for h in _dealt(draws))


def starting_rank(draws: int, equity_against_any: float) -> float:
    """The share of dealt hands that are worse than one with this equity."""
    dealt = _dealt(draws)
    return sum([dealt[h] for worth, h in _starting_hands(draws) if worth < equity_against_any])


@cache
def _starting_ranks(draws: int) -> dict[Holding, float]:
    holdings = [holding for _, holding in _starting_hands(draws)]
    return dict(zip(holdings, accumulate(map(_dealt(draws).__getitem__, holdings)), strict=True))


@lru_cache(maxsize=1 << 13)
def _worth(holding: Holding, draws: int, street: int, rival_drew: int) -> float:
    """How good a holding looks to its owner, from 0 to 1."""
    if street == 0:
        return _starting_ranks(draws)[holding]
    wins = _wins_against_typical(draws, street, rival_drew)
    return equity(lows.outlook_of(holding, draws - street, draws), wins)


def _above(worth: float, bar: float) -> float:
    """A soft step from 0 to 1, sharper the higher the bar."""
    return 1 / (1 + exp(min(50, (bar - worth) / (0.01 + 0.15 * (1 - bar)))))


def _bars(clue: Clue) -> tuple[float, float]:
    """The worth that a sound player wants for a call, and for a raise."""
    heavy = max(1, clue.size / USUAL_SIZE) ** 0.5
    bold = heavy if clue.deed is Deed.RAISE else 1
    if clue.street == 0:
        opens = OPENS[clue.field]
        calls = min(1, opens * FIRST_ROUND_CALLS[clue.raises] / heavy)
        return 1 - calls, 1 - opens * FIRST_ROUND_RAISES[clue.raises] / bold
    crowd = clue.field - 1
    raise_bar = 1 - (1 - WORTH_TO_RAISE[clue.raises]) / bold / (1 + crowd / 3)
    pot_odds = clue.size / (1 + 2 * clue.size)
    return min(pot_odds + 0.1 * (clue.raises + crowd), raise_bar), raise_bar


def _bet_chances(
    holdings: Range, clue: Clue, draws: int, split_pot: bool
) -> Mapping[Holding, float]:
    """Each holding's weight, times the chance that a sound player does this with it."""
    call_bar, raise_bar = _bars(clue)
    looseness = 1 if clue.street else EARLY_LOOSENESS
    bluffs = (BLUFFS[clue.raises] + BETS_ON_A_BADUGI * split_pot) * looseness

    @cache
    def chance(worth: float) -> float:
        raises = _above(worth, raise_bar) * (1 - SLOW_PLAYS)
        if clue.deed is Deed.RAISE:
            return max(raises, bluffs)
        if clue.deed is Deed.CHECK:
            return 1 - raises
        return max(_above(worth, call_bar), LOOSE_CALLS * looseness) * (1 - raises)

    street, drawn = clue.street, clue.drawn
    return {h: w * chance(_worth(h, draws, street, drawn)) for h, w in holdings.items()}


def _draw_chance(holding: Holding, clue: Clue, draws: int, was_pat: bool) -> float:
    """The chance of drawing this many cards to this holding."""
    rough_by = holding.grade - lows.stands_on(draws - clue.street + 1, draws)
    if holding.grade == lows.JUNK:
        pat = 0.7 if was_pat else SNOWS[clue.street - 1]
    else:
        pat = 0.97 if rough_by <= 0 else 0.7 if was_pat else 0.6**rough_by
    if not clue.drawn:
        return pat
    usual = max(1, HAND_SIZE - holding.low_ranks.bit_count())
    return (1 - pat) * 0.8 * 0.1 ** abs(clue.drawn - usual)


def _after_draw(holdings: Range, clue: Clue, draws: int, was_pat: bool) -> Range:
    weights = {h: w * _draw_chance(h, clue, draws, was_pat) for h, w in holdings.items()}
    if not clue.drawn:
        return weights
    keeps: dict[int, float] = defaultdict(float)
    for holding, weight in weights.items():
        keeps[lows.lowest(holding.low_ranks, HAND_SIZE - clue.drawn)] += weight
    low_ranks = lows.low_ranks_in(draws) if clue.street < draws else 0
    after: dict[Holding, float] = defaultdict(float)
    for kept, weight in keeps.items():
        for holding, chance in lows.after_drawing(kept, low_ranks).items():
            after[holding] += weight * chance
    return after


def _draws_in(story: Story) -> Story:
    return tuple([clue for clue in story if clue.deed is Deed.DRAW])


def _is_pat(story: Story) -> bool:
    draws = _draws_in(story)
    return bool(draws) and not draws[-1].drawn


@lru_cache(maxsize=512)
def _range(draws: int, split_pot: bool, story: Story) -> Range:
    """The chance of each holding together with this story, for a sound player."""
    if not story:
        return _dealt(draws)
    before, clue = _range(draws, split_pot, story[:-1]), story[-1]
    if clue.deed is Deed.DRAW:
        return _after_draw(before, clue, draws, _is_pat(story[:-1]))
    return _bet_chances(before, clue, draws, split_pot)


def _ending(holdings: Range, story: Story, draws: int) -> Outlook:
    return lows.blend(holdings, 0 if _is_pat(story) else draws - len(_draws_in(story)), draws)


@lru_cache(maxsize=2048)
def _sound_ending(draws: int, split_pot: bool, story: Story) -> Outlook:
    return _ending(_range(draws, split_pot, story), story, draws)


def _low_outlook(draws: int, split_pot: bool, story: Story, wild: float) -> Outlook:
    for clue in story:
        if clue.deed is not Deed.DRAW:
            wild *= WILD_RAISES if clue.deed is Deed.RAISE else 1 - WILD_RAISES
    if_sound = _sound_ending(draws, split_pot, story)
    if_wild = _sound_ending(draws, False, _draws_in(story))
    return _normal(tuple([s + wild * w for s, w in zip(if_sound, if_wild, strict=True)]))


def _badugi_outlook(draws: int, story: Story) -> Outlook:
    drew = _draws_in(story)
    outlook = badugis.typical(drew[-1].drawn if drew else 2, draws - max(0, len(drew) - 1))
    # Each bet leans the outlook toward its better end, more so late in the hand.
    bets = [clue for clue in story if clue.deed is Deed.RAISE]
    lean = min(2, sum((0.1 + 0.1 * bet.street) * (1 + bet.raises) for bet in bets))
    wins = chances_to_beat(outlook)
    return _normal(tuple(c * (0.05 + w) ** lean for c, w in zip(outlook, wins, strict=True)))


@lru_cache(maxsize=2048)
def wins_against(game_key: str, story: Story, is_frenzy: bool) -> list[list[float]]:
    """For each half of the pot, each grade's chance of beating the player with this story."""
    game = GAMES[game_key]
    split_pot = len(game.rankings) > 1
    wild = WILD_PLAYERS_IN_A_FRENZY if is_frenzy else WILD_PLAYERS
    outlooks = [_low_outlook(game.draws, split_pot, story, wild)]
    if split_pot:
        outlooks.append(_badugi_outlook(game.draws, _draws_in(story) if is_frenzy else story))
    return [chances_to_beat(outlook) for outlook in outlooks]
