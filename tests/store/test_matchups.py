from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from bot.poker.games import HouseRules, Rules
from bot.poker.record import Record
from bot.store import hands
from bot.store.audit.books import audit
from bot.store.hands import PlayedHand
from bot.store.migrate import migrate
from bot.store.standings.matchups import Matchup, of_hand, shared_losses
from tests.club.standings.test_hand_stats import shown, won_unopposed
from tests.poker.play import check_down, deal, play
from tests.store.releases.test_releases import BEFORE_FORMAT_3, unpack
from tests.store.tampering import query


def test_each_loss_is_shared_in_proportion_to_the_gains():
    shares = shared_losses({1: 60, 2: 30, 3: -75, 4: -15, 5: 0})
    assert shares == {(1, 3): 50, (2, 3): 25, (1, 4): 10, (2, 4): 5}


def test_rounding_keeps_every_loss_and_every_gain_whole():
    rng = Random(1)
    for _ in range(2_000):
        most = rng.choice([3, 20, 10**12])
        nets = {player: rng.randint(-most, most) for player in range(rng.randint(1, 6))}
        nets[7] = -sum(nets.values())
        total, moved = sum(net for net in nets.values() if net > 0), Counter()
        for (winner, loser), chips in shared_losses(nets).items():
            assert chips >= 0 and abs(chips - Fraction(nets[winner] * -nets[loser], total)) <= 1
            moved.update({winner: chips, loser: -chips})
        assert moved == Counter(nets)


def test_a_pot_is_contested_by_those_with_chips_in_it_even_if_they_split_it():
    hand = check_down(
        play(deal([500] * 3, hands=("7c5d4h3s2c", "7d5h4s3c2d", "KcKdKhKsQc")), "fold")
    )
    played = PlayedHand(1, 1, 0, (9, 8, 7), (), 6, 0, Record.of(hand), ())
    assert list(of_hand(played)) == [((8, 9), Matchup(1, 0, 0))]


def test_a_wheel_bonus_is_won_from_a_player_who_contested_no_pot():
    rules = Rules(house=HouseRules(wheel_bonus=True))
    hand = check_down(play(deal([500] * 3, rules), "fold"))
    played = PlayedHand(1, 1, 0, (1, 2, 3), (), 6, 0, Record.of(hand), ())
    assert dict(of_hand(played)) == {(1, 2): Matchup(1, 30, 0), (1, 3): Matchup(0, 20, 0)}


@pytest.mark.parametrize("release", BEFORE_FORMAT_3)
async def test_an_upgrade_counts_past_matchups(release, tmp_path):
    unpack(release, path := tmp_path / "club.db")
    migrate(path)
    assert (await audit(path, every_hand=True)).problems == []
    nets = Counter()
    for player, opponent, net in query(path, "SELECT player, opponent, won - lost FROM matchups"):
        nets.update({player: net, opponent: -net})
    played = "SELECT player, sum(net) FROM tallies WHERE span = 'session' AND hands GROUP BY 1"
    assert any(nets.values()) and nets == Counter(dict(query(path, played)))


@pytest.mark.parametrize("release", BEFORE_FORMAT_3)
def test_an_upgrade_marks_the_winner_of_a_tournament_with_one_player_left(release, tmp_path):
    """No release's fixture has a finished one, so those in play are given results."""
    unpack(release, path := tmp_path / "club.db")
    session = "sitting" if release == "0.1.0" else "session"
    [(three_handed, winner)] = query(
        path,
        "SELECT id, json_extract(state, '$.entries[1].player') FROM tournaments"
        " WHERE json_array_length(state, '$.entries') = 3",
    )
    query(
        path,
        "UPDATE tournaments SET state = json_set(state, '$.entries[0].out', json('[1, 5]'),"
        f" '$.entries[1].out', NULL, '$.entries[2].out', json('[2, 5]')) WHERE id = {three_handed}",
        f"INSERT INTO adjustments (guild, kind, {session}, player, net, points, note, made_at)"
        " SELECT s.guild, kind, s.id, json_extract(value, '$.player'), 0, 0, '', 0"
        f" FROM {session}s s JOIN tournaments t ON t.id = ref AND kind = 'tournament',"
        " json_each(state, '$.entries')",
    )
    migrate(path)
    results = query(path, "SELECT player, won FROM adjustments WHERE kind = 'tournament'")
    assert len(results) == 5 and [player for player, won in results if won] == [winner]


@pytest.mark.parametrize("release", BEFORE_FORMAT_3)
def test_an_upgrade_finds_a_past_snow_and_passes_over_a_damaged_hand(release, tmp_path):
    unpack(release, path := tmp_path / "club.db")
    stored = query(path, "SELECT id, record FROM hands WHERE chips = 'wallet' ORDER BY id")
    (damaged, _), (number, packed) = stored[:2]
    hand = hands.unpack(packed, 1)
    snow = shown(won_unopposed("badugi", "4c3c2hAs"))
    packed = hands.pack(replace(hand, players=hand.players[:2], record=snow))
    query(
        path,
        f"UPDATE hands SET record = x'00' WHERE id = {damaged}",
        f"UPDATE hands SET record = x'{packed.hex()}' WHERE id = {number}",
    )
    migrate(path)
    found = query(path, "SELECT player, hand, game FROM snows")
    assert found == [(hand.players[0], number, "badugi")]
