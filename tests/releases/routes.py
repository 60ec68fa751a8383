"""Asks a real `serve` process for each of its routes."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from time import monotonic, sleep

import httpx

from tests.releases.install import succeed
from tests.releases.shapes import shape_of
from tests.releases.stories import DAY, WEEK, at_seven, course_over_a_hill, run_days

PROGRAM = Path(sys.executable).with_name("stridewatch")
SECRET = "sample-secret"
LONGEST_WAIT_S = 60


def requests_for(story):
    """Gives the requests to record. The pages are at the addresses that the release gave out."""
    pages = [{"method": "GET", "url": url} for url in succeed("links", "--base", "", "--json").json.values()]
    if story == "no-account":
        return [page for page in pages if page["url"].endswith("notes.ics")]
    uploaded = [{"athlete_id": "i100001", "type": "ACTIVITY_UPLOADED"}]
    handshake = f"hub.mode=subscribe&hub.challenge=abc&hub.verify_token={SECRET}"
    return [
        {"method": "GET", "url": "/healthz"},
        *pages,
        {"method": "GET", "url": "/pages/wrong/race.json"},
        {"method": "POST", "url": "/webhooks/intervals", "json": {"secret": SECRET, "events": uploaded}},
        {"method": "POST", "url": "/webhooks/intervals", "json": {"secret": "wrong", "events": uploaded}},
        {"method": "POST", "url": "/webhooks/intervals", "json": {"secret": SECRET}},
        {"method": "GET", "url": f"/webhooks/strava/{SECRET}?{handshake}"},
        {"method": "POST", "url": f"/webhooks/strava/{SECRET}", "json": {"owner_id": 100001}},
        {"method": "POST", "url": "/webhooks/strava/wrong", "json": {"owner_id": 100001}},
        {"method": "GET", "url": "/metrics"},
    ]


def answers_to(install, requests):
    if install.sandbox.accounts:
        _enter_a_race(install)
    with _served(install) as client:
        return [_describe(client.request(**request)) for request in requests]


def _enter_a_race(install):
    """`serve` goes by the real clock, so its race card needs training and a race around the real today."""
    account = install.account
    today = date.today()
    for day in run_days(today - 3 * WEEK, 3):
        account.upload(at_seven(day), 18, 150, type="TrailRun", total_elevation_gain=900)
    account.plan(today + 5 * DAY, "Sample trail race", 22, category="RACE_A")
    install.write("trail.gpx", course_over_a_hill(22))
    succeed("tell", "recovered")
    succeed("sync")
    race = ["--goal", "3:00:00", "--start", "09:00", "--fuel", "gels", "--style", "positive"]
    succeed("race", "set", *race, "--gpx", "trail.gpx", "--stations", "stations.csv")


def _describe(response):
    media_type = response.headers.get("content-type", "").partition(";")[0]
    answer = {"status": response.status_code}
    if response.is_success:
        answer["media_type"] = media_type
    if response.is_success and media_type == "application/json":
        answer["shape"] = shape_of([response.json()])
    if response.url.path == "/metrics":
        answer["metrics"] = sorted(
            re.findall(r"^# TYPE (stridewatch_\w+(?<!_created) \w+)", response.text, re.MULTILINE)
        )
    return answer


@contextmanager
def _served(install):
    install.set("intervals.webhook_secret", SECRET)
    install.set("strava.webhook_secret", SECRET)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    process = subprocess.Popen([PROGRAM, "serve", "--port", str(port)])
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=LONGEST_WAIT_S) as client:
            deadline = monotonic() + LONGEST_WAIT_S
            while not _has_cycled(client):
                assert process.poll() is None, "serve has ended"
                assert monotonic() < deadline, "/metrics shows no cycle"
                sleep(0.02)
            yield client
    finally:
        process.kill()
        process.wait()


def _has_cycled(client):
    try:
        return "stridewatch_cycles_total{" in client.get("/metrics").text
    except httpx.TransportError:
        return False
