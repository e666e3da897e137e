"""The tables, tournament and night that a soak plays."""

from itertools import cycle, islice

from tests.soak.game_channel import CallChannel, NightChannel, TournamentChannel
from tests.soak.solo import Daily, Practice

CLOCK = 12
FAST = {"clock": CLOCK, "pause": 0}
LIVELY = {"kill": True, "wheel_bonus": True}
TOURNAMENT = {"buy_in": "10", "stack": "300", "minutes": 1, "seats": 3, "game": "single-draw"}
NIGHT = {"game": "rotation", "stakes": "2/4", "seats": 3, "repeat": "once", "length": "1h"}
_TABLES = (
    (3, {"game": "dealers-choice", "stakes": "2/4"}),
    (3, {"game": "single-draw", "stakes": "1/2", "buy_in": "60", "kind": CallChannel}),
    (2, {"game": "triple-draw", "stakes": "2/4", "buy_in": "30", **LIVELY}),
    (2, {"game": "badugi", "stakes": "2/4", "practice": True, **LIVELY}),
    (3, {"game": "badacey", "stakes": "2/4", "third_blind": True, **LIVELY}),
    (2, {"game": "double-draw", "betting": "pot-limit", "stakes": "1/2", "buy_in": "80"}),
    (4, {"games": "all", "stakes": "2/4", "ante": "1", "seats": 3}),
    (2, {"game": "five-card-draw", "stakes": "2/4", "no_limp": True}),
    (7, {"game": "triple-draw", "stakes": "2/4", "seats": 7, **LIVELY}),
    (2, {"game": "badeucy", "betting": "no-limit", "stakes": "1/2", "buy_in": "50"}),
    (2, {"game": "dealers-choice-by-orbit", "games": "badugis", "stakes": "2/4"}),
    (2, {"game": "a5-triple-draw", "stakes": "2/4", **LIVELY}),
    (2, {"games": "all", "stakes": "2/4", "practice": True}),
)


def add_games(simulation, tables):
    """Ring tables of every game, some in threads, and a tournament, a night and solo tables."""
    guilds = [simulation.standin.add_guild(f"Club {number}") for number in range(1, 4)]
    fast = FAST | {"by_dm": 0.7}
    for number, (players, options) in enumerate(islice(cycle(_TABLES), tables)):
        guild = guilds[number % len(guilds)]
        simulation.add_game(guild, players, in_thread=number % 4 == 1, **fast, **options)
    simulation.add_game(guilds[0], 5, kind=TournamentChannel, **fast, **TOURNAMENT)
    simulation.add_game(guilds[1], 5, kind=NightChannel, **fast, **NIGHT, **LIVELY)
    for number in range(max(1, tables // 8)):
        for kind in (Practice, Daily):
            simulation.add_game(guilds[number % len(guilds)], 1, kind=kind)
