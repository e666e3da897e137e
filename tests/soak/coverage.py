"""What a long soak must have done at least once, so that no part of it can stop unnoticed."""

from bot.poker.games import GAMES

# A shorter run can miss the rarest of these by chance.
LEAST_HANDS = 5000
# What the bot says when something has happened, with the name that it is counted under.
_ANNOUNCED = {
    "This table now costs more": "stakes raised",
    "Everyone agreed to": "deals agreed",
    "the game is on": "calls answered",
    "**Practice:**": "practice tables",
    "▶ Play goes on": "tables and nights resumed",
    "The tournament goes on": "tournaments resumed",
}
_EXPECTED = (
    *_ANNOUNCED.values(),
    *("double taps answered twice", "turns ignored until their alert", "stale clicks"),
    *("tables in a roll call", "players who answered late", "players who answered never"),
    *("taps on I'm here", "tournaments checked over an outage", "nights checked over an outage"),
    *(f"choices to show: {first_word}" for first_word in ("Only", "All", "What")),
    *("kill pots", "hands with the wheel bonus on"),
    *("daily deals finished", "returns to DMs"),
    *("moves: timed out", "moves: auto", "players who used a time bank"),
    *("tables paused", "kicks", "players sat out", "tables closed"),
    *("tournaments paused", "deals offered", "re-entries"),
    *("nights paused", "redraws", "nights ended"),
    *(f"pages read: {page}" for page in ("/history", "Review", "/leaderboard", "step", "coach")),
    *(
        f"requests with cards checked: {kind}"
        for kind in ("table", "hint", "shared", "history", "PHH", "recap", "shown")
    ),
    *(f"hands of {game}" for game in GAMES),
)


class Coverage:
    def __init__(self, simulation):
        self._counts, self._seen = simulation.counts, set()
        simulation.standin.listeners.append(self._see)

    def _see(self, _, message):
        for words, name in _ANNOUNCED.items():
            if words in message.content and message.id not in self._seen:
                self._seen.add(message.id)
                self._counts[name] += 1


def never_happened(figures):
    missing = [name for name in _EXPECTED if not figures.get(name)]
    return missing if figures["hands"] >= LEAST_HANDS else []
