"""Members whom someone names: in a command's option, or in writing."""

import re
from typing import Any

import discord
from discord import Interaction
from discord.http import Route

from bot.club.core.errors import Refusal
from bot.club.players.registration import Person
from cogs.common.access import person
from cogs.common.bot import PokerBot
from cogs.common.send_queue import Priority

_PAGE = 100
_LONGEST_NAME = 32


def named_person(interaction: Interaction, user: discord.User) -> Person:
    if user.bot:
        raise Refusal("That is a bot, and bots have no wallet, seat or place in the standings.")
    return person(interaction, user)


async def search_members(bot: PokerBot, guild: int, text: str) -> list[tuple[Person, str]]:
    """Find the members who have this id, or a name that starts with this text.

    Each comes with their own display name, which a nickname may hide. Unlike listing a server's
    members, searching them takes no privileged intent.
    """
    by_id = re.fullmatch(r"(?:<@!?)?([0-9]{17,19})>?", text)
    if not by_id and len(text) > _LONGEST_NAME:
        return []
    await bot.send_queue.wait(Priority.ANNOUNCEMENT)
    found: list[Any]
    if by_id:
        try:
            found = [await bot.http.get_member(guild, by_id[1])]
        except discord.NotFound:
            return []
    else:
        route = Route("GET", "/guilds/{guild_id}/members/search", guild_id=guild)
        found = await bot.http.request(route, params={"query": text, "limit": _PAGE})
    # A full page finds nobody, since a member with the same name may be on the next one.
    return [_described(guild, m) for m in found if len(found) < _PAGE and not m["user"].get("bot")]


def _described(guild: int, member: Any) -> tuple[Person, str]:
    user = member["user"]
    name = user.get("global_name") or user["username"]
    return Person(guild, int(user["id"]), member.get("nick") or name, user["username"]), name
