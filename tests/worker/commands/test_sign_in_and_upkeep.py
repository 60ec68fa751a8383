import plistlib
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest
import yaml

from stridewatch.providers.sandbox.strava import CLIENT_ID, CLIENT_SECRET
from tests.programs import missing
from tests.world import LAST_WEEK, at

DEPLOY = Path(__file__).parents[3] / "deploy"
APP = {"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET}


@pytest.fixture
def browser_grants(monkeypatch):
    """Stands in for the person at the browser."""

    def grant(**answer):
        def visit(url):
            query = httpx.URL(url).params
            back = query["redirect_uri"].replace("localhost", "127.0.0.1")
            assert httpx.get(back, params={"state": "forged", "code": "x"}).status_code == 400
            httpx.get(back, params={"state": query["state"], "code": "sample-code-i100001", **answer})

        monkeypatch.setattr("webbrowser.open", visit)

    return grant


def test_strava_is_connected_after_its_terms_and_disconnected_for_good(world, cli, browser_grants):
    cli.set(strava=APP)
    world.account.upload_to_strava(at(LAST_WEEK), 5, name="Zyxwv")
    declined = cli("connect", "strava", "--port=0", stdin="n\n")
    assert (declined.code, "seven days" in declined.text) == (2, True)
    browser_grants(scope="read,activity:read")
    assert "not ticked" in cli("connect", "strava", "--port=0", "--yes").err
    browser_grants(scope="read,activity:read_all")
    assert cli("connect", "strava", "--port=0", stdin="y\n").code == 0
    assert cli.now("sync", "--json").json["baseline"]["latest_week"]["distance_m"] == 5000

    assert (cli("disconnect", "strava").code, world.account.revoked) == (0, True)
    assert b"Zyxwv" not in b"".join(path.read_bytes() for path in world.home.iterdir())
    result = cli.now("sync", "--json").json
    assert (result["status"], result["baseline"]["latest_week"]["unread"]) == ("ok", 1)


@pytest.mark.parametrize(("query", "code"), [("state=S&code=sample-code-i100001", 0), ("state=X&code=c", 2), ("state=S&error=access_denied", 2)])  # fmt: skip
def test_an_intervals_app_is_connected_by_a_pasted_address(world, cli, monkeypatch, query, code):
    monkeypatch.setattr("stridewatch.worker.usecases.sign_in.token_urlsafe", lambda _: "S")
    cli.set(intervals={**APP, "api_key": None})
    assert cli("connect", "intervals", "--paste", stdin=f"http://localhost:8378/?{query}\n").code == code
    assert cli("sync").code == code
    assert cli("disconnect", "intervals").code == code
    assert cli("sync").code == 2


def test_the_strava_subscription_is_created_listed_and_removed(world, cli):
    cli.set(strava={**APP, "webhook_secret": "hidden"})
    assert [cli("webhooks", "create", "https://run.example.org/").code for _ in range(2)] == [0, 0]
    assert world.sandbox.strava.callback_url == "https://run.example.org/webhooks/strava/hidden"
    assert cli("webhooks", "list").out.strip() == "1: https://run.example.org/webhooks/strava/..."
    cli("webhooks", "remove")
    assert cli("webhooks", "list", "--json").json == []


def test_doctor_proves_a_write_and_leaves_nothing_behind(world, cli):
    assert (cli("doctor").code, world.sandbox.writes) == (0, [])
    assert (cli("doctor", "--write-test").code, len(world.sandbox.writes), world.account.events) == (0, 6, {})
    world.sandbox.intervals.alter_write = lambda row: {**row, "description": "cut"}
    result = cli("doctor", "--write-test")
    assert (result.code, "came back altered" in result.text, world.account.events) == (3, True, {})


def test_a_backup_of_a_live_store_restores(world, cli, tmp_path):
    world.run_weeks()
    world.sync()
    assert (cli("backup", tmp_path / "copy.db").code, cli("backup", tmp_path / "copy.db").code) == (0, 2)
    before = cli("status", "--json").json
    world.wipe_store()
    world.home.mkdir()
    shutil.copy(tmp_path / "copy.db", world.home / "stridewatch.db")
    assert cli("status", "--json").json == before


def verify(*units):
    if not shutil.which("systemd-analyze"):
        missing("systemd-analyze")
    said = subprocess.run(["systemd-analyze", "verify", "--man=no", *units], capture_output=True, text=True).stderr
    return [line for line in said.splitlines() if "stridewatch" in line and "/opt/stridewatch" not in line]


def test_the_users_timer_is_installed_and_removed(offline, monkeypatch, tmp_path):
    (systemctl := tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\n')
    systemctl.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("sys.platform", "linux")
    offline.set(home=tmp_path / "100% mine")
    assert offline("schedule").code == 0
    assert verify(*(tmp_path / "systemd/user").iterdir()) == []
    assert "enable --now stridewatch-sync.timer" in (tmp_path / "calls").read_text()
    offline("schedule", "remove")
    assert not list((tmp_path / "systemd/user").iterdir())


def test_the_deployment_files_parse():
    assert verify(*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")) == []
    assert plistlib.loads((DEPLOY / "org.stridewatch.sync.plist").read_bytes())["StartInterval"] == 900
    assert all(yaml.safe_load(path.read_text())["services"] for path in DEPLOY.glob("*.yaml"))
