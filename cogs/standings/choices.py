"""Autocomplete for the guests, players and sessions in /season's options, and parsing a choice."""

from datetime import datetime

from discord import Interaction
from discord.app_commands import Choice

from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.club.standings.guests import Roster
from bot.club.standings.leaderboard import Period, shown_totals
from bot.club.standings.spelling import unaccented
from bot.errors import quoted
from bot.store import players
from bot.store.players import Player
from bot.store.standings import guests, sessions, tallies
from bot.store.standings.sessions import Session
from cogs.common.access import guild_of
from cogs.common.bot import PokerBot
from cogs.common.text import counted, dotted, signed
from cogs.standings import periods
from cogs.standings.periods import MOST_CHOICES

_LONGEST_CHOICE = 100
_SESSIONS_SEARCHED = 1_000


async def _guests(
    interaction: Interaction[PokerBot], typed: str, linked_too: bool
) -> list[Choice[str]]:
    known = await guests.of_server(interaction.client.club.database.reader, guild_of(interaction))
    offered = (guest.name for guest in known if linked_too or not guest.member)
    names = sorted(name for name in offered if unaccented(typed) in unaccented(name))
    return [Choice(name=name, value=name) for name in names[:MOST_CHOICES]]


async def complete_guest(interaction: Interaction[PokerBot], typed: str) -> list[Choice[str]]:
    return await _guests(interaction, typed, linked_too=True)


async def complete_unlinked(interaction: Interaction[PokerBot], typed: str) -> list[Choice[str]]:
    return await _guests(interaction, typed, linked_too=False)


async def complete_player(interaction: Interaction[PokerBot], typed: str) -> list[Choice[str]]:
    """Autocomplete a player from our own records, since Discord omits those who have left."""
    sql = interaction.client.club.database.reader
    totals = await shown_totals(sql, Period(guild_of(interaction)))
    people = sorted((await players.by_ids(sql, list(totals))).values(), key=lambda p: p.name)
    fitting = [p for p in people if unaccented(typed) in unaccented(f"{p.name} {p.username}")]
    return [
        _choice(dotted(p.name, p.username if p.user else None, signed(totals[p.id].net)), _code(p))
        for p in fitting[:MOST_CHOICES]
    ]


def _choice(label: str, value: str) -> Choice[str]:
    return Choice(name=label[:_LONGEST_CHOICE], value=value)


def _code(player: Player) -> str:
    return f"player#{player.id}"


async def read_player(club: Club, guild: int, typed: str) -> Player:
    everyone = await players.of_server(club.database.reader, guild)
    roster = Roster(await guests.roster(club.database.reader, guild))
    named = {known.member or known.id for known in roster.meant_by(typed)}
    meant = [p for p in everyone if _code(p) == typed] or [p for p in everyone if p.id in named]
    if len(meant) != 1:
        who = "Several players are" if meant else "No player here is"
        raise Refusal(f"{who} called {quoted(typed)}. Pick one from the list.")
    return meant[0]


async def complete_session(interaction: Interaction[PokerBot], typed: str) -> list[Choice[str]]:
    club, guild = interaction.client.club, guild_of(interaction)
    found = await sessions.played_or_open(club.database.reader, guild, _SESSIONS_SEARCHED)
    fitting = [s for s in found if periods.fits(periods.session_title(club, s), typed)]
    return [
        _choice(await _describe(club, session), periods.code(Period(guild, session=session)))
        for session in fitting[:MOST_CHOICES]
    ]


async def _describe(club: Club, session: Session) -> str:
    began = datetime.fromtimestamp(session.began_at, club.settings(session.guild).zone)
    totals = await tallies.by_player(club.database.reader, tallies.of_session(session.id))
    best = max(totals, key=lambda player: totals[player].net, default=None)
    return dotted(
        f"{periods.session_title(club, session)}, {began:%H:%M}",
        counted(session.hands, "hand"),
        f"{await club.name_of(best)} {signed(totals[best].net)}" if best else None,
    )


async def read_session(club: Club, guild: int, typed: str) -> Session:
    """The session that an option names: a choice from its list, or a period's name as typed."""
    read = periods.decode if typed.startswith("session-") else periods.read
    session = (await read(club, guild, typed)).session
    if session is None:
        raise Refusal("Pick one table, night or tournament from the list.")
    return session
