"""Putting wallets back to the starting chips after a season, and undoing that."""

from bot.club.core.change import Change
from bot.store import bank, last_stacks, ledger
from bot.store.bank import Holdings
from bot.store.ledger import Reason
from bot.store.standings import holdings
from bot.store.standings.seasons import Season

_NOT_FROM_PLAY = (
    Reason.GRANT,
    Reason.TAKE,
    Reason.REFILL,
    Reason.CORRECTION,
    Reason.CORRECTION_UNDONE,
)


async def reset_wallets(change: Change, season: Season, held: dict[int, Holdings]) -> None:
    """Leave everyone as if they had been given the starting chips when the season ended."""
    assert season.resets_to is not None
    sql, guild, last_transfer = change.sql, season.guild, season.last_transfer
    won = await holdings.won_after(sql, guild, season.id)
    issued = await bank.received_after(sql, guild, last_transfer, _NOT_FROM_PLAY)
    starting_chips = await bank.received_after(sql, guild, last_transfer, [Reason.STARTING_CHIPS])
    amounts = {}
    for player, own in held.items():
        start = starting_chips.get(player, season.resets_to)
        amounts[player] = max(0, start + won.get(player, 0) + issued.get(player, 0)) - own.total
    # This reset counts every chip, also those that an earlier one has yet to collect.
    for earlier in change.all(Season):
        if earlier.guild == guild and earlier.owed:
            change.draft(Season, earlier.id).owed = {}
    await _apply(change, season, amounts, held, Reason.SEASON_RESET)
    # Nobody can be asked to bring back winnings that the reset has taken.
    await last_stacks.clear(sql, guild)


async def undo_reset(change: Change, season: Season) -> bool:
    """Give back what the reset took, and take back what it gave. Return whether it moved chips."""
    moved = await holdings.moved_by_reset(change.sql, season)
    held = await bank.all_holdings(change.sql, season.guild)
    amounts = {player: -chips for player, chips in moved.items() if player in held}
    await _apply(change, season, amounts, held, Reason.RESET_UNDONE)
    season.last_transfer = await bank.last_transfer(change.sql)
    return any(amounts.values())


async def _apply(
    change: Change,
    season: Season,
    amounts: dict[int, int],
    held: dict[int, Holdings],
    reason: Reason,
) -> None:
    """Add these signed amounts of chips to the players' wallets.

    If a wallet holds too little for a deduction, the rest is recorded in `season.owed`.
    """
    paid = {player: max(chips, -held[player].wallet) for player, chips in amounts.items()}
    season.owed = {p: paid[p] - amounts[p] for p in paid if paid[p] > amounts[p]}
    await _post(change, season, paid, reason)


async def collect_owed(change: Change) -> None:
    """Take the chips that players still owe from a wallet reset, as their chips return from play.

    A reset cannot take chips that are in play. This runs before every commit.
    """
    for season in change.all(Season):
        if season.owed and await bank.has_transfer_this_second(
            change.sql, season.guild, change.now
        ):
            await _collect(change, change.draft(Season, season.id))


async def _collect(change: Change, season: Season) -> None:
    sql, taken, still_owed = change.sql, {}, {}
    for player, owed in season.owed.items():
        own = await bank.holdings(sql, await change.player(player))
        issued = await bank.received_after(
            sql, season.guild, season.last_transfer, _NOT_FROM_PLAY, player
        )
        chips = min(owed, max(0, own.wallet - max(0, issued.get(player, 0))))
        taken[player] = -chips
        # With no chips left in play, the rest of the debt is cancelled.
        if own.in_play and chips < owed:
            still_owed[player] = owed - chips
    season.owed = still_owed
    reason = Reason.SEASON_RESET if season.finalized_at else Reason.RESET_UNDONE
    await _post(change, season, taken, reason)


async def _post(change: Change, season: Season, chips: dict[int, int], reason: Reason) -> None:
    if any(chips.values()):
        amounts = {ledger.wallet(player): amount for player, amount in chips.items()}
        amounts[ledger.ISSUER] = -sum(chips.values())
        key = f"reset:{season.id}:{await bank.last_transfer(change.sql)}"
        await ledger.post(change.sql, season.guild, amounts, reason, key, change.now)
