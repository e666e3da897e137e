import json
import re
from contextlib import closing
from datetime import date
from random import Random

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.club.opening import open_club
from bot.store import announcements, backup, upkeep
from bot.store.audit.books import audit
from bot.store.files import backup_folder
from bot.store.migrate import migrate
from bot.store.writing import connect_to_write
from tests.store.releases.test_releases import unpack
from tests.store.tampering import query
from tests.support.books import stacks
from tests.support.clock import ManualClock

OPEN_TABLES = "SELECT state FROM tables WHERE closed_at IS NULL"


def live_cards(path):
    """The text of each list of cards that is held in a hand in play."""
    tables = [json.loads(state) for (state,) in query(path, OPEN_TABLES)]
    held = [cards for table in tables for cards in table["deal"]["hand"]["cards"] if cards]
    return [json.dumps(cards, separators=(",", ":")).encode() for cards in held]


async def test_a_backup_holds_no_live_card_and_its_restore_returns_the_bets(
    room, tmp_path, monkeypatch
):
    ann, _ = await room.seat("Ann", "Bob")
    before = {room.club.player(seat.player).name: seat.stack for seat in room.table().seats}
    await room.act("Raise", "Call")
    await room.to_act().click(tuple("23456789TJQKA1"))
    assert room.table().actor.selection
    monkeypatch.setenv("TRIPLEDRAW_DATABASE", str(room.database))
    assert "left out" in CliRunner().invoke(app, ["backup", str(tmp_path / "copy.db")]).output
    await upkeep.back_up_and_check(room.database, date(2026, 1, 1))
    for copy in tmp_path / "copy.db", *upkeep.daily_backups(room.database):
        data = copy.read_bytes()
        assert not any(cards in data for cards in live_cards(room.database))
        assert not re.search(rb'"deal": ?{|"selection": ?\[[^]]', data)
    await room.club.close()
    said = CliRunner().invoke(app, ["restore", str(tmp_path / "copy.db")]).output
    assert "Hands that were in play: 1" in said and "bets are returned" in said
    for _ in range(2):
        await room.restart()
    assert room.table().deal is None and stacks(room) == before
    assert sum("restored from a backup" in message.content for message in ann.sees()) == 1
    await room.wait(room.table().options.pause)
    await room.act("Fold")
    books = await audit(room.database)
    assert books.ok and books.hands == 1


@pytest.mark.parametrize("name", ["daily-2026-01-01.db", "before-version-2.db"])
async def test_the_hands_in_an_old_backup_are_void_unless_it_was_made_for_an_upgrade(
    name, tmp_path
):
    path, old = tmp_path / "club.db", tmp_path / "old.db"
    saved = unpack("0.1.0", old)
    cards, tables = live_cards(old), len(query(old, OPEN_TABLES))
    is_for_upgrade = name.startswith("before")
    if is_for_upgrade:
        migrate(old)
        (old,) = backup_folder(old).iterdir()
    assert all(each in old.read_bytes() for each in cards)
    void = 0 if is_for_upgrade else tables
    assert backup.restore(path, old.rename(tmp_path / name)).void_hands == void
    assert any(each in path.read_bytes() for each in cards) == is_for_upgrade
    club = await open_club(path, ManualClock(saved["taken_at"]))
    unsent = await announcements.unsent(club.database.reader)
    await club.close()
    assert sum(each.kind == "hand void by restore" for each in unsent) == void
    assert sum(table.deal is None for table in club.tables.values()) == void
    assert (await audit(path)).ok


def test_no_old_copy_of_a_hand_survives_in_the_unused_parts_of_a_backup(tmp_path):
    migrate(path := tmp_path / "club.db")
    random = Random(3)
    with closing(connect_to_write(path)) as connection, connection:
        connection.execute("BEGIN")
        # Rows that change size are moved from page to page, and leave copies behind.
        for table in random.choices(range(1, 80), k=1500):
            state = json.dumps({"deal": {"cards": "7s5d4h3c2c" * random.randrange(150)}})
            connection.execute(
                "REPLACE INTO tables (id, guild, channel, chips, opened_at, state)"
                " VALUES (?1, 1, ?1, 'wallet', 0, ?2)",
                [table, state],
            )
    assert backup.back_up(path, tmp_path / "copy.db") == 79
    assert b"7s5d4h3c2c" not in (tmp_path / "copy.db").read_bytes()
