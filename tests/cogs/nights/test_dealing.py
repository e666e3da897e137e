"""When a night's tables deal, which game they deal, and to whom."""

from collections import Counter

from bot.club.nights.night_seating import SECONDS_TO_SIT_DOWN
from tests.cogs.nights.support import (
    evening,
    finish_hands,
    fold_around,
    hub,
    join,
    position_of,
    posts,
    sit_down,
    tables,
    wait,
)


def games_in_play(room):
    return [table.rules.game_key for table in tables(room) if table.deal]


async def test_the_first_hand_waits_while_people_sit_down(room):
    first, *others = await evening(room, 4, game="rotation")
    await join(room, first)
    await wait(room, 300)
    for member in others:
        await join(room, member)
        await wait(room, SECONDS_TO_SIT_DOWN - 1)
    assert not room.table().deal and "The first hand comes" in hub(room).content
    await room.restart()
    await wait(room, 6)
    assert len(room.table().deal.players) == 4 and "first hand" not in hub(room).content


async def test_deal_starts_at_once_and_latecomers_lengthen_the_orbit(room):
    ann, bob, *late = await evening(room, 4, game="rotation")
    await join(room, ann, bob)
    await bob.click("Deal")
    await join(room, *late)
    dealt = []
    for _ in range(5):
        dealt += games_in_play(room)
        await finish_hands(room)
        await wait(room, 3)
    assert dealt == ["triple-draw"] * 4 + ["badugi"]


async def test_tables_change_game_together_once_each_has_had_its_orbit(room):
    *early, fifth, sixth = await evening(room, 6, going=4, seats=2, game="rotation")
    await sit_down(room, *early)
    await wait(room, 3)
    quick, slow = tables(room)
    for table in (quick, quick, quick, slow, quick):
        assert games_in_play(room) == ["triple-draw"] * 2
        await fold_around(room.club, table.id)
        await wait(room, 3)
    assert games_in_play(room) == ["triple-draw"]
    assert posts(room, "All tables change game together", position_of(room, quick))
    await finish_hands(room)
    await wait(room, 3)
    await join(room, fifth, sixth)
    await wait(room, 3)
    assert games_in_play(room) == ["badugi"] * 3


async def test_an_odd_player_at_two_seat_tables_takes_turns(room):
    members = await evening(room, 5, going=5, seats=2)
    await sit_down(room, *members)
    assert "you take turns every 2 hands" in hub(room).content
    hands = Counter()
    for _ in range(10):
        await wait(room, 3)
        hands.update(player for t in tables(room) if t.deal for player in t.deal.players)
        await finish_hands(room)
    assert hands == {member.player: 8 for member in members}
