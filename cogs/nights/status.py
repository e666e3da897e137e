"""An open night's message: its tables, its waiting list, the results so far, and Join."""

from discord import ButtonStyle

from bot.club.club import Club
from bot.club.nights.announcements import MENTIONS_A_MESSAGE
from bot.club.nights.reseating import HANDS_BETWEEN_TURNS, odd_player
from bot.club.nights.state import MINUTE, Answer, Night, Stage
from bot.club.standings.sessions import session_nets
from bot.club.tables.rotation import can_deal
from bot.club.tables.state import Table
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import MAX_TEXT, counted, lines, plain, signed, timestamp
from cogs.common.threads import NO_THREADS_BECAUSE
from cogs.nights import wording
from cogs.tables.wording import stakes

NOTICEABLY_LATE = 2 * MINUTE
_MOST_MENTIONED = MENTIONS_A_MESSAGE // 2


def tables_at(club: Club, night: Night) -> list[Table]:
    tables = (table for table in club.tables.values() if table.event == night.event)
    return sorted(tables, key=lambda table: (len(table.name), table.name))


async def status_screen(club: Club, night: Night) -> Screen:
    if night.stage is not Stage.OPEN:
        outcome = "The recap is below." if night.played else "No hands were played."
        date = timestamp(night.starts_at, "D")
        return Screen(f"{wording.title(night.plan)} of {date} is over. {outcome}")
    tables = tables_at(club, night)
    nets = await session_nets(club.database.reader, night.event)
    nets |= {s.player: 0 for table in tables for s in table.seats if s.player not in nets}
    waiting = [player for table in tables for player in table.waiting] + night.waiting
    expected = [p for p in night.answered(Answer.GOING) if p not in night.seen_at][:_MOST_MENTIONED]
    people = await club.look_up({night.plan.host, *nets, *waiting, *expected})
    users = () if night.is_ending else tuple(filter(None, (people[p].user for p in expected)))
    queue = wording.as_many_as_fit([plain(people[player].name) for player in waiting], 200)
    top = lines(
        _heading(night),
        " ".join(f"<@{user}>" for user in users),
        *(_table_line(night, table) for table in tables),
        _about_tables(night, tables, bool(waiting)),
        _about_dealing(night, tables),
        f"**Waiting:** {queue}" if waiting else None,
    )
    small_print = f"-# Hosted by {plain(people[night.plan.host].name)} · {wording.game(night.plan)}"
    best_first = sorted(nets, key=lambda player: -nets[player])
    standings = [f"{plain(people[player].name)} {signed(nets[player])}" for player in best_first]
    room = MAX_TEXT - len(top) - len(small_print) - 20
    tonight = f"**Tonight:** {wording.as_many_as_fit(standings, room, ' · ')}" if nets else None
    return Screen(lines(top, tonight, small_print), rows(_buttons(night)), pings=users)


def _heading(night: Night) -> str:
    title = wording.title(night.plan)
    if night.stopping:
        return f"{title} ends with the hands in play."
    if night.last_hands is not None:
        return f"{title} is on its last orbit."
    if night.paused_at:
        return f"⏸ {title} {wording.pause_of(night)}"
    is_late = (night.opened_at or 0) - night.starts_at >= NOTICEABLY_LATE
    late = ", late because the bot was not running" if is_late else ""
    ends = f" {wording.end_of(night)}" if night.plan.minutes else ""
    return f"{title} is open{late}. **Join** buys you in and finds you a seat.{ends}"


def _table_line(night: Night, table: Table) -> str:
    where = "here" if table.channel == night.plan.channel else f"<#{table.channel}>"
    line = f"**{table.name}** {where} · {len(table.seats)} of {table.options.seats} seats"
    if night.last_hands and not night.stopping:
        to_come = night.last_hands.get(table.id, 0) - table.hands_dealt
        line += f" · {counted(to_come, 'more hand')}" if to_come > 0 else " · last hand"
    return line


def _about_tables(night: Night, tables: list[Table], has_queue: bool) -> str | None:
    if night.is_ending:
        return None
    if night.redraw or night.swap:
        return "Seats change when the hands in play end."
    why = night.no_threads and NO_THREADS_BECAUSE[night.no_threads]
    if why and tables:
        return f"There is one table and a waiting list, because {why}."
    if why and (has_queue or night.tables_to_open):
        return f"Our table opens when this channel's other table closes, because {why}."
    return "Opening a table…" if night.threads_wanted else None


def _about_dealing(night: Night, tables: list[Table]) -> str | None:
    if night.first_deal_at and any(map(can_deal, tables)):
        when = timestamp(night.first_deal_at)
        return f"The first hand comes {when}, or when a seated player presses **Deal**."
    if night.plan.options.seats == 2 and odd_player(tables) and not night.is_ending:
        return f"One player has no opponent, so you take turns every {HANDS_BETWEEN_TURNS} hands."
    return None


def join_button(night: Night) -> Button:
    """A night's Join button. Joining accepts the stakes, so its id says which stakes it offered."""
    custom_id = control_id("night-join", night.id, night.times_raised)
    label = f"Join at {stakes(night.plan.options)}" if night.times_raised else "Join"
    return Button(label, custom_id, ButtonStyle.success)


def open_panel_button(night: Night, label: str = "Manage") -> Button:
    return Button(label, control_id("night-manage", night.id))


def _buttons(night: Night) -> list[Button | None]:
    if night.stopping:
        return []
    leave = Button("Leave", control_id("night-leave", night.id))
    return [None if night.is_ending else join_button(night), leave, open_panel_button(night)]
