"""Time-outs, the time bank, pauses and idle tables."""

from tests.support.books import holdings
from tests.support.discord_room import card_labels, ends_in, labels, last_move, said


async def run_out_of_time(room):
    """Wait, through any alert and time bank, until the player to act has been timed out."""
    turn = room.table().turn
    while room.table().turn == turn:
        await room.wait(5)


async def test_the_unraised_big_blind_checks_on_time_out(room):
    await room.seat("Ann", "Bob")
    await room.act("Call")
    await run_out_of_time(room)
    assert last_move(room) == ("check", "timed out")


async def test_a_time_out_facing_a_bet_folds(room):
    ann, _, _ = await room.seat("Ann", "Bob", "Cat")
    await room.wait(59)
    assert room.to_act() is ann
    await room.wait(1)
    assert last_move(room) == ("fold", "timed out")
    assert "Call 10" not in labels(ann.dms()[-1])
    assert "Your time ran out. You have 15 s a turn" in ann.dms()[-1].content


async def test_a_time_out_at_a_draw_throws_what_was_chosen_else_nothing(room):
    _, bob = await room.seat("Ann", "Bob")
    await room.act("Call", "Check")
    await room.act(card_labels(bob.dms()[-1])[0])
    await run_out_of_time(room)
    await run_out_of_time(room)
    assert [len(swap.thrown) for swap in room.table().deal.hand.swaps] == [1, 0]


async def test_one_time_out_shortens_the_clock_and_a_second_sits_the_player_out(room):
    ann, bob = await room.seat("Ann", "Bob")
    await room.act("Call")
    await room.wait(60 + 30 + 14)
    assert room.to_act() is bob
    await room.wait(1)
    assert room.table().seated(bob.player).sitting_out
    await room.act("Stand pat")
    assert room.to_act() is ann and last_move(room) == ("check", "away")
    await bob.click("I'm back")
    await room.act("Check")
    await room.wait(59)
    assert room.to_act() is bob


async def test_acting_restores_the_whole_clock(room):
    _, bob = await room.seat("Ann", "Bob")
    await room.act("Call")
    await run_out_of_time(room)
    await room.act("Stand pat", "Stand pat")
    await room.wait(59)
    assert room.to_act() is bob


async def test_when_everyone_walks_away_play_stops_and_the_stacks_go_back(room):
    await room.seat("Ann", "Bob", "Cat")
    await room.wait(10 * 60)
    dealt = room.table().hands_dealt
    assert room.table().deal is None and dealt <= 4
    await room.wait(30 * 60)
    assert room.table() is None
    held = await holdings(room.club)
    assert sum(wallet for wallet, _ in held.values()) == 15_000
    assert any("half an hour with no play" in m.content for m in room.channel.history())


async def test_a_reminder_is_the_same_message_sent_again_before_the_deadline(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.wait(44)
    (first,) = ann.dms()
    buttons = labels(first)
    await room.wait(1)
    (reminder,) = ann.dms()
    assert reminder.id != first.id and labels(reminder) == buttons
    headline = reminder.content.splitlines()[0]
    assert headline == f"⏰ **Your turn: 5 to call** · extra time {ends_in(room.club, 15)}"
    await room.act("Call")
    assert "⏰" not in ann.dms()[-1].content


async def test_the_time_bank_starts_by_itself_for_a_player_with_chips_in_the_pot(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.wait(60)
    assert f"time bank {ends_in(room.club, 30)}" in ann.dms()[-1].content
    await room.wait(29)
    assert room.to_act() is ann
    await room.wait(1)
    assert last_move(room) == ("fold", "timed out")


async def test_the_time_bank_is_back_after_ten_hands_of_ones_own_at_any_table(room):
    async def is_given_the_bank(channel=None):
        while room.to_act(channel) is not ann:
            await room.act("Raise", channel=channel)
        await room.wait(85)
        return room.table(channel).seated(ann.player).on_time_bank

    other = room.guild.create_text_channel("side")
    ann, bob = await room.seat("Ann", "Bob")
    assert await is_given_the_bank()
    await ann.slash("poker close")
    await room.act("Fold")
    await ann.slash("poker open", other, practice=True, pause=0)
    for member, button in ((ann, "Join"), (bob, "Join"), (ann, "Deal")):
        await member.click(button, channel=other)
    for _ in range(7):
        await room.act("Fold", channel=other)
    assert not await is_given_the_bank(other)
    while room.table(other).hands_dealt < 10:
        await room.act("Fold", channel=other)
    assert await is_given_the_bank(other)


async def test_a_pause_freezes_the_clock_and_resuming_alerts_the_player_again(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Cat")
    assert "host" in said(await bob.slash("poker pause"))
    await room.wait(20)
    await ann.slash("poker pause")
    await room.wait(120)
    paused = ann.dms()[-1]
    assert "paused" in paused.content and "paused" in bob.dms()[-1].content
    await ann.slash("poker resume")
    (alert,) = ann.dms()
    assert alert.id != paused.id and ends_in(room.club, 40) in alert.content
    await room.wait(39)
    assert room.to_act() is ann
    await room.wait(1)
    assert last_move(room) == ("fold", "timed out")
