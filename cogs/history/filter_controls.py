"""The filters of /history: their wording, their menus, and how a control's id carries them."""

import discord

from bot.club.history.filters import ANY_POT, HandFilter, parse_least_pot
from bot.poker.games import GAMES
from bot.store.pots import PotSize
from cogs.common.screens import Menu, UnknownControl, control_id
from cogs.common.text import counted

_ANY_GAME = "any"
_OFFERED_POTS = (
    *(PotSize(big_blinds=size) for size in (10, 20, 50, 100)),
    *(PotSize(chips=size) for size in (100, 500, 1_000, 5_000)),
)


def filter_id(route: str, wanted: HandFilter, *arguments: int) -> str:
    """The id of a control that carries this filter in four arguments, which `read_filter` reads."""
    game, pot = wanted.game or _ANY_GAME, _pot_code(wanted.least_pot)
    return control_id(route, wanted.mine, game, wanted.opponent or 0, pot, *arguments)


def read_filter(mine: bool, game: str, opponent: int, pot: str) -> HandFilter:
    if game != _ANY_GAME and game not in GAMES:
        raise UnknownControl
    return HandFilter(mine, game if game in GAMES else None, opponent or None, parse_least_pot(pot))


def _pot_code(size: PotSize) -> str:
    return f"{size.big_blinds}bb" if size.big_blinds else str(size.chips)


def pots_in_words(least: PotSize) -> str:
    if least.big_blinds:
        return f"Pots of {counted(least.big_blinds, 'big blind')} or more"
    return f"Pots of {counted(least.chips, 'chip')} or more" if least.chips else "Any size of pot"


def filter_menus(wanted: HandFilter) -> list[Menu]:
    games = ("Any game", _ANY_GAME), *((game.title, key) for key, game in GAMES.items())
    sizes = sorted({ANY_POT, *_OFFERED_POTS, wanted.least_pot})
    opponent = "Another opponent…" if wanted.opponent else "Any opponent"
    return [
        Menu("Game…", filter_id("hands-game", wanted), games, chosen=(wanted.game or _ANY_GAME,)),
        Menu(opponent, filter_id("hands-opponent", wanted), picks=discord.ui.UserSelect),
        Menu(
            "Size of pot…",
            filter_id("hands-pot", wanted),
            tuple((pots_in_words(size), _pot_code(size)) for size in sizes),
            chosen=(_pot_code(wanted.least_pot),),
        ),
    ]
