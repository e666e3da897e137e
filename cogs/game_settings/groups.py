"""Which settings share a form, and the presets."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.club.tables.options import Mix, TableOptions
from bot.club.tournaments.terms import PRESETS
from bot.poker.games import GAMES, NAMED_MIXES
from cogs.common.text import counted
from cogs.game_settings import table_settings as table
from cogs.game_settings import tournament_settings as tournament
from cogs.game_settings.setting import Setting, Values


class Group(NamedTuple):
    title: str
    settings: tuple[Setting, ...]  # a form holds five


class Preset(NamedTuple):
    label: str
    fields: Mapping[str, str]  # as they would be typed


_GAME = Group("Game", (tournament.FORMAT, table.GAME, table.BETTING, table.GAMES_OF_A_MIX))
_SEATS_AND_PACE = (table.SEATS, table.NIGHT_SEATS, table.CLOCK, table.PAUSE)
_HOUSE_RULES = Group("House rules", table.HOUSE_RULES)
_RING_GROUPS = {
    "game": _GAME,
    "stakes": Group(
        "Stakes",
        (table.STAKES, table.BIG_BET_BLINDS, table.SMALL_BLIND, table.ANTE, table.ANTE_POSTED_BY),
    ),
    "buy-in": Group("Buy-in", (table.BUY_IN, table.MAX_REBUYS)),
    "table": Group("Table", _SEATS_AND_PACE),
    "rules": _HOUSE_RULES,
    "kill": Group("Kill, bonus", table.KILL_AND_BONUS),
}
_TOURNAMENT_GROUPS = {
    "game": _GAME,
    "entry": Group("Entry", tournament.ENTRY),
    "levels": Group("Levels", (*tournament.LENGTH, tournament.BIG_BLIND_ANTE)),
    "table": Group("Table", (*_SEATS_AND_PACE, tournament.COUNTS)),
    "rules": _HOUSE_RULES,
}


def _pace(name: str, clock: int, pause: int) -> Preset:
    return Preset(f"{name}: {clock} s a turn", {"clock": str(clock), "pause": str(pause)})


def _mix(name: str) -> Preset:
    games = ", ".join(GAMES[key].title for key in NAMED_MIXES[name])
    label = f"{name} mix: {games}" if len(NAMED_MIXES[name]) < len(GAMES) else "Mix of all games"
    return Preset(label, {"game": Mix.ROTATION, "games": name, "betting": ""})


_SHARED_PRESETS = {
    "quick": _pace("Quick", 20, 2),
    "usual-pace": _pace("Usual pace", TableOptions().clock, TableOptions().pause),
    "relaxed": _pace("Relaxed", 180, 8),
    **{f"mix-{number}": _mix(name) for number, name in enumerate(NAMED_MIXES)},
}
_RING_PRESETS = _SHARED_PRESETS | {
    "choice": Preset(
        "Dealer's choice of all games",
        {"game": Mix.DEALERS_CHOICE, "games": "All games", "betting": ""},
    ),
    "big-pots": Preset("Third blind, and no limping", {"third_blind": "on", "no_limp": "on"}),
    "lively": Preset("Kill pots, and a wheel bonus", {"kill": "on", "wheel_bonus": "on"}),
}
_TOURNAMENT_PRESETS = {
    **{
        speed.value: Preset(
            f"{speed.capitalize()}: about {counted(minutes // 60, 'hour')}, {stack:,} chips",
            {"hours": str(minutes // 60), "stack": ""},
        )
        for speed, (minutes, stack) in PRESETS.items()
    },
    "freezeout": Preset("Freezeout: no re-entry", {"reentries": "0"}),
    "winner": Preset("Winner takes all", {"payouts": "winner takes all"}),
    **_SHARED_PRESETS,
}


def groups_for(values: Values, is_manager: bool = True) -> dict[str, Group]:
    """The groups of settings by key, each holding only those that apply and the asker may see."""

    def is_offered(setting: Setting) -> bool:
        return bool(setting.applies(values)) and (is_manager or not setting.is_for_managers)

    groups = _TOURNAMENT_GROUPS if values.tournament else _RING_GROUPS
    return {
        key: Group(title, offered)
        for key, (title, settings) in groups.items()
        if (offered := tuple(filter(is_offered, settings)))
    }


def settings_for(values: Values, is_manager: bool = True) -> dict[str, Setting]:
    groups = groups_for(values, is_manager).values()
    return {setting.name: setting for group in groups for setting in group.settings}


def presets_for(values: Values) -> dict[str, Preset]:
    return _TOURNAMENT_PRESETS if values.tournament else _RING_PRESETS
