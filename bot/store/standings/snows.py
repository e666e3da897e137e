"""Finds and stores snows: pat bluffs that a player showed after winning with them.

Only cards that everyone saw are read.
"""

from bot.poker.badugi_hands import BADUGI_SIZE
from bot.poker.cards import Cards
from bot.poker.five_card_hands import Category, FiveCardHands
from bot.poker.moves import Kind
from bot.poker.ranking import Ranking
from bot.poker.record import Record
from bot.store.hands import PlayedHand
from bot.store.sql import Sql, Transaction
from bot.store.standings.tallies import Span, sessions_in


def showed_snow(record: Record, position: int) -> bool:
    """Whether the player stood pat at their last draw, won unopposed, and showed a bad hand.

    In a split game they must have had nothing for either half.
    """
    cards = record.shown.get(position)
    if cards is None or record.result.showdown or not record.result.won_by(position):
        return False
    drawn = [a.drawn for a in record.log if a.player == position and a.kind is Kind.DRAW]
    rankings = record.setup.rules.game.rankings
    return drawn[-1:] == [0] and all(_is_nothing(cards, ranking) for ranking in rankings)


def _is_nothing(cards: Cards, ranking: Ranking) -> bool:
    """Whether the hand is so bad under this ranking that standing pat on it was a bluff.

    That is a pair or worse for a low, less than a pair for a high, or no four-card badugi.
    """
    if not isinstance(ranking.hand_type, FiveCardHands):
        return len(ranking.counting_cards(cards)) < BADUGI_SIZE
    category, _ = ranking.hand_type.classify(cards)
    return category >= Category.PAIR if ranking.low_wins else category < Category.PAIR


def shown_by(hand: PlayedHand) -> list[int]:
    """A list with the id of the player who showed a winning pat bluff in this hand, or else []."""
    return [hand.players[p] for p, _ in hand.record.volunteered if showed_snow(hand.record, p)]


async def add(sql: Transaction, session: int, hand: PlayedHand) -> None:
    """Store the pat bluff that was shown in this hand, if there was one and it is not stored."""
    game = hand.record.setup.rules.game_key
    await sql.run_many(
        "INSERT OR IGNORE INTO snows VALUES (?, ?, ?, ?)",
        [(player, session, hand.id, game) for player in shown_by(hand)],
    )


async def count(sql: Sql, span: Span, player: int, game: str | None) -> int:
    query = (
        "SELECT count(*) FROM snows CROSS JOIN sessions ON sessions.id = session"
        f" WHERE player = ? AND game = coalesce(?, game) AND {sessions_in(span)}"
    )
    return int(await sql.value(query, player, game))
