"""Keeps a long run's memory level, and its pauses to collect garbage rare."""

import asyncio
import ctypes
import gc
import platform
import time
from asyncio import selector_events, sslproto

# The last is so high that Python leaves full collections to `schedule_full_collections`.
_GC_THRESHOLDS = (700, 10, 1_000_000)
# The computer players' tables are filled in the background after a start, and then stay.
_LOADED_WITHIN_SECONDS = 30
_SHARE_OF_TIME_COLLECTING = 0.0005
_LEAST_SECONDS_BETWEEN = 60
_M_ARENA_MAX = -8  # from malloc.h
_READ_BYTES = 16 * 1024  # the largest record of TLS


def share_one_heap_between_threads() -> None:
    """glibc would give each thread its own, and what one thread frees no other could use."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def read_sockets_in_small_pieces() -> None:
    """asyncio allocates 256 kB for every read, and has no setting for it.

    The few bytes that stay in use then split that space, so the heap grows for later reads while
    smaller gaps lie empty.
    """
    vars(selector_events)["_SelectorTransport"].max_size = _READ_BYTES
    vars(sslproto)["SSLProtocol"].max_size = _READ_BYTES


async def schedule_full_collections() -> None:
    """A full collection stops every table while it visits each object that is not frozen.

    Python would start them most often when the bot is busiest, though play leaves few cycles.
    """
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    gc.enable()
    await asyncio.sleep(_LOADED_WITHIN_SECONDS)
    gc.collect()
    gc.freeze()
    pause = 0.0
    while True:
        await asyncio.sleep(max(pause / _SHARE_OF_TIME_COLLECTING, _LEAST_SECONDS_BETWEEN))
        began = time.thread_time()
        gc.collect()
        pause = time.thread_time() - began
