import random
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from bot.club.standings.sheets import limits
from bot.club.standings.sheets.files import read_sheets
from bot.club.standings.sheets.process import read_in_subprocess
from bot.club.standings.sheets.questions import Answers, WhichColumns, WhichReading, WhichTables
from bot.club.standings.sheets.spreadsheet import read_file
from bot.errors import Malformed
from tests.support.workbooks import ods, xlsx, zipped

RESULTS = [["Name", "Net"], ["Zoë", 1.625], ["Bob", -1.625]]


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_the_only_sheet_with_results_is_read(workbook):
    data = workbook({"Rules": [["No phones"], ["Be on time"]], "Empty": [], "2026": RESULTS})
    assert read_file(data, Answers()).results == (("Zoë", 2, 0), ("Bob", -2, 0))


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_sheets_that_may_hold_the_same_games_are_asked_about(workbook):
    other = [["Date", "Bob", "Zoë"], [str(date(2026, 1, 2)), 10, -10]]
    data = workbook({"Spring": RESULTS, "Summer": RESULTS, "Autumn": other})
    labels = [option.label for option in read_file(data, Answers()).options]
    assert labels == ["sheet Spring", "sheet Summer", "sheet Autumn"]
    sheet = read_file(data, Answers(tables=(0, 2)))
    assert sheet.results == (("Zoë", -8, 0), ("Bob", 8, 0))
    assert sheet.left_out == ("sheet Summer",)


def test_standings_beside_the_results_of_the_same_games_are_left_out():
    results = [["Date", "Ann", "Bob", "Cy"], ["3 Jan", 100, -60, -40], ["9 Jan", 50, 20, -70]]
    standings = [["#", "Name", "Gewinn"], [1, "Ann", 150], [2, "Bob", -40], [3, "Cy", -110]]
    costs = [["Item", "Price"], ["Pizza", 30], ["Cards", 5]]
    sheet = read_file(xlsx({"Standings": standings, "Results": results, "Costs": costs}), Answers())
    assert sheet.results == (("Ann", 150, 0), ("Bob", -40, 0), ("Cy", -110, 0))
    assert sheet.left_out == ("sheet Standings", "sheet Costs")


def test_one_answer_serves_every_sheet_of_a_shape():
    def night(ann, bob):
        return [["Wer", "Rein", "Raus"], ["Ann", 50, ann], ["Bob", 50, bob]]

    data = xlsx({"Abend 1": night(80, 20), "Abend 2": night(0, 100), "Abend 3": night(95, 0)})
    question = read_file(data, Answers())
    assert isinstance(question, WhichReading) and len(question.subject.sheets) == 3
    answers = Answers(readings={question.subject.shape: question.outcomes[1].reading})
    assert read_file(data, answers).results == (("Ann", 25, 0), ("Bob", -30, 0))


def test_a_sheet_for_each_week_is_added_up_unless_they_look_like_the_standings_so_far():
    def weeks(*anns):
        tables = ([["Name", "Net"], ["Ann", net], ["Bob", -net]] for net in anns)
        return read_file(xlsx({f"Week {n}": t for n, t in enumerate(tables, 1)}), Answers())

    assert weeks(100, -120, 150).results[0] == ("Ann", 130, 0)
    assert isinstance(weeks(100, 120, 150), WhichTables)


def test_a_damaged_workbook_is_read_or_refused():
    rng, whole = random.Random(1), xlsx({"A": RESULTS})
    directory = whole.index(b"PK\x01\x02")
    refused = 0
    for place in [directory + 6, *rng.choices(range(directory, len(whole)), k=200)]:
        try:
            read = read_file(whole[:place] + b"\xff" + whole[place + 1 :], Answers())
        except Malformed:
            refused += 1
        else:
            assert read.results == (("Zoë", 2, 0), ("Bob", -2, 0))
    assert refused > 20


def test_a_workbook_in_the_old_excel_format_is_read():
    data = Path(__file__).with_name("sheets").joinpath("dated-nights.xls").read_bytes()
    assert read_file(data, Answers()).results == (("Zoë", 151, 0), ("Bob", -151, 0))
    with pytest.raises(Malformed, match="cannot read that file as a workbook"):
        read_file(data[:1000], Answers())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx({"A": [*RESULTS, ["Cy", "#REF!"]]}), 'Row 4 of "A": "#REF!"'),
        (lambda: xlsx({"A": RESULTS}, far_cell="Z80000"), "can span 2,000,000 cells"),
        (lambda: ods({"A": [[1]]}, repeat=(101, 1000)), "too many filled cells"),
        (lambda: zipped({"a": " " * (limits.MAX_UNPACKED_BYTES + 1)}), "unpack to 20 MB"),
        (lambda: zipped({"standings.csv": "Name,Net"}), "cannot read that file as a workbook"),
        (lambda: xlsx({"A": RESULTS})[:-40], "cannot read that file as a workbook"),
    ],
)
def test_a_workbook_is_refused_with_the_cause(make, cause):
    with pytest.raises(Malformed, match=cause):
        read_file(make(), Answers())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory")
@pytest.mark.parametrize(
    "data",
    [xlsx({"A": RESULTS}, far_cell="XFD1048576"), ods({"A": [[1]]}, repeat=(1_000_000, 90))],
    ids=["xlsx", "ods"],
)
async def test_a_tiny_file_that_declares_a_huge_range_is_refused(data):
    assert len(data) < 2_000
    with pytest.raises(Malformed, match="can span"):
        await read_in_subprocess(data, Answers())


def test_a_table_away_from_the_corner_keeps_its_rows_and_columns():
    (rows,) = read_sheets(xlsx({"A": [[""], [""], ["", "", "Name", "Net"]]})).values()
    assert [(row.number, row.cells[2].text, row.cells[3].text) for row in rows] == [
        (3, "Name", "Net")
    ]


@pytest.mark.slow
async def test_the_most_rows_fit_in_the_memory_limit():
    count = limits.MAX_CELLS // 2 - 2
    rows = [f"Guest {n % limits.MAX_NAMES},{(n // 2 + 1) * (-1) ** n}" for n in range(count)]
    sheet = await read_in_subprocess("\n".join(["Name,Net", *rows]).encode(), Answers())
    assert len(sheet.results) == limits.MAX_NAMES


@pytest.mark.slow
async def test_the_widest_span_fits_in_the_memory_limit():
    data = xlsx({"A": [["Name", "Net"], ["Ann", 5], ["Bob", -6]]}, far_cell="B1000000")
    assert isinstance(await read_in_subprocess(data, Answers()), WhichColumns)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
async def test_a_reader_that_the_host_kills_is_reported_as_short_of_memory(monkeypatch):
    class Killed(subprocess.Popen):
        def __enter__(self):
            self.kill()
            return self

    monkeypatch.setattr(subprocess, "Popen", Killed)
    with pytest.raises(Malformed, match="not enough memory"):
        await read_in_subprocess(xlsx({"A": RESULTS}), Answers())


async def test_a_file_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    with pytest.raises(Malformed, match="took over 0 seconds"):
        await read_in_subprocess(xlsx({"A": RESULTS}), Answers())
