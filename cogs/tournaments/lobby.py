"""The lobby message: how to enter, then the level and the standings, then the result."""

from functools import partial

from discord import ButtonStyle

from bot.club.club import Club
from bot.club.tables.state import Hold
from bot.club.tournaments import deals, entries, length, level_clock, lifecycle, pauses, structure
from bot.club.tournaments.state import Stage, Tournament
from cogs.common.cog import Cog
from cogs.common.live_message import Policy
from cogs.common.screens import Button, Row, Screen, control_id, rows
from cogs.common.text import counted, dotted, first_few, lines, ordinal, timestamp
from cogs.common.threads import NO_THREADS_BECAUSE
from cogs.game_settings.panel import settings_button
from cogs.game_settings.setting import OwnerKind
from cogs.tables.wording import Names
from cogs.tournaments import wording

# More links than this would crowd out the standings; `My table` finds any of them.
MAX_TABLE_LINKS = 8
_MAX_NAMED = 7
KEY_PREFIX = "tournament:"
# During play the lobby waits this many times as long as a table between edits, because the two
# may share a channel's rate limit and the table matters more.
_GAP_IN_TABLE_GAPS = 5


class LobbyMessages(Cog):
    def start(self) -> None:
        self.club.tournaments.follow(self._show)
        self.bot.live_messages.finish_unclaimed(KEY_PREFIX, partial(lobby_screen, self.club))

    def _show(self, tournament: Tournament) -> None:
        gaps = _GAP_IN_TABLE_GAPS if tournament.stage is Stage.RUNNING else 1
        message = self.bot.live_messages.show(
            f"{KEY_PREFIX}{tournament.id}",
            tournament.channel,
            partial(lobby_screen, self.club, tournament.id),
            Policy(gaps * self.bot.tuning.table_gap),
        )
        if tournament.is_over:
            message.finish()


async def lobby_screen(club: Club, tournament_id: int, viewer: int | None = None) -> Screen:
    """The lobby's message.

    A private copy has a `viewer`, who gets only the buttons to join or leave that apply to them.
    """
    tournament = await club.tournaments.find(tournament_id)
    if tournament.is_over:
        # The result is a new message, since this one may be far up the channel by now.
        return Screen(lines(wording.title(tournament), wording.ended(tournament)))
    if tournament.stage is Stage.LOBBY:
        write = partial(_invitation, tournament)
    else:
        write = partial(_in_play, tournament, structure.hands_left(club, tournament))
    people = await club.look_up(tournament.people)
    return Screen(wording.fitted(write, people), _buttons(tournament, viewer))


def _invitation(tournament: Tournament, names: Names) -> str:
    terms = tournament.terms
    entered = ", ".join(names(entry.player) for entry in tournament.entries)
    gives_up = timestamp(lifecycle.gives_up_at(tournament) or 0)
    has_break = pauses.seconds_until_break(tournament) is not None
    if tournament.starts_at is not None:
        # The lobby can outlast this time, so the words must fit "5 minutes ago" too.
        when = f"{timestamp(tournament.starts_at, 't')} ({timestamp(tournament.starts_at)})"
        start = f"Start time: {when}. From then on, play begins as soon as two players have joined."
    else:
        start = "The host presses **Start** when everyone is in."
    return lines(
        wording.title(tournament),
        dotted(
            f"Buy-in **{terms.buy_in:,}**" if terms.buy_in else "**Free** to enter",
            f"{terms.starting_stack:,} tournament chips",
        ),
        _length(tournament),
        f"Level 1: {wording.stakes(terms, 1)}",
        f"Entered ({len(tournament.entries)} of {terms.most}): {entered or 'nobody yet'}",
        _chosen_payouts(tournament) or wording.prize_line(tournament),
        start,
        _time_to_leave(tournament, names),
        "-# "
        + dotted(
            f"Hosted by {names(tournament.host)}" if tournament.host else "",
            f"{terms.table.seats} seats a table",
            f"{terms.table.clock} s a turn",
            wording.rules(terms),
            _late_entry(tournament),
            f"a {terms.break_minutes}-minute break after each hour" if has_break else "",
            f"refunded {gives_up} if it has not started",
        ),
    )


def _length(tournament: Tournament) -> str:
    terms = tournament.terms
    if terms.minutes:
        return f"Levels of {counted(terms.minutes, 'minute')}"
    chosen = wording.duration(terms.planned_minutes)
    if not (likely := length.likely_minutes_if_not_as_chosen(tournament)):
        return f"Lasts about **{chosen}**"
    field, about = len(tournament.entries), wording.duration(likely)
    if likely > terms.planned_minutes:
        return (
            f"⚠️ {chosen} is too short for {field} players: expect about **{about}**, or longer at "
            "a slow table. A smaller starting stack or a game with one draw is quicker."
        )
    return (
        f"⚠️ {chosen} is too long for {field} players with these stacks: expect **{about}** at "
        "most. A larger starting stack lasts longer."
    )


def _chosen_payouts(tournament: Tournament) -> str:
    """The payouts that the host chose, as percentages, or "" once each paid place has a player."""
    shares = tournament.terms.payouts
    if not (shares and tournament.terms.buy_in) or len(tournament.entries) >= len(shares):
        return ""
    return "Prizes: " + ", ".join(f"{ordinal(n)} {share:g}%" for n, share in enumerate(shares, 1))


def _late_entry(tournament: Tournament) -> str:
    """Describe late entry and re-entry, leaving out either if nobody could use it."""
    terms = tournament.terms
    if terms.last_late_level == 0:
        return "no late entry"
    ways = ["late entry"] if len(tournament.entries) < terms.most else []
    if entries.can_anyone_reenter(tournament):
        ways.append("one re-entry" if terms.reentries == 1 else f"{terms.reentries} re-entries")
    if terms.last_late_level is None:
        until = f"in the first {wording.duration(terms.late_minutes)}"
    else:
        until = f"to the end of level {terms.last_late_level}"
    return f"{' and '.join(ways)} {until}" if ways else ""


def _time_to_leave(tournament: Tournament, names: Names) -> str:
    if not (waiting := tournament.time_to_leave):
        return ""
    who = first_few([names(player) for player in waiting.awaited], _MAX_NAMED)
    until = timestamp(waiting.ends_at, "T")
    return f"The settings have changed, so until {until} the start waits for {who} to agree."


def _in_play(tournament: Tournament, hands_left: int | None, names: Names) -> str:
    terms = tournament.terms
    level_ends_at = level_clock.level_ends_at(tournament)
    late_entry = _late_entry(tournament) if entries.is_registration_open(tournament) else ""
    channels = list(tournament.tables.values())
    links = " ".join(f"<#{channel}>" for channel in channels[:MAX_TABLE_LINKS])
    when = f" {timestamp(round(level_ends_at))}" if level_ends_at else ""
    if hands_left:
        when = f", after {counted(hands_left, 'hand')}"
    return lines(
        wording.title(tournament),
        f"**Level {tournament.level}**: {wording.stakes(terms, tournament.step)}",
        f"Next{when}: {wording.stakes(terms, tournament.next_step)}"
        if tournament.next_step > tournament.step
        else "The stakes are as high as the chips in play allow.",
        _why_waiting(tournament),
        wording.prize_line(tournament),
        dotted(
            f"**{len(tournament.remaining)}** of {len(tournament.entries)} left",
            f"{links} …" if len(channels) > MAX_TABLE_LINKS else links,
            "hand for hand" if tournament.round else "",
        ),
        *wording.standings(tournament, names),
        f"-# Buy-in {terms.buy_in:,} · {late_entry}" if late_entry else "",
    )


def _why_waiting(tournament: Tournament) -> str:
    left = ""
    if tournament.terms.minutes:
        minutes = round(level_clock.seconds_left_in_level(tournament) / 60)
        left = f" The level has {counted(minutes, 'minute')} left."
    if roll_call := tournament.roll_call:
        missing = counted(len(roll_call.awaited), "player")
        anyway = f"Play goes on anyway {timestamp(roll_call.ends_at)}."
        return f"⏸ After an outage, play waits for {missing}. {anyway}{left}"
    if tournament.has_deal_on_offer:
        return f"⏸ {Hold.DEAL_OFFERED.explanation}"
    if tournament.pause:
        return wording.pause(tournament.pause) + left
    if pauses.is_break_due(tournament):
        return "A break begins when every table has finished its hand."
    if limit := lifecycle.gives_up_at(tournament):
        ends = f"Unless play goes on, the tournament ends {timestamp(limit)}."
        return f"⏸ Everyone is sitting out.{left} {ends}"
    if not tournament.unseated:
        return ""
    waiting = f"{counted(len(tournament.unseated), 'player')} waiting for a seat"
    if tournament.no_threads:
        why = NO_THREADS_BECAUSE[tournament.no_threads]
        return f"{waiting} to come free: there can be no more tables, as {why}."
    return f"{waiting}: setting up tables…"


def _buttons(tournament: Tournament, viewer: int | None) -> tuple[Row, ...]:
    def button(label: str, route: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, control_id(f"tournament-{route}", tournament.id), style)

    entrants = [entry.player for entry in tournament.entries if viewer in (None, entry.player)]
    may_join = not entries.why_closed(tournament) and viewer not in entrants
    join = _join_button(tournament) if may_join else None
    if tournament.stage is Stage.LOBBY:
        return rows(
            [
                join,
                leave_button(tournament.id) if viewer is None or entrants else None,
                button("Start", "start", ButtonStyle.primary),
                settings_button(OwnerKind.TOURNAMENT, tournament.id),
            ]
        )
    pause = button("Resume", "resume") if tournament.paused else button("Pause", "pause")
    can_offer = deals.can_be_offered(tournament) and not tournament.has_deal_on_offer
    can_reenter = any(entries.may_reenter(tournament, player) for player in entrants)
    return rows(
        [
            button("My table", "table", ButtonStyle.primary),
            pause,
            button("Offer a deal", "deal") if can_offer else None,
        ],
        [join, reentry_button(tournament) if can_reenter else None],
    )


def _join_button(tournament: Tournament) -> Button:
    """The Join button. Joining pays the buy-in, so its id says which buy-in it was made for."""
    custom_id = control_id("tournament-join", tournament.id, tournament.times_raised)
    return Button("Join", custom_id, ButtonStyle.success)


def reentry_button(tournament: Tournament) -> Button:
    buy_in = tournament.terms.buy_in
    label = f"Re-enter for {buy_in:,}" if buy_in else "Re-enter"
    return Button(label, control_id("tournament-reenter", tournament.id), ButtonStyle.success)


def leave_button(tournament_id: int) -> Button:
    return Button("Leave", control_id("tournament-leave", tournament_id))


def lobby_button(tournament_id: int) -> Button:
    """A button for a table's messages that shows the tournament's lobby message.

    Those messages soon push the lobby out of sight.
    """
    return Button("Lobby", control_id("tournament-lobby", tournament_id))
