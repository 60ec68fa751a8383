import time
from contextlib import contextmanager
from datetime import timedelta

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.memory.statement import in_a_message
from stridewatch.providers.sandbox import faults
from stridewatch.worker.usecases import rota
from stridewatch.worker.usecases.programmes import LogEntry, log_session, start_programme
from stridewatch.worker.usecases.squad import add_member
from stridewatch.worker.usecases.tell import tell
from tests.beginners import SWIMMER
from tests.soak.season import calendar_of
from tests.world import MONDAY, NEXT_WEEK, at, found


@contextmanager
def clock_off_by(world, **offset):
    right = world.now
    world.now += timedelta(**offset)
    yield
    world.sandbox.recover()
    world.now = right + timedelta(minutes=15)


@pytest.mark.parametrize("offset", [{"days": 365}, {"hours": 9}])
@pytest.mark.parametrize("provider", ["intervals", "strava"])
def test_a_wait_that_was_asked_for_under_it_does_not_outlast_it(world, provider, offset):
    world.link_strava()
    world.run_weeks()
    world.sync()
    with clock_off_by(world, **offset):
        world.sandbox.fail(provider, faults.status(429, 900))
        assert world.sync()["status"] == "incomplete"
    assert world.sync()["status"] == "ok"


@pytest.mark.parametrize("days", [-3000, -30, 8, 300, 800])
def test_the_calendar_is_afterwards_as_it_was_before(world, days):
    world.plan_a_jump()
    world.account.activities[3]["description"] = "sharp pain in my shin"
    before = world.sync()
    calendar = calendar_of(world)
    with clock_off_by(world, days=days):
        world.sync()
    after = world.sync()
    assert (after["status"], calendar_of(world)) == ("ok", calendar)
    assert (after["baseline"], after["findings"], after["health"]) == (
        before["baseline"],
        before["findings"],
        before["health"],
    )


def test_a_clock_that_is_behind_is_named_and_changes_nothing(world, cli):
    world.plan_a_jump()
    world.sync()
    with clock_off_by(world, days=-30):
        world.sandbox.requests.clear()
        result = cli.now("sync")
        assert (result.code, "network time" in result.text, world.sandbox.writes) == (3, True, [])
        assert cli.now("sync", "--trust-clock").code == 0


def test_a_note_that_came_too_early_and_was_deleted_comes_in_its_own_week(world):
    world.run_weeks()
    world.sync()
    with clock_off_by(world, days=7):
        world.sync()
    world.delete(world.note(f"week:{NEXT_WEEK}"))
    world.sync()
    world.wait(days=7)
    world.sync()
    assert world.note(f"week:{NEXT_WEEK}")


def test_what_the_athlete_said_under_it_counts_from_today(world):
    world.plan_a_jump()
    world.sync()
    world.note("plan")["description"] += "\nsnooze 2w"
    with clock_off_by(world, days=300):
        world.sync()
        tell(world.runtime, None, in_a_message("knee pain"), world.now)
        start_programme(world.runtime, None, "swim", SWIMMER, [], world.now)
        log_session(world.runtime, None, None, LogEntry(met=True, feeling=4), world.now)
    assert world.sync()["health"]["level"] == "ambiguous"
    memory = world.store.memos.memory()
    assert {memo.day for memo in memory.memos} == {MONDAY}
    assert (memory.latest(Topic.SNOOZE).until, memory.latest(Topic.SYMPTOM).text) == (
        MONDAY + 2 * WEEK,
        "pain since 16 Feb, knee pain",
    )
    assert len(log_session(world.runtime, None, None, LogEntry(met=True, feeling=5), world.now).learner.attempts) == 2


def test_days_that_only_such_a_clock_has_read_are_not_taken_for_read(world):
    world.run_weeks()
    world.plan_week(MONDAY)
    with clock_off_by(world, days=100):
        world.sync()
    world.account.upload(at(MONDAY + DAY), 10)
    world.wait(days=8)
    world.sandbox.fail("activities", faults.status(503))
    cycle = world.sync()
    assert (cycle["baseline"]["latest_week"]["at_least"], found(cycle, "missed_week")) == (True, [])


def test_a_member_whose_turn_was_booked_under_it_is_due_at_once(world, monkeypatch):
    coach, athlete = world.account, world.coach_a_new_athlete()
    world.account = coach
    add_member(world.runtime, athlete.id)
    in_a_year = time.time() + 365 * 86400
    with monkeypatch.context() as patched:
        patched.setattr(time, "time", lambda: in_a_year)
        assert rota.claim_due(world.runtime, most=1) == [athlete.id]
    assert rota.claim_due(world.runtime, most=1) == [athlete.id]
