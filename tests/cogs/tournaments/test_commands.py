"""Tournaments as hosts and players meet them."""

import re

import discord
import pytest

from bot.club.tournaments.state import VOTE_SECONDS, Entry, Exit, Stage, Tournament
from bot.store.players import Player
from cogs.common.text import MAX_TEXT
from cogs.common.threads import threads_named
from cogs.tournaments import wording
from tests.club.tournaments.field import (
    BEST,
    GOOD,
    WALLET,
    WORST,
    check_play,
    check_result,
    terms_of,
)
from tests.support.books import holdings
from tests.support.club_play import answer_roll_calls
from tests.support.discord_room import labels, said

QUICK = {"game": "single-draw", "betting": "limit", "hours": 1, "stack": "100"}


def lobby_of(room):
    return next(m for m in room.channel.history() if re.match("🏆 .*Tournament", m.content))


def live(room):
    return room.club.tournaments.get(1)


def texts(channel):
    return [message.content for message in channel.history()]


async def gather(room, count, start=True, **options):
    members = [room.member(f"P{number}") for number in range(count)]
    await members[0].open("tournament open", **options)
    for member in members:
        await member.click("Join", lobby_of(room))
    if start:
        await members[0].click("Start", lobby_of(room))
    return members


async def play_to_a_winner(room):
    while live(room):
        if room.table().deal:
            prompt = room.to_act().dms()[-1]
            await room.act("All-in" if "All-in" in str(labels(prompt)) else ("Call", "Stand pat"))
        else:
            await room.wait(6)


def forbid_threads(room):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    room.channel = room.guild.create_text_channel("x", overwrites={room.guild.default_role: denied})


@pytest.mark.slow
async def test_three_tables_play_to_a_winner_across_restarts(room):
    await gather(room, 15, buy_in="333", minutes=1, pause=120, **QUICK)
    assert [len(table.seats) for table in room.club.tables.values()] == [5] * 3
    rounds = 0
    while live(room):
        await room.wait(120)
        if (rounds := rounds + 1) <= 2:
            await room.restart(down_for=3_600)
            await answer_roll_calls(room.club)
            await room.settle()
        for thread in room.channel.threads:
            while (table := room.table(thread)) and table.deal:
                member = room.to_act(thread)
                wanted = ("Raise", "Bet", "Call", "Check", "Stand pat")
                prompt = member.find(wanted)
                best = next(w for w in wanted if any(x.startswith(w) for x in labels(prompt)))
                await member.click(best, prompt)
                if live(room):
                    check_play(room.club, live(room))
    ended = await room.club.tournaments.find(1)
    await check_result(room.club, ended)
    assert (ended.pool, len(ended.remaining), len(room.channel.threads)) == (4_995, 1, 3)
    assert ended.level == 1 + 2 * rounds
    winner = room.club.player(ended.remaining[0].player).name
    everything = [text for place in (room.channel, *room.channel.threads) for text in texts(place)]
    assert sum(f"🥇 **{winner}** takes 2,249" in text for text in everything) == 1
    assert f"This tournament is over. See <#{room.channel.id}>." in everything
    assert not labels(lobby_of(room))
    assert sum("moves to <#" in "".join(texts(thread)) for thread in room.channel.threads) >= 2


async def test_a_small_tournament_plays_beside_its_lobby_and_blinds_off_the_absent(room):
    ann, bob = await gather(room, 2, start=False, buy_in="1k", minutes=5, **QUICK)
    assert "Pool **2,000**: 1st 2,000" in lobby_of(room).content
    assert "already entered" in said(await bob.click("Join", lobby_of(room)))
    assert "host" in said(await bob.click("Start", lobby_of(room)))
    await ann.click("Start", lobby_of(room))
    assert room.table() and not room.channel.threads
    assert "**Level 1**: limits 40/80" in lobby_of(room).content
    assert f"Next <t:{int(room.clock.now()) + 300}:R>: limits 60/120" in lobby_of(room).content
    assert f"<#{room.channel.id}>" in said(await bob.click("My table", lobby_of(room)))
    assert "P1 **100**" in said(await bob.slash("tournament lobby"))
    await bob.slash("poker sit-out")
    while live(room):
        await room.wait(6)
        while room.table() and room.table().deal:
            await room.act(("Check", "Call", "Stand pat"))
    assert sorted((await holdings(room.club)).values()) == [(4_000, 0), (6_000, 0)]
    assert "no tournament" in said(await ann.slash("tournament pause"))


async def test_the_lobby_refuses_in_words_and_leaving_refunds(room):
    ann, bob = await gather(room, 2, start=False, players=2)
    assert "Join" not in labels(lobby_of(room))
    assert "already has a tournament" in said(await bob.slash("tournament open"))
    assert "back in your wallet" in said(await bob.click("Leave", lobby_of(room)))
    for member, offered in ((ann, "Leave"), (bob, "Join")):
        copy = (await member.slash("tournament lobby")).response
        assert labels(copy) == [offered, "Start", "Settings"]
    assert "two players" in said(await ann.click("Start", lobby_of(room)))
    assert await holdings(room.club) == {"P0": (4_500, 500), "P1": (WALLET, 0)}
    await ann.slash("tournament cancel")
    assert "not an amount" in said(await ann.slash("tournament open", buy_in="lots"))
    await ann.slash("tournament open", buy_in="9,000")
    assert "your wallet has 5,000" in said(await bob.click("Join", channel=room.channel))


async def test_a_pause_stops_every_clock_until_a_player_ends_it(room):
    ann, bob = await gather(room, 2)
    await room.wait(6)
    turn = room.table().turn
    paused = said(await ann.click("Pause", lobby_of(room)))
    assert "Any player who is left can resume it from <t:" in paused
    assert ":f>, and it goes on by itself on <t:" in paused
    await room.restart()
    await room.clock.advance(14 * 60, room.club.background.idle)
    assert (room.table().turn, live(room).played) == (turn, 6)
    assert "For 1 more minute only the host" in said(await bob.slash("tournament resume"))
    await room.wait(60)
    await bob.click("Resume", lobby_of(room))
    assert any(f"<@{ann.id}> <@{bob.id}> the tournament goes on" in t for t in texts(room.channel))
    assert "used up" in said(await ann.slash("tournament pause"))
    await room.wait(95)
    assert room.table().turn > turn


async def test_a_long_break_and_a_cancellation_each_take_everyones_agreement(room):
    ann, bob, cat = await gather(room, 3)
    await room.wait(6)
    assert "nobody can sit another" in said(await ann.slash("poker sit-out", player=bob))
    assert "Waiting for P1, P2." in said(await ann.slash("tournament pause", hours=24))
    await bob.click("Agree", channel=room.channel)
    question = cat.find("Agree", room.channel).content
    assert question.endswith(f"Agreed (2 of 3): P0, P1\nStill to answer:\n<@{cat.id}>")
    await cat.click("Agree", channel=room.channel)
    assert any("Everyone agreed" in text for text in texts(room.channel))
    assert "end the break now, everyone" in said(await ann.slash("tournament resume"))
    await cat.click("Refuse", channel=room.channel)
    assert any("P2** does not agree" in text for text in texts(room.channel))
    assert live(room).pause.resume_from == room.clock.now() + 24 * 3_600
    await ann.slash("tournament cancel")
    await bob.click("Agree", channel=room.channel)
    assert live(room)
    await cat.click("Agree", channel=room.channel)
    assert set((await holdings(room.club)).values()) == {(WALLET, 0)}
    assert sum("Every buy-in is back" in text for text in texts(room.channel)) == 1
    assert not any("void" in text for text in texts(room.channel))


async def test_players_of_a_deleted_thread_are_called_to_a_new_one(room):
    members = await gather(room, 4, seats=2)
    lost = room.channel.threads[0]
    users = [room.club.player(seat.player).user for seat in room.table(lost).seats]
    room.env.backend.delete_channel(lost.id)
    await room.settle()
    new = room.channel.threads[-1]
    assert new.name == "Tournament 1 · table 3"
    assert all(f"<@{user}>" in "".join(texts(new)) for user in users)
    check_play(room.club, live(room))
    assert "tournament is paused" in said(await members[0].slash("tournament pause", new))


async def test_a_pause_holds_also_where_a_thread_is_deleted_in_mid_hand(room):
    host, *_ = await gather(room, 4, seats=2)
    await room.wait(6)
    before, during = room.channel.threads
    room.env.backend.delete_channel(before.id)
    await room.settle()
    await host.slash("tournament pause")
    room.env.backend.delete_channel(during.id)
    await room.settle()
    await room.wait(600)
    assert [entry.stack for entry in live(room).entries] == [3_000] * 4
    assert [table.deal.marks for table in room.club.tables.values()] == [[], []]
    check_play(room.club, live(room))


async def test_a_thread_that_is_already_there_is_used_again(room):
    (first,), _ = await threads_named(room.bot, room.channel.id, ["Table"])
    await room.restart()
    (again, _), why_not = await threads_named(room.bot, first, ["Table", "Other"])
    assert (again, why_not) == (first, None)
    assert len(room.channel.threads) == 2


async def test_without_thread_permission_the_field_is_one_table(room):
    forbid_threads(room)
    answer = said(await room.member("Ann").slash("tournament open"))
    assert "one table of 6, since I lack **Create Public Threads**" in answer
    assert "(0 of 6)" in lobby_of(room).content


async def test_if_threads_are_refused_at_the_start_the_rest_wait_for_a_seat(room):
    room.env.inject_error("POST", f"/channels/{room.channel.id}/threads", status=403, code=50013)
    await gather(room, 3, seats=2)
    assert len(room.table().seats) == 2
    assert "1 player waiting for a seat to come free" in lobby_of(room).content


async def test_deleting_the_channel_before_any_hand_refunds_everyone(room):
    await gather(room, 2)
    room.env.backend.delete_channel(room.channel.id)
    await room.settle()
    assert not live(room)
    assert set((await holdings(room.club)).values()) == {(WALLET, 0)}


async def test_deleting_the_channel_after_a_deal_leaves_the_tournament_to_be_played_by_dm(room):
    await gather(room, 2, buy_in="100", **QUICK | {"betting": "no-limit"})
    await room.wait(6)
    room.env.backend.delete_channel(room.channel.id)
    await room.settle()
    await room.act("Fold")
    assert room.table().by_dm_only
    general = room.guild.create_text_channel("general")
    assert "**Level 1**" in said(await room.members[1].slash("tournament lobby", general))
    await play_to_a_winner(room)
    assert sorted((await holdings(room.club)).values()) == [(4_900, 0), (5_100, 0)]


async def test_a_table_that_moves_to_a_channel_already_deleted_is_played_by_dm(room):
    await room.member("Ann").slash("poker open")
    members = await gather(room, 2, buy_in="100", **QUICK)
    await room.wait(6)
    (thread,) = room.channel.threads
    room.env.backend.delete_channel(thread.id)
    room.env.backend.delete_channel(room.channel.id)
    await room.settle()
    await next(each for each in members if "Your turn" in each.dms()[-1].content).click("Fold")
    await room.wait(6)
    (table,) = room.club.tables.values()
    assert table.by_dm_only and table.deal


def test_the_result_names_all_thirty_six_however_long_their_names():
    people = {n: Player(n, 1, n, f"{n}" + "_" * 30, "x") for n in range(1, 37)}
    tournament = Tournament(1, 1, 1, 1, terms_of("rotation"), 0, stage=Stage.FINISHED)
    tournament.entries = [Entry(n, 0, out=Exit(n, 1)) for n in people]
    text = wording.fitted(lambda names: wording.result(tournament, names), people)
    assert len(text) <= MAX_TEXT
    assert "36th 1\\_" in text


async def test_each_players_last_dm_tells_their_place_and_prize(room):
    members = await gather(room, 3, buy_in="100", **QUICK | {"betting": "no-limit"})
    await play_to_a_winner(room)
    endings = sorted(member.dms()[-1].content.splitlines()[-2] for member in members)
    assert endings[0] == "You finish in place **1** of 3, and take **300** chips."
    assert all(ending.startswith("You finish in place") for ending in endings)


async def test_a_player_reenters_by_a_button_and_the_table_makes_a_deal(room):
    members = await gather(room, 3, hours=1.5, payouts="70%, 30%", game="single-draw")
    room.rng.stack(BEST, WORST, GOOD)
    await room.wait(3)
    await room.act("Fold", "All-in", "All-in", "Call")
    await room.check_down()
    (out,) = (member for member in members if live(room).entry_of(member.player).out)
    assert f"re-enter with a new stack.\n<@{out.id}>" in "".join(texts(room.channel))
    assert "you can **Re-enter**" in out.dms()[-1].content
    assert "**2** of 3 left" in said(await out.click("Lobby", channel=room.channel))
    assert "can still re-enter" in said(await out.click("Join", lobby_of(room)))
    assert live(room).pool == 1_500, "only the button that names the price pays it"
    assert "back in, for 500" in said(await out.click("Re-enter for 500", lobby_of(room)))
    assert "Pool **2,000**: 1st 1,400, 2nd 600" in lobby_of(room).content
    await room.wait(3)
    assert out.dms()[-1].content.count("Hand 2") == 1
    assert "as soon as play has stopped" in said(await out.click("Offer a deal", lobby_of(room)))
    assert "Offer a deal" not in labels(lobby_of(room))
    await room.act("Fold", "Fold")
    lapsing = out.find("Agree", room.channel).id
    await room.restart()
    await room.clock.advance(VOTE_SECONDS, room.club.background.idle)
    await room.settle()
    (lapsed,) = (message for message in room.channel.history() if message.id == lapsing)
    assert lapsed.content.startswith("Not everyone agreed in time") and not labels(lapsed)
    assert sum("there is no deal, so play goes on" in t for t in texts(room.channel)) == 1
    await next(each for each in members if each is not out).click("Offer a deal", lobby_of(room))
    question = out.find("Agree", room.channel)
    amounts = re.findall(r"\*\*([\d,]+)\*\* to (P\d)", question.content)
    for member in members:
        await member.click("Agree", question)
    (result,) = (text for text in texts(room.channel) if "🥇" in text)
    assert "1 re-entry" in result and "a deal by chip count" in result
    assert len(amounts) == 3 and re.findall(r"(P\d)\*\* takes ([\d,]+)", result) == [
        each[::-1] for each in amounts
    ]
    await check_result(room.club, await room.club.tournaments.find(1))


async def test_payouts_that_are_not_percentages_are_asked_about(room):
    ann = room.member("Ann")
    assert "add up to 10, not 100" in said(
        await ann.open("tournament open", payouts="5/3/2", hours=1.5)
    )
    await ann.click("50/30/20", channel=room.channel)
    assert "Prizes: 1st 50%, 2nd 30%, 3rd 20%" in lobby_of(room).content
    assert "about **1 hour 30 minutes**" in lobby_of(room).content


async def test_on_the_bubble_a_place_is_told_when_both_tables_have_finished(room):
    await gather(room, 4, seats=2, payouts="50/30/20", game="single-draw", reentries=0)
    first, second = room.channel.threads
    room.rng.stack(BEST, WORST)
    room.rng.stack(BEST, WORST)
    await room.wait(3)
    out = room.to_act(first)
    await room.act("All-in", "All-in", "Call", channel=first)
    await room.check_down(first)
    assert "**Hand for hand:** 4 are left, and 3 win a prize" in "".join(texts(first))
    assert "is out" not in "".join(texts(first))
    assert "Your place is posted at your table" in out.dms()[-1].content
    await room.act("Fold", channel=second)
    assert f"**{out.name}** is out, 4th of 4" in "".join(texts(first))
