"""A player's one attempt at a day's deals, which is played at a solo table."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.daily import days, deals
from bot.club.daily.announcements import ResultShared
from bot.club.tables import dealing, hosting, solo
from bot.club.tables.hooks import TableHooks
from bot.club.tables.seating import refuse_if_barred
from bot.club.tables.state import Chips, Closing, Outcome, Table
from bot.store import daily as store
from bot.store import forgotten
from bot.store.daily import Attempt, Daily
from bot.store.hands import PlayedHand
from bot.store.players import Player


async def begin(change: Change, daily: Daily, player: Player) -> int:
    """Start the player's attempt and deal its first hand. Return the id of its table."""
    before = await forgotten.find(change.sql, player.guild, player.user or 0)
    if before and before.daily == daily.id:
        raise Refusal("You have had today's deals. New ones come at midnight.")
    table = await solo.open_solo(
        change, player, deals.OPTIONS, deals.OPPONENT, Chips.DAILY, days.event_of(daily)
    )
    table.seed = daily.seed
    table.visits[player.id].outcome = Outcome("daily")
    await store.add_attempt(change.sql, daily.id, player.id, table.id)
    await dealing.next_hand(change, table)
    return table.id


async def own_table(change: Change, table_id: int, user: int) -> Table:
    """The table at which this user is playing the daily deals.

    Raises a Refusal if the table has closed, or is not this user's attempt.
    """
    table = change.get(Table, table_id)
    if table is None:
        raise Refusal("That attempt is already over. `/daily` in the server shows how it went.")
    if table.chips is not Chips.DAILY or (await change.player(table.host)).user != user:
        raise Refusal("Those are not your daily deals.")
    return table


def give_up(change: Change, table: Table) -> None:
    """End a player's attempt now. They lose the blinds of the unplayed deals, as at midnight."""
    hosting.close_solo(change.draft(Table, table.id), Closing.HOST)


async def share(change: Change, daily: Daily, attempt: Attempt) -> int:
    """Post the player's result in the channel where they last used `/daily`.

    It returns that channel's id. A result can be shared only once.
    """
    refuse_if_barred(await change.player(attempt.player))
    if attempt.is_shared:
        raise Refusal(f"You have already shared this result, in <#{attempt.share_in}>.")
    if attempt.share_in is None:
        raise Refusal("To share your result, use `/daily` in a channel where I can post.")
    await store.mark_shared(change.sql, attempt.table)
    await change.announce(daily.guild, attempt.share_in, ResultShared(daily.id, attempt.player))
    return attempt.share_in


class DailyHooks(TableHooks):
    async def before_deal(self, change: Change, table: Table) -> None:
        if table.chips is Chips.DAILY:
            for seat in table.seats:
                seat.stack = table.options.buy_in

    async def hand_finished(self, change: Change, table: Table, hand: PlayedHand) -> None:
        if table.chips is Chips.DAILY:
            net = hand.record.net(hand.players.index(table.host))
            so_far = await store.add_net(change.sql, table.id, net)
            table.visits[table.host].outcome = Outcome("daily", so_far)

    async def between_hands(self, change: Change, table: Table) -> None:
        if table.chips is Chips.DAILY and table.hands_dealt >= deals.DEALS:
            table.closing = Closing.FINISHED

    async def table_closed(self, change: Change, table: Table) -> None:
        if table.chips is not Chips.DAILY:
            return
        visit = table.visits[table.host]
        assert table.event and visit.outcome
        if table.closing is Closing.FINISHED:
            day = (await change.draft_even_if_inactive(Daily, table.event.id)).day
            streak = (await store.streaks(change.sql, table.guild, day)).get(table.host, 0)
            await store.end_attempt(change.sql, table.id, forfeit=0, streak=streak + 1)
        else:
            forfeit = deals.blinds_after(table.hands_dealt)
            await store.end_attempt(change.sql, table.id, forfeit, streak=0)
            visit.outcome = Outcome("daily", visit.outcome.chips - forfeit)
