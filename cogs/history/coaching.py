"""The Coach page of a finished hand: the viewer's own decisions, each beside the advice."""

from collections.abc import Iterator
from functools import partial

from bot.club.core.errors import Refusal
from bot.computer.advice import Compared, compare, most_worth_a_look
from bot.computer.odds import odds, targets_of
from bot.poker.cards import Cards, labels
from bot.poker.moves import UNCHOSEN
from bot.poker.narration import describe, street_name
from bot.poker.turns import turns_of
from bot.poker.view import View
from bot.store.hands import Mark
from cogs.coach.advice_text import advice_line, move_words, price
from cogs.common.screens import Button, Screen
from cogs.common.text import dotted, lines
from cogs.history.opened_hand import OpenedHand, paged_screen

_NOT_DECIDED = (Mark.TIMED_OUT, Mark.AWAY)


def coach_screen(hand: OpenedHand, page: int) -> Screen:
    if hand.position is None:
        raise Refusal("The coach goes through your own decisions, and you were not in this hand.")
    turns = turns_of(hand.played.record, hand.position)
    marks = hand.played.marks
    compared = compare([turn for turn in turns if marks[turn.number] not in _NOT_DECIDED])
    text = list(_text(hand, compared)) if compared else ["You made no decision in this hand."]
    log = Button("Log", hand.control("review-page", 0))
    return paged_screen(hand.heading(), text, partial(hand.control, "coach"), page, [log])


def _text(hand: OpenedHand, compared: list[Compared]) -> Iterator[str]:
    yield _verdict(most_worth_a_look(compared))
    previous: View | None = None
    for each in compared:
        view = each.turn.view
        if previous is None or view.street != previous.street:
            yield f"### {_street(view)}\n{_decision(hand, each, shows_cards=True)}"
        else:
            yield f"\n{_decision(hand, each, shows_cards=view.cards != previous.cards)}"
        previous = view
    notes = {
        "The solver is approximate, and plays as if against an expert."
        if each.advice.reason is None
        else "The solver covers two players, in a game with one winner and its usual betting."
        for each in compared
    }
    yield "\n-# " + " ".join(["This uses only what you could see.", *sorted(notes)])


def _verdict(doubtful: Compared | None) -> str:
    if doubtful is None:
        return "✅ No decision here needs a second look."
    view, move, _ = doubtful.turn
    source = "A rule of thumb says" if doubtful.advice.reason else "The solver would usually"
    return lines(
        f"🔍 **Most worth a second look:** {_when(view)}, with {labels(view.cards)}.",
        f"You chose to {move_words(move, view)}. "
        f"{source} {move_words(doubtful.advice.likeliest, view)}.",
    )


def _street(view: View) -> str:
    return street_name(view.street, view.rules.game.draws)


def _when(view: View) -> str:
    """Such as "at the first draw", or "after the first draw" for its round of betting."""
    street = _street(view).lower()
    if not view.street:
        return street
    return f"{'at' if view.drawing else 'after'} the {street.removeprefix('the ')}"


def _decision(hand: OpenedHand, compared: Compared, shows_cards: bool) -> str:
    (view, move, _), advice = compared
    cards = labels(view.cards) if shows_cards else ""
    situation = dotted(cards, f"Pot {view.pot:,}", _last_move(hand, view))
    own = f"{'🔍' if compared.is_doubtful else '✅'} You: {move_words(move, view)}"
    return lines(
        situation,
        own,
        _chances(view, move.cards),
        advice_line(advice, view),
        _chances(view, advice.likeliest.cards) if compared.is_doubtful else "",
        f"-# {price(view)}" if view.to_call else "",
    )


def _last_move(hand: OpenedHand, view: View) -> str:
    last = view.log[-1]
    if last.player == view.me or last.kind in UNCHOSEN or last.street != view.street:
        return ""
    return f"{hand.name(hand.played.players[last.player])} {describe(last)}"


def _chances(view: View, thrown: Cards) -> str:
    """Of each hand or better by the last draw, after this discard."""
    if not thrown:
        return ""
    rows = odds(view.cards, view.draws_left, view.rules, dead=view.dead_cards, also=thrown)
    chances = next(row.chances for row in rows if set(row.thrown) == set(thrown))
    figures = (
        f"`{target.label}` {chance:.0%}"
        for (_, target), chance in zip(targets_of(view.rules.game), chances, strict=True)
    )
    return f"-# Makes {dotted(*figures)}"
