"""`/tournament`, and the buttons that start, stop and end one."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Range

from bot.club import powers
from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.players.registration import enrol
from bot.club.powers import Asker
from bot.club.tables.request import TableRequest
from bot.club.tables.seating import refuse_if_barred
from bot.club.tournaments import lifecycle, votes
from bot.club.tournaments.request import with_changes
from bot.club.tournaments.state import LONGEST_BREAK_HOURS, Stage, Tournament, tournament_in
from bot.club.tournaments.terms import Terms
from bot.poker.amounts import parse_amount
from cogs.common import access
from cogs.common.cog import Cog, route
from cogs.common.replies import reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import first_few, lines, plain
from cogs.game_settings.options import Amount, with_table_options
from cogs.game_settings.table_settings import GAME
from cogs.tournaments import wording
from cogs.tournaments.editing import editing
from cogs.tournaments.lobby import lobby_screen
from cogs.tournaments.settings import within_one_table

_MAX_NAMED = 10


class TournamentCommands(Cog):
    group = app_commands.Group(name="tournament", description="Play for a prize pool, to a winner")

    @group.command(name="open", description="Open a tournament's lobby in this channel")
    @app_commands.describe(
        buy_in="Chips that each player pays into the prize pool; 0 for free, 500 by default",
        hours="How long it should last, such as 1.5; 2 by default. The stakes rise to fit",
        starts_in="Minutes until it starts by itself; if you leave it out, you press Start",
    )
    @with_table_options(GAME)
    async def open(
        self,
        interaction: Interaction,
        *,
        table: TableRequest,
        buy_in: Amount | None = None,
        hours: Range[float, 0.5, 8.0] | None = None,
        starts_in: Range[int, 1, 10_080] | None = None,
    ) -> None:
        access.require_may_open(self.club, interaction)
        guild, channel = access.guild_of(interaction), access.channel_of(interaction)
        access.require_channel_or_thread(self.club, interaction)
        usual = Terms(table.over(self.club.settings(guild).table))
        given = {
            "buy_in": usual.buy_in if buy_in is None else parse_amount(buy_in),
            "length": round(60 * hours) if hours else None,
        }
        terms, note = within_one_table(interaction, with_changes(usual, given))
        async with self.club.change() as change:
            host = await enrol(change, access.person(interaction))
            refuse_if_barred(host)
            starts_at = change.now + 60 * starts_in if starts_in else None
            await lifecycle.open_lobby(change, guild, channel, host.id, terms, starts_at)
        advice = "To play as well as host, press **Join**. **Settings** has payouts and more."
        await reply(interaction, lines(f"The lobby is open. {advice}", note))

    @group.command(name="lobby", description="Bring the level and the standings back into view")
    async def lobby(self, interaction: Interaction) -> None:
        await self.show_lobby(interaction, self._here(interaction).id)

    @group.command(name="pause", description="Host: stop every table and the level clock")
    @app_commands.describe(hours="Ask the players to agree to a break of this long")
    async def pause_command(
        self, interaction: Interaction, hours: Range[int, 1, LONGEST_BREAK_HOURS] | None = None
    ) -> None:
        number = self._here(interaction).id
        if hours is None:
            await self.pause(interaction, number)
            return
        tournament = await self._use_power(
            interaction, number, partial(powers.ask_for_break, hours=hours)
        )
        await reply(interaction, await self._state_of(tournament), public=not tournament.vote)

    @group.command(name="resume", description="Go on after a pause")
    async def resume_command(self, interaction: Interaction) -> None:
        await self.resume(interaction, self._here(interaction).id)

    @group.command(name="cancel", description="Host: end the tournament and refund every buy-in")
    async def cancel_command(self, interaction: Interaction) -> None:
        asker = await access.asking(self.club, interaction)
        tournament = self._here(interaction)
        takes_vote = powers.cancelling_takes_a_vote(
            self.club, self.club.clock.now(), asker, tournament
        )
        if takes_vote or tournament.stage is Stage.LOBBY:
            tournament = await self._use_power(interaction, tournament.id, powers.cancel_tournament)
            await reply(interaction, await self._state_of(tournament))
            return
        sure = control_id("tournament-cancel", tournament.id)
        text = "Cancel the tournament? Every buy-in goes back, nobody wins, and it can't be undone."
        await reply(
            interaction, Screen(text, rows([Button("Cancel and refund", sure, ButtonStyle.danger)]))
        )

    def _here(self, interaction: Interaction) -> Tournament:
        """This channel's tournament, or else one in this server in whose channel we cannot post."""
        if tournament := tournament_in(self.club, access.channel_of(interaction)):
            return tournament
        for tournament in self.club.tournaments.values():
            is_lost = self.bot.channels.is_closed(tournament.channel)
            if is_lost and tournament.guild == interaction.guild_id:
                return tournament
        raise Refusal("There is no tournament in this channel. `/tournament open` starts one.")

    async def _use_power(
        self,
        interaction: Interaction,
        number: int,
        power: Callable[[Change, Asker, Tournament], Awaitable[None]],
    ) -> Tournament:
        asker = await access.asking(self.club, interaction)
        async with editing(self.club, interaction, number) as (change, tournament):
            await power(change, asker, tournament)
        return tournament

    async def _state_of(self, tournament: Tournament) -> str:
        """Describe the tournament's state after a request to cancel, pause or resume it."""
        if tournament.is_over:
            return "Cancelled."
        if vote := votes.open_vote(tournament, self.club.clock.now()):
            waiting = await self.club.look_up(votes.yet_to_agree(tournament, vote))
            names = first_few([plain(player.name) for player in waiting.values()], _MAX_NAMED)
            return (
                f"To {wording.proposal(vote)}, everyone who is left must agree. "
                f"Waiting for {names}."
            )
        return wording.pause(tournament.pause) if tournament.pause else "▶️ The tournament goes on."

    @route("tournament-lobby")
    async def show_lobby(self, interaction: Interaction, number: int) -> None:
        player = await access.find_player_id(self.club, interaction)
        await reply(interaction, await lobby_screen(self.club, number, player))

    @route("tournament-deal")
    async def offer_deal(self, interaction: Interaction, number: int) -> None:
        tournament = await self._use_power(interaction, number, powers.offer_deal)
        when = "" if tournament.vote else " as soon as play has stopped"
        is_here = interaction.channel_id == tournament.channel
        where = "here" if is_here else f"in <#{tournament.channel}>"
        await reply(
            interaction,
            f"I will post the amounts {where}{when}. "
            "Everyone who is left must agree to them, you too.",
        )

    @route("tournament-start")
    async def begin(self, interaction: Interaction, number: int) -> None:
        await self._use_power(interaction, number, powers.start_tournament)
        await reply(interaction, "Drawing the seats. Everyone is mentioned at their table.")

    @route("tournament-pause")
    async def pause(self, interaction: Interaction, number: int) -> None:
        tournament = await self._use_power(interaction, number, powers.pause_tournament)
        assert tournament.pause
        await reply(interaction, wording.pause(tournament.pause), public=True)

    @route("tournament-resume")
    async def resume(self, interaction: Interaction, number: int) -> None:
        tournament = await self._use_power(interaction, number, powers.resume_tournament)
        await reply(interaction, await self._state_of(tournament))

    @route("tournament-cancel")
    async def cancel(self, interaction: Interaction, number: int) -> None:
        tournament = await self._use_power(interaction, number, powers.cancel_tournament)
        await update(interaction, await self._state_of(tournament))
