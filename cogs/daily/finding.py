"""The day that a button names."""

from discord import Interaction

from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.store import daily as store
from bot.store import players
from bot.store.daily import Daily


async def find_daily(club: Club, click: Interaction, daily_id: int) -> tuple[Daily, int | None]:
    """Also the asker's player. A DM does not prove membership, so there they must have played."""
    sql = club.database.reader
    if daily := await store.by_id(sql, daily_id):
        player = await players.find(sql, daily.guild, click.user.id)
        if click.guild_id == daily.guild:
            return daily, player.id if player else None
        if click.guild_id is None and player and await store.attempt_of(sql, daily.id, player.id):
            return daily, player.id
    raise Refusal("Those deals are not here. `/daily` in a server has today's.")


def day_name(daily: Daily) -> str:
    return f"{daily.day:%a} {daily.day.day} {daily.day:%b %Y}"


def title(daily: Daily) -> str:
    return f"Daily deals of {day_name(daily)}"
