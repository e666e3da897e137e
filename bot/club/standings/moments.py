"""Choosing the few hands that a recap shows, called moments, from sessions' saved highlights."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from bot.club.standings.highlights import HighlightKind, highlights, merit
from bot.club.standings.leaderboard import Period, players_left_off
from bot.club.tables.view import seen_by
from bot.store import history
from bot.store.hands import PlayedHand
from bot.store.sql import Sql
from bot.store.standings import sessions
from bot.store.standings.sessions import Highlight, Session

# Says whether a recap may tell of the hands that were played in a channel.
IsVisible: TypeAlias = Callable[[int], Awaitable[bool]]

# This limit is for each saved kind, so that a hidden player's many highlights cannot slow a recap.
_MOST_HANDS_READ = 20


class Moment(NamedTuple):
    hand: PlayedHand  # as a spectator saw it
    highlight: Highlight

    @property
    def kind(self) -> HighlightKind:
        return HighlightKind.of(self.highlight)

    @property
    def positions(self) -> list[int]:
        """The positions in the hand of the players whom this highlight names.

        Its own player is first, followed by the winner of a bad beat or those who shared a big pot.
        """
        record, own = self.hand.record, self.highlight.position
        winners = [p for p in range(len(self.hand.players)) if p != own and record.result.won_by(p)]
        if self.kind is HighlightKind.BAD_BEAT:
            shown, score = record.shown, record.setup.rules.game.main_ranking.of
            return [own, min(shown.keys() & winners, key=lambda p: (score(shown[p]), p))]
        return [own, *winners] if self.kind is HighlightKind.BIG_POT else [own]

    @property
    def players(self) -> list[int]:
        return [self.hand.players[position] for position in self.positions]


async def of_session(sql: Sql, session: Session) -> list[Moment]:
    async def is_visible(_channel: int) -> bool:
        return True  # its recap is posted where it was played

    return await _choose(sql, await sessions.highlights(sql, session.id), (), is_visible)


async def of_season(sql: Sql, period: Period, is_visible: IsVisible) -> list[Moment]:
    """The hands to show in a season's recap, from the sessions that count for that season.

    None of them names a player who is left off the season's leaderboard. `is_visible` says whether
    hands from a channel may be shown.
    """
    assert period.season
    left_off = await players_left_off(sql, period)
    kept = await sessions.season_highlights(sql, period.season.id)
    return await _choose(sql, kept, left_off, is_visible)


async def _choose(
    sql: Sql, kept: Sequence[tuple[Highlight, int]], left_off: Collection[int], visible: IsVisible
) -> list[Moment]:
    """Choose the best highlight of each kind for a recap, using no hand twice.

    `kept` pairs each highlight with its channel, the highest scores first. One is passed over if
    its channel is not `visible`, or if it names a player in `left_off`.
    """
    by_saved_kind: dict[str, list[tuple[Highlight, int]]] = {}
    for highlight, channel in kept:
        by_saved_kind.setdefault(highlight.kind, []).append((highlight, channel))
    chosen: list[Moment] = []
    visibility: dict[int, bool] = {}

    async def first_allowed(candidates: list[tuple[Highlight, int]]) -> Moment | None:
        hands_read = 0
        for highlight, channel in candidates:
            if channel not in visibility:
                visibility[channel] = await visible(channel)
            if not visibility[channel]:
                continue
            hands_read += 1
            if hands_read > _MOST_HANDS_READ or not (moment := await _moment_of(sql, highlight)):
                break  # the candidates that follow have lower scores
            is_told = any(each.hand.id == moment.hand.id for each in chosen)
            if not is_told and not any(player in left_off for player in moment.players):
                return moment
        return None

    for kind in HighlightKind:
        of_kind = (each for each in by_saved_kind.values() if HighlightKind.of(each[0][0]) is kind)
        if found := [moment for each in of_kind if (moment := await first_allowed(each))]:
            chosen.append(max(found, key=lambda m: (merit(m.hand.record, m.highlight), -m.hand.id)))
    return chosen


async def _moment_of(sql: Sql, highlight: Highlight) -> Moment | None:
    """Load a saved highlight's hand, or return None if it is too weak to be a highlight.

    Older releases kept a session's best hands however weak they were.
    """
    stored = await history.find(sql, highlight.table, highlight.number)
    assert stored
    hand = seen_by(stored.played, None)
    return Moment(hand, highlight) if highlight in highlights(hand) else None
