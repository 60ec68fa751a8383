"""The timeline lays the calendar out as weeks: first what was done, then what is still planned."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from statistics import median
from typing import NamedTuple

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.measures import pulse
from stridewatch.domain.ability.portrait import Portrait
from stridewatch.domain.assessment.calendar_runs import is_planned_by_time, planned_runs
from stridewatch.domain.assessment.long_races import may_still_run, with_races_whole
from stridewatch.domain.assessment.pairing import pair
from stridewatch.domain.core.days import ALWAYS, DAY, WEEK, Days
from stridewatch.domain.core.units import Measure
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M, Sizing
from stridewatch.domain.plan.week import Run, Week
from stridewatch.domain.training.absence import absences
from stridewatch.domain.training.event import ABSENCES, WORKOUT, Event
from stridewatch.domain.training.evidence import EARLIER_WEEKS, WINDOW_WEEKS
from stridewatch.domain.training.history import History
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout
from stridewatch.domain.workout.title import read_title

# All of these are conventions.
LATEST_WEEKS = 3
MISSED_BELOW = 0.5  # of a week's plan
AWAY_FROM_DAYS = 4  # an empty week with so many days of marked absence is meant to be empty
UNWELL_FROM_DAYS = 3
UNREAD_FROM_DAYS = 4  # an empty week with so many unread days is unknown, and not a week off
# A week looks only partly planned with under these shares of both the usual days and the usual distance.
FEW_DAYS_SHARE = 0.5
LITTLE_DISTANCE_SHARE = 0.7
END_OF_WEEK_FROM_DAY = 5  # counted from 0


@dataclass(frozen=True)
class Timeline:
    history: History
    events: Sequence[Event]
    portrait: Portrait
    sizing: Sizing
    workouts: Sequence[Workout]  # every planned run, past ones too, by day
    still_to_run: Sequence[Workout]
    not_run: Sequence[Workout]  # past ones that no readable run fulfilled
    done_as: Mapping[str, Session]  # by the id of its workout
    weeks: Sequence[Week]  # numbered from this week: six complete ones, 0 for the running one, and those ahead
    earlier: Sequence[Week] = ()  # the few before those, as they were run
    spells: Sequence[Days] = ()  # of illness or injury that the athlete has reported

    @property
    def past(self) -> Sequence[Week]:
        return self.weeks[:WINDOW_WEEKS]

    @property
    def ahead(self) -> Sequence[Week]:
        """These weeks can still change."""
        return self.weeks[WINDOW_WEEKS:]

    @property
    def measure(self) -> Measure:
        return self.sizing.measure(self.history.athlete.units)

    @property
    def is_blind(self) -> bool:
        """None of the latest weeks could be read, so there is nothing to judge a plan by."""
        return all(week.partial for week in self.past[-LATEST_WEEKS:])

    def index_of(self, day: date) -> int:
        return WINDOW_WEEKS + (day - self.history.this_week).days // 7

    @cached_property
    def _workout_days(self) -> list[date]:
        return [workout.day for workout in self.workouts]

    @cached_property
    def marked(self) -> list[Event]:
        """These events mark illness, injury and holidays."""
        return [event for event in self.events if event.category in ABSENCES]

    @cached_property
    def hidden_weeks(self) -> set[date]:
        """No note may speak of a week, from this one on, in which a coach has hidden something."""
        weeks = {self.history.athlete.week_start(event.day) for event in self.events if event.is_hidden}
        return {week for week in weeks if week >= self.history.this_week}

    @cached_property
    def unwell(self) -> list[Days]:
        """These are the days of illness and injury, whether they were marked or reported."""
        return [*self.spells, *(event.days for event in absences(self.marked, ALWAYS, unwell=True))]

    def was_unwell(self, days: Days) -> bool:
        return any(spell.overlaps(days) for spell in self.unwell)

    def in_its_week(self, workout: Workout) -> Run:
        """Returns a run that is still to come as the rules see it, which may be as the week's long run."""
        return next(run for run in self.weeks[self.index_of(workout.day)].runs if run.ref == workout.event.id)

    def planned(self, days: Days) -> Sequence[Workout]:
        return days.of(self.workouts, self._workout_days)

    def had_a_plan(self, days: Days) -> bool:
        """A race or a long run that stands alone among many unplanned runs is no plan to hold those days against."""
        run_days = {run.day for run in self.history.runs(days)}
        return len(self.planned(days)) >= max(1, FEW_DAYS_SHARE * len(run_days))

    def as_run(self, workout: Workout) -> Run:
        amount = workout.amount
        if amount.timed_s and not (self.sizing.pace_s_per_km or self.sizing.by_time):
            # Without a pace of the athlete's own, a time says too little about a distance.
            amount = Amount(amount.distance_m, at_least=True)
        return self.sizing.run(
            day=(workout.day - self.history.athlete.week_start(workout.day)).days,
            kind=workout.kind or Kind.EASY,
            amount=amount,
            time_s=None if workout.implausible else workout.event.moving_s,
            climb_m=workout.climb_m,
            is_goal_race=workout.is_goal_race,
            ref=workout.event.id,
            title=workout.event.name,
        )

    def missed(self, days: Days) -> list[Workout]:
        """Returns the workouts that were not run, where nothing unreadable could be them and no absence explains it."""
        history = self.history
        if history.unread_runs(days.padded(1)) or history.count_unread_days(Days(days.first, history.today)):
            return []
        away = [*self.spells, *(event.days for event in self.marked)]
        away += [Days(day, day) for day in history.athlete.blocked.dates if day in days]
        not_run = [workout for workout in self.not_run if workout.day in days and not _is_within(workout.day, away)]
        return [
            one for one in not_run if not (one.is_race and may_still_run(one.day, one.amount.distance_m, history.today))
        ]


class _Entry(NamedTuple):
    run: Run
    is_named: bool  # something says which kind of run it is


def days_of(week: Week) -> Days:
    assert week.start, "weeks of a timeline are dated"
    return Days.week(week.start)


def date_of(run: Run, week: Week) -> date:
    return days_of(week).first + run.day * DAY


def timeline(
    history: History,
    events: Sequence[Event],
    portrait: Portrait,
    spells: Sequence[Days] = (),
    earlier: History | None = None,
) -> Timeline:
    today = history.today
    first_day = history.this_week - WINDOW_WEEKS * WEEK
    workouts = planned_runs(events, history.athlete, first_day)
    sizing = Sizing(history.usual_pace_s_per_km, by_time=is_planned_by_time(workouts, history.athlete))
    sessions = with_races_whole(history.runs(Days(first_day, today).padded(1)), workouts)
    fulfilled = pair(sessions, workouts, sizing, today)
    done_as = {workout.event.id: sessions[index] for index, workout in fulfilled.items()}
    unfulfilled = [workout for workout in workouts if workout.event.id not in done_as]
    line = Timeline(
        history=history,
        events=events,
        portrait=portrait,
        sizing=sizing,
        workouts=workouts,
        still_to_run=[workout for workout in unfulfilled if workout.day >= today],
        not_run=[workout for workout in unfulfilled if workout.day < today],
        done_as=done_as,
        weeks=(),
        spells=spells,
    )
    line = replace(line, weeks=_weeks(line, _entries_by_week(line, sessions, fulfilled)))
    return replace(line, weeks=_weeks_with_marks(line), earlier=_earlier_weeks(line, earlier) if earlier else ())


def _earlier_weeks(line: Timeline, earlier: History) -> tuple[Week, ...]:
    weeks = []
    for number in range(-WINDOW_WEEKS - EARLIER_WEEKS, -WINDOW_WEEKS):
        days = Days.week(line.history.this_week + number * WEEK)
        runs = tuple(_done(session, None, line).run for session in earlier.runs(days))
        is_partial = earlier.count_unread_days(days) > 0
        weeks.append(Week(number, runs, days.first, partial=is_partial, unread=len(earlier.unread_runs(days))))
    return tuple(weeks)


def _entries_by_week(
    line: Timeline, sessions: Sequence[Session], fulfilled: Mapping[int, Workout]
) -> dict[date, list[_Entry]]:
    week_start = line.history.athlete.week_start
    by_week = defaultdict(list)
    for index, session in enumerate(sessions):
        by_week[week_start(session.day)].append(_done(session, fulfilled.get(index), line))
    for workout in (*_perhaps_done(line), *line.still_to_run):
        run = line.as_run(workout)
        if workout.day < line.history.today:
            run = replace(run, done=True)
        by_week[week_start(workout.day)].append(_Entry(run, is_named=workout.kind is not None))
    return by_week


def _done(session: Session, workout: Workout | None, line: Timeline) -> _Entry:
    kind = _kind_of(session, workout, line.portrait.reading(session).effort)
    run = line.sizing.run(
        day=(session.day - line.history.athlete.week_start(session.day)).days,
        kind=kind or Kind.EASY,
        amount=Amount(session.distance_m or 0, at_least=session.distance_m is None),
        time_s=session.moving_s,
        climb_m=session.climb_m,
        is_goal_race=workout is not None and workout.is_goal_race,
        done=True,
        ref=session.recordings[0],
    )
    return _Entry(run, is_named=kind is not None)


def _kind_of(session: Session, workout: Workout | None, effort: Effort | None) -> Kind | None:
    """The effort outranks a mark, and names a run that nothing else does."""
    was_jogged = effort is Effort.EASY and pulse(session) is not None
    if effort is Effort.RACE or (session.is_race and not was_jogged):
        return Kind.RACE
    if workout and workout.kind:
        return workout.kind
    named = read_title(session.name).kind
    if named and named.is_run and not (named is Kind.RACE and was_jogged):
        return named
    is_short_of_a_long_run = (session.distance_m or 0) < UNNAMED_LONG_RUN_M
    return Kind.HARD if effort is Effort.WORKOUT and is_short_of_a_long_run else None


def _perhaps_done(line: Timeline) -> list[Workout]:
    """Finds this week's workouts that may lie in what could not be read. Without them a risky week would look safe."""
    history = line.history
    not_run = [workout for workout in line.not_run if workout.day >= history.this_week]
    on_unread_days = [workout for workout in not_run if workout.day in history.unread_days]
    on_read_days = [workout for workout in not_run if workout.day not in history.unread_days]
    # Each unreadable activity stands for one workout: first those of such a day, and then the longest.
    stub_days = [session.day for session in history.unread_runs(Days(history.this_week, history.today))]
    on_read_days.sort(key=lambda workout: (workout.day not in stub_days, -line.sizing.size_m(workout.amount)))
    return on_unread_days + on_read_days[: len(stub_days)]


def _weeks(line: Timeline, by_week: Mapping[date, list[_Entry]]) -> list[Week]:
    history = line.history
    race_weeks = {history.athlete.week_start(workout.day) for workout in line.workouts if workout.is_goal_race}
    last_start = max([history.this_week, *by_week])
    weeks_ahead = (last_start - history.this_week) // WEEK
    weeks = []
    for number in range(-WINDOW_WEEKS, weeks_ahead + 1):
        start = history.this_week + number * WEEK
        week = Week(
            number=number,
            runs=_with_long_run(by_week.get(start, [])),
            start=start,
            is_race_week=start in race_weeks,
            first_open_day=max(0, min(7, (history.today - start).days)),
            unread=len(history.unread_runs(Days.week(start))) if number <= 0 else 0,
            left_out_m=_left_out_m(line) if number == 0 else 0,
        )
        weeks.append(week)
    return weeks


def _left_out_m(line: Timeline) -> int:
    return sum(line.as_run(workout).distance_m for workout in line.not_run if workout.day >= line.history.this_week)


def _with_long_run(entries: list[_Entry]) -> tuple[Run, ...]:
    """Puts a week's runs in order. Its longest counts as a long run if it is long enough and nothing names its kind."""
    runs = [entry.run for entry in entries]
    longest_m = max((run.distance_m for run in runs), default=0)
    if longest_m >= UNNAMED_LONG_RUN_M:
        for index, entry in enumerate(entries):
            if not entry.is_named and entry.run.distance_m == longest_m:
                runs[index] = replace(entry.run, kind=Kind.LONG)
                break
    return tuple(sorted(runs, key=lambda run: run.day))


def _weeks_with_marks(line: Timeline) -> list[Week]:
    """Marks the weeks that are partial or were missed, which can only be told once all the weeks are known."""
    trained = [week for week in line.past if week.runs]
    usual_days = median(len(week.run_days) for week in trained) if trained else 0
    usual_m = median(week.training_m for week in trained) if trained else 0
    weeks = []
    for week in line.weeks:
        partial = _is_unread(week, line) if week.number < 0 else _is_partly_planned(week, line, usual_days, usual_m)
        missed = _is_missed(week, line)
        weeks.append(replace(week, partial=partial, missed=missed) if partial or missed else week)
    return weeks


def _is_unread(week: Week, line: Timeline) -> bool:
    return not week.runs and (line.history.count_unread_days(days_of(week)) >= UNREAD_FROM_DAYS or week.unread > 0)


def _is_partly_planned(week: Week, line: Timeline, usual_days: float, usual_m: float) -> bool:
    days = days_of(week)
    planned = [workout for workout in line.planned(days) if workout.event.category == WORKOUT]
    if not planned:
        return _count_within(days, [event.days for event in line.marked]) < AWAY_FROM_DAYS
    if week.is_race_week:
        return False
    # What was planned and not run is no gap in the plan.
    run_days = len(week.run_days | {(workout.day - days.first).days for workout in planned})
    if run_days < FEW_DAYS_SHARE * usual_days and week.distance_m < LITTLE_DISTANCE_SHARE * usual_m:
        return True
    calendar_ends_in_it = planned[-1] is line.workouts[-1] and max(week.run_days, default=0) < END_OF_WEEK_FROM_DAY
    return calendar_ends_in_it and run_days < usual_days


def _is_missed(week: Week, line: Timeline) -> bool:
    if week.number > 0:
        return False
    days = days_of(week)
    days_gone = Days(days.first, min(days.last, line.history.today - DAY))
    if week.at_least or week.is_race_week or line.history.count_unread_days(days_gone):
        return False
    planned_m = sum(line.sizing.size_m(workout.amount) for workout in line.planned(days))
    if _count_within(days, line.unwell) >= UNWELL_FROM_DAYS:
        # People who fall ill often clear their plan.
        earlier_m = [earlier.training_m for earlier in line.weeks[: line.index_of(days.first)]]
        planned_m = max([planned_m, *earlier_m[-LATEST_WEEKS:]])
    return week.distance_m < MISSED_BELOW * planned_m


def _is_within(day: date, spans: Sequence[Days]) -> bool:
    return any(day in span for span in spans)


def _count_within(days: Days, spans: Sequence[Days]) -> int:
    return sum(1 for day in days if _is_within(day, spans))
