"""The checks that need nobody's help: messages, an emoji, threads and an event in the server."""

import asyncio
import secrets
from datetime import timedelta
from functools import partial

import discord

from card_images.pieces import draw_suit
from cogs.common.screens import Screen
from cogs.live_test import pictures
from cogs.live_test.trial import NAME, TO_POST, Trial, expect, expect_new_picture, new_nonce

_FOR_THREADS = "Create Public Threads and Send Messages in Threads"


async def check_server(trial: Trial) -> None:
    await trial.check("Edit", _edit(trial), TO_POST)
    await trial.check("Repeated nonce", _repeated_nonce(trial), TO_POST)
    await trial.check("Emoji", _emoji(trial), TO_POST)
    await trial.check("Threads", _threads(trial), _FOR_THREADS)
    await trial.check("Event", _event(trial), "Create Events")


async def _edit(trial: Trial) -> str:
    screen = Screen(NAME, picture=pictures.TABLE, silent=True)
    before = await trial.send("edited message", trial.channel, screen)
    changed = Screen(f"{NAME}: edited.", picture=pictures.TABLE_AFTER_A_CHECK)
    expect_new_picture(before, await before.edit(**await changed.to_edit(trial.client)))
    return "A table's picture was replaced by an edit."


async def _repeated_nonce(trial: Trial) -> str:
    nonce, screen = new_nonce(), Screen(f"{NAME}: sent twice.", silent=True)
    first = await trial.send("message sent twice", trial.channel, screen, nonce)
    parts = await screen.to_send(trial.client)
    second = await trial.channel.send(**parts, nonce=nonce)
    if second.id != first.id:
        trial.remove_later("second copy of a message", second.delete)
    expect(second.id == first.id, "A message that was sent twice with one nonce appeared twice")
    return "A message that was sent twice appeared once, as it must after a crash."


async def _emoji(trial: Trial) -> str:
    image, name = await asyncio.to_thread(draw_suit, 0), f"test_{secrets.token_hex(4)}"
    emoji = await trial.client.create_application_emoji(name=name, image=image)
    trial.remove_later("emoji", emoji.delete)
    screen = Screen(f"{NAME}: {emoji}", silent=True)
    message = await trial.send("emoji's message", trial.channel, screen)
    expect(str(emoji) in message.content, "Discord took the emoji out of the text")
    return "An application emoji was made, and used in a message."


async def _threads(trial: Trial) -> str:
    """Make two threads, since discord.py knows Discord's rate limit only after the first."""
    client, channel = trial.client, trial.channel
    prefix, made = f"{NAME} {secrets.token_hex(2)}", set()

    async def note_notice(message: discord.Message) -> None:
        """Mark for removal Discord's notice of a new thread, whose text is the thread's name."""
        is_ours = message.author == client.user and message.content.startswith(prefix)
        if is_ours and message.type is discord.MessageType.thread_created:
            trial.remove_later("notice of a thread", message.delete)

    async def stop_listening() -> None:
        client.remove_listener(note_notice, "on_message")

    client.add_listener(note_notice, "on_message")
    trial.remove_later("listener", stop_listening)
    for number in 1, 2:
        thread = await channel.create_thread(
            name=f"{prefix}, table {number}", type=discord.ChannelType.public_thread
        )
        made.add(thread.id)
        trial.remove_later("thread", partial(_delete_or_archive, thread))
        screen = Screen(NAME, picture=pictures.TABLE, silent=True)
        await trial.send("thread's message", thread, screen)
    listed = {thread.id for thread in await channel.guild.active_threads()}
    expect(made <= listed, "Discord does not list the new threads")
    return "Two threads were made one after the other, and a table was posted in each."


async def _delete_or_archive(thread: discord.Thread) -> None:
    try:
        await thread.delete()
    except discord.Forbidden:
        # Deleting needs Manage Threads, which the bot does not ask for.
        await thread.edit(archived=True)


async def _event(trial: Trial) -> str:
    guild, start = trial.channel.guild, discord.utils.utcnow() + timedelta(days=1)
    event = await guild.create_scheduled_event(
        name=NAME,
        start_time=start,
        end_time=start + timedelta(hours=1),
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
        location=trial.channel.jump_url,
    )
    trial.remove_later("scheduled event", event.delete)
    await trial.client.http.edit_scheduled_event(guild.id, event.id, name=f"{NAME}, changed")
    listed = await guild.fetch_scheduled_events(with_counts=False)
    expect(event in listed, "Discord does not list the new event")
    return "A scheduled event was made, changed and found again."
