"""Looking at the providers by need, for the daemon, the timer and the fleet. A person's own `sync` always looks."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from stridewatch.domain.core.clock import is_from_the_future
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.errors import InputError, StoreError
from stridewatch.domain.squad.schedule import stretch_of_the_pool
from stridewatch.domain.training.polling import HABITS_WITHIN, HOUR, Look, Need, usual_hours
from stridewatch.providers.errors import ProviderError
from stridewatch.storage.members import Members
from stridewatch.storage.store import Store
from stridewatch.worker.accounts.lookup import person_on_record, stored_person
from stridewatch.worker.accounts.parts import parts_of
from stridewatch.worker.accounts.person import Person
from stridewatch.worker.config.settings import Settings
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.rate_limits import must_wait, remember_rate_limit

_LOOKS = "looks"
_WEBHOOK = "activity webhook"
GLANCED_BACK = 2 * DAY


@dataclass(frozen=True, slots=True)
class _Looks:
    """It is stored. A cycle that breaks off saves no checkpoint, so its attempt is noted here."""

    tried_at: datetime | None = None
    glanced_at: datetime | None = None


def polls_by_need(runtime: Runtime) -> bool:
    return _is_by_need(runtime.settings)


def needs_a_cycle(runtime: Runtime, athlete_id: str | None, now: datetime) -> bool:
    """Where a glance is due it takes one, and a new activity then calls for a cycle."""
    person = _person(runtime, athlete_id)
    if person is None:
        return True
    looks = _looks_of(person)
    look = _need_of(person, looks, now).due(now)
    if look is None:
        return False
    is_needed = look is Look.CYCLE or _has_a_new_activity(runtime, person, now)
    person.store.save_state(_LOOKS, replace(looks, glanced_at=now, tried_at=now if is_needed else looks.tried_at))
    return is_needed


def next_look_at(runtime: Runtime, member_id: str, now: datetime) -> datetime:
    person = stored_person(runtime, member_id)
    return _need_of(person, _looks_of(person), now).next_due(now)


def went_well_last_time(runtime: Runtime, athlete_id: str | None) -> bool:
    person = _person(runtime, athlete_id)
    checkpoint = person.store.checkpoint() if person else None
    if person is None or checkpoint is None or checkpoint.problems:
        return False
    tried_at = _looks_of(person).tried_at
    return tried_at is None or tried_at <= checkpoint.saved_at


def note_an_activity_webhook(runtime: Runtime, athlete_id: str, now: datetime) -> None:
    """While they come, new activities need not be looked for."""
    store = Store(runtime.database, athlete_id)
    noted_at = store.state(_WEBHOOK, datetime)
    if noted_at is None or abs(now - noted_at) > HOUR:
        store.save_state(_WEBHOOK, now)


def _looks_of(person: Person) -> _Looks:
    return person.store.state(_LOOKS, _Looks) or _Looks()


def _is_by_need(settings: Settings) -> bool:
    return "every_s" not in settings.serve.model_fields_set


def _person(runtime: Runtime, athlete_id: str | None) -> Person | None:
    """It is None where only a cycle can say who is meant, or what is wrong."""
    try:
        return stored_person(runtime, athlete_id) if athlete_id else person_on_record(runtime)
    except StoreError:
        raise
    except InputError:
        return None


def _need_of(person: Person, looks: _Looks, now: datetime) -> Need:
    athlete, store = person.athlete, person.store
    checkpoint = store.checkpoint()
    is_metered = person.settings.intervals.access_token is not None
    cycles = [looks.tried_at, checkpoint.saved_at if checkpoint else None]
    today = athlete.day_at(now)
    return Need(
        zone=athlete.zone,
        usual_hours=usual_hours(store.pulled.recordings(Days(today - HABITS_WITHIN, today))),
        is_metered=is_metered,
        period=None if _is_by_need(person.settings) else timedelta(seconds=person.settings.serve.every_s),
        cycled_at=max((at for at in cycles if at and not is_from_the_future(at, now)), default=None),
        glanced_at=None if is_from_the_future(looks.glanced_at, now) else looks.glanced_at,
        wrote_at=checkpoint.wrote_at if checkpoint else None,
        webhook_at=store.state(_WEBHOOK, datetime),
        is_waiting=checkpoint is None or bool(checkpoint.proposals or checkpoint.problems),
        stretch=stretch_of_the_pool(Members(store.database).count_signed_in()) if is_metered else 1,
    )


def _has_a_new_activity(runtime: Runtime, person: Person, now: datetime) -> bool:
    source, store = parts_of(runtime, person).activities, person.store
    if source is None or must_wait(store, now):
        return False
    today = person.athlete.day_at(now)
    days = Days(today - GLANCED_BACK, today)
    try:
        listed = {one.ref for one in source.activities(days).items if one.day >= days.first}
    except ProviderError as error:
        remember_rate_limit(store, error, now)
        return False  # the next cycle meets it too, and says so
    return len(store.pulled.recordings_by_ref(list(listed))) < len(listed)
