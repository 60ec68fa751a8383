"""Putting a review together from the store."""

from dataclasses import replace
from datetime import date, datetime
from enum import StrEnum

from stridewatch.domain.assessment.retrospect import Retrospect, retrospect
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.budget import LONGEST_BLOCK
from stridewatch.domain.training.event import RACE_A
from stridewatch.domain.training.evidence import Evidence
from stridewatch.worker.job import Job
from stridewatch.worker.stored import assessment_at, evidence_at
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.review import review_report


class Span(StrEnum):
    SESSION = "session"
    WEEK = "week"
    BLOCK = "block"


def review(job: Job, span: Span, day: date | None, now: datetime) -> tuple[Retrospect, list[Block]]:
    today = job.athlete.day_at(now)
    if day and day > today:
        raise InputError(f"{day} has not come yet. Name a day that has.")
    first_needed = (day or today) - LONGEST_BLOCK - 7 * WEEK
    evidence = evidence_at(job, now, first_needed)
    assessment = assessment_at(job, now, evidence)
    unread_days = evidence.unread_days(Days(first_needed, today), assessment.history.sessions)
    line = replace(assessment.timeline, history=replace(assessment.history, unread_days=unread_days))
    runs = line.history.runs(Days(first_needed, today))
    if span is Span.SESSION and not (day or runs):
        raise InputError("No run is stored for the last months. Name a day, or run `stridewatch sync`.")
    days = {
        Span.SESSION: lambda: Days(day or runs[-1].day, day or runs[-1].day),
        Span.WEEK: lambda: Days.week(job.athlete.week_start(day or today - WEEK)),
        Span.BLOCK: lambda: _block(job, evidence, day or today),
    }[span]()
    looked_at = retrospect(assessment, line, days, evidence.wellness)
    return looked_at, review_report(span, looked_at, assessment, line, evidence)


def _block(job: Job, evidence: Evidence, last: date) -> Days:
    """From the A race before, or 18 weeks. For two weeks after a race, the block that it closed."""
    races = sorted(event.day for event in evidence.events if event.category == RACE_A and event.day <= last)
    if races and last - races[-1] <= 2 * WEEK:
        last = races.pop()
    return Days(job.athlete.week_start(max([last - LONGEST_BLOCK, *races]) + WEEK), last)
