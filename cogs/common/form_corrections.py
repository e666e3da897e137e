"""Opens a form again with what was typed in it, since Discord closes a form that we refuse."""

import secrets
from copy import deepcopy
from typing import NamedTuple

import discord
from cachetools import TTLCache
from discord import Interaction, InteractionType

from bot.club.core.errors import Refusal
from bot.club.core.timing import Clock
from cogs.common.replies import Form, ask, filled_in, response_state
from cogs.common.screens import Button, control_id

ROUTE = "correct-form"
KEPT_SECONDS = 60 * 60
MAX_KEPT = 200


class _Submitted(NamedTuple):
    form: Form
    answers: dict[str, str]


class FormCorrections:
    def __init__(self, clock: Clock) -> None:
        # Each key starts with the user, so nobody can open another's answers.
        self._opened: TTLCache[tuple[int, str], Form] = TTLCache(
            MAX_KEPT, KEPT_SECONDS, clock.elapsed
        )
        self._submitted: TTLCache[tuple[int, str], _Submitted] = TTLCache(
            MAX_KEPT, KEPT_SECONDS, clock.elapsed
        )

    def note_if_opened(self, interaction: Interaction) -> None:
        if form := response_state(interaction).form:
            self._opened[interaction.user.id, form.id] = form

    def keep_if_submitted(self, interaction: Interaction, custom_id: str) -> None:
        """Keep a submitted form's answers, and make the button that reopens the form with them.

        Any refusal or question that the form leads to then shows that button.
        """
        form = self._opened.get((interaction.user.id, custom_id))
        if form and interaction.type is InteractionType.modal_submit:
            key = secrets.token_hex(8)
            self._submitted[interaction.user.id, key] = _Submitted(form, filled_in(interaction))
            button = Button("Correct the form", control_id(ROUTE, key))
            response_state(interaction).correct_form = button

    async def open_again(self, interaction: Interaction, key: str) -> None:
        if not (submitted := self._submitted.get((interaction.user.id, key))):
            raise Refusal("I no longer have what you typed. Please open the form again.")
        title, form_id, fields = deepcopy(submitted.form)
        for control in (field.component for field in fields):
            if isinstance(control, discord.ui.TextInput):
                control.default = submitted.answers.get(control.custom_id) or None
            elif isinstance(control, discord.ui.Select):
                for option in control.options:
                    option.default = option.value == submitted.answers.get(control.custom_id)
        await ask(interaction, title, form_id, *fields)
