"""A finished hand as PHH text, and the actions of a hand in play."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import tomli_w

from bot.poker.cards import UNKNOWN, Cards, code
from bot.poker.games import Betting, Rules
from bot.poker.moves import Action, Kind, Swap
from bot.poker.phh.variants import CODES, reversed_heads_up
from bot.poker.record import Record
from bot.poker.setup import Setup
from bot.poker.view import View


def write_phh(record: Record, players: Sequence[str], **extra_fields: Any) -> str:
    """The hand as PHH text, with every card that the record holds, even those never shown.

    `extra_fields` are added as PHH fields, except those that are None.
    """
    setup, rules = record.setup, record.setup.rules
    fields = {
        "variant": CODES[rules.game_key, rules.betting],
        "ante_trimming_status": not rules.big_blind_ante,
        "antes": reversed_heads_up(setup.antes),
        "blinds_or_straddles": reversed_heads_up(_signed_blinds(setup)),
        **_bet_sizes(setup),
        "starting_stacks": list(setup.stacks),
        "actions": [*_play(record.dealt, record.log, record.swaps), *_shows(record)],
        "players": list(players),
        "finishing_stacks": list(record.result.stacks_before_bonus),
        **_house_rules(rules),
        **({} if setup.killer is None else {"_kill": setup.killer + 1}),
        **{name: value for name, value in extra_fields.items() if value is not None},
    }
    # TOML tables go last, since later keys would become part of them.
    names = sorted(fields, key=lambda name: isinstance(fields[name], dict))
    return "".join(_field(name, fields[name]) for name in names)


def actions_seen_in(view: View) -> list[str]:
    """The hand's actions so far in PHH notation, with `??` for every card but the viewer's own."""
    held = set(view.cards)
    for swap in reversed(view.swaps):
        held = held.difference(swap.served).union(swap.thrown)
    game = view.rules.game
    own_swaps = iter(view.swaps)
    dealt = [
        game.ordered(held) if player == view.me else (UNKNOWN,) * game.hand_size
        for player in range(len(view.stacks))
    ]
    swaps = [
        next(own_swaps)
        if draw.player == view.me
        else Swap(draw.player, (UNKNOWN,) * draw.drawn, (UNKNOWN,) * draw.drawn)
        for draw in view.log
        if draw.kind is Kind.DRAW
    ]
    return list(_play(dealt, view.log, swaps, view.street if view.drawing else None))


def _field(name: str, value: Any) -> str:
    # tomli-w would give each number a line of its own.
    if isinstance(value, list) and name.isidentifier() and all(type(n) is int for n in value):
        return f"{name} = {value}\n"
    return tomli_w.dumps({name: value})


def _signed_blinds(setup: Setup) -> list[int]:
    """The blinds, negative where they were posted out of position.

    That is how PHH marks a blind that has no effect on who acts first.
    """
    big = setup.big_blind_at
    rules = setup.rules
    return [
        blind
        if player in (big, setup.third_blind_at)
        or blind < rules.big_blind
        or (player < big and blind == rules.small_blind)
        else -blind
        for player, blind in enumerate(setup.blinds)
    ]


def _bet_sizes(setup: Setup) -> dict[str, int]:
    rules, times = setup.rules, setup.stakes_multiple
    if rules.betting is Betting.LIMIT:
        return {"small_bet": times * rules.small_bet, "big_bet": times * rules.big_bet}
    return {"min_bet": rules.small_bet}


def _house_rules(rules: Rules) -> dict[str, int]:
    house = rules.house
    limit = rules.betting is Betting.LIMIT
    fields = {
        "_max_raises": limit and house.max_raises,
        "_uncapped_heads_up": limit and house.uncapped_heads_up,
        "_no_limp": house.no_limp,
        "_max_draw": house.max_draw < rules.game.hand_size and house.max_draw,
        "_wheel_bonus": rules.has_wheel_bonus,
    }
    return {name: value for name, value in fields.items() if value}


def _play(
    dealt: Sequence[Cards],
    log: Sequence[Action],
    swaps: Iterable[Swap],
    unfinished_draw: int | None = None,
) -> Iterator[str]:
    """The hand's actions in PHH notation, from the deal to the last bet.

    No replacement cards are dealt for the draw numbered `unfinished_draw`.
    """
    for player, cards in enumerate(dealt):
        yield f"d dh p{player + 1} {code(cards)}"
    swaps = iter(swaps)
    # PokerKit takes every discard of a draw before it deals.
    deals: list[str] = []
    street = 0
    for action in log:
        name = f"p{action.player + 1}"
        kind = action.kind
        if kind is not Kind.DRAW or action.street != street:
            yield from deals
            deals = []
            street = action.street
        if kind is Kind.DRAW:
            _, thrown, served = next(swaps)
            yield f"{name} sd {code(thrown)}".rstrip()
            if served:
                deals.append(f"d dh {name} {code(served)}")
        elif kind is Kind.FOLD:
            yield f"{name} f"
        elif kind is Kind.CHECK or kind is Kind.CALL:
            yield f"{name} cc"
        elif kind is Kind.BET or kind is Kind.RAISE:
            yield f"{name} cbr {action.to}"
    if street != unfinished_draw:
        yield from deals


def _shows(record: Record) -> Iterator[str]:
    shown = record.shown
    for player, _ in record.result.showdown:
        yield f"p{player + 1} sm {code(shown.pop(player, ()))}".rstrip()
    for player, cards in shown.items():
        if player in record.result.pots[0].contenders:
            yield f"p{player + 1} sm {code(cards)}"
        else:
            # PokerKit lets no folded hand be shown.
            yield f"# p{player + 1} shows {code(cards)}"
    # PHH has no action for discards that are shown, and a partial `sm` would stand for a muck.
    for player, cards in record.partly_shown:
        yield f"# p{player + 1} shows {code(cards)}"
    for player, by_draw in record.discards_shown:
        yield f"# p{player + 1} shows discards {' '.join(map(code, by_draw))}"
