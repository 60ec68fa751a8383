"""What was run is judged as what is planned is."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, at, found, warnings


def steady_until_last_week(world, km=40):
    for back in range(2, 9):
        world.run_week(MONDAY - back * WEEK, km)


@pytest.mark.parametrize(("ran_km", "is_too_much"), [(44, False), (52, False), (54, True), (64, True)])
def test_a_week_far_above_its_plan_and_the_weeks_before_is_an_overshoot(world, cli, ran_km, is_too_much):
    steady_until_last_week(world)
    world.plan_week(LAST_WEEK)
    world.run_week(LAST_WEEK, ran_km)
    world.plan_week(MONDAY)
    world.account.plan(MONDAY, "Intervals 6 x 800 m", 4)
    assert bool(found(world.sync(), "overshoot")) is is_too_much
    assert (cli.now("today", "--json").json["verdict"] == "ease") is is_too_much
    assert (
        "Rest on Mon 16 Feb, and run only easy up to Wed 18 Feb" in world.note("week")["description"]
    ) is is_too_much


def test_a_big_week_that_was_planned_or_raced_is_no_overshoot(world):
    steady_until_last_week(world)
    world.plan_week(LAST_WEEK, 56)
    world.run_week(LAST_WEEK, 56)
    world.account.plan(LAST_WEEK + 4 * DAY, "Half marathon", 21.1, category="RACE_B")
    world.account.upload(at(LAST_WEEK + 4 * DAY), 21.1)
    assert found(world.sync(), "overshoot") == []


@pytest.mark.parametrize(("ran_km", "is_too_much"), [(56, False), (64, True)])
def test_without_a_plan_only_a_week_far_beyond_all_the_others_is_news(world, ran_km, is_too_much):
    steady_until_last_week(world)
    for day in range(7):
        world.account.upload(at(LAST_WEEK + day * DAY), ran_km / 7)
    assert bool(found(world.sync(), "overshoot")) is is_too_much
    assert len(world.notes()) == 1


def test_an_overshoot_is_no_base_for_the_next_rise(world):
    steady_until_last_week(world)
    world.plan_week(LAST_WEEK)
    world.run_week(LAST_WEEK, 64)
    world.plan_week(MONDAY)
    world.plan_week(NEXT_WEEK, 64)
    assert found(world.sync(), "volume_jump", NEXT_WEEK)


def test_one_run_far_beyond_its_plan_and_the_month_is_no_base_for_the_next(world):
    world.run_weeks()
    world.account.plan(MONDAY, "Easy", 10)
    world.account.upload(at(MONDAY), 18)
    world.plan_week(NEXT_WEEK, 24)
    world.account.plan(NEXT_WEEK + 2 * DAY, "Long run", 18)
    world.wait(days=1)
    result = world.sync()
    [overshoot], [spike] = found(result, "overshoot"), found(result, "session_spike")
    assert "Build the long run on from 10 km, not from 18 km" in overshoot["message"]
    assert "One oversized run does not count" in spike["message"]


def test_an_overshoot_is_let_go_after_a_week(world):
    steady_until_last_week(world)
    world.plan_week(LAST_WEEK)
    world.run_week(LAST_WEEK, 64)
    world.run_week(MONDAY)
    world.wait(weeks=1)
    assert found(world.sync(), "overshoot") == []


@pytest.mark.parametrize("was_ill", [False, True])
def test_a_volume_held_lately_is_no_rise_unless_it_was_lost_to_illness(world, was_ill):
    world.run_weeks(60, 60, 60, 40, 40, 40)
    if was_ill:
        world.account.mark("SICK", MONDAY - 3 * WEEK, MONDAY - 3 * WEEK + 4 * DAY)
    world.plan_week(MONDAY, 40)
    world.plan_week(NEXT_WEEK, 58)
    assert bool(warnings(world.sync()) & {"volume_jump", "start_too_high"}) is was_ill


@pytest.mark.parametrize(("hours", "is_low"), [(11, False), (7, True)])
def test_the_weeks_before_the_window_count_towards_an_ultra(world, hours, is_low):
    for back in range(1, 15):
        for day in (1, 3, 5, 6):
            world.account.upload(at(MONDAY - back * WEEK + day * DAY), 22, minutes=hours * 15)
    world.plan_week(MONDAY, 50)
    world.account.plan(NEXT_WEEK + DAY, "Easy", 8)
    world.account.plan(NEXT_WEEK + 5 * DAY, "Sample 100", 100, category="RACE_A")
    assert ("ultra_hours_low" in warnings(world.sync())) is is_low


def test_an_athlete_who_has_stopped_is_told_so_and_so_is_their_coach(world, cli):
    athlete = world.coach_a_new_athlete()
    world.run_weeks()
    cli("athletes", "add", athlete.id)
    cli("athletes", "set", athlete.id, "--write")

    def told():
        cli.now("sync", "--all")
        [line] = cli.now("roster", "--json").json
        return line["need"], " ".join(line["reasons"]), athlete.notes[-1]["description"]

    need, reasons, note = told()
    assert (need, reasons, reasons in note) == ("attention", "No runs are planned ahead.", True)
    for ahead in range(3):
        world.plan_week(MONDAY + ahead * WEEK)
    assert told()[0] == "fine"
    world.wait(weeks=1)
    need, reasons, note = told()
    assert (need, "No run since Sun 15 Feb." in reasons, "No run since Sun 15 Feb." in note) == (
        "attention",
        True,
        True,
    )


def test_after_a_doubled_week_the_whole_next_one_is_easy(world, cli):
    steady_until_last_week(world)
    world.plan_week(LAST_WEEK)
    world.run_week(LAST_WEEK, 85)
    world.account.plan(MONDAY + 6 * DAY, "Long run", 16)
    world.wait(days=6)
    world.sync()
    assert cli.now("today", "--json").json["verdict"] == "ease"


@pytest.mark.parametrize("after", ["break", "race"])
def test_a_long_run_on_a_day_of_recovery_is_not_on_track(world, after):
    world.run_weeks()
    world.account.upload(at(MONDAY - 3 * WEEK), 22)
    if after == "break":
        world.account.mark("INJURED", MONDAY - 6 * DAY, MONDAY - DAY)
    else:
        world.account.upload(at(MONDAY - DAY, "10:00"), 42.2, race=True)
    world.account.plan(MONDAY + 5 * DAY, "Long run", 20)
    world.account.upload(at(MONDAY + 5 * DAY), 20)
    world.plan_week(NEXT_WEEK, 30)
    world.wait(weeks=1)
    [finding] = found(world.sync(), "overshoot")
    assert f"a lot so soon after your {after}" in finding["message"]
    assert "on track" not in world.note("week")["name"]
