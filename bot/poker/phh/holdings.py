"""The cards that each player holds while a hand history is replayed. Any may be unknown."""

from bot.poker.cards import UNKNOWN, Card, Cards, code
from bot.poker.errors import IllegalMove


class Holdings:
    """The cards that each player holds.

    A history records no burns or reshuffles, so any card that is out of play may be dealt.
    """

    def __init__(self, players: int, hand_size: int) -> None:
        self.owed = [hand_size] * players  # how many cards each player has yet to be dealt
        self._known: list[list[Card]] = [[] for _ in range(players)]
        self._just_thrown: list[Cards] = [()] * players
        # For each unknown card, oldest first: the cards that it cannot be.
        self._unknown: list[list[set[Card]]] = [[] for _ in range(players)]
        self._live = set(range(players))

    def cards_of(self, player: int) -> Cards:
        return (*self._known[player], *[UNKNOWN] * len(self._unknown[player]))

    def deal(self, player: int, cards: Cards) -> None:
        owed = self.owed[player]
        if len(cards) > owed:
            raise IllegalMove(
                f"p{player + 1} is owed {owed or 'no'} card{'' if owed == 1 else 's'}."
            )
        self.owed[player] -= len(cards)
        for card in cards:
            if card == UNKNOWN:
                in_play = {held for other in self._live for held in self._known[other]}
                self._unknown[player].append(in_play.union(self._just_thrown[player]))
            elif card in self._just_thrown[player]:
                raise IllegalMove(f"{code([card])} cannot come straight back to its thrower.")
            else:
                self._give(player, card)

    def throw(self, player: int, cards: Cards) -> None:
        self.name(player, cards)
        if cards.count(UNKNOWN) > self.unknown_count(player):
            held = code(self.cards_of(player))
            raise IllegalMove(f"p{player + 1} holds {held}: name the known cards that are thrown.")
        for card in cards:
            if card == UNKNOWN:
                # The history does not say which unknown card went. Dropping the oldest, which
                # has the most cards ruled out, leaves the most hands possible.
                del self._unknown[player][0]
            else:
                self._known[player].remove(card)
        self._just_thrown[player] = cards
        self.owed[player] = len(cards)

    def fold(self, player: int) -> None:
        self._live.remove(player)

    def name(self, player: int, cards: Cards) -> None:
        """Check that the player can hold these cards, which the hand history says that they do.

        A card that they were not known to hold takes the place of one of their unknown cards.
        """
        for card in cards:
            if card != UNKNOWN and cards.count(card) > 1:
                raise IllegalMove(f"{code([card])} is named twice.")
            if card != UNKNOWN and card not in self._known[player]:
                self._reveal(player, card)

    def unknown_count(self, player: int) -> int:
        return len(self._unknown[player])

    def _reveal(self, player: int, card: Card) -> None:
        """Take one of the player's unknown cards to be this card."""
        unknown = self._unknown[player]
        if not unknown:
            raise IllegalMove(f"p{player + 1} does not hold {code([card])}.")
        possible = [index for index, ruled_out in enumerate(unknown) if card not in ruled_out]
        if not possible:
            raise IllegalMove(
                f"p{player + 1} cannot hold {code([card])}, "
                "which was in another live hand or had just been thrown."
            )
        del unknown[possible[0]]
        if player in self._live:
            self._give(player, card)
        else:
            self._known[player].append(card)

    def _give(self, player: int, card: Card) -> None:
        """Add a known card to a live hand, and rule it out for every unknown card in play."""
        for other in self._live:
            if card in self._known[other]:
                raise IllegalMove(f"{code([card])} is already in the hand of p{other + 1}.")
            for ruled_out in self._unknown[other]:
                ruled_out.add(card)
        self._known[player].append(card)
