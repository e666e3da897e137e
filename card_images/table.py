"""The picture of a table."""

from card_images import lettering, pieces
from card_images.canvas import Box, Canvas
from card_images.felt import FOOTER, HEADER, MIDDLE, SEAT_LAYOUTS, empty_table
from card_images.scenes import Picture, PotScene, TableScene
from card_images.seat import draw_button, draw_empty_seat, draw_seat
from card_images.table_alt import describe_table, stage
from card_images.theme import DARK_RED, GOLD, INK, MUTED, SMALLEST_TYPE, WHITE

_ON_FELT = "#c4ecd9"
_IN_FELT = "#0a4a32"
_POT = Box(MIDDLE.x + 6, 466, MIDDLE.width - 12, 104)
_TRACK = _POT.below(50, gap=14)


def draw_table(scene: TableScene) -> Picture:
    return paint_table(scene).picture("table", describe_table(scene))


def paint_table(scene: TableScene) -> Canvas:
    canvas = Canvas(empty_table().copy())
    seats = {seat.seat: seat for seat in scene.seats}
    names = {seat.seat: lettering.shown_name(seat.name, seat.username) for seat in scene.seats}
    _draw_header(canvas, scene)
    for index, layout in enumerate(SEAT_LAYOUTS[scene.seat_count]):
        if index in seats:
            draw_seat(canvas, layout, seats[index], scene)
        elif scene.marks_open_seats:
            draw_empty_seat(canvas, layout)
        if index == scene.button:
            draw_button(canvas, layout)
    if len(scene.pots) > 1:
        _draw_pots(canvas, scene.pots, names)
    elif scene.pots:
        _draw_pot(canvas, scene.pots[0].amount, scene.killer is not None)
        canvas.text(_outcome(scene.pots[0], names), _TRACK, 40)
    elif scene.pot:
        _draw_pot(canvas, scene.pot, scene.killer is not None)
        _draw_track(canvas, scene)
    else:
        canvas.text(scene.ranking.label.upper(), _POT, 120, "#3fae82")
        kind = "LOWBALL" if scene.ranking.low_wins else "HAND WINS"
        canvas.text(kind, _TRACK._replace(y=_POT.bottom), 40, "#3fae82")
    _draw_footer(canvas, scene, names)
    return canvas


def _draw_header(canvas: Canvas, scene: TableScene) -> None:
    number = f"Hand {scene.hand_number}" if scene.hand_number else ""
    taken = canvas.text(number, HEADER, 36, MUTED, "right").width
    canvas.figure(scene.title, HEADER.inset(0, taken + 20), 38, WHITE, "left")


def _draw_footer(canvas: Canvas, scene: TableScene, names: dict[int, str]) -> None:
    if scene.banner:
        canvas.pill(scene.banner, FOOTER, 40, INK, GOLD)
    elif scene.to_act in names:
        doing = f" to act · {stage(scene)}"
        name, _ = lettering.fit(
            names[scene.to_act], SMALLEST_TYPE, FOOTER.width - lettering.width(doing, 36)
        )
        canvas.text(name + doing, FOOTER, 38)


def _draw_pot(canvas: Canvas, amount: int, is_kill: bool) -> None:
    canvas.panel(_POT, DARK_RED if is_kill else _IN_FELT, radius=30)
    label = Box(_POT.x, _POT.y + 8, _POT.width, 34)
    name, colour = ("KILL POT", WHITE) if is_kill else ("POT", _ON_FELT)
    word = canvas.text(name, label.inset(36, 0), 33, colour)
    canvas.sprite(pieces.chip(amount, 28), label.inset(0, label.right - word.x + 8), "right")
    canvas.amount(amount, label.below(54, gap=1).inset(12, 12), 60, GOLD)


def _draw_track(canvas: Canvas, scene: TableScene) -> None:
    """Draw a numbered disc for each of the game's draws: pale once done, gold while under way."""
    word, size, gap = 92, 50, 6
    row = _TRACK.aligned(word + scene.draw_count * (size + gap), size)
    canvas.text("Draw", row.inset(0, row.width - word), 36, _ON_FELT, "left")
    for index in range(scene.draw_count):
        token = Box(row.x + word + gap + index * (size + gap), row.y, size, size)
        now = scene.drawing and index == scene.draws_done
        fill = GOLD if now else _ON_FELT if index < scene.draws_done else _IN_FELT
        canvas.panel(token, fill, radius=size // 2)
        canvas.text(str(index + 1), token, 36, "#8fcbb0" if fill == _IN_FELT else INK)


def _winners(pot: PotScene, names: dict[int, str], room: int) -> str:
    """The names of the pot's winners, or words such as "3 ways" if they do not fit."""
    text = " & ".join(names[seat] for seat in pot.winners if seat in names)
    if len(pot.winners) > 1 and lettering.fit(text, SMALLEST_TYPE, room)[0] != text:
        return f"{len(pot.winners)} ways"
    return text


def _outcome(pot: PotScene, names: dict[int, str]) -> str:
    winners = _winners(pot, names, _TRACK.width)
    sentence = f"{winners} wins"
    fits = lettering.fit(sentence, SMALLEST_TYPE, _TRACK.width)[0] == sentence
    return sentence if fits and len(pot.winners) == 1 else winners


def _draw_pots(canvas: Canvas, pots: tuple[PotScene, ...], names: dict[int, str]) -> None:
    """Draw several pots, main pot first. They are labelled only if there are at most four."""
    labelled = len(pots) <= 4
    step = 84 if labelled else MIDDLE.height // len(pots)
    top = MIDDLE.aligned(MIDDLE.width, step * len(pots)).y
    for index, pot in enumerate(pots):
        box = Box(MIDDLE.x, top + index * step, MIDDLE.width, step - 4)
        canvas.panel(box, _IN_FELT, radius=18)
        row = box.inset(10, 10)
        if labelled:
            row = row._replace(y=row.y + 3, height=36)
            label = canvas.text(f"Side {index}" if index else "Main", row, 33, _ON_FELT, "left")
            canvas.amount(pot.amount, row.inset(label.width + 10, 0), 38, GOLD, "right")
            canvas.text(_winners(pot, names, row.width), row.below(36, gap=1), 33, WHITE, "left")
        else:
            amount = canvas.amount(pot.amount, row.inset(0, row.width - 104), 35, GOLD, "left")
            rest = row.inset(amount.width + 12, 0)
            canvas.text(_winners(pot, names, rest.width), rest, 33, WHITE, "right")
