"""A wallet's balance and its log, as messages."""

from bot.club.bank.wallets import refill_from
from bot.club.club import Club
from bot.store import bank
from bot.store.bank import Line
from bot.store.ledger import Reason
from bot.store.players import Player
from cogs.common.error_replies import REFILL_BUTTON
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import counted, fitting, lines, plain, signed, timestamp

LINES_A_PAGE = 10
_MOST_TABLES_LISTED = 15
_FURTHEST_BACK = 10**9
_WORDS: dict[str, str] = {Reason.GRANT: "granted", Reason.TAKE: "taken"}


async def balance_screen(club: Club, player: Player, is_own: bool) -> Screen:
    reader, settings = club.database.reader, club.settings(player.guild)
    held = await bank.holdings(reader, player)
    whose = "Your" if is_own else f"{plain(player.name)}'s"
    at_tables = [
        f"{chips:,} at the table in <#{club.tables[table].channel}>"
        for table, chips in held.tables.items()
        if table in club.tables
    ]
    if len(at_tables) > _MOST_TABLES_LISTED:
        at_tables = [f"{sum(held.tables.values()):,} at {len(at_tables)} tables"]
    hint, button = "", None
    if is_own and held.total < settings.refill_below and not player.barred:
        if until := await refill_from(reader, settings, player, club.clock.now()):
            hint = f"Your next refill is {timestamp(until)}."
        else:
            button = REFILL_BUTTON
    text = lines(
        f"{whose} wallet holds **{counted(held.wallet, 'chip')}**.",
        *at_tables,
        f"{held.staked:,} in tournament entries" if held.staked else "",
        f"That is **{held.total:,}** in all." if held.total != held.wallet else "",
        hint,
    )
    return Screen(text, rows([button]))


async def log_screen(club: Club, player: Player, skip: int) -> Screen:
    skip = min(max(0, skip), _FURTHEST_BACK)
    back = min(skip, LINES_A_PAGE)
    found = await bank.statement(club.database.reader, player, skip - back, back + LINES_A_PAGE + 1)
    managers = await club.look_up({line.made_by for line in found if line.made_by})
    described = [_describe(line, managers) for line in found]
    # Long reasons make short pages, so the page before is measured too.
    before, onward = fitting(described[:back][::-1]), described[back:]
    shown = fitting(onward[:LINES_A_PAGE])

    def turn(label: str, to: int) -> Button:
        return Button(label, control_id("chips-log", player.id, to))

    newer = turn("Newer", skip - len(before) if before else 0) if skip else None
    older = turn("Older", skip + len(shown)) if len(onward) > len(shown) else None
    text = lines(
        f"**{plain(player.name)}'s wallet**, newest first",
        *(shown or ["Nothing has gone in or out."]),
        "-# Wins and losses at a table show here only in the cash-out. `/history` has each hand.",
    )
    return Screen(text, rows([newer, older]))


def _describe(line: Line, managers: dict[int, Player]) -> str:
    what = _WORDS.get(line.reason, line.reason)
    if line.channel:
        what += f" in <#{line.channel}>"
    if line.made_by in managers:
        what += f" by {plain(managers[line.made_by].name)}"
    if line.note:
        what += f" ({plain(line.note)})"
    return f"{timestamp(line.made_at, 'd')} **{signed(line.amount)}** {what} → {line.balance:,}"
