import sqlite3
from contextlib import closing

import pytest

from bot.club.standings.guests import Roster
from bot.club.standings.hooks import StandingsHooks
from bot.store.audit import standings as audit
from bot.store.standings.guests import RosterEntry
from tests.cogs.standings.playing import DAY, board, bring_in, fold_once, posts, undo, wallet
from tests.support.discord_room import form_fields, labels, said

SHEET = ("league.csv", b'Name,Net\r\nann ,"1,200"\r\nUncle Joe,-1000\r\nBOB,-200\r\nTotal,0\r\n')


pytestmark = pytest.mark.usefixtures("no_members_found")


async def test_an_import_is_previewed_then_announced_and_touches_no_wallet(room):
    ann, bob, boss = room.member("Ann"), room.member("Bob"), room.member("Boss", manager=True)
    await fold_once(room, ann, bob)
    preview = (await boss.slash("season import", file=SHEET)).response
    assert preview.ephemeral and "Left out: Total" in preview.content
    assert "❔ Uncle Joe → new guest **−1,000**\n✅ ann → Ann **+1,200**" in preview.content
    assert (await board(boss))[1] == "🥇 Bob **+5**"
    await boss.click("Import", preview)
    assert posts(room, "Boss imported results for 3 players into season 1")
    assert (await board(boss))[1:4] == [
        "🥇 Ann **+1,195**",
        "🥈 Bob **−195**",
        "🥉 Uncle Joe **−1,000**",
    ]
    assert await wallet(room, ann) == 4_995
    again = (await boss.slash("season import", file=SHEET)).response
    assert "would count twice" in again.content and "Uncle Joe → guest" in again.content
    await room.wait(15 * 60)
    assert "out of date" in said(await boss.click("Import", again))
    assert "for managers" in said(await ann.click("Undo"))
    announcement = boss.find("Undo")
    await boss.slash("season adjust", player=bob, amount="2", reason="kept")
    question = (await boss.click("Undo", announcement)).response
    await boss.click("Undo it", question)
    assert (await board(boss))[1:3] == ["🥇 Bob **+7**", "🥈 Ann **−5**"]
    assert "already been undone" in said(await boss.click("Undo", announcement))
    assert not await room.club.database.reader.rows("SELECT 1 FROM players WHERE name LIKE '%Joe'")
    assert not await audit.problems(room.club.database.reader)


async def test_a_guest_can_be_linked_or_erased_and_outlasts_a_forgotten_namesake(room):
    joe, boss = room.member("Joe"), room.member("Boss", manager=True)
    preview = await boss.slash("season import", file=SHEET, season="all time")
    await boss.click("Import", preview.response)
    assert "No results" in (await board(boss, period="this season"))[1]
    await boss.slash("season link", guest="uncle joe", player=joe)
    await boss.slash("season forget-guest", guest="Bob")
    ann = room.member("Ann")
    await boss.slash("season adjust", player=ann, amount="+1k", reason="Ann paid *cash*")
    assert (
        "Reason: Ann paid \\*cash\\*" in posts(room, "Boss adjusted Ann by **+1,000**")[0].content
    )
    async with room.club.change() as change:
        await StandingsHooks().forget(change, room.club.player(ann.player))
    assert (await board(boss, period="all time"))[1:5] == [
        "🥇 ann **+1,200**",
        "🥈 Ann **+1,000**",
        "🥉 Former player **−200**",
        "`4th` Joe **−1,000**",
    ]
    sql = room.club.database.reader
    assert not await sql.rows("SELECT 1 FROM adjustments WHERE note LIKE '%Ann%'")
    assert not await audit.problems(sql)


async def test_a_long_preview_fits_and_cancelling_changes_nothing(room):
    boss = room.member("Boss", manager=True)
    sheet = "".join(f"{'*' * 70}{n},{n - 150}\n" for n in range(301)).encode()
    preview = (await boss.slash("season import", file=("a.csv", sheet))).response
    assert preview.content.endswith("no wallet will.") and len(preview.attachments) == 1
    await boss.click("Cancel", preview)
    assert "No results yet" in (await board(boss))[1]


def test_names_match_loosely_but_never_by_a_guess():
    zoe, sam, other = (
        RosterEntry(1, 11, "Zoë 🃏", "zoe_k"),
        RosterEntry(2, 12, "Sam", "s1"),
        RosterEntry(3, 13, "sam", "s2"),
    )
    roster = Roster([zoe, sam, other])
    for written in ("zoe", "@ZOE_K", "<@11>", "11", "Zoe\u0308"):
        assert roster.meant_by(written) == {zoe}
    assert roster.meant_by("Sam") == {sam, other}
    assert roster.meant_by("Zo") == roster.meant_by("🎲") == set()


async def test_added_rows_are_named_and_an_import_moves_nobody(room):
    ann, bob, boss = room.member("Ann"), room.member("Bob"), room.member("Boss", manager=True)
    await fold_once(room, ann, bob)
    await fold_once(room, bob, ann)
    await room.wait(60)
    preview = (await boss.slash("season import", file=("a.csv", b"Al,5\nal,-3\nCy,-2"))).response
    assert "Rows with the same name are added up: Al." in preview.content
    await boss.click("Import", preview)
    assert not set("▲▼") & set("".join(await board(boss)))


async def test_a_season_with_only_points_is_ranked_by_them_wherever_it_is_shown(room):
    boss = room.member("Boss", manager=True)
    sheet = ("points.csv", b"Name,Points\nJoe,4\nSue,9\n")
    await boss.click("Import", (await boss.slash("season import", file=sheet)).response)
    assert "🥇 Sue **9**" in posts(room, "Boss imported")[0].content
    assert "🥇 Sue **9**" in said(await boss.slash("season show"))
    await boss.slash("season end")
    await boss.click("End")
    (podium,) = posts(room, "Season 1 is over")
    assert "🥇 Sue **9**" in podium.content and "**0**" not in podium.content


async def test_each_year_goes_to_its_own_season_and_one_undo_takes_all_back(room):
    boss = room.member("Boss", manager=True)
    sheet = b"Name,2024,2025,2026\nAl,10,-3,1\nCy,-10,3,-1"
    assert "in season 2024 (new), season 2025 (new), season 1." in await bring_in(boss, sheet)
    for period, leader in [("2024", "Al **+10**"), ("2025", "Cy **+3**"), ("1", "Al **+1**")]:
        assert (await board(boss, period=period))[1] == f"🥇 {leader}"
    assert posts(room, "Boss imported results for 2 players into 3 seasons.")
    assert not await audit.problems(room.club.database.reader)
    preview = (await boss.slash("season import", file=("a.csv", sheet), season="2025")).response
    assert "in season 2024, season 2025, season 1." in preview.content
    await boss.click("Put all in season 2025", preview)
    assert "to add to season 2025 and all time" in boss.find("Import").content
    await undo(boss)
    assert "No results" in (await board(boss, period="all time"))[1]


async def test_dated_results_go_to_the_season_that_was_running_unless_one_is_named(room):
    boss = room.member("Boss", manager=True)
    await bring_in(boss, b"Name,Net\nAl,1\nCy,-1")
    await room.restart(down_for=100 * DAY)
    sheet = b"Date,Al,Cy\n2026-03-31,-20,20\n2026-04-01,7,-7"
    assert "changes its champion** from Al to Cy" in await bring_in(boss, sheet)
    assert (await board(boss))[1] == "🥇 Al **+7**"
    assert "to add to season 2 and" in await bring_in(boss, sheet, season="this season")
    december = b"Date,Al,Cy\n2024-12-31,-20,20\n2025-01-07,7,-7"
    assert "past season, 2024/25, and" in await bring_in(boss, december, season="2024/25")


async def test_the_preview_outlasts_a_locked_database(room):
    boss = room.member("Boss", manager=True)
    preview = (await boss.slash("season import", file=SHEET)).response
    async with room.club.change() as change:
        await change.sql.run("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(room.club.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in said(await boss.click("Import", preview))
    await room.wait(60)
    await boss.click("Import", preview)
    assert len(posts(room, "Boss imported results for 3 players")) == 1


async def test_results_are_typed_and_a_mistake_loses_none_of_them(room):
    boss = room.member("Boss", manager=True)
    form = await boss.slash("season import", season="2025")
    await room.wait(20 * 60)
    refusal = (await boss.submit(form, results="Al 120\nCy - 120")).response
    assert "Line 2" in refusal.content and labels(refusal) == ["Edit", "Cancel"]
    form = await boss.click("Edit", refusal)
    assert form_fields(form) == {"results": "Al 120\nCy - 120"}
    await boss.submit(form, results="Al 120\nCy -120")
    await boss.click("Import")
    assert (await board(boss, period="2025"))[1:3] == ["🥇 Al **+120**", "🥈 Cy **−120**"]


async def test_a_button_on_the_preview_changes_the_season(room):
    boss = room.member("Boss", manager=True)
    preview = (await boss.slash("season import", file=SHEET)).response
    changed = await boss.submit(await boss.click("Change the season", preview), season="2025")
    assert "a new past season, 2025" in said(changed)
    await boss.click("Import", changed.response)
    assert (await board(boss, period="2025"))[1] == "🥇 ann **+1,200**"


async def test_a_button_reads_nightly_figures_as_running_totals_where_that_is_proved(room):
    boss = room.member("Boss", manager=True)
    nights = "Name,2025-01-03,2025-01-10,2025-01-17"

    async def preview_of(text):
        return (await boss.slash("season import", file=("a.csv", text.encode()))).response

    preview = await preview_of(f"{nights}\nAnn,100,-50,30\nBob,-100,50,-30")
    assert "each night's result, and added them up" in preview.content
    assert "Ann → new guest **+80**" in preview.content
    again = await boss.click("Read as running totals", preview)
    assert "Ann → new guest **+30**" in said(again) and "added them up" not in said(again)
    for results in (
        f"{nights},Total\nAnn,100,-50,30,80\nBob,-100,50,-30,-80",
        f"{nights}\nAnn,100,-50,30\nBob,-100,,-30\nCy,,50,",
    ):
        shown = labels(await preview_of(results))
        assert "Import" in shown and "Read as running totals" not in shown
