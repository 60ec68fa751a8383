"""The notes that a release left on a calendar are still known, with its store and without it."""

from copy import deepcopy

import icalendar
import pytest

from tests.releases.install import NOW, at_now, read_json, succeed
from tests.releases.stories import DAY, MONDAY, strava_export

with_and_without_the_store = pytest.mark.parametrize("has_the_store", [True, False], ids=["store", "no store"])


def run_two_cycles(instant):
    """The second cycle sees what the first has written and offered."""
    for _ in range(2):
        succeed("sync", "--now", instant.isoformat())


def notes_by_key(account):
    notes = {note["external_id"].removeprefix("stridewatch:"): note for note in account.notes}
    assert len(notes) == len(account.notes), "a note has a second copy"
    return notes


def workouts(account):
    return deepcopy([event for event in account.events.values() if event not in account.notes])


def rests_on_the_store(key):
    """A told symptom and a saved hike are lost with the store, so their untouched notes are rightly withdrawn."""
    return key.startswith("health:") or key.endswith("-hike")


def exported(release):
    return read_json(release / "account/readings.json")["export --json"]


def replies_in(export):
    """Gives each remembered reply, with what the athlete was told and how long it holds."""
    memos = [memo for memo in export["memory"] if memo["source"].startswith("reply")]
    return sorted((memo["text"], memo["confirmation"], str(memo["until"])) for memo in memos)


@with_and_without_the_store
def test_notes_are_not_copied_and_keep_what_the_athlete_did(upgraded, release, has_the_store):
    if not has_the_store:
        upgraded.lose_the_store()
    notes_before = deepcopy(notes_by_key(upgraded.account))
    run_two_cycles(NOW)

    notes = notes_by_key(upgraded.account)
    states = {note["key"]: note["state"] for note in succeed("notes", "--json").json}
    for then in exported(release)["notes"]:
        key = then["key"]
        if key not in notes and not has_the_store and rests_on_the_store(key):
            continue
        assert notes[key]["id"] == notes_before[key]["id"], key
        assert states[key] == then["state"], key
        if then["state"] == "edited":
            assert notes[key] == notes_before[key], key
        if then["reply"]:
            assert notes[key]["description"].endswith(then["reply"]), key
    assert notes.keys() <= notes_before.keys(), "nothing has happened, so a new key is a copy of an old note"


@with_and_without_the_store
def test_an_old_reply_is_not_acted_on_again(upgraded, release, has_the_store):
    account = upgraded.account
    [applied] = [proposal for proposal in exported(release)["proposals"] if proposal["state"] == "verified"]
    # Without the proposal's changes and the workout that was added after them, the old "apply" fits again.
    at_now("proposals", "undo", applied["id"])
    del account.events[max(event["id"] for event in workouts(account))]
    if not has_the_store:
        upgraded.lose_the_store()
    before = workouts(account)
    # A snooze that was acted on again would end a day later.
    run_two_cycles(NOW + DAY)

    assert workouts(account) == before
    assert replies_in(succeed("export", "--json").json) == replies_in(exported(release))


@with_and_without_the_store
def test_a_feed_keeps_its_notes_under_the_same_ids(install, release, has_the_store):
    def ids_in_the_feed():
        feed = icalendar.Calendar.from_ical((install.home / "notes.ics").read_bytes())
        return sorted(str(event["UID"]) for event in feed.walk("VEVENT"))

    install.restore(release / "no-account")
    if not has_the_store:
        install.lose_the_store()
    before = ids_in_the_feed()
    # A late run changes the week's note, so the feed is written anew.
    install.write("watched/later.csv", strava_export([MONDAY - 2 * DAY]))
    actions = at_now("sync", "--json").json["actions"]

    assert {action["kind"] for action in actions} == {"update"}
    assert ids_in_the_feed() == before
    assert {note["state"] for note in succeed("notes", "--json").json} == {"live"}
