"""Taps by position, each judged by what it did. A check gives the faults that it found."""

import re
from typing import NamedTuple

from bot.club.tables.state import Auto, AutoKind
from bot.poker.moves import UNCHOSEN, Kind
from tests.demo.phone_table import LONGER_THAN_THE_GUARD
from tests.demo.table_states import STATES, reach

# The first of these meets the old buttons. The later ones are further apart than a double tap, so
# that the guard cannot ignore one for following another.
SECOND_TAP_SECONDS = (0.12, 0.3, 1.1, 1.95)
MESSAGES = {"a line of chat": "nh", "several lines": "nice hand\nwho deals?\nback in five"}
MENTION = "a mention"
_KINDS = {"All-in": "raise", "Bet": "raise", "Stand": "draw"}
_WAITING = {AutoKind.CHECK_FOLD: "fold"}


class Choices(NamedTuple):
    """All that the player's taps have done."""

    played: tuple[str, ...]  # in this hand, or else in the last
    bet: Auto | None
    draw: tuple | None
    public: tuple[int, ...]  # what else the table could notice


def _choices(table):
    state, seat = table.room.table, table.seat
    log = state.deal.hand.log if state.deal else state.last.record.log
    position = (state.deal or state.last).players.index(seat.player)
    own = [each for each in log if each.player == position and each.kind not in UNCHOSEN]
    has_shown = bool(state.last and state.last.record.showing_by_choice)
    posts = sum(not each.only_for for each in table.me.sees(table.room.channel))
    flags = seat.leaving, seat.sitting_out, seat.sits_out_next, has_shown, len(state.seats), posts
    return Choices(tuple(map(_name, own)), seat.auto, seat.auto_draw, flags)


def _name(action):
    if action.kind in (Kind.BET, Kind.RAISE):
        return f"raise {action.to}"
    return f"draw {action.drawn}" if action.kind is Kind.DRAW else action.kind.value


async def tap(table, button):
    """Give the label that was hit, and the move that was played, set to wait or taken back."""
    before = _choices(table)
    hit = await table.tap(button)
    after = _choices(table)
    if after.played != before.played:
        return hit, after.played[-1]
    if after.bet and after.bet != before.bet:
        return hit, _WAITING.get(after.bet.kind, after.bet.kind.value)
    if after.draw is not None and after.draw != before.draw:
        return hit, f"draw {len(after.draw)}"
    if after.public != before.public:
        return hit, "something public"
    return hit, "take back" if after != before and hit.startswith("Take back") else ""


def meaning(label):
    """The move that a label names, in the words of `tap`, or nothing."""
    if label.startswith("Take back"):
        return "take back"
    word = label.split()[0]
    kind, number = _KINDS.get(word, word.lower()), re.search(r" ([\d,]+)", label)
    if kind == "draw":
        return f"draw {number[1] if number else 0}"
    if kind == "raise":
        return f"raise {number[1].replace(',', '')}" if number else ""
    return kind if kind in ("fold", "check", "call") else ""


def is_aimed(button, done):
    """A raise that waits has no amount yet."""
    return bool(done) and done in (meaning(button.label), meaning(button.label).partition(" ")[0])


async def second_taps(table, betting, state, label, is_alerted=False):
    """The others answer at once, so that the player's next turn, or hand, meets the later taps."""
    shown = await reach(table, betting, state)
    if is_alerted:
        await table.wait_for_alert()
        await table.room.wait(LONGER_THAN_THE_GUARD)
        shown = await table.show()
    button, faults = shown.button(label), []
    hit, done = await tap(table, button)
    if not is_aimed(button, done) and label != "All-in":
        faults.append(f"the first tap hit {hit!r} and did {done!r}")
    waited = 0
    for seconds in SECOND_TAP_SECONDS:
        await table.room.wait(seconds - waited)
        if waited:
            await table.show()
        hit, done = await tap(table, button)
        # If one of the later taps brought up a question, its answer is no longer a second tap.
        if done and (label == "All-in" or not hit.endswith("confirm")):
            faults.append(f"a tap {seconds} s later hit {hit!r} and did {done!r}")
        if not waited:
            await table.play_others(STATES[state].reply)
        waited = seconds
    return faults


async def crossing_tap(table, betting, state, label, bet, is_turn_shown):
    """The turn arrives, after this bet by the others, just before the tap does."""
    button = (await reach(table, betting, state)).button(label)
    price = table.room.table.deal.hand.round.price
    await table.play_others(bet)
    hand = table.room.table.deal.hand
    is_same_price = price == hand.round.price or bet != "raise"
    must_count = is_same_price or label.startswith(("Fold", "Stand pat", "Draw"))
    if is_turn_shown:
        await table.show()
    await table.room.wait(0.2)
    hit, done = await tap(table, button)
    if label == "Fold" and not hand.legal().call:
        # With nothing to call, Fold checks, and on the turn it is disabled.
        return [] if done == ("check" if hit else "") else [f"it hit {hit!r} and did {done!r}"]
    if must_count:
        return [] if is_aimed(button, done) else [f"it hit {hit!r} and did {done!r}"]
    if done:
        return [f"at another price, it hit {hit!r} and did {done!r}"]
    is_explained = "⚠️" in (await table.show()).text
    return [] if is_explained or not hit else [f"it hit {hit!r}, and nothing says why not"]


class Shifted(NamedTuple):
    faults: list[str]
    # It hit a call, raise or draw on the turn. The bot receives the same tap from a player who
    # aimed there, and must take theirs.
    hit_a_move_of_the_turn: str = ""


def is_taken_at_once(table, label):
    """Whether this is a check, call, raise or draw, on the turn for it."""
    kind = meaning(label).partition(" ")[0] if label else ""
    kinds = ["draw"] if table.room.table.deal.hand.drawing else ["check", "call", "raise"]
    return table.is_my_turn and kind in kinds


async def _land(table, message):
    await (table.wait_for_alert() if message == MENTION else table.say(MESSAGES[message]))
    await table.room.wait(0.3)
    return await table.show()


async def shifted_tap(table, betting, state, label, message):
    """The player aims, a message lands below, and their thumb comes down where it was going."""
    button = (await reach(table, betting, state)).button(label)
    shown = await _land(table, message)
    at_once = [each.label for each in shown.buttons if is_taken_at_once(table, each.label)]
    hit, done = await tap(table, button)
    if done in ("", "take back") or is_aimed(button, done):
        return Shifted([])
    if hit in at_once:
        return Shifted([], hit)
    return Shifted([f"it hit {hit!r} and did {done!r}"])


async def tap_after_deletion(table, betting, state, label):
    """A message below goes, as another player's mention does. The thumb lands on a higher row."""
    await reach(table, betting, state)
    below = await table.say(MESSAGES["several lines"])
    await table.room.wait(LONGER_THAN_THE_GUARD)
    button = (await table.show()).button(label)
    await table.delete(below)
    await table.room.wait(0.3)
    await table.show()
    hit, done = await tap(table, button)
    return [] if done in ("", "take back") else [f"it hit {hit!r} and did {done!r}"]


async def aimed_tap(table, betting, state, label, message):
    """A message lands below, and the player follows the button to its new place."""
    await reach(table, betting, state)
    button = (await _land(table, message)).button(label)
    hit, done = await tap(table, button)
    return [] if is_aimed(button, done) else [f"it hit {hit!r} and did {done!r}"]
