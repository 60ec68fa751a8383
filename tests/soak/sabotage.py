"""Each safeguard, broken, to show that the harness notices."""

from contextlib import nullcontext
from unittest.mock import patch

from stridewatch.domain.training.event import NOTE, Event
from stridewatch.storage.notes import Notes
from stridewatch.storage.store import Store
from stridewatch.worker.sync.publish import Publisher

_record = Notes.record


def _trust(publisher, change, event_id):
    note = change.note
    return note and Event(event_id or "", NOTE, note.day, note.day, note.title), None


def _record_afterwards(notes, write, number=None, entry=None):
    return None if write.is_unfinished else _record(notes, write, number, entry)


SABOTAGE = {
    "read-back": lambda: patch.object(Publisher, "_read_back", _trust),
    "lock": lambda: patch.object(Store, "lock", lambda *_: nullcontext(True)),
    "journal": lambda: patch.object(Notes, "record", _record_afterwards),
}


def sabotaged(name):
    return SABOTAGE[name]() if name else nullcontext()
