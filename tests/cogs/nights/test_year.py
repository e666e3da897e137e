"""A year of Fridays with restarts, and the weeks in which Sydney's clocks change."""

from datetime import date, timedelta

import pytest

from bot.club.nights.recurrence import local
from tests.cogs.nights.support import DAY, HOUR, events, moment, newest, schedule, wait_until

FRIDAYS = [date(2026, 1, 9) + timedelta(weeks=week) for week in range(52)]
STEPS = {"Are you in?": 3 * DAY, "Reminder": HOUR, "is open": 0}


def follows_a_clock_change(starts_at, zone):
    return local(starts_at, zone).utcoffset() != local(starts_at - 7 * DAY, zone).utcoffset()


def record_sends(room):
    """When each step's message is posted."""
    sent = []

    def note(event, message):
        if event == "MESSAGE_CREATE":
            sent.extend((step, room.clock.now()) for step in STEPS if step in message["content"])

    room.env.backend.subscribers.append(note)
    return sent


async def play_weeks(room, zone, fridays):
    sent, expected = record_sends(room), []
    host, _ = await schedule(room, timezone=zone, starting=str(fridays[0]), length="20 min")
    for friday in fridays:
        starts_at = moment(f"{friday} 20:00", zone)
        restarting = follows_a_clock_change(starts_at, zone)
        for step, ahead in STEPS.items():
            if restarting:
                await wait_until(room, starts_at - ahead - 1)
                await room.restart()
            await wait_until(room, starts_at - ahead)
            if restarting:
                await room.restart()
            if step == "Are you in?":
                await host.click("Going", newest(room))
            expected.append((step, starts_at - ahead))
        assert len(events(room)) == len(room.club.tables) == len(room.club.nights) == 1
    assert sent == expected


@pytest.mark.parametrize(
    ("zone", "fridays", "clock_changes"),
    [
        ("America/New_York", FRIDAYS, 2),
        ("Australia/Sydney", FRIDAYS[12:15], 1),
        ("Australia/Sydney", FRIDAYS[38:41], 1),
    ],
)
@pytest.mark.slow
async def test_each_invitation_reminder_and_opening_comes_once_and_on_time(
    room, zone, fridays, clock_changes
):
    starts = [moment(f"{day} 20:00", zone) for day in fridays]
    assert sum(follows_a_clock_change(start, zone) for start in starts) == clock_changes
    await play_weeks(room, zone, fridays)
