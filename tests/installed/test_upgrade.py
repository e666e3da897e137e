"""A hand that is in play under the previous release carries on under the new wheel."""

from bot.store.hands import Mark
from tests.installed.support import (
    CALLING_DOWN,
    installed,
    installed_bot,
    picture_sizes,
    playing,
    results,
    stop,
    stop_and_check,
    wait_in_play,
)
from tests.soak.reading import CARD, cards_of, controls, is_turn_to_draw, turn_of, with_plain_suits
from tests.soak.stored_hands import StoredHands, labels
from tests.support.loopback.instrumented import InstrumentedStandIn

PLAYERS = 3


async def play_to_the_second_draw(game, bot):
    """The players stop as the first of them is asked to draw again."""
    may_play, turns_to_draw = game.simulation.may_play, set()

    def count_turns_to_draw(_, message):
        if is_turn_to_draw(message):
            turns_to_draw.add(turn_of(message))
        if len(turns_to_draw) > PLAYERS:
            may_play.clear()

    bot.standin.listeners.append(count_turns_to_draw)
    await wait_in_play(game, bot, lambda: not may_play.is_set(), 120)
    bot.standin.listeners.remove(count_turns_to_draw)


async def cards_shown(person):
    message = await person.wait_for(person.dm, where=lambda each: controls(each, "pick"))
    return set(cards_of(message)[0])


def cards_stored(record, position, draws):
    """The cards that a player held after so many draws."""
    cards = labels(record.dealt[position])
    for swap in [swap for swap in record.swaps if swap.player == position][:draws]:
        cards = cards - labels(swap.thrown) | labels(swap.served)
    return cards


async def test_a_hand_dealt_before_an_upgrade_is_finished_with_the_same_cards(tmp_path):
    async with InstrumentedStandIn(tls=True, rate_limits=True) as standin:
        standin.add_guild("Home")
        async with (
            installed_bot("previous", standin, tmp_path) as bot,
            playing(standin, CALLING_DOWN, PLAYERS, game="triple-draw", pause=600) as game,
        ):
            await play_to_the_second_draw(game, bot)
            people = [player.person for player in game.players]
            shown_before = [await cards_shown(person) for person in people]
            await stop(game, bot)
            assert (await bot.audit())["hands"] == 0
            requests_before = len(standin.log.requests)

            bot.command = (installed("newest"),)
            await bot.start()
            game.simulation.may_play.set()
            told = await wait_in_play(game, bot, lambda: results(game), 120)
            books = await stop_and_check(game, bot)

    stored = StoredHands(bot.database)
    (hand,) = stored.finished
    assert books["hands"] == hand.number == 1
    assert set(hand.marks) == {Mark.TAPPED}
    assert len(hand.record.swaps) == 3 * PLAYERS
    users = [stored.users[player] for player in hand.players]
    for person, before, result in zip(people, shown_before, told, strict=True):
        position = users.index(person.id)
        assert cards_stored(hand.record, position, draws=1) == before
        named = set(CARD.findall(with_plain_suits(result.text)))
        assert cards_stored(hand.record, position, draws=3) <= named
    assert picture_sizes(list(standin.log)[requests_before:])
