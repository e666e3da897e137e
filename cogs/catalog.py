"""Builds the bot and all of its cogs, and passes each cog the objects that it needs."""

import asyncio

from bot.club.club import Club
from cogs.bank.commands import Bank
from cogs.calls.commands import Calls
from cogs.calls.messages import CallMessages
from cogs.calls.table_channels import CallTableChannels
from cogs.coach.commands import Coach
from cogs.common.bot import PokerBot
from cogs.common.client import Tuning
from cogs.common.cog import Cog
from cogs.common.questions import Questions
from cogs.common.visibility import ChannelVisibility
from cogs.daily.commands import DailyCommands
from cogs.daily.review import DailyReview
from cogs.daily.standings import DailyStandings
from cogs.game_settings.panel import GameSettings
from cogs.game_settings.setting import OwnerKind
from cogs.help.commands import Help
from cogs.help.lessons import Lessons
from cogs.history.commands import History
from cogs.history.export import Exports
from cogs.nights.announcements import NightAnnouncements
from cogs.nights.choosing import NightChooser
from cogs.nights.commands import NightCommands
from cogs.nights.controls import NightControls
from cogs.nights.date_controls import NightDateControls
from cogs.nights.host_controls import NightHostControls
from cogs.nights.messages import NightMessages
from cogs.nights.poker_commands import NightPokerCommands
from cogs.nights.scheduled_events import ScheduledEvents
from cogs.nights.settings import NightSettings, OpenNightSettings
from cogs.nights.table_channels import NightTableChannels
from cogs.owner.backups import Backups
from cogs.owner.copies import Copies
from cogs.owner.messages import OwnerMessages
from cogs.owner.panel import OwnerPanel
from cogs.owner.profile import Profile
from cogs.owner.reports import Reports
from cogs.owner.restoring import Restoring
from cogs.players.commands import Personal
from cogs.practice.commands import Practice
from cogs.servers.announcements import ServerAnnouncements
from cogs.servers.commands import Server, UsualTableSettings
from cogs.servers.setup import Setup
from cogs.standings.announcements import StandingsAnnouncements
from cogs.standings.edits import Edits
from cogs.standings.importing import Importing
from cogs.standings.leaderboard import Leaderboard
from cogs.standings.season import Seasons
from cogs.standings.stats import Stats
from cogs.tables.announcements import TableAnnouncements
from cogs.tables.commands import Poker, TableSettings
from cogs.tables.decisions import Decisions
from cogs.tables.delivery import Delivery
from cogs.tables.roll_calls import RollCalls
from cogs.tables.seats import Seats
from cogs.tables.showing import Showing
from cogs.tournaments.announcements import TournamentAnnouncements
from cogs.tournaments.commands import TournamentCommands
from cogs.tournaments.entering import TournamentEntries
from cogs.tournaments.lobby import LobbyMessages
from cogs.tournaments.settings import TournamentSettings
from cogs.tournaments.table_channels import TournamentTableChannels
from cogs.tournaments.votes import TournamentVotes


def build_bot(club: Club, tuning: Tuning | None = None) -> PokerBot:
    return PokerBot(club, _build_cogs, tuning or Tuning())


def _build_cogs(bot: PokerBot) -> list[Cog]:
    """Build every cog, and return them in the order in which they are to start."""
    club = bot.club
    questions = Questions(bot)
    visibility = ChannelVisibility(bot)
    settings_owners = {
        OwnerKind.TABLE: TableSettings(club),
        OwnerKind.USUAL_TABLE: UsualTableSettings(club),
        OwnerKind.TOURNAMENT: TournamentSettings(club),
        OwnerKind.NIGHT: NightSettings(club),
        OwnerKind.OPEN_NIGHT: OpenNightSettings(club),
    }
    settings_panel = GameSettings(bot, questions, settings_owners)
    delivery = Delivery(bot)
    seats = Seats(bot, delivery)
    practice = Practice(bot, delivery)
    edits = Edits(bot)
    importing = Importing(bot)
    daily_standings = DailyStandings(bot)
    calls = Calls(bot)
    night_messages = NightMessages(bot)
    night_channels = NightTableChannels(bot)
    night_controls = NightControls(bot, seats, night_channels)
    owner_messages = OwnerMessages(bot)
    copies = Copies(bot, owner_messages)
    owner_job = asyncio.Lock()  # each reads or copies the whole database, so one runs at a time
    restoring = Restoring(bot, owner_job)
    return [
        questions,
        settings_panel,
        # Tables
        delivery,
        seats,
        Decisions(bot, delivery),
        Showing(bot, seats),
        RollCalls(bot, seats),
        Poker(bot, delivery, seats, NightPokerCommands(club, night_controls), calls.subcommand),
        TableAnnouncements(bot),
        practice,
        Coach(bot, delivery),
        # Servers, wallets and players
        Server(bot, settings_panel),
        Setup(bot, questions),
        ServerAnnouncements(bot),
        Bank(bot),
        Personal(bot),
        # Standings
        edits,
        importing,
        Seasons(bot, edits, importing),
        Leaderboard(bot, daily_standings.screen),
        Stats(bot),
        StandingsAnnouncements(bot, visibility),
        # History
        History(bot, visibility),
        Exports(bot),
        # Daily deals and calls for a game
        DailyCommands(bot, delivery),
        DailyReview(bot),
        daily_standings,
        calls,
        CallMessages(bot),
        CallTableChannels(bot),
        # Tournaments
        TournamentCommands(bot),
        TournamentEntries(bot),
        LobbyMessages(bot),
        TournamentTableChannels(bot),
        TournamentVotes(bot),
        TournamentAnnouncements(bot),
        # Nights
        night_messages,
        night_channels,
        night_controls,
        NightCommands(bot, questions, NightChooser(club, visibility), night_messages),
        NightDateControls(bot, questions),
        NightHostControls(bot),
        ScheduledEvents(bot),
        NightAnnouncements(bot),
        # The application's owner
        owner_messages,
        copies,
        restoring,
        Backups(bot, owner_job, owner_messages, copies),
        Reports(bot, owner_job),
        OwnerPanel(bot, restoring),
        Profile(bot),
        # Help
        Help(bot),
        Lessons(bot, practice),
    ]
