"""A runner who follows a plan, or an option of ours, is not nagged for it."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.runners import TUESDAY, WARM_UP, build_base, do_workout, every_km, race, repeats
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, RUN_DAYS, at, found


def severities(document, code):
    return {one["severity"] for one in found(document, code)}


@pytest.mark.parametrize(("run_km", "severity"), [(11.4, "info"), (13, "warn")])
def test_runs_that_come_out_a_little_long_raise_no_warning(world, run_km, severity):
    world.run_weeks()
    world.plan_week(MONDAY, 44.8)
    for day in RUN_DAYS[:3]:
        world.account.upload(at(MONDAY + day * DAY), run_km)
    world.wait(days=5, hours=8)
    assert severities(world.sync(), "volume_jump") == {severity}


@pytest.mark.parametrize(("weeks_ahead", "severity"), [(3, "info"), (1, "warn")])
def test_a_weekend_pair_that_the_plan_repeats_is_let_be_once_it_has_been_run(world, weeks_ahead, severity):
    world.run_weeks()
    for week in range(-1, weeks_ahead):
        saturday = MONDAY + week * WEEK + 5 * DAY
        world.account.plan(saturday, "Tempo", 10)
        world.account.plan(saturday + DAY, "Long run", 10)
    assert severities(world.sync(), "back_to_back") == {severity}


def test_the_week_note_finds_no_fault_with_the_plan_of_a_runner_who_is_ill(world):
    world.run_weeks(40, 40, 40, 40, 40, 12)
    world.plan_week(MONDAY, 60)
    world.account.mark("SICK", LAST_WEEK + 2 * DAY, MONDAY + DAY)
    assert found(world.sync(), "volume_jump")
    assert "Week of" not in world.note("week")["description"]
    assert "above" not in world.note("week")["description"]


def test_a_week_is_compared_with_the_four_before_it(world):
    world.run_weeks(24, 24, 24, 24, 24, 36)
    world.sync()
    assert "Up 50% on the average of the 4 weeks before (24 km)." in world.note("week")["description"]


def test_an_ok_in_a_race_note_silences_no_later_warning(world):
    world.run_weeks()
    world.plan_week(MONDAY)
    world.account.plan(MONDAY + 6 * WEEK - DAY, "Half", 21.1, category="RACE_A")
    world.sync()
    world.note("race")["description"] += "\nok"
    world.sync()
    world.plan_week(NEXT_WEEK, 50)
    world.sync()
    assert "is up 25%" in world.note("plan")["name"]


@pytest.mark.parametrize(("title", "verdict"), [("8 km @ goal MP", "within"), ("8 km @ MP", "faster than")])
def test_goal_pace_is_the_pace_of_the_goal(world, title, verdict):
    build_base(world, weeks=14)
    race(world, LAST_WEEK - 2 * WEEK - DAY, 10, 44)
    world.account.plan(MONDAY + 12 * WEEK - DAY, "Marathon, goal 3:20", 42.195, category="RACE_A")
    do_workout(world, TUESDAY, title, every_km(330, 330, *[284] * 8, 330))
    world.sync()
    assert f"{verdict} your marathon pace" in world.note("week")["description"]


def test_a_runner_who_is_short_of_training_is_not_paced_for_a_goal_that_nothing_shows(world, cli):
    build_base(world, km=4, pace=360)
    world.sync()
    card = cli.now("race", "card", "--distance", "half", "--goal", "1:42", "--json").json
    assert card["finish_s"] > 21.0975 * 360


@pytest.mark.parametrize("has_run_hard", [False, True])
def test_a_race_is_taken_gently_as_the_first_hard_run_after_illness(world, cli, has_run_hard):
    build_base(world, until=LAST_WEEK - WEEK)
    world.account.mark("SICK", LAST_WEEK - 5 * DAY, LAST_WEEK - DAY)
    world.account.upload_laps(at(MONDAY - 2 * DAY), repeats(1, 270, 270) if has_run_hard else [WARM_UP])
    world.account.plan(MONDAY, "Half", 21.1, category="RACE_B")
    world.sync()
    assert (
        "Ease. It is race day. It is your first hard run since illness" in cli.now("today").text
    ) is not has_run_hard
