"""A source that fails takes nothing away."""

from copy import deepcopy

import pytest

from stridewatch.domain.core.days import DAY, Days
from stridewatch.providers.errors import NeedsLogin
from stridewatch.providers.sandbox import faults
from tests.world import LAST_WEEK, MONDAY, at, done, found

FAULTS = {
    "down": faults.unreachable,
    "silent": faults.timeout,
    "failing": faults.status(500),
    "limiting": faults.status(429),
    "cloudflare": faults.error_page(403),
    "a page": faults.error_page(200),
    "cut short": faults.body(b'[{"id": "i1", "start_da'),
    "an object": faults.body({"error": "later"}),
    "rubbish": faults.body([1, None, "x"]),
    "suddenly empty": faults.body([]),
}


@pytest.mark.parametrize("feed", ["activities", "wellness", "events$"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_read_deletes_nothing_and_clears_nothing(world, feed, fault):
    world.plan_a_jump()
    world.account.wellness += [{"id": str(MONDAY - back * DAY), "restingHR": 50} for back in range(5)]
    before, notes = world.sync(), deepcopy(world.notes())
    world.sandbox.fail(f"GET .*{feed}", FAULTS[fault])
    during = world.sync()
    assert during["status"] == "incomplete"
    assert (during["findings"], during["baseline"]) == (before["findings"], before["baseline"])
    assert world.notes() == notes
    assert len(world.sandbox.requests) <= 6
    world.sandbox.recover()
    after = world.sync()
    assert (after["status"], done(after)) == ("ok", [])


def test_a_long_outage_is_not_a_rest_week(world):
    world.run_weeks()
    for monday in range(0, 28, 7):
        world.plan_week(MONDAY + monday * DAY, 32 if monday == 14 else 40)
    world.sync()
    world.sandbox.fail("activities", faults.status(503))
    world.wait(days=15)
    result = world.sync()
    assert result["baseline"]["latest_week"]["distance_m"] is None
    assert not [finding for finding in result["findings"] if finding["severity"] != "info"]


def test_a_first_cycle_without_activities_judges_nothing(world):
    world.plan_a_jump()
    world.sandbox.fail("activities", faults.status(503))
    result = world.sync()
    assert (result["status"], result["baseline"]["window"]["distance_m"]) == ("incomplete", None)
    assert not world.notes()
    assert "high" not in {finding["severity"] for finding in result["findings"]}


def test_a_first_cycle_without_any_answer_is_incomplete(world):
    world.sandbox.fail("", faults.unreachable)
    assert world.sync()["status"] == "incomplete"


def test_a_history_that_was_really_emptied_can_be_accepted(world):
    world.run_weeks()
    world.sync()
    world.account.activities.clear()
    assert "--trust-empty" in world.sync()["problems"][0]
    assert world.sync(trust_empty=True)["baseline"]["window"]["runs"] == 0
    assert world.sync()["status"] == "ok"


def test_a_calendar_that_was_really_emptied_clears_its_findings(world):
    world.plan_a_jump()
    world.sync()
    world.account.events.clear()
    result = world.sync()
    assert (result["status"], result["findings"]) == ("ok", [])


def test_a_short_retry_after_is_waited_out(world):
    world.sandbox.fail("activities", faults.status(429, retry_after_s=2), times=1)
    assert world.sync()["status"] == "ok"
    assert 2 <= world.pauses[0] < 5


def test_a_long_retry_after_is_kept_across_processes(world):
    world.sync()
    world.sandbox.fail("activities", faults.status(429, retry_after_s=600), times=1)
    world.sync()
    assert len(world.sandbox.requests) == 1
    world.restart()
    world.wait(minutes=9)
    assert (world.sync()["status"], world.sandbox.requests) == ("incomplete", [])
    world.wait(minutes=2)
    assert world.sync()["status"] == "ok"


def test_a_key_that_stops_working_is_not_retried(world):
    world.sync()
    world.sandbox.fail("", faults.status(401))
    with pytest.raises(NeedsLogin, match="stridewatch init"):
        world.sync()
    assert len(world.sandbox.requests) == 1


@pytest.fixture
def on_strava(world):
    """Five kilometres of last week are on Strava alone."""
    world.link_strava()
    world.plan_a_jump()
    world.account.upload_to_strava(at(LAST_WEEK), 5)
    world.account.upload_to_strava(at(LAST_WEEK + DAY), 10)
    return world


def cached(world):
    return [one for one in world.store.pulled.recordings(Days.week(LAST_WEEK), "strava") if not one.unread]


def test_a_swapped_token_is_saved_before_it_is_used_even_in_a_dry_run(on_strava):
    on_strava.sandbox.fail("strava.*activities", faults.status(500))
    assert on_strava.sync(dry_run=True)["status"] == "incomplete"
    on_strava.sandbox.recover()
    on_strava.restart()
    assert on_strava.sync()["status"] == "ok"
    assert on_strava.account.token_swaps == 1


def test_an_access_token_that_dies_early_is_refreshed_with_the_saved_one(on_strava):
    on_strava.sync()
    on_strava.sandbox.fail("strava.*activities", faults.status(401), times=1)
    assert (on_strava.sync()["status"], on_strava.account.token_swaps) == ("ok", 2)


def test_an_inactive_app_is_named_once_and_the_rest_carries_on(on_strava):
    before = on_strava.sync()
    on_strava.sandbox.strava.inactive = True
    result = on_strava.sync()
    [problem] = result["problems"]
    assert "subscription" in problem
    assert on_strava.sandbox.count("strava") == 1
    assert result["baseline"] == before["baseline"]
    assert found(result, "volume_jump")


def test_short_pages_are_followed_to_the_empty_one(on_strava):
    on_strava.sandbox.strava.longest_page = 1
    on_strava.sync()
    assert len(cached(on_strava)) == 2


@pytest.mark.parametrize(("limits", "minutes"), [((3, 1000), 15), ((100, 3), 15 * 60)])
def test_a_used_up_limit_is_left_alone_until_it_resets(on_strava, limits, minutes):
    on_strava.sandbox.strava.read_limits = limits
    on_strava.sync()
    assert (on_strava.sync()["status"], on_strava.sandbox.count("strava")) == ("incomplete", 1)
    on_strava.sandbox.strava.reads = 0
    on_strava.wait(minutes=minutes - 1)
    assert (on_strava.sync()["status"], on_strava.sandbox.count("strava")) == ("incomplete", 0)
    on_strava.wait(minutes=1)
    assert on_strava.sync()["status"] == "ok"


def test_stravas_records_expire_after_a_week_into_unread_days(on_strava):
    on_strava.sync()
    on_strava.sandbox.fail("strava", faults.status(503))
    on_strava.wait(days=6)
    on_strava.sync()
    assert len(cached(on_strava)) == 2
    on_strava.wait(days=1)
    week = on_strava.sync()["baseline"]["previous_week"]
    assert (cached(on_strava), week["distance_m"], week["unread"]) == ([], 40_000, 1)
    on_strava.sandbox.recover()
    week = on_strava.sync()["baseline"]["previous_week"]
    assert (week["distance_m"], week["unread"]) == (45_000, 0)


def test_a_revocation_erases_stravas_records(on_strava):
    on_strava.sync()
    on_strava.account.revoked = True
    result = on_strava.sync()
    assert (result["status"], cached(on_strava), result["baseline"]["latest_week"]["unread"]) == ("incomplete", [], 1)
