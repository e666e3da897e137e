"""How long a soak is, how its players behave, and when each failure comes."""

from dataclasses import dataclass, replace
from functools import partial

from tests.soak.failures import ON_THE_GATEWAY
from tests.soak.games import CLOCK
from tests.soak.player import Behavior

BEHAVIOR = Behavior(
    fold=0.62,
    raises=0.22,
    toggles=0.15,
    typed=0.3,
    auto=0.06,
    shows=0.04,
    doubled=0.02,
    stale=0.003,
    leave=0.0015,
    time_out=0.003,
    looks_away=0.01,
    chat=0.002,
    hint=0.2,
    checks_seat=0.3,
)
QUICK_BEHAVIOR = replace(BEHAVIOR, time_out=0, looks_away=0, auto=0.02, retry_seconds=0.5)
# The kills come in this first share of the hands. In the rest no restart can hide a stuck table.
SHARE_WITH_KILLS = 0.4


@dataclass(frozen=True)
class Plan:
    hands: int = 600
    kills: int = 10
    tables: int = 12
    seed: int = 1
    minutes: float = 45  # after which it gives up
    quick: bool = False  # leaves out whatever takes many seconds of waiting


def failure_schedule(plan, injector, outages, restart):
    """Each failure, with the number of hands after which it comes."""
    random = injector.random
    last_kill, long = SHARE_WITH_KILLS * plan.hands, 0.5 if plan.quick else CLOCK + 3
    kills = [
        (random.uniform(0, last_kill), partial(restart, while_starting=n % 20 == 19))
        for n in range(plan.kills)
    ]
    kinds = ["reconnect"] if plan.quick else ON_THE_GATEWAY
    often = [partial(injector.disrupt_gateway, kind) for kind in kinds]
    often += [injector.delete_channel]
    seldom = [partial(injector.remove_bot, long), partial(injector.outage, "503", long)]
    seldom += [outages.stop]
    if not plan.quick:
        seldom += [
            partial(injector.outage, "reset", long),
            partial(injector.disrupt_gateway, "silence"),
            outages.sleep,
            outages.lock_database,
            outages.cut_off_discord,
            partial(outages.set_date_wrong, is_ahead=random.random() < 0.5),
        ]
    others = often * (1 + plan.hands // 2500) + seldom
    late = [(random.uniform(last_kill, plan.hands), failure) for failure in others]
    early = [(random.uniform(0, last_kill), failure) for failure in often * (plan.hands // 5000)]
    return sorted(kills + early + late, key=lambda pair: pair[0])
