"""A manager answers questions about a file before it can be imported."""

import asyncio
import io

import pytest

from bot.club.history.export import Export
from bot.club.standings.sheets.questions import Answers
from bot.club.standings.sheets.spreadsheet import read_file
from bot.demo.routing import Upload
from cogs.standings import importing
from tests.support.loopback.in_process import open_loopback_room
from tests.support.workbooks import xlsx


@pytest.fixture
async def loopback(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        loopback.boss = loopback.standin.add_person("Boss", loopback.guild, manager=True)
        yield loopback


async def send(loopback, data, **options):
    file = Upload("league", data if isinstance(data, bytes) else data.encode())
    return await loopback.boss.slash(
        loopback.channel, "season import", file=file, **options
    ).reply()


async def shown(loopback, action, text):
    await action
    return await loopback.boss.wait_for(loopback.channel, text=text)


def highlighted(message):
    return [each["label"] for each in message.controls if each.get("style", 2) != 2]


async def choose(loopback, step, menu, *picks, then):
    menu_id = next(c["custom_id"] for c in step.controls if c["custom_id"].endswith(menu))
    return await shown(loopback, loopback.boss.select(step, *picks, menu=menu_id), then)


async def test_the_manager_picks_between_readings_by_their_leaders(loopback):
    boss = loopback.boss
    first = await send(loopback, "Name,Owes\nAnn,-120\nBob,100\nCy,20")
    assert "**1.** Bob **+100** · Cy **+20** · Ann **−120**" in first.text
    assert "**2.** Ann **+120**" in first.text and not highlighted(first)
    preview = await shown(loopback, boss.click(first, "Use 2"), "Preview: 3 results")
    assert "out of date" in (await boss.click(first, "Use 1").reply()).text
    await boss.click(preview, "Import")
    assert "🥇 Ann **+120**" in (await boss.slash(loopback.channel, "leaderboard").reply()).text


async def test_one_screen_chooses_the_columns_and_shows_the_standings(loopback):
    boss = loopback.boss
    step = await send(
        loopback, "Luogo,Chi,Dentro,Fuori\nBar,Anna,20,50\nBar,Bruno,40,0\nBar,Cy,20,9"
    )
    assert "Luogo · Chi · Dentro · Fuori\n-# Bar · Anna · 20 · 50" in step.text
    await boss.select(step, "Names: Chi (Anna · Bruno · Cy)")
    step = await boss.wait_for(loopback.channel, where=lambda new: new.controls != step.controls)
    step = await choose(loopback, step, "added", "0", "1", then="Anna **+70**")
    step = await choose(loopback, step, "taken_off", "0", then="Anna **+30**")
    assert "add up to −21, not 0" in step.text and "Left out: Luogo." in step.text
    assert not highlighted(step) and "Import" not in step.labels
    step = await shown(loopback, boss.click(step, "Preview"), "Preview: 3 results")
    assert "Bruno → new guest **−40**" in step.text


async def test_a_preview_can_be_read_another_way_and_the_files_words_stay_text(loopback):
    boss = loopback.boss
    step = await send(loopback, "Name,Net\n**@everyone**,5\n```<@1>,-8\nOthers,3")
    step = await shown(loopback, boss.click(step, "Read it another way"), "Choose the names")
    assert "\\*\\*@\u200beveryone\\*\\* · 5\n-# \\`\\`\\`\\<@\u200b1\\> · -8" in step.text
    step = await choose(loopback, step, "kind", "Tournament points", then="**+5 points**")
    step = await shown(loopback, boss.click(step, "Preview"), "Preview: 3 results")
    step = await shown(loopback, boss.select(step, "Others"), "Left out: Others.")
    assert "Preview: 2 results" in step.text


async def test_a_file_that_cannot_be_read_offers_the_form(loopback):
    boss = loopback.boss
    refusal = await send(loopback, b"PK\x03\x04")
    assert "may be damaged" in refusal.text
    form = boss.click(refusal, "Type the results")
    await form
    preview = await shown(loopback, boss.submit(form, "Ann 7 points"), "Preview: 1 result")
    assert "**+7 points**" in preview.text


async def test_the_order_of_a_date_is_asked_where_it_decides_the_season(loopback):
    step = await send(loopback, "Date,Ann,Bob\n2/5/25,5,-5")
    assert "a new past season, 2025" in step.text
    await loopback.boss.click(step, "Cancel")
    loopback.club.clock.move_date(200 * 86_400)
    step = await send(loopback, "Date,Ann,Bob\n2/7/26,5,-5")
    assert step.labels == ["2 July 2026", "7 February 2026", "Cancel"]
    await shown(loopback, loopback.boss.click(step, "2 July 2026"), "to add to season 1 and")


async def test_a_sheet_of_a_workbook_is_chosen_and_a_cancel_beats_a_slow_answer(
    loopback, monkeypatch
):
    boss, results = loopback.boss, [["Name", "Net"], ["Ann", 5], ["Bob", -5]]
    step = await send(loopback, xlsx({"Old": results, "New": [*results, ["Cy", 1]]}))
    assert "Which sheets or tables have the results?" in step.text
    reading, cancelled, read_in_subprocess = (
        asyncio.Event(),
        asyncio.Event(),
        importing.read_in_subprocess,
    )

    async def read_slowly(*arguments):
        reading.set()
        await cancelled.wait()
        return await read_in_subprocess(*arguments)

    monkeypatch.setattr(importing, "read_in_subprocess", read_slowly)
    answer = boss.select(step, "Sheet New (Name · Net)")
    await reading.wait()
    await shown(loopback, boss.click(step, "Cancel"), "Cancelled")
    cancelled.set()
    assert "out of date" in (await answer.reply()).text


async def test_the_longest_question_fits_a_message(loopback):
    rows = [["*" * 30 + "x" * n for n in range(30)], *([["_" * 60, *range(29)]] * 3)]
    step = await send(loopback, "\n".join(",".join(map(str, row)) for row in rows))
    assert "Choose the names" in step.text and step.text.endswith("type the results.")


async def test_our_own_export_is_read_back(room):
    class Kept(io.BytesIO):
        def close(self):
            pass

    await room.seat("=Ann", "007")
    await room.act("Fold")
    files = {}
    sql = room.club.database.reader
    export = await Export.of(sql, room.guild.id, lambda name: files.setdefault(name, Kept()))
    await export.sheets()
    files["results.csv"].write(b'"2026-01-02 20:00:00",9,1,"x","practice",1,"\'=Ann","a",70\r\n')
    standings, results = (
        dict(result[:2] for result in read_file(files[name].getvalue(), Answers()).results)
        for name in ("standings.csv", "results.csv")
    )
    assert standings == results and set(results) == {"=Ann", "007"}
    assert sorted(results.values()) == [-5, 5]
