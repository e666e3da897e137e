"""The demo's computer members. The bot takes them for people: all they do is press buttons."""

import asyncio
import random
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.cli.demo import choices, moves
from bot.cli.demo.choices import Choice, Situation
from bot.club.club import Club
from bot.club.nights.state import Answer
from bot.club.tables.view import TableView
from bot.club.tournaments.state import Tournament
from bot.demo.interactions import Unanswered
from bot.demo.messages import Message
from bot.demo.models import Guild
from bot.demo.people import Person
from bot.demo.server import StandIn
from bot.store import players
from cogs.common.screens import control_id

# These members and the visitor fill one table. The member who answers Maybe plays too. "(CPU)"
# follows each name, since "(computer)" is cut short in a table's picture.
ANSWERS = {
    "Ada": Answer.GOING,
    "Ben": Answer.GOING,
    "Cleo": Answer.GOING,
    "Dev": Answer.GOING,
    "Eli": Answer.MAYBE,
}


class Pace(NamedTuple):
    """How long the computer members wait, in seconds."""

    between_looks: float = 0.1
    # The bot refuses a tap on a button that has been there for under 0.7 s.
    before_a_tap: tuple[float, float] = (0.75, 1.2)
    until_visitor_is_away: float = 5 * 60
    # This applies to a tournament that has only computers left, and gives the visitor time to
    # re-enter.
    before_offering_a_deal: float = 2 * 60


@dataclass(eq=False)
class Member:
    person: Person
    answer: Answer
    player: int = 0
    answered: set[Choice] = field(default_factory=set)


class Tap(NamedTuple):
    message: Message
    choice: Choice


class ComputerMembers:
    def __init__(self, standin: StandIn, guild: Guild, pace: Pace) -> None:
        self._guild, self._pace = guild, pace
        self._members = [
            Member(standin.add_person(f"{name} (CPU)", guild), answer)
            for name, answer in ANSWERS.items()
        ]
        self._only_computers_since: dict[int, float] = {}  # by tournament id
        # Members tap one at a time, so that two never take the same free seat.
        self._tapping = asyncio.Lock()

    async def run(self, club: Club) -> None:
        async with asyncio.TaskGroup() as tasks:
            for member in self._members:
                tasks.create_task(self._run_member(club, member))

    async def _run_member(self, club: Club, member: Member) -> None:
        while True:
            await asyncio.sleep(self._pace.between_looks)
            if not club.online or not (seen := self._next_tap(club, member)):
                continue
            await asyncio.sleep(random.uniform(*self._pace.before_a_tap))
            async with self._tapping:
                tap = self._next_tap(club, member)
                if tap and tap.choice == seen.choice:
                    with suppress(Unanswered):
                        await self._tap(member, tap)
                    if not club.online:
                        continue
                    player = await players.find(
                        club.database.reader, self._guild.id, member.person.id
                    )
                    member.player = player.id if player else 0

    async def _tap(self, member: Member, tap: Tap) -> None:
        person, button = member.person, tap.choice.button
        if options := (tap.message.control(button) or {}).get("options"):
            await person.select(tap.message, random.choice(options)["value"], menu=button)
            return
        click = await person.click(tap.message, button)
        # A tap with no reply was either a move, or was ignored and must be made again.
        if not click.posted:
            return
        reply, refill = click.posted[0], Choice(control_id("refill"), hash(tap.choice))
        if reply.control(refill.button) and refill not in member.answered:
            await asyncio.sleep(max(self._pace.before_a_tap))
            await self._tap(member, Tap(reply, refill))
        else:
            member.answered.add(tap.choice)

    def _next_tap(self, club: Club, member: Member) -> Tap | None:
        views = [club.view(table, member.player or None) for table in club.tables]
        for view in views:
            if view.actor == member.player and (tap := _move(member, view)):
                return tap
        for choice in self._choices(club, member, views):
            if choice not in member.answered and (message := self._find(member, choice.button)):
                return Tap(message, choice)
        return None

    def _choices(self, club: Club, member: Member, views: list[TableView]) -> Iterator[Choice]:
        situation = self._situation(club, member)
        for night in club.nights.values():
            yield from choices.at_night(night, member.answer, situation)
        for tournament in club.tournaments.values():
            wants_to_end = self._wants_to_end(tournament, situation)
            yield from choices.in_tournament(tournament, wants_to_end, situation)
        for call in club.calls.values():
            yield from choices.at_call(call, situation)
        for view in views:
            yield from choices.at_table(view, situation)

    def _situation(self, club: Club, member: Member) -> Situation:
        people = self._guild.members.keys() - {each.person for each in self._members}
        acted_at = max(person.acted_at for person in people)
        return Situation(
            me=member.player,
            computers=frozenset(each.player for each in self._members),
            now=club.clock.now(),
            visitor_acted_at=acted_at,
            is_visitor_away=time.monotonic() - acted_at > self._pace.until_visitor_is_away,
        )

    def _wants_to_end(self, tournament: Tournament, situation: Situation) -> bool:
        has_person = choices.has_person_left_in(tournament, situation.computers)
        if has_person or not tournament.has_played:
            self._only_computers_since.pop(tournament.id, None)
            return False
        since = self._only_computers_since.setdefault(tournament.id, situation.now)
        return situation.now - since >= self._pace.before_offering_a_deal

    def _find(self, member: Member, button: str) -> Message | None:
        """Find a message with this button in the server's channels.

        DMs are not searched: in a server's channel, the bot answers every tap.
        """
        channels = self._guild.channels.values()
        found = (member.person.find(each, where=lambda m: m.control(button)) for each in channels)
        return next(filter(None, found), None)


def _move(member: Member, view: TableView) -> Tap | None:
    """The next tap of the member's turn, or None until their DM shows that turn."""
    person = member.person
    if view.hand is None:
        menu = control_id("game", view.id, member.player, view.turn)
        message = person.find(person.dm, where=lambda each: each.control(menu))
        return Tap(message, Choice(menu)) if message else None
    this_hand = control_id("bet", view.id, member.player, view.hands_dealt) + ":"
    message = person.find(
        person.dm,
        text="Your turn",
        where=lambda m: any(c.get("custom_id", "").startswith(this_hand) for c in m.controls),
    )
    name = moves.next_button(view, message) if message else None
    if message and name and (button := message.control(name)):
        return Tap(message, Choice(button["custom_id"]))
    return None
