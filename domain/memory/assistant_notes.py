"""An assistant may keep notes of its own. They change no verdict, and are never read as the athlete's words."""

from datetime import datetime
from enum import StrEnum

from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.memo import RETIRED, Memo, Memory, Topic, memo_id

BY_AN_ASSISTANT = "an assistant"
THROUGH_AN_ASSISTANT = "the athlete, through an assistant"
LONGEST_NOTE = 500  # characters


class Sort(StrEnum):
    HYPOTHESIS = "hypothesis"
    QUESTION = "question"
    DECISION = "decision"
    OBSERVATION = "observation"
    SETTLED = RETIRED  # it closes an earlier note, and is not shown again


def assistant_note(text: str, sort: Sort, replaces: str | None, memory: Memory, now: datetime) -> Memo:
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST_NOTE:
        raise InputError(f"A note has 1 to {LONGEST_NOTE} characters. Keep to one point.")
    earlier = memory.by_id.get(replaces.strip().lower()) if replaces else None
    if replaces and (earlier is None or earlier.topic is not Topic.ASSISTANT):
        raise InputError("Only an assistant's own note can be replaced. Give its id, as the memory lists it.")
    note = Memo(memo_id("assistant", now, text), Topic.ASSISTANT, now.date(), text, BY_AN_ASSISTANT, now, state=sort)
    return memory.replacing(note, earlier)
