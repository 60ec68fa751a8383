"""The calendar as weeks: what was done, then what is still planned."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import median

from stridewatch.domain.days import WEEK, Days
from stridewatch.domain.event import RACES, WORKOUT, Event
from stridewatch.domain.evidence import WINDOW_WEEKS
from stridewatch.domain.health import absences
from stridewatch.domain.history import History
from stridewatch.domain.plan.kind import Kind
from stridewatch.domain.plan.title import read_title
from stridewatch.domain.plan.week import Run, Week
from stridewatch.domain.plan.workout import Workout, planned_run
from stridewatch.domain.session import Session

# Conventions. Where no word says so, a week's longest run is a long run from here on.
UNNAMED_LONG_RUN_M = 18_000
DONE_FROM_SHARE = 0.5  # a run of half a workout's distance, on its day, is that workout


@dataclass(frozen=True)
class Timeline:
    history: History
    events: Sequence[Event]
    workouts: Sequence[Workout]  # every planned run, past ones too, by day
    still_to_run: Sequence[Workout]
    weeks: Sequence[Week]  # numbered from this week: six complete ones, 0 for the running one, and those ahead

    @property
    def past(self) -> Sequence[Week]:
        return self.weeks[:WINDOW_WEEKS]

    @property
    def ahead(self) -> Sequence[Week]:
        """The weeks that can still change."""
        return self.weeks[WINDOW_WEEKS:]

    @property
    def is_blind(self) -> bool:
        """None of the latest weeks could be read, so there is nothing to judge a plan by."""
        return all(week.partial for week in self.past[-3:])

    def index_of(self, day: date) -> int:
        return WINDOW_WEEKS + (day - self.history.this_week).days // 7

    def planned(self, days: Days) -> list[Workout]:
        return [workout for workout in self.workouts if workout.day in days]


def days_of(week: Week) -> Days:
    assert week.start, "weeks of a timeline are dated"
    return Days.week(week.start)


def timeline(history: History, events: Sequence[Event]) -> Timeline:
    first_day = history.this_week - WINDOW_WEEKS * WEEK
    read = (planned_run(event, history.athlete.run_sports) for event in events if event.day >= first_day)
    workouts = _each_race_once(sorted((w for w in read if w), key=lambda workout: (workout.day, workout.event.id)))
    done_as = _pair(history.runs(Days(first_day, history.today).padded(1)), workouts, history)
    done_ids = {workout.event.id for workout in done_as.values() if workout}
    open_workouts = [workout for workout in workouts if workout.event.id not in done_ids]
    still_to_run = [workout for workout in open_workouts if workout.day >= history.today]

    entries = [_done(session, workout) for session, workout in done_as.items()]
    entries += [as_entry(workout, history) for workout in (*_perhaps_done(open_workouts, history), *still_to_run)]
    by_week = defaultdict(list)
    for entry in entries:
        by_week[history.athlete.week_start(entry.day)].append(entry)
    race_weeks = {history.athlete.week_start(workout.day) for workout in workouts if workout.is_goal_race}
    last_number = max(0, (max(by_week, default=first_day) - history.this_week).days // 7)

    weeks = []
    for number in range(-WINDOW_WEEKS, last_number + 1):
        start = history.this_week + number * WEEK
        weeks.append(Week(number, _runs(by_week[start], start), start, is_race_week=start in race_weeks))
    line = Timeline(history, events, workouts, still_to_run, weeks)
    return replace(line, weeks=[replace(week, partial=_is_partial(week, line)) for week in weeks])


@dataclass(frozen=True, slots=True)
class Entry:
    """A run on a date, before its week decides whether it is the long one."""

    day: date
    kind: Kind | None
    distance_m: float
    estimated: bool = False
    at_least: bool = False
    is_goal_race: bool = False
    done: bool = False


def as_entry(workout: Workout, history: History) -> Entry:
    amount, pace = workout.amount, history.usual_pace_s_per_km
    from_time_m = 1000 * amount.timed_s / pace if pace else 0
    return Entry(
        workout.day,
        workout.kind,
        amount.distance_m + from_time_m,
        estimated=bool(from_time_m),
        at_least=amount.at_least or bool(amount.timed_s and not pace),
        is_goal_race=workout.is_goal_race,
    )


def _done(session: Session, workout: Workout | None) -> Entry:
    named = read_title(session.name).kind
    kind = (workout.kind if workout else None) or (named if named and named.is_run else None)
    return Entry(
        session.day,
        Kind.RACE if session.is_race else kind,
        session.distance_m or 0,
        at_least=session.distance_m is None,
        is_goal_race=bool(workout and workout.is_goal_race),
        done=True,
    )


def _runs(entries: list[Entry], start: date) -> tuple[Run, ...]:
    longest = max(entries, key=lambda entry: entry.distance_m, default=None)
    return tuple(
        Run(
            (entry.day - start).days,
            entry.kind or (Kind.LONG if entry is longest and entry.distance_m >= UNNAMED_LONG_RUN_M else Kind.EASY),
            round(entry.distance_m),
            entry.estimated,
            entry.at_least,
            entry.is_goal_race,
            entry.done,
        )
        for entry in sorted(entries, key=lambda entry: entry.day)
    )


def _each_race_once(workouts: list[Workout]) -> list[Workout]:
    """Plans often hold the race as a workout too, beside the race's own entry."""
    races = {workout.day: workout for workout in workouts if workout.event.category in RACES}
    kept = []
    for workout in workouts:
        race = races.get(workout.day)
        if race and workout.event.category == WORKOUT:
            race_m = race.amount.distance_m
            if workout.kind is Kind.RACE or (race_m and workout.amount.distance_m >= 0.9 * race_m):
                if not race_m:
                    races[workout.day] = replace(race, amount=workout.amount)
                continue
        kept.append(workout)
    return [races[w.day] if w.day in races and races[w.day].event is w.event else w for w in kept]


def _pair(runs: Sequence[Session], workouts: Sequence[Workout], history: History) -> dict[Session, Workout | None]:
    """Each run with the workout that it fulfilled: the provider's pairing, or else the nearest of its day."""
    unpaired = {workout.event.id: workout for workout in workouts}
    done_as = {run: unpaired.pop(run.paired_event_id or "", None) for run in runs}
    by_day = defaultdict(list)
    for workout in unpaired.values():
        by_day[workout.day].append(workout)
    for run in sorted((run for run in runs if not done_as[run]), key=lambda run: -(run.distance_m or 0)):
        fits = [
            (abs((run.distance_m or 0) - planned_m), index)
            for index, workout in enumerate(by_day[run.day])
            for planned_m in [as_entry(workout, history).distance_m]
            if run.distance_m is None or workout.is_goal_race or run.distance_m >= DONE_FROM_SHARE * planned_m
        ]
        if fits:
            done_as[run] = by_day[run.day].pop(min(fits)[1])
    return done_as


def _perhaps_done(workouts: Iterable[Workout], history: History) -> list[Workout]:
    """This week's workouts on days that could not be read. Dropping them would make a risky week look safe."""
    so_far = Days.before(history.today, (history.today - history.this_week).days)
    hidden_days = history.unread_days | {session.day for session in history.unread_runs(so_far)}
    return [workout for workout in workouts if workout.day in so_far and workout.day in hidden_days]


def _is_partial(week: Week, line: Timeline) -> bool:
    days, history = days_of(week), line.history
    if week.number < 0:
        return history.count_unread_days(days) == 7 and not week.runs
    planned = [workout for workout in line.planned(days) if workout.event.category == WORKOUT]
    if not planned:
        away = absences(line.events, days)
        return sum(any(day in absence.days for absence in away) for day in days) < 4
    if week.is_race_week:
        return False
    trained = [past for past in line.past if past.runs]
    usual_runs = median(len(past.run_days) for past in trained) if trained else 0
    usual_m = median(past.training_m for past in trained) if trained else 0
    runs = len(week.run_days)
    calendar_ends_in_it = planned[-1] is line.workouts[-1] and max(week.run_days, default=0) < 5
    return (runs < usual_runs / 2 and week.distance_m < 0.7 * usual_m) or (calendar_ends_in_it and runs < usual_runs)
