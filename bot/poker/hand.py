"""One hand of draw poker, from the deal to the last bet."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.poker.betting import NOT_ACTED, Round
from bot.poker.cards import DECK, Cards
from bot.poker.deck import Deck, Sample
from bot.poker.errors import IllegalMove
from bot.poker.games import MAX_PLAYERS, Betting
from bot.poker.moves import Action, Kind, Legal, Move, Swap
from bot.poker.setup import Setup


@dataclass(slots=True)
class Hand:
    """A hand's state, hidden cards included. A move is checked before it changes anything."""

    setup: Setup
    deck: Deck
    dealt: tuple[Cards, ...]
    cards: list[Cards]
    stacks: list[int]
    bets: list[int]  # in this round
    paid: list[int]  # in the whole hand, apart from dead chips
    live: list[int]  # players who have not folded, in order
    round: Round
    dead_chips: int = 0  # a big-blind ante, which is all in the main pot
    street: int = 0
    drawing: bool = False
    actor: int | None = None  # None once the hand is over
    log: list[Action] = field(default_factory=list)
    swaps: list[Swap] = field(default_factory=list)

    @classmethod
    def deal(cls, setup: Setup, sample: Sample) -> "Hand":
        count = len(setup.stacks)
        cards = sample(DECK, count * setup.rules.game.hand_size)
        dealt = [tuple(cards[player::count]) for player in range(count)]
        return cls.start(setup, dealt, Deck(sorted(set(DECK).difference(cards))))

    @classmethod
    def start(cls, setup: Setup, dealt: Sequence[Cards], deck: Deck) -> "Hand":
        count = len(setup.stacks)
        assert 2 <= count <= MAX_PLAYERS and min(setup.stacks) > 0
        hand = cls(
            setup,
            deck,
            dealt=tuple(dealt),
            cards=list(dealt),
            stacks=list(setup.stacks),
            bets=[0] * count,
            paid=[0] * count,
            live=list(range(count)),
            round=Round.open(setup, 0, count),
        )
        hand._post_forced_bets()
        hand._pass_betting_turn(setup.last_blind_at)
        return hand

    @property
    def is_over(self) -> bool:
        return self.actor is None

    @property
    def pot(self) -> int:
        return sum(self.paid) + self.dead_chips

    def price_for(self, player: int) -> int:
        """The chips that a call would cost the player, which are at most their stack."""
        return min(self.round.price - self.bets[player], self.stacks[player])

    def legal(self) -> Legal:
        player, rules = self.actor, self.setup.rules
        if player is None:
            raise IllegalMove("The hand is over.")
        if self.drawing:
            return Legal(drawing=True, max_draw=rules.max_draw)
        stacks, bets, price = self.stacks, self.bets, self.round.price
        call, all_in = self.price_for(player), stacks[player] + bets[player]
        least = self.round.full_raise_open_to(player)
        if not least or all_in <= price or not self._opponent_can_exceed(player, price):
            return Legal(False, call)
        if self.round.limit:
            most = least
        elif rules.betting is Betting.POT_LIMIT:
            most = max(least, price + self.pot + call + self._blinds_posted_short())
        else:
            most = all_in
        must_raise = rules.house.no_limp and call > 0 and self._nobody_is_in()
        return Legal(False, call, not must_raise, min(least, all_in), min(most, all_in))

    def check(self, move: Move) -> None:
        """Raise IllegalMove, saying why, unless the player to act may make this move."""
        player, kind = self.actor, move.kind
        if player is None:
            raise IllegalMove("The hand is over.")
        if self.drawing != (kind is Kind.DRAW):
            raise IllegalMove("It is time to draw." if self.drawing else "It is time to bet.")
        if self.drawing:
            if len(move.cards) > (most := self.setup.rules.max_draw):
                raise IllegalMove(f"At most {most} cards may be drawn.")
            if len(set(move.cards).intersection(self.cards[player])) != len(move.cards):
                raise IllegalMove("Only cards in the hand can be thrown, each once.")
        elif kind is Kind.CHECK:
            if call := self.price_for(player):
                raise IllegalMove(f"Checking is not free: it is {call:,} to call.")
        elif kind is Kind.CALL:
            if not self.price_for(player):
                raise IllegalMove("There is no bet to call.")
            if self.setup.rules.house.no_limp and not self.legal().may_call:
                raise IllegalMove("The first player in must raise.")
        elif kind is Kind.RAISE or kind is Kind.BET:
            legal = self.legal()
            if not legal.min_to:
                raise IllegalMove(self._why_no_raise(player))
            if not legal.min_to <= move.to <= legal.max_to:
                raise IllegalMove(legal_range(legal, self.round.price))
        elif kind is not Kind.FOLD:
            raise IllegalMove(f"A player cannot choose to {kind}.")

    def play(self, move: Move, sample: Sample, burn: Sample | None = None) -> None:
        """Make the move of the player to act.

        `sample` chooses the cards that are drawn, and also the burnt card unless `burn` is given.
        """
        self.check(move)
        player, kind = self.actor, move.kind
        assert player is not None
        if self.drawing:
            if player == self.live[0]:
                self.deck.burn(burn or sample)
            self._draw(player, move.cards, self.deck.exchange(move.cards, sample))
            return
        if kind is Kind.FOLD:
            self.live.remove(player)
            self.deck.muck += self.cards[player]
            self._bet(player, kind, 0)
        elif kind is Kind.CHECK or kind is Kind.CALL:
            self._bet(player, kind, self.price_for(player))
        else:
            kind = Kind.RAISE if self.round.price else Kind.BET
            self.round.raise_to(player, move.to)
            self._bet(player, kind, move.to - self.bets[player])
        self.round.acted_at[player] = self.round.price
        self._pass_betting_turn(player)

    def _why_no_raise(self, player: int) -> str:
        if self.stacks[player] + self.bets[player] <= self.round.price:
            return "Calling takes the whole stack, so there is nothing to raise with."
        if not self._opponent_can_exceed(player, self.round.price):
            return "No opponent has the chips to call a raise."
        if self.round.full_bets_left == 0:
            return "The betting is capped: call or fold."
        return "A short all-in does not reopen the betting: call or fold."

    def _bet(self, player: int, kind: Kind, chips: int) -> None:
        self.bets[player] += chips
        self.paid[player] += chips
        self._pay(player, kind, chips)

    def _pay(self, player: int, kind: Kind, chips: int) -> None:
        self.stacks[player] -= chips
        all_in = not self.stacks[player]
        self.log.append(Action(player, kind, self.street, chips, self.bets[player], 0, all_in))

    def _post_forced_bets(self) -> None:
        setup, stacks = self.setup, self.stacks
        # A lone ante is the big blind's, whose blind comes first if the stack is short.
        antes_first = len(stacks) - setup.antes.count(0) > 1
        if antes_first:
            self._post_antes()
        for player in reversed(self.live) if len(stacks) == 2 else self.live:
            if blind := min(setup.blinds[player], stacks[player]):
                self._bet(player, Kind.BLIND, blind)
        if not antes_first and any(setup.antes):
            self._post_antes()

    def _post_antes(self) -> None:
        antes = list(map(min, self.setup.antes, self.stacks))
        if self.setup.rules.big_blind_ante:
            self.dead_chips = sum(antes)
        else:
            matched = sorted(antes)[-2]
            antes = [min(ante, matched) for ante in antes]
            self.paid = [paid + ante for paid, ante in zip(self.paid, antes, strict=True)]
        for player, ante in enumerate(antes):
            if ante:
                self._pay(player, Kind.ANTE, ante)

    def _blinds_posted_short(self) -> int:
        """The chips that short stacks could not post, which count toward a pot-sized raise."""
        if self.street:
            return 0
        return sum(
            max(0, owed - bet) for owed, bet in zip(self.setup.blinds, self.bets, strict=True)
        )

    def _nobody_is_in(self) -> bool:
        """Whether it is the first round, and nobody has yet called or raised."""
        waiting = all(self.round.acted_at[player] == NOT_ACTED for player in self.live)
        return waiting and self.street == 0

    def _opponent_can_exceed(self, player: int, amount: int) -> bool:
        """Whether any opponent has the chips to make their bet in this round more than `amount`."""
        stacks, bets = self.stacks, self.bets
        for other in self.live:  # noqa: SIM110 (a generator here costs a tenth of a hand's time)
            if other != player and stacks[other] + bets[other] > amount:
                return True
        return False

    def _has_betting_turn(self, player: int) -> bool:
        if not self.stacks[player] or self.round.acted_at[player] == self.round.price:
            return False
        return self._opponent_can_exceed(player, self.bets[player])

    def _pass_betting_turn(self, after: int) -> None:
        count, live = len(self.stacks), self.live
        if len(live) > 1:
            for position in range(after + 1, after + 1 + count):
                player = position % count
                if player in live and self._has_betting_turn(player):
                    self.actor = player
                    return
        self._close_round()

    def _close_round(self) -> None:
        """Return any uncalled bet, and then start the next draw or end the hand."""
        *_, matched, highest = sorted(self.bets)
        if highest > matched:
            self._bet(self.bets.index(highest), Kind.RETURN, matched - highest)
        self.bets = [0] * len(self.bets)
        if len(self.live) == 1 or self.street == self.setup.rules.game.draws:
            self.actor = None
            return
        self.street += 1
        self.round = Round.open(self.setup, self.street, len(self.live))
        self.drawing = True
        self.actor = self.live[0]

    def _draw(self, player: int, thrown: Cards, served: Cards) -> None:
        if thrown:
            self.cards[player] = (*[c for c in self.cards[player] if c not in thrown], *served)
        self.swaps.append(Swap(player, thrown, served))
        self.log.append(Action(player, Kind.DRAW, self.street, 0, 0, len(thrown)))
        if player == self.live[-1]:
            self.drawing = False
            self._pass_betting_turn(-1)
        else:
            self.actor = self.live[self.live.index(player) + 1]


def legal_range(legal: Legal, price: int) -> str:
    """A sentence that says which sizes of bet or raise are allowed.

    `price` is the bet to match, which is 0 if nobody has bet.
    """
    if not legal.min_to:
        return "No bet or raise is open now."
    if legal.min_to == legal.max_to:
        return f"{'A raise must be to' if price else 'A bet must be'} {legal.min_to:,}."
    subject = "A raise must make the bet" if price else "A bet must be"
    return f"{subject} between {legal.min_to:,} and {legal.max_to:,}."
