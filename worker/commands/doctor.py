from collections.abc import Callable, Iterator
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Annotated

import httpx
import typer

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.changeset import Change, ChangeKind, WriteState, removal
from stridewatch.domain.notes.ledger import observe
from stridewatch.domain.notes.note import Note
from stridewatch.domain.training.evidence import recent_days
from stridewatch.providers.errors import NeedsLogin, ProviderError, Unavailable
from stridewatch.worker.commands import BAD_INPUT, INCOMPLETE
from stridewatch.worker.commands.opening import between_cycles, open_runtime
from stridewatch.worker.commands.options import AsJson
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.job import Job
from stridewatch.worker.publish import Publisher
from stridewatch.worker.pull.feeds import FeedReader
from stridewatch.worker.pull.strava import StravaFeed
from stridewatch.worker.pull.strava_cache import current_tokens
from stridewatch.worker.views.blocks import Table
from stridewatch.worker.views.output import print_json, show

CLOCK_SLACK_S = 300
TEST_KEY = "test:doctor"


def command(
    write_test: Annotated[
        bool, typer.Option("--write-test", help="Also write, read back, change and remove a note.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check the settings, the store, the credentials, the clock and the stubs."""
    results, code = [], 0
    with open_runtime() as runtime, between_cycles((job := runtime.job(now := wall_clock())).store):
        for name, check in _checks(job, now, write_test):
            try:
                results.append({"check": name, "ok": True, "said": check()})
            except (ProviderError, InputError) as error:
                results.append({"check": name, "ok": False, "said": str(error)})
                code = BAD_INPUT if isinstance(error, NeedsLogin | InputError) else code or INCOMPLETE
    if as_json:
        print_json(results)
    else:
        show(
            [
                Table(
                    ("Check", "", ""),
                    [(str(r["check"]), "ok" if r["ok"] else "FAILED", str(r["said"])) for r in results],
                )
            ]
        )
    raise typer.Exit(code)


def _checks(job: Job, now: datetime, write_test: bool) -> Iterator[tuple[str, Callable[[], str]]]:
    days = recent_days(job.athlete, today := job.athlete.day_at(now))
    writing = "on" if job.settings.write_notes else "off, so cycles only preview"
    yield "settings", lambda: f"Athlete {job.athlete.id}, {job.athlete.zone.key}. write_notes is {writing}."
    yield "store", job.store.database.check
    yield "calendar", lambda: f"{len(job.calendar.events(days.padded(14)).items)} entries near today."
    if not job.is_local:
        yield "activities", lambda: _stubs(job, days)
        yield "wellness", lambda: f"{len(job.intervals.wellness(days).items)} days."
        yield "clock", lambda: _clock(job)
    if tokens := current_tokens(job):
        strava = StravaFeed.signed_in(FeedReader(job, today, trust_empty=False), tokens, now)
        yield "strava", lambda: f"{len(strava.strava.activities(days).items)} activities."
    if write_test:
        yield "test note", lambda: _write_test(job, now)


def _stubs(job: Job, days: Days) -> str:
    found = job.intervals.activities(days).items
    stubs = sum(recording.unread is not None for recording in found)
    cure = " Link your watch straight to Intervals.icu, or import your Strava export." if stubs else ""
    return f"{len(found)} in six weeks, {stubs} of them unreadable.{cure}"


def _clock(job: Job) -> str:
    try:
        stated = job.runtime.client.get(f"{job.settings.intervals.base_url}/athlete/0").headers.get("Date")
        off_s = abs((parsedate_to_datetime(stated) - wall_clock()).total_seconds()) if stated else None
    except (httpx.HTTPError, ValueError, TypeError):
        raise Unavailable("Intervals.icu could not be asked for the time.") from None
    if off_s is not None and off_s > CLOCK_SLACK_S:
        raise InputError(f"This machine's clock is {off_s / 60:.0f} min off Intervals.icu's. Switch on network time.")
    return "Intervals.icu did not say its time." if off_s is None else f"Within {off_s:.0f} s of Intervals.icu's."


def _write_test(job: Job, now: datetime) -> str:
    day, problems = job.athlete.day_at(now) + DAY, []
    note = Note(TEST_KEY, day, "stridewatch test", "A test note, with a comma; é and 🏃.\n\nIt removes itself.")

    def publish(changes: list[Change]) -> list[str | None]:
        published = Publisher(job, observe([], []), now, authority="the command doctor").publish(changes)
        problems.extend(published.problems)
        return [write.event_id for write in published.writes if write.state is WriteState.VERIFIED]

    def copies() -> list[Change]:
        listed = [event for event in job.calendar.events(Days(day, day).padded(30)).items if event.note_key == TEST_KEY]
        by_id = [event for event_id in created if event_id and (event := job.calendar.event(event_id))]
        return removal(observe([], {event.id: event for event in (*listed, *by_id)}.values()), even_theirs=True)

    created = publish([Change(ChangeKind.CREATE, TEST_KEY, note)])
    changed = Note(TEST_KEY, day, note.title, f"{note.body} Changed.")
    publish([Change(ChangeKind.UPDATE, TEST_KEY, changed, copy.posted) for copy in copies()[:1]])
    publish(copies())
    if problems:
        raise Unavailable(" ".join(problems))
    return "It was written, changed and removed, and read back each time."
