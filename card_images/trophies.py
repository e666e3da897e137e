"""The trophies in a player's statistics picture: an icon and a few words each, laid out in rows."""

from collections.abc import Sequence
from math import cos, pi, sin

from PIL import Image

from card_images import lettering, shapes
from card_images.cache import SPRITES
from card_images.canvas import Box, Canvas
from card_images.shapes import Point, arc, curve, mirrored
from card_images.standings_scenes import TrophyKind, TrophyScene
from card_images.theme import DARK_GOLD, GOLD

_HEIGHT = 58
_GAP = 8
_ICON = 42
_PADDING = 12
_TYPE = 34


def trophies_height(trophies: Sequence[TrophyScene], width: int) -> int:
    return len(_rows(trophies, width)) * (_HEIGHT + _GAP)


def draw_trophies(canvas: Canvas, within: Box, trophies: Sequence[TrophyScene]) -> None:
    for index, row in enumerate(_rows(trophies, within.width)):
        spare = (within.width - _width(row)) // len(row)
        x, y = within.x, within.y + index * (_HEIGHT + _GAP)
        for trophy in row:
            box = Box(x, y, _width([trophy]) + spare, _HEIGHT)
            canvas.panel(box, DARK_GOLD, radius=18)
            inner = box.inset(_PADDING + max(0, spare // 2), _PADDING)
            canvas.sprite(_icon(trophy.kind), inner, "left")
            canvas.text(trophy.label, inner.inset(_ICON + _GAP, 0), _TYPE, GOLD, "left")
            x = box.right + _GAP


def _width(row: Sequence[TrophyScene]) -> int:
    words = sum(lettering.width(lettering.drawable(trophy.label), _TYPE) for trophy in row)
    return words + len(row) * (2 * _PADDING + _ICON + 2 * _GAP) - _GAP


def _rows(trophies: Sequence[TrophyScene], width: int) -> list[list[TrophyScene]]:
    rows: list[list[TrophyScene]] = []
    for trophy in trophies:
        if rows and _width([*rows[-1], trophy]) <= width:
            rows[-1].append(trophy)
        else:
            rows.append([trophy])
    return rows


@SPRITES.keep
def _icon(kind: TrophyKind) -> Image.Image:
    outlines = {
        "season": _cup,
        "tournament": _star,
        "streak": _rising_bars,
        "wheel": _wheel,
        "snow": _snowflake,
    }[kind]()
    return shapes.tinted(shapes.polygons(_ICON, outlines), GOLD)


def _cup() -> list[list[Point]]:
    bowl = curve((0.22, 0.04), (0.22, 0.4), (0.28, 0.56), (0.44, 0.62))
    body = mirrored([*bowl, (0.44, 0.8), (0.26, 0.84), (0.26, 0.96)])
    return [body, _ring(0.2, 0.28, 0.19, 0.08), _ring(0.8, 0.28, 0.19, 0.08)]


def _star() -> list[list[Point]]:
    points = [_from_centre(0.22 if step % 2 else 0.52, step / 10) for step in range(10)]
    return [[(x, y + 0.04) for x, y in points]]


def _rising_bars() -> list[list[Point]]:
    bars = (0.04, 0.64), (0.38, 0.36), (0.72, 0.06)
    return [[(x, top), (x + 0.24, top), (x + 0.24, 0.94), (x, 0.94)] for x, top in bars]


def _wheel() -> list[list[Point]]:
    spokes = [_line((0.5, 0.5), _from_centre(0.42, step / 8), 0.06) for step in range(8)]
    return [_ring(0.5, 0.5, 0.49, 0.11), arc(0.5, 0.5, 0.13), *spokes]


def _snowflake() -> list[list[Point]]:
    outlines = []
    for turn in (step / 6 for step in range(6)):
        outlines.append(_line((0.5, 0.5), _from_centre(0.5, turn), 0.08))
        for side in (-0.055, 0.055):
            outlines.append(_line(_from_centre(0.26, turn), _from_centre(0.44, turn + side), 0.07))
    return outlines


def _from_centre(distance: float, turn: float) -> Point:
    """The point at this distance from the centre, `turn` of a circle clockwise from the top."""
    return 0.5 + distance * sin(2 * pi * turn), 0.5 - distance * cos(2 * pi * turn)


def _ring(x: float, y: float, radius: float, thickness: float) -> list[Point]:
    return [*arc(x, y, radius), *arc(x, y, radius - thickness, 1, 0)]


def _line(start: Point, end: Point, thickness: float) -> list[Point]:
    across = complex(start[1] - end[1], end[0] - start[0])
    across *= thickness / 2 / abs(across)
    corners = (start, across), (end, across), (end, -across), (start, -across)
    return [(x + side.real, y + side.imag) for (x, y), side in corners]
