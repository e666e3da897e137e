"""The append-only, double-entry ledger: the only way in which chips move."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from bot.errors import UserError
from bot.store.sql import Sql, Transaction


class Reason(StrEnum):
    STARTING_CHIPS = "starting chips"
    BUY_IN = "buy-in"
    REBUY = "rebuy"
    CASH_OUT = "cash-out"
    HAND = "hand"
    TABLE_CHANGE = "table change"
    REFILL = "refill"
    GRANT = "grant"
    TAKE = "take"
    SEASON_RESET = "season reset"
    RESET_UNDONE = "season reset undone"
    CORRECTION = "correction"
    CORRECTION_UNDONE = "correction undone"
    ENTRY = "tournament entry"
    PRIZE = "tournament prize"
    REFUND = "tournament refund"


class Account(NamedTuple):
    kind: str
    player: int = 0
    location: int = 0  # a seat's table, or a pool's tournament


ISSUER = Account("issuer")


def wallet(player: int) -> Account:
    return Account("wallet", player)


def seat(player: int, table: int) -> Account:
    return Account("seat", player, table)


def pool(tournament: int) -> Account:
    return Account("pool", 0, tournament)


class Overdrawn(UserError):
    """A transfer asked for more chips than an account holds."""


async def balance(sql: Sql, guild: int, account: Account) -> int:
    found = await sql.value(
        "SELECT balance FROM accounts WHERE guild = ? AND kind = ? AND player = ? AND location = ?",
        guild,
        *account,
    )
    return int(found or 0)


async def was_posted(sql: Sql, key: str) -> bool:
    return bool(await sql.value("SELECT 1 FROM transfers WHERE key = ?", key))


async def seat_balances(sql: Sql, guild: int, table: int) -> dict[int, int]:
    rows = await sql.rows(
        "SELECT player, balance FROM accounts WHERE guild = ? AND kind = 'seat' AND location = ?",
        guild,
        table,
    )
    return {player: chips for player, chips in rows if chips}


async def post(
    sql: Transaction,
    guild: int,
    amounts: Mapping[Account, int],
    reason: Reason,
    key: str,
    now: float,
    note: str = "",
    made_by: int | None = None,
) -> bool:
    """Move chips between accounts in one transfer, whose `amounts` must add up to zero.

    If a transfer with this `key` was made before, do nothing and return False.
    """
    assert sum(amounts.values()) == 0, "a transfer must balance"
    transfer = await sql.value(
        "INSERT INTO transfers (guild, key, reason, note, made_by, made_at)"
        " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING RETURNING id",
        *(guild, key, reason.value, note, made_by, int(now)),
    )
    if transfer is None:
        return False
    entries = []
    for account_id, held, *parts in await sql.rows(
        "INSERT INTO accounts (guild, kind, player, location)"
        " SELECT ?, json_extract(value, '$[0]'),"
        " json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?) WHERE true"
        " ON CONFLICT (guild, kind, location, player) DO UPDATE SET balance = balance"
        " RETURNING id, balance, kind, player, location",
        *(guild, json.dumps([account for account, amount in amounts.items() if amount])),
    ):
        account = Account(*parts)
        amount = amounts[account]
        if held + amount < 0 and account != ISSUER:
            raise Overdrawn(f"That takes {-amount:,} chips, and the {account.kind} has {held:,}.")
        entries.append((amount, account_id))
    await sql.run_many("UPDATE accounts SET balance = balance + ? WHERE id = ?", entries)
    await sql.run_many(
        "INSERT INTO entries (amount, account, transfer) VALUES (?, ?, ?)",
        [(*entry, transfer) for entry in entries],
    )
    return True
