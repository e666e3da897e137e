"""PHH's names for our games, and its order for forced bets."""

from collections.abc import Sequence

from bot.poker.games import GAMES, Betting

_LETTERS = {Betting.LIMIT: "F", Betting.POT_LIMIT: "P", Betting.NO_LIMIT: "N"}
VARIANTS = {
    letter + game.code: (game.key, betting)
    for game in GAMES.values()
    for betting, letter in _LETTERS.items()
}
CODES = {variant: code for code, variant in VARIANTS.items()}


def reversed_heads_up(amounts: Sequence[int]) -> list[int]:
    """Swap the two players' forced bets if heads-up, to convert between our order and PHH's.

    PHH lists the small blind first, and heads-up that is the second player's. With more players the
    orders are the same.
    """
    return list(amounts[::-1] if len(amounts) == 2 else amounts)
