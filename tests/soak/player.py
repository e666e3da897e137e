"""A simulated player, who acts only on what Discord shows them."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from random import Random

from bot.demo.interactions import Answer
from tests.soak.reading import (
    CARD,
    READER_ROUTES,
    WHOLE_HAND,
    cards_of,
    confirmation_in,
    controls,
    decision_key,
    is_turn_to_draw,
    move_of,
    number,
    shows_choice_ahead,
    shows_refusal,
    street_of,
    turn_of,
)

_OUT_OF_TURN = ("bet", "draw", "pick", "undo", "undo-draw", "share")
_SHOWING = ("show", "show-some")
_ON_A_MENTION = ("hand", "back", "here")
MESSAGES_REMEMBERED = 4
# Past the wait for an alert, the soak's clock and a time bank.
TIME_OUT_SECONDS = 50
AGREEING = 0.8  # the share of votes


@dataclass(frozen=True)
class Behavior:
    """Delays in seconds, and the chance of each action at each opportunity."""

    thinking: tuple = (0, 0)
    between_cards: float = 0
    between_moves: float = 0  # the least, since the tap guard takes a quicker one for a repeat
    retry_seconds: float = 2.5
    fold: float = 0.55  # facing a bet before the draw; half as likely later
    raises: float = 0.25
    toggles: float = 0.0
    typed: float = 0.0
    auto: float = 0.0  # any button offered ahead of the turn, cards included
    shows: float = 0.0
    doubled: float = 0.0
    stale: float = 0.0
    leave: float = 0.0
    time_out: float = 0.0
    looks_away: float = 0.0  # until they are alerted
    chat: float = 0.0
    hint: float = 0.0
    checks_seat: float = 0.0  # when they have been sent nothing for a while


@dataclass(slots=True)
class ChoiceAhead:
    street: int
    move: tuple
    has_waited: bool = False  # otherwise it may have crossed with the turn's arrival


def _told(click):
    return " ".join(reply.content for reply in click.replies)


class SimulatedPlayer:
    def __init__(self, simulation, game, person, by_dm):
        self.simulation, self.game, self.person, self.by_dm = simulation, game, person, by_dm
        self.behavior, self.random = simulation.behavior, Random(simulation.random.random())
        self.joined = None  # the id of the Join button that worked
        self.private_messages, self.last_sent_at = {}, 0
        self._mention = self._old_prompt = self._timing_out = None
        self._done = {}  # the latest turns that the bot has acknowledged, by `Turn.series`
        self._moved_at = -inf
        self._used_versions = set()
        self.is_present = asyncio.Event()  # cleared while they have yet to return from an outage
        self.is_present.set()
        self._changed, self._prompted = asyncio.Event(), asyncio.Event()

    def see_private(self, change, message):
        if change == "DELETE" or not message.components or controls(message, *READER_ROUTES):
            self.private_messages.pop(message.id, None)
            return
        self.private_messages[message.id], self.last_sent_at = message, time.monotonic()
        if len(self.private_messages) > MESSAGES_REMEMBERED:
            del self.private_messages[min(self.private_messages)]
        if change == "CREATE" and not message.interaction_metadata:
            self._prompted.set()
        self._changed.set()

    def see_mention(self, message):
        if controls(message, *_ON_A_MENTION):
            self._mention = message
            self._prompted.set()
            self._changed.set()

    @property
    def has_panel(self):
        return any(message.only_for for message in self.private_messages.values())

    def wake(self):
        self._changed.set()

    async def play(self):
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self.behavior.retry_seconds):
                    await self._changed.wait()
            await self.simulation.may_play.wait()
            await self.is_present.wait()
            if is_idle := not self._changed.is_set():
                self._used_versions.clear()
            self._changed.clear()
            await self._act(is_idle)

    def _chance(self, action):
        return self.random.random() < getattr(self.behavior, action)

    def _is_unused(self, message):
        return (message.id, message.version) not in self._used_versions

    def _unused_message(self, *routes):
        """The newest private message with such a control that they have not yet used."""
        for _, message in sorted(self.private_messages.items(), reverse=True):
            if self._is_unused(message) and controls(message, *routes):
                return message
        return None

    def _prompt(self):
        prompts = [(turn, m.id, m) for m in self.private_messages.values() if (turn := turn_of(m))]
        for turn, _, message in sorted(prompts, reverse=True):
            if not self._is_old(turn) and self._is_unused(message):
                return message
        return None

    def _is_old(self, turn):
        return turn.series in self._done and turn <= self._done[turn.series]

    async def _think(self):
        rest = self._moved_at + self.behavior.between_moves - time.monotonic()
        await asyncio.sleep(max(rest, self.random.uniform(*self.behavior.thinking)))

    async def _act(self, is_idle):
        self.private_messages = {
            key: m for key, m in self.private_messages.items() if self.simulation.standin.current(m)
        }
        mention = self._mention and self.simulation.standin.current(self._mention)
        if prompt := self._prompt():
            await self._think()
            if (prompt := self._prompt()) and not self._is_away(prompt):
                await self._decide(prompt)
        elif mention and self._is_unused(mention) and (ways := controls(mention, *_ON_A_MENTION)):
            await self._press(mention, ways[0])
            # A mention for their turn may have arrived meanwhile.
            if "your turn" not in mention.content and self._mention.id == mention.id:
                self._mention = None
        elif message := self._unused_message("here"):
            await self._press(message, controls(message, "here")[0])
        elif message := self._unused_message("where"):
            await self._press(message, controls(message, "where")[not self.by_dm])
        elif (join := self.game.join_button()) and join[1].id != self.joined:
            await self._join(*join)
        elif (vote := self.game.vote_for(self.person)) and self._is_unused(vote):
            await self._vote(vote)
        elif message := self._unused_message("tournament-reenter"):
            self.private_messages.pop(message.id)
            answer = await self._press(message, controls(message, "tournament-reenter")[0])
            self.simulation.counts["re-entries"] += "You are back in" in _told(answer)
        elif message := self._unused_message("leave-now"):
            self.private_messages.pop(message.id)
            await self._perhaps_leave_now(message)
        elif message := self._unused_message("refill", "back", "rebuy"):
            await self._press(message, controls(message, "refill", "back", "rebuy")[0])
            self.private_messages.pop(message.id, None)
        elif message := self._unused_message("deal"):
            await self._think()
            await self._press(message, controls(message, "deal")[0])
        elif is_idle and self._chance("checks_seat") and (found := self.game.seat_button()):
            if "You are not seated" in _told(await self._press(*found)):
                self.joined = None
        elif is_idle and (message := self.game.idle_table()):
            await self._press(message, controls(message, "deal", "hand")[-1])
        else:
            await self._act_out_of_turn()

    async def _join(self, message, button):
        if not self._is_unused(message):
            return
        told = _told(await self._press(message, button))
        if re.search("seated|You are (in|at|out)|already|waiting list", told):
            self.joined = button.id

    async def _vote(self, question):
        agree, refuse = controls(question, "tournament-vote")
        is_for = self._random_for((question.id, self.person.id)).random() < AGREEING
        self._used_versions.add((question.id, question.version))
        await self.simulation.follow(self.person.click(question, (agree if is_for else refuse).id))
        self.simulation.counts["votes"] += 1

    async def _act_out_of_turn(self):
        table_message = self.game.table_message()
        if self._chance("auto") and (message := self._unused_message(*_OUT_OF_TURN)):
            await self._choose_ahead(message, self.random.choice(controls(message, *_OUT_OF_TURN)))
        elif self._chance("shows"):
            await self._show(self.random.choice([self._unused_message(*_SHOWING), table_message]))
        elif (
            self._chance("leave")
            and table_message
            and (ways := controls(table_message, "leave", "sitout"))
        ):
            way = self.random.choice(ways)
            self.simulation.departures.add((int(way.arguments[0]), self.person.id))
            self.simulation.counts[f"taps on {way.label}"] += 1
            await self._press(table_message, way)
            await asyncio.sleep(self.random.uniform(0, self.behavior.retry_seconds))
            self.joined = None
        elif self._chance("chat") and table_message:
            for _ in range(self.random.randrange(8)):
                self.person.say(table_message.channel, "nice hand")
        elif self._chance("stale") and self._old_prompt:
            # On a betting turn the buttons also offer the next draw, which does not go stale.
            route = "draw" if is_turn_to_draw(self._old_prompt) else "bet"
            old = controls(self._old_prompt, route)
            if old and self.simulation.standin.current(self._old_prompt):
                self.simulation.counts["stale clicks"] += 1
                self.simulation.track(self.person.click(self._old_prompt, old[-1].id))

    async def _show(self, message):
        if not (message and (buttons := controls(message, *_SHOWING))):
            return
        button = self.random.choice(buttons)
        chosen = self.simulation.chosen_to_show[*map(int, button.arguments), self.person.id]
        if button.route == "show":
            chosen.add(WHOLE_HAND)
        opened = await self._press(message, button)
        if opened.modal:
            option = self.random.choice(opened.modal["components"][0]["component"]["options"])
            chosen.update(CARD.findall(option["label"]))
            self.simulation.counts[f"choices to show: {option['label'].split()[0].strip(':')}"] += 1
            await self._wait(message, self.person.submit(opened, option["value"]))

    async def _choose_ahead(self, message, button):
        self.simulation.counts[f"taps out of turn: {button.route}"] += 1
        if button.route not in ("bet", "draw"):
            await self._press(message, button)
            return
        table, _, hand, count, *_ = button.arguments
        street = int(count) if button.route == "draw" else street_of(message)
        choice = ChoiceAhead(street, move_of(button, message))
        self.simulation.choices_ahead[int(table), int(hand), self.person.id].append(choice)
        click = await self._press(message, button)
        if click.answer is Answer.UPDATE:
            choice.has_waited = shows_choice_ahead(click.original, button.kind)

    async def _perhaps_leave_now(self, message):
        if self.random.random() < 0.5:
            (button,) = controls(message, "leave-now")
            self.simulation.left_now.add((*map(int, button.arguments), self.person.id))
            await self._press(message, button)
            self.joined = None

    def _random_for(self, turn):
        """A generator seeded by the turn, so that a player who retries makes the same move."""
        return Random(hash((self.simulation.seed, *turn)))

    def _is_away(self, prompt):
        """Whether they are letting this turn time out, or have yet to be alerted to it."""
        if controls(prompt, "game") or self.simulation.closing or not self.game.has_clock:
            return False
        key, roll = (
            decision_key(prompt, self.person),
            self._random_for((*turn_of(prompt), 0)).random(),
        )
        if roll > 1 - self.behavior.looks_away:
            if is_waiting := self.simulation.alerts.turns[key].alerted_at == inf:
                self.simulation.looked_away.add(key)
            return is_waiting
        if roll >= self.behavior.time_out:
            return False
        if not self._timing_out or self._timing_out[0] != key:
            self._timing_out = key, time.monotonic()
            self.simulation.intended_timeouts.add(key)
        return time.monotonic() < self._timing_out[1] + TIME_OUT_SECONDS

    async def _decide(self, prompt):
        random = self._random_for(turn_of(prompt))
        if (hint := controls(prompt, "hint")) and self._chance("hint"):
            await self.simulation.follow(asked := self.person.click(prompt, hint[0].id))
            is_shown = asked.answer is Answer.UPDATE and "💡" in asked.original.content
            self.simulation.counts["hints"] += is_shown
        if controls(prompt, "game"):
            game = random.choice(prompt.controls[0]["options"])["value"]
            await self._wait(prompt, self.person.select(prompt, game), is_move=True)
        elif confirm := confirmation_in(prompt):
            await self._wait(prompt, self.person.click(prompt, confirm.id), is_move=True)
        elif is_turn_to_draw(prompt):
            await self._draw(prompt, random)
        else:
            await self._bet(prompt, random)

    async def _draw(self, prompt, random):
        (picks, chosen), draws = cards_of(prompt), controls(prompt, "draw")
        if random.random() >= self.behavior.toggles:
            await self._move(prompt, random.choice([each for each in draws if ":" in each.label]))
            return
        wanted = frozenset(random.sample(list(picks), random.randrange(4)))
        if wanted == chosen:
            await self._move(prompt, next(each for each in draws if ":" not in each.label))
            return
        taps = []
        for card in sorted(wanted ^ chosen):
            if taps and self.behavior.between_cards:
                await asyncio.sleep(self.behavior.between_cards)
            taps.append(self.person.click(prompt, picks[card].id))
        self.simulation.counts["card taps"] += len(taps)
        for tap in taps:
            await self._wait(prompt, tap)

    async def _bet(self, prompt, random):
        by_kind = {}
        for button in sorted(controls(prompt, "bet"), key=lambda each: move_of(each, prompt)):
            by_kind.setdefault(button.kind, []).append(button)
        is_first_round = not street_of(prompt)
        roll, types, size = random.random(), random.random() < self.behavior.typed, random.random()
        if "fold" in by_kind and roll < self.behavior.fold / (1 if is_first_round else 2):
            kind = "fold"
        elif "raise" in by_kind and roll > 1 - self.behavior.raises:
            kind = "raise"
        else:
            kind = next(kind for kind in ("check", "call", "raise", "fold") if kind in by_kind)
        if kind == "raise" and types and (other := controls(prompt, "amount")):
            await self._type(prompt, other[0], size)
            return
        await self._move(prompt, by_kind[kind][int(size**3 * len(by_kind[kind]))])

    async def _type(self, prompt, button, size):
        opened = await self._press(prompt, button)
        if opened.modal:
            allowed = opened.modal["components"][0]["component"]["placeholder"]
            least, most = map(number, re.findall(r"\d[\d,]*\d|\d", allowed)[-2:])
            amount = min(least + int(size * 5), most)
            self.simulation.counts["typed bets"] += 1
            form = self.person.submit(opened, f" {amount:,} ")
            await self._wait(prompt, form, ("raise", amount), is_move=True)

    async def _move(self, prompt, button):
        clicks = [self.person.click(prompt, button.id) for _ in range(1 + self._chance("doubled"))]
        for click in clicks:
            await self._wait(prompt, click, move_of(button, prompt), is_move=True)
        if len(clicks) > 1:
            self.simulation.counts["double taps answered twice"] += all(c.answer for c in clicks)

    async def _press(self, message, control):
        self.simulation.counts["taps on I'm here"] += control.route == "here"
        return await self._wait(message, self.person.click(message, control.id))

    async def _wait(self, message, click, move=None, is_move=False):
        """Wait for the answer, or for a new prompt or mention if that comes first."""
        self._used_versions.add((message.id, message.version))
        if len(self._used_versions) > 100:
            self._used_versions = {(message.id, message.version)}
        answer = self.simulation.track(click)
        if is_move:
            key = None if controls(message, "game") else decision_key(message, self.person)
            self.simulation.note_move(turn_of(message), key, move, click)
            answer.add_done_callback(lambda _: self._note_answer(message, key, click))
        self._prompted.clear()
        answer.add_done_callback(lambda _: self._prompted.set())
        await self._prompted.wait()
        if answer.done() and not click.answer:
            self._used_versions.discard((message.id, message.version))
        self._changed.set()
        return click

    def _note_answer(self, prompt, key, click):
        """A move is acknowledged when its answer no longer shows the turn, and refuses nothing."""
        turn, self._moved_at = turn_of(prompt), time.monotonic()
        if click.answer is Answer.UPDATE and turn_of(click.original) != turn:
            if not self._is_old(turn):
                self._done[turn.series], self._old_prompt = turn, prompt
            if key and not shows_refusal(click.original):
                self.simulation.decisions[key].acknowledge(click)
