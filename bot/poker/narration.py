"""The public events of a hand in plain words. Each phrase follows a player's name."""

from bot.poker.moves import Action, Kind

DRAW_ORDINALS = ("first", "second", "third")


def describe(action: Action) -> str:
    """The action in words, such as "raises to 20", "calls 7, all-in" or "stands pat"."""
    if action.kind is Kind.DRAW:
        return f"draws {action.drawn}" if action.drawn else "stands pat"
    phrase = {
        Kind.FOLD: "folds",
        Kind.CHECK: "checks",
        Kind.CALL: "calls {chips:,}",
        Kind.BET: "bets {to:,}",
        Kind.RAISE: "raises to {to:,}",
        Kind.ANTE: "antes {chips:,}",
        Kind.BLIND: "posts {chips:,}",
        Kind.RETURN: "takes back {chips:,}",
    }[action.kind].format(chips=abs(action.chips), to=action.to)
    return f"{phrase}, all-in" if action.all_in else phrase


def street_name(street: int, draws: int) -> str:
    """A round's heading, such as "Before the draw" or "Second draw". The game has `draws` draws."""
    if not street:
        return "Before the draw"
    return "The draw" if draws == 1 else f"{DRAW_ORDINALS[street - 1].title()} draw"


def pot_name(index: int, pots: int) -> str:
    """The name of one of `pots` pots, such as "the pot", "the main pot" or "side pot 2"."""
    if not index:
        return "the pot" if pots == 1 else "the main pot"
    return "the side pot" if pots == 2 else f"side pot {index}"
