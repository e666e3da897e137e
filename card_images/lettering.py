"""Renders text as masks, drops characters that the font lacks, and fits text to a width."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache, partial

from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

from card_images.cache import SPRITES
from card_images.theme import SMALLEST_TYPE

CAP_HEIGHT = 0.655
LONGEST_TEXT = 120  # more than any line holds
_UNITS = ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "K"))
_GROUPED = re.compile(r"\b[0-9]{1,3}(?:,[0-9]{3})+\b")


@lru_cache(maxsize=6)  # each size maps the whole file again
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the quicker one, and the only one that every Pillow has.
    path = font_files_ttf["SourceSansProBold"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@SPRITES.keep
def mask(text: str, size: int) -> Image.Image:
    """The text as a greyscale mask, cropped to the pixels that are drawn.

    The mask's `info["rise"]` is how many pixels the text reaches above its baseline.
    """
    margin = size // 4
    uncropped = Image.new("L", (width(text, size) + 2 * margin, 2 * size))
    ImageDraw.Draw(uncropped).text((margin, size + margin), text, 255, _font(size), "ls")
    ink = uncropped.getbbox() or (0, size, 1, size + 1)
    image = uncropped.crop(ink)
    image.info["rise"] = size + margin - ink[1]
    return image


@lru_cache(maxsize=8192)
def width(text: str, size: int) -> int:
    left, _, right, _ = _font(size).getbbox(text)
    return int(right - left)


@lru_cache(maxsize=2048)
def _can_draw(character: str) -> bool:
    if character == " ":
        return True
    if unicodedata.category(character)[0] in "CMZ":
        return False
    glyph = mask(character, SMALLEST_TYPE)
    return glyph.getbbox() is not None and glyph != mask("\uffff", SMALLEST_TYPE)


def _tidy(text: str) -> str:
    """Collapse spaces, and turn the ornamental alphabets of some names into plain letters."""
    return " ".join(unicodedata.normalize("NFKC", text[:LONGEST_TEXT]).split())


def drawable(text: str) -> str:
    """The text without whatever the font lacks."""
    composed = unicodedata.normalize("NFC", " ".join(text[:LONGEST_TEXT].split()))
    return " ".join("".join(filter(_can_draw, composed)).split())


def shown_name(name: str, username: str) -> str:
    """The name to draw for a player: their display name if the font has all its characters.

    Otherwise it is their username if the font has all of that, or else the drawable part of the
    display name.
    """
    for choice in (_tidy(name), _tidy(username)):
        if choice and all(map(_can_draw, choice)):
            return choice
    return drawable(_tidy(name)) or "Player"


def cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def name_in_alt(name: str, username: str, length: int = 32) -> str:
    """The name that the picture shows, cut short enough for its alt text."""
    return cut(shown_name(name, username), length)


@lru_cache(maxsize=4096)
def fit(text: str, size: int, room: int) -> tuple[str, int]:
    """The text and type size that fit in `room` pixels.

    The text is shrunk as far as stays readable, and then its end is cut off.
    """
    text = drawable(text)
    while size > SMALLEST_TYPE and (needed := width(text, size)) > room:
        size = max(SMALLEST_TYPE, min(size - 1, size * room // needed))
    if width(text, size) <= room:
        return text, size
    length = min(len(text), len(text) * room // width(text, size) + 3)
    while length > 1 and width(cut(text, length), size) > room:
        length -= 1
    return cut(text, length), size


def spellings(amount: int) -> Iterator[str]:
    """Ways to write an amount, most exact first, such as "1,250", "1.25K", "1.2K" and "1K".

    The amount is never rounded up.
    """
    sign, chips = "−" if amount < 0 else "", abs(amount)
    yield f"{sign}{chips:,}"
    if chips >= 1000 * _UNITS[0][0]:
        yield f"{sign}999T+"
    elif chips >= 1000:
        scale, unit = next(pair for pair in _UNITS if chips >= pair[0])
        whole, rest = divmod(chips, scale)
        decimals = f"{rest * 100 // scale:02}" if rest else ""
        for kept in (decimals, decimals[:1], ""):
            yield f"{sign}{whole}.{kept}".rstrip(".") + unit


def fit_figures(text: str, size: int, room: int) -> str:
    """Shorten the numbers in text such as "-1,240" or "1,120 hands", to fit in `room` pixels."""
    exact = re.sub(r"^-", "−", text[:LONGEST_TEXT])
    least = max(SMALLEST_TYPE, size * 3 // 4)
    for step in range(4):
        text = _GROUPED.sub(partial(_respelled, step), exact)
        if width(text, least) <= room:
            break
    return text


def _respelled(step: int, number: re.Match[str]) -> str:
    """The matched number as the entry of `spellings` at index `step`, or else as the last entry."""
    return list(spellings(int(number[0].replace(",", ""))))[: step + 1][-1]
