"""Which of a server's nights a command means."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from discord import Interaction
from discord.app_commands import Choice

from bot.club.club import Club
from bot.club.core.ambiguity import Ambiguous, Reading
from bot.club.core.errors import Refusal
from bot.club.nights.state import SCHEDULES, Night, NightOver, Schedule, Stage
from bot.errors import quoted
from cogs.common import access
from cogs.common.text import lines, plain
from cogs.common.visibility import ChannelVisibility

MAX_CHOICE = 100

Planned = TypeVar("Planned", Schedule, Night)


class NightIsTournament(Refusal):
    def __init__(self) -> None:
        super().__init__("Tonight is a tournament: use the `/tournament` commands.")


def clicked_night(club: Club, interaction: Interaction, night_id: int) -> Night:
    night = club.nights.get(night_id)
    if night is None or night.is_over or night.plan.guild != interaction.guild_id:
        raise NightOver
    return night


def clicked_schedule(club: Club, interaction: Interaction, schedule_id: int) -> Schedule:
    schedule = club.schedules.get(schedule_id)
    if schedule is None or schedule.plan.guild != interaction.guild_id:
        raise SCHEDULES.gone()
    return schedule


def _which_night(
    nights: Mapping[int, tuple[str, str]], question: str = "Which night?"
) -> Ambiguous:
    """The question that asks which night is meant.

    `nights` holds each night's name and a few words about it, by the number of its schedule.
    """
    listed = (f"- #{number} {plain(name)}: {about}" for number, (name, about) in nights.items())
    readings = (Reading(f"#{n} {name}", {"night": f"#{n}"}) for n, (name, _) in nights.items())
    return Ambiguous(lines(question, *listed), readings)


class NightChooser:
    """Chooses among the nights whose channels the asker can see."""

    def __init__(self, club: Club, visibility: ChannelVisibility) -> None:
        self._club, self._visibility = club, visibility

    async def schedules_in(self, interaction: Interaction) -> list[Schedule]:
        return await self._visible(interaction, self._club.schedules.values())

    async def schedule_choices(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        schedules = await self.schedules_in(interaction)
        labels = {s.id: f"#{s.id} {s.plan.name}: {s.recurrence}" for s in schedules}
        return [
            Choice(name=label[:MAX_CHOICE], value=str(schedule_id))
            for schedule_id, label in labels.items()
            if typed.strip().casefold() in label.casefold()
        ]

    async def choose_schedule(self, interaction: Interaction, named: str | None) -> Schedule:
        """The schedule whose number or name is `named`, or else the server's or channel's only one.

        If several fit, raise `Ambiguous` to ask which is meant.
        """
        found = await self.schedules_in(interaction)
        if not found:
            raise Refusal("No night is scheduled here. `/night schedule` sets one up.")
        if named is not None:
            key = " ".join(named.casefold().split())
            by_number = [s for s in found if key.removeprefix("#").partition(" ")[0] == str(s.id)]
            found = [s for s in found if key == s.plan.name.casefold()] or by_number
            if not found:
                raise Refusal(f"No night here is called {plain(quoted(named))}. See `/night list`.")
        if len(found) > 1:
            found = [s for s in found if s.plan.channel == interaction.channel_id] or found
        if len(found) > 1:
            about = {s.id: (s.plan.name, plain(str(s.recurrence))) for s in found}
            raise _which_night(about, "Which night? The `night` option can also name it.")
        return found[0]

    async def choose_night(
        self, interaction: Interaction, named: str | None, *stages: Stage
    ) -> Night:
        """The night that a command means: this thread's or channel's, or the server's only one.

        `stages` are tried in order, and the first that any night is at is used. `named`, such as
        "#2", limits the choice to one schedule.
        """
        visible = await self._visible(interaction, self._club.nights.values())
        nights = [night for night in visible if named in (None, f"#{night.schedule}")]
        here = interaction.channel_id
        for stage in stages:
            found = [night for night in nights if night.stage is stage]
            at_table = [night for night in found if here in night.threads.values()]
            near = at_table or [night for night in found if night.plan.channel == here]
            if not near and len({night.schedule for night in found}) > 1:
                raise _which_night(
                    {n.schedule: (n.plan.name, f"<#{n.plan.channel}>") for n in found}
                )
            if found:
                # An earlier night can still be open, waiting for its players after an outage.
                choose = max if stage is Stage.OPEN else min
                night = choose(near or found, key=lambda night: night.starts_at)
                if night.tournament:
                    raise NightIsTournament
                return night
        raise Refusal("No night is under way. `/night list` shows the next.")

    async def _visible(self, interaction: Interaction, items: Iterable[Planned]) -> list[Planned]:
        guild = access.guild_of(interaction)
        ours = [item for item in items if item.plan.guild == guild]
        channels = (item.plan.channel for item in ours)
        hidden = await self._visibility.hidden(interaction, channels)
        return [item for item in ours if item.plan.channel not in hidden]
