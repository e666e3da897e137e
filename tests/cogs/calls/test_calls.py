"""Asking who is up for a game."""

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


async def test_a_channel_has_one_call_or_one_table(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("poker call", players=2)
    assert labels((await ann.slash("poker call")).response) == ["Cancel the call"]
    assert "already asking" in said(await bob.slash("poker call"))
    await bob.slash("poker open")
    await bob.click("I'm in")
    assert len(room.club.tables) == 1 and not room.club.calls
    assert "already has a table" in said(await ann.slash("poker call"))


async def test_someone_forgotten_or_barred_is_no_longer_in(room):
    ann, bob, boss = room.member("Ann"), room.member("Bob"), room.member("Boss", manager=True)
    await ann.slash("poker call")
    await bob.click("I'm in")
    await bob.click("Forget me", (await bob.slash("settings forget-me")).response)
    assert "In (1 of 3): Ann\n" in boss.sees()[0].content
    await boss.slash("server bar", player=ann)
    assert not room.club.calls
