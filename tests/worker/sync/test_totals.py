"""What the cycle counts."""

from datetime import UTC, date, datetime

from stridewatch.domain.core.days import DAY, WEEK, Days
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, at, done, found


def last_week(document):
    return document["baseline"]["latest_week"]


def test_the_baseline_sums_runs_and_the_load_of_all_sports(world):
    world.run_weeks(10, 20, 32, 36, 40, 44)
    world.account.upload(at(LAST_WEEK), 30, 60, type="Ride", icu_training_load=58)
    world.account.upload(at(MONDAY, "06:00"), 9)
    baseline = world.sync()["baseline"]
    assert (baseline["first_day"], baseline["last_day"]) == ("2026-01-05", "2026-02-15")
    week = {"start": "2026-02-09", "runs": 4, "distance_m": 44_000, "moving_s": 14_520, "climb_m": 264, "load": 298}
    assert week.items() <= baseline["latest_week"].items()
    assert [baseline[name]["distance_m"] for name in ("previous_week", "four_week_mean", "window")] == [
        40_000,
        38_000,
        182_000,
    ]


def test_a_stub_makes_the_total_a_lower_bound_and_blocks_the_all_clear(world):
    world.run_weeks()
    world.plan_week(LAST_WEEK)
    world.account.add_stub(at(LAST_WEEK, "18:00"))
    result = world.sync()
    assert (result["status"], last_week(result)["unread"]) == ("ok", 1)
    assert "at least 40 km; 1 activity unreadable" in world.note("week")["description"]
    assert "on track" not in world.note("week")["name"]


def test_a_stub_that_starts_with_a_run_is_its_copy(world):
    world.run_weeks()
    world.account.add_stub(at(LAST_WEEK + DAY))
    assert last_week(world.sync())["unread"] == 0
    assert "at least" not in world.note("week")["description"]


def test_strava_fills_in_a_stub_but_its_title_and_id_stay_out_of_notes(world):
    world.link_strava()
    world.run_weeks()
    run = world.account.upload_to_strava(at(LAST_WEEK), 7, name="Secret loop", suffer_score=99)
    world.account.add_stub(at(LAST_WEEK), run["id"])
    week = last_week(world.sync())
    assert (week["distance_m"], week["unread"], week["load"]) == (47_000, 0, 220)
    assert "Secret" not in str(world.notes())
    assert str(run["id"]) not in str(world.notes())


def test_a_stub_never_replaces_a_stored_recording(world):
    world.run_weeks()
    world.sync()
    for number, row in enumerate(world.account.activities):
        stub = {"id": row["id"] if number % 2 else str(number), "start_date_local": row["start_date_local"]}
        row.clear()
        row.update(stub, source="GARMIN_CONNECT")
    week = last_week(world.sync())
    assert (week["distance_m"], week["unread"]) == (40_000, 0)


def test_stravas_local_time_is_not_utc_whatever_its_z_says(world):
    world.link_strava()
    world.now = datetime(2016, 5, 23, 9, tzinfo=UTC)
    assert world.account.upload_to_strava(datetime(2016, 5, 19, 6, 19), 5)["start_date"] == "2016-05-19T05:19:00Z"
    world.sync()
    [recording] = world.store.pulled.recordings(Days.week(date(2016, 5, 16)))
    assert recording.start_local == datetime(2016, 5, 19, 6, 19)


def test_a_late_run_on_the_day_the_clocks_go_back_stays_in_its_week(world):
    world.now = datetime(2026, 10, 26, 9, tzinfo=UTC)
    world.account.upload(datetime(2026, 10, 25, 23, 30), 12)
    week = last_week(world.sync())
    assert (week["start"], week["distance_m"]) == ("2026-10-19", 12_000)


def test_weeks_start_on_monday_unless_the_athlete_says_otherwise(world):
    world.now = datetime(2026, 3, 10, 9, tzinfo=UTC)
    world.account.upload(at(date(2026, 3, 1)), 30)
    world.account.upload(at(date(2026, 3, 2)), 8)
    baseline = world.sync()["baseline"]
    assert (baseline["previous_week"]["distance_m"], baseline["latest_week"]["distance_m"]) == (30_000, 8000)
    world.configure(athlete={"week_start": "sunday"})
    assert last_week(world.sync())["distance_m"] == 38_000


def test_today_is_the_athletes(world):
    world.account.timezone, world.now = "America/New_York", datetime(2025, 2, 25, 1, tzinfo=UTC)
    result = world.sync()
    assert result["today"] == "2025-02-24"
    assert (result["baseline"]["first_day"], result["baseline"]["last_day"]) == ("2025-01-13", "2025-02-23")


def test_a_late_upload_corrects_the_same_note(world):
    world.run_weeks()
    world.sync()
    first = dict(world.note("week"))
    world.wait(days=1)
    world.account.upload(at(MONDAY - 2 * DAY, "14:00"), 25)
    assert done(world.sync()) == [("update", "week:2026-02-16", "verified")]
    assert ("40 km" in first["name"], "65 km" in world.note("week")["name"]) == (True, True)
    assert world.note("week")["id"] == first["id"]


def test_crops_and_deletions_are_noticed(world):
    world.run_weeks()
    world.sync()
    world.account.activities[0]["distance"] = 4000
    del world.account.activities[1]
    assert last_week(world.sync())["distance_m"] == 24_000


def test_a_run_without_a_load_is_not_a_rest_day(world):
    for day, load in enumerate((60, 70, 50)):
        world.account.upload(at(LAST_WEEK + day * DAY), 10, icu_training_load=load)
    world.account.upload(at(LAST_WEEK + 4 * DAY), 10, 60, source="MANUAL", icu_training_load=None)
    week = last_week(world.sync())
    assert (week["runs"], week["distance_m"], week["load"]) == (4, 40_000, 180)
    assert world.store.checkpoint().baseline.weeks[-1].unscored == 1


def test_one_bad_row_costs_only_itself_and_is_named(world):
    world.run_weeks()
    bad = world.account.upload(at(LAST_WEEK), 5, distance="far")
    result = world.sync()
    assert (result["status"], last_week(result)["distance_m"], last_week(result)["unread"]) == ("ok", 40_000, 1)
    assert result["sources"][0]["bad_rows"] == [f"{bad['id']}: unreadable distance"]


def test_a_row_that_loses_its_date_is_not_taken_for_deleted(world):
    world.run_weeks()
    world.sync()
    world.account.activities[0]["start_date_local"] = None
    assert last_week(world.sync())["distance_m"] == 40_000


def test_since_reads_older_history_and_wellness(world):
    old = MONDAY - 200 * WEEK
    world.run_week(old)
    world.account.wellness.append({"id": str(old), "restingHR": 50})
    world.sync()
    assert not world.store.pulled.recordings(Days.week(old))
    world.sync(since=old)
    assert len(world.store.pulled.recordings(Days.week(old))) == 4
    assert len(world.store.pulled.wellness(Days.week(old))) == 1


def test_fitness_is_yesterdays_since_todays_counts_planned_workouts(world):
    world.account.wellness += [
        {"id": str(MONDAY - DAY), "ctl": 40, "atl": 50},
        {"id": str(MONDAY), "ctl": 45, "atl": 70},
    ]
    baseline = world.sync()["baseline"]
    assert (baseline["fitness"], baseline["fatigue"], baseline["form"]) == (40, 50, -10)


def test_stubs_make_a_jump_conditional_until_the_athlete_rules_them_out(world):
    world.plan_a_jump()
    world.account.add_stub(at(LAST_WEEK, "18:00"))
    [finding] = found(world.sync(), "volume_jump", NEXT_WEEK)
    assert finding["severity"] == "warn"
    assert "only if 1 unreadable activity" in finding["message"]
    world.configure(athlete={"stubs_are_runs": False})
    assert found(world.sync(), "volume_jump")[0]["severity"] == "high"
