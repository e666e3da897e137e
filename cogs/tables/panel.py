"""A player's panel: their hand as a message that only they see, opened by a tap."""

from collections import deque

from discord import Interaction

from cogs.common.client import Client
from cogs.common.destinations import Privately
from cogs.common.live_message import LiveMessage, Policy, State
from cogs.common.replies import Token, reply
from cogs.common.screens import Screen
from cogs.common.sent_message import SentMessage
from cogs.tables.player_screens import PlayerScreens


class Panel:
    """A player's ephemeral message in the channel, updated while its latest tap's token works."""

    def __init__(self, bot: Client, screens: PlayerScreens) -> None:
        self._bot, self._screens = bot, screens
        self._message: LiveMessage | None = None
        self._replaced: deque[int | None] = deque(maxlen=8)
        self._below_hand = screens.view.hands_dealt  # the hand whose table message it is below

    @property
    def id(self) -> int | None:
        return self._message.id if self._message else None

    @property
    def is_live(self) -> bool:
        message = self._message
        return bool(message and message.state is not State.DONE and message.can_edit_by_token)

    def _screen(self) -> Screen:
        view, screen = self._screens.view, self._screens.panel()
        if self._below_hand != view.hands_dealt and not view.is_solo:
            # It is about to be sent again, so its picture would be uploaded twice.
            return screen.without_uploads()
        return screen

    def refresh(self, urgent: bool) -> None:
        if self._message:
            policy = Policy(edit_by_token=self._screens.priority_of_moves)
            self._message.show(self._screen, policy, urgent)

    async def open(self, interaction: Interaction) -> None:
        self._below_hand = self._screens.view.hands_dealt
        # The picture follows in an edit, since an upload can outlast Discord's three seconds.
        screen = self._screen().without_uploads()
        with self._bot.tap_guard.changing(interaction.user.id, (), screen.rows):
            token = await reply(interaction, screen)
        # A tap on it can arrive before the reply to our request does.
        if token.message and token.message != self.id:
            self._replace(interaction, token.message, token, screen)

    def tapped(self, tap: Interaction, message_id: int) -> LiveMessage | None:
        """Make the tapped panel the one that is kept up to date, and return its live message.

        Return None if we have just replaced that panel with a newer one.
        """
        message = self._message
        if message and message.id == message_id and message.state is not State.DONE:
            message.destination.keep_for_follow_up(tap)
        elif message_id in self._replaced:
            return None
        else:
            self._replace(tap, message_id)
        return self._message

    def move_below_table(self) -> None:
        """Send the panel again, since a new message from the table has pushed it up."""
        self._below_hand = self._screens.view.hands_dealt
        if self._message and self.is_live:
            self._replaced.append(self.id)
            self._message.resend()

    def close(self) -> None:
        if self._message:
            if self.is_live:
                self._replaced.append(self.id)
            self._message.remove()
        self._message = None

    def _replace(
        self,
        interaction: Interaction,
        message_id: int,
        token: Token | None = None,
        shown: Screen | None = None,
    ) -> None:
        self.close()
        sent = SentMessage(self._bot, message_id, None, token, shown)
        destination = Privately(self._bot, interaction)
        self._message = LiveMessage("", destination, self._screen, Policy(), sent)
        self._message.refresh()
