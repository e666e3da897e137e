"""Reading a workbook's or a CSV file's bytes into the rows of each of its sheets."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from zipfile import BadZipFile, ZipFile

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError

from bot.club.standings.sheets import limits
from bot.club.standings.sheets.cells import Row, check_cell_count, read_rows, tidy
from bot.club.standings.sheets.figures import read_figure
from bot.errors import Malformed

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DELIMITERS = ",;\t|"


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The file's sheets by name. A CSV file has one, with an empty name."""
    if len(data) > limits.MAX_BYTES:
        raise Malformed(limits.TOO_LARGE)
    is_workbook = data.startswith((_ZIP, _OLD_EXCEL))
    try:
        return _read_workbook(data) if is_workbook else {"": _read_csv(data)}
    except PasswordError:
        raise Malformed("That workbook has a password. Save a copy without one.") from None
    # A damaged zip can also raise the last two, such as when a version or a name is garbled.
    except (CalamineError, BadZipFile, NotImplementedError, ValueError) as error:
        # The library has no class of its own for this error.
        if "limit exceeded" in str(error).lower():
            raise Malformed(limits.RANGE_TOO_LARGE) from None
        raise Malformed(limits.DAMAGED) from None
    except csv.Error:
        raise Malformed(f"I cannot read that file as CSV. {limits.SAVE_AS}") from None


def _read_csv(data: bytes) -> list[Row]:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    delimiter = max(_DELIMITERS, key=lambda mark: _rows_with_figures(text, mark))
    return read_rows(_lines(text, delimiter), points_may_group=delimiter == ";")


def _lines(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)


def _rows_with_figures(text: str, delimiter: str) -> int:
    """A score for a CSV delimiter: how many of the first rows it splits well.

    A row counts if it has several cells, one of which is a number, and no other delimiter is left.
    """
    return sum(
        any(read_figure(tidy(cell)).is_figure for cell in line[: limits.MAX_COLUMNS])
        for line in islice(filter(any, _lines(text, delimiter)), 50)
        if len(line) > 1 and not re.search("[;\t|]", "".join(line))
    )


def _read_workbook(data: bytes) -> dict[str, list[Row]]:
    if data.startswith(_ZIP):
        unpacked = sum(entry.file_size for entry in ZipFile(io.BytesIO(data)).infolist())
        if unpacked > limits.MAX_UNPACKED_BYTES:
            most = limits.MAX_UNPACKED_BYTES // 1_000_000
            raise Malformed(f"That workbook is too large: it can unpack to {most} MB at most.")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, spanned, filled = {}, 0, 0
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        if (spanned := spanned + (last_row + 1) * (last_column + 1)) > limits.MAX_RANGE:
            raise Malformed(limits.RANGE_TOO_LARGE)
        # The library gives the empty rows above the first filled cell, but not the columns.
        margin = [""] * (sheet.start or (0, 0))[1]
        sheets[name] = read_rows(
            margin + [value if isinstance(value, str) else _written(value) for value in line]
            for line in sheet.iter_rows(preserve_errors=True)
        )
        check_cell_count(filled := filled + sum(len(row.cells) for row in sheets[name]))
    return sheets


def _written(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        # With three decimals, the point could be taken for a thousands separator.
        return re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:.6f}".rstrip("0").rstrip("."))
    return str(value)
