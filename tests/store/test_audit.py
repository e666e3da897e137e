import json
import sqlite3
from dataclasses import replace

import pytest

from bot.club.tables import seating
from bot.club.tables.state import Table
from bot.store import hands, history
from bot.store.audit.books import audit
from tests.store.tampering import tampered
from tests.support.club_play import GUILD, deal, enrolled, play_out, run, seated


@pytest.fixture
async def players(club):
    """Two hands are over and a third is in play."""
    people = await enrolled(club, "Ann", "Bob", "Cy")
    table = await seated(club, people)
    await play_out(club, table)
    await play_out(club, table)
    await deal(club, table)
    return people


def bump(*paths):
    """SQL that adds 5 at the first path of a saved table, and takes 5 at the second."""
    changes = ", ".join(
        f"'$.{path}', json_extract(state, '$.{path}') + {5 - 10 * n}"
        for n, path in enumerate(paths)
    )
    return f"UPDATE tables SET state = json_set(state, {changes});"


async def test_honest_books_pass_in_the_middle_of_a_hand_and_after_a_rebuy(club, players):
    async with club.change() as change:
        await seating.rebuy(change, change.draft(Table, 1), players[0].id, 100)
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
        "UPDATE matchups SET won = won + 1": "records against each other",
        "DELETE FROM matchups WHERE player = 2": "records against each other",
        "INSERT INTO snows VALUES (1, 1, 1, 'triple-draw')": "do not give the snows",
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
        hand = (await history.find(change.sql, 1, 1)).played
        first, second, third = hand.record.result.stacks
        result = replace(hand.record.result, stacks=(first + 5, second - 5, third))
        await hands.rewrite(change.sql, replace(hand, record=replace(hand.record, result=result)))
    assert "does not give the results" in (await audit(club.database.path)).problems[0]


async def test_an_entry_is_in_play_until_its_tournament_pays_out(room, tmp_path):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("tournament open", game="single-draw")
    for member in (ann, bob):
        await member.click("Join", channel=room.channel)
    room.rng.stack("7s5h4d3c2s", "KsKhQdQcJs")
    await ann.click("Start", channel=room.channel)
    await room.wait(15)
    found = await audit(room.database)
    assert found.ok and [(p.in_play, p.net) for p in found.players] == [(500, 0)] * 2
    for script, complaint in {
        bump("seats[0].stack"): "not the tournament's count",
        bump("entries[0].stack").replace("tables", "tournaments"): "but were given",
        bump("terms.buy_in").replace("tables", "tournaments"): "its entries come to",
        "UPDATE tournaments SET closed_at = 1": "not under way",
    }.items():
        problems = (await audit(tampered(room.club, tmp_path, script))).problems
        assert complaint in " ".join(problems), script
    await room.act("All-in", "All-in", "Call")
    await room.check_down()
    found = await audit(room.database)
    assert found.ok and sorted((p.in_play, p.net) for p in found.players) == [(0, -500), (0, 500)]
    found = await audit(tampered(room.club, tmp_path, "UPDATE adjustments SET won = net < 0"))
    assert found.problems == ["The standings and tournament 1 disagree on who won it."]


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


async def test_the_command_prints_json_and_exits_with_1_on_a_fault(club, players, tmp_path):
    code, output = await run(club.database.path, "audit", "--json")
    told = json.loads(output)
    assert (code, list(told), told["hands"]) == (0, ["ok", "hands", "players"], 2)
    net = told["players"][0]["net"]
    assert told["players"][0] == {
        "guild": GUILD,
        "user": 100,
        "wallet": 4_500,
        "in_play": 500 + net,
        "net": net,
    }
    copy = tampered(club, tmp_path, "UPDATE accounts SET balance = 1 WHERE id = 2")
    for database in (copy, tmp_path / "none.db"):
        code, output = await run(database, "audit", "--json")
        assert (code, json.loads(output)["ok"]) == (1, False)
    assert not (tmp_path / "none.db").exists()
