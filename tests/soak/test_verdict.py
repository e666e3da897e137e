"""The soak's verdict notices each thing that it is there to notice."""

import time

import pytest

from bot.poker.cards import labels
from cogs.kit.failures import DISCORD_FAILURES
from tests.loopback.lounge import open_lounge
from tests.soak import witness as witnesses
from tests.soak.crowd import Click, Crowd
from tests.soak.reading import spot_of
from tests.soak.verdict import Books, Verdict
from tests.soak.witness import Witness


async def test_a_sound_hand_passes_and_each_fault_is_named(tmp_path, monkeypatch):
    async with open_lounge(tmp_path / "club.db") as lounge:
        crowd, witness = Crowd(lounge.rig), Witness(lounge.rig)

        def new_problem():
            books = Books(lounge.club.database.path)
            found = Verdict(books, crowd, witness, lambda click: False, set()).problems
            fresh = [problem for problem in found if problem not in known]
            known.extend(fresh)
            return " ".join(fresh)

        known = []
        await lounge.seat(3)
        actor, prompt = await lounge.prompt()
        spot, click = spot_of(prompt, actor), await lounge.act("Call")
        crowd.decisions[spot].moves.add(("call", 0))
        crowd.decisions[spot].acknowledge(click)
        assert not new_problem()

        crowd.decisions[spot._replace(pot=1)].acknowledge(click)
        assert "is lost" in new_problem()
        await lounge.act("Call")
        assert "was stored" in new_problem()
        await lounge.settle()
        await lounge.wait(60)
        assert "awake was timed out" in new_problem()
        crowd.unanswered.append(Click(1, time.monotonic(), 0, 0, "td:bet", []))
        assert "Nothing kept the bot" in new_problem()

        hand, channels = lounge.table.deal.hand, lounge.bot.channels
        leak = f"<#{lounge.channel.id}> Hand 1 {labels(hand.cards[0][:1])}"
        for place in actor.dm, lounge.channel:
            await channels.get(place.id).send(leak)
            assert "where they are hidden" in new_problem()

        monkeypatch.setattr(witnesses, "UNDER_WAY_SECONDS", 0)
        for _ in range(2):
            with pytest.raises(DISCORD_FAILURES):
                await channels.get(1).send("Hello")
        assert "and again" in new_problem()
