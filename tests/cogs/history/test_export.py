import csv
import io
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from pokerkit import HandHistory

from bot.club.history import csv_files
from bot.club.history.archive import Contents
from bot.club.history.csv_files import as_text
from bot.club.standings.sessions import Finish, begin_session, record_tournament
from bot.poker.phh.reader import replay_phh
from cogs.history import export
from cogs.standings.session_recap import night_recap
from tests.cogs.standings.playing import board, close_table, trio
from tests.cogs.tournaments.test_commands import QUICK, gather, live, lobby_of
from tests.support.big_club import build
from tests.support.club_play import GUILD, enrolled, play_out, run, seated
from tests.support.discord_room import said


def sheet(data):
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def download(member):
    await member.slash("export")
    message = member.sees()[-1]
    return message.content, ZipFile(io.BytesIO(await message.attachments[0].read()))


@pytest.mark.parametrize(
    "name", ["=1+1", "+x", "-x", "@SUM(A1)", " =A1", "\t1", "007", "1/2", "1e5", "Mar 3", "TRUE"]
)
def test_a_name_that_a_spreadsheet_would_compute_is_kept_as_text(name):
    assert as_text(name) == f"'{name}"


def test_an_ordinary_name_is_left_alone():
    names = ["Ann", "田中", "Zoë, the 2nd", 'The "Kid"', "May", "Trueman", "a=b"]
    assert list(map(as_text, names)) == names


async def test_a_manager_gets_this_servers_books_without_unshown_cards(room):
    await enrolled(room.club, "Elsewhere")
    ann, _ = await room.seat("=1+1", "田中")
    await room.act("Fold")
    await ann.slash("export")
    assert "for managers" in ann.sees()[-1].content
    _, archive = await download(room.member("Boss", manager=True))
    standings = sheet(archive.read("standings.csv"))
    assert [(row["season"], row["name"], row["net"]) for row in standings] == [
        (season, *result)
        for season in ("all time", "1")
        for result in [("田中", "5"), ("'=1+1", "-5")]
    ]
    assert [row["net"] for row in sheet(archive.read("results.csv"))] == ["-5", "5"]
    ledger = sheet(archive.read("ledger.csv"))
    assert len(ledger) == 10 and not sum(int(row["amount"]) for row in ledger)
    assert {row["name"] for row in ledger} == {"", "'=1+1", "田中"}
    assert archive.read("hands/table-1/0001.phh").decode().count("?" * 10) == 2


async def test_an_export_that_is_too_large_gives_what_fits_and_says_how_to_get_it(
    room, monkeypatch
):
    await room.seat("Ann", "Bob")
    await room.act("Fold")
    monkeypatch.setattr(export, "MAX_BYTES", 500)
    text, archive = await download(room.member("Boss", manager=True))
    assert f"tripledraw export FOLDER --server {room.guild.id}" in text
    assert archive.namelist() == ["standings.csv"]


async def test_the_command_writes_hands_that_replay_and_sheets_that_fit(
    club, tmp_path, monkeypatch
):
    table = await seated(club, await enrolled(club, "Ann", "Bob", "Cy"))
    for _ in range(4):
        await play_out(club, table)
    monkeypatch.setattr(csv_files, "ROWS_A_FILE", 10)
    database, folder = club.database.path, tmp_path / "out"
    assert (await run(database, "export", folder))[0] == 0
    parts = [folder / str(GUILD) / name for name in ("results.csv", "results-2.csv")]
    assert [len(sheet(part.read_bytes())) for part in parts] == [10, 2]
    files = list(folder.rglob("*.phh"))
    for text in (file.read_text("utf-8") for file in files):
        hand = HandHistory.loads(text)
        assert list(replay_phh(text).record.result.stacks) == hand.finishing_stacks
        assert text.count("?" * 10) == 3
    assert len(files) == 4
    for arguments, complaint in [
        ([folder], "already exists"),
        ([folder, "--server", 5], "Nobody has played in"),
        ([parts[0]], "stopped"),
    ]:
        code, output = await run(database, "export", *arguments)
        assert code == 1 and complaint in output
    assert (await run(database, "export", folder, "--force"))[0] == 0


async def test_an_upload_that_fails_says_so(room, monkeypatch):
    async def nothing_to_wait_for(*_):
        return Contents.EVERYTHING, b"zip"

    room.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005, times=1)
    monkeypatch.setattr(export, "make_archive", nothing_to_wait_for)
    boss = room.member("Boss", manager=True)
    await boss.slash("export")
    assert "The upload failed" in boss.sees()[-1].content


async def test_exporting_a_damaged_database_names_the_remedy(tmp_path):
    build(database := tmp_path / "club.db", hands=10, players=2)
    with closing(sqlite3.connect(database)) as db:
        query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
        page, size = db.execute(query, ["results"]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    code, output = await run(database, "export", tmp_path / "out")
    assert code == 1 and "tripledraw restore" in output


async def test_only_chips_that_were_added_are_a_buy_in(room):
    bob, ann = await room.seat("Bob", "Ann", pause=600)
    await room.act("Fold")
    for member, chips in ((bob, "495"), (bob, "495"), (ann, "505"), (ann, "600")):
        await member.slash("poker leave")
        await member.slash("poker join", buy_in=chips)
    await ann.slash("poker rebuy", amount="100")
    await close_table(room)
    recap = room.channel.last_message.content
    assert "Bob **−5** · in 500 · out 495" in recap
    assert "Ann **+5** · in 695 (2 rebuys) · out 700" in recap
    _, archive = await download(room.member("Boss", manager=True))
    columns = ("name", "buy-ins", "bought in", "cashed out", "net")
    assert [[row[column] for column in columns] for row in sheet(archive.read("sessions.csv"))] == [
        ["Bob", "1", "500", "495", "-5"],
        ["Ann", "3", "695", "700", "5"],
    ]


async def test_a_session_says_whether_it_is_in_play_finished_or_excluded(room):
    async def statuses():
        _, archive = await download(boss)
        return {row["status"] for row in sheet(archive.read("sessions.csv"))}

    boss = room.member("Boss", manager=True)
    await room.seat("Bob", "Ann", pause=600)
    await room.act("Fold")
    assert await statuses() == {"in play"}
    await close_table(room)
    assert await statuses() == {"finished"}
    await boss.slash("season edits", exclude="latest session")
    assert await statuses() == {"excluded"}


async def test_a_tournaments_session_has_buy_ins_and_prizes_without_refunds(room):
    ann, bob = await gather(room, 2, start=False, buy_in="1k", minutes=5, **QUICK)
    await bob.click("Leave", lobby_of(room))
    await bob.click("Join", lobby_of(room))
    await ann.click("Start", lobby_of(room))
    await bob.slash("poker sit-out")
    while live(room):
        await room.wait(6)
        while room.table() and room.table().deal:
            await room.act(("Check", "Call", "Stand pat"))
    _, archive = await download(room.member("Boss", manager=True))
    columns = ("buy-ins", "bought in", "cashed out", "net")
    rows = [[row[column] for column in columns] for row in sheet(archive.read("sessions.csv"))]
    assert sorted(rows) == [["1", "1000", "0", "-1000"], ["1", "1000", "2000", "1000"]]


async def test_a_place_is_the_leaderboards_in_the_export_the_stats_and_a_recap(room):
    members = ann, bob, boss = trio(room)
    cat, event = room.member("Cat"), ("tournament", 1)
    for member in (*members, cat):
        await member.slash("chips balance")
    async with room.club.change() as change:
        await begin_session(change, room.guild.id, room.channel.id, event)
        order = [boss, bob, cat, ann]
        finishes = [Finish(member.player, place, 0) for place, member in enumerate(order, 1)]
        await record_tournament(change, event, finishes, marked=True)
    await boss.slash("season edits", hide=f"player#{cat.player}")
    podium = ["🥇 Boss **6**", "🥈 Bob **3**", "🥉 Ann **1**"]
    assert (await board(cat))[1:4] == (await board(cat, game="tournament"))[1:4] == podium
    assert (await night_recap(room.bot, event, "Friday")).text.splitlines()[-3:] == podium
    assert "2nd of 3 by points" in said(await bob.slash("stats"))
    _, archive = await download(boss)
    places = [(row["name"], row["place"]) for row in sheet(archive.read("standings.csv"))]
    assert places == [("Boss", "1"), ("Bob", "2"), ("Ann", "3"), ("Cat", "")] * 2
