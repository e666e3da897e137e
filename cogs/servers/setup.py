"""Handles the guided setup's buttons, menus and forms.

Their ids hold no server id, so each acts on the server where it is used.
"""

from enum import StrEnum
from typing import Any, TypeVar

from discord import ChannelType, Interaction

from bot.club.core.errors import Refusal
from bot.club.servers import editing
from bot.club.servers.zones import MAX_ZONE_LENGTH, parse_zone
from bot.club.standings.seasons import change_rules
from bot.errors import Malformed
from bot.poker.amounts import MAX_LENGTH, parse_amount
from bot.store.standings import seasons
from bot.store.standings.seasons import Counting, Length
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.questions import Questions, asks_if_ambiguous
from cogs.common.replies import ask, picked, text_field, typed, update
from cogs.common.screens import control_id
from cogs.servers.setup_pages import RoleFor, Step, page

E = TypeVar("E", bound=StrEnum)

_NO_CHOICE = "That is not one of the choices."


def require_manage_server(interaction: Interaction, action: str) -> None:
    """Refuse anyone who lacks Manage Server, even if they have the host role."""
    if not access.has_manage_server(interaction):
        raise Refusal(f"Only someone with Manage Server can {action}.")


def parse_refill(text: str) -> int:
    return 0 if text.strip().lower() in ("", "off", "no", "none") else parse_amount(text)


def _choice(interaction: Interaction) -> str:
    if values := picked(interaction):
        return values[0]
    raise Malformed(_NO_CHOICE)


def _one_of(kind: type[E], interaction: Interaction) -> E:
    try:
        return kind(_choice(interaction))
    except ValueError:
        raise Malformed(_NO_CHOICE) from None


def _resolved(interaction: Interaction, kind: str) -> dict[str, Any]:
    """The role or channel that was picked, as Discord describes it."""
    data: Any = interaction.data
    found: dict[str, Any] | None = data.get("resolved", {}).get(kind, {}).get(_choice(interaction))
    if found is None:
        raise Malformed(_NO_CHOICE)
    return found


class Setup(Cog):
    def __init__(self, bot: PokerBot, questions: Questions) -> None:
        super().__init__(bot)
        self.questions = questions

    def _managed(self, interaction: Interaction) -> int:
        access.require_manager(self.club, interaction)
        return access.guild_of(interaction)

    @route("setup")
    async def show(self, interaction: Interaction, step: Step) -> None:
        await update(interaction, await page(self.club, self._managed(interaction), step))

    async def _save(self, interaction: Interaction, step: Step, **choices: Any) -> None:
        guild = self._managed(interaction)
        choose = change_rules if step is Step.SEASONS else editing.choose
        async with self.club.change() as change:
            await choose(change, guild, **choices)
        await update(interaction, await page(self.club, guild, step))

    @route("setup-ask")
    async def open_form(self, interaction: Interaction, step: Step) -> None:
        guild = self._managed(interaction)
        settings = self.club.settings(guild)
        if step is Step.CHIPS:
            start, refill = f"{settings.starting_chips:,}", f"{settings.refill_to:,}"
            fields = [
                text_field("Starting chips", "starting", default=start, max_length=MAX_LENGTH),
                text_field(
                    "Refill to (0 for none)", "refill", default=refill, max_length=MAX_LENGTH
                ),
            ]
        elif step is Step.ZONE:
            label = "A large city in your time zone"
            fields = [text_field(label, "zone", placeholder="Chicago", max_length=MAX_ZONE_LENGTH)]
        else:
            nights = str((await seasons.rules(self.club.database.reader, guild)).nights)
            fields = [text_field("Nights in a season", "nights", default=nights, max_length=12)]
        await ask(interaction, "Setup", control_id("setup-form", step), *fields)

    @route("setup-form")
    async def read_form(self, interaction: Interaction, step: Step) -> None:
        form = typed(interaction)
        if step is Step.CHIPS:
            start, refill = parse_amount(form["starting"]), parse_refill(form["refill"])
            await self._save(interaction, step, starting_chips=start, refill_to=refill)
        elif step is Step.ZONE:
            await self._set_zone(interaction, timezone=form["zone"])
        else:
            nights = form["nights"].lower().strip().removesuffix("s").removesuffix("night").strip()
            if not nights.isdecimal():
                raise Malformed("Write the nights as a number, such as 10.")
            await self._save(interaction, Step.SEASONS, nights=int(nights))

    @route("setup-zone")
    async def pick_zone(self, interaction: Interaction) -> None:
        await self._set_zone(interaction, timezone=_choice(interaction))

    @asks_if_ambiguous
    async def _set_zone(self, interaction: Interaction, *, timezone: str) -> None:
        self._managed(interaction)
        await self._save(interaction, Step.ZONE, timezone=parse_zone(timezone))

    @route("setup-length")
    async def pick_length(self, interaction: Interaction) -> None:
        await self._save(interaction, Step.SEASONS, length=_one_of(Length, interaction))

    @route("setup-counting")
    async def pick_counting(self, interaction: Interaction) -> None:
        await self._save(interaction, Step.SEASONS, counting=_one_of(Counting, interaction))

    @route("setup-reset")
    async def reset_wallets(self, interaction: Interaction, reset: bool) -> None:
        await self._save(interaction, Step.SEASONS, reset_wallets=reset)

    @route("setup-role")
    async def pick_role(self, interaction: Interaction, use: RoleFor) -> None:
        await self._set_role(interaction, use, int(_resolved(interaction, "roles")["id"]))

    @route("setup-no-role")
    async def clear_role(self, interaction: Interaction, use: RoleFor) -> None:
        await self._set_role(interaction, use, None)

    async def _set_role(self, interaction: Interaction, use: RoleFor, role: int | None) -> None:
        if use is RoleFor.HOSTS:
            require_manage_server(interaction, "change the host role")
        await self._save(interaction, Step.ROLES, **{use.value: role})

    @route("setup-channel")
    async def pick_channel(self, interaction: Interaction, shown: int) -> None:
        """Add the chosen channel to those where tables may open, or remove it if it is listed.

        `shown` is how many channels the page listed, so that a pick that arrives twice does not
        undo itself.
        """
        guild, found = self._managed(interaction), _resolved(interaction, "channels")
        if found["type"] == ChannelType.category.value:
            raise Refusal("That is a category. Choose a channel inside it.")
        channel = int(found["id"])
        async with self.club.change() as change:
            listed = self.club.settings(guild).table_channels
            if len(listed) == shown:
                await editing.allow_channel(change, guild, channel, channel not in listed)
        await self.show(interaction, Step.CHANNELS)

    @route("setup-anywhere")
    async def allow_anywhere(self, interaction: Interaction) -> None:
        await self._save(interaction, Step.CHANNELS, table_channels=())
