"""Asking who is up for a game."""

import pytest

from bot.club.tables.state import Chips
from tests.cogs.nights.support import forbid, pinged, posts, schedule
from tests.cogs.tournaments.test_commands import gather
from tests.support.books import holdings
from tests.support.discord_room import labels, said

HOUR = 60 * 60


async def test_the_third_player_opens_a_table_and_only_they_are_mentioned(room):
    ann, bob, cy, dee = map(room.member, ["Ann", "Bob", "Cy", "Dee"])
    await ann.slash("poker call", game="badugi")
    (call,) = dee.sees()
    assert labels(call) == ["I'm in"] and not call.mentions
    await dee.click("I'm out", (await dee.click("I'm in")).response)
    for member in (ann, bob, bob):
        await member.click("I'm in")
    await room.restart()
    assert "In (2 of 3): Ann, Bob" in dee.sees()[0].content and not room.table()

    await cy.click("I'm in")
    table = room.table()
    assert (table.host, table.rules.game_key, table.seats) == (ann.player, "badugi", [])
    (mention,) = [message for message in dee.sees() if message.mentions]
    assert {user.id for user in mention.mentions} == {ann.id, bob.id, cy.id}
    assert set((await holdings(room.club)).values()) == {(0, 0)}
    assert "seated with" in said(await bob.click("Join", mention))
    assert "Enough players" in dee.sees()[0].content and not labels(dee.sees()[0])


async def test_it_lapses_quietly_even_while_the_bot_is_down(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("poker call")
    await room.wait(2 * HOUR - 1)
    assert room.club.calls
    await room.restart(down_for=HOUR)
    await room.wait(1)
    (message,) = bob.sees()
    assert "is over" in message.content and not labels(message)
    assert not (room.table() or ann.dms())


async def test_the_table_has_a_seat_for_everyone_asked_for(room):
    members = [room.member(f"Player {number}") for number in range(7)]
    await members[0].slash("poker call", players=7, hours=0.5)
    for member in members[1:]:
        await member.click("I'm in")
    assert room.table().options.seats == 7


async def test_a_second_caller_joins_the_call_and_a_table_like_it_is_used(room):
    ann, bob, cy = map(room.member, ["Ann", "Bob", "Cy"])
    await ann.slash("poker call")
    assert labels((await ann.slash("poker call")).response) == ["Cancel the call"]
    joined = await bob.slash("poker call", game="badugi")
    assert "a call, for **Limit Triple Draw 10/20**, and you are in" in said(joined)
    assert labels(joined.response) == ["I'm out"]
    await bob.slash("poker open")
    assert "That makes enough" in said(await cy.slash("poker call"))
    assert len(room.club.tables) == 1 and not room.club.calls
    assert "already has a table for that game" in said(await ann.slash("poker call"))


async def take_the_channel(room, member, other):
    if other == "tournament":
        await gather(room, 2)
    elif other == "night":
        await schedule(room, member, day="today", time="now")
    else:
        await member.slash("poker open", practice=other == "practice table")


@pytest.mark.parametrize("other", ["tournament", "night", "practice table", "table"])
async def test_if_another_game_takes_the_channel_the_call_gets_its_table_in_a_thread(room, other):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("poker call", players=2, game="badugi", stakes="50/100")
    await take_the_channel(room, bob, other)
    await bob.click("I'm in")
    (thread,) = room.channel.threads
    assert f"Their table is <#{thread.id}>" in bob.sees()[0].content
    (mention,) = [message for message in bob.sees(thread) if message.mentions]
    await bob.click("Join", mention)
    table = room.table(thread)
    assert table.seat_of(bob.player) and table.chips is Chips.WALLET
    assert (table.rules.game_key, table.rules.big_bet) == ("badugi", 100)


async def test_with_no_thread_to_be_had_the_callers_are_told_what_is_on(room):
    forbid(room, "plain", create_public_threads=False)
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("poker call", players=2, game="badugi")
    await bob.slash("poker open", practice=True)
    await bob.click("I'm in")
    (told,) = posts(room, "a practice table of Limit Triple Draw 10/20 took this channel")
    assert pinged(told) == {"Ann", "Bob"} and not labels(told) and not room.club.calls
    assert "I lack **Create Public Threads**" in said(await ann.slash("poker call"))


async def test_someone_forgotten_or_barred_is_no_longer_in(room):
    ann, bob, boss = room.member("Ann"), room.member("Bob"), room.member("Boss", manager=True)
    await ann.slash("poker call")
    await bob.click("I'm in")
    await bob.click("Forget me", (await bob.slash("settings forget-me")).response)
    assert "In (1 of 3): Ann\n" in boss.sees()[0].content
    await boss.slash("server bar", player=ann)
    assert not room.club.calls
