"""The message with all that one player needs to act, sent by DM or privately in the channel."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.club.tables.clocks import SHORT_CLOCK
from bot.club.tables.state import AutoKind, Chips, Seat
from bot.club.tables.view import TableView
from bot.computer.draws import without
from bot.poker.cards import labels
from bot.poker.moves import Kind
from bot.poker.narration import describe
from bot.poker.view import View
from card_images.hand import draw_hand
from card_images.scenes import HandScene
from cogs.common.screens import Button, Drawing, Row, Screen, rows
from cogs.common.text import dotted, lines
from cogs.tables import solo, wording
from cogs.tables.controls import HandControls, game_menu, stopped_play_button
from cogs.tables.kill_and_bonus import kill_line
from cogs.tables.names import PlayerNames
from cogs.tables.public import TimeLeft, closed_line
from cogs.tables.records import OwnRecord, last_hand_line
from cogs.tables.results import hand_names, shown_in_earlier_hand
from cogs.tables.seat_buttons import seat_rows
from cogs.tables.wording import Names

# With more players, all are listed in small print, so that the message fits a phone's screen.
_MOST_PLAYERS_IN_FULL_SIZE = 4


class Note(NamedTuple):
    """The answer to a tap, shown in the hand's own message so that nothing moves its buttons.

    It disappears at the player's next move. Unless it `stays`, it also does at their next tap.
    """

    text: str
    stays: bool = False
    to_confirm: Button | None = None
    # The rules are too long to share a phone's screen with the list of players.
    hides_players: bool = False


@dataclass(frozen=True, slots=True)
class MessageExtras:
    """What a player's message says that the table's own state does not."""

    names: PlayerNames
    about_table: tuple[str, ...] = ()
    time_left: TimeLeft | None = None  # on their own turn
    is_reminder: bool = False
    note: Note | None = None


def private_screen(
    view: TableView, player: int, extras: MessageExtras, record: OwnRecord | None
) -> Screen:
    """The player's private message: their hand in play or last result, and their seat's state."""
    seat, hand, names = view.mine, view.hand, extras.names
    footer, controls = _footer(view), _rows_out_of_a_hand(view, player)
    if seat and hand and hand.me is not None:
        main = _in_play(view, hand, seat, extras, controls)
    elif view.actor == player:
        text = lines(
            _your_turn(view, "Your turn: choose the next game", extras),
            f"If time runs out, it is {view.rules.game.title}.",
        )
        main = Screen(text, rows([stopped_play_button(view, player)]) + game_menu(view, player))
    elif record:
        main = replace(record.result, rows=record.result.rows + controls)
        # Under the seat's buttons, the small print gives the stakes that they accept.
        footer = footer if seat else record.footer
    else:
        main = Screen("", controls)
    text = lines(
        main.text,
        kill_line(view, names) if seat and not hand else "",
        f"{_own_state(view, seat)} {_waiting(view, player, names)}".strip(),
        wording.describe_dealt_in(view.dealt_in),
        wording.what_follows(view, names),
        *(extras.about_table if seat else ()),
        extras.note.text if extras.note else "",
        "" if record and hand and hand.me is None else _last_hand(view, player),
        # With the rules or a hint as well, the message would not fit a phone's screen.
        *(
            ()
            if extras.note and extras.note.stays
            else _shown_from_last_hand(view, player, names, record)
        ),
        footer,
    )
    return replace(main, text=text)


def _rows_out_of_a_hand(view: TableView, player: int) -> tuple[Row, ...]:
    if view.is_solo or not view.mine:
        return solo.rows_between_hands(view)
    return rows([stopped_play_button(view, player)]) + seat_rows(view, view.mine)


def _picture(hand: View) -> Drawing:
    cards, game = hand.cards, hand.rules.game
    if game.is_split:
        name = " · ".join(ranking.short_name(cards) for ranking in game.rankings)
    else:
        name = game.main_ranking.full_name(cards)
    spare = without(cards, game.main_ranking.counting_cards(cards))
    scene = HandScene(cards, name, hand.new_cards, game.main_ranking.warning(cards), spare)
    return Drawing(draw_hand, scene, is_for_prompt=True)


def _footer(view: TableView) -> str:
    title = wording.hand_title(view.hand.setup) if view.hand else wording.game_title(view.rules)
    rules = title, *wording.house_rules(view.rules)
    if view.is_solo:
        return f"-# {dotted(solo.progress(view) if view.mine else '', *rules)}"
    hand = f"Hand {view.hand_number}" if view.hand else ""
    return f"-# {dotted(f'<#{view.channel}>', view.name, hand, *rules, wording.reminder(view))}"


def _last_hand(view: TableView, player: int) -> str:
    """The last hand's result, during the first round, unless a move chosen ahead needs the room."""
    hand, last, seat = view.hand, view.last, view.mine
    if not (hand and last and player in last.players) or hand.street or not view.running:
        return ""
    if seat and (seat.auto or seat.auto_draw is not None):
        return ""
    is_news = last.number == view.hands_dealt - 1 and not wording.game_notice(view, hand)
    return last_hand_line(last, player) if is_news else ""


def _shown_from_last_hand(
    view: TableView, player: int, names: Names, record: OwnRecord | None
) -> list[str]:
    """Lines for the cards that players chose to show from the last hand.

    They are repeated in this hand's message, because the last hand's has been pushed off the
    screen, or is a panel that now shows this hand.
    """
    hand, last = view.hand, view.last
    if not (hand and last and player in last.players) or (record and hand.me is None):
        return []
    return shown_in_earlier_hand(last, names)


def _in_play(
    view: TableView, hand: View, seat: Seat, extras: MessageExtras, seat_rows: tuple[Row, ...]
) -> Screen:
    text = lines(
        # An alert's notification shows these first words.
        _headline(view, hand, seat, extras),
        wording.game_notice(view, hand),
        kill_line(view, extras.names),
        f"{wording.phase(hand)} · pot **{hand.pot:,}**",
        *(() if extras.note and extras.note.hides_players else _players(view, hand, extras.names)),
        _moves_chosen_ahead(view, hand, seat),
        _marked_cards(hand, seat, explains=not extras.note),
    )
    if hand.me not in hand.live:
        return Screen(text, seat_rows)
    to_confirm = extras.note.to_confirm if extras.note else None
    controls = seat_rows if seat.sitting_out else HandControls(view, hand, seat).rows(to_confirm)
    return Screen(text, controls, _picture(hand), instead_of_picture=_own_cards(hand))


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
    alarm = "⏰ " if extras.is_reminder else ""
    deadline = f"{_added_time(view.mine)}{extras.time_left}" if extras.time_left else ""
    return dotted(f"{alarm}**{headline}**", deadline)


def _added_time(seat: Seat | None) -> str:
    if seat and seat.on_time_bank:
        return "time bank "
    return "extra time " if seat and seat.is_new_to_game else ""


def _headline(view: TableView, hand: View, seat: Seat, extras: MessageExtras) -> str:
    assert view.actor is not None
    paused = "⏸ paused" if view.paused else ""
    if view.has_chosen_ahead:
        return dotted("Playing the move that you chose…", paused)
    if view.actor != seat.player:
        waiting = f"{extras.names(view.actor)} to {'draw' if hand.drawing else 'act'}"
        waiting = dotted(waiting, paused)
        return waiting if hand.me in hand.live else f"You folded. {waiting}"
    if hand.drawing:
        return _your_turn(view, "Your turn to draw", extras)
    price = f"{hand.to_call:,} to call" if hand.to_call else "free to check"
    return _your_turn(view, f"Your turn: {price}", extras)


def _moves_chosen_ahead(view: TableView, hand: View, seat: Seat) -> str:
    verb, unless = ("raise to", "raises") if hand.price else ("bet", "bets")
    bets = {
        AutoKind.CHECK_FOLD: "fold" if hand.to_call else "fold if there is a bet",
        AutoKind.CHECK: f"check, unless someone {unless}",
        AutoKind.CALL: f"call {hand.to_call:,}, unless raised",
        AutoKind.RAISE: f"{verb} {view.raise_ahead_to:,}, unless someone {unless}",
    }
    thrown = labels(hand.rules.game.ordered(seat.marked))
    draw = f"throw {thrown}" if thrown else "stand pat"
    return lines(
        f"⏳ **On your turn:** {bets[seat.auto.kind]}." if seat.auto else "",
        f"⏳ **At your draw:** {draw}." if seat.auto_draw is not None else "",
    )


def _marked_cards(hand: View, seat: Seat, explains: bool) -> str:
    if seat.auto_draw is not None:
        return ""
    if seat.marked:
        return f"Throwing: **{labels(hand.rules.game.ordered(seat.marked))}**"
    is_to_draw = hand.legal and hand.drawing
    return "-# Tap the cards to throw, then Draw." if explains and is_to_draw else ""


def _players(view: TableView, hand: View, names: Names) -> Iterator[str]:
    """A line for each player still in the hand: their stack, draws and latest betting action."""
    betting = _latest_betting(hand)
    button = next((seat.position for seat in view.seats if seat.number == view.button), None)
    quote = "> -# " if len(hand.live) > _MOST_PLAYERS_IN_FULL_SIZE else "> "
    for position in hand.live:
        tags = [tag for tag, at in (("you", hand.me), ("button", button)) if at == position]
        who = f"{'▸ ' * (position == hand.actor)}**{names(view.players[position])}**"
        who += f" ({', '.join(tags)})" if tags else ""
        stack = f"{hand.stacks[position]:,}" if hand.stacks[position] else "all-in"
        drawn = wording.draw_counts(hand.draws_of(position))
        drew = f"drew `{drawn}`" if drawn else ""
        yield quote + dotted(f"{who} {stack}", drew, betting.get(position, ""))


def _latest_betting(hand: View) -> dict[int, str]:
    """Each player's latest move in this round of betting, in words, by position."""
    actions = [each for each in hand.log if each.street == hand.street - hand.drawing]
    bets = (Kind.BET, Kind.RAISE)
    if hand.drawing:
        # Only who led the betting still matters, and it must not read as a bet after the draw.
        last = [each for each in actions if each.kind in bets][-1:]
        return {each.player: f"last to {each.kind}" for each in last}
    return {
        each.player: describe(each._replace(all_in=False)) if each.kind in bets else f"{each.kind}s"
        for each in actions
        if each.kind in (*bets, Kind.CHECK, Kind.CALL)
    }


def _waiting(view: TableView, player: int, names: Names) -> str:
    """What a player who has nothing to play is waiting for."""
    if view.mine is None:
        return solo.parting(view) if view.is_solo else _parting(view)
    if view.hand:
        return "A hand is in play without you." if view.hand.me is None else ""
    return "" if view.actor == player else wording.between_hands(view, names)


def _parting(view: TableView) -> str:
    """What a player who is no longer seated is told."""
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
            return "You are sitting out, and still paying your blinds."
        owed = " Coming back posts a big blind, or you can wait for it." if seat.owes_blind else ""
        now = f"The table is now: {wording.describe_options(view.options)}."
        return lines(
            f"You are sitting out with {seat.stack:,}.{owed}", now * seat.must_accept_stakes
        )
    if not seat.stack:
        return "You are out of chips."
    if seat.time_outs:
        short = f"You have {min(SHORT_CLOCK, view.options.clock)} s a turn until you act"
        return f"⏰ Your time ran out. {short}; once more sits you out."
    if view.chips is Chips.DAILY or (view.hand and view.hand.me is not None):
        return ""
    return f"Your stack: **{seat.stack:,}**."
