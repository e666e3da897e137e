"""What the pace benchmark measures in each hand, and its report on the hands of both releases."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

SEATS = 6


@dataclass
class MeasuredHand:
    """Those who wait are the people who never choose ahead."""

    number: int
    count: int  # at its table
    began: float
    seconds: float = 0
    actions: int = 0
    dms: int = 0
    notifications: int = 0
    notifications_of_those_who_wait: int = 0
    turns_of_those_who_wait: set = field(default_factory=set)
    questions: set = field(default_factory=set)  # whether a move was meant
    all_requests: int = 0
    requests: Counter = field(default_factory=Counter)  # against the global limit, by kind
    uploaded: Counter = field(default_factory=Counter)  # bytes, by kind of picture


class Run(NamedTuple):
    """One release in one place, with a list of hands for each table."""

    watching: list
    one_away: list
    faults: str


def report(runs):
    """`runs` is by title, with this code first."""
    for heading, tables in (
        ("With all six watching", [run.watching for run in runs.values()]),
        ("With one in six looking away", [run.one_away for run in runs.values()]),
    ):
        played, differing = _in_common(tables)
        yield f"{heading}: {len(played[0])} hands, and {differing} left out because they differed"
        for title, hands in zip(runs, played, strict=True):
            yield f"  {title.capitalize()}: {_pace(hands)}"
            yield from (f"    {line}" for line in _costs(hands))
        if len(played) > 1:
            yield f"  Hands an hour, against the baseline: {_change_of_pace(*played)}"
    yield from (f"{title.capitalize()}: {run.faults}" for title, run in runs.items())


def _in_common(tables_by_release):
    """Each release's measurements of the hands that all played alike, and how many differed."""
    found = [
        {(table, hand.count): hand for table, hands in enumerate(tables) for hand in hands}
        for tables in tables_by_release
    ]
    shared = [key for key in found[0] if all(key in each for each in found)]
    alike = [key for key in shared if len({each[key].actions for each in found}) == 1]
    return [[each[key] for key in alike] for each in found], len(shared) - len(alike)


def _margin(values):
    """Of their mean, at 95%."""
    return 1.96 * statistics.stdev(values) / len(values) ** 0.5


def _pace(played):
    seconds = [hand.seconds for hand in played]
    mean, actions = statistics.mean(seconds), statistics.mean(hand.actions for hand in played)
    return (
        f"{3600 / mean:.1f} hands an hour ({actions:.1f} actions, "
        f"{mean:.0f} ± {_margin(seconds):.0f} s each at 95%)"
    )


def _change_of_pace(played, baseline):
    mean = statistics.mean(hand.seconds for hand in played)
    ratio = statistics.mean(hand.seconds for hand in baseline) / mean
    errors = [old.seconds - ratio * new.seconds for new, old in zip(played, baseline, strict=True)]
    return f"{ratio - 1:+.1%} ± {_margin(errors) / mean:.1%} at 95%"


def _costs(played):
    def total(name):
        return sum(getattr(hand, name) for hand in played)

    def an_action(counters, style, unit=1):
        kinds = sum(counters, Counter())
        parts = (f"{kind} {n / actions / unit:{style}}" for kind, n in kinds.most_common())
        return f"{kinds.total() / actions / unit:{style}} ({', '.join(parts)})"

    def share(notifications, turns):
        return f"{notifications / turns:.1%} ({notifications} in {turns})"

    actions, turns = total("actions"), sum(len(hand.turns_of_those_who_wait) for hand in played)
    return [
        f"Notifications a turn: {share(total('notifications'), actions)}",
        f"  For those who never choose ahead: "
        f"{share(total('notifications_of_those_who_wait'), turns)}",
        f"Moves that had to be confirmed: {sum(len(hand.questions) for hand in played)}",
        f"New DMs a player a hand: {total('dms') / SEATS / len(played):.2f}",
        f"All requests an action: {total('all_requests') / actions:.2f}",
        f"Counted requests an action: {an_action((hand.requests for hand in played), '.2f')}",
        f"Uploaded kB an action: {an_action((hand.uploaded for hand in played), '.1f', 1000)}",
    ]
