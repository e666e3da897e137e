"""Small pieces of Discord's message text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from bot.poker.cards import SUIT_SYMBOLS

MAX_TEXT = 2_000
_ROOM_FOR_HEADINGS = 250
_EMOJI_LENGTH = 36  # of the markup that replaces a suit

_MARKUP = re.compile(r"[\\*_~`|<>\[\]:]|^[#\-+]|(?<=^\d)\.")
# Unicode line separators, and the marks that change the direction of the rest of a line.
_UNPRINTABLE = re.compile("[\u200e\u200f\u2028-\u202e\u2066-\u2069]")


@lru_cache(maxsize=4096)  # every message of a table names each of its players
def plain(text: str) -> str:
    """Escape someone's own words, so that they format nothing, link nothing and mention nobody."""
    visible = "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)
    escaped = _MARKUP.sub(r"\\\g<0>", _UNPRINTABLE.sub("", visible).strip())
    escaped = escaped.replace("@", "@\u200b")
    # Right-to-left text is isolated, or the figures beside it would jump to its other side.
    is_right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in escaped)
    return f"\u2068{escaped}\u2069" if is_right_to_left else escaped


def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "0"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def timestamp(moment: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone; `R` is relative, `F` is in full."""
    return f"<t:{int(moment)}:{style}>"


def channel_link(channel: int) -> str:
    """A mention of the channel, or an empty string for a solo table, which has no channel."""
    return f"<#{channel}>" if channel else ""


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def first_few(names: Sequence[str], most: int) -> str:
    """The first `most` names, and a count of any others."""
    listed = ", ".join(names[:most])
    return f"{listed} and {len(names) - most:,} more" if len(names) > most else listed


def fitting(listing: Sequence[str]) -> list[str]:
    """As many of the first lines as fit in one message under a heading, and always at least one."""
    lengths = accumulate(
        len(line) + 1 + _EMOJI_LENGTH * sum(map(line.count, SUIT_SYMBOLS)) for line in listing
    )
    count = sum(length <= MAX_TEXT - _ROOM_FOR_HEADINGS for length in lengths)
    return list(listing[: max(1, count)])


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"
