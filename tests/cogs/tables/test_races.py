"""Clicks at once, late and out of order, and a Discord that fails: on the stand-in."""

import asyncio
import logging
import random
from dataclasses import replace

import pytest

from bot.club.tables import turns
from bot.demo.interactions import Answer, Interaction, InteractionKind
from bot.demo.protocol import Permission
from bot.poker.cards import label
from bot.store.hands import Mark
from cogs.common import connection
from tests.soak.reading import CARD, cards_of
from tests.support.books import holdings


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "RECENT_SECONDS", 0)
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0.2)


async def twice(person, message, button):
    return await asyncio.gather(person.click(message, button), person.click(message, button))


async def refusal(click):
    told = await click.reply()
    assert told.only_for is click.user
    return told.content


async def handlers_finished():
    """Wait until the bot is done with every click that it has received."""
    tasks = asyncio.all_tasks()
    await asyncio.gather(*(t for t in tasks if t.get_name() == "discord.py: on_interaction"))


def thrown(loopback):
    return {label(card) for card in loopback.table.deal.hand.swaps[-1].thrown}


async def test_each_button_clicked_twice_at_once_acts_once(loopback):
    first, _ = await loopback.seat(2, deal=False)
    third = loopback.add("Third")
    await twice(third, await loopback.board("Join"), "Join")
    assert (await holdings(loopback.club))["Third"] == (4500, 500)

    await twice(third, await loopback.board("Leave"), "Leave")
    assert (await holdings(loopback.club))["Third"] == (5000, 0)

    await third.slash(loopback.channel, "poker join", buy_in="100")
    await twice(third, await loopback.board("Rebuy"), "Rebuy")
    assert (await holdings(loopback.club))["Third"] == (4500, 500)

    await twice(first, await loopback.board("Deal"), "Deal")
    assert loopback.table.hands_dealt == 1

    await loopback.reach_the_draw()
    drawer, prompt = await loopback.prompt()
    await twice(drawer, prompt, "Draw ")
    assert len(loopback.table.deal.hand.swaps) == 1
    await drawer.wait_for(drawer.dm, text="for an earlier draw", button="Rules")


@pytest.mark.parametrize("by_dm", [True, False])
async def test_the_cards_thrown_are_those_shown_however_the_answers_cross(loopback, by_dm):
    await loopback.seat(2, by_dm)
    await loopback.reach_the_draw()
    actor, prompt = await loopback.prompt()
    picks, _ = cards_of(prompt)
    wanted = list(picks)[:3]

    async def first_comes_last(call, proceed):
        if call.route.endswith("/callback"):
            await asyncio.gather(*(tap for tap in taps if tap.id > call.id("interaction")))
        return await proceed()

    loopback.standin.layers.insert(0, first_comes_last)
    taps = [actor.click(prompt, picks[card].id) for card in wanted]
    await asyncio.gather(*taps)
    await actor.click(prompt, "Stand pat")
    await loopback.settle()
    shown = loopback.standin.current(prompt)
    assert "nothing was thrown" in shown.content
    assert cards_of(shown)[1] == set(wanted)
    await actor.click(shown, "Draw 3")
    assert thrown(loopback) == set(wanted)


async def test_stale_clicks_and_other_peoples_buttons_change_nothing(loopback):
    await loopback.seat(3)
    actor, old = await loopback.prompt()
    await loopback.act()
    _, prompt = await loopback.prompt()
    before = loopback.table
    await actor.click(old, "Fold")
    await actor.wait_for(actor.dm, text="for an earlier turn", button="Rules")
    forged = replace(await loopback.board("Join"), components=prompt.components)
    for intruder in actor, loopback.add("Passer-by"):
        assert "another player's" in await refusal(intruder.click(forged, "Fold"))
    assert loopback.table is before


async def test_an_old_call_after_a_raise_pays_nothing_and_leaves_the_present_buttons(loopback):
    await loopback.seat(2)
    actor, old = await loopback.prompt()
    await loopback.act()
    await loopback.act("Raise")
    await actor.click(old, "Call 5")
    await actor.wait_for(actor.dm, text="for an earlier turn", button="Rules")
    assert loopback.table.deal.hand.bets == [20, 10]
    assert "Call 10" in (await loopback.prompt())[1].labels


async def test_a_click_is_answered_when_its_handler_fails_or_is_slow(loopback, monkeypatch):
    await loopback.seat(2)
    actor, prompt = await loopback.prompt()
    with monkeypatch.context() as broken:
        broken.setattr(turns, "bet", lambda *_: 1 / 0)
        assert "No chips are lost" in await refusal(actor.click(prompt, "Call"))
    async with loopback.club.change():
        arrived = loopback.bot.wait_for("interaction")
        click = actor.click(prompt, "Call")
        await arrived
        await asyncio.sleep(0)
        await loopback.wait(2)
        assert (await click).answer is Answer.DEFERRED_UPDATE
    await loopback.standin.until(lambda: "Call 5" not in loopback.standin.current(prompt).labels)
    assert loopback.table.deal.marks == [Mark.TAPPED]


async def test_an_answer_survives_a_dropped_connection(loopback):
    await loopback.seat(2, by_dm=False)
    for fault in "reset", "lost":
        actor, board = loopback.actor, await loopback.board("Sit out")
        loopback.standin.faults.fail_next(fault, "POST", "/callback")
        click = actor.click(board, "My hand")
        panel = await click.reply()
        await loopback.standin.until(lambda: len(actor_panels(loopback)) == 1)
        # By id, since its picture follows in an edit.
        assert [each.id for each in (*click.replies, *actor_panels(loopback))] == [panel.id] * 2


def actor_panels(loopback):
    return [m for m in loopback.actor.sees(loopback.channel) if m.only_for and "Rules" in m.labels]


async def test_a_tap_on_a_panel_that_is_being_replaced_leaves_the_new_one(loopback):
    await loopback.seat(2, by_dm=False)
    actor, old = await loopback.prompt()
    new = await actor.click(await loopback.board("Sit out"), "My hand").reply()
    await loopback.standin.until(lambda: not loopback.standin.current(old))
    await actor.click(old, "Call")
    await loopback.settle()
    assert "Your turn" not in loopback.standin.current(new).content
    assert loopback.table.deal.marks == [Mark.TAPPED]


async def test_a_silent_gateway_times_nobody_out_and_is_reconnected(loopback, impatient):
    await loopback.seat(2)
    loopback.standin.disruptions.silence_gateway()
    await loopback.wait(60)
    await loopback.standin.until(lambda: loopback.standin.gateway.resumes)
    assert loopback.table.deal.marks == []


async def test_an_outage_times_nobody_out_but_silence_afterwards_does(loopback, impatient):
    await loopback.seat(3, by_dm=False, clock=10)
    loopback.standin.faults.outage = "reset"
    await loopback.wait(10)
    assert loopback.table.deal.marks == []
    loopback.standin.faults.calm()
    connection.PATIENCE_SECONDS = 3
    await loopback.wait(1)
    assert loopback.club.online and loopback.table.deal.marks == []
    await loopback.wait(10)
    assert loopback.table.deal.marks == [Mark.TIMED_OUT]


async def test_a_player_whose_click_went_unanswered_gets_a_fresh_clock(loopback):
    await loopback.seat(3, by_dm=False, clock=10)
    loopback.standin.faults.fail_next("reset", "POST", "/callback", times=2)
    loopback.actor.click(await loopback.board("Sit out"), "My hand")
    await loopback.bot.wait_for("interaction")
    await handlers_finished()
    assert loopback.standin.faults.injected["reset"] == 2
    await loopback.wait(19)
    assert loopback.table.deal.marks == []
    await loopback.wait(1)
    assert loopback.table.deal.marks == [Mark.TIMED_OUT]


async def test_nobody_is_timed_out_while_the_bot_is_out_of_the_server(loopback):
    await loopback.seat(2, by_dm=False, clock=10)
    removed = loopback.bot.wait_for("guild_remove")
    loopback.standin.disruptions.remove_bot(loopback.guild)
    await removed
    await loopback.wait(60)
    assert loopback.table.deal.marks == []
    assert sum(loopback.standin.log.refusals.values()) == 3, "the channel, and each player's DM"
    await loopback.wait(30 * 60)
    assert sorted((await holdings(loopback.club)).values()) == [(4995, 0), (5005, 0)]


async def test_a_mention_deleted_while_the_bot_was_away_is_posted_again(loopback):
    await loopback.seat(2, by_dm=False)
    await loopback.wait(20)
    actor, standin = loopback.actor, loopback.standin
    removed = loopback.bot.wait_for("guild_remove")
    invite = standin.disruptions.remove_bot(loopback.guild)
    await removed
    standin.delete(actor.find(loopback.channel, text="your turn to act"))
    invite()
    assert (await actor.wait_for(loopback.channel, text="your turn to act")).pings == {actor.id}


async def test_a_click_detects_permissions_that_came_back_with_no_event(loopback):
    await loopback.seat(2)
    loopback.standin.disruptions.deny(loopback.channel, Permission.VIEW_CHANNEL)
    board = await loopback.board("Sit out")
    await loopback.reach_the_draw()
    await loopback.settle()
    assert loopback.standin.current(board) is board
    loopback.channel.overwrites.clear()
    await loopback.actor.click(board, "My hand")
    await loopback.actor.wait_for(loopback.channel, button="Sit out", text="First draw")


async def test_seven_players_draw_five_cards_three_times(loopback):
    def has_five_marked(message):
        return "Draw 5" in message.labels

    await loopback.seat(7, seats=7)
    while loopback.table.deal:
        if not loopback.table.deal.hand.drawing:
            await loopback.act()
            continue
        actor, prompt = await loopback.prompt()
        picks, _ = cards_of(prompt)
        await asyncio.gather(*(actor.click(prompt, pick.id) for pick in picks.values()))
        await actor.click(await actor.wait_for(actor.dm, where=has_five_marked), "Draw 5")
    record = loopback.table.last.record
    assert [len(swap.served) for swap in record.swaps] == [5] * 21
    assert len({card for place in range(7) for card in record.final_cards(place)}) == 35
    await holdings(loopback.club)


ROUNDS = 4
ODD = ["", "x", "-1", "0", "7", "31", "999", str(2**63 - 1), str(2**63), "1.5", "٣", "<@1>"]


def forged_id(dice, name, readers, table):
    """Mostly plausible, so that it gets past the first checks."""
    likely = [table.id, table.actor.player if table.actor else 1, table.turn, 1, 1, 0, 0, 0]
    arguments = [
        dice.choice(
            ODD if dice.random() < 0.25 else [*getattr(read, "__members__", {}).values()] or [usual]
        )
        for read, usual in zip(readers, likely, strict=False)
    ]
    return ":".join(map(str, ["td", name, *arguments, *["1"] * (dice.random() < 0.05)]))


async def test_any_button_id_gets_a_clear_answer_and_no_chip_is_lost(loopback, caplog):
    people = await loopback.seat(3, game="single-draw")
    board, dice = await loopback.board("Sit out"), random.Random(1)
    routes = loopback.bot.router._routes
    # Those that give up a seat come last, so that the rest meet a hand in play.
    for name in sorted([*routes] * ROUNDS, key=lambda name: name in ("leave", "sitout")):
        table = loopback.table
        person = loopback.actor if table.actor and dice.random() < 0.7 else dice.choice(people)
        source = dice.choice([board, person.find(person.dm), person.find(person.dm)])
        data = {"custom_id": forged_id(dice, name, routes[name][1], table), "component_type": 2}
        await Interaction(
            loopback.standin, InteractionKind.COMPONENT, person, source.channel, data, source
        ).send()
        assert not [record for record in caplog.records if record.levelno >= logging.ERROR], data
    public = (request.text for request in loopback.standin.log if not request.only_for)
    assert not [text for text in public if " · pot **" in text and CARD.search(text)]
    await holdings(loopback.club)
