"""Reading times of day and durations as people type them."""

import re
from datetime import time
from enum import StrEnum
from typing import NamedTuple

from bot.club.core.ambiguity import Ambiguous, Reading
from bot.errors import Malformed, quoted

MAX_TYPED = 60
LONGEST_NIGHT_HOURS = 24
# An earlier time than this belongs to the night before.
DAWN = time(6)


class PartOfDay(StrEnum):
    MORNING = "morning"
    AFTERNOON = "afternoon"
    NIGHT = "night"


PARTS_OF_DAY = {
    **dict.fromkeys(("morning", "mornings"), PartOfDay.MORNING),
    **dict.fromkeys(("afternoon", "afternoons"), PartOfDay.AFTERNOON),
    **dict.fromkeys(("evening", "evenings", "eve", "night", "nights", "nite"), PartOfDay.NIGHT),
    **dict.fromkeys(("tonight", "tonite"), PartOfDay.NIGHT),
}
_FILLER = {"at", "@", "from", "in", "the", "this", "o'clock", "o’clock", "oclock", "sharp"}
_ROUGHLY = re.compile(r"-?ish\b|\b(about|around|approx\S*|roughly|or so)(?!\w)|[~!]")
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)}
_DIGITS |= {
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "twenty-five": "25",
    "forty-five": "45",
}
_MINUTE_WORDS = {"half": 30, "quarter": 15}
_FROM_AN_HOUR = re.compile(
    r"(?:a )?(half|quarter|[0-9]{1,2})( ?m| ?mins?| ?minutes?)? "
    r"(past|after|to|till?|before|of) ([0-9]{1,2}(?: ?[ap][. m]*)?|noon|midday|midnight)"
)
_RANGE = re.compile(r"([^-–]+?) ?(?:-|–| to | till? | until )([^-–]+)")
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h ]?([0-9]{2})(?::00)?)? ?(?:([ap])\.? ?m?\.?|h)?")
_LENGTH = re.compile(
    r"(?:([0-9]+(?:[.,][0-9]+)?) ?(?:h|hrs?|hours?|:))?[ ,]*(?:and )?"
    r"(?:([0-9]+) ?(m|mins?|minutes?)?)?"
)


class StartTime(NamedTuple):
    at: time
    is_next_day: bool = False  # after the midnight that ends the day that was named

    def __str__(self) -> str:
        """The time, in words that can be read only one way."""
        return unambiguous(self.at) + (" at night" if self.is_next_day else "")


def tidied(text: str, what: str) -> str:
    if len(text) > MAX_TYPED:
        raise Malformed(f"A {what} is at most {MAX_TYPED} characters.")
    return " ".join(text.lower().split())


def in_digits(text: str, what: str) -> str:
    """The text with number words as digits, and without words such as `about`.

    So `about seven` and `7ish` both become `7`. `what` names the value in the error for text that
    is too long.
    """
    words = re.sub("ty five", "ty-five", _ROUGHLY.sub(" ", tidied(text, what))).split()
    return " ".join(_DIGITS.get(word, word) for word in words)


def twelve_hour(at: time) -> str:
    minutes = f":{at.minute:02}" if at.minute else ""
    return f"{at.hour % 12 or 12}{minutes}{'am' if at.hour < 12 else 'pm'}"


def unambiguous(at: time) -> str:
    return f"{at:%H:%M}" if at.hour == 0 else twelve_hour(at)


def is_now(text: str | None) -> bool:
    return text is not None and tidied(text, "time") in ("now", "right now")


def possible_times(text: str, part: PartOfDay | None = None) -> list[StartTime]:
    """The one or two times of day that the text can mean, such as 8am and 8pm for `8`.

    `part` is the part of the day to assume if the text names none.
    """
    if is_now(text):
        raise Malformed(
            "`now` can only open a night today. For one that is scheduled, press **Manage**, "
            "then **Open now**."
        )
    words = [word for word in in_digits(text, "time").split() if word not in _FILLER]
    part = next((PARTS_OF_DAY[word] for word in words if word in PARTS_OF_DAY), part)
    typed = " ".join(word for word in words if word not in PARTS_OF_DAY)
    if from_an_hour := _times_from_an_hour(text, typed, part):
        return from_an_hour
    if typed in ("noon", "midday", "12 noon"):
        return [StartTime(time(12))]
    if typed in ("midnight", "12 midnight"):
        both = [StartTime(time(0), is_next_day=True), StartTime(time(0))]
        return both[:1] if part is PartOfDay.NIGHT else both
    if typed in ("24:00", "24.00", "2400", "24h"):
        return [StartTime(time(0), is_next_day=True)]
    if (span := _RANGE.fullmatch(typed)) and is_time(span[1]) and is_time(span[2]):
        raise _which_start(text, possible_times(span[1], part))
    if not (found := _TIME.fullmatch(typed)) or not (hours := _hours(found[1], found[3], part)):
        raise _unreadable(text)
    if (minute := int(found[2] or 0)) > 59:
        raise _unreadable(text)
    # "Friday 12:30" is at lunchtime, or else on Friday night.
    is_night = part is PartOfDay.NIGHT or hours == [0, 12]
    starts = (time(hour, minute) for hour in hours)
    return [StartTime(at, is_night and at < DAWN) for at in starts]


def _times_from_an_hour(text: str, typed: str, part: PartOfDay | None) -> list[StartTime]:
    """The times that text such as `10 past 8` or `quarter to 8` can mean.

    The list is empty for any other form, such as `8 to 11`. `typed` is the tidied form of `text`.
    """
    if not (found := _FROM_AN_HOUR.fullmatch(re.sub("^half (?=[0-9])", "half past ", typed))):
        return []
    count, unit, direction, hour = found.groups()
    minutes, is_before = _MINUTE_WORDS.get(count) or int(count), direction not in ("past", "after")
    may_be_range = direction in ("to", "til", "till") and is_time(count) and not unit
    if not (0 < minutes < 60 and is_time(hour)) or (may_be_range and minutes % 5):
        return []
    if is_before:
        # A quarter to 12pm is in the morning, so there `am` or `pm` is left to a question.
        hour, minutes = re.sub(r"^12 ?[ap].*", "12", hour), -minutes
    starts = [*dict.fromkeys(_shifted(start, minutes) for start in possible_times(hour, part))]
    if may_be_range:
        raise _which_start(text, starts + possible_times(count, part))
    return starts


def _which_start(text: str, possible: list[StartTime]) -> Ambiguous:
    question = f"When does {quoted(text)} start? To set an end, give the night a `length`."
    return _which_time(question, possible)


def _shifted(start: StartTime, minutes: int) -> StartTime:
    at = time(*divmod((60 * start.at.hour + minutes) % (24 * 60), 60))
    return StartTime(at, start.is_next_day and at < DAWN)


def is_time(text: str) -> bool:
    try:
        possible_times(text)
    except Malformed as error:
        return isinstance(error, Ambiguous)
    return True


def _unreadable(text: str) -> Malformed:
    return Malformed(f"I can't read {quoted(text)} as a time. Try `8pm`, `8:30 PM` or `20:00`.")


def _hours(digits: str, half: str | None, part: PartOfDay | None) -> list[int]:
    hour = int(digits)
    if hour > 23 or (hour, half) == (0, "p") or (hour > 12 and half == "a"):
        return []
    if hour > 12 or hour == 0:
        return [hour]
    am, pm = hour % 12, hour % 12 + 12
    if half:
        return [am if half == "a" else pm]
    if digits.startswith("0"):
        contradicts = part is PartOfDay.AFTERNOON or (part is PartOfDay.NIGHT and am >= DAWN.hour)
        return [am, pm] if contradicts else [am]
    if part is PartOfDay.NIGHT:
        if am in (3, 4):
            return [am, pm]
        return [am] if am < 3 else [pm]
    if part is None:
        return [am, pm]
    return [am] if part is PartOfDay.MORNING else [pm]


def choose_time(text: str, possible: list[StartTime]) -> StartTime:
    if len(possible) > 1:
        raise _which_time(f"Which time is {quoted(text)}?", possible)
    return possible[0]


def _which_time(question: str, possible: list[StartTime]) -> Ambiguous:
    return Ambiguous(question, (Reading(_label(each), {"time": str(each)}) for each in possible))


def _label(start: StartTime) -> str:
    label = f"{twelve_hour(start.at)} ({start.at:%H:%M})"
    if start.is_next_day:
        return f"{label}, that night"
    return f"{label}, as the day begins" if start.at.hour == 0 else label


def parse_length(text: str) -> int | None:
    """Read a night's length in minutes, or None for a night that runs until its host ends it."""
    if tidied(text, "length") in ("none", "no", "off", "open", "0"):
        return None
    typed = re.sub(r"^an? h", "1 h", in_digits(text, "length"))
    if re.fullmatch(r"[0-9]+[.,][0-9]", typed):
        typed += "h"
    found = _LENGTH.fullmatch(typed)
    if not found or not (found[1] or found[2]):
        raise Malformed(f"I can't read {quoted(text)} as a length. Try `3h`, `90 min` or `none`.")
    if not found[1] and not found[3] and 1 <= (count := int(found[2])) <= LONGEST_NIGHT_HOURS:
        lengths = [f"{count} hours", f"{count} minutes"] if count > 1 else ["1 hour", "1 minute"]
        readings = (Reading(length, {"length": length}) for length in lengths)
        raise Ambiguous(f"How long is {quoted(text)}?", readings)
    minutes = round(60 * float((found[1] or "0").replace(",", "."))) + int(found[2] or 0)
    if not 1 <= minutes <= 60 * LONGEST_NIGHT_HOURS:
        raise Malformed(f"A night's length is from 1 minute to {LONGEST_NIGHT_HOURS} hours.")
    return minutes
