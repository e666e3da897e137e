"""Every cog, and the bot that runs them."""

from bot.club.club import Club
from cogs.bank.commands import Bank
from cogs.calls.commands import Calls
from cogs.coach.commands import Coach
from cogs.common.bot import PokerBot
from cogs.common.client import Tuning
from cogs.common.cog import Cog
from cogs.common.questions import Questions
from cogs.common.visibility import ChannelVisibility
from cogs.daily.commands import DailyCommands
from cogs.daily.review import DailyReview
from cogs.game_settings.panel import GameSettings
from cogs.help import Help
from cogs.history.commands import History
from cogs.history.export import Exports
from cogs.mentioned import Mentioned
from cogs.nights.announcements import NightAnnouncements
from cogs.nights.commands import NightCommands
from cogs.nights.controls import NightControls
from cogs.nights.date_controls import NightDateControls
from cogs.nights.host_controls import NightHostControls
from cogs.nights.messages import NightMessages
from cogs.nights.poker_commands import NightPokerCommands
from cogs.nights.scheduled_events import ScheduledEvents
from cogs.nights.table_channels import NightTableChannels
from cogs.players.commands import Personal
from cogs.players.privacy import Privacy
from cogs.practice.commands import Practice
from cogs.servers.announcements import ServerAnnouncements
from cogs.servers.commands import Server
from cogs.servers.deleted_channels import DeletedChannels
from cogs.servers.setup import Setup
from cogs.standings.announcements import StandingsAnnouncements
from cogs.standings.daily import DailyStandings
from cogs.standings.edits import Edits
from cogs.standings.leaderboard import Leaderboard
from cogs.standings.luck import LuckPage
from cogs.standings.season import Seasons
from cogs.standings.stats import Stats
from cogs.standings.zone_question import ZoneQuestion
from cogs.tables.announcements import TableAnnouncements
from cogs.tables.commands import Poker
from cogs.tables.decisions import Decisions
from cogs.tables.delivery import Delivery
from cogs.tables.seats import Seats
from cogs.tables.settings import TableSettingsChanges
from cogs.tables.sharing import Sharing
from cogs.tables.unused_seats import UnusedSeats
from cogs.tournaments.announcements import TournamentAnnouncements
from cogs.tournaments.commands import TournamentCommands
from cogs.tournaments.entering import TournamentEntries
from cogs.tournaments.lobby import LobbyMessages
from cogs.tournaments.table_channels import TournamentTableChannels
from cogs.tournaments.votes import TournamentVotes

COGS: tuple[type[Cog], ...] = (
    Questions, ChannelVisibility, GameSettings,
    Delivery, Decisions, Seats, Sharing, Poker, TableAnnouncements, UnusedSeats,
    TableSettingsChanges,
    Leaderboard, Seasons, Edits, ZoneQuestion, Stats, LuckPage, StandingsAnnouncements,
    Bank, Server, Setup, Personal, History, Exports,
    NightMessages, NightTableChannels, ScheduledEvents, NightControls, NightHostControls,
    NightDateControls, NightPokerCommands, NightCommands, NightAnnouncements,
    TournamentCommands, TournamentEntries, LobbyMessages,
    TournamentTableChannels, TournamentAnnouncements, TournamentVotes,
    Practice, DailyCommands, DailyReview, DailyStandings, Calls,
    Coach, Help,
    ServerAnnouncements, DeletedChannels, Privacy, Mentioned,
)  # fmt: skip


def build_bot(club: Club, tuning: Tuning | None = None) -> PokerBot:
    return PokerBot(club, COGS, tuning or Tuning())
