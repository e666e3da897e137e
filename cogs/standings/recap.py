"""What the recaps of a table, a night, a tournament and a season share."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.club.club import Club
from bot.club.standings.graph_points import graph_points
from bot.club.standings.leaderboard import Measure, Period, Standing
from bot.club.standings.moments import Moment
from bot.store.players import Player
from card_images.recap import MOST_PLACES, draw_recap
from card_images.recap_scene import PlaceScene, RecapScene
from cogs.common.bot import PokerBot
from cogs.common.screens import Button, Drawing, Screen, rows
from cogs.common.text import counted, plain
from cogs.standings import wording
from cogs.standings.moment_wording import moment_button, moment_scene, moments_text


class Heading(NamedTuple):
    """The titles at the top of a recap's picture, without any markup."""

    title: str
    subtitle: str
    plain_title: str = ""  # in place of a title that someone chose, if it cannot be drawn


class Place(NamedTuple):
    rank: int
    player: int
    value: str
    sign: int = 0


class Graph(NamedTuple):
    title: str
    lines: Mapping[int, tuple[int, ...]]  # by player
    span: tuple[str, str]


@dataclass(frozen=True, slots=True)
class Recap:
    places: Sequence[Place]  # everyone's, best first
    graph: Graph
    moments: Sequence[Moment]
    people: Mapping[int, Player]  # at least those in the picture and in the moments

    @classmethod
    async def of_standings(
        cls,
        club: Club,
        period: Period,
        ranked: Sequence[Standing],
        measure: Measure,
        moments: Sequence[Moment],
    ) -> "Recap":
        """The recap of a period whose places go by net winnings, or by tournament points."""
        is_net = measure is Measure.NET
        places = [
            Place(one.rank, one.player, wording.figure(measure, one.value), one.value)
            if is_net
            else Place(one.rank, one.player, counted(one.value, "point"))
            for one in ranked
        ]
        totals = {one.player: one.tally for one in ranked[:MOST_PLACES]}
        net = await graph_points(club.database.reader, period, totals if is_net else {})
        span = wording.span_of(net.first_at, net.last_at, club.settings(period.guild).zone)
        people = await club.look_up({*totals, *(p for each in moments for p in each.players)})
        return cls(places, Graph(wording.MEASURES[Measure.NET], net.points, span), moments, people)

    def moments_text(self) -> str:
        return moments_text(self.moments, lambda player: plain(self.people[player].name))

    def screen(
        self,
        bot: PokerBot,
        heading: Heading,
        text: str,
        buttons: Iterable[Button | None],
        untold: Collection[int] = (),
    ) -> Screen:
        """The recap's message, with its picture and a button for each highlighted hand.

        `untold` are the players whose places `text` leaves out. The alt text gives those places.
        """

        def place_scene(place: Place) -> PlaceScene:
            player = self.people[place.player]
            return PlaceScene(
                *(place.rank, player.name, player.username, place.value, place.sign),
                bot.avatars.of(player),
                self.graph.lines.get(place.player, ()),
                place.player not in untold,
            )

        scene = RecapScene(
            *(heading.title, heading.plain_title, heading.subtitle),
            tuple(map(place_scene, self.places[:MOST_PLACES])),
            len(self.places),
            self.graph.title,
            self.graph.span,
            tuple(moment_scene(moment, self.people) for moment in self.moments),
        )
        controls = rows(map(moment_button, self.moments), buttons)
        return Screen(text, controls, Drawing(draw_recap, scene))
