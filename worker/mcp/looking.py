"""The tools that look at the calendar, and back at training."""

from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field

from stridewatch.domain.assessment.diary import Diary, Entry, Standing
from stridewatch.domain.assessment.review import Span
from stridewatch.domain.core.days import Days
from stridewatch.domain.training.recording import Unread
from stridewatch.domain.training.session import Session
from stridewatch.worker.mcp import shapes
from stridewatch.worker.mcp.conduct import STRAVA_GAP
from stridewatch.worker.mcp.desk import AtTheDesk
from stridewatch.worker.mcp.shapes import Result, WeekShape, km, minutes, quoted
from stridewatch.worker.usecases.diary import diary_of
from stridewatch.worker.usecases.looking_back import review_training
from stridewatch.worker.views.execution import execution_report

DESCRIBED_UP_TO_DAYS = 14
SESSIONS_UP_TO_DAYS = 100
LONGEST_DESCRIPTION = 500  # characters


class WorkoutShape(BaseModel):
    id: str
    day: date
    weekday: str
    title: str
    kind: str | None = Field(description="easy, long, hard or race for a run; else its sport.")
    distance_km: float | None
    minutes: int | None
    state: Standing
    description: str | None = None


class SessionShape(BaseModel):
    day: date
    sport: str | None
    title: str
    distance_km: float | None
    minutes: int | None
    pace: str | None
    heart_rate_bpm: int | None
    effort: str | None
    source: str


class MarkShape(BaseModel):
    first_day: date
    last_day: date
    category: str
    title: str


class CalendarWeek(BaseModel):
    start: date
    done: WeekShape | None
    still_planned_km: float | None


class CalendarResult(Result):
    today: date
    workouts: list[WorkoutShape] = Field(description="What is or was planned, races included.")
    sessions: list[SessionShape] = Field(description="What was done, each counted once.")
    marks: list[MarkShape] = Field(description="Illness, holidays and the athlete's own notes.")
    weeks: list[CalendarWeek] = Field(description="Running in each whole week that the days touch.")
    gaps: list[str]


class ReviewResult(Result):
    first_day: date
    last_day: date
    expected: str
    observed: str
    details: str = Field(description="Markdown: how the key runs went, repeat by repeat.")
    plausible_reasons: list[str] = Field(description="These are guesses.")
    what_changes: str
    gaps: list[str]


def calendar(first_day: date, last_day: date, desk: AtTheDesk) -> CalendarResult:
    """The planned workouts with their ids, the sessions that were done, and each week's totals, for any days, past or to
    come. Both days count. Up to 14 days come with descriptions, up to 100 with sessions, and up to 400 with the rest."""
    diary = diary_of(desk.shown, desk.athlete_id, Days(first_day, last_day), desk.now)
    history = diary.line.history
    gaps = [STRAVA_GAP] if any(session.unread is Unread.WITHHELD for session in diary.sessions) else []
    sessions = diary.sessions if len(diary.days) <= SESSIONS_UP_TO_DAYS else []
    if len(sessions) < len(diary.sessions):
        gaps.append(f"Sessions are listed for up to {SESSIONS_UP_TO_DAYS} days at a time.")
    if any(week.done and week.done.at_least for week in diary.weeks):
        gaps.append("Where at_least is true, some running could not be read. If it is this week's, call `sync`.")
    return CalendarResult(
        today=history.today,
        workouts=[_workout(entry, diary) for entry in diary.workouts],
        sessions=[_session(session, diary) for session in sessions],
        marks=[
            MarkShape(first_day=one.day, last_day=one.last_day, category=one.category, title=quoted(one.name))
            for one in diary.marks
        ],
        weeks=[
            CalendarWeek(
                start=week.days.first,
                done=shapes.week_shape(week.done) if week.done else None,
                still_planned_km=km(week.to_come_m),
            )
            for week in diary.weeks
        ],
        gaps=gaps,
    )


def review(
    desk: AtTheDesk,
    span: Span = Span.WEEK,
    day: Annotated[date | None, Field(description="Any day within it. Default: the latest one.")] = None,
) -> ReviewResult:
    """How a session, a week or a block went against what was planned: laps against targets, the easy share, plausible
    reasons, and what follows. Use it for "how did my intervals go?" and "how was last week?"."""
    found = review_training(desk.shown, desk.athlete_id, span, day, desk.now)
    is_withheld = any(one.unread is Unread.WITHHELD for one in found.timeline.history.during(found.days))
    return ReviewResult(
        first_day=found.days.first,
        last_day=found.days.last,
        expected=found.expected,
        observed=found.observed,
        details=shapes.markdown(execution_report(found)),
        plausible_reasons=list(found.reasons),
        what_changes=found.changes,
        gaps=list(dict.fromkeys([*shapes.gaps_in(found.assessment), *([STRAVA_GAP] if is_withheld else [])])),
    )


def _workout(entry: Entry, diary: Diary) -> WorkoutShape:
    event, run = entry.event, entry.run
    is_described = len(diary.days) <= DESCRIBED_UP_TO_DAYS and event.description
    return WorkoutShape(
        id=event.id,
        day=event.day,
        weekday=f"{event.day:%a}",
        title=quoted(event.name),
        kind=run.kind if run else event.sport,
        distance_km=km(run.amount.whole_distance_m if run else event.distance_m),
        minutes=minutes(event.moving_s or (run.amount.timed_s if run else None) or None),
        state=entry.standing,
        description=quoted(event.description, LONGEST_DESCRIPTION) if is_described else None,
    )


def _session(session: Session, diary: Diary) -> SessionShape:
    athlete = diary.line.history.athlete
    is_a_run = session.sport in athlete.run_sports
    pace = None
    if is_a_run and session.moving_s and session.distance_m:
        pace = athlete.units.pace(1000 * session.moving_s / session.distance_m)
    return SessionShape(
        day=session.day,
        sport=session.sport,
        title="(its figures cannot be read or shown)" if session.unread else quoted(session.name),
        distance_km=km(session.distance_m),
        minutes=minutes(session.moving_s),
        pace=pace,
        heart_rate_bpm=round(session.heart_rate) if session.heart_rate else None,
        effort=diary.line.portrait.reading(session).effort if is_a_run else None,
        source=session.ref.partition(":")[0],
    )
