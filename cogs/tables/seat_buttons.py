"""The buttons with which people take a seat, come back to it and add chips."""

from discord import ButtonStyle

from bot.club.tables.state import Chips, Seat, Table
from bot.club.tables.view import TableView
from cogs.common.screens import Button, Row, control_id, rows
from cogs.tables.wording import stakes


def _accepting(
    label: str, table: Table | TableView, names_stakes: bool, route: str, *arguments: int
) -> Button:
    """A button whose use accepts the table's stakes. Its id says which stakes it offered.

    With `names_stakes`, its label gives them too.
    """
    named = f"{label} at {stakes(table.options)}" if names_stakes else label
    control = control_id(route, table.id, *arguments, table.times_raised)
    return Button(named, control, ButtonStyle.success)


def _has_stakes_to_accept(table: Table | TableView, player: int | None = None) -> bool:
    """Whether this player, or with None any seated player, has yet to accept higher stakes."""
    return any(seat.must_accept_stakes for seat in table.seats if player in (None, seat.player))


def join_button(table: Table | TableView) -> Button:
    return _accepting("Join", table, table.times_raised > 0, "join")


def back_button(table: Table | TableView, player: int | None = None, wait: bool = False) -> Button:
    """The button that ends sitting out. `player` is None in a message that is for everyone."""
    label = "Wait for big blind" if wait else "I'm back"
    return _accepting(label, table, _has_stakes_to_accept(table, player), "back", wait)


def here_button(table: Table | TableView) -> Button:
    return _accepting("I'm here", table, _has_stakes_to_accept(table), "here")


def rebuy_button(table: Table | TableView, is_needed: bool = False) -> Button:
    style = ButtonStyle.success if is_needed else ButtonStyle.secondary
    return Button(f"Rebuy to {table.options.buy_in:,}", control_id("rebuy", table.id), style)


def seat_rows(view: TableView, seat: Seat) -> tuple[Row, ...]:
    """The buttons of a player who has no hand to play."""
    table, is_away = view.id, seat.sitting_out or seat.leaving
    stack = next(public.stack for public in view.seats if public.player == seat.player)
    is_short = view.may_rebuy and 2 * stack < view.options.buy_in
    leave = Button("Leave", control_id("leave", table), disabled=seat.leaving)
    return rows(
        [
            back_button(view, seat.player) if is_away else None,
            back_button(view, seat.player, wait=True)
            if seat.sitting_out and seat.owes_blind
            else None,
            rebuy_button(view, is_needed=not stack) if is_short else None,
        ],
        [
            Button("Table", url=f"https://discord.com/channels/{view.guild}/{view.channel}"),
            Button("Sit out", control_id("sitout", table), disabled=is_away),
            None if view.chips is Chips.TOURNAMENT else leave,
            Button("Rules", control_id("rules", table, seat.player)) if view.hand else None,
        ],
    )
