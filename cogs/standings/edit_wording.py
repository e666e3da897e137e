"""The wording of a manager's edit of the standings.

The data for it is read through `sql`, which may belong to a change that is not committed yet.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import assert_never

from bot.club.club import Club
from bot.club.standings.announcements import Edited
from bot.store import players
from bot.store.sql import Sql
from bot.store.standings import adjustments, seasons, sessions
from bot.store.standings.edits import Edit, EditKind
from bot.store.standings.seasons import Season
from cogs.common.text import counted, plain, signed
from cogs.standings import periods, wording

_MOST_CHAMPION_LINES = 5


@dataclass(frozen=True, slots=True)
class EditWords:
    edit: Edit
    names: Mapping[int | None, str]
    season: Season | None
    session: str
    reason: str  # as it was typed
    season_count: int  # an import with dates can add to several

    @classmethod
    async def of(cls, club: Club, sql: Sql, edit: Edit) -> "EditWords":
        named = [p for p in (edit.made_by, edit.undone_by, edit.player, edit.guest) if p]
        people = await players.by_ids(sql, named)
        title = ""
        if session := await sessions.by_id(sql, edit.guild, edit.session or 0):
            title = periods.session_title(club, session)
            title = f"the {title[0].lower()}{title[1:]}"
            title += f" in <#{session.channel}>" if session.channel else ""
        return cls(
            edit,
            {player.id: plain(player.name) for player in people.values()},
            await seasons.by_id(sql, edit.season) if edit.season else None,
            title,
            await adjustments.reason_for(sql, edit.id),
            await adjustments.count_seasons(sql, edit.id),
        )

    @property
    def _period(self) -> str:
        if self.season_count > 1:
            return f"{self.season_count} seasons"
        return f"season {self.season.label}" if self.season else "the all-time standings"

    @property
    def _gain(self) -> str:
        return f"**{wording.gain(self.edit.net, self.edit.points)}** in {self._period}"

    def done(self) -> str:
        edit = self.edit
        by, player = self.names.get(edit.made_by), self.names.get(edit.player)
        match edit.kind:
            case EditKind.IMPORT:
                count = counted(edit.players, "player")
                return f"{by} imported results for {count} into {self._period}."
            case EditKind.CORRECTION:
                wallet = " and in their wallet" if edit.transfer else ""
                return f"{by} adjusted {player} by {self._gain}{wallet}."
            case EditKind.LINK:
                return f"{by} gave the results of the guest {self.names[edit.guest]} to {player}."
            case EditKind.EXCLUSION if by:
                return f"{by} took {self.session} out of the standings."
            case EditKind.EXCLUSION:
                return (
                    f"Left out of the standings: {self.session}. "
                    "Its stakes are far above this server's usual ones."
                )
            case EditKind.HIDING:
                return f"{by} hid {player} from the leaderboards."
            case EditKind.SEASON_END:
                return f"{by} ended {self._period}." if by else f"The end of {self._period}."
            case _:
                assert_never(edit.kind)

    def undone(self) -> str:
        edit = self.edit
        by, player = self.names[edit.undone_by], self.names.get(edit.player)
        match edit.kind:
            case EditKind.IMPORT:
                count = counted(edit.players, "player")
                return f"{by} took back the results imported for {count} into {self._period}."
            case EditKind.CORRECTION:
                return f"{by} took back the adjustment of {player} by {self._gain}."
            case EditKind.LINK:
                return f"{by} undid a link: {player} no longer has that guest's results."
            case EditKind.EXCLUSION:
                return f"{by} put {self.session} into the standings."
            case EditKind.HIDING:
                return f"{by} put {player} back on the leaderboards."
            case EditKind.SEASON_END:
                return (
                    f"{by} reopened {self._period}. Every result since its end now belongs to it."
                )
            case _:
                assert_never(edit.kind)

    def undo_question(self, wallets: bool) -> str:
        edit, player = self.edit, self.names.get(self.edit.player)
        match edit.kind:
            case EditKind.IMPORT:
                return "Take every result of that import out of the standings?"
            case EditKind.CORRECTION if wallets:
                return f"Take that back? {player}'s wallet changes by **{signed(-edit.net)}**."
            case EditKind.CORRECTION:
                return "Take that back? No wallet changes."
            case EditKind.LINK:
                return "Give those results back to the guest?"
            case EditKind.EXCLUSION:
                return "Count it in the standings?"
            case EditKind.HIDING:
                return f"Put {player} back on the leaderboards?"
            case EditKind.SEASON_END:
                reset = " **Its wallet reset is reversed.**" if wallets else ""
                return (
                    f"Reopen {self._period}? Every result since its end will belong to it.{reset}"
                )
            case _:
                assert_never(edit.kind)

    def wallet_note(self, edited: Edited) -> str:
        if not edited.wallets:
            by_manager = self.edit.made_by is not None or edited.undone
            return "No wallet has changed." if by_manager else ""
        if self.edit.kind is EditKind.SEASON_END:
            return "Its wallet reset is reversed."
        return f"Their wallet changed by {signed(-self.edit.net)}." if edited.undone else ""


def champion_change(season: Season, before: list[str] | None, after: list[str]) -> str:
    was = "" if before is None else f"from {wording.champions(before)} "
    return (
        f"⚠️ **Season {season.label} has ended, and this changes its champion** "
        f"{was}to {wording.champions(after)}."
    )


async def champion_changes(sql: Sql, edited: Edited) -> list[str]:
    """A line for each ended season whose champion the edit changes."""
    listing = []
    for season_id, before, after in edited.champions[:_MOST_CHAMPION_LINES]:
        season = await seasons.by_id(sql, season_id)
        people = await players.by_ids(sql, [*before, *after])
        was, now = ([people[player].name for player in each] for each in (before, after))
        if season.name and not after:
            listing.append(f"⚠️ **Season {season.name} has no other results, so it is removed.**")
        else:
            # Undoing an import erases the names of its guests.
            is_nameless = edited.undone and any(people[player].user is None for player in before)
            listing.append(champion_change(season, None if is_nameless else was, now))
    if (more := len(edited.champions) - len(listing)) > 0:
        listing.append(f"The champion also changes in {counted(more, 'more season')}.")
    return listing
