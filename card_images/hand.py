"""The picture of a player's own cards."""

from bot.poker.cards import labels
from card_images import pieces
from card_images.canvas import Box, Canvas, sentences
from card_images.scenes import HandScene, Picture
from card_images.theme import BACKGROUND, GOLD, INK, RED, WIDTH

_CARD = (146, 184)
_GAP = 16
_RIM = 6


def draw_hand(scene: HandScene) -> Picture:
    new = labels(card for card in scene.cards if card in scene.new)
    parts = [f"Your cards: {labels(scene.cards)}", scene.name, new and f"New: {new}", scene.warning]
    return paint_hand(scene).picture("hand", sentences(parts))


def paint_hand(scene: HandScene) -> Canvas:
    """New cards stand higher than the others, in a gold frame."""
    canvas = Canvas.blank(354 if scene.warning else 306)
    width, height = _CARD
    left = (WIDTH - len(scene.cards) * (width + _GAP) + _GAP) // 2
    has_new = any(card in scene.new for card in scene.cards)
    for index, card in enumerate(scene.cards):
        box = Box(left + index * (width + _GAP), 50 if has_new else 34, width, height)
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
