"""Reads hands and open tables from the bot's database."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace
from typing import NamedTuple

from bot.club.tables.state import TABLES
from bot.poker.cards import label
from bot.poker.moves import Kind
from bot.store import hands
from bot.store.hands import Mark
from bot.store.tables import NO_CHANNEL
from cogs.tables.wording import phase
from tests.soak.reading import DecisionKey

_FORCED = (Kind.ANTE, Kind.BLIND, Kind.RETURN)


class StoredMove(NamedTuple):
    key: DecisionKey
    move: tuple
    mark: Mark
    street: int
    has_paid: bool  # whether the player had chips in the pot


def query(database, sql):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql).fetchall()


def labels(cards):
    return frozenset(map(label, cards))


def open_tables(database):
    rows = query(database, "SELECT id, state, version FROM tables WHERE closed_at IS NULL")
    return {table: TABLES.format.read(state, version) for table, state, version in rows}


def _hand_in_progress(table):
    deal, hand = table.deal, table.deal.hand
    record = SimpleNamespace(setup=hand.setup, dealt=hand.dealt, log=hand.log, swaps=hand.swaps)
    return SimpleNamespace(
        table=table.id,
        number=table.hands_dealt,
        id=table.hand_number,
        players=deal.players,
        marks=deal.marks,
        record=record,
    )


class StoredHands:
    """The stored hands, with those still in play, by table and number."""

    def __init__(self, database):
        rows = query(database, "SELECT id, record, version FROM hands")
        self.by_id = {
            hand_id: replace(hands.unpack(packed, version), id=hand_id)
            for hand_id, packed, version in rows
        }
        self.hands = {(hand.table, hand.id): hand for hand in self.by_id.values()}
        self.finished = list(self.hands.values())
        for table in open_tables(database).values():
            if table.deal:
                self.hands[table.id, table.hand_number] = _hand_in_progress(table)
        self.users = dict(query(database, "SELECT id, user FROM players"))
        banked = "SELECT user FROM players WHERE time_bank_used_after IS NOT NULL"
        self.time_bank_users = {user for (user,) in query(database, banked)}
        self.channels = dict(query(database, "SELECT id, channel FROM tables"))
        in_tournaments = "SELECT id FROM tables WHERE event_kind = 'tournament'"
        self.tournament_tables = {table for (table,) in query(database, in_tournaments)}
        # The daily deals are played in servers whose time zone is UTC.
        overnight = "SELECT id FROM tables WHERE event_kind = 'daily'"
        overnight += " AND date(closed_at, 'unixepoch') > date(opened_at, 'unixepoch')"
        self.closed_at_midnight = {table for (table,) in query(database, overnight)}
        self.tables_in = defaultdict(list)
        for table, channel in self.channels.items():
            self.tables_in[channel].append(table)
        self.solo_tables = defaultdict(set)  # by user
        for hand in self.hands.values():
            if self.channels[hand.table] == NO_CHANNEL:
                self.solo_tables[self.users[max(hand.players)]].add(hand.table)

    def moves(self):
        """Each move by a person: where it was made, what it was, and how it came about."""
        for hand in self.hands.values():
            record, pot, paid = hand.record, 0, Counter()
            marks, swaps = iter(hand.marks), iter(record.swaps)
            for action in record.log:
                if action.kind not in _FORCED:
                    is_draw, mark = action.kind is Kind.DRAW, next(marks)
                    if is_draw:
                        move = "draw", labels(next(swaps).thrown)
                    elif action.kind in (Kind.BET, Kind.RAISE):
                        move = "raise", action.to
                    else:
                        move = action.kind.value, 0
                    moment = SimpleNamespace(
                        street=action.street, drawing=is_draw, rules=record.setup.rules
                    )
                    if user := self.users.get(hand.players[action.player]):
                        key = DecisionKey(hand.table, hand.id, user, phase(moment), pot)
                        yield StoredMove(key, move, mark, action.street, paid[action.player] > 0)
                pot += action.chips
                paid[action.player] += action.chips

    def shown_by_choice(self):
        """Each hand and user, the cards that they are stored as showing, and any not theirs."""
        for hand in self.finished:
            record = hand.record
            for position, cards in record.volunteered + record.partly_shown:
                wrong = set(cards) - set(record.final_cards(position))
                yield hand, self.users.get(hand.players[position]), labels(cards), wrong
            for position, by_draw in record.discards_shown:
                cards = sum(by_draw, ())
                thrown = {
                    c for swap in record.swaps if swap.player == position for c in swap.thrown
                }
                yield (
                    hand,
                    self.users.get(hand.players[position]),
                    labels(cards),
                    set(cards) - thrown,
                )

    def named_in(self, seen):
        """The table and number of each hand that some cards in a request may be said to be from."""
        if seen.hand_id:
            hand = self.by_id.get(seen.hand_id)
            return [(hand.table, hand.id)] if hand else []
        # A solo table has no channel to name.
        nearby = [*self.tables_in[seen.channel], *self.solo_tables[seen.viewer]]
        tables = [seen.table] if seen.table else nearby
        return [(table, number) for table in tables for number in seen.hands]

    def may_see(self, hand, viewer, in_play):
        record, cards = hand.record, []
        if self.channels[hand.table] == NO_CHANNEL and hand.table not in self.solo_tables[viewer]:
            return frozenset()
        for position, player in enumerate(hand.players):
            if viewer and self.users.get(player) == viewer:
                cards += record.dealt[position]
                cards += [
                    c for swap in record.swaps if swap.player == position for c in swap.served
                ]
            elif not in_play and hasattr(record, "result"):
                cards += record.shown.get(position, ())
                cards += dict(record.partly_shown).get(position, ())
                cards += sum(dict(record.discards_shown).get(position, ()), ())
        return labels(cards)
