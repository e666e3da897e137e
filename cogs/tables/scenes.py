"""From a view of a table to the plain data that its picture is drawn from."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from bot.club.tables.view import PublicSeat, TableView
from bot.poker.cards import UNKNOWN
from bot.poker.moves import UNCHOSEN, Action, Kind
from bot.poker.record import Record
from bot.poker.view import View
from bot.store.hands import PlayedHand
from bot.store.players import Player
from card_images.scenes import PotScene, SeatScene, SeatStatus, ShownHand, ShownScene, TableScene
from cogs.tables.results import reasons
from cogs.tables.wording import game_title, hand_title

# From a player's id to the player, and their avatar if it is at hand.
Faces: TypeAlias = Callable[[int], tuple[Player, bytes | None]]


def bare_seat(number: int, player_id: int, stack: int, faces: Faces) -> SeatScene:
    player, avatar = faces(player_id)
    return SeatScene(number, player.name, player.username, stack, avatar=avatar)


def in_play(seat: SeatScene, log: Sequence[Action], position: int, street: int) -> SeatScene:
    """The seat with its status, draws and last action on `street` filled in from the hand's log."""
    own = [action for action in log if action.player == position]
    status: SeatStatus = "playing" if seat.stack else "all-in"
    latest = [a for a in own if a.street == street and a.kind not in UNCHOSEN]
    return replace(
        seat,
        status="folded" if any(action.kind is Kind.FOLD for action in own) else status,
        last_action=latest[-1].kind if latest else None,
        draws=tuple(action.drawn for action in own if action.kind is Kind.DRAW),
    )


def _not_dealt_in(seat: PublicSeat, faces: Faces) -> SeatScene:
    bare = bare_seat(seat.number, seat.player, seat.stack, faces)
    return replace(bare, status="sitting out" if seat.sitting_out else "waiting")


def seats_left_out(view: TableView, faces: Faces) -> tuple[SeatScene, ...]:
    """The seats of players who were not dealt into the last hand, and so are not in its record."""
    if (last := view.last) is None:
        return ()
    unused = set(range(last.seat_count)) - set(last.seats)
    left_out = (s for s in view.seats if s.number in unused and s.player not in last.players)
    return tuple(_not_dealt_in(seat, faces) for seat in left_out)


def table_scene(view: TableView, faces: Faces) -> TableScene:
    if view.hand:
        scene = _playing(view, view.hand, faces)
    elif view.last and view.last.id == view.hand_number:
        scene = _afterwards(view, view.last, faces)
    else:
        seats = tuple(_not_dealt_in(seat, faces) for seat in view.seats)
        title = "Dealer's choice" if view.options.mix.is_dealers_choice else game_title(view.rules)
        scene = TableScene(title, view.options.seats, seats, ranking=view.rules.game.main_ranking)
    if run := view.run:
        seat = next((seat.number for seat in view.seats if seat.player == run.player), None)
        if not run.kills:
            scene = replace(scene, one_win_from_kill=seat)
        elif not view.hand:
            scene = replace(scene, next_killer=seat)
    return replace(scene, banner="Paused") if view.paused else scene


def _playing(view: TableView, hand: View, faces: Faces) -> TableScene:
    game = hand.rules.game
    seats, numbers = [], {seat.position: seat.number for seat in view.seats}
    for seat in view.seats:
        if seat.position is None:
            seats.append(_not_dealt_in(seat, faces))
        else:
            bare = bare_seat(seat.number, seat.player, hand.stacks[seat.position], faces)
            bare = replace(bare, bet=hand.bets[seat.position])
            seats.append(in_play(bare, hand.log, seat.position, hand.street))
    return TableScene(
        hand_title(hand.setup),
        view.options.seats,
        tuple(seats),
        hand_number=view.hand_number,
        button=view.button,
        to_act=next(seat.number for seat in view.seats if seat.player == view.actor),
        pot=hand.pot,
        draw_count=game.draws,
        hand_size=game.hand_size,
        draws_done=hand.street - hand.drawing,
        drawing=hand.drawing,
        banner=f"{game.title}: {game.what_wins.lower()}" if view.new_game else "",
        killer=None if hand.setup.killer is None else numbers[hand.setup.killer],
    )


def _afterwards(view: TableView, played: PlayedHand, faces: Faces) -> TableScene:
    """The last hand's final scene, updated for whoever has sat down, sat out, bought in or left."""
    scene = finished_scene(played, faces)
    ended = dict(zip(played.players, scene.seats, strict=True))
    seats = {seat.seat: seat for seat in scene.seats if seat.won or seat.cards or view.closed}
    for seat in view.seats:
        before = ended.get(seat.player)
        if before and before.seat == seat.number and (seat.number in seats or not seat.sitting_out):
            seats[seat.number] = replace(before, stack=seat.stack)
        else:
            seats[seat.number] = _not_dealt_in(seat, faces)
    return replace(scene, seats=tuple(seats[number] for number in sorted(seats)))


def finished_scene(played: PlayedHand, faces: Faces) -> TableScene:
    """The end of a hand, with its seats in the record's order and only the cards shown."""
    record = played.record
    game, result, shown = record.setup.rules.game, record.result, record.shown
    halves = {(award.player, award.ranking) for pot in result.pots for award in pot.awards}
    seats = []
    for position, (player, number) in enumerate(zip(played.players, played.seats, strict=True)):
        seat = in_play(
            bare_seat(number, player, result.stacks[position], faces), record.log, position, -1
        )
        cards, on_show = shown.get(position, ()), record.cards_on_show(position)
        backs = (UNKNOWN,) * (game.hand_size - len(on_show)) if on_show else ()
        seats.append(
            replace(
                seat,
                status="folded" if seat.status == "folded" else "playing",
                cards=on_show + backs,
                hand_names=tuple(r.short_name(cards) for r in game.rankings if cards),
                won=result.won_by(position) + max(0, result.bonus_of(position)),
                won_halves=tuple((position, r) in halves for r in game.rankings if cards),
            )
        )
    pots = tuple(
        PotScene(pot.amount, tuple(dict.fromkeys(played.seats[a.player] for a in pot.awards)))
        for pot in result.pots
    )
    why = [f"Wheel bonus: {result.whole_bonus:,}"] if result.wheels else reasons(record)
    killer = record.setup.killer
    return TableScene(
        hand_title(record.setup),
        played.seat_count,
        tuple(seats),
        hand_number=played.id,
        button=played.button,
        pot=record.pot,
        pots=pots,
        draw_count=game.draws,
        hand_size=game.hand_size,
        draws_done=record.log[-1].street,
        banner=why[0] if why else "",
        killer=None if killer is None else played.seats[killer],
    )


def shown_scene(played: PlayedHand, faces: Faces) -> ShownScene:
    """The picture data for the cards shown: first those shown by choice, then the showdown's."""
    record, hands = played.record, []
    game, shown = record.setup.rules.game, record.shown
    for position in dict.fromkeys([*record.showing_by_choice, *shown]):
        player, avatar = faces(played.players[position])
        draws = (a.drawn for a in record.log if a.player == position and a.kind is Kind.DRAW)
        hands.append(
            ShownHand(
                player.name,
                player.username,
                avatar,
                _outcome(record, position),
                has_won=record.result.won_by(position) > 0,
                cards=record.cards_on_show(position),
                hand_names=tuple(
                    r.short_name(shown[position]) for r in game.rankings if position in shown
                ),
                draws=tuple(draws),
                thrown=record.discards_on_show(position),
            )
        )
    return ShownScene(hand_title(record.setup), played.id, game.hand_size, tuple(hands))


def _outcome(record: Record, position: int) -> str:
    result = record.result
    if position not in result.pots[0].contenders:
        return "folded"
    if not result.showdown:
        return f"won {result.won_by(position):,} unopposed"
    return f"won {result.won_by(position):,}" if result.won_by(position) else "lost the showdown"
