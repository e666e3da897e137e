"""Showing cards voluntarily, which a player can do from the end of a hand until the next ends."""

from dataclasses import replace

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables.decisions import cards_at
from bot.club.tables.hooks import TableHooks
from bot.club.tables.state import Table
from bot.poker.record import Record
from bot.store import hands
from bot.store.hands import PlayedHand

EVERY_CARD = -1  # as a mask


def hand_to_show_from(last: PlayedHand | None, player: int, number: int) -> tuple[PlayedHand, int]:
    """The table's latest finished hand, and the player's position in it.

    Raises a Refusal unless that hand has this `number` and the player was dealt into it.
    """
    if last is None or last.number != number:
        raise Refusal("Cards can be shown only from their hand's end until the next hand's.")
    if player not in last.players:
        raise Refusal("You were not dealt into that hand.")
    return last, last.players.index(player)


async def show_cards(change: Change, table: Table, player: int, number: int, mask: int) -> None:
    """Show those of the player's final cards that `mask` selects, from the finished hand `number`.

    Showing a card again changes nothing.
    """
    last, position = hand_to_show_from(table.last, player, number)
    before = last.record
    if position in before.shown and position not in before.showing_by_choice:
        raise Refusal("Your cards are already on show.")
    after = before.showing(position, cards_at(before.final_cards(position), mask))
    saved = await _save(change, table, last, after)
    if position in after.shown and position not in before.shown:
        for hooks in change.hooks.of(TableHooks):
            await hooks.cards_shown(change, table, saved, position)


async def show_discards(change: Change, table: Table, player: int, number: int) -> None:
    last, position = hand_to_show_from(table.last, player, number)
    if not last.record.thrown_by(position):
        raise Refusal("You threw no cards in that hand.")
    await _save(change, table, last, last.record.showing_discards(position))


async def _save(change: Change, table: Table, last: PlayedHand, record: Record) -> PlayedHand:
    table.last = replace(last, record=record)
    if record != last.record:
        await hands.rewrite(change.sql, table.last)
    return table.last
