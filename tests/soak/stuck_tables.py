"""Checks that each table goes on to another hand, with no restart to help it."""

import asyncio
import time

from bot.club.tables.state import TABLES
from tests.soak.stored_hands import open_tables

MOST_SECONDS = 90


async def stuck_tables(database, deleted_channels, own_channels):
    """`own_channels` are those that the simulated hosts play in, without the bot's threads."""
    began, give_up_at = open_tables(database), time.monotonic() + MOST_SECONDS
    while True:
        tables = open_tables(database).values()
        stuck = [
            table
            for table in tables
            if table.id in began and table.hands_dealt <= began[table.id].hands_dealt
            if table.channel not in deleted_channels or _must_play_by_dm(table)
            # A call for players gets a thread if they are all still seated in its own channel.
            if table.seats or table.hands_dealt or table.event or table.channel in own_channels
        ]
        if not stuck or time.monotonic() > give_up_at:
            break
        await asyncio.sleep(0.1)
    return [f"Table {table.id} is stuck: {TABLES.format.dump(table)}" for table in stuck] + [
        f"Table {table.id} stays open in a deleted channel"
        for table in tables
        if table.channel in deleted_channels and not (table.closing or table.by_dm_only)
    ]


def _must_play_by_dm(table):
    """A tournament's, with no other channel to be had. No simulated host sees a pause there."""
    return table.by_dm_only and not table.paused
