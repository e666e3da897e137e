"""Small images of cards, suits, chips and the dealer button."""

from bisect import bisect_right
from io import BytesIO

from PIL import Image

from bot.poker.cards import Card, rank_label, rank_of, suit_of
from card_images import lettering
from card_images.cache import SPRITES
from card_images.shapes import Point, arc, curve, disc, mirrored, panel, polygons, tinted
from card_images.theme import INK, PAPER, SUIT_COLOURS, WHITE, Colour

_BACK = "#b3283c"
_CROSS = "#ee7a00"  # unlike any suit
_CHIP_VALUES = (25, 100, 500, 5_000)
_CHIP_COLOURS = ("#e0394b", "#2f86eb", "#2a2f3a", "#9155e0", "#ee8f1c")
_CORNER_INDEX_FROM = 100  # narrower cards have room for one rank and one suit only
_EMOJI_SIZE = 128
# Clubs, diamonds, hearts, spades. Each shows on both dark and light backgrounds.
_EMOJI_COLOURS = ("#23a559", "#3d8bfd", "#f23f43", "#9aa1ad")


def _suit_outlines(suit: int) -> list[list[Point]]:
    stem = mirrored(curve((0.47, 0.5), (0.47, 0.8), (0.42, 0.92), (0.3, 1)))
    if suit == 0:
        leaves = [arc(0.5, 0.235, 0.23), arc(0.235, 0.6, 0.23), arc(0.765, 0.6, 0.23)]
        return [*leaves, arc(0.5, 0.5, 0.13), stem]
    if suit == 1:
        upper = curve((0.5, 0), (0.38, 0.2), (0.25, 0.36), (0.08, 0.5))
        return [mirrored(upper + [(x, 1 - y) for x, y in reversed(upper)])]
    heart = mirrored(
        curve((0.5, 0.25), (0.42, -0.06), (0.02, -0.02), (0.02, 0.31))
        + curve((0.02, 0.31), (0.02, 0.56), (0.34, 0.72), (0.5, 0.99))
    )
    return [heart] if suit == 2 else [[(x, 0.84 * (1 - y)) for x, y in heart], stem]


@SPRITES.keep
def suit_mask(suit: int, size: int) -> Image.Image:
    return polygons(size, _suit_outlines(suit))


def _stamp(image: Image.Image, mask: Image.Image, colour: Colour, x: float, y: float) -> None:
    """Paint a mask onto the image, centred at `x` and `y` as fractions of its width and height."""
    corner = (round(x * image.width - mask.width / 2), round(y * image.height - mask.height / 2))
    image.paste(colour, corner, mask)


@SPRITES.keep
def _rank_mask(rank: int, size: int, room: int) -> Image.Image:
    """A card rank's letter or number as a mask, at most `room` pixels wide.

    A ten is squeezed rather than shrunk, to stay as tall as the others.
    """
    mask = lettering.mask(rank_label(rank), size)
    return mask.resize((min(room, mask.width), mask.height), Image.Resampling.LANCZOS)


@SPRITES.keep
def card_back(width: int, height: int) -> Image.Image:
    image = panel(width, height, width // 7, _BACK, PAPER, max(2, width // 18)).copy()
    _stamp(image, suit_mask(1, width // 2), "#f0b9b0", 0.5, 0.5)
    return image


def _blank_face(width: int, height: int, dimmed: bool = False) -> Image.Image:
    return panel(width, height, width // 8 + 1, "#c3c8d0" if dimmed else PAPER)


def _print_face(image: Image.Image, card: Card) -> Image.Image:
    (width, height), suit = image.size, suit_of(card)
    colour = SUIT_COLOURS[suit]
    if width < _CORNER_INDEX_FROM:
        rank = _rank_mask(rank_of(card), height * 5 // 8, width - 8)
        image.paste(colour, ((width - rank.width) // 2, height // 12), rank)
        _stamp(image, suit_mask(suit, height * 3 // 8), colour, 0.5, 0.77)
    else:
        rank = _rank_mask(rank_of(card), height * 5 // 9, width * 2 // 3)
        image.paste(colour, (width // 10, height // 12), rank)
        _stamp(image, suit_mask(suit, height * 2 // 5), colour, 0.63, 0.73)
    return image


@SPRITES.keep
def card_face(card: Card, width: int, height: int, dimmed: bool = False) -> Image.Image:
    if card < 0:
        return card_back(width, height)
    return _print_face(_blank_face(width, height, dimmed).copy(), card)


@SPRITES.keep
def _blank_face_on(background: Colour, width: int, height: int) -> Image.Image:
    image, blank = Image.new("RGB", (width, height), background), _blank_face(width, height)
    image.paste(blank, mask=blank)
    return image


def large_card_face(card: Card, width: int, height: int, background: Colour) -> Image.Image:
    """A card on an opaque background, which makes it quick to paste.

    It is not cached, since a deck of such cards takes 5 MB.
    """
    return _print_face(_blank_face_on(background, width, height).copy(), card)


def crossed_out(face: Image.Image) -> Image.Image:
    """A copy of a card's image with a cross over it.

    The card is not greyed instead, because grey cards mean that a hand has lost.
    """
    stroke = [(0.02, 0.93), (0.93, 0.02), (0.98, 0.07), (0.07, 0.98)]
    image = face.copy()
    for outline in stroke, [(1 - x, y) for x, y in stroke]:
        image.paste(_CROSS, mask=polygons(face.height, [outline]).resize(face.size))
    return image


@SPRITES.keep
def face_down_hand(size: int) -> Image.Image:
    back, step = card_back(38, 54), 11
    image = Image.new("RGBA", (back.width + (size - 1) * step, back.height))
    for index in range(size):
        image.alpha_composite(back, (index * step, 0))
    return image


@SPRITES.keep
def _chip(colour: Colour, size: int) -> Image.Image:
    image = tinted(disc(size), colour)
    spots = [
        arc(0.5, 0.5, 0.47, turn, turn + 0.07) + arc(0.5, 0.5, 0.34, turn + 0.07, turn)
        for turn in (sixth / 6 + 0.048 for sixth in range(6))
    ]
    image.paste(WHITE, mask=polygons(size, [*spots, arc(0.5, 0.5, 0.27)]))
    image.paste(colour, mask=polygons(size, [arc(0.5, 0.5, 0.22)]))
    return image


def chip(amount: int, size: int) -> Image.Image:
    """An image of a chip, `size` pixels wide, whose colour depends on the amount."""
    return _chip(_CHIP_COLOURS[bisect_right(_CHIP_VALUES, amount)], size)


@SPRITES.keep
def dealer_button(size: int) -> Image.Image:
    image = panel(size, size, size // 2, PAPER, "#b9b4a4", 2).copy()
    _stamp(image, lettering.mask("D", size * 5 // 6), INK, 0.52, 0.5)
    return image


def draw_suit(suit: int) -> bytes:
    """A suit's symbol for use as an emoji, as a PNG with a transparent background."""
    file = BytesIO()
    tinted(suit_mask(suit, _EMOJI_SIZE), _EMOJI_COLOURS[suit]).save(file, "PNG")
    return file.getvalue()
