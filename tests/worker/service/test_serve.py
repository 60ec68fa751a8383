"""A real `serve` process, and what comes to it over HTTP."""

import json
import logging
import socket
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import httpx
import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.providers.sandbox import faults
from stridewatch.worker.service.daemon import Daemon
from stridewatch.worker.web.listening import listening
from stridewatch.worker.web.routes import routes
from tests.terminal import eventually, finish
from tests.world import at

SECRETS = {"intervals": {"webhook_secret": "hush"}, "strava": {"webhook_secret": "hidden"}}
UPLOADED = {"secret": "hush", "events": [{"athlete_id": "i100001", "type": "ACTIVITY_UPLOADED"}]}


def last_week():
    return datetime.now(UTC).date() - WEEK


@contextmanager
def served(cli, quiet=False, **serve):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    cli.set(**SECRETS, serve=serve)
    process = cli.start("serve", "--port", port, "--json-logs", quiet=quiet)

    def has_cycled():
        with suppress(httpx.TransportError):
            return "stridewatch_cycles_total{" in client.get("/metrics").text

    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}") as client:
            eventually(has_cycled)
            yield process, client
    finally:
        process.terminate()
        process.result = finish(process)


def test_an_upload_and_its_webhook_update_the_note(world, cli):
    with served(cli, debounce_s=0.3) as (process, client):
        world.account.upload(at(last_week()), 12)
        assert {client.post("/webhooks/intervals", json=UPLOADED).status_code for _ in range(30)} == {200}
        eventually(lambda: 'cycles_total{status="ok"} 2' in client.get("/metrics").text)
        assert client.get("/healthz").status_code == 200
    assert "12 km" in world.note("week")["name"]
    lines = [json.loads(line)["message"] for line in process.result.err.splitlines()]
    assert (process.result.code, sum("(verified)" in line for line in lines)) == (0, 2)
    assert "hush" not in process.result.text


def test_a_kill_between_the_200_and_the_cycle_loses_nothing(world, cli):
    with served(cli, debounce_s=600) as (process, client):
        world.account.upload(at(last_week()), 12)
        assert client.post("/webhooks/intervals", json=UPLOADED).status_code == 200
        process.kill()
    assert world.athletes.cycle_is_requested("i100001")
    with served(cli):
        assert "12 km" in world.note("week")["name"]
    assert not world.athletes.cycle_is_requested("i100001")


@pytest.fixture
def daemon(world):
    world.link_strava()
    world.account.upload_to_strava(at(last_week()), 5)
    world.configure(**SECRETS, serve={"debounce_s": 0.05, "every_s": 3600})
    daemon = Daemon(world.runtime)
    daemon.start()
    with (
        listening(routes(world.runtime, daemon), "127.0.0.1", 0) as port,
        httpx.Client(base_url=f"http://127.0.0.1:{port}") as daemon.client,
    ):
        world.sandbox.requests.clear()
        yield daemon
    daemon.stop()


def cycles(daemon):
    return daemon.registry.get_sample_value("stridewatch_cycle_seconds_count")


def test_what_is_refused_or_not_ours_starts_nothing(world, daemon):
    post = daemon.client.post
    replies = [
        post("/webhooks/intervals", json={**UPLOADED, "secret": "wröng"}),
        post("/webhooks/intervals", json={"events": []}),
        post("/webhooks/strava/wrong", json={"owner_id": 100001}),
        post("/webhooks/intervals", content=b"{not json"),
        post("/webhooks/intervals", content=b"[" * 100_000),
        post("/webhooks/strava/hidden", json={}),
        post("/webhooks/intervals", content=b" " * (2**20 + 1)),
        post("/webhooks/strava/hidden", json={"owner_id": 5}),
        post("/webhooks/intervals", json={"secret": "hush", "events": [{"athlete_id": "i5"}, 3]}),
    ]
    assert [reply.status_code for reply in replies] == [403, 403, 403, 400, 400, 400, 413, 200, 200]
    assert (world.athletes.any_cycle_is_requested(), world.sandbox.requests) == (False, [])


def test_stravas_handshake(daemon):
    query = {"hub.mode": "subscribe", "hub.challenge": "abc", "hub.verify_token": "hidden"}
    assert daemon.client.get("/webhooks/strava/hidden", params=query).json() == {"hub.challenge": "abc"}
    assert daemon.client.get("/webhooks/strava/hidden", params={**query, "hub.verify_token": "x"}).status_code == 403


@pytest.mark.parametrize("is_true", [False, True])
def test_a_revocation_counts_only_once_strava_confirms_it(world, daemon, is_true):
    world.account.revoked = is_true
    daemon.client.post("/webhooks/strava/hidden", json={"owner_id": 100001, "updates": {"authorized": "false"}})
    eventually(lambda: cycles(daemon) == 2)
    assert bool(world.store.pulled.cached_until(datetime.now(UTC).date() + DAY)) != is_true


def test_a_request_during_a_cycle_gets_another_and_our_echo_dies_out(world, daemon):
    def echo(request):
        if request.startswith("PUT"):
            daemon.client.post("/webhooks/intervals", json=UPLOADED)

    world.sandbox.before_request = echo
    world.account.upload(at(last_week(), "18:00"), 12)
    daemon.client.post("/webhooks/intervals", json=UPLOADED)
    eventually(lambda: cycles(daemon) == 3)
    assert (len(world.sandbox.writes), world.athletes.any_cycle_is_requested()) == (1, False)


def test_health_heartbeat_and_one_line_down_and_back(world, caplog):
    world.configure(heartbeat_url="http://127.0.0.1:9/beat", serve={"every_s": 0.001})
    daemon = Daemon(world.runtime)
    world.sandbox.fail("wellness", faults.status(503))
    with caplog.at_level(logging.INFO, "stridewatch"):
        daemon.cycle()
        daemon.cycle()
        assert (daemon.is_healthy, "GET /beat" in world.sandbox.requests) == (False, False)
        world.sandbox.recover()
        daemon.cycle()
    assert (daemon.is_healthy, "GET /beat" in world.sandbox.requests) == (True, True)
    assert (caplog.text.count("Down: wellness"), caplog.text.count("Back: wellness")) == (1, 1)
    eventually(lambda: not daemon.is_healthy)


def test_a_source_that_stays_down_is_said_once_on_the_calendar(world):
    world.link_strava()
    world.run_weeks()
    world.sandbox.strava.inactive = True
    world.sync()
    assert "Strava" not in world.note("")["description"]
    for hours, writes in ((25, 1), (5, 0)):
        world.wait(hours=hours)
        world.sync()
        assert len(world.sandbox.writes) == writes
    assert "Strava could not be read since 16 Feb. Check your Strava subscription" in world.note("")["description"]


def test_pages_are_at_secret_addresses(world, daemon, cli):
    world.account.plan(last_week() + 3 * WEEK, "Town 10K, goal 50:00", category="RACE_A")
    daemon.cycle()
    links = cli("links", "--json", "--base", "").json
    assert "Week review" in daemon.client.get(links["review.html"]).text
    assert daemon.client.get(links["race.json"]).json()["goal_s"] == 3000
    cli("links", "--renew")
    assert daemon.client.get(links["race.html"]).status_code == 404
