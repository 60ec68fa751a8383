"""An athlete in the sandbox, a real store, and a clock that tests move."""

import json
import shutil
from datetime import UTC, date, datetime, time, timedelta

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.providers.sandbox import Sandbox
from stridewatch.storage.athletes import Athletes
from stridewatch.storage.members import Members
from stridewatch.storage.store import Store
from stridewatch.worker.config.file import merged
from stridewatch.worker.cycle import PullOptions, run_cycle
from stridewatch.worker.load_settings import validated
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.views.documents import cycle_document

MONDAY = date(2026, 2, 16)
LAST_WEEK, NEXT_WEEK = MONDAY - WEEK, MONDAY + WEEK
RUN_DAYS = (1, 3, 5, 6)


def at(day, clock="07:00"):
    return datetime.combine(day, time.fromisoformat(clock))


def found(document, code=None, day=None):
    """The findings of a cycle, by code and day."""
    return [f for f in document["findings"] if code in (None, f["code"]) and (not day or f["day"] == str(day))]


def done(document):
    return [(action["kind"], action["key"], action["state"]) for action in document["actions"]]


def warnings(document):
    return {finding["code"] for finding in document["findings"] if finding["severity"] != "info"}


def level(world):
    """The health level after another cycle."""
    return world.sync()["health"]["level"]


def today(world, cli, title="Intervals 6 x 800 m", km=10, **fields):
    """The verdict on such a workout, and its reason."""
    workout = world.account.plan(world.now.date(), title, km, **fields)
    world.sync()
    verdict, text = cli.now("today", "--json").json["verdict"], cli.now("today").text
    world.delete(workout)
    return verdict, text


class World:
    def __init__(self, home):
        self.home, self.sandbox = home, Sandbox()
        self.account = self.sandbox.add_account()
        self.now = at(MONDAY, "09:00").replace(tzinfo=UTC)
        self.settings = {"write_notes": True}
        self.pauses = []
        self._runtime = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.restart()

    def restart(self):
        if self._runtime:
            self._runtime.__exit__()
        self._runtime = None

    def wipe_store(self):
        self.restart()
        shutil.rmtree(self.home, ignore_errors=True)

    def validated_settings(self):
        return validated(merged(self.sandbox.settings_for(self.account), self.settings, {"home": self.home}))

    def new_runtime(self):
        return Runtime(self.validated_settings(), self.sandbox.transport(), self.pauses.append)

    @property
    def runtime(self):
        self._runtime = self._runtime or self.new_runtime()
        return self._runtime

    @property
    def store(self):
        return self.store_of(self.account.id)

    def store_of(self, athlete_id):
        return Store(self.runtime.database, athlete_id)

    @property
    def athletes(self):
        return Athletes(self.runtime.database)

    @property
    def members(self):
        return Members(self.runtime.database)

    def configure(self, **settings):
        self.settings = merged(self.settings, settings)
        self.restart()

    def link_strava(self):
        self.account.on_strava = True
        self.restart()

    def wait(self, **duration):
        self.now += timedelta(**duration)

    def sync(self, dry_run=False, **options):
        """The cycle's JSON."""
        self.sandbox.requests.clear()
        outcome = run_cycle(self.runtime, lambda: self.now, dry_run, PullOptions(**options))
        return json.loads(json.dumps(cycle_document(outcome), default=str))

    def run_week(self, monday, km=40):
        return [self.account.upload(at(monday + day * DAY), km / 4) for day in RUN_DAYS]

    def run_weeks(self, *weekly_km):
        """The latest complete weeks, oldest first. Six steady ones with a cutback, unless given."""
        for back, km in enumerate(reversed(weekly_km or (40, 40, 40, 32, 40, 40)), 1):
            self.run_week(MONDAY - back * WEEK, km)

    def coach_a_new_athlete(self):
        """The account that holds the key becomes their coach, and `account` becomes theirs."""
        athlete = self.sandbox.add_account()
        self.account.coaches = [athlete.id]
        self.account = athlete
        return athlete

    def coach_three_athletes(self):
        """One has a jump ahead, one is sound, and one has only a stub."""
        coach, athletes = self.account, [self.sandbox.add_account() for _ in range(3)]
        coach.coaches = [athlete.id for athlete in athletes]
        self.account = athletes[0]
        self.plan_a_jump()
        self.account = athletes[1]
        self.run_weeks()
        self.plan_week(MONDAY)
        athletes[2].add_stub(at(LAST_WEEK))
        self.account = coach
        return athletes

    def plan_week(self, monday, km=40):
        return [self.account.plan(monday + day * DAY, "Easy", km / 4) for day in RUN_DAYS]

    def plan_a_jump(self):
        """A steady history and running week, then half as much again. Returns the risky week's workouts."""
        self.run_weeks()
        self.plan_week(MONDAY)
        return self.plan_week(NEXT_WEEK, 60)

    def notes(self, prefix=""):
        return [note for note in self.account.notes if note["external_id"].startswith(f"stridewatch:{prefix}")]

    def note(self, prefix):
        [note] = self.notes(prefix)
        return note

    def delete(self, *events):
        for event in events:
            del self.account.events[event["id"]]
