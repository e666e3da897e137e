"""Kill pots and the wheel bonus at a table."""

import pytest

from tests.support.books import holdings, stacks
from tests.support.discord_room import button_rows, labels, said, shown

GOOD, POOR, WHEEL = "8s6h4d3c2s", "KsQh9d6c2h", "7s5h4d3c2s"


def table_message(room):
    return shown(room.channel.last_message)


async def bob_wins_twice(room, **options):
    room.rng.stack(GOOD, POOR)
    room.rng.stack(POOR, GOOD)
    ann, bob = await room.seat("Ann", "Bob", kill=True, **options)
    await room.act("Fold")
    await room.wait(3)
    assert "Bob has won 1 of the 2 hands for a kill" in ann.dms()[-1].content
    assert "won 1 of 2 for a kill" in table_message(room)
    await room.act("Raise")
    await room.check_down()
    return ann, bob


async def test_a_kill_is_seen_coming_survives_restarts_and_doubles_the_bets(room):
    ann, bob = await bob_wins_twice(room)
    assert "Bob kills the next pot,** at 20/40." in ann.dms()[-1].content
    assert "kills next" in table_message(room)
    await room.restart()
    await room.wait(3)
    await room.restart()
    assert room.table().deal.hand.bets == [20, 5]
    assert button_rows(ann.dms()[-1])[2] == ["Fold", "Call 15", "Raise to 40"]
    assert "**Kill pot,** by Bob: bets are 20/40." in ann.dms()[-1].content
    assert "Kill pot: Triple Draw 20/40, hand 3" in table_message(room)
    assert "20 in, kill." in table_message(room)
    assert "you post 20 next hand, which is 20/40" in said(await ann.click("Rules"))
    await room.act("Raise", "Fold")
    assert "Ann has won 1 of the 2" in table_message(room)
    review = await bob.click("Review", channel=room.channel)
    assert "Kill pot: Triple Draw 20/40" in said(review)
    assert "kill." in shown((await bob.click("Step through", review.response)).response)
    await room.wait(3)
    assert room.table().deal.hand.bets == [10, 5] and await holdings(room.club)


@pytest.mark.parametrize("how", ["leaving", "another game", "turning it off"])
async def test_what_cancels_a_kill(room, how):
    ann, bob = await bob_wins_twice(room)
    if how == "leaving":
        await bob.slash("poker leave")
        await bob.slash("poker join")
    else:
        panel = (await ann.click("Settings", channel=room.channel)).response
        await ann.change_settings(
            panel, **{"game": "badugi"} if how == "another game" else {"kill": False}
        )
    assert "kills the next" not in table_message(room)
    await room.wait(3)
    assert room.table().deal.hand.setup.killer is None


async def test_sitting_out_and_coming_straight_back_does_not_dodge_a_kill(room):
    _, bob = await bob_wins_twice(room)
    await bob.slash("poker sit-out")
    assert "at 20/40, if dealt in" in table_message(room)
    await bob.slash("poker back")
    await room.wait(3)
    deal = room.table().deal
    assert deal.players[deal.hand.setup.killer] == bob.player


async def test_a_hand_dealt_without_the_killer_cancels_the_kill(room):
    _, bob = await bob_wins_twice(room)
    await room.member("Cat").slash("poker join")
    await bob.slash("poker sit-out")
    await room.wait(3)
    assert room.table().deal.hand.setup.killer is None and room.table().run is None


async def test_a_rotation_that_changes_game_cancels_a_kill(room):
    await bob_wins_twice(room, games="triple draw, badugi")
    assert "at 20/40, unless the game changes" in table_message(room)
    await room.wait(3)
    assert room.table().rules.game_key == "badugi" and room.table().deal.hand.bets == [10, 5]


async def test_an_unopposed_wheel_is_shown_paid_and_booked(room):
    room.rng.stack(POOR, WHEEL, "KcQd9h6s2d")
    ann, _, _ = await room.seat("Ann", "Bob", "Cat", wheel_bonus=True)
    assert "win with 7-5-4-3-2, and everyone dealt in pays you 20" in said(await ann.click("Rules"))
    await room.act("Fold", "Fold")
    assert stacks(room) == {"Ann": 480, "Bob": 475, "Cat": 545}
    assert "**Cat** collects a wheel bonus of 40. You paid 20." in ann.dms()[-1].content
    assert "7♠ 5♥ 4♦ 3♣ 2♠" in shown(ann.dms()[-1])
    await room.wait(3)
    assert "7♠ 5♥ 4♦ 3♣ 2♠" in shown(room.channel.history()[-2])
    assert "wheel bonus -20" in ann.dms()[-1].content.replace("−", "-")
    assert (await holdings(room.club))["Cat"] == (4500, 545)


async def test_a_tournament_has_neither_though_the_usual_table_has_both(room):
    boss, bob = room.member("Boss", manager=True), room.member("Bob")
    await boss.set_usual_table(kill=True, wheel_bonus=True)
    await boss.slash("tournament open")
    assert "kill" not in room.channel.last_message.content
    panel = (await boss.click("Settings", channel=room.channel)).response
    assert "House rules" in labels(panel) and "Kill, bonus" not in labels(panel)
    for member in boss, bob:
        await member.click("Join", channel=room.channel)
    await boss.click("Start", channel=room.channel)
    (table,) = room.club.tables.values()
    assert not table.rules.has_kill and not table.rules.has_wheel_bonus


async def test_a_game_that_can_have_neither_is_not_offered_them(room):
    (ann,) = await room.seat("Ann", deal=False, game="five-card-draw", betting="no-limit")
    panel = (await ann.click("Settings", channel=room.channel)).response
    assert "House rules" in labels(panel) and "Kill, bonus" not in labels(panel)
