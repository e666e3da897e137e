"""Time zones as people type them: a city, a country, an abbreviation or the IANA name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.club.core.ambiguity import Ambiguous, Reading
from bot.club.servers import places
from bot.club.servers.places import Place, PlaceKind, city_of, name_key
from bot.errors import Malformed, quoted

MAX_ZONE_LENGTH = 100
MAX_GUESSES = 5
MAX_SUGGESTIONS = 25

# Abbreviations, and names that the lists of places lack or spell in another way.
_SPOKEN = {
    "America/New_York": "et, est, edt, eastern, us eastern, nyc, ny, dc, washington dc, "
    "washington d c",
    "America/Chicago": "ct, cst, cdt, central, us central",
    "America/Denver": "mt, mst, mdt, mountain, us mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pt, pst, pdt, pacific, us pacific, la, sf, vegas",
    "America/Anchorage": "akst, akdt, alaska",
    "America/Halifax": "ast, adt, atlantic",
    "America/Sao_Paulo": "brt",
    "America/Havana": "cst",
    "Pacific/Honolulu": "hst",
    "Europe/London": "gmt, bst, uk, england, scotland, wales, britain, great britain",
    "Europe/Dublin": "ist",
    "Europe/Lisbon": "wet, west, portugal",
    "Europe/Berlin": "cet, cest, central european",
    "Europe/Madrid": "spain",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Kolkata": "ist, bangalore",
    "Asia/Jerusalem": "ist",
    "Asia/Riyadh": "ast",
    "Asia/Shanghai": "cst, china",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Sydney": "aet, aest, aedt",
    "Australia/Brisbane": "aest",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Darwin": "acst",
    "Australia/Perth": "awst",
    "Pacific/Auckland": "nz, nzst, nzdt, new zealand",
    "UTC": "utc, gmt",
}
_COMMON = [zone for zone in _SPOKEN if zone != "America/Havana"]
# The zones that are suggested before anything is typed. A menu holds only 25, so they are spread
# around the world, from west to east.
_OFFERED = (
    "Pacific/Honolulu America/Anchorage America/Los_Angeles America/Phoenix America/Denver "
    "America/Chicago America/Mexico_City America/New_York America/Halifax America/Sao_Paulo UTC "
    "Europe/London Europe/Berlin Europe/Athens Africa/Johannesburg Europe/Moscow Asia/Dubai "
    "Asia/Kolkata Asia/Singapore Australia/Perth Asia/Tokyo Australia/Adelaide Australia/Brisbane "
    "Australia/Sydney Pacific/Auckland"
)
_OFFSET = re.compile(r"(?:utc|gmt)? *([-+−]) *([0-9]{1,2})(?:[:.]?([0-9]{2}))?", re.IGNORECASE)
# The days on which zones are compared, far enough ahead for their present rules to apply.
_SAMPLE_DAYS = [datetime(2040, 1, 1) + timedelta(weeks=week) for week in range(52)]  # noqa: DTZ001


def _database(name: str) -> list[list[str]]:
    text = files("tzdata").joinpath(name).read_text("utf-8")
    return [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]


@cache
def _exact_names() -> dict[str, list[str]]:
    """The time zones that each IANA name, abbreviation or common alias can mean.

    Text that matches one of these is never looked up as a place's name.
    """
    spoken = defaultdict(list)
    for zone, names in _SPOKEN.items():
        for name in names.split(", "):
            spoken[name].append(zone)
    return {name_key(zone): [zone] for (zone,) in _database("zones") if "/" in zone} | spoken


@cache
def _countries() -> dict[str, list[Place]]:
    names = dict(_database("zoneinfo/iso3166.tab"))
    names |= {place.country_code: place.country for place in places.all_places()}
    codes = {zone: code for code, _, zone, *_ in _database("zoneinfo/zone.tab")}
    by_code = defaultdict(list)
    for zone in _likeliest_first(codes):
        code, name = codes[zone], names[codes[zone]]
        by_code[code].append(Place(name, PlaceKind.REGION, "", "", name, code, zone, 0, ""))
    spellings = [*names.items(), *_database("zoneinfo/iso3166.tab"), ("US", "us"), ("US", "usa")]
    return {name_key(name): by_code[code] for code, name in spellings}


@cache
def _zone_cities() -> dict[str, list[str]]:
    """Each time zone under the city in its IANA name, such as `new york`.

    This adds small towns, islands and old spellings to the list of places.
    """
    older = {
        name_key(city_of(z)): [z] for (z,) in _database("zones") if "/" in z and "Etc/" not in z
    }
    listed = (zone for _, _, zone, *_ in _database("zoneinfo/zone.tab"))
    return older | {name_key(city_of(zone)): [zone] for zone in listed}


@cache
def _ranks() -> dict[str, int]:
    likeliest = dict.fromkeys([*_COMMON, *(place.zone for place in places.all_places())])
    return {zone: rank for rank, zone in enumerate(likeliest)}


def _likeliest_first(zones: Iterable[str]) -> list[str]:
    return sorted(zones, key=lambda zone: _ranks().get(zone, len(_ranks())))


@cache
def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(map(ZoneInfo(zone).utcoffset, _SAMPLE_DAYS))


def _zone_and_label(meaning: Place | str) -> tuple[str, str]:
    if isinstance(meaning, Place):
        return meaning.zone, str(meaning)
    return meaning, meaning.replace("_", " ")


def _labelled(found: Iterable[Place | str]) -> dict[str, str]:
    """A label to show for each time zone in `found`, by IANA name.

    A zone is left out if its clocks agree all year with those of one before it.
    """
    by_offsets: dict[object, tuple[str, str]] = {}
    for each in found:
        zone, label = _zone_and_label(each)
        by_offsets.setdefault(_offsets(zone), (zone, label))
    return dict(by_offsets.values())


def _meanings(key: str) -> list[Place | str]:
    if key in _exact_names():
        return [*_exact_names()[key]]
    return [*_countries().get(key, ()), *places.named(key), *_zone_cities().get(key, ())]


def _question(text: str, found: Iterable[Place | str], most: int | None = None) -> Malformed:
    """An error that says `text`, and offers up to `most` of the zones in `found` as answers.

    If there are no zones, it asks for a big city instead.
    """
    readings = [Reading(label, {"timezone": zone}) for zone, label in _labelled(found).items()]
    if not readings:
        return Malformed(f"{text} Try a big city near you, such as `new york`.")
    question = f"{text} Which do you mean? If it is not here, type a big city near you instead."
    return Ambiguous(question, readings[:most])


def parse_zone(text: str) -> str:
    """The IANA name of the time zone that the text means."""
    text = text.strip()
    if len(text) > MAX_ZONE_LENGTH:
        raise Malformed(f"A time zone is at most {MAX_ZONE_LENGTH} characters.")
    if found := _OFFSET.fullmatch(text):
        size = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        offset = size if found[1] == "+" else -size
        raise _question(
            f"{quoted(text)} does not say whether your clocks change in summer.",
            (zone for zone in _ranks() if offset in _offsets(zone)),
        )
    key = name_key(text)
    bare = re.sub(r"( standard| daylight| summer)? time( ?zone)?$| city$", "", key)
    meanings = _meanings(key) or _meanings(bare)
    if len(zones := _labelled(meanings)) == 1:
        return next(iter(zones))
    if meanings:
        raise _question(f"{quoted(text)} fits more than one time zone.", meanings)
    guesses = (places.also_known_as(bare) or _similar(bare)) if bare else []
    raise _question(f"I don't know the time zone {quoted(text)}.", guesses, MAX_GUESSES)


@cache
def _names() -> list[str]:
    """Every name that `parse_zone` knows, the likeliest first."""
    return list(dict.fromkeys([*_countries(), *places.names(), *_exact_names(), *_zone_cities()]))


def _similar(key: str) -> list[Place | str]:
    """The places and zones with a word in their name that begins with `key`.

    If there are none, those whose names are spelled nearly like `key` are returned.
    """
    names = [name for name in _names() if name.startswith(key)]
    names += [name for name in _names() if f" {key}" in name]
    if not names:
        same_start = [name for name in _names() if name[0] == key[0]]
        names = get_close_matches(key, same_start, cutoff=0.75)
    return [meaning for name in names[:MAX_SUGGESTIONS] for meaning in _meanings(name)]


def suggest_zones(text: str) -> dict[str, str]:
    """IANA names for what has been typed so far, the likeliest first, each with a label."""
    key = name_key(text[:MAX_ZONE_LENGTH])
    if not key:
        return dict(map(_zone_and_label, _OFFERED.split()))
    labels: dict[str, str] = {}
    for each in [*_meanings(key), *(_similar(key) or places.also_known_as(key))]:
        labels.setdefault(*_zone_and_label(each))
    return dict(list(labels.items())[:MAX_SUGGESTIONS])
