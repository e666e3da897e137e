"""Nobody pays more than they asked, and winnings stay on the table for an hour."""

from dataclasses import replace
from random import Random

import pytest

from bot.club.core.errors import Refusal
from bot.club.nights import lifecycle
from bot.club.nights.state import Night
from bot.club.tables import hosting, seating, turns
from bot.club.tables.buy_ins import RETURN_SECONDS
from bot.club.tables.options import Blinds, TableOptions
from bot.club.tables.request import TableRequest
from bot.club.tables.state import Closing, Table
from bot.store import ledger
from bot.store.ledger import Reason
from tests.club.nights.test_random_nights import open_night
from tests.support.books import holdings
from tests.support.club_play import deal, enrolled, seated


async def join(club, table, player, amount=None):
    async with club.change() as change:
        await seating.join(change, change.draft(Table, table), player, amount)


async def leave(club, table, player):
    async with club.change() as change:
        seating.leave(change.draft(Table, table), player.id)


async def button_folds(club, table):
    await deal(club, table)
    async with club.change() as change:
        turns.play_out(change, change.draft(Table, table))


async def take_all_but(club, player, chips):
    async with club.change() as change:
        wallet = ledger.wallet(player.id)
        rest = await ledger.balance(change.sql, player.guild, wallet) - chips
        await change.transfer(player.guild, wallet, ledger.ISSUER, rest, Reason.TAKE, "taken")


async def test_the_waiting_list_and_the_automatic_top_up_keep_to_the_amount_asked(club):
    ann, bob, cat = await enrolled(club, "Ann", "Bob", "Cat")
    table = await seated(club, [ann, bob], seats=2, blinds=Blinds(150, 200))
    await join(club, table, cat := replace(cat, top_up=True), 260)
    await leave(club, table, ann)
    assert (await holdings(club))["Cat"] == (4_740, 260)
    await button_folds(club, table)
    assert (await holdings(club))["Cat"] == (4_590, 260)


async def test_for_an_hour_a_player_returns_with_at_least_what_they_left_with(club):
    ann, bob = await enrolled(club, "Ann", "Bob")
    table = await seated(club, [ann, bob])
    await button_folds(club, table)
    for _ in range(2):
        await leave(club, table, bob)
        with pytest.raises(Refusal, match="left with 505 chips, so for 60 more minutes"):
            await join(club, table, bob, 504)
        await join(club, table, bob)
        assert (await holdings(club))["Bob"] == (4_500, 505)
    await leave(club, table, bob)
    await take_all_but(club, bob, 400)
    with pytest.raises(Refusal, match="Your wallet has 400"):
        await join(club, table, bob)
    club.clock.skip(RETURN_SECONDS)
    await join(club, table, bob, 10)
    assert (await holdings(club))["Bob"] == (390, 10)


async def test_the_waiting_list_is_no_way_to_return_with_less(club):
    ann, bob, cat = await enrolled(club, "Ann", "Bob", "Cat")
    table = await seated(club, [ann, bob], seats=2)
    await button_folds(club, table)
    await join(club, table, cat)
    await leave(club, table, bob)
    with pytest.raises(Refusal, match="left with 505"):
        await join(club, table, bob, 10)
    await join(club, table, bob)
    await take_all_but(club, bob, 10)
    await leave(club, table, ann)
    assert (await holdings(club))["Bob"] == (10, 0) and not club.tables[table].waiting


async def test_a_nights_tables_share_the_amounts_asked_and_the_stacks_left_with(club):
    players = await open_night(club, Random(2))
    assert club.nights[1].plan.options.seats == 2 and len(club.tables) == 1
    ann, bob, cat, dan, *_ = players
    for player, amount in (ann, None), (bob, None), (cat, 200), (dan, 300):
        await join(club, 1, player, amount)
    await button_folds(club, 1)
    async with club.change() as change:
        await lifecycle.take_threads(change, change.draft(Night, 1), {1: 101, 2: 102}, None)
    held = await holdings(club)
    assert (held[cat.name], held[dan.name]) == ((4_800, 200), (4_700, 300))
    (his,) = (table.id for table in club.tables.values() if table.seat_of(bob.id))
    await leave(club, his, bob)
    for table in club.tables:
        with pytest.raises(Refusal, match="left with 505"):
            await join(club, table, bob, 10)
    async with club.change() as change:
        for table in club.tables:
            hosting.close(change.draft(Table, table), Closing.HOST)
    for channel in (await club.nights.find(1)).plan.channel, 101:
        table = await seated(club, [ann], channel)
        with pytest.raises(Refusal, match="left with 505"):
            await join(club, table, bob, 10)


@pytest.mark.parametrize(
    ("usual", "asked", "ante"),
    [
        ({"big_blind_ante": True}, {"big_blind_ante": False}, 0),
        ({"big_blind_ante": True}, {"big_blind_ante": False, "ante": "2"}, 2),
        ({"ante": "2"}, {"big_blind_ante": False}, 2),
        ({"ante": "2"}, {"big_blind_ante": True}, 10),
    ],
)
def test_the_usual_ante_does_not_become_the_other_kind_of_ante(usual, asked, ante):
    assert TableRequest(**asked).over(TableRequest(**usual).over(TableOptions())).ante == ante
