"""A line graph of players' cumulative winnings."""

from collections.abc import Sequence
from math import floor, log10

from PIL import Image, ImageDraw

from card_images import lettering
from card_images.canvas import Box, Canvas
from card_images.theme import EDGE, MUTED, PANEL, RAISED, SMALLEST_TYPE, Colour

_LABEL = 36
_MOST_STEPS = 120
_STROKE = 5
_SCALE = 2  # lines are drawn this much larger and reduced, to smooth them
_MARGIN = 10  # room in the plot for the dot at a line's end

Line = tuple[Sequence[int], Colour]


def ticks(low: int, high: int, most: int) -> range:
    """The round amounts to label on the graph's vertical axis, at most about `most` of them.

    They lie between `low` <= 0 and `high` >= 0, and include zero.
    """
    unit = 10 ** max(0, floor(log10(high - low)) - 1)
    step = next(unit * f for f in (1, 2, 5, 10, 20, 50, 100) if unit * f * most >= high - low)
    return range(-(-low // step) * step, high + 1, step)


def thinned(points: Sequence[int]) -> list[tuple[int, int]]:
    """Reduce a line to few enough points to draw, each as (index, value).

    Both ends are kept, and so are the highest and the lowest point of each stretch between them.
    """
    stride = -(-len(points) // _MOST_STEPS)
    kept = {0, len(points) - 1}
    for start in range(0, len(points), stride):
        run = points[start : start + stride]
        kept |= {start + run.index(min(run)), start + run.index(max(run))}
    return [(index, points[index]) for index in sorted(kept)]


def draw_graph(canvas: Canvas, box: Box, lines: Sequence[Line], span: tuple[str, str]) -> None:
    """Draw a line graph in the box, with the two labels of `span` under its left and right ends.

    The first line is drawn over the others. Every line must have at least one point.
    """
    canvas.panel(box, PANEL)
    # A single result is drawn as a line from zero.
    paths = [(thinned(p if len(p) > 1 else (0, *p)), colour) for p, colour in lines]
    values = [value for path, _ in paths for _, value in path]
    low, high = min(0, *values), max(1, *values)
    height = box.height - 36 - (_LABEL if any(span) else 0)
    marks = ticks(low, high, (height - 2 * _MARGIN) // (SMALLEST_TYPE - 2))
    labels = [lettering.fit_figures(f"{mark:,}", SMALLEST_TYPE, 112) for mark in marks]
    axis = max(lettering.width(label, SMALLEST_TYPE) for label in labels)
    plot = Box(box.x + axis + 26, box.y + 18, box.width - axis - 42, height)

    def level(value: int) -> float:
        return _MARGIN + (height - 2 * _MARGIN) * (high - value) / (high - low)

    large = Image.new("RGB", (plot.width * _SCALE, height * _SCALE), PANEL)
    pen = ImageDraw.Draw(large)
    for mark, label in zip(marks, labels, strict=True):
        y = round(level(mark))
        pen.line(
            (0, y * _SCALE, large.width, y * _SCALE), RAISED if mark else EDGE, 4 if mark else 6
        )
        beside = Box(box.x + 16, plot.y + y - _LABEL // 2, axis, _LABEL)
        canvas.text(label, beside, SMALLEST_TYPE, MUTED, "right")
    step = (plot.width - _MARGIN) / max(path[-1][0] for path, _ in paths)
    for path, colour in reversed(paths):
        points = [(index * step * _SCALE, level(value) * _SCALE) for index, value in path]
        pen.line(points, colour, _STROKE * _SCALE)
        for point in points:
            pen.circle(point, _STROKE * _SCALE / 2 - 1, colour)
        pen.circle(points[-1], (_MARGIN - 1) * _SCALE, colour)
    canvas.sprite(large.reduce(_SCALE), plot)
    under = plot.below(_LABEL, gap=4)
    canvas.text(span[0], under.inset(0, under.width // 2 + 8), SMALLEST_TYPE, MUTED, "left")
    canvas.text(span[1], under.inset(under.width // 2 + 8, 0), SMALLEST_TYPE, MUTED, "right")


def graph_title(span: tuple[str, str]) -> str:
    """The words that introduce a graph in alt text."""
    first, last = span
    when = f" from {first} to {last}" if not first.endswith(last) else ""
    return f"A graph shows net winnings{when}"


def high_and_low(points: Sequence[int]) -> str:
    """The highest and lowest points of a line, in words for alt text."""
    high, low = (f"{chips:+,}" if chips else "0" for chips in (max(points), min(points)))
    return f"highest {high}, lowest {low}"
