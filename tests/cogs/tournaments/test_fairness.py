"""What entrants are promised, what they are told, and what earns points."""

import pytest

from bot.club.tournaments.state import LEAST_HANDS_FOR_POINTS, SECONDS_TO_LEAVE, Stage
from bot.store.standings import sessions, tallies
from tests.club.tournaments.field import BEST, GOOD, WALLET, WORST
from tests.cogs.game_settings.test_panel import change
from tests.cogs.nights.support import FRIDAY, fold_around, pinged, posts, schedule, wait, wait_until
from tests.cogs.tournaments.test_commands import gather, live, lobby_of
from tests.support.books import holdings
from tests.support.discord_room import said


async def test_after_a_change_entrants_have_a_minute_to_leave(room):
    ann, bob, _ = await gather(room, 3, start=False)
    await change(ann, clock=10)
    (told,) = posts(room, "Seconds a turn: **10** (was 60)")
    assert pinged(told) == {"P1", "P2"}
    assert "get a minute to leave" in said(await ann.click("Start", lobby_of(room)))
    await bob.click("Leave", told)
    assert (await holdings(room.club))["P1"] == (WALLET, 0)
    await room.restart(down_for=SECONDS_TO_LEAVE)
    await room.wait(SECONDS_TO_LEAVE - 5)
    assert "the start waits for P2" in lobby_of(room).content
    await room.wait(5)
    await ann.click("Start", lobby_of(room))
    assert len(room.table().seats) == 2


async def test_it_starts_sooner_if_all_agree_to_the_latest_change(room):
    ann, bob = await gather(room, 2, start=False)
    await change(ann, stack="100")
    await bob.click("Agree")
    await change(ann, payouts="60/40")
    older, newer = posts(room, "unless you all **Agree**")
    assert "changed again" in said(await bob.click("Agree", older))
    assert "get a minute to leave" in said(await ann.click("Start", lobby_of(room)))
    await bob.click("Agree", newer)
    await ann.click("Start", lobby_of(room))
    assert room.table()


async def test_a_set_start_also_waits_after_a_change(room):
    host, _ = await schedule(room, format="turbo")
    await wait_until(room, FRIDAY)
    for member in (host, room.member("Bob")):
        await member.click("Join", lobby_of(room))
    await wait_until(room, live(room).starts_at - 1)
    await change(host, game="badugi")
    await wait(room, SECONDS_TO_LEAVE - 1)
    assert live(room).stage is Stage.LOBBY
    await wait(room, 1)
    assert room.table()


async def points(room):
    sql = room.club.database.reader
    session = await sessions.find(sql, ("tournament", 1))
    scored = await tallies.by_player(sql, tallies.of_session(session.id), tallies.TOURNAMENT)
    return sorted(tally.points for tally in scored.values())


async def agree_a_deal(room, members):
    await members[0].click("Offer a deal", lobby_of(room))
    for member in members:
        await member.click("Agree", channel=room.channel)


async def knock_out_one(room, members):
    """Of three or four. Give the player who is out, and those who are left."""
    room.rng.stack(BEST, WORST, GOOD, *["9d9h9sTcTd"] * (len(members) - 3))
    await room.wait(3)
    await room.act(*["Fold"] * (len(members) - 2), "All-in", "All-in", "Call")
    await room.check_down()
    (out,) = (member for member in members if live(room).entry_of(member.player).out)
    return out, [member for member in members if member is not out]


@pytest.mark.parametrize(
    ("hands", "scored"), [(1, [0] * 4), (LEAST_HANDS_FOR_POINTS, [1, 2, 2, 2])]
)
async def test_a_deal_gives_no_points_over_those_who_share_in_it(room, hands, scored):
    members = await gather(room, 4, buy_in="0", game="single-draw")
    _, left = await knock_out_one(room, members)
    for _ in range(hands - 1):
        await wait(room, 3)
        await fold_around(room.club, room.table().id)
    await room.settle()
    await agree_a_deal(room, left)
    assert await points(room) == scored
    (result,) = posts(room, "🥇")
    assert ("under 20 hands gives no season points" in result.content) == (hands == 1)


@pytest.mark.parametrize(
    ("entrants", "settings", "promise"),
    [
        (3, {}, "late entry and one re-entry in"),
        (3, {"payouts": "50/30/20"}, "late entry in"),
        (2, {}, "late entry in"),
        (3, {"players": 3}, "· one re-entry in"),
        (2, {"players": 2}, "a turn · a 5-minute break"),
    ],
)
async def test_the_lobby_promises_only_ways_in_that_can_be_used(room, entrants, settings, promise):
    host, *_ = await gather(room, entrants, start=False, **settings)
    assert promise in lobby_of(room).content
    await host.click("Start", lobby_of(room))
    await room.wait(1)
    assert ("re-entry" in lobby_of(room).content) == ("re-entry" in promise)


async def test_a_reentry_closes_a_vote_with_its_reason_and_its_player_is_told_the_result(room):
    members = await gather(room, 3, game="single-draw")
    out, (ann, bob) = await knock_out_one(room, members)
    await ann.click("Offer a deal", lobby_of(room))
    await out.click("Re-enter", lobby_of(room))
    assert posts(room, "A player has bought in, so the question")
    (told,) = posts(room, f"play goes on. **{out.name}** has bought in")
    assert pinged(told) == {"P0", "P1", "P2"}
    await agree_a_deal(room, [bob, ann, out])
    assert "You finish in place **2** of 3, and take" in out.dms()[-1].content
    assert [len(member.dms()) for member in (ann, bob, out)] == [1, 1, 2]


@pytest.mark.parametrize(
    ("entrants", "settings", "words"),
    [
        (9, {"hours": 0.5}, "30 minutes is too short for 9 players: expect about **50 minutes**"),
        (2, {"stack": "200"}, "2 hours is too long for 2 players with these stacks"),
    ],
)
async def test_a_length_that_cannot_be_met_is_said_to_be_so(room, entrants, settings, words):
    await gather(room, entrants, start=False, **settings)
    assert words in lobby_of(room).content and "Lasts about" not in lobby_of(room).content


async def test_a_tournaments_tables_change_game_together(room):
    await gather(room, 4, seats=2, game="rotation")
    quick, slow = room.club.tables
    for table in (quick, quick, quick, slow, quick, slow):
        await wait(room, 3)
        assert {each.rules.game_key for each in room.club.tables.values()} == {"triple-draw"}
        await fold_around(room.club, table)
    await wait(room, 3)
    assert [each.deal.hand.setup.rules.game_key for each in room.club.tables.values()] == [
        "badugi"
    ] * 2
