"""Reading a file in a process of its own, with limits on its time and memory.

A thread would share the interpreter with the live tables, and slow their every move. And the
workbook library ends its process if a sheet's range does not fit in memory.
"""

import asyncio
import pickle
import re
import subprocess
import sys
from pathlib import Path

import bot
from bot.club.standings.sheets import limits
from bot.club.standings.sheets.questions import Answers, Question
from bot.club.standings.sheets.results import Sheet
from bot.errors import Malformed

# The reader is named and not imported, so that the bot itself loads none of the libraries that read
# files.
_READER = "bot.club.standings.sheets.reader"
# The return code after SIGKILL, with which Linux ends a process when memory runs out.
_KILLED = -9


async def read_in_subprocess(data: bytes, answers: Answers) -> Sheet | Question:
    """Run `read_file` in a subprocess, and return its result or raise its error."""
    command, pipe = [sys.executable, "-m", _READER], subprocess.PIPE
    # It runs in the folder of our packages, so that no other package named `bot` is imported.
    folder = Path(bot.__file__).parents[1]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder) as process:
        try:
            request = pickle.dumps((data, answers))
            output, errors = await asyncio.to_thread(
                process.communicate, request, limits.MAX_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise Malformed(
                f"That file took over {limits.MAX_SECONDS} seconds to read. Send a smaller one."
            ) from None
        finally:
            process.kill()
    if process.returncode:
        if process.returncode == _KILLED or re.search(b"memory allocation|MemoryError", errors):
            raise Malformed(limits.OUT_OF_MEMORY)
        # The workbook library panics on some damaged files.
        if b"panicked" in errors:
            raise Malformed(limits.DAMAGED)
        raise RuntimeError(f"Reading a spreadsheet failed:\n{errors.decode(errors='replace')}")
    outcome: Sheet | Question | Malformed = pickle.loads(output)
    if isinstance(outcome, Malformed):
        raise outcome
    return outcome
