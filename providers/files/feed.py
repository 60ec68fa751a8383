"""A calendar without an account: the plan comes from a file, and the notes go to an ICS file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import icalendar

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.note import Note
from stridewatch.domain.training.event import NOTE, OUR_PREFIX, Event
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.errors import Refused, Unavailable
from stridewatch.providers.files.disk import read_bytes, write_atomically
from stridewatch.providers.rows import Listing

LARGEST_BYTES = 20 * 2**20
PRODUCT = "-//stridewatch//notes//EN"


@dataclass(frozen=True, slots=True)
class FileCalendar:
    path: Path
    plan: Callable[[], Sequence[Draft]]
    athlete_id: str

    def events(self, days: Days) -> Listing[Event]:
        try:
            drafts = self.plan()
        except InputError as error:
            raise Unavailable(str(error)) from None
        planned = [
            Event(
                d.external_id or "", d.category, d.day, d.day, d.name, d.description, d.sport, d.distance_m, d.moving_s
            )
            for d in drafts
        ]
        return Listing([event for event in (*planned, *self._notes().values()) if event.day in days])

    def event(self, event_id: str) -> Event | None:
        return self._notes().get(event_id)

    def create_note(self, note: Note) -> str:
        self.update_note(uid := f"{note.key.replace(':', '-')}@{self.athlete_id}.stridewatch", note, "")
        return uid

    def update_note(self, event_id: str, note: Note, reply: str) -> None:
        event = Event(
            event_id, NOTE, note.day, note.day, note.title, note.description(), external_id=OUR_PREFIX + note.key
        )
        self._save(self._notes() | {event_id: event})

    def delete_event(self, event_id: str) -> None:
        self._save({uid: event for uid, event in self._notes().items() if uid != event_id})

    def create_workout(self, draft: Draft) -> str:
        raise Refused("Without an account the plan is a file. `stridewatch plan fix` repairs it.")

    def update_workout(self, event_id: str, draft: Draft) -> None:
        self.create_workout(draft)

    def _notes(self) -> dict[str, Event]:
        if not self.path.exists():
            return {}
        try:
            calendar = icalendar.Calendar.from_ical(read_bytes(self.path, LARGEST_BYTES))
            if calendar.get("PRODID") != PRODUCT:
                raise ValueError
            notes = [_read(entry) for entry in calendar.walk("VEVENT")]
        except (InputError, ValueError, KeyError):
            raise Unavailable(
                f"{self.path} is damaged, or is not a feed of ours. Move it aside, or change files.feed."
            ) from None
        return {note.id: note for note in notes}

    def _save(self, notes: dict[str, Event]) -> None:
        calendar = icalendar.Calendar()
        for name, value in {"prodid": PRODUCT, "version": "2.0", "x-wr-calname": "stridewatch"}.items():
            calendar.add(name, value)
        for note in sorted(notes.values(), key=lambda note: (note.day, note.id)):
            calendar.add_component(_written(note))
        try:
            write_atomically(self.path, calendar.to_ical(), private=True)
        except InputError as error:
            raise Unavailable(str(error)) from None


def _written(note: Event) -> icalendar.Event:
    # Nobody can reply in a feed, so the last line travels out of sight.
    body, _, seal = note.description.rpartition("\n\n")
    entry = icalendar.Event()
    fields = {
        "uid": note.id,
        "dtstamp": datetime.now(UTC).replace(microsecond=0),
        "dtstart": note.day,
        "dtend": note.day + DAY,
    }
    fields |= {"summary": note.name, "description": body, "transp": "TRANSPARENT"}
    for name, value in (fields | {"x-stridewatch-key": note.external_id, "x-stridewatch-seal": seal}).items():
        entry.add(name, value)
    return entry


def _read(entry: icalendar.Component) -> Event:
    day, text = entry.decoded("DTSTART"), f"{entry['DESCRIPTION']}\n\n{entry['X-STRIDEWATCH-SEAL']}"
    return replace(
        Event(str(entry["UID"]), NOTE, day, day, str(entry["SUMMARY"]), text),
        external_id=str(entry["X-STRIDEWATCH-KEY"]),
    )
