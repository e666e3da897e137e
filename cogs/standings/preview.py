"""What an import would do, shown before it does it."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot.club.standings.imports import Destination, Match, Part
from bot.club.standings.sheets.questions import MOST_OPTIONS
from bot.club.standings.sheets.results import Sheet
from cogs.common.screens import Button, Menu, Row, Screen, control_id, rows
from cogs.common.text import MAX_TEXT, counted, cut, first_few, lines, plain, signed, timestamp
from cogs.standings import wording
from cogs.standings.destinations import describe_destination, destination_notes, label_of
from cogs.standings.wording import as_file

_MOST_NAMED = 6
_LONGEST_READ_AS = 300


@dataclass(frozen=True, slots=True)
class Preview:
    id: int
    usual: Destination  # the `season` option, or the running season
    parts: list[Part]
    is_typed: bool
    sheet: Sheet
    matches: list[Match]
    imported_before: int | None
    looked_up_all: bool
    to_look_up: tuple[int, ...]  # the indexes of the matches that are still to be looked up


def preview_screen(preview: Preview) -> Screen:
    sheet, into = preview.sheet, describe_destination(preview.parts)
    heading = lines(
        f"**Preview: {counted(len(sheet.results), 'result')} to add to {into}**",
        f"-# Read as {plain(cut(sheet.read_as, _LONGEST_READ_AS))}.",
    )
    listing = [_line(match) for match in _in_order(preview)]
    notes = lines(*_notes(preview), "Nothing has changed yet, and no wallet will.")
    shown, is_cut = wording.fitted(listing, MAX_TEXT - len(heading + notes) - 3, "in the file")
    files: tuple[tuple[str, bytes], ...] = ()
    if is_cut or len(sheet.left_out) > _MOST_NAMED:
        listing += [f"Left out: {plain(label)}" for label in sheet.left_out]
        files = (("preview.txt", as_file(listing)),)
    return Screen(f"{heading}\n{shown}\n\n{notes}", _controls(preview), files=files)


def _in_order(preview: Preview) -> list[Match]:
    """The imported names and the players that they match, with those that need checking first.

    That way, a preview that is cut short never leaves those off.
    """
    return sorted(
        preview.matches,
        key=lambda m: (not m.is_new_guest, bool(m.player), -m.result.net, -m.result.points),
    )


def _controls(preview: Preview) -> tuple[Row, ...]:
    step = preview.id
    confirm = Button("Import", control_id("import", step, True), ButtonStyle.success)
    cancel = Button("Cancel", control_id("import", step, False))
    season = Button("Change the season", control_id("import ask season", step))
    if preview.is_typed:
        return rows([confirm, Button("Edit", control_id("import type", step)), cancel], [season])
    running = Button("Read as running totals", control_id("import running totals", step))
    usual = label_of(preview.usual)
    undivided = Button(f"Put all in season {usual}", control_id("import undivided", step))
    is_divided = [label_of(part.into) for part in preview.parts] != [usual]
    indexes = {result.name: str(index) for index, result in enumerate(preview.sheet.results)}
    names = [match.result.name for match in _in_order(preview)[:MOST_OPTIONS]]
    options = tuple((name, indexes[name]) for name in names)
    leave_out = Menu(
        "Leave a name out", control_id("import without", step), options, most=len(names)
    )
    return rows(
        [confirm, Button("Read it another way", control_id("import again", step)), cancel],
        [running if preview.sheet.may_be_running_totals else None],
        [season, undivided if is_divided else None],
        [leave_out if len(names) > 1 else None],
    )


def _line(match: Match) -> str:
    name, net, points = match.result
    player = match.player
    if match.member:
        whom = f" → {plain(match.member.name)} ({plain(match.member.username)})"
    elif player is None:
        whom = (
            " → new guest (the name fits several people)" if match.fits_several else " → new guest"
        )
    elif player.user is None:
        whom = " → guest"
    else:
        whom = "" if player.name == name else f" → {plain(player.name)}"
    mark = "❔" if match.is_new_guest else "✅"
    return f"{mark} {plain(name)}{whom} **{wording.gain(net, points)}**"


def _some(names: tuple[str, ...]) -> str:
    return first_few([plain(cut(name, 36)) for name in names], _MOST_NAMED)


def _notes(preview: Preview) -> list[str]:
    sheet, notes = preview.sheet, destination_notes(preview.parts, preview.matches)
    if preview.imported_before:
        when = timestamp(preview.imported_before)
        notes.append(f"⚠️ **The same figures were imported {when}.** They would count twice.")
    if total := sum(result.net for result in sheet.results):
        notes.append(f"⚠️ The results add up to {signed(total)}, not 0.")
    if sheet.may_be_running_totals:
        notes.append(
            "I read the figures as each night's result, and added them up. If each is a player's "
            "total so far, press **Read as running totals**."
        )
    if sheet.rounded:
        notes.append("Totals are rounded to whole numbers.")
    if sheet.summed:
        notes.append(f"Rows with the same name are added up: {_some(sheet.summed)}.")
    if sheet.left_out:
        notes.append(f"Left out: {_some(sheet.left_out)}.")
    if preview.to_look_up:
        notes.append(
            "⏳ I am still looking names up among the server's members, and will update this. "
            "If you import now, those marked ❔ become guests."
        )
    elif not preview.looked_up_all:
        notes.append("⚠️ I could not look every name up among the server's members.")
    if any(match.is_new_guest for match in preview.matches):
        notes.append(
            "A guest is ranked under their name until `/season link` gives their results "
            "to a member."
        )
    return notes
