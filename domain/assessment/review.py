"""A look back at a day, a week or a block: expected, observed, plausible reasons, and what changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from stridewatch.domain.ability.estimate import Logbook
from stridewatch.domain.ability.execution import Execution, Outcome
from stridewatch.domain.ability.trend import Trend, trend
from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.blocks import LONGEST_BLOCK
from stridewatch.domain.assessment.checks.compliance import ON_TRACK_SHARES
from stridewatch.domain.assessment.executions import easy_share, executions, key_session
from stridewatch.domain.assessment.highlights import races_and_bests
from stridewatch.domain.assessment.next_step import ABOUT_WHAT_WAS_RUN, next_step, worth_saying
from stridewatch.domain.assessment.reviewed_runs import as_it_was, block_results, causes, charted_distance_m, stands_out
from stridewatch.domain.assessment.timeline import Timeline, timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.wording import capitalised, count, duration, listed, percent, short_date, whole_name
from stridewatch.domain.errors import InputError
from stridewatch.domain.health.signs import METRICS, readings, usual_range
from stridewatch.domain.memory.memo import Memory, Topic
from stridewatch.domain.plan.week import Run
from stridewatch.domain.training.absence import absences, describe_absence
from stridewatch.domain.training.baseline import Totals, totals
from stridewatch.domain.training.event import RACE_A, Event
from stridewatch.domain.training.evidence import WINDOW_WEEKS, Evidence, recent_days
from stridewatch.domain.training.history import History
from stridewatch.domain.training.session import Session
from stridewatch.domain.training.wellness import Wellness
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout, planned_run

JUST_RACED = 2 * WEEK  # for so long, the block to review is the one that the race closed
MOST_QUOTES = 5
LONGEST_QUOTE = 200
_LESSONS = {
    Outcome.TOO_HARD: "Take the next run really easy, and hold to the plan in the next one like this.",
    Outcome.OFF_PACE: "One run says little. Do not repeat it, and start the next one at the slow end of its target.",
    Outcome.CUT_SHORT: "One run says little. What was missed is not caught up.",
}


class Span(StrEnum):
    SESSION = "session"
    WEEK = "week"
    BLOCK = "block"


@dataclass(frozen=True, slots=True)
class Volumes:
    """What was done and planned, in the plan's measure. None is unknown, or not planned."""

    days: Days
    done_m: float | None
    planned_m: float | None
    at_least: bool
    is_plan_partial: bool = False  # it gives the repeats, say, and not the warm-up

    @property
    def share_done(self) -> float | None:
        """It is None where anything is unread, since that may be the rest of the plan."""
        if self.done_m is None or not self.planned_m or self.at_least or self.is_plan_partial:
            return None
        return self.done_m / self.planned_m


@dataclass(frozen=True, slots=True)
class Review:
    span: Span
    days: Days
    expected: str
    observed: str
    reasons: Sequence[str]
    changes: str
    assessment: Assessment  # today's
    timeline: Timeline  # reaches back over the reviewed days, as does the wellness
    wellness: Sequence[Wellness]
    runs: Sequence[Execution]  # of a day, or the key ones of a week
    results: Sequence[str]  # races and best efforts
    easy_share: float | None
    trend: Trend
    has_reasons: bool  # if not, `reasons` only says so

    @property
    def main_run(self) -> Execution | None:
        return key_session([one for one in self.runs if one.workout] or self.runs)

    @property
    def outcome(self) -> Outcome:
        return self.main_run.outcome if self.main_run else Outcome.UNKNOWN


@dataclass(frozen=True, slots=True)
class Past:
    """This goes back to `first_day_needed`, and the logbook as far as a trend needs."""

    evidence: Evidence
    sessions: Sequence[Session]
    logbook: Logbook
    memory: Memory


def first_day_needed(day: date) -> date:
    """A review of that day may cover a whole block, and compares with the weeks before it."""
    return day - LONGEST_BLOCK - (WINDOW_WEEKS + 1) * WEEK


def review(assessment: Assessment, span: Span, day: date | None, past: Past) -> Review:
    """Reviews the span that holds that day, or the latest."""
    athlete, today = assessment.history.athlete, assessment.history.today
    evidence, sessions = past.evidence, past.sessions
    first_day = first_day_needed(day or today)
    history = History(athlete, today, sessions, _unread_days(assessment.history, evidence, first_day, sessions))
    line = timeline(history, evidence.events, assessment.timeline.portrait)

    whole_span = _days_of(span, day, line, first_day)
    days = Days(whole_span.first, min(whole_span.last, today))
    then = as_it_was(line, days, past.logbook)
    runs = executions(then, days)
    told = [one for one in runs if span is Span.SESSION or (span is Span.WEEK and stands_out(one))]
    over_time = trend(past.logbook, days.last, charted_distance_m(assessment, runs))
    volume = volumes(line, days)
    done = totals(history, days)
    reasons = [
        *(f"You were {describe_absence(event)}." for event in absences(line.marked, days)),
        *_gaps(done),
        *dict.fromkeys(cause for one in told for cause in causes(one, then)),
        *_unusual_wellness(evidence.wellness, days),
        *_remembered(past.memory, days),
    ]
    return Review(
        span=span,
        days=days,
        expected=_expected(line, volume),
        observed=_observed(line, volume, done),
        reasons=reasons or [_no_reason(volume, told)],
        changes=_changes(assessment, volume, told if span is Span.SESSION else ()),
        assessment=assessment,
        timeline=line,
        wellness=evidence.wellness,
        runs=told,
        results=block_results(runs, then, over_time) if span is Span.BLOCK else list(races_and_bests(runs, then)),
        easy_share=easy_share(then, days),
        trend=over_time,
        has_reasons=bool(reasons),
    )


def volumes(line: Timeline, days: Days) -> Volumes:
    done = totals(line.history, days)
    done_m = None
    if done.runs is not None and days.first <= line.history.today:
        done_m = line.sizing.size_m(Amount(done.distance_m or 0), done.moving_s)
    workouts = _planned(line, days)
    runs = [line.as_run(workout) for workout in workouts]
    sized = [run for run in runs if not _is_an_untimed_race(run)]
    planned_m = sum(run.distance_m for run in sized) if runs else None
    is_plan_partial = len(sized) < len(runs) or any(run.at_least for run in runs)
    return Volumes(days, done_m, planned_m, done.at_least, is_plan_partial)


def _is_an_untimed_race(run: Run) -> bool:
    """In a plan by time, its hours would be a guess from the pace of training."""
    return run.kind is Kind.RACE and run.estimated and bool(run.amount.distance_m) and not run.amount.timed_s


def _unread_days(recent: History, past: Evidence, first_day: date, sessions: Sequence[Session]) -> frozenset[date]:
    """The assessment has the last word on its own weeks. Before them, a source counts if it mattered then or now."""
    athlete, today = recent.athlete, recent.today
    unread = past.unread_days(athlete, first_day, today, sessions)
    unread |= past.unread_days(athlete, first_day, today, recent.sessions)
    assessed = recent_days(athlete, today)
    return recent.unread_days | {day for day in unread if day not in assessed}


def _days_of(span: Span, day: date | None, line: Timeline, first_day: date) -> Days:
    history = line.history
    if span is Span.WEEK:
        return Days.week(history.athlete.week_start(day or history.today - WEEK))
    if span is Span.BLOCK:
        return _block(history, line.events, day or history.today)
    if day is None:
        runs = history.runs(Days(first_day, history.today))
        if not runs:
            raise InputError("No run is stored for the last months. Name a day, or run `stridewatch sync`.")
        day = runs[-1].day
    return Days(day, day)


def _block(history: History, events: Sequence[Event], last: date) -> Days:
    """A block begins in the week after the A race before it."""
    race_days = sorted(event.day for event in events if event.category == RACE_A and event.day <= last)
    if race_days and last - race_days[-1] <= JUST_RACED:
        last = race_days.pop()
    eve = max([last - LONGEST_BLOCK, *race_days])
    return Days(history.athlete.week_start(eve + WEEK), last)


def _planned(line: Timeline, days: Days) -> list[Workout]:
    """The timeline's own workouts go back only as far as the baseline does."""
    run_sports = line.history.athlete.run_sports
    read = (planned_run(event, run_sports) for event in line.events if event.day in days)
    return [workout for workout in read if workout]


def _expected(line: Timeline, volume: Volumes) -> str:
    if volume.planned_m is None:
        return "No run was planned."
    hedge = "at least " if volume.is_plan_partial else ""
    planned = f"{capitalised(hedge + line.measure.distance(volume.planned_m))} planned."
    if len(volume.days) > 1:
        return planned if volume.planned_m else "No length is planned."
    names = listed(f'"{whole_name(workout.event.name, "A run")}"' for workout in _planned(line, volume.days))
    return f"{names}: {planned}" if volume.planned_m else f"{names}, with no planned length."


def _observed(line: Timeline, volume: Volumes, done: Totals) -> str:
    if volume.done_m is None:
        return "Those days have not been read."
    if volume.at_least and not done.runs:
        return "No run could be read, and there may have been some."
    hedge = "At least " if volume.at_least else ""
    figures = [f"{hedge}{line.measure.distance(volume.done_m)} in {count(round(done.runs or 0), 'run')}"]
    if done.distance_m and done.moving_s:
        units = line.history.athlete.units
        other_measure = units.distance(done.distance_m) if line.sizing.by_time else duration(done.moving_s)
        figures.append(f"{other_measure} at {units.pace(1000 * done.moving_s / done.distance_m)}")
    if volume.share_done is not None:
        figures.append(f"{percent(volume.share_done)} of the plan")
    return ", ".join(figures) + "."


def _gaps(done: Totals) -> Iterator[str]:
    if done.unread:
        yield f"{count(done.unread, 'activity', 'activities')} could not be read."
    if done.unread_days:
        yield f"{count(done.unread_days, 'day')} could not be read."


def _unusual_wellness(wellness: Sequence[Wellness], days: Days) -> Iterator[str]:
    """These went together with the training. None is claimed as its cause."""
    for metric in METRICS:
        values = [value for _, value in readings(metric, wellness, days)]
        usual = usual_range(metric, wellness, days.first + WEEK - DAY)
        if not (values and usual):
            continue
        mean = sum(values) / len(values)
        if metric.worse * (mean - usual.mean) > usual.spread:
            yield f"{capitalised(metric.name)} was {metric.show(mean)}, against your usual {metric.show(usual.mean)}."


def _remembered(memory: Memory, days: Days) -> Iterator[str]:
    said = [memo for memo in memory.memos if memo.topic in (Topic.SYMPTOM, Topic.TEXT) and memo.text]
    said = [memo for memo in said if memo.day in days and not memo.text.lower().startswith("apply")]
    for memo in said[-MOST_QUOTES:]:
        yield f'On {short_date(memo.day)} you said: "{memo.text[:LONGEST_QUOTE]}"'
    for memo in memory.on(Topic.PATTERN):
        if memo.state == "supported":
            yield memo.text


def _no_reason(volume: Volumes, runs: Sequence[Execution]) -> str:
    least, most = ON_TRACK_SHARES
    if any(one.outcome not in (Outcome.AS_PLANNED, Outcome.UNKNOWN) for one in runs):
        return "The data shows none."
    if volume.share_done is None:
        return "There is no planned distance to hold it against."
    if least <= volume.share_done <= most:
        return "There is nothing to explain."
    return "The data shows none."


def _changes(assessment: Assessment, volume: Volumes, runs: Sequence[Execution]) -> str:
    step = next_step(assessment, in_private=True)
    verdict = assessment.verdict
    has_its_own_step = verdict.health.is_open or any(one.code in ABOUT_WHAT_WAS_RUN for one in verdict.warnings)
    lesson = next((_LESSONS[one.outcome] for one in runs if one.outcome in _LESSONS), None)
    if lesson and not has_its_own_step:
        return f"{lesson} {verdict.easing}" if verdict.easing else lesson
    if step.startswith("Look at") and (findings := worth_saying(verdict.warnings, assessment.history.today)):
        step = f"In the plan ahead, {findings[0].summary}. {step}"
    least, _ = ON_TRACK_SHARES
    if volume.share_done is not None and volume.share_done < least:
        return f"What was missed is not caught up. {step}"
    return step
