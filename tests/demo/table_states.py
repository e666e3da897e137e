"""The states of a hand in which the tap sweep taps. The player is the small blind of three."""

from typing import NamedTuple

from tests.demo.phone_table import LONGER_THAN_THE_GUARD

BETTING = {
    "limit": {"game": "double-draw", "stakes": "10/20"},
    "no-limit": {"game": "double-draw", "betting": "no-limit", "stakes": "5/10"},
}
_BETS = ("Fold", "Check", "Call", "Bet", "Raise", "All-in")
_DRAWS = ("Stand pat", "Draw")
_CALLS, _PATS = ("call",) * 3, ("pat",) * 3
_TO_THE_LAST_BETS = (*_CALLS, *_PATS) * 2


class State(NamedTuple):
    moves: tuple[str, ...] = ()
    taps: tuple[str, ...] = ()  # the player's, after those moves
    reply: str = "call"  # what the others do when the player has moved
    tapped_twice: tuple[str, ...] = _BETS  # how those labels start


STATES = {
    "facing a bet": State(("call",), reply="raise", tapped_twice=_BETS + _DRAWS),
    "free to check": State((*_CALLS, *_PATS), reply="raise"),
    "calling before drawing": State(("call", "call", "raise", "call")),
    "last to call": State((*_TO_THE_LAST_BETS, "call", "raise", "fold")),
    "betting the others out": State((*_CALLS, *_PATS), reply="fold", tapped_twice=("Bet",)),
    "drawing": State(_CALLS, tapped_twice=_DRAWS),
    "drawing a marked card": State(_CALLS, ("K",), tapped_twice=("Draw 1",)),
    "waiting to call": State(),
    "waiting to check": State((*_CALLS, "pat")),
    "waiting to draw": State(("call", "call"), tapped_twice=_DRAWS),
    "with a call and a draw chosen": State((), ("Call", "Draw"), tapped_twice=("Take", "Fold")),
}


async def reach(table, betting, name):
    """Give the player's hand as it is then shown."""
    state = STATES[name]
    await table.deal(*state.moves, **BETTING[betting])
    for label in state.taps:
        await table.tap((await table.show()).button(label))
        await table.room.wait(LONGER_THAN_THE_GUARD)
    return await table.show()
