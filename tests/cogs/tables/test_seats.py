"""Joining, leaving, rebuying, and what a host can do."""

import discord
import pytest

from tests.support.books import holdings, stacks
from tests.support.discord_room import said, shown


async def test_opening_names_the_permission_that_the_bot_lacks(room):
    denied = {room.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = room.guild.create_text_channel("bare", overwrites=denied)
    await room.settle()
    assert "**Attach Files**" in said(await room.member("Ann").slash("poker open", bare))
    assert room.table(bare) is None


async def test_a_channel_has_one_table_and_dealing_takes_two_seated_players(room):
    (ann,) = await room.seat("Ann", deal=False)
    assert "already has a table" in said(await ann.slash("poker open"))
    assert "two players" in said(await ann.click("Deal"))
    assert "not seated" in said(await room.member("Bob").click("Deal"))


async def test_leaving_out_of_turn_leaves_the_pot_and_returns_the_rest_at_the_end(room):
    ann, _, _ = await room.seat("Ann", "Bob", "Cat")
    await room.act("Raise")
    assert "when this hand ends" in said(await ann.slash("poker leave"))
    await ann.click("Leave now (folds)", channel=room.channel)
    await room.act("Raise", "Call")
    assert not room.table().is_live(ann.player) and room.table().deal.hand.pot == 80
    assert (await holdings(room.club))["Ann"] == (4500, 500)
    await room.check_down()
    assert (await holdings(room.club))["Ann"] == (4980, 0)
    assert "no longer seated" in ann.dms()[-1].content


@pytest.mark.parametrize("command", ["poker leave", "poker sit-out"])
async def test_leaving_or_sitting_out_during_a_hand_never_folds_it(room, command):
    room.rng.stack("7s5h4d3c2s", "KsKhQdQcJs")
    _, bob = await room.seat("Ann", "Bob")
    assert "when this hand ends" in said(await bob.slash(command))
    assert "when this hand ends" in bob.dms()[-1].content
    await room.act("Raise")
    await room.check_down()
    await room.wait(10)
    assert sum((await holdings(room.club))["Bob"]) == 5_020 and room.table().hands_dealt == 1


async def test_joining_during_a_draw_leaves_the_hand_alone(room):
    await room.seat("Ann", "Bob")
    await room.act("Call", "Check")
    before = room.table().deal
    cat = room.member("Cat")
    await cat.click("Join")
    assert room.table().deal == before and not cat.dms()
    await room.check_down()
    await room.wait(6)
    assert room.table().is_live(cat.player)


async def test_a_player_who_sits_out_gets_no_cards_and_pays_no_blinds(room):
    ann, _, cat = await room.seat("Ann", "Bob", "Cat", deal=False)
    await cat.slash("poker sit-out")
    await ann.click("Deal")
    for _ in range(3):
        await room.act("Fold")
        await room.wait(6)
    assert stacks(room)["Cat"] == 500 and not cat.dms()
    assert "the big blind that you missed" in said(await cat.click("I'm back"))


async def test_a_rebuy_during_a_hand_plays_from_the_next_and_is_announced(room):
    ann, _ = await room.seat("Ann", "Bob", max_rebuys=1)
    assert "next hand" in said(await ann.slash("poker rebuy", amount="1,000"))
    assert room.table().deal.hand.stacks == [490, 495]
    assert "Ann rebuys for 1,000 (1 of 1)" in room.channel.last_message.content
    assert "no rebuys left" in said(await ann.slash("poker rebuy", amount="5"))
    await room.act("Fold")
    assert (await holdings(room.club))["Ann"] == (3500, 1495)


async def bust_bob(room, **options):
    room.rng.stack("KsKhQdQcJs", "7s5h4d3c2s")
    ann, bob = await room.seat("Ann", "Bob", betting="no-limit", **options)
    await room.act("All-in", "All-in", "Call")
    return ann, bob


async def test_a_broke_player_rebuys_with_one_tap_and_play_goes_on(room):
    _, bob = await bust_bob(room)
    await room.check_down()
    await room.wait(60)
    assert "out of chips" in bob.dms()[-1].content and room.table().hands_dealt == 1
    await bob.click("Rebuy")
    await room.wait(6)
    assert room.table().hands_dealt == 2


async def test_a_broke_player_who_leaves_is_told_of_no_chips(room):
    _, bob = await bust_bob(room)
    await room.check_down()
    assert said(await bob.slash("poker leave")) == "You have left the table."


async def test_a_broke_player_with_no_rebuys_gives_up_the_seat_and_cannot_join_again(room):
    _, bob = await bust_bob(room, max_rebuys=0)
    await room.check_down()
    assert "no rebuys left" in bob.dms()[-1].content and room.table().free_seats[0] == 1
    assert "no rebuys left" in said(await bob.click("Join"))


async def test_a_stray_tap_on_rebuy_does_not_spend_a_capped_one_on_the_blind(room):
    _, bob = await room.seat("Ann", "Bob", max_rebuys=1)
    assert "You still have 500" in said(await bob.click("Rebuy", channel=room.channel))
    assert room.table().visits[bob.player].rebuys == 0


async def test_a_short_wallet_is_told_that_it_bought_less_than_the_buy_in(room):
    ann = room.member("Ann")
    await ann.slash("poker open", stakes="1k/2k")
    assert "5,000** chips. That is all you can bring" in said(await ann.click("Join"))


async def test_a_full_table_seats_its_waiting_list_in_order(room):
    ann, _ = await room.seat("Ann", "Bob", deal=False, seats=2)
    cat, dan = room.member("Cat"), room.member("Dan")
    await cat.click("Join")
    assert "number 2 on the waiting list" in said(await dan.click("Join"))
    assert (await holdings(room.club))["Cat"] == (5000, 0)
    await ann.slash("poker leave")
    assert stacks(room) == {"Cat": 500, "Bob": 500}
    assert [user.id for user in room.channel.last_message.mentions] == [cat.id]
    await dan.click("Leave")
    assert room.table().waiting == []


async def test_the_host_sits_out_kicks_and_closes_when_the_hand_ends(room):
    ann, bob, cat = await room.seat("Ann", "Bob", "Cat")
    assert "host" in said(await bob.slash("poker kick", player=cat))
    await ann.slash("poker sit-out", player=bob)
    await ann.slash("poker kick", player=cat)
    await room.act("Call", "Call")
    assert room.to_act() is cat
    await room.check_down()
    assert [(s.player, s.sitting_out) for s in room.table().seats] == [
        (ann.player, False),
        (bob.player, True),
    ]
    await bob.click("I'm back")
    await room.wait(6)
    assert "when this hand ends" in said(
        await room.member("Max", manager=True).slash("poker close")
    )
    await room.act("Fold")
    assert room.table() is None
    assert all(in_play == 0 for _, in_play in (await holdings(room.club)).values())


async def test_computers_play_for_practice_chips_and_stop_without_a_person(room):
    (ann,) = await room.seat("Ann", deal=False, practice=True)
    await ann.click("Add computer (easy)")
    await ann.click("Add computer (strong)")
    await ann.click("Add computer (easy)")
    await ann.click("Remove one")
    assert list(stacks(room)) == ["Ann", "Easy Owl", "Strong Elk"]
    await ann.click("Deal")
    while room.table().hands_dealt < 3:
        actor = room.table().actor
        if actor and actor.player == ann.player:
            await room.act(("Check", "Call", "Stand pat"))
        else:
            await room.wait(2.5)
    await ann.slash("poker leave")
    await room.wait(300)
    assert room.table().hands_dealt == 3 and room.table().deal is None
    assert await holdings(room.club) == {"Ann": (5000, 0)}
    assert "Ann" not in said(await ann.slash("leaderboard"))


async def test_a_seated_player_who_missed_a_hand_is_not_pictured_as_an_open_seat(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.member("Cat").click("Join")
    await room.check_down()
    await room.wait(3)
    own = ann.dms()[-2]
    await ann.click("Share", own)
    records = [own, *(m for m in room.channel.history() if "**Hand 1**" in m.content)]
    assert len(records) == 3
    for record in records:
        assert "Cat: stack" in shown(record) and "waiting. 3 open seats." in shown(record)


async def test_a_player_who_joins_during_a_hand_is_told_when_they_play(room):
    await room.seat("Ann", "Bob", "Cat")
    assert "next hand, in the big blind" in said(await room.member("Dee").click("Join"))
    assert "next hand, and owe no blind" in said(await room.member("Ed").click("Join"))
    await room.act("Fold", "Fold")
    await room.wait(3)
    assert len(room.table().deal.players) == 5


async def test_a_player_who_rebuys_after_their_big_blind_is_told_to_wait_for_the_button(room):
    room.rng.stack("8s6h4d3c2s", "KsKhQdQcJs", "9s7h5d4c2h", "Ts7d5h4s2d")
    ann, _ = await room.seat("Ann", "Bob", deal=False)
    cat = room.member("Cat")
    await cat.slash("poker join", buy_in="10")
    await room.member("Dee").click("Join", channel=room.channel)
    await ann.click("Deal", channel=room.channel)
    await room.check_down()
    await room.wait(3)
    waits = "once the dealer button has passed you, and owe no blind"
    assert waits in said(await cat.slash("poker rebuy")) and waits in cat.dms()[-1].content
    await room.act("Fold", "Fold")
    await room.wait(3)
    assert not room.table().is_live(cat.player)
    assert "next hand, and owe no blind" in cat.dms()[-1].content
    await room.act("Fold", "Fold")
    await room.wait(3)
    assert room.table().is_live(cat.player)


async def test_a_player_who_sits_a_hand_out_is_given_their_last_result_once(room):
    ann, _, _ = await room.seat("Ann", "Bob", "Cat")
    await ann.slash("poker sit-out")
    await room.act("Fold", "Fold")
    await room.wait(3)
    text = ann.dms()[-1].content
    assert "in play without you" in text and text.count("you folded") == 1
