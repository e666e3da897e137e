"""The pace benchmark's people can read today's messages."""

from tests.benchmarks.pace_decisions import decisions_in
from tests.support.loopback.in_process import open_loopback_room


async def test_they_choose_a_bet_and_a_draw_on_their_turn_and_ahead_of_it(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        loopback.club.rng.stack("7s5h4d3c2s", "Ks7h4c3d2h")
        people = await loopback.seat(2)
        chosen = [
            [decision.button.label for decision in decisions_in(person.find(person.dm))]
            for person in people
        ]
    assert chosen == [["Raise to 20", "Draw 1: throw K♠"], ["Raise to 20", "Stand pat"]]
