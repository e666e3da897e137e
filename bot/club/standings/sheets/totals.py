"""Which rows are totals, or otherwise no player's."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from bot.club.standings.sheets import arithmetic, headings
from bot.club.standings.sheets.cells import Row
from bot.club.standings.sheets.columns import Columns
from bot.club.standings.sheets.headings import Role
from bot.club.standings.sheets.names import Players
from bot.club.standings.sheets.questions import Asker, Option, Topic

_NOT_NAMES = {Role.RATE, Role.BALANCE, Role.OCCASION, *headings.RESULT_ROLES}


@dataclass(frozen=True, slots=True)
class Totals:
    """Row numbers."""

    certain: set[int]
    possible: set[int]


def find_totals(
    players: Players, columns: Columns, rows: list[Row], by_sums: bool = True
) -> Totals:
    """Finishing places are not read `by_sums`: third is first plus second."""
    names, used = players.names, columns.used
    said = set(filter(headings.only_says_total, set(names.values())))
    roles = {name: headings.role_of(name) for name in set(names.values())}
    figures = {row.number: {c: f for c, f in row.figures.items() if c in used} for row in rows}
    nets = {row.number: columns.net(row) for row in rows}
    ways = [
        {rows[index].number for index in way}
        for way in arithmetic.possible_totals(list(figures.values()))
    ]
    is_a_sum = set().union(*ways) | {row for row in figures if not any(figures[row].values())}
    labelled = {row for row in figures if not players.keys[row] or roles[names[row]] is Role.TOTAL}
    certain = {row for row in figures if names[row] in said} | (labelled & is_a_sum)
    doubted = {n for n in roles if roles[n] in _NOT_NAMES or headings.may_not_be_a_player(n)}
    possible = labelled | {row for row in figures if names[row] in doubted}
    possible |= _called_total_elsewhere(players) & figures.keys()
    if not by_sums:
        return Totals(certain, possible - certain)
    nets = {row: net for row, net in nets.items() if row not in certain}
    whole = arithmetic.total(nets.values())
    balances = arithmetic.adds_up_to_zero(nets.values())
    for way in ways:
        way = _whole_names(players, way - certain, {r for r in nets if any(figures[r].values())})
        rest = [net for row, net in nets.items() if row not in way]
        # Where the chips add up better with these rows than without, they are players'.
        if not way or (balances and abs(whole) < abs(arithmetic.total(rest))):
            continue
        unmistakable = not any(arithmetic.could_be_chance(figures[row]) for row in way)
        # Totals make up about half of a sheet's sum. A small row that equals two others is chance.
        is_small = 4 * abs(_sum_of(figures, way)) < abs(_sum_of(figures, nets))
        if is_small and not (unmistakable or balances):
            continue
        (certain if unmistakable and arithmetic.adds_up_to_zero(rest) else possible).update(way)
    possible |= _makes_the_difference(players, {r: n for r, n in nets.items() if r not in certain})
    possible |= _each_players_total(players, nets) | _running_balances(figures)
    possible |= _zeros_set_apart(rows, figures)
    return Totals(certain, possible - certain)


def _sum_of(figures: dict[int, dict[int, Decimal]], rows: Iterable[int]) -> Decimal:
    return arithmetic.total(figure for row in rows for figure in figures[row].values())


def _called_total_elsewhere(players: Players) -> set[int]:
    """Such as a player's row that has Total for its date."""
    found: set[int] = set()
    for cells in players.table.columns.values():
        said = set(filter(headings.only_says_total, {c.text for c in cells.values() if c.is_text}))
        found.update(row for row, cell in cells.items() if said and cell.text in said)
    return found


def _each_players_total(players: Players, nets: dict[int, Decimal]) -> set[int]:
    """Everyone's last row, or everyone's first, if each is the sum of that player's others."""
    by_name: dict[str, list[int]] = defaultdict(list)
    for row in nets:
        by_name[players.keys[row]].append(row)
    groups = [rows for rows in by_name.values() if len(rows) > 1]
    if len(groups) < 2 or max(map(len, groups)) < 3:
        return set()
    for end in (-1, 0):
        if all(2 * nets[rows[end]] == arithmetic.total(nets[r] for r in rows) for rows in groups):
            return {rows[end] for rows in groups}
    return set()


def _running_balances(figures: dict[int, dict[int, Decimal]]) -> set[int]:
    """Rows that hold the running balance of another, if half of them do."""
    lines = {row: tuple(line.values()) for row, line in figures.items() if len(line) > 1}
    # Keyed by first and last value, since hashing every figure of a large sheet is slow.
    balances = defaultdict(list)
    for line in lines.values():
        if (balance := tuple(accumulate(line))) != line:
            balances[balance[0], balance[-1]].append(balance)
    found = {row for row, line in lines.items() if line in balances.get((line[0], line[-1]), ())}
    return found if 2 * len(found) >= len(lines) > 2 else set()


def _whole_names(players: Players, sums: set[int], rows: set[int]) -> set[int]:
    """Leave out the names that also have an ordinary row of results: those are players."""
    playing = {players.keys[row] for row in rows - sums}
    return {row for row in sums if players.keys[row] not in playing}


def _makes_the_difference(players: Players, nets: dict[int, Decimal]) -> set[int]:
    """The rows of a name without which the chips would add up to exactly zero."""
    by_name: dict[str, Decimal] = defaultdict(Decimal)
    for row, net in nets.items():
        by_name[players.keys[row]] += net
    whole = arithmetic.total(nets.values())
    if not whole or len(by_name) < 3:
        return set()
    return {row for row in nets if by_name[players.keys[row]] == whole}


def _zeros_set_apart(rows: list[Row], figures: dict[int, dict[int, Decimal]]) -> set[int]:
    """Zeros prove nothing, but a last row of them that is unlike the rest may be a total."""
    if len(rows) < 3 or any(figures[rows[-1].number].values()):
        return set()
    *others, last = rows
    always_filled = set.intersection(*(set(row.cells) for row in others))
    after_a_gap = last.number - others[-1].number > others[1].number - others[0].number
    return {last.number} if after_a_gap or always_filled - set(last.cells) else set()


def ask_for_totals(
    asker: Asker, players: Players, rows: list[Row], totals: Totals, excess: Decimal | None
) -> set[int]:
    """A name's rows are one option, and its possible totals another. Unnamed rows are not kept."""
    doubted = totals.certain | totals.possible
    settled = set() if asker.answers.ask_everything else totals.certain
    rows = [row for row in rows if row.number not in settled]
    groups: dict[tuple[str, bool], list[Row]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.number not in doubted):
        groups[players.keys[row.number], row.number in doubted].append(row)
    options, suggested, left_out = [], [], {}
    for (key, is_doubted), group in groups.items():
        first = group[0]
        label = players.names[first.number] or "No name"
        if is_doubted and (not key or (key, False) in groups):
            label += f" in {players.table.row_label(first)}"
        examples = tuple(first.text(column) for column in sorted(first.figures)[:3])
        options.append(option := Option(str(first.number), label, examples))
        left_out[option.value] = group
        if is_doubted:
            suggested.append(option)
    values = [each.value for each in suggested]
    labels = [each.label for each in suggested]
    answer = asker.answer_or_raise(Topic.TOTALS, options, values, labels, excess)
    unnamed = {row.number for row in rows if not players.keys[row.number]}
    return settled | unnamed | {row.number for value in answer for row in left_out[value]}
