import time
from datetime import timedelta

import httpx
import pytest

from stridewatch.providers.errors import NeedsLogin
from stridewatch.providers.sandbox import faults
from stridewatch.worker.service.daemon import Daemon
from stridewatch.worker.usecases import rota
from stridewatch.worker.usecases.squad import sign_member_in
from stridewatch.worker.usecases.syncing import sync_if_due
from tests.polled_month import live_a_month
from tests.terminal import eventually


def sign_in_by_oauth(world, **more):
    world.configure(intervals={"api_key": None, "access_token": world.account.api_key}, **more)


def test_oauth_stays_within_its_quota_and_notices_a_run_within_half_an_hour(world):
    month = live_a_month(world, by_oauth=True, days=7)
    assert max(month.requests_by_day.values()) <= 100
    assert len(month.usual_delays_min) >= 3
    assert max(month.usual_delays_min) <= 30


def test_a_timer_looks_by_need_and_a_person_always(world, cli):
    world.run_weeks()
    cli.set(heartbeat_url=f"{cli.url}/beat")
    assert cli.now("sync", "--if-due", "--json").json["status"] == "ok"
    world.sandbox.requests.clear()
    assert (cli.now("sync", "--if-due", "--json").json, world.sandbox.requests) == (
        {"status": "not due"},
        ["GET /beat"],
    )
    cli.now("sync")
    assert world.sandbox.count("intervals") == 3
    cli.set(serve={"every_s": 3600})
    statuses = []
    for _ in range(4):
        world.wait(minutes=15)
        statuses.append(cli.now("sync", "--if-due", "--json").json["status"])
    assert statuses == ["not due", "not due", "not due", "ok"]


def test_a_refused_token_is_not_tried_at_every_tick_and_stops_the_heartbeat(world):
    sign_in_by_oauth(world, heartbeat_url="http://127.0.0.1:9/beat")
    world.sync()
    world.sandbox.fail("intervals", lambda: httpx.Response(401))
    world.wait(hours=4)
    with pytest.raises(NeedsLogin):
        sync_if_due(world.runtime, None, world.now)
    world.sandbox.requests.clear()
    assert (sync_if_due(world.runtime, None, world.now + timedelta(minutes=5)), world.sandbox.requests) == (None, [])


def test_a_period_that_was_set_is_kept_to(world):
    sign_in_by_oauth(world, serve={"every_s": 0.05})
    daemon = Daemon(world.runtime)
    daemon.start()
    try:
        eventually(lambda: daemon.registry.get_sample_value("stridewatch_cycle_seconds_count") >= 4)
    finally:
        daemon.stop()


def test_members_who_signed_in_are_polled_by_need_and_share_one_wait(world):
    one, other = (sign_member_in(world.runtime, world.sandbox.add_account().api_key).id for _ in range(2))
    assert all(rota.take_turn(world.runtime, member, was_requested=False) for member in (one, other))
    world.sandbox.requests.clear()
    assert (rota.take_turn(world.runtime, one, was_requested=False), world.sandbox.requests) == (None, [])

    world.sandbox.fail(one, faults.status(429, 80_000))
    rota.take_turn(world.runtime, one, was_requested=True)
    assert world.members.claim(time.time() + 70_000, lease_s=1, most=5) == []
    assert len(world.members.claim(time.time() + 90_000, lease_s=1, most=5)) == 2
