"""Tournament votes on dividing the prizes, a break, resuming or cancelling. All must agree."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tournaments import deals, lifecycle, pauses
from bot.club.tournaments.prizes import placings
from bot.club.tournaments.state import Ending, Question, Tournament, Vote, VoteOutcome


def open_vote(tournament: Tournament, now: float) -> Vote | None:
    vote = tournament.vote
    return vote if vote and now < vote.lapses_at else None


def voters(tournament: Tournament, question: Question) -> list[int]:
    """The ids of the players who vote on this question: those still in the tournament.

    For a cancellation, those who have gone out with a prize also vote.
    """
    left = [entry.player for entry in tournament.remaining]
    if question is not Question.CANCEL:
        return left
    return left + [p.player for p in placings(tournament) if p.prize and p.player not in left]


def yet_to_agree(tournament: Tournament, vote: Vote) -> list[int]:
    return [player for player in voters(tournament, vote.question) if player not in vote.agreed]


async def ask(
    change: Change, tournament: Tournament, player: int, question: Question, until: float = 0
) -> None:
    """Open a vote on `question`, and count `player`, who asks it, as agreeing.

    If the same vote is already open, the player just agrees to it. `until` is the timestamp at
    which a proposed break would end.
    """
    vote = open_vote(tournament, change.now)
    if vote and (vote.question, vote.until) != (question, until):
        raise Refusal("The players are still answering another question. Try again after that.")
    if vote is None:
        vote = tournament.begin_vote(question, player, change.now, until)
    await _agree(change, tournament, vote, player)


async def answer(
    change: Change, tournament: Tournament, player: int, number: int, agrees: bool
) -> Vote:
    """Record a player's answer in the vote with this `number`, and return the vote.

    One refusal ends the vote, even from someone who had agreed.
    """
    vote = open_vote(tournament, change.now)
    if vote is None or vote.number != number:
        raise Refusal("That question is closed, so nothing was done.")
    if player not in voters(tournament, vote.question):
        raise Refusal("That question is for the players who are left.")
    if agrees:
        await _agree(change, tournament, vote, player)
    else:
        vote.refused_by = player
        await deals.close_without_agreement(change, tournament, VoteOutcome.REFUSED)
    return vote


async def _agree(change: Change, tournament: Tournament, vote: Vote, player: int) -> None:
    if player not in vote.agreed:
        vote.agreed.append(player)
    if yet_to_agree(tournament, vote):
        return
    tournament.close_vote(VoteOutcome.AGREED)
    match vote.question:
        case Question.CANCEL:
            await lifecycle.cancel(change, tournament, Ending.HOST)
        case Question.DEAL:
            await lifecycle.finish(change, tournament, Ending.DEAL)
        case Question.BREAK:
            pauses.take_break(tournament, vote.until)
        case Question.RESUME:
            await pauses.resume(change, tournament)
