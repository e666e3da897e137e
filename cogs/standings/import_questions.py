"""The screens that ask how to read an imported file. No answer's button is highlighted."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from enum import StrEnum, auto
from typing import TypeVar, assert_never

from discord import Interaction

from bot.club.standings.sheets.names import ACROSS
from bot.club.standings.sheets.questions import (
    MOST_OPTIONS,
    Answers,
    ColumnOption,
    Outcome,
    Question,
    Subject,
    WhichColumns,
    WhichDateOrder,
    WhichReading,
    WhichTables,
)
from bot.club.standings.sheets.reading import Kind, Reading
from cogs.common.replies import picked
from cogs.common.screens import Button, Menu, Screen, UnknownControl, control_id, rows
from cogs.common.text import counted, cut, dotted, first_few, lines, plain, signed
from cogs.standings import wording

T = TypeVar("T")

_LONGEST_ROW = 90  # two lines on a phone
_LONGEST_NAME, _LONGEST_LABEL, _LONGEST_READ_AS = 16, 100, 150
_MOST_NAMED = 4
_KINDS = {
    Kind.CHIPS: "Chips won or lost",
    Kind.LAST_TOTAL: "Running totals: use the last",
    Kind.FIRST_TOTAL: "Running totals: use the first",
    Kind.POINTS: "Tournament points",
    Kind.PLACES: "Finishing places",
}


class Field(StrEnum):
    """The menus with which a manager says how to read the columns of an imported file."""

    NAMES = auto()
    ADDED = auto()
    TAKEN_OFF = auto()
    KIND = auto()


def question_screen(step: int, question: Question) -> Screen:
    match question:
        case WhichTables():
            return _tables(step, question)
        case WhichReading():
            return _readings(step, question)
        case WhichColumns():
            return _columns(step, question)
        case WhichDateOrder():
            return _date_order(step, question)
        case _:
            assert_never(question)


def refusal_screen(step: int, cause: str, is_typed: bool, answers: Answers) -> Screen:
    cause = plain(cause)
    if is_typed:
        return Screen(cause, rows([Button("Edit", control_id("import type", step)), _cancel(step)]))
    has_answered = answers.tables or answers.readings or answers.without or answers.column
    again = Button("Read it another way", control_id("import again", step))
    return Screen(cause, rows([again if has_answered else None, *_type_or_cancel(step)]))


def _cancel(step: int) -> Button:
    return Button("Cancel", control_id("import", step, False))


def _type_or_cancel(step: int) -> list[Button]:
    return [Button("Type the results", control_id("import type", step)), _cancel(step)]


def picked_from(interaction: Interaction, options: Sequence[T]) -> list[T]:
    """The options that were chosen in a menu whose values are their indexes."""
    by_value = {str(index): option for index, option in enumerate(options)}
    if not set(picked(interaction)) <= by_value.keys():
        raise UnknownControl
    return [by_value[value] for value in picked(interaction)]


def changed_reading(interaction: Interaction, question: WhichColumns, field: Field) -> Reading:
    """How the file's columns are to be read, after the manager's choice in the `field` menu.

    A column is added or subtracted but never both, so choosing it for one removes it from the
    other.
    """
    reading = replace(question.outcome.reading, rebuys=())
    if field is Field.KIND:
        return replace(reading, kind=picked_from(interaction, list(Kind))[0])
    options = question.names if field is Field.NAMES else question.figures
    keys = tuple(option.key for option in picked_from(interaction, options))
    if field is Field.NAMES:
        columns = tuple(key for key in keys if key != ACROSS)
        is_across = ACROSS in keys and not (columns and ACROSS in reading.names)
        return replace(reading, names=(ACROSS,) if is_across else columns)
    added, taken_off = (
        tuple(key for key in own if key not in keys) for own in (reading.added, reading.taken_off)
    )
    if field is Field.ADDED:
        return replace(reading, added=keys, taken_off=taken_off)
    return replace(reading, added=added, taken_off=keys)


def _tables(step: int, question: WhichTables) -> Screen:
    options = tuple(
        (_label(option.label[:1].upper() + option.label[1:], option.headings), str(index))
        for index, option in enumerate(question.options[:MOST_OPTIONS])
    )
    unlisted = len(question.options) - len(options)
    text = lines(
        "**Which sheets or tables have the results?**",
        "Those that you choose are added up, so leave out any that repeats the same games.",
        f"-# The menu has no room for {unlisted:,} more." if unlisted else None,
    )
    menu_id = control_id("import tables", step, False)
    menu = Menu("Choose one or more", menu_id, options, most=len(options))
    every = Button("All of them", control_id("import tables", step, True))
    return Screen(text, rows([menu], [every, *_type_or_cancel(step)]))


def _readings(step: int, question: WhichReading) -> Screen:
    outcomes = list(enumerate(question.outcomes, 1))
    heading = lines(
        f"**This can be read in {len(outcomes)} ways. Which has the right leaders?**",
        _sheets(question.subject),
    )
    described = [
        lines(f"**{number}.** {dotted(*_leaders(outcome, 3))}", _read_as(outcome))
        for number, outcome in outcomes
    ]
    uses = [Button(f"Use {n}", control_id("import reading", step, n - 1)) for n, _ in outcomes]
    neither = Button("None of these", control_id("import no reading", step))
    return Screen("\n\n".join([heading, *described]), rows(uses, [neither, *_type_or_cancel(step)]))


def _columns(step: int, question: WhichColumns) -> Screen:
    outcome, reading = question.outcome, question.outcome.reading
    first_rows = (
        " · ".join(cut(cell, _LONGEST_NAME) or "–" for cell in row) for row in question.first_rows
    )
    heading = lines(
        "**Choose the names, what is added and what is taken off.**",
        _sheets(question.subject),
        *(f"-# {plain(cut(row, _LONGEST_ROW))}" for row in first_rows),
    )

    def menu(
        field: Field, verb: str, options: Sequence[ColumnOption], keys: tuple[str, ...]
    ) -> Menu | None:
        if not options:
            return None
        labels = ", ".join(option.label for option in options if option.key in keys)
        return Menu(
            cut(f"{verb}: {labels or 'nothing chosen'}", _LONGEST_LABEL),
            control_id("import columns", step, field),
            tuple(
                (_label(f"{verb}: {o.label}", o.examples), str(i)) for i, o in enumerate(options)
            ),
            most=len(options),
            least=0,
            chosen=tuple(str(i) for i, option in enumerate(options) if option.key in keys),
        )

    kinds = Menu(
        "What the figures are",
        control_id("import columns", step, Field.KIND),
        tuple((_KINDS[kind], str(index)) for index, kind in enumerate(Kind)),
        chosen=(str(list(Kind).index(reading.kind)),),
    )
    preview = Button("Preview", control_id("import preview", step), disabled=not outcome.results)
    controls = rows(
        [menu(Field.NAMES, "Names", question.names, reading.names)],
        [menu(Field.ADDED, "Add", question.figures, reading.added)],
        [menu(Field.TAKEN_OFF, "Take off", question.figures, reading.taken_off)],
        [kinds],
        [preview, *_type_or_cancel(step)],
    )
    return Screen(f"{heading}\n\n{_standings(outcome)}", controls)


def _standings(outcome: Outcome) -> str:
    if outcome.problem:
        return f"⚠️ {plain(outcome.problem)}"
    if not outcome.results:
        return "The standings will appear here. If no choice fits your sheet, type the results."
    excess = sum(result.net for result in outcome.results)
    left_out = [plain(cut(label, 20)) for label in outcome.left_out]
    return lines(
        *_leaders(outcome, 5),
        f"⚠️ The results add up to {signed(excess)}, not 0." if excess else None,
        _read_as(outcome),
        f"-# Left out: {first_few(left_out, _MOST_NAMED)}." if left_out else None,
    )


def _date_order(step: int, question: WhichDateOrder) -> Screen:
    def choice(day: date, day_first: bool) -> Button:
        return Button(f"{day.day} {day:%B %Y}", control_id("import date order", step, day_first))

    text = lines(
        f"**Which date is {plain(question.example)}?**",
        "The dates decide which season each result goes to.",
    )
    choices = [choice(question.day_first, True), choice(question.month_first, False)]
    return Screen(text, rows(choices, [_cancel(step)]))


def _sheets(subject: Subject) -> str:
    names = first_few([plain(cut(name, 30)) for name in subject.sheets], 2)
    return names and f"-# Your answer is for {names}."


def _leaders(outcome: Outcome, most: int) -> list[str]:
    ranked = sorted(outcome.results, key=lambda result: (-result.net, -result.points))
    leaders = [
        f"{plain(cut(name, _LONGEST_NAME))} **{wording.gain(net, points)}**"
        for name, net, points in ranked[:most]
    ]
    others = len(ranked) - len(leaders)
    return [*leaders, f"and {counted(others, 'other')}"] if others else leaders


def _read_as(outcome: Outcome) -> str:
    return f"-# Read as {plain(cut(outcome.read_as, _LONGEST_READ_AS))}."


def _label(name: str, examples: Sequence[str]) -> str:
    shown = " · ".join(cut(example, 12) for example in examples)
    return cut(f"{name} ({shown})" if shown else name, _LONGEST_LABEL)
