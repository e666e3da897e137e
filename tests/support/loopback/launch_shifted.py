"""Runs the `tripledraw` command with the date moved by the seconds in its first argument."""

import sys
import time

import time_machine

from tests.support.loopback import launch_unguarded

if __name__ == "__main__":
    with time_machine.travel(time.time() + float(sys.argv.pop(1))):
        time.time()  # the moved clock stands still until it is first read
        launch_unguarded.main()
