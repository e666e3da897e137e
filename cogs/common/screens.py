"""A message as plain data, so that two can be compared and a needless edit skipped."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeAlias, TypeVar

import discord
from discord import ButtonStyle

from bot.errors import Malformed
from card_images.scenes import Picture
from cogs.common.failures import UPLOADS_LIMITED
from cogs.common.suit_emojis import with_suit_emojis
from cogs.common.text import MAX_TEXT, cut, lines

T = TypeVar("T")
# The kinds of menu whose options Discord fills in itself.
_DiscordsOwnMenu: TypeAlias = (
    discord.ui.RoleSelect[Any] | discord.ui.ChannelSelect[Any] | discord.ui.UserSelect[Any]
)

PREFIX = "td"
UPLOADS_LIMITED_NOTE = (
    "-# Discord has limited uploads in this server, so there is no picture or file."
)
# A prompt's picture has a thread of its own, so that it never waits behind the tables' pictures.
_PROMPT_THREAD, _DRAWING_THREAD = ThreadPoolExecutor(1, "prompts"), ThreadPoolExecutor(1, "drawing")


class UnknownControl(Malformed):
    def __init__(self) -> None:
        super().__init__(
            "That button is out of date, so nothing was done. Use the buttons that the message has "
            "now, or type the command again."
        )


def control_id(route: str, *arguments: int | str) -> str:
    """The id of a control whose use calls the `@route` of that name with these arguments."""
    return ":".join([PREFIX, route, *(a if isinstance(a, str) else str(int(a)) for a in arguments)])


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str | None = None
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    url: str | None = None
    # A button's id can change as the player marks cards. The tap guard goes by this instead, so
    # that it does not take such a button for a new one.
    stands_for: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """A menu, which takes up a whole row. Each option is a label and a value."""

    placeholder: str
    id: str
    options: tuple[tuple[str, str], ...] = ()
    picks: type[_DiscordsOwnMenu] | None = None  # Discord then supplies the options
    most: int = 1  # how many options can be chosen at once
    least: int = 1
    chosen: tuple[str, ...] = ()  # the values that it shows as chosen


@dataclass(frozen=True, slots=True)
class Drawing:
    """A picture that is not drawn until it is sent, and then off the event loop."""

    draw: Callable[..., Picture]
    scene: Hashable = None
    is_for_prompt: bool = False

    def picture(self) -> Picture:
        return self.draw() if self.scene is None else self.draw(self.scene)

    async def upload(self) -> discord.File:
        thread = _PROMPT_THREAD if self.is_for_prompt else _DRAWING_THREAD
        drawn = await asyncio.get_running_loop().run_in_executor(thread, _draw_unless_recent, self)
        return discord.File(BytesIO(drawn.data), drawn.filename, description=drawn.alt)


# Recent pictures are cached, since a showdown's picture goes to every player at once.
_draw_unless_recent = lru_cache(maxsize=8)(Drawing.picture)


Row: TypeAlias = tuple[Button | Menu, ...]


def rows(*controls: Iterable[Button | Menu | None]) -> tuple[Row, ...]:
    """Make rows of controls, leaving out each None and each row that is then empty."""
    present = (tuple(control for control in row if control) for row in controls)
    return tuple(row for row in present if row)


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    rows: tuple[Row, ...] = ()
    picture: Drawing | None = None
    files: tuple[tuple[str, bytes], ...] = ()  # names and contents
    pings: tuple[int, ...] = ()  # the only users whom a mention in the text notifies
    role_pings: tuple[int, ...] = ()
    silent: bool = field(default=False, compare=False)  # matters only when it is sent
    instead_of_picture: str = ""  # goes under the first line whenever the picture is left out

    @property
    def uploads(self) -> tuple[object, ...]:
        return (self.picture, *self.files) if self.picture else self.files

    def without_uploads(self, note: str = "") -> "Screen":
        first, _, rest = self.text.partition("\n")
        text = lines(first, self.instead_of_picture if self.picture else "", rest, note)
        return replace(self, text=text, picture=None, files=())

    async def to_send(
        self, client: discord.Client, is_private_reply: bool = False
    ) -> dict[str, Any]:
        """Keyword arguments for any of discord.py's ways to send a message."""
        # A notification would show each emoji's name in place of the suit.
        content = self._content(client, with_emojis=self.silent or is_private_reply)
        files = await self._attachments()
        return content | {"view": self._view(), "files": files, "silent": self.silent}

    async def to_edit(
        self, client: discord.Client, shown: "Screen | None" = None
    ) -> dict[str, Any]:
        """Keyword arguments for editing a message so that it shows this screen.

        `shown` is what it shows now, if that is known. Unchanged controls and files are left out.
        """
        changes = self._content(client, with_emojis=True)
        if not shown or shown.uploads != self.uploads:
            changes["attachments"] = await self._attachments()
        if not shown or shown.rows != self.rows:
            changes["view"] = self._view()
        return changes

    def _content(self, client: discord.Client, with_emojis: bool) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        if self.pings or self.role_pings:
            mentions.users = [discord.Object(user) for user in self.pings]
            mentions.roles = [discord.Object(role) for role in self.role_pings]
        text = cut(self.text, MAX_TEXT)
        content = with_suit_emojis(client, text) if with_emojis else text
        return {"content": content, "allowed_mentions": mentions}

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self.rows):
            for control in row:
                view.add_item(_item(control, number))
        # discord.py keeps no stopped view, so nothing leaks or expires; our router gets the clicks.
        view.stop()
        return view

    async def _attachments(self) -> list[discord.File]:
        files = [discord.File(BytesIO(data), name) for name, data in self.files]
        return [*files, await self.picture.upload()] if self.picture else files


def _item(control: Button | Menu, row: int) -> discord.ui.Item[Any]:
    if isinstance(control, Button):
        return discord.ui.Button(
            label=control.label,
            custom_id=control.id,
            url=control.url,
            style=control.style,
            disabled=control.disabled,
            row=row,
        )
    if control.picks:
        return control.picks(custom_id=control.id, placeholder=control.placeholder, row=row)
    options = [
        discord.SelectOption(label=label, value=value, default=value in control.chosen)
        for label, value in control.options
    ]
    return discord.ui.Select(
        custom_id=control.id,
        placeholder=control.placeholder,
        options=options,
        min_values=control.least,
        max_values=control.most,
        row=row,
    )


async def with_or_without_uploads(screen: Screen, request: Callable[[Screen], Awaitable[T]]) -> T:
    """Call `request` with the screen, and again without its files if Discord limits uploads."""
    try:
        return await request(screen)
    except discord.HTTPException as error:
        if error.code != UPLOADS_LIMITED:
            raise
    return await request(screen.without_uploads(UPLOADS_LIMITED_NOTE))
