"""/stats: one player's card, for all games or for one."""

from collections.abc import Collection

import discord
from discord import Interaction, app_commands
from discord.abc import User

from bot.club.standings.graph_points import graph_points
from bot.club.standings.leaderboard import (
    Measure,
    Period,
    hidden_players,
    standings,
    usual_measure,
    win_rate,
)
from bot.club.standings.trophies import Trophies, trophies_of
from bot.poker.games import GAMES
from bot.store import players
from bot.store.players import Player
from bot.store.standings import matchups, sessions, tallies
from bot.store.standings.matchups import Matchup
from bot.store.standings.tallies import ADJUSTMENT, Tally
from card_images.standings_scenes import (
    FigureScene,
    MatchupScene,
    StatsScene,
    TrophyKind,
    TrophyScene,
)
from card_images.stats import draw_stats
from cogs.common.access import guild_of
from cogs.common.cog import Cog, route
from cogs.common.paging import show_own_copy
from cogs.common.replies import picked, reply
from cogs.common.screens import Button, Drawing, Menu, Screen, UnknownControl, control_id, rows
from cogs.common.text import counted, dotted, lines, ordinal, plain, signed
from cogs.standings import periods, wording

_LUCK = Button("My luck", control_id("luck"))
_ALL_GAMES = "all"
_TROPHY_EMOJI: dict[TrophyKind, str] = {
    "season": "🏆",
    "tournament": "⭐",
    "streak": "📈",
    "wheel": "🎡",
    "snow": "❄️",
}


class Stats(Cog):
    @app_commands.command(description="Show a player's results and style")
    @app_commands.describe(
        player="Whose card (default: yours)",
        period="A season, a night, the latest session or all time (default: all time)",
        game="Only one game, with its rates",
        private="Show it only to you",
    )
    @app_commands.choices(
        game=[app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()]
    )
    @app_commands.autocomplete(period=periods.complete)
    async def stats(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        period: app_commands.Range[str, 1, 100] | None = None,
        game: str | None = None,
        private: bool = False,
    ) -> None:
        club, guild = self.club, guild_of(interaction)
        when = await periods.read(club, guild, period) if period else Period(guild)
        who = f"{plain(player.display_name)} has" if player else "You have"
        asker = interaction.user
        screen = await self._screen((player or asker).id, asker, who, when, game)
        # A screen with no picture only says why there is no card, so just the asker sees it.
        await reply(interaction, screen, public=bool(screen.picture) and not private)

    @route("stats")
    async def pick_game(self, interaction: Interaction, user: int, period: str) -> None:
        game = "".join(picked(interaction))
        if game != _ALL_GAMES and game not in GAMES:
            raise UnknownControl
        when = await periods.decode(self.club, guild_of(interaction), period)
        who = "You have" if user == interaction.user.id else "That player has"
        chosen = game if game in GAMES else None
        screen = await self._screen(user, interaction.user, who, when, chosen)
        await show_own_copy(interaction, screen)

    async def _screen(
        self, user: int, asker: User, who: str, period: Period, game: str | None
    ) -> Screen:
        """The user's statistics card, or a sentence that says why there is none.

        `who` begins that sentence, as in "You have".
        """
        sql = self.club.database.reader
        player = await players.find(sql, period.guild, user)
        if player and player.id in await hidden_players(sql, period):
            return Screen(f"{who} been hidden from the standings by a manager.", rows([_LUCK]))
        by_game = await tallies.by_game(sql, period.span, player.id) if player else {}
        controls = rows([_game_menu(user, period, by_game, game)], [_LUCK])
        if player and (game in by_game if game else by_game):
            text, picture = await self._card(player, asker, period, by_game, game)
            return Screen(text, controls, picture)
        results = f"{GAMES[game].title} results" if game else "results"
        is_all_time = not (period.season or period.session)
        within = "here yet" if is_all_time else f"for {periods.title(self.club, period)}"
        return Screen(f"{who} no {results} {within}. Practice tables do not count.", controls)

    async def _place(self, player: Player, period: Period, game: str | None) -> str:
        """The player's place, such as "3rd of 8", on the leaderboard for this period and game."""
        sql = self.club.database.reader
        measure = await usual_measure(sql, period, game)
        places = {one.player: one.rank for one in await standings(sql, period, measure, game)}
        if player.id not in places:
            return "no place"
        by_points = " by points" if measure is Measure.POINTS else ""
        return f"{ordinal(places[player.id])} of {len(places):,}{by_points}"

    async def _matchup(
        self, player: Player, asker: User, period: Period, game: str | None
    ) -> Matchup | None:
        """The player's results against the asker.

        It is None if the asker is that player, or is hidden from the standings.
        """
        sql = self.club.database.reader
        opponent = await players.find(sql, period.guild, asker.id)
        if opponent is None:
            return Matchup()
        if opponent.id == player.id or opponent.id in await hidden_players(sql, period):
            return None
        return await matchups.between(sql, period.span, player.id, opponent.id, game)

    async def _card(
        self,
        player: Player,
        asker: User,
        period: Period,
        by_game: dict[str, Tally],
        game: str | None,
    ) -> tuple[str, Drawing]:
        club, sql = self.club, self.club.database.reader
        tally = by_game[game] if game else tallies.total(by_game.values())
        played = [game] if game else [key for key in GAMES if key in by_game]
        figures = _figures(tally, played)
        games = []
        if not game:
            games = [_game(key, by_game[key]) for key in wording.TALLIED if key in by_game]
        if not game and not period.session:
            season = period.season_id
            came, held = await sessions.attendance(sql, period.guild, player.id, season)
            figures += [FigureScene("Nights", f"{came:,} of {held:,}")] if held else []
        graph = await graph_points(sql, period, {player.id: tally}, game)
        place = await self._place(player, period, game)
        matchup = await self._matchup(player, asker, period, game)
        scene = StatsScene(
            player.name,
            player.username,
            dotted(game and GAMES[game].title, periods.title(club, period), place),
            self.bot.avatars.of(player),
            tuple(figures),
            tuple(games),
            graph.points.get(player.id, ()),
            wording.span_of(graph.first_at, graph.last_at, club.settings(period.guild).zone),
            _trophies(await trophies_of(sql, period, player.id, game, tally)),
            _matchup_scene(matchup, asker) if matchup and any(matchup) else None,
        )
        text = lines(
            dotted(f"**{plain(player.name)}**", scene.subtitle),
            *(f"{_TROPHY_EMOJI[each.kind]} {plain(each.label)}" for each in scene.trophies),
            *(dotted(*map(_in_words, figures[at : at + 3])) for at in range(0, len(figures), 3)),
            *map(_in_words, games),
            f"\n{_matchup_in_words(matchup, player, asker)}" if matchup else None,
            "-# Choose a game to see its BB/100, pots entered, showdowns won and pat rate."
            if len(played) > 1
            else None,
        )
        return text, Drawing(draw_stats, scene)


def _game_menu(
    user: int, period: Period, tallied: Collection[str], game: str | None
) -> Menu | None:
    """The menu of games, or None if every choice would show the same figures."""
    played = [(each.title, key) for key, each in GAMES.items() if key in tallied]
    if not (tallied if game else played and len(tallied) > 1):
        return None
    options = ("All games", _ALL_GAMES), *played
    return Menu("Choose a game…", control_id("stats", user, periods.code(period)), options)


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "–"


def _figures(tally: Tally, played: list[str]) -> list[FigureScene]:
    """The card's figures. Rates are given only for one game, as what is usual differs by game."""
    net = FigureScene("Net", wording.figure(Measure.NET, tally.net), tally.net)
    if not tally.hands:
        return [net]
    figures = [
        net,
        FigureScene("Hands", f"{tally.hands:,}"),
        *(_rates(tally) if len(played) == 1 else ()),
        FigureScene("Biggest pot", f"{tally.biggest_pot:,}"),
    ]
    if any(GAMES[game].main_ranking.low_wins for game in played):
        figures.append(FigureScene("Wheels shown", f"{tally.wheels:,}"))
    return figures


def _rates(tally: Tally) -> list[FigureScene]:
    rate = win_rate(tally)
    return [
        FigureScene("BB/100", wording.figure(Measure.RATE, rate), rate),
        FigureScene("Pots entered", _share(tally.entered, tally.hands)),
        FigureScene(
            "Showdowns won",
            _share(tally.showdowns_won, tally.showdowns),
            note=f"{tally.showdowns_won:,} of {tally.showdowns:,}" if tally.showdowns else "",
        ),
        FigureScene("Pat rate", _share(tally.pats, tally.draws)),
    ]


def _game(game: str, tally: Tally) -> FigureScene:
    points = counted(tally.points, "pt") if tally.points else ""
    if tally.tournaments:
        note = dotted(f"{tally.tournaments:,} played", points)
    else:
        note = points if game == ADJUSTMENT else counted(tally.hands, "hand")
    value = wording.figure(Measure.NET, tally.net)
    return FigureScene(wording.TALLIED[game], value, tally.net, note)


def _trophies(won: Trophies) -> tuple[TrophyScene, ...]:
    seasons = len(won.seasons)
    title = f"Season {won.seasons[0].label}" if seasons == 1 else f"{seasons:,} seasons"
    every: list[tuple[TrophyKind, int, str]] = [
        ("season", seasons, f"Champion of {title}"),
        ("tournament", won.tournaments, f"{counted(won.tournaments, 'tournament')} won"),
        ("streak", won.streak, f"{won.streak:,} winning sessions in a row"),
        ("wheel", won.wheels, counted(won.wheels, "wheel")),
        ("snow", won.snows, f"{counted(won.snows, 'snow')} shown"),
    ]
    return tuple(TrophyScene(kind, label) for kind, count, label in every if count)


def _matchup_scene(matchup: Matchup, asker: User) -> MatchupScene:
    return MatchupScene(
        asker.display_name,
        asker.name,
        FigureScene("Against you", wording.figure(Measure.NET, matchup.net), matchup.net),
        (
            FigureScene("Pots contested", f"{matchup.pots:,}"),
            FigureScene("Won from you", f"{matchup.won:,}"),
            FigureScene("Lost to you", f"{matchup.lost:,}"),
        ),
    )


def _matchup_in_words(matchup: Matchup, player: Player, asker: User) -> str:
    """The player's results against the asker, who is named because anyone may be reading."""
    who = f"{plain(player.name)} against you ({plain(asker.display_name)})"
    if not any(matchup):
        return f"{who}: no pots contested"
    return lines(
        f"{who}: **{signed(matchup.net)}**",
        f"Pots contested **{matchup.pots:,}**",
        f"Won **{matchup.won:,}** from you · Lost **{matchup.lost:,}** to you",
    )


def _in_words(figure: FigureScene) -> str:
    note = f" ({figure.note})" if figure.note else ""
    return f"{figure.label} **{figure.value.replace('-', '−')}**{note}"
