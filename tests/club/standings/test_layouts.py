"""Each layout is read right at once, or right after its questions. A slash ends a row."""

import random
from itertools import accumulate
from pathlib import Path

import pytest

from bot.club.standings.sheets.questions import Answers, Question
from bot.club.standings.sheets.reading import read_file
from bot.errors import Malformed

FILES = Path(__file__).with_name("sheets")
NETS = {"Ann": 150, "Bob": -40, "Cy": -110}
SUGGESTED = "suggested"


def as_file(text):
    return text.replace(" / ", "\n").encode()


def read(data, **answers):
    """Answer by topic, with options' labels or values. Every answer given must be asked for."""
    given, asked = Answers(), set()
    while isinstance(outcome := read_file(data, given), Question):
        assert outcome.topic in answers, outcome
        asked.add(outcome.topic)
        wanted = answers[outcome.topic]
        values = {option.label or option.value: option.value for option in outcome.options}
        chosen = [] if wanted in ("", SUGGESTED) else [values[x] for x in wanted.split("|")]
        given = given.with_answer(outcome, outcome.suggested if wanted == SUGGESTED else chosen)
    assert asked == set(answers)
    return outcome.results


def nets(data, **answers):
    return {name: net for name, net, _ in read(data, **answers)}


def points(data, **answers):
    results = read(data, **answers)
    assert not any(result.net for result in results)
    return {name: points for name, _, points in results}


@pytest.mark.parametrize(
    "text",
    [
        "Spieler;Runde 1;Runde 2;Gesamt / Ann;100;50;150 / Bob;-60;20;-40 / Cy;-40;-70;-110",
        "Joueur,Cumul,3 janv.,10 janv. / Ann,150,100,50 / Bob,-40,-60,20 / Cy,-110,-40,-70",
        "Игрок,Итог / Ann,150 / Bob,-40 / Cy,-110 / Всего,0",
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
        "Platz,Spieler,Gewinn / 1,Ann,150 / 2,Bob,-40 / 3,Cy,-110",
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
    assert nets(as_file(text)) == NETS


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (
            "Nome,Entrata,Uscita / Ann,50,200 / Bob,100,60 / Cy,110,0 / Tutti,260,260",
            {
                "names": "Nome",
                "results": "Entrata|Uscita",
                "kind": "paid_in_and_out",
                "costs": "Entrata",
                "totals": SUGGESTED,
            },
        ),
        (
            "Date,Ann,Bob,Cy / 3 Jan,100,-60,-40 / 9 Jan,50,20,-70 / "
            "Season total,150,-40,-110 / Total,300,-80,-220",
            {"results": SUGGESTED},
        ),
        (
            "Tag,Name,Net / 3.1.25,Ann,100 / 3.1.25,Cy,-100 / 9.1.25,Ann,50 / 9.1.25,Bob,-40 / "
            "9.1.25,Cy,-10 / Jahr,Ann,150 / Jahr,Bob,-40 / Jahr,Cy,-110",
            {"totals": SUGGESTED},
        ),
        (
            "Date,Name,Net / 3 Jan,Ann,150 / 3 Jan,Bob,-40 / 3 Jan,Cy,-110 / "
            "Total,Ann,150 / Total,Bob,-40 / Total,Cy,-110",
            {"totals": SUGGESTED},
        ),
        (
            "Datum,Ann,Bob,Cy,A kum,B kum,C kum / 3.1.25,100,-60,-40,100,-60,-40 / "
            "9.1.25,50,20,-70,150,-40,-110",
            {"totals": SUGGESTED},
        ),
        ("Name,Last,Net / Ann,5,150 / Bob,-5,-40 / Cy,0,-110", {"results": SUGGESTED}),
        ("Name,Net 2025,Net 2026 / Ann,5,150 / Bob,-5,-40 / Cy,0,-110", {"results": "Net 2026"}),
        ("Name,Euro,Chips / Ann,15,150 / Bob,-4,-40 / Cy,-11,-110", {"results": "Chips"}),
        (
            "Name,Week 1,Week 2,Total / Ann,100,150,150 / Bob,-60,-40,-40 / Cy,-40,-110,-110",
            {"results": "Total"},
        ),
        (
            "Name,Buy-in,Rebuys,Cash-out / Ann,50,,200 / Bob,50,50,60 / Cy,55,55,0",
            {"results": SUGGESTED},
        ),
        (
            "Datum,Name,Saldo / 3.1.25,Ann,100 / 3.1.25,Bob,-100 / "
            "9.1.25,Ann,150 / 9.1.25,Bob,-40 / 9.1.25,Cy,-110",
            {"kind": "running_balances"},
        ),
        (
            "Date,Ann,Bob,Cy / 3 Jan,90,-30,-60 / 10 Jan,120,-55,-65 / 17 Jan,150,-40,-110",
            {"kind": "running_balances"},
        ),
        (
            "Date,Ann,Bob,Cy / 3 Jan,100,-60,-40 / 10 Jan,50,20,-70 / Schnitt,75,-20,-55",
            {"results": "3 Jan|10 Jan"},
        ),
        (
            "Date,Ann,Bob,Cy / 3 Jan,100,-60,-40 / 10 Jan,50,20,-70 / To date,100,-60,-40",
            {"results": "3 Jan|10 Jan"},
        ),
        (
            "Date,Ann,Bob,Cy,Pot / 3 Jan,100,-60,-40,300 / 10 Jan,50,20,-70,250",
            {"totals": SUGGESTED},
        ),
        (
            "Name,Net / Ann,90 / Ann,60 / Gewinner,150 / Bob,-40 / Cy,-110 / Verlierer,-150",
            {"totals": SUGGESTED},
        ),
        ("Name,Net / Ann,150 / Bob,-40 / Cy,-110 /  / Kontrolle,0", {"totals": SUGGESTED}),
        ("Name,Jan,Feb / Ann,90,150 / Bob,-10,-40 / Cy,-80,-110", {"kind": "running_balances"}),
        (
            "Name,Feb,Jan / Ann,150,90 / Bob,-40,-10 / Cy,-110,-80",
            {"kind": "balances_newest_first"},
        ),
        ("Name,Owes / Ann,-150 / Bob,40 / Cy,110", {"kind": "owed"}),
        ("Name,Net owed / Ann,150 / Bob,-40 / Cy,-110", {"kind": "chips"}),
        ("Name,Lost / Ann,-150 / Bob,40 / Cy,110", {"kind": "owed"}),
        ("Name,Net / Ann,150 / Bob,-40 / Cy,-110 / ,25", {"totals": SUGGESTED}),
        (
            "Name,Net,,Name,Net / Ann,100,,Bob,20 / Bob,-60,,Ann,50 / Cy,-40,,Cy,-70",
            {"tables": "rows 1 to 4, from A|rows 1 to 4, from D"},
        ),
        (
            "Name,Net / Ann,150 / Bob,-40 / Cy,-110 /  / Expense,Cost / Pizza,30 / Cards,5",
            {"tables": "rows 1 to 4, from A"},
        ),
        (
            "Tag,Ort,Wer,Betrag / Fr,Bar,Ann,150 / Fr,Bar,Bob,-40 / Fr,Bar,Cy,-110",
            {"names": "Wer"},
        ),
        (
            "Name,Buy-in,Cash-out / Ann,,250 / Bob,100,60 / Cy,110,",
            {"empty_buy_in": "usual"},
        ),
        ("Name,Buy-in,Cash-out / Ann,,150 / Bob,100,60 / Cy,110,0", {"empty_buy_in": "zero"}),
        (
            "Name,Buy-in,Cash-out / Ann,50,200 / Bob,100,60 / Cy,110,0 / Dee,-,70",
            {"empty_buy_in": "leave_out"},
        ),
    ],
)
def test_any_other_layout_is_asked_about(text, answers):
    assert nets(as_file(text), **answers) == NETS


@pytest.mark.parametrize(
    ("name", "answers", "expected"),
    [
        ("ledger-with-ids", {}, {"Ann again": 50, "Bob": 100, "Cy": -150}),
        ("our-own-standings", {}, {"Ann": 100, "Bob": -100}),
        ("total-row", {}, {"Ann": 150, "Bob": -150}),
        ("running-balance", {}, {"Ann": 150, "Bob": -150}),
        ("odd-night-headings", {"results": SUGGESTED}, {"Ann": 670, "Bob": -670}),
        ("two-tables", {"tables": "rows 1 to 3, from A"}, {"Ann": 30, "Bob": -30}),
        ("unknown-name-column", {"names": "Giocatore"}, {"Anna": 30, "Bruno": -30}),
    ],
)
def test_leagues_files(name, answers, expected):
    assert nets((FILES / f"{name}.csv").read_bytes(), **answers) == expected


def test_places_and_points_are_never_taken_for_chips():
    places = (FILES / "finishing-places.csv").read_bytes()
    assert points(places, kind="places") == {"Ann": 10, "Bob": 4, "Cy": 2}
    assert isinstance(read_file((FILES / "place-counts.csv").read_bytes(), Answers()), Question)
    by_row = "Date,Name,Result / 3 Jan,Ann,1st / ,Bob,2nd / 9 Jan,Bob,1st / ,Ann,4th"
    assert points(as_file(by_row), kind="places") == {"Ann": 5, "Bob": 7}
    assert points(as_file("Name,Place / Ann,1 / Bob,2"), kind="places") == {"Ann": 4, "Bob": 1}
    moves = as_file("Name,Change,Points / Ann,1,30 / Bob,-1,20")
    assert points(moves, results="Points") == {"Ann": 30, "Bob": 20}
    scored = as_file("Spieler,Punkte / Ann,12 / Bob,7 / Alle,19")
    assert points(scored, kind="points", totals=SUGGESTED) == {"Ann": 12, "Bob": 7}
    wins = as_file("Name,Won,Lost / Ann,7,3 / Bob,3,7")
    assert points(wins, kind="wins") == {"Ann": 7, "Bob": 3}
    many_wins = as_file("Name,Played,Won,Lost / Ann,500,300,200 / Bob,500,200,300")
    assert points(many_wins, kind="wins") == {"Ann": 300, "Bob": 200}
    with pytest.raises(Malformed, match=r"Row 3.*second place.*Date"):
        read(as_file("Name,Place / Ann,1 / Ann,2"), kind="places")


def test_chips_that_do_not_add_up_are_asked_about():
    data = as_file("Name,Net / Ann,150 / Bob,-40 / Cy,-75 / Total,35")
    assert read_file(data, Answers()).figure == 35
    assert nets(data, kind="chips", totals="") == NETS | {"Cy": -75}
    cashed = as_file("Name,Buy-in,Cash-out / Ann,50,200 / Bob,100,60 / Cy,110,35")
    assert read_file(cashed, Answers()).figure == 35
    assert nets(cashed, totals="") == NETS | {"Cy": -75}
    assert nets(as_file("Name,Net / Ann,150 / Bob,-40 / Cy,-109"))["Cy"] == -109


def test_players_are_not_taken_for_totals():
    assert nets(as_file("Name,Net / Ann,100 / Bob,50 / Cy,150 / Eve,0 / Dee,-300"))["Cy"] == 150
    assert nets(as_file("Name,Net / Ann,5 / Bob,-5 / Cy,0"))["Cy"] == 0
    assert nets(as_file("Name,Net / Total Fish,-5 / Ann,5"), totals="")["Total Fish"] == -5
    assert points(as_file("Name,Points / A,20 / B,15 / C,9 / D,5 / E,3 / F,2"))["D"] == 5
    nights = "Date,Per,May / 3 Jan,100,-100 / 10 Jan,50,-50 / 17 Jan,150,-150"
    assert nets(as_file(nights)) == {"Per": 300, "May": -300}


def test_two_people_with_one_name_stay_two():
    ledger = "player_nickname,player_id,net / Al,x1,5 / al,x2,-5"
    assert nets(as_file(ledger)) == {"Al (x1)": 5, "al (x2)": -5}
    by_id = as_file("Player id,Name,Net / 1,Al,5 / 2,Al,-5")
    assert nets(by_id, names="Player id|Name") == {"1 Al": 5, "2 Al": -5}
    family = as_file("Vorname,Name,Net / Al,Roth,5 / Jo,Roth,-8 / Cy,Berg,3")
    assert nets(family, names="Vorname|Name") == {"Al Roth": 5, "Jo Roth": -8, "Cy Berg": 3}


@pytest.mark.parametrize("seed", range(60))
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
    assert isinstance(outcome, Question) or outcome.results == right


def test_a_season_of_running_balances_is_asked_about_and_one_of_results_is_not():
    rng = random.Random(1)

    def outcome(players, nights, as_written):
        results = [[rng.randint(-200, 200) for _ in range(nights)] for _ in range(players - 1)]
        results.append([-sum(night) for night in zip(*results, strict=True)])
        grid = [["Name", *(f"Week {n + 1}" for n in range(nights))]]
        grid += [[name, *as_written(own)] for name, own in zip("ABCDEF", results, strict=False)]
        return read_file("\n".join(",".join(map(str, row)) for row in grid).encode(), Answers())

    for players in range(3, 7):
        assert not isinstance(outcome(players, 15, list), Question)
        for nights in range(10, 15):
            assert isinstance(outcome(players, nights, accumulate), Question)
