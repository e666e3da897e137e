"""The picture of one player's statistics."""

from collections.abc import Sequence

from bot.poker.games import GAMES
from card_images import lettering
from card_images.avatars import avatar
from card_images.canvas import Box, Canvas, sentences
from card_images.graph import draw_graph, graph_title, high_and_low
from card_images.lettering import shown_name
from card_images.scenes import Picture
from card_images.standings_scenes import FigureScene, MatchupScene, StatsScene
from card_images.theme import (
    GOLD,
    GREEN,
    MUTED,
    PANEL,
    RED,
    SMALLEST_TYPE,
    WHITE,
    WIDTH,
    signed_colour,
)
from card_images.trophies import draw_trophies, trophies_height

MOST_FIGURES = 10
MOST_GAMES = len(GAMES) + 1  # and tournaments

_EMPTY = "No hands played yet"
_AVATAR = 112
_TILE = 104
_GAME = 52
_GAP = 8
_GRAPH = 270
_MATCHUP_TITLE = 68


def draw_stats(scene: StatsScene) -> Picture:
    """The picture of a player's statistics.

    The message that carries it gives the figures, so the alt text describes only the graph.
    """
    parts = ["The same figures as a card"]
    if scene.points:
        parts.append(f"{graph_title(scene.span)}: {high_and_low(scene.points)}")
    return paint_stats(scene).picture("stats", sentences(parts))


def paint_stats(scene: StatsScene) -> Canvas:
    figures, games = scene.figures[:MOST_FIGURES], scene.games[:MOST_GAMES]
    heading = Box(20, 18, WIDTH - 40, _AVATAR)
    trophies = heading.below(trophies_height(scene.trophies, heading.width), gap=16)
    tiles = trophies.below(max(1, -(-len(figures) // 3)) * (_TILE + _GAP))
    graph = tiles.below(_GRAPH if scene.points else 0)
    results = graph.below(len(games) * (_GAME + _GAP // 2), _GAP if scene.points else 0)
    matchup = results.below(_MATCHUP_TITLE + _TILE + _GAP if scene.matchup else 0)
    canvas = Canvas.blank(matchup.bottom + 14)

    name = shown_name(scene.name, scene.username)
    canvas.sprite(avatar(scene.avatar, name, _AVATAR), heading, "left")
    title = heading.inset(_AVATAR + 20, 0)._replace(height=66)
    canvas.text(name, title, 58, GOLD, "left")
    canvas.text(scene.subtitle, title.below(42), 36, MUTED, "left")
    draw_trophies(canvas, trophies, scene.trophies)
    if figures:
        _draw_figures(canvas, tiles, figures)
    else:
        canvas.panel(tiles._replace(height=_TILE), PANEL)
        canvas.text(_EMPTY, tiles._replace(height=_TILE), 44, MUTED)
    if scene.points:
        draw_graph(
            canvas, graph, [(scene.points, RED if scene.points[-1] < 0 else GREEN)], scene.span
        )
    for index, game in enumerate(games):
        row = results._replace(y=results.y + index * (_GAME + _GAP // 2), height=_GAME)
        canvas.panel(row, PANEL, radius=16)
        value = canvas.figure(game.value, row.inset(530, 16), 38, signed_colour(game.sign), "right")
        note = row.inset(290, max(value.width, 150) + 36)
        taken = canvas.figure(game.note, note, 33, MUTED, "right")
        canvas.text(game.label, row.inset(16, row.right - taken.x + 14), 36, WHITE, "left")
    if scene.matchup:
        _draw_matchup(canvas, matchup, scene.matchup)
    return canvas


def _draw_matchup(canvas: Canvas, box: Box, matchup: MatchupScene) -> None:
    title, net = box.inset(16, 16)._replace(height=_MATCHUP_TITLE), matchup.net
    value = canvas.figure(net.value, title.inset(530, 0), 42, signed_colour(net.sign), "right")
    title = title.inset(0, value.width + 20)
    room = title.width - lettering.width(f"{net.label} ( )", SMALLEST_TYPE)
    name, _ = lettering.fit(shown_name(matchup.name, matchup.username), SMALLEST_TYPE, room)
    canvas.text(f"{net.label} ({name})", title, 38, GOLD, "left")
    _draw_figures(canvas, box._replace(y=title.bottom), matchup.figures)


def _draw_figures(canvas: Canvas, tiles: Box, figures: Sequence[FigureScene]) -> None:
    """Draw each statistic on a tile, three to a row, or two in the first rows to avoid a gap."""
    rows = -(-len(figures) // 3)
    for row in range(rows):
        count = len(figures) // (rows - row)
        width = (tiles.width + _GAP) // count
        for column, figure in enumerate(figures[:count]):
            tile = Box(
                tiles.x + column * width, tiles.y + row * (_TILE + _GAP), width - _GAP, _TILE
            )
            canvas.panel(tile, PANEL, radius=18)
            label = Box(tile.x + 6, tile.y + 8, tile.width - 12, 36)
            canvas.text(figure.label, label, 33, MUTED)
            canvas.figure(figure.value, label.below(52, gap=1), 48, signed_colour(figure.sign))
        figures = figures[count:]
