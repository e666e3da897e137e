"""The results read from an imported file: each player's total, and their total in each season."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from bot.club.standings.sheets.arithmetic import ZERO, added
from bot.club.standings.sheets.limits import MAX_NAME_LENGTH, MAX_NAMES
from bot.club.standings.spelling import folded
from bot.errors import Malformed, quoted
from bot.poker.amounts import MAX_CHIPS

# Each player's key with their net, and with their points. Zeros are left out.
Standings: TypeAlias = frozenset[tuple[tuple[str, str], Decimal]]

_key = lru_cache(maxsize=MAX_NAMES)(folded)


class Result(NamedTuple):
    name: str
    net: int
    points: int = 0


@dataclass(frozen=True, slots=True)
class Sheet:
    results: tuple[Result, ...]  # one for each name, whose rows are added up
    # The same results, divided by the name of their season.
    seasons: Mapping[str, tuple[Result, ...]]
    read_as: str  # which columns were used
    left_out: tuple[str, ...]  # the sheets, columns and rows that were not used
    rounded: bool
    summed: tuple[str, ...]  # the names that have more than one result for a night
    may_be_running_totals: bool = False  # whether results that were added up are also proved so


class Entry(NamedTuple):
    """One player's result on one night."""

    name: str
    night: str  # as the file writes it, or empty
    net: Decimal
    points: Decimal = ZERO
    player_id: str = ""


class TableResults(NamedTuple):
    entries: Sequence[Entry]
    read_as: str
    left_out: list[str]


def standings_of(entries: Sequence[Entry]) -> Standings:
    nets = added((_key(entry.name), entry.net) for entry in entries)
    points = added((_key(entry.name), entry.points) for entry in entries if entry.points)
    return frozenset(
        ((key, measure), figure)
        for measure, figures in (("net", nets), ("points", points))
        for key, figure in figures.items()
    )


def add_up(
    tables: Sequence[TableResults],
    left_out: Iterable[str] = (),
    seasons: Mapping[str, str] = {},
    without: Sequence[str] = (),
) -> Sheet:
    """Add up each player's results from these tables, overall and by season.

    `seasons` gives each night's season, and `without` the players whom a manager left out.
    `left_out` describes other parts of the file that were not used.
    """
    players = _by_name([entry for table in tables for entry in table.entries])
    players = {name: entries for name, entries in players.items() if name not in without}
    if not players:
        raise Malformed("That leaves no rows with a name and a result.")
    results, rounded = [], False
    divided: dict[str, list[Result]] = defaultdict(list)
    for name, entries in players.items():
        by_season: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            by_season[seasons.get(entry.night, "")].append(entry)
        # The sums so far are rounded, so that the seasons add up to the rounded total.
        net, points, had = ZERO, ZERO, Result(name, 0)
        for season, own in by_season.items():
            net += sum(entry.net for entry in own)
            points += sum(entry.points for entry in own)
            if max(abs(net), abs(points)) > MAX_CHIPS:
                raise Malformed(f"A player's result can be at most {MAX_CHIPS:,}, up or down.")
            has = Result(name, _whole(net), _whole(points))
            divided[season].append(Result(name, has.net - had.net, has.points - had.points))
            had = has
        results.append(had)
        rounded |= bool(net % 1 or points % 1)
    unused = [*without, *(label for table in tables for label in table.left_out), *left_out]
    return Sheet(
        tuple(results),
        {season: tuple(own) for season, own in divided.items()},
        "; ".join(dict.fromkeys(table.read_as for table in tables)),
        tuple(label[:MAX_NAME_LENGTH] for label in dict.fromkeys(unused) if label not in players),
        rounded,
        tuple(name for name, own in players.items() if len({e.night for e in own}) < len(own)),
    )


def _by_name(entries: list[Entry]) -> dict[str, list[Entry]]:
    """Group the entries by player, under the name that each player uses most.

    One id is one player under any nicknames. If two ids have one name, each gets its id added to
    the name.
    """
    grouped: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        grouped[entry.player_id, "" if entry.player_id else _key(entry.name)].append(entry)
    if len(grouped) > MAX_NAMES:
        raise Malformed(f"That file has too many names: the most is {MAX_NAMES:,}.")
    names = [Counter(e.name for e in group).most_common(1)[0][0] for group in grouped.values()]
    uses = Counter(map(folded, names))
    players: dict[str, list[Entry]] = defaultdict(list)
    for name, ((player_id, _), group) in zip(names, grouped.items(), strict=True):
        if player_id and uses[folded(name)] > 1:
            name = f"{name} ({player_id})"
        if len(name) > MAX_NAME_LENGTH:
            raise Malformed(
                f"A name can have {MAX_NAME_LENGTH} characters at most: {quoted(name, 30)}"
            )
        players[name] += group
    return players


def _whole(figure: Decimal) -> int:
    return int(figure.to_integral_value(ROUND_HALF_UP))
