"""The list of nights, and the private panels that Manage opens for a date or an open night."""

from datetime import date

from discord import ButtonStyle

from bot.club import powers
from bot.club.club import Club
from bot.club.nights import lifecycle, series
from bot.club.nights.parsing.dates import MONTHS, WEEKDAYS
from bot.club.nights.recurrence import Repeat, local
from bot.club.nights.series import NightDate
from bot.club.nights.state import Night, Schedule, open_night_of
from bot.club.powers import Asker
from cogs.common.screens import Button, Menu, Screen, control_id, rows
from cogs.common.text import MAX_TEXT, counted, lines, plain, timestamp
from cogs.game_settings.panel import settings_button
from cogs.game_settings.setting import OwnerKind
from cogs.nights import wording
from cogs.nights.status import open_panel_button, tables_at

_DATES_OFFERED = 12
_MENU_OPTIONS = 25
_MOST_ROWS, _LONGEST_LABEL = 5, 80
NEXT_DATE = 0  # in a button's id, in place of a day's ordinal


def open_ring_night(club: Club, schedule: Schedule) -> Night | None:
    """The schedule's open night, unless it has none or that night is a tournament."""
    night = open_night_of(club, schedule)
    return night if night and not night.tournament else None


def manage_button(club: Club, schedule: Schedule, label: str = "Manage") -> Button:
    """A button that opens the panel for tonight if it is open, or else for the next date."""
    tonight = open_ring_night(club, schedule)
    return open_panel_button(tonight, label) if tonight else dates_button(schedule, label)


def dates_button(schedule: Schedule, label: str) -> Button:
    return Button(label, control_id("night-dates", schedule.id, NEXT_DATE))


async def list_pages(club: Club, schedules: list[Schedule], asker: Asker) -> list[Screen]:
    """The messages that list the nights, with Manage beside each that the asker may change."""
    hosts = await club.look_up(schedule.plan.host for schedule in schedules)
    pages: list[Screen] = []
    for schedule in schedules:
        entry = wording.list_entry(club, schedule, hosts[schedule.plan.host].name)
        label = f"Manage #{schedule.id} {schedule.plan.name}" if len(schedules) > 1 else "Manage"
        may_manage = powers.hosts(asker, schedule.plan.host)
        row = rows([manage_button(club, schedule, label[:_LONGEST_LABEL]) if may_manage else None])
        text = f"{pages[-1].text}\n\n{entry}" if pages else entry
        if pages and len(pages[-1].rows) < _MOST_ROWS and len(text) <= MAX_TEXT:
            pages[-1] = Screen(text, pages[-1].rows + row)
        else:
            pages.append(Screen(entry, row))
    return pages or [Screen("No night is scheduled. `/night schedule` sets one up.")]


def date_panel(club: Club, schedule: Schedule, day: date | None, note: str = "") -> Screen:
    """The panel for managing the date planned for `day`, or the next date if that one has gone."""
    now = club.clock.now()
    dates = series.coming(club, schedule, _DATES_OFFERED) + series.skipped(schedule, now)
    chosen = (day and series.date_on(club, schedule, day, now)) or next(iter(dates), None)
    tonight = open_ring_night(club, schedule)

    def button(label: str, route: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        ordinal = chosen.day.toordinal() if chosen else NEXT_DATE
        return Button(label, control_id(route, schedule.id, ordinal), style)

    if chosen and chosen.is_skipped:
        for_date = [button("Bring it back", "night-unskip", ButtonStyle.success)]
    elif chosen:
        for_date = [button("Move", "night-move"), button("Skip", "night-ask-skip")]
        if not open_night_of(club, schedule):
            for_date.append(button("Open now", "night-ask-open"))
    else:
        for_date = []
    others = sorted(each for each in dates if each != chosen)[:_MENU_OPTIONS]
    options = tuple((_label(schedule, each), str(each.day.toordinal())) for each in others)
    menu = Menu("Another date", control_id("night-date", schedule.id), options)
    is_once = schedule.recurrence.repeat is Repeat.ONCE
    text = lines(
        note and f"{note}\n",
        _date_lines(schedule, chosen),
        f"-# {schedule.recurrence} · {wording.game(schedule.plan)}",
    )
    return Screen(
        text,
        rows(
            for_date,
            [menu] if options else [],
            [
                button("Edit" if is_once else "Edit all dates", "night-edit"),
                settings_button(OwnerKind.NIGHT, schedule.id),
            ],
            [
                button("Cancel night" if is_once else "Cancel all dates", "night-ask-cancel"),
                open_panel_button(tonight, "Tonight") if tonight else None,
            ],
        ),
    )


def _date_lines(schedule: Schedule, chosen: NightDate | None) -> str:
    title = wording.title(schedule.plan)
    if chosen is None:
        return f"{title} has no date still to come."
    about = wording.about(schedule, chosen)
    return lines(
        f"{title} {'skips' if chosen.is_skipped else 'is'} {timestamp(chosen.starts_at, 'F')}.",
        about[:1].upper() + about[1:],
    )


def _label(schedule: Schedule, each: NightDate) -> str:
    start = local(each.starts_at, schedule.recurrence.zone)
    day = f"{WEEKDAYS[start.weekday()][:3]} {start.day} {MONTHS[start.month - 1]}"
    return f"{day}, {start:%H:%M}{' (skipped)' if each.is_skipped else ''}"


def skip_question(schedule: Schedule, chosen: NightDate) -> Screen:
    text = (
        f"Skip {timestamp(chosen.starts_at, 'F')}? Those who said Going or Maybe are told. "
        "You can bring it back, with their answers."
    )
    ids = schedule.id, chosen.day.toordinal()
    keep = Button("Keep it", control_id("night-dates", *ids))
    skip = Button("Skip it", control_id("night-skip", *ids), ButtonStyle.danger)
    return Screen(text, rows([keep, skip]))


def open_now_question(schedule: Schedule, chosen: NightDate) -> Screen:
    text = (
        f"Open {wording.title(schedule.plan)} now, in place of {timestamp(chosen.starts_at, 'F')}? "
        "Anyone who said Going gets a mention."
    )
    ids = schedule.id, chosen.day.toordinal()
    back = Button("Back", control_id("night-dates", *ids))
    confirm = Button("Open it", control_id("night-open", *ids), ButtonStyle.success)
    return Screen(text, rows([confirm, back]))


def cancel_question(schedule: Schedule, ordinal: int) -> Screen:
    text = lines(
        f"Cancel {wording.title(schedule.plan)} for good? {schedule.recurrence}.",
        "That deletes its dates and their answers, and cannot be undone. **Skip** drops one date.",
    )
    keep = Button("Keep it", control_id("night-dates", schedule.id, ordinal))
    cancel = Button("Cancel for good", control_id("night-cancel", schedule.id), ButtonStyle.danger)
    return Screen(text, rows([keep, cancel]))


def _seated(club: Club, night: Night) -> list[tuple[int, str]]:
    """The id of each player who is seated at the night, with the name of their table."""
    return [(seat.player, table.name) for table in tables_at(club, night) for seat in table.seats]


def open_panel(club: Club, night: Night, note: str = "") -> Screen:
    if night.is_over:
        return Screen(f"{wording.title(night.plan)} is over.")

    def button(label: str, route: str, applies: object = True) -> Button | None:
        return Button(label, control_id(route, night.id)) if applies else None

    seated = len(_seated(club, night))
    is_running = not night.is_ending
    may_reseat = is_running and seated > 1 and not (night.swap or night.redraw)
    extend = f"Add {lifecycle.EXTRA_MINUTES} minutes"
    schedule = club.schedules.get(night.schedule)
    now = club.clock.now()
    has_dates = schedule and (series.coming(club, schedule) or series.skipped(schedule, now))
    text = lines(
        note and f"{note}\n",
        f"{wording.title(night.plan)} · {counted(seated, 'player')} seated",
        wording.end_of(night),
    )
    return Screen(
        text,
        rows(
            [
                button("Resume", "night-resume", night.paused_at),
                button("Pause", "night-pause", is_running and not night.paused_at),
                button(extend, "night-extend", is_running and lifecycle.can_extend(night)),
            ],
            [
                settings_button(OwnerKind.OPEN_NIGHT, night.id) if is_running else None,
                button("Redraw seats", "night-redraw", may_reseat),
                button("Swap two seats", "night-swap", may_reseat),
            ],
            [
                button("End the night", "night-ask-end", not night.stopping),
                dates_button(schedule, "Later dates") if schedule and has_dates else None,
            ],
        ),
    )


def end_question(club: Club, night: Night) -> Screen:
    has_play = lifecycle.has_play(club, night)
    has_orbit = has_play and not night.is_ending
    text = lines(
        f"End {wording.title(night.plan)} for tonight? Nobody can join after that.",
        "**Last orbit** deals one more hand for each player at a table." if has_orbit else None,
        "**End now** finishes only the hands in play." if has_play else "No hand is in play.",
    )
    buttons = [
        open_panel_button(night, "Back"),
        Button("Last orbit", control_id("night-orbit", night.id)) if has_orbit else None,
        Button("End now", control_id("night-end", night.id), ButtonStyle.danger),
    ]
    return Screen(text, rows(buttons))


def swap_question(club: Club, night: Night, first: int = 0) -> Screen:
    """The message that asks which two players are to swap seats, one at a time.

    `first` is the player already picked, or 0. A night with many players needs several menus.
    """
    labels = {p: f"{club.player(p).name} ({table})" for p, table in _seated(club, night)}
    first = first if first in labels else 0
    options = [(label, str(player)) for player, label in labels.items() if player != first]
    menus = [
        Menu(
            "More players" if start else "Choose a player",
            control_id("night-swap-pick", night.id, first, start),
            tuple(options[start : start + _MENU_OPTIONS]),
        )
        for start in range(0, len(options), _MENU_OPTIONS)
    ]
    text = f"With whom does {plain(labels[first])} swap?" if first else "Who swaps seats?"
    return Screen(text, rows(*([menu] for menu in menus), [open_panel_button(night, "Back")]))
