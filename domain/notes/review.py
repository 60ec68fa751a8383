"""A finished week in a few sentences."""

from dataclasses import dataclass
from datetime import date

from stridewatch.domain.baseline import Totals, four_week_mean, totals
from stridewatch.domain.checks.timeline import Timeline, as_entry
from stridewatch.domain.days import WEEK, Days
from stridewatch.domain.health import absences, describe_absence
from stridewatch.domain.history import History
from stridewatch.domain.units import Units
from stridewatch.domain.wording import count, date_range, duration, listed, percent

ON_TRACK = (0.8, 1.2)  # of the planned distance; a convention


@dataclass(frozen=True, slots=True)
class Review:
    title: str
    text: str
    as_planned: bool  # all of it was read, and it came close to the plan


def review(line: Timeline, week_start: date) -> Review | None:
    """Of the week that starts on that day. None if nothing of it could be read."""
    history, days, units = line.history, Days.week(week_start), line.history.athlete.units
    week = totals(history, days)
    if week.runs is None:
        return None
    done_m, away = week.distance_m or 0, absences(line.events, days)
    planned = [as_entry(workout, history) for workout in line.planned(days)]
    planned_m = 0 if any(entry.at_least for entry in planned) else sum(entry.distance_m for entry in planned)
    hedge = "about " if any(entry.estimated for entry in planned) else ""

    sentences: list[str | None] = [_what_was_run(history, days, week)]
    if away:
        sentences.append(f"You were {listed(map(describe_absence, away))}.")
    elif planned_m:
        sentences.append(f"The plan had {hedge}{units.rounded(planned_m)}.")
    sentences += [_against_baseline(history, week), _load(week), _copies(history, days)]

    if week.at_least:
        title = f"at least {units.distance(done_m)}" if done_m else "not readable"
    elif planned_m and not away:
        title = f"{units.number(done_m)} of {units.rounded(planned_m)}"
    else:
        title = units.distance(done_m) if week.runs else "no runs"
    as_planned = bool(planned_m) and not (week.at_least or away) and ON_TRACK[0] <= done_m / planned_m <= ON_TRACK[1]
    return Review(f"Last week: {title}", " ".join(filter(None, sentences)), as_planned)


def _what_was_run(history: History, days: Days, week: Totals) -> str:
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

    figures = [count(len(runs), "run")]
    if week.moving_s:
        figures.append(("at least " if any(run.moving_s is None for run in runs) else "") + duration(week.moving_s))
    if week.climb_m:
        hedge = "at least " if any(run.climb_m is None for run in runs) else ""
        figures.append(f"{hedge}{units.climb(week.climb_m)} of climb")
    if len(runs) > 1 and week.distance_m:
        figures.append(f"longest {units.distance(max(run.distance_m or 0 for run in runs))}")
    distance = ("at least " if gaps else "") + units.distance(week.distance_m or 0)
    return f"{date_range(days)}: {'; '.join([distance, *gaps])}. {', '.join(figures)}."


def _against_baseline(history: History, week: Totals) -> str | None:
    units = history.athlete.units
    yardsticks = {
        "the week before": totals(history, Days.week(week.start - WEEK)),
        "your 4-week average": four_week_mean(history, week.start + WEEK),
    }
    phrases = [_compared(week, other, name, units) for name, other in yardsticks.items() if other.distance_m]
    text = "; ".join(phrases)
    return f"{text[0].upper()}{text[1:]}." if text else None


def _compared(week: Totals, other: Totals, name: str, units: Units) -> str:
    figure = ("at least " if other.at_least else "") + units.distance(other.distance_m or 0)
    if week.at_least or other.at_least or not week.distance_m or not other.distance_m:
        return f"{name}: {figure}"  # a change between lower bounds could have either sign
    change = week.distance_m / other.distance_m - 1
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
