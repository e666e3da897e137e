"""Measures how long simulated players wait, and counts the bot's requests."""

import os
import time
from collections import Counter, defaultdict

from tests.soak.reading import controls, turn_of


def percentile(values, share):
    return sorted(values)[min(int(share * len(values)), len(values) - 1)] if values else 0


def spread(seconds):
    median, high, most = (1000 * percentile(seconds, share) for share in (0.5, 0.99, 1))
    return f"median {median:,.0f} ms, 99% {high:,.0f} ms, most {most:,.0f} ms"


def load_average():
    return f"load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""


class Timings:
    """Each time runs from a player's click until its effect is back at a player's screen."""

    def __init__(self, simulation):
        self._standin, self._simulation = simulation.standin, simulation
        self._moved = {}  # by channel: the latest move's turn and time, until the next prompt
        self._unshown = defaultdict(list)  # by channel: times of moves not yet in its picture
        self._turns = {}  # by channel: that of the latest move
        self._prompted_for = {}  # by person: their latest turn
        self.movers = set()  # all who have ever made a move
        self.reset()
        simulation.on_move, simulation.on_answer = self._note_move, self._note_answer
        simulation.standin.listeners.append(self._see)
        simulation.standin.log.watchers.append(self._note_request)

    def reset(self):
        self.answers, self.prompts, self._staleness = [], [], []
        self.moves = self.hands = self.unanswered = self.too_many = 0
        self.counted, self.uncounted = Counter(), Counter()
        self.began = time.monotonic()
        self._earlier_connections = self._standin.latency.connections

    @property
    def new_connections(self):
        return self._standin.latency.connections - self._earlier_connections

    @property
    def staleness(self):
        """How long after each move the table's message changed, or has so far failed to."""
        return self._staleness + self.ages_of_unshown_moves()

    def ages_of_unshown_moves(self):
        now = time.monotonic()
        return [now - at for times in self._unshown.values() for at in times]

    def _note_move(self, turn, click):
        channel = self._simulation.players[click.user.id].game.channel
        self.movers.add(click.user)
        # A tap that was ignored is made again, and then it is the later one that counts.
        self._moved[channel] = turn, click.sent_at
        if self._turns.get(channel) != turn:
            self._turns[channel] = turn
            self._unshown[channel].append(click.sent_at)
            self.moves += 1

    def _note_answer(self, click):
        if click.answer:
            self.answers.append(click.answered_at - click.sent_at)
        else:
            self.unanswered += 1

    def _note_request(self, request):
        self.too_many += request.status == 429
        if request.is_global:
            where = "DM" if request.only_for else "channel"
            self.counted[f"{request.method} {where}"] += 1
        else:
            kind = "answer" if request.route.endswith("/callback") else request.method
            self.uncounted[kind + " with picture" * bool(request.files)] += 1

    def _see(self, change, message):
        channel, now = message.channel, time.monotonic()
        if change == "DELETE":
            return
        if person := message.only_for or channel.recipient:
            player, turn = self._simulation.players.get(person.id), turn_of(message)
            if player and turn and turn != self._prompted_for.get(person):
                self._prompted_for[person] = turn
                self._prompted(player.game.channel, turn)
        elif controls(message, "sitout"):
            # An edit that was already under way cannot show the move.
            late = [
                at for at in self._unshown[channel] if at > now - self._standin.latency.round_trip
            ]
            self._staleness += [now - at for at in self._unshown[channel] if at not in late]
            self._unshown[channel] = late
            if change == "CREATE":
                self.hands += 1
                self._moved.pop(channel, None)
            elif "🏆" in message.content:
                self._moved.pop(channel, None)

    def _prompted(self, channel, turn):
        """A hand's first prompt follows no click. Nobody who is timed chooses a move ahead."""
        moved_in, moved_at = self._moved.pop(channel, (None, 0))
        if moved_in and moved_in.hand == turn.hand:
            self.prompts.append(time.monotonic() - moved_at)
