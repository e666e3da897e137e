"""Starts a soak from release 0.1.0's fixture, whose people play on as simulated players.

`tests/store/releases/scenario.py` says who did what in it.
"""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.migrate import migrate
from tests.soak.game_channel import INTERRUPTIONS, GameChannel, NightChannel, TournamentChannel
from tests.soak.games import FAST, NIGHT, TOURNAMENT
from tests.soak.player import ChoiceAhead, SimulatedPlayer
from tests.soak.stored_hands import StoredHands
from tests.store.releases.server import Server

RELEASE = "0.1.0"
_RING = {"game": "triple-draw", "stakes": "10/20"}
# Each game's channel, kind and players, and the options of the games that follow it there.
_GAMES = (
    ("ring", GameChannel, ("Ann", "Bob", "Cy", "Di"), _RING),
    ("friday", NightChannel, ("Flo", "Gus", "Hal"), NIGHT),
    ("tournament", TournamentChannel, ("Ivy", "Jo", "Kit"), TOURNAMENT),
    ("Tournament 2 · table 1", TournamentChannel, ("Lou", "Max"), TOURNAMENT),
    ("lobby", TournamentChannel, ("Ned", "Pat"), TOURNAMENT),
)


async def speed_up_usual_table(game):
    """The fixture's usual table waits ten minutes between hands, and a new night begins with it."""
    while True:
        with suppress(*INTERRUPTIONS):
            asked = game.host.slash(game.channel, "server show")
            summary = await game.simulation.answer_to(asked)
            return await game.change_settings(summary, FAST, "Usual table")


def add_old_games(simulation, database, taken_at):
    """The stand-in must hold the fixture's server alone. Give the hands that are in play."""
    standin, server = simulation.standin, Server(simulation.standin)
    (mona, cy), games = server.people("Mona", "Cy"), {}
    for name, kind, players, options in _GAMES:
        channel = server.channel(name)
        game = games[name] = kind(simulation, server.guild, options | FAST, False, mona, channel)
        for person in server.people(*players):
            simulation.add_player(game, SimulatedPlayer, True, person)
        simulation.games.append(game)
    # These two would otherwise wait ten minutes between hands.
    games["ring"].settings_to_choose = games["lobby"].settings_to_choose = FAST
    games["friday"].starts_at = taken_at
    # That night's tables seat two, so with three players one would have no opponent.
    simulation.add_player(games["friday"], SimulatedPlayer, True)
    for history in standin.history.values():
        for message in history.values():
            for listener in standin.listeners:
                listener("CREATE", message)

    stored = _upgraded_copy(database)
    for key, move, *_ in stored.moves():
        simulation.decisions[key].moves.add(move)
    in_play = stored.hands.keys() - {(hand.table, hand.id) for hand in stored.finished}
    (ring,) = stored.tables_in[server.channel("ring").id]
    simulation.choices_ahead[ring, 1, cy.id].append(ChoiceAhead(1, ("draw", frozenset()), True))
    return in_play


def _upgraded_copy(database):
    """The bot must be left to upgrade the database itself."""
    with TemporaryDirectory() as folder:
        migrate(copy := Path(shutil.copy(database, folder)))
        return StoredHands(copy)
