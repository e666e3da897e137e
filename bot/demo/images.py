"""The images that a request holds as data URIs: avatars, icons and emojis."""

import base64
import re
from contextlib import suppress
from typing import NamedTuple

from bot.demo.errors import ApiError

_DATA_URI = re.compile(r"data:(image/(?:png|jpeg|gif|webp|avif));base64,(.+)")


class Image(NamedTuple):
    content_type: str
    data: bytes


def read_image(uri: str) -> Image:
    if found := _DATA_URI.fullmatch(uri):
        with suppress(ValueError):
            return Image(found[1], base64.b64decode(found[2], validate=True))
    raise ApiError(50035, "image: Invalid image data")
