"""Chips that the server gives or takes back: refills, and managers' grants and deductions."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.servers.settings import ServerSettings, settings_of
from bot.club.tables.seating import refuse_if_barred
from bot.store import bank, forgotten, ledger
from bot.store.ledger import Reason
from bot.store.players import Player
from bot.store.sql import Sql

MAX_REASON = 200
# A day can have 51 hours after a change of time zone. A longer wait comes from a refill that was
# made while the date was wrong.
_LONGEST_WAIT = 52 * 60 * 60


class AlreadyRefilled(Refusal):
    def __init__(self, until: int, before_being_forgotten: bool) -> None:
        super().__init__(
            "Before you were forgotten, you had today's refill or too many chips for one."
            if before_being_forgotten
            else "You have had today's refill."
        )
        self.until = until


async def refill_from(sql: Sql, settings: ServerSettings, player: Player, now: float) -> int:
    """The timestamp of the midnight from which the player may next refill, or 0 for no wait."""
    latest = await bank.last_refill(sql, player)
    if latest is None:
        forgotten_person = await forgotten.find(sql, player.guild, player.user or 0)
        until = forgotten_person.refill_from if forgotten_person else 0
    else:
        until = settings.end_of_day(latest)
    return until if now < until <= now + _LONGEST_WAIT else 0


async def refill_from_once_forgotten(change: Change, player: Player) -> int:
    """The timestamp from which a person who asks to be forgotten may next refill, or 0.

    It is saved for `refill_from` to return afterwards. A person who now has too many chips for a
    refill must not get one today by giving up their wallet.
    """
    settings = settings_of(change, player.guild)
    if (await bank.holdings(change.sql, player)).total >= settings.refill_below:
        return settings.end_of_day(change.now)
    return await refill_from(change.sql, settings, player, change.now)


async def _refill_amount(sql: Sql, settings: ServerSettings, player: Player, now: float) -> int:
    """The chips that a refill would add. A Refusal says why there would be none."""
    refuse_if_barred(player)
    if not settings.refill_to:
        raise Refusal("This server has no refills. A manager can give chips with `/chips grant`.")
    held = await bank.holdings(sql, player)
    if held.total >= settings.refill_below:
        counting = f", counting {held.in_play:,} in play" if held.in_play else ""
        raise Refusal(
            f"A refill is for players with fewer than {settings.refill_below:,} chips. "
            f"You have {held.total:,}{counting}."
        )
    if until := await refill_from(sql, settings, player, now):
        raise AlreadyRefilled(until, await bank.last_refill(sql, player) is None)
    return settings.refill_to - held.total


async def can_refill(sql: Sql, settings: ServerSettings, player: Player, now: float) -> bool:
    try:
        await _refill_amount(sql, settings, player, now)
    except Refusal:
        return False
    return True


async def refill(change: Change, player: Player) -> int:
    """Top a nearly broke player up to the server's `refill_to` chips. Return the chips added."""
    chips = await _refill_amount(change.sql, settings_of(change, player.guild), player, change.now)
    key = bank.refill_key(player, change.now)
    await change.transfer(
        player.guild, ledger.ISSUER, ledger.wallet(player.id), chips, Reason.REFILL, key
    )
    return chips


async def correct(
    change: Change, manager: Player, player: Player, chips: int, why: str, request: int
) -> int:
    """Grant chips, or take them if `chips` is negative, and return the wallet's new balance.

    `request` is an id for the manager's command, so that a repeat moves the chips only once.
    """
    assert manager.guild == player.guild
    note, wallet = " ".join(why.split()), ledger.wallet(player.id)
    if not chips:
        raise Refusal("The amount must be at least 1 chip.")
    if not note:
        raise Refusal("Give a reason. The player sees it in `/chips log`.")
    held = await bank.holdings(change.sql, player)
    if held.wallet + chips < 0:
        in_play = " Chips in play cannot be taken." if held.in_play else ""
        raise Refusal(f"Their wallet holds only {held.wallet:,}.{in_play}")
    reason = Reason.GRANT if chips > 0 else Reason.TAKE
    await change.transfer(
        player.guild, ledger.ISSUER, wallet, chips, reason, f"{reason}:{request}", note, manager.id
    )
    return await ledger.balance(change.sql, player.guild, wallet)
