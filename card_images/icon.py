"""The bot's own icon: a seven and a deuce on felt."""

from io import BytesIO

from PIL import Image

from bot.poker.cards import parse_cards
from card_images.pieces import card_face

SIZE = 512
_FELT, _SHADOW = "#146b45", "#0b452c"


def draw_icon() -> bytes:
    """The icon as a square PNG. Discord crops it to a circle, so the cards avoid the corners."""
    image = Image.new("RGB", (SIZE, SIZE), _FELT)
    for card, degrees, x in zip(parse_cards("7h2s"), (10, -10), (158, 354), strict=True):
        face = card_face(card, 180, 256)
        tilted = face.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
        left, top = x - tilted.width // 2, (SIZE - tilted.height) // 2
        image.paste(_SHADOW, (left - 6, top + 6), tilted)
        image.paste(tilted, (left, top), tilted)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
