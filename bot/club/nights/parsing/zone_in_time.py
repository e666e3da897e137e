"""A time that is typed with a time zone, as in `8pm EST`."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.club.core.ambiguity import Ambiguous, Reading
from bot.club.nights.parsing.times import is_time
from bot.club.servers.places import city_of
from bot.club.servers.zones import parse_zone
from bot.errors import Malformed, quoted


def without_zone(text: str, zone: str, now: float, may_change_zone: bool = True) -> str:
    """The typed time without the time zone that follows it, if any.

    If that zone's clocks differ from those of the night's `zone`, raise `Ambiguous` to ask which is
    meant. With `may_change_zone`, one answer is to change the night's zone.
    """
    words = text.replace("(", " ").replace(")", " ").split()
    end = next((end for end in range(len(words), 0, -1) if is_time(" ".join(words[:end]))), 0)
    time, named = " ".join(words[:end]), " ".join(words[end:])
    if not (time and named):
        return text
    own = _winter_and_summer(zone, now)
    if named.upper().strip(".") in (each.tzname() for each in own):
        return time
    try:
        other = parse_zone(named)
        if _winter_and_summer(other, now) == own:
            return time
        change_zone = f"Change the night to {city_of(other)} time"
    except Ambiguous:
        change_zone = "Choose another time zone"
    except Malformed:
        return text
    question = f"This night is in {city_of(zone)} time. What does {quoted(text)} mean?"
    readings = [Reading(f"{time}, {city_of(zone)} time", {"time": time})]
    if may_change_zone:
        readings.append(Reading(change_zone, {"time": time, "timezone": named}))
    else:
        question += f" If it is not this, type the time as it is in {city_of(zone)}."
    raise Ambiguous(question, readings)


def _winter_and_summer(zone: str, now: float) -> list[datetime]:
    """Noon on 15 January and on 15 July in this zone, for comparing zones.

    Both moments are equal in two zones whose clocks agree.
    """
    year = datetime.fromtimestamp(now, ZoneInfo(zone)).year
    return [datetime(year, month, 15, 12, tzinfo=ZoneInfo(zone)) for month in (1, 7)]
