"""The picture of a recap: the podium, a graph of the players' chips, and the notable hands.

A forwarded message loses its buttons, so the picture has to make sense by itself.
"""

from collections.abc import Sequence

from card_images import lettering, shapes, theme
from card_images.avatars import avatar
from card_images.canvas import Box, Canvas, sentences
from card_images.graph import draw_graph
from card_images.leaderboard import MEDALS
from card_images.lettering import name_in_alt, shown_name
from card_images.pieces import card_face
from card_images.recap_scene import MomentScene, PlaceScene, RecapScene
from card_images.scenes import Picture
from card_images.theme import GOLD, INK, LINE_COLOURS, MUTED, PANEL, RAISED, WHITE, Colour

# There is a colour for each seat of a full table.
_COLOURS = (*LINE_COLOURS, "#ff9d4d", "#e6ebf5")
MOST_PLACES = len(_COLOURS)

_ON_PODIUM = 3
_STEP_HEIGHTS = {1: 116, 2: 88, 3: 60}
_FACE = 92
_LINE = 44
_ROW = 52
_GAP = 8
_GRAPH = 300
_MOMENT = 100
_CARD_WIDTH, _CARD_HEIGHT = 50, 76

_Coloured = tuple[PlaceScene, Colour]


def draw_recap(scene: RecapScene) -> Picture:
    return paint_recap(scene).picture("recap", _describe(scene))


def _describe(scene: RecapScene) -> str:
    """The picture's alt text: the graph, and any players' places that the message leaves out."""
    places = scene.places[:MOST_PLACES]
    parts = ["The same recap as a picture"]
    if untold := [place for place in places if not place.is_in_text]:
        parts.append("It also gives these places:")
        parts += [f"{place.rank}. {_short_name(place)}: {place.value}" for place in untold]
    if graphed := [place for place in places if place.points]:
        parts.append(f"A graph shows {scene.graph_of.lower()}")
    for place in graphed:
        high, low = max(place.points), min(place.points)
        parts.append(f"{_short_name(place)}: highest {high:,}, lowest {low:,}")
    return sentences(parts)


def _short_name(place: PlaceScene) -> str:
    return name_in_alt(place.name, place.username)


def paint_recap(scene: RecapScene) -> Canvas:
    places = list(zip(scene.places, _COLOURS, strict=False))
    top, others = places[:_ON_PODIUM], places[_ON_PODIUM:]
    lines = [(place.points, colour) for place, colour in places if place.points]
    unlisted = scene.players - len(places)

    heading = Box(20, 12, theme.WIDTH - 40, 60)
    subtitle = heading.below(42)
    podium = subtitle.below(_FACE + 2 * _LINE + 12 + _STEP_HEIGHTS[1] if top else 0, gap=14)
    listing = podium.below(-(-len(others) // 2) * (_ROW + _GAP))
    caption = listing.below(_LINE if lines or unlisted else 0, gap=_GAP)
    graph = caption.below(_GRAPH if lines else 0, gap=2)
    canvas = Canvas.blank(graph.bottom + len(scene.moments) * (_MOMENT + _GAP) + 20)

    canvas.text(shown_name(scene.title, scene.plain_title), heading, 54, GOLD)
    canvas.text(scene.subtitle, subtitle, 35, MUTED)
    _draw_podium(canvas, podium, top)
    width = (listing.width - _GAP) // 2
    for index, (place, colour) in enumerate(others):
        row, column = divmod(index, 2)
        x, y = listing.x + column * (width + _GAP), listing.y + _GAP + row * (_ROW + _GAP)
        _draw_row(canvas, Box(x, y, width, _ROW), place, colour)
    if unlisted:
        canvas.text(f"and {unlisted:,} more", caption.inset(width, 8), 33, MUTED, "right")
    if lines:
        canvas.text(scene.graph_of, caption.inset(8, width), 33, MUTED, "left")
        draw_graph(canvas, graph, lines, scene.span)
    box = graph
    for moment in scene.moments:
        box = box.below(_MOMENT, _GAP)
        _draw_moment(canvas, box, moment)
    return canvas


def _draw_podium(canvas: Canvas, box: Box, top: Sequence[_Coloured]) -> None:
    """Draw the top three, with the winner in the middle. Equal places have equal steps."""
    width = box.width // max(2, len(top))
    left = box.x + (box.width - width * len(top)) // 2
    in_order = [top[1], top[0], top[2]] if len(top) == _ON_PODIUM else top
    for index, (place, colour) in enumerate(in_order):
        column = Box(left + index * width, box.y, width, box.height).inset(4, 4)
        height = _STEP_HEIGHTS[place.rank]
        step = column._replace(y=box.bottom - height, height=height)
        canvas.panel(step, RAISED, radius=14)
        medal = step.aligned(48, 48)
        canvas.panel(medal, MEDALS[place.rank], radius=24)
        canvas.text(str(place.rank), medal, 38, INK)
        name = shown_name(place.name, place.username)
        text_height = _LINE * (2 if place.value else 1)
        face = column._replace(y=step.y - text_height - _FACE - 12, height=_FACE)
        canvas.sprite(avatar(place.avatar, name, _FACE), face)
        under = face.below(_LINE, gap=6)
        _draw_name(canvas, under, place, colour, 38, is_centred=True)
        canvas.figure(place.value, under.below(_LINE), 40, theme.signed_colour(place.sign))


def _draw_row(canvas: Canvas, box: Box, place: PlaceScene, colour: Colour) -> None:
    canvas.panel(box, PANEL, radius=14)
    canvas.text(str(place.rank), box._replace(x=box.x + 6, width=36), 33, MUTED)
    room = box.inset(box.width - 182, 12)
    value = canvas.figure(place.value, room, 33, theme.signed_colour(place.sign), "right")
    _draw_name(canvas, box.inset(46, box.right - value.x + 10), place, colour, 33)


def _draw_name(
    canvas: Canvas, box: Box, place: PlaceScene, colour: Colour, size: int, is_centred: bool = False
) -> None:
    """Draw a player's name in the colour of their line on the graph, after a sample of the line."""
    key = 28 if place.points else 0
    name, size = lettering.fit(shown_name(place.name, place.username), size, box.width - key)
    if is_centred:
        box = box.aligned(key + lettering.width(name, size), box.height)
    if key:
        canvas.sprite(shapes.panel(20, 10, 5, colour), box, "left")
    canvas.text(name, box.inset(key, 0), size, colour if key else WHITE, "left")


def _draw_moment(canvas: Canvas, box: Box, moment: MomentScene) -> None:
    canvas.panel(box, PANEL, radius=16)
    step = _CARD_WIDTH + 3
    cards = box.inset(box.width - 10 - step * len(moment.cards), 10)
    for index, card in enumerate(moment.cards):
        face = card_face(card, _CARD_WIDTH, _CARD_HEIGHT)
        canvas.sprite(face, cards.inset(index * step, 0), "left")
    first = box.inset(18, cards.width + 20)._replace(y=box.y + 7, height=_LINE)
    title = canvas.text(moment.title, first, 35, GOLD, "left")
    name = shown_name(moment.name, moment.username)
    canvas.text(name, first.inset(title.width + 16, 0), 35, WHITE, "left")
    canvas.figure(moment.detail, first.below(_LINE - 2), 33, MUTED, "left")
