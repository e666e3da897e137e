"""The list of edits, undoing one, and the question before one that changes a champion."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from cachetools import TTLCache
from discord import ButtonStyle, Interaction

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.players.registration import register
from bot.club.standings import undoing
from bot.club.standings.announcements import Edited
from bot.store.standings import edits
from bot.store.standings.edits import EditKind
from cogs.common.access import channel_of, guild_of, person, require_manager
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.paging import page_of_items
from cogs.common.questions import MAX_QUESTIONS, OPEN_FOR_SECONDS
from cogs.common.replies import reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import cut, dotted, lines, plain, timestamp
from cogs.standings.edit_wording import EditWords, champion_changes

EDITS_A_PAGE = 5
_REASON_SHOWN = 40

# A function that makes an edit, given the change and the manager's player id.
MakeEdit: TypeAlias = Callable[[Change, int], Awaitable[Edited]]


class _RollBack(Exception):
    """Ends a change that was made only to learn what it would do."""


class Edits(Cog):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        # The edits that await an answer, by the id of the command that asked. They stay in memory,
        # since a reason can name people.
        self._waiting: TTLCache[int, MakeEdit] = TTLCache(
            MAX_QUESTIONS, OPEN_FOR_SECONDS, self.club.clock.elapsed
        )

    async def _words(self, change: Change, interaction: Interaction, edit_id: int) -> EditWords:
        edit = await edits.find(change.sql, guild_of(interaction), edit_id)
        assert edit
        return await EditWords.of(self.club, change.sql, edit)

    async def make(self, interaction: Interaction, make_edit: MakeEdit) -> None:
        """Make an edit, but ask first if it would change the champion of an ended season."""
        with suppress(_RollBack):
            async with self.club.change() as change:
                edited = await make_edit(change, await _manager(change, interaction))
                done = (await self._words(change, interaction, edited.edit)).done()
                if warnings := await champion_changes(change.sql, edited):
                    raise _RollBack
        if not warnings:
            await reply(interaction, f"{done}\n-# `/season edits` can undo it.")
            return
        self._waiting[interaction.id] = make_edit
        confirm = Button("Go ahead", control_id("make edit", interaction.id), ButtonStyle.danger)
        question = lines(*warnings, "Nothing has changed yet.")
        await reply(interaction, Screen(question, rows([confirm])))

    @route("make edit")
    async def confirm_edit(self, interaction: Interaction, command: int) -> None:
        require_manager(self.club, interaction)
        make_edit = self._waiting.pop(command, None)
        if make_edit is None:
            raise Refusal("That question is answered or out of date, so this click did nothing.")
        async with self.club.change() as change:
            await make_edit(change, await _manager(change, interaction))
        await update(interaction, "Done. `/season edits` can undo it.")

    async def page(self, guild: int, skip: int = 0) -> Screen:
        sql = self.club.database.reader
        numbered = list(enumerate(await edits.undoable(sql, guild), start=1))
        page = page_of_items(numbered, EDITS_A_PAGE, skip // EDITS_A_PAGE)
        listing, buttons = [], []
        for number, edit in page.items:
            words = await EditWords.of(self.club, sql, edit)
            small_print = dotted(
                timestamp(edit.made_at, "f"), plain(cut(words.reason, _REASON_SHOWN))
            )
            listing.append(f"**{number}** · {words.done()}\n-# {small_print}")
            buttons.append(Button(f"Undo {number}", undo_id(edit.id)))
        paging = page.buttons(lambda to: control_id("edits", to * EDITS_A_PAGE), "Newer", "Older")
        text = lines(
            "**Edits to the standings**, newest first",
            *listing or ["There is nothing to undo."],
            "\nThis command's `exclude` option takes a game out of the standings, "
            "and `hide` takes a player off the leaderboards.",
        )
        return Screen(text, rows(buttons, paging))

    @route("edits")
    async def turn_page(self, interaction: Interaction, skip: int) -> None:
        require_manager(self.club, interaction)
        await update(interaction, await self.page(guild_of(interaction), skip))

    @route("undo edit")
    async def undo(self, interaction: Interaction, edit_id: int, sure: bool) -> None:
        require_manager(self.club, interaction)
        guild, channel = guild_of(interaction), channel_of(interaction)
        with suppress(_RollBack):
            async with self.club.change() as change:
                manager = await _manager(change, interaction)
                edited = await undoing.undo(change, guild, channel, edit_id, manager)
                if not sure:
                    raise _RollBack
        if sure:
            await update(interaction, "Undone.")
            return
        sql = self.club.database.reader
        edit = await edits.find(sql, guild, edit_id)
        assert edit
        words = await EditWords.of(self.club, sql, edit)
        warnings = await champion_changes(sql, edited)
        question = lines(f"> {words.done()}", words.undo_question(edited.wallets), *warnings)
        label = "Count it" if edit.kind is EditKind.EXCLUSION else "Undo it"
        confirm = Button(label, undo_id(edit_id, sure=True), ButtonStyle.danger)
        await reply(interaction, Screen(question, rows([confirm])))


def undo_id(edit: int, sure: bool = False) -> str:
    return control_id("undo edit", edit, sure)


async def _manager(change: Change, interaction: Interaction) -> int:
    return (await register(change, person(interaction))).id
