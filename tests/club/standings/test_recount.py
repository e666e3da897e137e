"""After any history, every leaderboard equals a recount from the hands and the adjustments."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, count
from random import Random

import pytest

from bot.club.core.errors import Refusal
from bot.club.opening import open_club
from bot.club.players.registration import Person, enrol
from bot.club.standings import champions, corrections, exclusions, seasons, undoing
from bot.club.standings.graph_points import graph_points
from bot.club.standings.leaderboard import Measure, Period, standings
from bot.club.standings.sessions import Finish, begin_session, end_session, record_tournament
from bot.club.tables import dealing, hosting, seating, turns
from bot.club.tables.options import Blinds, TableOptions, Variant
from bot.club.tables.state import Closing, Event, Table
from bot.computer.players import PLAYERS
from bot.poker.games import GAMES, Betting
from bot.poker.view import view_of
from bot.store import hands, ledger
from bot.store.audit import standings as standings_audit
from bot.store.audit.books import audit
from bot.store.database import snapshot
from bot.store.ledger import Reason
from bot.store.standings import edits, matchups, sessions
from bot.store.standings import seasons as stored_seasons
from bot.store.standings.adjustments import Adjustment
from bot.store.standings.seasons import Counting, Length, SeasonRules
from bot.store.standings.tallies import by_player
from tests.support.big_club import build
from tests.support.clock import ManualClock

GUILDS = (1, 2)


class History:
    """Does random things to a club, and notes for itself where each table belongs."""

    def __init__(self, path, seed):
        self.path, self.rng, self.clock, self.ids = path, Random(seed), ManualClock(), count(1)
        self.rules = dict.fromkeys(GUILDS, SeasonRules())
        self.homes = {}  # for each table: its server, its season if it counts, and its session
        self.nights = {}
        self.adjusted = []  # of the same three, then a player and a net
        self.corrections = {}  # the same, by edit
        self.excluded = set()

    async def open(self):
        self.club = await open_club(self.path, self.clock, self.rng)

    async def step(self):
        if self.rng.random() < 0.05:
            await self.club.close()
            self.clock.skip(self.rng.choice([60, 20 * 86_400, 100 * 86_400]))
            await self.open()
            return
        acts = [self.hand] * 8 + [self.sit] * 3 + [self.close] * 2
        acts += [self.grant, self.adjust, self.tournament, self.change_rules, self.end_season]
        acts += [self.exclude, self.undo]
        with suppress(Refusal):
            async with self.club.change() as change:
                guild = self.rng.choices(GUILDS, [4, 1])[0]
                people = [Person(guild, u, "P", "p") for u in self.rng.sample(range(6), 3)]
                await self.rng.choice(acts)(change, guild, [await enrol(change, p) for p in people])

    async def _home(self, change, guild, key, marked):
        counts = marked or self.rules[guild].counting is Counting.EVERY_TABLE
        return guild, (await seasons.current(change, guild)).id if counts else None, key

    async def sit(self, change, guild, people):
        rng, event = self.rng, None
        if rng.random() < 0.4:
            event, home = self.nights.get(guild) or (Event("fixture", next(self.ids)), None)
            home = home or await self._home(change, guild, event, marked=True)
            await begin_session(change, guild, 1, event, night=True)
            change.after_commit(lambda: self.nights.update({guild: (event, home)}))
        options = TableOptions(
            variants=(Variant(rng.choice(list(GAMES)), rng.choice(list(Betting))),),
            blinds=rng.choice([Blinds(1, 3), Blinds(5, 10)]),
            practice=not event and rng.random() < 0.15,
            marked=rng.random() < 0.3,
        )
        table = await hosting.open_table(
            change, guild, next(self.ids), people[0].id, options, event
        )
        if not event:
            home = await self._home(change, guild, ("table", table.id), options.marked)
        self.homes[table.id] = None if options.practice else home
        for player in people:
            await seating.join(change, table, player)

    def _table(self, change):
        return change.draft(Table, self.rng.choice(list(self.club.tables) or [0]))

    async def hand(self, change, guild, people):
        table = self._table(change)
        if not table.deal:
            await dealing.start(change, table, table.seats[0].player, table.hands_dealt)
        hand, player = table.deal.hand, PLAYERS[self.rng.choice(["random", "caller"])]
        # Now and then a hand is left in play.
        while hand.actor is not None and self.rng.random() < 0.99:
            hand.play(player(view_of(hand, hand.actor), self.rng), self.rng.sample)

    async def close(self, change, guild, people):
        turns.play_out(change, table := self._table(change))
        hosting.close(table, Closing.HOST)
        if guild in self.nights and self.rng.random() < 0.5:
            await end_session(change, self.nights.pop(guild)[0])

    async def grant(self, change, guild, people):
        reason, wallet = self.rng.choice([Reason.GRANT, Reason.REFILL]), ledger.wallet(people[0].id)
        await change.transfer(guild, ledger.ISSUER, wallet, 777, reason, f"gift:{next(self.ids)}")

    async def adjust(self, change, guild, people):
        known = await stored_seasons.of_server(change.sql, guild)
        season, net = self.rng.choice([None, *(s.id for s in known)]), self.rng.randint(1, 99)
        player, now = people[0].id, int(change.now)
        made = Adjustment(guild, "correction", season, None, player, net, 0, "why", player, now)
        edited = await corrections.correct(change, 1, made, wallet=net % 2 == 0)
        self.corrections[edited.edit] = (guild, season, None, player, net)

    async def exclude(self, change, guild, people):
        if found := await sessions.played_or_open(change.sql, guild, 9):
            event = self.rng.choice(found).event
            await exclusions.exclude(change, 1, event, people[0].id)
            self.excluded.add(event)

    async def undo(self, change, guild, people):
        running = (await seasons.current(change, guild)).id
        if not (listed := await edits.undoable(change.sql, guild)):
            return
        edit = self.rng.choice(listed)
        await undoing.undo(change, guild, 1, edit.id, people[0].id)
        self.corrections.pop(edit.id, None)
        if edit.session:
            self.excluded.remove((await sessions.by_id(change.sql, guild, edit.session)).event)
        if edit.kind == "season end":

            def moved(home):
                return (guild, edit.season, *home[2:]) if home and home[1] == running else home

            self.adjusted = list(map(moved, self.adjusted))
            self.homes = {table: moved(home) for table, home in self.homes.items()}
            self.corrections = {key: moved(made) for key, made in self.corrections.items()}
            self.nights = {key: (event, moved(home)) for key, (event, home) in self.nights.items()}

    async def tournament(self, change, guild, people):
        event = Event("tournament", next(self.ids))
        home = await self._home(change, guild, event, marked=False)
        finishes = [Finish(p.id, n + 1, (20, -10, -10)[n]) for n, p in enumerate(people)]
        await begin_session(change, guild, 1, event)
        await record_tournament(change, event, finishes)
        await end_session(change, event)
        self.adjusted += [(*home, finish.player, finish.net) for finish in finishes]

    async def change_rules(self, change, guild, people):
        pick = self.rng.choice
        rules = SeasonRules(pick(list(Length)), 1, pick(list(Counting)), pick([False, True]))
        await seasons.set_rules(change, guild, rules)
        self.rules[guild] = rules

    async def end_season(self, change, guild, people):
        season = await seasons.current(change, guild)
        await seasons.end_by_hand(change, guild, season.id, 1, people[0].id)


async def recount(history):
    """For each period and game: each player's list of nets, and of big blinds won."""
    nets, blinds = (defaultdict(lambda: defaultdict(list)) for _ in range(2))

    def keys(guild, season, session, game):
        periods = [("all", guild), ("season", season), session]
        periods = [session] if session in history.excluded else periods
        return [(period, which) for period in periods for which in {None, game}]

    for (packed,) in await history.club.database.reader.rows("SELECT record FROM hands"):
        hand = hands.unpack(packed, hands.HAND.version)
        home, setup = history.homes[hand.table], hand.record.setup
        for key in keys(*home, setup.rules.game_key) if home else ():
            for player, start, end in zip(
                hand.players, setup.stacks, hand.record.result.stacks, strict=True
            ):
                nets[key][player].append(end - start)
                blinds[key][player].append(Fraction(end - start, setup.rules.big_blind))
    for *home, player, net in [*history.adjusted, *history.corrections.values()]:
        for key in keys(*home, None):
            nets[key][player].append(net)
    return nets, blinds


def values(ranked):
    for one in ranked:
        assert one.rank == 1 + sum(other.value > one.value for other in ranked)
    return {one.player: one.value for one in ranked}


@pytest.mark.parametrize("seed", [12, 21])
@pytest.mark.slow
async def test_every_leaderboard_equals_a_recount_and_the_audit_passes(tmp_path, seed):
    history = History(tmp_path / "club.db", seed)
    await history.open()
    try:
        for _ in range(300):
            await history.step()
        await check(history)
    finally:
        await history.club.close()


async def check(history):
    sql = history.club.database.reader
    nets, blinds = await recount(history)
    books = await audit(history.path, every_hand=True)
    assert books.ok and books.hands > 10 and not await standings_audit.problems(sql)
    for guild in GUILDS:
        everything = Period(guild)
        periods = {("all", guild): everything}
        for season in await stored_seasons.of_server(sql, guild):
            periods["season", season.id] = replace(everything, season=season)
            waits = await seasons.awaited_sessions(sql, season)
            assert season.finalized_at or waits or not season.ended_at
            late = season.finalized_at and await sessions.still_open(sql, season.id)
            # Only a session that was excluded at the podium can still be open after it.
            assert not late or any(e.session for e in await edits.of_server(sql, guild))
        for session in await sessions.latest(sql, guild, 1_000):
            periods[session.kind, session.ref] = replace(everything, session=session)
        for name, period in periods.items():
            for game in (None, *GAMES):
                await check_period(sql, period, game, nets[name, game], blinds[name, game])
                await check_matchups(sql, period, game)
        await check_champions(sql, guild)
        held = Counter(h.wallet + h.in_play for h in books.players if h.guild == guild)
        assert Counter(values(await standings(sql, everything, Measure.CHIPS)).values()) == held


async def check_period(sql, period, game, nets, blinds):
    ranked = await standings(sql, period, Measure.NET, game)
    assert values(ranked) == {player: sum(own) for player, own in nets.items()}
    if not ranked:
        return
    played = values(await standings(sql, period, Measure.HANDS, game))
    assert played == {player: len(own) for player, own in blinds.items()}
    rates = {p: float(1000 * sum(own) / len(own)) for p, own in blinds.items() if len(own) >= 2}
    assert values(await standings(sql, period, Measure.RATE, game, 2)) == pytest.approx(
        rates, abs=1
    )
    graph = await graph_points(sql, period, {one.player: one.tally for one in ranked}, game)
    ends = {player: (line[0], line[-1]) for player, line in graph.points.items()}
    assert ends == {player: (0, sum(own)) for player, own in nets.items()}


async def check_champions(sql, guild):
    of_season = await champions.of_ended_seasons(sql, guild)
    settled = [s for s in await stored_seasons.of_server(sql, guild) if s.finalized_at]
    for player in await by_player(sql, Period(guild).span):
        won = [season for season in settled if player in of_season[season.id]]
        assert await champions.seasons_won(sql, Period(guild), player) == won


async def check_matchups(sql, period, game):
    """What a player has won from all the others is their net at the tables."""
    totals = Counter()
    for key in [game] if game else GAMES:
        totals.update({p: t.net for p, t in (await by_player(sql, period.span, key)).items()})
    for one, other in combinations(totals, 2):
        net = (await matchups.between(sql, period.span, one, other, game)).net
        totals.subtract({one: net, other: -net})
    assert not any(totals.values())


async def test_a_long_history_is_graphed_by_session_and_a_tampered_total_is_found(tmp_path):
    build(tmp_path / "club.db", 1_200, players=2)
    club = await open_club(tmp_path / "club.db", ManualClock())
    try:
        leader = (await standings(club.database.reader, Period(1), Measure.NET))[0]
        graph = await graph_points(club.database.reader, Period(1), {leader.player: leader.tally})
        line = graph.points[leader.player]
        assert (len(line), line[0], line[-1]) == (13, 0, leader.value)
        assert not await standings_audit.problems(club.database.reader)
        async with club.change() as change:
            await change.sql.run("UPDATE tallies SET net = net + 1 WHERE span = 'all'")
        async with snapshot(club.database.path) as sql:
            assert "standings for all time" in (await standings_audit.problems(sql))[0]
    finally:
        await club.close()
