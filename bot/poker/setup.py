"""The stacks, blinds and antes with which a hand starts.

Players are numbered from the button's left.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.poker.games import Rules

KILL_MULTIPLE = 2


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules
    stacks: tuple[int, ...]
    blinds: tuple[int, ...]  # what each player owes, whatever their stack
    antes: tuple[int, ...]
    big_blind_at: int
    third_blind_at: int | None = None
    killer: int | None = None  # who posts the kill blind; `rules` still has the usual stakes

    @property
    def stakes_multiple(self) -> int:
        """What the usual bets are multiplied by in this hand: 2 in a kill pot, and otherwise 1."""
        return 1 if self.killer is None else KILL_MULTIPLE

    def bet_size(self, street: int) -> int:
        """At limit, this round's bet, doubled in a kill pot. Otherwise, the minimum bet."""
        return self.rules.bet_size(street) * self.stakes_multiple

    @property
    def last_blind_at(self) -> int:
        """The position of any third blind, or else the big blind. Betting starts on its left."""
        return self.big_blind_at if self.third_blind_at is None else self.third_blind_at

    @property
    def first_bet(self) -> int:
        """The bet to match before anyone raises, even when its blind is posted short."""
        return self.rules.big_blind * (self.stakes_multiple if self.third_blind_at is None else 2)


def seat_players(
    rules: Rules,
    stacks: Sequence[int],
    dead_small_blind: bool = False,
    posting: Collection[int] = (),
    killer: int | None = None,
) -> Setup:
    """Make a hand's `Setup`, by assigning the blinds and antes to players with these stacks.

    The positions in `posting` owe a live big blind for having missed one. `killer` is the position
    that posts the kill blind, if any.
    """
    players = range(len(stacks))
    heads_up = len(stacks) == 2
    big = 0 if heads_up or dead_small_blind else 1
    blinds = [0] * len(stacks)
    if heads_up or not dead_small_blind:
        blinds[1 - big] = rules.small_blind
    for player in (big, *posting):
        blinds[player] = rules.big_blind
    third = big + 1 if rules.house.third_blind and not heads_up and killer is None else None
    if third is not None:
        blinds[third] = 2 * rules.big_blind
    if killer is not None:
        blinds[killer] = KILL_MULTIPLE * rules.big_blind
    antes = [rules.ante if p == big or not rules.big_blind_ante else 0 for p in players]
    return Setup(rules, tuple(stacks), tuple(blinds), tuple(antes), big, third, killer)
