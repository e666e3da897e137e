"""A tournament played on the club alone, with what must always hold of it."""

from contextlib import asynccontextmanager
from copy import deepcopy

from bot.club.core.outages import Cause
from bot.club.opening import open_club
from bot.club.players.registration import Person, enrol
from bot.club.tables import dealing, rotation, turns
from bot.club.tables.request import TableRequest
from bot.club.tables.state import Table
from bot.club.tournaments import entries, lifecycle, tournament_seating
from bot.club.tournaments.prizes import placings
from bot.club.tournaments.state import Stage
from bot.club.tournaments.terms import Terms
from bot.poker.cards import DECK, code, parse_cards
from bot.poker.moves import FOLD, PAT, raise_to
from tests.support.books import holdings

GUILD, LOBBY, WALLET = 1, 10, 5_000
BEST, GOOD, WORST = "7c5d4h3s2c", "8d6h4s3c2d", "AcAdAhKcKd"
# With so long a pause no hand is dealt unless the test deals it.
STILL = {"pause": 10**7}


def terms_of(game="single-draw", table=None, **terms):
    return Terms(TableRequest(game=game, **table or {}).over(Terms().table), **terms)


def check_play(club, tournament):
    """Chips are constant, everyone has one seat, and balancing has done all that it can."""
    tables = [club.tables[table_id] for table_id in tournament.tables]
    seats = [(seat.player, seat.stack, table.id) for table in tables for seat in table.seats]
    assert sorted(seats) == sorted(
        (e.player, e.stack, e.table) for e in tournament.entries if e.table
    )
    chips = sum(entry.stack for entry in tournament.remaining)
    assert chips == tournament.buy_ins * tournament.terms.starting_stack
    mid_round = tournament.round and tournament.round.finished
    if mid_round or tournament.unseated or any(table.closing for table in tables):
        return
    sizes = [len(table.seats) for table in tables]
    idle = [len(table.seats) for table in tables if not table.deal]
    if len(seats) <= (len(tables) - 1) * tournament.terms.table.seats:
        assert min(sizes) not in idle, "a table that could be broken is still open"
    elif max(sizes) in idle:
        assert max(sizes) - min(sizes) <= 1


async def check_result(club, tournament):
    """Everyone has one place, and the prizes, which add up to the pool, are in the wallets."""
    placed = placings(tournament)
    assert tournament.stage is Stage.FINISHED
    assert not [table for table in club.tables.values() if table.event == tournament.event]
    assert sorted(p.player for p in placed) == sorted(e.player for e in tournament.entries)
    assert all(p.finish == 1 + sum(q.finish < p.finish for q in placed) for p in placed)
    assert sum(p.prize for p in placed) == tournament.pool
    people, held = await club.look_up(tournament.people), await holdings(club)
    for player, _, prize in placed:
        paid = tournament.terms.buy_in * (1 + tournament.entry_of(player).reentries)
        assert held[people[player].name] == (WALLET - paid + prize, 0)


def lineup(table):
    """The players of the next hand, from the button's left."""
    table = deepcopy(table)
    rotation.avoid_second_big_blind(table)
    return [seat.player for seat in rotation.next_lineup(table).seats]


def shove(hand):
    legal = hand.legal()
    return raise_to(legal.max_to) if legal.min_to else legal.check_or_call


class Field:
    def __init__(self, club):
        self.club, self.channels, self.players = club, iter(range(100, 10_000)), []

    @property
    def now(self):
        return self.club.tournaments[self.id]

    @property
    def tables(self):
        return [self.club.tables[table_id] for table_id in self.now.tables]

    async def ended(self):
        assert self.id not in self.club.tournaments
        return await self.club.tournaments.find(self.id)

    @asynccontextmanager
    async def editing(self):
        async with self.club.change() as change, lifecycle.editing(change, self.id) as draft:
            yield change, draft

    async def open(self, players, starts_at=None, start=True, **terms):
        async with self.club.change() as change:
            host = await enrol(change, Person(GUILD, 1, "P1", "p1"))
            opened = await lifecycle.open_lobby(
                change, GUILD, LOBBY, host.id, terms_of(**terms), starts_at
            )
        self.id, self.players = opened.id, []
        await self.enter(players)
        if start:
            async with self.editing() as (change, draft):
                await lifecycle.start(change, draft)
            await self.give_tables()

    async def enter(self, count=1):
        async with self.editing() as (change, draft):
            for user in range(len(self.players) + 1, len(self.players) + 1 + count):
                player = await enrol(change, Person(GUILD, user, f"P{user}", f"p{user}"))
                await entries.enter(change, draft, player)
                self.players.append(player.id)

    async def reenter(self, player):
        async with self.editing() as (change, draft):
            await entries.reenter(change, draft, await change.player(player))

    async def give_tables(self):
        if wanted := tournament_seating.tables_wanted(self.now):
            async with self.editing() as (change, draft):
                await tournament_seating.open_tables(
                    change, draft, [next(self.channels) for _ in range(wanted)]
                )

    async def deal(self, table_id, *hands):
        if hands:
            self.club.rng.stack(*hands)
        async with self.club.change() as change:
            table = change.draft(Table, table_id)
            await dealing.next_hand(change, table)
            if table.chooser:
                dealing.choose_game(change, table, self.club.rng.randrange(2))

    async def play(self, table_id, choose=shove):
        """Play the hand out, with everyone standing pat."""
        async with self.club.change() as change:
            table = change.draft(Table, table_id)
            while table.deal and not table.deal.hand.is_over:
                hand, turn = table.deal.hand, (table.actor.player, table.turn)
                if table.actor.sitting_out:
                    turns.play_for_absent(change, table)
                elif hand.drawing:
                    turns.draw(change, table, *turn, PAT)
                else:
                    turns.bet(change, table, *turn, choose(hand), confirmed=True)

    async def showdown(self, table_id, *hands):
        """Those dealt these hands, from the button's left, go all-in; any others fold."""
        rest = [card for card in DECK if card not in parse_cards("".join(hands))]
        others = len(rotation.next_lineup(self.club.tables[table_id]).seats) - len(hands)
        await self.deal(table_id, *hands, *(code(rest[n::7][:5]) for n in range(others)))
        players = self.club.tables[table_id].deal.players
        await self.play(table_id, lambda hand: shove(hand) if hand.actor < len(hands) else FOLD)
        return players

    async def knock_out(self, table):
        """The shorter stack of the two on the button's left goes out; give who that is."""
        one, other = map(self.now.entry_of, lineup(table)[:2])
        is_shorter = one.stack < other.stack
        await self.showdown(table.id, *((WORST, BEST) if is_shorter else (BEST, WORST)))
        return (one if is_shorter else other).player

    async def set_stacks(self, stacks):
        async with self.editing() as (change, draft):
            for player, stack in stacks.items():
                entry = draft.entry_of(player)
                entry.stack = change.draft(Table, entry.table).seated(player).stack = stack

    async def wait(self, seconds):
        await self.club.background.idle()
        await self.club.clock.advance(seconds, self.club.background.idle)

    async def restart(self, down_for=0, meanwhile=None):
        """As after a kill: nothing is saved on the way down."""
        old = self.club
        old.outages.begin(Cause.STOPPED)
        await old.background.stop()
        if meanwhile:
            async with old.database.transaction() as sql:
                await sql.run(*meanwhile)
        await old.database.close()
        old.clock.skip(down_for)
        self.club = await open_club(old.database.path, old.clock, old.rng)
        self.club.set_connected(True)
        await self.club.background.idle()
