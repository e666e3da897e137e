"""What the daily deals are, and how the solver plays them."""

from bot.club.tables.computers import computer_id
from bot.club.tables.dealers import SeededDealer
from bot.club.tables.options import TableOptions
from bot.computer.strong import strong
from bot.poker.cards import Cards
from bot.poker.moves import UNCHOSEN
from bot.poker.record import Record
from bot.poker.setup import seat_players
from bot.poker.view import view_of
from bot.store.hands import Mark, PlayedHand

DEALS = 5
OPPONENT = "strong"
_DRAWS_SHOWN = 7
SOLVER = 0  # the solver's player id, when it plays a deal in the player's place
# Limit Triple Draw at 10/20. Every deal begins with full stacks, so none depends on the others.
OPTIONS = TableOptions(seats=2, chosen_buy_in=1_000)
SETUP = seat_players(OPTIONS.rules(OPTIONS.variants[0]), [OPTIONS.buy_in] * 2)


def position_in(number: int) -> int:
    """The player's position in the deal with this number: 1 (the button) if it is odd, else 0."""
    return number % 2


def blinds_after(number: int) -> int:
    """The chips that the player would lose in blinds by folding every deal after this number."""
    return sum(SETUP.blinds[position_in(later)] for later in range(number + 1, DEALS + 1))


def cards_to_draw(seed: str, number: int) -> list[Cards]:
    """The first few cards that each position would draw in this deal, in order."""
    dealt = SETUP.rules.game.hand_size
    return [tuple(cards[dealt:][:_DRAWS_SHOWN]) for cards in SeededDealer(seed, number).sequences]


def played_by_solver(seed: str, number: int) -> PlayedHand:
    """Have the solver play this deal in the player's seat, and return the finished hand.

    It has the same cards and the same computer opponent as the player.
    """
    dealer = SeededDealer(seed, number)
    hand = dealer.deal(SETUP)
    while not hand.is_over:
        dealer.play(hand, strong(view_of(hand, hand.actor), dealer.rng_for_computer(hand)))
    record = Record.of(hand)
    by_seat = (SOLVER, computer_id(1, OPPONENT))
    seats = (1, 0) if position_in(number) else (0, 1)
    players = tuple(by_seat[seat] for seat in seats)
    marks = tuple(Mark.COMPUTER for action in record.log if action.kind not in UNCHOSEN)
    return PlayedHand(0, number, 0, players, seats, OPTIONS.seats, seats[1], record, marks)
