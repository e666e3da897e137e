"""/stats: one player's card."""

import discord
from discord import Interaction, app_commands

from bot.club.standings.graph_points import graph_points
from bot.club.standings.leaderboard import (
    Measure,
    Period,
    hidden_players,
    standings,
    usual_measure,
    win_rate,
)
from bot.store.players import Player
from bot.store.standings import sessions, tallies
from bot.store.standings.tallies import ADJUSTMENT, Tally
from card_images.scenes import FigureScene, StatsScene
from card_images.stats import draw_stats
from cogs.common.access import find_player, guild_of
from cogs.common.cog import Cog
from cogs.common.replies import reply
from cogs.common.screens import Button, Drawing, Screen, control_id, rows
from cogs.common.text import counted, dotted, lines, ordinal, plain
from cogs.standings import periods, wording

_LUCK = Button("My luck", control_id("luck"))


class Stats(Cog):
    @app_commands.command(description="Show a player's results and style")
    @app_commands.describe(
        player="Whose card (default: yours)",
        period="A season, a night, the latest session or all time (default: all time)",
        private="Show it only to you",
    )
    @app_commands.autocomplete(period=periods.complete)
    async def stats(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        period: app_commands.Range[str, 1, 100] | None = None,
        private: bool = False,
    ) -> None:
        club, guild = self.club, guild_of(interaction)
        when = await periods.read(club, guild, period) if period else Period(guild)
        subject = await find_player(club, interaction, player)
        totals = await tallies.by_player(club.database.reader, when.span)
        hidden = await hidden_players(club.database.reader, when)
        if subject and subject.id in totals and subject.id not in hidden:
            card = await self._card(subject, when, totals[subject.id])
            await reply(interaction, card, not private)
            return
        who = f"{plain(player.display_name)} has" if player else "You have"
        within = f"for {periods.title(club, when)}" if period else "here yet"
        text = f"{who} no results {within}. Practice tables do not count."
        if subject and subject.id in hidden:
            text = f"{who} been hidden from the standings by a manager."
        await reply(interaction, Screen(text, rows([_LUCK])))

    async def _place(self, player: Player, period: Period) -> str:
        """As the period's leaderboard gives it."""
        sql = self.club.database.reader
        measure = await usual_measure(sql, period)
        places = {one.player: one.rank for one in await standings(sql, period, measure)}
        if player.id not in places:
            return "no place"
        by_points = " by points" if measure is Measure.POINTS else ""
        return f"{ordinal(places[player.id])} of {len(places):,}{by_points}"

    async def _card(self, player: Player, period: Period, tally: Tally) -> Screen:
        club, sql = self.club, self.club.database.reader
        figures = _figures(tally)
        if not period.session:
            season = period.season_id
            came, held = await sessions.attendance(sql, period.guild, player.id, season)
            figures += [FigureScene("Nights", f"{came:,} of {held:,}")] if held else []
        by_game = await tallies.by_game(sql, period.span, player.id)
        games = [_game(game, by_game[game]) for game in wording.TALLIED if game in by_game]
        graph = await graph_points(sql, period, {player.id: tally})
        scene = StatsScene(
            player.name,
            player.username,
            dotted(periods.title(club, period), await self._place(player, period)),
            self.bot.avatars.of(player),
            tuple(figures),
            tuple(games),
            graph.points.get(player.id, ()),
            wording.span_of(graph.first_at, graph.last_at, club.settings(period.guild).zone),
        )
        text = lines(
            dotted(f"**{plain(player.name)}**", scene.subtitle),
            *(dotted(*map(_in_words, figures[at : at + 3])) for at in range(0, len(figures), 3)),
            *map(_in_words, games),
        )
        return Screen(text, rows([_LUCK]), Drawing(draw_stats, scene))


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "–"


def _figures(tally: Tally) -> list[FigureScene]:
    net = FigureScene("Net", wording.figure(Measure.NET, tally.net), tally.net)
    if not tally.hands:
        return [net]
    rate = win_rate(tally)
    return [
        net,
        FigureScene("Hands", f"{tally.hands:,}"),
        FigureScene("BB/100", wording.figure(Measure.RATE, rate), rate),
        FigureScene("Pots entered", _share(tally.entered, tally.hands)),
        FigureScene(
            "Showdowns won",
            _share(tally.showdowns_won, tally.showdowns),
            note=f"{tally.showdowns_won:,} of {tally.showdowns:,}" if tally.showdowns else "",
        ),
        FigureScene("Pat rate", _share(tally.pats, tally.draws)),
        FigureScene("Biggest pot", f"{tally.biggest_pot:,}"),
        FigureScene("Wheels shown", f"{tally.wheels:,}"),
    ]


def _game(game: str, tally: Tally) -> FigureScene:
    points = counted(tally.points, "pt") if tally.points else ""
    if tally.tournaments:
        note = dotted(f"{tally.tournaments:,} played", points)
    else:
        note = points if game == ADJUSTMENT else counted(tally.hands, "hand")
    value = wording.figure(Measure.NET, tally.net)
    return FigureScene(wording.TALLIED[game], value, tally.net, note)


def _in_words(figure: FigureScene) -> str:
    note = f" ({figure.note})" if figure.note else ""
    return f"{figure.label} **{figure.value.replace('-', '−')}**{note}"
