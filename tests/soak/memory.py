"""How much memory the bot's process holds, and how many objects of each kind."""

import asyncio
import gc
import json
import re
import signal
import sys
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

MEGABYTES_ALLOWED = 400
OBJECTS_FILE = "objects.json"
HANDS_BETWEEN_COUNTS = 500
# A kind keeps growing if each of the last counts finds at least this many more than the one before.
COUNTS_COMPARED, LEAST_GROWTH = 5, 25


def megabytes(pid, field="VmRSS"):
    """Its resident size, or with "VmHWM" its peak; None on a system that does not say."""
    try:
        return round(int(re.search(rf"{field}:\s*(\d+)", _status(pid))[1]) / 1024)
    except (OSError, TypeError):
        return None


def _status(pid):
    return Path(f"/proc/{pid}/status").read_text(encoding="utf-8")


class PeakMemory:
    """The most that any of the bot's processes has held."""

    def __init__(self):
        self._peak = 0

    def take(self, pid):
        self._peak = max(self._peak, megabytes(pid, "VmHWM") or 0)
        return megabytes(pid)

    def describe(self):
        return f"{self._peak} MB at most" if self._peak else "not measured"

    def problems(self):
        return [f"Memory reached {self._peak} MB"] if self._peak >= MEGABYTES_ALLOWED else []


def count_objects():
    """Count this process's objects by kind, apart from caches that are still filling to a limit."""
    _empty_limited_function_caches()
    gc.collect()
    return {
        f"{kind.__module__}.{kind.__qualname__}": count
        for kind, count in Counter(map(type, gc.get_objects())).items()
        # These caches hold state, so they cannot be emptied. Their values are still counted.
        if not str(kind.__module__).startswith("cachetools")
    }


def _empty_limited_function_caches():
    # The collector does not list what the bot froze after its imports.
    in_modules = [each for module in list(sys.modules.values()) for each in vars(module).values()]
    cached_function = type(lru_cache(len))
    for each in in_modules + gc.get_objects():
        if type(each) is cached_function and each.cache_info().maxsize:
            each.cache_clear()


class ObjectCounts:
    """The objects that Python's collector tracks, counted in the process that runs the longest."""

    def __init__(self):
        self._by_process, self._counted_at = defaultdict(list), 0

    async def take_if_due(self, bot, hands):
        if hands - self._counted_at < HANDS_BETWEEN_COUNTS or not bot.running:
            return
        file, pid = bot.folder / OBJECTS_FILE, bot.process.pid
        file.unlink(missing_ok=True)
        bot.send_signal(signal.SIGUSR2)
        await asyncio.sleep(3)
        if file.exists() and (text := file.read_text(encoding="utf-8")):
            self._counted_at = hands
            self.add(pid, json.loads(text))

    def add(self, pid, counts):
        self._by_process[pid].append(Counter(counts))

    @property
    def _counts(self):
        return max(self._by_process.values(), key=len, default=[])

    def describe(self):
        return [counts.total() for counts in self._counts]

    def problems(self):
        last = self._counts[-COUNTS_COMPARED:]
        if len(last) < COUNTS_COMPARED:
            return []
        return [
            f"The number of {kind} objects keeps growing: {[each[kind] for each in self._counts]}"
            for kind in last[-1]
            if all(after[kind] - before[kind] >= LEAST_GROWTH for before, after in pairwise(last))
        ]
