"""Each of the soak's checks of outages reports the problem that it looks for."""

from collections import Counter
from copy import deepcopy

from bot.club.tournaments.state import Ending
from bot.store.hands import Mark
from tests.cogs.nights.support import HOUR, evening, sit_down, wait
from tests.soak.outage_checks import OutageChecks, SavedGames


async def test_a_correct_outage_passes_and_each_fault_is_named(room):
    members = await evening(room, 2, length="1h")
    await sit_down(room, *members)
    elsewhere = room.guild.create_text_channel("other")
    await members[0].slash("tournament open", channel=elsewhere)
    for member in members:
        await member.click("Join", channel=elsewhere)
    await members[0].click("Start", channel=elsewhere)
    await wait(room, 10)
    before = SavedGames.read(room.database)
    await room.restart(down_for=8 * HOUR)
    called = SavedGames.read(room.database)
    assert called.awaited_users == {member.id for member in members}

    def problems(kind=None, **changes):
        checks, later = OutageChecks(Counter()), deepcopy(called)
        for name, value in changes.items():
            setattr(getattr(later, kind)[1], name, value)
        checks.check_roll_calls(called, later)
        checks.compare("stop", 8 * HOUR, before, later)
        return " ".join(checks.problems)

    assert not problems()
    assert "dealt a hand" in problems("tables", hands_dealt=2)
    deal = deepcopy(called.tables[1].deal)
    deal.marks.append(Mark.TIMED_OUT)
    assert "clock ran out" in problems("tables", deal=deal)
    assert "ran during a roll call" in problems("tournaments", played=30)
    assert "ran on" in problems("tournaments", played=8 * HOUR)
    assert "ended as" in problems("tournaments", ending=Ending.LEFT_UNFINISHED)
    assert "put off by 0 s" in problems("nights", paused_seconds=0)


async def test_a_table_that_closes_as_idle_is_named(room):
    await room.member("Ann").open("poker open")
    await wait(room, HOUR)
    checks = OutageChecks(Counter())
    for message in room.channel.history():
        checks.see("UPDATE", message)
    assert len(checks.problems) == 1
