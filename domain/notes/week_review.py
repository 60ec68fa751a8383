"""A finished week in a few sentences."""

from dataclasses import dataclass
from datetime import date

from stridewatch.domain.assessment.checks.compliance import ON_TRACK
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.units import nominal_m
from stridewatch.domain.core.wording import capital, count, date_range, duration, listed, percent
from stridewatch.domain.training.absence import absences, describe_absence
from stridewatch.domain.training.baseline import Totals, four_week_mean, totals
from stridewatch.domain.training.history import History
from stridewatch.domain.workout.amount import Amount


@dataclass(frozen=True, slots=True)
class Review:
    title: str
    figures: str  # the opening of the text: what was run
    text: str
    as_planned: bool  # all of it was read, and it came close to the plan


def review(line: Timeline, week_start: date, lenient: bool = False) -> Review | None:
    """Of the week that starts on that day. None if nothing of it could be read. `lenient` names no missed run."""
    history, days = line.history, Days.week(week_start)
    week = totals(history, days)
    if week.runs is None:
        return None
    measure, away = line.measure, absences(line.marked, days)
    done_m = nominal_m(week.moving_s or 0) if line.sizing.by_time else week.distance_m or 0
    planned = [line.as_run(workout) for workout in line.planned(days)]
    # A race is no measure of a training week, and its time was never planned.
    has_raced = any(w.is_goal_race and w.event.id in line.done_as for w in line.planned(days))
    planned_m = 0 if has_raced or any(run.at_least for run in planned) else sum(run.distance_m for run in planned)

    figures = _what_was_run(history, days, week, line.sizing.by_time)
    sentences: list[str | None] = [figures]
    if away:
        sentences.append(f"You were {listed(map(describe_absence, away))}.")
    elif planned and not lenient:
        hedge = "about " if any(run.estimated for run in planned) else ""
        sentences.append(_against_plan(line, days, f"{hedge}{measure.rounded(planned_m)}" if planned_m else ""))
    sentences += [
        "That includes your race." if has_raced else _against_baseline(line, week),
        _load(week),
        _copies(history, days),
    ]

    if week.at_least:
        title = f"at least {measure.distance(done_m)}" if done_m else "not readable"
    elif planned_m and not (away or lenient):
        title = f"{measure.number(done_m)} of {measure.rounded(planned_m)}"
    else:
        title = measure.distance(done_m) if week.runs else "no runs"
    as_planned = bool(planned_m) and not (week.at_least or away) and ON_TRACK[0] <= done_m / planned_m <= ON_TRACK[1]
    return Review(f"Last week: {title}", figures, " ".join(filter(None, sentences)), as_planned)


def _against_plan(line: Timeline, days: Days, volume: str) -> str:
    planned, missed = len(line.planned(days)), line.missed(days)
    not_run = sum(workout.day in days for workout in line.not_run)
    if not_run > len(missed):
        return f"The plan had {volume or count(planned, 'run')}."  # what is unreadable may be them
    text = f"You did {planned - not_run} of {count(planned, 'planned run')}{f' ({volume})' if volume else ''}."
    if 0 < len(missed) <= 2:
        names = listed(f"{workout.day:%a}" for workout in missed)
        text += f" {names} {'was' if len(missed) == 1 else 'were'} missed; no need to catch up."
    if any(session.sport == "Hike" for w in missed for session in line.history.during(Days(w.day, w.day))):
        text += " Your hike counts if you add Hike to the setting athlete.run_sports."
    return text


def _what_was_run(history: History, days: Days, week: Totals, by_time: bool) -> str:
    units, runs = history.athlete.units, history.runs(days)
    gaps = []
    if unread := len(history.unread_runs(days)):
        gaps.append(f"{count(unread, 'activity', 'activities')} unreadable")
    if week.unread_days:
        gaps.append(f"{count(week.unread_days, 'day')} not read")
    if unmeasured := sum(run.distance_m is None for run in runs):
        gaps.append(f"{count(unmeasured, 'run')} without a distance")
    if not runs:
        return f"{date_range(days)}: {'; '.join(['no readable runs', *gaps]) if gaps else 'no runs'}."

    distance = ("at least " if gaps else "") + units.distance(week.distance_m or 0)
    time = ("at least " if gaps or any(run.moving_s is None for run in runs) else "") + duration(week.moving_s or 0)
    figures = [count(len(runs), "run"), *([time] if week.moving_s and not by_time else [])]
    if week.climb_m:
        hedge = "at least " if any(run.climb_m is None for run in runs) else ""
        figures.append(f"{hedge}{units.climb(week.climb_m)} of climb")
    if by_time:
        figures.append(distance)
    elif len(runs) > 1 and week.distance_m:
        figures.append(f"longest {units.distance(max(run.distance_m or 0 for run in runs))}")
    return f"{date_range(days)}: {'; '.join([time if by_time else distance, *gaps])}. {', '.join(figures)}."


def _against_baseline(line: Timeline, week: Totals) -> str | None:
    yardsticks = {
        "the week before": totals(line.history, Days.week(week.start - WEEK)),
        "your 4-week average": four_week_mean(line.history, week.start + WEEK),
    }
    text = "; ".join(_compared(week, other, name, line) for name, other in yardsticks.items() if other.distance_m)
    return f"{capital(text)}." if text else None


def _compared(week: Totals, other: Totals, name: str, line: Timeline) -> str:
    week_m, other_m = (line.sizing.size_m(Amount(one.distance_m or 0), one.moving_s) for one in (week, other))
    figure = ("at least " if other.at_least else "") + line.measure.distance(other_m)
    if week.at_least or other.at_least or not week_m:
        return f"{name}: {figure}"  # a change between lower bounds could have either sign
    change = week_m / other_m - 1
    direction = "level with" if abs(change) < 0.005 else f"{'up' if change > 0 else 'down'} {percent(abs(change))} on"
    return f"{direction} {name} ({figure})"


def _load(week: Totals) -> str | None:
    if not week.load:
        return None
    unscored = f" plus {count(week.unscored, 'unscored session')}" if week.unscored else ""
    return f"Load, all sports: {'at least ' if week.unread or week.unread_days else ''}{week.load:.0f}{unscored}."


def _copies(history: History, days: Days) -> str | None:
    """Explains why Intervals.icu shows more. A copy at another provider is no surprise, and goes unsaid."""
    doubled = [
        run.day
        for run in history.runs(days)
        if len({ref.partition(":")[0] for ref in run.recordings}) < len(run.recordings)
    ]
    weekdays = list(dict.fromkeys(f"{day:%a}" for day in doubled))
    if not weekdays:
        return None
    return f"{listed(weekdays)} {'was' if len(weekdays) == 1 else 'were'} recorded twice; counted once."
