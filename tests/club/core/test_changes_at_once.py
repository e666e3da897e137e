"""Moves at different tables are saved without waiting for each other."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.club.tables import turns
from bot.club.tables.hooks import TableHooks
from bot.club.tables.state import Table
from bot.poker.moves import CALL, CHECK, FOLD
from bot.store import database
from bot.store.database import TemporaryStorageError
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
    async with club.change(only=(Table, table_id)) as change:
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


async def test_a_move_waits_only_for_the_saving_of_its_own_table(club, tables):
    (first, second), begun = tables, []
    with locked(club):
        tasks = await start(
            play(club, first, CALL, begun),
            play(club, second, CALL, begun),
            play(club, first, CHECK, begun),
        )
        assert begun == [(first, CALL), (second, CALL)]
        assert moves(club, first) == moves(club, second) == 0
    await tasks
    assert (moves(club, first), moves(club, second)) == (2, 1)


async def test_any_other_change_sees_every_earlier_move(club, tables):
    async def pause():
        async with club.change() as change:
            change.draft(Table, tables[0]).paused = True

    with locked(club):
        tasks = await start(play(club, tables[0], CALL), pause())
    await tasks
    assert club.tables[tables[0]].paused and moves(club, tables[0]) == 1


async def test_the_end_of_a_hand_may_change_a_table_whose_move_was_being_saved(club, tables):
    class PausesFirstTable(TableHooks):
        async def hand_finished(self, change, table, hand):
            change.draft(Table, tables[0]).paused = True

    club.hooks.append(PausesFirstTable())
    with locked(club):
        tasks = await start(play(club, tables[0], CALL), play(club, tables[1], FOLD))
    await tasks
    assert club.tables[tables[0]].paused and moves(club, tables[0]) == 1


async def test_a_change_to_one_table_cannot_draft_another(club, tables):
    with pytest.raises(AssertionError):
        async with club.change(only=(Table, tables[0])) as change:
            change.draft(Table, tables[1])


async def test_only_the_first_of_several_moves_waits_for_a_locked_database(club, tables):
    async def busy_timeout():
        async with club.change() as change:
            return await change.sql.value("PRAGMA busy_timeout")

    with locked(club):
        refused = await asyncio.gather(
            *(play(club, table, CALL) for table in tables), return_exceptions=True
        )
    assert [type(each) for each in refused] == [TemporaryStorageError] * 2
    assert await busy_timeout() == 0
    await asyncio.gather(*(play(club, table, CALL) for table in tables))
    assert [moves(club, table) for table in tables] == [1, 1]
    assert await busy_timeout() == 1000 * database.BUSY_SECONDS
