"""The pages of the guided setup, and the summary that ends it."""

from datetime import timedelta
from enum import StrEnum

import discord
from discord import ButtonStyle

from bot.club.club import Club
from bot.club.servers.settings import ServerSettings
from bot.club.servers.zones import suggest_zones
from bot.store import players
from bot.store.standings import seasons
from bot.store.standings.seasons import Length, SeasonRules
from cogs.common.screens import Button, Menu, Row, Screen, control_id, rows
from cogs.common.text import first_few, lines, plain, timestamp
from cogs.game_settings.panel import settings_button
from cogs.game_settings.setting import OwnerKind
from cogs.servers.season_rules import COUNTINGS, LENGTHS, describe_rules
from cogs.tables.wording import describe_options

_MOST_BARRED_LISTED = 8


class Step(StrEnum):
    CHIPS = "chips"
    ZONE = "zone"
    SEASONS = "seasons"
    ROLES = "roles"
    CHANNELS = "channels"
    SUMMARY = "summary"


class RoleFor(StrEnum):
    """What a role is used for. Each value names a field of ServerSettings."""

    HOSTS = "host_role"
    OPENERS = "opener_role"


_TITLES = {
    Step.CHIPS: "Chips",
    Step.ZONE: "Time zone",
    Step.SEASONS: "Seasons",
    Step.ROLES: "Roles",
    Step.CHANNELS: "Channels",
}


def _role(guild: int, role: int) -> str:
    return "everyone" if role == guild else f"<@&{role}>"


def _days(settings: ServerSettings, now: float) -> str:
    text = f"A new day begins at midnight in **{settings.timezone.replace('_', ' ')}**."
    ends_at = settings.end_of_day(now)
    if ends_at != settings.midnight_in_zone(settings.day_at(now) + timedelta(days=1)):
        text += f" Today ends {timestamp(ends_at)}, so that the change of zone cuts nothing short."
    return text


def _facts(guild: int, settings: ServerSettings, rules: SeasonRules, now: float) -> dict[Step, str]:
    refills = (
        f"Below **{settings.refill_below:,}**, a player can refill to **{settings.refill_to:,}** "
        "once a day."
        if settings.refill_to
        else "There are **no refills**."
    )
    hosts = f", and {_role(guild, settings.host_role)}" if settings.host_role else ""
    openers = f"managers and {_role(guild, settings.opener_role)}" if settings.opener_role else ""
    channels = ", ".join(f"<#{channel}>" for channel in settings.table_channels)
    return {
        Step.CHIPS: f"New players start with **{settings.starting_chips:,}** chips. {refills}",
        Step.ZONE: _days(settings, now),
        Step.SEASONS: f"Seasons: {describe_rules(rules)}.",
        Step.ROLES: f"Managers are people with Manage Server{hosts}. "
        f"Tables can be opened by {openers or '**anyone**'}.",
        Step.CHANNELS: f"Tables open in {channels or '**any channel**'}, threads included.",
    }


def _controls(step: Step, settings: ServerSettings, rules: SeasonRules) -> tuple[Row, ...]:
    if step is Step.CHIPS:
        return rows([Button("Change the amounts", control_id("setup-ask", step))])
    if step is Step.ZONE:
        zones = tuple((zone.replace("_", " "), zone) for zone in suggest_zones(""))
        return rows(
            [Menu("Choose a time zone", control_id("setup-zone"), zones)],
            [Button("Type a city", control_id("setup-ask", step))],
        )
    if step is Step.SEASONS:
        return _season_controls(rules)
    if step is Step.ROLES:
        return _role_controls(settings)
    anywhere = Button("Allow any channel", control_id("setup-anywhere"))
    toggle = control_id("setup-channel", len(settings.table_channels))
    pick = Menu("Add a channel, or remove one", toggle, (), discord.ui.ChannelSelect)
    return rows([pick], [anywhere if settings.table_channels else None])


def _season_controls(rules: SeasonRules) -> tuple[Row, ...]:
    lengths = tuple((label, length.value) for length, label in LENGTHS.items())
    countings = tuple((label, counting.value) for counting, label in COUNTINGS.items())
    nights = Button("Change the number of nights", control_id("setup-ask", Step.SEASONS))
    wallets = "Carry wallets over" if rules.reset_wallets else "Reset wallets each season"
    return rows(
        [Menu("How long is a season?", control_id("setup-length"), lengths)],
        [Menu("Which tables count?", control_id("setup-counting"), countings)],
        [
            nights if rules.length is Length.NIGHTS else None,
            Button(wallets, control_id("setup-reset", not rules.reset_wallets)),
        ],
    )


def _role_controls(settings: ServerSettings) -> tuple[Row, ...]:
    def pick(placeholder: str, use: RoleFor) -> Menu:
        return Menu(placeholder, control_id("setup-role", use), (), discord.ui.RoleSelect)

    def clear(label: str, use: RoleFor) -> Button | None:
        return Button(label, control_id("setup-no-role", use)) if getattr(settings, use) else None

    return rows(
        [pick("Host role: its members are managers", RoleFor.HOSTS)],
        [pick("Let only this role open tables", RoleFor.OPENERS)],
        [clear("No host role", RoleFor.HOSTS), clear("Let anyone open tables", RoleFor.OPENERS)],
    )


def _go(label: str, step: Step, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(label, control_id("setup", step), style)


async def page(club: Club, guild: int, step: Step, is_manager: bool = True) -> Screen:
    settings = club.settings(guild)
    rules = await seasons.rules(club.database.reader, guild)
    facts = _facts(guild, settings, rules, club.clock.now())
    if step is Step.SUMMARY:
        text = lines(
            "**This server's poker settings**",
            *(f"- {fact}" for fact in facts.values()),
            f"- The usual table is {describe_options(settings.table)}.",
            await _barred(club, guild) if is_manager else "",
            "-# `/poker open` starts a game.",
            "-# `/night schedule` plans game nights, and `/season import` adds earlier results."
            if is_manager
            else "",
        )
        buttons = [_go(title, to) for to, title in _TITLES.items()]
        buttons.append(settings_button(OwnerKind.USUAL_TABLE, label="Usual table"))
        return Screen(text, rows(buttons[:3], buttons[3:]) if is_manager else ())
    steps = list(Step)
    index = steps.index(step)
    onward = "Finish" if steps[index + 1] is Step.SUMMARY else "Next"
    text = lines(
        f"**Setup, {index + 1} of {len(_TITLES)}: {_TITLES[step]}**",
        facts[step],
        f"-# Each change is saved at once. If this is right, tap {onward}.",
    )
    back = _go("Back", steps[index - 1]) if index else None
    turning = rows([back, _go(onward, steps[index + 1], ButtonStyle.primary)])
    return Screen(text, _controls(step, settings, rules) + turning)


async def _barred(club: Club, guild: int) -> str:
    barred = await players.barred(club.database.reader, guild)
    names = first_few([plain(player.name) for player in barred], _MOST_BARRED_LISTED)
    return f"- Barred: {names}." if barred else ""
