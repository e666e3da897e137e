"""One DM a hand, alerts only when they are needed, and the record that stays."""

import asyncio
from dataclasses import replace

import pytest

from bot.store.hands import Mark
from cogs.common import suit_emojis
from tests.soak.reading import MOVE_ROUTES, controls
from tests.support.discord_room import UNPACED, ends_in, labels, last_move, shown
from tests.support.loopback.in_process import open_loopback_room

WHEEL, KING = "7s5h4d3c2s", "KsQh9d6c4h"


async def play_hand(loopback):
    number = loopback.table.hands_dealt
    while loopback.table.deal and loopback.table.hands_dealt == number:
        await loopback.act(("Check", "Call", "Stand pat"))
    await loopback.settle()


async def test_a_player_who_is_watching_gets_one_silent_dm_a_hand_and_costs_no_request(loopback):
    people, log = await loopback.seat(3), loopback.standin.log
    await play_hand(loopback)
    log.reset_totals()
    await loopback.wait(3)
    await play_hand(loopback)
    assert [(log.silent_dms[p], log.notifying_dms[p]) for p in people] == [(1, 0)] * 3
    assert [len(person.sees(person.dm)) for person in people] == [2] * 3
    assert log.global_requests <= len(loopback.table.last.marks) + 2


async def test_a_player_who_looks_away_is_alerted_and_loses_no_time(loopback):
    await loopback.seat(2)
    await loopback.act()
    await loopback.act()
    actor, edited = await loopback.prompt()
    heard, moves = len(actor.notifications), len(loopback.table.deal.marks)
    await loopback.wait(19)
    assert len(actor.notifications) == heard
    await loopback.wait(1)
    (alert,) = actor.sees(actor.dm)
    assert actor.notifications[heard:] == [alert] and alert.labels == edited.labels
    assert alert.content.startswith(f"**Your turn to draw** · {ends_in(loopback.club, 60)}")
    await loopback.wait(60 + 29)
    assert len(loopback.table.deal.marks) == moves
    await loopback.wait(1)
    assert loopback.table.deal.marks[-1] is Mark.TIMED_OUT


async def test_a_late_tap_on_the_last_hands_dm_does_not_start_the_clock(loopback):
    await loopback.seat(2)
    player, prompt = await loopback.prompt()
    await player.click(prompt, "Fold")
    await loopback.wait(3)
    await loopback.act("Call")
    await loopback.settle()
    assert loopback.actor is player
    await player.click(prompt, "Fold")
    await loopback.settle()
    assert not loopback.club.clocks.runs_out_at(loopback.table.id)


@pytest.mark.parametrize("by_dm", [True, False])
async def test_only_a_tap_on_this_turns_prompt_starts_the_clock(loopback, by_dm):
    clocks = loopback.club.clocks
    for person in await loopback.seat(2, by_dm):
        if not by_dm:
            await person.click(await loopback.board("My hand"), "My hand")
    caller, earlier = await loopback.prompt()
    await loopback.reach_the_draw()
    await loopback.act("Stand pat")
    _, prompt = await loopback.prompt()
    await caller.click(earlier, "Call 5")
    await loopback.settle()
    assert loopback.actor is caller and not clocks.runs_out_at(loopback.table.id)
    await caller.click(prompt, prompt.labels[-1])
    assert clocks.runs_out_at(loopback.table.id)


async def test_after_a_turn_that_needed_an_alert_the_next_comes_sooner(loopback):
    player, _ = await loopback.seat(2)

    async def is_alerted_after(seconds):
        while loopback.actor is not player:
            await loopback.act(("Check", "Call", "Stand pat"))
        heard = len(player.notifications)
        await loopback.wait(seconds)
        await loopback.act(("Check", "Call", "Stand pat"))
        return len(player.notifications) > heard

    await loopback.act()
    alerted = [await is_alerted_after(seconds) for seconds in (19, 20, 4, 3, 19)]
    assert alerted == [False, True, True, False, False]


async def test_a_tap_between_turns_shows_that_a_player_is_watching_again(loopback):
    player, _ = await loopback.seat(2)
    await loopback.act()
    await loopback.act()
    await loopback.act("Stand pat")
    await loopback.wait(20)
    await loopback.act("Stand pat")
    await loopback.settle()
    await player.click(own := player.sees(player.dm)[-1], own.labels[-1])
    heard = len(player.notifications)
    await loopback.act()
    await loopback.wait(19)
    assert loopback.actor is player and len(player.notifications) == heard


async def test_on_a_short_clock_the_alert_comes_sooner(loopback):
    player, _ = await loopback.seat(2, clock=15)
    await loopback.reach_the_draw()
    await loopback.act("Stand pat")
    await loopback.settle()
    heard = len(player.notifications)
    await loopback.wait(5)
    assert len(player.notifications) == heard + 1


async def test_a_player_whose_token_has_expired_is_alerted_and_loses_no_time(loopback):
    first, _ = await loopback.seat(2)
    await loopback.act()
    await loopback.act()
    await loopback.settle()
    loopback.standin.disruptions.expire_tokens(first)
    await loopback.act("Stand pat")
    await loopback.settle()
    heard = len(first.notifications)
    await loopback.wait(20)
    assert ends_in(loopback.club, 60) in first.notifications[heard].content
    await loopback.wait(59)
    assert loopback.actor is first and not loopback.table.actor.on_time_bank


async def test_an_alert_on_every_turn_can_be_asked_for(loopback):
    first, _ = await loopback.seat(2, deal=False)
    await first.slash(loopback.channel, "settings set", alert_every_turn=True)
    await first.click(await loopback.board("Deal"), "Deal")
    await play_hand(loopback)
    assert len(first.notifications) == 7 and len(first.sees(first.dm)) == 1


@pytest.mark.parametrize("chooses_ahead", [False, True])
async def test_a_mention_does_not_depend_on_a_choice_made_ahead(loopback, chooses_ahead):
    _, second = await loopback.seat(2, by_dm=False)
    await second.slash(loopback.channel, "settings set", alert_every_turn=True)
    if chooses_ahead:
        await second.click(second.find(loopback.channel, button="Check"), "Check")
    await loopback.act()
    await loopback.settle()
    assert len(second.notifications) == 1


async def test_the_panel_carries_on_into_the_next_hand_below_its_table(loopback):
    first, _ = await loopback.seat(2, by_dm=False)
    await loopback.act("Fold")
    await loopback.wait(3)
    newest = first.sees(loopback.channel)[-1]
    assert newest.only_for is first and "Hand 2" in newest.text and newest.attachments
    assert "Last hand: you folded, −5" in newest.text
    assert sum("Rules" in m.labels for m in first.sees(loopback.channel)) == 1


async def test_suits_are_the_applications_own_emojis_which_are_uploaded_once(loopback):
    loopback.club.rng.stack(WHEEL, KING)
    await loopback.standin.until(lambda: len(loopback.standin.emojis) == 4)
    await suit_emojis.upload_missing(loopback.bot)
    _, second = await loopback.seat(2)
    await second.click(second.find(second.dm, button="7♠"), "7♠")
    await loopback.settle()
    (dm,) = second.sees(second.dm)
    assert "7:spades:" in dm.readable_text and "♠" not in dm.content
    assert "7♠" in dm.labels and len(loopback.standin.emojis) == 4
    await loopback.act()
    await loopback.wait(20)
    assert "Throwing: **7♠**" in second.notifications[-1].content, "a notification has no emojis"


async def test_the_dm_ends_as_the_record_and_the_channel_keeps_the_showdown(room):
    room.rng.stack(WHEEL, KING)
    ann, _ = await room.seat("Ann", "Bob")
    await room.check_down()
    await room.wait(3)
    record, _ = ann.dms()
    assert "Hand 1: you −10" in record.content and "**Bob** wins 20 with 7-5 low" in record.content
    assert "7-5 beats your K-Q." in record.content
    assert labels(record) == ["Review", "Share", "Show some…", "Show cards"]
    assert "7♠" in record.attachments[0].description
    kept = next(m for m in room.channel.history() if m.content.startswith("**Hand 1**"))
    assert kept.attachments and labels(kept) == ["Review"]
    await room.act("Fold")
    assert labels(ann.dms()[0]) == ["Review", "Share"]


async def test_share_posts_the_hand_once_as_a_spectator_saw_it(room):
    room.rng.stack(WHEEL, KING)
    ann, _ = await room.seat("Ann", "Bob", pause=600)
    await room.check_down()
    await ann.click("Share")
    await ann.click("Share")
    (shared,) = (m for m in room.channel.history() if "Shared by Ann" in m.content)
    assert "7♠" in shown(shared) and "K♠" not in shown(shared) and shared.flags.silent


async def test_after_a_restart_each_player_has_one_message_with_live_buttons(room):
    ann, bob = await room.seat("Ann", "Bob")
    await room.act("Fold")
    await room.wait(3)
    await room.restart()
    for member in ann, bob:
        record, hand = member.dms()
        assert labels(record) == ["Review", "Share"] and "Hand 2" in hand.content
    await room.act("Call")
    assert last_move(room) == ("call", "tapped")


async def test_a_turn_that_comes_during_an_edit_is_shown_with_no_gap(tmp_path):
    async with open_loopback_room(tmp_path / "club.db", replace(UNPACED, token_gap=5)) as loopback:
        *_, last = await loopback.seat(3)
        tap = await last.click(dm := last.find(last.dm), dm.labels[-1])
        await loopback.wait(5)
        turn_has_come = asyncio.Event()

        async def hold_edits(call, proceed):
            if call.request.method == "PATCH" and tap.token in call.request.path:
                await turn_has_come.wait()
            return await proceed()

        loopback.standin.layers.append(hold_edits)
        await loopback.act()
        await loopback.act()
        turn_has_come.set()
        await loopback.settle()
        assert last.find(last.dm, text="Your turn")


async def test_the_next_prompt_goes_before_the_edits_of_those_who_only_watch(tmp_path):
    tuning = replace(UNPACED, edit_delay=0.05)
    async with open_loopback_room(tmp_path / "club.db", tuning) as loopback:
        _, second, last = await loopback.seat(3, by_dm=False)
        await loopback.wait(1)
        await loopback.act("Raise")
        await loopback.settle()
        assert second.find(loopback.channel, button="Call 15")
        assert not last.find(loopback.channel, text="raises to 20")
        await loopback.wait(0.05)
        assert last.find(loopback.channel, text="raises to 20")


async def test_a_tap_does_not_answer_for_an_alert_that_replaced_its_message_meanwhile(loopback):
    await loopback.seat(2)
    await loopback.act()
    await loopback.act()
    actor, edited = await loopback.prompt()
    await loopback.wait(19.9)
    alert_may_arrive = asyncio.Event()

    async def hold_alert(call, proceed):
        await alert_may_arrive.wait()
        return await proceed()

    loopback.standin.layers.append(hold_alert)
    await loopback.club.clock.advance(0.1, lambda: asyncio.sleep(0))
    async with loopback.club.change():
        received = loopback.bot.wait_for("interaction")
        tap = actor.click(edited, edited.labels[-1])
        await received
        alert_may_arrive.set()
        await loopback.standin.until(lambda: not loopback.standin.current(edited))
    await tap
    await actor.wait_for(actor.dm, text="Throwing")
    assert len(actor.sees(actor.dm)) == 1 and not loopback.standin.log.refusals


@pytest.mark.parametrize("code", [10003, 10015, 50001, 50027])
async def test_a_panel_that_is_refused_is_not_sent_again_and_again(loopback, code):
    first, _ = await loopback.seat(2, by_dm=False)
    await loopback.act("Fold")
    await loopback.settle()
    standin = loopback.standin

    def is_firsts(call):
        return standin.interactions[call["webhook_token"]].user is first

    standin.faults.fail_next(code, "POST", "{webhook_token}", times=5, when=is_firsts)
    await loopback.wait(3)
    await loopback.act()
    await loopback.settle()
    assert standin.faults.injected[code] == 1 and "your turn" in first.notifications[-1].content


async def test_a_last_tap_whose_answer_fails_still_leaves_the_record(loopback):
    first, _ = await loopback.seat(2)
    await first.slash(loopback.channel, "poker close")
    _, prompt = await loopback.prompt()
    loopback.standin.faults.fail_next(10062, "POST", "/callback")
    first.click(prompt, "Fold")
    record = await first.wait_for(first.dm, text="You cashed out", timeout=3)
    assert record.id == prompt.id and not controls(record, *MOVE_ROUTES)


async def test_the_dm_says_that_the_table_is_closing(room):
    ann, bob = await room.seat("Ann", "Bob")
    await ann.slash("poker close")
    assert "The table closes when this hand ends" in bob.dms()[-1].content
    await room.act("Fold")
    assert "You cashed out **505**" in bob.dms()[-1].content


async def test_small_print_comes_last(room):
    def ends_with_its_small_print(message):
        is_small = [line.startswith("-# ") for line in message.content.splitlines()]
        return is_small[-1] and is_small == sorted(is_small)

    ann, _ = await room.seat("Ann", "Bob")
    await room.act("Fold")
    assert "Your stack" in ann.dms()[-1].content and ends_with_its_small_print(ann.dms()[-1])
    await room.wait(3)
    await ann.slash("poker close")
    table = ann.find("My hand")
    assert "The table closes" in table.content and ends_with_its_small_print(table)


async def test_a_hands_dm_says_that_its_tournament_is_paused(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("tournament open")
    for member, button in (ann, "Join"), (bob, "Join"), (ann, "Start"):
        await member.click(button)
    await room.wait(10)
    await ann.slash("tournament pause")
    assert "pot **" in bob.dms()[-1].content
    assert "The tournament is paused, so the clock is stopped" in bob.dms()[-1].content
    await ann.slash("tournament resume")
    assert "paused" not in bob.dms()[-1].content


async def test_players_with_one_name_are_told_apart_and_a_new_nickname_shows_at_once(room):
    first, second = room.member("sam_a", nick="Sam"), room.member("sam_b", nick="Sam")
    await first.slash("poker open")
    for member, button in ((first, "Join"), (second, "Join"), (first, "Deal")):
        await member.click(button)
    assert r"**sam\_a (Sam)** to act" in room.channel.last_message.content
    await (await room.bot.get_guild(room.guild.id).fetch_member(first.id)).edit(nick="Sammy")
    await first.actor.send(room.channel, "renamed")
    assert "Sammy to act" in second.dms()[-1].content


async def test_a_result_says_who_folded_and_what_came_back_uncalled(room):
    ann, bob = await room.seat("Ann", "Bob")
    await room.act("Raise", "Fold")
    assert "Your uncalled 10 came back." in ann.dms()[-1].content
    assert "you folded, −10" in bob.dms()[-1].content and "uncalled" not in bob.dms()[-1].content
