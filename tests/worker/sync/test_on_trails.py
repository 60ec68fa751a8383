"""Climb, hours and tune-up races, as a trail runner meets them."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.world import LAST_WEEK, MONDAY, RUN_DAYS, at, found


def climb_for_weeks(world, *weekly_m):
    for back, climb_m in enumerate(reversed(weekly_m), 1):
        for day in RUN_DAYS:
            world.account.upload(at(MONDAY - back * WEEK + day * DAY), 15, total_elevation_gain=climb_m / 4)


@pytest.mark.parametrize(
    ("climbed_m", "title", "is_told"),
    [(3600, "Easy", True), (2000, "Easy", False), (3600, "Hills, 900 m D+", False)],
)
def test_a_week_that_trebles_its_climb_unplanned_is_not_on_track(world, climbed_m, title, is_told):
    climb_for_weeks(world, 1200, 1200, 1200, 1200, 1200, climbed_m)
    for day in RUN_DAYS:
        world.account.plan(LAST_WEEK + day * DAY, title, 15)
    world.plan_week(MONDAY, 60)
    overshoots = found(world.sync(), "overshoot")
    assert [("You climbed 3,600 m last week" in one["message"]) for one in overshoots] == [True] * is_told


def test_a_big_tune_up_is_a_race_to_take_gently_and_no_run_to_shorten(world):
    climb_for_weeks(world, *[1200] * 6)
    for day in (1, 3):
        world.account.plan(MONDAY + day * DAY, "Easy, 200 m D+", 8)
    world.account.plan(MONDAY + 5 * DAY, "Mountain race, 2500 m D+", 45, category="RACE_B")
    document = world.sync()
    advice = {found(document, code)[0]["message"].rpartition(". ")[2] for code in ("long_run_jump", "session_spike")}
    assert advice == {"Go in rested, run it well within yourself, and take a light week after it."}
    assert not found(document, "climb_jump")


@pytest.mark.parametrize(("big_week_h", "severity"), [(13, "info"), (9.5, "warn")])
def test_big_weeks_make_up_for_one_too_few_before_an_ultra(world, big_week_h, severity):
    for back, hours in enumerate((5, 7, big_week_h, big_week_h, 7, big_week_h, big_week_h, 7, big_week_h), 1):
        for day in RUN_DAYS:
            world.account.upload(at(MONDAY - back * WEEK + day * DAY), 2.5 * hours, 15 * hours)
    world.account.plan(MONDAY + 5 * DAY, "Mountain race", 161, category="RACE_A")
    assert [one["severity"] for one in found(world.sync(), "ultra_hours_low")] == [severity]


def test_an_effort_plan_counts_out_no_food_for_a_time_that_nobody_knows(world, cli):
    world.run_weeks()
    world.sync()
    card = cli.now("race", "card", "--distance", "100mi", "--fuel", "a gel every 30 min").text
    assert ("for as long as it takes" in card, "in all" in card) == (True, False)


def test_climb_that_went_too_far_is_no_base_for_the_next_week(world):
    climb_for_weeks(world, 1200, 1200, 1200, 1200, 1200, 3600)
    for day in RUN_DAYS:
        world.account.plan(MONDAY + day * DAY, "Hills, 900 m D+", 15)
    assert "(1,200 m)" in found(world.sync(), "climb_jump")[0]["message"]


def test_a_weeks_climb_does_not_hide_a_run_that_went_much_too_far(world):
    climb_for_weeks(world, *[600] * 6)
    world.plan_week(LAST_WEEK, 80)
    world.account.upload(at(LAST_WEEK + 4 * DAY), 32, total_elevation_gain=1800)
    assert "you ran 32 km" in found(world.sync(), "overshoot")[0]["message"]


def test_a_tune_up_does_not_hide_a_training_run_that_goes_too_far(world):
    world.run_weeks()
    world.account.plan(MONDAY + DAY, "Easy", 16)
    world.account.plan(MONDAY + 6 * DAY, "Race", 40, category="RACE_B")
    assert found(world.sync(), "session_spike")[0]["message"].endswith("Keep that run near 12 km.")
