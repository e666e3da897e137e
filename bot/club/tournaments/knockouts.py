"""Counting the chips after a hand, and announcing the players who have none left."""

from bot.club.core.change import Change
from bot.club.tables import seating
from bot.club.tables.state import Outcome, Table
from bot.club.tournaments import entries, hand_for_hand
from bot.club.tournaments.announcements import KnockedOut
from bot.club.tournaments.prizes import placings
from bot.club.tournaments.state import Exit, Tournament, VoteOutcome
from bot.store.hands import PlayedHand


async def hand_finished(
    change: Change, tournament: Tournament, table: Table, hand: PlayedHand
) -> None:
    out = _count_chips(tournament, table, hand)
    tournament.has_played = True
    tournament.hands_played += 1
    if tournament.plan:
        tournament.hands_in_level[table.id] += 1
    if out:
        # An open vote would now be decided without the player who has gone out.
        tournament.close_vote(VoteOutcome.KNOCKOUT)
    if tournament.round:
        # The places of those who are out depend on the other tables' hands.
        tournament.round.finished.append(table.id)
        tournament.round.out.update(dict.fromkeys(out, table.id))
        for player in out:
            table.visits[player].outcome = Outcome("tournament")
    else:
        await _announce(change, tournament, table.id, out)


async def end_round_if_over(change: Change, tournament: Tournament) -> None:
    if tournament.round and hand_for_hand.is_round_over(change, tournament):
        out = tournament.round.out
        tournament.round = None
        for table_id in dict.fromkeys(out.values()):
            await _announce(change, tournament, table_id, [p for p in out if out[p] == table_id])


def _count_chips(tournament: Tournament, table: Table, hand: PlayedHand) -> list[int]:
    """Note the stacks after a hand. Unseat the players who have no chips, and return them."""
    order = hand_for_hand.next_exit_order(tournament)
    out = []
    for player, before in zip(hand.players, hand.record.setup.stacks, strict=True):
        entry = tournament.entry_of(player)
        assert entry
        seat = table.seated(player)
        entry.stack, entry.away = seat.stack, seat.sitting_out
        entry.paid_big_blind = seat.paid_big_blind
        if not entry.stack:
            entry.out, entry.table = Exit(order, before), None
            seating.unseat(table, player)
            out.append(player)
    return out


async def _announce(change: Change, tournament: Tournament, table_id: int, out: list[int]) -> None:
    if not out or len(tournament.remaining) == 1:
        return
    if change.get(Table, table_id):
        note_finishes(tournament, change.draft(Table, table_id))
    placed = [placing for placing in placings(tournament) if placing.player in out]
    channel = tournament.tables.get(table_id, tournament.channel)
    knocked_out = KnockedOut(placed, len(tournament.entries), tournament.id)
    await change.announce(tournament.guild, channel, knocked_out)


def note_finishes(tournament: Tournament, table: Table) -> None:
    """Record on the table the place and prize of each of its players who has finished.

    The table's last message to each player shows them.
    """
    staying = set() if tournament.is_over else {entry.player for entry in tournament.remaining}
    for player, finish, prize in placings(tournament):
        if player in table.visits and player not in staying:
            entrants = len(tournament.entries)
            again = entries.may_reenter(tournament, player)
            table.visits[player].outcome = Outcome("tournament", prize, finish, entrants, again)
