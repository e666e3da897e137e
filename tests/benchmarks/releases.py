"""The releases that a benchmark compares: this checkout, and a baseline in another."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from tests.support.loopback.process import AS_SHIPPED, BotProcess


def add_baseline_option(parser):
    parser.add_argument(
        "--baseline", type=Path, help="a checkout of another release, after `uv sync` there"
    )


def releases(baseline):
    """Each release's title and checkout, which is None for this one."""
    return [("this code", None)] + ([("baseline", baseline.resolve())] if baseline else [])


def measure_each_release(parser, measure):
    """Read the command line, and run `measure` for one release after the other."""
    add_baseline_option(parser)
    options = parser.parse_args()
    for title, checkout in releases(options.baseline):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(measure(title.capitalize(), checkout, options, folder))


def python_of(checkout):
    return checkout / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def as_shipped(standin, folder, checkout, env=None, arguments=AS_SHIPPED[1:]):
    """`arguments` are for the release's own Python."""
    if checkout is None:
        return BotProcess(standin, folder, command=(sys.executable, *arguments), env=env)
    env = {"PYTHONPATH": str(checkout)} | (env or {})
    return BotProcess(standin, folder, command=(str(python_of(checkout)), *arguments), env=env)
