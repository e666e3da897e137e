import pytest

from bot.club.standings.sheets.questions import Answers
from bot.club.standings.sheets.spreadsheet import read_file
from bot.club.standings.sheets.typed import read_typed
from bot.errors import Malformed


def read_sheet(data, column=None):
    return read_file(data, Answers(column))


ORDINARY = {
    "plain": "Name,Net\nZoë,1240\nBob,-1240\n",
    "excel": '\ufeffName,Net\r\nZoë,"$1,240.00"\r\nBob,"($1,240.00)"\r\n,\r\n',
    "european": "sep=;\nSpieler;Net\nZoë;1.240,00 €\nBob;−1.240 €\n",
    "semicolons": "Name;Net\nZoë;1.240\nBob;-1.240\n",
    "tabs": "Player\tProfit\rZoë\t+1 240\rBob\t1'240-\r",
    "no heading": "Zoë, 1240\nBob, -1240",
    "titled": "Player results, 2026\n\n,Rank,Player name,Hands,Total winnings\n"
    ",1,Zoë,9,1240\n,2,Bob,9,-1240\n,,Total,18,0\n,,Kept by Bob,,",
    "a row a night": "Date,Who,+/-\n1/2/26,Zoë,1000\n1/2/26,Bob,-1240\n8/2/26,zoë ,240\n",
    "a column a night": "Name,Week 1,2 Jan,1/9/2026\nZoë,1000,,240\nBob,-40,-1200,-\n",
    "a column a night, totalled": "Name,Week 1,Week 2,Total\nZoë,1000,240,1240\nBob,,,-1240\n",
    "a column a player": "Date,Zoë,Bob,Notes,Total\nJan 2,1000,-1000,fun,0\nJan 9,240,-240,,0\n"
    "Total,1240,-1240,,0",
    "an empty corner": ",Week 1,Week 2\nZoë,1000,240\nBob,,-1240\n",
    "an empty corner, turned": ",Zoë,Bob\nWeek 1,1000,\nWeek 2,240,-1240\n",
    "dates last": "Week,Zoë,Bob,Date\n1,1000,,1/2/26\n2,240,-1240,1/9/26\n",
    "another word for name": "#,Shark,Hands,Net\n1,Zoë,9,1240\n2,Bob,9,-1240\n",
    "stray marks": "Name,Net\nZoë\0,１０００\nZoë.,240\nBob,-1240\n",
    "buy-ins": "Name,Buy-in,Cash out\nZoë,500,1740\nBob,1240,\n",
    "prizes": "Name,Buy In,Winnings\nZoë,500,1740\nBob,1240,0\n",
    "a ledger": "player_nickname,player_id,buy_in,buy_out,stack,net\n"
    "Zoë,x1,500,,1740,1240\nBob,x2,1240,0,0,-1240\n",
    "won and lost": "Name,Won,Lost\nZoë,1300,60\nBob,,1240\n",
    "winnings and losses": "Name,Winnings,Losses\nZoë,1300,-60\nBob,0,-1240\n",
    "exponents": "Name,Net\nZoë,1.240E+03\nBob,-1240.00\n",
    "cents": "Name,Net\nZoë,1239.50\nBob,-1.2404E+03\n",
}


@pytest.mark.parametrize("kind", ORDINARY)
def test_ordinary_files_give_the_same_results(kind):
    assert read_sheet(ORDINARY[kind].encode()).results == (("Zoë", 1240, 0), ("Bob", -1240, 0))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive_each_way_of_saving(encoding):
    assert read_sheet("José,-5 €\r\nBob,5 €".encode(encoding)).results[0] == ("José", -5, 0)


def test_decorated_names_are_not_taken_for_another_encoding():
    sheet = read_sheet("Bob,5\r\n★Bob★,-8\r\nÅsa,3\r\n".encode())
    assert [result.name for result in sheet.results] == ["Bob", "★Bob★", "Åsa"]


@pytest.mark.parametrize(
    "text",
    [
        "First name,Last name,Profit/Loss\nAl,Smith,100\nAl,Jones,-100\n",
        "LastName,FirstName,Net\nSmith,Al,100\nJones,Al,-100\n",
        "Name,Surname,Net\nAl,Smith,100\nAl,Jones,-100\n",
        "First,Last,Net\nAl,Smith,100\nAl,Jones,-100\n",
    ],
)
def test_a_name_in_two_columns_is_joined(text):
    assert read_sheet(text.encode()).results == (("Al Smith", 100, 0), ("Al Jones", -100, 0))


def test_halves_round_away_from_zero():
    assert read_sheet(b"Ann,2.50\nBob,-2.50").results == (("Ann", 3, 0), ("Bob", -3, 0))


def test_points_are_read_and_a_column_can_be_named():
    assert read_sheet(b"Name,Points,Net\nAnn,12,-5\nBob,3,5").results[0] == ("Ann", -5, 12)
    assert read_sheet(b"Name,Pts\nAnn,12\nBob,3").results == (("Ann", 0, 12), ("Bob", 0, 3))
    assert read_sheet(b"Name,Red,Blue\nAnn,1,2", " blue").results == (("Ann", 2, 0),)
    assert read_sheet(b"Name,Net,+/-\nAnn,1,2", "+/-").results == (("Ann", 2, 0),)
    with pytest.raises(Malformed, match=r'headed "green"\. There are: "Red", "Blue"'):
        read_sheet(b"Name,Red,Blue\nAnn,1,2", "green")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no names and results"),
        (b"PK\x03\x04", "workbook"),
        (b"Name,Net\n", "no names and results"),
        (b"Name,Net\nAnn,1.240\n", "Row 2.*two ways"),
        (b"Name;Fee;Net\nAnn;2.50;1.240\n", "Row 2.*two ways"),
        (b"Name,Net\nAnn,1,240\n", "Row 2.*no heading"),
        (b"Wer,Betrag\nAnn,#REF!\nBob,5\nCy,-5", "Row 2.*#REF!"),
        (b"Name,Net\nAnn,5\nBob,#REF!\n", "Row 3.*#REF!"),
        (b"Name,Net\nAnn,1e30\nBob,-1e30", "at most"),
        pytest.param(b"x" * 1_000_001, "too large", id="large"),
        pytest.param(
            b"".join(b"p%d,%d\n" % (n, n - 500) for n in range(1001)), "many names", id="names"
        ),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(Malformed, match=cause):
        read_sheet(data)


def test_a_discord_id_is_a_name():
    sheet = read_sheet(b"100000000000000001,5\n100000000000000002,-5")
    assert sheet.results[0] == ("100000000000000001", 5, 0)


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee 1240\nBob -1240",
        "Friday\n\n1. Ann Lee: +1,240\n2. Bob: (1,240)\nTotal 0",
        "Name\tNet\nAnn Lee\t1 240\nBob\t−1 240",
        "- Ann Lee, $1,000\n- ann lee  240 chips\n- Bob,-1240",
        "+1240 Ann Lee\n-1.24k Bob",
        "Ann Lee = 1.240,00 €\r\nBob -1 240",
    ],
)
def test_typed_results_are_read_as_people_write_them(text):
    assert read_typed(text).results == (("Ann Lee", 1240, 0), ("Bob", -1240, 0))


def test_typed_points_and_numbers_in_names():
    assert read_typed("Ann 7 points\nAnn -5\nPlayer 2: 120\nAgent 9, -3").results == (
        ("Ann", -5, 7),
        ("Player 2", 120, 0),
        ("Agent 9", -3, 0),
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bob", "not a name and a result"),
        ("Bob-120", "not a name and a result"),
        ("Bob - 120", "a dash or a minus sign"),
        ("Bob 100 250", "two figures"),
        ("Bob 100 25", "two figures"),
        ("Bob\t100\t25", "two figures"),
        ("Bob 5, Cy -5", "two figures"),
        ("Bob 5, Cy: -5", "two figures"),
        ("Bob 1.200", "two ways"),
    ],
)
def test_a_typed_line_with_no_sure_reading_is_refused_by_its_number(line, cause):
    with pytest.raises(Malformed, match=f"Line 3.*{cause}"):
        read_typed(f"Ann 5\n\n{line}")
