"""The parts that serve an athlete. Having no account is a choice of parts, so no stage has to ask about it."""

from dataclasses import dataclass
from datetime import datetime
from secrets import token_hex

from stridewatch.providers.files.feed import NotesFeed
from stridewatch.providers.files.plan_file import PlanFile
from stridewatch.storage.store import Store
from stridewatch.worker.accounts.clients import intervals_client
from stridewatch.worker.accounts.person import NO_ACCOUNT, Person
from stridewatch.worker.config.settings import Settings
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.applying import Applier
from stridewatch.worker.sync.protocols import (
    ActivitySource,
    LapSource,
    NoteTarget,
    PlanSource,
    WellnessSource,
    WorkoutWriter,
)
from stridewatch.worker.sync.publish import Publisher
from stridewatch.worker.sync.stored_plan import StoredPlan

_FEED_OWNER = "feed owner"


@dataclass(frozen=True, slots=True)
class Parts:
    plan: PlanSource
    notes: NoteTarget
    workouts: WorkoutWriter
    activities: ActivitySource | None = None  # None: imported files are all the history there is
    laps: LapSource | None = None
    wellness: WellnessSource | None = None


def parts_of(runtime: Runtime, person: Person) -> Parts:
    settings = person.settings
    if lives_by_files(person):
        feed = NotesFeed(settings.feed_path, _feed_owner(person.store))
        plan = StoredPlan(plan_file_of(settings), person.store)
        return Parts(plan=plan, notes=feed, workouts=plan)
    intervals = intervals_client(runtime, settings.intervals, person.athlete.id)
    return Parts(
        plan=intervals, notes=intervals, workouts=intervals, activities=intervals, laps=intervals, wellness=intervals
    )


def _feed_owner(store: Store) -> str:
    """Every install without an account has the same athlete id, so the feed gets a name of its own."""
    owner = store.state(_FEED_OWNER, str)
    if owner is None:
        owner = token_hex(8)
        store.save_state(_FEED_OWNER, owner)
    return owner


def plan_file_of(settings: Settings) -> PlanFile:
    return PlanFile(settings.files.plan, settings.files.race_date, settings.athlete.units)


def lives_by_files(person: Person) -> bool:
    return person.athlete.id == NO_ACCOUNT


def publisher_for(runtime: Runtime, person: Person, now: datetime, authority: str) -> Publisher:
    target = parts_of(runtime, person).notes
    return Publisher(target, person.store, person.athlete.day_at(now), now, runtime.pause, authority)


def applier_for(runtime: Runtime, person: Person, now: datetime) -> Applier:
    writer = parts_of(runtime, person).workouts
    return Applier(writer, person.store, person.athlete, now, runtime.pause)
