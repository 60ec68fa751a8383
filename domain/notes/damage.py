"""A write that the provider garbled must be told from an edit by the athlete. In doubt, it is the athlete's."""

from dataclasses import dataclass, replace

from stridewatch.domain.core.wording import tidy
from stridewatch.domain.notes.note import Note, Posted
from stridewatch.domain.training.event import NOTE, Event


@dataclass(frozen=True, slots=True)
class Sent:
    """The ledger keeps this from before a write until the note has been seen whole on the calendar."""

    note: Note
    reply: str


def restored(posted: Posted, sent: Sent, garbled_as: str | None) -> Posted | None:
    """Returns the note as it should be, if what is on the calendar is a damaged form of what was sent."""
    note = sent.note
    shows_the_note = posted.shows(note)
    if shows_the_note and tidy(posted.reply).startswith(tidy(sent.reply)):
        return None  # the write arrived whole
    if posted.untouched and not shows_the_note:
        return None  # the write never arrived

    whole = replace(
        posted.event, day=note.day, category=NOTE, name=note.title, description=note.description(sent.reply)
    )
    is_as_it_came_back = posted.fingerprint == garbled_as and not posted.untouched
    if not (is_part_of(posted.event, whole) or is_as_it_came_back):
        return None  # the athlete has changed it

    # A reply that only lost letters is put back. One with anything new in it is the athlete's.
    reply = sent.reply if _only_lacks_letters(tidy(posted.reply), sent.reply) else posted.reply
    return Posted(
        event=replace(whole, description=note.description(reply)),
        key=posted.key,
        body=tidy(note.body),
        reply=reply,
        fingerprint=note.fingerprint,
        untouched=True,
        damaged=posted.event,
    )


def is_part_of(event: Event, whole: Event) -> bool:
    """Whether the event at most lacks letters of `whole`, so that replacing it loses no word of the athlete's."""
    return (
        event.day == whole.day
        and event.category == whole.category
        and _only_lacks_letters(event.name, whole.name)
        and _only_lacks_letters(tidy(event.description), whole.description)
    )


def _only_lacks_letters(part: str, whole: str) -> bool:
    # Each `in` uses up the iterator as far as its match, so the letters must come in the same order.
    remaining = iter(whole)
    return all(letter in remaining for letter in part)
