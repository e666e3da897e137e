"""Keeps a long run's memory level, and its pauses to collect garbage rare."""

import asyncio
import ctypes
import gc
import platform
import sys
from asyncio import selector_events, sslproto

# The last is so high that `collect_garbage_as_memory_grows` starts nearly every full collection.
_GC_THRESHOLDS = (700, 10, 10_000)
# The computer players' tables are filled in the background after a start, and then stay.
_LOADED_WITHIN_SECONDS = 30
_CHECK_SECONDS = 5
_LEAST_GROWTH_IN_BLOCKS = 10_000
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


async def collect_garbage_as_memory_grows() -> None:
    """A full collection stops every table while it visits each object that is not frozen.

    Python would start one whenever enough objects have been replaced. Play replaces them all the
    time and leaves few cycles, so we wait for growth instead.
    """
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    gc.enable()
    await asyncio.sleep(_LOADED_WITHIN_SECONDS)
    gc.collect()
    gc.freeze()
    while True:
        # The more objects there are to visit, the longer the pause, and the rarer it should be.
        growth = max(len(gc.get_objects()) // 2, _LEAST_GROWTH_IN_BLOCKS)
        limit = sys.getallocatedblocks() + growth
        while sys.getallocatedblocks() < limit:
            await asyncio.sleep(_CHECK_SECONDS)
        gc.collect()
