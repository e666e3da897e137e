from dataclasses import replace

import pytest

from bot.poker.cards import labels, parse_cards
from card_images.felt import HEIGHT
from card_images.scenes import ShownHand, ShownScene
from card_images.shown_cards import draw_shown_cards, paint_shown_cards
from tests.card_images.layout import faults

CARDS = parse_cards("TsThTdTcQs")
NAMES = ("three of a kind", "10-9 badugi")
MOST = ShownHand(
    "W" * 32, "u", None, "won 888,888,888 unopposed", True, CARDS, NAMES, (0, 0, 0), (CARDS,) * 3
)
KINDS = {
    "everything": MOST,
    "a hand": replace(MOST, thrown=()),
    "one card": replace(MOST, cards=CARDS[:1], hand_names=(), thrown=()),
    "discards": replace(MOST, cards=(), hand_names=(), thrown=(CARDS[:1],)),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [1, 2, 4, 7])
def test_nothing_overlaps_and_the_alt_text_has_every_card(kind, count):
    hand = KINDS[kind]
    scene = ShownScene("Kill pot: A-5 Triple Draw 2,000/4,000", 1_234_567, 5, (hand,) * count)
    canvas = paint_shown_cards(scene)
    assert faults(canvas) == []
    assert canvas.image.height <= HEIGHT or (kind, count) == ("everything", 7)
    groups = [cards for cards in (hand.cards, *hand.thrown) if cards]
    assert draw_shown_cards(scene).alt.count(labels(groups[0])) == count * len(groups)
