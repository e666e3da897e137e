"""Changing a tournament's settings before it starts. Entrants then get time to withdraw."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tournaments import entries
from bot.club.tournaments.announcements import TermsChanged
from bot.club.tournaments.state import SECONDS_TO_LEAVE, Stage, TimeToLeave, Tournament
from bot.club.tournaments.terms import Terms
from bot.store.ledger import Reason


def require_lobby(tournament: Tournament) -> None:
    if tournament.stage is not Stage.LOBBY:
        raise Refusal("The tournament has started, so its settings can no longer change.")


async def choose(change: Change, tournament: Tournament, terms: Terms, by: int) -> None:
    """Replace the settings of a tournament that has not started, as chosen by player `by`.

    If the buy-in is lower, each entrant is refunded the difference.
    """
    require_lobby(tournament)
    if (refund := tournament.terms.buy_in - terms.buy_in) < 0:
        if tournament.entries:
            raise Refusal("The buy-in cannot be raised while anyone has entered, you included.")
        tournament.times_raised += 1
    if (entered := len(tournament.entries)) > terms.most:
        raise Refusal(f"{entered} players have already entered, so allow at least that many.")
    await entries.pay(
        change, tournament, {e.player: refund for e in tournament.entries}, Reason.REFUND
    )
    tournament.times_changed += 1
    if others := [entry.player for entry in tournament.entries if entry.player != by]:
        tournament.time_to_leave = TimeToLeave(others, change.now + SECONDS_TO_LEAVE)
        changed = TermsChanged(tournament.id, tournament.terms, terms, tournament.times_changed)
        await change.announce(tournament.guild, tournament.channel, changed)
    tournament.terms = terms
    for entry in tournament.entries:
        entry.stack = terms.starting_stack


def agree(tournament: Tournament, player: int, times_changed: int) -> None:
    if not tournament.entry_of(player):
        raise Refusal(entries.whereabouts(tournament, player))
    if times_changed != tournament.times_changed:
        raise Refusal("The settings have changed again since. Please answer the newer message.")
    if (waiting := tournament.time_to_leave) and player in waiting.awaited:
        waiting.awaited.remove(player)


def update_time_to_leave(tournament: Tournament, now: float) -> None:
    """Stop delaying the start for entrants to withdraw after a change of settings, if it is time.

    The delay ends when its time is up, or when each of them has agreed or withdrawn.
    """
    if waiting := tournament.time_to_leave:
        waiting.awaited = [player for player in waiting.awaited if tournament.entry_of(player)]
        if not waiting.awaited or now >= waiting.ends_at:
            tournament.time_to_leave = None
