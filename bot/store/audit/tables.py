"""Checking saved tables and finished hands' records against the ledger and the results."""

import json
import zlib
from collections.abc import AsyncIterator, Iterator
from itertools import accumulate
from typing import Any

from pydantic import TypeAdapter

from bot.poker.hand import Hand
from bot.progress import ShowProgress
from bot.store import hands, ledger
from bot.store.ledger import Reason
from bot.store.saved import Row, all_open
from bot.store.sql import Sql

_HAND = TypeAdapter(Hand)
# The messages of these errors are never shown, since they can quote the cards.
_UNREADABLE = (ValueError, TypeError, LookupError, zlib.error)
_BATCH = 2_000


async def open_tables(sql: Sql) -> AsyncIterator[str]:
    for saved in await all_open(sql, "tables"):
        try:
            async for problem in _open_table(sql, saved):
                yield f"Table {saved['id']}: {problem}."
        except _UNREADABLE:
            yield f"Table {saved['id']}: its saved state cannot be read."


async def _open_table(sql: Sql, saved: Row) -> AsyncIterator[str]:
    state = json.loads(saved["state"])
    stacks = {seat["player"]: seat["stack"] for seat in state["seats"]}
    booked = await ledger.seat_balances(sql, saved["guild"], saved["id"])
    expected = stacks if state["chips"] == "wallet" else {}
    for player in sorted({*booked, *expected}):
        stack, held = expected.get(player, 0), booked.get(player, 0)
        if stack != held:
            yield f"player {player}'s stack is {stack}, but the ledger holds {held}"
    if not state["deal"]:
        return
    hand = _HAND.validate_python(state["deal"]["hand"])
    players = state["deal"]["players"]
    for problem in _hand_in_play(hand, players):
        yield problem
    for player, began_with in zip(players, hand.setup.stacks, strict=True):
        added = stacks[player] - began_with
        if (
            added
            and state["chips"] != "practice"
            and added not in await _rebuys(sql, saved, player)
        ):
            yield f"player {player} began the hand with {began_with}, which their seat did not hold"


def _hand_in_play(hand: Hand, players: list[int]) -> Iterator[str]:
    if sum(hand.stacks) + hand.pot != sum(hand.setup.stacks):
        yield "the stacks and the pot are not what the hand began with"
    for position, player in enumerate(players):
        put_in = sum(action.chips for action in hand.log if action.player == position)
        if hand.stacks[position] + put_in != hand.setup.stacks[position]:
            yield f"player {player}'s stack in the hand does not follow from their bets"


async def _rebuys(sql: Sql, saved: Row, player: int) -> list[int]:
    """The amounts by which rebuys may have raised the player's stack since the deal.

    They are the player's last rebuy at the table `saved`, the sum of their last two, and so on.
    """
    rows = await sql.rows(
        "SELECT amount FROM accounts a JOIN entries ON account = a.id"
        " JOIN transfers t ON t.id = transfer"
        " WHERE (a.guild, kind, player, location) = (?, ?, ?, ?) AND reason = ? ORDER BY t.id DESC",
        *(saved["guild"], *ledger.seat(player, saved["id"]), Reason.REBUY.value),
    )
    return list(accumulate(amount for (amount,) in rows))


async def finished_hands(sql: Sql, latest: int, show: ShowProgress) -> AsyncIterator[str]:
    """A sentence for each of the `latest` hands whose record does not match its stored results."""
    newest = await sql.value("SELECT coalesce(max(id), 0) FROM hands")
    first = max(0, newest - latest)
    for after in range(first, newest, _BATCH):
        show(after - first, newest - first)
        found = await sql.rows(
            "SELECT id, record, version FROM hands WHERE id > ? AND id <= ?", after, after + _BATCH
        )
        nets: dict[int, Any] = {hand_id: _nets(*record) for hand_id, *record in found}
        for hand_id in [hand_id for hand_id, read in nets.items() if read is None]:
            del nets[hand_id]
            yield f"Stored hand {hand_id} cannot be read, or its stacks do not add up."
        for (hand_id,) in await sql.rows(
            "SELECT DISTINCT h.key FROM json_each(?) h, json_each(h.value) p"
            " LEFT JOIN results r ON r.player = p.key + 0 AND r.hand = h.key + 0"
            " WHERE r.net IS NOT p.value",
            json.dumps(nets),
        ):
            yield f"Stored hand {hand_id} does not give the results that are kept for it."


def _nets(packed: bytes, version: int) -> dict[int, int] | None:
    """Each person's net chips in a stored hand, by player id, leaving out computer players.

    It is None if the hand is unreadable, or if the nets do not add up to zero.
    """
    try:
        hand = hands.unpack(packed, version)
        nets = {player: hand.record.net(position) for position, player in enumerate(hand.players)}
    except _UNREADABLE:
        return None
    return None if sum(nets.values()) else {p: net for p, net in nets.items() if p > 0}
