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
