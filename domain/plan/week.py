"""A plan as the rules see it, whether it came from a file or a calendar."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from stridewatch.domain.athlete import Level
from stridewatch.domain.days import DAY
from stridewatch.domain.plan.kind import Kind
from stridewatch.domain.units import Units
from stridewatch.domain.wording import short_date

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


@dataclass(frozen=True, slots=True)
class Run:
    day: int  # 0 to 6, from the first day of its week
    kind: Kind
    distance_m: int  # whole metres, so that a figure exactly on a limit compares exactly
    estimated: bool = False
    at_least: bool = False
    is_goal_race: bool = False
    done: bool = False


@dataclass(frozen=True)
class Week:
    number: int
    runs: tuple[Run, ...]
    start: date | None = None
    is_race_week: bool = False
    partial: bool = False  # only partly planned or read, so neither a cutback nor a peak

    @cached_property
    def distance_m(self) -> int:
        return sum(run.distance_m for run in self.runs)

    @cached_property
    def training_m(self) -> int:
        """Less the goal race, which never counts as a jump or as the peak."""
        return sum(run.distance_m for run in self.runs if not run.is_goal_race)

    @cached_property
    def longest_m(self) -> int:
        return max((run.distance_m for run in self.runs), default=0)

    @property
    def long_share(self) -> int:
        """A whole percent, half rounded up."""
        return (200 * self.longest_m + self.distance_m) // (2 * self.distance_m) if self.distance_m else 0

    @property
    def run_days(self) -> set[int]:
        return {run.day for run in self.runs}

    @property
    def hard_days(self) -> set[int]:
        return {run.day for run in self.runs if run.kind.is_hard}

    @property
    def key_days(self) -> set[int]:
        return {run.day for run in self.runs if run.kind.is_key}

    @property
    def at_least(self) -> bool:
        return any(run.at_least for run in self.runs)

    @property
    def estimated(self) -> bool:
        return any(run.estimated for run in self.runs)

    @property
    def name(self) -> str:
        return f"the week of {short_date(self.start)}" if self.start else f"week {self.number}"

    def weekday(self, day: int) -> str:
        return f"{self.start + day * DAY:%a}" if self.start else _WEEKDAYS[day % 7]

    def volume(self, units: Units) -> str:
        hedge = "at least " if self.at_least else "about " if self.estimated else ""
        return hedge + units.distance(self.training_m)


@dataclass(frozen=True)
class Plan:
    weeks: Sequence[Week]  # consecutive
    level: Level = Level.INTERMEDIATE
    units: Units = Units.KM
    race_m: float | None = None  # the goal; its week is the last one marked as a race week
    opening: int = 0  # the index of the week that `current_m` is held against
    current_m: float | None = None  # the weekly distance run before that week
    block_start: int = 0  # the index of the first week after any earlier goal race
    long_run_memory: int | None = None  # how many weeks a long run counts as the best so far; None: all

    @cached_property
    def race_index(self) -> int | None:
        marked = [index for index, week in enumerate(self.weeks) if week.is_race_week and index >= self.block_start]
        return marked[-1] if marked else None

    @property
    def build_up(self) -> Sequence[Week]:
        """The block's weeks up to and including race week."""
        return self.weeks[self.block_start : None if self.race_index is None else self.race_index + 1]

    @property
    def peak(self) -> Week | None:
        """The biggest week of the build-up; the latest one on a tie."""
        whole = [week for week in self.build_up if not week.partial]
        return max(reversed(whole), key=lambda week: week.training_m, default=None)

    def before(self, index: int, count: int | None) -> list[Week]:
        """Up to `count` whole weeks before that one, with any partial ones among them. None without a whole one."""
        found: list[Week] = []
        whole = 0
        for week in reversed(self.weeks[:index]):
            if whole == count:
                break
            found.append(week)
            whole += not week.partial
        return found[::-1] if whole else []
