"""Kill pots and the wheel bonus, in words."""

from collections.abc import Iterator

from bot.club.tables.options import Mix
from bot.club.tables.view import TableView
from bot.poker.games import Rules
from bot.poker.kills import BIG_BETS_IN_A_SCOOP_THAT_KILLS
from bot.poker.setup import KILL_MULTIPLE
from bot.poker.showdown import WHEEL_BONUS_BIG_BLINDS
from bot.store.hands import PlayedHand
from cogs.tables.wording import Names, kill_stakes


def kill_line(view: TableView, names: Names) -> str:
    """A line about the kill pot in play, the one that is next, or who is one win from a kill."""
    hand, run = view.hand, view.run
    if hand and (killer := hand.setup.killer) is not None:
        name = names(view.players[killer])
        return f"🔥 **Kill pot,** by {name}: bets are {kill_stakes(hand.rules)}."
    if run is None:
        return ""
    if not run.kills:
        return f"-# {names(run.player)} has won 1 of the 2 hands for a kill."
    unless = "" if view.options.mix is Mix.NONE else ", unless the game changes"
    if any(seat.sitting_out for seat in view.seats if seat.player == run.player):
        unless = ", if dealt in"
    return f"🔥 **{names(run.player)} kills the next pot,** at {kill_stakes(view.rules)}{unless}."


def bonus_line(played: PlayedHand, names: Names, viewer: int | None) -> str:
    """Who collects a wheel bonus, and what the viewer paid. `viewer` is a position."""
    result = played.record.result
    if not result.wheels:
        return ""
    winners = " and ".join(f"**{names(played.players[p])}**" for p, _ in result.wheels)
    verb = "collects" if len(result.wheels) == 1 else "share"
    line = f"🎡 {winners} {verb} a wheel bonus of {result.whole_bonus:,}."
    paid = 0 if viewer is None else -result.bonus_of(viewer)
    return f"{line} You paid {paid:,}." if paid > 0 else line


def explained(rules: Rules) -> Iterator[str]:
    """A line each on kill pots and the wheel bonus, where they apply, for the Rules button."""
    if rules.has_kill:
        how = "win two hands in a row, the second with a bet called,"
        if rules.game.is_split:
            how = f"win all of a pot of {BIG_BETS_IN_A_SCOOP_THAT_KILLS * rules.big_bet:,} or more,"
        blind = KILL_MULTIPLE * rules.big_blind
        yield f"-# **Kill:** {how} and you post {blind:,} next hand, which is {kill_stakes(rules)}."
    if rules.has_wheel_bonus:
        bonus, best = WHEEL_BONUS_BIG_BLINDS * rules.big_blind, rules.game.main_ranking.wheel
        yield f"-# **Wheel bonus:** win with {best}, and everyone dealt in pays you {bonus:,}."
