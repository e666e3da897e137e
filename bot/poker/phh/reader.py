"""Play a PHH history through the rules."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.errors import UserError, quoted
from bot.poker.cards import UNKNOWN, Card, Cards, high_first, parse_cards
from bot.poker.deck import first_cards
from bot.poker.errors import IllegalMove
from bot.poker.hand import Hand
from bot.poker.moves import CALL, CHECK, FOLD, UNCHOSEN, Kind, Move, Swap, raise_to, throw
from bot.poker.phh.actions import Step, Verb, parse_action
from bot.poker.phh.fields import read_history
from bot.poker.phh.holdings import Holdings
from bot.poker.record import Discards, Record
from bot.poker.setup import Setup
from bot.poker.showdown import Result, Shown, settle

_CARDS = r"(?:[2-9TJQKA][cdhs]){1,5}"
_SHOWN_IN_COMMENT = re.compile(
    rf"# p([1-7]) shows (?:({_CARDS})|discards ({_CARDS}(?: {_CARDS}){{0,2}}))"
)


class Replay(NamedTuple):
    record: Record
    players: list[str]
    recorded_stacks: list[float] | None  # what the file claims; the record has what we computed


def replay_phh(text: str) -> Replay:
    """Play a history through the rules, and return the finished hand.

    A bad history raises Malformed or IllegalMove, which quotes the first bad action if any.
    """
    history = read_history(text)
    dealer = _Dealer(history.setup)
    hand_size = history.setup.rules.game.hand_size
    for number, action in enumerate(history.actions, start=1):
        try:
            if step := parse_action(action, len(history.players), hand_size):
                dealer.take(step)
        except UserError as error:
            raise type(error)(f"Action {number}, {quoted(action)}: {error}") from None
    record = _with_cards_shown_in_comments(dealer.finish(), history.actions)
    return Replay(record, history.players, history.finishing_stacks)


def _with_cards_shown_in_comments(record: Record, actions: list[str]) -> Record:
    """Add to the record the cards shown by choice, which `write_phh` writes as PHH comments.

    A comment decides nothing, so one that cannot be true is ignored.
    """
    for found in filter(None, map(_SHOWN_IN_COMMENT.fullmatch, actions)):
        player = int(found[1]) - 1
        if player >= len(record.dealt):
            continue
        if found[2]:
            cards = parse_cards(found[2])
            if _may_be({*cards, *record.cards_on_show(player)}, record.final_cards(player)):
                record = record.showing(player, cards)
            continue
        by_draw, thrown = tuple(map(parse_cards, found[3].split())), record.thrown_by(player)
        fits = list(map(len, by_draw)) == list(map(len, thrown))
        if (
            fits
            and all(map(_may_be, map(set, by_draw), thrown))
            and record.has_hidden_discards(player)
        ):
            shown = (*record.discards_shown, Discards(player, by_draw))
            record = replace(record, discards_shown=shown)
    return record


def _may_be(cards: set[Card], among: Cards) -> bool:
    """Whether all of `cards` could be in `among`, where an unknown card may be any card."""
    return len(cards.difference(among)) <= among.count(UNKNOWN)


class _Dealer:
    """Plays the steps of a history, and checks each of them.

    A `Hand` of stand-in cards keeps the turns and chips, and `Holdings` keeps the real cards. So a
    history may list all the discards of a draw before it deals any replacement.
    """

    def __init__(self, setup: Setup) -> None:
        self._hand = Hand.deal(setup, first_cards)
        self._hand_size = setup.rules.game.hand_size
        self._holdings = Holdings(len(setup.stacks), self._hand_size)
        self._dealt: list[Cards] = [()] * len(setup.stacks)
        self._swaps: list[Swap] = []
        self._shows: dict[int, Cards] = {}
        self._spare_check: int | None = None  # the player whose check is ignored if it comes next

    def take(self, step: Step) -> None:
        spare_check, self._spare_check = self._spare_check, None
        if step.verb is Verb.DEAL:
            self._deal(step.player, step.cards)
        elif step.verb is Verb.SHOW_OR_MUCK:
            self._show(step)
        elif step.verb is Verb.DISCARD:
            self._discard(step.player, step.cards)
        elif step.verb is not Verb.CHECK_OR_CALL or step.player != spare_check:
            self._bet(step)

    def finish(self) -> Record:
        hand = self._hand
        holdings = self._holdings
        if waiting := self._waiting_for():
            raise IllegalMove(f"The actions stop before the hand is over: {waiting}.")
        hand.cards = [holdings.cards_of(player) for player in range(len(hand.cards))]
        result = self._settle()
        showdown = {p: cards for p, cards in self._shows.items() if p in dict(result.showdown)}
        for player, cards in result.showdown:
            showdown.setdefault(player, () if UNKNOWN in cards else cards)
        seen = {*showdown, *dict(result.wheels)}
        return Record(
            hand.setup,
            tuple(self._dealt),
            tuple(hand.log),
            tuple(self._swaps),
            replace(result, showdown=tuple(Shown(*show) for show in showdown.items())),
            tuple(Shown(p, cards) for p, cards in self._shows.items() if p not in seen and cards),
        )

    def _settle(self) -> Result:
        """Award the pots by the known cards. Who mucked matters only against unknown cards."""
        hand = self._hand
        unknown = {player for player in hand.live if self._holdings.unknown_count(player)}
        mucked = {player for player, cards in self._shows.items() if not cards}
        result = settle(hand, conceded=mucked if unknown - mucked else unknown)
        for pot in result.pots:
            winners = {award.player for award in pot.awards}
            if len(winners) > 1 and (winners & unknown or (unknown - mucked and winners & mucked)):
                names = " and ".join(f"p{player + 1}" for player in sorted(winners))
                raise IllegalMove(f"The showdown cannot be decided: {names} show no full hand.")
        return result

    def _waiting_for(self) -> str:
        """What the hand is waiting for, such as "it is p2's turn to bet", or "" if it is over."""
        for player, owed in enumerate(self._holdings.owed):
            if owed:
                return f"p{player + 1} has yet to be dealt {owed} card{'' if owed == 1 else 's'}"
        actor = self._hand.actor
        if actor is None:
            return ""
        return f"it is p{actor + 1}'s turn to {'draw' if self._hand.drawing else 'bet'}"

    def _require_turn(self, player: int, drawing: bool) -> None:
        hand = self._hand
        # Within one draw, deals may wait until everyone has thrown.
        mid_draw = drawing and hand.drawing and hand.actor != hand.live[0]
        if any(self._holdings.owed) and not mid_draw:
            raise IllegalMove(f"Too soon: {self._waiting_for()}.")
        if hand.actor is None:
            raise IllegalMove("The betting is over.")
        if hand.actor != player or hand.drawing != drawing:
            task = "draw" if hand.drawing else "bet"
            raise IllegalMove(f"It is p{hand.actor + 1}'s turn to {task}.")

    def _deal(self, player: int, cards: Cards) -> None:
        self._holdings.deal(player, cards)
        if len(self._dealt[player]) < self._hand_size:
            self._dealt[player] += cards
            return
        last = max(index for index, swap in enumerate(self._swaps) if swap.player == player)
        self._swaps[last] = self._swaps[last]._replace(served=self._swaps[last].served + cards)

    def _discard(self, player: int, cards: Cards) -> None:
        self._require_turn(player, drawing=True)
        self._play(throw(self._hand.cards[player][: len(cards)]))
        self._holdings.throw(player, cards)
        self._swaps.append(Swap(player, cards, ()))

    def _bet(self, step: Step) -> None:
        hand = self._hand
        self._require_turn(step.player, drawing=False)
        street = hand.street
        if step.verb is Verb.FOLD:
            self._play(FOLD)
            self._holdings.fold(step.player)
        elif step.verb is Verb.CHECK_OR_CALL:
            self._play(CALL if hand.price_for(step.player) else CHECK)
        else:
            self._play(raise_to(step.amount))
        if hand.street != street or (hand.is_over and len(hand.live) > 1):
            self._spare_check = self._passed_over(street)

    def _passed_over(self, street: int) -> int | None:
        """The player, if any, who had no turn in this round because no opponent had chips.

        PokerKit has that player check, so a history may hold such a check.
        """
        hand = self._hand
        not_bets = (*UNCHOSEN, Kind.DRAW)
        acted = {a.player for a in hand.log if a.street == street and a.kind not in not_bets}
        return next((p for p in hand.live if hand.stacks[p] and p not in acted), None)

    def _play(self, move: Move) -> None:
        self._hand.play(move, first_cards)

    def _show(self, step: Step) -> None:
        player = step.player
        holdings = self._holdings
        if waiting := self._waiting_for():
            raise IllegalMove(f"Too soon for the showdown: {waiting}.")
        if step.shows_as_dealt:
            if holdings.unknown_count(player):
                raise IllegalMove(f"The cards of p{player + 1} are not all on record: name them.")
            self._shows[player] = high_first(holdings.cards_of(player))
        elif step.cards:
            holdings.name(player, step.cards)
            # A hand that is only partly shown does not count as shown.
            whole = len(step.cards) == self._hand_size and UNKNOWN not in step.cards
            self._shows[player] = high_first(step.cards) if whole else self._shows.get(player, ())
        elif player in self._hand.live and player not in self._shows:
            self._shows[player] = ()
        else:
            raise IllegalMove(f"p{player + 1} has no hand left to muck.")
