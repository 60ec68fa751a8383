"""Past mornings, each judged from only what was known by then."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import cache

from stridewatch.domain.ability.portrait import Portrait, logbook_of, readings_of, sketch
from stridewatch.domain.assessment.assess import Assessment, assess
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.memory.memo import Memo, Memory
from stridewatch.domain.memory.reports import text_reports
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.event import INJURED, SICK, Event
from stridewatch.domain.training.evidence import Evidence, earlier_days, recent_days
from stridewatch.domain.training.reconcile.sessions import Override, Reconciled, reconcile
from stridewatch.domain.training.wellness import Wellness

PLANNED_AHEAD = 26 * WEEK  # few calendars hold more at any one time


def replay(
    athlete: Athlete, days: Days, evidence: Evidence, overrides: Sequence[Override], memory: Memory
) -> Iterator[Assessment]:
    """The providers keep no history of the calendar, so the plan is taken as it stands now."""
    sessions = reconcile(evidence.recordings, overrides).sessions
    session_days = [session.day for session in sessions]
    wellness = sorted(evidence.wellness, key=lambda row: row.day)
    wellness_days = [row.day for row in wellness]
    # A failure of today was none then. The days that it left unread still count as unread.
    sources = {feed: replace(source, problem=None, down_since=None) for feed, source in evidence.sources.items()}
    # Descriptions and comments count from their own day, however late a cycle first read them.
    written = _as_remembered(list(text_reports(evidence, Memory(), athlete.morning_of(days.first))), memory)
    told = [memo for memo in memory.memos if not memo.is_from_a_provider]

    logbook = logbook_of(athlete, sessions, evidence.events)
    readings = readings_of(logbook, Days(date.min, days.last))

    @cache
    def portrait_of(week_start: date) -> Portrait:
        return replace(sketch(logbook, athlete, week_start - DAY), readings=readings)

    health_before = None
    for day in days:
        morning = athlete.morning_of(day)
        window = recent_days(athlete, day)
        days_gone = Days(window.first, day - DAY)
        known = Evidence(
            recordings=(),
            wellness=[_by_morning(row, day) for row in window.of(wellness, wellness_days)],
            events=[event for event in evidence.events if _was_on_the_calendar(event, window)],
            sources=sources,
            switched_off=evidence.switched_off,
        )
        done = Reconciled(tuple(days_gone.of(sessions, session_days)), doubts=())
        remembered = _remembered(written, told, days_gone, morning)
        earlier = earlier_days(athlete, day).of(sessions, session_days)
        runner = portrait_of(athlete.week_start(day))
        assessment = assess(athlete, morning, done, earlier, known, runner, remembered, health_before=health_before)
        health_before = assessment.health
        yield assessment


def _as_remembered(memos: Sequence[Memo], memory: Memory) -> list[Memo]:
    """Each memo is taken as a cycle stored it, where one did."""
    remembered = [memory.by_id.get(memo.id, memo) for memo in memos]
    return [memo for memo in remembered if not memo.forgotten]


def _remembered(written: Sequence[Memo], told: Sequence[Memo], days_gone: Days, morning: datetime) -> Memory:
    memos = [memo for memo in written if memo.day in days_gone]
    memos += [memo for memo in told if memo.recorded_at <= morning]
    return Memory(memos)


def _was_on_the_calendar(event: Event, window: Days) -> bool:
    """Nobody marks an illness or an injury before it begins."""
    known_until = window.last if event.category in (SICK, INJURED) else window.last + PLANNED_AHEAD
    return event.last_day >= window.first and event.day <= known_until


def _by_morning(row: Wellness, day: date) -> Wellness:
    """The day's own load figures count what was run later on."""
    if row.day < day:
        return row
    return replace(row, fitness=None, fatigue=None, fitness_load=None, fatigue_load=None)
