"""The commands of hosts and managers that affect a game in play, and who may use each.

None of them ends a hand, makes a player's move, or undoes a result that matters to the person who
uses it. That person is called the asker.
"""

from math import ceil
from typing import NamedTuple

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.core.errors import Refusal
from bot.club.nights import pauses as night_pauses
from bot.club.nights.lifecycle import update_tables
from bot.club.nights.night_seating import table_of
from bot.club.nights.state import Night
from bot.club.players import barring
from bot.club.players.registration import Person
from bot.club.standings.sessions import check_new_stakes
from bot.club.tables import hosting, new_options
from bot.club.tables import pauses as table_pauses
from bot.club.tables.options import TableOptions
from bot.club.tables.state import Chips, Closing, Table
from bot.club.tournaments import deals, lifecycle, new_terms, pauses, votes
from bot.club.tournaments.state import PAUSE_MINUTES, Ending, Question, Stage, Tournament
from bot.club.tournaments.terms import Terms
from bot.store import players


class Asker(NamedTuple):
    player: int | None  # None if they have never played in the server
    is_manager: bool = False


class NotHost(Refusal):
    """Raised when someone who is neither the host nor a manager uses a host's command."""


def hosts(asker: Asker, host: int) -> bool:
    """Whether the asker has a host's powers, as the host or as a manager."""
    return asker.is_manager or asker.player == host


def require_host(asker: Asker, host: int, of: str) -> None:
    if not hosts(asker, host):
        raise NotHost(f"Only this {of}'s host, or a manager, can do that.")


def _require_ring_host(asker: Asker, table: Table) -> None:
    if table.chips is Chips.TOURNAMENT:
        raise Refusal("This table is part of a tournament: use the `/tournament` commands.")
    require_host(asker, table.host, "table")


def pause_table(change: Change, asker: Asker, table: Table) -> None:
    _require_ring_host(asker, table)
    table_pauses.pause(table, change.now)


def resume_table(_change: Change, asker: Asker, table: Table) -> None:
    """Resume play at a paused table, or refuse if the asker may not.

    The host and managers may. So may anyone dealt into a paused hand, and anyone seated once the
    host has left.
    """
    is_in_paused_hand = table.pause_ends_at and table.position_of(asker.player or 0) is not None
    host_has_left = table.host in table.visits and not table.seat_of(table.host)
    anyone_seated_may = host_has_left and table.chips is not Chips.TOURNAMENT
    if not (is_in_paused_hand or (anyone_seated_may and table.seat_of(asker.player or 0))):
        _require_ring_host(asker, table)
    table_pauses.resume(table)


def close_table(_change: Change, asker: Asker, table: Table) -> None:
    _require_ring_host(asker, table)
    hosting.close(table, Closing.HOST)


def _require_may_change_settings(asker: Asker, host: int, options: TableOptions, of: str) -> None:
    if not hosts(asker, host):
        raise NotHost(f"Only this {of}'s host, or a manager, can change its settings.")
    if options.marked and not asker.is_manager:
        raise Refusal(f"Only a manager can change a {of} that is set to count for the season.")


def require_may_change_table(asker: Asker, table: Table) -> None:
    if table.event:
        raise Refusal(f"This table has the settings of its {table.event.kind}.")
    _require_may_change_settings(asker, table.host, table.options, "table")


async def change_table(change: Change, asker: Asker, table: Table, options: TableOptions) -> None:
    require_may_change_table(asker, table)
    await new_options.choose(change, table, options, asker.player or 0)
    await check_new_stakes(change, table, options)


def _require_may_remove(asker: Asker, table: Table) -> None:
    require_host(asker, table.host, "table")
    if table.chips is Chips.TOURNAMENT:
        raise Refusal(
            "In a tournament nobody can sit another player out or remove them. "
            "Someone who is away runs out of time twice, and then sits out."
        )


def sit_out_player(asker: Asker, table: Table, player: int) -> None:
    _require_may_remove(asker, table)
    hosting.sit_out_player(table, player)


def kick(asker: Asker, table: Table, player: int) -> None:
    _require_may_remove(asker, table)
    hosting.kick(table, player)


async def pause_night(change: Change, asker: Asker, night: Night) -> None:
    require_host(asker, night.plan.host, "night")
    night_pauses.pause(change, night)
    await update_tables(change, night)


def may_resume_night(state: SavedState, asker: Asker, night: Night) -> bool:
    """Whether the asker may resume a paused night.

    The host and managers may. As at a table, so may anyone seated once the host has left.
    """
    host = night.plan.host
    tables = state.all(Table)
    host_has_left = host in night.seen_at and not table_of(tables, night, host)
    return hosts(asker, host) or bool(host_has_left and table_of(tables, night, asker.player or 0))


async def resume_night(change: Change, asker: Asker, night: Night) -> None:
    if not may_resume_night(change, asker, night):
        require_host(asker, night.plan.host, "night")
    night_pauses.resume(change, night)
    await update_tables(change, night)


def _is_neutral_manager(asker: Asker, tournament: Tournament) -> bool:
    """Whether the asker is a manager who did not enter the tournament."""
    return asker.is_manager and not tournament.entry_of(asker.player or 0)


def _is_still_in(player: int | None, tournament: Tournament) -> bool:
    return any(entry.player == player for entry in tournament.remaining)


async def set_barred(change: Change, asker: Asker, person: Person, barred: bool) -> None:
    """Bar a person from playing, or lift the bar.

    A barred player loses their tournament chips to the blinds. So a manager may not bar someone who
    is still in a tournament that the manager also entered.
    """
    player = await players.find(change.sql, person.guild, person.user)
    for tournament in change.all(Tournament):
        is_playing = (
            player and tournament.stage is Stage.RUNNING and _is_still_in(player.id, tournament)
        )
        if barred and is_playing and not _is_neutral_manager(asker, tournament):
            raise Refusal(
                f"They are still in the tournament in <#{tournament.channel}>, which you entered. "
                "Wait until they are out, or ask a manager who did not enter."
            )
    await barring.set_barred(change, person, barred)


def require_may_change_tournament(asker: Asker, tournament: Tournament) -> None:
    _require_may_change_settings(asker, tournament.host, tournament.terms.table, "tournament")
    new_terms.require_lobby(tournament)


async def change_tournament(
    change: Change, asker: Asker, tournament: Tournament, terms: Terms
) -> None:
    require_may_change_tournament(asker, tournament)
    _require_may_change_settings(asker, tournament.host, terms.table, "tournament")
    await new_terms.choose(change, tournament, terms, asker.player or 0)


async def start_tournament(change: Change, asker: Asker, tournament: Tournament) -> None:
    require_host(asker, tournament.host, "tournament")
    if asker.player and tournament.entry_of(asker.player):
        new_terms.agree(tournament, asker.player, tournament.times_changed)
    await lifecycle.start(change, tournament)


def _pause_seconds(asker: Asker, tournament: Tournament) -> float:
    is_neutral = _is_neutral_manager(asker, tournament)
    return 60 * PAUSE_MINUTES if is_neutral else pauses.seconds_allowed(tournament)


async def pause_tournament(change: Change, asker: Asker, tournament: Tournament) -> None:
    require_host(asker, tournament.host, "tournament")
    seconds = _pause_seconds(asker, tournament)
    if not seconds and not tournament.paused:
        raise Refusal(
            f"The {PAUSE_MINUTES} minutes of pause for this hour of play are used up. "
            "`/tournament pause hours:` asks the players for a break."
        )
    pauses.pause(tournament, change.now, seconds)


async def ask_for_break(change: Change, asker: Asker, tournament: Tournament, hours: int) -> None:
    """Open a vote among the tournament's players on a break of this many hours.

    Play is also paused while they vote, unless the asker has used up their allowance of pause time.
    """
    require_host(asker, tournament.host, "tournament")
    pauses.require_started(tournament)
    if not tournament.paused and (seconds := _pause_seconds(asker, tournament)):
        pauses.pause(tournament, change.now, seconds)
    until = change.now + hours * lifecycle.HOUR
    await votes.ask(change, tournament, asker.player or 0, Question.BREAK, until)


async def resume_tournament(change: Change, asker: Asker, tournament: Tournament) -> None:
    pauses.require_started(tournament)
    if not tournament.pause:
        raise Refusal("The tournament is not paused.")
    is_host = hosts(asker, tournament.host)
    is_early = change.now < tournament.pause.resume_from
    if not is_host and not _is_still_in(asker.player, tournament):
        raise Refusal("Only the host, a manager or a player who is left can resume.")
    if is_early and tournament.pause.is_agreed:
        await votes.ask(change, tournament, asker.player or 0, Question.RESUME)
    elif is_early and not is_host:
        minutes = ceil((tournament.pause.resume_from - change.now) / 60)
        raise Refusal(
            f"For {minutes} more {'minute' if minutes == 1 else 'minutes'} only the host or a "
            "manager can resume. After that you can."
        )
    else:
        await pauses.resume(change, tournament)


async def offer_deal(_change: Change, asker: Asker, tournament: Tournament) -> None:
    entry = tournament.entry_of(asker.player or 0)
    if entry is None or entry.out:
        raise Refusal("Only a player who is left can offer a deal.")
    deals.offer(tournament, entry)


def cancelling_takes_a_vote(
    state: SavedState, now: float, asker: Asker, tournament: Tournament
) -> bool:
    """Whether the asker needs the players' votes to cancel the tournament.

    They do once a hand has been dealt, unless they are a manager who did not enter. Raises
    `NotHost` if they may not even propose cancelling.
    """
    vote = votes.open_vote(tournament, now)
    is_answering = (
        vote and vote.question is Question.CANCEL and _is_still_in(asker.player, tournament)
    )
    if not is_answering:
        require_host(asker, tournament.host, "tournament")
    return lifecycle.has_dealt(state, tournament) and not _is_neutral_manager(asker, tournament)


async def cancel_tournament(change: Change, asker: Asker, tournament: Tournament) -> None:
    if cancelling_takes_a_vote(change, change.now, asker, tournament):
        await votes.ask(change, tournament, asker.player or 0, Question.CANCEL)
    else:
        await lifecycle.cancel(change, tournament, Ending.HOST)
