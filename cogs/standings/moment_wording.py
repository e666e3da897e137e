"""A recap's highlighted hands, called moments, as text, as rows of its picture and as buttons."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.club.standings.highlights import HighlightKind
from bot.club.standings.moments import Moment
from bot.poker.cards import Cards, labels
from bot.store.players import Player
from bot.store.pots import PotSize
from card_images.recap_scene import MomentScene
from cogs.common.screens import Button
from cogs.common.text import counted, dotted
from cogs.tables.records import review_button
from cogs.tables.wording import Names

_MOST_NAMED = 3


def _title(moment: Moment) -> str:
    return moment.kind.capitalize()


def _cards(moment: Moment) -> Cards:
    """The cards shown by the player whom the highlight is about, or none if they did not show."""
    return moment.hand.record.shown.get(moment.highlight.position, ())


def _hand_names(moment: Moment) -> list[str]:
    """The names of the hands shown in a highlight, with every rank if two would read the same."""
    record = moment.hand.record
    ranking = record.setup.rules.game.main_ranking
    hands = [record.shown[position] for position in moment.positions]
    short = [ranking.short_name(cards) for cards in hands]
    if len(set(short)) == len(short):
        return short
    return [ranking.full_name(cards).partition(",")[0].removesuffix(" badugi") for cards in hands]


def _big_blinds(moment: Moment) -> int:
    return PotSize.of(moment.hand.record).big_blinds


def moments_text(moments: Sequence[Moment], names: Names) -> str:
    """A line for each of a recap's highlighted hands, each after a newline, or "" for none."""
    return "".join(f"\n{_in_words(moment, names)}" for moment in moments)


def _in_words(moment: Moment, names: Names) -> str:
    record = moment.hand.record
    first, *others = map(names, moment.players)
    match moment.kind:
        case HighlightKind.BAD_BEAT:
            own, better = _hand_names(moment)
            story = f"{first}'s {own} lost to {others[0]}'s {better}"
        case HighlightKind.BEST_HAND:
            story = f"{first}'s {_hand_names(moment)[0]}"
        case HighlightKind.SNOW:
            story = f"{first} stood pat on nothing and won {record.pot:,}"
        case HighlightKind.BIG_POT:
            if len(others) >= _MOST_NAMED:
                others = [counted(len(others), "other")]
            who = f"{', '.join([first, *others[:-1]])} and {others[-1]}" if others else first
            verb = "shared" if others else "won"
            story = f"{who} {verb} {record.pot:,} ({_big_blinds(moment):,} big blinds)"
    details = dotted(
        labels(_cards(moment)), record.setup.rules.game.title, f"hand {moment.hand.id}"
    )
    return f"**{_title(moment)}:** {story}\n-# {details}"


def moment_scene(moment: Moment, people: Mapping[int, Player]) -> MomentScene:
    record = moment.hand.record
    match moment.kind:
        case HighlightKind.BAD_BEAT:
            detail = " lost to ".join(_hand_names(moment))
        case HighlightKind.BEST_HAND:
            detail = f"{_hand_names(moment)[0]} in {record.setup.rules.game.title}"
        case HighlightKind.SNOW:
            detail = f"stood pat and won {record.pot:,}"
        case HighlightKind.BIG_POT:
            verb = "shared" if moment.players[1:] else "won"
            detail = f"{verb} {record.pot:,} ({_big_blinds(moment):,} big blinds)"
    player = people[moment.players[0]]
    return MomentScene(_title(moment), player.name, player.username, detail, _cards(moment))


def moment_button(moment: Moment) -> Button:
    """A button that opens the hand privately, for those whom `/history` would show it to."""
    return replace(review_button(moment.hand), label=_title(moment))
