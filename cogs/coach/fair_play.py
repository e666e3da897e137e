"""The rule that nobody gets odds, hints or coaching while in a hand that is not practice."""

from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.club.tables.state import Chips


def check_may_have_help(club: Club, user: int, what: str) -> None:
    """Refuse if the user is in a hand that is not practice, or has daily deals to finish.

    `what` names the help that they asked for, and is used in the refusal. Every server is checked,
    since a practice hand elsewhere can be made to match a real one.
    """
    playing_for = {
        table.chips
        for table in club.tables.values()
        for seat in table.seats
        if club.player(seat.player).user == user
        and (table.chips is Chips.DAILY or table.is_live(seat.player))
    }
    if Chips.DAILY in playing_for:
        raise Refusal(
            f"{what} waits until you have finished your daily deals. "
            "`/daily` brings them back, with a **Give up** button."
        )
    if playing_for - {Chips.PRACTICE}:
        raise Refusal(f"You are in a hand that counts. {what} waits until your hand is over.")
