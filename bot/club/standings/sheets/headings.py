"""The column headings that an import recognises, which the manual lists."""

import re
from enum import Enum
from functools import lru_cache


class Heading(Enum):
    NAME = "(player |display |full |user|nick)?name|player|member|who"
    FIRST_NAME = "first( ?name)?"
    LAST_NAME = "last( ?name)?|surname"
    DATE = "date"
    NET = "(total )?net( profit| result| winnings| chips)?"
    PROFIT = "(total )?profit( loss)?|p l|results?|won lost"
    POINTS = "(total |tournament )?(points|pts)"
    BUY_IN = "(total )?buy ?ins?"
    CASH_OUT = "(total )?cash ?outs?"
    WON = "(total )?(won|winnings)"
    LOST = "(total )?(lost|losses)"
    TOTAL = "(grand |season |sub ?)?totals?"
    AVERAGE = "average|avg"


def words(text: str) -> str:
    """The text without case or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", text[:100].casefold()))


@lru_cache(maxsize=4096)
def meaning(text: str) -> Heading | None:
    """The recognised heading that this text is, or None. A unit such as `(chips)` is ignored."""
    bare = words(re.sub(r"\((chips|[A-Z]{3})\)", "", re.sub(r"\+ ?/ ?[-−]|±", "profit", text)))
    return next((heading for heading in Heading if re.fullmatch(heading.value, bare)), None)


def is_total(text: str) -> bool:
    return meaning(text) in (Heading.TOTAL, Heading.AVERAGE)
