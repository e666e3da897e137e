"""Makes a simulation's players people who have played in their club before."""

import sqlite3
from contextlib import closing

_INSERT = """
INSERT INTO players (guild, user, name, username, dm_channel, by_dm, welcomed)
VALUES (?, ?, ?, ?, ?, ?, 1)
"""


def store_as_regulars(simulation, database, others=()):
    """Give each a DM channel that the bot has written to and stored, and spare them the welcome.

    Call it once the bot has made its database, and before any of them has acted. `others` has
    the person and the server of anyone else who should be a regular.
    """
    players = [(each.person, each.game.guild, each.by_dm) for each in simulation.players.values()]
    rows = []
    for person, guild, by_dm in players + [(*other, True) for other in others]:
        simulation.standin.quarantine.written_to.add(person)
        username = person.to_json()["username"]
        rows.append((guild.id, person.id, person.name, username, person.dm.id, by_dm))
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executemany(_INSERT, rows)
