"""Entering and withdrawing from a tournament, and paying into and out of its prize pool."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables.buy_ins import ShortOfChips
from bot.club.tables.seating import refuse_if_barred
from bot.club.tournaments.announcements import NoDeal
from bot.club.tournaments.prizes import payouts, prizes_of
from bot.club.tournaments.state import Entry, Stage, Tournament, VoteOutcome
from bot.store import ledger
from bot.store.ledger import Reason
from bot.store.players import Player


def is_registration_open(tournament: Tournament) -> bool:
    terms = tournament.terms
    if tournament.stage is not Stage.RUNNING:
        return tournament.stage is Stage.LOBBY
    # Another entry would take away a prize that someone has already won.
    if len(tournament.remaining) < len(prizes_of(tournament)):
        return False
    if terms.last_late_level is None:
        return tournament.played < 60 * terms.late_minutes
    return tournament.level <= terms.last_late_level


def why_closed(tournament: Tournament) -> str | None:
    """A sentence that says why no new player can enter now, or None if one can."""
    if (entered := len(tournament.entries)) >= tournament.terms.most:
        return f"The tournament is full, with {entered} players."
    return None if is_registration_open(tournament) else "Registration has closed."


def may_reenter(tournament: Tournament, player: int) -> bool:
    entry = tournament.entry_of(player)
    has_one_left = entry and entry.out and entry.reentries < tournament.terms.reentries
    return bool(has_one_left) and is_registration_open(tournament)


def can_anyone_reenter(tournament: Tournament) -> bool:
    """Whether a player who is out can re-enter, or else the next player to go out could.

    The next player could not if their exit would end the tournament or win a prize. A lobby with
    fewer than two entries is judged as if it were full.
    """
    terms, field, left = tournament.terms, len(tournament.entries), len(tournament.remaining)
    if any(may_reenter(tournament, entry.player) for entry in tournament.entries):
        return True
    if field < 2:
        field = left = terms.most
    paid = len(payouts(field, tournament.pool, terms.payouts))
    return bool(terms.reentries) and left > max(2, paid)


async def enter(change: Change, tournament: Tournament, player: Player) -> None:
    refuse_if_barred(player)
    if tournament.entry_of(player.id):
        raise Refusal(f"You have already entered. {whereabouts(tournament, player.id)}")
    if why := why_closed(tournament):
        raise Refusal(why)
    await _buy_in(change, tournament, player.id)
    tournament.entries.append(Entry(player.id, tournament.terms.starting_stack))


async def reenter(change: Change, tournament: Tournament, player: Player) -> None:
    """Charge a knocked-out player another buy-in, and give them a new starting stack.

    They give up their finishing place.
    """
    refuse_if_barred(player)
    entry = tournament.entry_of(player.id)
    if entry and not entry.out:
        raise Refusal(f"You are still in. {whereabouts(tournament, player.id)}")
    if not (entry and may_reenter(tournament, player.id)):
        raise Refusal(whereabouts(tournament, player.id))
    await _buy_in(change, tournament, player.id)
    entry.stack, entry.out, entry.away = tournament.terms.starting_stack, None, False
    entry.reentries += 1
    if tournament.round:
        tournament.round.out.pop(player.id, None)


async def _buy_in(change: Change, tournament: Tournament, player: int) -> None:
    buy_in = tournament.terms.buy_in
    wallet = await ledger.balance(change.sql, tournament.guild, ledger.wallet(player))
    if wallet < buy_in:
        raise ShortOfChips(buy_in, wallet)
    await pay(change, tournament, {player: -buy_in}, Reason.ENTRY)
    if tournament.is_voting_on_deal:
        # The entry changes the amounts to which some players have agreed.
        tournament.close_vote(VoteOutcome.NEW_ENTRY)
        no_deal = NoDeal(tournament.id, entered=player)
        await change.announce(tournament.guild, tournament.channel, no_deal)


def whereabouts(tournament: Tournament, player: int) -> str:
    """A sentence that tells a player whether they are still in, and where their seat is."""
    entry = tournament.entry_of(player)
    if entry is None:
        return "You have not entered this tournament."
    if tournament.is_over:
        return "The tournament is over."
    if may_reenter(tournament, player):
        return "You are out, but you can still re-enter with a new stack."
    if entry.out:
        if not tournament.terms.reentries:
            return "You are out, and each player enters only once."
        if is_registration_open(tournament):
            return "You are out, and have no re-entry left."
        return "You are out, and registration has closed."
    if entry.table:
        return f"Your seat is in <#{tournament.tables[entry.table]}>."
    return "You will be mentioned when your seat is ready."


async def withdraw(change: Change, tournament: Tournament, player: int) -> None:
    entry = tournament.entry_of(player)
    if entry is None:
        raise Refusal(whereabouts(tournament, player))
    if tournament.stage is not Stage.LOBBY:
        raise Refusal(
            "The tournament has started, so you cannot withdraw. "
            "With `/poker sit-out` at your table, your blinds are paid until your chips run out."
        )
    await pay(change, tournament, {player: tournament.terms.buy_in}, Reason.REFUND)
    tournament.entries.remove(entry)


async def pay(
    change: Change, tournament: Tournament, chips: dict[int, int], reason: Reason
) -> None:
    """Pay each player their `chips` from the prize pool. A negative amount is paid into it."""
    if not any(chips.values()):
        return
    amounts = {ledger.wallet(player): amount for player, amount in chips.items()}
    amounts[ledger.pool(tournament.id)] = -sum(chips.values())
    tournament.transfers += 1
    step = "end" if tournament.is_over else tournament.transfers
    key = f"tournament:{tournament.id}:{step}"
    posted = await ledger.post(change.sql, tournament.guild, amounts, reason, key, change.now)
    assert posted, "a tournament's transfers are numbered without repeats"
