"""Each pair of players' record against each other, by session and game."""

from collections.abc import Iterator, Mapping
from heapq import nlargest
from itertools import combinations
from typing import NamedTuple, TypeAlias

from bot.store.hands import PlayedHand
from bot.store.sql import Sql, Transaction
from bot.store.standings.tallies import Span, sessions_in

Pair: TypeAlias = tuple[int, int]  # of players, the lower id first

ADD = (
    "INSERT INTO matchups VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
    " SET pots = pots + excluded.pots, won = won + excluded.won, lost = lost + excluded.lost"
)


class Matchup(NamedTuple):
    """One player's record against another: the pots both played, and the chips won and lost."""

    pots: int = 0  # that both had chips in
    won: int = 0
    lost: int = 0

    @property
    def net(self) -> int:
        return self.won - self.lost


def shared_losses(nets: Mapping[int, int]) -> dict[tuple[int, int], int]:
    """The chips that each winner took from each loser, by winner and loser.

    Each loss is shared among the winners in proportion to their gains. The shares add up to every
    loss and to every gain, and each is within a chip of the exact one.
    """
    gains = {player: net for player, net in nets.items() if net > 0}
    losses = {player: -net for player, net in nets.items() if net < 0}
    total = sum(gains.values())
    shares = {(w, loser): gains[w] * losses[loser] // total for w in gains for loser in losses}
    owed = {w: gains[w] - sum(shares[w, loser] for loser in losses) for w in gains}
    for loser, loss in losses.items():
        odd_chips = loss - sum(shares[winner, loser] for winner in gains)
        # Paying those who are owed most always leaves a way to pay the others.
        for winner in nlargest(odd_chips, owed, key=owed.__getitem__):
            shares[winner, loser] += 1
            owed[winner] -= 1
    return shares


def of_hand(hand: PlayedHand) -> Iterator[tuple[Pair, Matchup]]:
    """What this hand adds to each pair's record, as the player with the lower id sees it.

    A wheel bonus is among the chips that are won and lost, but is in no pot.
    """
    record, result = hand.record, hand.record.result
    nets = {player: record.net(position) for position, player in enumerate(hand.players)}
    in_pot = {
        player
        for position, player in enumerate(hand.players)
        # Someone who splits a pot can get back just what they put in.
        if nets[player] != result.bonus_of(position) or result.won_by(position)
    }
    shares = shared_losses(nets)
    for pair in combinations(sorted(nets), 2):
        gain = Matchup(in_pot.issuperset(pair), shares.get(pair, 0), shares.get(pair[::-1], 0))
        if any(gain):
            yield pair, gain


async def add(sql: Transaction, session: int, hand: PlayedHand) -> None:
    game = hand.record.setup.rules.game_key
    await sql.run_many(ADD, [(session, *pair, game, *gain) for pair, gain in of_hand(hand)])


async def between(sql: Sql, span: Span, player: int, opponent: int, game: str | None) -> Matchup:
    ((pots, won, lost),) = await sql.rows(
        "SELECT sum(pots), sum(won), sum(lost) FROM sessions CROSS JOIN matchups"
        " ON (session, player, opponent) = (sessions.id, ?2, ?3)"
        f" WHERE {sessions_in(span)} AND game = coalesce(?1, game)",
        game,
        *sorted((player, opponent)),
    )
    if pots is None:
        return Matchup()
    return Matchup(pots, won, lost) if player < opponent else Matchup(pots, lost, won)
