"""The private settings panel. Its controls' ids say what they change, so it keeps no state."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from discord import Interaction

from bot.club.core.errors import Refusal
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.questions import Questions, asks_if_ambiguous
from cogs.common.replies import ask, filled_in, picked
from cogs.common.screens import Button, Menu, Screen, UnknownControl, control_id, rows
from cogs.common.text import lines
from cogs.game_settings import forms, wording
from cogs.game_settings.forms import SettingsRequest
from cogs.game_settings.groups import groups_for, presets_for, settings_for
from cogs.game_settings.setting import OwnerKind, Values

_BUTTONS_A_ROW = 3  # more would wrap on a phone


def settings_button(kind: OwnerKind, number: int = 0, label: str = "Settings") -> Button:
    return Button(label, control_id("game-settings", kind, number))


class Page(NamedTuple):
    title: str
    values: Values
    small_print: str  # when a change applies
    buttons: tuple[Button | None, ...] = ()  # the owner's own


class SettingsOwner(ABC):
    """How a feature gives the panel the settings of one of its tables, nights or tournaments."""

    @abstractmethod
    def page(self, interaction: Interaction, number: int) -> Page:
        """What the panel shows for the table, night or tournament whose id is `number`.

        Refuse if that has ended, or is in another server.
        """

    @abstractmethod
    async def require_may_change(self, interaction: Interaction, number: int) -> None: ...

    @abstractmethod
    async def change(self, interaction: Interaction, number: int, request: SettingsRequest) -> str:
        """Change the settings as requested, and return any note for the host about the effects."""


class GameSettings(Cog):
    def __init__(
        self, bot: PokerBot, questions: Questions, owners: Mapping[OwnerKind, SettingsOwner]
    ) -> None:
        super().__init__(bot)
        self.questions, self._owners = questions, owners

    @route("game-settings")
    async def open(self, interaction: Interaction, kind: OwnerKind, number: int) -> None:
        await self._show(interaction, kind, number, "")

    async def _show(
        self, interaction: Interaction, kind: OwnerKind, number: int, note: str
    ) -> None:
        page = self._page(interaction, kind, number)
        summary = wording.current(page.values, self._is_manager(interaction))
        text = lines(f"### {page.title}", summary)
        try:
            await self._owners[kind].require_may_change(interaction, number)
        except Refusal as refusal:
            await self.show_panel(interaction, Screen(lines(text, f"-# {refusal}")))
            return
        presets = tuple((preset.label, key) for key, preset in presets_for(page.values).items())
        buttons = [
            Button(group.title, control_id("game-settings-ask", kind, number, key))
            for key, group in groups_for(page.values).items()
        ]
        controls = rows(
            [Menu("Use a preset", control_id("game-settings-preset", kind, number), presets)],
            buttons[:_BUTTONS_A_ROW],
            buttons[_BUTTONS_A_ROW:],
            page.buttons,
        )
        # The note is last, since a phone keeps the bottom of a message in view.
        text = lines(text, f"-# {page.small_print}", note)
        await self.show_panel(interaction, Screen(text, controls))

    def _page(self, interaction: Interaction, kind: OwnerKind, number: int) -> Page:
        return self._owners[kind].page(interaction, number)

    def _is_manager(self, interaction: Interaction) -> bool:
        return access.is_manager(self.club, interaction)

    async def _values_to_change(
        self, interaction: Interaction, kind: OwnerKind, number: int
    ) -> Values:
        await self._owners[kind].require_may_change(interaction, number)
        return self._page(interaction, kind, number).values

    @route("game-settings-ask")
    async def open_form(
        self, interaction: Interaction, kind: OwnerKind, number: int, key: str
    ) -> None:
        values = await self._values_to_change(interaction, kind, number)
        if group := groups_for(values, self._is_manager(interaction)).get(key):
            form = control_id("game-settings-form", kind, number, key)
            fields = (forms.form_field(setting, values) for setting in group.settings)
            await ask(interaction, group.title, form, *fields)
        else:
            await self._show(interaction, kind, number, "The format has changed.")

    @route("game-settings-form")
    async def read_form(
        self, interaction: Interaction, kind: OwnerKind, number: int, key: str
    ) -> None:
        values = await self._values_to_change(interaction, kind, number)
        group = groups_for(values, self._is_manager(interaction)).get(key)
        settings = {setting.name: setting for setting in group.settings} if group else {}
        fields = forms.changed_fields(settings, values, filled_in(interaction))
        await self._change(interaction, kind=kind, number=number, **fields)

    @route("game-settings-preset")
    async def use_preset(self, interaction: Interaction, kind: OwnerKind, number: int) -> None:
        values = await self._values_to_change(interaction, kind, number)
        if not (preset := presets_for(values).get("".join(picked(interaction)))):
            raise UnknownControl
        await self._change(interaction, kind=kind, number=number, **preset.fields)

    @asks_if_ambiguous
    async def _change(
        self, interaction: Interaction, *, kind: OwnerKind, number: int, **fields: str
    ) -> None:
        before = await self._values_to_change(interaction, kind, number)
        request = forms.read_request(settings_for(before, self._is_manager(interaction)), fields)
        note = await self._owners[kind].change(interaction, number, request) if fields else ""
        changed = wording.changes(before, self._page(interaction, kind, number).values)
        outcome = lines("\n**Saved**", changed) if changed else "\nNothing changed."
        await self._show(interaction, kind, number, lines(outcome, note))
