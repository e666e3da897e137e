"""/daily, and sharing its result."""

from discord import ButtonStyle, Interaction, app_commands

from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.club.daily import attempts, days
from bot.club.daily.announcements import ResultShared
from bot.club.daily.deals import DEALS
from bot.club.players import registration
from bot.club.tables.state import Table
from bot.store import daily as store
from bot.store import players
from bot.store.daily import Attempt, Daily
from cogs.common import access
from cogs.common.channel_access import missing_in
from cogs.common.cog import route
from cogs.common.replies import reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import dotted, lines, ordinal, plain, signed, timestamp
from cogs.tables import solo
from cogs.tables.delivery import TableCog


def play_button() -> Button:
    return Button("Play today's deals", control_id("daily"), ButtonStyle.success)


async def find_daily(club: Club, click: Interaction, daily_id: int) -> tuple[Daily, int | None]:
    """The daily deals with this id, and the asker's player id if they have one.

    A DM does not prove membership of the deals' server, so there the asker must have played them.
    """
    sql = club.database.reader
    if daily := await store.by_id(sql, daily_id):
        player = await players.find(sql, daily.guild, click.user.id)
        if click.guild_id == daily.guild:
            return daily, player.id if player else None
        if click.guild_id is None and player and await store.attempt_of(sql, daily.id, player.id):
            return daily, player.id
    raise Refusal("Those deals are not here. `/daily` in a server has today's.")


def day_name(daily: Daily) -> str:
    return f"{daily.day:%a} {daily.day.day} {daily.day:%b %Y}"


def _title(daily: Daily) -> str:
    return f"Daily deals of {day_name(daily)}"


class DailyCommands(TableCog):
    async def cog_load(self) -> None:
        self.bot.announcer.add_wording(ResultShared, self._shared)

    @app_commands.command(description="Play today's five deals, the same for everyone here")
    async def daily(self, interaction: Interaction) -> None:
        await self.play(interaction)

    @route("daily")
    async def play(self, interaction: Interaction) -> None:
        may_post = not missing_in(interaction.channel, interaction.app_permissions)
        async with self.club.change() as change:
            player = await registration.register(change, access.person(interaction))
            daily = await days.todays(change, player.guild)
            attempt = await store.attempt_of(change.sql, daily.id, player.id)
            table_id = attempt.table if attempt else await attempts.begin(change, daily, player)
            if may_post:
                await store.set_share_in(change.sql, table_id, access.channel_of(interaction))
        midnight = timestamp(days.ends_at(self.club, daily))
        if table := self.club.get(Table, table_id):
            about = (
                f"**{_title(daily)}:** {DEALS} hands of Triple Draw against the solver, the same "
                f"for everyone here. There is no clock and no help. The day ends {midnight}, and "
                "then everyone can see how you played."
            )
            await self.delivery.show_solo_table(interaction, table, about)
            return
        assert attempt
        result = await self._result(daily, attempt)
        text = lines(f"**{_title(daily)}**", f"You: {result}", f"New deals come {midnight}.")
        await reply(interaction, Screen(text, solo.daily_rows(daily.id)))

    async def _result(self, daily: Daily, attempt: Attempt) -> str:
        """Describe an attempt's total, place and streak.

        The result of each deal is left out, since it would hint at that deal's cards.
        """
        placings = await store.placings(self.club.database.reader, daily.id)
        places = {each.player: each.place for each in placings}
        place = f"{ordinal(places[attempt.player])} of {len(places):,}"
        return dotted(
            f"**{signed(attempt.result)}**",
            "" if attempt.is_finished else "unfinished",
            place if daily.is_over else f"{place} so far",
            f"🔥 {attempt.streak:,} days in a row" if attempt.streak > 1 else "",
        )

    @route("daily-give-up")
    async def give_up(self, click: Interaction, table_id: int, sure: bool) -> None:
        async with self.club.change() as change:
            table = await attempts.own_table(change, table_id, click.user.id)
            if sure:
                attempts.give_up(change, table)
        if sure:
            await update(click, "You have given up today's deals. Hint and `/odds` work again.")
            return
        text = lines(
            "**Give up today's deals?** You cannot start them again.",
            "The remaining deals are folded, you rank below everyone who finishes, and any "
            "streak ends. Hint, Coach and `/odds` then work again. To carry on, ignore this "
            "message.",
        )
        confirm = Button("Give up", control_id("daily-give-up", table_id, True), ButtonStyle.danger)
        await reply(click, Screen(text, rows([confirm])))

    @route("daily-share")
    async def share(self, click: Interaction, daily_id: int) -> None:
        daily, player = await find_daily(self.club, click, daily_id)
        async with self.club.change() as change:
            attempt = await store.attempt_of(change.sql, daily.id, player or 0)
            if not attempt or not attempt.is_over:
                raise Refusal("You have no result to share yet. `/daily` deals the cards.")
            channel = await attempts.share(change, daily, attempt)
        await reply(click, f"Your total is posted in <#{channel}>. It gives no card away.")

    def start(self) -> None:
        self.when_channel_is_deleted(self._channel_deleted)

    async def _channel_deleted(self, channel: int) -> None:
        """Forget the shares, sent or pending, in a deleted channel, so players can share again."""
        async with self.club.change() as change:
            await store.clear_shares_in(change.sql, channel)

    async def _shared(self, shared: ResultShared, _guild: int) -> Screen | None:
        sql = self.club.database.reader
        daily = await store.by_id(sql, shared.daily)
        attempt = await store.attempt_of(sql, shared.daily, shared.player)
        if not daily or not attempt:
            return None
        name = plain(await self.club.name_of(shared.player))
        text = lines(f"**{name}**: {await self._result(daily, attempt)}", f"-# {_title(daily)}")
        return Screen(text, rows([play_button(), solo.deals_button(daily.id)]), silent=True)
