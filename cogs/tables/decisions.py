"""The buttons that play a hand."""

from collections.abc import Callable

from discord import ButtonStyle, Interaction

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables import decisions, turns
from bot.club.tables.decisions import Decision
from bot.club.tables.state import Stale, Table
from bot.errors import Malformed
from bot.poker.amounts import MAX_LENGTH, parse_amount
from bot.poker.hand import legal_range
from bot.poker.moves import Kind, Legal, Move, raise_to
from cogs.common.cog import route
from cogs.common.replies import ask, picked, text_field, typed
from cogs.common.screens import Button, control_id
from cogs.common.text import lines
from cogs.tables import kill_and_bonus
from cogs.tables.delivery import TableCog
from cogs.tables.private import Note
from cogs.tables.wording import rules_with_example

Act = Callable[[Change, Table], Note | None]


def _asking(question: str, move: str, confirmed_id: str) -> Note:
    confirm = Button(f"{move}: confirm", confirmed_id, ButtonStyle.danger)
    return Note(f"⚠️ **{question}**", to_confirm=confirm)


def _asking_after_shift(verb: str, confirmed_id: str) -> Note:
    """The note that asks a player to confirm a tap made just after a message moved the buttons."""
    question = f"A message had just moved the buttons. Did you mean to {verb}?"
    return _asking(question, verb.capitalize(), confirmed_id)


def _bet_or_ask(
    change: Change, table: Table, decision: Decision, price: int, move: Move, is_confirmed: bool
) -> Note | None:
    """Play a betting move or save it for the player's turn, and return None.

    For an all-in that is not yet confirmed, return the question instead. `price` is the bet to
    match, in chips, that the tapped button was made for.
    """
    try:
        decisions.bet(change, table, decision, price, move, is_confirmed)
    except turns.UnconfirmedAllIn as question:
        confirmed = control_id("bet", table.id, *decision, move.kind, price, move.to, True)
        return _asking(str(question), f"All-in {move.to:,}", confirmed)
    return None


class Decisions(TableCog):
    async def _decide(
        self, tap: Interaction, table: int, player: int, act: Act, is_move: bool = True
    ) -> None:
        async def commit() -> Note | None:
            async with self.club.change() as change:
                note = act(change, change.draft(Table, table))
            if is_move and not note:
                self.bot.tap_guard.note_move(tap)
            return note

        await self.delivery.own_messages(tap, table, player).handle(tap, commit)

    def _is_turn(self, table: int, player: int, to_draw: bool) -> bool:
        hand = self.club.view(table, player).hand
        return bool(hand and hand.legal and hand.drawing == to_draw)

    def _may_have_missed(self, tap: Interaction, is_urgent: bool) -> bool:
        """Whether the tap may have been meant for another button.

        When a message below comes or goes, the buttons move and a thumb lands on another row.
        `is_urgent` is for a check, call, raise or draw on the player's turn. A new message never
        delays one of those, because chat must not hold up the hand.
        """
        guard = self.bot.tap_guard
        return guard.may_repeat_move(tap) or guard.has_just_shifted(tap, by_deletion_only=is_urgent)

    @route("bet")
    async def bet(
        self,
        tap: Interaction,
        table: int,
        player: int,
        hand: int,
        number: int,
        kind: Kind,
        price: int,
        to: int,
        is_confirmed: bool,
    ) -> None:
        decision = Decision(player, hand, number)
        is_urgent = kind is not Kind.FOLD and self._is_turn(table, player, to_draw=False)
        must_ask = not is_confirmed and self._may_have_missed(tap, is_urgent)

        def act(change: Change, draft: Table) -> Note | None:
            if not must_ask:
                return _bet_or_ask(change, draft, decision, price, Move(kind, to), is_confirmed)
            confirmed = control_id("bet", table, *decision, kind, price, to, True)
            verb = f"{'raise to' if price else 'bet'} {to:,}" if to else kind.value
            return _asking_after_shift(verb, confirmed)

        await self._decide(tap, table, player, act)

    @route("unsure")
    async def go_back(self, tap: Interaction, table: int, player: int) -> None:
        """Dismiss a confirmation. There is nothing to do, since any tap removes the question."""
        await self._decide(tap, table, player, lambda *_: None, is_move=False)

    def _legal(self, table: int, player: int) -> Legal:
        hand = self.club.view(table, player).hand
        if not (hand and hand.legal and hand.legal.min_to):
            raise Stale("That turn is over, so nothing was done.")
        return hand.legal

    @route("amount")
    async def ask_amount(
        self, tap: Interaction, table: int, player: int, hand: int, number: int, price: int
    ) -> None:
        messages = self.delivery.own_messages(tap, table, player)
        try:
            legal = self._legal(table, player)
        except Stale as stale:
            await messages.refuse(tap, stale)
            return
        # A sentence would be cut at a phone's width, before its figures.
        allowed = f"{legal.min_to:,} to {legal.max_to:,}"
        field = text_field(
            "Your whole bet this round", "amount", placeholder=allowed, max_length=MAX_LENGTH
        )
        await ask(tap, "How much?", control_id("typed", table, player, hand, number, price), field)
        messages.alerts.note_tap(is_turn_seen=True)

    @route("typed")
    async def bet_typed(
        self, form: Interaction, table: int, player: int, hand: int, number: int, price: int
    ) -> None:
        def act(change: Change, draft: Table) -> Note | None:
            allowed = legal_range(self._legal(table, player), price)
            try:
                move = raise_to(parse_amount(typed(form).get("amount", "")))
            except Malformed as error:
                raise Refusal(f"{error} {allowed}") from None
            return _bet_or_ask(change, draft, Decision(player, hand, number), price, move, False)

        await self._decide(form, table, player, act)

    @route("pick")
    async def pick(
        self, tap: Interaction, table: int, player: int, hand: int, number: int, mask: int, on: bool
    ) -> None:
        decision = Decision(player, hand, number)
        await self._decide(
            tap, table, player, lambda _, t: decisions.mark(t, decision, mask, on), is_move=False
        )

    @route("draw")
    async def draw(
        self,
        tap: Interaction,
        table: int,
        player: int,
        hand: int,
        number: int,
        mask: int,
        is_named: bool,
        is_confirmed: bool,
    ) -> None:
        decision = Decision(player, hand, number)
        is_urgent = self._is_turn(table, player, to_draw=True)
        must_ask = not is_confirmed and self._may_have_missed(tap, is_urgent)

        def act(change: Change, draft: Table) -> Note | None:
            if must_ask:
                confirmed = control_id("draw", table, *decision, mask, is_named, True)
                verb = f"draw {mask.bit_count()}" if mask else "stand pat"
                return _asking_after_shift(verb, confirmed)
            decisions.draw(change, draft, decision, mask, is_named)
            return None

        await self._decide(tap, table, player, act)

    @route("undo")
    async def take_back_bet(
        self, tap: Interaction, table: int, player: int, hand: int, number: int
    ) -> None:
        decision = Decision(player, hand, number)
        await self._decide(tap, table, player, lambda _, t: decisions.take_back_bet(t, decision))

    @route("undo-draw")
    async def take_back_draw(
        self, tap: Interaction, table: int, player: int, hand: int, number: int
    ) -> None:
        decision = Decision(player, hand, number)
        await self._decide(tap, table, player, lambda _, t: decisions.take_back_draw(t, decision))

    @route("rules")
    async def show_rules(self, tap: Interaction, table: int, player: int) -> None:
        """Show the rules in the player's message, or hide them if they are showing."""
        messages = self.delivery.own_messages(tap, table, player)

        async def toggle() -> Note:
            view = self.club.view(table, player)
            what_wins = rules_with_example(view.rules.game, view.hand.cards if view.hand else ())
            rules = lines(what_wins, *kill_and_bonus.explained(view.rules))
            note = Note(rules, stays=True, hides_players=True)
            return Note("") if messages.note == note else note

        await messages.handle(tap, toggle)

    @route("game")
    async def choose_game(self, tap: Interaction, table: int, player: int, turn: int) -> None:
        variant = int(picked(tap)[0])
        await self._decide(
            tap, table, player, lambda c, t: turns.choose_game(c, t, player, turn, variant)
        )
