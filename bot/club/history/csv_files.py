"""Writing CSV files that a spreadsheet opens without changing their values."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from typing import IO

# Excel opens 1,048,576 rows and drops the rest.
ROWS_A_FILE = 1_000_000
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WOULD_BE_COMPUTED = re.compile(
    rf"[\t\r\n]|\s*(?:[=+\-@#'＝＋－＠]|[($€£.,\s]*\d|{_MONTH}\W*\d|(?:true|false)\s*$)",
    re.IGNORECASE,
)


def as_text(words: str) -> str:
    """Put an apostrophe before text that would be read as a formula, a number or a date."""
    return f"'{words}" if _WOULD_BE_COMPUTED.match(words) else words


class Sheet(ExitStack):
    """Writes rows under a header to `name.csv`.

    Rows beyond Excel's limit go on in `name-2.csv`, and so on.
    """

    def __init__(self, create: Callable[[str], IO[bytes]], name: str, header: Sequence[str]):
        super().__init__()
        self._create, self._name, self._header = create, name, header
        self._parts = 0
        self._begin_part()

    def _begin_part(self) -> None:
        self.close()
        self._parts += 1
        name = f"{self._name}-{self._parts}" if self._parts > 1 else self._name
        # Without the byte order mark, Excel does not read UTF-8.
        file = io.TextIOWrapper(self._create(f"{name}.csv"), "utf-8-sig", newline="")
        self._writer = csv.writer(self.enter_context(file), quoting=csv.QUOTE_NONNUMERIC)
        self._writer.writerow(self._header)
        self._room = ROWS_A_FILE

    def add(self, rows: Iterable[Sequence[object]]) -> None:
        for row in rows:
            if not self._room:
                self._begin_part()
            self._writer.writerow(row)
            self._room -= 1
