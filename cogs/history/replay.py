"""Replays a finished hand move by move, in pictures made from its log without the rules engine."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.poker.cards import Cards, labels
from bot.poker.moves import Kind
from bot.poker.narration import street_name
from card_images.scenes import Picture, TableScene
from card_images.table import paint_table
from card_images.table_alt import describe_table
from cogs.common.screens import Button, Drawing, Screen, rows
from cogs.common.text import lines
from cogs.history.opened_hand import LogEntry, OpenedHand, coach_button
from cogs.tables.results import hand_names
from cogs.tables.scenes import Faces, bare_seat, finished_scene, in_play
from cogs.tables.wording import hand_title


def _own_cards(hand: OpenedHand, past: Sequence[LogEntry]) -> Cards:
    if hand.position is None:
        return ()
    cards = set(hand.played.record.dealt[hand.position])
    for _, _, swap in past:
        if swap and swap.player == hand.position:
            cards = cards.difference(swap.thrown).union(swap.served)
    return hand.played.record.setup.rules.game.ordered(cards)


def _with_own_cards(scene: TableScene, hand: OpenedHand, cards: Cards) -> TableScene:
    seats = (
        replace(s, cards=cards) if p == hand.position else s for p, s in enumerate(scene.seats)
    )
    return replace(scene, seats=tuple(seats))


def _scene(
    hand: OpenedHand, past: Sequence[LogEntry], coming: LogEntry | None, faces: Faces
) -> TableScene:
    """The table's picture just after the `past` log entries, with that round's bets still out.

    `coming` is the next move, if there is one, and shows who is to act.
    """
    played = hand.played
    log = [entry.action for entry in past]
    setup = played.record.setup
    street = log[-1].street if log else 0
    seats = []
    for position, (player, number) in enumerate(zip(played.players, played.seats, strict=True)):
        own = [action for action in log if action.player == position]
        bet = sum(a.chips for a in own if a.street == street and a.kind is not Kind.ANTE)
        seat = bare_seat(number, player, setup.stacks[position] - sum(a.chips for a in own), faces)
        seats.append(in_play(replace(seat, bet=bet), log, position, street))
    drawing = bool(coming and coming.action.kind is Kind.DRAW and coming.action.street == street)
    return TableScene(
        hand_title(setup),
        played.seat_count,
        tuple(seats),
        hand_number=played.id,
        button=played.button,
        to_act=played.seats[coming.action.player] if coming else None,
        pot=sum(action.chips for action in log),
        draw_count=setup.rules.game.draws,
        hand_size=setup.rules.game.hand_size,
        draws_done=street - 1 if drawing else street,
        drawing=drawing,
        killer=None if setup.killer is None else played.seats[setup.killer],
    )


def _draw_step(scene: TableScene) -> Picture:
    """Draw one step. Its alt text omits the title, cards and result, which the message gives."""
    seats = tuple(replace(seat, cards=(), hand_names=(), won=0) for seat in scene.seats)
    untold = replace(scene, title="The table", hand_number=0, banner="", seats=seats)
    if scene.pots:
        untold = replace(untold, pot=0, pots=(), to_act=None)
    return paint_table(scene).picture("table", describe_table(untold))


def step_screen(hand: OpenedHand, step: int, faces: Faces) -> Screen:
    """One step of a hand's replay: the deal at step 0, then each player's move, then the result."""
    log_entries = list(hand.log_entries())
    game = hand.played.record.setup.rules.game
    moves = [index for index, entry in enumerate(log_entries) if entry.mark]
    last = len(moves) + 1
    step = min(max(0, step), last)
    # How much of the log each step has behind it.
    lengths = [moves[0] if moves else len(log_entries), *(i + 1 for i in moves), len(log_entries)]
    past = log_entries[: lengths[step]]
    if step == last:
        scene = finished_scene(hand.played, faces)
        title = "Result"
        events = hand.result()
    else:
        coming = log_entries[moves[step]] if step < len(moves) else None
        scene = _scene(hand, past, coming, faces)
        title = street_name(past[-1].action.street, game.draws) if step else "The deal"
        events = [hand.describe(entry) for entry in (past[-1:] if step else past)]
    if cards := _own_cards(hand, past):
        scene = _with_own_cards(scene, hand, cards)
        events.append(f"Your cards: {labels(cards)} ({hand_names(cards, game.rankings)})")
    streets = [0, *(log_entries[index].action.street for index in moves)]
    next_draw = next((s for s in range(step, last) if streets[s] > streets[step]), last)

    def go(label: str, to: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        # The label keeps two buttons that lead to one step from sharing an id.
        control = hand.control("step", to, label.lower())
        return Button(label, control, style, disabled=to == step or not 0 <= to <= last)

    controls = rows(
        [go("Back", step - 1), go("Next", step + 1, ButtonStyle.primary), go("Skip", next_draw)],
        [go("Start", 0), go("Result", last), Button("Log", hand.control("review-page", 0))],
        [*coach_button(hand), Button("Download PHH", hand.control("phh"))],
    )
    text = lines(hand.heading(), f"**{title}** · step {step + 1} of {last + 1}", *events)
    return Screen(text, controls, Drawing(_draw_step, replace(scene, marks_open_seats=False)))
