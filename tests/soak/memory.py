"""How much memory another process holds, and whether that grows."""

import re
from pathlib import Path

MOST_GROWTH_MEGABYTES = 10


def megabytes(pid, field="VmRSS"):
    """Its resident size, or with "VmHWM" its peak; None on a system that does not say."""
    try:
        return round(int(re.search(rf"{field}:\s*(\d+)", _status(pid))[1]) / 1024)
    except (OSError, TypeError):
        return None


def _status(pid):
    return Path(f"/proc/{pid}/status").read_text(encoding="utf-8")


class MemorySamples:
    """Of the latest process. The first third are left out, since its caches are filling."""

    def __init__(self):
        self._pid, self._samples = None, []

    def take(self, pid, hands):
        if pid != self._pid:
            self._pid, self._samples = pid, []
        if size := megabytes(pid):
            self._samples.append((hands, size))
        return size

    def _first_and_last(self):
        settled = self._samples[len(self._samples) // 3 :]
        return (settled[0], settled[-1]) if len(settled) >= 6 else ()

    def describe(self):
        told = [f"{size} MB at hand {hands:,}" for hands, size in self._first_and_last()]
        return ", ".join(told) or "too short a run to tell"

    def problems(self):
        sizes = [size for _, size in self._first_and_last()]
        has_grown = sizes and sizes[1] - sizes[0] > MOST_GROWTH_MEGABYTES
        return [f"Memory grows: {self.describe()}"] if has_grown else []
