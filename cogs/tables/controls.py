"""The buttons under a player's private hand.

Chat is anchored at the bottom, so what comes and goes is on top. From the bottom up: the cards,
the draw, fold and call, then the raises, each in the same row ahead of the turn and on it. Auto
labels are wider, so a raise beside Check would appear where Auto check has just been.
"""

from discord import ActionRow, ButtonStyle, Message

from bot.club.tables.choices_ahead import mask_of
from bot.club.tables.state import AutoKind, Chips, Seat
from bot.club.tables.view import TableView
from bot.computer.draws import natural_draws
from bot.poker.cards import Cards, label, labels
from bot.poker.games import Betting
from bot.poker.moves import Kind, Legal
from bot.poker.view import View
from cogs.common.screens import Button, Menu, Row, control_id, rows
from cogs.tables.public import back_button, back_id
from cogs.tables.wording import game_title

_MOST_ROWS = 5  # Discord's limit
# The arguments of each begin with the table and the player. In turn, the turn's number follows.
_TURN_ROUTES = ("bet", "draw", "game")
_MOVE_ROUTES = (*_TURN_ROUTES, "pick", "auto", "undo", "undo-draw")


def has_moves(message: Message, player: int) -> bool:
    """For this player, at any table."""
    return any(each[1] == str(player) for each in _control_arguments(message, _MOVE_ROUTES))


def shows_turn(message: Message, view: TableView) -> bool:
    turn = [str(view.id), str(view.actor), str(view.turn)]
    return any(each[:3] == turn for each in _control_arguments(message, _TURN_ROUTES))


def _control_arguments(message: Message, routes: tuple[str, ...]) -> list[list[str]]:
    ids = [
        control.custom_id.split(":")
        for row in message.components
        if isinstance(row, ActionRow)
        for control in row.children
        if control.custom_id
    ]
    return [arguments for _, route, *arguments in ids if route in routes]


def game_menu(view: TableView, player: int) -> tuple[Row, ...]:
    options = view.options
    games = [(game_title(options.rules(v)), str(i)) for i, v in enumerate(options.variants)]
    menu_id = control_id("game", view.id, player, view.turn)
    return rows([Menu("Choose the next game", menu_id, tuple(games))])


def seat_rows(view: TableView, seat: Seat) -> tuple[Row, ...]:
    """The buttons of a player who has no hand to play."""
    table, is_away = view.id, seat.sitting_out or seat.leaving
    stack = next(public.stack for public in view.seats if public.player == seat.player)
    rebuy = None
    if view.may_rebuy and 2 * stack < view.options.buy_in:
        style = ButtonStyle.secondary if stack else ButtonStyle.success
        rebuy = Button(f"Rebuy to {view.options.buy_in:,}", control_id("rebuy", table), style)
    may_wait = seat.sitting_out and seat.owes_blind
    may_leave = view.chips is not Chips.TOURNAMENT and not seat.leaving
    return rows(
        [
            back_button(view) if is_away else None,
            Button("Wait for big blind", back_id(view, wait=True)) if may_wait else None,
            rebuy,
        ],
        [
            Button("Table", url=f"https://discord.com/channels/{view.guild}/{view.channel}"),
            None if is_away else Button("Sit out", control_id("sitout", table)),
            Button("Leave", control_id("leave", table)) if may_leave else None,
        ],
    )


def with_on_top(button: Button, controls: tuple[Row, ...]) -> tuple[Row, ...]:
    """The button gets a row of its own if the message has room for one."""
    if len(controls) < _MOST_ROWS:
        return (button,), *controls
    return (button, *controls[0]), *controls[1:]


class HandControls:
    """The buttons of a player who is still in the hand."""

    def __init__(self, view: TableView, hand: View, seat: Seat) -> None:
        assert hand.me is not None
        self._view, self._hand, self._seat = view, hand, seat
        self._stack, self._bet = hand.stacks[hand.me], hand.bets[hand.me]
        self._next_draw = len(hand.swaps) + 1
        self._legal = None if view.has_chosen_ahead else hand.legal

    def rows(self) -> tuple[Row, ...]:
        hand = self._hand
        is_yet_to_draw = hand.drawing and self._next_draw == hand.street
        top = [self._ready_draws()] if is_yet_to_draw else self._betting_rows()
        if self._next_draw > hand.rules.game.draws:
            return rows(*top)
        hint = self._hint() if is_yet_to_draw else None
        return rows(*top, [self._draw_button(), hint], self._card_buttons())

    def _id(self, route: str, *arguments: int | str) -> str:
        return control_id(route, self._view.id, self._seat.player, *arguments)

    def _turn_id(self, route: str, *arguments: int | str) -> str:
        return self._id(route, self._view.turn, *arguments)

    def _hint(self) -> Button | None:
        is_offered = self._legal and self._view.chips is Chips.PRACTICE
        return Button("Hint", self._turn_id("hint")) if is_offered else None

    def _betting_rows(self) -> list[list[Button | None]]:
        if self._legal:
            return self._turn_rows(self._legal)
        if self._seat.auto:
            return [[Button("Take back", self._id("undo"))]]
        return self._auto_rows() if self._stack else []

    def _bet_id(self, kind: Kind, to: int = 0, confirmed: bool = False) -> str:
        return self._turn_id("bet", kind, to, confirmed)

    def _turn_rows(self, legal: Legal) -> list[list[Button | None]]:
        if amount := self._seat.confirming:
            sure = self._bet_id(Kind.RAISE, amount, confirmed=True)
            back = Button("Back", self._turn_id("unsure"))
            return [[back, Button(f"All-in {amount:,}: confirm", sure, ButtonStyle.danger)]]
        fold = Button("Fold", self._bet_id(Kind.FOLD), ButtonStyle.danger, disabled=not legal.call)
        if legal.call:
            text = f"Call {legal.call:,}" + (" (all-in)" if legal.call == self._stack else "")
            stay = Button(text, self._bet_id(Kind.CALL), ButtonStyle.primary, not legal.may_call)
        else:
            stay = Button("Check", self._bet_id(Kind.CHECK), ButtonStyle.primary)
        least, *larger = self._raises(legal) if legal.min_to else [None]
        other = None
        if legal.min_to < legal.max_to:
            verb = "Raise" if self._hand.price else "Bet"
            other = Button(f"{verb} other…", self._turn_id("amount"))
        return [[*larger], [least, other], [fold, stay, self._hint()]]

    def _raises(self, legal: Legal) -> list[Button]:
        hand, sizes = self._hand, {legal.min_to: ""}
        if hand.rules.betting is not Betting.LIMIT:
            pot = hand.pot + legal.call
            for to, name in ((hand.price + pot // 2, " (½ pot)"), (hand.price + pot, " (pot)")):
                if legal.min_to < to < legal.max_to:
                    sizes.setdefault(to, name)
            sizes.setdefault(legal.max_to, " (pot)")
        prefix = "Raise to" if hand.price else "Bet"
        return [
            Button(
                f"All-in {to:,}" if to == self._stack + self._bet else f"{prefix} {to:,}{name}",
                self._bet_id(Kind.RAISE, to),
                ButtonStyle.success,
            )
            for to, name in sizes.items()
        ]

    def _auto_id(self, kind: str, street: int, mask: int = 0, named: bool = False) -> str:
        # Only some choices depend on the price, and an id that changes is briefly ignored.
        at_one_price = kind in (AutoKind.CHECK, AutoKind.CALL, AutoKind.RAISE)
        price = self._hand.price if at_one_price else 0
        return self._id("auto", self._view.hands_dealt, kind, street, price, mask, named)

    def _auto_rows(self) -> list[list[Button | None]]:
        hand, is_limit = self._hand, self._hand.rules.betting is Betting.LIMIT

        def auto(text: str, kind: AutoKind, disabled: bool = False) -> Button:
            return Button(f"Auto {text}", self._auto_id(kind, hand.street), disabled=disabled)

        if hand.to_call:
            fold = auto("fold", AutoKind.CHECK_FOLD)
            stay = auto(f"call {hand.to_call:,}", AutoKind.CALL)
        else:
            has_acted = _has_acted(hand)
            fold = auto("fold" if has_acted else "check/fold", AutoKind.CHECK_FOLD)
            stay = auto("check", AutoKind.CHECK, disabled=has_acted)
        to = self._view.raise_ahead_to
        verb, prefix = ("raise", "raise to") if hand.price else ("bet", "bet")
        if is_limit:
            # It stays when disabled, to keep Auto call any away from where a raise may appear.
            top = [auto(verb, AutoKind.RAISE, not to), auto("call any", AutoKind.CALL_ANY)]
        else:
            top = [auto(f"{prefix} {to:,}", AutoKind.RAISE)] if to else []
        return [[*top], [fold, stay]]

    def _draw(self, cards: Cards, named: bool) -> Button:
        """Throws these cards in turn, or confirms them ahead of it."""
        mask, count = mask_of(self._hand.cards, cards), len(cards)
        text = (f"Draw {count}" if count else "Stand pat") + (f": {labels(cards)}" if named else "")
        if not (self._legal and self._hand.drawing):
            control = self._auto_id("draw", self._next_draw, mask, named)
            return Button(f"Auto {text[0].lower()}{text[1:]}", control, slot=_slot("auto", named))
        # Standing pat is never highlighted, since most hands plainly draw.
        style = ButtonStyle.primary if count and not named else ButtonStyle.secondary
        return Button(text, self._turn_id("draw", mask, named), style, slot=_slot("turn", named))

    def _draw_button(self) -> Button:
        if self._seat.auto_draw is not None:
            return Button("Take back draw", self._id("undo-draw"))
        return self._draw(self._seat.selection, named=False)

    def _ready_draws(self) -> list[Button | None]:
        if self._seat.auto_draw is not None:
            return []
        return [
            self._draw(cards, True) for cards in natural_draws(self._hand.cards, self._hand.rules)
        ]

    def _card_buttons(self) -> list[Button]:
        buttons = []
        for card in self._hand.cards:
            is_marked, mask = card in self._seat.marked, mask_of(self._hand.cards, (card,))
            pick = self._id("pick", self._view.hands_dealt, self._next_draw, mask, not is_marked)
            style = ButtonStyle.danger if is_marked else ButtonStyle.secondary
            # A label that grew when marked would shift its neighbours between quick taps.
            buttons.append(Button(label(card), pick, style))
        return buttons


def _slot(when: str, named: bool) -> str | None:
    return None if named else f"marked cards, {when}"


def _has_acted(hand: View) -> bool:
    """Whether the player has acted in this round of betting."""
    return any(
        (action.player, action.street) == (hand.me, hand.street)
        and action.kind not in (Kind.ANTE, Kind.BLIND, Kind.DRAW)
        for action in hand.log
    )
