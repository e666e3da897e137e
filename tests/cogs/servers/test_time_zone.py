"""A day keeps the end that it began with, and no day is skipped."""

from datetime import date, timedelta
from itertools import pairwise, permutations

from bot.club.servers.settings import KeptDay, ServerSettings
from tests.cogs.standings.playing import DAY, fold_once, posts, trio
from tests.support.clock import START
from tests.support.discord_room import said
from tests.support.solo_play import play_daily, solo_table

HOUR = 3_600


def test_no_change_of_zone_skips_or_repeats_a_day_or_leaves_it_under_twelve_hours():
    zones = ["Etc/GMT+12", "America/Los_Angeles", "UTC", "Asia/Kolkata", "Pacific/Kiritimati"]
    today = date(2026, 3, 7)  # Los Angeles changes its clocks the next day
    days = [today + timedelta(offset) for offset in range(-5, 7)]
    for old_zone, zone in permutations(zones, 2):
        old = ServerSettings(1, timezone=old_zone)
        kept = KeptDay(today, old.midnight(today), old.midnight(today + timedelta(1)))
        new = ServerSettings(1, timezone=zone, kept_day=kept)
        assert new.end_of_day(kept.began_at) == kept.ends_at
        assert new.midnight(days[-1]) == ServerSettings(1, timezone=zone).midnight(days[-1])
        for day, following in pairwise(days):
            begins, ends = new.midnight(day), new.midnight(following)
            assert ends - begins >= 12 * HOUR
            assert new.day_at(begins) == new.day_at(ends - 1) == day


async def test_a_first_night_in_the_east_ends_no_attempt_and_breaks_no_streak(room):
    ann = room.member("Ann", manager=True)
    await room.wait(20 * HOUR)
    await ann.slash("daily")
    await ann.slash("night schedule", day="friday", time="8pm", timezone="Auckland")
    assert room.club.settings(room.guild.id).timezone == "Pacific/Auckland"
    await room.restart(down_for=60)
    assert solo_table(ann).deal and "1 Jan" in said(await ann.slash("daily"))
    assert f"Today ends <t:{START + DAY:.0f}" in said(await ann.slash("server show"))
    await play_daily(ann, "Fold")
    await room.wait(4 * HOUR)
    await play_daily(ann, "Fold")
    shown = said(await ann.slash("daily"))
    assert "2 Jan" in shown and "2 days in a row" in shown


async def test_changing_the_zone_back_and_forth_gives_no_second_refill_and_delays_none(room):
    boss = room.member("Boss", manager=True)
    await room.wait(20 * HOUR)
    await boss.slash("chips take", player=boss, amount="5k", reason="a test")
    await boss.slash("chips refill")
    await boss.slash("chips take", player=boss, amount="1k", reason="a test")
    for zone in ("Tokyo", "Honolulu"):
        await boss.set_up_server(zone=zone)
        assert f"The next is <t:{START + DAY:.0f}" in said(await boss.slash("chips refill"))
    await room.wait(4 * HOUR)
    assert "went into your wallet" in said(await boss.slash("chips refill"))
    await boss.slash("chips take", player=boss, amount="1k", reason="a test")
    next_at = START + 2 * DAY + 10 * HOUR
    assert f"The next is <t:{next_at:.0f}" in said(await boss.slash("chips refill"))


async def test_a_move_west_on_a_seasons_last_day_leaves_the_next_season_whole(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await room.restart(down_for=90 * DAY - HOUR)
    await boss.set_up_server(zone="Los Angeles")
    await room.wait(HOUR + 1)
    assert " to 31 Mar 2026" in posts(room, "Season 1 is over")[0].content
    assert [season.due_on for season in room.club.seasons.values()] == [date(2026, 7, 1)]
