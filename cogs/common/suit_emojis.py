"""The application's own suit emojis, since black suits nearly vanish in Discord's dark theme."""

import asyncio
import re
from weakref import WeakKeyDictionary

import discord

from bot.poker.cards import SUIT_SYMBOLS
from card_images.pieces import draw_suit
from cogs.common.text import MAX_TEXT

# The names are plain words, since a notification shows an emoji's name in place of its picture.
NAMES = ("clubs", "diamonds", "hearts", "spades")
# Emojis are not shown inside backticks.
_CODE_OR_SUIT = re.compile(rf"`[^`]*`|(?<=[0-9TJQKA])[{SUIT_SYMBOLS}]")

_uploaded: WeakKeyDictionary[discord.Client, dict[str, str]] = WeakKeyDictionary()


async def upload_missing(client: discord.Client) -> None:
    """Upload any suit emoji that the application lacks. Suits are text until all four exist."""
    emojis = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
    for suit, name in enumerate(NAMES):
        if name not in emojis:
            image = await asyncio.to_thread(draw_suit, suit)
            emojis[name] = await client.create_application_emoji(name=name, image=image)
    _uploaded[client] = {s: str(emojis[name]) for s, name in zip(SUIT_SYMBOLS, NAMES, strict=True)}


def with_suit_emojis(client: discord.Client, text: str) -> str:
    """The text with an emoji for each card's suit, or unchanged if it would then be too long."""
    emojis = _uploaded.get(client, {})
    replaced = _CODE_OR_SUIT.sub(lambda found: emojis.get(found[0], found[0]), text)
    return replaced if len(replaced) <= MAX_TEXT else text
