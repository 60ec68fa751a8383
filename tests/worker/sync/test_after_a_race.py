"""What is said in the days after a race."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.runners import TUESDAY, build_base, race, repeats, run_easy
from tests.world import LAST_WEEK, MONDAY, RUN_DAYS, at, found


@pytest.mark.parametrize(("km", "minutes", "is_too_soon"), [(21.1, 98, True), (5, 21, False)])
def test_a_workout_two_days_after_a_half_is_not_on_track(world, km, minutes, is_too_soon):
    build_base(world)
    race(world, LAST_WEEK - DAY, km, minutes, race=True)
    world.plan_week(LAST_WEEK)
    world.account.upload_laps(at(TUESDAY), repeats(3, 275, 275))
    for day in RUN_DAYS[1:]:
        run_easy(world, LAST_WEEK + day * DAY)
    world.plan_week(MONDAY)
    assert bool(found(world.sync(), "overshoot")) is is_too_soon
    assert world.note("week")["name"].endswith("on track") is not is_too_soon


def test_a_hundred_miles_are_a_race_though_nothing_marks_them(world, cli):
    build_base(world, weeks=20)
    world.account.upload(at(MONDAY - 12 * WEEK), 161, 27 * 60, type="TrailRun", total_elevation_gain=5000)
    world.sync()
    card = cli.now("race", "card", "--distance", "100km", "--goal", "15:00")
    assert (card.code, "No earlier race" in card.text) == (0, False)


def test_a_plan_by_time_invents_no_hours_for_its_race(world, cli):
    build_base(world)
    for day in (0, 1, 2, 3):
        world.account.plan(LAST_WEEK + day * DAY, "30 min easy")
        world.account.upload(at(LAST_WEEK + day * DAY), 5, 30)
    world.account.plan(LAST_WEEK + 5 * DAY, "Mountain race", 161, category="RACE_A")
    world.account.upload(at(LAST_WEEK + 5 * DAY, "05:00"), 163, 28 * 60)
    world.sync()
    week, session = (cli.now("review", span).text for span in ("week", "session"))
    assert "Expected: At least 2 h planned." in week
    assert "of the plan" not in week + session


def finish_a_marathon(world, weeks_ago):
    day = MONDAY - weeks_ago * WEEK - DAY
    build_base(world, until=day + DAY - WEEK, km=16)
    world.account.plan(day, "Marathon", 42.195, category="RACE_A")
    race(world, day, 42.3, 215)


@pytest.mark.parametrize(("km", "is_a_jump"), [(30, False), (64, True)])
def test_after_the_rest_that_a_race_earns_the_runner_resumes_at_half(world, km, is_a_jump):
    finish_a_marathon(world, weeks_ago=2)
    world.plan_week(LAST_WEEK, 16)
    world.plan_week(MONDAY, km)
    messages = [one["message"] for one in found(world.sync()) if one["severity"] != "info"]
    assert any("32 km to resume from after your race" in message for message in messages) is is_a_jump
    assert bool(messages) is is_a_jump
    assert not any("run-walk" in message or "about 0 km" in message for message in messages)


@pytest.mark.parametrize(("second_start", "result"), [("20:10", "Race: 28:10:00"), ("23:30", "Race: 97 km recorded")])
def test_a_race_that_outlasts_a_watch_is_one_race(world, second_start, result):
    build_base(world)
    day = MONDAY - 3 * DAY
    world.account.plan(day, "Mountain race", 161, category="RACE_A")
    world.sync()
    world.account.upload(at(day, "05:00"), 97, 15 * 60, elapsed_time=15 * 3600)
    world.account.upload(at(day, second_start), 65, 13 * 60, elapsed_time=13 * 3600)
    world.sync()
    assert world.note("race")["name"] == result


def test_a_race_that_goes_on_past_midnight_keeps_its_card_and_is_not_missed(world, cli):
    build_base(world)
    world.account.plan(MONDAY - DAY, "Night race, goal 30:00:00", 161, category="RACE_A")
    assert not found(world.sync(), "missed_run")
    assert "Your race began on Sun 15 Feb" in cli.now("today").text
    assert "Night race" in cli.now("race", "card").text
    world.wait(days=3)
    assert found(world.sync(), "missed_run")


def test_a_month_without_a_run_is_a_break_even_after_a_race(world):
    finish_a_marathon(world, weeks_ago=4)
    world.plan_week(MONDAY, 32)
    assert "high" in {one["severity"] for one in found(world.sync(), "volume_jump")}


def test_a_warm_up_is_no_part_of_a_whole_marathon(world):
    build_base(world)
    world.account.plan(MONDAY - DAY, "Marathon", 42.195, category="RACE_A")
    world.account.upload(at(MONDAY - DAY, "08:00"), 4.5)
    race(world, MONDAY - DAY, 42.3, 205, elapsed_time=205 * 60)
    world.sync()
    assert world.note("race")["name"] == "Race: 3:25:00"


def test_a_race_that_fell_into_an_injury_is_not_under_way(world, cli):
    build_base(world)
    world.account.mark("INJURED", LAST_WEEK, MONDAY - DAY)
    world.account.plan(MONDAY - DAY, "Night race", 161, category="RACE_B")
    world.sync()
    assert "Your race began" not in cli.now("today").text
