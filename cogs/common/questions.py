"""Asks what an ambiguous command option meant, and runs the command again with the answer."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Protocol, TypeAlias, TypeVar, cast

from cachetools import TTLCache
from discord import Interaction

from bot.club.core.ambiguity import Ambiguous, Reading
from bot.club.core.errors import Refusal
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.replies import reply, response_state, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import plain

OPEN_FOR_SECONDS = 15 * 60
MAX_QUESTIONS = 1_000
_BUTTONS_A_ROW, _MAX_BUTTONS, _MAX_LABEL = 3, 15, 80

Command: TypeAlias = Callable[..., Awaitable[None]]
Method = TypeVar("Method", bound=Command)


@dataclass(slots=True)
class _Question:
    user: int
    typed_at: float
    command: Command
    options: Mapping[str, Any]
    readings: list[Reading]
    correct_form: Button | None
    is_answered: bool = False


class _Asks(Protocol):
    questions: "Questions"


def asks_if_ambiguous(method: Method) -> Method:
    """Make a cog's command ask with buttons what was meant, whenever it raises `Ambiguous`.

    This must be the decorator nearest to the `def`. An answer runs the method again from its start,
    so the method must check permissions itself, and change nothing before it raises `Ambiguous`.
    The cog must have been given `questions`.
    """

    @wraps(method)
    async def run(cog: _Asks, interaction: Interaction, **options: Any) -> None:
        await cog.questions.run(partial(method, cog), interaction, options)

    return cast(Method, run)


class Questions(Cog):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        self._asked: TTLCache[str, _Question] = TTLCache(
            MAX_QUESTIONS, OPEN_FOR_SECONDS, self.club.clock.elapsed
        )
        self._typed_at: TTLCache[int, float] = TTLCache(  # by the interaction's id
            MAX_QUESTIONS, OPEN_FOR_SECONDS, self.club.clock.elapsed
        )

    def typed_at(self, interaction: Interaction) -> float:
        """When the command was typed: `today` means that day, even if the answer comes later."""
        return self._typed_at.setdefault(interaction.id, self.club.clock.now())

    async def run(
        self,
        command: Command,
        interaction: Interaction,
        options: Mapping[str, Any],
        is_answer: bool = False,
    ) -> None:
        typed_at = self.typed_at(interaction)
        try:
            await command(interaction, **options)
        except Ambiguous as error:
            # The key is random, so that a button from before a restart answers no newer question.
            key, readings = secrets.token_hex(8), error.readings[:_MAX_BUTTONS]
            user, correct_form = interaction.user.id, response_state(interaction).correct_form
            question = _Question(user, typed_at, command, options, readings, correct_form)
            self._asked[key] = question
            await (update if is_answer else reply)(interaction, _screen(key, str(error), question))

    @route("reading")
    async def answer(self, interaction: Interaction, key: str, index: int) -> None:
        question = self._asked.get(key)
        if question is None or not 0 <= index < len(question.readings):
            raise Refusal("That question is out of date, so nothing was done. Please start again.")
        if question.user != interaction.user.id:
            raise Refusal("That question is for someone else.")
        if question.is_answered:
            raise Refusal("You have already answered that question.")
        question.is_answered = True
        label, options = question.readings[index]
        self._typed_at[interaction.id] = question.typed_at
        response_state(interaction).correct_form = question.correct_form
        await update(interaction, f"You chose **{plain(label)}**.")
        await self.run(
            question.command, interaction, {**question.options, **options}, is_answer=True
        )


def _screen(key: str, text: str, question: _Question) -> Screen:
    buttons = [
        Button(reading.label[:_MAX_LABEL], control_id("reading", key, index))
        for index, reading in enumerate(question.readings)
    ]
    starts = range(0, len(buttons), _BUTTONS_A_ROW)
    answers = [buttons[start : start + _BUTTONS_A_ROW] for start in starts]
    # The form's button joins the last row, since the answers can fill all five of a message's rows.
    return Screen(text, rows(*answers[:-1], [*answers[-1], question.correct_form]))
