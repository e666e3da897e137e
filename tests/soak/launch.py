"""Runs the bot as `launch_shifted` does, with a date that the soak can move, and brief roll calls.

Its first argument is a file with the seconds by which the date is moved. SIGUSR1 reads it again.
SIGUSR2 writes how many objects of each kind the bot holds to a file beside that one.
"""

import json
import signal
import sys
import time
from pathlib import Path

import time_machine

from bot.club.tables import roll_calls
from tests.soak.memory import OBJECTS_FILE, count_objects
from tests.support.loopback import launch_unguarded

# In place of ten minutes and a day, which cannot be skipped: a jump of the date is an outage.
# Both are longer than the soak's turn clock.
SECONDS_AFTER_MOST_ARE_BACK, LONGEST_ROLL_CALL_SECONDS = 16, 26


def main():
    roll_calls.SECONDS_AFTER_MOST_ARE_BACK = SECONDS_AFTER_MOST_ARE_BACK
    roll_calls.LONGEST_SECONDS = LONGEST_ROLL_CALL_SECONDS
    shift_file, real_time = Path(sys.argv.pop(1)), time_machine.escape_hatch.time.time

    def follow_file(*_):
        date.move_to(real_time() + float(shift_file.read_text(encoding="utf-8")))
        time.time()  # the moved clock stands still until it is first read

    def write_counts(*_):
        shift_file.with_name(OBJECTS_FILE).write_text(json.dumps(count_objects()), encoding="utf-8")

    signal.signal(signal.SIGUSR2, write_counts)
    with time_machine.travel(time.time()) as date:
        signal.signal(signal.SIGUSR1, follow_file)
        follow_file()
        launch_unguarded.main()


if __name__ == "__main__":
    main()
