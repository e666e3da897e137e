"""A host who is also playing, as the other players meet her."""

from tests.support.books import holdings
from tests.support.discord_room import ends_in, labels, last_move, said

WHEEL, TWO_PAIR = "7s5h4d3c2s", "KsKhQdQcJs"


async def test_anyone_in_a_hand_ends_its_one_pause_from_their_own_message(room):
    ann, bob = await room.seat("Ann", "Bob")
    assert "clock runs again" in said(await ann.slash("poker pause"))
    assert "host" in said(await room.member("Cat").slash("poker resume"))
    await bob.click("Resume")
    assert "Resume" not in labels(bob.dms()[-1])
    assert "pauses when it ends" in said(await ann.slash("poker pause"))
    assert "pauses when this hand ends" in bob.dms()[-1].content
    await room.wait(100)
    assert last_move(room) == ("fold", "timed out") and room.table().paused
    assert "host" in said(await bob.slash("poker resume"))


async def bob_faces_a_raise_in_the_channel(room):
    room.rng.stack(WHEEL, TWO_PAIR)
    ann, bob = await room.seat("Ann", "Bob", deal=False)
    await bob.click("In the channel")
    await ann.click("Deal")
    await room.act("Raise")
    await room.wait(55)
    return bob


async def test_a_player_whose_channel_is_deleted_is_alerted_by_dm_with_a_whole_turn(room):
    bob = await bob_faces_a_raise_in_the_channel(room)
    room.env.backend.delete_channel(room.channel.id)
    await room.settle()
    (alert,) = bob.dms()
    assert (
        "Your turn" in alert.content
        and ends_in(room.club, 60) in alert.content
        and not alert.flags.silent
    )
    await room.wait(59)
    await room.check_down()
    assert await holdings(room.club) == {"Ann": (4_980, 0), "Bob": (5_020, 0)}
    assert not room.club.player(bob.player).by_dm


async def test_a_player_who_cannot_be_alerted_is_waited_for_and_can_play_from_elsewhere(room):
    bob = await bob_faces_a_raise_in_the_channel(room)
    general = room.guild.create_text_channel("general")
    bob.close_dms()
    room.env.backend.delete_channel(room.channel.id)
    await room.settle()
    await room.wait(25 * 60)
    assert "Your turn: 10 to call" in said(await bob.slash("poker hand", general))
    await bob.click("Call", channel=general)
    assert last_move(room) == ("call", "tapped")


async def test_a_host_who_pauses_and_leaves_does_not_lock_the_table(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Cat", deal=False)
    await ann.slash("poker pause")
    refused = said(await bob.slash("poker resume"))
    assert refused == "Only this table's host, or a manager, can do that. The host is Ann."
    await ann.slash("poker leave")
    await bob.slash("poker resume")
    assert not room.table().paused
