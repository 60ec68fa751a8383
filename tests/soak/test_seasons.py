from itertools import count
from random import Random

import pytest

from tests.soak import hazards, life
from tests.soak.all_clear import check_any_all_clear
from tests.soak.lasting import live_through_lasting_faults
from tests.soak.processes import cycle_on_a_full_disk, killed_cycle
from tests.soak.season import faultless_calendar, live_a_season, nothing_of_theirs_touched, recover, twins
from tests.soak.spells import SPELLS, fair_weather
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, at


@pytest.mark.parametrize("seed", [0, 1, pytest.param(2, marks=pytest.mark.soak)])
def test_a_season_with_every_fault_ends_as_one_without(seed):
    assert live_a_season(seed, weeks=3) > 100


def on_the_eve_of_a_busy_cycle(world):
    """It will swap a token, change workouts, and create, update and delete a note."""
    world.link_strava()
    world.sandbox.intervals.honours_upsert = False
    world.plan_a_jump()
    world.sync()
    life.approve(world, Random(0))
    world.account.upload(at(LAST_WEEK), 5)
    world.account.plan(NEXT_WEEK.replace(month=3, day=29), "Half marathon", 21.1, category="RACE_A")
    world.account.add_event(world.note("week") | {"id": None})
    world.sandbox.fail("GET /strava", hazards.faults.status(401), 1)


@pytest.fixture(scope="module")
def without_a_fault():
    with twins() as (calm, _):
        on_the_eve_of_a_busy_cycle(calm)
        return faultless_calendar(calm)


@pytest.mark.parametrize(("hazard", "at_least"), [(killed_cycle, 60), (cycle_on_a_full_disk, 15)])
@pytest.mark.parametrize("third", [0, *(pytest.param(third, marks=pytest.mark.soak) for third in (1, 2))])
def test_a_real_process_meets_it_at_every_request_and_commit(hazard, at_least, third, without_a_fault):
    for moment in count(third, 3):
        with twins() as (_, rough):
            on_the_eve_of_a_busy_cycle(rough)
            with nothing_of_theirs_touched(rough):
                was_reached = hazard(rough, moment)
                recover(rough, without_a_fault)
        if not was_reached:
            break
    assert moment >= at_least


@pytest.mark.parametrize(
    ("broken", "hazard", "seed", "noticed"),
    [
        ("read-back", hazards.faulty_providers, 4, "after faults|reply was lost"),
        ("lock", hazards.a_crowd, 0, "written twice|incomplete"),
        ("journal", hazards.a_kill, 0, "before it was on record"),
    ],
)
def test_the_harness_fails_when_a_safeguard_is_broken(broken, hazard, seed, noticed):
    with pytest.raises(AssertionError, match=noticed):
        live_a_season(seed, broken=broken, hazards={hazard: 1})


@pytest.mark.parametrize("spell", [spell for spell in SPELLS if spell is not fair_weather])
def test_a_week_under_each_lasting_fault(spell):
    assert live_through_lasting_faults(seed=1, weeks=1, spells={spell: 1}) > 10


def test_the_harness_notices_a_false_all_clear(world):
    world.run_weeks()
    world.plan_week(MONDAY)
    world.sync()
    check_any_all_clear(world)
    world.plan_week(NEXT_WEEK, 80)
    with pytest.raises(AssertionError, match="false all-clear"):
        check_any_all_clear(world)
