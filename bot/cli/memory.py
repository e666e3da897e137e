"""Settings that slow the growth of a long run's memory, and make its pauses rare."""

import asyncio
import ctypes
import gc
import platform

# A full collection every few minutes of heavy play, instead of every few seconds.
_GC_THRESHOLDS = (700, 10, 100)
# The computer players' tables are filled in the background after a start, and then stay.
_LOADED_WITHIN_SECONDS = 30
_M_ARENA_MAX = -8  # from malloc.h


def share_one_heap_between_threads() -> None:
    """glibc would give each thread its own, and what one thread frees no other could use."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def shorten_garbage_collection(loop: asyncio.AbstractEventLoop) -> None:
    """A full collection stops everything while it visits every object that is not frozen."""

    def freeze_what_is_loaded() -> None:
        gc.collect()
        gc.freeze()

    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    gc.enable()
    loop.call_later(_LOADED_WITHIN_SECONDS, freeze_what_is_loaded)
