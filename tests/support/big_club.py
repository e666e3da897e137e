"""Builds the database of a club that has played for years, far faster than playing would.

A few hundred real hands are stored again and again with other players in the seats. The ledger,
the results and the standings agree, so the audit passes; only the stacks inside the records do
not run on from hand to hand.
"""

import sqlite3
import zlib
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import groupby
from random import Random

from bot.club.standings import hand_stats
from bot.club.standings.highlights import highlights
from bot.computer.match import play_hand
from bot.computer.players import PLAYERS
from bot.poker.games import GAMES, Rules
from bot.poker.moves import Kind
from bot.poker.record import Record
from bot.poker.setup import seat_players
from bot.store import hands as stored_hands
from bot.store import pots
from bot.store.hands import HAND, Mark, PlayedHand
from bot.store.ledger import Reason
from bot.store.migrate import migrate
from bot.store.standings import matchups, tallies
from bot.store.standings.seasons import SEASON, Season
from tests.support.clock import START

SESSION_HANDS = 100
SEASONS = 4
_YEARS = 3
_REAL_HANDS_A_GAME = 40
_STARTING_CHIPS = 5_000
_FIRST_NAMES = "Ann Bob Cyd Dee Eli Fay Gus Hal Ida Joe Kim Lou Max Zoë Øystein Мария".split()  # noqa: SIM905
_FORCED = (Kind.ANTE, Kind.BLIND, Kind.RETURN)


def build(path, hands, guild=1, users=(), players=500, now=START, seed=0):
    """Write a new database. The first players are these Discord `users`; the rest have low ids.

    Every fifth session is a night. The last of the seasons is running, and ends by hand.
    """
    migrate(path)
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;")
        assert not db.execute("SELECT 1 FROM players").fetchone(), "the database must be new"
        club = _Builder(db, guild, Random(seed), int(now) - _YEARS * 365 * 86_400)
        club.enrol([*users, *range(1_000, 1_000 + players)][:players])
        sizes = [min(SESSION_HANDS, hands - done) for done in range(0, hands, SESSION_HANDS)]
        gap = (int(now) - club.now) // (len(sizes) + 1)
        for index, size in enumerate(sizes):
            club.now += gap
            if club.season <= index * SEASONS // len(sizes):
                club.next_season()
            club.sit(index + 1, size, min(gap, 3 * 3_600))
            if index % 100 == 99:
                db.commit()
        db.executemany(
            "UPDATE accounts SET balance = ? WHERE id = ?",
            [(chips, account) for account, chips in club.balances.items()],
        )
        db.commit()
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@cache
def _real_hands(game, seats):
    """For each hand: what follows the players in its JSON, tallies, matchups, highlights, pot."""
    rng, found = Random(game), []
    setup = seat_players(Rules(game), [500] * seats)
    for _ in range(_REAL_HANDS_A_GAME):
        record = Record.of(play_hand(setup, [PLAYERS["easy"]] * seats, rng))
        marks = tuple(Mark.TAPPED for action in record.log if action.kind not in _FORCED)
        hand = PlayedHand(0, 0, 0, (0,) * seats, tuple(range(seats)), 6, seats - 1, record, marks)
        ending = zlib.decompress(stored_hands.pack(replace(hand, players=()))).partition(b"[]")[2]
        gains = [hand_stats.tally(record, position) for position in range(seats)]
        pairs = list(matchups.of_hand(replace(hand, players=tuple(range(seats)))))
        found.append((ending, gains, pairs, list(highlights(hand)), pots.PotSize.of(record)))
    return found


class _Builder:
    def __init__(self, db, guild, rng, now):
        self.db, self.guild, self.rng, self.now = db, guild, rng, now
        self.balances = Counter()
        self.wallets = {}
        self.season = self.transfers = self.hands = 0
        self.issuer = self._account("issuer", 0)

    def _insert(self, table, **columns):
        marks = ", ".join("?" * len(columns))
        statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        return self.db.execute(statement, tuple(columns.values())).lastrowid

    def _account(self, kind, player, location=0):
        return self._insert(
            "accounts", guild=self.guild, kind=kind, player=player, location=location
        )

    def _post(self, reason, postings):
        """Each posting is a key and the amounts of one transfer."""
        transfers, entries = [], []
        for key, amounts in postings:
            self.transfers += 1
            transfers.append((self.transfers, self.guild, key, reason.value, self.now))
            entries += [(account, self.transfers, chips) for account, chips in amounts if chips]
        for account, _, chips in entries:
            self.balances[account] += chips
        self.db.executemany("INSERT INTO transfers VALUES (?, ?, ?, ?, '', NULL, ?)", transfers)
        self.db.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)

    def _move(self, reason, key, source, target, chips):
        self._post(reason, [(key, [(source, -chips), (target, chips)])])

    def enrol(self, users):
        for number, user in enumerate(users):
            lap, first = divmod(number, len(_FIRST_NAMES))
            name = f"{_FIRST_NAMES[first]} {lap or ''}".strip()
            player = self._insert(
                "players", guild=self.guild, user=user, name=name, username=f"player{number}"
            )
            wallet = self.wallets[player] = self._account("wallet", player)
            self._move(
                Reason.STARTING_CHIPS, f"start:{player}", self.issuer, wallet, _STARTING_CHIPS
            )
        self.db.execute(
            "INSERT INTO season_rules VALUES (?, 'by-hand', 10, 'every-table', 0)", [self.guild]
        )

    def next_season(self):
        if self.season:
            self.db.execute(
                "UPDATE seasons SET closed_at = ?1,"
                " state = json_set(state, '$.ended_at', ?1, '$.finalized_at', ?1) WHERE id = ?2",
                [self.now, self.season],
            )
            self.db.executemany(
                "INSERT INTO final_holdings VALUES (?, ?, ?)",
                [(self.season, p, self.balances[wallet]) for p, wallet in self.wallets.items()],
            )
        number = self.season + 1
        state = SEASON.dump(Season(number, self.guild, number, self.now))
        self.season = self._insert("seasons", guild=self.guild, number=number, state=state)

    def sit(self, table, size, seconds):
        guild, end = self.guild, self.now + seconds
        game = self.rng.choice(list(GAMES))
        people = self.rng.sample(list(self.wallets), min(6, len(self.wallets)))
        dealt = self.rng.choices(_real_hands(game, len(people)), k=size)
        self._insert(
            "tables",
            id=table,
            guild=guild,
            channel=1,
            chips="wallet",
            opened_at=self.now,
            closed_at=end,
        )
        self.db.execute(
            "INSERT INTO sessions"
            " VALUES (?1, ?2, 'table', ?1, ?3, 1, ?4, ?5, ?6, 0, ?7, ?6, ?8, ?9, 0, 1)",
            (
                table,
                guild,
                self.season,
                table % 5 == 0,
                self.now,
                end,
                size,
                self.hands + 1,
                self.hands + size,
            ),
        )
        rows, results, best = [], [], {}
        gains, met = {player: [] for player in people}, defaultdict(list)
        for number, (ending, tallied, pairs, offered, _) in enumerate(dealt, start=1):
            people = people[1:] + people[:1]
            self.hands += 1
            at = self.now + seconds * number // size
            start = f'{{"table":{table},"number":{number},"ended_at":{at},"players":{people}'
            packed = zlib.compress(start.replace(" ", "").encode() + ending)
            rows.append((self.hands, guild, table, number, game, at, packed))
            results.append(
                [(p, self.hands, gain.net) for p, gain in zip(people, tallied, strict=True)]
            )
            for player, gain in zip(people, tallied, strict=True):
                gains[player].append(gain)
            for (one, other), (contested, won, lost) in pairs:
                met[people[one], people[other]].append((contested, won, lost))
                met[people[other], people[one]].append((contested, lost, won))
            for kind, score, *_, position in offered:
                if kind not in best or score > best[kind][2]:
                    best[kind] = (table, kind, score, table, number, position)
        self.db.executemany(
            f"INSERT INTO hands VALUES (?, ?, ?, ?, 'wallet', ?, ?, ?, {HAND.version})", rows
        )
        self.db.executemany(
            "INSERT INTO results VALUES (?, ?, ?)", sorted(r for hand in results for r in hand)
        )
        self._index_pots(table, game, people, [pot for *_, pot in dealt])
        self.db.executemany("INSERT INTO highlights VALUES (?, ?, ?, ?, ?, ?)", best.values())
        self.db.executemany(
            matchups.ADD,
            [
                (table, *pair, game, *map(sum, zip(*own, strict=True)))
                for pair, own in met.items()
                if pair[0] < pair[1]
            ],
        )
        totals = {player: tallies.total(own) for player, own in gains.items()}
        spans = tallies.spans(guild, self.season, table)
        self.db.executemany(
            tallies.ADD, [(*s, p, game, *t) for s in spans for p, t in totals.items()]
        )
        self._settle(table, results, totals)

    def _index_pots(self, table, game, people, sizes):
        numbered = list(enumerate(sizes, start=self.hands - len(sizes) + 1))
        self.db.executemany(pots.ADD_POT, [(table, game, hand, *size) for hand, size in numbered])
        for block, hands in groupby(numbered, lambda each: each[0] // pots.HANDS_A_BLOCK):
            largest = [max(unit) for unit in zip(*(size for _, size in hands), strict=True)]
            self.db.executemany(
                pots.KEEP_LARGEST,
                [(self.guild, p, block, table, game, *largest) for p in (pots.ANYONE, *people)],
            )

    def _settle(self, table, results, totals):
        seats = {player: self._account("seat", player, table) for player in totals}
        for player, seat in seats.items():
            wallet, chips = self.wallets[player], 500 + max(0, -totals[player].net)
            if self.balances[wallet] < chips:
                self._move(Reason.GRANT, f"built:{seat}:grant", self.issuer, wallet, chips)
            self._move(Reason.BUY_IN, f"built:{seat}:in", wallet, seat, chips)
        self._post(
            Reason.HAND,
            [
                (f"hand:{table}:{number}", [(seats[player], net) for player, _, net in hand])
                for number, hand in enumerate(results, start=1)
            ],
        )
        for player, seat in seats.items():
            self._move(
                Reason.CASH_OUT,
                f"built:{seat}:out",
                seat,
                self.wallets[player],
                self.balances[seat],
            )
