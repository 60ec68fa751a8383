"""Compliance, missed training, and the checks that only a calendar allows."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.training.load_shape import monotony
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, RUN_DAYS, at, found


def test_a_late_upload_ends_the_missed_run_finding(world):
    world.run_weeks()
    world.plan_week(LAST_WEEK)
    world.account.plan(LAST_WEEK + 4 * DAY, "Long run", 25)
    assert "Fri 13 Feb (25 km)" in found(world.sync(), "missed_run")[0]["message"]
    assert "4 of 5 planned runs (65 km). Fri was missed" in world.note("week")["description"]
    world.account.upload(at(LAST_WEEK + 4 * DAY), 25)
    assert not found(world.sync(), "missed_run")
    assert world.note("week")["name"] == "Last week: 65 of 65 km"
    assert "missed" not in world.note("week")["description"]


@pytest.mark.parametrize("excuse", ["stub", "sick"])
def test_nothing_is_called_missed_beside_a_stub_or_an_illness(world, excuse):
    world.run_weeks()
    world.account.plan(LAST_WEEK, "Easy", 5)
    world.account.add_stub(at(LAST_WEEK + 2 * DAY)) if excuse == "stub" else world.account.mark("SICK", LAST_WEEK)
    assert not found(world.sync(), "missed_run")
    assert "missed" not in world.note("week")["description"]


@pytest.mark.parametrize("runs", [[(5, 16)], [(5, 16), (6, 8)], [(6, 7.5), (6, 7.6)]])
def test_a_long_run_that_is_moved_or_recorded_in_parts_is_neither_missed_nor_extra(world, runs):
    world.run_weeks()
    for day, km in zip(RUN_DAYS, (8, 8, 8, 16), strict=True):
        world.account.plan(MONDAY + day * DAY, "Long run" if km > 8 else "Easy", km)
    for hour, (day, km) in enumerate([(1, 8), (3, 8), *runs]):
        world.account.upload(at(MONDAY + day * DAY, f"0{hour + 4}:00"), km)
    world.wait(days=runs[-1][0], hours=4)
    result = world.sync()
    assert not found(result, "volume_jump")
    assert "Sun" not in str(found(result, "missed_run"))


@pytest.mark.parametrize(("weeks", "advice"), [((30, 34, 38, 40, 44, 8), "44 km"), ((30, 34, 38, 44, 8, 4), "34 km")])
def test_after_missed_weeks_the_plan_resumes_where_it_left_off(world, weeks, advice):
    world.run_weeks(*weeks)
    world.account.mark("SICK", MONDAY - sum(km < 10 for km in weeks) * WEEK, MONDAY - 2 * DAY)
    world.plan_week(MONDAY, 48)
    [finding] = found(world.sync(), "missed_week")
    assert (finding["severity"], f"about {advice} at most" in finding["message"]) == ("warn", True)
    assert "Option" in world.note("plan")["description"]


def test_stubs_do_not_clear_the_running_weeks_finding(world):
    world.run_weeks()
    world.plan_week(MONDAY, 60)
    world.sync()
    world.wait(days=4)
    for day in (0, 2):
        world.account.add_stub(at(MONDAY + day * DAY))
    assert found(world.sync(), "volume_jump")
    assert "This week: at least" in world.note("week")["description"]


def test_an_athlete_with_only_stubs_is_told_the_cure_and_not_judged(world):
    for day in range(1, 42, 2):
        world.account.add_stub(at(MONDAY - day * DAY))
    world.plan_week(MONDAY, 50)
    assert {finding["severity"] for finding in world.sync()["findings"]} <= {"info"}
    assert "link your watch" in world.note("")["description"]


def test_a_plan_in_hours_is_answered_in_hours_and_feet(world):
    world.account.imperial = True
    world.run_weeks()
    for day in RUN_DAYS:
        world.account.plan(MONDAY + day * DAY, "55 min, 1500 ft")
    result = world.sync()
    assert not found(result, "volume_jump")
    assert "6,000 ft of climb" in found(result, "climb_jump")[0]["message"]
    assert "This week: 3h40" in world.note("week")["description"]
    assert "km" not in " ".join(note["description"] for note in world.notes())


def test_hikes_count_on_request(world):
    world.account.upload(at(LAST_WEEK), 15, 240, type="Hike")
    assert world.sync()["baseline"]["latest_week"]["distance_m"] == 0
    world.configure(athlete={"run_sports": "Run,Hike"})
    assert world.sync()["baseline"]["latest_week"]["distance_m"] == 15_000


def plan_days(world, *entries):
    for day, name, km in entries:
        world.account.plan(MONDAY + day * DAY, name, km, **({"category": "RACE_A"} if "Marathon" in name else {}))


def easy_weeks(count, km=10):
    return [(7 * week + day, "Easy", km) for week in range(count) for day in RUN_DAYS]


CALENDARS = {
    "run_streak": [(day, "Easy", 6) for day in range(3, 11)],
    "double_hard": [*easy_weeks(1, 5), (2, "Tempo", 8), (2, "Hills", 8)],
    "easy_share": [(0, "Tempo", 14), (2, "Hills", 14), (4, "Easy", 6), (6, "Easy", 6)],
    "creeping_rise": [(7 * week + day, "Easy", 2.5 + 0.6 * week) for week in range(4) for day in RUN_DAYS],
    "no_recovery_week": [*easy_weeks(2)[:3], (6, "Marathon", 42.2), *easy_weeks(2)[4:]],
    "long_run_stale": [*easy_weeks(9), (2, "Long", 30), (67, "Marathon", 42.2)],
    "long_run_too_late": [*easy_weeks(3), (18, "Long", 30), (27, "Marathon", 42.2)],
    "race_distance_mismatch": [(27, "Half Marathon", 42.2)],
}


@pytest.mark.parametrize("code", CALENDARS)
def test_the_calendars_own_checks(world, code):
    world.run_weeks()
    assert not found(world.sync(), code)
    plan_days(world, *CALENDARS[code])
    assert found(world.sync(), code)


def test_training_before_an_earlier_race_counts_for_the_next(world):
    world.run_weeks()
    plan_days(world, *easy_weeks(4), (4, "Long", 30), (33, "Marathon", 42.2))
    world.account.plan(MONDAY + 18 * DAY, "10K", 10, category="RACE_A")
    assert not found(world.sync(), "long_run_too_short")


def test_planned_loads_that_would_raise_fitness_steeply_are_flagged(world):
    world.run_weeks()
    world.account.wellness.append({"id": str(MONDAY - DAY), "ctl": 40, "atl": 40})
    for day in range(7):
        world.account.plan(NEXT_WEEK + day * DAY, "Camp", type="Ride", icu_training_load=120)
    [finding] = found(world.sync(), "fitness_ramp")
    assert (finding["severity"], finding["day"]) == ("warn", str(NEXT_WEEK))


def test_the_load_ratio_and_monotony_are_described_and_never_judged(world):
    for back in range(1, 29):
        world.account.upload(at(MONDAY - back * DAY), 5, icu_training_load=75 if back <= 7 else 50)
    result = world.sync()
    assert (result["baseline"]["acute_chronic_ratio"], result["baseline"]["monotony"], result["findings"]) == (
        1.33,
        10,
        [],
    )
    assert monotony([60, 0, 80, 40, 0, 120, 50]) == pytest.approx(1.168, abs=0.001)
