from datetime import datetime
from zoneinfo import ZoneInfo

from bot.club.players.registration import Person, enrol
from bot.club.servers import editing
from bot.club.standings import seasons
from bot.club.standings.sessions import Finish, begin_session, end_session, record_tournament
from bot.club.tables.options import Blinds
from bot.club.tables.state import Event
from bot.store.standings import seasons as stored
from bot.store.standings.seasons import Length, SeasonRules
from cogs.standings.session_recap import night_recap
from tests.cogs.standings.playing import (
    DAY,
    board,
    close_table,
    end_season,
    fold_once,
    posts,
    trio,
    wallet,
)
from tests.support.books import holdings
from tests.support.discord_room import said


async def test_a_month_ends_at_local_midnight_even_after_a_change_of_zone(club):
    sydney = ZoneInfo("Australia/Sydney")
    async with club.change() as change:
        await seasons.set_rules(change, 1, SeasonRules(Length.MONTHLY))
        await begin_session(change, 1, 1, Event("tournament", 1))
        ann = await enrol(change, Person(1, 1, "Ann", "ann"))
        await record_tournament(change, Event("tournament", 1), [Finish(ann.id, 1, 0)])
        await editing.choose(change, 1, timezone=sydney.key)
    midnight = datetime(2026, 2, 1, tzinfo=sydney).timestamp()
    await club.background.idle()
    await club.clock.advance(midnight - club.clock.now() - 1, club.background.idle)
    assert len(await stored.of_server(club.database.reader, 1)) == 1
    await club.clock.advance(1, club.background.idle)
    first, second = await stored.of_server(club.database.reader, 1)
    assert (first.ended_at, first.finalized_at, str(second.due_on)) == (
        midnight,
        None,
        "2026-03-01",
    )


async def test_a_season_that_ends_while_the_bot_is_down_has_one_podium(room):
    ann, bob, _ = trio(room)
    await fold_once(room, ann, bob)
    await room.restart(down_for=200 * DAY)
    await room.restart(down_for=200 * DAY)
    (podium,) = posts(room, "is over")
    assert "1 Jan 2026 to 31 Mar 2026\nChampion: **Bob**\n🥇 Bob **+5**" in podium.content
    overview = said(await ann.slash("season show"))
    assert overview.startswith("**Season 2**") and "Season 1: 🏆 Bob **+5**" in overview
    assert (await board(ann))[:2] == ["**Net winnings** · All time", "🥇 Bob **+5**"]


async def test_the_podium_waits_for_a_session_and_the_reset_spares_the_new_season(room):
    ann, bob, boss = trio(room)
    side = room.guild.create_text_channel("side")
    await boss.slash("season rules", reset_wallets=True)
    await fold_once(room, ann, bob, close=False)
    assert "champion is announced when" in await end_season(boss)
    await fold_once(room, boss, ann, close=False, channel=side, blinds=Blinds(1, 2))
    await room.wait(6)
    await room.act("Fold")
    await room.act("Fold", channel=side)
    await room.restart()
    assert not posts(room, "is over")
    await close_table(room)
    podium = posts(room, "is over")[0].content
    assert "Champions: **Ann and Bob**" in podium
    assert "🥇 Ann **0**\n🥇 Bob **0**" in podium and "starts again from 5,000" in podium
    assert await holdings(room.club) == {"Ann": (4900, 100), "Bob": (5000, 0), "Boss": (4900, 100)}


async def test_a_reset_restores_wallets_but_keeps_the_standings(room):
    ann, bob, boss = trio(room)
    await boss.slash("season rules", length="by-hand", reset_wallets=True)
    assert "nothing to end" in said(await boss.slash("season end"))
    await fold_once(room, ann, bob)
    question = (await boss.slash("season end")).response
    await end_season(boss)
    assert "already ended" in said(await boss.click("End the season", question))
    assert await wallet(room, bob) == 5_000
    assert (await board(ann, period="last season", by="chips"))[1] == "🥇 Bob **5,005**"


async def test_only_nights_and_marked_tables_count_when_the_server_says_so(room):
    ann, bob, boss = trio(room)
    await boss.slash("season rules", counting="marked")
    await fold_once(room, ann, bob, blinds=Blinds(20, 40))
    assert "does not count" in posts(room, "Table recap")[0].content
    await fold_once(room, bob, ann, marked=True, close=False)
    assert room.table().counts
    assert (await board(bob))[1] == "🥇 Ann **+5**"
    assert (await board(ann, period="all time"))[1] == "🥇 Bob **+15**"


async def test_a_night_is_one_session_and_a_season_can_last_two(room):
    ann, bob, boss = trio(room)
    await boss.slash("season rules", nights=2, counting="marked")
    first, second = Event("fixture", 1), Event("fixture", 2)
    for night, tables in (first, [(ann, bob), (boss, bob)]), (second, [(ann, bob)]):
        assert not posts(room, "is over")
        async with room.club.change() as change:
            await begin_session(change, room.guild.id, room.channel.id, night, night=True)
        for pair in tables:
            await fold_once(room, *pair, event=night, close=pair != tables[-1])
        async with room.club.change() as change:
            await end_session(change, night)
        await close_table(room)
    assert len(posts(room, "Season 1 is over")) == 1 and not posts(room, "Table recap")
    recap = (await night_recap(room.bot, first, "Friday")).text
    assert "Bob **+10** · in 500 · out 510" in recap
    assert "**Season 1**\n🥇 Bob **+15**" in recap
    assert "Nights **1 of 2**" in said(await boss.slash("stats"))
    assert (await board(ann, period="night"))[:2] == [
        "**Net winnings** · Night of 1 Jan 2026",
        "🥇 Bob **+5**",
    ]


async def test_a_tournament_gives_winnings_and_points_once(room):
    ann, bob, _ = trio(room)
    await fold_once(room, ann, bob)
    event, finishes = (
        Event("tournament", 7),
        [Finish(ann.player, 1, 100), Finish(bob.player, 2, -100)],
    )
    async with room.club.change() as change:
        await begin_session(change, room.guild.id, room.channel.id, event)
        await record_tournament(change, event, finishes, marked=True)
        await record_tournament(change, event, finishes, marked=True)
    assert (await board(bob))[1] == "🥇 Ann **+95** · ▲1"
    assert (await board(bob, by="points"))[1:3] == ["🥇 Ann **4**", "🥈 Bob **1**"]
    assert "Tournaments **+100** (1 played · 4 pts)" in said(await ann.slash("stats"))


async def test_only_managers_change_a_season(room):
    ann = room.member("Ann")
    for command, options in {
        "rules": {"nights": 1},
        "end": {},
        "edits": {},
        "import": {"file": ("a.csv", b"Ann,5")},
        "adjust": {"player": ann, "amount": "5", "reason": "mine"},
        "link": {"guest": "Bob", "player": ann},
        "forget-guest": {"guest": "Bob"},
    }.items():
        assert "for managers" in said(await ann.slash(f"season {command}", **options))
