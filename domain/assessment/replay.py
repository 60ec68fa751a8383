"""Past mornings, each judged from only what was known by then."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from stridewatch.domain.assessment.assess import Assessment, assess
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.memory.memo import Memory, Topic
from stridewatch.domain.memory.reports import own_words
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.event import INJURED, SICK
from stridewatch.domain.training.evidence import Evidence, recent_days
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
    said = [
        memo
        for memo in memory.memos
        if memo.topic is not Topic.TEXT or not memo.source.startswith(("activity", "wellness"))
    ]
    written = list(own_words(evidence, Memory(), athlete.morning_of(days.first)))
    sources = {feed: replace(source, problem=None) for feed, source in evidence.sources.items()}
    before = None
    for day in days:
        first = recent_days(athlete, day).first
        known = Evidence(
            (),
            [
                _by_morning(row, day)
                for row in wellness[bisect_left(wellness_days, first) : bisect_left(wellness_days, day + DAY)]
            ],
            [
                event
                for event in evidence.events
                if event.last_day >= first
                and event.day <= (day if event.category in (SICK, INJURED) else day + PLANNED_AHEAD)
            ],
            sources,
        )
        done = Reconciled(sessions[bisect_left(session_days, first) : bisect_left(session_days, day)], ())
        memos = [memo for memo in written if first <= memo.day < day and not memory.by_id.get(memo.id, memo).forgotten]
        memos += [memo for memo in said if memo.recorded_at <= athlete.morning_of(day)]
        yield (assessment := assess(athlete, day, done, known, Memory(memos), health_before=before))
        before = assessment.health


def _by_morning(row: Wellness, day: date) -> Wellness:
    return row if row.day < day else replace(row, fitness=None, fatigue=None, fitness_load=None, fatigue_load=None)
