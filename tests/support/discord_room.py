"""The real bot, cogs, SQLite and Pillow in a simulated Discord. Only this file knows simcord."""

import logging
from contextlib import asynccontextmanager
from unittest.mock import AsyncMock, patch

import discord
import simcord

from bot.club.opening import open_club
from cogs.catalog import build_bot
from cogs.common.client import Tuning
from cogs.common.tap_guard import GuardSeconds
from cogs.owner import profile
from tests.support.clock import ManualClock
from tests.support.decks import StackedRandom
from tests.support.settings_panel import as_typed

UNPACED = Tuning(
    1_000_000,
    table_gap=0,
    token_gap=0,
    tokenless_gap=0,
    edit_delay=0,
    tap_guard=GuardSeconds(0, 0, 0),
    new_dms_at_once=1_000_000,
)


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    """The buttons that can be clicked."""
    return [c["label"] for c in controls(message) if "label" in c and not c.get("disabled")]


def card_labels(message):
    return [label for label in labels(message) if len(label) <= 3 and label[-1] in "♣♦♥♠"]


def said(result):
    """All the text that an interaction was answered with."""
    return "\n".join(m.content for m in [result.response, *result.followups] if m)


def shown(message):
    """A message's text, and the description of its picture."""
    return "\n".join([message.content, *(each.description for each in message.attachments)])


def button_rows(message):
    """From the bottom up, with the disabled buttons in brackets."""
    return [
        [f"[{each.label}]" if each.disabled else each.label for each in row.children]
        for row in reversed(message.components)
    ]


def form_fields(result):
    """What each field of the form that was opened holds."""
    fields = [row["component"] for row in result.modal["components"]]
    return {
        field["custom_id"]: next(
            (option["value"] for option in field.get("options", ()) if option.get("default")),
            field.get("value") or "",
        )
        for field in fields
    }


def ends_in(club, seconds):
    return f"ends <t:{int(club.clock.now()) + seconds}:R>"


def last_move(room):
    table = room.table()
    log = table.deal.hand.log if table.deal else table.last.record.log
    move = [action for action in log if action.kind != "return"][-1]
    return move.kind, (table.deal or table.last).marks[-1]


class Member:
    def __init__(self, room, actor):
        self.room, self.actor = room, actor
        self.id, self.name = actor.id, actor.name

    @property
    def player(self):
        """Our id for them, once they have used the bot."""
        known = self.room.club.players.values()
        return next(p.id for p in known if (p.guild, p.user) == (self.actor.guild.id, self.id))

    async def slash(self, command, /, channel=None, **options):
        options = {k: v.actor if isinstance(v, Member) else v for k, v in options.items()}
        return await self.actor.slash(channel or self.room.channel, command, **options)

    async def open(self, command, /, channel=None, **options):
        """Run a command with the options that it has, and set the others in its Settings panel.

        Give the command's result, or the panel's if it was used.
        """
        found = next(c for c in self.room.bot.tree.walk_commands() if c.qualified_name == command)
        own = {name: options.pop(name) for name in [*options] if found.get_parameter(name)}
        result = await self.slash(command, channel, **own)
        if not options:
            return result
        panel = await self.click("Settings", channel=channel or self.room.channel)
        return await self.change_settings(panel.response, **options)

    async def change_settings(self, panel, /, **settings):
        """Fill in each form that has any of these. Give the last result, or the first refusal."""
        for button in controls(panel):
            if settings and ":game-settings-ask:" in button["custom_id"]:
                form = await self.click(button["label"], panel)
                fields = form_fields(form)
                if given := {name: settings.pop(name) for name in fields if name in settings}:
                    result = await self.fill_in(form, **given)
                    if button["label"] not in labels(result.response):
                        return result
        assert not settings, f"The panel has no {list(settings)}"
        return result

    async def fill_in(self, form, /, **changes):
        """Submit a form with these fields changed, and the others as they were."""
        values = form_fields(form) | {name: as_typed(value) for name, value in changes.items()}
        fields = [row["component"] for row in form.modal["components"]]
        menus = {
            each["custom_id"]: [values[each["custom_id"]]] for each in fields if "options" in each
        }
        return await self.submit(form, **values | menus)

    async def set_up_server(self, **settings):
        """Use the pages of `/server setup`. Give the last result."""

        async def page(title):
            return (await self.click(title, (await self.slash("server show")).response)).response

        if chips := {
            name: settings.pop(name) for name in ("starting", "refill") if name in settings
        }:
            result = await self.fill_in(await self.click("Change", await page("Chips")), **chips)
        if zone := settings.pop("zone", None):
            result = await self.submit(await self.click("Type", await page("Time zone")), zone=zone)
        for use, role in settings.items():
            result = await self.select(await page("Roles"), role, custom_id=f"td:setup-role:{use}")
        return result

    async def set_usual_table(self, **settings):
        summary = (await self.slash("server show")).response
        panel = (await self.click("Usual table", summary)).response
        return await self.change_settings(panel, **settings)

    def dms(self):
        return self.actor.user.dm_channel.history(viewer=self.actor.user)

    def sees(self, channel=None):
        """The channel as they see it, private replies included."""
        return (channel or self.room.channel).history(viewer=self.actor)

    def find(self, label, channel=None):
        """The newest message, in their DMs or else the channel, with such a button."""
        for messages in (self.dms, lambda: self.sees(channel))[channel is not None :]:
            for message in reversed(messages()):
                if any(found.startswith(label) for found in labels(message)):
                    return message
        return None

    async def click(self, label, message=None, channel=None):
        """Click the button with this label, or else the first that starts with it or them."""
        message = message or self.find(label, channel)
        assert message, f"{self.name} sees no {label} button"
        fitting = [found for found in labels(message) if found.startswith(label)]
        full = label if label in fitting else fitting[0]
        return await self._as(message).click(message, label=full)

    async def select(self, message, *values, custom_id=None):
        return await self._as(message).select(message, values, custom_id=custom_id)

    async def submit(self, form, in_dm=False, **values):
        return await (self.actor.user if in_dm else self.actor).submit_modal(form, values)

    def _as(self, message):
        channel = getattr(message, "channel_id", None) or message.channel.id
        return self.actor.user if channel == self.actor.user.dm_channel.id else self.actor

    def close_dms(self):
        path = f"/channels/{self.actor.user.dm_channel.id}/messages"
        self.room.env.inject_error("POST", path, status=403, code=50007, times=None)


class Room:
    """One server with a `#poker` channel."""

    def __init__(self, database, tuning=UNPACED):
        self.database, self.tuning = database, tuning
        self.clock, self.rng = ManualClock(), StackedRandom()
        self.members = []

    async def _new_bot(self):
        self.club = await open_club(self.database, self.clock, self.rng)
        # Suits stay plain text here, which is easier to read. The stand-in has the emojis.
        with patch("cogs.common.suit_emojis.upload_missing", AsyncMock()):
            self.bot = build_bot(self.club, self.tuning)
        # simcord cannot edit an application.
        await self.bot.remember(profile.DONE, "yes")
        return self.bot

    def _furnish(self, env):
        self.env = env
        self.guild = env.create_guild("Home")
        self.channel = self.guild.create_text_channel("poker")

    def member(self, name, manager=False, guild=None, roles=(), nick=None):
        guild = guild or self.guild
        if manager:
            permissions = discord.Permissions(manage_guild=True)
            roles = [*roles, guild.create_role("Managers", permissions=permissions)]
        actor = guild.add_member(self.env.create_user(name), roles=roles, nick=nick)
        self.members.append(Member(self, actor))
        return self.members[-1]

    async def settle(self):
        await self.env.settle()
        # simcord waits only for work that one of its own events began.
        await self.club.background.idle()

    async def wait(self, seconds):
        """Let time pass, with every timer firing in order."""
        await self.clock.advance(seconds, self.settle)

    async def restart(self, down_for=0):
        await self.settle()
        await self.club.close()
        self.clock.skip(down_for)
        await self.env.restart_bot(await self._new_bot())
        await self.settle()

    def table(self, channel=None):
        return self.club.table_in((channel or self.channel).id)

    def to_act(self, channel=None):
        user = self.club.player(self.table(channel).actor.player).user
        return next(member for member in self.members if member.id == user)

    async def seat(self, *names, deal=True, channel=None, **options):
        """Open a table, seat new members in order and deal. The first has the button."""
        members = [self.member(name) for name in names]
        await members[0].open("poker open", channel, **options)
        for member in members:
            await member.click("Join", channel=channel or self.channel)
        if deal:
            await members[0].click("Deal", channel=channel or self.channel)
        return members

    async def act(self, *moves, channel=None):
        """Whoever is to act clicks each of these labels in turn."""
        for label in moves:
            await self.to_act(channel).click(label)

    async def check_down(self, channel=None):
        """Check, call and stand pat to the end of the hand."""
        number = self.table(channel).hands_dealt
        while (table := self.table(channel)) and table.deal and table.hands_dealt == number:
            await self.act(("Check", "Call", "Stand pat"), channel=channel)


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(self.format(record))


@asynccontextmanager
async def open_room(database, tuning=UNPACED):
    """An error that the bot only logs fails the test, unless it clears `room.errors`."""
    room, errors = Room(database, tuning), _Errors()
    room.errors = errors.seen
    logging.getLogger().addHandler(errors)
    env = simcord.Env(await room._new_bot(), settle_timeout=20)
    try:
        await env.start()
        room._furnish(env)
        await room.settle()
        yield room
    finally:
        await env.shutdown()
        logging.getLogger().removeHandler(errors)
        await room.club.close()
    assert not errors.seen, "\n".join(errors.seen)
