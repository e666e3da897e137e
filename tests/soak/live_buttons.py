"""Checks that a player has one DM with buttons that make moves for each hand that they are in.

That can be two: a hand in a deleted channel is finished by DM while its players sit down elsewhere.
Someone who has yet to get their first DM plays in the channel, and has none.
"""

from collections import defaultdict

from bot.club.tables.view import table_view
from tests.soak.reading import MOVE_ROUTES
from tests.soak.stored_hands import open_tables, query


class LiveButtons:
    def __init__(self, standin, database):
        self._database = database
        # By user. The stand-in forgets old messages, and a stray one must not go with them.
        self._dms = defaultdict(dict)
        self._written_to = set()
        standin.listeners.append(self._see)

    def _see(self, change, message):
        if (person := message.channel.recipient) and not message.only_for:
            self._written_to.add(person.id)
            self._dms[person.id].pop(message.id, None)
            if change != "DELETE" and _table_and_player(message):
                self._dms[person.id][message.id] = message

    def problems(self):
        """Messages lag behind the database, so only those that last are faults."""
        tables_of = defaultdict(list)
        for table in open_tables(self._database).values():
            for player in table.people():
                if _has_moves(table_view(table, player), player):
                    tables_of[player].append(table.id)
        problems = []
        for player, user in query(self._database, "SELECT id, user FROM players WHERE by_dm"):
            if user not in self._written_to:
                continue
            # A person who practises in their DMs is a second player there.
            dms = [dm for dm in self._dms[user].values() if _table_and_player(dm)[1] == player]
            if sorted(_table_and_player(dm)[0] for dm in dms) != sorted(tables_of[player]):
                found = [(dm.id, dm.content[:40], dm.content[-60:]) for dm in dms]
                problems.append(
                    f"Player {player} has {len(dms)} DMs with move buttons, "
                    f"and moves at tables {tables_of[player]}: {found}"
                )
        return problems


def _table_and_player(dm):
    """Those of its move buttons, if it has any. They count even while they are disabled."""
    ids = (control["custom_id"].split(":") for control in dm.controls)
    return next((tuple(map(int, each[2:4])) for each in ids if each[1] in MOVE_ROUTES), None)


def _has_moves(view, player):
    hand, seat = view.hand, view.mine
    if not hand:
        return view.actor == player
    return seat and hand.me in hand.live and not seat.sitting_out
