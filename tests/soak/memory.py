"""How much memory another process holds."""

import re
from pathlib import Path


def megabytes(pid, field="VmRSS"):
    """Its resident size, or with "VmHWM" its peak; None on a system that does not say."""
    try:
        return round(int(re.search(rf"{field}:\s*(\d+)", _status(pid))[1]) / 1024)
    except (OSError, TypeError):
        return None


def _status(pid):
    return Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
