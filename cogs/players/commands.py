"""/settings: a player's own choices, the privacy policy, and deleting their data."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Choice

from bot.club.players import forgetting, registration
from bot.store.players import FORMER_PLAYER, Player
from cogs.common import access
from cogs.common.access import asker
from cogs.common.cog import Cog, route
from cogs.common.replies import reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import lines, plain


class Preference(StrEnum):
    """A setting that a player can turn on or off. Each value names a field of Player."""

    BY_DM = "by_dm"
    SILENT = "silent"
    ALWAYS_ALERT = "always_alert"
    TOP_UP = "top_up"


# For each value: what it means, and the button that chooses it.
_WORDS = {
    (Preference.BY_DM, True): ("Your cards and turns come **by DM**.", "Play by DM"),
    (Preference.BY_DM, False): (
        "You play **in the channel**: a mention calls you, and `My hand` shows your cards.",
        "Play in the channel",
    ),
    (Preference.SILENT, True): ("Your alerts are **silent**.", "Make alerts silent"),
    (Preference.SILENT, False): ("Your alerts **notify** you.", "Let alerts notify"),
    (Preference.ALWAYS_ALERT, True): ("You are alerted on **every turn**.", "Alert on every turn"),
    (Preference.ALWAYS_ALERT, False): (
        "You are alerted only when you seem to have **looked away**.",
        "Alert only when I look away",
    ),
    (Preference.TOP_UP, True): (
        "Automatic top-up is **on**: below half a buy-in, your wallet refills your stack.",
        "Turn top-up on",
    ),
    (Preference.TOP_UP, False): ("Automatic top-up is **off**.", "Turn top-up off"),
}


# The policy is shown in Discord, so that nobody has to host a web page.
_POLICY = """\
**Privacy policy**
**What I store,** to run your games and standings:
- If you use me, or a manager names you: your Discord id, names, avatar address, our DM channel's \
id, your settings and any bar.
- Your hands with all their cards, results, chip transfers and answers to invitations and calls.
- A server's settings, the ids of the channels and roles that I use, and names that it imports.
I store no chat. It is all in one database and its backups, on the computer of whoever runs me, \
until it is deleted. I send it nowhere but Discord.
**Who sees it:** members see their own server's standings, balances and shown cards, and all \
of a past day's daily deals. Managers also see wallet logs. \
Whoever runs me can read the database, cards included.
**Deleting it:**
- `/settings forget-me` erases your id, names and settings in every server. Your results stay \
unnamed. A keyed hash of your id keeps any bar, and prevents a second starting grant, an extra \
refill and a second place in a season.
- `/delete-server-data`, for someone with Manage Server, deletes all of a server's data.
- Earlier backups keep it until they are deleted. Daily ones are replaced after seven more.\
"""


def _policy(application: discord.AppInfo) -> Screen:
    team = application.team
    link = application.privacy_policy_url
    owner = (team and team.owner) or application.owner
    contact = (
        f"**Contact,** also for a copy or a correction of your data: <@{owner.id}> "
        f"(username {plain(owner.name)}), who owns this bot."
    )
    return Screen(lines(_POLICY, contact, link and f"**The owner's own policy:** <{link}>"))


def _panel(player: Player) -> Screen:
    chosen = {preference: getattr(player, preference) for preference in Preference}
    buttons = [
        Button(_WORDS[preference, not value][1], control_id("prefer", preference, not value))
        for preference, value in chosen.items()
    ]
    told = (_WORDS[choice][0] for choice in chosen.items())
    return Screen(lines("**Your settings in this server**", *told), rows(buttons))


class Personal(Cog):
    settings = app_commands.Group(name="settings", description="Your own settings")

    def start(self) -> None:
        self.club.background.run(partial(forgetting.scrub_if_owed, self.club))

    @settings.command(description="See and change how you play")
    async def show(self, interaction: Interaction) -> None:
        await reply(interaction, _panel(await asker(self.club, interaction)))

    @settings.command(name="set", description="Change a setting")
    @app_commands.describe(
        cards="Where your cards and turns come",
        silent="Alerts make no sound",
        alert_every_turn="Alert you even while you seem to be watching",
        top_up="Rebuy automatically below half a buy-in",
    )
    @app_commands.choices(
        cards=[Choice(name="By DM", value="dm"), Choice(name="In the channel", value="channel")]
    )
    async def choose(
        self,
        interaction: Interaction,
        cards: str | None = None,
        silent: bool | None = None,
        alert_every_turn: bool | None = None,
        top_up: bool | None = None,
    ) -> None:
        by_dm = None if cards is None else cards == "dm"
        panel = await self._save(
            interaction, by_dm=by_dm, silent=silent, always_alert=alert_every_turn, top_up=top_up
        )
        await reply(interaction, panel)

    @route("prefer")
    async def prefer(self, interaction: Interaction, preference: Preference, value: bool) -> None:
        await update(interaction, await self._save(interaction, **{preference.value: value}))

    async def _save(self, interaction: Interaction, **choices: bool | None) -> Screen:
        given: dict[str, Any] = {name: v for name, v in choices.items() if v is not None}
        async with self.club.change() as change:
            player = replace(await registration.enrol(change, access.person(interaction)), **given)
            await change.save_player(player)
        return _panel(player)

    @settings.command(name="forget-me", description="Remove your id and name from the bot")
    async def forget_me(self, interaction: Interaction) -> None:
        async with self.club.change() as change:
            found = await forgetting.players_to_forget(change, interaction.user.id)
        text = lines(
            "**Forget you, in every server?** This cannot be undone.",
            "- Your id, name and settings are erased. Your results stay, as "
            f"“{FORMER_PLAYER}”, so that the books balance.",
            "- You lose your wallet, and get no starting chips if you come back. "
            "If you cannot refill now, you cannot until the day is over.",
            "- If you have results this season, you get no place on the leaderboards until "
            "the next.",
            "- A keyed hash of your id is kept, to enforce those rules and any bar.",
            "- Messages already on Discord, and earlier exports and backups, do not change.",
        )
        choices = [
            Button("Forget me", control_id("forget", found[0].id), ButtonStyle.danger),
            Button("Cancel", control_id("keep-me")),
        ]
        await reply(interaction, Screen(text, rows(choices)))

    @route("forget")
    async def forget(self, interaction: Interaction, player_id: int) -> None:
        await forgetting.forget(self.club, interaction.user.id, player_id)
        await update(interaction, "You are forgotten. Playing again makes you a new player.")

    @route("keep-me")
    async def cancel(self, interaction: Interaction) -> None:
        await update(interaction, "Nothing was changed.")

    @route("privacy")
    async def show_privacy_policy(self, interaction: Interaction) -> None:
        assert self.bot.application
        await reply(interaction, _policy(self.bot.application))
