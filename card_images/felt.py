"""The empty table, and where the seats stand around it."""

from functools import cache
from typing import Literal, NamedTuple

from PIL import Image, ImageChops, ImageFilter

from card_images.canvas import Box
from card_images.shapes import rounded
from card_images.theme import BACKGROUND, WHITE, WIDTH

HEIGHT = 1050  # a phone's limits of 280 points wide and 350 tall then give the same scale
HEADER = Box(20, 6, WIDTH - 40, 54)
FOOTER = Box(12, 992, WIDTH - 24, 52)
MIDDLE = Box(284, 356, 272, 336)  # clear of every seat
SEAT_WIDTH = 272
CARDS_HEIGHT = 76
PLATE_HEIGHT = 86
LINE_HEIGHT = 40

_BOTTOM_Y = 742
_RAIL = Box(62, 150, WIDTH - 124, 750)


class SeatLayout(NamedTuple):
    """Where a seat is drawn: its cards, a name plate below, and up to three lines of labels."""

    x: int
    y: int
    side: Literal["left", "right", "top", "bottom"]
    bet_y: int = 0  # at the top, a bet goes in the next line instead

    @property
    def cards(self) -> Box:
        return Box(self.x, self.y, SEAT_WIDTH, CARDS_HEIGHT)

    @property
    def plate(self) -> Box:
        return self.cards.below(PLATE_HEIGHT, gap=2)

    def line(self, index: int) -> Box:
        return self.plate.below(LINE_HEIGHT, gap=1 + index * LINE_HEIGHT)

    @property
    def button_side(self) -> Literal["left", "right"]:
        """The side of the seat on which the dealer button goes.

        That is towards the middle, except where the button would seem to be the bottom seat's.
        """
        beside_bottom = self.side != "bottom" and self.line(0).bottom > _BOTTOM_Y + CARDS_HEIGHT
        return "left" if (self.x > WIDTH // 2) != beside_bottom else "right"

    @property
    def bet(self) -> Box:
        row, half = MIDDLE._replace(y=self.bet_y, height=LINE_HEIGHT), MIDDLE.width // 2 + 1
        return row.inset(half if self.side == "right" else 0, half if self.side == "left" else 0)


def _ring(*left: SeatLayout, top: bool = False) -> tuple[SeatLayout, ...]:
    """The layouts of all the seats, clockwise from the bottom, by mirroring those on the left.

    A seat at the bottom centre is always added, and `top` adds one at the top centre.
    """
    right = [
        p._replace(x=WIDTH - SEAT_WIDTH - p.x, side="right" if p.side == "left" else p.side)
        for p in reversed(left)
    ]
    return (
        SeatLayout(MIDDLE.x, _BOTTOM_Y, "bottom", 698),
        *left,
        *([SeatLayout(MIDDLE.x, 66, "top")] if top else []),
        *right,
    )


SEAT_LAYOUTS = {
    2: _ring(top=True),
    3: _ring(SeatLayout(8, 240, "left", 342)),
    4: _ring(SeatLayout(8, 390, "left", 412), top=True),
    5: _ring(SeatLayout(8, 540, "left", 644), SeatLayout(110, 70, "top")),
    6: _ring(SeatLayout(8, 560, "left", 650), SeatLayout(8, 250, "left", 356), top=True),
    7: _ring(
        SeatLayout(8, 636, "left", 650), SeatLayout(8, 351, "left", 412), SeatLayout(120, 66, "top")
    ),
}


def _oval(inset: int) -> Image.Image:
    """A mask of the table's shape, this many pixels inside the outer edge of the rail."""
    mask = Image.new("L", (WIDTH, HEIGHT))
    shape = rounded(_RAIL.width - 2 * inset, _RAIL.height - 2 * inset, 270 - inset)
    mask.paste(shape, (_RAIL.x + inset, _RAIL.y + inset))
    return mask


def _paint_lit(image: Image.Image, centre: str, edge: str, mask: Image.Image) -> None:
    """Fill the mask with a gradient, from the colour `centre` in the middle to `edge` outside."""
    distance = Image.radial_gradient("L").point(lambda level: min(255, level * 255 // 200))
    shade = distance.resize(image.size, Image.Resampling.BILINEAR)
    image.paste(centre, mask=mask)
    image.paste(edge, mask=ImageChops.multiply(shade, mask))


@cache
def empty_table() -> Image.Image:
    """The picture of the table with no seats.

    It is shared, so draw on a copy. Each layer is painted straight onto one image, as a separate
    layer in colour takes 3.5 MB.
    """
    image = Image.new("RGB", (WIDTH, HEIGHT))
    _paint_lit(image, "#2c384f", BACKGROUND, Image.new("L", image.size, 255))
    image.paste("#040608", (0, 16), _oval(-6).filter(ImageFilter.BoxBlur(18)))
    image.paste("#6b4a33", mask=_oval(0))
    _paint_lit(image, "#7a5236", "#2e1d13", _oval(3))
    _paint_lit(image, "#1a9464", "#07452f", _oval(32))
    lit = _oval(42).filter(ImageFilter.BoxBlur(10))
    image.paste("#04301f", mask=ImageChops.subtract(_oval(32), lit))
    image.paste("#d8b062", mask=ImageChops.subtract(_oval(30), _oval(33)))
    image.paste(WHITE, mask=ImageChops.subtract(_oval(84), _oval(87), scale=7))
    return image
