"""One server's standings, results and ledger as CSV, and its hands as PHH."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import IO
from zoneinfo import ZoneInfo

from bot.club.history.csv_files import Sheet, as_text
from bot.club.history.hands import as_phh
from bot.club.servers.settings import DEFAULT_TIMEZONE, SERVERS
from bot.club.standings.leaderboard import Period, standings, usual_measure
from bot.club.tables.computers import computer_player
from bot.club.tables.view import seen_by
from bot.store import daily, exports, history, players, saved
from bot.store.formats import UnreadableRow
from bot.store.players import Player
from bot.store.sql import Sql
from bot.store.standings import adjustments, edits, seasons, sessions, tallies
from bot.store.standings.edits import Edit
from bot.store.standings.seasons import Season
from bot.store.standings.sessions import Session, Stake

_HANDS_A_BATCH = 200
_WHO = ("player id", "name", "username")


def _season_cell(season: Season) -> str:
    return season.label if season.label.isdecimal() else as_text(season.label)


def _status(session: Session) -> str:
    if session.excluded:
        return "excluded"
    return "in play" if session.ended_at is None else "finished"


class Export:
    """Writes one server's records as CSV files, and its hands as PHH files.

    `sql` should be a snapshot of the database. `create` opens a file for writing, given a relative
    path with forward slashes.
    """

    def __init__(
        self,
        sql: Sql,
        guild: int,
        create: Callable[[str], IO[bytes]],
        people: list[Player],
        zone: str,
    ) -> None:
        self._sql, self._guild, self._create = sql, guild, create
        self._people = {player.id: player for player in people}
        self._who: dict[int | None, tuple[object, str, str]] = {
            player.id: (player.id, as_text(player.name), as_text(player.username))
            for player in people
        }
        self._who[None] = self._who[0] = ("", "", "")
        self._time_column = f"time ({zone})"
        self._time = lru_cache(1)(
            lambda moment: f"{datetime.fromtimestamp(moment, ZoneInfo(zone)):%Y-%m-%d %H:%M:%S}"
        )

    @classmethod
    async def of(cls, sql: Sql, guild: int, create: Callable[[str], IO[bytes]]) -> "Export":
        zone = DEFAULT_TIMEZONE
        with suppress(UnreadableRow):
            if row := await saved.find(sql, SERVERS.table, guild):
                zone = SERVERS.read(row).timezone
        return cls(sql, guild, create, await players.of_server(sql, guild), zone)

    async def standings(self) -> None:
        header = ("season", "place", *_WHO, "net", "hands", "tournaments", "points")
        with Sheet(self._create, "standings", header) as sheet:
            for season in (None, *await seasons.of_server(self._sql, self._guild)):
                sheet.add(await self._standings_rows(Period(self._guild, season)))

    async def _standings_rows(self, period: Period) -> list[tuple[object, ...]]:
        """The period's CSV rows: the ranked players in order, then unranked ones with results."""
        ranked = await standings(self._sql, period, await usual_measure(self._sql, period))
        places = {one.player: one.rank for one in ranked}
        totals = await tallies.by_player(self._sql, period.span)
        season = _season_cell(period.season) if period.season else "all time"
        return [
            (
                *(season, places.get(player, ""), *self._who[player]),
                *(own.net, own.hands, own.tournaments, own.points),
            )
            for player, own in ({p: totals[p] for p in places} | totals).items()
        ]

    async def sheets(self) -> None:
        await self.standings()
        await self._sessions()
        await self._results()
        await self._daily()
        await self._adjustments()
        await self._edits()
        await self._ledger()

    async def _sessions(self) -> None:
        labels = await self._season_cells()
        header = (
            *(self._time_column, "table, night or tournament", "season", *_WHO),
            *("hands", "buy-ins", "bought in", "cashed out", "net", "points", "status"),
        )
        with Sheet(self._create, "sessions", header) as sheet:
            for session in await sessions.played(self._sql, self._guild):
                season = labels[session.season] if session.counts else ""
                about = self._time(session.began_at), f"{session.kind} {session.ref}", season
                played = await tallies.by_player(self._sql, tallies.of_session(session.id))
                stakes, status = await self._stakes(session, list(played)), _status(session)
                sheet.add(
                    (
                        *(*about, *self._who[player], own.hands),
                        *(*stakes.get(player, ("", "", "")), own.net, own.points, status),
                    )
                    for player, own in played.items()
                )

    async def _stakes(self, session: Session, players: list[int]) -> dict[int, Stake]:
        if session.kind == "tournament":
            return await exports.tournament_stakes(self._sql, self._guild, session.ref, players)
        return await sessions.stakes(self._sql, session)

    async def _season_cells(self) -> dict[int, str]:
        return {s.id: _season_cell(s) for s in await seasons.of_server(self._sql, self._guild)}

    async def _results(self) -> None:
        header = (self._time_column, "table", "hand", "game", "chips", *_WHO, "net")
        with Sheet(self._create, "results", header) as sheet:
            async for rows in exports.results(self._sql, self._guild):
                sheet.add(
                    (self._time(moment), *hand, *self._who[player], net)
                    for moment, *hand, player, net in rows
                )

    async def _daily(self) -> None:
        header = ("day", "table", *_WHO, "result", "streak", "place")
        with Sheet(self._create, "daily", header) as sheet:
            async for rows in exports.daily_results(self._sql, self._guild):
                sheet.add(
                    (day, table, *self._who[player], *figures)
                    for day, table, player, *figures in rows
                )

    async def _adjustments(self) -> None:
        numbers = await self._season_cells()
        header = (self._time_column, "season", "kind", *_WHO, "net", "points", "reason", "by")
        with Sheet(self._create, "adjustments", (*header, "edit", "linked guest")) as sheet:
            sheet.add(
                (
                    *(self._time(made.made_at), numbers.get(made.season or 0, ""), made.kind),
                    *(*self._who[made.player], made.net, made.points),
                    as_text(made.note) if made.kind == adjustments.Source.CORRECTION else "",
                    *(self._who[made.made_by][1], made.edit or "", self._who[made.guest][1]),
                )
                for made in await adjustments.of_server(self._sql, self._guild)
            )

    async def _edits(self) -> None:
        header = (
            *(self._time_column, "edit", "kind", "season", "table, night or tournament", *_WHO),
            *("guest", "net", "points", "transfer", "by", "undone", "undone by"),
        )
        with Sheet(self._create, "edits", header) as sheet:
            for edit in await edits.of_server(self._sql, self._guild):
                sheet.add([await self._edit_row(edit)])

    async def _edit_row(self, edit: Edit) -> tuple[object, ...]:
        season = _season_cell(await seasons.by_id(self._sql, edit.season)) if edit.season else ""
        session = await sessions.by_id(self._sql, self._guild, edit.session or 0)
        return (
            *(self._time(edit.made_at), edit.id, edit.kind, season),
            f"{session.kind} {session.ref}" if session else "",
            *(*self._who[edit.player], self._who[edit.guest][1], edit.net, edit.points),
            *(edit.transfer or "", self._who[edit.made_by][1]),
            *(self._time(edit.undone_at) if edit.undone_at else "", self._who[edit.undone_by][1]),
        )

    async def _ledger(self) -> None:
        header = (self._time_column, "transfer", "reason", "account", "table or tournament")
        with Sheet(self._create, "ledger", (*header, *_WHO, "amount", "note", "by")) as sheet:
            async for rows in exports.ledger(self._sql, self._guild):
                sheet.add(
                    (
                        *(self._time(moment), transfer, reason, kind, location or ""),
                        *(*self._who[player], amount, note and as_text(note), self._who[by][1]),
                    )
                    for moment, transfer, reason, kind, location, player, amount, note, by in rows
                )

    async def hands(self) -> AsyncIterator[int]:
        """Write a PHH file of each hand as a spectator saw it, yielding each batch's count."""
        after = 0
        secret = await daily.secret_tables(self._sql, self._guild)
        while batch := await history.page(
            self._sql, self._guild, None, after, _HANDS_A_BATCH, newer=True
        ):
            shown = [stored for stored in batch if stored.played.table not in secret]
            for stored in shown:
                hand = seen_by(stored.played, None)
                people = {p: self._people[p] if p > 0 else computer_player(p) for p in hand.players}
                with self._create(f"hands/table-{hand.table}/{hand.id:04}.phh") as file:
                    file.write(as_phh(hand, people).encode())
            after = batch[-1].id
            yield len(shown)
