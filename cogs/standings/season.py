"""/season: showing it, its rules, ending it, and results from outside the bot."""

from dataclasses import replace

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.players.registration import enrol, register
from bot.club.standings import corrections, exclusions, guests, seasons
from bot.club.standings.announcements import Edited
from bot.poker.amounts import parse_amount
from bot.store.standings import edits, sessions
from bot.store.standings import seasons as stored_seasons
from bot.store.standings.adjustments import Adjustment, Source
from bot.store.standings.seasons import Counting, Length
from cogs.common.access import channel_of, guild_of, person, require_manager
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.members import named_person
from cogs.common.replies import reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import counted, lines
from cogs.servers.season_rules import COUNTINGS, LENGTHS, describe_rules
from cogs.standings import choices, destinations, periods
from cogs.standings.edits import Edits, undo_id
from cogs.standings.importing import Importing
from cogs.standings.overview import overview

_MOST_POINTS = 1_000_000


def _signed_amount(text: str) -> int:
    typed = text.strip()
    sign = -1 if typed.startswith(("-", "−", "–")) else 1
    return sign * parse_amount(typed[1:] if sign < 0 else typed.removeprefix("+"))


class Seasons(Cog):
    season = app_commands.Group(name="season", description="This server's league seasons")

    def __init__(self, bot: PokerBot, edits: Edits, importing: Importing) -> None:
        super().__init__(bot)
        self._edits, self._importing = edits, importing

    @season.command(description="Show this season, its rules and past champions")
    async def show(self, interaction: Interaction) -> None:
        await reply(interaction, await overview(self.club, guild_of(interaction)), public=True)

    @season.command(description="Managers: set how long seasons last and what counts")
    @app_commands.describe(
        length="When a season ends",
        nights="End each season after this many game nights",
        counting="Which tables count, from the next one opened",
        reset_wallets="Put everyone back to the starting chips after each season",
    )
    @app_commands.choices(
        length=[Choice(name=name, value=key.value) for key, name in LENGTHS.items()],
        counting=[Choice(name=name, value=key.value) for key, name in COUNTINGS.items()],
    )
    async def rules(
        self,
        interaction: Interaction,
        length: str | None = None,
        nights: Range[int, 1, seasons.MAX_NIGHTS] | None = None,
        counting: str | None = None,
        reset_wallets: bool | None = None,
    ) -> None:
        require_manager(self.club, interaction)
        if nights and length not in (None, Length.NIGHTS):
            raise Refusal("A season lasts either a number of `nights` or that `length`. Give one.")
        guild = guild_of(interaction)
        async with self.club.change() as change:
            old = await stored_seasons.rules(change.sql, guild)
            new = replace(
                old,
                length=Length.NIGHTS if nights else Length(length or old.length),
                nights=nights or old.nights,
                counting=Counting(counting or old.counting),
                reset_wallets=old.reset_wallets if reset_wallets is None else reset_wallets,
            )
            await seasons.set_rules(change, guild, new)
        screen = await overview(self.club, guild)
        if new != old:
            changed = f"Season rules are now: **{describe_rules(new)}**."
            screen = replace(screen, text=lines(changed, screen.text))
        await reply(interaction, screen, public=new != old)

    @season.command(description="Managers: end this season now and start the next")
    async def end(self, interaction: Interaction) -> None:
        require_manager(self.club, interaction)
        sql, guild = self.club.database.reader, guild_of(interaction)
        season = (await seasons.up_to_date(self.club, guild))[-1]
        await seasons.refuse_if_empty(sql, season)
        reset = (await stored_seasons.rules(sql, guild)).reset_wallets
        waiting = await sessions.still_open(sql, season.id, side_games=reset)
        chips = self.club.settings(guild).starting_chips
        text = lines(
            f"End season {season.number} now? Its standings are kept, and you can undo this.",
            f"Its final standings wait for {counted(waiting, 'game')} in progress."
            if waiting
            else None,
            f"**Every wallet will be reset to {chips:,}.**" if reset else "Wallets carry over.",
        )
        confirm = Button("End the season", control_id("end season", season.id), ButtonStyle.danger)
        await reply(interaction, Screen(text, rows([confirm])))

    @route("end season")
    async def confirm_end(self, interaction: Interaction, season_id: int) -> None:
        require_manager(self.club, interaction)
        async with self.club.change() as change:
            manager = await register(change, person(interaction))
            ended = await seasons.end_by_hand(
                change, guild_of(interaction), season_id, channel_of(interaction), manager.id
            )
            edit = await edits.undoable_end(change.sql, ended.guild, ended.id)
        assert edit
        text = f"Season {ended.number} has ended, and the next has begun."
        if not ended.finalized_at:
            text += " Its champion is announced when its open tables close."
        text += "\n-# **Undo** reopens it. So does `/season edits`, until the next season ends."
        await update(interaction, Screen(text, rows([Button("Undo", undo_id(edit.id))])))

    @season.command(name="import", description="Managers: add results from a file, or type them")
    @app_commands.describe(
        file="A CSV file, or an Excel or OpenDocument workbook. Leave it out to type the results",
        season="A season, a year for a new past one, or All time (default: by date, or this one)",
        column="The heading of the results, if I cannot tell",
    )
    @app_commands.autocomplete(season=destinations.complete_destination)
    async def import_results(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        season: Range[str, 1, 100] | None = None,
        column: Range[str, 1, 100] | None = None,
    ) -> None:
        require_manager(self.club, interaction)
        await self._importing.begin(interaction, file, season, column)

    @season.command(
        description="Managers: correct a player's result, and their wallet if you choose"
    )
    @app_commands.describe(
        player="Whose result to correct",
        amount="Winnings to add, such as 500, or to take off, such as -500",
        reason="Why; everyone will see it",
        points="Tournament points to add or take off",
        season="Which season, or All time for none (default: this season)",
        wallet="Also move the amount into or out of their wallet",
    )
    @app_commands.autocomplete(season=periods.complete_season)
    async def adjust(
        self,
        interaction: Interaction,
        player: discord.User,
        amount: str,
        reason: Range[str, 1, 200],
        points: Range[int, -_MOST_POINTS, _MOST_POINTS] = 0,
        season: Range[str, 1, 100] | None = None,
        wallet: bool = False,
    ) -> None:
        require_manager(self.club, interaction)
        guild, net = guild_of(interaction), _signed_amount(amount)
        into = await periods.read_season(self.club, guild, season)
        member = named_person(interaction, player)

        async def correct(change: Change, manager: int) -> Edited:
            if into:
                await seasons.refuse_if_changed(change, into)
            subject = await (enrol if wallet else register)(change, member)
            correction = Adjustment(
                guild,
                Source.CORRECTION,
                into.id if into else None,
                None,
                subject.id,
                net,
                points,
                reason,
                manager,
                int(change.now),
            )
            return await corrections.correct(change, channel_of(interaction), correction, wallet)

        await self._edits.make(interaction, correct)

    @season.command(description="Managers: give an imported guest's results to a member")
    @app_commands.describe(guest="A name from an import", player="The member whom it means")
    @app_commands.autocomplete(guest=choices.complete_unlinked)
    async def link(
        self, interaction: Interaction, guest: Range[str, 1, 100], player: discord.User
    ) -> None:
        require_manager(self.club, interaction)

        async def link_guest(change: Change, manager: int) -> Edited:
            known = await guests.find(change, guild_of(interaction), guest)
            member = await register(change, named_person(interaction, player))
            return await guests.link(change, channel_of(interaction), known, member, manager)

        await self._edits.make(interaction, link_guest)

    @season.command(name="forget-guest", description="Managers: erase an imported guest's name")
    @app_commands.describe(guest="A name from an import")
    @app_commands.autocomplete(guest=choices.complete_guest)
    async def forget_guest(self, interaction: Interaction, guest: Range[str, 1, 100]) -> None:
        require_manager(self.club, interaction)
        async with self.club.change() as change:
            erased = await guests.erase(change, guild_of(interaction), guest)
        whose = "with the member it was linked to" if erased.member else "as a former player's"
        await reply(interaction, f"That name is erased. Its results stay, {whose}.")

    @season.command(
        description="Managers: undo imports, links and corrections, or leave results out"
    )
    @app_commands.describe(
        exclude="Take this table, night or tournament out of the standings",
        hide="Take this player off the leaderboards, such as one who has left",
    )
    @app_commands.autocomplete(exclude=choices.complete_session, hide=choices.complete_player)
    async def edits(
        self,
        interaction: Interaction,
        exclude: Range[str, 1, 100] | None = None,
        hide: Range[str, 1, 100] | None = None,
    ) -> None:
        require_manager(self.club, interaction)
        guild = guild_of(interaction)
        channel = channel_of(interaction)
        if exclude and hide:
            raise Refusal("Give either `exclude` or `hide`, so that each can be undone by itself.")
        if exclude:
            event = (await choices.read_session(self.club, guild, exclude)).event
            await self._edits.make(
                interaction, lambda c, by: exclusions.exclude(c, channel, event, by)
            )
        elif hide:
            player = await choices.read_player(self.club, guild, hide)
            await self._edits.make(
                interaction, lambda c, by: exclusions.hide(c, channel, player, by)
            )
        else:
            await seasons.up_to_date(self.club, guild)
            await reply(interaction, await self._edits.page(guild))
