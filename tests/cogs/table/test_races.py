"""Clicks at once, late and out of order, and a Discord that fails: on the stand-in."""

import asyncio
import logging
import random
from dataclasses import replace

import pytest

from bot.club.tables import turns
from bot.demo.interactions import Answer, Interaction, Kind
from bot.demo.wire import Permission
from bot.poker.cards import label
from bot.store.hands import Mark
from cogs.kit import reach
from tests.loopback.lounge import open_lounge
from tests.soak.reading import CARD, cards_of
from tests.support.books import holdings


@pytest.fixture
async def lounge(tmp_path):
    async with open_lounge(tmp_path / "club.db") as lounge:
        yield lounge


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(reach, "RECENT_SECONDS", 0)
    monkeypatch.setattr(reach, "PATIENCE_SECONDS", 0.2)


async def twice(person, message, button):
    return await asyncio.gather(person.click(message, button), person.click(message, button))


async def refusal(click):
    told = await click.reply()
    assert told.only_for is click.user
    return told.content


def thrown(lounge):
    return {label(card) for card in lounge.table.deal.hand.swaps[-1].thrown}


async def test_each_button_clicked_twice_at_once_acts_once(lounge):
    first, _ = await lounge.seat(2, deal=False)
    third = lounge.add("Third")
    await twice(third, await lounge.board("Join"), "Join")
    assert (await holdings(lounge.club))["Third"] == (4500, 500)

    await twice(third, await lounge.board("Leave"), "Leave")
    assert (await holdings(lounge.club))["Third"] == (5000, 0)

    await third.slash(lounge.channel, "poker join", buy_in="100")
    await twice(third, await lounge.board("Rebuy"), "Rebuy")
    assert (await holdings(lounge.club))["Third"] == (4500, 500)

    await twice(first, await lounge.board("Deal"), "Deal")
    assert lounge.table.hands_dealt == 1

    await lounge.reach_the_draw()
    clicks = await twice(*await lounge.prompt(), "Draw ")
    assert len(lounge.table.deal.hand.swaps) == 1
    await lounge.rig.until(lambda: any(click.replies for click in clicks))
    assert "out of date" in await refusal(next(click for click in clicks if click.replies))


@pytest.mark.parametrize("by_dm", [True, False])
async def test_the_cards_thrown_are_those_shown_however_the_answers_cross(lounge, by_dm):
    await lounge.seat(2, by_dm)
    await lounge.reach_the_draw()
    actor, prompt = await lounge.prompt()
    picks, _ = cards_of(prompt)
    wanted, delays = list(picks)[:3], [0.06, 0.03, 0]

    async def first_comes_last(call, proceed):
        if call.route.endswith("/callback") and delays:
            await asyncio.sleep(delays.pop(0))
        return await proceed()

    lounge.rig.layers.insert(0, first_comes_last)
    await asyncio.gather(*(actor.click(prompt, picks[card].id) for card in wanted))
    too_soon = actor.click(prompt, "Stand pat")
    assert "nothing was thrown" in await refusal(too_soon)
    await lounge.settle()
    shown = lounge.rig.current(prompt)
    assert cards_of(shown)[1] == set(wanted)
    await actor.click(shown, "Draw 3")
    assert thrown(lounge) == set(wanted)


async def test_stale_clicks_and_other_peoples_buttons_change_nothing(lounge):
    await lounge.seat(3)
    actor, old = await lounge.prompt()
    await lounge.act()
    _, prompt = await lounge.prompt()
    before = lounge.table
    assert "out of date" in await refusal(actor.click(old, "Fold"))
    forged = replace(await lounge.board("Join"), components=prompt.components)
    for intruder in actor, lounge.add("Passer-by"):
        assert "another player's" in await refusal(intruder.click(forged, "Fold"))
    assert lounge.table is before


async def test_a_click_is_answered_when_its_handler_fails_or_is_slow(lounge, monkeypatch):
    await lounge.seat(2)
    actor, prompt = await lounge.prompt()
    with monkeypatch.context() as broken:
        broken.setattr(turns, "bet", lambda *_: 1 / 0)
        assert "No chips are lost" in await refusal(actor.click(prompt, "Call"))
    async with lounge.club.change():
        arrived = lounge.bot.wait_for("interaction")
        click = actor.click(prompt, "Call")
        await arrived
        await asyncio.sleep(0)
        await lounge.wait(2)
        assert (await click).answer is Answer.DEFERRED_UPDATE
    await lounge.rig.until(lambda: "Call 5" not in lounge.rig.current(prompt).labels)
    assert lounge.table.deal.marks == [Mark.TAPPED]


async def test_an_answer_survives_a_dropped_connection(lounge):
    await lounge.seat(2, by_dm=False)
    for fault in "reset", "lost":
        actor, board = lounge.actor, await lounge.board("Sit out")
        lounge.rig.faults.fail_next(fault, "POST", "/callback")
        click = actor.click(board, "My hand")
        panel = await click.reply()
        await lounge.rig.until(lambda: len(actor_panels(lounge)) == 1)
        assert click.replies == actor_panels(lounge) == [panel]


def actor_panels(lounge):
    return [m for m in lounge.actor.sees(lounge.channel) if m.only_for and m.controls]


async def test_a_tap_on_a_panel_that_is_being_replaced_leaves_the_new_one(lounge):
    await lounge.seat(2, by_dm=False)
    actor, old = await lounge.prompt()
    new = await actor.click(await lounge.board("Sit out"), "My hand").reply()
    await lounge.rig.until(lambda: not lounge.rig.current(old))
    await actor.click(old, "Call")
    await lounge.settle()
    assert "Your turn" not in lounge.rig.current(new).content
    assert lounge.table.deal.marks == [Mark.TAPPED]


async def test_a_silent_gateway_times_nobody_out_and_is_dialled_again(lounge, impatient):
    await lounge.seat(2)
    lounge.rig.mishaps.silence_gateway()
    await lounge.wait(60)
    await lounge.rig.until(lambda: lounge.rig.gateway.resumes)
    assert lounge.table.deal.marks == []


async def test_an_outage_times_nobody_out_but_silence_afterwards_does(lounge, impatient):
    await lounge.seat(3, by_dm=False, clock=10)
    lounge.rig.faults.outage = "reset"
    await lounge.wait(10)
    assert lounge.table.deal.marks == []
    lounge.rig.faults.calm()
    reach.PATIENCE_SECONDS = 3
    await lounge.wait(10)
    assert lounge.table.deal.marks == [Mark.TIMED_OUT]


async def test_a_player_whose_click_went_unanswered_gets_a_fresh_clock(lounge):
    await lounge.seat(3, by_dm=False, clock=10)
    lounge.rig.faults.fail_next("reset", "POST", "/callback", times=2)
    lounge.actor.click(await lounge.board("Sit out"), "My hand")
    await lounge.bot.wait_for("interaction")
    while lounge.rig.faults.injected["reset"] < 2:
        await asyncio.sleep(0.01)
    await lounge.wait(19)
    assert lounge.table.deal.marks == []
    await lounge.wait(1)
    assert lounge.table.deal.marks == [Mark.TIMED_OUT]


async def test_nobody_is_timed_out_while_the_bot_is_out_of_the_server(lounge):
    await lounge.seat(2, by_dm=False, clock=10)
    removed = lounge.bot.wait_for("guild_remove")
    lounge.rig.mishaps.remove_bot(lounge.guild)
    await removed
    await lounge.wait(60)
    assert lounge.table.deal.marks == []
    assert sum(lounge.rig.log.refusals.values()) == 1


async def test_a_player_whose_channel_is_deleted_is_refunded_and_not_timed_out(lounge):
    await lounge.seat(2, by_dm=False, clock=10)
    lost = lounge.bot.wait_for("channel_lost")
    lounge.rig.delete_channel(lounge.channel)
    await lost
    await lounge.wait(30)
    assert lounge.table.deal.marks == []
    await lounge.wait(5 * 60)
    assert set((await holdings(lounge.club)).values()) == {(5000, 0)}


async def test_a_mention_deleted_while_the_bot_was_away_is_posted_again(lounge):
    await lounge.seat(2, by_dm=False)
    actor, rig = lounge.actor, lounge.rig
    removed = lounge.bot.wait_for("guild_remove")
    invite = rig.mishaps.remove_bot(lounge.guild)
    await removed
    rig.delete(actor.find(lounge.channel, text="your turn to act"))
    invite()
    assert (await actor.wait_for(lounge.channel, text="your turn to act")).pings == {actor.id}


async def test_a_click_mends_a_channel_whose_permissions_came_back_unannounced(lounge):
    await lounge.seat(2)
    lounge.rig.mishaps.deny(lounge.channel, Permission.VIEW_CHANNEL)
    board = await lounge.board("Sit out")
    await lounge.reach_the_draw()
    await lounge.settle()
    assert lounge.rig.current(board) is board
    lounge.channel.overwrites.clear()
    await lounge.actor.click(board, "My hand")
    await lounge.actor.wait_for(lounge.channel, button="Sit out", text="First draw")


async def test_seven_players_draw_five_cards_three_times(lounge):
    await lounge.seat(7, seats=7)
    while lounge.table.deal:
        if not lounge.table.deal.hand.drawing:
            await lounge.act()
            continue
        actor, prompt = await lounge.prompt()
        picks, _ = cards_of(prompt)
        await asyncio.gather(*(actor.click(prompt, pick.id) for pick in picks.values()))
        await actor.click(await actor.wait_for(actor.dm, button="Draw 5"), "Draw 5")
    record = lounge.table.last.record
    assert [len(swap.served) for swap in record.swaps] == [5] * 21
    assert len({card for place in range(7) for card in record.final_cards(place)}) == 35
    await holdings(lounge.club)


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


async def test_any_button_id_gets_a_clear_answer_and_no_chip_is_lost(lounge, caplog):
    people = await lounge.seat(3, game="single-draw")
    board, dice = await lounge.board("Sit out"), random.Random(1)
    routes = lounge.bot.router._routes
    # Those that give up a seat come last, so that the rest meet a hand in play.
    for name in sorted([*routes] * ROUNDS, key=lambda name: name in ("leave", "sitout")):
        table = lounge.table
        person = lounge.actor if table.actor and dice.random() < 0.7 else dice.choice(people)
        source = dice.choice([board, person.find(person.dm), person.find(person.dm)])
        data = {"custom_id": forged_id(dice, name, routes[name][1], table), "component_type": 2}
        await Interaction(lounge.rig, Kind.COMPONENT, person, source.channel, data, source).send()
        assert not [record for record in caplog.records if record.levelno >= logging.ERROR], data
    public = (request.text for request in lounge.rig.log if not request.only_for)
    assert not [text for text in public if " · pot **" in text and CARD.search(text)]
    await holdings(lounge.club)
