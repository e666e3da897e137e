"""The picture of the cards that are on show once a hand is over."""

from bot.poker.cards import UNKNOWN, Cards, labels
from card_images import lettering, pieces
from card_images.avatars import avatar
from card_images.canvas import LONGEST_ALT, Box, Canvas, sentences
from card_images.felt import HEADER, HEIGHT
from card_images.scenes import Picture, ShownHand, ShownScene
from card_images.seat import draw_counts
from card_images.theme import BACKGROUND, GOLD, MUTED, RAISED, WHITE, WIDTH

# Cards have the first of these heights at which the picture is no taller than the table's.
_CARD_HEIGHTS = (184, 110, 80, 60)
_LARGEST_DISCARD = 110
_ROW = Box(24, 0, WIDTH - 48, 0)
_LINE = 50
_GAP = 8
_BETWEEN_DRAWS = 28
_THREW_WIDTH = 124


def draw_shown_cards(scene: ShownScene) -> Picture:
    return paint_shown_cards(scene).picture("shown", _describe(scene))


def paint_shown_cards(scene: ShownScene) -> Canvas:
    for size in _CARD_HEIGHTS:
        if (height := HEADER.bottom + sum(_height(each, size) for each in scene.hands)) <= HEIGHT:
            break
    canvas, top = Canvas.blank(height), HEADER.bottom
    taken = canvas.text(f"Hand {scene.hand_number}", HEADER, 36, MUTED, "right").width
    canvas.figure(scene.title, HEADER.inset(0, taken + 20), 38, MUTED, "left")
    for hand in scene.hands:
        _draw_hand(canvas, hand, scene.hand_size, top, size)
        top += _height(hand, size)
    return canvas


def _height(hand: ShownHand, size: int) -> int:
    cards = size + _GAP + _LINE * (size == _CARD_HEIGHTS[0]) if hand.cards else 0
    return _LINE + 2 * _GAP + cards + (min(size, _LARGEST_DISCARD) + _GAP if hand.thrown else 0)


def _draw_hand(canvas: Canvas, hand: ShownHand, hand_size: int, top: int, size: int) -> None:
    canvas.panel(_ROW._replace(y=top, height=4), RAISED, radius=2)
    row = _ROW._replace(y=top + _GAP, height=_LINE)
    name = lettering.shown_name(hand.name, hand.username)
    face = canvas.sprite(avatar(hand.avatar, name, _LINE - 4), row, "left")
    outcome = canvas.figure(
        hand.outcome, row.inset(row.width // 2, 0), 40, GOLD if hand.has_won else MUTED, "right"
    )
    canvas.text(name, row.inset(face.width + 12, outcome.width + 16), 42, WHITE, "left")
    if hand.cards:
        row = _draw_cards(canvas, hand, hand_size, row.below(size, _GAP))
    if hand.thrown:
        _draw_discards(canvas, hand.thrown, row.below(min(size, _LARGEST_DISCARD), _GAP))


def _draw_cards(canvas: Canvas, hand: ShownHand, hand_size: int, row: Box) -> Box:
    """Draw a hand's cards, its name and its draw counts, and return the box of the lowest row.

    Hidden cards come last, so that the place of a shown card says nothing about them.
    """
    cards = (*hand.cards, *[UNKNOWN] * (hand_size - len(hand.cards)))
    name, counts = " · ".join(hand.hand_names), draw_counts(hand.draws)
    drawn = f"drew {counts}" if len(hand.draws) > 1 else counts
    if row.height < _CARD_HEIGHTS[0]:
        rest = row.inset(_draw_row(canvas, cards, row, row.height * 2 // 3) - row.x + 8, 0)
        lines = [*hand.hand_names, drawn][: 1 + (row.height > _CARD_HEIGHTS[-1])]
        if len(lines) < len(hand.hand_names):
            lines = [name]
        first = rest.aligned(rest.width, 40 * len(lines))._replace(height=40)
        for index, text in enumerate(lines):
            canvas.text(text, first._replace(y=first.y + 40 * index), 36, WHITE, "left")
        return row
    width = row.height * 4 // 5
    _draw_row(canvas, cards, row.aligned(len(cards) * (width + _GAP) - _GAP, row.height), width)
    caption = row.below(_LINE)
    taken = canvas.text(drawn, caption, 38, MUTED, "right").width
    canvas.text(name, caption.inset(0, taken + 16), 46, WHITE, "left")
    return caption


def _draw_discards(canvas: Canvas, thrown: tuple[Cards, ...], row: Box) -> None:
    canvas.text("Threw", row._replace(width=_THREW_WIDTH), 36, MUTED, "left")
    row = row.inset(_THREW_WIDTH, 0)
    room = row.width - _BETWEEN_DRAWS * (len(thrown) - 1)
    width = min(row.height * 2 // 3, room // sum(map(len, thrown)) - 2)
    row = row.aligned(row.width, min(row.height, width * 8 // 5))
    for cards in thrown:
        row = row.inset(_draw_row(canvas, cards, row, width, gap=2) - row.x + _BETWEEN_DRAWS, 0)


def _draw_row(canvas: Canvas, cards: Cards, row: Box, width: int, gap: int = _GAP) -> int:
    """Draw cards from the left of the row, and return the x at which the next card would start."""
    for index, card in enumerate(cards):
        if card == UNKNOWN:
            image = pieces.card_back(width, row.height)
        else:
            image = pieces.large_card_face(card, width, row.height, BACKGROUND)
        canvas.sprite(image, row.inset(index * (width + gap), 0), "left")
    return row.x + len(cards) * (width + gap)


def _describe(scene: ShownScene) -> str:
    """The alt text. If it is too long, the names are shortened and only the cards are given."""
    title = f"Cards shown in hand {scene.hand_number}"
    text = sentences([title, *(_describe_hand(hand, brief=False) for hand in scene.hands)])
    if len(text) <= LONGEST_ALT:
        return text
    return sentences([title, *(_describe_hand(hand, brief=True) for hand in scene.hands)])


def _describe_hand(hand: ShownHand, brief: bool) -> str:
    name = lettering.name_in_alt(hand.name, hand.username, 12 if brief else 32)
    facts = [
        "" if brief else hand.outcome,
        labels(hand.cards),
        *(() if brief else hand.hand_names),
        "threw " + " then ".join(map(labels, hand.thrown)) if hand.thrown else "",
    ]
    return f"{name}: {', '.join(filter(None, facts))}"
