"""The calendar as weeks: what was done, then what is still planned."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from statistics import median

from stridewatch.domain.assessment.pairing import pair
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.units import Measure
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M, Sizing
from stridewatch.domain.plan.week import Run, Week
from stridewatch.domain.training.absence import absences
from stridewatch.domain.training.athlete import PlanBy
from stridewatch.domain.training.event import ABSENCES, RACES, WORKOUT, Event
from stridewatch.domain.training.evidence import WINDOW_WEEKS
from stridewatch.domain.training.history import History
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout, planned_run
from stridewatch.domain.workout.title import read_title

MISSED_BELOW = 0.5  # of a week's plan; a convention


@dataclass(frozen=True)
class Timeline:
    history: History
    events: Sequence[Event]
    sizing: Sizing
    workouts: Sequence[Workout]  # every planned run, past ones too, by day
    still_to_run: Sequence[Workout]
    not_run: Sequence[Workout]  # past ones that no readable run fulfilled
    done_as: Mapping[str, Session]  # by the id of its workout
    weeks: Sequence[Week]  # numbered from this week: six complete ones, 0 for the running one, and those ahead

    @property
    def past(self) -> Sequence[Week]:
        return self.weeks[:WINDOW_WEEKS]

    @property
    def ahead(self) -> Sequence[Week]:
        """The weeks that can still change."""
        return self.weeks[WINDOW_WEEKS:]

    @property
    def measure(self) -> Measure:
        return self.sizing.measure(self.history.athlete.units)

    @property
    def is_blind(self) -> bool:
        """None of the latest weeks could be read, so there is nothing to judge a plan by."""
        return all(week.partial for week in self.past[-3:])

    def index_of(self, day: date) -> int:
        return WINDOW_WEEKS + (day - self.history.this_week).days // 7

    @cached_property
    def _workout_days(self) -> list[date]:
        return [workout.day for workout in self.workouts]

    @cached_property
    def marked(self) -> list[Event]:
        """Illness, injury and holidays."""
        return [event for event in self.events if event.category in ABSENCES]

    @cached_property
    def hidden_weeks(self) -> set[date]:
        """Those from this one on with something that a coach has hidden, of which no note may speak."""
        weeks = {self.history.athlete.week_start(event.day) for event in self.events if event.is_hidden}
        return {week for week in weeks if week >= self.history.this_week}

    def planned(self, days: Days) -> Sequence[Workout]:
        return days.of(self.workouts, self._workout_days)

    def as_run(self, workout: Workout) -> Run:
        # Without a pace of the athlete's own, a time says too little about a distance.
        unconvertible = workout.amount.timed_s and not (self.sizing.pace_s_per_km or self.sizing.by_time)
        amount = Amount(workout.amount.distance_m, at_least=True) if unconvertible else workout.amount
        return self.sizing.run(
            (workout.day - self.history.athlete.week_start(workout.day)).days,
            workout.kind or Kind.EASY,
            amount,
            None if workout.implausible else workout.event.moving_s,
            workout.climb_m,
            is_goal_race=workout.is_goal_race,
            ref=workout.event.id,
            title=workout.event.name,
        )

    def missed(self, days: Days) -> list[Workout]:
        """Those not run, where nothing unreadable could be them and no absence explains it."""
        history, away = self.history, absences(self.marked, days)
        if history.unread_runs(days.padded(1)) or history.count_unread_days(Days(days.first, history.today)):
            return []
        return [w for w in self.not_run if w.day in days and not any(w.day in absence.days for absence in away)]


def days_of(week: Week) -> Days:
    assert week.start, "weeks of a timeline are dated"
    return Days.week(week.start)


def timeline(history: History, events: Sequence[Event]) -> Timeline:
    athlete, today, first_day = history.athlete, history.today, history.this_week - WINDOW_WEEKS * WEEK
    read = (planned_run(event, athlete.run_sports) for event in events if event.day >= first_day)
    workouts = _each_race_once(sorted((w for w in read if w), key=lambda workout: (workout.day, workout.event.id)))
    sizing = Sizing(history.usual_pace_s_per_km, _is_by_time(workouts, history))
    sessions = history.runs(Days(first_day, today).padded(1))
    fulfilled = pair(sessions, workouts, sizing, today)
    done_as = {workout.event.id: sessions[index] for index, workout in fulfilled.items()}
    unfulfilled = [workout for workout in workouts if workout.event.id not in done_as]
    still_to_run, not_run = [w for w in unfulfilled if w.day >= today], [w for w in unfulfilled if w.day < today]
    line = Timeline(history, events, sizing, workouts, still_to_run, not_run, done_as, ())

    by_week = defaultdict(list)
    for index, session in enumerate(sessions):
        by_week[athlete.week_start(session.day)].append(_done(session, fulfilled.get(index), line))
    for workout in (*_perhaps_done(line), *still_to_run):
        run = replace(line.as_run(workout), done=True) if workout.day < today else line.as_run(workout)
        by_week[athlete.week_start(workout.day)].append((run, workout.kind is not None))
    race_weeks = {athlete.week_start(workout.day) for workout in workouts if workout.is_goal_race}
    last_number = max(0, (max(by_week, default=first_day) - history.this_week).days // 7)

    weeks = []
    for number in range(-WINDOW_WEEKS, last_number + 1):
        start = history.this_week + number * WEEK
        unread = len(history.unread_runs(Days.week(start))) if number <= 0 else 0
        first_open_day = max(0, min(7, (today - start).days))
        runs = _with_long_run(by_week[start])
        weeks.append(Week(number, runs, start, start in race_weeks, first_open_day=first_open_day, unread=unread))
    line = replace(line, weeks=weeks)
    trained = [week for week in line.past if week.runs]
    usual = (
        (median(len(week.run_days) for week in trained), median(week.training_m for week in trained))
        if trained
        else (0, 0)
    )
    marks = ((week, _is_partial(week, line, *usual), _is_missed(week, line)) for week in weeks)
    return replace(
        line,
        weeks=[replace(w, partial=partial, missed=missed) if partial or missed else w for w, partial, missed in marks],
    )


def _is_by_time(workouts: Sequence[Workout], history: History) -> bool:
    if history.athlete.plan_by:
        return history.athlete.plan_by is PlanBy.TIME
    amounts = [workout.amount for workout in workouts if workout.event.category == WORKOUT and workout.amount]
    # A clear majority, so that a mixed plan does not change its unit from week to week.
    return sum(not amount.distance_m for amount in amounts) > 0.75 * len(amounts)


def _done(session: Session, workout: Workout | None, line: Timeline) -> tuple[Run, bool]:
    """With whether anything names its kind."""
    named = read_title(session.name).kind
    kind = (workout.kind if workout else None) or (named if named and named.is_run else None)
    run = line.sizing.run(
        (session.day - line.history.athlete.week_start(session.day)).days,
        Kind.RACE if session.is_race else kind or Kind.EASY,
        Amount(session.distance_m or 0, at_least=session.distance_m is None),
        session.moving_s,
        session.climb_m,
        is_goal_race=bool(workout and workout.is_goal_race),
        done=True,
        ref=session.recordings[0],
    )
    return run, session.is_race or kind is not None


def _with_long_run(runs: list[tuple[Run, bool]]) -> tuple[Run, ...]:
    longest_m = max((run.distance_m for run, _ in runs), default=0)
    unnamed = next(
        (run for run, named in runs if not named and run.distance_m == longest_m >= UNNAMED_LONG_RUN_M), None
    )
    marked = (replace(run, kind=Kind.LONG) if run is unnamed else run for run, _ in runs)
    return tuple(sorted(marked, key=lambda run: run.day))


def _each_race_once(workouts: list[Workout]) -> list[Workout]:
    """Plans often hold the race as a workout too, beside the race's own entry."""
    races = {workout.day: workout for workout in workouts if workout.event.category in RACES}
    kept = []
    for workout in workouts:
        race = races.get(workout.day)
        if race and workout.event.category == WORKOUT:
            race_m, workout_m = race.amount.distance_m, workout.amount.distance_m
            if workout.kind is Kind.RACE or (race_m and workout_m >= 0.9 * race_m):
                if not race_m:
                    races[workout.day] = replace(race, amount=workout.amount)
                elif workout.kind is Kind.RACE and workout_m and abs(workout_m - race_m) > 0.1 * race_m:
                    races[workout.day] = replace(race, title_m=workout_m)
                continue
        kept.append(workout)
    return [races[w.day] if w.day in races and races[w.day].event is w.event else w for w in kept]


def _perhaps_done(line: Timeline) -> list[Workout]:
    """This week's workouts that may lie in what could not be read. Dropping them would make a risky week look safe."""
    history = line.history
    open_ones = [workout for workout in line.not_run if workout.day >= history.this_week]
    stub_days = [session.day for session in history.unread_runs(Days(history.this_week, history.today))]
    on_read_days = sorted(
        (workout for workout in open_ones if workout.day not in history.unread_days),
        key=lambda workout: (workout.day not in stub_days, -line.sizing.size_m(workout.amount)),
    )
    return [workout for workout in open_ones if workout.day in history.unread_days] + on_read_days[: len(stub_days)]


def _is_partial(week: Week, line: Timeline, usual_runs: float, usual_m: float) -> bool:
    days, history = days_of(week), line.history
    if week.number < 0:
        return not week.runs and (history.count_unread_days(days) == 7 or week.unread > 0)
    planned = [workout for workout in line.planned(days) if workout.event.category == WORKOUT]
    if not planned:
        away = absences(line.marked, days)
        return sum(any(day in absence.days for absence in away) for day in days) < 4
    if week.is_race_week:
        return False
    runs = len(week.run_days)
    calendar_ends_in_it = planned[-1] is line.workouts[-1] and max(week.run_days, default=0) < 5
    return (runs < usual_runs / 2 and week.distance_m < 0.7 * usual_m) or (calendar_ends_in_it and runs < usual_runs)


def _is_missed(week: Week, line: Timeline) -> bool:
    if week.number > 0:
        return False
    days = days_of(week)
    days_gone = Days(days.first, min(days.last, line.history.today - DAY))
    if week.at_least or week.is_race_week or line.history.count_unread_days(days_gone):
        return False
    planned_m = sum(line.sizing.size_m(workout.amount) for workout in line.planned(days))
    if sum(any(day in absence.days for absence in absences(line.marked, days, unwell=True)) for day in days) >= 3:
        # People who fall ill often clear their plan.
        earlier = [before.training_m for before in line.weeks[: line.index_of(days.first)]]
        planned_m = max([planned_m, *earlier[-3:]])
    return week.distance_m < MISSED_BELOW * planned_m
