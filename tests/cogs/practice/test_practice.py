"""Playing computers by DM, with no channel."""

import threading
from dataclasses import replace

import pytest

from bot.club.tables import computers
from bot.poker.games import GAMES
from tests.support.books import holdings
from tests.support.discord_room import labels, said
from tests.support.solo_play import play_hand, solo_table


@pytest.mark.parametrize(
    ("game", "opponents"), [*zip(GAMES, [1, 2, 3, 4, 5, 6, 1, 6], strict=True)]
)
async def test_it_deals_at_once_in_the_dm_and_touches_no_channel_or_wallet(room, game, opponents):
    ann = room.member("Ann")
    await ann.slash("practice", game=game, level="strong", opponents=opponents)
    assert GAMES[game].title in ann.dms()[0].content
    played = await play_hand(ann, "Fold")
    assert len(played.players) == opponents + 1
    assert not room.member("Bob").sees()
    assert await holdings(room.club) == {"Ann": (0, 0)}


async def test_a_game_is_loaded_in_a_thread_once_a_strong_computer_is_to_play_it(room, monkeypatch):
    loads = []

    def load(game):
        in_thread = threading.current_thread() is not threading.main_thread()
        loads.append((game, in_thread, len(room.club.tables)))

    monkeypatch.setattr(computers, "load_strong_player", load)
    await room.member("Bob").slash("practice", game="badeucy", level="easy")
    await room.restart()
    assert not loads

    await room.member("Ann").slash("practice", game="badugi", level="strong", opponents=3)
    assert loads[0] == ("badugi", True, 1), "it was not loaded before Ann's table opened"

    loads.clear()
    await room.restart()
    await room.club.background.idle()
    assert loads == [("badugi", True, 2)]


async def test_it_works_from_a_dm_with_hints_and_the_coach(room):
    ann = room.member("Ann")
    await ann.actor.user.slash("practice")
    assert "Solver" in said(await ann.click("Hint"))
    await ann.click("Fold")
    assert "You: fold" in said(await ann.click("Coach"))
    assert "No hand has been played" in said(await ann.slash("history"))
    await ann.click("Leave")
    assert not room.club.tables
    await ann.click("Forget me", (await ann.slash("settings forget-me")).response)
    assert list(await holdings(room.club)) == ["Former player"]


async def test_a_turn_has_no_clock_or_alert_and_an_idle_table_closes_quietly(room):
    ann = room.member("Ann")
    await ann.slash("practice")
    (dm,) = ann.dms()
    await room.restart()
    await room.wait(29 * 60)
    assert "Call 5" in labels(ann.dms()[0])
    await room.wait(2 * 60)
    assert not room.club.tables
    assert [each.id for each in ann.dms()] == [dm.id]
    assert "Practice has ended after half an hour" in ann.dms()[0].content


async def test_a_second_practice_replaces_the_first_wherever_it_began(room):
    ann = room.member("Ann")
    await ann.actor.user.slash("practice")
    await ann.slash("practice", game="badugi")
    (table,) = room.club.tables.values()
    assert table.rules.game_key == "badugi"
    assert "Practice has ended" in ann.dms()[-2].content


async def test_a_player_who_is_out_of_chips_is_dealt_in_again(room):
    ann = room.member("Ann")
    await ann.slash("practice")
    await ann.click("Fold")
    async with room.club.change() as change:
        table = change.draft(type(solo_table(ann)), solo_table(ann).id)
        table.seats[0] = replace(table.seats[0], stack=10)
    await play_hand(ann, "Fold")
    assert solo_table(ann).seats[0].stack == 500


async def test_dealers_choice_asks_the_player_in_the_dm(room):
    ann = room.member("Ann")
    await ann.slash("practice", game="dealers-choice")
    await ann.select(ann.dms()[-1], "0")
    await play_hand(ann, "Fold")
    await room.wait(600)
    assert solo_table(ann).hands_dealt == 1, "the next hand waits for a tap"
    await ann.click("Deal next hand")
    assert solo_table(ann).hands_dealt == 2 and len(ann.dms()) == 2


async def test_with_dms_closed_the_hand_is_played_privately_in_the_channel(room):
    ann = room.member("Ann")
    ann.close_dms()
    answer = (await ann.slash("practice")).response
    assert "Your turn" in said(await ann.click("My hand", answer))
    await play_hand(ann, "Fold")
    assert "Your turn" in said(await ann.slash("practice"))
    assert not room.member("Bob").sees()


async def test_with_dms_refused_a_command_typed_in_the_dm_still_leads_to_the_cards(room):
    ann = room.member("Ann")
    ann.close_dms()
    answer = (await ann.actor.user.slash("practice")).response
    assert "Your turn" in said(await ann.click("My hand", answer))


async def test_a_bar_ends_practice_after_its_hand(room):
    ann, boss = room.member("Ann"), room.member("Boss", manager=True)
    await ann.slash("practice")
    await boss.slash("server bar", player=ann)
    await ann.click("Fold")
    assert not room.club.tables
    for command in ("practice", "daily", "poker call"):
        assert "barred" in said(await ann.slash(command))


async def test_the_poker_commands_for_a_hand_and_for_leaving_reach_practice(room):
    ann = room.member("Ann")
    await ann.slash("practice")
    assert "Your turn" in said(await ann.slash("poker hand"))
    assert "no table in this channel" in said(await room.member("Bob").slash("poker leave"))
    await ann.click("Leave now", (await ann.slash("poker leave")).response)
    assert not room.club.tables
