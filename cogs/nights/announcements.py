"""The wording of game nights' announcements. One that is no longer true is not sent."""

from typing import assert_never

from bot.club.nights.announcements import (
    LastOrbit,
    LobbyOpened,
    NightAnnouncement,
    NightBackOn,
    NightBlocked,
    NightCalledOff,
    NightMissed,
    NightMoved,
    NightRecap,
    NightReminder,
    NightRestored,
    PlanChanged,
    RegularsAsked,
    WaitingListCleared,
)
from bot.club.nights.state import Night, Stage
from bot.club.tables.balancing import WhyNoThreads
from bot.club.tables.state import Event
from cogs.common.cog import Cog
from cogs.common.mentions import mentioning
from cogs.common.screens import Row, Screen, rows
from cogs.common.text import counted, lines, timestamp
from cogs.common.threads import NO_THREADS_BECAUSE
from cogs.game_settings.wording import changes
from cogs.nights.invitation import answer_buttons
from cogs.nights.settings import values_of
from cogs.nights.status import join_button
from cogs.nights.wording import game, title, when
from cogs.standings.session_recap import night_recap


class NightAnnouncements(Cog):
    async def cog_load(self) -> None:
        self.bot.announcer.add_wording(NightAnnouncement, self.word)

    async def word(self, announcement: NightAnnouncement, _guild: int) -> Screen | None:
        if isinstance(announcement, LastOrbit):
            hands = counted(announcement.hands, "more hand")
            return Screen(f"**Last orbit:** {hands} at this table, then the night's recap.")
        night = await self.club.nights.find(announcement.night)
        name = title(night.plan)
        # These messages are never edited, so their words must fit "5 minutes ago" too.
        start, date = when(night.starts_at), timestamp(night.starts_at, "F")
        match announcement:
            case RegularsAsked(_, players):
                text = f"You played last time. Joining us for {name} on {start}?"
                return await self._asking(night, players, text)
            case NightReminder(_, players):
                text = f"Reminder: {name}. Start time: {start}."
                return await self._asking(night, players, text)
            case NightMoved(_, players):
                text = f"{name} has moved to {start}. Does your answer stand?"
                return await self._asking(night, players, text)
            case PlanChanged(_, before):
                changed = changes(values_of(before), values_of(night.plan))
                text = lines(f"The settings of {name} have changed:", changed)
                return Screen(text) if changed and night.is_ahead else None
            case NightBackOn(_, players):
                text = f"{name} is back on, {start}. Your answer stands."
                return await self._mentioning(players, text) if night.is_ahead else None
            case NightCalledOff(_, players):
                return await self._mentioning(players, f"{name} of {date} is off.")
            case WaitingListCleared(_, players):
                text = f"{name} now costs more: {game(night.plan)}. To play, **Join** again."
                join = rows([join_button(night)])
                return None if night.is_over else await self._mentioning(players, text, *join)
            case LobbyOpened(_, players, starts_at):
                if not (lobby := self.club.tournaments.get(night.tournament or 0)):
                    return None
                where = "" if lobby.channel == night.plan.channel else f" in <#{lobby.channel}>"
                start = when(lobby.starts_at or starts_at)
                text = f"{name} is open{where}. **Join** enters you. Start time: {start}."
                return await self._mentioning(players, text) if players else Screen(text)
            case NightRestored():
                return Screen(
                    f"{name} was not missed after all: the date on the bot's machine was wrong. "
                    "Its dates and answers stand, and `/night list` shows what is next."
                )
            case NightMissed() if night.stage is not Stage.MISSED:
                return None
            case NightMissed(_, earlier):
                also = f", like {counted(earlier, 'night')} before it" if earlier else ""
                return Screen(
                    f"{name} of {date} was missed{also}: the bot was not running or could not "
                    "reach Discord. `/night list` shows what is next."
                )
            case NightBlocked():
                why = NO_THREADS_BECAUSE[night.no_threads or WhyNoThreads.REFUSED]
                return Screen(
                    f"{name} could not open. This channel already has a tournament, and {why}. "
                    "`/tournament lobby` shows that tournament."
                )
            case NightRecap():
                event = Event("tournament", night.tournament) if night.tournament else night.event
                return await night_recap(self.bot, event, night.plan.name)
            case _:
                assert_never(announcement)

    async def _mentioning(self, players: list[int], text: str, *rows: Row) -> Screen | None:
        # The text goes first, since there can be sixty mentions.
        return await mentioning(self.club, players, text, rows, text_first=True)

    async def _asking(self, night: Night, players: list[int], text: str) -> Screen | None:
        if night.stage is not Stage.INVITED:
            return None
        return await self._mentioning(players, text, *answer_buttons(night))
