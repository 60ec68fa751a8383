"""Checking an install: the settings, the store, the credentials, the clock and the stubs."""

import platform
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from functools import partial
from importlib.metadata import version

import httpx

from stridewatch.domain.core.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.pushes import Push
from stridewatch.domain.training.evidence import recent_days
from stridewatch.providers import push
from stridewatch.providers.errors import NeedsLogin, ProviderError, Unavailable
from stridewatch.worker.accounts.clients import strava_client
from stridewatch.worker.accounts.lookup import current_person
from stridewatch.worker.accounts.parts import parts_of, publisher_for
from stridewatch.worker.accounts.person import Person
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.protocols import ActivitySource
from stridewatch.worker.usecases.live_tests import try_a_note, try_a_workout, try_laps

CLOCK_SLACK_S = 300
NEAR_DAYS = 14
_NAME_NOTHING = ("clock", "test note", "test workout", "laps")  # so their words can be shared


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    ok: bool
    said: str
    needs_a_person: bool = False  # trying again will not mend it
    kind_of_failure: str = ""

    @property
    def to_share(self) -> str:
        """This holds no id, path, key or figure of the athlete's."""
        if self.ok:
            return f"ok. {self.said}" if self.name in _NAME_NOTHING else "ok"
        statuses = "".join(f", {status}" for status in dict.fromkeys(re.findall(r"HTTP \d{3}", self.said)))
        is_our_own_text = self.name in _NAME_NOTHING and self.kind_of_failure == "Unavailable" and not statuses
        return f"failed ({self.kind_of_failure}{statuses})" + (f". {self.said}" if is_our_own_text else "")


def examine(runtime: Runtime, athlete_id: str | None, write_test: bool) -> list[Check]:
    now = wall_clock()
    person = current_person(runtime, athlete_id, now)
    with person.store.between_cycles():
        return [_run(name, check) for name, check in _checks(runtime, person, now, write_test)]


def report_to_share(runtime: Runtime, checks: Sequence[Check]) -> list[str]:
    settings = runtime.settings
    sign_in = "OAuth" if settings.intervals.access_token else "a key" if settings.intervals.api_key else "no account"
    store = "PostgreSQL" if settings.store_url.startswith("postgres") else "SQLite"
    install = f"stridewatch {version('stridewatch')}, Python {platform.python_version()}, {platform.system()}, {store}, {sign_in}"
    return [install, *(f"{check.name}: {check.to_share}" for check in checks)]


def _run(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name, ok=True, said=check())
    except (ProviderError, InputError) as error:
        needs_a_person = isinstance(error, NeedsLogin | InputError)
        return Check(
            name, ok=False, said=str(error), needs_a_person=needs_a_person, kind_of_failure=type(error).__name__
        )


def _checks(
    runtime: Runtime, person: Person, now: datetime, write_test: bool
) -> Iterator[tuple[str, Callable[[], str]]]:
    athlete = person.athlete
    parts = parts_of(runtime, person)
    days = recent_days(athlete, athlete.day_at(now))
    writing = "on" if person.settings.write_notes else "off, so cycles only preview"
    yield "settings", lambda: f"Athlete {athlete.id}, {athlete.zone.key}. write_notes is {writing}."
    yield "store", runtime.database.check
    yield "calendar", lambda: f"{len(parts.plan.events(days.padded(NEAR_DAYS)).items)} entries near today."
    activities, wellness = parts.activities, parts.wellness
    if activities and wellness:
        yield "activities", lambda: _stubs(activities, days)
        yield "wellness", lambda: f"{len(wellness.wellness(days).items)} days."
        yield "clock", lambda: _clock(runtime.client, person.settings.intervals.base_url)
    if strava := strava_client(runtime, person, now):
        yield "strava", lambda: f"{len(strava.activities(days).items)} activities."
    for address in runtime.settings.notify.addresses:
        yield "push", partial(_test_push, address)
    if write_test:
        yield "test note", lambda: try_a_note(publisher_for(runtime, person, now, authority="the command doctor"))
    if write_test and activities and (laps := parts.laps):
        yield "test workout", lambda: try_a_workout(parts.workouts, days.last, runtime.pause)
        yield "laps", lambda: try_laps(activities, laps, days, athlete.run_sports)


def _test_push(address: str) -> str:
    push.send(address, Push("test", "stridewatch: a test", "Pushes reach this phone."))
    return f"{push.described(address)} took a test push."


def _stubs(source: ActivitySource, days: Days) -> str:
    found = source.activities(days).items
    stubs = sum(recording.unread is not None for recording in found)
    cure = " Link your watch straight to Intervals.icu, or import your Strava export." if stubs else ""
    return f"{len(found)} in six weeks, {stubs} of them unreadable.{cure}"


def _clock(client: httpx.Client, base_url: str) -> str:
    try:
        stated = client.get(f"{base_url}/athlete/0").headers.get("Date")
        if not stated:
            return "Intervals.icu did not say its time."
        off_s = abs((parsedate_to_datetime(stated) - wall_clock()).total_seconds())
    except (httpx.HTTPError, ValueError, TypeError):
        raise Unavailable("Intervals.icu could not be asked for the time.") from None
    if off_s > CLOCK_SLACK_S:
        raise InputError(f"This machine's clock is {off_s / 60:.0f} min off Intervals.icu's. Switch on network time.")
    return f"Within {off_s:.0f} s of Intervals.icu's."
