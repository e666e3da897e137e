import csv
import io
from zipfile import ZipFile

import pytest

from bot.club.opening import open_club
from bot.club.standings import undoing
from bot.club.standings.exclusions import has_high_stakes, is_high_entry
from bot.club.standings.guests import Roster
from bot.club.standings.points import points_for
from bot.club.standings.sessions import Finish
from bot.club.tables.options import Blinds, TableOptions
from bot.store.audit import standings as audit
from bot.store.migrate import migrate
from bot.store.standings import edits
from bot.store.standings.guests import RosterEntry
from bot.store.standings.seasons import SEASON
from tests.cogs.standings.playing import (
    board,
    bring_in,
    close_table,
    end_season,
    fold_once,
    posts,
    suggestions,
    trio,
    undo,
    wallet,
)
from tests.store.releases.test_releases import unpack
from tests.store.tampering import query
from tests.support.books import holdings
from tests.support.clock import ManualClock
from tests.support.discord_room import labels, said

pytestmark = pytest.mark.usefixtures("no_members_found")


async def test_a_link_holds_for_later_imports_and_can_be_undone_until_it_is_forgotten(room):
    ann, bob, boss = trio(room)
    await bring_in(boss, "Name,Net\nJoão,100\nWill,-100".encode())
    await boss.slash("season link", guest="joao", player=ann)
    assert "already linked" in said(await boss.slash("season link", guest="João", player=bob))
    assert "Joao → Ann" in await bring_in(boss, b"Name,Net\nJoao,20\nAnn,3\nwill.,-23")
    assert (await board(boss))[1:3] == ["🥇 Ann **+123**", "🥈 Will **−123**"]
    assert "guest João to Ann" in await undo(boss, 2)
    assert (await board(boss))[1:3] == ["🥇 João **+120**", "🥈 Ann **+3**"]

    will = room.member("will", nick="Will")
    await boss.slash("season link", guest="João", player=will)
    await boss.slash("season adjust", player=ann, amount="1", reason="Will pay, she will")
    await will.slash("settings forget-me")
    await will.click("Forget me", channel=room.channel)
    listing = said(await boss.slash("season edits"))
    assert "Will pay, she will" in listing and "guest" not in listing
    assert list(await suggestions(boss, "season forget-guest", "guest")) == ["Will"]
    assert await holdings(room.club)


def test_a_guest_is_known_without_accents_but_not_without_vowels():
    soren, ram = RosterEntry(1, None, "Søren", "Søren"), RosterEntry(2, None, "राम", "राम")
    assert Roster([soren, ram]).meant_by("SOREN") == {soren}
    assert Roster([soren, ram]).meant_by("रमा") == set()


async def test_a_correction_can_move_the_wallet_and_is_exported_and_audited(room):
    ann, _, boss = trio(room)
    adjust = {"player": ann, "reason": "misdeal", "wallet": True}
    assert "only 5,000" in said(await boss.slash("season adjust", amount="-6k", **adjust))
    await boss.slash("season adjust", amount="-300", **adjust)
    await boss.slash("season adjust", amount="50", **adjust)
    assert (await wallet(room, ann), (await board(boss))[1]) == (4_750, "🥇 Ann **−250**")
    assert "Ann's wallet changes by **+300**" in await undo(boss, 2)
    assert "**+300** correction undone by Boss" in said(await ann.slash("chips log"))
    assert (await holdings(room.club))["Ann"] == (5_050, 0)
    await boss.slash("export")
    archive = ZipFile(io.BytesIO(await boss.sees()[-1].attachments[0].read()))
    exported = csv.DictReader(io.StringIO(archive.read("edits.csv").decode("utf-8-sig")))
    assert [(row["net"], row["undone by"]) for row in exported] == [("-300", "Boss"), ("50", "")]

    await boss.slash("season rules", reset_wallets=True)
    await end_season(boss)
    assert "No wallet changes" in await undo(boss, 2)
    assert await wallet(room, ann) == 5_000
    query(room.database, "UPDATE edits SET undone_at = NULL, net = 7 WHERE id = 1")
    assert len(await audit.problems(room.club.database.reader)) == 2


async def test_whatever_changes_a_past_champion_says_so_before_and_after(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await end_season(boss)
    to_ann, to_bob = "champion** from Bob to Ann", "champion** from Ann to Bob"
    assert to_ann in await bring_in(boss, b"Name,Net\nAnn,50\nBob,-50", season="1")
    assert to_bob in await undo(boss)
    assert len(posts(room, to_ann)) == len(posts(room, to_bob)) == 1
    asked = await boss.slash("season adjust", player=ann, amount="99", reason="x", season="1")
    assert to_ann in said(asked) and "🏆 Bob" in said(await ann.slash("season show"))
    await boss.click("Go ahead", asked.response)
    assert "🏆 Ann **+94**" in said(await ann.slash("season show"))


async def test_an_import_can_make_a_past_season(room):
    boss, sheet = room.member("Boss", manager=True), b"Name,Net\nAl,9\nCy,-9"
    assert "2025 (a new past season)" in await suggestions(boss, "season import", "season")
    for typo in ("seasn 1", "2", "2031", "**2025**"):
        refused = await boss.slash("season import", file=("a.csv", sheet), season=typo)
        assert "no season called" in said(refused)
    assert "a new past season, 2025" in await bring_in(boss, sheet, season="2025")
    await bring_in(boss, b"Name,Points\nAl,3\nCy,8", season="Spring 2024")
    assert "champion stays Al" in await bring_in(boss, sheet, season="last year")
    shown = said(await boss.slash("season show"))
    assert "No results yet" in shown
    assert "Season 2025: 🏆 Al **+18**\nSeason Spring 2024: 🏆 Cy **+8 points**" in shown
    assert (await board(boss, period="spring 2024"))[1] == "🥇 Cy **8**"
    assert "it is removed" in await undo(boss, 2)
    assert "Season Spring 2024" not in await suggestions(boss, "leaderboard", "period")
    assert not await audit.problems(room.club.database.reader)


async def test_games_and_players_can_be_left_out_of_the_standings_and_put_back(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await fold_once(room, bob, ann, blinds=Blinds(500, 1_000), chosen_buy_in=2_000, close=False)
    assert not room.table().counts and posts(room, "far above")
    assert (await board(boss, period="all"))[1] == "🥇 Bob **+5**"
    assert "for managers" in said(await ann.click("Count it"))
    await boss.click("Count it", (await boss.click("Count it")).response)
    assert room.table().counts and (await board(boss))[1].startswith("🥇 Ann **+495**")
    await close_table(room)
    games = await suggestions(boss, "season edits", "exclude")
    dumped = games["Table of 1 Jan 2026, 00:00 · 1 hand · Ann +500"]
    await boss.slash("season edits", exclude=dumped)
    assert posts(room, "Boss took the table of 1 Jan 2026")
    assert "Biggest pot **10**" in said(await bob.slash("stats"))
    (hide_bob,) = (await suggestions(boss, "season edits", "hide", "bo")).values()
    await boss.slash("season edits", hide=hide_bob)
    assert (await board(boss, private=True))[1:] == [
        "🥇 Ann **−5**",
        "-# 1 player · you have no place here yet",
    ]
    assert (await holdings(room.club))["Bob"] == (4_505, 0)
    assert said(await bob.slash("stats")) == "You have been hidden from the standings by a manager."
    await undo(boss)
    assert (await board(boss))[1] == "🥇 Bob **+5**"
    assert labels((await boss.slash("season edits")).response) == ["Undo 1"]


def test_stakes_are_high_by_blind_ante_buy_in_or_entry():
    usual = TableOptions()
    assert not has_high_stakes(TableOptions(blinds=Blinds(50, 100)), usual)
    for high in ({"blinds": Blinds(100, 200)}, {"ante": 5_000}, {"chosen_buy_in": 5_001}):
        assert has_high_stakes(TableOptions(**high), usual)
        assert not has_high_stakes(TableOptions(**high), TableOptions(**high))
    assert [is_high_entry(entry, usual) for entry in (2_500, 2_501)] == [False, True]


def test_those_who_go_out_together_get_no_points_for_each_other():
    finishes = [Finish(player, finish, 0) for player, finish in enumerate([1, 2, 2, 2])]
    assert [points_for(one.finish, [f.finish for f in finishes]) for one in finishes] == [
        6,
        1,
        1,
        1,
    ]


async def test_a_tournament_of_two_gives_no_points_and_a_high_entry_waits_for_a_manager(room):
    ann, bob, boss = trio(room)
    await ann.open("tournament open", buy_in="5k", game="single-draw", betting="no-limit")
    for member, label in ((ann, "Join"), (bob, "Join"), (ann, "Start")):
        await member.click(label, posts(room, "**Tournament**")[0])
    await room.wait(30)
    while room.table():
        wanted = ("All-in", "Call", "Stand pat")
        prompt = room.to_act().find(wanted)
        best = next(w for w in wanted if any(x.startswith(w) for x in labels(prompt)))
        await room.to_act().click(best, prompt)
    assert "No results" in (await board(boss, period="all"))[1] and await holdings(room.club)
    await undo(boss)
    assert "**+5,000**" in (await board(boss))[1] and await holdings(room.club)
    assert "No tournament points" in (await board(boss, by="points"))[1]


async def test_what_the_first_release_saved_is_listed_and_can_be_undone(tmp_path):
    saved = unpack("0.1.0", tmp_path / "club.db")
    club = await open_club(tmp_path / "club.db", ManualClock(saved["taken_at"]))
    try:
        guild = await club.database.reader.value("SELECT guild FROM edits")
        listed = await edits.undoable(club.database.reader, guild)
        assert sorted((edit.kind, edit.net, edit.players) for edit in listed) == [
            ("correction", -60, 0),
            ("correction", 100, 0),
            ("import", 0, 3),
            ("season end", 0, 0),
        ]
        for edit in listed:
            async with club.change() as change:
                await undoing.undo(change, guild, 1, edit.id, manager=1)
        assert [season.number for season in club.seasons.values()] == [1]
        assert await holdings(club)
    finally:
        await club.close()


async def test_a_season_that_the_first_release_left_waiting_keeps_its_reset(tmp_path):
    unpack("0.1.0", tmp_path / "club.db")
    query(
        tmp_path / "club.db",
        "UPDATE seasons SET crowned_at = NULL",
        "REPLACE INTO season_rules SELECT guild, 'by-hand', 10, 'every-table', 1 FROM seasons",
    )
    migrate(tmp_path / "club.db")
    [(state,)] = query(tmp_path / "club.db", "SELECT state FROM seasons WHERE number = 1")
    season = SEASON.read(state)
    assert season.resets_to == 8_000 and season.last_transfer and season.chosen_channel
    assert not query(tmp_path / "club.db", "SELECT 1 FROM sessions WHERE channel IS NULL")
