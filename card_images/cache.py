"""Caches of images, bounded in bytes and shared between threads."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL.Image import Image

Arguments = ParamSpec("Arguments")

_ENTRY_BYTES = 1_000  # the key and the objects around the pixels


def _weight(image: Image) -> int:
    return _ENTRY_BYTES + image.width * image.height * (1 if image.mode == "L" else 4)


class ImageCache:
    """Drops the least recently used. What it returns is shared, so never draw on it."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.size = 0
        self._images: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Image]) -> Image:
        with self._lock:
            if key in self._images:
                self._images.move_to_end(key)
                return self._images[key]
        # Outside the lock, because one sprite is often made from others.
        image = make()
        with self._lock:
            if key not in self._images:
                self._images[key] = image
                self.size += _weight(image)
            while self.size > self.limit:
                self.size -= _weight(self._images.popitem(last=False)[1])
        return image

    def keep(self, make: Callable[Arguments, Image]) -> Callable[Arguments, Image]:
        """Decorate a function whose arguments are small and hashable."""

        @wraps(make)
        def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Image:
            return self.get((make, args, *kwargs.items()), lambda: make(*args, **kwargs))

        return cached


SPRITES = ImageCache(10_000_000)
AVATARS = ImageCache(27_000_000)  # 200 six-handed tables
