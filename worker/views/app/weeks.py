"""A week as a list: what was planned, what was done, and its findings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.diary import Diary, DiaryWeek, Entry, Standing
from stridewatch.domain.assessment.long_races import may_still_run
from stridewatch.domain.assessment.review import Volumes, volumes
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.finding import Finding, Severity, pattern_of, repeats_a_pattern
from stridewatch.domain.core.units import Measure
from stridewatch.domain.core.wording import capitalised, date_range
from stridewatch.domain.training.event import ABSENCES
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.amount import UNKNOWN
from stridewatch.worker.views.app.wording import size_of, title_of


@dataclass(frozen=True, slots=True)
class Row:
    day: date
    title: str
    planned: str = ""
    done: str = ""
    state: str = ""  # done, missed, away or race
    has_a_session: bool = False


@dataclass(frozen=True, slots=True)
class WeekView:
    days: Days
    summary: str
    rows: Sequence[Row]
    warnings: Sequence[Finding]
    repeated: Mapping[str, int]  # by rule, in how many weeks, where that is a pattern of the plan
    let_stand: Sequence[Finding]
    remarks: Sequence[Finding]


def week_views(diary: Diary, assessment: Assessment) -> list[WeekView]:
    rows = sorted(_rows(diary), key=lambda row: row.day)
    verdict = assessment.verdict
    remarks = list({one.code: one for one in reversed(assessment.findings) if one.severity is Severity.INFO}.values())
    warnings = [one for one in verdict.warnings if not repeats_a_pattern(one, verdict.warnings)]

    def of(week: DiaryWeek, findings: Sequence[Finding]) -> list[Finding]:
        return [finding for finding in findings if finding.subject_day in week.days]

    return [
        WeekView(
            days=week.days,
            summary=_summary(week, diary.line),
            rows=[row for row in rows if row.day in week.days],
            warnings=of(week, warnings),
            repeated={one.code: len(pattern_of(one, verdict.warnings)) for one in of(week, warnings)},
            let_stand=of(week, verdict.let_stand),
            remarks=of(week, remarks),
        )
        for week in diary.weeks
    ]


def _summary(week: DiaryWeek, line: Timeline) -> str:
    volume = volumes(line, week.days)
    planned = planned_size(volume, line.measure)
    if week.done is None:
        return planned or "nothing planned"
    if volume.done_m is None:
        return f"{planned} planned, not read" if planned else "not read"
    to_come = [one for one in line.still_to_run if one.day in week.days]
    hedge = "at least " if volume.at_least else ""
    done = f"{hedge}{line.measure.number(volume.done_m)}"
    if to_come_m := sum(line.as_run(one).distance_m for one in to_come if not (one.is_race and line.sizing.by_time)):
        left = f"{line.measure.distance(to_come_m)} to go"
        return f"{done} done, {left}" if volume.done_m else left
    return f"{done} of {planned}" if planned else f"{hedge}{line.measure.distance(volume.done_m)}"


def planned_size(volume: Volumes, measure: Measure) -> str:
    if not volume.planned_m:
        return ""
    return measure.distance(volume.planned_m) + ("+" if volume.is_plan_partial else "")


def _rows(diary: Diary) -> Iterator[Row]:
    line = diary.line
    yield from (_planned_row(entry, line) for entry in diary.workouts)
    fulfilling = {ref for session in line.done_as.values() for ref in session.recordings}
    for session in diary.sessions:
        if session.ref not in fulfilling:
            yield Row(session.day, title_of(session), done=_size_done(session, line), has_a_session=True)
    for mark in diary.marks:
        if mark.category in ABSENCES and mark.days.overlaps(diary.days):
            title = f"{capitalised(ABSENCES[mark.category])}, {date_range(mark.days)}"
            yield Row(max(mark.day, diary.days.first), title, state="away")


def _planned_row(entry: Entry, line: Timeline) -> Row:
    event, run, athlete = entry.event, entry.run, line.history.athlete
    amount = run.amount if run else UNKNOWN
    planned = size_of(amount.whole_distance_m, event.moving_s or amount.timed_s, athlete.units)
    title = (event.name or event.sport or "Workout") + (" (hidden from them)" if event.is_hidden else "")
    if session := line.done_as.get(event.id):
        return Row(session.day, title, planned, _size_done(session, line), "done", has_a_session=True)
    is_under_way = run and run.is_race and may_still_run(run.day, amount.distance_m, line.history.today)
    if entry.standing is Standing.MISSED and not is_under_way:
        return Row(event.day, title, planned, state="missed")
    if run and athlete.blocked.covers(event.day.weekday(), event.day):
        return Row(event.day, title, planned, state="away")
    return Row(event.day, title, planned, state="race" if run and run.is_race else "")


def _size_done(session: Session, line: Timeline) -> str:
    goes_by_distance = session.sport in line.history.athlete.run_sports and not line.sizing.by_time
    return size_of(session.distance_m if goes_by_distance else None, session.moving_s, line.history.athlete.units)
