"""The checks of `tripledraw doctor` and `/owner`.

They change nothing, and use none of the day's gateway logins.
"""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord

from bot.errors import UserError, quoted
from bot.store import backup, checks, meta, server_deletion, upkeep
from bot.store.files import cannot_use, stop_marker
from bot.store.reports import report_on
from cogs.common import portal
from cogs.common.channel_access import PERMISSION_NAMES, PERMISSIONS, missing_permissions
from cogs.common.client import DMS_BARRED, Client
from cogs.live_test.findings import DMS_ARE_BARRED, Finding, Verdict

CLOCK_TOLERANCE_SECONDS = 10
SERVERS_A_PAGE = 200


async def of_storage(path: Path) -> list[Finding]:
    """The findings about the database, its backups and its disk."""
    findings = await asyncio.to_thread(list, _storage(path))
    # A database that is missing, old or damaged has been named above.
    with suppress(UserError):
        async with report_on(path) as sql:
            if await meta.read(sql, DMS_BARRED):
                findings.append(Finding(Verdict.FIX, "DMs", DMS_ARE_BARRED))
    if os.path.exists(stop_marker(path)):  # noqa: PTH110 (it must not raise)
        remedy = f"to play on it, press Use this copy in `/owner`, or delete {stop_marker(path)}"
        findings.append(Finding(Verdict.NOTE, "Play", f"This copy is stopped: {remedy}"))
    return findings


def _storage(path: Path) -> Iterator[Finding]:
    try:
        checks.refuse_an_old_sqlite()
        with checks.explained(path):
            nearest = next(each for each in (path, *path.parents) if each.exists())
            if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
                raise cannot_use(path, f"{nearest} cannot be written to")
            size = path.stat().st_size if nearest == path else 0
            version = checks.check_whole(path) if nearest == path else 0
            free = shutil.disk_usage(nearest).free
    except UserError as refusal:
        yield Finding(Verdict.FIX, "Database", str(refusal))
        return
    if not version:
        yield Finding(Verdict.OK, "Database", f"{path} will be made at the first start.")
    else:
        later = " The next start updates it." if version < checks.newest_version() else ""
        yield Finding(Verdict.OK, "Database", f"{path} is sound ({size / 1e6:,.1f} MB).{later}")
        if backups := upkeep.daily_backups(path):
            yield Finding(Verdict.OK, "Backups", f"The newest is {backups[-1]}")
        else:
            yield Finding(Verdict.NOTE, "Backups", "None yet. The running bot makes one each day.")
    room = f"{free / 1e6:,.0f} MB free"
    if free > size + backup.ROOM_LEFT_FOR_PLAY:
        yield Finding(Verdict.OK, "Disk", f"{room}.")
    else:
        yield Finding(Verdict.FIX, "Disk", f"{room} is too little for a backup: make room.")


async def of_discord(
    client: Client, application: discord.AppInfo, database: Path
) -> AsyncIterator[Finding]:
    """The findings about the application and its servers. The client must have logged in."""
    stored_servers: set[int] = set()
    with suppress(UserError):
        async with report_on(database) as sql:
            stored_servers = set(await server_deletion.servers(sql))
    logins = (await client.http.get_bot_gateway())[2]["remaining"]
    guilds = await _permissions_by_server(client)
    yield Finding(Verdict.OK, "Token", f"Discord knows it as {quoted(str(client.user))}.")
    if (seconds_ahead := client.seconds_ahead_of_discord()) is not None:
        yield clock_finding(seconds_ahead)
    for finding in _application(application, logins):
        yield finding
    link = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    if not guilds:
        yield Finding(Verdict.FIX, "Servers", f"The bot is in none: add it with {link}")
    for guild, name, held in guilds:
        finding = _server(name, held, link)
        yield finding
        if finding.verdict is not Verdict.FIX and not held.administrator:
            yield _channels(name, await _lacking_by_channel(client, guild))
    for left in sorted(stored_servers - {guild for guild, _, _ in guilds}):
        remedy = f"unless it is going back, run `tripledraw delete-server {left}`"
        text = f"The bot has left it, but still holds its data: {remedy}."
        yield Finding(Verdict.NOTE, f"Server {left}", text)


async def _permissions_by_server(
    client: discord.Client,
) -> list[tuple[int, str, discord.Permissions]]:
    """Each server's id and name, with the bot's permissions, which discord.py's listing drops."""
    guilds: list[Any] = []
    while True:
        after = guilds[-1]["id"] if guilds else None
        page = await client.http.get_guilds(SERVERS_A_PAGE, after=after)
        guilds += page
        # Discord allows one of these requests a second, so none is made for an empty page.
        if len(page) < SERVERS_A_PAGE:
            break
    return [(int(g["id"]), g["name"], discord.Permissions(int(g["permissions"]))) for g in guilds]


async def _lacking_by_channel(client: discord.Client, guild_id: int) -> list[tuple[str, list[str]]]:
    """The name of each text channel that the bot can see, with the permissions it lacks there."""
    assert client.user
    guild = await client.fetch_guild(guild_id, with_counts=False)
    me, channels = await asyncio.gather(guild.fetch_member(client.user.id), guild.fetch_channels())
    text = [channel for channel in channels if isinstance(channel, discord.TextChannel)]
    held = [(channel.name, channel.permissions_for(me)) for channel in text]
    # Discord leaves out a channel that the bot cannot see, or else hides its name.
    return [(name, missing_permissions(p, in_thread=False)) for name, p in held if p.view_channel]


def clock_finding(seconds_ahead: float) -> Finding:
    if abs(seconds_ahead) <= CLOCK_TOLERANCE_SECONDS:
        return Finding(Verdict.OK, "Clock", "It agrees with Discord's.")
    return Finding(
        Verdict.FIX,
        "Clock",
        f"It is {abs(seconds_ahead):,.0f} seconds {'fast' if seconds_ahead > 0 else 'slow'}, which "
        "upsets countdowns and game nights: have this computer set its time automatically.",
    )


def _application(application: discord.AppInfo, logins_left: int) -> Iterator[Finding]:
    if application.interactions_endpoint_url:
        yield Finding(Verdict.FIX, "Clicks", portal.INTERACTIONS_URL_IS_SET)
    else:
        yield Finding(Verdict.OK, "Clicks", "No Interactions Endpoint URL diverts them.")
    if application.bot_require_code_grant:
        remedy = f"turn off Requires OAuth2 Code Grant at {portal.ADDRESS} (Bot)"
        yield Finding(Verdict.FIX, "Invite link", f"It cannot work until you {remedy}.")
    if application.bot_public:
        remedy = "set Install Link to None (Installation), then turn off Public Bot (Bot)"
        text = f"Anyone can add it to a server. To keep it yours, at {portal.ADDRESS} {remedy}."
        yield Finding(Verdict.NOTE, "Public bot", text)
    if not application.privacy_policy_url:
        remedy = f"publish docs/privacy.md and enter its address at {portal.ADDRESS}"
        text = f"`/help` shows one, but the bot's profile links to none. To add a link, {remedy}"
        yield Finding(Verdict.NOTE, "Privacy policy", f"{text} (General Information).")
    if logins_left <= portal.SPREAD_THE_LAST_LOGINS:
        cause = "the bot keeps restarting, and its log says why"
        yield Finding(Verdict.FIX, "Logins", f"Only {logins_left} are left today: {cause}.")


def _server(name: str, held: discord.Permissions, link: str) -> Finding:
    subject = f"Server {quoted(name)}"
    lacking = [words for flag, words in PERMISSION_NAMES.items() if not getattr(held, flag)]
    if held.administrator or not lacking:
        return Finding(Verdict.OK, subject, "The bot's roles have every permission that it needs.")
    verdict = Verdict.FIX if missing_permissions(held, in_thread=False) else Verdict.NOTE
    remedy = f"grant that in Server Settings, Roles, or add the bot again with {link}"
    return Finding(verdict, subject, f"The bot's roles lack {', '.join(lacking)}: {remedy}")


def _channels(server: str, lacking: list[tuple[str, list[str]]]) -> Finding:
    subject = f"Channels of {quoted(server)}"
    if usable := sum(not missing for _, missing in lacking):
        text = f"A table can run in {usable} of the {len(lacking)} that the bot can see."
        return Finding(Verdict.OK, subject, text)
    if not lacking:
        remedy = "in the one for poker, allow it View Channel under Edit Channel, Permissions"
        return Finding(Verdict.FIX, subject, f"The bot can see no text channel: {remedy}.")
    name, missing = min(lacking, key=lambda channel: len(channel[1]))
    remedy = f"in {quoted(name)}, allow it {', '.join(missing)} under Edit Channel, Permissions"
    return Finding(Verdict.FIX, subject, f"No text channel lets the bot run a table: {remedy}.")
