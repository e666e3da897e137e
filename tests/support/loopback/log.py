"""A record of the bot's requests, and of who could have seen each."""

import json
import time
from collections import Counter, deque
from dataclasses import dataclass, field

from bot.demo.errors import ApiError
from bot.demo.interactions import Answer
from bot.demo.protocol import Flag


@dataclass
class Request:
    method: str
    route: str
    body: object
    files: dict = field(repr=False)
    channel: object = field(repr=False)
    # The one person who could see what it carries; None if anyone in the channel could.
    only_for: object
    is_global: bool
    interaction: object = field(repr=False)
    channel_id: int = 0  # also of a channel that has been deleted
    at: float = field(default_factory=time.monotonic)
    # None until it is answered, and afterwards if no response was sent.
    status: int | None = None
    code: int | None = None
    fault: str | None = None

    @property
    def kind(self):
        return f"{self.method} {self.route}"

    @property
    def text(self):
        """All the text that it carries, with custom ids, alt text and file names."""
        names = [upload.filename for upload in self.files.values()]
        return json.dumps([self.body, names], ensure_ascii=False)

    def visible_to(self, person):
        if self.only_for:
            return person is self.only_for
        return not self.channel or bool(self.channel.permissions(person))


class RequestLog:
    """Keeps the latest requests and counts them all; `watchers` see each one as it ends."""

    def __init__(self, standin, keep=5000):
        self.standin = standin
        self.requests = deque(maxlen=keep)
        self.kinds = Counter()
        self.refusals = Counter()
        self.watchers = []
        self.reset_totals()
        standin.listeners.append(self._count_dm)

    def reset_totals(self):
        # Refused requests count too, since they use the uplink and the limit all the same.
        self.uploaded_bytes = self.global_requests = 0
        # New DMs from the bot, by person. Edits and ephemeral replies are in neither.
        self.notifying_dms, self.silent_dms = Counter(), Counter()

    def _count_dm(self, change, message):
        person = message.channel.recipient
        if change == "CREATE" and person and message.author.bot and not message.only_for:
            (self.silent_dms if message.flags & Flag.SILENT else self.notifying_dms)[person] += 1

    def __iter__(self):
        return iter(self.requests)

    async def __call__(self, call, proceed):
        interaction = self._interaction(call)
        channel = interaction.channel if interaction else self._channel(call)
        only_for = self._private_to(call, interaction) if interaction else None
        request = Request(
            method=call.request.method,
            route=call.route,
            body=call.body,
            files=call.files,
            channel=channel,
            only_for=only_for or (channel and channel.recipient),
            is_global=call.needs_bot_token,
            interaction=interaction,
            channel_id=channel.id if channel else self._channel_id(call),
        )
        self.requests.append(request)
        self.kinds[request.kind] += 1
        self.uploaded_bytes += call.file_bytes
        self.global_requests += request.is_global
        try:
            response = await proceed()
            request.fault = getattr(call, "fault", None)
            if not request.fault or request.fault.isdigit():
                request.status = response.status
            if request.status and request.status >= 400:
                if response.content_type == "application/json":
                    request.code = json.loads(response.body).get("code")
                self.refusals[request.kind, request.status, request.code] += 1
            return response
        finally:
            for watcher in self.watchers:
                watcher(request)

    def _channel(self, call):
        return self.standin.channels.get(self._channel_id(call))

    def _channel_id(self, call):
        return call.id("channel") if "channel_id" in call.route else 0

    def _interaction(self, call):
        names = call.request.match_info
        return self.standin.interactions.get(
            names.get("interaction_token") or names.get("webhook_token")
        )

    def _private_to(self, call, interaction):
        """Work out the audience from the request, so that a refused one is judged too."""
        body, target = call.body or {}, None
        if call.route.endswith("/callback"):
            if body["type"] in (Answer.CHOICES, Answer.MODAL):
                return interaction.user
            if body["type"] in (Answer.UPDATE, Answer.DEFERRED_UPDATE):
                target = interaction.source
            body = body.get("data") or {}
        elif "message_id" in call.route:
            try:
                target = interaction.find_message(call["message_id"])
            except ApiError:
                known = [*interaction.posted, interaction.original]
                named = (each for each in known if each and str(each.id) == call["message_id"])
                target = next(named, interaction.original)
        else:
            target = interaction.placeholder
        if target:
            return target.only_for
        return interaction.user if (body.get("flags") or 0) & Flag.EPHEMERAL else None
