"""From an image to a JPEG file that is small enough to upload quickly."""

import os
import sys
from io import BytesIO
from typing import BinaryIO

from PIL.Image import Image

MOST_BYTES = 150_000
_QUALITIES = (85, 70, 50, 35)  # only the most crowded pictures need a second try


def _file_in_memory() -> BinaryIO:
    """Pillow lets other threads run while it encodes, but only if the file has a descriptor."""
    if sys.platform == "linux":
        import resource

        # A limit on the size of files would cut a picture short.
        if resource.getrlimit(resource.RLIMIT_FSIZE)[0] == resource.RLIM_INFINITY:
            return os.fdopen(os.memfd_create("picture"), "w+b")
    return BytesIO()


def as_jpeg(image: Image) -> bytes:
    for quality in _QUALITIES:
        with _file_in_memory() as file:
            # Colour at half resolution is still finer than a phone's points, and a third quicker.
            image.save(file, "JPEG", quality=quality, subsampling="4:2:0")
            file.seek(0)
            data = file.read()
        if len(data) <= MOST_BYTES:
            break
    return data
