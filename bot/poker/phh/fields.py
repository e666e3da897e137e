"""The fields of a PHH file, checked and turned into the start of a hand."""

import re
import tomllib
from typing import Any, NamedTuple

from bot.errors import Malformed, quoted
from bot.poker.games import LARGEST_HAND, MAX_PLAYERS, Betting, HouseRules, Rules
from bot.poker.phh.variants import VARIANTS, reversed_heads_up
from bot.poker.setup import KILL_MULTIPLE, Setup

MAX_AMOUNT = 10**15

# A key of many dotted parts is refused, since tomllib's memory grows with the square of its length.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+")[ \t]*+){32}""")

_SITE_HISTORY = re.compile(r"(?im)^Seat \d+:|^[\w .*]{0,40}\b(Hand|Game) (#|History)")
_SEE_AN_EXAMPLE = "`tripledraw simulate --players easy,easy --hands 5 --out hands` writes examples."
NO_CENTS = (
    "chips are whole numbers. Multiply every amount in the file by 100, "
    "so that blinds of 0.10 and 0.25 become 10 and 25."
)

Fields = dict[str, Any]


class History(NamedTuple):
    setup: Setup
    actions: list[str]
    players: list[str]
    finishing_stacks: list[float] | None  # as recorded, so perhaps after a rake or a half chip


def read_history(text: str) -> History:
    fields = _load(text)
    game_key, betting = _variant(fields)
    stacks = _amounts(fields, "starting_stacks", least=1)
    count = len(stacks)
    if not 2 <= count <= MAX_PLAYERS:
        raise Malformed(f"A hand has 2 to {MAX_PLAYERS} players; starting_stacks lists {count}.")
    antes = _forced_bets(fields, "antes", count, least=0)
    blinds = _forced_bets(fields, "blinds_or_straddles", count, least=-MAX_AMOUNT)
    limit = betting is Betting.LIMIT
    least_bet = _amount(fields, "small_bet" if limit else "min_bet")
    big_bet = _amount(fields, "big_bet") if limit else None
    if (killer := _killer(fields, blinds, least_bet, big_bet)) is None:
        big_at, third_at = _blind_positions(blinds, least_bet)
        # A negative blind was posted out of position.
        *_, small, big = sorted(max(blind, 0) for p, blind in enumerate(blinds) if p != third_at)
    else:
        # The file has the doubled bets, and the rules have the usual ones.
        big = least_bet = least_bet // KILL_MULTIPLE
        big_bet = big_bet and big_bet // KILL_MULTIPLE
        big_at, third_at = _big_blind_of_kill_pot(blinds, killer, big), None
        small = max((b for p, b in enumerate(blinds) if p not in (big_at, killer)), default=0)
    if any(-blind > big for player, blind in enumerate(blinds) if player != killer):
        raise Malformed("A posted blind in blinds_or_straddles is larger than the big blind.")
    rules = Rules(
        game_key,
        betting,
        small_blind=max(small, 0),
        big_blind=big,
        ante=max(antes),
        big_blind_ante=any(antes) and not _flag(fields, "ante_trimming_status"),
        house=_house_rules(fields, third_blind=third_at is not None),
        recorded_small_bet=least_bet,
        recorded_big_bet=big_bet,
    )
    owed = tuple(map(abs, blinds))
    setup = Setup(rules, tuple(stacks), owed, tuple(antes), big_at, third_at, killer)
    return History(
        setup, _texts(fields, "actions"), _players(fields, count), _finishing_stacks(fields, count)
    )


def _load(text: str) -> Fields:
    if not text.strip():
        raise Malformed("This is not a PHH file: it is empty.")
    if _DEEP_KEY.search(text):
        raise Malformed("This is not a PHH file: it is nested too deeply.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Malformed("This is not a PHH file: it is nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        if _SITE_HISTORY.search(text):
            raise Malformed(
                "This is not a PHH file: it looks like a poker site's own history, which cannot be "
                f"replayed. Write the hand out as PHH, one hand to a file. {_SEE_AN_EXAMPLE}"
            ) from None
        reason = str(error)[-120:]
        raise Malformed(
            f"This is not a PHH file, which is written in TOML: {reason}. {_SEE_AN_EXAMPLE}"
        ) from None
    except ValueError:
        raise Malformed("This is not a PHH file: a number in it is far too long.") from None


def _variant(fields: Fields) -> tuple[str, Betting]:
    if "variant" not in fields:
        if any(isinstance(hand, dict) and "variant" in hand for hand in fields.values()):
            raise Malformed("This is a collection of hands. Give each hand a file of its own.")
        raise Malformed(f"This is not a PHH file: it has no variant field. {_SEE_AN_EXAMPLE}")
    variant = fields["variant"]
    if not isinstance(variant, str):
        raise Malformed('variant must be text, such as "F2L3D".')
    if (code := variant.strip().upper()) not in VARIANTS:
        raise Malformed(
            f"The variant {quoted(variant)} is not one of our games: {', '.join(VARIANTS)}."
        )
    return VARIANTS[code]


def _required(fields: Fields, name: str) -> Any:
    if name not in fields:
        raise Malformed(f"The {name} field is missing.")
    return fields[name]


def _list(fields: Fields, name: str) -> list[Any]:
    values = _required(fields, name)
    if not isinstance(values, list):
        raise Malformed(f"{name} must be a list, in square brackets.")
    return values


def _whole(value: Any, name: str, least: int, most: int = MAX_AMOUNT) -> int:
    if type(value) is float and 0 < value % 1 < 1 and not name.startswith("_"):
        raise Malformed(f"{name} has {value}, but {NO_CENTS}")
    if not (type(value) is int or (type(value) is float and value.is_integer())):
        raise Malformed(f"{name} takes only whole numbers, without quotation marks.")
    if value < least:
        raise Malformed(f"{name} takes nothing below {least:,}.")
    if value > most:
        raise Malformed(f"{name} takes nothing above {most:,}.")
    return int(value)


def _amount(fields: Fields, name: str) -> int:
    return _whole(_required(fields, name), name, least=1)


def _amounts(fields: Fields, name: str, least: int) -> list[int]:
    return [_whole(value, name, least) for value in _list(fields, name)]


def _forced_bets(fields: Fields, name: str, count: int, least: int) -> list[int]:
    """Each player's ante or blind, by position, from the PHH field called `name`.

    As in PokerKit, a single number applies to everyone, and a short list is padded with zeros.
    """
    if not isinstance(_required(fields, name), list):
        return [_whole(fields[name], name, least)] * count
    amounts = _amounts(fields, name, least)
    if len(amounts) > count:
        raise Malformed(f"{name} lists {len(amounts)} amounts for {count} players.")
    return reversed_heads_up(amounts + [0] * (count - len(amounts)))


def _blind_positions(blinds: list[int], least_bet: int) -> tuple[int, int | None]:
    """The positions of the big blind and of the third blind, if there is one.

    Any other straddle is treated as the big blind.
    """
    count = len(blinds)
    last = max(range(count), key=lambda p: (blinds[p], -p if count == 2 else p))
    # Only the least bet tells [10, 20, 0] with a dead small blind from two ordinary blinds.
    if count > 2 and last in (1, 2) and blinds[last - 1 : last + 1] == [least_bet, 2 * least_bet]:
        return last - 1, last
    return last, None


def _killer(fields: Fields, blinds: list[int], small_bet: int, big_bet: int | None) -> int | None:
    """The position of the player who posts the kill blind, or None if this is not a kill pot."""
    if "_kill" not in fields:
        return None
    killer = _whole(fields["_kill"], "_kill", 1, len(blinds)) - 1
    if big_bet is None:
        raise Malformed("Only a limit game has kill pots, so leave out _kill.")
    if small_bet % KILL_MULTIPLE or big_bet % KILL_MULTIPLE:
        raise Malformed("In a kill pot, small_bet and big_bet are twice the usual bets.")
    others = [blind for player, blind in enumerate(blinds) if player != killer]
    if abs(blinds[killer]) != small_bet or max(others) > small_bet // KILL_MULTIPLE:
        raise Malformed(
            f"_kill names p{killer + 1}, who must post {small_bet:,}, the small bet. "
            "No other blind can be more than half of that."
        )
    return killer


def _big_blind_of_kill_pot(blinds: list[int], killer: int, big_blind: int) -> int:
    """The big blind's position in a kill pot, found from the blinds that a PHH file lists.

    The kill blind is listed as a negative amount, unless it replaces the big blind.
    """
    if len(blinds) == 2:
        return 0
    if blinds[killer] > 0 and killer == 1:
        return killer
    return max((p for p, blind in enumerate(blinds) if blind == big_blind), default=killer)


def _flag(fields: Fields, name: str) -> bool:
    value = fields.get(name, False)
    if not isinstance(value, bool):
        raise Malformed(f"{name} must be true or false.")
    return value


def _house_rules(fields: Fields, third_blind: bool) -> HouseRules:
    raises = fields.get("_max_raises")
    return HouseRules(
        max_raises=None if raises is None else _whole(raises, "_max_raises", least=1),
        uncapped_heads_up=_flag(fields, "_uncapped_heads_up"),
        no_limp=_flag(fields, "_no_limp"),
        max_draw=_whole(fields.get("_max_draw", LARGEST_HAND), "_max_draw", 1, LARGEST_HAND),
        third_blind=third_blind,
        kill="_kill" in fields,
        wheel_bonus=_flag(fields, "_wheel_bonus"),
    )


def _texts(fields: Fields, name: str) -> list[str]:
    values = _list(fields, name)
    if not all(isinstance(value, str) for value in values):
        raise Malformed(f"Each entry of {name} must be text, in quotation marks.")
    return values


def _players(fields: Fields, count: int) -> list[str]:
    names = _texts(fields, "players") if "players" in fields else [""] * count
    if len(names) != count:
        raise Malformed(f"players lists {len(names)} names for {count} players.")
    return [name.strip() or f"p{number}" for number, name in enumerate(names, start=1)]


def _finishing_stacks(fields: Fields, count: int) -> list[float] | None:
    if "finishing_stacks" not in fields:
        return None
    stacks = _list(fields, "finishing_stacks")
    if len(stacks) != count or not all(
        type(stack) in (int, float) and abs(stack) <= MAX_AMOUNT * count for stack in stacks
    ):
        raise Malformed(f"finishing_stacks must list an amount for each of {count} players.")
    return stacks
