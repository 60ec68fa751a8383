import os
import pty
import stat
import subprocess
import termios
import tomllib
from copy import deepcopy

import pytest

from stridewatch.domain.core.days import DAY
from stridewatch.providers.sandbox import faults
from stridewatch.worker.cli import COMMANDS
from tests.terminal import PROGRAM, eventually
from tests.world import LAST_WEEK, at


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(offline, command):
    result = offline(*command.split(), "--help")
    assert (result.code, f"Usage: stridewatch {command}" in result.out) == (0, True)


def test_the_demo_tells_its_story_and_leaves_the_users_things_alone(offline, world):
    offline.set(athlete={"units": "furlongs"}, database_url=f"sqlite:///{world.home}/mine.db")
    result = offline("demo")
    assert result.code == 0
    for words in ("sample", "they overlap in time", "4-week mean", "Plan: 80 km", "verified", "0 writes"):
        assert words in result.text
    assert not world.home.exists()


@pytest.mark.parametrize("day", range(21, 28))
def test_the_demo_finds_its_risky_week_on_any_weekday(offline, day):
    result = offline("demo", "--json", "--now", f"2026-12-{day}T00:10:00+00:00").json
    assert (result["status"], result["actions"]) == ("ok", [])
    assert (result["findings"][0]["code"], result["findings"][0]["severity"]) == ("volume_jump", "high")


@pytest.mark.parametrize("answer", ["y", "n", ""])
def test_init_shows_what_it_found_and_writes_only_with_permission(world, cli, answer):
    world.plan_a_jump()
    cli.set(intervals={"api_key": None}, write_notes=None)
    result = cli.now("init", stdin=f" {world.account.api_key} \n{answer}")
    assert result.code == 0
    for words in ("Europe/Lisbon", "Runs planned ahead: 8", "9 Feb 4 40 km", "Plan: 60 km is up 50%"):
        assert words in result.text
    assert world.account.api_key not in result.text
    assert bool(world.notes()) == (answer == "y")
    config = world.home / "config.toml"
    assert tomllib.loads(config.read_text())["write_notes"] == (answer == "y")
    assert {stat.S_IMODE(path.stat().st_mode) for path in world.home.iterdir()} == {0o600}
    assert cli.now("sync").code == 0


def test_init_without_an_account_asks_at_a_terminal_for_the_zone_and_the_units(offline, tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    keyboard, terminal = pty.openpty()
    (plan := tmp_path / "plan.csv").write_text("date,distance\n2026-02-17,5\n")
    words = [PROGRAM, "init", "--no-write", "--now", "2026-02-16T12:00:00Z"]
    with subprocess.Popen(
        words, stdin=terminal, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    ) as process:
        try:
            # The key's prompt drops whatever is typed before it, or with it.
            eventually(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO)
            os.write(keyboard, b"\n")
            eventually(lambda: termios.tcgetattr(terminal)[3] & termios.ECHO)
            os.write(keyboard, f"\n{plan}\nDenver\nAmerica/Denver\nmiles\nn\n".encode())
            text = " ".join(process.communicate(timeout=60)[0].decode().split())
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
    assert "Your time zone [Asia/Tokyo]" in text
    assert "such as America/Denver" in text
    assert "time zone America/Denver, distances in mi" in text
    assert "Runs planned ahead: 1" in text


def test_init_saves_nothing_for_a_wrong_key(world, cli):
    cli.set(intervals={"api_key": None})
    result = cli("init", stdin="not-the-key\n")
    assert (result.code, "does not accept the API key" in result.err) == (2, True)
    assert "not-the-key" not in result.text
    assert not (world.home / "config.toml").exists()


def test_an_incomplete_cycle_exits_3_with_its_json(world, cli):
    world.sandbox.fail("wellness", faults.error_page(200))
    result = cli.now("sync", "--json")
    assert (result.code, result.json["status"]) == (3, "incomplete")
    assert "Intervals.icu" in result.err


@pytest.mark.parametrize("words", [["--now", "2026-02-16T07:00"], ["--now", "0001-01-01T00:00Z"], ["--since", "16/2"]])
def test_a_bad_option_exits_2(cli, words):
    assert cli("sync", *words).code == 2


def test_status_works_from_the_store_in_three_forms(world, cli):
    assert "stridewatch sync" in cli("status").err
    world.plan_a_jump()
    world.account.plan(LAST_WEEK + 90 * DAY, "[red]Big\x1b[2J | race", 21.1, category="RACE_A")
    synced = cli.now("sync", "--json").json
    cli.set(intervals={"api_key": None})
    world.sandbox.requests.clear()
    stored = cli("status", "--json").json
    assert stored["baseline"] == synced["baseline"]
    assert stored["findings"][0]["opened_at"] == "2026-02-16T09:00:00+00:00"
    assert "HIGH volume_jump" in cli("status").text
    assert "\x1b" not in cli("status").out
    assert "| 9 Feb | 4 | 40 km |" in cli("status", "--markdown").out
    assert not world.sandbox.requests


def test_sessions_are_listed_split_and_merged_for_good(world, cli):
    watch, phone = world.account.upload(at(LAST_WEEK), 10), world.account.upload(at(LAST_WEEK, "07:02"), 9.5)
    world.account.add_stub(at(LAST_WEEK + DAY))

    def counted():
        return cli.now("sync", "--json").json["baseline"]["latest_week"]["distance_m"]

    assert counted() == 10_000
    run, stub = cli("sessions", "--json").json
    assert run["recordings"] == [f"intervals:{watch['id']}", f"intervals:{phone['id']}"]
    assert (stub["sport"], stub["distance_m"]) == (None, None)
    assert cli("sessions", "--from", LAST_WEEK + DAY, "--json").json == [stub]
    assert "they overlap in time" in cli("sessions").text

    assert cli("sessions", "split", phone["id"]).code == 0
    assert counted() == 19_500
    assert "you merged them" in cli("sessions", "merge", *run["recordings"]).text
    assert counted() == 10_000
    assert cli("sessions", "merge", watch["id"], "i0").code == 2


def test_notes_remove_takes_ours_off_even_after_a_wiped_store(world, cli):
    world.plan_a_jump()
    theirs = deepcopy(world.account.events)
    cli.now("sync")
    assert [note["state"] for note in cli("notes", "--json").json] == ["live", "live"]
    world.note("week")["description"] += "\nMy reply"
    world.note("plan")["name"] = "Mine now"
    world.wipe_store()
    world.wait(days=500)

    assert "Would remove 1 note" in cli.now("notes", "remove", "--dry-run").text
    assert "My reply" in cli.now("notes", "remove").text
    assert [note["name"] for note in world.notes()] == ["Mine now"]
    assert cli.now("notes", "remove", "--all").code == 0
    assert world.account.events == theirs
    assert "My reply" in cli("notes", "journal", "--json").json[0]["replaced_text"]
