"""What one player sees, by DM or privately in the channel: all that a decision needs."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.club.tables.clocks import SHORT_CLOCK
from bot.club.tables.state import AutoKind, Chips, Seat
from bot.club.tables.view import TableView
from bot.poker.cards import Cards, labels
from bot.poker.games import Game
from bot.poker.moves import Kind
from bot.poker.narration import describe
from bot.poker.view import View
from card_images.hand import draw_hand
from card_images.scenes import HandScene
from cogs.common.screens import Button, Drawing, Screen, control_id
from cogs.common.text import dotted, lines
from cogs.tables import solo, wording
from cogs.tables.controls import HandControls, game_menu, seat_rows, with_on_top
from cogs.tables.names import PlayerNames
from cogs.tables.public import TimeLeft, closed_line, here_button
from cogs.tables.records import OwnRecord
from cogs.tables.results import hand_names
from cogs.tables.wording import Names


@dataclass(frozen=True, slots=True)
class MessageExtras:
    """What a player's message says that the table's own state does not."""

    names: PlayerNames
    notes: tuple[str, ...] = ()
    time_left: TimeLeft | None = None  # on their own turn
    is_reminder: bool = False


def private_screen(
    view: TableView, player: int, extras: MessageExtras, record: OwnRecord | None
) -> Screen:
    """The hand that the player is in, or else this record of their last, and then their seat."""
    seat, hand, names = view.mine, view.hand, extras.names
    controls = seat_rows(view, seat) if seat and not view.is_solo else solo.closing_rows(view)
    picture, footer = None, _footer(view)
    if seat and hand and hand.me is not None:
        body = _in_play(view, hand, seat, extras)
        if hand.me in hand.live:
            picture = _picture(hand.cards, hand.new_cards, hand.rules.game)
            controls = controls if seat.sitting_out else HandControls(view, hand, seat).rows()
        if view.pause_ends_at:
            controls = with_on_top(Button("Resume", control_id("resume", view.id)), controls)
    elif view.actor == player:
        body = lines(
            _your_turn(view, "Your turn: choose the next game", extras),
            f"If time runs out, it is {view.rules.game.title}.",
        )
        controls = game_menu(view, player)
    elif record:
        body, footer = lines(record.result.text, _waiting(view, names)), record.footer
        controls, picture = record.result.rows + controls, record.result.picture
    else:
        body = _waiting(view, names)
    if view.roll_call and player in view.roll_call.awaited:
        controls = with_on_top(here_button(view), controls)
    if seat and view.chips is Chips.DAILY:
        controls = with_on_top(solo.give_up_button(view.id), controls)
    closing = wording.what_follows(view, names)
    notes = extras.notes if seat else ()
    return Screen(lines(body, _own_state(view, seat), closing, *notes, footer), controls, picture)


def _picture(cards: Cards, new: Cards, game: Game) -> Drawing:
    if game.is_split:
        name = " · ".join(ranking.short_name(cards) for ranking in game.rankings)
    else:
        name = game.main_ranking.full_name(cards)
    scene = HandScene(cards, name, new, game.main_ranking.warning(cards))
    return Drawing(draw_hand, scene, is_for_prompt=True)


def _footer(view: TableView) -> str:
    rules = wording.game_title(view.rules), *wording.house_rules(view.rules)
    if view.is_solo:
        return f"-# {dotted(solo.progress(view) if view.mine else '', *rules)}"
    hand = f"Hand {view.hand_number}" if view.hand_number else ""
    return f"-# {dotted(f'<#{view.channel}>', view.name, hand, *rules)}"


def _in_play(view: TableView, hand: View, seat: Seat, extras: MessageExtras) -> str:
    is_live = hand.me in hand.live
    return lines(
        # An alert's notification shows these first words.
        _headline(view, hand, seat, extras),
        wording.game_notice(view, hand),
        f"{wording.phase(hand)} · pot **{hand.pot:,}**",
        _own_cards(hand) if is_live else "",
        *_players(view, hand, extras.names),
        _betting_choice(view, hand, seat),
        _draw_choice(hand, seat) if is_live else "",
    )


def _own_cards(hand: View) -> str:
    game = hand.rules.game
    caution = game.main_ranking.warning(hand.cards)
    return lines(
        f"**{labels(hand.cards)}** · {hand_names(hand.cards, game.rankings)}",
        dotted(
            f"New: {labels(game.ordered(hand.new_cards))}" if hand.new_cards else "",
            f"⚠️ {caution}" if caution else "",
        ),
    )


def _your_turn(view: TableView, headline: str, extras: MessageExtras) -> str:
    if view.paused:
        return f"**{headline}** · ⏸ paused"
    bank = "time bank" if view.mine and view.mine.on_time_bank else ""
    alarm = "⏰ " if extras.is_reminder else ""
    return dotted(f"{alarm}**{headline}**", bank, str(extras.time_left or ""))


def _headline(view: TableView, hand: View, seat: Seat, extras: MessageExtras) -> str:
    assert view.actor is not None
    paused = "⏸ paused" if view.paused else ""
    if view.has_chosen_ahead:
        return dotted("Playing your Auto choice…", paused)
    if view.actor != seat.player:
        waiting = f"{extras.names(view.actor)} to {'draw' if hand.drawing else 'act'}"
        waiting = dotted(waiting, paused)
        return waiting if hand.me in hand.live else f"You folded. {waiting}"
    if hand.drawing:
        return _your_turn(view, "Your turn to draw", extras)
    price = f"{hand.to_call:,} to call" if hand.to_call else "free to check"
    return _your_turn(view, f"Your turn: {price}", extras)


def _betting_choice(view: TableView, hand: View, seat: Seat) -> str:
    if seat.confirming:
        return f"**Really go all-in for {seat.confirming:,}?**"
    if seat.auto is None:
        return ""
    verb, unless = ("raise to", "raises") if hand.price else ("bet", "bets")
    plans = {
        AutoKind.CHECK_FOLD: "fold" if hand.to_call else "check if that is free, else fold",
        AutoKind.CHECK: f"check, unless someone {unless}",
        AutoKind.CALL: f"call {hand.to_call:,}, unless someone raises",
        AutoKind.CALL_ANY: "check, or call any bet or raise",
        AutoKind.RAISE: f"{verb} {view.raise_ahead_to:,}, unless someone {unless} first",
    }
    return f"**Auto:** you will {plans[seat.auto.kind]}."


def _draw_choice(hand: View, seat: Seat) -> str:
    cards = labels(hand.rules.game.ordered(seat.marked))
    if seat.auto_draw is not None:
        return f"**Auto:** you will {f'throw {cards}' if cards else 'stand pat'}."
    if cards:
        return f"Throwing: **{cards}**"
    if len(hand.swaps) == hand.rules.game.draws or seat.sitting_out:
        return ""
    if hand.legal and hand.drawing:
        return "Tap the cards to throw, or a ready draw."
    return "-# You can mark cards to throw now."


def _players(view: TableView, hand: View, names: Names) -> Iterator[str]:
    """A line for each live player: stack, draws, and what they did in the latest round."""
    chosen = [a for a in hand.log if a.kind not in (Kind.DRAW, Kind.ANTE, Kind.RETURN)]
    street = hand.street - hand.drawing
    button = next((seat.position for seat in view.seats if seat.number == view.button), None)
    for position in hand.live:
        moves = [a for a in chosen if a.player == position and a.street == street]
        did = [describe(a) for a in moves if a.kind is not Kind.BLIND or a is moves[-1]]
        drawn = wording.draw_counts(hand.draws_of(position))
        name = names(view.players[position])
        tags = ", ".join(
            tag for tag, at in (("you", hand.me), ("button", button)) if at == position
        )
        arrow = "▸ " if position == hand.actor else ""
        stack = f"{hand.stacks[position]:,}" if hand.stacks[position] else "all-in"
        who = f"{arrow}**{name}**{f' ({tags})' if tags else ''} {stack}"
        yield "> " + dotted(who, ", ".join(did[-2:]), f"drew `{drawn}`" if drawn else "")
    folded = [
        names(player) for position, player in enumerate(view.players) if position not in hand.live
    ]
    if folded:
        yield f"> Folded: {', '.join(folded)}"


def _waiting(view: TableView, names: Names) -> str:
    if view.mine is None:
        return solo.parting(view) if view.is_solo else _parting(view)
    return "A hand is in play without you." if view.hand else wording.between_hands(view, names)


def _parting(view: TableView) -> str:
    visit = view.visit
    if visit and visit.moved_to:
        return f"You have moved to <#{visit.moved_to}>."
    parts = [closed_line(view) if view.closed else "You are no longer seated at this table."]
    if visit and view.chips is Chips.WALLET:
        if visit.left_with:
            parts.append(f"You cashed out **{visit.left_with:,}**.")
        elif not view.may_rebuy:
            parts.append("You are out of chips, with no rebuys left.")
    outcome = wording.describe_outcome(visit.outcome) if visit and visit.outcome else ""
    return lines(" ".join(parts), outcome)


def _own_state(view: TableView, seat: Seat | None) -> str:
    if seat is None:
        return ""
    if seat.leaving or seat.kicked:
        why = "You were removed. " if seat.kicked else ""
        return f"{why}You leave the table when this hand ends."
    if seat.sits_out_next or seat.sits_out_by_host:
        why = "The host sat you out. " if seat.sits_out_by_host else ""
        return f"{why}You sit out when this hand ends."
    if seat.sitting_out:
        if view.chips is Chips.TOURNAMENT:
            return "You are sitting out, and being blinded off."
        owed = " Coming back posts a big blind, or you can wait for it." if seat.owes_blind else ""
        return f"You are sitting out with {seat.stack:,}.{owed}"
    if not seat.stack:
        return "You are out of chips."
    if seat.time_outs:
        short = f"You have {min(SHORT_CLOCK, view.options.clock)} s a turn until you act"
        return f"⏰ Your time ran out. {short}; once more sits you out."
    if view.chips is Chips.DAILY or (view.hand and view.hand.me is not None):
        return ""
    waiting = ". Waiting for the big blind." if seat.waits_for_blind else ""
    return f"Your stack: **{seat.stack:,}**{waiting}"
