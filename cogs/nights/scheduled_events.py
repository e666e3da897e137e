"""A night's entry in the server's list of events.

Discord has no nonce for an event, so we look for one that may exist before we make it again.
"""

import logging
from collections.abc import Iterator
from datetime import UTC, date, datetime
from itertools import islice
from typing import Any

import discord

from bot.club.nights import series
from bot.club.nights.state import Night, Stage, nights_of
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog
from cogs.common.failures import describe_failure, is_transient
from cogs.common.retrying import RetryingJobs
from cogs.common.send_queue import Priority
from cogs.nights import wording
from cogs.nights.invitation import channel_url

log = logging.getLogger(__name__)

# Saved in place of an event's id when it was refused or deleted. None means that none was tried.
NO_EVENT = 0


def may_create_events(bot: PokerBot, guild_id: int) -> bool:
    """Whether the bot has Create Events in a server. If that is unknown, assume so and try."""
    guild = bot.get_guild(guild_id)
    return not (guild and guild.me) or guild.me.guild_permissions.create_events


def is_public(channel: object) -> bool:
    """Whether @everyone can view a channel or thread.

    Only a night in such a channel gets a scheduled event, because every member can see those.
    """
    if isinstance(channel, discord.Thread):
        return not channel.is_private() and is_public(channel.parent)
    if not isinstance(channel, discord.abc.GuildChannel):
        return False
    return channel.permissions_for(channel.guild.default_role).view_channel


class ScheduledEvents(Cog):
    def start(self) -> None:
        self._updaters = RetryingJobs(self.club.background, self._update)
        # Discord lets us list a server's events once in ten seconds, so we look only for those
        # that an earlier attempt may have made. Each is a schedule's id and a day.
        self._perhaps_made = set(self._left_by_an_earlier_run())
        self.club.nights.follow(self._changed)

    def _left_by_an_earlier_run(self) -> Iterator[tuple[int, date]]:
        for schedule in self.club.schedules.values():
            nights = nights_of(self.club, schedule)
            # A restored backup can be older than the next night.
            days = [night.day for night in nights if night.scheduled_event is None]
            for day in days if nights else islice(schedule.dates(), 1):
                yield schedule.id, day

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._check_nights_in(guild)

    @Cog.listener()
    async def on_guild_channel_update(self, _: object, now: discord.abc.GuildChannel) -> None:
        self._check_nights_in(now.guild)

    def _check_nights_in(self, guild: discord.Guild) -> None:
        for night in self.club.nights.values():
            if night.plan.guild == guild.id and self._is_out_of_date(night):
                self._updaters.request(night.id)

    def _changed(self, night: Night) -> None:
        # When one night ends or is moved, another can become the next.
        schedule = self.club.schedules.get(night.schedule)
        for each in night, *(series.nights_ahead(self.club, schedule) if schedule else ()):
            if self._is_out_of_date(each):
                self._updaters.request(each.id)

    def _is_out_of_date(self, night: Night) -> bool:
        if not night.is_ahead:
            return night.is_over and bool(night.scheduled_event)
        if night.starts_at <= self.club.clock.now():
            # Discord refuses an event in the past.
            return False
        guild = self.bot.get_guild(night.plan.guild)
        if guild is None or guild.unavailable:
            # We cannot tell who sees its channel until the server is available.
            return False
        channel = guild.get_channel_or_thread(night.plan.channel)
        if night.scheduled_event and channel and not is_public(channel):
            return True
        if night.scheduled_event is not None:
            return bool(night.scheduled_event) and night.event_revision != night.revision
        schedule = self.club.schedules.get(night.schedule)
        is_next = schedule is not None and series.is_next(self.club, schedule, night.starts_at)
        return is_next or night.stage is Stage.INVITED

    async def _update(self, night_id: int) -> None:
        """Create, edit or delete the night's Discord scheduled event, if it is out of date."""
        night = self.club.nights.get(night_id)
        if night is None or not self._is_out_of_date(night):
            return
        event = NO_EVENT
        try:
            if may_create_events(self.bot, night.plan.guild):
                event = await self._apply(night)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            log.info("Discord refused a night's event: %s", describe_failure(error))
        async with self.club.change() as change:
            # It may have been called off while its event was being made.
            draft = await change.draft_even_if_inactive(Night, night_id)
            draft.scheduled_event, draft.event_revision = event, night.revision
        self._perhaps_made.discard((night.schedule, night.day))

    async def _apply(self, night: Night) -> int:
        # The requests go by id, since discord.py caches no events without their intent.
        http, guild = self.bot.http, night.plan.guild
        await self.bot.send_queue.wait(Priority.TABLE)
        if night.is_over or not is_public(await self._channel_of(night)):
            if night.scheduled_event:
                await http.delete_scheduled_event(guild, night.scheduled_event)
            return NO_EVENT
        if not night.scheduled_event:
            return await self._find(night) or await self._create(night)
        await http.edit_scheduled_event(guild, night.scheduled_event, **_details(night))
        return night.scheduled_event

    async def _channel_of(self, night: Night) -> object:
        # discord.py forgets a thread once it is archived.
        channel = night.plan.channel
        return self.bot.get_channel(channel) or await self.bot.fetch_channel(channel)

    async def _find(self, night: Night) -> int | None:
        if (night.schedule, night.day) not in self._perhaps_made:
            return None
        bot = self.bot
        for event in await bot.http.get_scheduled_events(night.plan.guild, with_user_count=False):
            is_ours = bot.user and int(event.get("creator_id") or 0) == bot.user.id
            if is_ours and _is_for(event, night):
                return int(event["id"])
        await bot.send_queue.wait(Priority.TABLE)
        return None

    async def _create(self, night: Night) -> int:
        self._perhaps_made.add((night.schedule, night.day))
        made = await self.bot.http.create_guild_scheduled_event(
            night.plan.guild,
            entity_type=discord.EntityType.external.value,
            privacy_level=discord.PrivacyLevel.guild_only.value,
            entity_metadata={"location": channel_url(night)},
            **_details(night),
        )
        return int(made["id"])


def _details(night: Night) -> dict[str, Any]:
    start, end = (datetime.fromtimestamp(moment, UTC).isoformat() for moment in night.span)
    return {
        "name": night.plan.name,
        "description": f"{wording.game(night.plan)}\nAnswer in <#{night.plan.channel}>.",
        "scheduled_start_time": start,
        "scheduled_end_time": end,
    }


def _is_for(event: Any, night: Night) -> bool:
    starts_at = datetime.fromisoformat(event["scheduled_start_time"]).timestamp()
    location = (event.get("entity_metadata") or {}).get("location")
    return (starts_at, location) == (night.starts_at, channel_url(night))
