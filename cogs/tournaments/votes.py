"""The message for a vote among a tournament's players: who has agreed, and then the outcome."""

from functools import partial

from discord import Interaction

from bot.club.club import Club
from bot.club.tournaments import votes
from bot.club.tournaments.state import Question, Tournament, Vote, VoteOutcome
from cogs.common import access
from cogs.common.cog import Cog, route
from cogs.common.mentions import mentioning
from cogs.common.replies import acknowledge
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import first_few, lines, plain, timestamp
from cogs.tournaments import wording
from cogs.tournaments.editing import editing

_KEY_PREFIX = "tournament-vote:"
_MAX_NAMED = 7


class TournamentVotes(Cog):
    def start(self) -> None:
        self.club.tournaments.follow(self._show)
        for key, channel in self.bot.live_messages.unclaimed(_KEY_PREFIX):
            tournament_id, number = map(int, key.removeprefix(_KEY_PREFIX).split(":"))
            render = partial(_vote_screen, self.club, tournament_id, number)
            self.bot.live_messages.show(key, channel, render).finish()

    def _show(self, tournament: Tournament) -> None:
        messages = self.bot.live_messages
        vote = None if tournament.is_over else tournament.vote
        for number in range(1, tournament.votes_held + 1):
            key = f"{_KEY_PREFIX}{tournament.id}:{number}"
            if vote and vote.number == number:
                render = partial(_vote_screen, self.club, tournament.id, number)
                messages.show(key, tournament.channel, render)
            elif key in messages.live:
                messages.live[key].finish()

    @route("tournament-vote")
    async def vote(self, interaction: Interaction, number: int, asked: int, agrees: bool) -> None:
        player = await access.find_player_id(self.club, interaction)
        async with editing(self.club, interaction, number) as (change, tournament):
            await votes.answer(change, tournament, player, asked, agrees)
        if message := self.bot.live_messages.live.get(f"{_KEY_PREFIX}{number}:{asked}"):
            with message.tapped():
                await message.answer(interaction)
        else:
            await acknowledge(interaction)


async def _vote_screen(club: Club, tournament_id: int, number: int) -> Screen:
    tournament = await club.tournaments.find(tournament_id)
    vote, closed = tournament.vote, tournament.closed_vote
    if vote and vote.number == number and not tournament.is_over:
        return await _question(club, tournament, vote)
    if closed and closed.number == number:
        return Screen(await _outcome(club, closed))
    return Screen("This question is closed.")


async def _question(club: Club, tournament: Tournament, vote: Vote) -> Screen:
    people = await club.look_up({*tournament.people, vote.by} - {0})

    def name(player: int) -> str:
        return plain(people[player].name)

    agreed = [player for player in votes.voters(tournament, vote.question) if player in vote.agreed]
    waiting = votes.yet_to_agree(tournament, vote)
    names = first_few([name(player) for player in agreed], _MAX_NAMED)
    asker = f"**{name(vote.by)}**" if vote.by else "A manager"
    text = lines(
        f"{asker} asks to {wording.proposal(vote)}. "
        f"That happens only if all of you agree. The question closes {timestamp(vote.lapses_at)}.",
        wording.deal(tournament, name) if vote.question is Question.DEAL else "",
        f"Agreed ({len(agreed)} of {len(agreed) + len(waiting)}): {names or 'nobody yet'}",
        "Still to answer:",
    )
    answers = [
        Button(label, control_id("tournament-vote", tournament.id, vote.number, agrees))
        for label, agrees in (("Agree", True), ("Refuse", False))
    ]
    mention = await mentioning(club, waiting, text, rows(answers), text_first=True)
    return mention or Screen(text, rows(answers))


async def _outcome(club: Club, vote: Vote) -> str:
    proposal = wording.proposal(vote)
    match vote.outcome:
        case VoteOutcome.AGREED:
            return f"Everyone agreed to {proposal}."
        case VoteOutcome.REFUSED:
            return f"**{plain(await club.name_of(vote.refused_by))}** does not agree to {proposal}."
        case VoteOutcome.LAPSED:
            return f"Not everyone agreed in time to {proposal}."
        case VoteOutcome.NEW_ENTRY:
            return f"A player has bought in, so the question whether to {proposal} is closed."
        case VoteOutcome.KNOCKOUT:
            return f"A player has gone out, so the question whether to {proposal} is closed."
        case _:
            return f"Play has resumed, so the question whether to {proposal} is closed."
