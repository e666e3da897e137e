"""Checks of the permissions and time zone that a night needs, made while the host can fix them."""

from collections.abc import Iterator

import discord
from discord import Interaction

from bot.club.club import Club
from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.nights.state import Plan
from bot.club.servers import editing
from bot.club.servers.settings import DEFAULT_TIMEZONE, settings_of
from bot.store.standings import seasons
from bot.store.standings.seasons import Counting
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.text import plain
from cogs.common.threads import NO_THREADS_BECAUSE, why_no_threads
from cogs.nights.scheduled_events import is_public, may_create_events


async def may_plan(club: Club, interaction: Interaction) -> bool:
    """Whether the asker may schedule and edit nights.

    In a server whose managers choose which games count towards the season, only managers may,
    because every night counts.
    """
    rules = await seasons.rules(club.database.reader, access.guild_of(interaction))
    return rules.counting is not Counting.MARKED or access.is_manager(club, interaction)


async def require_may_plan(club: Club, interaction: Interaction) -> None:
    if not await may_plan(club, interaction):
        raise Refusal(
            "Game nights decide the season in this server, so only managers schedule or edit them."
        )


def require_server_zone(club: Club, guild: int) -> None:
    """Refuse a night whose host gave no time zone, if the server has not chosen one either."""
    if club.settings(guild).timezone == DEFAULT_TIMEZONE:
        raise Refusal(
            "Which time zone is that in? This server has no local time zone yet, so use the "
            "command again with `timezone`, such as `new york` or `UTC`."
        )


async def give_server_a_zone(
    club: Club, change: Change, interaction: Interaction, zone: str
) -> list[str]:
    """Give the night's time zone to a server that has none, and return notes for the reply.

    The standings show a night's date in the server's zone. That zone is set only if the asker is a
    manager.
    """
    guild = access.guild_of(interaction)
    settings = settings_of(change, guild)
    if settings.timezone != DEFAULT_TIMEZONE or zone == settings.timezone:
        return []
    if not access.is_manager(club, interaction):
        return ["The standings show dates in UTC until a manager sets a zone in `/server setup`."]
    await editing.choose(change, guild, timezone=zone)
    return [
        f"The server's time zone was UTC, and is now {plain(zone)}. `/server setup` changes it."
    ]


def is_in_its_channel(interaction: Interaction, plan: Plan) -> bool:
    return plan.channel in (interaction.channel_id, getattr(interaction.channel, "parent_id", None))


def role_id(club: Club, interaction: Interaction, role: discord.Role | None) -> int | None:
    """The id of the role for invitations to mention. Refuse one that the host may not mention."""
    if role is None:
        return None
    if role.is_default():
        raise Refusal("Invitations never mention everyone. Make a role for those who play.")
    may_mention = role.mentionable or interaction.permissions.mention_everyone
    trusted = may_mention or access.is_manager(club, interaction)
    if interaction.app_permissions.mention_everyone and not trusted:
        raise Refusal(f"You may not mention {role.mention}, so your invitations cannot.")
    return role.id


def warnings(
    bot: PokerBot, interaction: Interaction, plan: Plan, role: discord.Role | None
) -> Iterator[str]:
    """A warning about each thing that will not work as the host may expect."""
    held = interaction.app_permissions
    if role and not role.mentionable and not held.mention_everyone:
        yield (
            f"{role.mention} will not be notified until you turn on **Allow anyone to "
            "@mention this role** under Server Settings → Roles."
        )
    here = plan.channel == interaction.channel_id
    if here and (why := why_no_threads(interaction.channel, held)):
        yield f"There can be only one table, because {NO_THREADS_BECAUSE[why]}."
    if is_public(bot.get_channel(plan.channel)) and not may_create_events(bot, plan.guild):
        yield "It will not be among the server's events, because I lack **Create Events**."
