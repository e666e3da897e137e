"""For an hour, a stack must come back to any table in the channel that it left."""

import pytest

from bot.club.tables.buy_ins import RETURN_SECONDS
from tests.cogs.standings.playing import close_table, end_season, fold_once, trio
from tests.support.books import stacks
from tests.support.discord_room import said

REFUSED = "You left with 505 chips"


@pytest.mark.parametrize("leaves_first", [True, False])
async def test_a_new_table_in_the_channel_takes_the_last_stack(room, leaves_first):
    ann, bob, _ = trio(room)
    await fold_once(room, ann, bob, close=False)
    if leaves_first:
        await bob.slash("poker leave")
    await close_table(room)
    await room.restart(down_for=60)
    await bob.open("poker open", max_rebuys=0)
    for _ in range(2):
        assert REFUSED in said(await bob.slash("poker join", buy_in="10"))
        await bob.click("Join", channel=room.channel)
        assert stacks(room) == {"Bob": 505}
        await bob.slash("poker leave")

    await bob.slash("poker open", other := room.guild.create_text_channel("other"))
    await bob.slash("poker join", other, buy_in="10")
    assert stacks(room, other) == {"Bob": 10}
    await close_table(room)
    await room.restart(down_for=RETURN_SECONDS)
    await bob.slash("poker open")
    await bob.slash("poker join", buy_in="10")
    assert stacks(room) == {"Bob": 10}


async def test_a_practice_table_and_a_reset_wallet_owe_no_stack(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await bob.slash("poker open", practice=True)
    await bob.click("Join", channel=room.channel)
    assert stacks(room) == {"Bob": 500}
    await close_table(room)
    await boss.slash("season rules", reset_wallets=True)
    await end_season(boss)
    await bob.slash("poker open")
    await bob.slash("poker join", buy_in="10")
    assert stacks(room) == {"Bob": 10}
