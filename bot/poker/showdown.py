"""Who shows, and who takes each pot."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.poker.cards import Cards, high_first
from bot.poker.hand import Hand
from bot.poker.ranking import Ranking

_UNRANKED = 1 << 30
_BEST_SCORE = 1
WHEEL_BONUS_BIG_BLINDS = 2


class Award(NamedTuple):
    player: int
    chips: int
    ranking: Ranking | None  # None when nobody contested the pot


class Pot(NamedTuple):
    amount: int
    contenders: tuple[int, ...]
    awards: tuple[Award, ...]


class Shown(NamedTuple):
    player: int
    cards: Cards  # empty for a hand mucked unseen


@dataclass(frozen=True, slots=True)
class Result:
    """How a hand ended, as everyone sees it: the pots' winners, the shown hands and the stacks."""

    pots: tuple[Pot, ...]  # main pot first
    showdown: tuple[Shown, ...]  # in order of showing; empty when the hand was won unopposed
    stacks: tuple[int, ...]  # after any wheel bonus
    wheels: tuple[Shown, ...] = ()  # those that collect the bonus, which everyone sees
    bonus: tuple[int, ...] = ()  # what each player collected, or paid if negative

    @property
    def whole_bonus(self) -> int:
        return sum(chips for chips in self.bonus if chips > 0)

    @property
    def stacks_before_bonus(self) -> tuple[int, ...]:
        return tuple(stack - self.bonus_of(player) for player, stack in enumerate(self.stacks))

    def bonus_of(self, player: int) -> int:
        return self.bonus[player] if self.bonus else 0

    def won_by(self, player: int) -> int:
        """The chips that the player won from the pots, not counting any wheel bonus."""
        return sum(a.chips for pot in self.pots for a in pot.awards if a.player == player)


def shares(amount: int, ways: int) -> list[int]:
    """Split chips evenly into `ways` shares. Any odd chips go to the first shares, one each."""
    each, odd = divmod(amount, ways)
    return [each + (taker < odd) for taker in range(ways)]


def settle(hand: Hand, conceded: Collection[int] = ()) -> Result:
    """Award the pots of a finished hand.

    A hand history can have unknown cards. Known hands beat unknown ones, and both beat the hands of
    the players in `conceded`.
    """
    assert hand.is_over
    rankings, contested = hand.setup.rules.game.rankings, len(hand.live) > 1
    scores = {
        player: _scores(hand.cards[player], rankings, player in conceded)
        for player in hand.live
        if contested
    }
    pots = tuple(
        Pot(amount, contenders, tuple(_awards(amount, contenders, rankings, scores)))
        for amount, contenders in _pots(hand)
    )
    stacks = list(hand.stacks)
    for pot in pots:
        for award in pot.awards:
            stacks[award.player] += award.chips
    result = Result(pots, tuple(_showdown(hand, scores)) if contested else (), tuple(stacks))
    return _with_wheel_bonus(result, hand) if hand.setup.rules.has_wheel_bonus else result


def _with_wheel_bonus(result: Result, hand: Hand) -> Result:
    rules = hand.setup.rules
    winners = {award.player for pot in result.pots for award in pot.awards}
    held = [Shown(player, high_first(hand.cards[player])) for player in sorted(winners)]
    score = rules.game.main_ranking.of
    wheels = tuple(
        each for each in held if min(each.cards) >= 0 and score(each.cards) == _BEST_SCORE
    )
    if not wheels:
        return result
    collecting, owed = [each.player for each in wheels], WHEEL_BONUS_BIG_BLINDS * rules.big_blind
    bonus = [0 if p in collecting else -min(owed, stack) for p, stack in enumerate(result.stacks)]
    for player, chips in zip(collecting, shares(-sum(bonus), len(collecting)), strict=True):
        bonus[player] = chips
    stacks = tuple(stack + chips for stack, chips in zip(result.stacks, bonus, strict=True))
    return replace(result, stacks=stacks, wheels=wheels, bonus=tuple(bonus))


def _scores(cards: Cards, rankings: Sequence[Ranking], conceded: bool) -> list[int]:
    if conceded or min(cards) < 0:
        return [_UNRANKED + conceded] * len(rankings)
    return [ranking.of(cards) for ranking in rankings]


def _pots(hand: Hand) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each pot's amount and the players who can win it, main pot first."""
    levels = sorted({hand.paid[player] for player in hand.live})
    taken = 0
    for level in levels:
        # Blinds that were posted and folded can reach above every live player.
        reach = max(hand.paid) if level == levels[-1] else level
        total = hand.dead_chips + sum([min(paid, reach) for paid in hand.paid])
        yield total - taken, tuple([p for p in hand.live if hand.paid[p] >= level])
        taken = total


def _awards(
    amount: int,
    contenders: Sequence[int],
    rankings: Sequence[Ranking],
    scores: dict[int, list[int]],
) -> Iterator[Award]:
    if len(contenders) == 1:
        yield Award(contenders[0], amount, None)
        return
    for half, part in enumerate(shares(amount, len(rankings))):
        best = min(scores[player][half] for player in contenders)
        winners = [player for player in contenders if scores[player][half] == best]
        for player, chips in zip(winners, shares(part, len(winners)), strict=True):
            yield Award(player, chips, rankings[half])


def _showdown(hand: Hand, scores: dict[int, list[int]]) -> Iterator[Shown]:
    """What each player shows, in turn. A beaten hand is mucked unless someone is all-in."""
    live, aggressor = hand.live, hand.round.aggressor
    first = live.index(aggressor) if aggressor in live else 0
    all_show = any(not hand.stacks[player] for player in live)
    best = scores[live[first]]
    for player in live[first:] + live[:first]:
        score = scores[player]
        shows = all_show or any(mine <= top for mine, top in zip(score, best, strict=True))
        best = list(map(min, score, best))
        # The cards are sorted, since their order in the hand tells which cards were drawn.
        yield Shown(player, high_first(hand.cards[player]) if shows else ())
