import os
import plistlib
from datetime import date

import httpx
import icalendar
import pytest

from stridewatch.domain.core.days import ALWAYS, DAY
from stridewatch.providers.files.feed import NotesFeed
from stridewatch.providers.sandbox import faults
from stridewatch.storage.store import Store
from stridewatch.worker.usecases.webhooks import athletes_on_strava_as
from tests.runners import repeats
from tests.world import LAST_WEEK, MONDAY, at

APP = {"client_id": "1000", "client_secret": "sample-secret"}
HARMFUL = "\x1b]0;x\x07\x1b[2J\x9b1m\u202e"


def test_discover_leaves_out_those_who_are_only_followed(world, cli):
    coached, followed = world.sandbox.add_account(), world.sandbox.add_account()
    world.account.coaches, world.account.follows = [coached.id], [followed.id]
    assert [one["id"] for one in cli("athletes", "discover", "--add", "--json").json] == [coached.id]


def test_a_declined_sign_in_has_no_state_and_is_called_what_it_is(cli, monkeypatch):
    cli.set(intervals=APP)
    pasted = cli("connect", "intervals", "--paste", stdin="http://localhost:8378/?error=access_denied\n")

    def decline(url):
        httpx.get(
            httpx.URL(url).params["redirect_uri"].replace("localhost", "127.0.0.1"), params={"error": "access_denied"}
        )

    monkeypatch.setattr("webbrowser.open", decline)
    for result in (pasted, cli("connect", "intervals", "--port=0")):
        assert (result.code, "Access was not granted" in result.text) == (2, True)


def test_a_members_sign_in_never_becomes_the_owners_or_anothers(world, cli, monkeypatch):
    monkeypatch.setattr("stridewatch.worker.usecases.sign_in.token_urlsafe", lambda _: "S")
    member, stranger = world.sandbox.add_account(), world.sandbox.add_account()
    world.account.coaches = [member.id]
    cli.set(intervals=APP)
    cli("athletes", "discover", "--add")

    def connect(athlete, signing_in):
        way_back = f"http://localhost/?state=S&code=sample-code-{signing_in.id}\n"
        return cli("connect", "intervals", "--paste", "--athlete", athlete.id, stdin=way_back).code

    assert [connect(member, stranger), connect(stranger, stranger), connect(member, member)] == [2, 2, 0]
    assert (world.members.by_id(member.id).access_token, (world.home / "config.toml").exists()) == (
        member.api_key,
        False,
    )
    assert (
        cli("disconnect", "intervals", "--athlete", member.id).code,
        world.members.by_id(member.id).access_token,
    ) == (0, "")


def test_a_revoked_strava_is_asked_once_a_day_and_is_reported_all_along(world):
    world.link_strava()
    world.sync()
    world.account.revoked = True
    requests = []
    for hours in (1, 1, 10, 14):
        world.wait(hours=hours)
        assert "connect strava" in " ".join(world.sync()["problems"])
        requests.append(bool(world.sandbox.count("strava")))
    assert requests == [True, False, False, True]


def test_a_webhook_of_another_subscription_is_for_nobody(world, cli):
    world.link_strava()
    world.account.upload_to_strava(at(LAST_WEEK), 5)
    world.sync()
    cli.connect(world)
    cli.set(strava={"webhook_secret": "hidden"})
    owner = str(world.account.strava_id)
    assert athletes_on_strava_as(world.runtime, owner, "7") == {world.account.id}
    cli("webhooks", "create", "https://run.example.org")
    assert [athletes_on_strava_as(world.runtime, owner, number) for number in ("1", "7", "None")] == [
        {world.account.id},
        set(),
        set(),
    ]


def test_a_mac_gets_its_agent_by_bootstrap(offline, monkeypatch, tmp_path):
    (launchctl := tmp_path / "launchctl").write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\n')
    launchctl.chmod(0o755)
    (tmp_path / "Library/LaunchAgents").mkdir(parents=True)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr("sys.platform", "darwin")
    agent, domain = tmp_path / "Library/LaunchAgents/org.stridewatch.sync.plist", f"gui/{os.getuid()}"
    assert offline("schedule").code == 0
    assert plistlib.loads(agent.read_bytes())["ProgramArguments"][1:] == ["sync", "--if-due"]
    offline("schedule", "remove")
    boot_out = f"bootout {domain}/org.stridewatch.sync"
    assert (tmp_path / "calls").read_text().splitlines() == [boot_out, f"bootstrap {domain} {agent}", boot_out]


def test_two_installs_share_no_uid_and_an_empty_feed_has_a_component(world, offline, tmp_path):
    offline.world = world
    (export := tmp_path / "runs.csv").write_text(
        "id,start_date_local,type,distance,moving_time\ni1,2026-02-15T07:00:00,Run,8000,2700\n"
    )
    uids = []
    for home in (tmp_path / "one", tmp_path / "other"):
        offline.set(home=home, write_notes=True, athlete={"timezone": "UTC"})
        offline.now("import", export)
        offline.now("sync")
        [note] = icalendar.Calendar.from_ical((home / "notes.ics").read_bytes()).walk("VEVENT")
        uids.append(note["UID"])
    assert uids[0] != uids[1]
    assert offline.now("notes", "remove").code == 0
    for content in ((home / "notes.ics").read_bytes(), NotesFeed(tmp_path / "none.ics").content()):
        assert [part.name for part in icalendar.Calendar.from_ical(content).subcomponents] == ["VTIMEZONE"]


def test_doctor_tries_a_workout_and_laps_and_gives_a_report_without_private_data(world, cli):
    world.account.upload_laps(at(date.today() - DAY), repeats(1, 240, 240), name="Zyxwv")
    result = cli("doctor", "--write-test")
    report = result.out.partition("to send to us")[2]
    assert (result.code, world.account.events) == (0, {})
    assert ("test workout: ok" in report, "laps: ok. 6 laps" in report) == (True, True)

    world.sandbox.intervals.alter_write = lambda row: row | {"description": row["description"].replace("3x", "")}
    world.sandbox.fail("wellness", faults.status(403))
    failed = cli("doctor", "--write-test").out.partition("to send to us")[2]
    assert ("test workout: failed" in failed, world.account.events) == (True, {})
    private = (world.account.id, world.account.api_key, "Zyxwv", "Lisbon", str(world.home))
    assert [words for words in private if words in report + failed] == []


def test_a_time_that_is_corrected_downwards_at_one_provider_wins(world):
    world.link_strava()
    world.account.upload(at(LAST_WEEK), 10, 80)
    copy = world.account.upload_to_strava(at(LAST_WEEK), 10, 80)
    world.sync()
    copy.update(moving_time=3300, elapsed_time=3300)
    assert world.sync()["baseline"]["latest_week"]["moving_s"] == 3300


def test_no_control_character_of_a_provider_reaches_the_terminal(world, cli):
    world.plan_a_jump()
    world.account.plan(MONDAY, f"Easy {HARMFUL}", 8, description=HARMFUL)
    world.account.plan(MONDAY + 20 * DAY, f"Race {HARMFUL}", 10, category="RACE_A")
    world.account.upload(at(MONDAY - DAY, "18:00"), 5, name=HARMFUL, type=HARMFUL, description=f"knee pain {HARMFUL}")
    world.account.activities.append({"id": HARMFUL, "start_date_local": HARMFUL})
    lines = ["sync", "today", "review week", "review session", "race card", "race predict", "plan adapt"]
    results = [cli.now(*line.split()) for line in lines]
    results += [
        cli(*line.split()) for line in ("status", "status --markdown", "sessions", "memory", "notes", "proposals")
    ]
    results.append(cli("sessions", "merge", HARMFUL, "x"))
    assert "knee pain" in "".join(result.out for result in results)
    assert [
        result.text for result in results if set(HARMFUL).difference("]0;x[2J1m").intersection(result.out + result.err)
    ] == []


@pytest.mark.parametrize("is_killed", [False, True])
def test_signing_in_again_on_the_day_of_a_revocation_brings_back_the_whole_year(world, monkeypatch, is_killed):
    world.link_strava()
    world.account.upload_to_strava(at(MONDAY - 100 * DAY), 21)
    world.sync()
    world.account.revoked = True
    save_sources = Store.save_sources

    def unless_the_cache_is_erased(store, sources):
        if not (is_killed and store.pulled.recordings(ALWAYS)[0].unread):
            save_sources(store, sources)

    with monkeypatch.context() as patched:
        patched.setattr(Store, "save_sources", unless_the_cache_is_erased)
        world.sync()
    world.account.revoked, world.account.token_swaps = False, 0
    world.store.forget_state("grant:strava")
    world.sync()
    assert [run.distance_m for run in world.store.pulled.recordings(ALWAYS)] == [21_000]
