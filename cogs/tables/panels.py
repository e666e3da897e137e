"""A player's panel: their hand as a message that only they see, opened by a tap."""

from collections import deque
from collections.abc import Callable

from discord import Interaction

from cogs.common.client import Client
from cogs.common.destinations import Privately, Sent
from cogs.common.live_message import LiveMessage
from cogs.common.replies import reply
from cogs.common.screens import Screen


class Panel:
    """A player's private message in the channel, updated while its latest tap's token works."""

    def __init__(self, bot: Client, render: Callable[[], Screen]) -> None:
        self._bot, self._render = bot, render
        self.message: LiveMessage | None = None
        self._replaced: deque[int | None] = deque(maxlen=8)

    @property
    def is_live(self) -> bool:
        return bool(self.message and not self.message.is_done and self.message.can_edit_by_token)

    def refresh(self, urgent: bool, yields_for: float) -> None:
        if self.message:
            self.message.yields_for = yields_for
            self.message.refresh(urgent)

    async def open(self, interaction: Interaction) -> None:
        # The picture follows in an edit, since an upload can outlast Discord's three seconds.
        screen = self._render().without_uploads()
        with self._bot.tap_guard.changing(interaction.user.id, (), screen.rows):
            token = await reply(interaction, screen)
        # A tap on it can arrive before the reply to our request does.
        if token.message and not (self.message and self.message.id == token.message):
            self._replace(interaction, Sent(token.message, None, token, screen))

    def tapped(self, tap: Interaction) -> LiveMessage | None:
        """The tapped panel, which becomes the live one unless we have just replaced it."""
        assert tap.message
        if self.message and self.message.id == tap.message.id and not self.message.is_done:
            self.message.destination = Privately(tap)
        elif tap.message.id in self._replaced:
            return None
        else:
            self._replace(tap, Sent(tap.message.id, None))
        return self.message

    def move_to_bottom(self) -> None:
        if self.message and self.is_live:
            self._replaced.append(self.message.id)
            self.message.resend()

    def _replace(self, interaction: Interaction, sent: Sent) -> None:
        if self.message:
            if self.is_live:
                self._replaced.append(self.message.id)
            self.message.remove()
        self.message = LiveMessage(self._bot, "", Privately(interaction), self._render, sent)
        self.message.refresh()
