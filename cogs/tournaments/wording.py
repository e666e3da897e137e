"""A tournament's levels, prizes and standings, in words."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from bot.club.tournaments.levels import options_at
from bot.club.tournaments.prizes import Placing, deal_by_chips, placings, prizes_of
from bot.club.tournaments.state import (
    LEAST_HANDS_FOR_POINTS,
    Ending,
    Pause,
    Question,
    Stage,
    Tournament,
    Vote,
)
from bot.club.tournaments.terms import Terms
from bot.poker.games import Betting
from bot.store.players import Player
from cogs.common.text import MAX_TEXT, counted, cut, dotted, lines, ordinal, plain, timestamp
from cogs.standings.wording import MEDALS
from cogs.tables.wording import Names, house_rules, variant_title, with_mix

_NAME_WIDTHS = (32, 16, 10, 6, 3)
_PLACED_BY_CHIPS: dict[Ending | None, str] = {
    Ending.DEAL: "a deal by chip count",
    Ending.LEFT_UNFINISHED: "play stopped, so the places go by chips",
}
_CANCELLED = {
    Ending.HOST: "The tournament was cancelled.",
    Ending.NEVER_STARTED: "The tournament never started.",
    Ending.NO_TABLE: "The tournament was cancelled, because I had nowhere to put a table.",
    Ending.DAMAGED: "The tournament was cancelled, because it could not be resumed.",
    Ending.LEFT_UNFINISHED: "The tournament was cancelled, because nobody came back to play.",
}


def fitted(write: Callable[[Names], str], people: Mapping[int, Player]) -> str:
    """The text that `write` gives, with players' names shortened until it fits in one message."""

    def name(width: int, player: int) -> str:
        return plain(cut(people[player].name, width))

    for width in _NAME_WIDTHS:
        text = write(partial(name, width))
        if len(text) <= MAX_TEXT:
            break
    return text


def games(terms: Terms) -> str:
    table = terms.table
    titles = ", ".join(map(variant_title, table.variants))
    return with_mix(table.mix, titles)


def title(tournament: Tournament) -> str:
    """The first line of the lobby and of the result. A night's tournament has the night's name."""
    name = f"**{plain(tournament.name)}** · Tournament" if tournament.name else "**Tournament**"
    return dotted(f"🏆 {name}", games(tournament.terms))


def rules(terms: Terms) -> str:
    # The stakes name the ante, since it rises with them.
    options = replace(options_at(terms, 1, heads_up=True), ante=0)
    said = (rule for v in options.variants for rule in house_rules(options.rules(v)))
    return dotted(*dict.fromkeys(said))


def stakes(terms: Terms, step: int) -> str:
    """The stakes at one step of the blind schedule, such as "limits 40/80" or "blinds 20/40".

    A mixed game may have both.
    """
    options = options_at(terms, step)
    said = []
    for played in map(options.rules, options.variants):
        if played.betting is Betting.LIMIT:
            said.append(f"limits {played.small_bet:,}/{played.big_bet:,}")
        else:
            said.append(f"blinds {played.small_blind:,}/{played.big_blind:,}")
    if options.ante:
        said.append(f"{'big-blind ante' if options.big_blind_ante else 'ante'} {options.ante:,}")
    return ", ".join(dict.fromkeys(said))


def pause(paused: Pause) -> str:
    if paused.is_scheduled:
        return f"⏸ **Break** until {timestamp(paused.ends_at, 't')}."
    why = "The tournament is paused" + (" by agreement" if paused.is_agreed else "")
    # The announcement of a pause is never edited, so a relative time would soon read wrongly.
    return (
        f"⏸ {why}. Any player who is left can resume it from {timestamp(paused.resume_from, 'f')}, "
        f"and it goes on by itself on {timestamp(paused.ends_at, 'f')}."
    )


def proposal(vote: Vote) -> str:
    """What a vote is about, in words that follow "asks to"."""
    return {
        Question.CANCEL: "cancel the tournament and refund every buy-in",
        Question.BREAK: f"take a break until {timestamp(vote.until, 'F')}",
        Question.RESUME: "end the break now",
        Question.DEAL: "end the tournament with a deal by chip count",
    }[vote.question]


def deal(tournament: Tournament, names: Names) -> str:
    """What each remaining player would get if they agreed to split the prizes by their chips."""
    stacks = {entry.player: entry.stack for entry in tournament.remaining}
    shares = []
    for player, prize in deal_by_chips(tournament).items():
        who = f"{names(player)} (stack {stacks[player]:,})"
        shares.append(f"**{prize:,}** to {who}" if tournament.pool else who)
    points = "-# A deal gives the same season points to all who share in it."
    return lines(*shares, _no_points(tournament) or points)


def _no_points(tournament: Tournament) -> str:
    if not tournament.is_too_short_for_points:
        return ""
    return f"-# A tournament of under {LEAST_HANDS_FOR_POINTS} hands gives no season points."


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = (hours, "hour"), (rest, "minute")
    return " ".join(counted(count, unit) for count, unit in parts if count)


def prize_line(tournament: Tournament) -> str:
    if not tournament.pool:
        return ""
    prizes = enumerate(prizes_of(tournament), 1)
    paid = ", ".join(f"{ordinal(finish)} {prize:,}" for finish, prize in prizes)
    return f"Pool **{tournament.pool:,}**: {paid}"


def standings(tournament: Tournament, names: Names) -> list[str]:
    """The players still in, by chips, then those who are out; or everyone's place at the end."""
    playing, out = [], []
    for placing in placings(tournament):
        entry = tournament.entry_of(placing.player)
        assert entry
        if tournament.is_over and (placing.prize or placing.finish in MEDALS):
            playing.append(_winner(placing, names))
        elif tournament.is_over or entry.out:
            out.append(f"{ordinal(placing.finish)} {names(entry.player)}")
        else:
            playing.append(
                f"{names(entry.player)} **{entry.stack:,}**{' 💤' if entry.away else ''}"
            )
    if not out:
        return playing
    return [*playing, f"-# {'Then' if tournament.is_over else 'Out'}: {', '.join(out)}"]


def _winner(placing: Placing, names: Names) -> str:
    who = f"{MEDALS.get(placing.finish, ordinal(placing.finish))} **{names(placing.player)}**"
    return f"{who} takes {placing.prize:,}" if placing.prize else who


def ended(tournament: Tournament) -> str:
    return (
        f"This tournament {'is over' if tournament.stage is Stage.FINISHED else 'was cancelled'}."
    )


def result(tournament: Tournament, names: Names) -> str:
    placed = standings(tournament, names)
    return lines(title(tournament), outcome(tournament), *placed, _no_points(tournament))


def outcome(tournament: Tournament) -> str:
    """How a tournament that is over came to end."""
    if tournament.stage is Stage.CANCELLED:
        why = _CANCELLED[tournament.ending or Ending.HOST]
        return f"{why} Every buy-in is back in its wallet." if tournament.terms.buy_in else why
    field = counted(len(tournament.entries), "player")
    reentries = tournament.buy_ins - len(tournament.entries)
    return dotted(
        field,
        f"{reentries} {'re-entry' if reentries == 1 else 're-entries'}" if reentries else "",
        f"pool {tournament.pool:,}" if tournament.pool else "",
        counted(tournament.hands_played, "hand") if tournament.hands_played else "",
        f"ended at level {tournament.level}",
        _PLACED_BY_CHIPS.get(tournament.ending),
    )
