"""The coach's verdict in words, the same for a hint and for a review."""

from bot.computer.coach import Verdict, verdict_on
from bot.computer.draws import likeliest_draw
from bot.poker.cards import labels
from bot.poker.moves import PAT, Kind, Move
from bot.poker.view import View
from cogs.coach.odds_text import percent
from cogs.coach.reasons import NEGLIGIBLE_COST, reason
from cogs.common.text import lines

# A draw has up to 32 ways, of which only the best few are worth reading.
_MOST_COSTS = 4


def hint_text(view: View) -> str:
    verdict = verdict_on(view)
    thrown = verdict.advice.cards
    has_button = thrown in ((), likeliest_draw(view.cards, view.rules))
    how = f"Tap each card to throw, and **Stand pat** becomes **Draw {len(thrown)}**."
    return lines(f"💡 {verdict_text(verdict)}", "" if has_button else how)


def verdict_text(verdict: Verdict) -> str:
    view = verdict.view
    price = (
        f" Calling {view.to_call:,} to win {view.pot_to_win:,} needs {view.pot_odds:.0%}."
        if view.to_call
        else ""
    )
    split = ", counted as a share of both halves" if view.rules.game.is_split else ""
    chance = percent(round(verdict.chance_to_win, 3))
    if_drawing = " if you draw instead" if verdict.advice == PAT and PAT in verdict.bluffs else ""
    return lines(
        _advice(verdict),
        reason(verdict, verdict.advice),
        f"Your chance to win is **{chance}**{if_drawing}{split}.{price}",
        _costs(verdict),
    )


def _advice(verdict: Verdict) -> str:
    """The advised moves, as in "Solver: **check** (75% of the time), bet 20 as a bluff (25%)"."""
    source, parts = "Solver" if verdict.costs else "Rule of thumb", []
    for move, chance in verdict.moves.items():
        words = move_words(move, verdict.view)
        if move == verdict.advice:
            parts.append(f"**{words}**" + (f" ({chance:.0%} of the time)" if chance < 1 else ""))
        else:
            parts.append(f"{words}{' as a bluff' * (move in verdict.bluffs)} ({chance:.0%})")
    return f"{source}: {', '.join(parts)}."


def _costs(verdict: Verdict) -> str:
    if not verdict.costs:
        return ""
    cheapest = list(verdict.costs)[: _MOST_COSTS if verdict.view.drawing else None]
    listed = {*cheapest, *verdict.moves, verdict.made}
    if verdict.view.drawing:
        listed -= _equivalent_discards(verdict)
    costs = (
        f"{move_words(m, verdict.view)} ({big_blinds(n)})"
        for m, n in verdict.costs.items()
        if m in listed
    )
    return f"-# Big blinds lost against the best move: {', '.join(costs)}."


def _equivalent_discards(verdict: Verdict) -> set[Move]:
    """The other discards of as many cards as an advised one, and of the same cost in big blinds.

    Listing them would repeat the advice, since they usually differ from it only in their suits.
    """
    assert verdict.costs
    advised = {(len(move.cards), big_blinds(verdict.costs[move])) for move in verdict.moves}
    alike = {m for m, cost in verdict.costs.items() if (len(m.cards), big_blinds(cost)) in advised}
    return alike - {*verdict.moves, verdict.made}


def big_blinds(cost: float) -> str:
    return f"{cost:,.1f}" if cost >= NEGLIGIBLE_COST else "0"


def move_words(move: Move, view: View) -> str:
    if move.kind is Kind.DRAW:
        thrown = view.rules.game.ordered(move.cards)
        return f"throw {labels(thrown)}" if thrown else "stand pat"
    if move.kind is Kind.CALL:
        return f"call {view.to_call:,}"
    if move.kind is Kind.RAISE:
        return f"raise to {move.to:,}" if view.price else f"bet {move.to:,}"
    return move.kind.value
