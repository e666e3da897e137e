"""The page of /help that lists what the asker can do."""

from discord import Interaction

from bot.club import powers
from bot.club.club import Club
from bot.club.tournaments.state import tournament_in
from cogs.common import access
from cogs.common.text import lines
from cogs.nights.checks import may_plan

_IN_A_DM = (
    "Here you can use `/practice` and `/odds`. In a server, `/help` shows what you can do there."
)
_PLAYER = lines(
    "**You can**",
    "- Play: `/poker join`, `leave`, `sit-out`, `back`, `rebuy` and `hand`.",
    "- Play alone: `/practice` against the computer, and `/daily` for today's five deals.",
    "- Find a game: `/night list`, `/night show`, `/tournament lobby`.",
    "- See your wallet: `/chips balance`, `log` and `refill`.",
    "- See results: `/leaderboard`, `/stats`, `/season show`, `/history`, `/odds`.",
    "- Choose how you play: `/settings show`, `set` and `forget-me`.",
    "- See the server's rules: `/server show`.",
)
_TABLE_HOST = "- This table: **Settings**, and `/poker pause`, `resume`, `kick` and `close`."
_TOURNAMENT_HOST = (
    "- This tournament: **Settings** and **Start** in its lobby, and `/tournament pause`, "
    "`resume` and `cancel`."
)
_NIGHT_HOST = "- Nights: **Manage** in `/night list`, or `/night move`, `skip` and `edit`."
_MANAGER = lines(
    "**As a manager**",
    "- The server: `/server setup`, `bar` and `unbar`, `/chips grant` and `take`, `/export`.",
    "- The season: `/season rules`, `end`, `import`, `adjust`, `link`, `forget-guest` and `edits`.",
)
_MANAGE_SERVER = "- `/delete-server-data` deletes all that I hold about this server."
_OWNER = "**As the bot's owner:** `/owner` has its checks, backups and restoring."
_SMALL_PRINT = (
    "-# Chips are for play and have no value. Whoever runs this bot can read its database, "
    "cards included."
)


async def what_they_can_do(club: Club, interaction: Interaction, is_owner: bool) -> str:
    owning = _OWNER if is_owner else ""
    if interaction.guild_id is None:
        return lines(_IN_A_DM, owning, _SMALL_PRINT)
    hosting = await _hosting(club, interaction)
    return lines(
        _PLAYER,
        await _opening(club, interaction),
        "**As a host**" if hosting else "",
        *hosting,
        _MANAGER if access.is_manager(club, interaction) else "",
        _MANAGE_SERVER if access.has_manage_server(interaction) else "",
        owning,
        _SMALL_PRINT,
    )


async def _opening(club: Club, interaction: Interaction) -> str:
    """The help line that lists the commands for hosting a game, or "" if the asker may not host."""
    player = await access.find_player(club, interaction)
    if (player and player.barred) or not access.may_open_tables(club, interaction):
        return ""
    nights = ", `/night schedule`" if await may_plan(club, interaction) else ""
    return f"- Host a game: `/poker open`, `/poker call`, `/tournament open`{nights}."


async def _hosting(club: Club, interaction: Interaction) -> list[str]:
    """The help lines for hosts that apply to the asker.

    There is one each for this channel's table, this channel's tournament and the server's nights.
    """
    asker = await access.asking(club, interaction)
    channel = access.channel_of(interaction)
    table = club.table_in(channel)
    tournament = tournament_in(club, channel)
    plans = (each.plan for each in club.schedules.values())
    hosted = {
        _TABLE_HOST: table and not table.event and powers.hosts(asker, table.host),
        _TOURNAMENT_HOST: tournament and powers.hosts(asker, tournament.host),
        _NIGHT_HOST: any(
            plan.guild == interaction.guild_id and powers.hosts(asker, plan.host) for plan in plans
        ),
    }
    return [line for line, applies in hosted.items() if applies]
