"""The messages that stay when a hand is over: in each player's DMs, and in the channel."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.club.tables.state import Chips
from bot.club.tables.view import TableView, seen_by, table_view
from bot.poker.cards import labels
from bot.poker.moves import Kind
from bot.poker.record import Record
from bot.store import history
from bot.store.hands import PlayedHand
from bot.store.history import StoredHand
from bot.store.tables import NO_CHANNEL
from card_images.scenes import SeatScene
from card_images.shown_cards import draw_shown_cards
from card_images.table import draw_table
from cogs.common.bot import PokerBot
from cogs.common.screens import Button, Drawing, Screen, control_id, rows
from cogs.common.text import channel_link, dotted, lines, signed
from cogs.tables.names import PlayerNames
from cogs.tables.results import reasons, result_lines, showdown, summary
from cogs.tables.scenes import finished_scene, seats_left_out, shown_scene
from cogs.tables.wording import hand_title


class OwnRecord(NamedTuple):
    """A player's record of a hand. The footer is kept separate, so that lines can go above it."""

    result: Screen
    footer: str

    @property
    def screen(self) -> Screen:
        return replace(self.result, text=lines(self.result.text, self.footer))


def review_button(played: PlayedHand) -> Button:
    return Button("Review", control_id("review", played.table, played.number))


def show_some_button(
    played: PlayedHand, positions: Iterable[int], label: str = "Show some…"
) -> Button:
    """The button that opens the form for choosing which cards to show after a hand.

    It is disabled once the players at `positions` have nothing left to show.
    """
    record = played.record
    has_more = any(record.hidden_cards(p) or record.has_hidden_discards(p) for p in positions)
    return Button(
        label, control_id("show-some", played.table, played.number), disabled=not has_more
    )


def show_all_button(played: PlayedHand, positions: Iterable[int]) -> Button:
    is_all_shown = played.record.shown.keys() >= set(positions)
    return Button(
        "Show cards", control_id("show", played.table, played.number), disabled=is_all_shown
    )


def _own_outcome(played: PlayedHand, position: int) -> str:
    net = played.record.net(position)
    if any((each.player, each.kind) == (position, Kind.FOLD) for each in played.record.log):
        return f"you folded, {signed(net)}" if net else "you folded"
    return f"you {signed(net)}" if net else "you broke even"


def last_hand_line(played: PlayedHand, player: int) -> str:
    """The player's result in the last hand, as one line of the next hand's message.

    It is repeated there because that message pushes the last hand's off the screen.
    """
    position = played.players.index(player)
    why = [each for each in reasons(played.record, position) if " your " in each][:1]
    if bonus := played.record.result.bonus_of(position):
        why.append(f"wheel bonus {signed(bonus)}")
    return f"-# {dotted(f'Last hand: {_own_outcome(played, position)}', *why)}"


def _uncalled(record: Record, position: int) -> str:
    returns = [each for each in record.log if (each.player, each.kind) == (position, Kind.RETURN)]
    chips = -sum(each.chips for each in returns)
    return f"Your uncalled {chips:,} came back." if chips else ""


def has_cards_on_show(record: Record) -> bool:
    """Whether any cards were shown, in which case the hand's records have a picture."""
    return bool(record.shown or record.showing_by_choice)


def result_picture(
    played: PlayedHand, names: PlayerNames, left_out: tuple[SeatScene, ...] = ()
) -> Drawing:
    """A finished hand's picture: the cards shown by choice if there are any, or else the table.

    The table includes the `left_out` seats, whose players were not dealt in.
    """
    if played.record.showing_by_choice:
        return Drawing(draw_shown_cards, shown_scene(played, names.with_avatar))
    scene = finished_scene(played, names.with_avatar)
    seats = tuple(sorted(scene.seats + left_out, key=lambda seat: seat.seat))
    return Drawing(draw_table, replace(scene, seats=seats))


def own_record(
    stored: StoredHand,
    player: int,
    names: PlayerNames,
    left_out: tuple[SeatScene, ...],
    is_latest: bool,
) -> OwnRecord:
    """The message that a player keeps of a finished hand. `stored` must be as they saw it.

    `is_latest` says that it is an open table's last hand, from which cards can still be shown.
    """
    played = stored.played
    position, record = played.players.index(player), played.record
    is_hidden, cards = position not in record.shown, record.final_cards(position)
    held = f"You held {labels(cards)}"
    text = lines(
        f"**Hand {played.id}: {_own_outcome(played, position)}**",
        *result_lines(played, names, position),
        _uncalled(record, position),
        held if is_hidden else "",
    )
    buttons, showing = [review_button(played)], []
    if stored.channel != NO_CHANNEL:
        buttons.append(Button("Share", control_id("share", played.table, played.number)))
        if is_latest:
            showing = [show_some_button(played, [position]), show_all_button(played, [position])]
    elif stored.chips == Chips.PRACTICE:
        buttons.append(Button("Coach", control_id("open-coach", played.table, played.number)))
    picture = result_picture(played, names, left_out) if has_cards_on_show(record) else None
    where, game = channel_link(stored.channel), hand_title(record.setup)
    footer = f"-# {dotted(where, game)}"
    result = Screen(
        text, rows(buttons, showing), picture, instead_of_picture=showdown(played, names)
    )
    return OwnRecord(result, footer)


def public_record(
    played: PlayedHand, names: PlayerNames, left_out: tuple[SeatScene, ...], in_full: bool
) -> Screen:
    """The channel's message for a finished hand. `played` must be as a spectator saw it.

    It is one line, unless `in_full` asks for the whole result and a picture.
    """
    buttons = rows([review_button(played)])
    if not in_full:
        text = f"-# {dotted(f'Hand {played.id}', summary(played, names))}"
        return Screen(text, buttons, silent=True)
    heading = dotted(f"**Hand {played.id}**", hand_title(played.record.setup))
    text = lines(heading, *result_lines(played, names))
    picture, shown = result_picture(played, names, left_out), showdown(played, names)
    return Screen(text, buttons, picture, silent=True, instead_of_picture=shown)


def records_may_differ(before: TableView, view: TableView) -> bool:
    """Whether finished hands' messages may need redrawing. They never do after a mere move."""
    is_same_hand = before.hand and view.hand and before.hand_number == view.hand_number
    return not (is_same_hand and before.turn != view.turn and before.last == view.last)


def void_record(number: int | None = None) -> Screen:
    """The final screen of a void hand's message, or if `number` is 0 of a table's first message.

    A void hand is not stored, so its number is known only while it is its table's latest.
    """
    if number is None:
        return Screen("-# This hand was void.")
    return Screen(f"-# Hand {number} was void." if number else "-# A table was opened here.")


async def stored_record(
    bot: PokerBot, table: int, number: int, player: int | None, in_full: bool = False
) -> Screen:
    """A hand's record from the database, for one player or else for the channel."""
    stored = await history.find(bot.club.database.reader, table, number)
    if stored is None:
        return void_record(None if number else 0)
    played = seen_by(stored.played, player)
    people = await bot.club.look_up(played.players)
    names = PlayerNames(people.__getitem__, people, bot.avatars)
    left_out = _left_out_if_last_hand(bot, table, number)
    if player is None or player not in played.players:
        in_full = in_full or has_cards_on_show(played.record)
        return public_record(played, names, left_out, in_full)
    return own_record(
        stored._replace(played=played), player, names, left_out, is_latest=False
    ).screen


def _left_out_if_last_hand(bot: PokerBot, table_id: int, number: int) -> tuple[SeatScene, ...]:
    """Who was seated but not dealt in, which is known only for an open table's last hand."""
    table = bot.club.tables.get(table_id)
    if not (table and table.last and table.last.number == number):
        return ()
    names = PlayerNames(bot.club.player, table.people(), bot.avatars)
    return seats_left_out(table_view(table, None), names.with_avatar)
