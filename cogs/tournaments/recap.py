"""The recap of a tournament that has been paid out."""

from bot.club.standings import moments
from bot.club.standings.graph_points import tournament_stacks
from bot.club.tournaments.prizes import placings
from bot.club.tournaments.state import Tournament
from bot.store.standings import sessions
from card_images.recap import MOST_PLACES
from cogs.common.bot import PokerBot
from cogs.common.screens import Screen
from cogs.common.text import counted, dotted, lines
from cogs.standings.moment_wording import moments_text
from cogs.standings.recap import Graph, Heading, Place, Recap
from cogs.standings.wording import day
from cogs.tables.solo import my_decisions_button
from cogs.tables.wording import Names
from cogs.tournaments import wording


async def tournament_recap(bot: PokerBot, tournament: Tournament) -> Screen:
    club, sql = bot.club, bot.club.database.reader
    session = await sessions.find(sql, tournament.event)
    assert session, "a tournament's session begins when it starts"
    places = [
        Place(finish, player, f"wins {prize:,}" if prize else "", prize)
        for player, finish, prize in placings(tournament)
    ]
    graphed = [place.player for place in places[:MOST_PLACES]]
    stacks = await tournament_stacks(sql, session, graphed, tournament.terms.starting_stack)
    recap = Recap(
        places,
        Graph("Stacks", stacks, ("First hand", "Last hand")),
        await moments.of_session(sql, session),
        await club.look_up(tournament.people),
    )

    def write(names: Names) -> str:
        return lines(wording.result(tournament, names), moments_text(recap.moments, names))

    subtitle = dotted(
        day(session.began_at, club.settings(tournament.guild).zone),
        counted(len(places), "player"),
        counted(tournament.hands_played, "hand"),
    )
    text = wording.fitted(write, recap.people)
    buttons = [my_decisions_button(tournament.event)]
    heading = Heading(tournament.name or "Tournament", subtitle, "Tournament")
    return recap.screen(bot, heading, text, buttons)
