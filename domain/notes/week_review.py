"""The review sums up a finished week in a few sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.ability.measures import pulse
from stridewatch.domain.assessment.checks.around_races import recovery_on
from stridewatch.domain.assessment.checks.compliance import ON_TRACK_SHARES
from stridewatch.domain.assessment.executions import easy_share, executions
from stridewatch.domain.assessment.highlights import key_session_in_words, races_and_bests
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.units import Measure, nominal_m
from stridewatch.domain.core.wording import count, date_range, duration, listed, paragraphs, percent
from stridewatch.domain.plan.week import Run
from stridewatch.domain.training.absence import absences, describe_absence
from stridewatch.domain.training.baseline import Totals, four_week_mean, totals
from stridewatch.domain.training.history import History
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.amount import Amount

MOST_MISSED_NAMED = 2  # more missed runs than this are only counted
STANDS_OUT_FROM = 0.1  # a smaller change from the weeks before goes unsaid
EASY_SHARE_STEP_PCT = 5


@dataclass(frozen=True, slots=True)
class WeekReview:
    title: str
    figures: str  # the opening of the text: what was run
    totals: str  # the figures, and what stands out in them
    results: str  # races and best efforts
    key_session: str | None
    as_planned: bool  # all of it was read, and it came close to the plan

    @property
    def text(self) -> str:
        return paragraphs(self.totals, self.results, self.key_session)


def week_review(timeline: Timeline, week_start: date, lenient: bool = False) -> WeekReview | None:
    """Reviews the week that starts on that day, unless none of it could be read. `lenient` names no missed run."""
    history = timeline.history
    days = Days.week(week_start)
    week = totals(history, days)
    if week.runs is None:
        return None
    away = absences(timeline.marked, days)
    lenient = lenient or timeline.was_unwell(days)
    workouts = timeline.planned(days)
    planned = [timeline.as_run(workout) for workout in workouts]
    has_raced = any(workout.is_goal_race and workout.event.id in timeline.done_as for workout in workouts)
    # A race is no measure of a training week, and its time was never planned.
    planned_m = 0 if has_raced or not timeline.had_a_plan(days) else _known_total_m(planned)
    done_m = _done_m(week, timeline.sizing.by_time)

    figures = _what_was_run(history, days, week, timeline.sizing.by_time)
    sentences: list[str | None] = [figures]
    if away:
        sentences.append(f"You were {listed(map(describe_absence, away))}.")
    elif planned and not (lenient or has_raced) and not _went_as_planned(timeline, days, done_m, planned_m):
        sentences.append(_against_plan(timeline, days, _planned_volume(planned, planned_m, timeline.measure)))
    if not has_raced:
        sentences += [_against_baseline(timeline, week), _easy_share(timeline, days)]
    sentences.append(_recorded_twice(history, days))

    found = executions(timeline, days)
    held_to_m = 0 if away or lenient else planned_m
    return WeekReview(
        title=f"Last week: {_headline(week, done_m, held_to_m, timeline.measure)}",
        figures=figures,
        totals=" ".join(sentence for sentence in sentences if sentence),
        results=" ".join(races_and_bests(found, timeline)),
        key_session=None if lenient else key_session_in_words(found, history.athlete.units),
        as_planned=not week.at_least and _is_on_track(done_m, held_to_m),
    )


def _went_as_planned(timeline: Timeline, days: Days, done_m: float, planned_m: float) -> bool:
    """Where there was a plan, the title says that much."""
    is_unremarkable = _is_on_track(done_m, planned_m) or not timeline.had_a_plan(days)
    return is_unremarkable and not any(workout.day in days for workout in timeline.not_run)


def _known_total_m(planned: Sequence[Run]) -> float:
    """Returns 0 if the length of any run is not fully known."""
    if any(run.at_least for run in planned):
        return 0
    return sum(run.distance_m for run in planned)


def _done_m(week: Totals, by_time: bool) -> float:
    if by_time:
        return nominal_m(week.moving_s or 0)
    return week.distance_m or 0


def _is_on_track(done_m: float, planned_m: float) -> bool:
    if not planned_m:
        return False
    lowest, highest = ON_TRACK_SHARES
    return lowest <= done_m / planned_m <= highest


def _headline(week: Totals, done_m: float, planned_m: float, measure: Measure) -> str:
    if week.at_least:
        return f"at least {measure.distance(done_m)}" if done_m else "not readable"
    if planned_m:
        return f"{measure.number(done_m)} of {measure.rounded(planned_m)}"
    return measure.distance(done_m) if week.runs else "no runs"


def _hedged(figure: str, is_lower_bound: bool) -> str:
    return f"at least {figure}" if is_lower_bound else figure


def _planned_volume(planned: Sequence[Run], planned_m: float, measure: Measure) -> str | None:
    if not planned_m:
        return None
    volume = measure.rounded(planned_m)
    return f"about {volume}" if any(run.estimated for run in planned) else volume


def _against_plan(timeline: Timeline, days: Days, volume: str | None) -> str:
    planned = len(timeline.planned(days))
    not_run = len([workout for workout in timeline.not_run if workout.day in days])
    missed = timeline.missed(days)
    if not_run > len(missed):
        # The runs that were not found may lie in what could not be read.
        return f"The plan had {volume or count(planned, 'run')}."

    in_all = f" ({volume})" if volume else ""
    text = f"You did {planned - not_run} of {count(planned, 'planned run')}{in_all}."
    if 0 < len(missed) <= MOST_MISSED_NAMED:
        weekdays = [f"{workout.day:%a}" for workout in missed]
        text += f" {_days_were(weekdays)} missed; no need to catch up."
    if timeline.history.athlete.means.has_commands and any(_has_hiked(timeline.history, one.day) for one in missed):
        text += " Your hike counts if you add Hike to the setting athlete.run_sports."
    return text


def _has_hiked(history: History, day: date) -> bool:
    return any(session.sport == "Hike" for session in history.during(Days(day, day)))


def _days_were(weekdays: Sequence[str]) -> str:
    """Begins a sentence, as in "Tue was" or "Tue and Thu were"."""
    verb = "was" if len(weekdays) == 1 else "were"
    return f"{listed(weekdays)} {verb}"


def _what_was_run(history: History, days: Days, week: Totals, by_time: bool) -> str:
    units = history.athlete.units
    runs = history.runs(days)
    gaps = _gaps(history, days, week)
    if not runs:
        total = "no readable runs" if gaps else "no runs"
        return f"{date_range(days)}: {'; '.join([total, *gaps])}."

    lacks_a_time = any(run.moving_s is None for run in runs)
    lacks_a_climb = any(run.climb_m is None for run in runs)
    distance = _hedged(units.distance(week.distance_m or 0), bool(gaps))
    time = _hedged(duration(week.moving_s), bool(gaps) or lacks_a_time) if week.moving_s else "time unknown"

    details = [count(len(runs), "run")]
    if week.moving_s and not by_time:
        details.append(time)
    if week.climb_m:
        details.append(_hedged(f"{units.climb(week.climb_m)} of climb", lacks_a_climb))
    if by_time:
        details.append(distance)
    elif len(runs) > 1 and week.distance_m:
        longest_m = max(run.distance_m or 0 for run in runs)
        details.append(f"longest {units.distance(longest_m)}")

    total = time if by_time else distance
    return f"{date_range(days)}: {'; '.join([total, *gaps])}. {', '.join(details)}."


def _gaps(history: History, days: Days, week: Totals) -> list[str]:
    """Names what is missing from the week's totals."""
    gaps = []
    if unread := history.unread_runs(days):
        gaps.append(f"{count(len(unread), 'activity', 'activities')} unreadable")
    if week.unread_days:
        gaps.append(f"{count(week.unread_days, 'day')} not read")
    if unmeasured := [run for run in history.runs(days) if run.distance_m is None]:
        gaps.append(f"{count(len(unmeasured), 'run')} without a distance")
    return gaps


def _against_baseline(timeline: Timeline, week: Totals) -> str | None:
    days = Days.week(week.start)
    begins_later = not timeline.history.runs(Days(date.min, week.start - 3 * WEEK - DAY))
    if (
        begins_later
        or recovery_on(days.first, timeline)
        or timeline.weeks[timeline.index_of(week.start)].follows_a_race
    ):
        return None
    usual = four_week_mean(timeline.history, week.start)
    week_m = timeline.sizing.size_m(Amount(week.distance_m or 0), week.moving_s)
    usual_m = timeline.sizing.size_m(Amount(usual.distance_m or 0), usual.moving_s)
    if week.at_least or usual.at_least or not (week_m and usual_m):
        return None  # a change between lower bounds could have either sign
    change = week_m / usual_m - 1
    if abs(change) < STANDS_OUT_FROM:
        return None
    direction = "Up" if change > 0 else "Down"
    return f"{direction} {percent(abs(change))} on the average of the 4 weeks before ({timeline.measure.distance(usual_m)})."


def _easy_share(timeline: Timeline, days: Days) -> str | None:
    """Pace alone cannot show that a week was easy."""
    share = easy_share(timeline, days)
    if share is None or not any(pulse(run) or (run.laps and not run.heart_rate) for run in timeline.history.runs(days)):
        return None
    return f"Easy: {EASY_SHARE_STEP_PCT * round(100 * share / EASY_SHARE_STEP_PCT)}% of the time."


def _recorded_twice(history: History, days: Days) -> str | None:
    """Explains why Intervals.icu shows more. A copy at another provider is no surprise, and goes unsaid."""
    doubled = [run for run in history.runs(days) if _is_twice_at_one_provider(run)]
    weekdays = list(dict.fromkeys(f"{run.day:%a}" for run in doubled))
    if not weekdays:
        return None
    return f"{_days_were(weekdays)} recorded twice; counted once."


def _is_twice_at_one_provider(run: Session) -> bool:
    providers = {ref.partition(":")[0] for ref in run.recordings}
    return len(providers) < len(run.recordings)
