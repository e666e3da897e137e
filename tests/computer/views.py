from bot.poker.cards import DECK, parse_cards
from bot.poker.deck import Deck
from bot.poker.games import Betting, Rules
from bot.poker.hand import Hand
from bot.poker.moves import CALL, CHECK, FOLD, PAT, Swap, raise_to, throw
from bot.poker.setup import seat_players
from bot.poker.view import view_of
from tests.poker.play import in_order

TRIPLE_DRAW, SINGLE_DRAW = Rules(), Rules("single-draw", Betting.NO_LIMIT)


def view_after(cards, seat, moves, rules=TRIPLE_DRAW, seats=2, stacks=None):
    """The view of `seat` after these moves; `d2` draws two, and `=40` raises to 40."""
    mine = parse_cards(cards)
    rest = [card for card in reversed(DECK) if card not in mine]
    size = len(mine)
    dealt = [mine if p == seat else tuple(rest[size * p : size * (p + 1)]) for p in range(seats)]
    setup = seat_players(rules, stacks or [1000] * seats)
    hand = Hand.start(setup, dealt, Deck(rest[size * seats :]))
    for word in moves.split():
        if word == "raise":
            move = raise_to(hand.legal().min_to)
        elif word[0] == "=":
            move = raise_to(int(word[1:]))
        elif word[0] == "d":
            move = throw(hand.cards[hand.actor][: int(word[1])])
        else:
            move = {"call": CALL, "check": CHECK, "fold": FOLD, "pat": PAT}[word]
        hand.play(move, in_order)
    # The seat ends with the cards that it began with, as if all that it threw had come back.
    hand.cards[seat] = mine
    hand.swaps = [Swap(p, *[mine[: len(thrown)]] * 2) for p, thrown, _ in hand.swaps if p == seat]
    assert hand.actor == seat
    return view_of(hand, seat)
