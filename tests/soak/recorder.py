"""Watches every request during a soak, and keeps what the checks need."""

import json
import re
import time

from tests.soak.cards_sent import IN_PLAY, cards_sent
from tests.soak.reading import with_plain_suits

_ALT_TEXT = re.compile(r'"description": "[^"]*"')
_CUSTOM_EMOJI = re.compile(r"<a?:\w+:\d+>")
_HAND_NAME = re.compile(r"\b(?:(?:10|[2-9JQKA])-){2}|-\w+ low\b|pair of|-card badugi")
# Requests already sent when the first was refused are not repeats.
IN_FLIGHT_SECONDS = 3


class Recorder:
    def __init__(self, standin, description=None):
        self.cards_sent = set()
        self.problems = []
        self._faulted = set()
        self._open_callbacks = {}  # answers, with the ids of their interactions
        self.requests = 0
        self.is_bots_date_behind = False  # then it cannot know that an event is in the past
        self._description = description
        self._refused = {}
        standin.log.watchers.append(self._watch)
        standin.layers.insert(standin.layers.index(standin.faults) + 1, self._check_refusals)
        standin.layers.insert(standin.layers.index(standin.faults), self._track_callbacks)

    def was_faulted(self, interaction):
        """Whether a request for this interaction was made to fail, or is hanging still."""
        hanging = (
            id_ for id_, call in self._open_callbacks.values() if getattr(call, "fault", None)
        )
        return interaction in self._faulted or interaction in hanging

    async def _track_callbacks(self, call, proceed):
        if call.route.endswith("/callback"):
            self._open_callbacks[id(call)] = call.id("interaction"), call
        try:
            return await proceed()
        finally:
            self._open_callbacks.pop(id(call), None)

    def forget_refusals(self):
        """Forget past refusals, since the bot now has reason to try those requests again."""
        self._refused.clear()

    async def _check_refusals(self, call, proceed):
        response = await proceed()
        if response.status in (400, 401, 403, 404) and not getattr(call, "fault", None):
            code, now = json.loads(response.body).get("code"), time.monotonic()
            what = f"{call.request.method} {call.route} was refused with {code}"
            first = self._refused.setdefault((call.request.method, call.request.path, code), now)
            if self.is_bots_date_behind and b"event in the past" in response.body:
                return response
            if code in (50035, 50006):
                self.problems.append(f"{what}: {response.body!r}")
            elif now > first + IN_FLIGHT_SECONDS and not call.route.endswith("/callback"):
                self.problems.append(f"{what}, and again {now - first:.0f} s later")
        return response

    def _watch(self, request):
        self.requests += 1
        if request.fault and request.interaction:
            self._faulted.add(request.interaction.id)
        text = with_plain_suits(request.text)
        # Each release words the example hands of this picture in its own way.
        if [file.filename for file in request.files.values()] == ["ranking.jpg"]:
            text = _ALT_TEXT.sub("", text)
        self._look_for_cards(request, text)
        if self._description:
            self._description(request)

    def _look_for_cards(self, request, text):
        if emoji := _CUSTOM_EMOJI.search(text):
            self.problems.append(f"An emoji that may be a card cannot be read: {emoji[0]}")
        if request.only_for is None:
            has_picture = any(file.filename.startswith("hand") for file in request.files.values())
            if has_picture or (IN_PLAY in text and _HAND_NAME.search(text)):
                self.problems.append(f"A hand was described in public: {text[:300]}")
        self.cards_sent.update(cards_sent(request, text))
