"""The subprocess that `process.py` starts to read one spreadsheet.

It must not import the rest of `bot.club`, even indirectly, because those libraries would double its
memory.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path

from bot.club.standings.sheets import limits
from bot.club.standings.sheets.questions import Question
from bot.club.standings.sheets.results import Sheet
from bot.club.standings.sheets.spreadsheet import read_file
from bot.errors import Malformed

if sys.platform != "win32":
    import resource


def _limit_this_process() -> None:
    # Ctrl-C reaches this process too, but the bot decides when to end it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS takes no such limit
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MAX_MEMORY_BYTES,) * 2)
        # If the host runs out of memory first, Linux then ends this process and not the bot.
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000", encoding="ascii")


def _main() -> None:
    _limit_this_process()
    outcome: Sheet | Question | Malformed
    try:
        outcome = read_file(*pickle.load(sys.stdin.buffer))
    except Malformed as refusal:
        outcome = refusal
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
