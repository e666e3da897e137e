"""Answering an interaction, whether or not it has already been acknowledged."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import aiohttp
import discord
from discord import Interaction, InteractionResponseType

from bot.club.core.errors import Refusal
from cogs.common.failures import ALREADY_ANSWERED, UNKNOWN_MESSAGE
from cogs.common.library_internals import mark_answered
from cogs.common.screens import Button, Screen, UnknownControl, with_or_without_uploads

P = ParamSpec("P")
T = TypeVar("T")

_THINKING = InteractionResponseType.deferred_channel_message


# A token is used for a minute less than the fifteen minutes that Discord allows.
TOKEN_SECONDS = 14 * 60


class Form(NamedTuple):
    title: str
    id: str
    fields: tuple[discord.ui.Label[Any], ...]


@dataclass(slots=True)
class ResponseState:
    """How far we have got with answering one interaction, beyond what discord.py keeps."""

    received_at: float = 0
    # The lock keeps a late acknowledgement from being sent at the same time as the real answer.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    is_new_message: bool = False  # it was answered with a new message rather than an edit
    # Whether everyone can see the "thinking" message, or None if there is no such message.
    thinking_in_public: bool | None = None
    form: Form | None = None  # the form that it was answered with
    # For a submitted form, the button that opens the form again as it was filled in.
    correct_form: Button | None = None


def response_state(interaction: Interaction) -> ResponseState:
    answer: ResponseState = interaction.extras.setdefault(ResponseState, ResponseState())
    return answer


def is_fresh(interaction: Interaction, now: float) -> bool:
    """Whether an interaction's token still works.

    This goes by the date and not by elapsed time, since a token also ages while the computer
    sleeps.
    """
    return 0 <= now - response_state(interaction).received_at < TOKEN_SECONDS


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction's token, which edits one message for 15 minutes.

    Those edits do not count against Discord's global rate limit.
    """

    interaction: Interaction
    message: int | None
    is_follow_up: bool = False

    async def edit(self, screen: Screen, shown: Screen | None = None) -> discord.Message:
        changes = await screen.to_edit(self.interaction.client, shown)
        if self.is_follow_up and self.message:
            return await self.interaction.followup.edit_message(self.message, **changes)
        return await self.interaction.edit_original_response(**changes)

    async def delete(self) -> None:
        if self.is_follow_up and self.message:
            await self.interaction.followup.delete_message(self.message)
        else:
            await self.interaction.delete_original_response()


def _screen(content: Screen | str) -> Screen:
    return Screen(content) if isinstance(content, str) else content


def _again_if_cut_off(
    answer: Callable[Concatenate[Interaction, P], Awaitable[T]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, T]]:
    """Decorate a function that answers an interaction, to retry it once if its connection drops.

    discord.py gives up at once, and an idle connection often turns out to have been dropped.
    """

    @wraps(answer)
    async def twice(interaction: Interaction, /, *arguments: P.args, **options: P.kwargs) -> T:
        try:
            return await answer(interaction, *arguments, **options)
        except aiohttp.ClientConnectionError:
            return await answer(interaction, *arguments, **options)

    return twice


async def _first_answer(
    interaction: Interaction, kind: InteractionResponseType, request: Awaitable[T]
) -> T | None:
    """Make an interaction's first answer, and return the result of the request.

    The result is None if an earlier try had got through, and only Discord's reply to it was lost.
    """
    try:
        return await request
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise
    mark_answered(interaction, kind)
    return None


async def _defer(interaction: Interaction, thinking: bool, public: bool = False) -> None:
    kind = _THINKING if thinking else InteractionResponseType.deferred_message_update
    request = interaction.response.defer(ephemeral=not public, thinking=thinking)
    await _first_answer(interaction, kind, request)
    if thinking:
        response_state(interaction).thinking_in_public = public


@_again_if_cut_off
async def acknowledge(interaction: Interaction) -> None:
    """Answer within Discord's three seconds, without showing anything yet."""
    async with response_state(interaction).lock:
        if not interaction.response.is_done():
            await _defer(interaction, thinking=interaction.message is None)


async def answer_with_nothing(interaction: Interaction) -> None:
    """Acknowledge an interaction whose outcome is shown in another message."""
    await acknowledge(interaction)
    if response_state(interaction).thinking_in_public is not None:
        await interaction.delete_original_response()


@_again_if_cut_off
async def reply(interaction: Interaction, content: Screen | str, public: bool = False) -> Token:
    """Answer the interaction with a new message, which is ephemeral unless `public` is set."""
    screen, response, answer = _screen(content), interaction.response, response_state(interaction)
    answer.is_new_message = True
    async with answer.lock:
        if not response.is_done() and not screen.uploads:
            parts = await screen.to_send(interaction.client, is_private_reply=not public)
            request = response.send_message(**parts, ephemeral=not public)
            kind = InteractionResponseType.channel_message
            sent = await _first_answer(interaction, kind, request)
            message_id = sent.message_id if sent else (await interaction.original_response()).id
            return Token(interaction, message_id)
        if not response.is_done():
            # An upload can take longer than the three seconds.
            await _defer(interaction, thinking=True, public=public)
        if answer.thinking_in_public is not None:
            # The "thinking" message stays as public or as private as it is.
            fits = answer.thinking_in_public == public
            filling = screen if fits else Screen("Posted below.")
            filled = await with_or_without_uploads(filling, Token(interaction, None).edit)
            answer.thinking_in_public = None
            if fits:
                return Token(interaction, filled.id)
        message = await with_or_without_uploads(screen, partial(follow_up, interaction, public))
        return Token(interaction, message.id, is_follow_up=True)


async def follow_up(interaction: Interaction, public: bool, screen: Screen) -> discord.Message:
    parts = await screen.to_send(interaction.client, is_private_reply=not public)
    message: discord.Message = await interaction.followup.send(
        **parts, ephemeral=not public, wait=True
    )
    return message


@_again_if_cut_off
async def edit_clicked(
    interaction: Interaction, screen: Screen, kept: Sequence[discord.Attachment] = ()
) -> None:
    """Edit the message whose control was used. Of its attachments, only those in `kept` stay."""
    async with response_state(interaction).lock:
        if screen.uploads and not interaction.response.is_done():
            await _defer(interaction, thinking=False)
        if screen.uploads:
            await with_or_without_uploads(screen, Token(interaction, None).edit)
            return
        # The attachments are always listed, since an answer that omits them is reported to drop
        # them.
        changes = await screen.to_edit(interaction.client)
        changes["attachments"] = list(kept)
        if interaction.response.is_done():
            await interaction.edit_original_response(**changes)
        else:
            request = interaction.response.edit_message(**changes)
            await _first_answer(interaction, InteractionResponseType.message_update, request)


async def update(interaction: Interaction, content: Screen | str) -> Token:
    """Answer by editing the message whose control was used. If it is gone, reply privately."""
    # A form can be submitted after its message has gone, and then names none.
    if interaction.message is None and not response_state(interaction).is_new_message:
        return await reply(interaction, content)
    try:
        await edit_clicked(interaction, _screen(content))
    except discord.HTTPException as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        return await reply(interaction, content)
    return Token(interaction, interaction.message.id if interaction.message else None)


@_again_if_cut_off
async def ask(
    interaction: Interaction, title: str, form_id: str, *fields: discord.ui.Label[Any]
) -> None:
    """Answer with a pop-up form. Its id, made by `control_id`, routes what is submitted."""
    response_state(interaction).form = Form(title, form_id, fields)
    form = discord.ui.Modal(title=title, custom_id=form_id)
    # A field that has been added refers to its form, and could not be copied for another.
    for labelled in deepcopy(fields):
        form.add_item(labelled)
    form.stop()
    async with response_state(interaction).lock:
        if interaction.response.is_done():
            raise Refusal("I was too slow to open the form. Please press that again.")
        request = interaction.response.send_modal(form)
        await _first_answer(interaction, InteractionResponseType.modal, request)


def text_field(label: str, name: str, **options: Any) -> discord.ui.Label[Any]:
    return discord.ui.Label(text=label, component=discord.ui.TextInput(custom_id=name, **options))


def typed(interaction: Interaction) -> dict[str, str]:
    """The text in each of a submitted form's fields, by name, exactly as it was typed."""
    rows = _submitted(interaction, "components")
    fields = [each for row in rows for each in row.get("components") or [row["component"]]]
    return {each["custom_id"]: each.get("value") or "" for each in fields}


def filled_in(interaction: Interaction) -> dict[str, str]:
    """The stripped text or the menu choice in each of a submitted form's fields, by name."""
    fields = {name: text.strip() for name, text in typed(interaction).items()}
    controls = (row.get("component", {}) for row in _submitted(interaction, "components"))
    return fields | {
        each["custom_id"]: each["values"][0] for each in controls if each.get("values")
    }


def picked(interaction: Interaction) -> list[str]:
    """The values chosen in a menu."""
    return list(_submitted(interaction, "values"))


def _submitted(interaction: Interaction, part: str) -> Any:
    data: Any = interaction.data
    if part not in data:
        raise UnknownControl
    return data[part]
