"""The privacy policy, shown in Discord so that nobody has to host a web page."""

import discord
from discord import Interaction

from cogs.common.cog import Cog, route
from cogs.common.replies import reply
from cogs.common.screens import Screen
from cogs.common.text import lines, plain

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
unnamed, and a keyed hash of your id prevents a second starting grant and keeps any bar.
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


class Privacy(Cog):
    @route("privacy")
    async def show(self, interaction: Interaction) -> None:
        assert self.bot.application
        await reply(interaction, _policy(self.bot.application))
