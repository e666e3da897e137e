"""Figures as spreadsheets write them: `-1,240`, `(1.240,50 €)`, `+$20`, `2nd`."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

_BLANKS = {"", "-", "--", "n/a", "na", "#n/a", "null", "none", "nan", "dnp", "absent"}
_CURRENCY_SIGNS = [c for c in map(chr, range(0x20C1)) if unicodedata.category(c) == "Sc"]
_TIDIED = str.maketrans(
    "−–—‐－＋．，０１２３４５６７８９",
    "-----+.,0123456789",
    "".join([*_CURRENCY_SIGNS, *"＄￥￡ '’"]),
)
_UNITS = re.compile(
    r"(?:us|[acr])\$|chips?|pts|points?|usd|eur|gbp|cad|aud|chf|[nsd][oek]k|kr\.?|zł|kč"
    r"|(?<=\d)(?:st|nd|rd|th|[.º])$"
)
_SIGNED = re.compile(
    r"(?P<before>[-+(]?)(?P<digits>[0-9.,]*[0-9])(?P<power>e[-+]?[0-9]{1,2}|k)?(?P<after>[-)]?)"
)
# Thousands are grouped by threes, or in India by twos before the last three.
_NUMBER = r"(?:[0-9]*|[1-9][0-9]{0,2}(?:(?:G[0-9]{2})*|(?:G[0-9]{3})*)G[0-9]{3})(?:P[0-9]+)?"
_WITH_POINT = re.compile(_NUMBER.replace("P", "[.]").replace("G", ","))
_WITH_COMMA = re.compile(_NUMBER.replace("P", ",").replace("G", "[.]"))
_WHOLE = re.compile("-?[0-9]{1,15}")
_DISCORD_ID = re.compile("[0-9]{17,20}")
_LONGEST = 40


class Readings(NamedTuple):
    """A cell's number if the decimal mark is a point, and its number if the mark is a comma.

    Each is None if the cell is not a number when read that way.
    """

    with_point: Decimal | None = None
    with_comma: Decimal | None = None
    is_blank: bool = False

    @property
    def is_figure(self) -> bool:
        return self.with_point is not None or self.with_comma is not None


def read_figure(cell: str) -> Readings:
    if _WHOLE.fullmatch(cell):
        return Readings(whole := Decimal(cell), whole)
    if len(cell) > _LONGEST or _DISCORD_ID.fullmatch(cell):
        return Readings()
    text = _UNITS.sub("", cell.casefold()).translate(_TIDIED)
    match = _SIGNED.fullmatch(text)
    if not match:
        return Readings(is_blank=text in _BLANKS)
    before, digits, power, after = match.groups("")
    if before + after not in ("", "+", "-", "()"):
        return Readings()
    sign = "-" if before + after in ("-", "()") else ""
    # Before an exponent, a mark is never for thousands.
    if power.startswith("e") and digits.count(".") + digits.count(",") == 1:
        number = Decimal(sign + digits.replace(",", ".") + power)
        return Readings(number, number)
    power = power.replace("k", "e3")
    with_point = sign + digits.replace(",", "") + power
    with_comma = sign + digits.replace(".", "").replace(",", ".") + power
    return Readings(
        Decimal(with_point) if _WITH_POINT.fullmatch(digits) else None,
        Decimal(with_comma) if _WITH_COMMA.fullmatch(digits) else None,
    )
