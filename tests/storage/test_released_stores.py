"""What each release stored, and wrote to the calendar, still opens whole."""

import json
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from stridewatch.domain.hike.route import Hike
from stridewatch.domain.race.brief import Setup
from stridewatch.storage.schema import REVISIONS
from tests.storage.sample_store import RELEASED


def holds(now, then):
    """All that it had, with perhaps more keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(name in now and holds(now[name], part) for name, part in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("revision", REVISIONS)
def test_it_opens_whole_and_its_notes_are_still_ours(world, cli, store_url, tmp_path, revision):
    then, account = json.loads((RELEASED / f"{revision}.json").read_text()), world.account
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((RELEASED / f"{revision}.sql").read_text())
    world.configure(database_url=store_url, secret_keys="k" * 32)
    cli.connect(world)
    assert cli("migrate", "--from", tmp_path / "old.db").code == 0

    now = cli("export", "--json", "--athlete", account.id).json
    for name, part in then["export"].items():
        in_any_order = name in ("recordings", "events", "wellness")
        ours, theirs = (
            sorted(one, key=lambda row: (row.get("id"), row.get("day"))) if in_any_order else one
            for one in (now[name], part)
        )
        assert part and holds(ours, theirs), name
    store = world.store_of(account.id)
    assert store.grant("strava") and len(cli("athletes", "list", "--json").json) == 1
    assert all(
        store.state(name, Hike if name.startswith("hike") else Setup)
        for name in store.states("hike:") | store.states("race:")
    )

    account.events, account._numbers = {event["id"]: event for event in then["events"]}, count(9000)
    account.activities, account.wellness = then["activities"], then["wellness"]
    notes = {note["id"] for note in world.notes()}
    assert world.sync()["status"] == "ok"
    assert {note["id"] for note in world.notes()} == notes
    assert {entry.standing for entry in store.notes.ledger() if entry.event_id in map(str, notes)} == {"live"}
