import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.club.tables import seating
from bot.store import hands, ledger
from bot.store.audit import audit
from bot.store.ledger import Reason
from bot.store.reports import Unreadable
from tests.books.play import GUILD, deal, enrolled, play_out, seated


@pytest.fixture
async def players(club):
    """Two hands are over and a third is in play."""
    people = await enrolled(club, "Ann", "Bob", "Cy")
    table = await seated(club, people)
    await play_out(club, table)
    await play_out(club, table)
    await deal(club, table)
    return people


def tampered(club, folder, script):
    """A copy of the database, without the ledger's guards, after the script."""
    path = folder / "copy.db"
    with closing(sqlite3.connect(club.database.path)) as real, closing(sqlite3.connect(path)) as db:
        real.backup(db)
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='trigger'").fetchall():
            db.execute(f"DROP TRIGGER {name}")
        db.executescript(script)
    return path


def bump(*paths):
    """SQL that adds 5 at the first path of a saved table, and takes 5 at the second."""
    changes = ", ".join(
        f"'$.{path}', json_extract(state, '$.{path}') + {5 - 10 * n}"
        for n, path in enumerate(paths)
    )
    return f"UPDATE tables SET state = json_set(state, {changes});"


async def test_honest_books_pass_in_the_middle_of_a_hand_and_after_a_rebuy(club, players):
    async with club.change() as change:
        await seating.rebuy(change, change.table(1), players[0].id, 100)
    found = await audit(club.database.path)
    assert (found.problems, found.hands) == ([], 2)
    assert [player.wallet for player in found.players] == [4_400, 4_500, 4_500]
    assert all(p.wallet + p.in_play == 5_000 + p.net for p in found.players)
    assert any(p.net for p in found.players) and not sum(p.net for p in found.players)


async def test_every_kind_of_tampering_is_found(club, players, tmp_path):
    first = "(SELECT min(id) FROM transfers WHERE reason = 'hand')"
    for script, complaint in {
        "UPDATE accounts SET balance = balance + 1 WHERE id = 2": "its entries come to",
        "UPDATE entries SET amount = amount + 1 WHERE account = 2 AND transfer = 1;"
        "UPDATE accounts SET balance = balance + 1 WHERE id = 2": "does not balance",
        "UPDATE entries SET amount = amount * 2 WHERE transfer = 1": "its entries come to",
        "DELETE FROM transfers WHERE id = 1": "is missing",
        "UPDATE transfers SET guild = 2 WHERE id = 1": "different servers",
        "UPDATE transfers SET reason = 'tournament prize' WHERE id = 1": "does not explain",
        f"UPDATE transfers SET reason = 'table change' WHERE id = {first}": "never settled",
        "UPDATE results SET net = -net WHERE hand = 1": "not what its settlement moved",
        "DELETE FROM results WHERE hand = 1; DELETE FROM hands WHERE id = 1": "settlements",
        "UPDATE hands SET record = x'00' WHERE id = 1": "cannot be read",
        "UPDATE tables SET closed_at = 1": "is not open",
        "UPDATE tables SET state = '{'": "cannot be read",
        "UPDATE players SET guild = 2 WHERE id = 1": "no player of that server",
        bump("seats[0].stack", "seats[1].stack"): "but the ledger holds",
        bump("deal.hand.stacks[0]", "deal.hand.stacks[1]"): "does not follow from their bets",
        bump("deal.hand.paid[0]"): "not what the hand began with",
        bump("deal.hand.stacks[0]") + bump("deal.hand.setup.stacks[0]"): "seat did not hold",
    }.items():
        found = await audit(tampered(club, tmp_path, script))
        assert not found.ok and complaint in " ".join(found.problems), script


async def test_a_finished_hands_stacks_must_give_its_results(club, players):
    async with club.change() as change:
        hand = await hands.find(change.sql, 1, 1)
        first, second, third = hand.record.result.stacks
        result = replace(hand.record.result, stacks=(first + 5, second - 5, third))
        await hands.rewrite(change.sql, replace(hand, record=replace(hand.record, result=result)))
    assert "does not give the results" in (await audit(club.database.path)).problems[0]


async def test_an_entry_is_in_play_until_its_tournament_pays_out(club):
    ann, bob = (ledger.wallet(player.id) for player in await enrolled(club, "Ann", "Bob"))

    async def after(source, target, chips, reason):
        async with club.change() as change:
            await change.transfer(
                GUILD, source, target, chips, reason, json.dumps([source, reason])
            )
        found = await audit(club.database.path)
        assert found.ok
        return [(player.in_play, player.net) for player in found.players]

    assert await after(ann, ledger.pool(1), 100, Reason.ENTRY) == [(100, 0), (0, 0)]
    assert await after(bob, ledger.pool(1), 100, Reason.ENTRY) == [(100, 0), (100, 0)]
    assert await after(ledger.pool(1), bob, 200, Reason.PRIZE) == [(0, -100), (0, 100)]


async def test_the_ledger_refuses_to_be_rewritten(club):
    await enrolled(club, "Ann")
    for statement in (
        "UPDATE entries SET amount = 1",
        "DELETE FROM entries",
        "UPDATE transfers SET reason = 'grant'",
        "DELETE FROM transfers",
    ):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            async with club.change() as change:
                await change.sql.run(statement)


async def test_a_missing_or_foreign_file_is_named_and_none_is_made(tmp_path):
    with pytest.raises(Unreadable, match="There is no database"):
        await audit(tmp_path / "none.db")
    assert not list(tmp_path.iterdir())
    (tmp_path / "notes.txt").write_text("not a database, though long enough to have a header")
    with pytest.raises(Unreadable, match="cannot be read"):
        await audit(tmp_path / "notes.txt")
