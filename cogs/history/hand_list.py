"""A page of the server's hands, or of those that match a filter."""

from dataclasses import replace

from bot.club.club import Club
from bot.club.history.filters import ANY_POT, HandFilter
from bot.club.history.hands import FindHidden, visible_page
from bot.poker.games import GAMES
from bot.store.history import NEWEST, StoredHand
from bot.store.players import Player
from bot.store.pots import PotSize
from cogs.common.screens import Button, Menu, Screen, control_id, rows
from cogs.common.text import dotted, fitting, lines, plain, signed, timestamp
from cogs.history.filter_controls import filter_id, filter_menus, pots_in_words
from cogs.history.opened_hand import chips_note
from cogs.tables.results import summary

HANDS_A_PAGE = 6  # with the controls, about as many as a phone shows at once
_MAX_LABEL = 100


async def list_screen(
    club: Club,
    guild: int,
    viewer: int | None,
    find_hidden: FindHidden,
    wanted: HandFilter,
    beyond: int,
    newer: bool,
) -> Screen:
    """A page of the hands that match `wanted`, next to the hand whose id is `beyond`.

    They are the hands just before that one, or with `newer` those just after it.
    """
    found = await visible_page(
        club, guild, viewer, find_hidden, wanted, beyond, HANDS_A_PAGE + 1, newer
    )
    if newer and len(found) <= HANDS_A_PAGE:
        return await list_screen(club, guild, viewer, find_hidden, wanted, NEWEST, False)
    hands = found[:HANDS_A_PAGE]
    people = await club.look_up({p for stored in hands for p in stored.played.players})
    entries = fitting([_line(stored, viewer, people, wanted) for stored in hands])
    shown = sorted(zip(hands, entries, strict=False), key=lambda pair: -pair[0].id)
    heading = _heading(wanted, viewer, people)
    if not shown:
        return _empty_screen(wanted, heading)
    newest, oldest = shown[0][0].id, shown[-1][0].id
    buttons = [
        _button("Newer", wanted, newest, newer=True) if beyond != NEWEST else None,
        _button("Older", wanted, oldest) if newer or len(found) > len(shown) else None,
        *_filter_buttons(wanted),
    ]
    options = tuple(_option(stored, people) for stored, _ in shown)
    return Screen(
        lines(f"{heading}, newest first", *(f"- {line}" for _, line in shown)),
        rows(
            [Menu("Step through a hand", control_id("open-hand"), options)],
            buttons,
            *([menu] for menu in filter_menus(wanted)),
        ),
    )


def _empty_screen(wanted: HandFilter, heading: str) -> Screen:
    """The message for a list with no hands. It does not reveal if hidden hands would match."""
    if wanted != HandFilter(wanted.mine):
        text = lines(heading, "No hand that you can see matches. Change a filter, or clear them.")
        return Screen(text, rows(_filter_buttons(wanted), *([m] for m in filter_menus(wanted))))
    nothing = (
        "You have finished no hand here yet."
        if wanted.mine
        else "No hand has been played in a channel that you can see."
    )
    buttons = _filter_buttons(wanted) if wanted.mine else []
    return Screen(f"{nothing} `/poker open` starts a table.", rows(buttons))


def _heading(wanted: HandFilter, viewer: int | None, people: dict[int, Player]) -> str:
    """The list's heading, which says what the filter is.

    The opponent's stored name is used only if they are in a listed hand, so that the heading does
    not reveal who else has played.
    """
    whose = "Your" if wanted.mine else "This server's"
    title = f"{whose} {GAMES[wanted.game].title} hands" if wanted.game else f"{whose} hands"
    if wanted.opponent:
        opponent = next((one for one in people.values() if one.user == wanted.opponent), None)
        name = plain(opponent.name) if opponent else f"<@{wanted.opponent}>"
        if not (wanted.mine and opponent and opponent.id == viewer):
            title += f" against {name}" if wanted.mine else f" with {name}"
    pots = pots_in_words(wanted.least_pot).lower() if wanted.least_pot != ANY_POT else None
    return dotted(f"**{title}**", pots)


def _button(label: str, wanted: HandFilter, beyond: int = NEWEST, newer: bool = False) -> Button:
    return Button(label, filter_id("hands", wanted, beyond, newer))


def _filter_buttons(wanted: HandFilter) -> list[Button]:
    whose = "Everyone's hands" if wanted.mine else "My hands"
    buttons = [_button(whose, replace(wanted, mine=not wanted.mine))]
    cleared, any_opponent = HandFilter(wanted.mine), replace(wanted, opponent=None)
    # Discord's menu of members has no room for a choice that stands for anyone.
    if any_opponent not in (wanted, cleared):
        buttons.append(_button("Any opponent", any_opponent))
    if wanted != cleared:
        buttons.append(_button("Clear filters", cleared))
    return buttons


def _line(
    stored: StoredHand, viewer: int | None, people: dict[int, Player], wanted: HandFilter
) -> str:
    played = stored.played
    where = f"in <#{stored.channel}>" if stored.channel else "by DM"
    own = ""
    if viewer in played.players:
        own = f"**you {signed(played.record.net(played.players.index(viewer)))}**"
    return dotted(
        f"Hand #{stored.id} {where} {timestamp(played.ended_at)}",
        chips_note(stored),
        f"pot {PotSize.of(played.record).big_blinds:,} BB" if wanted.least_pot.big_blinds else None,
        summary(played, lambda player: plain(people[player].name)),
        own,
    )


def _option(stored: StoredHand, people: dict[int, Player]) -> tuple[str, str]:
    played = stored.played
    label = f"Hand #{stored.id}: {summary(played, lambda p: people[p].name)}"
    # Discord may count a letter outside the basic plane as two.
    cut = label.encode("utf-16-le")[: 2 * _MAX_LABEL].decode("utf-16-le", "ignore")
    return cut, f"{played.table}:{played.number}"
