"""An import's steps: reading a file or a form, asking about it, and the preview."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord
from cachetools import TTLCache
from discord import Interaction

from bot.club.core.errors import Refusal
from bot.club.standings import imports
from bot.club.standings.imports import Destination, Part
from bot.club.standings.sheets import limits
from bot.club.standings.sheets.process import read_in_subprocess
from bot.club.standings.sheets.questions import (
    Answers,
    Question,
    Subject,
    WhichColumns,
    WhichReading,
    WhichTables,
)
from bot.club.standings.sheets.reading import Reading
from bot.club.standings.sheets.results import Sheet
from bot.club.standings.sheets.typed import read_typed
from bot.errors import Malformed
from bot.store.standings import adjustments
from cogs.common.access import channel_of, guild_of, person, require_manager
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.replies import Token, ask, reply, text_field, typed, update
from cogs.common.screens import Screen, UnknownControl, control_id
from cogs.standings.destinations import calendar_of, label_of, read_destination
from cogs.standings.import_questions import (
    Field,
    changed_reading,
    picked_from,
    question_screen,
    refusal_screen,
)
from cogs.standings.member_search import MemberSearch
from cogs.standings.preview import Preview, preview_screen

PREVIEW_SECONDS = 15 * 60
MOST_IMPORTS_AT_ONCE = 100
MOST_LOOK_UPS = 100
# Discord's search is slow for many names, so the rest are looked up once the preview is shown.
FIRST_PREVIEW_SECONDS = 1.5
_LONGEST_SEASON = 50
_OUT_OF_DATE = "That preview is used or out of date, so this click did nothing."

T = TypeVar("T")
Send = Callable[[Interaction, Screen], Awaitable[Token]]


@dataclass(frozen=True, slots=True)
class Source:
    content: bytes | str  # a file, or what was typed
    into: Destination


@dataclass(frozen=True, slots=True)
class Step:
    """The current state of a manager's import: a question, a preview or a refusal.

    Its controls carry its id, so that those of an earlier step are recognised.
    """

    id: int
    source: Source
    answers: Answers
    shown: Question | Preview | str  # a text says why the source cannot be read
    search: MemberSearch | None = None  # for a preview


class Importing(Cog):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        # Each manager's current step, by server and user. A file holds people's names, so it is
        # never saved.
        self._steps: TTLCache[tuple[int, int], Step] = TTLCache(
            MOST_IMPORTS_AT_ONCE, PREVIEW_SECONDS, self.club.clock.elapsed
        )
        self._reader = asyncio.Lock()  # a small host has the memory to read only one file at a time

    async def begin(
        self,
        interaction: Interaction,
        file: discord.Attachment | None,
        season: str | None,
        column: str | None,
    ) -> None:
        guild = guild_of(interaction)
        into = await read_destination(self.club, guild, season)
        if file is None:
            await _open_form(interaction, into)
            return
        if file.size > limits.MAX_BYTES:
            raise Malformed(limits.TOO_LARGE)
        try:
            data = await file.read()
        except DISCORD_FAILURES:
            raise Refusal("Discord did not give me that file. Please send it again.") from None
        answers = Answers(column, await calendar_of(self.club, guild, into, season is not None))
        await self._show(
            interaction, await self._read(interaction, Source(data, into), answers), reply
        )

    async def _read(self, interaction: Interaction, source: Source, answers: Answers) -> Step:
        began = time.monotonic()
        read: Sheet | Question
        try:
            if isinstance(source.content, str):
                read = read_typed(source.content)
            else:
                async with self._reader:
                    read = await read_in_subprocess(source.content, answers)
        except Malformed as refusal:
            return Step(interaction.id, source, answers, str(refusal))
        if not isinstance(read, Sheet):
            return Step(interaction.id, source, answers, read)
        preview = await self._preview(interaction, source, read)
        search = MemberSearch(self.bot, guild_of(interaction), preview)
        seconds = began + FIRST_PREVIEW_SECONDS - time.monotonic()
        with suppress(TimeoutError):
            await asyncio.wait_for(search.finished.wait(), seconds)
        return Step(interaction.id, source, answers, search.preview, search)

    async def _preview(self, interaction: Interaction, source: Source, sheet: Sheet) -> Preview:
        sql, guild = self.club.database.reader, guild_of(interaction)
        parts = [
            Part(await read_destination(self.club, guild, label) if label else source.into, results)
            for label, results in sheet.seasons.items()
        ]
        matches = await imports.match_names(sql, guild, sheet)
        unknown = [i for i, m in enumerate(matches) if m.is_new_guest and not m.fits_several]
        return Preview(
            interaction.id,
            source.into,
            parts,
            isinstance(source.content, str),
            sheet,
            matches,
            await adjustments.imported_at(sql, guild, imports.fingerprint(sheet)),
            looked_up_all=len(unknown) <= MOST_LOOK_UPS,
            to_look_up=tuple(unknown[:MOST_LOOK_UPS]),
        )

    async def _show(self, interaction: Interaction, step: Step, send: Send) -> None:
        """Show a step and make it current, which puts earlier steps' controls out of date."""
        key, shown = _key(interaction), step.shown
        self._steps[key] = step
        if isinstance(shown, str):
            is_typed = isinstance(step.source.content, str)
            await send(interaction, refusal_screen(step.id, shown, is_typed, step.answers))
        elif not isinstance(shown, Preview):
            await send(interaction, question_screen(step.id, shown))
        else:
            token = await send(interaction, preview_screen(shown))
            if step.search and shown.to_look_up:
                await step.search.finished.wait()
                if self._steps.get(key) is step:
                    self._steps[key] = replace(step, shown=step.search.preview)
                    await token.edit(preview_screen(step.search.preview))

    def _current(self, interaction: Interaction, step_id: int) -> Step:
        require_manager(self.club, interaction)
        step = self._steps.get(_key(interaction))
        if step is None or step.id != step_id:
            raise Refusal(_OUT_OF_DATE)
        return step

    def _shown(self, interaction: Interaction, step_id: int, kind: type[T]) -> T:
        """The current step's question or preview. Refuse if it is not an instance of `kind`."""
        shown = self._current(interaction, step_id).shown
        if not isinstance(shown, kind):
            raise UnknownControl
        return shown

    async def _answer(self, interaction: Interaction, step_id: int, **changes: Any) -> None:
        """Record the manager's answer, given as fields of `Answers`, and read the file again."""
        step = self._current(interaction, step_id)
        await self._read_again(interaction, step_id, step.source, replace(step.answers, **changes))

    async def _read_again(
        self, interaction: Interaction, step_id: int, source: Source, answers: Answers
    ) -> None:
        following = await self._read(interaction, source, answers)
        # Another click may have imported or cancelled it while the file was being read.
        self._current(interaction, step_id)
        await self._show(interaction, following, update)

    @route("import tables")
    async def choose_tables(self, interaction: Interaction, step_id: int, every: bool) -> None:
        options = self._shown(interaction, step_id, WhichTables).options
        chosen = options if every else picked_from(interaction, options)
        indexes = sorted(index for option in chosen for index in option.indexes)
        await self._answer(interaction, step_id, tables=tuple(indexes))

    @route("import reading")
    async def choose_reading(self, interaction: Interaction, step_id: int, index: int) -> None:
        question = self._shown(interaction, step_id, WhichReading)
        if not 0 <= index < len(question.outcomes):
            raise UnknownControl
        await self._settle(interaction, step_id, question.subject, question.outcomes[index].reading)

    @route("import no reading")
    async def refuse_readings(self, interaction: Interaction, step_id: int) -> None:
        subject = self._shown(interaction, step_id, WhichReading).subject
        await self._answer(interaction, step_id, tables=subject.chosen, by_hand=True)

    @route("import columns")
    async def choose_columns(self, interaction: Interaction, step_id: int, field: Field) -> None:
        draft = changed_reading(interaction, self._shown(interaction, step_id, WhichColumns), field)
        await self._answer(interaction, step_id, draft=draft)

    @route("import preview")
    async def keep_columns(self, interaction: Interaction, step_id: int) -> None:
        question = self._shown(interaction, step_id, WhichColumns)
        await self._settle(interaction, step_id, question.subject, question.outcome.reading)

    async def _settle(
        self, interaction: Interaction, step_id: int, subject: Subject, reading: Reading
    ) -> None:
        """Read the file again, using `reading` for each table of data shaped like `subject`."""
        readings = {**self._current(interaction, step_id).answers.readings, subject.shape: reading}
        await self._answer(interaction, step_id, readings=readings, draft=None)

    @route("import date order")
    async def order_dates(self, interaction: Interaction, step_id: int, day_first: bool) -> None:
        await self._answer(interaction, step_id, day_first=day_first)

    @route("import undivided")
    async def ignore_dates(self, interaction: Interaction, step_id: int) -> None:
        await self._answer(interaction, step_id, calendar=None)

    @route("import ask season")
    async def ask_for_season(self, interaction: Interaction, step_id: int) -> None:
        self._current(interaction, step_id)
        last_year = self.club.settings(guild_of(interaction)).day_at(self.club.clock.now()).year - 1
        field = text_field(
            "A past year, or a season's name",
            "season",
            placeholder=f"Such as {last_year}, Spring {last_year}, Season 1 or All time",
            max_length=_LONGEST_SEASON,
        )
        await ask(interaction, "Change the season", control_id("import season", step_id), field)

    @route("import season")
    async def change_season(self, interaction: Interaction, step_id: int) -> None:
        step, guild = self._current(interaction, step_id), guild_of(interaction)
        into = await read_destination(self.club, guild, typed(interaction).get("season"))
        calendar = await calendar_of(self.club, guild, into, is_chosen=True)
        source, answers = replace(step.source, into=into), replace(step.answers, calendar=calendar)
        await self._read_again(interaction, step_id, source, answers)

    @route("import running totals")
    async def read_as_running_totals(self, interaction: Interaction, step_id: int) -> None:
        await self._answer(interaction, step_id, running_totals=True)

    @route("import without")
    async def leave_out(self, interaction: Interaction, step_id: int) -> None:
        results = picked_from(interaction, self._shown(interaction, step_id, Preview).sheet.results)
        already = self._current(interaction, step_id).answers.without
        await self._answer(interaction, step_id, without=(*already, *(r.name for r in results)))

    @route("import again")
    async def read_another_way(self, interaction: Interaction, step_id: int) -> None:
        draft = next(iter(self._current(interaction, step_id).answers.readings.values()), None)
        await self._answer(
            interaction,
            step_id,
            column=None,
            tables=None,
            readings={},
            by_hand=True,
            draft=draft,
            running_totals=False,
            day_first=None,
            without=(),
        )

    @route("import type")
    async def type_results(self, interaction: Interaction, step_id: int) -> None:
        source = self._current(interaction, step_id).source
        text = source.content if isinstance(source.content, str) else None
        await _open_form(interaction, source.into, text)

    @route("import typed")
    async def read_form(self, interaction: Interaction, season: str) -> None:
        """Start an import from the results that a manager has typed into the form.

        It needs no earlier step, so what was typed is not lost if that step has expired.
        """
        require_manager(self.club, interaction)
        into = await read_destination(self.club, guild_of(interaction), season)
        source = Source(typed(interaction).get("results", ""), into)
        await self._show(interaction, await self._read(interaction, source, Answers()), update)

    @route("import")
    async def confirm_import(self, interaction: Interaction, step_id: int, agreed: bool) -> None:
        if agreed:
            await self._import(interaction, step_id)
        else:
            self._current(interaction, step_id)
            del self._steps[_key(interaction)]
        await update(interaction, "Imported." if agreed else "Cancelled. Nothing has changed.")

    async def _import(self, interaction: Interaction, step_id: int) -> None:
        preview, key = self._shown(interaction, step_id, Preview), _key(interaction)
        guild, channel, manager = (
            guild_of(interaction),
            channel_of(interaction),
            person(interaction),
        )
        # The step is removed first, so that a second click imports nothing. It is put back if
        # nothing is saved.
        step = self._steps.pop(key)
        try:
            async with self.club.change() as change:
                await imports.bring_in(
                    change, guild, channel, preview.parts, preview.sheet, preview.matches, manager
                )
        except Exception:
            self._steps.setdefault(key, step)
            raise


def _key(interaction: Interaction) -> tuple[int, int]:
    return guild_of(interaction), interaction.user.id


async def _open_form(interaction: Interaction, into: Destination, text: str | None = None) -> None:
    field = text_field(
        "A name and a result on each line",
        "results",
        style=discord.TextStyle.paragraph,
        placeholder="Ann 120\nBob -120\nCy 7 points",
        default=text,
    )
    await ask(interaction, "Type the results", control_id("import typed", label_of(into)), field)
