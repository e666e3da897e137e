"""Marking cards, and choosing a bet or a draw before one's turn."""

from unittest.mock import patch

import pytest

from cogs.tables import player_screens, table_messages
from tests.support.discord_room import button_rows, card_labels, labels, last_move, shown

KING, WHEEL = "KsQh7d3c2h", "7s5h4d3d2s"


async def test_a_call_chosen_ahead_is_private_and_happens_in_turn_after_a_pause(room):
    ann, bob, cat = await room.seat("Ann", "Bob", "Cat")
    before = [m.content for m in cat.dms() + room.channel.history(viewer=cat.actor)]
    await bob.click("Call 5")
    assert [m.content for m in cat.dms() + room.channel.history(viewer=cat.actor)] == before
    await ann.click("Call")
    assert room.to_act() is bob and len(bob.dms()) == 1
    await room.wait(2.5)
    assert room.to_act() is cat and last_move(room) == ("call", "auto")


async def test_a_call_chosen_ahead_lapses_when_the_price_changes_but_a_fold_holds(room):
    _, bob, cat = await room.seat("Ann", "Bob", "Cat")
    await bob.click("Call 5")
    await cat.click("Fold")
    await room.act("Raise")
    await room.wait(10)
    assert room.to_act() is bob
    await room.act("Call 15")
    await room.wait(2.5)
    assert last_move(room) == ("fold", "auto")


async def test_a_choice_made_ahead_can_be_taken_back(room):
    _, bob = await room.seat("Ann", "Bob")
    await bob.click("Fold")
    await bob.click("Take back")
    await room.act("Raise")
    await room.wait(10)
    assert room.to_act() is bob and "Call 10" in labels(bob.dms()[-1])


async def test_a_draw_can_be_chosen_ahead(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.act("Call", "Check")
    await ann.click(card_labels(ann.dms()[-1])[0])
    await ann.click("Draw 1")
    await room.act("Stand pat")
    await room.wait(2.5)
    assert last_move(room) == ("draw", "auto") and "New:" in shown(ann.dms()[-1])


async def test_a_tap_in_turn_overrules_a_choice_that_is_still_waiting(room):
    _, bob = await room.seat("Ann", "Bob")
    await bob.click("Check")
    await room.act("Call")
    assert "Your turn" not in bob.dms()[-1].content
    await bob.click("Raise")
    await room.wait(5)
    assert last_move(room) == ("raise", "tapped")


async def test_a_fold_chosen_ahead_plays_at_once_and_any_other_choice_after_a_moment(room):
    ann, bob, cat = await room.seat("Ann", "Bob", "Cat")
    await bob.click("Fold")
    await cat.click("Fold")
    await ann.click("Call")
    assert last_move(room) == ("fold", "auto")
    await room.wait(0.69)
    assert room.to_act() is cat
    await room.wait(1.31)
    assert last_move(room) == ("check", "auto")


@pytest.mark.parametrize(
    ("first", "label", "move"),
    [
        ("Call", "Check", "check"),
        ("Call", "Raise", "raise"),
        ("Call", "Fold", "check"),
        ("Raise", "Fold", "fold"),
        ("Raise", "Check", None),
        ("Raise", "Raise", None),
    ],
)
async def test_a_tap_that_crosses_with_the_turn_counts_at_its_price(loopback, first, label, move):
    _, second = await loopback.seat(2)
    before_the_turn = second.find(second.dm, button=label)
    await loopback.act(first)
    await loopback.prompt()
    await second.click(before_the_turn, label)
    await loopback.settle()
    (message,) = second.sees(second.dm)
    if move:
        hand = loopback.table.deal.hand if loopback.table.deal else loopback.table.last.record
        assert [each.kind for each in hand.log if each.player == 0][1] == move
    else:
        assert loopback.actor is second and "The price had just changed" in message.content


async def test_a_draw_that_crosses_with_the_turn_counts(loopback):
    first, _ = await loopback.seat(2)
    await loopback.reach_the_draw()
    await loopback.settle()
    before_the_turn = first.find(first.dm, button="Draw")
    await loopback.act("Stand pat")
    await first.click(before_the_turn, "Draw")
    assert len(loopback.table.deal.hand.swaps) == 2


async def test_an_old_take_back_for_a_bet_leaves_the_draw_that_waits(loopback):
    _, second, _ = await loopback.seat(3)
    for label in "Call", "Stand pat":
        await second.click(second.find(second.dm, button=label), label)
        await loopback.settle()
    old = second.find(second.dm, button="Take back")
    await loopback.act()
    await loopback.wait(2)
    await second.click(old, "Take back")
    await second.wait_for(second.dm, text="has already been played")
    assert [seat.auto_draw for seat in loopback.table.seats] == [None, (), None]


@pytest.mark.parametrize("first", ["Call", "Raise"])
async def test_a_raise_chosen_ahead_is_played_unless_the_price_changes(room, first):
    ann, bob = await room.seat("Ann", "Bob")
    await bob.click("Raise")
    await room.act(first)
    await room.wait(2)
    assert room.table().deal.hand.pot == 30
    assert room.to_act() is (ann if first == "Call" else bob)


async def test_cards_marked_at_the_deal_survive_the_betting_and_are_thrown_unasked(room):
    room.rng.stack(KING, WHEEL, then="Ac8s6s")
    ann, bob = await room.seat("Ann", "Bob")
    for label in ("K♠", "Q♥", "Draw 2"):
        await bob.click(label)
    await room.act("Raise", "Raise", "Call")
    await room.wait(2)
    assert last_move(room) == ("draw", "auto") and room.to_act() is ann
    assert card_labels(bob.dms()[-1]) == ["8♠", "7♦", "6♠", "3♣", "2♥"]
    assert "Throwing" not in bob.dms()[-1].content


async def test_the_next_bet_can_be_chosen_while_others_still_draw(room):
    _, bob = await room.seat("Ann", "Bob")
    await room.act("Call", "Check", "Stand pat")
    await bob.click("Bet")
    await room.act("Stand pat")
    await room.wait(2)
    assert last_move(room) == ("bet", "auto")


async def test_take_back_unmarks_what_that_choice_marked_and_nothing_else(room):
    room.rng.stack(WHEEL, KING)
    ann, _ = await room.seat("Ann", "Bob")
    await room.act("Call", "Check")
    await ann.click("7♦")
    await ann.click("Draw 2: throw K♠ Q♥")
    assert "**At your draw:** throw K♠ Q♥" in ann.dms()[-1].content
    await ann.click("Take back")
    assert "Throwing: **7♦**" in ann.dms()[-1].content


async def test_each_row_keeps_its_purpose_for_the_whole_hand(room):
    room.rng.stack(KING, WHEEL, "9s8h6d4c2d")
    _, bob, _ = await room.seat("Ann", "Bob", "Cat", game="single-draw", betting="limit")
    cards, draws = ["K♠", "Q♥", "7♦", "3♣", "2♥"], ["Stand pat", "Draw 2: throw K♠ Q♥"]
    rules = ["Rules", "[Take back]"]
    for moves, bets in [
        ((), ["Fold", "Call 5", "Raise to 20"]),
        (("Call",), ["Fold", "Call 5", "Raise to 20"]),
        (("Call",), ["Fold", "[Check]", "[Raise]"]),
        (("Check",), ["[Fold]", "[Check]", "[Bet 20]"]),
    ]:
        await room.act(*moves)
        assert button_rows(bob.dms()[-1]) == [cards, draws, bets, rules]
    await room.act("Stand pat")
    spent = [[f"[{card}]" for card in cards], ["[No more draws]"]]
    assert button_rows(bob.dms()[-1]) == [*spent, ["Fold", "Check", "Bet 20"], rules]


async def test_rules_show_what_wins_in_the_hands_message_and_move_no_button(room):
    room.rng.stack("KsKh2d3c", "As4h3d2c")
    _, bob = await room.seat("Ann", "Bob", game="badugi")
    before = button_rows(bob.dms()[-1])
    await bob.click("Rules")
    (message,) = bob.dms()
    assert "Any four beat" in message.content and "You have **K-3-2, three-card" in message.content
    assert button_rows(message) == before and "(you)" not in message.content
    await bob.click("Rules")
    assert "Any four beat" not in bob.dms()[-1].content and "(you)" in bob.dms()[-1].content


async def test_marking_a_card_makes_nobody_elses_message_again(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Cat")
    assert room.to_act() is ann
    with (
        patch.object(player_screens, "private_screen", wraps=player_screens.private_screen) as own,
        patch.object(table_messages, "table_screen", wraps=table_messages.table_screen) as public,
    ):
        await bob.click(card_labels(bob.dms()[-1])[0])
    assert {call.args[1] for call in own.call_args_list} == {bob.player}
    assert not public.called
