"""One seat at the table: its plate, cards, tags and chips."""

from itertools import zip_longest

from card_images import lettering, pieces
from card_images.avatars import avatar
from card_images.canvas import Align, Box, Canvas
from card_images.felt import LINE_HEIGHT, Place
from card_images.scenes import SeatScene
from card_images.theme import (
    DARK_GOLD,
    EDGE,
    GOLD,
    GREEN,
    INK,
    MUTED,
    NIGHT,
    PANEL,
    RAISED,
    WHITE,
)

_AVATAR = 72
_CARD_WIDTH = 52
_CHIP = 34
_UNDER_CHIPS = "#073524"
_UNDER_DRAWS = "#3d2f73"
_ACTION_COLOURS = {
    **dict.fromkeys(("bet", "raise"), "#c9510c"),
    **dict.fromkeys(("call", "check"), "#1f6fd0"),
    **dict.fromkeys(("draw", "drew", "pat"), "#7a4fd6"),
    "all-in": "#cf2440",
    "wins": "#0c8a3e",
}


def draw_history(draws: tuple[int, ...]) -> str:
    """A lone number would be a riddle, so the first draw says what it counts."""
    if len(draws) == 1 and draws[0]:
        return f"drew {draws[0]}"
    return " · ".join(str(count or "pat") for count in draws)


def draw_empty_seat(canvas: Canvas, place: Place) -> None:
    box = place.plate.place(200, 64)
    canvas.panel(box, "#182320", "#4a5c58", radius=32, line=2)
    canvas.text("Open seat", box, 34, MUTED)


def draw_button(canvas: Canvas, place: Place) -> None:
    canvas.sprite(pieces.dealer_button(LINE_HEIGHT), place.line(0), place.button_side)


def draw_seat(
    canvas: Canvas, place: Place, seat: SeatScene, *, to_act: bool, has_button: bool
) -> None:
    _draw_plate(canvas, place.plate, seat, to_act)
    if seat.cards:
        _draw_cards(canvas, place.cards, seat)
    else:
        _draw_state(canvas, place.cards, seat, to_act)
    lines = _draw_tags(canvas, place, seat, has_button)
    # Winnings stay out of the middle, which the pots then fill.
    in_line = place.side == "top" or (seat.won and place.side != "bottom")
    if in_line and (seat.won or seat.bet):
        _draw_chips(canvas, place.line(max(lines, 1)), seat, "centre")
    elif seat.won or seat.bet:
        align: Align = place.side if place.side in ("left", "right") else "centre"
        _draw_chips(canvas, place.bet, seat, align)


def _draw_plate(canvas: Canvas, plate: Box, seat: SeatScene, to_act: bool) -> None:
    out = seat.status in ("folded", "sitting out")
    radius = plate.height // 2
    if to_act:
        canvas.panel(plate, "#fff6dc", GOLD, radius, line=5)
        name_colour, stack_colour = INK, "#0a6b3d"
    elif seat.won:
        canvas.panel(plate, DARK_GOLD, GOLD, radius, line=4)
        name_colour, stack_colour = WHITE, GOLD
    else:
        canvas.panel(plate, NIGHT if out else PANEL, "#2b3340" if out else EDGE, radius, line=2)
        name_colour, stack_colour = (MUTED, MUTED) if out else (WHITE, GREEN)
    name = lettering.shown_name(seat.name, seat.username)
    face = canvas.sprite(avatar(seat.avatar, name, _AVATAR, out), plate.inset(7, 0), "left")
    upper = Box(face.right + 8, plate.y + 8, plate.right - face.right - 26, 35)
    canvas.text(name, upper, 37, name_colour, "left")
    canvas.amount(seat.stack, upper.below(35, gap=1), 38, stack_colour, "left")


def _draw_cards(canvas: Canvas, row: Box, seat: SeatScene) -> None:
    lost = bool(seat.hand_names) and not seat.won
    for index, card in enumerate(seat.cards):
        face = pieces.card_face(card, _CARD_WIDTH, row.height, lost)
        canvas.sprite(face, row.inset(index * (_CARD_WIDTH + 3), 0), "left")


def _draw_state(canvas: Canvas, row: Box, seat: SeatScene, to_act: bool) -> None:
    """Card backs for a player in the hand, and what they last did."""
    tag = Box(row.x + 8, row.bottom - 46, row.width - 16, 44)
    if seat.status in ("playing", "all-in"):
        backs = pieces.face_down_hand()
        box = Box(row.x + 16, row.bottom - backs.height, *backs.size)
        tag = tag.inset(canvas.sprite(backs, box).right + 8 - tag.x, 0)
    word = {"folded": "Fold", "all-in": "All-in", "sitting out": "Sitting out"}.get(
        seat.status, seat.last_action
    )
    if to_act:
        canvas.pill("To act", tag, 36, INK, GOLD)
    elif word:
        fill = _ACTION_COLOURS.get(word.lower().partition(" ")[0])
        canvas.pill(word, tag, 36, WHITE if fill else MUTED, fill or PANEL)


def _draw_tags(canvas: Canvas, place: Place, seat: SeatScene, has_button: bool) -> int:
    """Hand names and the draw history, under the plate. Returns the lines used."""
    halves = seat.won_halves or (bool(seat.won),) * len(seat.hand_names)
    tags = [
        (name, INK, GOLD) if won else (name, WHITE, RAISED)
        for name, won in zip_longest(seat.hand_names, halves)
        if name
    ]
    if seat.draws:
        colours = (MUTED, PANEL) if seat.status == "folded" else (WHITE, _UNDER_DRAWS)
        tags.append((draw_history(seat.draws), *colours))
    has_chips = bool(seat.won or seat.bet)
    tags = tags[: 2 if has_chips or place.side == "bottom" else 3]
    for index, (text, colour, fill) in enumerate(tags):
        line = place.line(index)
        if has_button and not index:
            line = _beside_button(line, lettering.width(text, 35) + 30, place)
        canvas.pill(text, line, 35, colour, fill)
    return len(tags)


def _beside_button(line: Box, width: int, place: Place) -> Box:
    """A tag stays centred under the plate unless it is too wide for that."""
    near = LINE_HEIGHT + 1
    far = max(0, min(near, line.width - near - width))
    return line.inset(near, far) if place.button_side == "left" else line.inset(far, near)


def _draw_chips(canvas: Canvas, within: Box, seat: SeatScene, align: Align) -> None:
    amount, around = seat.won or seat.bet, _CHIP + 15
    room = within.width - around
    figure = f"+{amount:,}" if seat.won else f"{amount:,}"
    text, size = lettering.fit(lettering.fit_figures(figure, 38, room), 38, room)
    box = within.place(lettering.width(text, size) + around, within.height, align)
    canvas.panel(box, _UNDER_CHIPS)
    chip = canvas.sprite(pieces.chip(amount, _CHIP), box.inset(3, 0), "left")
    canvas.text(text, box.inset(chip.right + 3 - box.x, 9), size, GOLD if seat.won else WHITE)
