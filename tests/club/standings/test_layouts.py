"""Each layout is read right at once, or stops at a question. A slash ends a row."""

import random
from contextlib import suppress
from datetime import date
from itertools import accumulate
from pathlib import Path

import pytest

from bot.club.standings.sheets.dates import Calendar
from bot.club.standings.sheets.names import ACROSS
from bot.club.standings.sheets.questions import (
    Answers,
    WhichColumns,
    WhichDateOrder,
    WhichReading,
    WhichTables,
)
from bot.club.standings.sheets.reading import Kind, Reading
from bot.club.standings.sheets.results import Sheet
from bot.club.standings.sheets.spreadsheet import read_file
from bot.errors import Malformed
from tests.support.workbooks import xlsx

FILES = Path(__file__).with_name("sheets")
NETS = {"Ann": 150, "Bob": -40, "Cy": -110}
CALENDAR = Calendar(date(2026, 12, 1), ((date(2026, 4, 1), "1"), (date(2026, 7, 1), "2")), "2")


def as_file(text):
    if text.endswith(".csv"):
        return (FILES / text).read_bytes()
    return text.replace(" / ", "\n").encode()


def read(text, **answers):
    return read_file(as_file(text), Answers(**answers))


def nets(outcome):
    return {name: net for name, net, _ in outcome.results}


def points(outcome):
    assert not any(nets(outcome).values())
    return {name: points for name, _, points in outcome.results}


def by_hand(text, *reading):
    """The standings that the question about columns shows for these choices."""
    assert isinstance(read(text), WhichColumns)
    return read(text, draft=Reading(*reading)).outcome


@pytest.mark.parametrize(
    "text",
    [
        "Spieler;Runde 1;Runde 2;Gesamt / Ann;100;50;150 / Bob;-60;20;-40 / Cy;-40;-70;-110",
        "Joueur,Cumul,3 janv.,10 janv. / Ann,150,100,50 / Bob,-40,-60,20 / Cy,-110,-40,-70",
        "Datum;Ann;Bob;Cy / 03.01.2025;100;-60;-40 / 10.01.2025;50;20;-70 / Stand;150;-40;-110",
        "Fecha,Ann,Bob,Cy / Acumulado,150,-40,-110 / 3/1/25,100,-60,-40 / 10/1/25,50,20,-70",
        "Date,Ann,Bob,Cy / 3 Jan,100,-60,-40 / 10 Jan,50,20,-70 / ,150,-40,-110",
        "Date,Ann,Bob,Cy / 3 Jan,60,-60, / 10 Jan,40,,-40 / Subtotal,100,-60,-40 / "
        "7 Feb,30,20,-50 / 14 Feb,20,,-20 / Subtotal,50,20,-70 / Year,150,-40,-110",
        ",Ann,Bob,Cy / Buy-in,50,100,110 / Cash-out,200,60,0",
        "Name,Ann,Bob,Cy / Net,150,-40,-110",
        "Name,Net,Notes / Dee,n/a,away / Eve,-, / Ann,150, / Bob,-40, / Cy,-110,",
        "Ann,Bob,Cy / 150,-40,-110",
        "Friday game / Season,2026 /  / Name,Net / Ann,150 / Bob,-40 / Cy,-110",
        "Friday game,Kept by Bob / Name,Net / Ann,150 / Bob,-40 / Cy,-110 / Next game is on Friday",
        "Name,Jan,Feb / Ann,40,110 / Bob,-40, / Cy,,-110",
        "名前,1月3日,1月10日 / Ann,100,50 / Bob,-60,20 / Cy,-40,-70 / 合計,0,0",
        "Woche,Ann,Bob,Cy / 1,100,-60,-40 / 2,50,20,-70",
        "Date,Ann,Bob,Cy / 3 Jan,100,-60,-40 / 10 Jan,50,20,-70 / Average,75,-20,-55",
        ",January,,February, / Name,Week 1,Week 2,Week 3,Week 4 / Ann,100,,20,30 / "
        "Bob,-60,10,-20,30 / Cy,-40,-10,,-60",
        "Name,Jan,Feb / Ann,100,50 / Bob,-60,20 / Cy,-40,-70",
        "Name,2024,2025 / Ann,100,50 / Bob,-60,20 / Cy,-40,-70",
        "Name,Won,Lost / Ann,200,50 / Bob,0,40 / Cy,10,120",
        "Platz,Spieler,Net / 1,Ann,150 / 2,Bob,-40 / 3,Cy,-110 /  / ,Kontrolle,0",
        "Name,Januar,Februar,Gesamt,Schnitt / Ann,100,50,150,75 / Bob,-60,20,-40,-20 / "
        "Cy,-40,-70,-110,-55",
        "Name,Status,Net / Ann,Member,150 / Dee,Member, / Bob,Player,-40 / Cy,Guest,-110",
        "Name,Net / Ann,150 / Bob,-40 / Name,Net / Cy,-110",
        "Date,Name,Buy-in,Rebuys,Cash-out / 3 Jan,Ann,50,,200 / ,Bob,50,1,60 / ,Cy,55,1,0 / "
        "Total,,155,2,260",
        "Name,Last,Net / Ann,5,150 / Bob,-5,-40 / Cy,0,-110",
        "Name,Buy-in,Rebuys,Cash-out / Ann,50,,200 / Bob,50,50,60 / Cy,55,55,0",
        "Wer,Einsatz,Nachkäufe,Raus / Ann,50,,200 / Bob,50,1,60 / Cy,55,1,0",
        "Tag,Name,Net / 3.1.25,Ann,100 / 3.1.25,Cy,-100 / 9.1.25,Ann,50 / 9.1.25,Bob,-40 / "
        "9.1.25,Cy,-10 / Jahr,Ann,150 / Jahr,Bob,-40 / Jahr,Cy,-110",
        "Datum,Ann,Bob,Cy,A kum,B kum,C kum / 3.1.25,100,-60,-40,100,-60,-40 / "
        "9.1.25,50,20,-70,150,-40,-110",
        "Date,Ann,Bob,Cy,Pot / 3 Jan,100,-60,-40,300 / 10 Jan,50,20,-70,250",
        "Date,Ann,Bob,Cy / 3 Jan,100,-60,-40 / 10 Jan,50,20,-70 / Schnitt,75,-20,-55",
        "Name,Week 1,Week 2,Week 3 / Ann,140,away,10 / Bob,-140,100, / Cy,krank,-100,-10",
        "Name,Net / Ann,150 / Bob,-40 / Cy,-110 /  / Expense,Cost / Pizza,30 / Cards,5",
        "Name,Games,Net,Net per game / Ann,2,150,75 / Bob,2,-40,-20 / Cy,2,-110,-55",
        "Name,Buy-in,Cash-out / Ann,50,200 / Bob,100,60 / Cy,110,0 / Totals,260,260",
        "Name,Buy-in,Rebuys,Cash-out,Net / Ann,50,0,200,150 / Bob,50,1,60,-40 / Cy,55,1,0,-110",
        "Night 1 / Name,Net / Ann,100 / Bob,-60 / Cy,-40 / Total,0 /  / "
        "Night 2 / Name,Net / Ann,50 / Bob,20 / Cy,-70",
        "Dag,Speler,Result,Stand / 1-3,Ann,100,100 / 1-3,Cy,-100,-100 / "
        "8-3,Ann,50,150 / 8-3,Bob,-40,-40 / 8-3,Cy,-10,-110",
        "Club,Player,Profit / Aces,Ann,150 / Aces,Bob,-40 / Kings,Cy,-110",
    ],
)
def test_a_layout_with_one_reading_is_read_at_once(text):
    assert nets(read(text)) == NETS


@pytest.mark.parametrize(
    "text",
    [
        "Игрок,Итог / Ann,150 / Bob,-40 / Cy,-110 / Всего,0",
        "Name,Owes / Ann,-150 / Bob,40 / Cy,110",
        "Name,Net / Ann,150 / Bob,-40 / Cy,-110 /  / Best,150 / Worst,-110",
        "Name,Lost / Ann,-150 / Bob,40 / Cy,110",
        "Nome,Entrata,Uscita / Ann,50,200 / Bob,100,60 / Cy,110,0 / Tutti,260,260",
        "Tag,Ort,Wer,Betrag / Fr,Bar,Ann,150 / Fr,Bar,Bob,-40 / Fr,Bar,Cy,-110",
        "Name,Euro,Chips / Ann,15,150 / Bob,-4,-40 / Cy,-11,-110",
        "Name,Net 2025,Net 2026 / Ann,5,150 / Bob,-5,-40 / Cy,0,-110",
        "Name,Week 1,Week 2,Total / Ann,100,-50,150 / Bob,-60,20,-40 / Cy,-40,30,-110",
        "Datum,Name,Saldo / 3.1.25,Ann,100 / 3.1.25,Bob,-100 / "
        "9.1.25,Ann,150 / 9.1.25,Bob,-40 / 9.1.25,Cy,-110",
        "When,Shark,Up,So far / 3.1.25,Ann,100,100 / 3.1.25,Bob,-100,-100 / "
        "9.1.25,Ann,50,150 / 9.1.25,Bob,60,-40 / 9.1.25,Cy,-110,-110",
        "Date,Ann,Bob,Cy / 3 Jan,90,-30,-60 / 10 Jan,120,-55,-65 / 17 Jan,150,-40,-110",
        "Date,Ann,Bob,Cy / 3 Jan,100,-60,-40 / 10 Jan,50,20,-70 / To date,100,-60,-40",
        "Name,Jan,Feb / Ann,90,150 / Bob,-10,-40 / Cy,-80,-110",
        "Name,Feb,Jan / Ann,150,90 / Bob,-40,-10 / Cy,-110,-80",
    ],
)
def test_where_several_readings_are_proved_the_right_one_is_among_them(text):
    question = read(text)
    assert isinstance(question, WhichReading)
    (right,) = (outcome for outcome in question.outcomes if nets(outcome) == NETS)
    assert nets(read(text, readings={question.subject.shape: right.reading})) == NETS


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ledger-with-ids", {"Ann again": 50, "Bob": 100, "Cy": -150}),
        ("our-own-standings", {"Ann": 100, "Bob": -100}),
        ("total-row", {"Ann": 150, "Bob": -150}),
        ("unknown-name-column", {"Anna": 30, "Bruno": -30}),
        ("name-like-heading", {"Ann": 120, "Bob": -40, "Ji-won": -80}),
        ("averages-beside-nights", {"Ann": 3000, "Bob": -4200, "Cy": 1200}),
        ("rebuys-as-a-count", {"Ann": -100, "Bob": 50, "Cy": 50}),
    ],
)
def test_leagues_files_that_are_read_at_once(name, expected):
    assert nets(read(f"{name}.csv")) == expected


@pytest.mark.parametrize(
    ("name", "anns"),
    [
        ("running-balance", [150, -150]),
        ("odd-night-headings", [150, 670]),
        ("labelled-balances", [290, 150]),
        ("payments-and-redemptions", [-125, 125]),
    ],
)
def test_leagues_files_with_two_readings(name, anns):
    assert [nets(outcome)["Ann"] for outcome in read(f"{name}.csv").outcomes] == anns


@pytest.mark.parametrize(
    "text",
    [
        "block-for-each-player.csv",
        "buy-ins-as-counts.csv",
        "place-counts.csv",
        "podiums.csv",
        "Name,Buy-in,Cash-out / Ann,2,200 / Bob,1,60 / Cy,3,0",
        "Name,Buy-in,Cash-out / Ann,,250 / Bob,100,60 / Cy,110,",
        "Name,Net / Ann,150 / Bob,-150 / ,25",
        "Name,Won,Second,Third / Ann,2,0,1 / Bob,1,1,1 / Cy,0,2,1",
        "Name,Buy-ins,Wins / Ann,1,3 / Bob,3,1",
        "Wer,Al,Al,Jo / Spiele,6,6,12 / Topf,120,120,240",
        "Ann,1,240 / Bob,-1,240",
        "League / Kept by,Bob /  / Wer,1,2,3 / Ann,3,0,0 / Bob,0,2,1 / Cy,0,1,2",
    ],
)
def test_what_nothing_proves_is_never_previewed(text):
    assert isinstance(read(text), WhichColumns | WhichReading)


def test_tables_of_the_same_players_are_asked_about():
    assert isinstance(read("two-tables.csv"), WhichTables)
    assert read("two-tables.csv", tables=(0,)).results == (("Ann", 30, 10), ("Bob", -30, 6))
    beside = "Name,Net,,Name,Net / Ann,100,,Bob,20 / Bob,-60,,Ann,50 / Cy,-40,,Cy,-70"
    assert [o.label for o in read(beside).options] == ["cells A2 to B4", "cells D2 to E4"]
    assert nets(read(beside, tables=(0, 1))) == NETS


def test_all_that_is_left_out_is_named():
    sheet = read("Friday game / Name,Hands,Net / Ann,9,5 / Dee,0,away / Bob,9,-5 / Total,18,0")
    words = '"away" in place of a figure'
    assert sheet.left_out == ("Hands", "Dee", "Total", words, "Friday game")
    sheet = read("Date,Ann,Bob,Notes,Sum / 3 Jan,5,-5,fun,0 / 9 Jan,-2,2,,0 / Year,3,-3,,0")
    assert sheet.left_out == ("Year", "Notes", "Sum")


def test_places_and_points_are_never_taken_for_chips():
    assert points(read("points-each-night.csv")) == {"Ann": 13, "Bob": 13, "Cy": 13}
    places = by_hand("finishing-places.csv", (ACROSS,), ("<nights>",), (), Kind.PLACES)
    assert points(places) == {"Ann": 10, "Bob": 4, "Cy": 2}
    as_places = ("name",), ("result",), (), Kind.PLACES
    by_row = "Date,Name,Result / 3 Jan,Ann,1st / ,Bob,2nd / 9 Jan,Bob,1st / ,Ann,4th"
    assert points(by_hand(by_row, *as_places)) == {"Ann": 5, "Bob": 7}
    assert "second place" in by_hand("Name,Result / Ann,1 / Ann,2", *as_places).problem
    moves = read("Name,Change,Points / Ann,1,30 / Bob,-1,20")
    assert points(moves.outcomes[0]) == {"Ann": 30, "Bob": 20}
    scored = read("Spieler,Punkte / Ann,12 / Bob,7 / Cy,3 / Alle,22")
    assert points(scored.outcomes[-1]) == {"Ann": 12, "Bob": 7, "Cy": 3}
    for games in ("Ann,10,7,3 / Bob,10,3,7", "Ann,100,70,30 / Bob,100,30,70"):
        assert points(read(f"Name,Played,Won,Lost / {games}").outcomes[1])["Ann"] in (7, 70)


def test_only_the_manuals_headings_need_no_proof():
    off = NETS | {"Cy": -100}
    assert nets(read("Name,Net / Ann,150 / Bob,-40 / Cy,-100")) == off
    assert nets(read("Name,Buy-in,Cash-out / Ann,50,200 / Bob,100,60 / Cy,110,10")) == off
    assert nets(by_hand("Name,Owes / Ann,-150 / Bob,40 / Cy,100", ("name",), (), ("owes",))) == off


def test_players_are_not_taken_for_totals():
    assert nets(read("Name,Net / Ann,100 / Bob,50 / Cy,150 / Eve,0 / Dee,-300"))["Cy"] == 150
    assert nets(read("Name,Net / Ann,5 / Bob,-5 / Cy,0"))["Cy"] == 0
    assert nets(read("Name,Net / Total Fish,-5 / Ann,5"))["Total Fish"] == -5
    assert points(read("Name,Points / A,20 / B,15 / C,9 / D,5 / E,3 / F,2"))["D"] == 5
    assert [len(o.results) for o in read("Name,Points / A,20 / B,15 / C,5").outcomes] == [3, 2]
    nights = "Date,Per,May / 3 Jan,100,-100 / 10 Jan,50,-50 / 17 Jan,150,-150"
    assert nets(read(nights)) == {"Per": 300, "May": -300}


def test_two_people_with_one_name_stay_two():
    ledger = "player_nickname,player_id,net / Al,x1,5 / al,x2,-5"
    assert nets(read(ledger)) == {"Al (x1)": 5, "al (x2)": -5}
    by_id = read("Player id,Name,Net / 1,Al,5 / 2,Al,-5")
    assert nets(by_id.outcomes[1]) == {"1 Al": 5, "2 Al": -5}
    family = read("Vorname,Name,Net / Al,Roth,5 / Jo,Roth,-8 / Cy,Berg,3")
    assert nets(family.outcomes[1]) == {"Al Roth": 5, "Jo Roth": -8, "Cy Berg": 3}


def anns_seasons(sheet):
    return {season: results[0].net for season, results in sheet.seasons.items()}


@pytest.mark.parametrize(
    ("nights", "seasons"),
    [
        ("2024,2025,2026", {"2024": 10, "2025": -3, "2": 1}),
        ("2025-12-31,2026-06-30,2026-07-01 20:00", {"2025": 10, "1": -3, "2": 1}),
        ("31/12/25,1/5/26,5/1/26", {"2025": 10, "1": -3, "2026": 1}),
        ("12/31/25,1/5/26,5/1/26", {"2025": 10, "2026": -3, "1": 1}),
        ("1.5.2025,1.5.2026,5.8.26", {"2025": 10, "1": -3, "2": 1}),
        ("Dec 2025,Fri 3 April 2026,Jul 3 2026", {"2025": 10, "1": -3, "2": 1}),
        ("45660,46150,46250", {"2025": 10, "1": -3, "2": 1}),
        ("3 Jan 20:00,Week 2,1/9", {"2": 8}),
    ],
)
def test_dates_decide_the_season(nights, seasons):
    sheet = read(f"Name,{nights} / Ann,10,-3,1 / Bob,-10,3,-1", calendar=CALENDAR)
    assert anns_seasons(sheet) == seasons


def test_a_date_that_could_be_in_two_seasons_is_asked_about():
    text = "Date,Name,Net / 5/8/26,Ann,5 / ,Bob,-5"
    question = WhichDateOrder("5/8/26", date(2026, 8, 5), date(2026, 5, 8))
    assert read(text, calendar=CALENDAR) == question
    assert anns_seasons(read(text, calendar=CALENDAR, day_first=False)) == {"1": 5}
    assert anns_seasons(read(text.replace("26", "25"), calendar=CALENDAR)) == {"2025": 5}


def test_a_sheets_name_or_a_date_column_dates_results_and_a_day_of_joining_does_not():
    years = {"2025": 5.4, "2026": 1.4}
    tabs = {year: [["Date", "Ann", "Bob"], ["3 May", net, -net]] for year, net in years.items()}
    sheet = read_file(xlsx(tabs), Answers(calendar=CALENDAR))
    assert anns_seasons(sheet) == {"2025": 5, "1": 2} and nets(sheet)["Ann"] == 7
    games = "Date,Name,Game 1,Game 2 / 2025-03-01,Ann,5,-2 / ,Bob,-5,2"
    assert anns_seasons(read(games, calendar=CALENDAR)) == {"2025": 3}
    joined = "Name,Joined,Net / Ann,2019-05-01,5 / Bob,2021-02-03,-5"
    assert anns_seasons(read(joined, calendar=CALENDAR)) == {"2": 5}


@pytest.mark.parametrize("seed", range(30))
def test_a_season_is_never_misread_wherever_its_totals_are(seed):
    rng = random.Random(seed)
    names = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay"][: rng.randint(3, 6)]
    nights = []
    for day in range(1, rng.randint(3, 7)):
        results = [rng.randint(-40, 40) * 5 for _ in names[1:]]
        nights.append([f"{day}.3.2026", *results, -sum(results)])
    totals = [sum(column) for column in list(zip(*nights, strict=True))[1:]]
    nights.insert(rng.randint(0, len(nights)), ["Tulos", *totals])
    grid = [["", *names], *nights]
    grid = zip(*grid, strict=True) if seed % 2 else grid
    outcome = read_file("\n".join(",".join(map(str, row)) for row in grid).encode(), Answers())
    right = tuple((name, total, 0) for name, total in zip(names, totals, strict=True))
    assert outcome.results == right


def test_a_season_of_running_balances_is_asked_about_and_one_of_results_is_not():
    rng = random.Random(1)

    def outcome(players, nights, as_written):
        results = [[rng.randint(-200, 200) for _ in range(nights)] for _ in range(players - 1)]
        results.append([-sum(night) for night in zip(*results, strict=True)])
        grid = [["Name", *(f"Week {n + 1}" for n in range(nights))]]
        grid += [[name, *as_written(own)] for name, own in zip("ABCDEF", results, strict=False)]
        return read_file("\n".join(",".join(map(str, row)) for row in grid).encode(), Answers())

    for players in range(3, 7):
        assert isinstance(outcome(players, 15, list), Sheet)
        for nights in range(10, 15):
            assert isinstance(outcome(players, nights, accumulate), WhichReading)


@pytest.mark.parametrize("seed", range(3))
def test_any_grid_and_any_answers_end_in_results_a_question_or_a_refusal(seed):
    rng = random.Random(seed)
    words = "Name,Net,Date,Buy-in,Cash-out,Points,Total,Week 1,Week 2,1/2/26,2025,Ann,Bob,-,#REF!"
    cells = [*words.split(","), *["", "0", "1", "2", "5", "-5"] * 3]
    for _ in range(100):
        width = rng.randint(1, 5)
        grid = [rng.choices(cells[:15] if row == 0 else cells, k=width) for row in range(5)]
        text = " / ".join(",".join(row) for row in grid[rng.randint(0, 1) : rng.randint(2, 5)])
        with suppress(Malformed):
            outcome = read(text, calendar=CALENDAR)
            if isinstance(outcome, Sheet):
                assert all(result.name for result in outcome.results), text
            question = read(text, by_hand=True, tables=(0,))
            assert isinstance(question, WhichColumns), text
            names = rng.choice([option.key for option in question.names] or [ACROSS])
            keys = [
                option.key for option in read(text, tables=(0,), draft=Reading((names,))).figures
            ]
            draft = Reading((names,), tuple(keys[:2]), tuple(keys[2:]), rng.choice(list(Kind)))
            assert isinstance(read(text, tables=(0,), draft=draft), WhichColumns), text
