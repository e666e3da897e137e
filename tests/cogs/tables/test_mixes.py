import re

import pytest

from bot.club.tables import new_options, turns
from bot.club.tables.mixes import parse_mix
from bot.club.tables.request import TableRequest
from bot.club.tables.state import Table
from bot.poker.games import GAMES, NAMED_MIXES
from card_images.felt import FOOTER
from card_images.lettering import fit
from tests.support.discord_room import controls, said


def games_at(room):
    return tuple(variant.game for variant in room.table().options.variants)


async def test_a_mix_with_no_games_named_is_the_classic_one(room):
    await room.member("Ann").slash("poker open", game="rotation")
    assert games_at(room) == ("triple-draw", "badugi", "a5-triple-draw", "badeucy")


@pytest.mark.parametrize("typed", ["deuces", " The DEUCES mix ", "Deuces: td, dd, sd, badeucy"])
def test_a_mix_is_known_by_its_name_as_people_type_it(typed):
    assert tuple(variant.game for variant in parse_mix(typed)) == NAMED_MIXES["Deuces"]


async def test_every_hand_of_a_mix_says_what_wins_it(room):
    ann, _ = await room.seat("Ann", "Bob", games="a-5, five card draw", pause=1)
    await room.act("Fold")
    await room.wait(1)
    for message in (ann.dms()[-1], room.channel.last_message):
        assert "A-5 Triple Draw" in message.content and "Low wins, aces are low" in message.content


def test_each_games_banner_fits_the_picture_whole():
    for game in GAMES.values():
        banner = f"{game.title}: {game.what_wins.lower()}"
        assert fit(banner, 40, FOOTER.width - FOOTER.height // 2)[0] == banner


async def test_a_rotation_changes_game_each_orbit_and_says_so_loudly(room):
    mix = {"games": "Triple Draw, NL single", "stakes": "20/40", "blinds": "2/4"}
    ann, _ = await room.seat("Ann", "Bob", **mix)
    dealt = []
    for _ in range(5):
        rules = room.table().rules
        loud = "🔄 **New game" in room.channel.last_message.content
        assert loud == bool(re.search("New game|Your first hand", ann.dms()[-1].content))
        dealt.append((rules.game_key, rules.big_blind, loud))
        await room.act("Fold")
        await room.wait(6)
    limit, no_limit = ("triple-draw", 20), ("single-draw", 4)
    expected = [(*limit, True), (*limit, False), (*no_limit, True), (*no_limit, False)]
    assert dealt == [*expected, expected[0]]


async def test_in_dealers_choice_the_button_picks_and_a_time_out_keeps_the_game(room):
    ann, bob = await room.seat("Ann", "Bob", game="dealers-choice")
    assert "**Ann** is choosing" in room.channel.last_message.content
    (menu,) = controls(ann.dms()[-1])
    await ann.select(ann.dms()[-1], menu["options"][3]["value"])
    assert room.table().deal.hand.setup.rules.game_key == "badeucy"
    await room.act("Fold")
    await room.wait(6)
    assert room.to_act() is bob and room.table().deal is None
    await room.wait(60)
    assert room.table().deal.hand.setup.rules.game_key == "badeucy"


async def test_a_choice_for_an_orbit_lasts_until_the_next_player_has_the_button(room):
    await room.seat("Ann", "Bob", "Cat", game="dealers-choice-by-orbit", pause=1)
    dealt = []
    for choice in ("1", "2"):
        chooser = room.to_act()
        await chooser.select(chooser.dms()[-1], choice)
        while room.table().deal:
            dealt.append((chooser.name, room.table().rules.game_key))
            await room.act("Fold", "Fold")
            await room.wait(1)
    assert dealt == [("Ann", "badugi")] * 4 + [("Bob", "a5-triple-draw")] * 4


async def test_missing_a_choice_of_game_leaves_the_whole_clock_for_the_hand(room):
    ann, *_ = await room.seat("Ann", "Bob", "Cat", game="dealers-choice")
    assert "If time runs out, it is Triple Draw." in ann.dms()[-1].content
    await room.wait(61 + 30)
    assert room.table().deal and room.to_act() is ann


async def test_one_game_typed_as_a_mix_is_not_taken_for_a_named_one(room):
    assert "For one game" in said(await room.member("Ann").open("poker open", games="badugi"))


@pytest.mark.parametrize("by_dm", [True, False])
async def test_a_change_of_game_outside_a_mix_says_what_wins_and_notifies(loopback, by_dm):
    _, second = await loopback.seat(2, by_dm)
    await loopback.act()
    await loopback.act()
    async with loopback.club.change() as change:
        table = change.draft(Table, loopback.table.id)
        turns.play_out(change, table)
        badugi = TableRequest(game="badugi").over(table.options)
        await new_options.choose(change, table, badugi, table.host)
    await loopback.settle()
    heard = len(second.notifications)
    await loopback.wait(3)
    (told,) = second.notifications[heard:]
    assert "Badugi.** Lowest badugi wins" in told.content
