"""Whatever the athlete and the providers do, in whatever order."""

from collections import Counter
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.providers.sandbox import faults
from tests.world import MONDAY, World, at, done, found

picks = st.integers(0, 50)
FAULTS = [faults.timeout, faults.status(500), faults.status(429), faults.error_page(502), faults.body({})]


class Killed(BaseException):
    pass


def kill():
    raise Killed


class Season(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.world = World(Path(self.folder.name) / "home")
        self.account = self.world.account
        self.world.link_strava()
        self.world.sandbox.intervals.honours_upsert = False
        self.workouts = self.world.plan_a_jump()
        self.theirs = deepcopy(self.account.events)  # all that must stay exactly as the athlete left it
        self.replies = {}
        self.world.sync()

    def teardown(self):
        try:
            self.settles()
        finally:
            self.world.restart()
            self.folder.cleanup()

    @rule(back=st.integers(1, 12), km=st.integers(3, 20), twice=st.booleans())
    def upload(self, back, km, twice):
        start = at(self.world.now.date() - back * DAY, "17:03:10")
        if all(row["start_date_local"] != start.isoformat() for row in self.account.activities):
            self.account.upload(start, km)
            if twice:
                self.account.upload_to_strava(start, km - 0.2)

    @rule(pick=picks, crop=st.booleans())
    def crop_or_delete_a_run(self, pick, crop):
        run = self.account.activities[pick % len(self.account.activities)]
        copies = self.account.strava_activities
        copies[:] = [copy for copy in copies if copy["start_date"] != run["start_date"]]
        if crop or len(self.account.activities) < 12:
            run["distance"] /= 2
        else:
            self.account.activities.remove(run)

    @rule(km=st.sampled_from([8, 12, 16]))
    def replan(self, km):
        for workout in self.workouts:
            workout["distance"] = self.theirs[workout["id"]]["distance"] = km * 1000

    @precondition(lambda self: self.world.notes())
    @rule(pick=picks, deed=st.sampled_from(["reply", "edit", "delete"]))
    def touch_a_note(self, pick, deed):
        note = self.world.notes()[pick % len(self.world.notes())]
        if deed == "delete":
            self.world.delete(note)
            self.theirs.pop(note["id"], None)
            self.replies.pop(note["id"], None)
            return
        if deed == "reply":
            note["description"] += f"\nreply {pick}"
            self.replies[note["id"]] = self.replies.get(note["id"], "") + f"\nreply {pick}"
        if deed == "edit" or note["id"] in self.theirs:
            note["name"] += "!"
            self.theirs[note["id"]] = deepcopy(note)

    @rule(days=st.integers(1, 3))
    def time_passes(self, days):
        self.world.wait(days=days)

    @rule()
    def wipe_the_store(self):
        self.world.wipe_store()
        self.account.token_swaps = 0  # the athlete signs in again

    @rule(
        on=st.sampled_from(["POST .*events", "PUT", "DELETE", "GET .*events", "activities", "intervals"]),
        fault=st.sampled_from([*FAULTS, kill]),
        times=st.sampled_from([1, 9]),
        after_effect=st.booleans(),
        skip=st.integers(0, 2),
    )
    def cycle_with_a_fault(self, on, fault, times, after_effect, skip):
        self.world.sandbox.fail(on, fault, times, after_effect, skip)
        try:
            self.world.sync()
        except Killed:
            self.world.restart()
        self.world.sandbox.recover()
        self.world.wait(minutes=15)  # after a 429, Strava is left alone until the next quarter hour

    @rule(on=st.sampled_from(["intervals", "events$"]), fault=st.sampled_from(FAULTS))
    def an_outage_withdraws_nothing(self, on, fault):
        before, notes = self.world.sync(), deepcopy(self.world.notes())
        self.world.sandbox.fail(on, fault)
        assert found(self.world.sync()) == found(before)
        assert self.world.notes() == notes
        self.world.sandbox.recover()

    @rule()
    def settles(self):
        result = self.world.sync()
        assert result["status"] == "ok"
        assert done(self.world.sync()) == []
        start = MONDAY + ((self.world.now.date() - MONDAY).days // 7 - 1) * WEEK
        runs = [row for row in self.account.activities if str(start) <= row["start_date_local"] < str(start + WEEK)]
        assert abs(result["baseline"]["latest_week"]["distance_m"] - sum(row["distance"] for row in runs)) < 1

    @invariant()
    def no_note_has_a_second_copy(self):
        assert max(Counter(note["external_id"] for note in self.world.notes()).values(), default=1) == 1

    @invariant()
    def nothing_of_the_athletes_is_touched(self):
        assert {number: self.account.events.get(number) for number in self.theirs} == self.theirs

    @invariant()
    def every_reply_is_kept(self):
        for number, reply in self.replies.items():
            assert self.account.events[number]["description"].endswith(reply)


@pytest.mark.parametrize("seasons", [10, pytest.param(100, marks=pytest.mark.soak)])
def test_the_invariants_hold_in_any_order_of_events(seasons):
    run_state_machine_as_test(Season, settings=settings(max_examples=seasons, stateful_step_count=25))
