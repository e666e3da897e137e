"""A picture being drawn, which remembers where each thing went."""

from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Literal, NamedTuple

from PIL import Image

from card_images import lettering, shapes
from card_images.scenes import Picture
from card_images.theme import BACKGROUND, WHITE, WIDTH, Colour

LONGEST_ALT = 1024

Align = Literal["left", "centre", "right"]
MOST_BYTES = 150_000
_QUALITIES = (85, 70, 50, 35)  # only the most crowded pictures need a second try
_END_OF_JPEG = b"\xff\xd9"


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, left: int, right: int) -> "Box":
        return Box(self.x + left, self.y, self.width - left - right, self.height)

    def below(self, height: int, gap: int = 0) -> "Box":
        return Box(self.x, self.bottom + gap, self.width, height)

    def aligned(self, width: int, height: int, align: Align = "centre") -> "Box":
        """A box of this size within this one, centred vertically and aligned horizontally."""
        spare = self.width - width
        x = self.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        return Box(x, self.y + (self.height - height) // 2, width, height)


class Mark(NamedTuple):
    """A record of one thing drawn, so that tests can check the layout.

    Only a panel may have other marks on top of it.
    """

    kind: Literal["panel", "sprite", "text"]
    box: Box
    text: str = ""
    size: int = 0


class Canvas:
    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.marks: list[Mark] = []

    @classmethod
    def blank(cls, height: int) -> "Canvas":
        return cls(Image.new("RGB", (WIDTH, height), BACKGROUND))

    def panel(
        self, box: Box, fill: Colour, edge: Colour = "", radius: int = 22, line: int = 3
    ) -> None:
        image = shapes.panel(box.width, box.height, radius, fill, edge, line)
        self.image.paste(image, box[:2], image)
        self.marks.append(Mark("panel", box))

    def sprite(self, image: Image.Image, within: Box, align: Align = "centre") -> Box:
        """Paste an image within the box, and return where it went."""
        box = within.aligned(*image.size, align)
        self.image.paste(image, box[:2], image if image.mode == "RGBA" else None)
        self.marks.append(Mark("sprite", box))
        return box

    def text(
        self, text: str, within: Box, size: int, colour: Colour = WHITE, align: Align = "centre"
    ) -> Box:
        """Draw one line of text, shrunk or cut to fit, and return where it went.

        Its capital letters are centred in the height of the box.
        """
        text, size = lettering.fit(text[: lettering.LONGEST_TEXT], size, within.width)
        if not text:
            return within.aligned(0, 0, align)
        mask = lettering.mask(text, size)
        baseline = within.y + round((within.height + size * lettering.CAP_HEIGHT) / 2)
        box = within.aligned(*mask.size, align)._replace(y=baseline - mask.info["rise"])
        self.image.paste(colour, box[:2], mask)
        self.marks.append(Mark("text", box, text, size))
        return box

    def amount(
        self, chips: int, within: Box, size: int, colour: Colour = WHITE, align: Align = "centre"
    ) -> Box:
        return self.figure(f"{chips:,}", within, size, colour, align)

    def figure(
        self, text: str, within: Box, size: int, colour: Colour = WHITE, align: Align = "centre"
    ) -> Box:
        """Draw like `Canvas.text`, but shorten numbers, as in "1.2K", if the text does not fit."""
        text = lettering.fit_figures(text, size, within.width)
        return self.text(text, within, size, colour, align)

    def pill(
        self,
        text: str,
        within: Box,
        size: int,
        colour: Colour,
        fill: Colour,
        align: Align = "centre",
    ) -> None:
        """Draw text on a rounded panel, as tall as the box and as wide as the text needs."""
        padding = within.height // 4
        text, size = lettering.fit(text[: lettering.LONGEST_TEXT], size, within.width - 2 * padding)
        width = min(within.width, lettering.width(text, size) + 3 * padding)
        box = within.aligned(width, within.height, align)
        self.panel(box, fill, radius=within.height // 2)
        self.text(text, box._replace(y=box.y - 1), size, colour)

    def picture(self, name: str, alt: str) -> Picture:
        return Picture(_as_jpeg(self.image), f"{name}.jpg", lettering.cut(alt, LONGEST_ALT))


def sentences(parts: Iterable[str]) -> str:
    """Join the parts of an alt text as sentences, leaving out empty parts."""
    return " ".join(part if part[-1] in ".!?:" else part + "." for part in parts if part)


def capitalised(phrase: str) -> str:
    """The phrase with a capital first letter. `str.capitalize` would turn "K-Q" into "K-q"."""
    return phrase[:1].upper() + phrase[1:]


def _as_jpeg(image: Image.Image) -> bytes:
    for quality in _QUALITIES:
        if len(data := _encoded(image, quality)) <= MOST_BYTES:
            break
    return data


def _encoded(image: Image.Image, quality: int) -> bytes:
    """The image as a JPEG, made in a temporary file if possible.

    Pillow holds up every other thread while it encodes, unless it writes to a real file.
    """
    with suppress(OSError), TemporaryFile() as file:
        if (data := _saved(image, quality, file)).endswith(_END_OF_JPEG):
            return data
    # A full disk must not keep the table from being shown.
    return _saved(image, quality, BytesIO())


def _saved(image: Image.Image, quality: int, file: IO[bytes]) -> bytes:
    # Colour at half resolution is still finer than a phone's points, and a third quicker.
    image.save(file, "JPEG", quality=quality, subsampling="4:2:0")
    file.seek(0)
    return file.read()
