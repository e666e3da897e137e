"""The people of the pace benchmark, who act only on what Discord shows them.

A decision takes from 2 to 20 s. The time is seeded by the table, the seat, the hand and the
decision, so it is the same in every release. Someone who never chooses ahead starts to think when
their turn comes. The others start when they first see what they need and a button that makes the
move, and start again if the price changes. At one draw in four they wait to see the earlier draws,
and then take at least 3 s.
"""

import asyncio
import time
from contextlib import suppress
from math import inf
from random import Random

from bot.demo.interactions import Answer
from tests.benchmarks.pace_decisions import decisions_in
from tests.soak.reading import confirmation_in, controls, hand_number, is_in_play, turn_of

THINKING_SECONDS = (2, 20)
AFTER_EARLIER_DRAWS_SECONDS = 3
SHARE_OF_DRAWS_WAITED_FOR = 1 / 4
RETURNING_SECONDS = 3
# To notice that their turn has come, that a question is asked, or that a tap did nothing.
REACTION_SECONDS = 1
BETWEEN_TAPS_SECONDS = 0.3
# For their hand to show up by itself, before they tap My hand.
PATIENCE_SECONDS = 1


class Watcher:
    def __init__(self, simulation, game, person, by_dm, chooses_ahead):
        self.simulation, self.game, self.person, self.by_dm = simulation, game, person, by_dm
        self.chooses_ahead, self.joined = chooses_ahead, None
        self._seat = len(game.players)
        self._seed = simulation.games.index(game), self._seat
        self._hand = self._mention = None  # their newest messages of each kind
        self._first_seen = {}
        self._changed = asyncio.Event()

    def see_private(self, change, message):
        is_newest = not self._hand or message.id >= self._hand.id
        if is_newest and "Hand " in message.content:
            self._hand = None if change == "DELETE" else message
            self.wake()

    def see_mention(self, message):
        self._mention = message
        self.wake()

    def wake(self):
        self._changed.set()

    async def play(self):
        await self._sit_down()
        while True:
            self._changed.clear()
            due_at, message, button = min(self._planned_taps(), key=lambda tap: tap[0])
            if (wait := due_at - time.monotonic()) <= 0:
                await self._tap(message, button)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(min(wait, PATIENCE_SECONDS)):
                    await self._changed.wait()

    async def _sit_down(self):
        """They join in order, so that each has the same seat in every release."""
        earlier = self.game.players[: self._seat]
        while not self.joined:
            await asyncio.sleep(BETWEEN_TAPS_SECONDS)
            if not (join := self.game.join_button()) or not all(each.joined for each in earlier):
                continue
            await self.simulation.track(self.person.click(join[0], join[1].id))
            self.joined = join[1].id

    def _since(self, *what):
        return self._first_seen.setdefault(what, time.monotonic())

    def _planned_taps(self):
        """Each with its time, its message and its button."""
        return [(inf, None, None), *self._taps_to_see_the_hand(), *self._taps_in_the_hand()]

    def _taps_in_the_hand(self):
        if not (hand := self._hand):
            return []
        if confirm := confirmation_in(hand):
            self.game.note_question(self.person, confirm)
            return [(self._since("question", confirm.id) + REACTION_SECONDS, hand, confirm)]
        return [
            (self._decided_at(each), hand, each.button)
            for each in decisions_in(hand)
            if each.is_on_turn or self.chooses_ahead
        ]

    def _taps_to_see_the_hand(self):
        hand, table = self._hand, self.game.table_message()
        mention = self._mention and self.simulation.standin.current(self._mention)
        knows = hand and (turn_of(hand) or controls(hand, "undo", "undo-draw"))
        if mention and controls(mention, "hand") and not knows:
            calling = mention
        elif self.by_dm or not table or not is_in_play(table):
            return
        elif not hand or hand_number(hand) < hand_number(table):
            calling = table
        else:
            return
        noticed_at = self._since("missing", calling.id, hand and hand.id)
        yield noticed_at + PATIENCE_SECONDS, calling, controls(calling, "hand")[0]

    def _decided_at(self, decision):
        hand = self.game.count_of(hand_number(self._hand))
        key = hand, *decision.key
        random = Random(str((self._seed, key)))
        # The first hand only warms up: it opens DMs, and nobody has tapped anything yet.
        thinking = random.uniform(*THINKING_SECONDS) if hand > 1 else THINKING_SECONDS[0]
        ready_at = max(
            self._since("decision", key) + thinking,
            self._since("button", key, decision.is_on_turn) + REACTION_SECONDS,
        )
        waits = self.chooses_ahead and random.random() < SHARE_OF_DRAWS_WAITED_FOR
        if not (decision.is_draw and waits):
            return ready_at
        if not decision.is_on_turn:
            return inf
        return max(ready_at, self._since("turn", key) + AFTER_EARLIER_DRAWS_SECONDS)

    async def _tap(self, message, button):
        await self.simulation.track(click := self.person.click(message, button.id))
        has_changed = click.answer is Answer.UPDATE
        await asyncio.sleep(BETWEEN_TAPS_SECONDS if has_changed else REACTION_SECONDS)


class LooksAway(Watcher):
    """Sees nothing between their turns, and comes back 3 s after a notification.

    During a betting turn they also choose their next draw, if it is on offer.
    """

    _back_at = inf

    def see_private(self, change, message):
        if change == "CREATE" and message.users_to_notify():
            self._note_alert()
        super().see_private(change, message)

    def see_mention(self, message):
        self._note_alert()
        super().see_mention(message)

    def _note_alert(self):
        self._back_at = min(self._back_at, time.monotonic() + RETURNING_SECONDS)

    def _planned_taps(self):
        if time.monotonic() < self._back_at:
            return [(self._back_at, None, None)]
        if self._hand and turn_of(self._hand):
            # The draw is listed last, and is made first, since the bet ends their turn.
            return [tap for tap in self._taps_in_the_hand() if tap[0] < inf][-1:]
        if mention := self._mention and self.simulation.standin.current(self._mention):
            return [(0, mention, controls(mention, "hand")[0])]
        self._back_at = inf
        return [(inf, None, None)]

    async def _tap(self, message, button):
        if button:
            await super()._tap(message, button)
