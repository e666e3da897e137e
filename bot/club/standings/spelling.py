"""Forms of a name in which small differences of spelling do not count."""

import re
import unicodedata

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def folded(name: str) -> str:
    """The name in lower case with single spaces, and no leading @ or closing full stop."""
    return " ".join(
        unicodedata.normalize("NFKC", name).casefold().lstrip("@ ").rstrip(". ").split()
    )


def unaccented(name: str) -> str:
    """The name without case or accents. Other marks stay, since in many scripts they are vowels."""
    letters = unicodedata.normalize("NFKD", folded(name)).translate(_PLAIN_LETTERS)
    return re.sub("[\u0300-\u036f\ufe00-\ufe0f]", "", letters)


def bare(name: str) -> str:
    """The name without case, accents, spaces, punctuation or emoji."""
    return "".join(c for c in unaccented(name) if unicodedata.category(c)[0] in "LNM")
