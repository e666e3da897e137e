"""The words for what tables announce, and the Share button, which announces a hand."""

from dataclasses import replace
from typing import assert_never

from cachetools import TTLCache
from discord import Interaction

from bot.club.core.errors import Refusal
from bot.club.tables.announcements import (
    DmsClosed,
    HandShared,
    HandVoided,
    MovedAway,
    OptionsAnnouncement,
    OptionsChanged,
    PauseRanOut,
    Rebought,
    SatOut,
    Seated,
    SeatFreed,
    SeatGivenUp,
    StakesRaised,
    TableAnnouncement,
    UnusedSeatAnnouncement,
    WhyNotSeated,
)
from bot.club.tables.buy_ins import ShortOfChips
from bot.club.tables.options import Cost
from bot.club.tables.pauses import MINUTES_IN_A_HAND
from bot.club.tables.seating import Barred, refuse_if_barred
from bot.store import history, players
from bot.store.tables import NO_CHANNEL
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.mentions import mentioning
from cogs.common.replies import reply
from cogs.common.screens import Screen, rows
from cogs.common.text import lines, plain, timestamp
from cogs.game_settings.setting import OwnerKind, Values
from cogs.game_settings.wording import changes
from cogs.tables.public import my_hand_button
from cogs.tables.records import stored_record
from cogs.tables.seat_buttons import back_button, rebuy_button
from cogs.tables.wording import describe_options

SHARED_ONCE_IN_SECONDS = 60 * 60
_RAISED = {
    Cost.BETTING: "bets can be bigger",
    Cost.BLINDS: "higher blinds",
    Cost.ANTE: "more in antes",
    Cost.THIRD_BLIND: "a third blind",
    Cost.RAISES: "more raises allowed",
    Cost.KILL: "kill pots",
    Cost.WHEEL_BONUS: "a wheel bonus",
    Cost.BUY_IN: "a bigger buy-in",
}


def _explained(why: WhyNotSeated) -> str:
    return {
        "barred": str(Barred()),
        "short of chips": str(ShortOfChips(why.price, why.wallet)),
        "no rebuys": "You have no rebuys left.",
        "other": "`Join` says why.",
    }[why.reason]


class TableAnnouncements(Cog):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        self._shared: TTLCache[int, bool] = TTLCache(10_000, SHARED_ONCE_IN_SECONDS)  # by hand id
        bot.announcer.add_wording(TableAnnouncement, self.word)
        bot.announcer.add_wording(OptionsAnnouncement, self._new_options)
        bot.announcer.add_wording(UnusedSeatAnnouncement, self._unused_seat)

    async def word(self, announcement: TableAnnouncement, _guild: int) -> Screen | None:
        club = self.club
        match announcement:
            case DmsClosed(table, player):
                text = (
                    "I can't send you DMs, so you play here: **My hand** shows your cards to you "
                    "alone. `/settings show` turns DMs back on."
                )
                return await mentioning(club, [player], text, rows([my_hand_button(table)]))
            case SatOut(table, player):
                text = "ran out of time twice, and is sitting out."
                back = back_button(club.tables[table], player) if table in club.tables else None
                return await mentioning(club, [player], text, rows([back]))
            case SeatFreed(table, player, why_not):
                if why_not:
                    text = f"a seat came free, but I could not seat you. {_explained(why_not)}"
                    return await mentioning(club, [player], text)
                text = "a seat came free, and you are in it."
                return await mentioning(club, [player], text, rows([my_hand_button(table)]))
            case Rebought(player, chips, count, cap):
                name = plain(await club.name_of(player))
                of_cap = "" if cap is None else f" ({count} of {cap})"
                return Screen(f"-# {name} rebuys for {chips:,}{of_cap}.", silent=True)
            case HandVoided(number):
                hand = f"Hand {number}" if number else "The hand in play"
                return Screen(
                    f"{hand} could not be finished, so it is void. Every bet has been refunded.",
                    silent=True,
                )
            case PauseRanOut():
                return Screen(
                    f"▶ The hand has been paused for {MINUTES_IN_A_HAND} minutes, so its clock "
                    "runs again. The next hand waits for the host's `/poker resume`.",
                    silent=True,
                )
            case Seated(table, players, moved):
                if table not in club.tables:
                    return None
                still_here = filter(club.tables[table].seat_of, players)
                text = "you have moved to this table." if moved else "your seat is here."
                return await mentioning(club, still_here, text, rows([my_hand_button(table)]))
            case MovedAway(gone_to):
                people = await club.look_up(player for player, _ in gone_to)
                moves = (f"**{plain(people[p].name)}** moves to <#{to}>" for p, to in gone_to)
                return Screen(lines(*moves), silent=True)
            case HandShared(table, number, by):
                record = await stored_record(self.bot, table, number, None, in_full=True)
                sharer = f"-# Shared by {plain(await club.name_of(by))}"
                return replace(record, text=lines(record.text, sharer), silent=True)
            case _:
                assert_never(announcement)

    async def _new_options(self, announcement: OptionsAnnouncement, _guild: int) -> Screen | None:
        match announcement:
            case OptionsChanged(before, after, after_this_hand):
                changed = changes(Values(OwnerKind.TABLE, before), Values(OwnerKind.TABLE, after))
                when = "change after this hand" if after_this_hand else "have changed"
                resets = after.practice and after.buy_in != before.buy_in
                reset = f"Every stack is reset to {after.buy_in:,}." if resets else ""
                text = lines(f"The table's settings {when}:", changed, reset)
                return Screen(text) if changed else None
            case StakesRaised(number, sat_out, no_longer_waiting, costs):
                if (table := self.club.tables.get(number)) is None:
                    return None
                why = f" ({', '.join(_RAISED[cost] for cost in costs)})" if costs else ""
                text = lines(
                    f"This table now costs more{why}: {describe_options(table.options)}.",
                    "If you have a seat, you sit out until you accept with **I'm back**."
                    * bool(sat_out),
                    "If you were waiting for one, **Join** again." if no_longer_waiting else "",
                )
                back = rows([back_button(table) if sat_out else None])
                return await mentioning(self.club, sat_out + no_longer_waiting, text, back, True)
            case _:
                assert_never(announcement)

    async def _unused_seat(
        self, announcement: UnusedSeatAnnouncement, _guild: int
    ) -> Screen | None:
        player = announcement.player
        if isinstance(announcement, SeatGivenUp):
            text = "your seat goes to someone who was waiting, and you are cashed out."
            return await mentioning(self.club, [player], text)
        table = self.club.tables.get(announcement.table)
        seat = table.seat_of(player) if table else None
        if not (table and seat and seat.given_up_at):
            return None
        text = (
            f"someone is waiting for a seat. Yours goes to them {timestamp(seat.given_up_at)}, "
            "unless you play on."
        )
        rebuy, back = rebuy_button(table, is_needed=True), back_button(table, player)
        buttons = [None if seat.stack else rebuy, back if seat.sitting_out else None]
        return await mentioning(self.club, [player], text, rows(buttons))

    @route("share")
    async def share(self, interaction: Interaction, table: int, number: int) -> None:
        async with self.club.change() as change:
            stored = await history.find(change.sql, table, number)
            player = stored and await players.find(change.sql, stored.guild, interaction.user.id)
            if not stored or not player or player.id not in stored.played.players:
                raise Refusal("Only someone who was dealt into a hand can share it.")
            if stored.channel == NO_CHANNEL:
                raise Refusal("That hand was played in your DM, so it has no channel to go to.")
            refuse_if_barred(player)
            if stored.id not in self._shared:
                shared = HandShared(table, number, player.id)
                await change.announce(stored.guild, stored.channel, shared)
                change.after_commit(lambda: self._shared.setdefault(stored.id, True))
        await reply(interaction, f"Hand {stored.id} is posted in <#{stored.channel}>.")
