"""Finding the ways to read a sheet's table that its own arithmetic confirms.

Each layout that the manual lists is tried. A reading, which is a choice of columns, is called
proved if its chips add up to zero, or if a total in the table agrees with its parts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from bot.club.standings.sheets import arithmetic
from bot.club.standings.sheets.arithmetic import added, total
from bot.club.standings.sheets.dates import is_later
from bot.club.standings.sheets.headings import Heading, meaning
from bot.club.standings.sheets.names import players_of, ways_to_name
from bot.club.standings.sheets.players import Players
from bot.club.standings.sheets.reading import Kind, Reading, columns_of, entries_of
from bot.club.standings.sheets.results import Entry, Standings, standings_of
from bot.club.standings.sheets.tables import NIGHTS, YEARS, Table

# The search is over pairs, so a very wide table is left to the manager.
_MOST_PAIRED, _MOST_BESIDE_A_PAIR, _MOST_GROUPS = 12, 2, 200
_MOST_RAKE = Decimal("0.1")  # as a share of the buy-ins
_LARGEST_COUNT = 30  # of games or buy-ins
_COSTS = (Heading.BUY_IN, Heading.LOST)
_RESULTS = (Heading.NET, Heading.PROFIT, Heading.WON, Heading.TOTAL)


class _Proved(NamedTuple):
    reading: Reading
    is_plain: bool = False  # whether its headings are in the manual, or name nights


def proved_readings(table: Table, column: str | None = None) -> dict[Reading, Standings]:
    """The ways to read the table that its arithmetic confirms, each with the standings it gives.

    Of several that give the same standings, only one is kept. `column` is the key of the column of
    results, if a manager named one.
    """
    found: dict[Standings, list[_Proved]] = defaultdict(list)
    for names in ways_to_name(table):
        search = _Search(players_of(table, names), names)
        for proved in search.named(column) if column else search.run():
            standings = _standings(table, proved.reading)
            # If the wrong column is taken for names, such as the venue's, nobody wins from anybody
            # else.
            if len(standings) > 1 or (proved.is_plain and _is_named_plainly(search.players)):
                found[standings].append(proved)
    for is_better in (_has_plain, _is_agreed):
        found = {standings: ways for standings, ways in found.items() if is_better(ways)} or found
    readings = {}
    for standings, ways in found.items():
        reading = max((way.reading for way in ways), key=lambda way: _detail(table, way))
        readings[reading] = standings
        # Under an unknown heading, a figure above 0 may be what a player owes.
        key, *others = reading.added + reading.taken_off
        is_chips = reading.kind is Kind.CHIPS and meaning(key) is not Heading.POINTS
        if is_chips and not others and not _has_plain(ways):
            owed = replace(reading, added=(), taken_off=reading.added)
            readings.setdefault(owed, _standings(table, owed))
    return readings


def as_running_totals(table: Table, reading: Reading) -> list[Reading]:
    """The ways to read the same columns as `reading`, but as running totals, that also add up."""
    if reading.kind is not Kind.CHIPS or reading.taken_off:
        return []
    search = _Search(players_of(table, reading.names), reading.names)
    return [replace(reading, kind=kind) for kind in search.kinds_of_running_totals(reading)]


def _standings(table: Table, reading: Reading) -> Standings:
    return standings_of(entries_of(players_of(table, reading.names), reading))


def _is_named_plainly(players: Players) -> bool:
    """Whether the names are in a column headed Name, or in one of only two columns."""
    table = players.table
    is_headed = table.meaning(players.name_columns[0]) is Heading.NAME
    return not table.is_transposed and (is_headed or len(table.columns) == 2)


def _has_plain(ways: list[_Proved]) -> bool:
    return any(way.is_plain for way in ways)


def _is_agreed(ways: list[_Proved]) -> bool:
    """Whether these readings, which give the same standings, confirm one another.

    They do if they use different columns, such as nightly results and their total, and at least one
    reads its columns as chips won and lost.
    """
    columns = {frozenset(way.reading.added + way.reading.taken_off) for way in ways}
    return len(columns) > 1 and any(way.reading.kind is Kind.CHIPS for way in ways)


def _detail(table: Table, reading: Reading) -> tuple[int, bool]:
    """A sort key that is greater for the more detailed of two readings with the same standings.

    Columns for each night, which may have dates, are preferred to their total, and results to
    running totals.
    """
    columns = players_of(table, reading.names).table.find(reading.added)
    return len(columns), reading.kind is Kind.CHIPS


class _Search:
    """Searches a table for the readings that add up, given which columns hold the names."""

    def __init__(self, players: Players, names: tuple[str, ...]) -> None:
        self.players, self._table = players, players.table
        groups = self._table.groups
        self._meanings = {
            key: self._table.meaning(columns[0])
            for key, columns in groups.items()
            if columns[0] not in players.name_columns
        }
        self._points = tuple(self._headed(Heading.POINTS))
        unused = (Heading.POINTS, Heading.AVERAGE)
        keys = [key for key, heading in self._meanings.items() if heading not in unused]
        self._keys = sorted(keys, key=lambda key: not self._is_series(key))[:_MOST_GROUPS]
        self._blank = Reading(names)
        self._sums: dict[tuple[str, ...], dict[int, Decimal]] = {}

    def named(self, column: str) -> Iterator[_Proved]:
        """The reading of the one column of results that a manager named."""
        if self._table.figures.keys() & self._table.find([column]):
            yield from self._finish(_Proved(replace(self._blank, added=(column,)), True))

    def run(self) -> Iterator[_Proved]:
        if len(self._points) > 1:
            return
        found = [*self._one_or_more_columns(), *self._pairs()] or [*self._unbalanced()]
        has_chips = self._headed(Heading.PROFIT, Heading.BUY_IN, Heading.CASH_OUT, Heading.WON)
        if self._points and not _has_plain(found) and not has_chips:
            # Other figures that add up to zero may be chips, or places gained and lost.
            found.insert(0, _Proved(self._blank, is_plain=not found))
        for proved in found:
            yield from self._finish(proved)

    def kinds_of_running_totals(self, reading: Reading) -> list[Kind]:
        """The orders, oldest or newest first, in which the columns add up as running totals.

        Whether the numbers' sizes look like running totals is not considered.
        """
        key, *others = reading.added
        if key not in self._keys or not self._are_nights(key) or set(others) - set(self._points):
            return []
        # A total that agrees with their sum shows that they are results.
        if any(self._by_row(other) == self._by_row(key) for other in self._keys if other != key):
            return []
        proved = self._running_totals(replace(reading, added=(key,)), go_by_sizes=False)
        return [each.reading.kind for each in proved]

    def _finish(self, proved: _Proved) -> Iterator[_Proved]:
        """Add any column of points to a reading, and yield it if every result has a player's name.

        If a row may be a total, the reading is also yielded without that row.
        """
        reading = proved.reading
        if reading.kind is not Kind.POINTS and len(self._points) == 1:
            reading = replace(reading, added=tuple(dict.fromkeys(reading.added + self._points)))
        columns = columns_of(self.players, reading)
        totals, keys = self.players.totals(columns), self.players.keys
        rows = self._by_row(*reading.added).keys() | self._by_row(*reading.taken_off).keys()
        if "" in totals.certain or all(keys[row] for row in rows):
            yield proved._replace(reading=reading)
            if totals.possible:
                yield proved._replace(reading=replace(reading, without=totals.possible))

    def _headed(self, *headings: Heading) -> list[str]:
        return [key for key, heading in self._meanings.items() if heading in headings]

    def _is_series(self, key: str) -> bool:
        return self._table.groups[key][0] in self._table.series_columns

    def _adding(self, *keys: str) -> Reading:
        return replace(self._blank, added=keys)

    def _entries(self, reading: Reading) -> Sequence[Entry]:
        return entries_of(self.players, reading)

    def _balances(self, reading: Reading) -> bool:
        return arithmetic.balance([entry.net for entry in self._entries(reading)])

    def _by_row(self, *keys: str) -> dict[int, Decimal]:
        """Each row's sum over the columns with these keys, leaving out rows labelled as totals."""
        if keys not in self._sums:
            figures, totals = self._table.figures, self.players.called_total
            sums = added(pair for c in self._table.find(keys) for pair in figures[c].items())
            self._sums[keys] = {row: figure for row, figure in sums.items() if row not in totals}
        return self._sums[keys]

    def _one_or_more_columns(self) -> Iterator[_Proved]:
        """Yield the readings with one column of results, one for each night, or running totals."""
        readings = {key: self._only_players(key) for key in self._keys}
        balanced = [key for key in self._keys if self._balances(readings[key])]
        parts = self._without_totals(self._without_totals(balanced)[::-1])[::-1]
        summed = [key for key in parts if self._meanings[key] not in _RESULTS]
        sums = self._by_row(*summed) if len(parts) < len(balanced) else None
        for key in self._keys:
            if key in parts or (key in balanced and self._by_row(key) == sums):
                yield _Proved(readings[key], self._is_plain(key))
            elif self._meanings[key] is Heading.NET:
                yield _Proved(readings[key], True)
                # The rows below the last gap may be notes, such as the biggest win.
                above = replace(readings[key], without=self.players.below_last_gap)
                if above.without and self._balances(above):
                    yield _Proved(above, True)
            if key in parts or (key not in balanced and self._is_series(key)):
                yield from self._running_totals(readings[key], go_by_sizes=key in balanced)
        if len(summed) > 1:
            together = replace(readings[summed[0]], added=tuple(summed))
            yield _Proved(together, any(map(self._is_plain, summed)))

    def _only_players(self, key: str) -> Reading:
        """A reading of the columns with this key, without the names that are not players.

        When names are the headings, some may be of other things, such as the pot, that never lose.
        """
        reading = self._adding(key)
        if not (self._table.is_transposed and self._is_series(key)):
            return reading
        entries, keys = self._entries(reading), self.players.keys
        nights = len({entry.night for entry in entries})
        others = {e.name for e in entries if e.net > 0} - {e.name for e in entries if e.net < 0}
        # One of the names that never lose may be a player who has always won.
        for tried in [others, *(others - {name} for name in sorted(others)[:_MOST_PAIRED])]:
            unbalanced = added((e.night, e.net) for e in entries if e.name not in tried)
            if 2 * len(unbalanced) < nights > 1:
                without = (keys[row] for row, name in self.players.names.items() if name in tried)
                return replace(reading, without=frozenset(without))
        return reading

    def _without_totals(self, keys: list[str]) -> list[str]:
        """The column keys, without any whose column is the sum of two or more before it."""
        parts: list[str] = []
        sums: dict[int, Decimal] = {}
        for key in keys if len(keys) > 1 else ():
            line = self._by_row(key)
            has_parts = len(parts) > 1 or (parts and len(self._table.groups[parts[0]]) > 1)
            if key == NIGHTS or not (has_parts and arithmetic.repeats(line, sums)):
                parts.append(key)
                sums = added([*sums.items(), *line.items()])
        return parts or keys

    def _is_plain(self, key: str) -> bool:
        """Whether the headings of the columns with this key suggest that they hold results.

        They do if they are a heading such as Net, if they name nights, or if these are the only
        columns of numbers and have no heading.
        """
        headings = set(map(self._table.heading, self._table.groups[key]))
        is_bare = len(self._meanings) == 1 and headings == {""}
        are_nights = key in (NIGHTS, YEARS) or len(headings) > 1
        return are_nights or self._meanings[key] in _RESULTS or is_bare

    def _are_nights(self, key: str) -> bool:
        """Whether these columns are headed only by nights, or not at all."""
        return key in (NIGHTS, YEARS) or not self._table.heading(self._table.groups[key][0])

    def _running_totals(self, reading: Reading, go_by_sizes: bool) -> Iterator[_Proved]:
        """Yield the readings of these columns as running totals, oldest first or newest first.

        Running totals add up to zero just as results do, so only their headings or their sizes rule
        them out. The sizes are considered only with `go_by_sizes`.
        """
        (key,) = reading.added
        is_unknown_series = self._is_series(key) and not self._is_plain(key)
        if is_unknown_series or self._meanings[key] in (Heading.NET, Heading.PROFIT, Heading.WON):
            return
        entries, by_player = self._entries(reading), defaultdict(list)
        for entry in entries:
            by_player[entry.name].append(entry.net)
        if len(by_player) == len(entries):
            return
        may_be_results = go_by_sizes and self._are_nights(key)
        for kind, step in ((Kind.LAST_TOTAL, 1), (Kind.FIRST_TOTAL, -1)):
            if is_later(*(entries[0].night, entries[-1].night)[::step]):
                continue
            figures = [own[::step] for own in by_player.values()]
            if may_be_results and not arithmetic.look_like_running_totals(figures):
                continue
            changes = self._entries(running := replace(reading, kind=kind))
            by_night = added((change.night, change.net) for change in changes)
            if arithmetic.balance([change.net for change in changes], by_night.values()):
                yield _Proved(running, self._is_plain(key))

    def _pairs(self) -> Iterator[_Proved]:
        """Yield the readings that subtract one column from another, as buy-ins from cash-outs."""
        lines = {key: self._by_row(key).values() for key in self._keys[:_MOST_PAIRED]}
        sizes = {
            key: abs(total(line))
            for key, line in lines.items()
            if line and (min(line) > 0 or max(line) < 0) and key not in (NIGHTS, YEARS)
        }
        for gain, cost in permutations(sizes, 2):
            headings = self._meanings[gain], self._meanings[cost]
            is_reversed = headings[0] in _COSTS or headings[1] is Heading.CASH_OUT
            if not is_reversed and min(lines[gain]) > 0:
                yield from self._pair(gain, cost, sizes)

    def _pair(self, gain: str, cost: str, sizes: dict[str, Decimal]) -> Iterator[_Proved]:
        reading = replace(self._blank, added=(gain,), taken_off=(cost,))
        headings = self._meanings[gain], self._meanings[cost]
        are_buy_ins = headings == (Heading.CASH_OUT, Heading.BUY_IN)
        is_plain = Heading.CASH_OUT in headings or Heading.BUY_IN in headings
        excess = sizes[gain] - sizes[cost]
        is_close = abs(excess) <= sizes[cost] * _MOST_RAKE
        has_every_cost = self._by_row(gain).keys() <= self._by_row(cost).keys()
        others = [key for key in sizes if key not in (gain, cost) and not self._meanings[key]]
        if headings == (Heading.WON, Heading.LOST) and self._balances(reading):
            yield _Proved(reading, True)
            # Counts of games won and lost add up to zero too. They are small, or another column has
            # their sum.
            played = self._by_row(gain, cost)
            if self._are_counts(gain, cost) or played in map(self._by_row, self._keys):
                yield _Proved(replace(reading, taken_off=(), kind=Kind.POINTS), True)
        elif not are_buy_ins and self._are_counts(gain, cost):
            return  # two columns of counts often have the same sum by chance
        elif rebuys := self._with_rebuys(reading, others, excess, are_buy_ins):
            yield _Proved(rebuys, is_plain)
        elif is_close and self._balances(reading):
            yield _Proved(reading, is_plain)
        # A rake or a miscount explains a small difference, but a missing buy-in does not.
        elif are_buy_ins and is_close and len(self._keys) == 2 and has_every_cost:
            yield _Proved(reading, True)

    def _with_rebuys(
        self, reading: Reading, keys: list[str], excess: Decimal, are_buy_ins: bool
    ) -> Reading | None:
        """`reading` with one of the columns in `keys` as rebuys, if it then adds up, or None.

        `excess` is the chips by which the gains exceed the costs without rebuys. The column may
        count the rebuys. It may instead give them in chips if `are_buy_ins`, which says that the
        other two are headed as cash-outs and buy-ins.
        """
        if excess <= 0 or (len(keys) > _MOST_BESIDE_A_PAIR and not are_buy_ins):
            return None
        least = min(map(abs, self._by_row(*reading.taken_off).values()))
        counts = [k for k in keys if are_buy_ins or max(self._by_row(k).values()) < least]
        ways = [replace(reading, rebuys=(key,)) for key in counts]
        if are_buy_ins:
            ways += [replace(reading, taken_off=(*reading.taken_off, key)) for key in keys]
        for way in ways:
            left = abs(total(entry.net for entry in self._entries(way)))
            if not left or (are_buy_ins and left < excess and self._balances(way)):
                return way
        return None

    def _are_counts(self, *keys: str) -> bool:
        """Whether these columns look like counts of games or buy-ins, and not like chips."""
        figures = [figure for key in keys for figure in self._by_row(key).values()]
        are_few = all(0 < figure <= _LARGEST_COUNT and not figure % 1 for figure in figures)
        return are_few and any(figure % 5 for figure in figures)

    def _unbalanced(self) -> Iterator[_Proved]:
        """Yield the readings whose figures do not add up to zero, but agree with a total.

        If nobody loses, the figures may be prizes or points.
        """
        lines = {key: self._by_row(key) for key in [*self._keys, *self._points]}
        copies = Counter(frozenset(line.items()) for line in lines.values())
        for key in self._keys:
            reading, columns = self._adding(key), self._table.groups[key]
            if len(columns) > 1:
                agrees = self._is_plain(key) and copies[frozenset(lines[key].items())] > 1
            else:
                agrees = len(lines) == 1 and self.players.totals(columns).agree
            if not (agrees and lines[key]):
                continue
            are_points = any(lines[key] == lines[points] for points in self._points)
            if not are_points:
                yield _Proved(reading, self._is_plain(key))
            if are_points or min(lines[key].values()) > 0:
                yield _Proved(replace(reading, kind=Kind.POINTS), self._is_plain(key))
