"""Results that a manager types or pastes, a line each, such as `Ann 120` or `Bob 7 points`."""

import re

from bot.club.standings.sheets.arithmetic import ZERO
from bot.club.standings.sheets.cells import TWO_READINGS, read_rows, tidy
from bot.club.standings.sheets.figures import read_figure
from bot.club.standings.sheets.headings import is_total
from bot.club.standings.sheets.results import Entry, Sheet, TableResults, add_up
from bot.errors import Malformed, quoted

_LIST_MARK = re.compile(r"^(\d{1,3}[.)]|[-*•]) +")
_SEPARATOR = re.compile(r"[\t:;=|]|(?<!\d),|,(?= )")
_SIGNED = re.compile(r"[-+−–(]")
_POINTS = re.compile(r"(?i)(pts|points?)$")
_EXAMPLE = "Write a name and then one result, such as Ann 120 or Bob -120."


def read_typed(text: str) -> Sheet:
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if tidy(line)]
    # A first line with no figure is a title, or the headings of what was pasted.
    has_title = len(lines) > 1 and not re.search(r"\d", lines[0][1])
    left_out = [tidy(lines.pop(0)[1])] if has_title else []
    pairs = [_name_and_figure(number, line.strip()) for number, line in lines]
    entries = []
    rows = read_rows([figure] for _, figure in pairs)
    for (number, line), (name, figure), row in zip(lines, pairs, rows, strict=True):
        cell = row.cells[0]
        if cell.has_two_readings or cell.figure is None:
            raise _line_error(number, line, TWO_READINGS)
        net, points = (ZERO, cell.figure) if _POINTS.search(figure) else (cell.figure, ZERO)
        if is_total(name):
            left_out.append(name)
        else:
            entries.append(Entry(name, "", net, points))
    return add_up([TableResults(entries, "what you typed", left_out)])


def _name_and_figure(number: int, line: str) -> tuple[str, str]:
    text = _LIST_MARK.sub("", line)
    marks = [(mark.start(), mark.end()) for mark in _SEPARATOR.finditer(text)][-1:]
    spaces = [space.span() for space in re.finditer(r"\s+", text)]
    ways = [(text[:start], tidy(text[end:])) for start, end in marks + spaces]
    # The figure may also come first.
    ways += [(text[end:], text[:start]) for start, end in spaces[:1]]
    found = next((way for way in ways if tidy(way[0]) and read_figure(way[1]).is_figure), None)
    if not found:
        raise _line_error(number, line, f"is not a name and a result. {_EXAMPLE}")
    name, figure = found
    if re.match(r"[-–—] ", figure):
        raise _line_error(number, line, f"may have a dash or a minus sign. {_EXAMPLE}")
    # In "Ann 100 250" and "Player 2 120", where the name ends would be a guess.
    is_marked = bool(marks) and found == ways[0] and not _SEPARATOR.search(name.rstrip())
    is_grouped = re.search(r"\d \d{3}\b", figure) and (is_marked or _SIGNED.match(figure))
    if (re.search(r"\d \d", figure) and not is_grouped) or (
        not is_marked and any(read_figure(word.strip(",;:")).is_figure for word in name.split()[1:])
    ):
        raise _line_error(
            number, line, "has two figures. Put a colon after the name, and then one result."
        )
    return tidy(name), figure


def _line_error(number: int, line: str, fault: str) -> Malformed:
    return Malformed(f"Line {number}, {quoted(line, 40)}, {fault}")
