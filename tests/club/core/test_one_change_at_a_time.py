"""Each change sees all those before it, also while they wait to be saved."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.club.tables import turns
from bot.club.tables.state import Table
from bot.poker.moves import CALL, CHECK
from bot.store import database
from bot.store.database import CannotSave
from tests.support.club_play import deal, enrolled, seated


@pytest.fixture
async def tables(club):
    players = await enrolled(club, "Ann", "Bob", "Cat", "Dan")
    tables = [await seated(club, players[:2], 10), await seated(club, players[2:], 11)]
    for table in tables:
        await deal(club, table)
    await club.background.idle()
    return tables


@contextmanager
def locked(club):
    with closing(sqlite3.connect(club.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def play(club, table_id, move, begun=None):
    async with club.change() as change:
        table = change.draft(Table, table_id)
        turns.bet(change, table, table.actor.player, table.turn, move)
        if begun is not None:
            begun.append((table_id, move))


async def start(*changes):
    tasks = asyncio.gather(*changes)
    for _ in range(10):
        await asyncio.sleep(0)
    return tasks


def moves(club, table_id):
    return len(club.tables[table_id].deal.marks)


async def test_a_move_begins_only_when_those_before_it_are_saved(club, tables):
    (first, second), begun = tables, []
    plays = [(first, CALL), (second, CALL), (first, CHECK)]
    with locked(club):
        tasks = await start(*(play(club, table, move, begun) for table, move in plays))
        assert begun == plays[:1]
        assert moves(club, first) == moves(club, second) == 0
    await tasks
    assert begun == plays
    assert (moves(club, first), moves(club, second)) == (2, 1)


async def test_only_the_first_of_several_moves_waits_for_a_locked_database(club, tables):
    async def busy_timeout():
        async with club.database.transaction() as sql:
            return await sql.value("PRAGMA busy_timeout")

    with locked(club):
        refused = await asyncio.gather(
            *(play(club, table, CALL) for table in tables), return_exceptions=True
        )
    assert [type(each) for each in refused] == [CannotSave] * 2
    assert await busy_timeout() == 0
    await asyncio.gather(*(play(club, table, CALL) for table in tables))
    assert [moves(club, table) for table in tables] == [1, 1]
    assert await busy_timeout() == 1000 * database.BUSY_SECONDS
