from itertools import product
from random import Random

import pytest

from bot.computer.match import play_hand
from bot.computer.players import PLAYERS
from bot.poker.games import Rules
from bot.poker.record import Record
from bot.poker.setup import seat_players
from bot.store import hands, pots
from bot.store.hands import PlayedHand
from bot.store.history import NEWEST
from bot.store.migrate import migrate
from bot.store.pots import PotSize, Search
from tests.store.releases.test_releases import BEFORE_FORMAT_3, unpack
from tests.store.tampering import query
from tests.support.club_play import GUILD, enrolled

GAMES = ("triple-draw", "badugi")


def some_record(rng):
    rules = Rules(rng.choice(GAMES), big_blind=rng.choice([10, 30]))
    return Record.of(play_hand(seat_players(rules, [500] * 3), [PLAYERS["random"]] * 3, rng))


async def test_a_search_pages_through_just_the_hands_that_reading_them_all_finds(club):
    """The hands of two tables are interleaved over several blocks, and table 2 is hidden."""
    rng, played = Random(1), []
    people = [player.id for player in await enrolled(club, "Ann", "Bob", "Cy", "Dee")]
    edges = [pots.HANDS_A_BLOCK - 1, pots.HANDS_A_BLOCK]
    async with club.database.transaction() as sql:
        await sql.run_many(
            "INSERT INTO tables (id, guild, channel, chips, opened_at, closed_at)"
            " VALUES (?1, ?2, ?1, 'practice', 0, 0)",
            [(1, GUILD), (2, GUILD)],
        )
        for number in sorted([*edges, *range(1, 4_000, 70)]):
            dealt, record = tuple(rng.sample([*people, -1], 3)), some_record(rng)
            hand = PlayedHand(rng.choice([1, 2]), number, 0, dealt, (), 6, 0, record, (), number)
            await hands.add(sql, GUILD, "practice", hand)
            played.append(hand)
    viewer, opponent, *_ = people
    groups = (), (opponent,), (viewer, opponent)
    sizes = PotSize(), PotSize(chips=played[0].record.pot), PotSize(big_blinds=8)
    for group, game, least in product(groups, (None, "badugi"), sizes):
        expected = [
            hand.id
            for hand in played
            if set(group) <= set(hand.players)
            and game in (None, hand.record.setup.rules.game_key)
            and hand.record.pot >= least.chips
            and hand.record.pot >= least.big_blinds * hand.record.setup.rules.big_blind
            and (hand.table == 1 or viewer in hand.players)
        ]
        for newer, start in (True, 0), (False, NEWEST):
            found, search = [start], Search(GUILD, group, game, least)
            while page := await pots.matching_hands(
                club.database.reader, search, found[-1], 7, newer, [2], viewer
            ):
                found += page
            assert found[1:] == sorted(expected, reverse=not newer)


@pytest.mark.parametrize("release", BEFORE_FORMAT_3)
def test_an_upgrade_indexes_every_hand_that_can_be_read(release, tmp_path):
    unpack(release, path := tmp_path / "club.db")
    query(path, "UPDATE hands SET record = x'00' WHERE id = 1")
    migrate(path)
    sizes, largest = [], {}
    stored = query(path, "SELECT id, guild, game, record, version FROM hands WHERE id > 1")
    for number, guild, game, record, version in stored:
        hand = hands.unpack(record, version)
        size = PotSize.of(hand.record)
        sizes.append((hand.table, game, number, *size))
        for player in (pots.ANYONE, *(player for player in hand.players if player > 0)):
            key = guild, player, number // pots.HANDS_A_BLOCK, hand.table, game
            largest[key] = tuple(map(max, size, largest.get(key, size)))
    assert sizes and query(path, "SELECT * FROM pots") == sorted(sizes)
    assert {row[:5]: row[5:] for row in query(path, "SELECT * FROM largest_pots")} == largest
