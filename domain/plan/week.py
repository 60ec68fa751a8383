"""The rules see a plan as weeks of runs, whether it came from a file or a calendar."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum
from functools import cached_property

from stridewatch.domain.core.days import DAY, NOTHING_BLOCKED, WEEKDAYS, Blocked
from stridewatch.domain.core.units import Measure, Units
from stridewatch.domain.core.wording import listed, short_date
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.tree import Tree

LONGEST_ROAD_RACE_M = 45_000  # anything longer is an ultra
LAST_DAY = 6  # of a week, whose first day is 0
OVER_TIME_BY_S = 120  # a run's time is an estimate, so less than this is no excess
TRAIL_M_PER_KM = 20  # of climb


def is_trail(distance_m: float, climb_m: float) -> bool:
    """A race counts as a trail race if it is too long or too steep to be run by pace."""
    return distance_m > LONGEST_ROAD_RACE_M or 1000 * climb_m / distance_m >= TRAIL_M_PER_KM


@dataclass(frozen=True, slots=True)
class Run:
    day: int  # 0 to 6, from the first day of its week
    kind: Kind
    distance_m: int  # whole metres, so that a figure exactly on a limit compares exactly
    estimated: bool = False
    at_least: bool = False
    is_goal_race: bool = False
    done: bool = False
    time_s: int = 0  # stated, or estimated from distance and climb
    climb_m: float | None = None
    ref: str = ""  # its event or row
    title: str = ""
    stated: Amount | None = None  # as it was written
    steps: Tree = field(default=(), compare=False)  # the same
    text: str = field(default="", compare=False)  # for a calendar, with its steps
    lumped: bool = False  # the rest of a week that is known only by its total
    meant_m: int | None = None  # of a run that went much too far: what its plan and the runs before it stood for

    @property
    def base_m(self) -> int:
        """Later runs are measured against this, so that an overshoot does not become the base for the next rise."""
        return self.meant_m or self.distance_m

    @property
    def amount(self) -> Amount:
        return Amount(self.distance_m) if self.stated is None else self.stated

    @property
    def can_change(self) -> bool:
        return not (self.done or self.lumped or self.kind is Kind.RACE)


class Interruption(Enum):
    """A short break takes little fitness, so the weeks before it still count, at this share; a convention."""

    AWAY = 1.0
    UNWELL = 0.85


@dataclass(frozen=True)
class Week:
    number: int
    runs: tuple[Run, ...]
    start: date | None = None
    is_race_week: bool = False
    partial: bool = False  # only partly planned or read, so neither a cutback nor a peak
    first_weekday: int = 0  # of a week without dates
    first_open_day: int = 0  # the days before it are past
    missed: bool = False  # less than half of its plan was run
    unread: int = 0  # activities that may be runs
    meant_m: int | None = None  # of a week that went much too far: what its plan and the weeks before it stood for
    meant_climb_m: float | None = None  # the same, for its climb
    left_out_m: int = 0  # of the running week: what was planned for days that have passed, and not run
    interruption: Interruption | None = None
    held_m: int = 0  # the weekly distance that was held in the eight weeks before it, and not lost to illness
    follows_a_race: bool = False  # it leads back from the rest after a goal race

    @property
    def base_m(self) -> int:
        """Later weeks are measured against this, so that an overshoot does not become the base for the next rise."""
        return self.meant_m or self.training_m

    @cached_property
    def longest_base_m(self) -> int:
        return max((run.base_m for run in self.runs if not run.lumped), default=0)

    @cached_property
    def distance_m(self) -> int:
        return sum(run.distance_m for run in self.runs)

    @cached_property
    def training_m(self) -> int:
        """This leaves out the goal race, which never counts as a jump or as the peak."""
        return sum(run.distance_m for run in self.runs if not run.is_goal_race)

    @cached_property
    def longest_m(self) -> int:
        return max((run.distance_m for run in self.runs if not run.lumped), default=0)

    @property
    def longest_is_a_race(self) -> bool:
        return any(run.kind is Kind.RACE and run.distance_m == self.longest_m for run in self.runs)

    @cached_property
    def climb_m(self) -> float | None:
        """This leaves out every race, since nobody can choose a flatter way round one."""
        known = [run.climb_m for run in self.runs if run.climb_m is not None and run.kind is not Kind.RACE]
        return sum(known) if known else None

    @property
    def time_s(self) -> int:
        return sum(run.time_s for run in self.runs if not run.is_goal_race)

    @cached_property
    def long_share_pct(self) -> int:
        """This is the longest run's share of the week as a whole percent, with a half rounded up."""
        if not self.distance_m:
            return 0
        return (200 * self.longest_m + self.distance_m) // (2 * self.distance_m)

    @cached_property
    def run_days(self) -> set[int]:
        return {run.day for run in self.runs if not run.lumped}

    @cached_property
    def hard_days(self) -> set[int]:
        return {run.day for run in self.runs if run.kind.is_hard}

    @cached_property
    def key_days(self) -> set[int]:
        return {run.day for run in self.runs if run.kind.is_key}

    @property
    def goal_race(self) -> Run | None:
        return next((run for run in self.runs if run.is_goal_race), None)

    @property
    def at_least(self) -> bool:
        return bool(self.unread) or any(run.at_least for run in self.runs)

    @property
    def estimated(self) -> bool:
        return any(run.estimated for run in self.runs)

    @property
    def name(self) -> str:
        return f"the week of {short_date(self.start)}" if self.start else f"week {self.number}"

    def date_of(self, day: int) -> date | None:
        return self.start + day * DAY if self.start else None

    def weekday_number(self, day: int) -> int:
        first_weekday = self.start.weekday() if self.start else self.first_weekday
        return (first_weekday + day) % 7

    def weekday(self, day: int) -> str:
        return WEEKDAYS[self.weekday_number(day)]

    def weekdays(self, days: Iterable[int]) -> str:
        return listed(self.weekday(day) for day in sorted(days))

    def volume(self, units: Measure) -> str:
        distance = units.distance(self.training_m)
        if self.at_least:
            return f"at least {distance}"
        if self.estimated:
            return f"about {distance}"
        return distance


@dataclass(frozen=True)
class Plan:
    weeks: Sequence[Week]  # consecutive
    level: Level = Level.INTERMEDIATE
    units: Measure = Units.KM
    race_m: float | None = None  # the goal; its week is the last one marked as a race week
    opening: int = 0  # the index of the week that `current_m` is held against
    current_m: float | None = None  # the weekly distance run before that week
    block_start: int = 0  # the index of the first week after any earlier goal race
    long_run_memory: int | None = None  # how many weeks a long run counts as the best so far; None: all
    blocked: Blocked = NOTHING_BLOCKED
    earlier: Sequence[Week] = ()  # done before the first week, and never judged themselves

    @property
    def is_for_an_ultra(self) -> bool:
        return (self.race_m or 0) > LONGEST_ROAD_RACE_M

    @cached_property
    def past_runs(self) -> list[Run]:
        """These are the runs of the finished weeks, races aside. A plan file has none."""
        return [run for week in self.weeks if week.number < 0 for run in week.runs if run.kind is not Kind.RACE]

    def index_of(self, week: Week) -> int:
        return week.number - self.weeks[0].number

    def week(self, number: int) -> Week:
        return self.weeks[number - self.weeks[0].number]

    def with_weeks(self, changed: Iterable[Week]) -> "Plan":
        weeks = list(self.weeks)
        for week in changed:
            weeks[self.index_of(week)] = week
        return replace(self, weeks=weeks)

    def best_long_run_m(self, index: int) -> int | None:
        """Finds the longest run before that week, race weeks aside. It is None where no week names a single run."""
        if self.long_run_memory is None:
            return self._best_so_far_m[index]
        before = self.before(index, self.long_run_memory)
        return max((week.longest_base_m for week in before if not week.is_race_week), default=None)

    @cached_property
    def _best_so_far_m(self) -> list[int | None]:
        best_m: int | None = None
        bests = [best_m]
        for week in self.weeks:
            names_no_single_run = week.runs and not week.longest_m
            if not (week.is_race_week or names_no_single_run):
                best_m = max(best_m or 0, week.longest_m)
            bests.append(best_m)
        return bests

    def is_blocked(self, week: Week, day: int) -> bool:
        return self.blocked.covers(week.weekday_number(day), week.date_of(day))

    def most_s(self, week: Week, day: int) -> float:
        return self.blocked.most_s(week.weekday_number(day), week.date_of(day))

    def has_time_for(self, week: Week, run: Run, day: int | None = None) -> bool:
        """`day` is another than its own, to which it might move."""
        return run.time_s <= self.most_s(week, run.day if day is None else day) + OVER_TIME_BY_S

    @cached_property
    def race_index(self) -> int | None:
        marked = [index for index, week in enumerate(self.weeks) if week.is_race_week and index >= self.block_start]
        return marked[-1] if marked else None

    @property
    def build_up(self) -> Sequence[Week]:
        """These are the block's weeks up to and including race week."""
        if self.race_index is None:
            return self.weeks[self.block_start :]
        return self.weeks[self.block_start : self.race_index + 1]

    @property
    def goal_race(self) -> Run | None:
        return self.build_up[-1].goal_race if self.build_up else None

    @cached_property
    def peak(self) -> Week | None:
        """The peak is the biggest week of the build-up, and the latest one on a tie."""
        whole = [week for week in self.build_up if not week.partial]
        return max(reversed(whole), key=lambda week: week.training_m, default=None)

    def before(self, index: int, count: int | None) -> list[Week]:
        """Lists up to `count` whole weeks before that one, with any partial or interrupted ones among them.

        The list is empty if there is no whole week.
        """
        first = index
        whole_weeks = 0
        while first > 0 and whole_weeks != count:
            first -= 1
            if not (self.weeks[first].partial or self.weeks[first].interruption):
                whole_weeks += 1
        weeks = list(self.weeks[first:index])
        return [] if all(week.partial for week in weeks) else weeks
