"""The other games, house rules and big-bet controls."""

from itertools import cycle

import pytest

from bot.club.tables.options import TableOptions
from bot.poker.games import GAMES, Betting
from tests.support.books import holdings, stacks
from tests.support.discord_room import button_rows, card_labels, labels, said, shown


@pytest.mark.parametrize(("key", "betting"), list(zip(GAMES, cycle(Betting))))
async def test_every_game_and_every_betting_is_played_to_a_showdown(room, key, betting):
    _, bob = await room.seat("Ann", "Bob", game=key, betting=betting)
    game = GAMES[key]
    assert sum(stacks(room).values()) + 15 == (1000 if betting == "limit" else 2000)
    assert len(card_labels(bob.dms()[-1])) == game.hand_size
    await room.act("Raise")
    await room.check_down()
    assert len(room.table().last.record.swaps) == 2 * game.draws
    assert f"{betting} {game.title}".lower() in room.channel.last_message.content.lower()


async def test_in_badugi_the_ace_is_low_and_only_the_cards_that_count_are_named(room):
    room.rng.stack("KsKh2d3c", "As4h3d2c")
    ann, bob = await room.seat("Ann", "Bob", game="badugi")
    assert "4♥ 3♦ 2♣ A♠. 4-3-2-A badugi" in shown(ann.dms()[-1])
    assert "K-3-2, three-card badugi. Not counting K♥" in shown(bob.dms()[-1])
    await room.check_down()
    assert "**Ann** wins 20 with 4-3-2-A badugi" in room.channel.last_message.content


async def test_a_newcomer_and_help_get_the_rules_of_the_game_at_the_table(room):
    ann = room.member("Ann")
    await ann.slash("poker open", game="five-card-draw")
    assert "Highest hand wins" in said(await ann.click("Join", channel=room.channel))
    page = (await ann.slash("help")).response
    assert page.content.startswith("**Five-Card Draw:** Highest hand wins")
    for game in GAMES.values():
        assert game.main_ranking.rule_of_thumb in said(await ann.select(page, game.key))


async def test_a_third_blind_is_posted_and_stated(room):
    ann, *_ = await room.seat("Ann", "Bob", "Cat", "Dan", third_blind=True)
    assert room.table().deal.hand.bets == [5, 10, 20, 0]
    assert "third blind" in room.channel.last_message.content
    assert button_rows(ann.dms()[-1])[2] == ["Fold", "Call 20", "Raise to 30"]


async def test_badeucy_names_both_hands_and_who_took_each_half(room):
    room.rng.stack("7s5s4s3s2h", "Ks5h4d3c2s")
    ann, bob = await room.seat("Ann", "Bob", game="badeucy")
    assert "K-5 low · 5-4 badugi" in shown(ann.dms()[-1])
    await room.check_down()
    result = room.channel.last_message.content
    assert "**Bob** wins 10 with 7-5 low" in result
    assert "**Ann** wins 10 with 5-4-3-2 badugi" in result
    assert (
        "Low half: 7-5 beats your K-5.\nBadugi half: four cards beat two." in ann.dms()[-1].content
    )
    assert (
        "Low half: 7-5 beats K-5.\nBadugi half: four cards beat your two." in bob.dms()[-1].content
    )


async def test_house_rules_are_stated_and_kept(room):
    rules = {"ante": "2", "small_blind": "0", "max_raises": 4, "no_limp": True, "max_draw": 3}
    ann, bob = await room.seat("Ann", "Bob", uncapped_heads_up=True, **rules)
    assert (
        "no small blind · ante 2 · 4 raises a round · no cap heads-up · first in must raise · "
        "draw at most 3"
    ) in room.channel.last_message.content
    assert button_rows(ann.dms()[-1])[2] == ["Fold", "[Call 10]", "Raise to 20"]
    await room.act(*["Raise"] * 6, "Call")
    cards = card_labels(bob.dms()[-1])
    await room.act(*cards[:3])
    assert "At most 3 cards" in said(await bob.click(cards[3]))


async def test_pot_limit_offers_the_least_half_pot_and_pot(room):
    ann, _, _ = await room.seat("Ann", "Bob", "Cat", betting="pot-limit")
    assert button_rows(ann.dms()[-1])[2:] == [
        ["Fold", "Call 10", "Raise to 20"],
        ["Rules", "[Take back]"],
        ["Raise to 22 (½ pot)", "Raise to 35 (pot)", "Raise other…"],
    ]
    await ann.slash("poker pause")
    assert button_rows(ann.dms()[-1])[3] == ["Rules", "Resume", "[Take back]"]
    await ann.click("Resume")


async def test_a_typed_bet_that_is_not_legal_gets_the_range_and_keeps_the_turn(room):
    ann, _ = await room.seat("Ann", "Bob", game="single-draw", stakes=" $25 / $50 ")
    for typed in ("-5", "0", "lots", "99", "5,001"):
        await ann.submit(await ann.click("Raise other"), in_dm=True, amount=typed)
        (message,) = ann.dms()
        assert "between 100 and 5,000" in message.content
        assert room.to_act() is ann
    await ann.submit(await ann.click("Raise other"), in_dm=True, amount=" 1K")
    assert room.table().deal.hand.bets == [50, 1000] and "between" not in ann.dms()[-1].content


async def test_an_all_in_raise_asks_once_more(room):
    ann, bob = await room.seat("Ann", "Bob", game="single-draw")
    await room.act("All-in")
    assert room.to_act() is ann and labels(ann.dms()[-1])[:2] == [
        "Go back",
        "All-in 1,000: confirm",
    ]
    await room.act("Go back", "All-in", "All-in")
    assert button_rows(bob.dms()[-1])[2] == ["Fold", "Call 990 (all-in)", "[Raise]"]


async def test_labels_leave_out_amounts_that_would_not_fit_a_phone(room):
    stakes = {"game": "single-draw", "stakes": "50000/100000", "practice": True}
    ann, bob, _ = await room.seat("Ann", "Bob", "Cat", **stakes)
    _, _, bets, _, sizes = button_rows(ann.dms()[-1])
    assert sizes == ["All-in", "Raise ½ pot", "Raise pot", "Raise other…"]
    assert bets == ["Fold", "Call 100,000", "Raise least"]
    await room.act("All-in", "All-in")
    assert button_rows(bob.dms()[-1])[2] == ["Fold", "Call all-in", "[Raise]"]


@pytest.mark.parametrize(
    ("cards", "named", "thrown"),
    [("Qs10h10d3c2d", "Q♠ 10♥ 10♦", "Q♠ 10♥ 10♦"), ("KsQhJd10c2d", "K-Q-J-10", "K♠ Q♥ J♦ 10♣")],
)
async def test_a_ready_draw_leaves_out_suits_that_would_not_fit_a_phone(room, cards, named, thrown):
    room.rng.stack(cards, "7s5h4d3h2c")
    _, bob = await room.seat("Ann", "Bob")
    await bob.click(f"Draw {len(thrown.split())}: throw {named}")
    assert f"**At your draw:** throw {thrown}." in bob.dms()[-1].content


async def test_a_stack_below_the_least_raise_is_offered_all_in(room):
    ann, _ = await room.seat("Ann", "Bob", buy_in="15")
    assert button_rows(ann.dms()[-1])[2] == ["Fold", "Call 5", "All-in 15"]
    await room.act("All-in")
    await room.check_down()
    assert sum(in_play for _, in_play in (await holdings(room.club)).values()) == 30


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stakes": "10/30"}, "twice the first"),
        ({"stakes": "lots"}, "two amounts"),
        ({"small_blind": "11"}, "0 to 10"),
        ({"games": "holdem, badeucy"}, "Each game in a mix"),
        ({"buy_in": "5"}, "at least a big blind"),
        ({"counts": True}, "managers"),
    ],
)
async def test_options_that_cannot_be_name_the_cause(room, options, cause):
    assert cause in said(await room.member("Ann").open("poker open", **options))
    assert room.table() is None or room.table().options == TableOptions()
