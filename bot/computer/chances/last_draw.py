"""Every way that one draw to a five-card hand can end."""

from collections import Counter, defaultdict
from itertools import combinations
from math import comb

from bot.poker.cards import DECK, RANKS, SUITS, Cards, rank_of, suit_of
from bot.poker.five_card_hands import HAND_SIZE, FiveCardHands, rank_key


def ways_by_score(
    hands: FiveCardHands, kept: Cards, dead: Cards, has_suits: bool = True
) -> dict[int, int]:
    """How many draws to `kept` end in each score. Without suits there are no flushes."""
    count = HAND_SIZE - len(kept)
    unseen = [card for card in DECK if card not in kept and card not in dead]
    copies = Counter(map(rank_of, unseen))
    base = sum(rank_key(rank_of(card)) for card in kept)
    # By the number of cards drawn so far: each hand's key, and the ways to draw it.
    partial: list[list[tuple[int, int]]] = [[(base, 1)], *([] for _ in range(count))]
    for rank in range(len(RANKS)):
        for total in range(count, 0, -1):
            for taken in range(1, min(total, copies[rank]) + 1):
                added, choices = taken * rank_key(rank), comb(copies[rank], taken)
                partial[total] += [(key + added, n * choices) for key, n in partial[total - taken]]
    scores, ways = hands.scores, defaultdict[int, int](int)
    for key, number in partial[count]:
        ways[scores[key]] += number
    for suit in range(len(SUITS) if has_suits else 0):
        if all(suit_of(card) == suit for card in kept):
            suited = [rank_key(rank_of(card)) for card in unseen if suit_of(card) == suit]
            for drawn in map(sum, combinations(suited, count)):
                ways[scores[base + drawn]] -= 1
                ways[scores[-base - drawn]] += 1
    return ways
