"""Runs the `tripledraw` command for tests that tap sooner than any person could."""

import runpy

from cogs.common.tap_guard import TapGuard, Verdict


def main():
    TapGuard.judge = lambda *_: Verdict.MEANT
    TapGuard.note_shift = lambda *_, **__: None
    runpy.run_module("bot.cli", run_name="__main__")


if __name__ == "__main__":
    main()
