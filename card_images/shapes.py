"""Smooth shapes. Pillow draws jagged edges, so each is drawn large and reduced."""

from collections.abc import Sequence
from math import cos, pi, sin

from PIL import Image, ImageDraw, ImageOps

from card_images.cache import SPRITES
from card_images.theme import Colour

OVERSAMPLE = 4

Point = tuple[float, float]


@SPRITES.keep
def disc(size: int) -> Image.Image:
    large = Image.new("L", (size * OVERSAMPLE,) * 2)
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), 255)
    return large.reduce(OVERSAMPLE)


@SPRITES.keep
def _corner(radius: int) -> Image.Image:
    """The top left quarter of a disc."""
    large = Image.new("L", (radius * OVERSAMPLE,) * 2)
    ImageDraw.Draw(large).ellipse((0, 0, 2 * large.width - 1, 2 * large.height - 1), 255)
    return large.reduce(OVERSAMPLE)


def rounded(width: int, height: int, radius: int) -> Image.Image:
    """The mask of a rectangle with round corners."""
    radius = min(radius, width // 2, height // 2)
    mask, left = Image.new("L", (width, height), 255), _corner(radius)
    for x, top in ((0, left), (width - radius, ImageOps.mirror(left))):
        mask.paste(top, (x, 0))
        mask.paste(ImageOps.flip(top), (x, height - radius))
    return mask


def tinted(mask: Image.Image, colour: Colour) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


@SPRITES.keep
def panel(
    width: int, height: int, radius: int, fill: Colour, edge: Colour = "", line: int = 3
) -> Image.Image:
    """An image of a rounded rectangle, with a border `line` pixels wide if `edge` is a colour."""
    image = Image.new("RGBA", (width, height), edge or fill)
    if edge:
        image.paste(fill, (line, line), rounded(width - 2 * line, height - 2 * line, radius - line))
    image.putalpha(rounded(width, height, radius))
    return image


def polygons(size: int, outlines: Sequence[Sequence[Point]]) -> Image.Image:
    """A square mask, `size` pixels wide, of filled polygons whose coordinates run from 0 to 1."""
    scale = size * OVERSAMPLE
    large = Image.new("L", (scale, scale))
    for outline in outlines:
        ImageDraw.Draw(large).polygon([(x * scale, y * scale) for x, y in outline], 255)
    return large.reduce(OVERSAMPLE)


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 1) -> list[Point]:
    """Points along a circle's arc, from `start` to `end`, both in fractions of a full turn."""
    angles = [2 * pi * (start + (end - start) * step / 40) for step in range(41)]
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def curve(start: Point, pull: Point, second_pull: Point, end: Point) -> list[Point]:
    """Points of a cubic Bézier curve."""
    controls, points = (start, pull, second_pull, end), []
    for t in (step / 20 for step in range(21)):
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        x, y = (sum(w * c[axis] for w, c in zip(weights, controls, strict=True)) for axis in (0, 1))
        points.append((x, y))
    return points


def mirrored(half: Sequence[Point]) -> list[Point]:
    """A whole outline, made of its left half and that half's mirror image."""
    return [*half, *((1 - x, y) for x, y in reversed(half))]


@SPRITES.keep
def triangle(size: int, colour: Colour, up: bool) -> Image.Image:
    tip, base = (0.1, 0.9) if up else (0.9, 0.1)
    return tinted(polygons(size, [[(0.5, tip), (1, base), (0, base)]]), colour)
