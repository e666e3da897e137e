"""Each setting of a table: its game, stakes, seats, pace and house rules."""

from dataclasses import replace

from bot.club.tables.mixes import parse_mix
from bot.club.tables.options import LEAST_CLOCK, Mix, TableOptions
from bot.poker.amounts import parse_amount, parse_stakes
from bot.poker.games import (
    DEFAULT_MIX,
    GAMES,
    LARGEST_HAND,
    MAX_PLAYERS,
    NAMED_MIXES,
    Betting,
    HouseRules,
)
from cogs.game_settings.setting import (
    DEFAULT_CHOICE,
    SECONDS,
    Between,
    OwnerKind,
    Setting,
    Values,
    is_on,
    numbers,
    on_or_off,
)

MIX_WORDS = {
    Mix.ROTATION: "a new game each orbit",
    Mix.DEALERS_CHOICE: "dealer's choice each hand",
    Mix.DEALERS_CHOICE_BY_ORBIT: "dealer's choice each orbit",
}


def _game(values: Values) -> str:
    table = values.table
    return table.variants[0].game if table.mix is Mix.NONE else table.mix


def _betting(values: Values) -> Betting | None:
    """The betting structure chosen for all the table's games, or None if each has its own."""
    variants = values.table.variants
    used = {variant.betting for variant in variants}
    is_own = all(variant.betting is GAMES[variant.game].betting for variant in variants)
    return None if is_own or len(used) > 1 else used.pop()


def _bettings(values: Values) -> str:
    return " and ".join(dict.fromkeys(v.betting for v in values.table.variants)).capitalize()


def _games(values: Values) -> str | None:
    table, betting = values.table, _betting(values)
    if table.mix is Mix.NONE:
        return None
    for name in NAMED_MIXES:
        if parse_mix(name, betting) == table.variants:
            return name
    titles = []
    for variant in table.variants:
        game = GAMES[variant.game]
        is_implied = betting or variant.betting is game.betting
        titles.append(game.title if is_implied else f"{variant.betting} {game.title}")
    return ", ".join(titles)


def _stakes(values: Values) -> str:
    table = values.table
    if values.has_limit:
        return f"{table.blinds.big:,}/{2 * table.blinds.big:,}"
    return _big_bet_blinds(values)


def _big_bet_blinds(values: Values) -> str:
    small, big = values.table.big_bet_blinds or values.table.blinds
    return f"{small:,}/{big:,}"


def _small_blind(values: Values) -> int | None:
    small, big = values.table.blinds
    return None if small == big // 2 else small


# `TableRequest` takes these as typed. They are read here too, so that an error names its field.
def _checked_amount(text: str) -> str:
    parse_amount(text)
    return text


def _checked_stakes(text: str) -> str:
    parse_stakes(text)
    return text


def _is_ring_night(values: Values) -> bool:
    return values.kind is OwnerKind.NIGHT and not values.tournament


GAME = Setting(
    "game",
    "Game",
    _game,
    hint="The game, or a mix",
    choices={game.key: game.title for game in GAMES.values()}
    | {mix.value: f"Mix: {words}" for mix, words in MIX_WORDS.items()},
)
BETTING = Setting(
    "betting",
    "Betting",
    _betting,
    hint="Limit, pot-limit or no-limit",
    choices={DEFAULT_CHOICE: "The game's own"} | {b.value: b.capitalize() for b in Betting},
    default=_bettings,
    kept_with=("game", "games"),
)
GAMES_OF_A_MIX = Setting(
    "games",
    "Games of a mix",
    _games,
    hint=f"{', '.join(NAMED_MIXES)}, or a list: triple draw, no-limit single draw",
    default=lambda values: "" if values.table.mix is Mix.NONE else DEFAULT_MIX,
    max_length=400,
)
STAKES = Setting(
    "stakes",
    "Stakes",
    _stakes,
    _checked_stakes,
    "Such as 10/20: the bets at limit, else the blinds",
)
BIG_BET_BLINDS = Setting(
    "blinds",
    "Pot-limit and no-limit blinds",
    lambda values: values.table.big_bet_blinds and _big_bet_blinds(values),
    _checked_stakes,
    "If not the same as the limit games' blinds",
    default=_big_bet_blinds,
    phrase="pot-limit and no-limit blinds {}",
    applies=lambda values: values.has_limit and values.has_big_bet,
    kept_with=("stakes",),
)
SMALL_BLIND = Setting(
    "small_blind",
    "Small blind",
    _small_blind,
    _checked_amount,
    "If not half the big blind; 0 for none",
    default=lambda values: values.table.blinds.small,
    phrase="small blind {}",
    phrases={"": "", "0": "no small blind"},
    applies=lambda values: values.has_limit,
    kept_with=("stakes",),
)
ANTE = Setting(
    "ante",
    "Ante",
    lambda values: values.table.ante or None,
    _checked_amount,
    default=lambda _: "none",
    phrase="ante {}",
    phrases={"": "no ante"},
    kept_with=("stakes", "big_blind_ante"),
)
ANTE_POSTED_BY = Setting(
    "big_blind_ante",
    "Ante posted by",
    lambda values: values.table.big_blind_ante,
    is_on,
    "The big blind's ante is one big blind, unless you say",
    {"off": "Each player", "on": "The big blind"},
    phrases={"off": "", "on": "the big blind posts it"},
)
SEATS = Setting(
    "seats",
    "Seats",
    lambda values: values.table.seats,
    Between(2, MAX_PLAYERS, "seats|players"),
    "Seats at a table",
    phrase="{} seats",
    phrases={"": "seats for {}"},
    applies=lambda values: not _is_ring_night(values),
)
_USUAL_SEATS = TableOptions().seats
NIGHT_SEATS = replace(
    SEATS,
    read=lambda values: (
        values.table.seats
        if values.has_chosen_seats or values.table.seats != _USUAL_SEATS
        else None
    ),
    default=lambda _: f"{_USUAL_SEATS}, or {MAX_PLAYERS} if {MAX_PLAYERS} come",
    applies=_is_ring_night,
)
CLOCK = Setting(
    "clock",
    "Seconds a turn",
    lambda values: values.table.clock,
    Between(1, 900, SECONDS),
    f"Seconds a turn; under {LEAST_CLOCK} only at a practice table",
    phrase="{} s a turn",
)
PAUSE = Setting(
    "pause",
    "Seconds between hands",
    lambda values: values.table.pause,
    Between(0, 600, SECONDS),
    phrase="{} s between hands",
)
BUY_IN = Setting(
    "buy_in",
    "Buy-in",
    lambda values: values.table.chosen_buy_in,
    _checked_amount,
    "Chips that Join buys",
    default=lambda values: replace(values.table, chosen_buy_in=None).buy_in,
)
MAX_REBUYS = Setting(
    "max_rebuys",
    "Rebuys",
    lambda values: values.table.max_rebuys,
    Between(0, 100, "rebuys?"),
    "The most for each player",
    default=lambda _: "no cap",
    takes_none=True,
    phrase="at most {} rebuys",
    phrases={"": "any number of rebuys", "0": "no rebuys", "1": "one rebuy"},
    applies=lambda values: not values.table.practice,
)
HOUSE_RULES = (
    on_or_off(
        "third_blind",
        "Third blind",
        lambda values: values.table.house.third_blind,
        "Twice the big blind, from the player on its left",
    ),
    on_or_off(
        "no_limp",
        "No limping",
        lambda values: values.table.house.no_limp,
        "The first player in must raise",
    ),
    Setting(
        "max_raises",
        "Raises a round",
        lambda values: values.table.house.max_raises,
        int,
        "At limit, after the bet",
        numbers(3, 4, 6),
        phrase="{} raises a round",
        phrases={str(HouseRules().max_raises): ""},
        applies=lambda values: values.has_limit,
    ),
    on_or_off(
        "uncapped_heads_up",
        "No cap heads-up",
        lambda values: values.table.house.uncapped_heads_up,
        "In a limit round that starts with two players",
        applies=lambda values: values.has_limit,
    ),
    Setting(
        "max_draw",
        "Most cards a draw",
        lambda values: values.table.house.max_draw,
        int,
        choices=numbers(*range(3, LARGEST_HAND + 1)),
        phrase="draw at most {}",
        phrases={str(LARGEST_HAND): ""},
    ),
)
KILL_AND_BONUS = (
    on_or_off(
        "kill",
        "Kill pots",
        lambda values: values.table.house.kill,
        "Win two hands in a row, or scoop a big split pot, and the next hand's bets double",
        applies=lambda values: values.has_limit,
    ),
    on_or_off(
        "wheel_bonus",
        "Wheel bonus",
        lambda values: values.table.house.wheel_bonus,
        "Win with the best possible low, and everyone dealt in pays you two big blinds",
        applies=lambda values: values.has_lowball,
    ),
)
