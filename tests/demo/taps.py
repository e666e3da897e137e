"""Taps a hand's buttons by position, in a browser at a phone's size: `python -m tests.demo.taps`.

It fails if a move is made that the player did not aim at, if chat blocks one that they did, if a
row of buttons moves, if a label is cut, or if a message is taller than the screen.
"""

import argparse
import asyncio
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.poker.games import GAMES
from tests.demo import layout_checks, tap_checks
from tests.demo.browser import PHONE
from tests.demo.layout_checks import CHAT_PANE_HEIGHT
from tests.demo.phone_table import open_phone_table
from tests.demo.table_states import BETTING, STATES, reach
from tests.demo.tap_checks import MENTION, MESSAGES, is_taken_at_once, meaning

PARTS = ("second_taps", "crossing_taps", "shifted_taps", "deletions", "labels", "whole_hands")
# Nobody chats in a DM, and a label is as wide there as in the channel.
ONLY_IN_THE_CHANNEL = ("shifted_taps", "deletions", "labels")
CROSSINGS = (
    ("waiting to call", "call"),
    ("waiting to call", "raise"),
    ("waiting to check", "call"),
    ("waiting to draw", "call"),
)
SHIFTED_STATES = ("facing a bet", "drawing", "with a call and a draw chosen")
SMALL, VERY_LARGE = "10/20", "10000000/20000000"
LONGEST_DRAWS = (
    ("triple-draw", "10s 10h 10d 10c 2d"),
    ("triple-draw", "Qs Qh 10d 10c 2d"),
    ("triple-draw", "Qs 10h 10d 3c 2d"),
    ("triple-draw", "10s 10h 10d 3c 2d"),
    ("triple-draw", "Ks Kh Qd Qc Jd"),
    ("five-card-draw", "Ad Qh 10d 8c 2c"),
    ("badugi", "10s 10h Qd Qc"),
)


class Sweep:
    def __init__(self, table):
        self.table, self.counts, self.faults = table, Counter(), []
        self.heights = {}  # of a hand's tallest message, and of its showdown

    @property
    def place(self):
        return "by DM" if self.table.by_dm else "in the channel"

    def note(self, kind, case, faults):
        self.counts[kind] += 1
        for fault in dict.fromkeys(faults):
            self.faults.append(fault)
            print(f"FAULT {kind}, {self.place}, {', '.join(map(str, case))}: {fault}", flush=True)

    async def second_taps(self):
        table = self.table
        for betting, state in product(BETTING, STATES):
            shown = await reach(table, betting, state)
            if betting != "limit" and not table.is_my_turn:
                continue  # before a turn, the buttons are those of limit
            labels = [each.label for each in shown.buttons]
            moves = [label for label in labels if meaning(label) or label == "All-in"]
            buttons = [label for label in moves if label.startswith(STATES[state].tapped_twice)]
            # By DM, an alert sends the same message again, and no button moves.
            alerts = (False, True) if table.is_my_turn and not table.by_dm else (False,)
            for label, is_alerted in product(buttons, alerts):
                case = betting, state, label, is_alerted
                kind = "second taps after a mention" if is_alerted else "second taps"
                self.note(kind, case, await tap_checks.second_taps(table, *case))

    async def crossing_taps(self):
        for betting, (state, bet) in product(BETTING, CROSSINGS):
            shown = await reach(self.table, betting, state)
            row = shown.rows[1 if state == "waiting to draw" else 2]
            for button, is_turn_shown in product(row, (False, True)):
                case = betting, state, button.label, bet, is_turn_shown
                self.note("crossing taps", case, await tap_checks.crossing_tap(self.table, *case))

    async def shifted_taps(self):
        table = self.table
        for betting, state in product(BETTING, SHIFTED_STATES):
            shown = await reach(table, betting, state)
            labels = [each.label for row in shown.rows[1:] for each in row if each.is_enabled]
            at_once = [label for label in labels if is_taken_at_once(table, label)]
            messages = [*MESSAGES, MENTION] if table.is_my_turn else MESSAGES
            for label, message in product(labels, messages):
                case = betting, state, label, message
                faults, hit = await tap_checks.shifted_tap(table, *case)
                self.note("taps at the old place", case, faults)
                if hit:
                    self.counts["of those, on another move of the turn"] += 1
                    print(f"Cannot be told from an aimed tap: {', '.join(case)}: it played {hit}")
                if label in at_once:
                    self.note("aimed taps", case, await tap_checks.aimed_tap(table, *case))

    async def deletions(self):
        for betting, state in product(BETTING, SHIFTED_STATES):
            cards, draws, bets, *_ = (await reach(self.table, betting, state)).rows
            for button in filter(lambda each: each.is_enabled, [*cards[::2], *draws, *bets]):
                case = betting, state, button.label
                faults = await tap_checks.tap_after_deletion(self.table, *case)
                self.note("taps after a deletion", case, faults)

    async def labels(self):
        table = self.table
        for game, cards in LONGEST_DRAWS:
            layout = await layout_checks.ready_draw(table, cards, game=game)
            self.note_layout("ready draws", (game, cards), layout)
        for digits, betting in product(range(3, 9), BETTING):
            bet = 2 * 10**digits
            options = {"betting": betting, "stakes": f"{bet}/{2 * bet}"}
            stacks = (5 * bet, 4 * bet, 5 * bet)
            layout = await layout_checks.rising_bets(table, stacks=stacks, **options)
            self.note_layout("rounds of rising bets", options.values(), layout)

    async def whole_hands(self):
        for game, stakes in product(GAMES, (SMALL, VERY_LARGE)):
            layout = await layout_checks.whole_hand(self.table, game=game, stakes=stakes)
            self.note_layout("whole hands", (game, stakes), layout)
            self.heights[game, stakes, self.place] = layout.tallest, layout.shown[-1].height

    def note_layout(self, kind, case, layout):
        self.counts["messages measured"] += len(layout.shown)
        self.note(kind, case, layout.faults)

    def report(self):
        for case, (tallest, showdown) in self.heights.items():
            print(f"{', '.join(case)}: at most {tallest} px, and {showdown} px at the showdown")
        if heights := [tallest for tallest, _ in self.heights.values()]:
            print(
                f"The tallest message is {max(heights)} px. The screen is {PHONE['height']} px, "
                f"and the demo's chat pane is {CHAT_PANE_HEIGHT} px."
            )
        print(*(f"{name}: {count}" for name, count in self.counts.items()), sep="\n")
        print(f"faults: {len(self.faults)}")


async def run(options, folder):
    async with open_phone_table(Path(folder, "club.db")) as table:
        sweep = Sweep(table)
        for where, part in product(options.where, options.parts or PARTS):
            if where == "channel" or part not in ONLY_IN_THE_CHANNEL:
                await table.open(where == "dm", seats=7 if part == "whole_hands" else 3)
                await getattr(sweep, part)()
    sweep.report()
    return sweep.faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--where", nargs="+", choices=["dm", "channel"], default=["dm", "channel"])
    with TemporaryDirectory() as folder:
        sys.exit(bool(asyncio.run(run(parser.parse_args(), folder))))


if __name__ == "__main__":
    main()
