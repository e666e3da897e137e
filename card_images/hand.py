"""The picture of a player's own cards."""

from bot.poker.cards import Cards, labels
from card_images import pieces
from card_images.canvas import Box, Canvas, capitalised, sentences
from card_images.scenes import HandScene, Picture
from card_images.theme import BACKGROUND, GOLD, INK, RED, WIDTH

_CARD = (146, 184)
_GAP = 16
_RIM = 6


def draw_hand(scene: HandScene) -> Picture:
    new = labels(card for card in scene.cards if card in scene.new)
    parts = [f"Your cards: {labels(scene.cards)}", scene.name, new and f"New: {new}", scene.warning]
    return paint_hand(scene).picture("hand", sentences(map(capitalised, parts)))


def draw_two_hands(hands: tuple[Cards, Cards]) -> Picture:
    """A picture of one hand above another, without their names, for a question about which wins."""
    (width, height), margin = _CARD, 30
    canvas = Canvas.blank(2 * height + 3 * margin)
    for row, cards in enumerate(hands):
        for index, card in enumerate(cards):
            box = Box(_left_of(cards, index), margin + row * (height + margin), width, height)
            canvas.sprite(pieces.large_card_face(card, width, height, BACKGROUND), box)
    top, bottom = map(labels, hands)
    return canvas.picture("hands", f"Top hand: {top}. Bottom hand: {bottom}.")


def _left_of(cards: Cards, index: int) -> int:
    step = _CARD[0] + _GAP
    return (WIDTH - len(cards) * step + _GAP) // 2 + index * step


def paint_hand(scene: HandScene) -> Canvas:
    """Paint a player's cards above the hand's name and any warning, with new cards in a frame."""
    canvas = Canvas.blank(354 if scene.warning else 306 if scene.name else 252)
    width, height = _CARD
    has_new = any(card in scene.new for card in scene.cards)
    for index, card in enumerate(scene.cards):
        box = Box(_left_of(scene.cards, index), 50 if has_new else 34, width, height)
        if card in scene.new:
            frame = Box(box.x - _RIM, box.y - 40, width + 2 * _RIM, height + 40 + _RIM)
            canvas.panel(frame, GOLD, radius=20)
            canvas.text("NEW", frame._replace(height=40), 34, INK)
        behind = GOLD if card in scene.new else BACKGROUND
        face = pieces.large_card_face(card, width, height, behind)
        canvas.sprite(pieces.crossed_out(face) if card in scene.spare else face, box)
    caption = Box(20, 246, WIDTH - 40, 48)
    canvas.text(scene.name, caption, 46)
    canvas.text(scene.warning, caption.below(48, gap=2), 40, RED)
    return canvas
