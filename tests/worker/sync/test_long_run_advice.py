"""What a runner is told and offered when the planned long runs grow too fast."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.world import MONDAY, at, found

SUNDAY = MONDAY + 6 * DAY


def train(world, days, easy_km, long_km):
    for back in range(1, 7):
        for day in days:
            world.account.upload(at(MONDAY - back * WEEK + day * DAY), easy_km)
        world.account.upload(at(SUNDAY - back * WEEK), long_km)


def plan_a_race(world, days, race_km, *long_runs_km):
    for ahead, long_km in enumerate(long_runs_km):
        for day in days:
            world.account.plan(MONDAY + ahead * WEEK + day * DAY, "Tempo" if day == 3 else "Easy", 5)
        world.account.plan(SUNDAY + ahead * WEEK, "Long run", long_km)
    world.account.plan(SUNDAY + len(long_runs_km) * WEEK, "Race", race_km, category="RACE_A")


def offered_long_runs_km(world):
    [proposal] = [one for one in world.store.proposals.all() if one.subject == f"plan:{MONDAY}"]
    return [change.after.distance_m / 1000 for change in proposal.changes if change.after.day.weekday() == 6]


@pytest.mark.parametrize(("longest_km", "planned_km", "cap"), [(10, 16, "12 km"), (20, 25, "23 km"), (25, 35, "28 km")])
def test_two_findings_give_one_run_one_cap(world, longest_km, planned_km, cap):
    train(world, (1, 2, 3), 9, longest_km)
    for day in (1, 2, 3):
        world.account.plan(MONDAY + day * DAY, "Easy", 9)
    world.account.plan(SUNDAY, "Long run", planned_km)
    document = world.sync()
    [jump], [spike] = found(document, "long_run_jump"), found(document, "session_spike")
    assert all(cap in finding["message"].rpartition(". ")[2] for finding in (jump, spike))


def test_an_option_keeps_the_long_run_that_the_runner_already_does(world):
    train(world, (1, 3), 7.5, 15)
    plan_a_race(world, (1, 3), 21.0975, 23, 25, 27, 22, 31, 32, 24)
    world.sync()
    assert min(offered_long_runs_km(world)) >= 15


def test_an_option_lets_the_long_run_grow_towards_a_marathon(world):
    train(world, (1, 3), 9.5, 11)
    plan_a_race(world, (1, 3), 42.195, 20, 22, 24, 20)
    world.sync()
    assert offered_long_runs_km(world)[:3] == [14, 17, 20]


def test_an_option_does_not_double_an_easy_run_to_mend_a_share(world):
    train(world, (1, 3), 7.5, 15)
    plan_a_race(world, (1, 3), 21.0975, 26, 28, 22)
    world.sync()
    changes = [change for one in world.store.proposals.all() for change in one.changes]
    assert max(change.after.distance_m or 0 for change in changes if change.after.day.weekday() < 6) <= 10_000
