"""Chip amounts and stakes, read as people type them."""

import re
import unicodedata
from fractions import Fraction

from bot.errors import Malformed

MAX_CHIPS = 1_000_000_000
MAX_LENGTH = 40

_SCALES = {"": 1, "k": 1_000, "m": 1_000_000, "b": 1_000_000_000}
_AMOUNT = re.compile(
    r"[$€£]?\s*(?:"
    r"(?P<grouped>[1-9][0-9]{0,2}(?P<mark>[, '])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?:\.0{1,2})?"
    r"|(?P<plain>[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)\s*(?P<scale>[kmb]?)"
    r")\s*(?:[$€£]|chips?)?"
)


def _tidy(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Malformed(f"That is too long for an amount: at most {MAX_LENGTH} characters.")
    # Full-width digits become plain ones, but 10² must not become 102.
    plain = (
        c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text
    )
    return "".join(plain).strip().lower()


def parse_amount(text: str, most: int = MAX_CHIPS) -> int:
    """Read `1000`, `1,000`, `1k`, `1.5k` or `$20` as a whole number of chips, perhaps 0."""
    match = _AMOUNT.fullmatch(_tidy(text))
    if not match:
        raise Malformed("That is not an amount of chips. Write one like 500, 1,000 or 1.5k.")
    if match["grouped"]:
        amount = Fraction(match["grouped"].replace(match["mark"], ""))
    else:
        number, scale = match["plain"], match["scale"]
        # "1.000" means one thousand in some countries, and one in others.
        if re.search(r"[.,][0-9]{3}$", number) and ("," in number or not scale):
            raise Malformed(f"{number} can be read two ways. Write it without the separator.")
        amount = Fraction(number.replace(",", ".")) * _SCALES[scale]
    if amount.denominator != 1:
        raise Malformed("Chips are whole numbers.")
    if amount > most:
        raise Malformed(f"The most chips that can be named is {most:,}.")
    return int(amount)


def parse_stakes(text: str) -> tuple[int, int]:
    """Read `10/20`, `$10/$20` or `10-20` as the smaller and the larger amount."""
    parts = re.split(r"[/\\\-–—:]", _tidy(text))
    if len(parts) != 2:
        raise Malformed("Stakes are two amounts, such as 10/20.")
    small, big = map(parse_amount, parts)
    if small > big or not big:
        raise Malformed("Stakes are the smaller amount and then the larger, such as 10/20.")
    return small, big
