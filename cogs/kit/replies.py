"""Answering an interaction, whether or not it has already been acknowledged."""

import asyncio
from dataclasses import dataclass
from typing import Any

import discord
from discord import Interaction, InteractionResponseType

from cogs.kit.screens import Screen


@dataclass(frozen=True, slots=True)
class Token:
    """The means to edit one message for a quarter of an hour, outside the global rate limit."""

    interaction: Interaction
    message: int | None
    is_follow_up: bool = False

    async def edit(self, screen: Screen, shown: Screen | None = None) -> None:
        changes = await screen.to_edit(shown)
        if self.is_follow_up and self.message:
            await self.interaction.followup.edit_message(self.message, **changes)
        else:
            await self.interaction.edit_original_response(**changes)

    async def delete(self) -> None:
        if self.is_follow_up and self.message:
            await self.interaction.followup.delete_message(self.message)
        else:
            await self.interaction.delete_original_response()


def _answering(interaction: Interaction) -> asyncio.Lock:
    """Keeps a late acknowledgement from crossing with the real answer."""
    lock: asyncio.Lock = interaction.extras.setdefault("answering", asyncio.Lock())
    return lock


def _screen(content: Screen | str) -> Screen:
    return Screen(content) if isinstance(content, str) else content


async def acknowledge(interaction: Interaction) -> None:
    """Meet Discord's three seconds without showing anything yet."""
    async with _answering(interaction):
        if not interaction.response.is_done():
            await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


async def reply(interaction: Interaction, content: Screen | str, public: bool = False) -> Token:
    """Answer with a new message, which is private unless said otherwise."""
    parts = await _screen(content).to_send()
    async with _answering(interaction):
        response, thinking = interaction.response, InteractionResponseType.deferred_channel_message
        if not response.is_done():
            answer = await response.send_message(**parts, ephemeral=not public)
            return Token(interaction, answer.message_id)
        if public and response.type is thinking:
            # A follow-up would take the place of the private "thinking", and stay private.
            await interaction.edit_original_response(content="Posted below.")
        message = await interaction.followup.send(**parts, ephemeral=not public, wait=True)
        return Token(interaction, message.id, is_follow_up=True)


async def update(
    interaction: Interaction, content: Screen | str, shown: Screen | None = None
) -> Token:
    """Answer by changing the message whose control was used."""
    changes = await _screen(content).to_edit(shown)
    async with _answering(interaction):
        if interaction.response.is_done():
            await interaction.edit_original_response(**changes)
        else:
            await interaction.response.edit_message(**changes)
    return Token(interaction, interaction.message.id if interaction.message else None)


async def ask(
    interaction: Interaction, title: str, form_id: str, *fields: discord.ui.Label[Any]
) -> None:
    """Answer with a pop-up form. Its id, made by `control_id`, routes what is submitted."""
    form = discord.ui.Modal(title=title, custom_id=form_id)
    for field in fields:
        form.add_item(field)
    form.stop()
    async with _answering(interaction):
        await interaction.response.send_modal(form)


def text_field(label: str, name: str, **options: Any) -> discord.ui.Label[Any]:
    return discord.ui.Label(text=label, component=discord.ui.TextInput(custom_id=name, **options))


def typed(interaction: Interaction) -> dict[str, str]:
    """What a submitted form holds, by field name."""
    data: Any = interaction.data
    fields = [f for row in data["components"] for f in row.get("components") or [row["component"]]]
    return {field["custom_id"]: field.get("value") or "" for field in fields}


def picked(interaction: Interaction) -> list[str]:
    """The values chosen in a menu."""
    data: Any = interaction.data
    return list(data.get("values", ()))
