"""Caches of images, bounded in bytes and shared between threads."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

Arguments = ParamSpec("Arguments")

_ENTRY_BYTES = 1_000  # the key and the objects around the pixels


def _bytes_used(image: Image) -> int:
    return _ENTRY_BYTES + image.width * image.height * (1 if image.mode == "L" else 4)


class ImageCache(LRUCache[Hashable, Image]):
    """A cache with a limit in bytes. The images that it returns are shared: never draw on one."""

    def __init__(self, most_bytes: int) -> None:
        super().__init__(most_bytes, _bytes_used)
        self.lock = Lock()

    def keep(self, make: Callable[Arguments, Image]) -> Callable[Arguments, Image]:
        """Decorate a function so that its images are cached here.

        The function's arguments must be small and hashable.
        """
        return cached(self, partial(hashkey, make), self.lock)(make)


SPRITES = ImageCache(5_000_000)
AVATARS = ImageCache(27_000_000)  # 200 six-handed tables
