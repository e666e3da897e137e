"""`tripledraw simulate`: computer players against each other."""

import math
import random
import re
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import Malformed, UserError, quoted
from bot.progress import progress

if TYPE_CHECKING:
    from bot.computer.choices import Player
    from bot.poker.games import Rules
    from bot.poker.record import Record

MAX_HANDS = 100_000_000
BIG_BLINDS_EACH = 100
EXEC = "exec:"
# A command runs to the next comma outside quotation marks.
_PLAYER = re.compile(rf"""{EXEC}(?:"[^"]*"|'[^']*'|[^,])*|[^\s,]+""")


@dataclass(slots=True)
class Tally:
    """One player's winnings, as running sums so that memory does not grow with the hands."""

    hands: int = 0
    net: int = 0
    squares: int = 0

    def add(self, chips: int) -> None:
        self.hands += 1
        self.net += chips
        self.squares += chips * chips

    @property
    def mean(self) -> float:
        return self.net / self.hands

    @property
    def standard_error(self) -> float | None:
        hands = self.hands
        if hands < 2:
            return None
        return math.sqrt((hands * self.squares - self.net**2) / (hands - 1)) / hands


def simulate(
    players: Annotated[
        str,
        typer.Option(
            metavar="A,B,...",
            help="2 to 7 of random, caller, raiser, easy, strong, or exec:COMMAND for an outside "
            "program; repeats allowed.",
        ),
    ],
    game: Annotated[
        str, typer.Option(help="A game's key, such as single-draw, badugi or five-card-draw.")
    ] = "triple-draw",
    betting: Annotated[
        str | None, typer.Option(help="limit, pot-limit or no-limit; by default the game's own.")
    ] = None,
    hands: Annotated[str, typer.Option(metavar="N", help="How many hands to play.")] = "1000",
    seed: Annotated[int | None, typer.Option(help="The same seed plays the same hands.")] = None,
    stacks: Annotated[
        str | None,
        typer.Option(
            metavar="N,N,...", help="Each player's chips, or one amount for all; by default 1000."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each hand here as a .phh file.")
    ] = None,
) -> None:
    """Play computer players at blinds 5/10. Stacks reset each hand and the button moves."""
    try:
        rules, names, count = _rules(game, betting), _names(players), _hand_count(hands)
        chips = _stacks(stacks, len(names), BIG_BLINDS_EACH * rules.big_blind)
    except UserError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(2) from None
    seed = random.randrange(10**9) if seed is None else seed
    try:
        with _started(names) as seated:
            tallies = _run(rules, seated, _labels(names), chips, count, seed, out)
    except OSError as error:
        raise UserError(f"Cannot write hands to {out}: {error.strerror}.") from None
    typer.echo(
        f"{count:,} hand{'' if count == 1 else 's'} of {rules.betting} {rules.game.title}, "
        f"blinds {rules.small_blind}/{rules.big_blind}, seed {seed}"
    )
    typer.echo("\n".join(_results(_labels(names), tallies, rules.big_blind)))


def _choose(text: str, choices: Sequence[str], what: str) -> str:
    """The choice that the text names, whatever its case and separators.

    If it names none, the error calls the thing that is being chosen `what`.
    """
    choice = "-".join(text.lower().replace("_", " ").split())
    if choice not in choices:
        raise Malformed(f"There is no {what} {quoted(text)}. Choose from {', '.join(choices)}.")
    return choice


def _rules(game: str, betting: str | None) -> "Rules":
    from bot.poker.games import GAMES, Betting, Rules

    key = _choose(game, list(GAMES), "game")
    if betting is None:
        return Rules(key, GAMES[key].betting)
    return Rules(key, Betting(_choose(betting, list(Betting), "betting")))


def _names(text: str) -> list[str]:
    from bot.computer.players import PLAYERS
    from bot.poker.games import MAX_PLAYERS

    names = [
        name.strip()
        if name.startswith(EXEC)
        else _choose(name, [*PLAYERS, f"{EXEC}COMMAND"], "player")
        for name in _PLAYER.findall(text)
    ]
    if EXEC in names:
        raise Malformed(f'{EXEC} takes a command, as in --players "strong,{EXEC}python player.py".')
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise Malformed(f"--players takes 2 to {MAX_PLAYERS} names, such as easy,caller.")
    return names


def _hand_count(text: str) -> int:
    from bot.poker.amounts import parse_amount

    try:
        if count := parse_amount(text, MAX_HANDS):
            return count
    except Malformed:
        pass
    raise Malformed(f"--hands takes a whole number from 1 to {MAX_HANDS:,}.")


def _stacks(text: str | None, players: int, default: int) -> list[int]:
    from bot.poker.amounts import parse_amount

    words = [str(default)] if text is None else text.replace(",", " ").split()
    if any(word.startswith("0") for word in words):
        raise Malformed("--stacks takes amounts above 0, with commas only between them: 1000,500.")
    if len(words) not in (1, players):
        raise Malformed(f"--stacks takes one amount, or one for each of the {players} players.")
    amounts = [parse_amount(word) for word in words]
    if not all(amounts):
        raise Malformed("--stacks takes amounts above 0.")
    return amounts * (players // len(amounts))


def _labels(names: Sequence[str]) -> list[str]:
    """A label for each player. Players of one kind are numbered by their place in the list."""
    kinds = [name.partition(":")[0] for name in names]
    return [
        f"{kind} {position}" if kinds.count(kind) > 1 else kind
        for position, kind in enumerate(kinds, start=1)
    ]


@contextmanager
def _started(names: Sequence[str]) -> Iterator[list["Player"]]:
    """Yield a player for each name, starting an outside program for each `exec:` name.

    The programs are ended when the block exits, even on Ctrl+C or SIGTERM.
    """
    from bot.computer.outside import OutsidePlayer
    from bot.computer.players import PLAYERS

    with ExitStack() as stack:
        previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, previous)
        yield [
            stack.enter_context(closing(OutsidePlayer(name.removeprefix(EXEC).strip())))
            if name.startswith(EXEC)
            else PLAYERS[name]
            for name in names
        ]


def _hands(
    rules: "Rules", players: Sequence["Player"], stacks: Sequence[int], count: int, seed: int
) -> Iterator[tuple[list[int], "Record"]]:
    """Play the hands, and yield each with the index in `players` of whoever had each position."""
    from bot.computer.match import IllegalChoice, play_hand
    from bot.computer.outside import OutsidePlayer
    from bot.poker.record import Record
    from bot.poker.setup import seat_players

    rng, size = random.Random(seed), len(players)
    orders = [[(first + position) % size for position in range(size)] for first in range(size)]
    setups = [seat_players(rules, [stacks[who] for who in order]) for order in orders]
    for number in range(count):
        order, setup = orders[number % size], setups[number % size]
        try:
            hand = play_hand(setup, [players[who] for who in order], rng)
        except IllegalChoice as error:
            if isinstance(player := players[order[error.position]], OutsidePlayer):
                raise player.bad_answer(str(error)) from None
            raise
        yield order, Record.of(hand)


def _run(
    rules: "Rules",
    players: Sequence["Player"],
    labels: Sequence[str],
    stacks: Sequence[int],
    count: int,
    seed: int,
    out: Path | None,
) -> list[Tally]:
    """Play the hands, write them to `out` if it is given, and return each player's tally."""
    from bot.poker.phh import write_phh

    if out:
        out.mkdir(parents=True, exist_ok=True)
    tallies = [Tally() for _ in players]
    with progress("Playing") as show:
        for number, (order, record) in enumerate(_hands(rules, players, stacks, count, seed), 1):
            for position, who in enumerate(order):
                tallies[who].add(record.net(position))
            if out:
                text = write_phh(record, [labels[who] for who in order], hand=number)
                (out / f"hand-{number:0{len(str(count))}}.phh").write_text(text, encoding="utf-8")
            show(number, count)
    return tallies


def _results(labels: Sequence[str], tallies: Sequence[Tally], big_blind: int) -> Iterator[str]:
    row, per_hundred = "{:<10}{:>16}{:>20}{:>18}".format, 100 / big_blind
    yield row("Player", "Chips won", "Big blinds per 100", "Standard error")
    for label, tally in zip(labels, tallies, strict=True):
        error = tally.standard_error
        spread = "unknown" if error is None else f"± {error * per_hundred:,.1f}"
        yield row(label, f"{tally.net:+,}", f"{tally.mean * per_hundred:+,.1f}", spread)
