import re

import pytest

from bot.poker.games import GAMES
from cogs.common.screens import Button, Screen, control_id, rows
from tests.support.discord_room import labels, said

# In the order dealt: the big blind, then the button, who acts first.
HANDS = ("Ks Kh Qd 9c 9s", "Kd 7s 4h 3d 2c")


async def heads_up(room, then="", **options):
    room.rng.stack(*HANDS, then=then)
    await room.seat("Ann", "Bob", **options)
    first = room.to_act()
    return first, next(member for member in room.members if member is not first)


async def forged_hint(room, member, player):
    """Click a Hint button that the table never offered. Give all that the member is then shown."""
    button = Button("Hint", control_id("hint", room.table().id, player))
    channel = await room.bot.create_dm(member)
    await channel.send(**await Screen("A stray button", rows([button])).to_send(room.bot))
    answer = await member.click("Hint", member.dms()[-1])
    return "\n".join([said(answer), *(message.content for message in member.dms())])


async def test_odds_lists_each_sensible_discard_privately(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    text = said(await ann.slash("odds", hand="2347K"))
    assert "**K-7-4-3-2**" in text and "Triple Draw · 3 draws left" in text
    assert "**Throw K**, keep 7-4-3-2\n`7` 44% · `8` 60% · `9` 72% · `10` 82%" in text
    assert "this leaves out flushes" in text
    assert len(ann.sees()) == 1 and not bob.sees()


async def test_odds_follows_the_draws_the_game_and_the_suits(room):
    ann = room.member("Ann")

    async def ask(hand, **options):
        return said(await ann.slash("odds", hand=hand, **options))

    assert "`8` 45%" in await ask("7s 4h 3d 2c Kd", draws=2)
    assert "`8` 26%" in await ask("2347k", game="single-draw")
    assert "`8` 19%" in await ask("7♠ 4♠ 3♠ 2♠ K♦", draws=1)
    assert "**Stand pat**\n`8` 100%\n" in await ask("86432", draws=1)
    assert "straight: counts against you" in await ask("76543")
    badeucy = await ask("7s 4h 3d 2c Kd", game="badeucy")
    assert "7-4 badugi" in badeucy and "2-7 half" in badeucy and "`8` 60%" in badeucy


async def test_odds_gives_each_games_own_figures(room):
    ann = room.member("Ann")
    for game, hand, figures in [
        ("badugi", "A23x", ["**3-2-A-x**", "`any badugi` 21%"]),
        ("a5-triple-draw", "A234K", ["keep 4-3-2-A\n`5` 9% · `6` 17%"]),
        ("badacey", "Ac 2d 3h 4h Kc", ["A-5 half", "`5` 9%", "`any badugi` 41%"]),
        ("badeucy", "Kc 7h 4h 3d 2c", ["2-7 half", "`8` 26%", "`8 badugi` "]),
        ("five-card-draw", "Ah 9h 5h 2h Kc", ["ace high", "`flush` 19%"]),
    ]:
        text = said(await ann.slash("odds", hand=hand, game=game, draws=1))
        assert [figure for figure in figures if figure not in text] == []


async def test_odds_reads_hands_as_players_write_them_and_always_lists_standing_pat(room):
    ann = room.member("Ann")
    for options, expected in [
        ({"hand": "2347"}, "**Throw x**, keep 7-4-3-2"),
        ({"hand": "K, 7, 4, 3 and 2"}, "**Throw K**, keep 7-4-3-2"),
        ({"hand": "2347K vs 98652"}, "against **9-8-6-5-2**"),
        ({"hand": "2347K", "against": "9xxxx"}, "against **9-8-5-4-2** · 9-8 low · a typical pat"),
        ({"hand": "2347K", "against": "754xx"}, "They throw x-x."),
    ]:
        text = said(await ann.slash("odds", draws=1, **options))
        assert expected in text and "**Stand pat**" in text


async def test_odds_lists_only_what_can_be_made(room):
    text = said(await room.member("Ann").slash("odds", hand="JJ942", game="five-card-draw"))
    assert "`trips` 9%\n`full house` 0.9%" in text and "`straight`" not in text


async def test_every_row_of_odds_fits_a_phone(room):
    ann = room.member("Ann")
    for game in GAMES.values():
        hand = " ".join(["Ts", "Th", "8d", "6c", "2h"][-game.hand_size :])
        text = said(await ann.slash("odds", hand=hand, game=game.key, draws=1))
        figures = text.partition("\n\n")[2].partition("\n-#")[0]
        assert "%" in figures
        assert max(map(len, re.sub("[*`]", "", figures).splitlines())) <= 38


async def test_odds_against_a_hand_gives_both_shares_and_says_how_both_draw(room):
    ann = room.member("Ann")
    text = said(await ann.slash("odds", hand="J8652", against="7432x", game="single-draw"))
    assert "They throw x." in text and "**Stand pat**\nYou 52% · they 48%" in text
    assert "Every deal is counted" in text
    text = said(await ann.slash("odds", hand="98652", against="732xx"))
    assert "stands on any 8 low or better (9 at the last draw)" in text and "20,000 deals" in text
    suitless = await ann.slash("odds", hand="98652", against="732xx", game="badeucy")
    assert "Give the suits of both hands" in said(suitless)


async def test_odds_says_what_is_wrong_with_a_request(room):
    ann = room.member("Ann")
    assert "that has 6" in said(await ann.slash("odds", hand="2347KQ"))
    assert "two opponents" in said(await ann.slash("odds", hand="2347 vs 9xxxx", against="8xxxx"))
    assert "is not a card" in said(await ann.slash("odds", hand="@everyone"))
    too_many = await ann.slash("odds", hand="2347K", draws=3, game="double-draw")
    assert "In Double Draw, the draws left must be from 1 to 2." in said(too_many)


async def test_odds_waits_in_every_server_until_a_hand_that_counts_is_over(room):
    first, second = await heads_up(room)
    elsewhere = room.env.create_guild("Elsewhere")
    loopback = elsewhere.create_text_channel("lounge")
    abroad = elsewhere.add_member(second.actor.user)
    assert "waits until your hand is over" in said(await first.slash("odds", hand="2347K"))
    assert "waits until" in said(await abroad.slash(loopback, "odds", hand="2347K"))
    assert "60%" in said(await room.member("Cy").slash("odds", hand="2347K"))
    await first.click("Fold")
    assert "60%" in said(await abroad.slash(loopback, "odds", hand="2347K"))


async def test_odds_is_open_to_a_player_who_has_folded_while_the_hand_goes_on(room):
    await room.seat("Ann", "Bob", "Cy")
    folder = room.to_act()
    await folder.click("Fold")
    assert room.table().deal
    assert "60%" in said(await folder.slash("odds", hand="2347K"))


async def test_odds_is_open_during_a_practice_hand(room):
    first, _ = await heads_up(room, practice=True)
    assert "60%" in said(await first.slash("odds", hand="2347K"))


async def test_a_table_that_counts_neither_offers_nor_gives_a_hint(room):
    first, _ = await heads_up(room)
    assert "Hint" not in labels(first.find("Fold"))
    assert "only at practice tables" in await forged_hint(room, first, first.player)


@pytest.mark.parametrize("whose", ["another's", "a stranger's", "a computer's"])
async def test_nobody_gets_a_hint_for_a_hand_that_is_not_theirs(room, whose):
    first, second = await heads_up(room, practice=True)
    await second.click("Add computer", channel=room.channel)
    computer = min(seat.player for seat in room.table().seats)
    player = {"another's": first.player, "a stranger's": 999, "a computer's": computer}[whose]
    text = await forged_hint(room, second, player)
    assert ("another player's" in text or "not seated" in text) and "7♠" not in text


async def test_a_hint_out_of_turn_is_refused(room):
    _, second = await heads_up(room, practice=True)
    assert "not your turn" in await forged_hint(room, second, second.player)


async def test_odds_prints_an_x_as_typed_and_says_why_an_unusual_draw_is_listed(room):
    text = said(await room.member("Ann").slash("odds", hand="AKQJx", game="five-card-draw"))
    assert text.startswith("**A-K-Q-J-x**")
    assert "**Throw A-K-Q-J**, keep x\n-# Unusual, and best only for `flush`" in text
