"""The demo's web page: shows a person what they would see in Discord, and acts for them."""

import asyncio
import base64
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from aiohttp import WSMsgType, web
from cachetools import LRUCache

from bot.demo import limits
from bot.demo.errors import ApiError
from bot.demo.forms import NotPossible, offered_commands
from bot.demo.interactions import Interaction, InteractionKind, Unanswered
from bot.demo.messages import Message
from bot.demo.models import Channel, Guild
from bot.demo.people import Person
from bot.demo.protocol import Json, snowflake_seconds
from bot.demo.routing import Upload
from bot.demo.server import StandIn

STATIC = Path(__file__).with_name("static")
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'"
MESSAGES_SHOWN = 50
VERSIONS_REMEMBERED = 2000
SECONDS_BETWEEN_UPDATES = 0.02
# A DM this soon after an action that got no reply is taken as its answer, as after Deal.
DM_ANSWER_SECONDS = 3


class Step(NamedTuple):
    title: str
    about: str  # in Markdown
    command: str
    options: Mapping[str, object] = MappingProxyType({})


class Guide(NamedTuple):
    """The demo page's list of things to try, each with a button to run a command in `channel`."""

    title: str
    about: str
    channel: Channel
    steps: tuple[Step, ...]

    def to_json(self) -> Json:
        steps = [{"title": s.title, "about": s.about, "command": s.command} for s in self.steps]
        return {"title": self.title, "about": self.about, "steps": steps}


class Page:
    """Serves the demo's web page, on which a visitor acts as one of `people`.

    It must be made before the stand-in starts. `/?person=1` is the page of the second of `people`.
    """

    def __init__(
        self, standin: StandIn, people: Sequence[Person], guild: Guild, guide: Guide | None = None
    ) -> None:
        self.standin, self.people, self.guild, self.guide = standin, people, guild, guide
        # A click names the version that was on screen, which may since have been replaced.
        self._shown: LRUCache[tuple[Person, str], Message] = LRUCache(VERSIONS_REMEMBERED)
        self._open_modal: dict[Person, Interaction] = {}
        self._last_action: dict[Person, Interaction | Message] = {}
        self._files = {path.name: path for path in STATIC.iterdir() if path.suffix in TYPES}
        standin.app.router.add_get("/", self._file)
        standin.app.router.add_get("/static/{name}", self._file)
        standin.app.router.add_get("/live", self._live)

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info.get("name", "index.html"))
        if not path:
            raise web.HTTPNotFound
        headers = {"Content-Security-Policy": POLICY, "Cache-Control": "no-cache"}
        text = path.read_text(encoding="utf-8")
        return web.Response(text=text, content_type=TYPES[path.suffix], headers=headers)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        by_number = {str(number): person for number, person in enumerate(self.people)}
        visitor = by_number.get(request.query.get("person", ""), self.people[0])
        socket = web.WebSocketResponse(timeout=1, max_msg_size=2 * limits.FILE_BYTES)
        await socket.prepare(request)
        try:
            async with asyncio.TaskGroup() as tasks:
                updates = tasks.create_task(self._push(socket, visitor))
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        tasks.create_task(self._handle(socket, visitor, frame.json()))
                updates.cancel()
        except* ConnectionError:
            pass  # The page was closed before an answer was sent.
        return socket

    async def _push(self, socket: web.WebSocketResponse, visitor: Person) -> None:
        sent: Json = {}

        def changed_state() -> Json:
            state = self._state(visitor)
            return {key: value for key, value in state.items() if sent.get(key) != value}

        while True:
            changes = await self.standin.until(changed_state, timeout=None)
            sent |= changes
            await socket.send_json({"state": changes})
            await asyncio.sleep(SECONDS_BETWEEN_UPDATES)

    def _state(self, visitor: Person) -> Json:
        standin, guild, number = self.standin, self.guild, self.people.index(visitor)
        channels = [*guild.channels.values(), visitor.dm]
        state: Json = {
            "me": {"id": str(visitor.id), "dm": str(visitor.dm.id), "guild": guild.name},
            "people": {"names": [person.name for person in self.people], "chosen": number},
            "users": {str(user.id): user.name for user in guild.members},
            "roles": {str(role.id): role.name.lstrip("@") for role in guild.roles.values()},
            "channels": {str(channel.id): channel.name for channel in guild.channels.values()},
            "emojis": [str(emoji) for emoji in standin.emojis],
            # Only the first person gets the guide, since its steps may need their permissions.
            "guide": self.guide.to_json() if self.guide and not number else None,
            "notification": self._notification(visitor),
            "answer": self._answer_location(visitor),
        }
        for channel in channels:
            messages = visitor.sees(channel)[-MESSAGES_SHOWN:]
            state[f"messages:{channel.id}"] = [self._show(visitor, each) for each in messages]
            state[f"commands:{channel.id}"] = [
                {"name": name, "about": path[-1]["description"], "options": path[-1].get("options")}
                for name, path in sorted(offered_commands(standin, visitor, channel).items())
            ]
        return state

    def _notification(self, visitor: Person) -> Json | None:
        if not (messages := self.standin.notifications[visitor]):
            return None
        message = messages[-1]
        where = f" (#{message.channel.name})" if message.channel.guild else ""
        title = message.author.name + where
        return {"id": str(message.id), "title": title, "content": message.content}

    def _answer_location(self, visitor: Person) -> Json | None:
        """The id and channel of the new message that answers the visitor's last action.

        If the answer was an edit, this is None, since the edited message is already in view.
        """
        action = self._last_action.get(visitor)
        if not isinstance(action, Interaction):
            answers = [action] if action else []
        elif not (answers := action.posted):
            deadline = snowflake_seconds(action.id) + DM_ANSWER_SECONDS
            answers = [
                message
                for message in visitor.sees(visitor.dm)
                if message.id > action.id and snowflake_seconds(message.id) < deadline
            ]
        if not answers:
            return None
        return {"id": str(answers[-1].id), "channel": str(answers[-1].channel.id)}

    def _show(self, visitor: Person, message: Message) -> Json:
        key = f"{message.id}.{message.version}"
        self._shown[visitor, key] = message
        pinged = message.mentions(visitor)
        return message.to_json() | {"key": key, "pinged": pinged, "reply": self._reply(message)}

    def _reply(self, message: Message) -> Json | None:
        """The author and first line of the message that `message` replies to, to show above it."""
        if not message.replies_to:
            return None
        if self.standin.original_was_deleted(message):
            return {"deleted": True}
        original = self.standin.history[message.channel][message.replies_to]
        return {"author": original.author.name, "content": original.content.partition("\n")[0]}

    async def _handle(self, socket: web.WebSocketResponse, visitor: Person, action: Json) -> None:
        outcome: Json = {}
        try:
            if interaction := self._act(visitor, action):
                if interaction.kind is not InteractionKind.AUTOCOMPLETE:
                    self._last_action[visitor] = interaction
                await interaction
                if interaction.modal:
                    self._open_modal[visitor] = interaction
                outcome = {"modal": interaction.modal, "choices": interaction.choices}
        except (NotPossible, ApiError) as refusal:
            outcome = {"error": str(refusal)}
        except Unanswered:
            outcome = {"error": "The bot did not answer in time."}
        await socket.send_json({"request_id": action["request_id"], **outcome})

    def _act(self, visitor: Person, action: Json) -> Interaction | None:
        match action:
            case {"do": "click", "key": key, "control": control}:
                return visitor.click(self._message(visitor, key), control)
            case {"do": "select", "key": key, "control": control, "values": values}:
                return visitor.select(self._message(visitor, key), *values, menu=control)
            case {"do": "submit", "values": values} if visitor in self._open_modal:
                return visitor.submit(self._open_modal[visitor], values)
            case {"do": "slash", "command": command, "values": values}:
                options = {name: _unpacked(value) for name, value in values.items()}
                return visitor.slash(self._channel(action), command, **options)
            case {"do": "step", "index": index} if self.guide:
                step = self.guide.steps[index]
                return visitor.slash(self.guide.channel, step.command, **step.options)
            case {"do": "suggest", "command": command, "focused": focused, "values": values}:
                return visitor.autocomplete(self._channel(action), command, focused, **values)
            case {"do": "say", "text": text}:
                self._last_action[visitor] = visitor.say(self._channel(action), text)
            case {"do": "dismiss", "key": key}:
                message = self.standin.current(self._message(visitor, key))
                if message and message.only_for:
                    self.standin.delete(message)
            case _:
                raise NotPossible("That cannot be done now.")
        return None

    def _message(self, visitor: Person, key: str) -> Message:
        if (visitor, key) not in self._shown:
            raise NotPossible("That message is out of date.")
        return self._shown[visitor, key]

    def _channel(self, action: Json) -> Channel:
        if channel := self.standin.channels.get(int(action["channel"])):
            return channel
        raise NotPossible("That channel is gone.")


def _unpacked(value: object) -> object:
    if isinstance(value, dict):
        return Upload(value["filename"], base64.b64decode(value["base64"]))
    return value
