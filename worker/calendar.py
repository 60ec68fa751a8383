"""Where the plan is read and the notes are written: Intervals.icu, or files."""

from typing import Protocol

from stridewatch.domain.core.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.note import Note
from stridewatch.domain.training.event import Event
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.rows import Listing
from stridewatch.worker.settings import Settings


class Calendar(Protocol):
    def events(self, days: Days) -> Listing[Event]: ...
    def event(self, event_id: str) -> Event | None: ...
    def create_note(self, note: Note) -> str: ...
    def update_note(self, event_id: str, note: Note, reply: str) -> None: ...
    def create_workout(self, draft: Draft) -> str: ...
    def update_workout(self, event_id: str, draft: Draft) -> None: ...
    def delete_event(self, event_id: str) -> None: ...


def file_calendar(settings: Settings, athlete_id: str) -> Calendar:
    from stridewatch.domain.plan.build.guide import Paces
    from stridewatch.domain.plan.build.placed import dated_drafts
    from stridewatch.domain.plan.reading import Hints
    from stridewatch.providers.files.feed import FileCalendar
    from stridewatch.providers.files.plans.read import read_plan_file

    def plan() -> list[Draft]:
        if (path := settings.files.plan) is None:
            return []
        try:
            written = read_plan_file(path, Hints(units=settings.athlete.units)).plan
        except InputError as error:
            # There are no options here.
            raise InputError(
                str(error).replace("Say --units km or --units mi", "Set athlete.units to km or mi")
            ) from None
        if not written.has_days or not (written.start or settings.files.race_date):
            raise InputError(f"{path} needs days, and either dates or the setting files.race_date.")
        return dated_drafts(written, None, settings.files.race_date, Paces(written.units))

    return FileCalendar(settings.feed_path, plan, athlete_id)
