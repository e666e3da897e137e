"""Nine people play a tournament on the installed wheel, over TLS and within the rate limits."""

import time

import pytest

from bot.demo.models import PUBLIC_THREAD
from tests.installed.support import (
    BETWEEN_MOVES,
    THINKING,
    installed_bot,
    picture_sizes,
    playing,
    stop_and_check,
    wait_in_play,
)
from tests.soak.game_channel import TournamentChannel
from tests.soak.player import Behavior
from tests.soak.stored_hands import StoredHands
from tests.support.loopback.instrumented import InstrumentedStandIn

PLAYERS, BUY_IN = 9, 100
# Short stacks and frequent raises bring it to an end in a few minutes.
SETTINGS = {"game": "single-draw", "seats": 5, "stack": 200, "minutes": 1, "reentries": 0}
AGGRESSIVE = Behavior(thinking=THINKING, between_moves=BETWEEN_MOVES, fold=0.4, raises=0.5)
SECONDS_TO_SEAT = 15
SECONDS_TO_PLAY = 900


async def seconds_to_seat_everyone(game, bot):
    """From the host's tap on Start until every player has been sent their first hand."""
    standin, people = bot.standin, [player.person for player in game.players]

    def tap_on_start():
        clicks = standin.interactions.values()
        return next(
            (c for c in clicks if ":tournament-start:" in c.data.get("custom_id", "")), None
        )

    def everyone_has_cards():
        return all(person.find(person.dm, text="Hand ") for person in people)

    start = await wait_in_play(game, bot, tap_on_start, 60)
    await wait_in_play(game, bot, everyone_has_cards, 60)
    return time.monotonic() - start.sent_at


@pytest.mark.filterwarnings("ignore:unread_data")
@pytest.mark.timeout(SECONDS_TO_PLAY + 300)
async def test_nine_players_on_two_tables_play_until_one_has_won(tmp_path):
    async with InstrumentedStandIn(tls=True, rate_limits=True, round_trip=0.04) as standin:
        standin.add_guild("Home")
        options = SETTINGS | {"kind": TournamentChannel, "buy_in": str(BUY_IN)}
        async with (
            installed_bot("newest", standin, tmp_path) as bot,
            playing(standin, AGGRESSIVE, PLAYERS, **options) as game,
        ):
            assert await seconds_to_seat_everyone(game, bot) < SECONDS_TO_SEAT
            threads = [each for each in standin.channels.values() if each.type == PUBLIC_THREAD]
            assert [thread.parent for thread in threads] == [game.channel] * 2

            def result():
                return game.host.find(game.channel, text="🥇")

            announced = await wait_in_play(game, bot, result, SECONDS_TO_PLAY)
            books = await stop_and_check(game, bot)

    nets = {each["user"]: each["net"] for each in books["players"]}
    winner = standin.users[max(nets, key=nets.get)]
    # The winner takes half of the pool.
    assert f"🥇 **{winner.name}** takes 450" in announced.text
    assert nets[winner.id] == 450 - BUY_IN and sum(nets.values()) == 0
    assert not any(each["in_play"] for each in books["players"])
    assert len({hand.table for hand in StoredHands(bot.database).finished}) == 2
    for thread in threads:
        assert picture_sizes(each for each in standin.log if each.channel is thread)
