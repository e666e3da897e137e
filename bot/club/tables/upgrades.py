"""Converting older releases' saved tables, and the parts that nights and tournaments also save."""

import re

from bot.poker.amounts import MAX_CHIPS
from bot.store.formats import Json, rename_fields

# Version 1 saved sentences. These are words that tell them apart.
_HOLDS = {
    "Seats change": "reseating",
    "tournament is paused": "tournament paused",
    "Everyone is sitting out": "all sitting out",
    "Waiting for a hand": "too few players",
}
_WHY_NO_THREADS = {
    "kind of channel": "channel type",
    "** and **": "cannot create or send",
    "Create Public": "cannot create",
    "Send Messages": "cannot send",
    "keep losing": "keep being deleted",
}
_WHY_NOT_SEATED = {"barred": "barred", "your wallet": "short of chips", "no rebuys": "no rebuys"}


def _code_for(sentence: str, codes: dict[str, str], otherwise: str | None) -> str | None:
    found = (code for words, code in codes.items() if words in sentence)
    return next(found, otherwise) if sentence else None


def _numbers_in(sentence: str) -> list[int]:
    return [int(number.replace(",", "")) for number in re.findall(r"-?\d[\d,]*", sentence)]


def table_from_version_1(table: Json) -> None:
    name = table.pop("name")
    table["number"] = int(name.removeprefix("Table ")) if name.startswith("Table ") else 0
    table["is_final"] = name == "Final table"
    table["held"] = _code_for(table["held"], _HOLDS, None)
    for seat in table["seats"]:
        _seat_from_version_1(seat)
        seat["paid_big_blind"] = seat["in_rotation"] and seat["number"] == table["positions"][2]
    for visit in table["visits"].values():
        visit_from_version_1(visit)
    if table["deal"]:
        _hand_from_version_1(table["deal"]["hand"])


def _hand_from_version_1(hand: Json) -> None:
    deck = hand["deck"]
    # Version 1 burned a card when the betting ended, and not when the first player drew.
    is_first_to_draw = hand["drawing"] and hand["actor"] == hand["live"][0]
    if is_first_to_draw and len(deck["burned"]) == hand["street"]:
        deck["stub"].append(deck["burned"].pop())


def _seat_from_version_1(seat: Json) -> None:
    rename_fields(seat, benched="sits_out_next")
    del seat["time_bank_from"]
    # Whoever left in mid-hand was told that their moves would be made for them.
    seat["sitting_out"] |= seat["leaving"]
    if seat["auto"] and seat["auto"][0] == "draw":
        seat["auto"], seat["auto_draw"] = None, seat["selection"]


def visit_from_version_1(visit: Json) -> None:
    sentence = visit["outcome"]
    numbers = _numbers_in(sentence)
    if sentence.startswith("Your night"):
        visit["outcome"] = {"kind": "night", "chips": numbers[0]}
    elif sentence.startswith("You finish"):
        finish, entrants, prize = [*numbers, 0][:3]
        visit["outcome"] = {
            "kind": "tournament",
            "chips": prize,
            "finish": finish,
            "entrants": entrants,
        }
    else:
        visit["outcome"] = {"kind": "cancelled"} if sentence else None


def table_from_version_2(table: Json) -> None:
    complete_visits_and_waiting_list(table, table["options"])


def table_from_version_3(table: Json) -> None:
    """Upgrade a saved table from version 3 of its format to version 4.

    The hands of a mix's current game are now counted upward. Version 3 counted them down, from the
    number of players at the game's first hand. A pending confirmation, and "call any" chosen ahead
    of a turn, no longer exist and are dropped.
    """
    left, mix = table.pop("hands_of_variant_left"), table["options"]["mix"]
    orbit = len(table["seats"])
    hands = {"dealers-choice": 1, "dealers-choice-by-orbit": orbit + 1}.get(mix, orbit)
    table["hands_of_game"] = max(0, hands - left) if left or table["hands_dealt"] else None
    for seat in table["seats"]:
        seat["must_accept_stakes"] = seat["sitting_out"] and bool(table.get("times_raised"))
        # These players are asked again, and lose nothing.
        del seat["confirming"]
        if seat["auto"] and seat["auto"][0] == "callany":
            seat["auto"] = None


def complete_visits_and_waiting_list(table_or_night: Json, options: Json) -> None:
    """Add to a saved table or night what release 0.1.0 did not save.

    That is whether each player had played, and the buy-in that each waiting player would pay.
    """
    for visit in table_or_night["visits"].values():
        visit.setdefault("has_played", True)
        visit.pop("left_at", None)  # a migration has copied it to `last_stacks`
    asked = table_or_night.setdefault("asked", {})
    for player in table_or_night["waiting"]:
        asked.setdefault(str(player), _buy_in(options))


def _buy_in(options: Json) -> int:
    """The buy-in as release 0.2.0 worked it out, whatever later becomes of `TableOptions`."""
    limit, big_bet = options["blinds"], options["big_bet_blinds"] or options["blinds"]
    usual = max(
        50 * limit[1] if betting == "limit" else 100 * big_bet[1]
        for _, betting in options["variants"]
    )
    return int(options["chosen_buy_in"] or min(usual, MAX_CHIPS))


def no_threads_from_version_1(event: Json) -> None:
    event["no_threads"] = _code_for(event["no_threads"], _WHY_NO_THREADS, "refused")


def seat_freed_from_version_1(announcement: Json) -> None:
    sentence = announcement["why_not"]
    reason = _code_for(sentence, _WHY_NOT_SEATED, "other")
    amounts = _numbers_in(sentence) if reason == "short of chips" else []
    price, wallet, *_ = [*amounts, 0, 0]
    announcement["why_not"] = reason and {"reason": reason, "price": price, "wallet": wallet}
