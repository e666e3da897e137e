"""Who won what with which hand, and why."""

from collections import Counter
from collections.abc import Iterator

from bot.poker.cards import Cards, labels
from bot.poker.narration import pot_name
from bot.poker.ranking import Ranking
from bot.poker.record import Record
from bot.store.hands import PlayedHand
from cogs.common.text import dotted, first_few, lines
from cogs.tables.kill_and_bonus import bonus_line
from cogs.tables.wording import Names, half_name

MOST_WINS_LISTED = 4
# With more on show by choice, the text only names the players, so that it fits a phone's screen.
_MOST_SHOWING_LISTED, _MOST_CARDS_LISTED = 2, 14


def hand_names(cards: Cards, rankings: tuple[Ranking, ...]) -> str:
    return " and ".join(ranking.result_name(cards) for ranking in rankings)


def result_lines(played: PlayedHand, names: Names, viewer: int | None = None) -> list[str]:
    """Each winner, why they won, and what was shown by choice. `viewer` is a position."""
    record = played.record
    wins = list(_wins(played, names))
    if len(wins) > MOST_WINS_LISTED:
        wins = _totals(played, names)
    parts = [f"🏆 {win}" for win in wins]
    parts += [f"{reason[0].upper()}{reason[1:]}." for reason in reasons(record, viewer)]
    if record.result.wheels:
        parts.append(bonus_line(played, names, viewer))
    return parts + shown_by_choice(played, names)


def shown_by_choice(played: PlayedHand, names: Names) -> list[str]:
    if _is_too_much_to_list(played.record):
        return [f"👀 Cards shown: {_who_showed(played, names)}"]
    return [f"👀 {_showing(played, each, names)}" for each in played.record.showing_by_choice]


def shown_in_earlier_hand(played: PlayedHand, names: Names) -> list[str]:
    """Lines for the cards that were shown by choice, for a later hand's message.

    The hand's number keeps them from being taken for cards of the hand in play. The cards start a
    line, since a phone would otherwise break it between a rank and its suit.
    """
    record, start = played.record, f"👀 In hand {played.id},"
    if _is_too_much_to_list(record):
        return [f"{start} {_who_showed(played, names)} showed cards. They are pictured above."]
    return [
        lines(f"{start} **{names(played.players[each])}** showed", *_on_show(record, each))
        for each in record.showing_by_choice
    ]


def _who_showed(played: PlayedHand, names: Names) -> str:
    return first_few([names(played.players[each]) for each in played.record.showing_by_choice], 2)


def _is_too_much_to_list(record: Record) -> bool:
    positions = record.showing_by_choice
    cards = (len(record.cards_on_show(p) + sum(record.discards_on_show(p), ())) for p in positions)
    return len(positions) > _MOST_SHOWING_LISTED or sum(cards) > _MOST_CARDS_LISTED


def showdown(played: PlayedHand, names: Names) -> str:
    """Lines that say who showed what and who mucked, for a message that has no picture."""
    record = played.record
    by_choice = record.showing_by_choice
    in_order = [each.player for each in record.result.showdown or record.result.wheels]
    listed = () if _is_too_much_to_list(record) else by_choice
    positions = [each for each in dict.fromkeys(in_order + by_choice) if each not in listed]
    return lines(*(_showing(played, each, names) for each in positions))


def _showing(played: PlayedHand, position: int, names: Names) -> str:
    name, parts = names(played.players[position]), list(_on_show(played.record, position))
    return f"{name} shows {' and '.join(parts)}" if parts else f"{name} mucks"


def _on_show(record: Record, position: int) -> Iterator[str]:
    cards = record.cards_on_show(position)
    if position in record.shown:
        yield f"{labels(cards)} ({hand_names(cards, record.setup.rules.game.rankings)})"
    elif cards:
        yield f"only {labels(cards)}"
    if thrown := record.discards_on_show(position):
        yield f"the discards {', then '.join(map(labels, thrown))}"


def _wins(played: PlayedHand, names: Names) -> Iterator[str]:
    record = played.record
    pots, shown = record.result.pots, record.shown
    is_split = record.setup.rules.game.is_split
    for index, pot in enumerate(pots):
        for ranking in dict.fromkeys(award.ranking for award in pot.awards):
            awards = [award for award in pot.awards if award.ranking is ranking]
            winners = " and ".join(f"**{names(played.players[a.player])}**" for a in awards)
            chips = sum(award.chips for award in awards)
            line = f"{winners} {'wins' if len(awards) == 1 else 'split'} {chips:,}"
            if len(pots) > 1:
                line += f"{' from' if ranking and is_split else ','} {pot_name(index, len(pots))},"
            if ranking:
                yield f"{line} with {ranking.result_name(shown[awards[0].player])}"
            else:
                yield f"{line} unopposed" if chips else f"{winners} keeps the big blind"


def reasons(record: Record, viewer: int | None = None) -> list[str]:
    """Why the best hand won, with one line for each half of a split pot.

    It is compared with the hand of the viewer (a position) if that lost, and otherwise with the
    next best that was shown.
    """
    shows = record.result.showdown
    hands, game = [show.cards for show in shows if show.cards], record.setup.rules.game
    own = [record.final_cards(show.player) for show in shows if show.player == viewer]
    parts = []
    for ranking in game.rankings if hands else ():
        best = min(hands, key=ranking.of)
        beaten = [cards for cards in hands if ranking.of(cards) > ranking.of(best)]
        half = f"{half_name(game, ranking)}: " if game.is_split else ""
        if own and ranking.of(own[0]) > ranking.of(best):
            parts.append(half + ranking.why_it_wins(best, own[0], whose="your "))
        elif beaten:
            parts.append(half + ranking.why_it_wins(best, min(beaten, key=ranking.of)))
    return parts


def _totals(played: PlayedHand, names: Names) -> list[str]:
    """A line for each winner, with all that they won."""
    record = played.record
    won: Counter[int] = Counter()
    halves: dict[int, dict[Ranking, None]] = {}
    for award in (award for pot in record.result.pots for award in pot.awards):
        won[award.player] += award.chips
        if award.ranking:
            halves.setdefault(award.player, {})[award.ranking] = None
    parts = []
    for position, chips in won.most_common():
        held = " and ".join(r.short_name(record.shown[position]) for r in halves.get(position, ()))
        line = f"{names(played.players[position])} won {chips:,}"
        parts.append(f"{line} with {held}" if held else line)
    return parts


def summary(played: PlayedHand, names: Names) -> str:
    """The result on one line."""
    record, parts = played.record, _totals(played, names)
    if bonus := record.result.whole_bonus:
        parts.append(f"wheel bonus {bonus:,}")
    parts += [
        f"{names(played.players[p])} showed {labels(record.cards_on_show(p)) or 'their discards'}"
        for p in record.showing_by_choice
    ]
    return dotted(*parts)
