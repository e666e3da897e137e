"""One page of a leaderboard, as text and as a picture."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from bot.club.club import Club
from bot.club.standings.graph_points import GraphPoints, graph_points
from bot.club.standings.leaderboard import (
    Measure,
    Period,
    Standing,
    standings,
    unranked_players,
    usual_measure,
)
from bot.club.standings.sessions import LEAST_ENTRANTS_FOR_POINTS
from bot.store.players import Player
from card_images.leaderboard import MOST_ROWS, draw_leaderboard
from card_images.standings_scenes import LeaderboardScene, LineScene, StandingScene
from cogs.common.bot import PokerBot
from cogs.common.paging import Page, page_of_items
from cogs.common.screens import Drawing
from cogs.common.text import counted, dotted, lines
from cogs.standings import periods, wording

MY_PAGE = 0
_GRAPHED = 5
_SIGNED = (Measure.NET, Measure.RATE)


@dataclass(frozen=True, slots=True)
class Query:
    period: Period
    measure: Measure
    game: str | None = None
    least_hands: int | None = None
    page: int = 1

    @property
    def least(self) -> int:
        return self.period.least_hands if self.least_hands is None else self.least_hands


@dataclass(frozen=True, slots=True)
class LeaderboardPage:
    listed: Page[Standing]
    standings: list[Standing]  # on all pages
    text: str
    scene: LeaderboardScene

    @property
    def picture(self) -> Drawing:
        """The leaderboard's picture, for a message whose text lists all of this page's rows."""
        return Drawing(draw_leaderboard, self.scene)

    def picture_beside(self, told: Collection[Standing]) -> Drawing:
        """The leaderboard's picture, for a message whose text lists only the rows in `told`.

        The picture's alt text gives the other rows.
        """
        rows = zip(self.scene.rows, self.listed.items, strict=True)
        marked = tuple(replace(row, is_in_text=one in told) for row, one in rows)
        return Drawing(draw_leaderboard, replace(self.scene, rows=marked))


async def usual_query(club: Club, period: Period) -> Query:
    return Query(period, await usual_measure(club.database.reader, period))


async def page_of(
    bot: PokerBot, query: Query, viewer: int | None = None, private: bool = False
) -> LeaderboardPage:
    """The page that the query asks for, with the viewer's row added if it is on another page.

    Only a `private` page calls the viewer "you", since anyone may be reading a public one.
    """
    club, period, measure = bot.club, query.period, query.measure
    sql = club.database.reader
    ranked = await standings(sql, period, measure, query.game, query.least)
    own = next((one for one in ranked if one.player == viewer), None)
    index = ranked.index(own) // MOST_ROWS if own and query.page == MY_PAGE else query.page - 1
    page = page_of_items(ranked, MOST_ROWS, index)
    shown = page.items
    apart = [own] if own and own not in shown else []
    graphed = ranked[:_GRAPHED]
    if own and own not in graphed:
        graphed[-1] = own
    totals = {one.player: one.tally for one in graphed}
    is_net = measure is Measure.NET
    graph = await graph_points(sql, period, totals, query.game) if is_net else GraphPoints({})
    people = await club.look_up({*totals, *(one.player for one in shown + apart)})

    subtitle = dotted(
        _when(club, query),
        query.game and wording.PLAYED[query.game],
        "tournament hands not counted" if measure is Measure.HANDS else None,
    )
    rows = [picture_row(bot, one, people, measure, viewer) for one in shown + apart]
    scene = LeaderboardScene(
        wording.MEASURES[measure],
        dotted(subtitle, "BB/100" if measure is Measure.RATE else None),
        tuple(rows[: len(shown)]),
        rows[-1] if apart else None,
        tuple(LineScene(people[p].name, people[p].username, at) for p, at in graph.points.items()),
        wording.span_of(graph.first_at, graph.last_at, club.settings(period.guild).zone),
        page.label,
    )
    listed = [
        wording.standing_line(one, people[one.player].name, measure, private and one is own)
        for one in shown + apart
    ]
    unplaced = await _why_unplaced(club, period, viewer) if private and not own else None
    text = lines(
        dotted(f"**{scene.title}**", subtitle),
        *listed[: len(shown)] or [_why_empty(query)],
        f"⋮\n{listed[-1]}" if apart else None,
        _small_print(query, ranked, shown, page.label, unplaced),
    )
    return LeaderboardPage(page, ranked, text, scene)


async def _why_unplaced(club: Club, period: Period, viewer: int | None) -> str:
    if viewer in await unranked_players(club.database.reader, period):
        return "you have no place here this season"
    return "you have no place here yet"


def _when(club: Club, query: Query) -> str:
    title, season = periods.title(club, query.period), query.period.season
    if query.measure is not Measure.CHIPS:
        return title
    if season and season.finalized_at:
        return f"End of season {season.label}"
    return f"Now · {title}" if query.period.session else "Now"


def picture_row(
    bot: PokerBot, one: Standing, people: Mapping[int, Player], measure: Measure, viewer: int | None
) -> StandingScene:
    player = people[one.player]
    return StandingScene(
        one.rank,
        player.name,
        player.username,
        wording.figure(measure, one.value),
        one.value if measure in _SIGNED else 0,
        one.movement,
        one.player == viewer,
        bot.avatars.of(player),
        one.is_unfinished,
    )


def _why_empty(query: Query) -> str:
    if query.measure is Measure.RATE:
        return f"Nobody has played {counted(query.least, 'hand')} yet. `min_hands` asks for fewer."
    if query.measure is Measure.POINTS:
        return (
            "No tournament points yet. "
            f"`/tournament open` gives them to {LEAST_ENTRANTS_FOR_POINTS} or more players."
        )
    if query.measure is Measure.CHIPS and query.period.season and query.period.season.name:
        return "That season was imported, so no wallets are known for it."
    return "No results yet. `/poker open` starts a table."


def _small_print(
    query: Query, ranked: list[Standing], shown: list[Standing], footer: str, unplaced: str | None
) -> str | None:
    if not ranked:
        return None
    return "-# " + dotted(
        footer,
        counted(len(ranked), "player"),
        unplaced,
        f"big blinds per 100 hands, for those with {query.least:,} or more"
        if query.measure is Measure.RATE
        else None,
        "in wallets and in play" if query.measure is Measure.CHIPS else None,
        "▲▼ places won or lost by the latest session's results"
        if any(one.movement for one in shown)
        else None,
        "equal results share a place" if len({s.rank for s in shown}) < len(shown) else None,
    )
