"""What is known of a calendar that alters our notes, so that they are not written again for ever."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from stridewatch.domain.core.wording import tidy
from stridewatch.domain.notes.changeset import Change, ChangeKind
from stridewatch.domain.notes.ledger import Board
from stridewatch.domain.notes.note import SEAL_LENGTH, Note
from stridewatch.domain.training.event import Event

# Before it counts as lasting, a garbled note is simply written again.
LASTS_FROM_CYCLES, LASTS_FROM = 3, timedelta(minutes=20)
LASTS_ANYHOW_FROM_CYCLES = 5  # our own writes can bring webhooks, and so cycles within seconds
ROOM_FOR_A_REPLY = 24  # characters
SHORTEST_USEFUL_BODY = 60  # characters


@dataclass(frozen=True, slots=True)
class Arrival:
    """This is a write of a note, as it was read back."""

    change: Change
    event: Event
    is_whole: bool

    @property
    def sent(self) -> str:
        assert self.change.note
        return tidy(self.change.note.description(self.change.reply))

    @property
    def cut_at(self) -> int | None:
        shown = tidy(self.event.description)
        beginning = shown.rstrip(".…")  # a service may mark the cut
        return len(beginning) if len(shown) < len(self.sent) and self.sent.startswith(beginning) else None

    @property
    def is_a_trial(self) -> bool:
        return self.change.kind is ChangeKind.CREATE and _is_tried_in_full(self.change.key)


@dataclass(frozen=True, slots=True)
class Survival:
    """How our notes have come back from the calendar. It is stored between cycles."""

    strikes: int = 0  # cycles in a row in which a note came back altered
    since: datetime | None = None
    is_lasting: bool = False
    longest: int | None = None  # the characters of a description that survive, if the calendar cuts them
    was_told: bool = False

    @property
    def explanation(self) -> str:
        if self.longest and self._room(reply=""):
            return f"The calendar cuts notes at about {self.longest} characters, so they are shortened to fit. Your pages have the rest."
        return "The calendar alters the notes that it is given. They are left as it keeps them, and your pages have it all."

    def fitted(self, note: Note, board: Board) -> Note:
        """Each new week note is tried in full, which shows when the fault has gone. It holds no reply yet."""
        posted = board.posted(note.key)
        room = self._room(posted.reply if posted else "") if self.is_lasting else None
        if room is None or (posted is None and _is_tried_in_full(note.key)):
            return note.fitted()
        return note.within(room)

    def is_worth_writing(self, change: Change) -> bool:
        """The same text would only be altered in the same way."""
        if not (self.is_lasting and change.note and change.posted and change.posted.damaged):
            return True
        return change.note.fingerprint != change.posted.fingerprint

    def after(self, arrivals: Sequence[Arrival], now: datetime) -> "Survival":
        altered = [arrival for arrival in arrivals if not arrival.is_whole]
        if altered:
            cuts = [cut for arrival in altered if (cut := arrival.cut_at) is not None]
            strikes, since = self.strikes + 1, min(self.since or now, now)
            has_lasted = strikes >= LASTS_FROM_CYCLES and now - since >= LASTS_FROM
            is_lasting = self.is_lasting or has_lasted or strikes >= LASTS_ANYHOW_FROM_CYCLES
            return Survival(strikes, since, is_lasting, min(cuts, default=self.longest), self.was_told)
        has_gone = any(one.is_a_trial and len(one.sent) > (self.longest or 0) for one in arrivals)
        return Survival(was_told=self.was_told) if has_gone or (arrivals and not self.is_lasting) else self

    def _room(self, reply: str) -> int | None:
        """It is None where no note worth reading would fit."""
        if self.longest is None:
            return None
        room = self.longest - SEAL_LENGTH - len(reply) - ROOM_FOR_A_REPLY
        return max(room, SHORTEST_USEFUL_BODY) if room + len(reply) >= SHORTEST_USEFUL_BODY else None


def _is_tried_in_full(key: str) -> bool:
    return key.startswith("week:")
