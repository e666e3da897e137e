"""How one player's deals and draws compare with the exact odds, from their own cards alone."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from bot.computer.draws import guides_for
from bot.poker.cards import DECK, RANKS, SUITS, Card, Cards, rank_of
from bot.poker.games import Game
from bot.poker.record import Record

BEST_RANKS = 6  # a good card is one of this many best ranks
# How often fair dealing puts an event's count outside its range, whether above or below.
OUTSIDE_BY_CHANCE = 0.002

# The chance of each count, from zero up.
Chances: TypeAlias = tuple[float, ...]


class Event(Enum):
    GOOD_CARD_DEALT = auto()
    PAIR_DEALT = auto()
    GOOD_CARD_DRAWN = auto()
    PAIRING_CARD_DRAWN = auto()
    ONE_CARD_DRAW_MADE = auto()


class Luck(NamedTuple):
    """How often something, such as being dealt a pair, happened in a player's deals or draws.

    `least` and `most` bound the counts that fair dealing gives nearly every time.
    """

    event: Event
    hits: int
    tries: int
    expected: float
    least: int
    most: int

    @property
    def is_within_chance(self) -> bool:
        return self.least <= self.hits <= self.most


class _Observation(NamedTuple):
    event: Event
    hits: int
    chances: Chances


def luck_of(hands: Iterable[tuple[Record, int]]) -> list[Luck]:
    """Compare one player's cards in these hands with the odds, for each kind of `Event`.

    Each hand comes with the player's position in it.
    """
    seen = [one for record, player in hands for one in _observations(record, player)]
    by_event = {event: [one for one in seen if one.event is event] for event in Event}
    return [_total(event, observations) for event, observations in by_event.items() if observations]


def _total(event: Event, observations: list[_Observation]) -> Luck:
    chances = np.ones(1)
    for observation in observations:
        chances = np.convolve(chances, observation.chances)
    least, most = chances.cumsum().searchsorted([OUTSIDE_BY_CHANCE / 2, 1 - OUTSIDE_BY_CHANCE / 2])
    return Luck(
        event,
        hits=sum(observation.hits for observation in observations),
        tries=len(chances) - 1,
        expected=float(chances @ np.arange(len(chances))),
        least=int(least),
        most=int(most),
    )


def _observations(record: Record, player: int) -> Iterator[_Observation]:
    game, cards = record.setup.rules.game, record.dealt[player]
    good, unseen = _good_cards(game), set(DECK)
    yield _among(Event.GOOD_CARD_DEALT, cards, good, unseen)
    unpaired = comb(len(RANKS), len(cards)) * len(SUITS) ** len(cards) / comb(len(DECK), len(cards))
    has_pair = len(set(map(rank_of, cards))) < len(cards)
    yield _Observation(Event.PAIR_DEALT, has_pair, (unpaired, 1 - unpaired))
    for thrown, served in _draws_from_the_first_stub(record, player):
        unseen.difference_update(cards)
        kept = tuple(card for card in cards if card not in thrown)
        ranks = set(map(rank_of, kept))
        pairing = {card for card in unseen if rank_of(card) in ranks}
        yield _among(Event.GOOD_CARD_DRAWN, served, good & unseen, unseen)
        yield _among(Event.PAIRING_CARD_DRAWN, served, pairing, unseen)
        if len(served) == 1:
            yield _among(Event.ONE_CARD_DRAW_MADE, served, _outs(game, kept, unseen), unseen)
        cards = kept + served


def _draws_from_the_first_stub(record: Record, player: int) -> Iterator[tuple[Cards, Cards]]:
    """The cards thrown and served at each of the player's draws before any reshuffle.

    After a reshuffle, the odds depend on what the others threw, which the player cannot know.
    """
    burns = record.setup.rules.game.draws
    left = len(DECK) - sum(map(len, record.dealt)) - burns
    for drawer, thrown, served in record.swaps:
        left -= len(served)
        if drawer == player and served and left >= 0:
            yield thrown, served


@cache
def _good_cards(game: Game) -> set[Card]:
    ranking = game.main_ranking
    ranks = sorted(range(len(RANKS)), key=ranking.hand_type.height, reverse=not ranking.low_wins)
    return {card for card in DECK if rank_of(card) in ranks[:BEST_RANKS]}


def _outs(game: Game, kept: Cards, unseen: set[Card]) -> set[Card]:
    score, good = game.main_ranking.of, guides_for(game)[0].made_hands.good
    return {card for card in unseen if score((*kept, card)) <= good}


def _among(event: Event, served: Cards, wanted: set[Card], unseen: set[Card]) -> _Observation:
    """How many of the served cards were `wanted` ones, with the chance of each possible count."""
    hits = len(wanted.intersection(served))
    return _Observation(event, hits, _hypergeometric(len(served), len(wanted), len(unseen)))


@cache
def _hypergeometric(served: int, wanted: int, unseen: int) -> Chances:
    ways = [comb(wanted, hits) * comb(unseen - wanted, served - hits) for hits in range(served + 1)]
    return tuple(count / comb(unseen, served) for count in ways)
