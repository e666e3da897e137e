"""Taps that cannot have been meant play nothing. `tests/demo` tries the same by position."""

import pytest

from cogs.common.tap_guard import GuardSeconds, TapGuard
from tests.support.loopback.in_process import open_loopback_room


@pytest.fixture
async def guarded(tmp_path):
    """Seats two players, and then turns the guard on."""
    async with open_loopback_room(tmp_path / "club.db") as loopback:

        async def seat(by_dm=True):
            people = await loopback.seat(2, by_dm)
            loopback.bot.tap_guard = TapGuard(loopback.club.clock, GuardSeconds())
            return loopback, *people

        yield seat


async def tap(loopback, person, label, after=0):
    await loopback.wait(after)
    message = person.find(person.dm, button=label) or person.find(loopback.channel, button=label)
    await person.click(message, label)
    await loopback.settle()
    return loopback.standin.current(message)


async def test_a_second_tap_on_the_row_of_a_move_does_nothing_but_other_rows_work(guarded):
    loopback, first, _ = await guarded()
    await tap(loopback, first, "Call")
    assert "On your turn" not in (await tap(loopback, first, "Fold", after=1.9)).content
    assert "At your draw" in (await tap(loopback, first, "Stand pat")).content
    assert "On your turn" in (await tap(loopback, first, "Fold", after=0.2)).content


async def test_a_price_that_has_just_changed_is_not_paid_and_the_message_says_why(guarded):
    loopback, first, second = await guarded()
    await tap(loopback, first, "Raise")
    told = await tap(loopback, second, "Call", after=0.3)
    assert loopback.actor is second and "only just changed" in told.content
    assert len(second.sees(second.dm)) == 1
    told = await tap(loopback, second, "Call", after=0.5)
    assert loopback.table.deal.hand.drawing and "only just changed" not in told.content


async def test_a_turn_at_the_same_price_can_be_played_at_once(guarded):
    loopback, first, second = await guarded()
    await tap(loopback, first, "Call")
    await tap(loopback, second, "Check")
    assert loopback.table.deal.hand.drawing


@pytest.mark.parametrize(
    ("label", "seconds", "is_asked"),
    [("Fold", 0.9, True), ("Stand pat", 0.9, True), ("Fold", 1.1, False), ("Call", 0, False)],
)
async def test_after_chat_a_fold_or_a_draw_for_later_asks_once_more(
    guarded, label, seconds, is_asked
):
    loopback, first, second = await guarded(by_dm=False)
    heard = loopback.bot.wait_for("message", check=lambda message: not message.author.bot)
    second.say(loopback.channel, "nice hand")
    await heard
    await loopback.settle()
    before = loopback.table
    await tap(loopback, first, label, after=seconds)
    assert (loopback.table is before) == is_asked
    if is_asked:
        await tap(loopback, first, f"{label}: confirm", after=1)
        assert loopback.table is not before
