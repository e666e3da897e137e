"""Capitals, big cities and states, with their time zones.

places.tsv.gz is an extract of GeoNames (https://www.geonames.org), which is licensed under
CC BY 4.0. `tests/club/servers/make_places.py` makes it.
"""

import gzip
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

# A city is not offered if a place of the same name is this many times larger.
MUCH_LARGER = 10
BIG_CITY = 100_000


class PlaceKind(StrEnum):
    CAPITAL = "capital"
    CITY = "city"
    REGION = "region"  # a state or a country, which is listed once for each of its time zones


class Place(NamedTuple):
    name: str
    kind: PlaceKind
    state: str  # only in the United States, Canada and Australia
    state_code: str
    country: str
    country_code: str
    zone: str
    population: int
    other_names: str  # each as `name_key` gives it, with commas between

    def __str__(self) -> str:
        if self.kind is PlaceKind.REGION:
            name = f"{self.name}, {self.country}" if self.state else self.name
            return f"{name} ({city_of(self.zone)} time)"
        return ", ".join(filter(None, (self.name, self.state, self.country)))

    def is_in(self, region: str) -> bool:
        code = {"usa": "us", "uk": "gb", "england": "gb", "scotland": "gb"}.get(region, region)
        return code in map(name_key, (self.state, self.state_code, self.country, self.country_code))


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def name_key(text: str) -> str:
    """Normalise a place's name for look-up.

    Case, accents and punctuation are dropped, and `Saint` becomes `st`.
    """
    letters = unicodedata.normalize("NFKD", text.casefold())
    if not letters.isascii():
        letters = "".join(c for c in letters if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+|[+-](?=\d)", letters)
    return " ".join("st" if word == "saint" else word for word in words)


def _lines() -> Iterator[str]:
    packed = files("bot.club.servers").joinpath("places.tsv.gz")
    with packed.open("rb") as file, gzip.open(file, "rt", encoding="utf-8") as lines:
        yield from lines


def _place(line: str) -> Place:
    name, kind, state, state_code, country, code, zone, people, others = line.split("\t")
    return Place(
        name, PlaceKind(kind), state, state_code, country, code, zone, int(people), others.strip()
    )


def all_places() -> Iterator[Place]:
    """Every place, the largest first."""
    return map(_place, _lines())


@cache
def _lines_by_name() -> dict[str, str]:
    """The lines of places.tsv.gz, grouped under the `name_key` of each place's name.

    They are kept as text, which takes a fraction of the memory of objects.
    """
    found: dict[str, str] = defaultdict(str)
    for line in _lines():
        found[name_key(line.partition("\t")[0])] += line
    return dict(found)


def names() -> Iterable[str]:
    """Every place's name as `name_key` normalises it, the most populous place first."""
    return _lines_by_name().keys()


def named(key: str) -> list[Place]:
    """The places that a normalised name such as `portland` or `portland maine` likely means."""
    words = key.split()
    for length in range(len(words), 0, -1):
        name, region = " ".join(words[:length]), " ".join(words[length:])
        namesakes = map(_place, _lines_by_name().get(name, "").splitlines())
        if found := [p for p in namesakes if not region or p.is_in(region)]:
            largest = next(
                (place for place in found if place.kind is not PlaceKind.REGION), found[0]
            )
            return [place for place in found if _is_likely(place, largest)]
    return []


def _is_likely(place: Place, largest: Place) -> bool:
    if place.kind is not PlaceKind.CITY:
        return True
    least = BIG_CITY if largest.kind is PlaceKind.CAPITAL else 0
    return place.population >= max(least, largest.population / MUCH_LARGER)


def also_known_as(key: str) -> list[Place]:
    """The places that have `key` as a local name, an old name or a nickname.

    Such a match is only a guess, which the user must confirm.
    """
    possible = (_place(line) for line in _lines() if key in line)
    return [place for place in possible if f",{key}," in f",{place.other_names},"]
