"""Advice in words, for a hint and for the coach."""

from random import Random

from bot.computer.advice import Advice, advise
from bot.computer.odds import odds
from bot.computer.typed_hands import TypedHand
from bot.poker.cards import labels
from bot.poker.moves import Kind, Move
from bot.poker.view import View
from cogs.coach.odds_text import odds_lines
from cogs.common.text import dotted, lines


def hint_text(view: View, rng: Random) -> str:
    hand = TypedHand(view.cards, has_suits=True)
    draws = view.draws_left
    advice = advise(view, rng)
    heading = lines(f"💡 {advice_line(advice, view)}", price(view))
    if not draws:
        return heading
    rows = odds(view.cards, draws, view.rules, dead=view.dead_cards, also=advice.likeliest.cards)
    return lines(heading, *odds_lines(hand, rows, draws, view.rules))


def advice_line(advice: Advice, view: View) -> str:
    likeliest = f"**{move_words(advice.likeliest, view)}**"
    if advice.reason:
        return f"Rule of thumb: {likeliest}, as {advice.reason}."
    first, *others = advice.moves.items()
    rest = [f"{move_words(move, view)} {_percent(chance)}" for move, chance in others]
    return "Solver: " + dotted(f"{likeliest} {_percent(first[1])}", *rest)


def price(view: View) -> str:
    """The pot odds, when there is a bet to call."""
    if not view.to_call:
        return ""
    return f"{view.to_call:,} to win {view.pot_to_win:,}: a call needs {view.pot_odds:.0%}"


def move_words(move: Move, view: View) -> str:
    if move.kind is Kind.DRAW:
        thrown = view.rules.game.ordered(move.cards)
        return f"throw {labels(thrown)}" if thrown else "stand pat"
    if move.kind is Kind.CALL:
        return f"call {view.to_call:,}"
    if move.kind is Kind.RAISE:
        return f"raise to {move.to:,}" if view.price else f"bet {move.to:,}"
    return move.kind.value


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.01 else "<1%"
