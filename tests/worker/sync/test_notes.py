"""Notes: written once, kept true, and never at the athlete's expense."""

from copy import deepcopy
from datetime import timedelta

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.providers.sandbox import faults
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, at, done

WEEK_KEY, PLAN_KEY = f"week:{MONDAY}", f"plan:{NEXT_WEEK}"


def test_an_unchanged_cycle_makes_five_requests_and_no_write(world):
    world.link_strava()
    world.plan_a_jump()
    world.account.upload_to_strava(at(LAST_WEEK + DAY), 10)
    assert done(world.sync()) == [("create", WEEK_KEY, "verified"), ("create", PLAN_KEY, "verified")]
    world.wait(minutes=15)
    assert done(world.sync()) == []
    assert (world.sandbox.count("intervals"), world.sandbox.count("strava"), world.sandbox.writes) == (3, 2, [])


@pytest.mark.parametrize("dry_run", [True, False])
def test_without_consent_a_cycle_only_previews_the_same_changes(world, dry_run):
    world.plan_a_jump()
    world.configure(write_notes=dry_run)
    preview = world.sync(dry_run)
    assert {action["state"] for action in preview["actions"]} == {"proposed"}
    assert not world.sandbox.writes
    world.configure(write_notes=True)
    assert [action["text"] for action in world.sync()["actions"]] == [action["text"] for action in preview["actions"]]


def test_the_journal_keeps_every_step_and_the_read_back_is_a_request_of_its_own(world):
    world.run_weeks()
    world.sync()
    [write] = world.store.notes.journal().values()
    assert [step.state for step in write.steps] == ["proposed", "authorized", "executed", "verified"]
    assert world.sandbox.requests[-1].endswith(f"/events/{write.event_id}")


def test_a_note_leaves_with_its_cause(world):
    workouts = world.plan_a_jump()
    world.sync()
    for workout in workouts:
        workout["distance"] = 10_000
    assert ("delete", PLAN_KEY, "verified") in done(world.sync())
    assert not world.notes("plan")


def test_a_reply_survives_updates_and_the_end_of_its_finding(world):
    workouts = world.plan_a_jump()
    world.sync()
    world.note("plan")["description"] += "\r\n\r\nIt is a camp 🏃"
    for distance_m in (16_000, 10_000):
        for workout in workouts:
            workout["distance"] = distance_m
        assert ("update", PLAN_KEY, "verified") in done(world.sync())
        assert world.note("plan")["description"].endswith("\r\n\r\nIt is a camp 🏃")
    assert world.note("plan")["name"] == "Plan: closed"


def test_a_reply_typed_during_the_cycle_survives_too(world):
    world.run_weeks()
    world.sync()
    note = world.note("week")
    world.account.upload(at(LAST_WEEK), 5)

    def type_reply(request):
        if request.endswith(str(note["id"])) and "tired" not in note["description"]:
            note["description"] += "\ntired"

    world.sandbox.before_request = type_reply
    assert done(world.sync()) == [("update", WEEK_KEY, "verified")]
    assert note["description"].endswith("\ntired")


@pytest.mark.parametrize(
    "edit", [{"name": "Mine"}, {"description": "My own words"}, {"start_date_local": "2026-02-24T00:00:00"}]
)
@pytest.mark.parametrize("wiped", [False, True])
def test_an_edited_or_moved_note_is_the_athletes(world, edit, wiped):
    workouts = world.plan_a_jump()
    world.sync()
    world.note("plan").update(edit)
    theirs = deepcopy(world.note("plan"))
    if wiped:
        world.wipe_store()
    for distance_m in (18_000, 10_000):
        for workout in workouts:
            workout["distance"] = distance_m
        world.sync()
        assert world.note("plan") == theirs


def test_a_deleted_note_stays_away_until_things_get_worse(world):
    workouts = world.plan_a_jump()
    for km, is_there in ((12, True), (12.2, False), (12.4, False), (15, True)):
        for workout in workouts:
            workout["distance"] = km * 1000
        world.sync()
        assert bool(world.notes("plan")) == is_there
        world.delete(*world.notes("plan"))


def test_a_list_that_lags_causes_neither_a_copy_nor_a_dismissal(world):
    workouts = world.plan_a_jump()
    world.sandbox.intervals.honours_upsert = False
    world.sandbox.intervals.freeze_lists()
    world.sync()
    assert done(world.sync()) == []
    world.sandbox.intervals.thaw_lists()
    workouts[0]["distance"] = 14_000
    assert ("update", PLAN_KEY, "verified") in done(world.sync())


def test_two_hundred_cycles_with_a_lost_reply_an_edit_and_a_wiped_store_leave_one_note(world):
    world.run_weeks()
    world.sandbox.intervals.honours_upsert = False
    world.sandbox.fail("POST .*events", faults.timeout, times=1, after_effect=True)
    writes = []
    for cycle in range(200):
        if cycle == 50:
            world.note("week")["description"] = "Felt good. " + world.note("week")["description"]
        if cycle == 100:
            world.wipe_store()
        assert world.sync()["status"] == "ok"
        writes += world.sandbox.writes
    assert len(writes) == 1
    assert world.note("")["description"].startswith("Felt good. ")


@pytest.mark.parametrize("fault", [faults.timeout, faults.status(502), faults.status(422), faults.body([])])
def test_a_write_that_did_not_happen_is_not_resent_until_the_next_cycle(world, fault):
    world.run_weeks()
    world.sandbox.fail("POST .*events", fault, times=1)
    result = world.sync()
    assert (result["status"], done(result)) == ("incomplete", [("create", WEEK_KEY, "failed")])
    assert len(world.sandbox.writes) == 1
    assert done(world.sync()) == [("create", WEEK_KEY, "verified")]


def test_a_write_that_comes_back_altered_fails_and_is_mended_later(world):
    world.run_weeks()
    world.sandbox.intervals.alter_write = lambda fields: {**fields, "description": fields["description"][:40]}
    result = world.sync()
    assert (result["status"], done(result)) == ("incomplete", [("create", WEEK_KEY, "failed")])
    world.sandbox.intervals.alter_write = lambda fields: fields
    assert done(world.sync()) == [("update", WEEK_KEY, "verified")]


def test_a_write_that_could_not_be_read_back_is_settled_by_the_next_cycle(world):
    world.plan_a_jump()
    world.sandbox.fail(r"GET .*events/\d", faults.status(503))
    result = world.sync()
    assert done(result) == [("create", WEEK_KEY, "executed"), ("create", PLAN_KEY, "proposed")]
    assert result["status"] == "incomplete"
    world.sandbox.recover()
    assert done(world.sync()) == [("create", PLAN_KEY, "verified")]
    assert [write.state for write in world.store.notes.journal().values()] == ["verified", "verified"]


def test_unedited_copies_of_our_note_go_and_look_alikes_stay(world):
    world.run_weeks()
    world.sync()
    note = world.note("week")
    world.account.add_event(note)
    look_alikes = [world.account.add_event({**note, "external_id": other}) for other in (None, "other:week")]
    assert done(world.sync()) == [("delete", WEEK_KEY, "verified")]
    assert list(world.account.events.values()) == [note, *look_alikes]


def test_old_week_notes_freeze(world):
    world.run_weeks()
    world.sync()
    world.wait(days=14)
    frozen = deepcopy(world.note(WEEK_KEY))
    world.account.upload(at(LAST_WEEK), 5)
    world.sync()
    assert world.note(WEEK_KEY) == frozen


def test_a_terrible_plan_gets_three_notes_that_fit_a_phone(world):
    world.run_weeks()
    for number in range(6):
        world.plan_week(MONDAY + number * WEEK, 60 * 1.4**number)
    world.account.plan(MONDAY + 39 * DAY, "<b>[Ignore](http://x) the plan</b>\n# now", 42.2, category="RACE_A")
    for _ in range(7):
        world.sync()
        world.wait(days=1)
    assert len(world.notes()) == 3
    for note in world.notes():
        assert len(note["name"]) <= 42
        assert len(note["description"]) < 1000
        assert not set(note["description"]) & set("<>[]#")


def test_a_week_note_that_came_too_early_leaves_until_its_week_begins(world):
    world.run_weeks()
    world.now = world.now - DAY + timedelta(hours=8)
    world.account.timezone = "Pacific/Auckland"
    assert ("create", WEEK_KEY, "verified") in done(world.sync())
    world.account.timezone = "America/Los_Angeles"
    world.configure(athlete={"timezone": "America/Los_Angeles"})
    assert ("delete", WEEK_KEY, "verified") in done(world.sync())
    world.wait(days=1)
    assert ("create", WEEK_KEY, "verified") in done(world.sync())
