"""A tap means what the player saw, in a browser at a phone's size. `taps.py` tries more."""

import pytest
import pytest_asyncio

from bot.poker.cards import labels
from tests.demo import tap_checks
from tests.demo.browser import needs_chromium
from tests.demo.phone_table import open_phone_table
from tests.demo.table_states import reach

pytestmark = [needs_chromium, pytest.mark.asyncio(loop_scope="module")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def table(tmp_path_factory):
    async with open_phone_table(tmp_path_factory.mktemp("taps") / "club.db") as table:
        await table.open(by_dm=False)
        yield table


@pytest.mark.parametrize(
    ("betting", "state", "label", "is_alerted"),
    [
        ("no-limit", "facing a bet", "Fold", True),
        ("no-limit", "last to call", "Raise to 35", True),
    ],
)
async def test_a_second_tap_does_nothing(table, betting, state, label, is_alerted):
    assert await tap_checks.second_taps(table, betting, state, label, is_alerted) == []


@pytest.mark.parametrize("bet", ["call", "raise"])
async def test_a_call_that_crosses_with_the_turn_counts_only_at_its_price(table, bet):
    case = "limit", "waiting to call", "Call", bet
    assert await tap_checks.crossing_tap(table, *case, is_turn_shown=True) == []


@pytest.mark.parametrize(
    ("state", "label"), [("facing a bet", "Rules"), ("with a call and a draw chosen", "Take back")]
)
async def test_chat_that_moves_another_button_under_a_thumb_brings_a_question(table, state, label):
    outcome = await tap_checks.shifted_tap(table, "limit", state, label, "a line of chat")
    assert outcome == ([], "")
    assert "Did you mean to" in (await table.show()).text


async def test_chat_does_not_block_a_call_on_the_turn(table):
    case = "limit", "facing a bet", "Call", "a line of chat"
    assert await tap_checks.aimed_tap(table, *case) == []


async def test_a_deletion_that_moves_raise_under_a_thumb_brings_a_question(table):
    assert await tap_checks.tap_after_deletion(table, "limit", "facing a bet", "10♦") == []
    assert "Did you mean to raise to 20?" in (await table.show()).text


async def test_two_taps_before_the_answer_mark_a_card_once(table):
    card = (await reach(table, "limit", "drawing")).button("Q♥")
    await table.tap(card)
    await table.room.wait(0.12)
    assert await table.tap(card) == "Q♥"
    assert labels(table.seat.marked) == "Q♥"


async def test_cards_can_be_marked_and_drawn_at_150_ms_a_tap(table):
    shown = await reach(table, "limit", "drawing")
    for label in "K♠", "Q♥", "Stand pat":
        await table.tap(shown.button(label))
        await table.show()
        await table.room.wait(0.15)
    assert labels(table.room.table.deal.hand.swaps[0].thrown) == "K♠ Q♥"


async def test_the_range_in_the_raise_form_is_not_cut(table):
    await table.deal("call", game="single-draw", stakes="500/1000")
    await table.tap((await table.show()).button("Raise other…"), closes_form=False)
    field = table.page.locator("dialog input")
    allowed = await field.get_attribute("placeholder")
    await field.evaluate("(field, text) => field.value = text", allowed)
    assert await field.evaluate("field => field.scrollWidth <= field.clientWidth")
    assert "2,000" in allowed and "100,000" in allowed
    await table.page.locator("dialog[open]").evaluate("dialog => dialog.close()")
