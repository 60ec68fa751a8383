"""The first line of the day, and what stands under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.diary import diary
from stridewatch.domain.assessment.next_step import worth_saying
from stridewatch.domain.assessment.race_brief import race_under_way
from stridewatch.domain.assessment.today import NONE_BEARS_ON_IT, Call, that_it_stands
from stridewatch.domain.assessment.verdict import NO_PLAN, feed_name
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.finding import Finding
from stridewatch.domain.core.wording import day_name, listed
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.memory.complaints import complaints_in
from stridewatch.domain.memory.memo import Memo, Topic
from stridewatch.domain.notes.health_replies import acknowledgement
from stridewatch.domain.training.evidence import Feed
from stridewatch.worker.usecases.tell import Told
from stridewatch.worker.usecases.today import Today
from stridewatch.worker.views.app.weeks import WeekView, week_views
from stridewatch.worker.views.app.wording import ago, without_commands
from stridewatch.worker.views.app.workout import WorkoutView, workout_view

MOST_WARNINGS = 2
NOTHING_PLANNED = "No runs planned yet"
NOTHING_FOUND = "I found no pain or illness in that. If there is any, tap Pain or Unwell."
_CALLS = {Call.SKIP: ("Skip today's run", "stop"), Call.EASE: ("Ease off today", "care")}
_SAID_BY_THE_HEADLINE = ("Today's run is done.", "No run is planned.", NO_PLAN, "It is race day.")


@dataclass(frozen=True, slots=True)
class TodayView:
    headline: str
    tone: str  # go, care, stop or calm
    why: str
    workouts: Sequence[WorkoutView]
    are_to_be_run: bool
    needs_a_plan: bool
    next_up: WorkoutView | None
    week: WeekView
    to_look_at: Sequence[Finding]
    remarks: Sequence[str]
    freshness: str


def today_view(today: Today, now: datetime) -> TodayView:
    assessment = today.assessment
    line, history = assessment.timeline, assessment.history
    headline, tone = _first_line(today)
    to_look_at = (
        [] if assessment.health.is_open else worth_saying(assessment.verdict.warnings, history.today)[:MOST_WARNINGS]
    )
    later = [workout for workout in line.still_to_run if workout.day > history.today]
    shows_the_next = later and not (today.workouts or assessment.health.is_open or assessment.verdict.easing)
    [week] = week_views(diary(Days.week(history.this_week), line.events, history, line, with_hidden=True), assessment)
    return TodayView(
        headline=headline,
        tone=tone,
        why=_why(today, to_look_at),
        workouts=[workout_view(workout, line) for workout in today.workouts],
        are_to_be_run=today.advice.call is Call.KEEP,
        needs_a_plan=headline == NOTHING_PLANNED,
        next_up=workout_view(later[0], line) if shows_the_next else None,
        week=week,
        to_look_at=to_look_at,
        remarks=[remark for remark in today.remarks if remark.startswith("Weather")],
        freshness=_freshness(assessment, now),
    )


def how_it_was_heard(told: Told, is_in_own_words: bool) -> list[str]:
    """The page itself gives the advice that follows."""
    nothing_found = NOTHING_FOUND if is_in_own_words else ""
    said = [nothing_found if _was_read_as_nothing(memo) else acknowledgement(memo) for memo in told.recorded]
    return ["Noted.", *filter(None, dict.fromkeys(said))]


def _was_read_as_nothing(memo: Memo) -> bool:
    has_a_meaning = memo.confirmation or memo.ends or memo.supersedes or memo.complaint or complaints_in(memo)
    return memo.topic is Topic.TEXT and not has_a_meaning


def _first_line(today: Today) -> tuple[str, str]:
    assessment, advice = today.assessment, today.advice
    health, line = assessment.health, assessment.timeline
    if health.level is HealthLevel.EMERGENCY:
        return "Stop, and get urgent care", "stop"
    if health.rules_out_running:
        return "No running for now", "stop"
    if advice.call in _CALLS:
        return _CALLS[advice.call]
    if advice.call is Call.KEEP:
        if any(workout.is_race for workout in today.workouts):
            return "Race day", "go" if advice.is_checked else "calm"
        if advice.is_checked and not line.history.athlete.sees_findings:
            return "Your run for today", "calm"  # their coach may have a warning on it
        return ("Run as planned", "go") if advice.is_checked else ("Not checked in full", "calm")
    if health.is_open:
        return "Take it easy", "care"
    if any(workout.day == line.history.today for workout in line.workouts):
        return "Today's run is done", "go"
    if not advice.is_checked:
        return "Not checked in full", "calm"
    if race_under_way(assessment, None):
        return "Your race is under way", "calm"
    return (NOTHING_PLANNED if assessment.verdict.has_no_plan else "Rest day"), "calm"


def _why(today: Today, shown_below: Sequence[Finding]) -> str:
    """It leaves out what the first line, or a panel under it, says already."""
    why = today.advice.why
    if today.advice.call in (Call.KEEP, Call.REST):
        for said in (*_SAID_BY_THE_HEADLINE, *map(that_it_stands, shown_below)):
            why = why.replace(said, "").strip()
    for concern in today.assessment.health.concerns:
        why = why.replace(concern.question, "").strip()
    return without_commands(why) or (NONE_BEARS_ON_IT if today.advice.call is Call.KEEP else "")


def _freshness(assessment: Assessment, now: datetime) -> str:
    """It goes by the source that was read longest ago."""
    sources = [source for source in assessment.sources if source.feed is not Feed.FOLDER or source.problem]
    if failed := [source for source in sources if source.problem]:
        read_at = [source.read_at for source in failed if source.read_at]
        last = f"Last read {ago(min(read_at), now)}." if len(read_at) == len(failed) else ""
        return f"Could not read: {listed(feed_name(source.feed) for source in failed)}. {last}".strip()
    if not assessment.history.athlete.means.can_reply:
        latest = assessment.history.sessions[-1:]
        return (
            f"Your latest file is of {day_name(latest[0].day)}." if latest else "No recent activity has been imported."
        )
    read_at = [source.read_at for source in sources if source.read_at]
    return f"Your data was read {ago(min(read_at), now)}." if read_at else "Nothing has been read yet."
