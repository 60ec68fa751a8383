"""Small phrases that the pages share."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import count, day_name, duration
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.draft import Draft
from stridewatch.worker.views.blocks import Block

_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!]) +(?=[A-Z`-])")
_COMMAND = re.compile(r"`stridewatch |: stridewatch [a-z]|with stridewatch tell|(?:^| )--[a-z]")
DAYS_ARE_COUNTED_UP_TO = 20


def without_commands(message: str) -> str:
    """Leaves out the sentences of ours that only serve someone at a terminal."""
    return " ".join(sentence for sentence in _BETWEEN_SENTENCES.split(message) if not _COMMAND.search(sentence))


def blocks_without_commands(blocks: Sequence[Block]) -> list[Block]:
    return [without_commands(block) if isinstance(block, str) else block for block in blocks]


def ago(then: datetime, now: datetime) -> str:
    past = now - then
    if past < timedelta(minutes=2):
        return "just now"
    if past < timedelta(minutes=90):
        return f"{past // timedelta(minutes=1)} min ago"
    return f"{round(past / timedelta(hours=1))} h ago" if past < 2 * DAY else f"{past.days} days ago"


def how_soon(day: date, today: date) -> str:
    days = (day - today).days
    if days <= 1:
        return {0: "today", 1: "tomorrow"}.get(days, "under way")
    return f"in {days} days" if days <= DAYS_ARE_COUNTED_UP_TO else f"in {count(round(days / 7), 'week')}"


def dated(day: date, today: date) -> str:
    return day_name(day) if abs(day - today) < 180 * DAY else f"{day_name(day)} {day.year}"


def size_of(distance_m: float | None, time_s: float | None, units: Units) -> str:
    if distance_m:
        return units.distance(distance_m)
    return duration(time_s) if time_s else ""


def title_of(session: Session) -> str:
    if session.unread:
        return "An activity that could not be read"
    return session.name or session.sport or "Activity"


def named_with_its_size(draft: Draft, units: Units) -> str:
    size = size_of(draft.distance_m, draft.moving_s, units)
    name = draft.name or "Run"
    return name if size in name else f"{name}, {size}"
