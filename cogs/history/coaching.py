"""The coach's pages: the viewer's decisions in one hand, and their worst in a whole session."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.club.core.errors import Refusal
from bot.computer.coach import Verdict, verdict_on, worst_first
from bot.poker.cards import labels
from bot.poker.moves import UNCHOSEN
from bot.poker.narration import describe, street_name
from bot.poker.turns import turns_of
from bot.poker.view import View
from bot.store.hands import Mark, PlayedHand
from cogs.coach.advice_text import big_blinds, move_words, verdict_text
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import counted, dotted, lines
from cogs.history.opened_hand import OpenedHand, paged_screen

WORST_DECISIONS = 5
_NOT_DECIDED = (Mark.TIMED_OUT, Mark.AWAY)
_WITH_SOLVER = "The solver is approximate, and plays as if against an expert."
_WITHOUT_SOLVER = "A rule of thumb marks only clear mistakes."


def _verdicts(played: PlayedHand, position: int) -> list[Verdict]:
    turns = turns_of(played.record, position)
    decided = [turn for turn in turns if played.marks[turn.number] not in _NOT_DECIDED]
    return [verdict_on(turn.view, turn.move) for turn in decided]


def coach_screen(hand: OpenedHand, page: int) -> Screen:
    if hand.position is None:
        raise Refusal("The coach goes through your own decisions, and you were not in this hand.")
    verdicts = _verdicts(hand.played, hand.position)
    text = list(_text(hand, verdicts)) if verdicts else ["You made no decision in this hand."]
    log = Button("Log", hand.control("review-page", 0))
    return paged_screen(hand.heading(), text, partial(hand.control, "coach"), page, [log])


def worst_decisions_screen(hands: Sequence[PlayedHand], player: int) -> Screen:
    """A message that lists the player's worst decisions in these hands.

    The hands must hold only the cards that the player saw.
    """
    found = [(each, hand) for hand in hands for each in _verdicts(hand, hand.players.index(player))]
    mistakes = [(verdict, hand) for verdict, hand in found if verdict.is_mistake]
    worst = sorted(mistakes, key=lambda pair: -pair[0].size_of_mistake)[:WORST_DECISIONS]
    played = f"{counted(len(found), 'decision')} in {counted(len(hands), 'hand')}"
    if not worst:
        return Screen(f"You made {played}, and none of them was a clear mistake.")
    entries = (f"\n**Hand {hand.id}**, {_mistake(verdict)}" for verdict, hand in worst)
    buttons = {
        hand.id: Button(f"Hand {hand.id}", control_id("open-coach", hand.table, hand.number))
        for _, hand in worst
    }
    text = lines(f"🔍 **Most worth a second look,** of your {played}:", *entries)
    return Screen(text, rows(buttons.values()))


def _text(hand: OpenedHand, verdicts: list[Verdict]) -> Iterator[str]:
    worst = worst_first(verdicts)
    if worst:
        yield f"🔍 **Most worth a second look:** {_mistake(worst[0])}"
    else:
        yield "No decision here was a clear mistake."
    notes = {_WITH_SOLVER if verdict.costs else _WITHOUT_SOLVER for verdict in verdicts}
    yield "-# " + " ".join(["This uses only what you could see.", *sorted(notes)])
    previous: View | None = None
    for verdict in verdicts:
        view = verdict.view
        if previous is None or view.street != previous.street:
            yield f"### {_street(view)}\n{_decision(hand, verdict, shows_cards=True)}"
        else:
            yield f"\n{_decision(hand, verdict, shows_cards=view.cards != previous.cards)}"
        previous = view


def _mistake(verdict: Verdict) -> str:
    view = verdict.view
    assert verdict.made
    cost = f", which cost {big_blinds(verdict.size_of_mistake)} big blinds" if verdict.costs else ""
    return lines(
        f"{_when(view)}, with {labels(view.cards)}.",
        f"You chose to {move_words(verdict.made, view)}{cost}. "
        f"It was better to {move_words(verdict.advice, view)}.",
    )


def _street(view: View) -> str:
    return street_name(view.street, view.rules.game.draws)


def _when(view: View) -> str:
    """When a decision was made, such as "at the first draw" or "after the first draw" for a bet."""
    street = _street(view).lower()
    if not view.street:
        return street
    return f"{'at' if view.drawing else 'after'} the {street.removeprefix('the ')}"


def _decision(hand: OpenedHand, verdict: Verdict, shows_cards: bool) -> str:
    view = verdict.view
    assert verdict.made
    # A rule of thumb cannot tell whether a move that it would not make is as good.
    is_good = verdict.made in verdict.moves or verdict.costs
    sign = "🔍 " if verdict.is_mistake else "✅ " if is_good else ""
    return lines(
        dotted(
            labels(view.cards) if shows_cards else "", f"Pot {view.pot:,}", _last_move(hand, view)
        ),
        f"{sign}You: {move_words(verdict.made, view)}",
        verdict_text(verdict),
    )


def _last_move(hand: OpenedHand, view: View) -> str:
    last = view.log[-1]
    if last.player == view.me or last.kind in UNCHOSEN or last.street != view.street:
        return ""
    return f"{hand.name(hand.played.players[last.player])} {describe(last)}"
