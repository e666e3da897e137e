"""Whatever hosts, managers and players do, the cards decide, and nobody pays more than they ask."""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from bot.club import powers
from bot.club.core.errors import Refusal
from bot.club.nights import lifecycle as nights
from bot.club.nights import planning, reseating
from bot.club.nights.state import Night
from bot.club.players.registration import Person
from bot.club.powers import Asker
from bot.club.tables import dealing, hosting, seating, turns
from bot.club.tables.balancing import WhyNoThreads
from bot.club.tables.options import TableOptions
from bot.club.tables.request import TableRequest
from bot.club.tables.state import Chips, Table
from bot.club.tournaments import tournament_seating, votes
from bot.club.tournaments.state import Stage
from bot.computer.players import PLAYERS
from bot.poker.phh import write_phh
from bot.poker.phh.reader import replay_phh
from bot.poker.view import view_of
from bot.store import hands, ledger
from bot.store.hands import Mark
from bot.store.ledger import Reason
from tests.club.nights.test_random_nights import open_night
from tests.club.tournaments.field import GUILD, Field
from tests.support.books import holdings

BUY_IN = TableOptions().buy_in
COMMON = {"play": 24, "wait": 4, "table_command": 4, "remove": 2, "bar": 1}
COMMON |= {"delete_channel": 1, "restart": 0.3}
RING = COMMON | {"join": 16, "leave": 3}
STEPS = {
    "ring": RING | {"open_table": 8, "change_settings": 3},
    "night": RING | {"night_command": 2},
    "tournament": COMMON | {"tournament_command": 5, "vote": 4},
}


class Game:
    def __init__(self, club, kind, seed):
        self.field, self.kind, self.rng = Field(club), kind, Random(seed)
        self.dealt = {}  # the cards of each hand, by table and number
        self.hands_dealt = Counter()  # by table
        self.asked = {}  # by each player's latest Join that was accepted
        self.checked_transfer = 0
        self.outside_manager_cancelled, self.agreed_to_cancel = False, set()

    @property
    def club(self):
        return self.field.club

    async def begin(self):
        self.club.tables.listeners.add(self._note_deal)
        if self.kind == "night":
            self.people = (await open_night(self.club, self.rng))[:7]
            return
        await self.field.open(5, start=self.kind == "tournament", table={"seats": 3}, buy_in=100)
        self.people = list((await self.club.look_up(self.field.players)).values())
        if self.kind == "ring":
            async with self.field.editing() as (change, draft):
                await powers.cancel_tournament(change, Asker(draft.host), draft)
            await self.open_table()
        await self.field.wait(TableOptions().pause)

    def _note_deal(self, table):
        self.hands_dealt[table.id] = table.hands_dealt
        if table.deal:
            self.dealt.setdefault((table.id, table.hands_dealt), table.deal.hand.dealt)

    def _asker(self):
        """The host, a manager who plays, another player, or a manager who does not."""
        host, manager, other = (person.id for person in self.people[:3])
        askers = Asker(host), Asker(manager, True), Asker(other), Asker(None, True)
        return self.rng.choices(askers, [5, 3, 2, 0.3])[0]

    def _table(self, change):
        return change.draft(Table, self.rng.choice([*self.club.tables] or [0]))

    async def open_table(self):
        async with self.club.change() as change:
            channel, host = 10, self.people[0].id
            await hosting.open_table(change, GUILD, channel, host, TableOptions(seats=2))

    async def join(self):
        amount, rng = self.rng.choice([None, None, 10, 200, 900]), self.rng
        async with self.club.change() as change:
            player = await change.player(rng.choice(self.people).id)
            visits = [t.visits for t in change.all(Table)] + [n.visits for n in change.all(Night)]
            last_stacks = [each[player.id].left_with for each in visits if player.id in each]
            if self.kind == "night" and amount is None:
                night = change.draft(Night, 1)
                was_in = player.id in night.waiting or self._tables_of(player.id)
                await nights.join(change, night, player)
                table_id = 0
            else:
                table = self._table(change)
                was_in, table_id = table.seat_of(player.id), table.id * (self.kind == "ring")
                await seating.join(change, table, player, amount)
        if not was_in:
            self.asked[player.id, table_id] = amount or max([BUY_IN, *last_stacks])

    def _tables_of(self, player):
        return [t for t in self.club.tables.values() if t.seat_of(player) or player in t.waiting]

    async def leave(self):
        async with self.club.change() as change:
            table = self._table(change)
            player = self.rng.choice([seat.player for seat in table.seats] + table.waiting or [0])
            seating.leave(table, player, now=self.rng.random() < 0.3)

    async def play(self):
        async with self.club.change() as change:
            busy = [table.id for table in self.club.tables.values() if len(table.seats) > 1]
            table = change.draft(Table, self.rng.choice(busy or [0]))
            if not table.deal:
                for seat in [seat for seat in table.seats if seat.sitting_out]:
                    seating.come_back(table, seat.player)
                await dealing.start(change, table, table.seats[0].player, table.hands_dealt)
            for _ in range(self.rng.randrange(24)):
                if table.deal and table.actor:
                    hand, style = table.deal.hand, self.rng.choice(["random", "caller", "caller"])
                    move = PLAYERS[style](view_of(hand, hand.actor), self.rng)
                    turns._play(change, table, move, Mark.TAPPED)

    async def wait(self):
        for table in self.club.tables.values():
            self.club.clocks.start_clock(table.id, table.turn)
        long_wait = 400 if self.kind == "tournament" else 1_900
        await self.field.wait(self.rng.choices([4, 100, 310, long_wait], [4, 3, 2, 0.5])[0])

    async def restart(self):
        await self.field.restart(down_for=self.rng.choice([1, 600]))
        self.club.tables.listeners.add(self._note_deal)

    async def delete_channel(self):
        async with self.club.change() as change:
            hosting.close_unreachable(table := self._table(change))
            if table.channel > 100:
                await planning.channel_deleted(change, table.channel)

    async def change_settings(self):
        request = TableRequest(
            game=self.rng.choice([None, "badugi", "single-draw", "rotation", "dealers-choice"]),
            seats=self.rng.choice([None, None, 2, 3]),
            third_blind=self.rng.choice([None, True, False]),
            kill=True,
            wheel_bonus=True,
            buy_in=str(BUY_IN),
        )
        async with self.club.change() as change:
            table = self._table(change)
            rules, options = table.rules, request.over(table.chosen_options)
            await powers.change_table(change, self._asker(), table, options)
        assert not table.deal or table.options.rules(table.options.variants[table.variant]) == rules

    async def table_command(self):
        commands = powers.pause_table, powers.resume_table, powers.close_table
        async with self.club.change() as change:
            self.rng.choices(commands, [3, 8, 0.5])[0](change, self._asker(), self._table(change))

    async def remove(self):
        command = self.rng.choice([powers.kick, powers.sit_out_player])
        async with self.club.change() as change:
            command(self._asker(), self._table(change), self.rng.choice(self.people).id)

    async def bar(self):
        last, manager = self.people[-1], Asker(self.people[1].id, is_manager=True)
        async with self.club.change() as change:
            person = Person(GUILD, last.user, last.name, last.username)
            await powers.set_barred(change, manager, person, self.rng.random() < 0.5)

    async def night_command(self):
        async with self.club.change() as change:
            night, luck = change.draft(Night, 1), self.rng.random()
            if luck < 0.03:
                await self.rng.choice([nights.stop, nights.call_last_orbit])(change, night)
            elif luck < 0.5:
                reseating.ask_for_redraw(change, night)
            else:
                pair = tuple(person.id for person in self.rng.sample(self.people, 2))
                reseating.ask_for_swap(change, night, pair)
            await nights.update_tables(change, night)

    async def tournament_command(self):
        commands = powers.pause_tournament, powers.resume_tournament, powers.cancel_tournament
        commands += (partial(powers.ask_for_break, hours=1),)
        asker, (command,) = self._asker(), self.rng.choices(commands, [2, 5, 2, 1])
        async with self.field.editing() as (change, draft):
            await command(change, asker, draft)
        if command is powers.cancel_tournament:
            self.outside_manager_cancelled |= asker.player is None
            self.agreed_to_cancel.add(asker.player)

    async def vote(self):
        player, agrees = self.rng.choice(self.people).id, self.rng.random() < 0.8
        async with self.field.editing() as (change, draft):
            await votes.answer(change, draft, player, draft.votes_held, agrees)
        if agrees:
            self.agreed_to_cancel.add(player)

    async def give_threads(self):
        """As the cogs do, and sometimes Discord refuses."""
        why_not = WhyNoThreads.REFUSED if self.rng.random() < 0.3 else None
        for night in [night for night in self.club.nights.values() if night.threads_wanted]:
            threads = {n: next(self.field.channels) + 1 for n in night.threads_wanted}
            async with self.club.change() as change:
                draft = change.draft(Night, night.id)
                await nights.take_threads(change, draft, {} if why_not else threads, why_not)
        if not any(map(tournament_seating.tables_wanted, self.club.tournaments.values())):
            return
        if why_not and self.field.now.has_played:
            async with self.field.editing() as (_, draft):
                draft.no_threads = why_not
        else:
            await self.field.give_tables()

    async def check_charges(self):
        for transfer, player, table, chips in await self.club.database.reader.rows(
            "SELECT t.id, player, location, amount FROM transfers t JOIN entries ON transfer = t.id"
            " JOIN accounts a ON a.id = account"
            " WHERE t.id > ? AND kind = ? AND reason IN (?, ?) ORDER BY t.id",
            *(self.checked_transfer, ledger.seat(0, 0).kind, Reason.BUY_IN, Reason.REBUY),
        ):
            assert chips <= self.asked.pop((player, table * (self.kind == "ring")))
            self.checked_transfer = transfer

    async def end(self):
        """The host walks away from whatever is left, and it ends by itself."""
        for tournament in list(self.club.tournaments.values()):
            async with self.field.editing() as (change, draft):
                await powers.cancel_tournament(change, Asker(None, is_manager=True), draft)
            self.outside_manager_cancelled |= tournament.is_active
        async with self.club.change() as change:
            for night in change.all(Night):
                await nights.stop(change, change.draft(Night, night.id))
        await self.field.wait(2 * 60 * 60)
        assert not self.club.tables

    async def check_hands(self):
        """Every hand that was dealt is stored, and its result follows from its cards and moves."""
        sql, stored, won = self.club.database.reader, {}, Counter()
        for packed, version, chips in await sql.rows("SELECT record, version, chips FROM hands"):
            hand = hands.unpack(packed, version)
            stored[hand.table, hand.number] = hand.record.dealt
            replayed = replay_phh(write_phh(hand.record, list(map(str, hand.players)))).record
            assert replayed.result.stacks == hand.record.result.stacks
            for position, player in enumerate(hand.players):
                won[player] += replayed.net(position) * (chips == Chips.WALLET)
        assert Counter(table for table, _ in stored) == self.hands_dealt
        assert self.dealt and self.dealt.items() <= stored.items()
        held = await holdings(self.club)
        if self.kind != "tournament":
            assert all(held[p.name] == (5_000 + won[p.id], 0) for p in self.people)
            return
        ended = await self.field.ended()
        if ended.stage is Stage.CANCELLED and ended.has_played:
            left = {entry.player for entry in ended.remaining}
            assert self.outside_manager_cancelled or left <= self.agreed_to_cancel


async def play_at_random(club, kind, seed, steps):
    game = Game(club, kind, seed)
    try:
        await game.begin()
        for step in game.rng.choices([*STEPS[kind]], [*STEPS[kind].values()], k=steps):
            with suppress(Refusal):
                await getattr(game, step)()
            await game.club.background.idle()
            await game.give_threads()
            await game.check_charges()
        await game.end()
        await game.check_hands()
    finally:
        await game.club.close()


@pytest.mark.parametrize("seed", [4])
@pytest.mark.parametrize("kind", STEPS)
async def test_every_hand_is_settled_by_its_cards_and_nobody_is_overcharged(
    club, kind, seed, caplog
):
    await play_at_random(club, kind, seed, steps=150)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
