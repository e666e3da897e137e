"""How simulated tournament players play, and how long their hands take."""

from typing import NamedTuple

from bot.computer.baselines import caller
from bot.computer.choices import raise_by
from bot.computer.easy import easy
from bot.computer.strong import strong
from bot.poker.moves import Kind
from bot.poker.view import view_of

ALERT_SECONDS = LATE_DRAW_SECONDS = 3
AUTO_SECONDS = (0.7, 2.0)


def loose(view, rng):
    """Plays as `easy`, but calls half of what that would fold, and bluffs one check in five."""
    move = easy(view, rng)
    if move.kind is Kind.FOLD and rng.random() < 0.5:
        return caller(view, rng)
    return raise_by(view, 0.5) if move.kind is Kind.CHECK and rng.random() < 0.2 else move


STYLES = {"easy": easy, "loose": loose, "strong": strong}


class Pace(NamedTuple):
    think_seconds: float
    chooses_ahead: bool


PACES = {"slow": Pace(8, False), "usual": Pace(8, True), "quick": Pace(4, True)}


def play_out(hand, players, style, pace, rng, play):
    """Make every move with `play`, and give the seconds that people would have taken.

    Choosing ahead, a person starts on a bet when the round opens or the price changes, and on a
    draw after their last bet, except that one draw in four waits for the earlier ones. One person
    in six looks away between turns.
    """
    now, price_set_at, acted_at = 0, 0, {}
    while (actor := hand.actor) is not None:
        was_drawing = hand.drawing
        if players[actor] % 6 == 0:
            now += ALERT_SECONDS + pace.think_seconds
        elif not pace.chooses_ahead:
            now += pace.think_seconds
        elif was_drawing and rng.random() < 0.25:
            now += LATE_DRAW_SECONDS
        else:
            began = max(acted_at.get(actor, 0), 0 if was_drawing else price_set_at)
            now = max(now + rng.uniform(*AUTO_SECONDS), began + pace.think_seconds)
        move = style(view_of(hand, actor), rng)
        play(move)
        acted_at[actor] = now
        if move.kind is Kind.RAISE:
            price_set_at = now
    return now
