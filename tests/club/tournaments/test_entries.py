"""Re-entry, and changing an open lobby's settings."""

from dataclasses import replace

import pytest

from bot.club import powers
from bot.club.core.errors import Refusal
from bot.club.standings.sessions import session_nets
from bot.club.tournaments import lifecycle
from bot.club.tournaments.state import Ending, Tournament
from bot.store.audit.books import audit
from tests.club.tournaments.field import STILL, WALLET, check_play, check_result
from tests.store.tampering import tampered
from tests.support.books import holdings


async def test_a_reentry_is_paid_once_and_counts_against_the_players_result(field, tmp_path):
    await field.open(3, table=STILL, most=3)
    player = await field.knock_out(field.tables[0])
    await field.restart()
    await field.reenter(player)
    with pytest.raises(Refusal, match="still in"):
        await field.reenter(player)
    assert (field.now.pool, field.now.entry_of(player).stack) == (2_000, 3_000)
    assert sorted((await holdings(field.club)).values())[0] == (4_000, 1_000)
    check_play(field.club, field.now)

    async def complaints(script):
        return " ".join((await audit(tampered(field.club, tmp_path, script))).problems)

    edit = "UPDATE tournaments SET state = json_set(state, '$.{}', {})".format
    assert "the limit is 1" in await complaints(edit("terms.reentries", 0))
    assert "has paid" in await complaints(edit("entries[0].player", 99))
    while field.id in field.club.tournaments:
        await field.knock_out(field.tables[0])
    ended = await field.ended()
    await check_result(field.club, ended)
    nets = await session_nets(field.club.database.reader, ended.event)
    assert sum(nets.values()) == 0 and nets[player] in (-1_000, 1_000)
    assert "not what the ledger paid" in await complaints("UPDATE adjustments SET net = net + 1")


async def test_reentry_ends_with_the_players_allowance_and_cancelling_refunds_it(field):
    await field.open(3, table=STILL)
    reentered = set()
    while (player := await field.knock_out(field.tables[0])) not in reentered:
        await field.reenter(player)
        reentered.add(player)
    with pytest.raises(Refusal, match="no re-entry left"):
        await field.reenter(player)
    async with field.club.change() as change:
        await lifecycle.cancel(change, change.draft(Tournament, field.id), Ending.HOST)
    assert set((await holdings(field.club)).values()) == {(WALLET, 0)}


async def test_registration_closes_after_a_third_of_the_length(field):
    await field.open(3, table=STILL, length=30)
    player = await field.knock_out(field.tables[0])
    await field.wait(10 * 60)
    with pytest.raises(Refusal, match="registration has closed"):
        await field.reenter(player)


async def test_the_host_changes_an_open_lobby_and_nobody_pays_more_than_they_asked(field):
    async def change_to(asker=None, **settings):
        async with field.editing() as (change, draft):
            terms = replace(draft.terms, **settings)
            await powers.change_tournament(change, powers.Asker(asker or draft.host), draft, terms)

    await field.open(3, start=False)
    await change_to(buy_in=200, stack=800, payouts=(70, 30))
    assert set((await holdings(field.club)).values()) == {(WALLET - 200, 200)}
    for settings, why in [
        ({"buy_in": 201}, "cannot be raised"),
        ({"most": 2}, "3 players have already entered"),
        ({"asker": field.players[1]}, "host"),
        ({"table": replace(field.now.terms.table, marked=True)}, "Only a manager"),
    ]:
        with pytest.raises(Refusal, match=why):
            await change_to(**settings)
    await field.wait(60)
    async with field.editing() as (change, draft):
        await lifecycle.start(change, draft)
    await field.give_tables()
    assert [seat.stack for seat in field.tables[0].seats] == [800] * 3
    with pytest.raises(Refusal, match="has started"):
        await change_to(payouts=(100,))
