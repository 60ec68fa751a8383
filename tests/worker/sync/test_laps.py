"""Laps and signals reach the store once, and cheaply."""

from dataclasses import replace

import pytest

from stridewatch.domain.core.days import ALWAYS, DAY
from stridewatch.domain.training.evidence import Feed
from stridewatch.domain.training.signals import NO_SIGNALS
from stridewatch.providers.sandbox import faults
from tests.runners import EASY, PULSE, TUESDAY, repeats
from tests.world import MONDAY, at

LAPS = r"/activities/"


def lap_requests(world):
    return [request for request in world.sandbox.requests if LAPS in request]


def stored(world):
    return sorted(world.store.pulled.recordings(ALWAYS), key=lambda one: one.start_local)


def test_laps_come_in_batches_and_an_unchanged_cycle_makes_three_requests(world):
    for back in range(1, 121):
        world.account.upload_laps(at(MONDAY - back * DAY), [(5, EASY, PULSE)] * 2)
    world.account.add_stub(at(MONDAY - DAY, "18:00"))
    world.account.upload_laps(at(MONDAY - 2 * DAY, "18:00"), [(30, 120, PULSE)], type="Ride")
    world.sync()
    assert len(lap_requests(world)) == 3
    assert [len(one.laps) for one in stored(world) if one.sport == "Run"] == [2] * 120
    world.sync()
    assert world.sandbox.count("intervals") == 3
    world.wait(days=1)
    world.sync()
    assert not lap_requests(world)


def test_laps_wait_for_the_analysis_and_are_fetched_again_only_when_it_changes(world):
    row = world.account.upload_laps(at(TUESDAY), repeats(1, 250, 250), analyzed=None)
    seen = []
    for change in ({}, {"analyzed": "first"}, {"name": "Renamed"}, {"analyzed": "second"}):
        row.update(change)
        world.sync()
        seen.append((len(lap_requests(world)), len(stored(world)[0].laps)))
    assert seen == [(0, 0), (1, 6), (0, 6), (1, 6)]


@pytest.mark.parametrize("fault", [faults.status(500), faults.status(403), faults.body({}), faults.error_page(404)])
def test_laps_that_fail_spoil_no_cycle_and_are_tried_three_times_a_day(world, fault):
    world.account.upload_laps(at(TUESDAY), repeats(1, 250, 250))
    world.sandbox.fail(LAPS, fault)
    cycles = [(world.sync()["status"], bool(lap_requests(world))) for _ in range(4)]
    assert cycles == [("ok", True)] * 3 + [("ok", False)]
    world.sandbox.recover()
    world.wait(days=1)
    world.sync()
    assert stored(world)[0].laps


def test_a_refusal_of_laps_is_final_and_a_rate_limit_is_kept(world):
    world.account.upload_laps(at(TUESDAY), repeats(1, 250))
    world.sandbox.fail(LAPS, faults.status(429, retry_after_s=3600), times=1)
    world.sync()
    world.sync()
    assert not [request for request in world.sandbox.requests if "activities" in request]
    world.wait(hours=2)
    world.sandbox.fail(LAPS, faults.status(422))
    world.sync()
    world.sync()
    assert world.sandbox.count("intervals") == 3


def test_a_store_of_the_first_release_fills_in_its_whole_history(world):
    for back in (3, 500, 1000):
        world.account.upload_laps(at(MONDAY - back * DAY), repeats(1, 250), icu_rpe=6)
    world.sync(since=MONDAY - 1100 * DAY)
    bare = {"heart_rate": None, "laps": (), "signals": NO_SIGNALS, "analysis": None, "laps_of_analysis": None}
    world.store.pulled.change_recordings([replace(one, **bare) for one in stored(world)], (), MONDAY)
    world.store.save_sources([replace(world.store.sources()[Feed.ACTIVITIES], edition=0)])
    world.sync()
    assert [(one.signals.rpe, len(one.laps), bool(one.heart_rate)) for one in stored(world)] == [(6, 4, True)] * 3
    assert world.sandbox.count("intervals") <= 8


def test_signals_are_merged_over_copies_and_a_spoilt_one_costs_only_itself(world, cli):
    world.link_strava()
    details = {"icu_rpe": 4, "feel": 2, "gap": 3.1, "icu_hr_zone_times": [3000, 300], "average_feels_like": -3}
    world.account.upload(at(TUESDAY), 10, max_heartrate="high", pace_zone_times=[None], **details)
    world.account.upload_to_strava(at(TUESDAY), 9.9, average_heartrate=141, max_heartrate=160, average_cadence=84)
    cli.connect(world)
    cli.now("sync")
    [session] = cli("sessions", "--json").json
    expected = {"heart_rate": 141, "peak_heart_rate": 160, "steps_a_minute": 168, "rpe": 4, "feel": 2, "temp_c": -3}
    assert session | expected | {"heart_zones_s": [3000, 300], "flat_m_s": 3.1, "distance_m": 10_000} == session
