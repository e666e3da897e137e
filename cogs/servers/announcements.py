"""Telling a server about a restore, or that its settings cannot be read."""

from typing import assert_never

import discord

from bot.club.club import Club
from bot.club.servers.announcements import (
    BackupRestored,
    HandVoidedByRestore,
    ServerAnnouncement,
    SettingsUnreadable,
)
from bot.store import servers
from cogs.common.cog import Cog
from cogs.common.screens import Screen

SETTINGS_UNREADABLE = (
    "⚠ **Managers: this server's poker settings could not be read, so the defaults apply.** "
    "Anyone can open a table in any channel, and there is no host role. Someone with Manage Server "
    "can choose them again with `/server setup`. Chips and results are not affected, and whoever "
    "runs the bot has a copy of the old settings."
)


async def has_unreadable_settings(club: Club, guild: int) -> bool:
    """Whether the server has saved settings that could not be loaded."""
    if guild in club.servers:
        return False
    return await servers.was_told(club.database.reader, guild) is not None


async def channel_for_notices(guild: discord.Guild, *clubs: Club) -> int | None:
    """The channel where the server last played, or else any channel in which we can post."""
    played_in = [
        channel
        for club in clubs
        for channel in await servers.channels_played_in(club.database.reader, guild.id)
    ]
    channels = [*map(guild.get_channel, played_in), guild.system_channel, *guild.text_channels]
    return next(
        (each.id for each in channels if each and each.permissions_for(guild.me).send_messages),
        None,
    )


class ServerAnnouncements(Cog):
    async def cog_load(self) -> None:
        self.bot.announcer.add_wording(ServerAnnouncement, self.word)

    async def word(self, announcement: ServerAnnouncement, guild_id: int) -> Screen | None:
        match announcement:
            case BackupRestored():
                return Screen(
                    "**The bot's owner has restored a backup.** This server's chips, results, "
                    "games and settings are now as they were when it was made. If you have asked "
                    "to be forgotten since then, use `/settings forget-me` again."
                )
            case HandVoidedByRestore(number):
                return Screen(
                    "The bot was restored from a backup, and backups hold no hand in play. "
                    f"Hand {number} is void, and every bet in it has been returned."
                )
            case SettingsUnreadable():
                # Discord does not list the members for us, but the owner is always a manager.
                guild = self.bot.get_guild(guild_id)
                owners = (guild.owner_id,) if guild and guild.owner_id else ()
                mentions = "".join(f"<@{owner}> " for owner in owners)
                return Screen(mentions + SETTINGS_UNREADABLE, pings=owners)
            case _:
                assert_never(announcement)

    @Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.bot.guilds:
            await self.report_unreadable_settings(guild)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def report_unreadable_settings(self, guild: discord.Guild) -> None:
        if guild.unavailable or not await has_unreadable_settings(self.club, guild.id):
            return
        channel = await channel_for_notices(guild, self.club)
        async with self.club.change() as change:
            if channel and await servers.was_told(change.sql, guild.id) is False:
                await change.announce(guild.id, channel, SettingsUnreadable())
                await servers.set_told(change.sql, guild.id, True)
