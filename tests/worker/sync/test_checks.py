"""The plan and the races on the calendar, judged against the athlete."""

from stridewatch.domain.core.days import DAY, WEEK
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, RUN_DAYS, at, found


def warnings(document):
    return {(f["code"], f["severity"]) for f in document["findings"] if f["severity"] != "info"}


def test_a_jump_is_flagged_with_its_arithmetic(world):
    world.plan_a_jump()
    [finding] = found(world.sync(), "volume_jump")
    assert (finding["severity"], finding["day"]) == ("high", "2026-02-23")
    assert "60 km, 50% above the best of the 3 weeks before (40, 40, 40 km)" in finding["message"]


def test_a_workout_and_its_run_count_once_in_the_running_week(world):
    world.run_weeks()
    world.plan_week(MONDAY)
    world.wait(days=3)
    world.account.upload(at(MONDAY + DAY), 10)
    world.account.upload(at(MONDAY + 3 * DAY), 10)
    assert not found(world.sync(), "volume_jump")
    world.account.upload(at(MONDAY + 2 * DAY), 10)
    assert found(world.sync(), "volume_jump", MONDAY)


def test_distances_come_from_titles_steps_or_time(world):
    world.run_weeks()
    steps = {"steps": [{"reps": 5, "distance": 10_000, "steps": [{"distance": 2000, "duration": 600}]}]}
    world.account.plan(MONDAY + DAY, "Easy 10 mi")
    world.account.plan(MONDAY + 3 * DAY, "Session", workout_doc=steps)
    world.account.plan(MONDAY + 5 * DAY, "55' easy")
    world.account.plan(MONDAY + 6 * DAY, "Run", moving_time=6600)
    world.account.plan(MONDAY + 4 * DAY, "Spin", 50, type="Ride")
    [finding] = found(world.sync(), "volume_jump")
    assert "about 56.1 km" in finding["message"]
    assert "estimate" in finding["message"]


def test_one_run_is_held_against_the_longest_of_thirty_days(world):
    world.run_weeks()
    for day, km in zip(RUN_DAYS, (6, 6, 6, 22), strict=True):
        world.account.plan(MONDAY + day * DAY, "Run", km)
    [spike] = found(world.sync(), "session_spike")
    assert (spike["severity"], spike["day"]) == ("high", "2026-02-22")


def test_what_the_athlete_does_routinely_is_only_information(world):
    for day in range(1, 43):
        world.account.upload(at(MONDAY - day * DAY), 6)
    for day in range(7):
        world.account.plan(MONDAY + day * DAY, "Easy", 6)
    result = world.sync()
    assert found(result, "no_rest_day")[0]["severity"] == "info"
    assert not warnings(result)


def test_metres_written_as_minutes_are_named_and_raise_no_volume_alarm(world):
    world.run_weeks()
    world.plan_week(MONDAY, 36)
    steps = {"steps": [{"reps": 6, "duration": 144_000, "steps": [{"duration": 24_000}]}]}
    world.account.plan(MONDAY + 2 * DAY, "Track", moving_time=144_000, description="6x\n- 400m", workout_doc=steps)
    result = world.sync()
    assert warnings(result) == {("implausible_workout", "warn")}
    assert "40 h looks like a typo" in result["findings"][0]["message"]
    assert "400mtr" in result["findings"][0]["message"]


def test_a_title_that_contradicts_its_distance_is_named(world):
    world.account.imperial = True
    world.run_weeks(*[90] * 6)
    for day in range(6):
        world.account.plan(MONDAY + day * DAY, "Easy", 12.875)
    world.account.plan(MONDAY + 6 * DAY, "12 mi long run", 12.875)
    [finding] = found(world.sync(), "title_mismatch")
    assert "12 mi long run" in finding["message"]
    assert "56 mi, 60 if the title is right" in finding["message"]


def test_an_illness_counts_for_as_long_as_it_runs(world):
    world.run_weeks()
    world.account.mark("INJURED", MONDAY - 100 * DAY, MONDAY + DAY, name="Private detail")
    levels = []
    for _ in range(3):
        levels += [world.sync()["health"]["level"], world.sync()["health"]["level"]]
        world.wait(days=1)
    assert levels == ["ambiguous"] * 4 + ["unknown"] * 2
    assert "Private" not in str(world.notes())


def test_a_long_absence_that_is_deleted_stops_counting_at_once(world):
    sick = world.account.mark("SICK", MONDAY - 100 * DAY, MONDAY + DAY)
    world.sync()
    world.delete(sick)
    assert world.sync()["health"]["level"] == "unknown"


def test_a_holiday_is_no_illness_but_explains_the_week(world):
    world.run_weeks(40, 40, 40, 40, 40, 8)
    world.account.mark("HOLIDAY", LAST_WEEK, MONDAY)
    assert world.sync()["health"]["level"] == "unknown"
    assert "on holiday" in world.note("week")["description"]


def plan_up_to_a_race(world, weekly_km, category="RACE_A"):
    world.run_weeks()
    for number, km in enumerate(weekly_km):
        world.plan_week(MONDAY + number * WEEK, km)
    return world.account.plan(MONDAY + len(weekly_km) * WEEK - 3 * DAY, "Sample Marathon", 42.195, category=category)


def test_an_a_race_is_checked_for_long_run_peak_and_taper(world):
    plan_up_to_a_race(world, [40, 32, 40, 44, 36])
    result = world.sync()
    assert warnings(result) >= {("long_run_too_short", "high"), ("peak_too_late", "high"), ("taper_too_heavy", "warn")}
    assert not found(result, "volume_jump")
    assert world.note("race")["start_date_local"] == "2026-03-20T00:00:00"
    assert "a marathon asks for 28 km" in world.note("race")["description"]


def test_a_b_race_is_a_tune_up(world):
    plan_up_to_a_race(world, [40, 32, 40], "RACE_B")
    result = world.sync()
    assert found(result, "volume_jump")
    assert not found(result, "long_run_too_short")
    assert not world.notes("race")


def test_a_race_is_not_judged_until_the_calendar_reaches_it(world):
    world.run_weeks()
    world.plan_week(MONDAY)
    world.account.plan(MONDAY + 48 * DAY, "Sample Marathon", category="RACE_A")
    assert not warnings(world.sync())
    assert world.note("race")["name"] == "Race: not yet planned to the day"


def test_the_checkpoint_says_when_a_finding_opened_worsened_and_cleared(world):
    workouts = world.plan_a_jump()
    moments = []
    for km in (12, 15, 10):
        for workout in workouts:
            workout["distance"] = km * 1000
        world.sync()
        moments.append(world.now)
        world.wait(hours=1)
    [jump] = [t for t in world.store.checkpoint().findings if t.finding.key == f"volume_jump:plan:{NEXT_WEEK}"]
    assert [jump.opened_at, jump.worsened_at, jump.cleared_at] == moments


def test_an_ultrarunner_whose_weekends_are_long_pairs_is_not_warned_of_them(world):
    for week in range(-6, 8):
        for day, hours in ((1, 1), (3, 1), (5, 5), (6, 3)):
            if week < 0:
                world.account.upload(at(MONDAY + week * WEEK + day * DAY), 8 * hours, 60 * hours)
            else:
                world.account.plan(MONDAY + week * WEEK + day * DAY, f"{hours}h")
    world.account.plan(MONDAY + 8 * WEEK + 5 * DAY, "100 miler", 161, category="RACE_A")
    assert {finding["severity"] for finding in found(world.sync(), "back_to_back")} == {"info"}
