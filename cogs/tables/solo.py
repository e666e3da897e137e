"""The words and buttons that only a solo table's messages have."""

from discord import ButtonStyle

from bot.club.daily.deals import DEALS
from bot.club.tables.state import Chips, Closing, Outcome
from bot.club.tables.view import TableView
from bot.store.standings.sessions import LONE_TABLE
from cogs.common.screens import Button, Row, control_id, rows
from cogs.common.text import dotted, lines, signed


def my_decisions_button(event: tuple[str, int]) -> Button:
    """The button that opens the coach's list of a player's worst decisions in a session.

    It goes under a finished practice, and under the recap of a table, night or tournament.
    """
    return Button("My decisions", control_id("my-decisions", *event))


def give_up_button(table: int) -> Button:
    return Button("Give up", control_id("daily-give-up", table, False))


def daily_rows(daily: int) -> tuple[Row, ...]:
    """The buttons for someone who has played that day's deals."""
    return rows(
        [
            Button("Share result", control_id("daily-share", daily), ButtonStyle.primary),
            Button("Leaderboard", control_id("daily-standings", daily, 1)),
        ],
        [deals_button(daily)],
    )


def deals_button(daily: int) -> Button:
    return Button("See the deals", control_id("daily-deals", daily))


def _daily_outcome(view: TableView) -> Outcome:
    assert view.visit and view.visit.outcome
    return view.visit.outcome


def progress(view: TableView) -> str:
    if view.chips is not Chips.DAILY:
        return dotted("Practice", f"Hand {view.hand_number}" if view.hand_number else "")
    so_far = f"{signed(_daily_outcome(view).chips)} so far"
    return dotted(f"Daily deal {view.hands_dealt} of {DEALS}", so_far, f"Hand {view.hand_number}")


def parting(view: TableView) -> str:
    if view.chips is not Chips.DAILY:
        why = " after half an hour with no play" if view.closing is Closing.IDLE else ""
        return f"Practice has ended{why}. `/practice game:{view.rules.game.title}` deals again."
    result = f"**{signed(_daily_outcome(view).chips)}**"
    if view.closing is not Closing.FINISHED:
        return f"The rest of your daily deals were folded, for a result of {result}."
    return lines(
        f"### Your daily result: {result}",
        "After midnight, **See the deals** shows how the solver and your friends played them.",
    )


def rows_between_hands(view: TableView) -> tuple[Row, ...]:
    if view.chips is Chips.PRACTICE and not (view.hand or view.closed):
        deal = control_id("deal", view.id, view.hands_dealt)
        leave = Button("Leave", control_id("leave-practice", view.id))
        return rows([Button("Deal next hand", deal, ButtonStyle.success), leave])
    if view.chips is Chips.PRACTICE and view.closed:
        return rows([my_decisions_button((LONE_TABLE, view.id))] * bool(view.last))
    if view.chips is Chips.DAILY and view.event:
        return daily_rows(view.event.id) if view.closed else rows([give_up_button(view.id)])
    return ()
