"""Sessions: a lone table, or all the tables of one night or tournament."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.ledger import Reason
from bot.store.sql import Sql, Transaction

LONE_TABLE = "table"
# Pairs each of `tables` with its session.
OF_TABLE = (
    "sessions.kind = coalesce(tables.event_kind, 'table')"
    " AND sessions.ref = coalesce(tables.event_id, tables.id)"
)
# Selects the tables of the session whose kind is ?1 and whose ref is ?2.
TABLE_IDS = (
    "SELECT id FROM tables WHERE ?1 = 'table' AND id = ?2"
    " UNION ALL SELECT id FROM tables WHERE event_kind = ?1 AND event_id = ?2"
)


class Session(NamedTuple):
    id: int
    guild: int
    kind: str
    ref: int
    season: int
    counts: bool
    night: bool
    began_at: int
    ended_at: int | None
    ending: bool
    hands: int
    played_at: int | None
    first_hand: int | None
    last_hand: int | None
    excluded: bool  # from all time as well as from its season
    channel: int | None

    @property
    def event(self) -> tuple[str, int]:
        return self.kind, self.ref


class Highlight(NamedTuple):
    kind: str
    score: int
    table: int
    number: int
    position: int


class Stake(NamedTuple):
    """What a player bought in for and cashed out in one session.

    Chips that they cashed out and then brought back are in none of these figures.
    """

    buy_ins: int = 0
    bought: int = 0
    cashed: int = 0

    def after(self, reason: Reason, amount: int) -> "Stake":
        """These totals after one buy-in, rebuy or cash-out, in which the seat gained `amount`."""
        if reason is Reason.CASH_OUT:
            return self._replace(cashed=self.cashed - amount)
        brought_back = min(amount, self.cashed) if reason is Reason.BUY_IN else 0
        added = amount - brought_back
        return Stake(self.buy_ins + bool(added), self.bought + added, self.cashed - brought_back)


async def _one(sql: Sql, query: str, *values: object) -> Session | None:
    row = await sql.row(query, *values)
    return None if row is None else Session(*row)


async def find(sql: Sql, key: tuple[str, int]) -> Session | None:
    return await _one(sql, "SELECT * FROM sessions WHERE kind = ? AND ref = ?", *key)


async def by_id(sql: Sql, guild: int, session: int) -> Session | None:
    return await _one(sql, "SELECT * FROM sessions WHERE id = ? AND guild = ?", session, guild)


async def at_table(sql: Sql, table: int) -> Session | None:
    query = f"SELECT sessions.* FROM tables JOIN sessions ON {OF_TABLE} WHERE tables.id = ?"
    return await _one(sql, query, table)


async def latest(
    sql: Sql, guild: int, most: int = 1, season: int | None = None, nights: bool = False
) -> list[Session]:
    """Up to `most` of the server's sessions that have a result, newest first.

    With `season`, only those that count toward it are given, and with `nights`, only game nights.
    """
    whose = "guild = ?" if season is None else "season = ? AND counts"
    rows = await sql.rows(
        f"SELECT * FROM sessions WHERE {whose} AND played_at IS NOT NULL AND night >= ?"
        " ORDER BY id DESC LIMIT ?",
        guild if season is None else season,
        nights,
        most,
    )
    return [Session(*row) for row in rows]


async def played(sql: Sql, guild: int) -> list[Session]:
    """Every session with a result, oldest first."""
    query = "SELECT * FROM sessions WHERE guild = ? AND played_at IS NOT NULL ORDER BY id"
    return [Session(*row) for row in await sql.rows(query, guild)]


async def played_or_open(sql: Sql, guild: int, most: int) -> list[Session]:
    """Up to `most` of the sessions that have a result or are still open, newest first.

    Those that are excluded from the standings are left out.
    """
    rows = await sql.rows(
        "SELECT * FROM sessions WHERE guild = ? AND NOT excluded"
        " AND (played_at IS NOT NULL OR ended_at IS NULL) ORDER BY id DESC LIMIT ?",
        guild,
        most,
    )
    return [Session(*row) for row in rows]


async def busiest_channel(sql: Sql, season: int) -> int | None:
    """The id of the channel that had the most hands that count for the season, or None."""
    channel: int | None = await sql.value(
        "SELECT channel FROM sessions WHERE season = ? AND counts AND played_at IS NOT NULL"
        " AND channel IS NOT NULL GROUP BY channel ORDER BY sum(hands) DESC, max(id) DESC LIMIT 1",
        season,
    )
    return channel


async def add(
    sql: Transaction,
    guild: int,
    channel: int,
    key: tuple[str, int],
    season: int,
    counts: bool,
    night: bool,
    now: float,
) -> Session:
    rows = await sql.rows(
        "INSERT INTO sessions (guild, channel, kind, ref, season, counts, night, began_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING *",
        guild,
        channel,
        *key,
        season,
        counts,
        night,
        int(now),
    )
    return Session(*rows[0])


async def save(sql: Transaction, session: Session) -> Session:
    await sql.run(
        "UPDATE sessions SET counts = ?, night = ?, ended_at = ?, ending = ?, played_at = ?,"
        " excluded = ? WHERE id = ?",
        session.counts,
        session.night,
        session.ended_at,
        session.ending,
        session.played_at,
        session.excluded,
        session.id,
    )
    return session


async def count_hand(
    sql: Transaction, table: int, hand: int, played_at: int | None
) -> Session | None:
    """Add a stored hand to its table's session, and return that session.

    `played_at` is None for a hand that gives no result in the standings, as in a tournament.
    """
    return await _one(
        sql,
        "UPDATE sessions SET hands = hands + 1, played_at = coalesce(?3, played_at),"
        # At several tables, hands do not end in the order of their numbers.
        " first_hand = min(coalesce(first_hand, ?2), ?2),"
        " last_hand = max(coalesce(last_hand, ?2), ?2)"
        f" FROM tables WHERE tables.id = ?1 AND {OF_TABLE} RETURNING *",
        table,
        hand,
        played_at,
    )


async def has_open_table(sql: Sql, session: Session) -> bool:
    query = f"SELECT 1 FROM tables WHERE id IN ({TABLE_IDS}) AND closed_at IS NULL"
    return bool(await sql.value(query, session.kind, session.ref))


async def still_open(sql: Sql, season: int, side_games: bool = False) -> int:
    """How many open sessions count for the season.

    With `side_games`, count every open session that began in this season or an earlier one.
    """
    count: int = await sql.value(
        "SELECT count(*) FROM sessions WHERE ended_at IS NULL"
        " AND +guild = (SELECT guild FROM seasons WHERE id = ?1)"
        " AND season <= ?1 AND (?2 OR season = ?1 AND counts)",
        season,
        side_games,
    )
    return count


async def nights_finished(sql: Sql, season: int) -> int:
    count: int = await sql.value(
        "SELECT count(*) FROM sessions"
        " WHERE season = ? AND night AND counts AND ended_at IS NOT NULL AND played_at IS NOT NULL",
        season,
    )
    return count


async def attendance(sql: Sql, guild: int, player: int, season: int | None) -> tuple[int, int]:
    """How many game nights the player played at, and how many were played in all."""
    rows = await sql.rows(
        "SELECT count(*) FILTER (WHERE EXISTS (SELECT 1 FROM tallies"
        "  WHERE span = 'session' AND span_id = sessions.id AND player = ?)), count(*)"
        " FROM sessions WHERE guild = ? AND night AND played_at IS NOT NULL"
        " AND season = coalesce(?, season)",
        player,
        guild,
        season,
    )
    return rows[0][0], rows[0][1]


async def offer_highlights(sql: Transaction, session: int, offers: Iterable[Highlight]) -> None:
    """Save each highlight that scores more than the session's saved one of the same kind.

    A highlight is a notable hand, for the session's recap. In a tie the saved one stays.
    """
    await sql.run_many(
        "INSERT INTO highlights VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (session, kind) DO UPDATE"
        " SET score = excluded.score, table_id = excluded.table_id, number = excluded.number,"
        " position = excluded.position WHERE excluded.score > score",
        [(session, *offer) for offer in offers],
    )


async def highlights(sql: Sql, session: int) -> list[tuple[Highlight, int]]:
    """The session's notable hands, one of each kind, each with the id of the session's channel."""
    return await _highlights(sql, "sessions.id = ?", session)


async def season_highlights(sql: Sql, season: int) -> list[tuple[Highlight, int]]:
    """The notable hands of the sessions that count for the season, highest score first.

    Each comes with the id of its session's channel.
    """
    return await _highlights(sql, "season = ? AND counts AND played_at IS NOT NULL", season)


async def _highlights(sql: Sql, condition: str, value: int) -> list[tuple[Highlight, int]]:
    rows = await sql.rows(
        "SELECT highlights.kind, score, table_id, number, position, coalesce(channel, 0)"
        f" FROM sessions CROSS JOIN highlights ON session = sessions.id WHERE {condition}"
        " ORDER BY score DESC, session",
        value,
    )
    return [(Highlight(*row[:-1]), row[-1]) for row in rows]


async def stakes(sql: Sql, session: Session) -> dict[int, Stake]:
    """What each player bought in for and cashed out at the session's tables, from the ledger."""
    found: dict[int, Stake] = {}
    for player, reason, amount in await sql.rows(
        "SELECT player, reason, amount FROM accounts JOIN entries ON account = accounts.id"
        " JOIN transfers ON transfers.id = transfer"
        f" WHERE accounts.guild = ?3 AND kind = 'seat' AND location IN ({TABLE_IDS})"
        " AND reason IN ('buy-in', 'rebuy', 'cash-out') ORDER BY transfer",
        session.kind,
        session.ref,
        session.guild,
    ):
        found[player] = found.get(player, Stake()).after(Reason(reason), amount)
    return found


async def id_range(sql: Sql, guild: int, season: int | None) -> int:
    """The highest session id less the lowest, in the season or, with none, in the server."""
    whose = "guild" if season is None else "season"
    query = f"SELECT max(id) - min(id) FROM sessions WHERE {whose} = ?"
    return int(await sql.value(query, season or guild) or 0)
