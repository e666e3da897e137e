"""The real process and the stand-in, both at a chosen date."""

import sys
import time
from contextlib import asynccontextmanager, contextmanager

import time_machine

from tests.support.loopback.process import BotProcess


@contextmanager
def at_date(moment):
    """Move to this Unix time, and give a command for `BotProcess` that keeps the same time."""
    shift = moment - time.time()
    command = sys.executable, "-m", "tests.support.loopback.launch_shifted", str(shift)
    # The stand-in needs the same date: it puts it in ids, and refuses events in the past.
    with time_machine.travel(moment):
        yield command


@asynccontextmanager
async def bot_at(moment, standin, folder):
    """Start the bot at this Unix time. Time runs on from there, through any restart."""
    with at_date(moment) as command:
        async with BotProcess(standin, folder, command=command) as bot:
            yield bot
