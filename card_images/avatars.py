"""Players' round portraits, with initials for those who have none."""

from io import BytesIO
from zlib import crc32

from cachetools import cached
from PIL import Image, ImageEnhance, ImageOps
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from card_images import lettering
from card_images.cache import AVATARS
from card_images.shapes import disc
from card_images.theme import RAISED, WHITE

MOST_BYTES = 4_000_000
MOST_PIXELS = 1024 * 1024

# Asked for a format whose reader is not yet imported, Pillow loads every reader that it has.
_FORMATS = [kind.format for kind in (PngImageFile, JpegImageFile, WebPImageFile, GifImageFile)]
_COLOURS = ("#c8475b", "#c96a1e", "#2b8f62", "#178a9c", "#3b73d9", "#7b5bd6", "#b84c9f")


def _portrait(file: bytes, size: int) -> Image.Image | None:
    """The image file as a square, or None if it is too large or cannot be read."""
    try:
        with Image.open(BytesIO(file), formats=_FORMATS) as source:
            if source.width * source.height > MOST_PIXELS:
                return None
            face = ImageOps.fit(source.convert("RGBA"), (size, size))
    except Exception:  # Pillow raises many kinds of error, and the table must still be drawn.
        return None
    return Image.alpha_composite(Image.new("RGBA", face.size, RAISED), face)


def _initials(name: str, size: int) -> Image.Image:
    image = Image.new("RGBA", (size, size), _COLOURS[crc32(name.encode()) % len(_COLOURS)])
    words = "".join(c if c.isalnum() else " " for c in name.replace("'", "")).split()
    letters = lettering.drawable("".join(word[0] for word in words[:2]).upper()) or name[:1]
    mask = lettering.mask(letters, size * (4 if len(letters) > 1 else 5) // 9)
    image.paste(WHITE, ((size - mask.width) // 2, (size - mask.height) // 2), mask)
    return image


# The key holds the file's hash, so that the cache does not keep the file alive.
@cached(AVATARS, lambda file, name, size: (hash(file), name, size), AVATARS.lock)
def _round_avatar(file: bytes, name: str, size: int) -> Image.Image:
    image = (file and _portrait(file, size)) or _initials(name, size)
    image.putalpha(disc(size))
    return image


def avatar(file: bytes | None, name: str, size: int, dimmed: bool = False) -> Image.Image:
    """A round portrait from the file, or else the initials of `name`.

    The caller must give a name that the font can draw, such as one from `shown_name`.
    """
    image = _round_avatar(file if file and len(file) <= MOST_BYTES else b"", name, size)
    return ImageEnhance.Brightness(image).enhance(0.5) if dimmed else image
