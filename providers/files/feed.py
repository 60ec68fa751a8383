"""The notes of an athlete without an account, as an ICS file that their calendar app subscribes to."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import icalendar

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.note import Note
from stridewatch.domain.training.event import NOTE, OUR_PREFIX, Event
from stridewatch.providers.errors import Unavailable
from stridewatch.providers.files.disk import read_bytes, write_atomically
from stridewatch.providers.rows import Listing

LARGEST_BYTES = 20 * 2**20
PRODUCT = "-//stridewatch//notes//EN"
# A calendar is valid only with a component in it.
_SOMETHING_UNSEEN = """BEGIN:VTIMEZONE
TZID:UTC
BEGIN:STANDARD
DTSTART:19700101T000000
TZOFFSETFROM:+0000
TZOFFSETTO:+0000
END:STANDARD
END:VTIMEZONE"""


@dataclass(frozen=True, slots=True)
class NotesFeed:
    path: Path
    owner: str = ""  # it is in each new UID, since a calendar app may mix up two feeds that share one

    athlete_can_delete = False

    def events(self, days: Days) -> Listing[Event]:
        return Listing([note for note in self._notes().values() if note.day in days])

    def event(self, event_id: str) -> Event | None:
        return self._notes().get(event_id)

    def create_note(self, note: Note) -> Event:
        uid = f"{note.key.replace(':', '-')}@{self.owner}.stridewatch"
        return self.update_note(uid, note, reply="")

    def update_note(self, event_id: str, note: Note, reply: str) -> Event:
        event = Event(
            event_id, NOTE, note.day, note.day, note.title, note.description(), external_id=OUR_PREFIX + note.key
        )
        self._save(self._notes() | {event_id: event})
        return event

    def delete_event(self, event_id: str) -> None:
        self._save({uid: event for uid, event in self._notes().items() if uid != event_id})

    def content(self) -> bytes:
        return read_bytes(self.path, LARGEST_BYTES) if self.path.exists() else _as_ical({})

    def remove(self) -> None:
        """A file there that is not a feed of ours stays."""
        try:
            self._notes()
        except Unavailable:
            return
        self.path.unlink(missing_ok=True)

    def _notes(self) -> dict[str, Event]:
        if not self.path.exists():
            return {}
        try:
            calendar = icalendar.Calendar.from_ical(self.content())
            if calendar.get("PRODID") != PRODUCT:
                raise ValueError
            notes = [_read(entry) for entry in calendar.walk("VEVENT")]
        except (InputError, ValueError, KeyError):
            raise Unavailable(
                f"{self.path} is damaged, or is not a feed of ours. Move it aside, or change files.feed."
            ) from None
        return {note.id: note for note in notes}

    def _save(self, notes: dict[str, Event]) -> None:
        try:
            write_atomically(self.path, _as_ical(notes), private=True)
        except InputError as error:
            raise Unavailable(str(error)) from None


def _as_ical(notes: dict[str, Event]) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", PRODUCT)
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "stridewatch")
    for note in sorted(notes.values(), key=lambda note: (note.day, note.external_id or "")):
        calendar.add_component(_written(note))
    if not notes:
        calendar.add_component(icalendar.Timezone.from_ical(_SOMETHING_UNSEEN))
    content: bytes = calendar.to_ical()
    return content


def _written(note: Event) -> icalendar.Event:
    # Nobody can reply in a feed, so the last line travels out of sight.
    body, _, seal = note.description.rpartition("\n\n")
    entry = icalendar.Event()
    entry.add("uid", note.id)
    entry.add("dtstamp", datetime.now(UTC).replace(microsecond=0))
    entry.add("dtstart", note.day)
    entry.add("dtend", note.day + DAY)
    entry.add("summary", note.name)
    entry.add("description", body)
    entry.add("transp", "TRANSPARENT")
    entry.add("x-stridewatch-key", note.external_id)
    entry.add("x-stridewatch-seal", seal)
    return entry


def _read(entry: icalendar.Component) -> Event:
    day = entry.decoded("DTSTART")
    return Event(
        id=str(entry["UID"]),
        category=NOTE,
        day=day,
        last_day=day,
        name=str(entry["SUMMARY"]),
        description=f"{entry['DESCRIPTION']}\n\n{entry['X-STRIDEWATCH-SEAL']}",
        external_id=str(entry["X-STRIDEWATCH-KEY"]),
    )
