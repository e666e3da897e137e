"""The pictures that teach the games."""

from functools import cache

from bot.poker.games import GAMES
from bot.poker.ranking import Ranking
from card_images.lesson_layout import Example, Lesson, Step, draw_lesson
from card_images.scenes import Picture
from card_images.theme import GOLD, GREEN, PURPLE, RED, WHITE

RANKING = Lesson(
    "Lowest hand wins",
    ("Aces are high. Straights and flushes count", "against you. From best to worst:"),
    (
        Example("7s5h4d3c2s", "7-5 low", "The best hand: a wheel", GOLD),
        Example("8d6c5s3h2d", "8-6 low", "Highest card counts first", GREEN),
        Example("8c7h4s3d2c", "8-7 low", "Then the next: 8-6 wins", GREEN),
        Example("Kh9s6d4c3h", "K-9 low", "Weak, but beats an ace"),
        Example("As5d4h3c2d", "A-5 low", "Not a straight: ace is high"),
        Example("7d5c4h2s2h", "Pair of 2s", "Loses to all of the above", RED),
        Example("6h5s4c3d2h", "Straight", "Worse than any pair", RED),
        Example("7h5h4h3h2h", "Flush", "Worse than a straight", RED),
    ),
)
FLOW = Lesson(
    "How a hand goes",
    ("Triple Draw: three draws, four rounds of bets.",),
    (
        Step("Deal", "Two blinds, then five cards each", WHITE),
        Step("Bet", "Small bets: 10 at a 10/20 table", GREEN),
        Step("First draw", "Swap cards, or stand pat", PURPLE),
        Step("Bet", "Small bets again", GREEN),
        Step("Second draw", "All see how many you take", PURPLE),
        Step("Bet", "Big bets: 20 at a 10/20 table", GREEN),
        Step("Third draw", "Your last chance to improve", PURPLE),
        Step("Bet", "Big bets again", GREEN),
        Step("Showdown", "The lowest hand takes the pot", GOLD),
    ),
)
DRAWING = Lesson(
    "What to keep",
    ("Keep low cards of different ranks, above all a 2.", "Throw the rest, crossed out here."),
    (
        Example("8s6d4c3h2s", "Stand pat", "An eight low is strong", GREEN),
        Example("Kc7d4s3h2c", "Draw 1", "Any 5, 6 or 8 makes it", GREEN, "Kc"),
        Example("AhQs7c5d2h", "Draw 2", "Aces are high: throw them", WHITE, "AhQs"),
        Example("8h5c3d3s2d", "Draw 1", "Break up a pair", WHITE, "3s"),
        Example("7c6s5h4d3c", "Draw 1", "Break up a straight", RED, "6s"),
        Example("8d7d4d3d2d", "Draw 1", "Break up a flush", RED, "8d"),
    ),
    "throw",
)
BADEUCY = Lesson(
    "Badeucy: two ways to win",
    (
        "Half the pot goes to the lowest hand, and half",
        "to the best badugi: up to four low cards, no two",
        "of one suit or rank. Aces are high in both.",
    ),
    (
        Example("7s5h4d3c2s", "5-4 badugi", "The 7 plays only for low", GOLD, "7s"),
        Example("8h7d6c3s2h", "7-6 badugi", "The 8 doesn't count", GREEN, "8h"),
        Example("KsQh9d4s4c", "K-Q badugi", "Any four beat any three", WHITE, "4s"),
        Example("7h6c4h3d2c", "3-card 4", "No spade, so only 4-3-2", RED, "7h6c"),
        Example("8s6s5d3d2s", "2-card 3", "Only two suits: 3-2", RED, "8s6s5d"),
    ),
    "not counting",
)
BADUGI = Lesson(
    "Badugi: lowest hand wins",
    (
        "Four cards, and aces are low. A repeated rank",
        "or suit does not count. From best to worst:",
    ),
    (
        Example("4s3h2dAc", "4-3 badugi", "The best hand", GOLD),
        Example("8d6c3s2h", "8-6 badugi", "Highest card counts first", GREEN),
        Example("KsQhJdTc", "K-Q badugi", "Any four beat any three"),
        Example("9h7c4h2d", "3-card 7", "Two hearts: one is left out", RED, "9h"),
        Example("7s5d5cAh", "3-card 7", "A pair; 7-4-2 beats 7-5-A", RED, "5c"),
        Example("8s6d2dAs", "2-card 2", "Only two suits: 2-A", RED, "8s6d"),
    ),
    "not counting",
)
ACE_TO_FIVE = Lesson(
    "A-5: lowest hand wins",
    ("Aces are low. Straights and flushes do not", "count. From best to worst:"),
    (
        Example("5s4h3d2cAs", "5-4 low", "The best hand: a wheel", GOLD),
        Example("6h4h3h2hAh", "6-4 low", "A flush does no harm", GREEN),
        Example("7c6s5h4d3c", "7-6 low", "Nor does a straight", GREEN),
        Example("Kh9s6d4c3h", "K-9 low", "Weak, but has no pair"),
        Example("7d6c5hAsAh", "Pair of aces", "The lowest pair", RED),
        Example("5d4c3h2s2h", "Pair of 2s", "Loses to all of the above", RED),
    ),
)
BADACEY = Lesson(
    "Badacey: two ways to win",
    (
        "Half the pot goes to the best A-5 hand, and half",
        "to the best badugi: up to four low cards, no two",
        "of one suit or rank. Aces are low in both.",
    ),
    (
        Example("5s4h3d2cAs", "4-3 badugi", "The 5 plays only for low", GOLD, "5s"),
        Example("7h6d5c3sAh", "6-5 badugi", "The 7 doesn't count", GREEN, "7h"),
        Example("KsQh9d4s4c", "K-Q badugi", "Any four beat any three", WHITE, "4s"),
        Example("6h5c3h2dAc", "3-card 3", "No spade, so only 3-2-A", RED, "6h5c"),
        Example("5s4s3d2dAs", "2-card 2", "A wheel, but only 2 suits", RED, "5s4s3d"),
    ),
    "not counting",
)
HIGH = Lesson(
    "Highest hand wins",
    ("Aces are high. From best to worst:",),
    (
        Example("9h8h7h6h5h", "Straight flush", "In a row, in one suit", GOLD),
        Example("QsQhQdQc4s", "Four of a kind", "The higher four win", GOLD),
        Example("8s8h8dKsKc", "Full house", "Three and a pair", GREEN),
        Example("AdJd8d6d2d", "Flush", "Five of one suit", GREEN),
        Example("5s4h3d2cAs", "Straight", "Here an ace may be low", GREEN),
        Example("7s7h7dKc2s", "Three of a kind", "Also called trips", GREEN),
        Example("JsJh4d4cAs", "Two pair", "Higher pair counts first"),
        Example("KsKh9d5c2s", "A pair", "Then the next card"),
        Example("AsQh9d5c3s", "High card", "Loses to any pair", RED),
    ),
)
# Games with the same rankings share a lesson.
WHAT_WINS: dict[tuple[Ranking, ...], Lesson] = {
    (Ranking.DEUCE_TO_SEVEN,): RANKING,
    (Ranking.DEUCE_TO_SEVEN, Ranking.ACE_HIGH_BADUGI): BADEUCY,
    (Ranking.ACE_LOW_BADUGI,): BADUGI,
    (Ranking.ACE_TO_FIVE,): ACE_TO_FIVE,
    (Ranking.ACE_TO_FIVE, Ranking.ACE_LOW_BADUGI): BADACEY,
    (Ranking.HIGH,): HIGH,
}


@cache
def draw_game_lesson(game_key: str) -> Picture:
    """The picture that shows which hands win in this game."""
    return draw_lesson(WHAT_WINS[GAMES[game_key].rankings], "ranking")


@cache
def draw_hand_flow() -> Picture:
    return draw_lesson(FLOW, "hand-flow")


@cache
def draw_drawing_lesson() -> Picture:
    return draw_lesson(DRAWING, "drawing")
