"""Offering to end a tournament with a deal that divides the prizes among the players left.

Play stops first, so that the amounts cannot change.
"""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tournaments.announcements import NoDeal
from bot.club.tournaments.hand_for_hand import tables_in_a_hand
from bot.club.tournaments.state import Entry, Question, Tournament, VoteOutcome
from bot.poker.games import MAX_PLAYERS


def can_be_offered(tournament: Tournament) -> bool:
    return tournament.has_played and len(tournament.remaining) <= MAX_PLAYERS


def offer(tournament: Tournament, entry: Entry) -> None:
    if not can_be_offered(tournament):
        raise Refusal(
            "A deal can be offered once a hand has been played, "
            f"and with at most {MAX_PLAYERS} players left."
        )
    if tournament.has_deal_on_offer:
        raise Refusal(f"A deal has already been offered. Answer it in <#{tournament.channel}>.")
    # An offer stops play, so nobody may make one again and again.
    if entry.offered_deal_in == tournament.level:
        raise Refusal("You have already offered a deal in this level. Someone else still can.")
    entry.offered_deal_in, tournament.deal_offered_by = tournament.level, entry.player


async def ask_if_ready(change: Change, tournament: Tournament) -> None:
    """Open the vote on an offer to divide the prizes, once no hand or other vote is under way.

    The player who made the offer votes too.
    """
    player = tournament.deal_offered_by
    if player is None or tournament.vote or tables_in_a_hand(change, tournament):
        return
    tournament.deal_offered_by = None
    if any(entry.player == player for entry in tournament.remaining):
        tournament.begin_vote(Question.DEAL, player, change.now)
    else:
        no_deal = NoDeal(tournament.id, went_out=player)
        await change.announce(tournament.guild, tournament.channel, no_deal)


async def close_without_agreement(
    change: Change, tournament: Tournament, outcome: VoteOutcome
) -> None:
    """Close the open vote as refused or lapsed, according to `outcome`.

    If it was on dividing the prizes, it had stopped play, so its end is announced to the players.
    """
    if tournament.is_voting_on_deal:
        await change.announce(tournament.guild, tournament.channel, NoDeal(tournament.id))
    tournament.close_vote(outcome)
