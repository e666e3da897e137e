"""The saved state of a tournament."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.club.core.collection import SavedState, Storage
from bot.club.core.errors import Refusal
from bot.club.tables.balancing import WhyNoThreads
from bot.club.tables.state import Event, RollCall
from bot.club.tables.upgrades import no_threads_from_version_1
from bot.club.tournaments.levels import highest_step_after, top_step
from bot.club.tournaments.terms import Terms
from bot.store.formats import Format, Json

PAUSE_MINUTES = 15
LONGEST_BREAK_HOURS = 14 * 24
# A vote is short, since stacks change and the players agreed for the stacks as they were.
VOTE_SECONDS = 5 * 60
SECONDS_TO_LEAVE = 60
LEAST_HANDS_FOR_POINTS = 20


class TournamentOver(Refusal):
    def __init__(self) -> None:
        super().__init__("That tournament is over. `/tournament open` starts a new one.")


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Ending(StrEnum):
    """Why a tournament ended without being played to a winner."""

    HOST = "host"
    NEVER_STARTED = "never started"
    NO_TABLE = "no table"
    DAMAGED = "damaged"
    LEFT_UNFINISHED = "left unfinished"
    DEAL = "deal"


class Exit(NamedTuple):
    """When and how a player went out. A greater `Exit` finishes in a better place."""

    order: int  # the hand's position among those that put someone out
    stack: int  # at the start of that hand


@dataclass(slots=True)
class Entry:
    player: int
    stack: int  # after their latest hand: what they sit down with if their table is lost
    table: int | None = None
    away: bool = False
    paid_big_blind: bool = False  # in their latest hand
    out: Exit | None = None
    reentries: int = 0
    offered_deal_in: int = 0  # the latest level in which they offered one


class LevelPlan(NamedTuple):
    """The plan for a blind level that lasts a number of hands, and not of minutes.

    A step is a position in the list of rising stakes, counting from 1.
    """

    step: int
    next_step: int
    hands: int
    began: float  # seconds on the level clock
    hand_seconds: float  # the estimate that it was planned from
    lasts_an_orbit: bool = True  # whether it lasts an orbit, if that is more than `hands`


@dataclass(slots=True)
class Round:
    """One round of hand-for-hand play on the bubble, in which each table plays one hand."""

    order: int  # for the `Exit` of anyone who goes out in it
    finished: list[int]  # the ids of the tables that have played their hand
    out: dict[int, int] = field(default_factory=dict)  # the table of each player who went out


class Pause(NamedTuple):
    resume_from: float  # from then on, any player who is left can end it
    ends_at: float  # when it ends by itself
    # Everyone left agreed to it, so before `resume_from` only all of them together can end it.
    is_agreed: bool = False
    is_scheduled: bool = False  # one of the hourly breaks, which count as agreed

    @property
    def is_until_a_date(self) -> bool:
        """Whether the players voted for a break until a date, which an outage does not move."""
        return self.is_agreed and not self.is_scheduled


@dataclass(slots=True)
class TimeToLeave:
    """A delay of the start after the settings change, in which earlier entrants may withdraw."""

    awaited: list[int]  # the players who have neither agreed nor left
    ends_at: float


class Question(StrEnum):
    CANCEL = "cancel"
    BREAK = "break"
    RESUME = "resume"
    DEAL = "deal"


class VoteOutcome(StrEnum):
    AGREED = "agreed"
    REFUSED = "refused"
    LAPSED = "lapsed"
    NEW_ENTRY = "new entry"
    KNOCKOUT = "knockout"
    WITHDRAWN = "withdrawn"  # play has resumed


@dataclass(slots=True)
class Vote:
    number: int
    question: Question
    lapses_at: float
    until: float = 0  # the end of a break
    agreed: list[int] = field(default_factory=list)
    by: int = 0  # who asked; 0 for a manager who has never played
    outcome: VoteOutcome | None = None
    refused_by: int = 0


@dataclass(slots=True)
class Tournament:
    id: int
    guild: int
    channel: int
    host: int
    terms: Terms
    opened_at: float
    starts_at: float | None = None
    night: int | None = None
    name: str = ""  # its night's, if it has one
    stage: Stage = Stage.LOBBY
    ending: Ending | None = None
    entries: list[Entry] = field(default_factory=list)
    played: float = 0  # seconds on the level clock
    counted_at: float = 0  # when `played` was last brought up to date
    level: int = 1
    levels_without_rise: int = 0  # because the stakes had reached the chips in play
    plan: LevelPlan | None = None  # set at the start, unless levels go by minutes
    hands_in_level: dict[int, int] = field(default_factory=dict)  # the hands finished at each table
    breaks_taken: int = 0
    has_played: bool = False  # whether any hand has ended
    hands_played: int = 0  # at all of its tables
    roll_call: RollCall | None = None
    pause: Pause | None = None
    pause_seconds_left: float = 0  # of the host's allowance
    pause_renews_after: float = 0  # seconds on the level clock
    vote: Vote | None = None
    closed_vote: Vote | None = None  # the latest vote to close
    votes_held: int = 0
    deal_offered_by: int | None = None  # set until the hands in play end and the vote opens
    round: Round | None = None
    bubble_announced: bool = False
    deserted: bool = False  # everyone who is left is sitting out
    stopped_at: float | None = None  # since when it has been deserted, and not paused
    tables: dict[int, int] = field(default_factory=dict)  # the channel of each open table
    tables_opened: int = 0
    lost_channels: list[int] = field(default_factory=list)
    no_threads: WhyNoThreads | None = None
    transfers: int = 0
    # How often the buy-in has been raised, so that a Join button can say which it was made for.
    times_raised: int = 0
    # How often the settings have changed, so that an Agree button can say which it was made for.
    times_changed: int = 0
    time_to_leave: TimeToLeave | None = None

    @property
    def event(self) -> Event:
        return Event("tournament", self.id)

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CANCELLED)

    @property
    def is_active(self) -> bool:
        return not self.is_over

    @property
    def is_too_short_for_points(self) -> bool:
        return self.hands_played < LEAST_HANDS_FOR_POINTS and not self.terms.table.marked

    @property
    def paused(self) -> bool:
        return self.pause is not None

    @property
    def is_ticking(self) -> bool:
        """Whether the clock for blind levels is running. Outages are not considered here."""
        playing = self.stage is Stage.RUNNING and bool(self.tables)
        return playing and not (
            self.paused or self.roll_call or self.deserted or self.is_voting_on_deal
        )

    @property
    def is_voting_on_deal(self) -> bool:
        return self.vote is not None and self.vote.question is Question.DEAL

    @property
    def has_deal_on_offer(self) -> bool:
        return self.deal_offered_by is not None or self.is_voting_on_deal

    @property
    def step(self) -> int:
        reached = self.plan.step if self.plan else self.level - self.levels_without_rise
        return min(reached, top_step(self.terms, self.chips))

    @property
    def next_step(self) -> int:
        terms, step = self.terms, self.step
        planned = self.plan.next_step if self.plan else step + 1
        return min(planned, highest_step_after(terms, step), top_step(terms, self.chips))

    @property
    def buy_ins(self) -> int:
        return sum(1 + entry.reentries for entry in self.entries)

    @property
    def pool(self) -> int:
        return self.terms.buy_in * self.buy_ins

    @property
    def chips(self) -> int:
        return self.terms.starting_stack * self.buy_ins

    @property
    def remaining(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.out is None]

    @property
    def unseated(self) -> list[Entry]:
        return [entry for entry in self.remaining if entry.table is None]

    @property
    def people(self) -> set[int]:
        return {self.host, *(entry.player for entry in self.entries)}

    def entry_of(self, player: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.player == player), None)

    def begin_vote(self, question: Question, by: int, now: float, until: float = 0) -> Vote:
        self.votes_held += 1
        self.vote = Vote(self.votes_held, question, now + VOTE_SECONDS, until, by=by)
        return self.vote

    def close_vote(self, outcome: VoteOutcome) -> None:
        if self.vote:
            self.vote.outcome = outcome
            self.closed_vote, self.vote = self.vote, None


def _from_version_1(tournament: Json) -> None:
    no_threads_from_version_1(tournament)
    # Version 1 had only levels of minutes, and neither re-entry nor breaks.
    terms = tournament["terms"]
    terms["minutes"] = terms["minutes"] or {"turbo": 5, "normal": 10, "deep": 15}[terms["speed"]]
    terms["reentries"] = terms["break_minutes"] = 0
    tournament["has_played"] = tournament["stage"] != Stage.LOBBY
    if tournament.pop("paused"):
        # Its players were told that it could wait for as long as the longest break.
        since, tournament["stopped_at"] = tournament["stopped_at"] or tournament["counted_at"], None
        tournament["pause"] = [since + 60 * PAUSE_MINUTES, since + 3600 * LONGEST_BREAK_HOURS]


TOURNAMENTS = Storage(Format(Tournament, _from_version_1), "tournaments", gone=TournamentOver)


def tournament_in(state: SavedState, channel: int) -> Tournament | None:
    """The tournament with a table in this channel, or else the one with its lobby there."""
    at_table = (t for t in state.all(Tournament) if channel in t.tables.values())
    in_lobby = (t for t in state.all(Tournament) if t.channel == channel)
    return next(at_table, None) or next(in_lobby, None)
