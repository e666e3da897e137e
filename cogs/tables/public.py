"""The table's message in the channel."""

from dataclasses import replace
from typing import NamedTuple

from discord import ButtonStyle

from bot.club.club import Club
from bot.club.tables.computers import LEVELS
from bot.club.tables.state import Chips, Closing
from bot.club.tables.view import TableView
from bot.poker.view import View
from bot.store.hands import PlayedHand
from card_images.table import draw_table
from cogs.common.screens import Button, Drawing, Row, Screen, control_id, rows
from cogs.common.text import dotted, lines, timestamp
from cogs.game_settings.panel import settings_button
from cogs.game_settings.setting import OwnerKind
from cogs.tables import wording
from cogs.tables.kill_and_bonus import kill_line
from cogs.tables.names import PlayerNames
from cogs.tables.records import result_picture, review_button, show_all_button, show_some_button
from cogs.tables.results import result_lines, showdown
from cogs.tables.scenes import table_scene
from cogs.tables.seat_buttons import back_button, here_button, join_button, rebuy_button
from cogs.tables.wording import Names

_CLOSED = {
    Closing.IDLE: "This table closed after half an hour with no play.",
    Closing.UNREACHABLE: "This table closed because I could not post in its channel.",
    Closing.DAMAGED: "This table closed because it could not be resumed.",
}


class TimeLeft(NamedTuple):
    deadline: float

    @classmethod
    def to_show(
        cls, club: Club, table: int, shown: "TimeLeft | None", slack: float
    ) -> "TimeLeft | None":
        """The turn's deadline to show, or None if there is no turn clock.

        The one already `shown` is kept if it is within `slack` seconds, or if the clock is stopped.
        """
        seconds = club.clocks.seconds_left(table)
        if seconds is None:
            return None
        deadline, is_running = club.clock.now() + seconds, club.clocks.runs_out_at(table)
        if shown and (not is_running or abs(deadline - shown.deadline) <= slack):
            return shown
        return cls(deadline)

    def __str__(self) -> str:
        return f"ends {timestamp(self.deadline)}"


def closed_line(view: TableView) -> str:
    why = _CLOSED.get(view.closing or Closing.HOST, "This table is closed.")
    returned = view.chips is Chips.WALLET and view.closing is not Closing.EVENT
    return f"{why} Every stack is back in its wallet." if returned else why


def table_screen(
    view: TableView, names: PlayerNames, time_left: TimeLeft | None, to_mention: tuple[int, ...]
) -> Screen:
    """The table's message, which mentions the users in `to_mention`.

    A hand's message is otherwise silent, so that no phone sounds at each hand.
    """
    if view.closed and not view.hand_number:
        return Screen(f"-# {closed_line(view)}", silent=True)
    footer = "" if view.closed else f"-# {wording.small_print(view)}"
    shown, played = "", None
    if view.hand:
        body = _in_play(view, view.hand, names, time_left)
        footer = lines(_stacks(view, view.hand, names), footer)
    elif view.hand_number:
        played = view.last if view.last and view.last.id == view.hand_number else None
        body, shown = _result(view, played, names), showdown(played, names) if played else ""
    else:
        body = _lobby(view, names)
        footer = f"-# `/help` teaches the game · {wording.standing(view)}"
    waiting = ", ".join(map(names, view.waiting[:5])) + ("…" if view.waiting[5:] else "")
    text = lines(
        body,
        " ".join(f"<@{user}>" for user in to_mention),
        wording.what_follows(view, names),
        footer,
        f"-# Waiting for a seat: {waiting}" if view.waiting else "",
    )
    picture, is_silent = _picture(view, played, names), bool(view.hand_number) and not to_mention
    return Screen(
        text, _buttons(view), picture, pings=to_mention, silent=is_silent, instead_of_picture=shown
    )


def _picture(view: TableView, result: PlayedHand | None, names: PlayerNames) -> Drawing:
    if result and result.record.showing_by_choice:
        return result_picture(result, names)
    # Seats may have been added, and taken, since the hand whose result is shown.
    scene = replace(table_scene(view, names.with_avatar), seat_count=view.options.seats)
    return Drawing(draw_table, scene)


def _heading(view: TableView, title: str) -> str:
    return f"**{dotted(view.name, f'Hand {view.hand_number}')}** · {title}"


def _lobby(view: TableView, names: Names) -> str:
    seated = ", ".join(f"{names(seat.player)} {seat.stack:,}" for seat in view.seats)
    return lines(
        f"**{view.name or f'Table opened by {names(view.host)}'}**",
        wording.describe_options(view.options, with_buy_in=view.chips is not Chips.TOURNAMENT),
        f"Seated: {seated}" if seated else "**Join** takes a seat.",
        wording.between_hands(view, names),
    )


def _in_play(view: TableView, hand: View, names: Names, time_left: TimeLeft | None) -> str:
    assert view.actor is not None and hand.actor is not None
    price = hand.price_for(hand.actor)
    task = "draw" if hand.drawing else f"act, {price:,} to call" if price else "act"
    return lines(
        wording.game_notice(view, hand),
        _heading(view, wording.hand_title(hand.setup)),
        kill_line(view, names),
        f"{wording.phase(hand)} · pot **{hand.pot:,}**",
        dotted(
            f"**{names(view.actor)}** to {task}",
            "⏸ paused" if view.paused else str(time_left or ""),
        ),
    )


def _stacks(view: TableView, hand: View, names: Names) -> str:
    stacks = []
    for position in hand.live:
        drawn = wording.draw_counts(hand.draws_of(position))
        stack = f"{hand.stacks[position]:,}" if hand.stacks[position] else "all-in"
        stacks.append(f"{names(view.players[position])} {stack}" + (f" ({drawn})" if drawn else ""))
    return f"-# {', '.join(stacks)}"


def _result(view: TableView, played: PlayedHand | None, names: Names) -> str:
    title = wording.hand_title(played.record.setup) if played else wording.game_title(view.rules)
    return lines(
        _heading(view, title),
        *(result_lines(played, names) if played else ["This hand was void: all bets went back."]),
        "" if view.closed else kill_line(view, names),
        closed_line(view) if view.closed else wording.between_hands(view, names),
    )


def my_hand_button(table: int) -> Button:
    return Button("My hand", control_id("hand", table), ButtonStyle.primary)


def _buttons(view: TableView) -> tuple[Row, ...]:
    # After a void hand, the last result is an earlier message's.
    last = (
        view.last if view.last and view.last.number >= view.hands_dealt - bool(view.hand) else None
    )
    if view.closed:
        return rows([review_button(last)]) if last else ()
    table, is_ring = view.id, view.chips is not Chips.TOURNAMENT
    may_deal = view.hand is None and view.actor is None and not view.running and not view.held
    return rows(
        [here_button(view)] if view.roll_call else (),
        [
            my_hand_button(table),
            join_button(view) if is_ring else None,
            None if view.event else settings_button(OwnerKind.TABLE, table),
            Button("Deal", control_id("deal", table, view.hands_dealt), ButtonStyle.success)
            if may_deal
            else None,
            back_button(view) if any(seat.sitting_out for seat in view.seats) else None,
        ],
        [
            Button("Sit out", control_id("sitout", table)),
            rebuy_button(view) if is_ring else None,
            Button("Leave", control_id("leave", table)) if is_ring else None,
        ],
        _computer_buttons(view) if view.chips is Chips.PRACTICE else (),
        _result_buttons(view, last) if last else (),
    )


def _computer_buttons(view: TableView) -> list[Button]:
    buttons = [
        Button(f"Add computer ({level})", control_id("computer", view.id, level))
        for level in LEVELS
        if len(view.seats) < view.options.seats
    ]
    if any(seat.player < 0 for seat in view.seats):
        buttons.append(Button("Remove one", control_id("uncomputer", view.id)))
    return buttons


def _result_buttons(view: TableView, last: PlayedHand) -> list[Button]:
    everyone = range(len(last.players))
    if view.hand:
        # This button only opens a form, since the next result's row takes its place unannounced.
        return [show_some_button(last, everyone, f"Show from hand {last.id}…")]
    return [review_button(last), show_some_button(last, everyone), show_all_button(last, everyone)]
