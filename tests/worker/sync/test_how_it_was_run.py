"""Effort, and the findings on how runs were run."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.runners import (
    EASY,
    PULSE,
    THURSDAY,
    TUESDAY,
    build_base,
    do_workout,
    every_km,
    plan_easy_days,
    race,
    repeats,
    run_easy,
)
from tests.world import LAST_WEEK, MONDAY, at, found

INTERVALS = "2 km warm-up + 6 x (800m @ 4:00/km + 400m jog) + 2 km cool-down"
BY_THRESHOLD = "- 2km 70% Pace\n\n6x\n- 0.8km 110% Pace\n- 0.4km 60% Pace\n\n- 2km 70% Pace"


@pytest.mark.parametrize(
    ("km", "pace", "fields", "effort"),
    [
        (10, 325, {"name": "Brutal intervals", "average_heartrate": 141}, "easy"),
        (10, 305, {"average_heartrate": 152}, "steady"),
        (8, 280, {"name": "Easy", "average_heartrate": 163}, "workout"),
        (8, 280, {}, "workout"),
        (10.05, 255, {"average_heartrate": 174}, "race"),
        (42.4, 330, {"average_heartrate": 155}, "race"),
        (7, 270, {"average_heartrate": 170, "race": True}, "race"),
        (10, 335, {"average_heartrate": 140, "race": True}, "easy"),
        (10, 255, {"average_heartrate": 142, "trainer": True}, "easy"),
        (10, 255, {"trainer": True}, None),
        (10, 150, {}, None),
        (10, 330, {"average_heartrate": 170, "average_cadence": 85}, "easy"),
        (10, 330, {"average_heartrate": 165, "icu_rpe": 2}, "easy"),
        (10, 330, {"average_heartrate": 153, "average_weather_temp": 31}, "easy"),
        (10, 420, {"average_heartrate": 143, "total_elevation_gain": 500}, "easy"),
    ],
)
def test_effort_goes_by_what_was_run(world, cli, km, pace, fields, effort):
    build_base(world)
    world.account.upload(at(TUESDAY), km, km * pace / 60, **fields)
    cli.now("sync")
    assert cli("sessions", "--from", TUESDAY, "--json").json[0]["effort"] == effort


def test_a_ride_a_stub_and_a_first_run_have_no_effort(world, cli):
    run_easy(world, TUESDAY)
    world.account.upload(at(THURSDAY), 40, 90, type="Ride", average_heartrate=130)
    world.account.add_stub(at(THURSDAY + DAY))
    cli.now("sync")
    assert [session["effort"] for session in cli("sessions", "--json").json] == [None] * 3


@pytest.mark.parametrize("how", [{"pulse": 168}, {"pace": 295, "pulse": 160}, {"pace": 280, "pulse": None}])
def test_easy_runs_that_are_not_easy_end_the_all_clear(world, cli, how):
    build_base(world)
    plan_easy_days(world, 5, **how)
    world.account.plan(MONDAY, "Easy", 8)
    world.plan_week(MONDAY, 32)
    [finding] = found(world.sync(), "easy_too_hard")
    assert "All of your last 5 easy runs" in finding["message"]
    week = world.note("week")
    assert "on track" not in week["name"]
    assert "Slow down" in week["description"]
    assert cli.now("today", "--json").json["verdict"] == "ease"
    assert cli("replay", "--from", MONDAY, "--to", MONDAY, "--json").json[0]["findings"].count(finding) == 1


@pytest.mark.parametrize(
    ("times", "how"),
    [
        pytest.param(2, {"pulse": 168}, id="only two runs"),
        pytest.param(5, {"pulse": None, "pace": 315}, id="missing heart rate"),
        pytest.param(5, {"pulse": 172, "average_cadence": 86}, id="a sensor locked on cadence"),
        pytest.param(5, {"pulse": 155, "pace": 270, "trainer": True}, id="a treadmill"),
        pytest.param(5, {"pulse": 160, "average_weather_temp": 31}, id="a hot day"),
        pytest.param(5, {"pulse": 175, "icu_ignore_hr": True}, id="a sensor that the athlete has disowned"),
    ],
)
def test_no_false_finding_on_easy_runs(world, times, how):
    build_base(world)
    plan_easy_days(world, times, **how)
    assert not found(world.sync(), "easy_too_hard")


def test_stale_zones_make_no_finding_and_are_named(world, cli):
    build_base(world, pulse=168)  # zone 4 of the profile
    plan_easy_days(world, 5, pulse=168)
    assert not found(world.sync(), "easy_too_hard")
    assert "Either those zones are stale" in cli.now("race", "predict").text


def test_easy_runs_at_the_pulse_of_a_race_are_too_hard_however_usual(world):
    build_base(world, pulse=170)
    race(world, LAST_WEEK - 20 * DAY, 10, 48, average_heartrate=176, race=True)
    plan_easy_days(world, 5, pulse=170)
    assert "near the 176 of your races" in found(world.sync(), "easy_too_hard")[0]["message"]


def two_misses(world, title=INTERVALS, **how):
    do_workout(world, TUESDAY, title, repeats(0.8, *[268] * 6), **how)
    do_workout(world, THURSDAY, title, repeats(0.8, 245, 250, 262), **how)


def test_two_missed_workouts_in_a_row_are_struggling_until_one_goes_well(world):
    build_base(world)
    two_misses(world)
    [finding] = found(world.sync(), "struggling")
    assert "Tue 10 Feb was off pace, and Thu 12 Feb was cut short" in finding["message"]
    do_workout(world, MONDAY, INTERVALS, repeats(0.8, *[240] * 6))
    assert not found(world.sync(), "struggling")


@pytest.mark.parametrize("how", [{"average_weather_temp": 30}, {"trainer": True}, {"total_elevation_gain": 300}])
def test_heat_a_treadmill_or_hills_excuse_missed_paces(world, how):
    build_base(world)
    for day in (TUESDAY, THURSDAY):
        do_workout(world, day, INTERVALS, repeats(0.8, *[262] * 6), **how)
    assert not found(world.sync(), "struggling")


@pytest.mark.parametrize(("easy", "is_stale"), [(EASY, False), (420, True)])
def test_a_stale_threshold_is_blamed_and_not_the_athlete(world, cli, easy, is_stale):
    build_base(world, pace=easy)
    for day in (TUESDAY, THURSDAY):
        laps = [(2, easy, PULSE), *[(0.8, 0.84 * easy, 168), (0.4, easy + 60, 150)] * 6, (2, easy, PULSE)]
        do_workout(world, day, "Intervals", laps, BY_THRESHOLD)
    assert bool(found(world.sync(), "struggling")) != is_stale
    assert ("threshold pace, which is faster than your running shows" in cli.now("review", "session").text) == is_stale


def test_workouts_that_were_swapped_for_easy_runs_or_have_no_laps_are_no_struggle(world):
    build_base(world)
    do_workout(world, TUESDAY - WEEK - DAY, INTERVALS, every_km(*[EASY] * 11))
    do_workout(world, TUESDAY, "2 km warm-up + 6 km @ 4:30/km + 2 km cool-down", every_km(*[EASY] * 10))
    do_workout(world, THURSDAY, INTERVALS, [(11.2, 300, 152)])
    assert not found(world.sync(), "struggling")


def test_an_unmarked_marathon_calls_for_recovery_and_is_no_overshoot(world):
    build_base(world)
    race(world, MONDAY - DAY, 42.4, 225, average_heartrate=160)
    world.account.plan(MONDAY + 2 * DAY, INTERVALS)
    codes = {finding["code"] for finding in world.sync()["findings"]}
    assert "hard_after_race" in codes
    assert "overshoot" not in codes


def test_a_short_hard_run_straight_after_illness_comes_too_soon(world):
    build_base(world)
    world.account.mark("SICK", LAST_WEEK, LAST_WEEK + 4 * DAY)
    run_easy(world, MONDAY - DAY, 6, pace=275, pulse=170)
    assert "you ran 6 km hard" in found(world.sync(), "overshoot")[0]["message"]
