"""The picture of a page of standings."""

from collections.abc import Sequence

from card_images import lettering, shapes, theme
from card_images.avatars import avatar
from card_images.canvas import Box, Canvas, sentences
from card_images.graph import draw_graph, graph_title, high_and_low
from card_images.lettering import cut, name_in_alt, shown_name
from card_images.scenes import Picture
from card_images.standings_scenes import LeaderboardScene, LineScene, StandingScene
from card_images.theme import BLUE, GOLD, GREEN, INK, LINE_COLOURS, MUTED, PANEL, RED, WHITE

MOST_ROWS = 10

_EMPTY = "No results yet"
MEDALS = {1: GOLD, 2: "#cfd6e2", 3: "#dd9a62"}
_ROW = 56
_WIDEST_VALUE = 270
_GAP = 5
_APART = 14
_GRAPH = 240
_KEY_ROW = 42
_KEY_COLUMNS = 3


def draw_leaderboard(scene: LeaderboardScene) -> Picture:
    return paint_leaderboard(scene).picture("leaderboard", _describe(scene))


def _describe(scene: LeaderboardScene) -> str:
    """The picture's alt text: the graph, and any rows that the message's own text leaves out."""
    rows = [*scene.rows[:MOST_ROWS], *filter(None, [scene.you])]
    parts = ["The same standings as a picture"]
    if untold := [row for row in rows if not row.is_in_text]:
        rest = "" if untold == rows else ", after those in the message"
        parts = [cut(scene.title, 60), cut(scene.subtitle, 80) + rest, *map(_in_words, untold)]
    if lines := _graphed(scene):
        parts.append(graph_title(scene.span))
    listed = {(row.name, row.username) for row in rows}
    for line in lines:
        end = "" if (line.name, line.username) in listed else f", ending at {line.points[-1]:+,}"
        name = name_in_alt(line.name, line.username)
        parts.append(f"{name}: {high_and_low(line.points)}{end}")
    return sentences(parts)


def _graphed(scene: LeaderboardScene) -> list[LineScene]:
    return [line for line in scene.lines if line.points][: len(LINE_COLOURS)]


def _in_words(row: StandingScene) -> str:
    name = name_in_alt(row.name, row.username) + (" (you)" if row.is_you else "")
    moved = f", {'up' if row.movement > 0 else 'down'} {abs(row.movement)}" if row.movement else ""
    return f"{row.rank}. {name}: {row.value}{moved}" + (", unfinished" if row.is_unfinished else "")


def paint_leaderboard(scene: LeaderboardScene) -> Canvas:
    rows = scene.rows[:MOST_ROWS]
    lines = _graphed(scene)
    heading = Box(20, 12, theme.WIDTH - 40, 56)
    subtitle = heading.below(40)
    listing = subtitle.below(len(rows) * (_ROW + _GAP) or 200, gap=12)
    own = listing.below(_ROW, _APART) if scene.you else listing.below(0)
    graph = own.below(_GRAPH, _APART) if lines else own.below(0)
    key = graph.below(-(-len(lines) // _KEY_COLUMNS) * _KEY_ROW, gap=4)
    canvas = Canvas.blank(key.bottom + 12)

    page = canvas.text(scene.footer, heading.inset(500, 0), 33, MUTED, "right")
    canvas.text(scene.title, heading.inset(0, page.width + 20), 54, GOLD, "left")
    canvas.text(scene.subtitle, subtitle, 36, MUTED, "left")
    columns = _Columns([*rows, *filter(None, [scene.you])])
    for index, row in enumerate(rows):
        columns.draw(
            canvas, listing._replace(y=listing.y + index * (_ROW + _GAP), height=_ROW), row
        )
    if not rows:
        canvas.panel(listing, PANEL)
        canvas.text(_EMPTY, listing, 44, MUTED)
    if scene.you:
        columns.draw(canvas, own, scene.you)
    if lines:
        coloured = zip((line.points for line in lines), LINE_COLOURS, strict=False)
        draw_graph(canvas, graph, list(coloured), scene.span)
        _draw_key(canvas, key, lines)
    return canvas


class _Columns:
    """The leaderboard's column widths, fitted to these rows. Names get whatever width is left."""

    def __init__(self, rows: Sequence[StandingScene]) -> None:
        self.rank_width = max([46, *(lettering.width(str(row.rank), 36) for row in rows)])
        moves = [lettering.width(str(abs(row.movement)), 33) + 28 for row in rows if row.movement]
        self.movement = max(moves, default=0)
        values = [lettering.fit_figures(row.value, 40, _WIDEST_VALUE) for row in rows]
        self.value = min(_WIDEST_VALUE, max([0, *(lettering.width(v, 40) for v in values)]))

    def draw(self, canvas: Canvas, box: Box, row: StandingScene) -> None:
        canvas.panel(box, *(("#1d3557", BLUE) if row.is_you else (PANEL, "")), radius=16)
        rank = Box(box.x + 10, box.y, self.rank_width, box.height)
        if medal := None if row.is_unfinished else MEDALS.get(row.rank):
            canvas.panel(rank.aligned(44, 44), medal)
        canvas.text(str(row.rank), rank, 36, INK if medal else MUTED)
        name = shown_name(row.name, row.username)
        face = canvas.sprite(
            avatar(row.avatar, name, 46), box.inset(self.rank_width + 22, 0), "left"
        )
        value = Box(box.right - 16 - self.value, box.y, self.value, box.height)
        canvas.figure(row.value, value, 40, theme.signed_colour(row.sign), "right")
        moved = Box(value.x - 18 - self.movement, box.y, self.movement, box.height)
        if row.movement:
            colour = GREEN if row.movement > 0 else RED
            canvas.sprite(shapes.triangle(22, colour, row.movement > 0), moved, "left")
            canvas.text(str(abs(row.movement)), moved.inset(26, 0), 33, colour, "left")
        room = box.inset(face.right + 12 - box.x, box.right - moved.x + 10)
        if row.is_unfinished:
            note = canvas.text("unfinished", room, 33, MUTED, "right")
            room = room.inset(0, note.width + 10)
        canvas.text(name, room, 39, WHITE, "left")


def _draw_key(canvas: Canvas, key: Box, lines: Sequence[LineScene]) -> None:
    width = key.width // _KEY_COLUMNS
    for index, (line, colour) in enumerate(zip(lines, LINE_COLOURS, strict=False)):
        row, column = divmod(index, _KEY_COLUMNS)
        cell = Box(key.x + column * width, key.y + row * _KEY_ROW, width, _KEY_ROW)
        canvas.sprite(shapes.panel(28, 10, 5, colour), cell.inset(8, 0), "left")
        canvas.text(shown_name(line.name, line.username), cell.inset(46, 4), 33, colour, "left")
