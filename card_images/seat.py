"""One seat at the table: its name plate, cards, labels and chips."""

from itertools import zip_longest
from typing import NamedTuple

from bot.poker.moves import Kind
from card_images import lettering, pieces
from card_images.avatars import avatar
from card_images.canvas import Align, Box, Canvas
from card_images.felt import LINE_HEIGHT, SeatLayout
from card_images.scenes import SeatScene, SeatStatus, TableScene
from card_images.theme import (
    BACKGROUND,
    DARK_GOLD,
    DARK_RED,
    EDGE,
    GOLD,
    GREEN,
    INK,
    MUTED,
    PANEL,
    RAISED,
    WHITE,
    Colour,
)

_AVATAR = 72
_CARD_WIDTH = 52
_CARD_GAP = 3
_CHIP = 34
_CHIPS_BACKGROUND = "#073524"
_DRAWS_BACKGROUND = "#3d2f73"


class Tag(NamedTuple):
    text: str
    colour: Colour = MUTED
    fill: Colour = PANEL


TO_ACT = Tag("To act", INK, GOLD)
_BY_STATUS: dict[SeatStatus, Tag] = {
    "folded": Tag("Fold"),
    "all-in": Tag("All-in", WHITE, "#cf2440"),
    "sitting out": Tag("Sitting out"),
}
_BY_ACTION: dict[Kind | None, Tag] = {
    Kind.BET: Tag("Bet", WHITE, "#c9510c"),
    Kind.RAISE: Tag("Raise", WHITE, "#c9510c"),
    Kind.CALL: Tag("Call", WHITE, "#1f6fd0"),
    Kind.CHECK: Tag("Check", WHITE, "#1f6fd0"),
}


def action_tag(seat: SeatScene, scene: TableScene) -> Tag:
    """The label for a seat's status or last action or, after the hand, "Wins" or "Mucked"."""
    if seat.status in _BY_STATUS:
        return _BY_STATUS[seat.status]
    if scene.pots and seat.status == "playing":
        return Tag("Wins", WHITE, "#0c8a3e") if seat.won else Tag("Mucked")
    if seat.last_action is Kind.DRAW:
        return Tag(f"Draw {seat.draws[-1]}" if seat.draws[-1] else "Pat", WHITE, "#7a4fd6")
    return _BY_ACTION.get(seat.last_action, Tag(""))


def kill_tag(seat: SeatScene, scene: TableScene) -> Tag | None:
    if seat.seat == scene.next_killer:
        return Tag("Kills next", WHITE, DARK_RED)
    if seat.seat == scene.one_win_from_kill:
        return Tag("Won 1 of 2", INK, "#ffb27a")
    return Tag("Kill", WHITE, DARK_RED) if seat.seat == scene.killer and not scene.pots else None


def draw_counts(draws: tuple[int, ...]) -> str:
    """The number of cards that a player took at each draw, as text such as "2 · 1 · pat".

    A lone number would be unclear, so a single draw reads "drew 2".
    """
    if len(draws) == 1 and draws[0]:
        return f"drew {draws[0]}"
    return " · ".join(str(count or "pat") for count in draws)


def draw_empty_seat(canvas: Canvas, layout: SeatLayout) -> None:
    box = layout.plate.aligned(200, 64)
    canvas.panel(box, "#182320", "#4a5c58", radius=32, line=2)
    canvas.text("Open seat", box, 34, MUTED)


def draw_button(canvas: Canvas, layout: SeatLayout) -> None:
    canvas.sprite(pieces.dealer_button(LINE_HEIGHT), layout.line(0), layout.button_side)


def draw_seat(canvas: Canvas, layout: SeatLayout, seat: SeatScene, scene: TableScene) -> None:
    _draw_plate(canvas, layout.plate, seat, to_act=seat.seat == scene.to_act)
    if seat.cards:
        _draw_cards(canvas, layout.cards, seat)
    else:
        _draw_state(canvas, layout.cards, seat, scene)
    lines = _draw_tags(canvas, layout, seat, scene)
    # Winnings stay out of the middle, which the pots then fill.
    is_under_plate = layout.side == "top" or (seat.won and layout.side != "bottom")
    if is_under_plate and (seat.won or seat.bet):
        _draw_chips(canvas, layout.line(max(lines, 1)), seat, "centre")
    elif seat.won or seat.bet:
        align: Align = layout.side if layout.side in ("left", "right") else "centre"
        _draw_chips(canvas, layout.bet, seat, align)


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
        canvas.panel(
            plate, BACKGROUND if out else PANEL, "#2b3340" if out else EDGE, radius, line=2
        )
        name_colour, stack_colour = (MUTED, MUTED) if out else (WHITE, GREEN)
    name = lettering.shown_name(seat.name, seat.username)
    avatar_box = canvas.sprite(avatar(seat.avatar, name, _AVATAR, out), plate.inset(7, 0), "left")
    upper = Box(avatar_box.right + 8, plate.y + 8, plate.right - avatar_box.right - 26, 35)
    canvas.text(name, upper, 37, name_colour, "left")
    canvas.amount(seat.stack, upper.below(35, gap=1), 38, stack_colour, "left")


def _draw_cards(canvas: Canvas, row: Box, seat: SeatScene) -> None:
    lost = bool(seat.hand_names) and not seat.won
    step = _CARD_WIDTH + _CARD_GAP
    row = row.aligned(len(seat.cards) * step - _CARD_GAP, row.height)
    for index, card in enumerate(seat.cards):
        face = pieces.card_face(card, _CARD_WIDTH, row.height, lost)
        canvas.sprite(face, row.inset(index * step, 0), "left")


def _draw_state(canvas: Canvas, row: Box, seat: SeatScene, scene: TableScene) -> None:
    """Draw card backs if the player is in the hand, and a tag for their turn or last action."""
    tag = Box(row.x + 8, row.bottom - 46, row.width - 16, 44)
    if seat.status in ("playing", "all-in"):
        backs = pieces.face_down_hand(scene.hand_size)
        box = Box(row.x + 16, row.bottom - backs.height, *backs.size)
        tag = tag.inset(canvas.sprite(backs, box).right + 8 - tag.x, 0)
    text, colour, fill = TO_ACT if seat.seat == scene.to_act else action_tag(seat, scene)
    if text:
        canvas.pill(text, tag, 36, colour, fill)


def _draw_tags(canvas: Canvas, layout: SeatLayout, seat: SeatScene, scene: TableScene) -> int:
    """Draw a seat's labels under its name plate, and return the number of lines used.

    They give the names of its hands, its part in a kill pot, and how many cards it drew.
    """
    halves = seat.won_halves or (bool(seat.won),) * len(seat.hand_names)
    tags = [
        (name, INK, GOLD) if won else (name, WHITE, RAISED)
        for name, won in zip_longest(seat.hand_names, halves)
        if name
    ]
    if kill := kill_tag(seat, scene):
        tags.append(kill)
    if seat.draws:
        colours = (MUTED, PANEL) if seat.status == "folded" else (WHITE, _DRAWS_BACKGROUND)
        tags.append((draw_counts(seat.draws), *colours))
    has_chips = bool(seat.won or seat.bet)
    tags = tags[: 2 if has_chips or layout.side == "bottom" else 3]
    for index, (text, colour, fill) in enumerate(tags):
        line = layout.line(index)
        if seat.seat == scene.button and not index:
            line = _beside_button(line, lettering.width(text, 35) + 30, layout)
        canvas.pill(text, line, 35, colour, fill)
    return len(tags)


def _beside_button(line: Box, width: int, layout: SeatLayout) -> Box:
    """The part of a row under the name plate that a label may use, beside the dealer button.

    The label, which is `width` pixels wide, stays centred under the plate unless it is too wide for
    that.
    """
    near = LINE_HEIGHT + 1
    far = max(0, min(near, line.width - near - width))
    return line.inset(near, far) if layout.button_side == "left" else line.inset(far, near)


def _draw_chips(canvas: Canvas, within: Box, seat: SeatScene, align: Align) -> None:
    amount, chip_and_padding = seat.won or seat.bet, _CHIP + 15
    room = within.width - chip_and_padding
    figure = f"+{amount:,}" if seat.won else f"{amount:,}"
    text, size = lettering.fit(lettering.fit_figures(figure, 38, room), 38, room)
    box = within.aligned(lettering.width(text, size) + chip_and_padding, within.height, align)
    canvas.panel(box, _CHIPS_BACKGROUND)
    chip = canvas.sprite(pieces.chip(amount, _CHIP), box.inset(3, 0), "left")
    canvas.text(text, box.inset(chip.right + 3 - box.x, 9), size, GOLD if seat.won else WHITE)
