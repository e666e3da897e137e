"""Whole hands through the real cogs. The first to be seated has the button."""

import pytest

from bot.poker.cards import label
from tests.support.books import holdings, stacks
from tests.support.discord_room import button_rows, controls, labels, said, shown

WHEEL, EIGHT_SIX, EIGHT_SEVEN = "7s5h4d3c2s", "8s6h5d3d2h", "8h7d4c3h2d"
GREY, RED = 2, 4
NINE, KING = "9s7h6d4s2c", "KsQh9d6c4h"


def table_message(room):
    return next(m for m in reversed(room.channel.history()) if "Sit out" in labels(m))


async def test_a_hand_is_played_by_dm_from_the_deal_to_the_leaderboard(room):
    room.rng.stack(EIGHT_SEVEN, KING, "Kd6h5d3d2h", then="Ac8s")
    ann, bob, _ = await room.seat("Ann", "Bob", "Cat")
    assert "8♥ 7♦ 4♣ 3♥ 2♦. 8-7-4-3-2, eight-seven low" in shown(bob.dms()[-1])
    assert "8♥" not in bob.dms()[-1].content, "the picture and the buttons show the cards"
    assert button_rows(ann.dms()[-1])[2] == ["Fold", "Call 10", "Raise to 20"]

    await room.act("Raise", "Call", "Fold", "Stand pat", "K♦", "Draw 1")
    assert "New: 8♠" in shown(ann.dms()[-1])
    assert "Bob 480 (pat), Ann 480 (1)" in table_message(room).content
    await room.check_down()

    result = table_message(room).content
    assert "**Ann** wins 50 with 8-6 low" in result and "8-6 beats 8-7" in result
    assert "Hand 1: you +30" in ann.dms()[-1].content
    assert stacks(room) == {"Ann": 530, "Bob": 480, "Cat": 490}
    board = said(await bob.slash("leaderboard"))
    assert board.index("Ann") < board.index("Cat") < board.index("Bob")
    assert (await holdings(room.club))["Ann"] == (4500, 530)


async def test_hands_follow_by_themselves_and_the_last_shrinks_to_a_line(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.act("Fold")
    await room.wait(2)
    assert room.table().hands_dealt == 1
    await room.wait(1)
    earlier, current = room.channel.history()[-2:]
    assert earlier.content == "-# Hand 1 · Bob won 10" and not earlier.attachments
    assert current.content.startswith("**Hand 2**") and current.attachments
    assert "you folded, −5" in ann.dms()[-2].content
    assert "Last hand: you folded, −5" in ann.dms()[-1].content
    assert earlier.flags.silent and current.flags.silent


async def test_the_last_hands_result_makes_room_for_a_move_chosen_ahead(room):
    ann, _ = await room.seat("Ann", "Bob", pause=0)
    await room.act("Fold")
    assert "Last hand" in ann.dms()[-1].content
    await ann.click("Stand pat")
    assert "Last hand" not in ann.dms()[-1].content


async def test_with_dms_closed_a_player_plays_the_whole_hand_from_the_channel(room):
    ann, bob = await room.seat("Ann", "Bob", deal=False)
    ann.close_dms()
    await bob.click("Deal")
    told = [m for m in room.channel.history() if "can't send you DMs" in m.content]
    mention = next(m for m in room.channel.history() if "your turn" in m.content)
    assert len(told) == 1 and [user.id for user in mention.mentions] == [ann.id]

    opened = await ann.click("My hand", mention)
    assert opened.ephemeral and "Your turn: 5 to call" in said(opened)
    await room.check_down()

    assert room.table().last.number == 1 and not ann.dms()
    public = [m.content for m in room.channel.history(viewer=bob.actor)]
    assert not any("your turn" in text for text in public)
    assert sum("can't send you DMs" in text for text in public) == 1


async def test_a_player_who_blocks_the_bot_before_draw_two_loses_no_clock_time(room):
    ann, bob = await room.seat("Ann", "Bob")
    await room.act("Call", "Check", "Stand pat", "Stand pat", "Check")
    bob.close_dms()
    await room.act("Check")
    await room.wait(59)
    assert room.to_act() is bob
    await bob.click("My hand", channel=room.channel)
    await bob.click("Stand pat", channel=room.channel)
    assert room.to_act() is ann


async def test_the_first_join_shows_the_rankings_and_offers_the_channel(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("poker open")
    first = await ann.click("Join")
    assert "Lowest hand wins" in said(first) and first.response.attachments
    await ann.click("In the channel")
    await bob.click("Join")
    await bob.click("Deal")
    assert not ann.dms() and bob.dms()
    assert "Your turn" in ann.find("Call").content
    await bob.slash("poker leave")
    await room.act("Call")
    assert "Lowest hand wins" not in said(await bob.click("Join"))


async def test_a_player_at_two_tables_gets_prompts_that_name_and_reach_their_own(room):
    other = room.guild.create_text_channel("side")
    ann, bob = await room.seat("Ann", "Bob")
    await ann.slash("poker open", other)
    for member, button in ((ann, "Join"), (bob, "Join"), (ann, "Deal")):
        await member.click(button, channel=other)
    here, there = ann.dms()
    assert room.channel.mention in here.content and other.mention in there.content
    await ann.click("Raise", here)
    assert (room.table().deal.hand.pot, room.table(other).deal.hand.pot) == (30, 15)


async def test_the_cards_thrown_are_those_shown_as_chosen(room):
    room.rng.stack(KING, WHEEL, then="AcAdAh")
    _, bob = await room.seat("Ann", "Bob")
    await room.act("Call", "Check", "K♠", "Q♥", "9♦", "9♦")
    prompt = bob.dms()[-1]
    assert button_rows(prompt)[:2] == [
        ["K♠", "Q♥", "9♦", "6♣", "4♥"],
        ["Draw 2", "Draw 3: throw K♠ Q♥ 9♦"],
    ]
    assert [c["label"] for c in controls(prompt) if c["style"] == RED] == ["K♠", "Q♥"]
    assert "Throwing: **K♠ Q♥**" in prompt.content
    await room.act("Draw 2")
    assert "A♥ A♦ 9♦ 6♣ 4♥" in shown(bob.dms()[-1])


async def test_a_ready_draw_takes_one_tap(room):
    room.rng.stack("KcQd7s3h2c", WHEEL.replace("7s", "7h"), then="Ac4s5s")
    _, bob = await room.seat("Ann", "Bob")
    await room.act("Call", "Check", "Draw 2: throw K♣ Q♦")
    assert "seven-five low" in shown(bob.dms()[-1])


async def test_fold_is_greyed_out_when_checking_is_free_and_standing_pat_is_not_highlighted(room):
    room.rng.stack(KING, WHEEL)
    _, bob = await room.seat("Ann", "Bob")
    await room.act("Call")
    assert button_rows(bob.dms()[-1])[2] == ["[Fold]", "Check", "Raise to 20"]
    await room.act("Check")
    assert {button["style"] for button in controls(bob.dms()[-1])} == {GREY}


async def test_a_beginner_is_warned_of_a_straight_and_an_ace(room):
    room.rng.stack("6s5h4d3c2s", "As5d4c3h2d")
    ann, bob = await room.seat("Ann", "Bob")
    assert "Straight: counts against you" in shown(bob.dms()[-1])
    assert "Ace is high" in shown(ann.dms()[-1])


async def seat_with(room, *buy_ins, **options):
    members = [room.member(name) for name in ("Ann", "Bob", "Cat", "Dan")[: len(buy_ins)]]
    await members[0].open("poker open", **options)
    for member, chips in zip(members, buy_ins, strict=True):
        await member.slash("poker join", buy_in=str(chips))
    await members[0].click("Deal")
    return members


async def test_a_big_blind_all_in_from_posting_bets_nothing_and_draws_three_times(room):
    _, bob = await seat_with(room, 500, 10)
    await room.check_down()
    log = room.table().last.record.log
    assert [a.kind for a in log if a.player == 0] == ["blind", "draw", "draw", "draw"]
    assert len(bob.dms()) == 1


@pytest.mark.parametrize(
    ("buy_ins", "hands", "moves", "expected"),
    [
        ((20, 60, 200), (EIGHT_SIX, NINE, WHEEL), "All-in All-in Call", (60, 80, 140)),
        (
            (50, 50, 200, 200),
            (WHEEL, NINE, KING, "7c5c4c3h2d"),
            "All-in Call Call Call",
            (100, 100, 300, 0),
        ),
    ],
)
async def test_side_pots_go_to_the_best_hand_that_reached_them(
    room, buy_ins, hands, moves, expected
):
    room.rng.stack(*hands)
    await seat_with(room, *buy_ins, betting="no-limit")
    for move in moves.split():
        await room.act(*[move] * (2 if move == "All-in" else 1))
    await room.check_down()
    assert tuple(stacks(room).values()) == expected
    assert "the side pot" in table_message(room).content
    await holdings(room.club)


async def test_a_hand_won_unopposed_is_shown_to_nobody_until_its_owner_chooses(room):
    room.rng.stack(WHEEL, KING)
    ann, bob = await room.seat("Ann", "Bob")
    secret = [label(card) for card in room.table().deal.hand.cards[0]]
    await room.act("Fold")
    seen = [
        part
        for message in ann.dms() + ann.sees()
        for part in (message.content, *(a.description for a in message.attachments))
        if "Lowest hand wins" not in message.content
    ]
    assert not any(card in text for card in secret for text in seen)
    await bob.click("Show cards")
    assert "Bob shows 7♠ 5♥ 4♦ 3♣ 2♠" in table_message(room).content
    await room.wait(6)
    assert "Bob shows 7♠" in room.channel.history()[-2].content


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x**", r"\*\*x\*\*"),
        ("<@1> [a](http://b.c)", "\\<@\u200b1\\> \\[a\\](http\\://b.c)"),
        ("=1+1", "=1+1"),
        ("田中", "田中"),
        ("שרה", "\u2068שרה\u2069"),
        ("Ｗ" * 32, "Ｗ" * 32),
    ],
)
async def test_a_name_stays_text(room, name, written):
    odd, bob = room.member("odd", nick=name), room.member("Bob")
    await odd.slash("poker open")
    for member, button in ((odd, "Join"), (bob, "Join"), (bob, "Deal")):
        await member.click(button)
    for message in (table_message(room), bob.dms()[-1]):
        assert written in message.content
        assert not message.mention_everyone and not message.mentions


async def test_help_starts_with_how_hands_rank_and_has_pictures(room):
    ann = room.member("Ann")
    opened = await ann.slash("help")
    assert "Lowest hand wins, aces are high, straights and flushes count against" in said(opened)
    learn, *pages, privacy = labels(opened.response)
    assert (learn, privacy) == ("Learn Triple Draw", "Privacy")
    for title in pages:
        await ann.click(title)
    assert "/leaderboard" in ann.sees()[-1].content
    await ann.click("Drawing")
    assert ann.sees()[-1].attachments


async def test_during_a_draw_only_the_last_raiser_is_marked_and_not_as_raising_now(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.act("Raise", "Raise")
    assert "**Bob** 470 · raises to 30" in ann.dms()[-1].content
    await room.act("Call", "Stand pat")
    text = ann.dms()[-1].content
    assert "**Bob** 470 · drew `pat` · last to raise" in text and text.count("raise") == 1
