"""Reading days, times and zones, and the dates that follow from them."""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from itertools import islice
from random import Random
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.club.core.ambiguity import Ambiguous
from bot.club.nights.calendar_file import calendar_file
from bot.club.nights.parsing.dates import Day, parse_date, parse_day, spelled
from bot.club.nights.parsing.times import PartOfDay, choose_time, parse_length, possible_times
from bot.club.nights.recurrence import Repeat
from bot.club.nights.request import RecurrenceRequest
from bot.club.servers.places import PlaceKind, all_places
from bot.club.servers.zones import parse_zone, suggest_zones
from bot.errors import Malformed
from tests.support.clock import START

TODAY = date(2026, 1, 1)
FUZZ_NUMBERS = "0 1 03 8 12 13 24 29 31 59 99 2026 9999 99999999999999999999 : . / - , + ٣ ² ½"
FUZZ_WORDS = "h m am pm st th fri s last 5th next may feb today the utc new york etc gmt İ 田 \0 😀"


def parse_time(text):
    return choose_time(text, possible_times(text)).at


def read_recurrence(day, at, zone, repeat, starting, now):
    return RecurrenceRequest(now, day, at, zone, repeat, starting).read(now)


READERS = {
    "time": parse_time,
    "day": lambda text: parse_day(text, TODAY),
    "date": lambda text: parse_date(text, TODAY),
    "length": parse_length,
    "zone": parse_zone,
}


@pytest.mark.parametrize(
    ("reader", "spellings", "meant"),
    [
        (
            "time",
            "8pm| 8 PM |8 p.m.|8p|20:00|20|20h|2000|at 8pm|20:00:00|20:00pm|8 tonight",
            time(20),
        ),
        ("time", "8:30 PM|8.30pm|20.30|20h30|830pm|8:30 in the evening|8:30\u202fPM", time(20, 30)),
        ("time", "7pm-ish|7ish pm|around 7pm|~7pm|seven pm|7pm sharp|7pm or so", time(19)),
        ("time", "half past 7pm|half seven tonight|seven thirty pm|7:30ish pm", time(19, 30)),
        ("time", "quarter to 8pm|a quarter to eight tonight|seven forty five pm", time(19, 45)),
        ("time", "quarter of 8pm|15 minutes to 8pm|quarter till 20|15 before 8 p.m.", time(19, 45)),
        ("time", "10 past 8pm|ten after eight tonight|10 mins past 20", time(20, 10)),
        ("time", "25 to 8pm|twenty five to eight tonight|twenty-five to 8 pm", time(19, 35)),
        ("time", "quarter to midnight|quarter to 12 tonight", time(23, 45)),
        ("time", "quarter to 1pm|45 past noon", time(12, 45)),
        ("time", "08:00|8am|0800", time(8)),
        ("time", "12am|00:00|0:00", time(0)),
        ("time", "12pm|noon|12 in the afternoon", time(12)),
        ("day", "fri|Friday|FRIDAYS|fr|fri.|every friday", Day(4)),
        ("day", "friday night|fri evenings", Day(4, part=PartOfDay.NIGHT)),
        ("day", "tu|tues|Tuesdays", Day(1)),
        ("day", "last fri|the last Friday of the month", Day(4, -1)),
        ("day", "2nd thurs|second Thursday", Day(3, 2)),
        ("date", "2026-03-04|2026/3/4|4 March|march 4th|Mar 4, 2026|wed 4 mar", date(2026, 3, 4)),
        ("date", "13/3|3/13|13.03.2026|3/13/26|the 13th of march|fri 13/3", date(2026, 3, 13)),
        ("date", "tomorrow|fri|the 2nd|this friday|fri 2/1", date(2026, 1, 2)),
        ("date", "29 feb", date(2028, 2, 29)),
        ("length", "90 min|90|1.5|1.5h|1,5 hours|1h30|1h 30m|1:30|1 hour and 30 minutes", 90),
        ("length", "about 1h|an hour|one hour|1 hour-ish", 60),
        ("zone", "new york|America/New_York| NEW  YORK |nyc|EST|eastern time", "America/New_York"),
        ("zone", "portland, OR|Portland Oregon|seattle|california", "America/Los_Angeles"),
        ("zone", "london|London, UK|edinburgh|birmingham england", "Europe/London"),
        ("zone", "Europe/Oslo|oslo|Norway", "Europe/Oslo"),
        ("zone", "São Paulo|sao_paulo|brasilia|Brasília time", "America/Sao_Paulo"),
    ],
)
def test_each_usual_spelling_means_the_same(reader, spellings, meant):
    assert {READERS[reader](text) for text in spellings.split("|")} == {meant}


@pytest.mark.parametrize(
    ("reader", "spellings", "words"),
    [
        (
            "time",
            "25:00|8:61pm|13am|0pm|soon|ish|half past|8pm-|70 past 8|quarter to 25|10 past 8:30",
            "can't read",
        ),
        ("day", "t|s|someday|4|march", "can't read"),
        ("day", "mon and fri|mon, fri", "one day of the week"),
        ("date", "31 feb|2026-13-01|0/0", "no such date"),
        ("date", "1 jan 9999", "5 years"),
        ("length", "25h|0 min", "from 1 minute"),
        ("zone", "../../etc/passwd| |xyzzy", "don't know"),
    ],
)
def test_what_cannot_be_read_is_refused_with_a_reason(reader, spellings, words):
    for text in spellings.split("|"):
        with pytest.raises(Malformed, match=words):
            READERS[reader](text)


@pytest.mark.parametrize(
    ("reader", "spellings"),
    [
        ("time", "8|8:30|8.30|12|11|10:30|11:00|12:00|1030|8 o'clock|midnight|08:00 tonight"),
        ("time", "7ish|seven|quarter past 7|five past 8|quarter to 12pm|8-11pm|8pm till midnight"),
        ("time", "10 to 8|five to 8pm|20 to 9|8 to 11|quarter to 8|quarter to 8-11pm"),
        ("day", "03/04|3.4.2026|next friday|fifth friday|fri 4 march|friday the 2nd"),
        ("date", "last friday|next sat"),
        ("length", "1|3|24|3ish"),
        ("zone", "CST|IST|GMT|australia|UTC+2|-5|gmt+5:30|sydny|wien|frankfurt|washington"),
        ("zone", "San Juan|Victoria|Georgia|portland|birmingham|cordoba|san jose|texas"),
    ],
)
def test_each_answer_to_a_question_is_clear_and_differs_from_the_others(reader, spellings):
    read = READERS[reader]
    for text in spellings.split("|"):
        with pytest.raises(Ambiguous) as asked:
            read(text)
        answers = [answer for _, options in asked.value.readings for answer in options.values()]
        labels = {reading.label for reading in asked.value.readings}
        assert len(labels) == len(set(answers)) == len(answers) > 0
        assert all(read(answer) is not None for answer in answers)


def test_every_capital_is_read_or_is_among_the_answers():
    capitals, asked_about = [p for p in all_places() if p.kind is PlaceKind.CAPITAL], 0
    for capital in capitals:
        try:
            zones = [parse_zone(capital.name)]
        except Ambiguous as error:
            zones, asked_about = [r.options["timezone"] for r in error.readings], asked_about + 1
        noon = datetime(2040, 7, 1, 12, tzinfo=ZoneInfo(capital.zone))
        assert noon in [noon.replace(tzinfo=ZoneInfo(zone)) for zone in zones]
    assert len(capitals) > 230 and asked_about < 15


def test_every_place_in_the_zone_database_is_known_by_its_own_name():
    for zone in available_timezones():
        if "/" in zone and not zone.startswith("US/"):
            assert parse_zone(zone) == zone
    assert [*suggest_zones("new y")] == ["America/New_York"] and len(suggest_zones("")) == 25


def test_every_time_and_date_reads_back_from_how_it_is_written():
    for minute in range(24 * 60):
        at = time(*divmod(minute, 60))
        assert parse_time(f"{at:%I:%M %p}") == at
        assert 10 <= at.hour <= 12 or parse_time(f"{at:%H:%M}") == at
    for day in map(date.fromordinal, range(TODAY.toordinal(), TODAY.toordinal() + 800)):
        assert parse_date(spelled(day), TODAY) == parse_date(str(day), TODAY) == day


def fuzz(rounds, seed):
    pieces = [*FUZZ_NUMBERS.split(), *FUZZ_WORDS.split(), *"        "]
    rng, understood = Random(seed), 0
    for round_ in range(rounds):
        day, at, start = ("".join(rng.choices(pieces, k=rng.randint(0, 6))) for _ in range(3))
        for name, read in READERS.items():
            # Looking for a near miss among the zones is a thousand times the work of the rest.
            if name != "zone" or not round_ % 20:
                with suppress(Malformed):
                    found = read(at)
                    assert name != "zone" or ZoneInfo(found)
                    understood += 1
        for typed, starting in ((day, None), ("fri", start)):
            with suppress(Malformed):
                rule = read_recurrence(typed, "8pm", "oslo", rng.choice([*Repeat]), starting, START)
                assert rule.moment(next(rule.dates())) > START
    return understood


def test_any_text_at_all_is_either_understood_or_refused_with_a_reason():
    assert fuzz(2000, seed=0) > 50
    for read in READERS.values():
        with pytest.raises(Malformed, match="at most"):
            read("8" * 1_000_000)


def starts(day, at, zone, repeat=None, starting=None):
    rule = read_recurrence(day, at, zone, repeat, starting, START)
    moments = map(rule.moment, islice(rule.dates(), 3))
    return [f"{datetime.fromtimestamp(moment, UTC):%m-%d %H:%M}" for moment in moments]


@pytest.mark.parametrize(
    ("day", "repeat", "starting", "dates"),
    [
        ("fri", Repeat.ONCE, None, "01-02"),
        ("fri", Repeat.FORTNIGHTLY, "7 jan", "01-09 01-23 02-06"),
        ("fri", Repeat.FORTNIGHTLY, "2025-12-26", "01-09 01-23 02-06"),
        ("last fri", None, None, "01-30 02-27 03-27"),
        ("first thu", Repeat.MONTHLY, "2 jan", "02-05 03-05 04-02"),
        ("fri", Repeat.MONTHLY, "9 jan", "01-09 02-13 03-13"),
        ("30 jan", Repeat.MONTHLY, None, "01-30 02-27 03-27"),
    ],
)
def test_each_way_of_repeating_gives_its_dates(day, repeat, starting, dates):
    assert starts(day, "8pm", "utc", repeat, starting) == [f"{d} 20:00" for d in dates.split()]


@pytest.mark.parametrize(
    ("zone", "at", "first", "in_utc"),
    [
        ("new york", "2:30am", "1 mar", ["03-01 07:30", "03-08 07:30", "03-15 06:30"]),
        ("new york", "1:30am", "25 oct", ["10-25 05:30", "11-01 05:30", "11-08 06:30"]),
        ("sydney", "2:30am", "27 sep", ["09-26 16:30", "10-03 16:30", "10-10 15:30"]),
        ("sydney", "2:30am", "29 mar", ["03-28 15:30", "04-04 15:30", "04-11 16:30"]),
    ],
)
def test_a_skipped_time_moves_on_and_a_doubled_one_is_the_first(zone, at, first, in_utc):
    assert starts("sun", at, zone, starting=first) == in_utc


def test_a_calendar_file_folds_long_lines_between_characters_and_keeps_text_as_text():
    title = "田" * 40 + ";\nEND:VEVENT"
    written = calendar_file("a@b", 0, START, (START, START + 60), title, "https://discord.com")
    assert max(len(line.decode().encode()) for line in written.split(b"\r\n")) <= 75
    unfolded = written.decode().replace("\r\n ", "").split("\r\n")
    assert "SUMMARY:" + "田" * 40 + r"\;\nEND:VEVENT" in unfolded
