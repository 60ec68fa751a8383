"""Telling a write that the provider garbled from an edit by the athlete. In doubt, it is the athlete's."""

from dataclasses import dataclass, replace

from stridewatch.domain.core.wording import tidy
from stridewatch.domain.notes.note import Note, Posted
from stridewatch.domain.training.event import NOTE, Event


@dataclass(frozen=True, slots=True)
class Sent:
    """Kept from before a write until it has been seen whole."""

    note: Note
    reply: str


def restored(posted: Posted, sent: Sent, garbled_as: str | None) -> Posted | None:
    """The note as it should be, if what is there is a damaged form of what was sent."""
    event, note = posted.event, sent.note
    is_whole = posted.shows(note) and tidy(posted.reply).startswith(tidy(sent.reply))
    whole = replace(event, day=note.day, category=NOTE, name=note.title, description=note.description(sent.reply))
    if is_whole or (posted.untouched and not posted.shows(note)):
        return None  # it arrived, or it never did
    if not (is_part_of(event, whole) or (posted.fingerprint == garbled_as and not posted.untouched)):
        return None
    reply = sent.reply if _is_within(tidy(posted.reply), sent.reply) else posted.reply
    return Posted(
        replace(whole, description=note.description(reply)),
        posted.key,
        tidy(note.body),
        reply,
        note.fingerprint,
        True,
        event,
    )


def is_part_of(event: Event, whole: Event) -> bool:
    """Whether letters are missing at most, so that replacing it loses no word of the athlete's."""
    is_in_place = (event.day, event.category) == (whole.day, whole.category)
    return is_in_place and _is_within(event.name, whole.name) and _is_within(tidy(event.description), whole.description)


def _is_within(part: str, whole: str) -> bool:
    letters = iter(whole)
    return all(letter in letters for letter in part)
