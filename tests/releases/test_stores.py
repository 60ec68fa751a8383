"""What a release stored opens whole."""

import json

import pytest

from tests.releases.calls import read_back
from tests.releases.install import HOME_MARK, NOW, SECRET_KEY, at_now, new_install, read_json, succeed
from tests.releases.shapes import lost_keys, lost_values, shape_of
from tests.releases.stories import DAY, HIKE_DAY, STORIES


def lost_from_the_readings(folder):
    lost = []
    for line, then in read_json(folder / "readings.json").items():
        lost += [f"{line}: {value}" for value in lost_values(then, read_back(line))]
    return lost


def stored_shapes(install):
    """Gives the shape of each kind of JSON body in the store, whatever the tables are called."""
    bodies = {}
    for table in install.query("SELECT name FROM sqlite_master WHERE type = 'table'"):
        for row in install.query(f'SELECT * FROM "{table["name"]}"'):
            # The state table holds several kinds, under names such as "race:2026-02-21".
            kind = f"{table['name']} {row.get('name', '').partition(':')[0]}"
            for cell in row.values():
                if isinstance(cell, str) and cell.startswith("{"):
                    bodies.setdefault(kind, []).append(json.loads(cell.replace(str(install.home), HOME_MARK)))
    return {kind: shape_of(found) for kind, found in bodies.items()}


def told_topics():
    return [memo["topic"] for memo in succeed("memory", "--all", "--json").json if memo["source"] == "tell"]


def hash_of_the_jump(install):
    """Gives the hash of the workouts that the applied proposal is about. It keeps a rejected option from returning."""
    [applied] = proposal_ids("verified")
    [row] = install.query(f"SELECT body FROM proposal WHERE id = '{applied}'")
    return json.loads(row["body"])["basis"]


def proposal_ids(state):
    return [proposal["id"] for proposal in succeed("proposals", "--json").json if proposal["state"] == state]


@pytest.mark.parametrize("story", STORIES)
def test_every_value_reads_as_it_did(install, release, story):
    install.restore(release / story)
    assert lost_from_the_readings(release / story) == []


def test_every_value_survives_a_move_to_another_database(upgraded, release, store_url):
    upgraded.set("database_url", store_url)
    upgraded.set("secret_keys", SECRET_KEY)
    succeed("migrate", "--from", upgraded.store)
    assert lost_from_the_readings(release / "account") == []


def test_values_survive_being_saved_again(upgraded, release):
    # A field that is no longer read would fall back to its default here.
    at_now("race", "set")
    at_now("programme", "start", "bike-commute")
    succeed("athletes", "set", upgraded.account.coaches[0])
    assert lost_from_the_readings(release / "account") == []


def test_every_stored_field_is_still_in_use(upgraded, release, tmp_path):
    """An export does not show everything. A field that the same story no longer stores was renamed or dropped."""
    succeed("migrate")
    shapes_then = stored_shapes(upgraded)
    topics_then = told_topics()
    hash_then = hash_of_the_jump(upgraded)
    with new_install(tmp_path / "today") as today:
        STORIES["account"](today)
        shapes_now = stored_shapes(today)
        topics_now = told_topics()
        hash_now = hash_of_the_jump(today)

    lost = []
    for kind, shape in shapes_then.items():
        lost += [f"{kind}: {key}" for key in lost_keys(shape, shapes_now.get(kind, {}))]
    assert lost == []
    assert set(topics_then) <= set(topics_now)
    assert hash_now == hash_then, "the hash holds the names of a class and its fields"


def test_a_cycle_resumes_from_what_was_stored(upgraded):
    before = succeed("status", "--json").json
    open_before = proposal_ids("proposed")
    assert at_now("sync", "--json").json["status"] == "ok"
    after = succeed("status", "--json").json

    assert after["baseline"]["window"]["distance_m"] == before["baseline"]["window"]["distance_m"]
    assert after["decisions"] == before["decisions"]
    assert proposal_ids("proposed") == open_before, "an option keeps the id that its note has shown"
    assert upgraded.sandbox.count("weather") == 0, "the forecast was fresh"
    [hike] = [note for note in upgraded.account.notes if f"{HIKE_DAY}-hike" in note["external_id"]]
    assert "08:00" in hike["name"] + hike["description"]
    # The token in config.toml was spent long ago, so only the stored grant can have read Strava.
    assert "GET /strava/api/v3/athlete/activities" in upgraded.sandbox.requests


def test_a_member_keeps_their_key_and_their_place_on_the_roster(upgraded):
    roster = at_now("roster", "--peek", "--json").json
    assert {line["id"]: line["new"] for line in roster} == dict.fromkeys(upgraded.account.coaches, False)
    member_id = upgraded.account.coaches.pop(0)  # the owner's key no longer reaches them
    assert at_now("sync", "--athlete", member_id, "--json").json["status"] == "ok"


def test_a_cycle_that_was_cut_short_is_finished(upgraded):
    member = upgraded.sandbox.accounts[upgraded.account.coaches[1]]
    succeed("sync", "--athlete", member.id, "--now", (NOW + DAY).isoformat())
    assert len(member.notes) == 1


def test_an_applied_proposal_can_be_undone(upgraded):
    [applied] = proposal_ids("verified")
    undone = at_now("proposals", "undo", applied, "--json").json

    assert undone["state"] == "undone"
    for change in undone["changes"]:
        workout = upgraded.account.events[int(change["event_id"])]
        assert workout["distance"] == change["before"]["distance_m"] != change["after"]["distance_m"]


def test_open_proposals_can_be_approved(upgraded):
    offered, pushed = proposal_ids("proposed")
    for proposal_id in (offered, pushed):
        approved = at_now("proposals", "approve", proposal_id, "--json").json
        assert approved["state"] == "verified"
        for change in approved["changes"]:
            workout = upgraded.account.events[int(change["event_id"])]
            assert workout["start_date_local"].startswith(change["day"])
            assert workout["distance"] == change["after"]["distance_m"]
