"""How a lesson is laid out: a title, a few lines, and a row for each example or step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.poker.cards import labels, parse_cards
from card_images import pieces
from card_images.canvas import Box, Canvas, sentences
from card_images.scenes import Picture
from card_images.theme import GOLD, INK, MUTED, PANEL, WHITE, WIDTH, Colour

_ROW = 108
_GAP = 8
_CARD = (66, 90)
_CARD_STEP = 72


class Example(NamedTuple):
    cards: str
    name: str
    remark: str
    colour: Colour = WHITE
    crossed: str = ""  # the cards that are thrown, or do not count


class Step(NamedTuple):
    name: str
    remark: str
    colour: Colour


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    lines: tuple[str, ...]
    rows: Sequence[Example | Step]
    crossed_means: str = ""


def draw_lesson(lesson: Lesson, name: str) -> Picture:
    """The lesson's picture, as a file called `name`.

    The message that carries it explains the rule, so the alt text has only the examples or steps.
    """
    parts = ["Steps:" if isinstance(lesson.rows[0], Step) else "Examples:"]
    for row in lesson.rows:
        subject = row.name
        if isinstance(row, Example):
            crossed = (
                row.crossed and f" ({lesson.crossed_means} {labels(parse_cards(row.crossed))})"
            )
            subject = f"{labels(parse_cards(row.cards))}, {row.name}{crossed}"
        parts += [subject, row.remark]
    return paint_lesson(lesson).picture(name, sentences(parts))


def paint_lesson(lesson: Lesson) -> Canvas:
    height = _ROW if isinstance(lesson.rows[0], Example) else 82
    box = Box(20, 14, WIDTH - 40, 70)
    top = box.bottom + 44 * len(lesson.lines) + 14
    canvas = Canvas.blank(top + len(lesson.rows) * (height + _GAP) + 10)
    canvas.text(lesson.title, box, 64, GOLD)
    for line in lesson.lines:
        box = box.below(44)
        canvas.text(line, box, 37)
    for index, row in enumerate(lesson.rows):
        box = box._replace(y=top + index * (height + _GAP), height=height)
        canvas.panel(box, PANEL, radius=18)
        if isinstance(row, Example):
            _draw_example(canvas, box, row)
        else:
            _draw_step(canvas, box, row, index + 1)
    return canvas


def _draw_example(canvas: Canvas, box: Box, example: Example) -> None:
    cards, crossed = parse_cards(example.cards), parse_cards(example.crossed)
    for index, card in enumerate(cards):
        face = pieces.card_face(card, *_CARD)
        slot = box.inset(10 + index * _CARD_STEP, 0)
        canvas.sprite(pieces.crossed_out(face) if card in crossed else face, slot, "left")
    name = box.inset(len(cards) * _CARD_STEP + 24, 8)._replace(y=box.y + 10, height=48)
    canvas.text(example.name, name, 44, example.colour, "left")
    canvas.text(example.remark, name.below(40), 34, MUTED, "left")


def _draw_step(canvas: Canvas, box: Box, step: Step, number: int) -> None:
    token = box.inset(14, 0).aligned(54, 54, "left")
    canvas.panel(token, step.colour, radius=27)
    canvas.text(str(number), token, 38, INK)
    canvas.text(step.name, box.inset(82, box.width - 306), 38, step.colour, "left")
    canvas.text(step.remark, box.inset(320, 8), 33, WHITE, "left")
