"""Small pieces of Discord's message text."""

import re
import unicodedata

_MARKUP = re.compile(r"[\\*_~`|<>\[\]:]|^[#\-+]|(?<=^\d)\.")
# Controls, line breaks, and the marks that turn the rest of a line around.
_UNPRINTABLE = re.compile("[\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Someone's own words, so that they format nothing, link nothing and mention nobody."""
    visible = "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)
    escaped = _MARKUP.sub(r"\\\g<0>", _UNPRINTABLE.sub("", visible).strip())
    return escaped.replace("@", "@\u200b")


def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "0"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def timestamp(moment: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone; `R` is relative, `F` is in full."""
    return f"<t:{int(moment)}:{style}>"


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)
