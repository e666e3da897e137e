"""Each of the soak's checks reports the problem that it looks for."""

import time
from io import BytesIO
from itertools import product
from math import inf

import discord
import pytest

from bot.demo.messages import Message
from bot.poker.cards import code, label, labels
from cogs.common import suit_emojis
from cogs.common.failures import DISCORD_FAILURES
from tests.soak.checks import Checks
from tests.soak.live_buttons import LiveButtons
from tests.soak.reading import decision_key
from tests.soak.recorder import Recorder
from tests.soak.simulation import Click, Simulation
from tests.soak.stored_hands import StoredHands
from tests.support.loopback.in_process import open_loopback_room


async def test_a_correct_hand_passes_and_each_fault_is_named(tmp_path, monkeypatch):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        simulation, recorder = Simulation(loopback.standin), Recorder(loopback.standin)
        live_buttons = LiveButtons(loopback.standin, loopback.club.database.path)

        def new_problem():
            stored = StoredHands(loopback.club.database.path)
            found = Checks(stored, simulation, recorder, lambda click: False, set()).problems
            fresh = [problem for problem in found if problem not in known]
            known.extend(fresh)
            return " ".join(fresh)

        known = []
        people = await loopback.seat(3)
        actor, prompt = await loopback.prompt()
        key, click = decision_key(prompt, actor), await loopback.act("Call")
        simulation.decisions[key].moves.add(("call", 0))
        simulation.decisions[key].acknowledge(click)
        assert not new_problem()

        simulation.decisions[key._replace(pot=1)].acknowledge(click)
        assert "is lost" in new_problem()
        await loopback.act("Call")
        assert "was stored" in new_problem()
        await loopback.settle()
        key = decision_key(*reversed(await loopback.prompt()))
        await loopback.wait(20 + 60 + 30)
        # The bot's clock is moved by hand, so no time has passed for the players.
        problem, turn = new_problem(), simulation.alerts.turns[key]
        assert "awake was timed out" in problem and "clock started before" in problem
        assert "unalerted" not in problem and "time bank" not in problem
        turn.alerted_at = inf
        async with loopback.club.change() as change:
            await change.sql.run("UPDATE players SET time_bank_used_after = NULL")
        problem = new_problem()
        assert "timed out unalerted" in problem and "time bank did not start" in problem
        for person in set(people) - {loopback.actor}:
            if dm := person.find(person.dm, button="Stand pat"):
                await person.click(dm, "Stand pat")
        await loopback.act("Stand pat")
        await loopback.wait(4)
        assert "Nobody chose" in new_problem()
        simulation.unanswered.append(Click(1, time.monotonic(), 0, 0, "td:bet", []))
        assert "Nothing kept the bot" in new_problem()

        hand, channels = loopback.table.deal.hand, loopback.bot.channels
        await suit_emojis.upload_missing(loopback.bot)
        plain = labels(hand.cards[0][:1])
        with_emoji = suit_emojis.with_suit_emojis(loopback.bot, labels(hand.cards[0][1:2]))
        assert "<:" in with_emoji
        for card, channel in product([plain, with_emoji], [actor.dm, loopback.channel]):
            await channels.get(channel.id).send(f"{card}\n-# <#{loopback.channel.id}> Hand 1")
            assert "where they are hidden" in new_problem()
        picture = discord.File(BytesIO(b""), "table.png", description=labels(hand.cards[0][2:3]))
        await channels.get(loopback.channel.id).send("Hand 1", file=picture)
        assert "where they are hidden" in new_problem()
        own = hand.cards[loopback.table.position_of(loopback.table.actor.player)]
        own = suit_emojis.with_suit_emojis(loopback.bot, labels(own))
        await channels.get(loopback.actor.dm.id).send(f"{own}\n-# <#{loopback.channel.id}> Hand 1")
        assert not new_problem()
        await channels.get(actor.dm.id).send("7<:renamed:1>")
        assert "cannot be read" in new_problem()

        assert not live_buttons.problems()
        actor, dm = await loopback.prompt()
        loopback.standin.post(Message(actor.dm, dm.author), {"components": dm.components}, {})
        assert "has 2 DMs with move buttons" in live_buttons.problems()[0]

        monkeypatch.setattr("tests.soak.recorder.IN_FLIGHT_SECONDS", 0)
        for _ in range(2):
            with pytest.raises(DISCORD_FAILURES):
                await channels.get(1).send("Hello")
        assert "and again" in new_problem()


async def test_a_finished_hand_is_checked_in_the_history_a_recap_and_a_phh_file(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        simulation, recorder = Simulation(loopback.standin), Recorder(loopback.standin)
        await loopback.seat(2)
        folder, _ = await loopback.prompt()
        others = loopback.table.deal.hand.cards[1 - loopback.table.deal.hand.actor]
        await loopback.act("Fold")
        await loopback.settle()
        review = await folder.slash(loopback.channel, "history", hand="1").reply()
        await folder.click(review, "Download PHH").reply()

        def leaks():
            stored = StoredHands(loopback.club.database.path)
            checks = Checks(stored, simulation, recorder, lambda click: False, set())
            assert checks.counts["requests with cards checked: PHH"]
            return [problem for problem in checks.problems if "hidden" in problem]

        assert not leaks()
        dm, phh = loopback.bot.channels.get(folder.dm.id), f"'d dh p1 {code(others)}'".encode()
        await dm.send(f"Hand #1: {labels(others[:1])}")
        await dm.send("Hand #1 as PHH", file=discord.File(BytesIO(phh), "hand.phh"))
        await dm.send(f"**Best hand:** Ann's\n-# {labels(others)} · Triple Draw · hand 1")
        assert len(leaks()) == 3


async def test_a_recap_for_a_deleted_channel_is_checked_against_the_hand_that_it_names(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        recorder, channel = Recorder(loopback.standin), loopback.channel
        loopback.standin.delete_channel(channel)
        with pytest.raises(discord.NotFound):
            await loopback.bot.get_partial_messageable(channel.id).send(
                "**Best hand:** Ann's\n-# 7♥ · Triple Draw · hand 1"
            )
        assert [(seen.kind, seen.hand_id) for seen in recorder.cards_sent] == [("recap", 1)]


async def test_of_a_partly_shown_hand_only_what_its_player_chose_may_be_sent(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        simulation, recorder = Simulation(loopback.standin), Recorder(loopback.standin)
        await loopback.seat(2)
        folder, _ = await loopback.prompt()
        first, second, *_ = loopback.table.deal.hand.cards[loopback.table.deal.hand.actor]
        await loopback.act("Fold")
        await loopback.settle()
        form = await folder.click(folder.find(folder.dm, button="Show some…"), "Show some…")
        await folder.submit(form, f"Only {label(first)}")
        await loopback.wait(4)

        def problems():
            stored = StoredHands(loopback.club.database.path)
            checks = Checks(stored, simulation, recorder, lambda click: False, set())
            assert checks.counts["requests with cards checked: shown"]
            return [each for each in checks.problems if "hidden" in each or "to show" in each]

        assert problems() == ["Hand 1 shows cards that nobody chose to show"]
        simulation.chosen_to_show[loopback.table.id, 1, folder.id].add(label(first))
        assert not problems()
        channel = loopback.bot.channels.get(loopback.channel.id)
        await channel.send(f"Hand 1: {label(second)}")
        await channel.send(f"👀 In hand 1, Ann showed\n{label(second)}")
        assert len(problems()) == 2
