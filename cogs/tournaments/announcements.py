"""The words for what tournaments announce."""

from typing import assert_never

from discord import ButtonStyle

from bot.club.tournaments import entries, structure
from bot.club.tournaments.announcements import (
    AllSittingOut,
    BreakBegan,
    FinalTable,
    HandForHand,
    KnockedOut,
    LevelUp,
    NoDeal,
    ResultPosted,
    Resumed,
    TermsChanged,
    TournamentAnnouncement,
    TournamentEnded,
)
from bot.club.tournaments.state import Stage
from cogs.common.cog import Cog
from cogs.common.mentions import mentioning
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import counted, lines, ordinal, plain, timestamp
from cogs.game_settings.wording import changes
from cogs.tournaments import wording
from cogs.tournaments.lobby import leave_button, lobby_button, reentry_button
from cogs.tournaments.recap import tournament_recap
from cogs.tournaments.settings import values_of


class TournamentAnnouncements(Cog):
    async def cog_load(self) -> None:
        self.bot.announcer.add_wording(TournamentAnnouncement, self.word)

    async def word(self, announcement: TournamentAnnouncement, _guild: int) -> Screen | None:
        club = self.club
        match announcement:
            case LevelUp(tournament_id, level):
                tournament = club.tournaments.get(tournament_id)
                if tournament is None or tournament.level != level:
                    return None
                stakes = wording.stakes(tournament.terms, tournament.step)
                if hands := structure.hands_left(club, tournament):
                    stakes += f", for {counted(hands, 'hand')}"
                text = f"⏫ **Level {level}** from the next hand: {stakes}."
                return Screen(text, rows([lobby_button(tournament_id)]), silent=True)
            case TermsChanged():
                return await self._terms_changed(announcement)
            case KnockedOut():
                return await self._knocked_out(announcement)
            case BreakBegan(tournament_id):
                tournament = club.tournaments.get(tournament_id)
                if tournament is None or tournament.pause is None:
                    return None
                return Screen(wording.pause(tournament.pause), rows([lobby_button(tournament_id)]))
            case HandForHand(left):
                return Screen(
                    f"**Hand for hand:** {left} are left, and {left - 1} win a prize. "
                    "After each hand, this table waits for the others.",
                    silent=True,
                )
            case FinalTable(_, channel):
                return Screen(f"🏆 The tournament is down to its final table: <#{channel}>")
            case AllSittingOut(tournament_id):
                tournament = club.tournaments.get(tournament_id)
                if tournament is None or not tournament.deserted:
                    return None
                text = (
                    "everyone is sitting out, so the tournament waits. "
                    "Tap **I'm back** at your table."
                )
                return await mentioning(club, (e.player for e in tournament.remaining), text)
            case NoDeal():
                return await self._no_deal(announcement)
            case Resumed(tournament_id):
                tournament = club.tournaments.get(tournament_id)
                if tournament is None or tournament.paused:
                    return None
                text = "the tournament goes on, and the clocks are running."
                return await mentioning(club, (e.player for e in tournament.remaining), text)
            case TournamentEnded(tournament_id):
                tournament = await club.tournaments.find(tournament_id)
                if tournament.stage is Stage.CANCELLED:
                    return Screen(wording.outcome(tournament))
                return await tournament_recap(self.bot, tournament)
            case ResultPosted(tournament_id):
                tournament = await club.tournaments.find(tournament_id)
                return Screen(
                    f"{wording.ended(tournament)} See <#{tournament.channel}>.", silent=True
                )
            case _:
                assert_never(announcement)

    async def _terms_changed(self, change: TermsChanged) -> Screen | None:
        tournament = self.club.tournaments.get(change.tournament)
        changed = changes(values_of(change.before), values_of(change.after))
        if tournament is None:
            return None
        refund = change.before.buy_in - change.after.buy_in
        text = lines(
            "The tournament's settings have changed.",
            changed,
            f"Everyone who had entered has {refund:,} back." if refund else None,
        )
        lobby, waiting = lobby_button(tournament.id), tournament.time_to_leave
        if not waiting:
            return Screen(text, rows([lobby]))
        returns = ", which returns your buy-in" if change.after.buy_in else ""
        text = lines(
            text,
            f"It cannot start before {timestamp(waiting.ends_at, 'T')}, unless you all **Agree**. "
            f"Until it starts you can **Leave**{returns}.",
        )
        agree_id = control_id("tournament-agree", tournament.id, change.times_changed)
        agree = Button("Agree", agree_id, ButtonStyle.success)
        buttons = rows([agree, leave_button(tournament.id), lobby])
        return await mentioning(self.club, waiting.awaited, text, buttons, text_first=True)

    async def _no_deal(self, no_deal: NoDeal) -> Screen | None:
        tournament = self.club.tournaments.get(no_deal.tournament)
        if tournament is None or tournament.has_deal_on_offer:
            return None
        text = "there is no deal" + (", so play goes on." if tournament.is_ticking else ".")
        if no_deal.entered:
            name = plain(await self.club.name_of(no_deal.entered))
            text += f" **{name}** has bought in, which changes the amounts."
        elif no_deal.went_out:
            text += (
                f" **{plain(await self.club.name_of(no_deal.went_out))}** offered it, and is out."
            )
        return await mentioning(self.club, (e.player for e in tournament.remaining), text)

    async def _knocked_out(self, out: KnockedOut) -> Screen | None:
        people = await self.club.look_up(placing.player for placing in out.placed)
        said = lines(
            *(
                f"**{plain(people[player].name)}** is out, {ordinal(finish)} of {out.of}"
                + (f", for {prize:,}." if prize else ".")
                for player, finish, prize in out.placed
            )
        )
        tournament = self.club.tournaments.get(out.tournament)
        invited = [p for p in people if tournament and entries.may_reenter(tournament, p)]
        if not (tournament and invited):
            return Screen(
                said, rows([lobby_button(tournament.id) if tournament else None]), silent=True
            )
        text = f"{said}\nRegistration is still open, so you can re-enter with a new stack."
        button = rows([reentry_button(tournament), lobby_button(tournament.id)])
        return await mentioning(self.club, invited, text, button, text_first=True)
