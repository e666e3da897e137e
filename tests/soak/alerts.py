"""When each turn's player was alerted, when they first tapped, and when the turn ended."""

import time
from collections import defaultdict
from dataclasses import dataclass
from math import inf

from tests.soak.reading import controls, decision_key, is_in_play, turn_of


@dataclass(slots=True)
class Turn:
    alerted_at: float = inf
    tapped_at: float = inf
    ended_at: float = inf  # when its buttons were gone, which is just after it ended

    @property
    def seconds_on_the_clock(self):
        return self.ended_at - min(self.alerted_at, self.tapped_at)


def _is_answer(message, tap):
    return (message.interaction_metadata or {}).get("id") == str(tap.id)


class Alerts:
    """`turns` is by `DecisionKey`."""

    def __init__(self, standin):
        self.turns = defaultdict(Turn)
        self._shown = {}  # by user: the turn that they were last shown, and in which message
        self._mentions = {}  # by user: the id and time of a mention that is still there
        self._taps = {}  # by user: the latest
        standin.listeners.append(self._see)

    def note_tap(self, person, click):
        self._taps[person.id] = click
        if person.id in self._shown:
            turn, _ = self._shown[person.id]
            turn.tapped_at = min(turn.tapped_at, click.sent_at)

    def _see(self, change, message):
        now = time.monotonic()
        if person := message.only_for or message.channel.recipient:
            if change != "DELETE":
                self._see_private(change, message, person, now)
        elif "your turn to" in message.content and controls(message, "hand"):
            for user in message.pings:
                self._see_mention(change, message, user, now)

    def _see_private(self, change, message, person, now):
        before, shown_in = self._shown.get(person.id, (None, 0))
        is_prompt = turn_of(message) and is_in_play(message)
        turn = self.turns[decision_key(message, person)] if is_prompt else None
        is_same_or_newer = message.id == shown_in or (message.id > shown_in and is_in_play(message))
        if before and before is not turn and is_same_or_newer:
            before.ended_at = now
            del self._shown[person.id]
        if turn:
            self._shown[person.id] = turn, message.id
            turn.ended_at = inf
            # A tap on My hand starts the clock, even if no earlier message had shown the turn.
            tap = self._taps.get(person.id)
            if change == "CREATE" and tap and _is_answer(message, tap):
                turn.tapped_at = min(turn.tapped_at, tap.sent_at)
            _, mentioned_at = self._mentions.get(person.id, (0, inf))
            is_alert = change == "CREATE" and message.users_to_notify()
            turn.alerted_at = min(turn.alerted_at, mentioned_at, now if is_alert else inf)

    def _see_mention(self, change, message, user, now):
        if change == "CREATE":
            self._mentions[user] = message.id, now
            if user in self._shown:
                turn, _ = self._shown[user]
                turn.alerted_at = min(turn.alerted_at, now)
        elif change == "DELETE" and self._mentions.get(user, (0, inf))[0] == message.id:
            del self._mentions[user]
