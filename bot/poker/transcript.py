"""A whole hand written out in lines of plain text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.poker.cards import Cards, labels
from bot.poker.games import Betting
from bot.poker.moves import Kind
from bot.poker.narration import describe, pot_name, street_name
from bot.poker.record import Record
from bot.poker.setup import Setup


def transcript(record: Record, players: Sequence[str]) -> Iterator[str]:
    """Yield the hand's story as lines of text, with the events indented under headings.

    Every card that the record holds is named, even those never shown.
    """
    yield _title(record.setup, players)
    for name, stack, cards in zip(players, record.setup.stacks, record.dealt, strict=True):
        yield f"  {name} starts with {stack:,} and is dealt {_sorted(cards, record)}"
    yield from _play(record, players)
    yield "Showdown" if record.result.showdown else "Result"
    yield from _shows(record, players)
    yield from _awards(record, players)
    yield "Finishing stacks"
    ends = record.result.stacks_before_bonus
    for name, start, end in zip(players, record.setup.stacks, ends, strict=True):
        yield f"  {name} {end:,}" + (f" ({end - start:+,})" if end != start else "")
    if record.result.whole_bonus:
        yield "Wheel bonus, which those stacks leave out"
        for name, chips in zip(players, record.result.bonus, strict=True):
            if chips:
                yield f"  {name} {'collects' if chips > 0 else 'pays'} {abs(chips):,}"


def _sorted(cards: Cards, record: Record) -> str:
    return labels(record.setup.rules.game.ordered(cards))


def _title(setup: Setup, players: Sequence[str]) -> str:
    rules = setup.rules
    game = f"{rules.betting.capitalize()} {rules.game.title}"
    if rules.betting is Betting.LIMIT:
        times = setup.stakes_multiple
        kill = "" if setup.killer is None else f", a kill pot by {players[setup.killer]}"
        return f"{game}, {times * rules.small_bet:,}/{times * rules.big_bet:,}{kill}"
    third_blind = "" if setup.third_blind_at is None else f"/{setup.first_bet:,}"
    return f"{game}, blinds {rules.small_blind:,}/{rules.big_blind:,}{third_blind}"


def _play(record: Record, players: Sequence[str]) -> Iterator[str]:
    swaps = iter(record.swaps)
    for street, actions in groupby(record.log, lambda action: action.street):
        yield street_name(street, record.setup.rules.game.draws)
        for action in actions:
            line = f"  {players[action.player]} {describe(action)}"
            if action.kind is Kind.DRAW:
                _, thrown, served = next(swaps)
                if max(thrown + served, default=-1) >= 0:
                    line += f": throws {_sorted(thrown, record)}, gets {_sorted(served, record)}"
            yield line


def _shows(record: Record, players: Sequence[str]) -> Iterator[str]:
    for player, cards in (record.result.showdown or record.result.wheels) + record.volunteered:
        if cards:
            names = "; ".join(r.full_name(cards) for r in record.setup.rules.game.rankings)
            yield f"  {players[player]} shows {_sorted(cards, record)} ({names})"
        else:
            yield f"  {players[player]} mucks"
    for player, cards in record.partly_shown:
        yield f"  {players[player]} shows only {_sorted(cards, record)}"
    for player, by_draw in record.discards_shown:
        thrown = ", then ".join(_sorted(cards, record) for cards in by_draw)
        yield f"  {players[player]} shows what they threw: {thrown}"


def _awards(record: Record, players: Sequence[str]) -> Iterator[str]:
    pots = record.result.pots
    shown = record.shown
    for index, pot in enumerate(pots):
        for player, chips, ranking in pot.awards:
            line = f"  {players[player]} wins {chips:,} from {pot_name(index, len(pots))}"
            if ranking and player in shown:
                line += f" with {ranking.short_name(shown[player])}"
            yield line
