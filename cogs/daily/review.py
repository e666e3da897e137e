"""The review of a finished day's deals, and of how the solver and each player played them."""

from collections.abc import Iterator
from functools import partial

from discord import ButtonStyle, Interaction

from bot.club.core.errors import Refusal
from bot.club.daily import days, deals
from bot.club.daily.deals import DEALS
from bot.club.tables.view import with_own_auto_marks
from bot.computer.thread import work_out
from bot.poker.cards import labels
from bot.poker.moves import UNCHOSEN, Kind
from bot.store import daily as store
from bot.store import history
from bot.store.daily import Daily
from bot.store.hands import PlayedHand
from bot.store.history import StoredHand
from bot.store.players import Player
from bot.store.tables import NO_CHANNEL
from cogs.common.cog import Cog, route
from cogs.common.paging import page_of_items
from cogs.common.replies import picked, reply, update
from cogs.common.screens import Button, Menu, Screen, UnknownControl, control_id, rows
from cogs.common.text import lines, plain, signed, timestamp
from cogs.daily.commands import day_name, find_daily
from cogs.history.opened_hand import OpenedHand, log_lines, paged_screen

_PLAYERS_A_PAGE = 6
_SOLVER = Player(deals.SOLVER, 0, None, "Solver", "Solver")


def _own_moves(played: PlayedHand, position: int) -> Iterator[str]:
    for action in played.record.log:
        if action.player == position and action.kind is Kind.DRAW:
            yield f"→ {f'draw {action.drawn}' if action.drawn else 'pat'}"
        elif action.player == position and action.kind not in UNCHOSEN:
            yield action.kind


def _summary(played: PlayedHand, name: str) -> str:
    position = deals.position_in(played.number)
    record = played.record
    moves = ", ".join(_own_moves(played, position)).replace(", →", " →")
    hand = record.setup.rules.game.main_ranking.short_name(record.final_cards(position))
    return f"**{name} {signed(record.net(position))}** · {hand}\n-# {moves or 'no move to make'}"


class DailyReview(Cog):
    async def _finished_day(
        self, click: Interaction, daily_id: int, number: int
    ) -> tuple[Daily, int | None]:
        daily, viewer = await find_daily(self.club, click, daily_id)
        if not 1 <= number <= DEALS:
            raise UnknownControl
        if not daily.is_over:
            ends = timestamp(days.ends_at(self.club, daily))
            raise Refusal(f"Others may still play these deals, so they are shown {ends}.")
        return daily, viewer

    @route("daily-deals")
    async def open(self, click: Interaction, daily_id: int) -> None:
        await reply(click, await self._deal_screen(click, daily_id, 1, 0))

    @route("daily-deal")
    async def turn_to(self, click: Interaction, daily_id: int, number: int, page: int) -> None:
        await update(click, await self._deal_screen(click, daily_id, number, page))

    async def _deal_screen(
        self, click: Interaction, daily_id: int, number: int, index: int
    ) -> Screen:
        daily, viewer = await self._finished_day(click, daily_id, number)
        sql = self.club.database.reader
        attempts = {each.player: each for each in await store.attempts_at(sql, daily.id)}
        order = [each.player for each in await store.placings(sql, daily.id)]
        order.sort(key=lambda player: player != viewer)
        page = page_of_items(order, _PLAYERS_A_PAGE, index)
        people = await self.club.look_up(page.items)
        solver = await work_out(deals.played_by_solver, daily.seed, number)
        listed = [_summary(solver, _SOLVER.name)]
        options = [(_SOLVER.name, str(_SOLVER.id))]
        for player in page.items:
            name = plain(people[player].name) + (" (you)" if player == viewer else "")
            if stored := await history.find(sql, attempts[player].table, number):
                listed.append(_summary(stored.played, name))
                options.append((people[player].name, str(player)))
            else:
                listed.append(f"**{name}** did not play it")

        def deal_button(to: int) -> Button:
            style = ButtonStyle.primary if to == number else ButtonStyle.secondary
            return Button(str(to), control_id("daily-deal", daily.id, to, page.index), style)

        menu_id = control_id("daily-hand", daily.id, number, page.index)
        page_id = partial(control_id, "daily-deal", daily.id, number)
        controls = rows(
            [Menu("Every move of…", menu_id, tuple(options))],
            page.buttons(page_id, "Previous players", "More players"),
            map(deal_button, range(1, DEALS + 1)),
        )
        return Screen(lines(_heading(daily, number), *_cards(daily, solver), *listed), controls)

    @route("daily-hand")
    async def pick_player(self, click: Interaction, daily_id: int, number: int, page: int) -> None:
        await self.show_moves(click, daily_id, number, page, int(picked(click)[0]), 0)

    @route("daily-moves")
    async def show_moves(
        self, click: Interaction, daily_id: int, number: int, page: int, player: int, log_page: int
    ) -> None:
        daily, viewer = await self._finished_day(click, daily_id, number)
        sql = self.club.database.reader
        if player == _SOLVER.id:
            played = await work_out(deals.played_by_solver, daily.seed, number)
            stored: StoredHand | None = StoredHand(daily.guild, NO_CHANNEL, "daily", played)
        else:
            attempt = await store.attempt_of(sql, daily.id, player)
            stored = await history.find(sql, attempt.table, number) if attempt else None
        if stored is None:
            raise UnknownControl
        people = await self.club.look_up(stored.played.players) | {_SOLVER.id: _SOLVER}
        stored = stored._replace(played=with_own_auto_marks(stored.played, viewer))
        log = list(log_lines(OpenedHand(stored, viewer, people)))
        page_id = partial(control_id, "daily-moves", daily.id, number, page, player)
        back = Button("Back", control_id("daily-deal", daily.id, number, page))
        await update(click, paged_screen(_heading(daily, number), log, page_id, log_page, [back]))


def _heading(daily: Daily, number: int) -> str:
    return f"**Deal {number} of {DEALS}** · {day_name(daily)}"


def _cards(daily: Daily, played: PlayedHand) -> Iterator[str]:
    position = deals.position_in(played.number)
    game = played.record.setup.rules.game
    to_draw = deals.cards_to_draw(daily.seed, played.number)
    yield "Each player had the button." if position else "Each player was the big blind."
    for who, at in (("Player", position), ("Opponent", 1 - position)):
        yield f"> {who}: **{labels(game.ordered(played.record.dealt[at]))}**"
        yield f"> -# To draw: {labels(to_draw[at])} …"
