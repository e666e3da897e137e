"""Recounts players' records against each other, and shown pat bluffs (snows), from stored hands.

A database upgrade and the audit both use it.
"""

import json
import zlib
from collections import defaultdict
from operator import add

from bot.store import hands
from bot.store.standings import matchups, snows


class Recount:
    """Adds up players' records against each other, and shown snows, from stored hands.

    It has the methods that SQLite asks of an aggregate function.
    """

    def __init__(self) -> None:
        self.matchups: dict[tuple[int, int, str], tuple[int, ...]] = defaultdict(matchups.Matchup)
        self.snows: set[tuple[int, int, str]] = set()  # of a player, a hand and a game

    def step(self, hand_id: int, record: bytes, version: int) -> None:
        """Count one stored hand. A damaged record is skipped here, and the audit reports it."""
        try:
            hand = hands.unpack(record, version)
            game = hand.record.setup.rules.game_key
            gains, snowed = list(matchups.of_hand(hand)), snows.shown_by(hand)
        except (ValueError, TypeError, LookupError, zlib.error):
            return
        for pair, gain in gains:
            key = *pair, game
            self.matchups[key] = tuple(map(add, self.matchups[key], gain))
        self.snows.update((player, hand_id, game) for player in snowed)

    def finalize(self) -> str:
        rows = [(*key, *totals) for key, totals in self.matchups.items()]
        return json.dumps({"matchups": rows, "snows": list(self.snows)})
