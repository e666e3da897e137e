"""Who is asking, and what they may do. Their rights are checked again at every use."""

import discord
from discord import Interaction

from bot.club import powers
from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.club.players.registration import Person, awaits_wallet, enrol
from bot.club.powers import Asker
from bot.store import players
from bot.store.players import Player
from cogs.common.channel_access import missing_in
from cogs.common.threads import NO_THREADS_BECAUSE, why_no_threads


def guild_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("That works only in a server.")
    return interaction.guild_id


def channel_of(interaction: Interaction) -> int:
    assert interaction.channel_id is not None
    return interaction.channel_id


def person(interaction: Interaction, user: discord.User | discord.Member | None = None) -> Person:
    """The `Person` for `user` in this server, or by default for the member who is asking."""
    return person_in(guild_of(interaction), user or interaction.user)


def person_in(guild: int, user: discord.User | discord.Member) -> Person:
    avatar = getattr(user, "guild_avatar", None) or user.avatar
    url = avatar.replace(size=128, format="webp").url if avatar else None
    return Person(guild, user.id, user.display_name, user.name, url)


async def find_player(
    club: Club, interaction: Interaction, user: discord.abc.User | None = None
) -> Player | None:
    """The saved player for `user` in this server, by default the asker. It never creates one."""
    user_id = (user or interaction.user).id
    return await players.find(club.database.reader, guild_of(interaction), user_id)


async def find_player_id(club: Club, interaction: Interaction) -> int:
    """The id of the asker's player in this server, or 0 if they have none."""
    player = await find_player(club, interaction)
    return player.id if player else 0


async def asker(club: Club, interaction: Interaction) -> Player:
    """The asker's player in this server, which is created, with a wallet, if they are new."""
    player = await find_player(club, interaction)
    if player and not await awaits_wallet(club.database.reader, player):
        return player
    async with club.change() as change:
        return await enrol(change, person(interaction))


def has_role(interaction: Interaction, role: int | None) -> bool:
    member = interaction.user
    if role is None or not isinstance(member, discord.Member):
        return False
    # A server's id is also the id of its @everyone role, which members do not list.
    return role == interaction.guild_id or member.get_role(role) is not None


def has_manage_server(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def is_manager(club: Club, interaction: Interaction) -> bool:
    host_role = club.settings(guild_of(interaction)).host_role
    return has_manage_server(interaction) or has_role(interaction, host_role)


def may_open_tables(club: Club, interaction: Interaction) -> bool:
    role = club.settings(guild_of(interaction)).opener_role
    return not role or has_role(interaction, role) or is_manager(club, interaction)


def require_manager(club: Club, interaction: Interaction) -> None:
    if not is_manager(club, interaction):
        raise Refusal("That is for managers: people with Manage Server, or the server's host role.")


async def asking(club: Club, interaction: Interaction) -> Asker:
    """The asker's player id, if they have one, and whether they are a manager."""
    player = await find_player(club, interaction)
    return Asker(player.id if player else None, is_manager(club, interaction))


async def require_host(club: Club, interaction: Interaction, host: int, of: str) -> None:
    """Refuse anyone but the host or a manager. `of` names what is hosted, such as "night"."""
    powers.require_host(await asking(club, interaction), host, of)


def require_may_open(club: Club, interaction: Interaction) -> None:
    """Refuse unless the asker may open a game in this channel, and the bot can post it here."""
    settings, channel = club.settings(guild_of(interaction)), interaction.channel
    if not may_open_tables(club, interaction):
        raise Refusal(f"In this server, only <@&{settings.opener_role}> and managers open tables.")
    here = {channel_of(interaction), getattr(channel, "parent_id", None)}
    if settings.table_channels and here.isdisjoint(settings.table_channels):
        allowed = ", ".join(f"<#{allowed}>" for allowed in settings.table_channels)
        raise Refusal(f"In this server, tables open only in {allowed}.")
    if missing := missing_in(channel, interaction.app_permissions):
        raise Refusal(
            f"I lack **{'** and **'.join(missing)}** here. A manager can allow that under "
            "Edit Channel → Permissions, or you can use another channel."
        )
    # Discord tells us of a private thread only once we are in it, whatever our permissions say.
    if isinstance(channel, discord.Thread) and channel.is_private():
        is_member = interaction.client.get_channel(channel.id) is not None
        if not is_member and not interaction.app_permissions.manage_threads:
            raise Refusal("I am not in this private thread. Mention me here, then try again.")


def require_channel_or_thread(club: Club, interaction: Interaction) -> None:
    """Refuse if a new table could go neither in this channel nor in a thread of it."""
    no_threads = why_no_threads(interaction.channel, interaction.app_permissions)
    if no_threads and club.table_in(channel_of(interaction)):
        why = NO_THREADS_BECAUSE[no_threads]
        raise Refusal(f"This channel already has a table, and I can't use a thread: {why}.")
