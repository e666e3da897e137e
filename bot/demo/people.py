"""A simulated person using Discord's app."""

import time
from collections.abc import Callable, Mapping

from bot.demo.forms import Form, NotPossible
from bot.demo.interactions import Interaction, InteractionKind, InteractionWorld
from bot.demo.messages import Message
from bot.demo.models import Channel, User
from bot.demo.protocol import Component, Flag, Json, walk


class Person(User):
    """A simulated member of a server, whose commands and clicks are sent to the bot at once.

    Each of those returns its interaction, which can be awaited for the bot's answer.
    """

    def __init__(self, world: InteractionWorld, name: str) -> None:
        super().__init__(name)
        self.world = world

    @property
    def dm(self) -> Channel:
        return self.world.dm(self)

    @property
    def notifications(self) -> list[Message]:
        """The messages that notified this person, as they were when sent, oldest first."""
        return list(self.world.notifications[self])

    def sees(self, channel: Channel) -> list[Message]:
        """List the messages that this person can read in a channel, oldest first."""
        history = self.world.history.get(channel, {}) if channel.allows_chat(self) else {}
        return [message for message in history.values() if message.only_for in (None, self)]

    def find(
        self,
        channel: Channel,
        *,
        button: str | tuple[str, ...] = (),
        text: str = "",
        where: Callable[[Message], object] = bool,
    ) -> Message | None:
        """Find the newest message that this person sees in the channel and that passes each filter.

        It must contain `text`, have an enabled button whose label starts with `button`, and satisfy
        `where`.
        """
        for message in reversed(self.sees(channel)):
            pressable = not button or any(label.startswith(button) for label in message.labels)
            ready = pressable and not message.flags & Flag.LOADING
            if (
                ready
                and (not text or text in message.text or text in message.readable_text)
                and where(message)
            ):
                return message
        return None

    async def wait_for(
        self,
        channel: Channel,
        *,
        button: str | tuple[str, ...] = (),
        text: str = "",
        where: Callable[[Message], object] = bool,
        timeout: float = 10,
    ) -> Message:
        """Wait until `find` returns a message."""
        try:
            return await self.world.until(
                lambda: self.find(channel, button=button, text=text, where=where), timeout
            )
        except TimeoutError:
            seen = [(message.text, message.labels) for message in self.sees(channel)[-5:]]
            raise TimeoutError(f"{self.name} wanted {button or text!r} and saw {seen}") from None

    def say(self, channel: Channel, text: str) -> Message:
        self.acted_at = time.monotonic()
        return self.world.post(Message(channel, self), {"content": text}, {})

    def slash(self, channel: Channel, command: str, /, **options: object) -> Interaction:
        data = Form(self.world, self, channel).command(command, options)
        return Interaction(
            self.world, InteractionKind.COMMAND, self, channel, data, command=command
        ).send()

    def autocomplete(
        self, channel: Channel, command: str, focused: str, /, **options: object
    ) -> Interaction:
        """Type into a command's option named `focused`, and ask the bot for suggestions.

        Once the bot has answered, they are in the interaction's `choices`.
        """
        data = Form(self.world, self, channel).command(command, {focused: ""} | options, focused)
        return Interaction(self.world, InteractionKind.AUTOCOMPLETE, self, channel, data).send()

    def click(self, message: Message, button: str) -> Interaction:
        """Press a button on this version of a message, even if it has since been edited."""
        control = self._control(message, button)
        data = {"custom_id": control["custom_id"], "component_type": Component.BUTTON}
        return self._use(message, data | {"id": control["id"]})

    def select(self, message: Message, *picks: object, menu: str = "") -> Interaction:
        """Choose options from a message's menu, by label or value.

        If the message has several menus, `menu` gives the custom id or placeholder of the one to
        use.
        """
        menus = (each for each in message.controls if each["type"] != Component.BUTTON)
        control = self._control(message, menu or next(menus, {"custom_id": "menu"})["custom_id"])
        form = Form(self.world, self, message.channel)
        return self._use(message, form.menu(control, list(picks)))

    def submit(
        self, opened: Interaction, values: Mapping[str, object] | str, *, with_message: bool = True
    ) -> Interaction:
        """Fill in and send the modal with which the bot answered `opened`.

        If `values` is a string, it goes in the first field. The submission carries the message that
        was tapped, unless that has since been deleted or `with_message` is False.
        """
        if not opened.modal:
            raise NotPossible("No form is open.")
        if isinstance(values, str):
            first = next(each for each in walk(opened.modal["components"]) if "custom_id" in each)
            values = {first["custom_id"]: values}
        data = Form(self.world, self, opened.channel).modal(opened.modal, values)
        source = self.world.current(opened.source) if opened.source and with_message else None
        return Interaction(
            self.world, InteractionKind.MODAL, self, opened.channel, data, source
        ).send()

    def _control(self, message: Message, name: str) -> Json:
        if control := message.control(name):
            return control
        raise NotPossible(f"The message has no {name!r} to use, only {message.labels}.")

    def _use(self, message: Message, data: Json) -> Interaction:
        return Interaction(
            self.world, InteractionKind.COMPONENT, self, message.channel, data, message
        ).send()
