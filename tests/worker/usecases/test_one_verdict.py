"""The cycle and every query judge the same evidence in the same way."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.providers.sandbox import faults
from stridewatch.worker.usecases import sign_in
from tests.providers.files.test_imports import fit
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, RUN_DAYS, at, found

SAYS_MISSED = ("0% of the plan", "missed", "not caught up", "No run was found", "No run in six weeks", "Last week: 0")
NO_STRAVA = {"client_id": None, "client_secret": None, "refresh_token": None}


@pytest.fixture
def runs_only_on_strava(world, cli):
    """Strava is the only source of the runs, while a ride reaches Intervals.icu every week."""
    world.link_strava()
    for back in range(1, 7):
        for day in RUN_DAYS:
            world.account.upload_to_strava(at(MONDAY - back * WEEK + day * DAY), 10)
    for ahead in range(10):
        world.plan_week(MONDAY + ahead * WEEK)
        world.account.upload(at(MONDAY + ahead * WEEK + 2 * DAY), 30, type="Ride")
    cli.connect(world)
    assert world.sync()["status"] == "ok"


def all_that_is_said(world, cli):
    today = world.now.date()
    results = [
        cli.now("sync"),
        cli("status"),
        cli.now("today"),
        cli.now("review", "week"),
        cli.now("review", "block"),
        cli.now("review", "session", "--day", today - DAY),
        cli("replay", "--from", today - WEEK, "--to", today, "--json"),
    ]
    assert all(result.out for result in results)
    return " ".join([*(result.text for result in results), *(note["description"] for note in world.notes())])


@pytest.mark.parametrize("weeks", [1, 8])
def test_days_that_strava_could_not_be_read_are_missed_in_no_output(world, cli, runs_only_on_strava, weeks):
    world.sandbox.fail("strava.*activities", faults.status(429))
    world.wait(weeks=weeks)
    said = all_that_is_said(world, cli)
    assert [words for words in SAYS_MISSED if words in said] == []

    review = cli.now("review", "week", "--json").json
    assert review["reasons"] == ["7 days could not be read."]
    assert [source["name"] for source in review["sources"] if source["problem"]] == ["strava"]
    assert "could not read: strava" in cli.now("today").text


def test_the_same_days_are_missed_once_they_have_been_read(world, cli, runs_only_on_strava):
    world.wait(weeks=1)
    said = all_that_is_said(world, cli)
    assert [words for words in SAYS_MISSED[:4] if words not in said] == []


def test_a_query_needs_no_strava_settings_to_know_of_its_outage(world, cli, runs_only_on_strava):
    world.sandbox.fail("strava.*activities", faults.status(429))
    world.wait(weeks=1)
    world.sync()
    cli.set(strava=NO_STRAVA)
    assert "of the plan" not in cli.now("review", "week").text

    # Once a cycle has run without Strava, it is no longer waited for.
    cli.now("sync")
    assert [source["name"] for source in cli.now("today", "--json").json["sources"]] == [
        "activities",
        "wellness",
        "calendar",
    ]


def test_a_run_after_the_last_sync_is_not_taken_for_missed(world, cli):
    world.run_weeks()
    world.plan_week(MONDAY)
    for day in RUN_DAYS[:-1]:
        world.account.upload(at(MONDAY + day * DAY), 10)
    world.wait(days=6)
    world.sync()  # on Sunday morning, before the last run
    world.wait(days=1)
    assert cli.now("review", "week", "--json").json["observed"].startswith("At least 30 km")
    assert "missed" not in cli("replay", "--from", NEXT_WEEK, "--to", NEXT_WEEK, "--json").out


def test_the_roster_does_not_take_unread_weeks_for_weeks_without_a_run(world, cli):
    athlete = world.sandbox.add_account()
    world.account.coaches = [athlete.id]
    cli("athletes", "add", athlete.id)
    world.sandbox.fail("activities", faults.status(429, retry_after_s=600))
    cli.now("sync", "--athlete", athlete.id)
    [line] = cli.now("roster", "--json").json
    assert (line["need"], line["reasons"]) == ("no data", ["42 days of the last six weeks could not be read."])


def test_a_jump_is_not_measured_against_unread_weeks_as_zeros_and_the_roster_hedges(world, cli):
    athlete = world.coach_a_new_athlete()
    world.run_weeks()
    cli("athletes", "add", athlete.id)
    cli.now("sync", "--all")
    world.sandbox.fail("activities", faults.status(500))
    world.wait(weeks=2)
    world.plan_week(NEXT_WEEK + 2 * WEEK, 70)
    [jump] = found(cli.now("sync", "--athlete", athlete.id, "--json").json, "volume_jump")
    assert "the 3 known weeks before (32, 40, 40 km)" in jump["message"]
    [line] = cli.now("roster", "--json").json
    assert line["reasons"][0].endswith("unless there is running that could not be read.")


def test_a_finding_that_an_outage_cannot_clear_stands_in_queries_too(world, cli):
    world.plan_a_jump()
    world.sync()
    world.sandbox.fail("activities", faults.status(429, retry_after_s=600))
    world.wait(days=8)
    high = [finding for finding in world.sync()["findings"] if finding["severity"] == "high"]
    assert high
    assert high[0]["message"] in cli.now("review", "week").text
    assert cli.now("today", "--json").json["verdict"] == "ease"


def test_status_and_the_roster_show_a_report_before_the_next_cycle(world, cli):
    athlete = world.sandbox.add_account()
    world.account.coaches = [athlete.id]
    cli("athletes", "add", athlete.id)
    cli.now("sync", "--all")
    theirs = ("--athlete", athlete.id, "--json")

    [report] = cli.now("tell", "chest", "pain", *theirs).json["recorded"]
    assert cli("status", *theirs).json["health"] == cli.now("today", *theirs).json["health"]
    assert [line["need"] for line in cli.now("roster", "--json").json] == ["urgent"]

    cli("memory", "forget", report["id"], "--athlete", athlete.id)
    assert "chest" not in cli("status", *theirs).out


def test_a_replayed_morning_finds_what_the_cycle_of_that_morning_found(world, cli):
    world.plan_a_jump()
    world.plan_week(LAST_WEEK, 60)
    findings = world.sync()["findings"]
    [morning] = cli("replay", "--from", MONDAY, "--to", MONDAY, "--json").json
    assert morning["findings"] == findings != []


def test_a_review_does_not_go_by_runs_that_once_came_another_way(world, cli, runs_only_on_strava):
    world.run_week(MONDAY - 2 * WEEK + DAY)
    world.account.strava_activities.clear()
    world.sync(trust_empty=True)
    world.sandbox.fail("strava.*activities", faults.status(429))
    world.wait(weeks=8)
    assert world.sync()["baseline"]["latest_week"]["unread_days"] == 7
    assert cli.now("review", "week", "--json").json["reasons"] == ["7 days could not be read."]


def test_disconnecting_strava_leaves_its_outage_unread_and_later_days_read(
    world, cli, runs_only_on_strava, monkeypatch
):
    world.sandbox.fail("strava.*activities", faults.status(429))
    world.wait(weeks=1)
    world.sync()
    cli.set(strava=NO_STRAVA)
    cli.now("sync")
    monkeypatch.setattr(sign_in, "wall_clock", lambda: world.now)
    for _ in range(2):
        assert cli("disconnect", "strava").code == 0
    said = all_that_is_said(world, cli)
    assert [words for words in SAYS_MISSED if words in said] == []

    world.wait(weeks=1)
    result = cli.now("sync", "--json").json
    assert (result["status"], result["baseline"]["latest_week"]["unread_days"]) == ("ok", 0)


def test_strava_settings_that_go_missing_make_no_missed_week(world, cli, runs_only_on_strava):
    cli.set(strava=NO_STRAVA)
    assert "stridewatch disconnect strava" in cli.now("sync").err
    world.wait(weeks=2)
    said = all_that_is_said(world, cli)
    assert [words for words in SAYS_MISSED if words in said] == []

    world.wait(weeks=6)
    assert cli.now("sync", "--json").json["baseline"]["latest_week"]["unread_days"] == 0


@pytest.mark.parametrize("has_an_account", [True, False])
def test_days_after_the_watched_folder_was_last_read_are_missed_in_no_output(world, cli, tmp_path, has_an_account):
    (folder := tmp_path / "watch").mkdir()
    for back in range(1, 5):
        (folder / f"{back}.fit").write_bytes(fit(at(MONDAY - back * WEEK + DAY), 10))
    (tmp_path / "plan.csv").write_text(f"date,type,km\n{MONDAY + DAY},easy,10\n{NEXT_WEEK + DAY},easy,10\n")
    cli.set(files={"watch": folder, "plan": tmp_path / "plan.csv"}, athlete={"timezone": "Europe/Lisbon"})
    if has_an_account:
        world.account.plan(MONDAY + DAY, "Easy", 10)
    else:
        cli.set(intervals={"api_key": None})
    world.wait(days=1)
    cli.now("sync")  # on the morning of the planned run
    world.wait(days=6)
    assert "of the plan" not in cli.now("review", "week").text

    folder.rename(tmp_path / "elsewhere")
    said = all_that_is_said(world, cli)
    assert [words for words in SAYS_MISSED if words in said] == []


def test_a_report_lapses_or_is_forgotten_even_while_wellness_cannot_be_read(world, cli):
    world.sandbox.fail("wellness", faults.status(403))
    world.sync()
    [report] = cli.now("tell", "my", "knee", "hurts", "--json").json["recorded"]
    assert world.sync()["health"]["level"] == "ambiguous"
    cli("memory", "forget", report["id"])
    assert world.sync()["health"] == {"level": "unknown"}
