import csv
from collections import Counter
from datetime import UTC, datetime
from random import Random
from time import sleep

import pytest

from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.units import Units
from stridewatch.domain.squad.member import Member
from stridewatch.domain.squad.schedule import next_due, period_s
from stridewatch.domain.training.athlete import Profile
from stridewatch.storage.athletes import Account
from stridewatch.worker.service.daemon import Daemon
from tests.terminal import eventually, finish
from tests.world import MONDAY, at


@pytest.fixture
def squad(world, cli):
    athletes = world.coach_three_athletes()
    assert len(cli("athletes", "discover", "--add", "--json").json) == 3
    return athletes


def test_nothing_is_written_until_switched_on_and_criticism_goes_to_the_coach(cli, squad):
    risky = squad[0]
    assert cli.now("sync", "--all").code == 0
    assert not any(athlete.notes for athlete in squad)
    cli("athletes", "set", risky.id, "units=mi", "--write")
    cli.now("sync", "--all")
    [note] = risky.notes
    assert (note["name"], "50%" in note["description"], squad[1].notes) == ("Last week: 24.9 mi", False, [])
    assert cli("proposals", "--json", "--athlete", risky.id).json
    cli("athletes", "set", risky.id, "--share-plan")
    cli.now("sync", f"--athlete={risky.id}")
    assert len(risky.notes) == 2
    assert (cli("status").code, cli("athletes", "set", risky.id, "units=yards").code) == (2, 2)
    assert risky.api_key not in cli("athletes", "list", "--json").out


def test_the_roster_puts_the_worst_first_and_a_revoked_athlete_stops_nobody(world, cli, squad, tmp_path):
    cli("athletes", "set", squad[0].id, "--name", "=cmd() <b>")
    cli.now("sync", "--all")
    first = cli.now("roster", "--json").json
    assert [(one["need"], one["new"]) for one in first] == [("high", True), ("no data", False), ("fine", False)]
    assert "link the watch" in first[1]["reasons"][0]
    world.wait(hours=1)
    world.account.coaches.remove(squad[1].id)
    result = cli.now("sync", "--all", "--json")
    assert (result.code, [one["status"] for one in result.json]) == (3, ["ok", "incomplete", "ok"])
    rows = list(csv.DictReader(cli.now("roster", "--csv", "--html", tmp_path / "r.html").out.splitlines()))
    assert (rows[0]["name"], rows[0]["new"], "does not let this key" in rows[1]["reasons"]) == ("'=cmd() <b>", "", True)
    assert "<b>" not in (tmp_path / "r.html").read_text()
    assert (cli("athletes", "remove", squad[1].id, "-y").code, len(cli("athletes", "list", "--json").json)) == (0, 2)


def test_serve_takes_each_member_once_a_period(world, squad):
    daemon = Daemon(world.runtime)
    daemon.cycle()
    daemon.cycle()
    assert sum(request.endswith("wellness") for request in world.sandbox.requests) == 3


def test_the_period_fits_the_keys_quota_spreads_athletes_and_backs_off():
    assert period_s(900, 5) == 900
    assert 25 * 3 * 86_400 / period_s(900, 25) <= 4000
    assert max(Counter(next_due(f"i{n}", 0, 900, 0) // 90 for n in range(1000)).values()) < 130
    assert 7 * 900 <= next_due("i1", 0, 900, 3) < 8 * 900


def enrol(world, url, count):
    """Athletes with keys of their own. Each ran their own number of kilometres last week."""
    world.configure(database_url=url, secret_keys="sample-" * 5)
    accounts = [world.sandbox.add_account() for _ in range(count)]
    for km, account in enumerate(accounts, 1):
        account.upload(at(datetime.now(UTC).date() - WEEK), km % 40 + 1)
        world.athletes.save(Account(Profile(account.id, account.timezone, Units.KM), datetime.now(UTC).date()), None)
        world.members.save(Member(account.id, account.api_key, write_notes=True))
    return accounts


def workers_so_far(world):
    with world.runtime.database.reading() as connection:
        return connection.exec_driver_sql("SELECT coalesce(max(id), 0) FROM procrastinate_workers").scalar()


def test_workers_are_killed_and_the_database_restarts_in_mid_sweep(world, cli, postgres):
    accounts, chance, asked = enrol(world, postgres.new_database(), 30), Random(1), []
    world.sandbox.intervals.honours_upsert = False
    world.sandbox.before_request = lambda request: (asked.append(request), sleep(0.04))
    cli.connect(world)
    cli.set(fleet={"requests_per_s": 0, "stalled_after_s": 2, "concurrency": 2})
    workers = [cli.start("fleet", "work", quiet=True) for _ in range(2)]
    try:
        for progress, restarts in ((15, False), (50, True), (90, False)):
            eventually(lambda progress=progress: len(asked) >= progress)
            if restarts:
                # One that starts while the database is away exits, for its supervisor to start it again.
                eventually(lambda: workers_so_far(world) >= 3)
                postgres.control("restart")
            else:
                eventually(lambda: workers_so_far(world) >= 2)
                (victim := workers.pop(chance.randrange(2))).kill()
                finish(victim)
                workers.append(cli.start("fleet", "work", quiet=True))
        eventually(lambda: all(member.checkpoint for member in world.members.states(MONDAY)), 0.3)
    finally:
        for worker in workers:
            worker.terminate()
        codes = [finish(worker).code for worker in workers]
    assert set(codes) <= {0, -15}
    assert [[note["name"] for note in one.notes] for one in accounts] == [
        [f"Last week: {km + 1} km"] for km in range(1, 31)
    ]
    for account in accounts:
        # Overlapping cycles would interleave these three, or write twice.
        steps = "".join(
            r.rpartition("/")[2][0]
            for r in asked
            if f"/{account.id}/" in r and r.endswith(("activities", "wellness", "bulk"))
        )
        assert ("ww" not in steps, steps.count("b")) == (True, 1)


def test_a_locked_athlete_holds_up_nobody_and_a_coach_keeps_their_own_notes(world, cli, squad):
    world.run_weeks()
    world.sync()
    world.sandbox.requests.clear()
    world.athletes.set_cycle_requested(squad[0].id, True)
    with world.store_of(squad[0].id).lock():
        Daemon(world.runtime).cycle()
    served = {request.split("/")[5] for request in world.sandbox.requests if request.endswith("wellness")}
    assert served == {squad[1].id, squad[2].id, world.account.id}


def test_what_a_coach_has_hidden_stays_out_of_the_notes(world):
    for workout in world.plan_a_jump():
        workout["hide_from_athlete"] = True
    assert world.sync()["findings"]
    assert "60" not in world.note("")["description"].partition("Reply below")[0]


def test_a_coach_can_snooze_a_finding(cli, squad):
    def need():
        cli.now("sync", "--all")
        return next(row["need"] for row in cli.now("roster", "--json").json if row["id"] == squad[0].id)

    assert need() == "high"
    assert "until 2 Mar" in cli.now("tell", "snooze", "2w", "planned camp", "--athlete", squad[0].id).text
    assert need() == "fine"


def test_an_athlete_is_named_by_name_or_all_are_meant(cli, squad):
    for athlete, name in zip(squad, ("Sample Zoë North", "Sample Ben North", "Sample Cleo"), strict=True):
        cli("athletes", "set", athlete.id, "--name", name)
    assert cli("athletes", "set", "--all", "units=mi", "--write").code == 0
    assert cli("athletes", "set", "ben", "units=km").code == 0
    members = cli("athletes", "list", "--json").json
    assert [(one["write_notes"], one["settings"]["units"]) for one in members] == [
        (True, "mi"),
        (True, "km"),
        (True, "mi"),
    ]

    cli.now("sync", "--all")
    assert f"Athlete {squad[0].id}" in cli("status", "--athlete", "zoe").text
    unclear = cli("status", "--athlete", "north")
    assert (unclear.code, "Sample Ben North" in unclear.text, "Sample Zoë North" in unclear.text) == (2, True, True)

    assert cli.now("tell", "--all", "blocked", "2026-02-17").code == 0
    everyone = cli("proposals", "--all", "--json").json
    assert {one["id"]: bool(one["result"]) for one in everyone} == {
        squad[0].id: True,
        squad[1].id: False,
        squad[2].id: False,
    }
    assert all(cli("memory", "--json", "--athlete", athlete.id).json for athlete in squad)
    assert len({one["result"]["home"] for one in cli("links", "--all", "--json").json}) == 3
    assert cli("athletes", "set", "--all", "--name", "Same").code == 2
