"""The /night commands."""

import datetime
from dataclasses import replace
from itertools import chain

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.club.core.ambiguity import already_settled
from bot.club.nights import planning, series
from bot.club.nights.parsing.times import MAX_TYPED, is_now
from bot.club.nights.recurrence import Repeat
from bot.club.nights.request import (
    MAX_NAME,
    RING,
    USUAL_NAME,
    PlanRequest,
    RecurrenceRequest,
)
from bot.club.nights.state import INVITE_AHEAD, Plan, Schedule, Stage
from bot.club.players import registration
from bot.club.servers.zones import MAX_ZONE_LENGTH, suggest_zones
from bot.club.tables.request import TableRequest
from bot.club.tables.seating import refuse_if_barred
from bot.club.tournaments.terms import PRESETS
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog
from cogs.common.questions import Questions, asks_if_ambiguous
from cogs.common.replies import reply
from cogs.common.screens import Screen, rows
from cogs.common.text import lines
from cogs.game_settings.options import with_table_options
from cogs.game_settings.panel import settings_button
from cogs.game_settings.setting import OwnerKind
from cogs.game_settings.table_settings import GAME, STAKES
from cogs.nights import changes, checks, choosing, panels, wording
from cogs.nights.messages import NightMessages
from cogs.tournaments.wording import duration

Words = Range[str, 1, MAX_TYPED]
Name = Range[str, 1, MAX_NAME]
Zone = Range[str, 1, MAX_ZONE_LENGTH]
Which = Range[str, 1, choosing.MAX_CHOICE]

_WHICH = "Which night, if there are several"
_DESCRIPTIONS = {
    "day": "Such as fri, last friday, tomorrow or 6 March",
    "time": "Such as 8pm or 20:00",
    "timezone": "A city, such as new york",
    "repeat": "How often. A day of the week is weekly, unless you say",
    "name": "What to call it",
    "length": "Such as 3h or 90 min, or none",
    "role": "Invitations mention this role",
}
_REPEATS = [Choice(name=repeat.capitalize(), value=repeat.value) for repeat in Repeat]
_FORMATS = [
    Choice(name="Ring game or mix", value=RING),
    *(
        Choice(name=f"Tournament, {speed}: about {duration(minutes)}", value=speed.value)
        for speed, (minutes, _) in PRESETS.items()
    ),
]


async def _complete_zone(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=label, value=zone) for zone, label in suggest_zones(typed).items()]


async def _confirm(interaction: Interaction, schedule: Schedule, text: str) -> None:
    """Confirm a change, publicly only in the night's own channel.

    People in another channel may not be allowed to see the night.
    """
    await reply(interaction, text, public=checks.is_in_its_channel(interaction, schedule.plan))


class NightCommands(Cog):
    group = app_commands.Group(name="night", description="Game nights that run themselves")

    def __init__(
        self,
        bot: PokerBot,
        questions: Questions,
        chooser: choosing.NightChooser,
        messages: NightMessages,
    ) -> None:
        super().__init__(bot)
        self.questions, self._chooser, self._messages = questions, chooser, messages

    async def _complete_night(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._chooser.schedule_choices(interaction, typed)

    async def _hosted(self, interaction: Interaction, named: str | None) -> Schedule:
        schedule = await self._chooser.choose_schedule(interaction, named)
        await access.require_host(self.club, interaction, schedule.plan.host, "night")
        return schedule

    def _find_date(
        self,
        interaction: Interaction,
        schedule: Schedule,
        typed: str | None,
        skipped_first: bool = False,
    ) -> datetime.date:
        with already_settled(night=f"#{schedule.id}"):
            return series.find(
                self.club, schedule, typed, self.questions.typed_at(interaction), skipped_first
            )

    @group.command(description="Set up a game night")
    @app_commands.describe(
        **_DESCRIPTIONS
        | {
            "time": "Such as 8pm, 20:00 or now",
            "timezone": "A city, such as new york, if not the server's time zone",
        },
        starting="The first date, if not the next",
        format="A ring game, unless you say",
    )
    @app_commands.choices(repeat=_REPEATS, format=_FORMATS)
    @app_commands.autocomplete(timezone=_complete_zone)
    @with_table_options(GAME, STAKES)
    @asks_if_ambiguous
    async def schedule(
        self,
        interaction: Interaction,
        day: Words,
        time: Words,
        timezone: Zone | None = None,
        repeat: str | None = None,
        starting: Words | None = None,
        name: Name | None = None,
        format: str | None = None,
        length: Words | None = None,
        role: discord.Role | None = None,
        *,
        table: TableRequest,
    ) -> None:
        access.require_may_open(self.club, interaction)
        await checks.require_may_plan(self.club, interaction)
        guild, channel = access.guild_of(interaction), access.channel_of(interaction)
        zone = timezone or self.club.settings(guild).timezone
        when = RecurrenceRequest(
            self.questions.typed_at(interaction), day, time, zone, repeat, starting
        )
        if not timezone and not when.is_once_and_now:
            checks.require_server_zone(self.club, guild)
        recurrence = when.read(self.club.clock.now())
        table = replace(table, counts=access.is_manager(self.club, interaction))
        request = PlanRequest(
            table, name, format, length, checks.role_id(self.club, interaction, role)
        )
        self.bot.channels.reopen(channel)
        async with self.club.change() as change:
            host = await registration.enrol(change, access.person(interaction))
            refuse_if_barred(host)
            usual = Plan(guild, channel, host.id, USUAL_NAME, self.club.settings(guild).table)
            schedule = await planning.add(change, request.over(usual), recurrence)
            if is_now(time):
                await planning.open_now(change, schedule, recurrence.first)
            zone_note = await checks.give_server_a_zone(
                self.club, change, interaction, recurrence.zone
            )
        notes = chain(checks.warnings(self.bot, interaction, schedule.plan, role), zone_note)
        ending = lines(
            wording.overlap_warning(self.club, schedule),
            wording.MUST_BE_RUNNING if series.coming(self.club, schedule) else None,
        )
        text = wording.confirmation(self.club, schedule, "scheduled", notes, ending)
        # An invitation that follows at once has its own Manage button.
        is_near = recurrence.moment(recurrence.first) - INVITE_AHEAD <= self.club.clock.now()
        manage = None if is_near else panels.manage_button(self.club, schedule)
        if tonight := panels.open_ring_night(self.club, schedule):
            settings = settings_button(OwnerKind.OPEN_NIGHT, tonight.id)
        else:
            settings = settings_button(OwnerKind.NIGHT, schedule.id)
        await reply(interaction, Screen(text, rows([manage, settings])), public=True)

    @group.command(description="Change a night's day, time, name or length, from its next date on")
    @app_commands.describe(**_DESCRIPTIONS, night=_WHICH, mention="False stops mentioning the role")
    @app_commands.choices(repeat=_REPEATS)
    @app_commands.autocomplete(timezone=_complete_zone, night=_complete_night)
    @asks_if_ambiguous
    async def edit(
        self,
        interaction: Interaction,
        night: Which | None = None,
        day: Words | None = None,
        time: Words | None = None,
        timezone: Zone | None = None,
        repeat: str | None = None,
        name: Name | None = None,
        length: Words | None = None,
        role: discord.Role | None = None,
        mention: bool = True,
    ) -> None:
        chosen = await self._hosted(interaction, night)
        role_id = checks.role_id(self.club, interaction, role)
        request = PlanRequest(TableRequest(), name, length=length, role=role_id)
        when = RecurrenceRequest(self.questions.typed_at(interaction), day, time, timezone, repeat)
        schedule, notes = await changes.edit(
            self.club, interaction, chosen.id, request, when, drops_role=not mention
        )
        warnings = checks.warnings(self.bot, interaction, schedule.plan, role)
        text = wording.confirmation(self.club, schedule, "changed", warnings, notes)
        await _confirm(interaction, schedule, text)

    @group.command(description="Move one date, or bring back a skipped one")
    @app_commands.describe(
        day="The new day",
        time="The new time, or now",
        date="The date to move, if not the next",
        night=_WHICH,
    )
    @app_commands.autocomplete(night=_complete_night)
    @asks_if_ambiguous
    async def move(
        self,
        interaction: Interaction,
        day: Words | None = None,
        time: Words | None = None,
        date: Words | None = None,
        night: Which | None = None,
    ) -> None:
        chosen = await self._hosted(interaction, night)
        old_day = self._find_date(interaction, chosen, date, skipped_first=not (day or time))
        typed_at = self.questions.typed_at(interaction)
        schedule, moved = await changes.move(self.club, chosen.id, old_day, day, time, typed_at)
        overlap = wording.overlap_warning(self.club, schedule, old_day)
        text = lines(moved, wording.next_dates(self.club, schedule), overlap)
        await _confirm(interaction, schedule, text)

    @group.command(description="Skip one date")
    @app_commands.describe(date="The date to skip, if not the next", night=_WHICH)
    @app_commands.autocomplete(night=_complete_night)
    @asks_if_ambiguous
    async def skip(
        self, interaction: Interaction, date: Words | None = None, night: Which | None = None
    ) -> None:
        chosen = await self._hosted(interaction, night)
        day = self._find_date(interaction, chosen, date)
        schedule, skipped = await changes.skip(self.club, chosen.id, day)
        await _confirm(
            interaction, schedule, lines(skipped, wording.next_dates(self.club, schedule))
        )

    @group.command(name="list", description="This server's nights and their next dates")
    async def list_nights(self, interaction: Interaction) -> None:
        schedules = await self._chooser.schedules_in(interaction)
        asker = await access.asking(self.club, interaction)
        for page in await panels.list_pages(self.club, schedules, asker):
            await reply(interaction, page)

    @group.command(description="Bring the night's message to the bottom of its channel")
    async def show(self, interaction: Interaction) -> None:
        await self._show(interaction)

    @asks_if_ambiguous
    async def _show(self, interaction: Interaction, *, night: str | None = None) -> None:
        chosen = await self._chooser.choose_night(interaction, night, Stage.OPEN, Stage.INVITED)
        self._messages.move_to_bottom(chosen)
        if interaction.channel_id == chosen.plan.channel:
            await reply(interaction, "Here it is.")
        else:
            await reply(interaction, f"It is at the bottom of <#{chosen.plan.channel}>.")
