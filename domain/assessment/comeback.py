"""The return after illness or injury: easy days that grow from half the usual length, then one lighter hard run.

All the figures are coaching conventions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.health.signs import signs
from stridewatch.domain.memory.memo import Memory
from stridewatch.domain.memory.spells import spells_that_are_over
from stridewatch.domain.plan.repair.resize import TOKEN_BELOW_M, round_up
from stridewatch.domain.plan.week import Run
from stridewatch.domain.training.absence import absences
from stridewatch.domain.training.wellness import Wellness

FEWEST_EASY_DAYS = 2
MOST_EASY_DAYS = 10
FIRST_SHARE = 0.5  # of the usual length
LAST_STAGE = WEEK  # after the easy days, in which signs extend them and the first hard run is lighter
# Someone who reports their recovery this late, and has run this often in the week before, is back already.
LATE_AFTER_DAYS = 14
RUNS_THAT_SHOW_A_RETURN = 3


@dataclass(frozen=True, slots=True)
class Comeback:
    easy_days: Days
    usual_m: float | None  # the median run before the break
    step_m: float  # lengths are whole multiples of it
    is_extended: bool = False  # by signs that are still off

    def longest_m(self, day: date) -> int | None:
        """Returns how far to run on one of the easy days."""
        if self.usual_m is None:
            return None
        progress = (day - self.easy_days.first).days / len(self.easy_days)
        longest_m = self.usual_m * (FIRST_SHARE + (1 - FIRST_SHARE) * progress)
        return round_up(max(longest_m, min(self.usual_m, TOKEN_BELOW_M)), self.step_m)

    def awaits_its_first_hard_run(self, line: Timeline) -> bool:
        since = Days(self.easy_days.last + DAY, line.history.today)
        efforts = (line.portrait.reading(run).effort for run in line.history.runs(since))
        if any(effort and effort.is_hard for effort in efforts):
            return False
        return not any(line.as_run(one).kind.is_hard and one.event.id in line.done_as for one in line.planned(since))

    def rules_out_a_race(self, distance_m: float, day: date) -> bool:
        """On the easy days a race can only be jogged, and only if it is no longer than a usual run."""
        return day in self.easy_days and not 0 < distance_m <= (self.usual_m or 0)

    def is_too_much(self, run: Run, day: date) -> bool:
        """Whether it is a hard or long run inside the easy days."""
        is_longer_than_usual = self.usual_m is not None and run.distance_m > round_up(self.usual_m, self.step_m)
        return day in self.easy_days and (run.kind.is_key or is_longer_than_usual)


def comeback(line: Timeline, memory: Memory, wellness: Sequence[Wellness]) -> Comeback | None:
    """Finds the return from the latest break, unless that is complete."""
    today = line.history.today
    layoff = _latest(sorted(_breaks(line, memory), key=lambda days: days.first))
    if layoff is None or _has_returned_during(layoff, line):
        return None
    length = min(max(len(layoff), FEWEST_EASY_DAYS), MOST_EASY_DAYS)
    easy_days = Days(layoff.last + DAY, layoff.last + length * DAY)
    if today > easy_days.last + LAST_STAGE:
        return None
    runs_before = [run for run in line.history.runs(Days(date.min, layoff.first - DAY)) if not run.is_race]
    lengths_m = [run.distance_m for run in runs_before if run.distance_m]
    usual_m = median(lengths_m) if lengths_m else None
    if today > easy_days.last and any(sign.since for sign in signs(wellness, today)):
        return Comeback(Days(easy_days.first, today), usual_m, line.measure.metres, is_extended=True)
    return Comeback(easy_days, usual_m, line.measure.metres)


def _breaks(line: Timeline, memory: Memory) -> Iterator[Days]:
    today = line.history.today
    yield from spells_that_are_over(memory)
    for event in absences(line.marked, Days(date.min, today), unwell=True):
        if event.last_day < today:
            yield event.days


def _latest(breaks: Sequence[Days]) -> Days | None:
    """Breaks that touch are one. They come in the order of their first days."""
    latest = None
    for days in breaks:
        goes_on = latest and days.first <= latest.last + DAY
        latest = Days(latest.first, max(latest.last, days.last)) if latest and goes_on else days
    return latest


def _has_returned_during(layoff: Days, line: Timeline) -> bool:
    last_week = Days(layoff.last - WEEK + DAY, layoff.last)
    return len(layoff) > LATE_AFTER_DAYS and len(line.history.runs(last_week)) >= RUNS_THAT_SHOW_A_RETURN
