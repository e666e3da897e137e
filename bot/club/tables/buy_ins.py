"""How many chips a seat or a rebuy takes. It is never more than the player asked for."""

from math import ceil

from bot.club.core.errors import Refusal
from bot.club.tables.options import TableOptions
from bot.store.last_stacks import Funds

# For this long, winnings that were taken off a table must come back to any table in its channel.
RETURN_SECONDS = 60 * 60


class ShortOfChips(Refusal):
    """The wallet cannot pay for a seat or a rebuy; a refill may help."""

    def __init__(self, price: int, wallet: int) -> None:
        held = f"has {wallet:,}" if wallet else "is empty"
        super().__init__(f"That takes {price:,} chips, and your wallet {held}.")
        self.price, self.wallet = price, wallet


class ShortOfLastStack(Refusal):
    """Raised when a player tries to rejoin with fewer chips than they recently left with."""

    def __init__(self, funds: Funds, now: float, remedy: str) -> None:
        minutes = ceil(_seconds_left(funds, now) / 60)
        super().__init__(
            f"You left with {funds.left_with:,} chips, so for {minutes} more "
            f"{'minute' if minutes == 1 else 'minutes'} you must return with at least that. "
            f"{remedy}"
        )
        self.price, self.wallet = funds.left_with, funds.wallet


def _seconds_left(funds: Funds, now: float) -> float:
    """For how many more seconds the player may rejoin only with the stack that they left with."""
    # A date in the future was saved while the system clock was wrong.
    if funds.left_at > now + RETURN_SECONDS:
        return 0
    return max(0, funds.left_at + RETURN_SECONDS - now)


def _must_bring(funds: Funds, now: float) -> int:
    return funds.left_with if _seconds_left(funds, now) else 0


def asked_for(options: TableOptions, funds: Funds, now: float, amount: int | None) -> int:
    """The chips that a player who joins is asking to sit down with.

    This is `amount`, which is refused if it is out of range. With no amount it is the table's
    buy-in, or the stack that they recently left with if that is larger.
    """
    last_stack = _must_bring(funds, now)
    if amount is None:
        return max(options.buy_in, last_stack)
    if amount < last_stack:
        raise ShortOfLastStack(funds, now, "`Join` brings it.")
    least, most = max(options.least_buy_in, last_stack), max(options.largest_buy_in, last_stack)
    _require_between(least, amount, most)
    return amount


def for_seat(options: TableOptions, funds: Funds, now: float, asked: int) -> int:
    """The chips that the player sits down with: `asked`, or their whole wallet if that is less.

    Raises a Refusal if the wallet holds too little to sit down.
    """
    wallet = funds.wallet
    if wallet < _must_bring(funds, now):
        raise ShortOfLastStack(funds, now, f"Your wallet has {wallet:,}.")
    if wallet < options.least_buy_in:
        raise ShortOfChips(asked, wallet)
    return min(asked, wallet)


def for_rebuy(options: TableOptions, held: int, amount: int | None, full: int, wallet: int) -> int:
    """The chips that a rebuy adds to a stack of `held` chips.

    With no `amount`, it brings the stack as near to `full` chips as the wallet allows.
    """
    least, most = max(1, options.least_buy_in - held), options.largest_buy_in - held
    if most < least:
        raise Refusal(f"You have {held:,}, and can buy up to {options.largest_buy_in:,} here.")
    if amount is None and held >= full:
        raise Refusal(
            f"You already have a full buy-in. `/poker rebuy` takes an amount to {most:,}."
        )
    if amount is not None:
        _require_between(least, amount, most)
    wanted = amount or full - held
    if wallet < (amount or least):
        raise ShortOfChips(wanted, wallet)
    return min(wanted, wallet)


def _require_between(least: int, amount: int, most: int) -> None:
    if not least <= amount <= most:
        raise Refusal(f"You can buy between {least:,} and {most:,} chips here.")
