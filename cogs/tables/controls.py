"""The buttons under a player's private hand.

Discord anchors chat at the bottom of the screen, so each row keeps its distance from the bottom for
the whole hand. From the bottom up the rows are the cards, the draw, the bets, the rules, and, only
when needed, other bet sizes or a confirmation. A move that is not available is disabled where it
stands. None of the first four rows may wrap on a phone, since that would move the rows above it.
"""

from discord import ActionRow, ButtonStyle, Message

from bot.club.tables.decisions import mask_of, next_bet, next_draw
from bot.club.tables.state import AutoKind, Chips, Seat
from bot.club.tables.view import TableView
from bot.computer.draws import likeliest_draw
from bot.poker.cards import Cards, label, labels, rank_of
from bot.poker.games import Betting
from bot.poker.moves import UNCHOSEN, Kind
from bot.poker.naming import dashed
from bot.poker.view import View
from cogs.common.screens import Button, Menu, Row, control_id, rows
from cogs.tables.seat_buttons import here_button
from cogs.tables.solo import give_up_button
from cogs.tables.wording import game_title

# The arguments of each of these routes begin with the table and the player.
_MOVE_ROUTES = ("bet", "draw", "game", "pick", "undo", "undo-draw")
# With longer amounts, Fold, Call and Raise would not fit on one line of a phone.
_LARGEST_AMOUNT_IN_A_LABEL = 99_999
# With a longer list of cards, the two draw buttons would not fit either.
_LONGEST_CARDS_IN_A_LABEL = len("10♠ 10♥ Q♦")


def control_ids(message: Message) -> set[str]:
    action_rows = [row for row in message.components if isinstance(row, ActionRow)]
    return {each.custom_id for row in action_rows for each in row.children if each.custom_id}


def has_moves(message: Message, player: int) -> bool:
    """Whether the message has buttons for this player's moves, at any table."""
    ids = [each.split(":") for each in control_ids(message)]
    return any(route in _MOVE_ROUTES and rest[1] == str(player) for _, route, *rest in ids)


def game_menu(view: TableView, player: int) -> tuple[Row, ...]:
    options = view.options
    games = [(game_title(options.rules(v)), str(i)) for i, v in enumerate(options.variants)]
    menu_id = control_id("game", view.id, player, view.turn)
    return rows([Menu("Choose the next game", menu_id, tuple(games))])


def stopped_play_button(view: TableView, player: int) -> Button | None:
    """The button that restarts stopped play: "I'm here" after an outage, Resume, or None."""
    if view.roll_call and player in view.roll_call.awaited:
        return here_button(view)
    return Button("Resume", control_id("resume", view.id)) if view.pause_ends_at else None


class HandControls:
    """The buttons of a player who is still in the hand."""

    def __init__(self, view: TableView, hand: View, seat: Seat) -> None:
        assert hand.me is not None
        self._view, self._hand, self._seat = view, hand, seat
        self._stack, self._bet = hand.stacks[hand.me], hand.bets[hand.me]
        self._next_bet = next_bet(hand.log, hand.street, hand.me)
        self._next_draw = next_draw(hand.log, hand.me)
        self._may_draw = self._next_draw <= hand.rules.game.draws
        self._may_bet = self._next_draw > hand.street and self._stack > 0
        self._is_turn = hand.legal is not None and not view.has_chosen_ahead
        self._legal = hand.legal if not hand.drawing else None
        self._verb = "Raise" if hand.price else "Bet"

    def rows(self, to_confirm: Button | None) -> tuple[Row, ...]:
        top = self._confirmation(to_confirm) if to_confirm else self._other_sizes()
        return rows(top, self._rules_row(), self._bets(), self._draws(), self._cards())

    def _id(self, route: str, *arguments: int | str) -> str:
        return control_id(route, self._view.id, self._seat.player, *arguments)

    def _decision_id(self, route: str, number: int, *arguments: int | str) -> str:
        return self._id(route, self._view.hands_dealt, number, *arguments)

    def _confirmation(self, button: Button) -> list[Button]:
        # All-in comes first among the sizes, so a second tap in its place goes back.
        return [Button("Go back", self._id("unsure")), button]

    def _rules_row(self) -> list[Button | None]:
        view = self._view
        middle = stopped_play_button(view, self._seat.player)
        if view.chips is Chips.PRACTICE and not middle:
            middle = Button("Hint", self._id("hint"), disabled=not self._is_turn)
        elif view.chips is Chips.DAILY:
            middle = give_up_button(view.id)
        return [Button("Rules", self._id("rules")), middle, self._take_back()]

    def _take_back(self) -> Button:
        """The button that cancels a move chosen in advance: any bet first, and then the draw."""
        seat = self._seat
        if seat.auto is None and seat.auto_draw is not None:
            return Button("Take back draw", self._decision_id("undo-draw", self._next_draw))
        return Button(
            "Take back", self._decision_id("undo", self._next_bet), disabled=not seat.auto
        )

    def _bet_id(self, kind: Kind, to: int = 0) -> str:
        price = 0 if kind is Kind.FOLD else self._hand.price
        return self._decision_id("bet", self._next_bet, kind, price, to, False)

    def _bet_style(self, on_turn: ButtonStyle, *waiting: AutoKind) -> ButtonStyle:
        """The style of a betting button, which is `on_turn` if it is coloured and otherwise grey.

        It is coloured on the player's turn to bet, or if the move that they have chosen in advance
        is one of `waiting`.
        """
        is_chosen = self._seat.auto and self._seat.auto.kind in waiting
        return on_turn if is_chosen or (self._is_turn and self._legal) else ButtonStyle.secondary

    def _bets(self) -> list[Button]:
        hand, legal, to_call = self._hand, self._legal, self._hand.to_call
        may_fold = bool(to_call) if legal else self._may_bet
        may_stay = legal.may_call if legal else self._may_bet and (to_call or not _has_acted(hand))
        return [
            Button(
                "Fold",
                self._bet_id(Kind.FOLD),
                self._bet_style(ButtonStyle.danger, AutoKind.CHECK_FOLD),
                disabled=not may_fold,
            ),
            Button(
                self._call_label() if to_call else "Check",
                self._bet_id(Kind.CALL if to_call else Kind.CHECK),
                self._bet_style(ButtonStyle.primary, AutoKind.CHECK, AutoKind.CALL),
                disabled=not may_stay,
            ),
            self._least_raise(),
        ]

    def _call_label(self) -> str:
        to_call = self._hand.to_call
        if to_call < self._stack:
            return f"Call {to_call:,}"
        if to_call > _LARGEST_AMOUNT_IN_A_LABEL:
            return "Call all-in"
        return f"Call {to_call:,} (all-in)"

    def _least_raise(self) -> Button:
        to = self._legal.min_to if self._legal else self._view.raise_ahead_to
        is_all_in = to == self._stack + self._bet
        if not to:
            text = self._verb
        elif to > _LARGEST_AMOUNT_IN_A_LABEL:
            text = "All-in" if is_all_in else f"{self._verb} least"
        else:
            text = f"All-in {to:,}" if is_all_in else self._raise_label(to)
        style = self._bet_style(ButtonStyle.success, AutoKind.RAISE)
        return Button(text, self._bet_id(Kind.RAISE, to), style, not (to and self._may_bet))

    def _raise_label(self, to: int) -> str:
        return f"Raise to {to:,}" if self._hand.price else f"Bet {to:,}"

    def _size_label(self, to: int, size: str) -> str:
        if to > _LARGEST_AMOUNT_IN_A_LABEL:
            return f"{self._verb} {size}"
        return f"{self._raise_label(to)} ({size})"

    def _other_sizes(self) -> list[Button]:
        hand, legal = self._hand, self._legal
        if not (legal and self._is_turn and legal.min_to < legal.max_to):
            return []
        pot, all_in = hand.pot + legal.call, self._stack + self._bet
        sizes = {all_in: "All-in"} if legal.max_to == all_in else {}
        at_most = legal.max_to if hand.rules.betting is Betting.POT_LIMIT else hand.price + pot
        for to, name in (hand.price + pot // 2, "½ pot"), (at_most, "pot"):
            if legal.min_to < to <= legal.max_to:
                sizes.setdefault(to, self._size_label(to, name))
        buttons = [
            Button(text, self._bet_id(Kind.RAISE, to), ButtonStyle.success)
            for to, text in sizes.items()
        ]
        other = f"{self._verb} other…"
        return [*buttons, Button(other, self._decision_id("amount", self._next_bet, hand.price))]

    def _draws(self) -> list[Button]:
        """Two draw buttons: one discards the marked cards, and one makes the likeliest draw.

        A third would not fit in the row.
        """
        hand = self._hand
        if not self._may_draw:
            no_draw = self._draw_id((), is_named=False)
            return [Button("No more draws", no_draw, disabled=True)]
        marked, ready = self._seat.marked, likeliest_draw(hand.cards, hand.rules)
        is_chosen = self._seat.auto_draw is not None
        # Standing pat is never highlighted on the turn, since most hands plainly draw.
        is_coloured = is_chosen or (self._is_turn and hand.drawing and marked)
        thrown = "all" if len(ready) == len(hand.cards) else _short_labels(ready)
        return [
            Button(
                f"Draw {len(marked)}" if marked else "Stand pat",
                self._draw_id(marked, is_named=False),
                ButtonStyle.primary if is_coloured else ButtonStyle.secondary,
                stands_for=self._decision_id("draw", self._next_draw),
            ),
            Button(f"Draw {len(ready)}: throw {thrown}", self._draw_id(ready, is_named=True)),
        ]

    def _draw_id(self, cards: Cards, is_named: bool) -> str:
        mask = mask_of(self._hand.cards, cards)
        return self._decision_id("draw", self._next_draw, mask, is_named, False)

    def _cards(self) -> list[Button]:
        buttons = []
        for card in self._hand.cards:
            is_marked, mask = card in self._seat.marked, mask_of(self._hand.cards, (card,))
            pick = self._decision_id("pick", self._next_draw, mask, not is_marked)
            style = ButtonStyle.danger if is_marked else ButtonStyle.secondary
            # A label that grew when marked would shift its neighbours between quick taps.
            buttons.append(Button(label(card), pick, style, not self._may_draw, stands_for="card"))
        return buttons


def _short_labels(cards: Cards) -> str:
    """The cards with their suits, or only their ranks if that would be too long for a button."""
    text = labels(cards)
    return text if len(text) <= _LONGEST_CARDS_IN_A_LABEL else dashed(map(rank_of, cards))


def _has_acted(hand: View) -> bool:
    """Whether the player has acted in this round of betting."""
    return any(
        (action.player, action.street) == (hand.me, hand.street)
        and action.kind not in (*UNCHOSEN, Kind.DRAW)
        for action in hand.log
    )
