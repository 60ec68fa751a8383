"""Brings distances and times onto the one scale that the rules judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from stridewatch.domain.core.units import EFFORT_M_PER_CLIMB_M, NOMINAL_PACE_S_PER_KM, ByTime, Measure, Units, nominal_m
from stridewatch.domain.plan.week import Run
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind

UNNAMED_LONG_RUN_M = 18_000  # where no word says so, a week's longest run is a long run from here; a convention


@dataclass(frozen=True, slots=True)
class Sizing:
    pace_s_per_km: float | None  # None: the nominal pace stands in
    by_time: bool = False  # the scale is time, counted in metres at the nominal pace

    @staticmethod
    def is_mostly_time(amounts: Sequence[Amount]) -> bool:
        return sum(nominal_m(amount.timed_s) for amount in amounts) > sum(amount.distance_m for amount in amounts)

    def measure(self, units: Units) -> Measure:
        return ByTime(units) if self.by_time else units

    def size_m(self, amount: Amount, time_s: float | None = None) -> float:
        """`time_s` is a time for the whole run, where one is stated beside the amount."""
        pace = self._pace_or_nominal
        if self.by_time:
            guessed_s = amount.timed_s + amount.distance_m * pace / 1000
            return nominal_m(time_s or guessed_s)
        return amount.distance_m + 1000 * amount.timed_s / pace

    def run(
        self, day: int, kind: Kind, amount: Amount, time_s: float | None, climb_m: float | None, **more: Any
    ) -> Run:
        """Makes a run on this scale. `more` holds any further fields of `Run`."""
        if self.by_time:
            estimated = bool(amount.distance_m) and not time_s
            at_least = amount.at_least and not time_s
        else:
            estimated = bool(amount.timed_s)
            at_least = amount.at_least
        return Run(
            day=day,
            kind=kind,
            distance_m=round(self.size_m(amount, time_s)),
            estimated=estimated,
            at_least=at_least,
            time_s=round(time_s or self._time_with_climb_s(amount, climb_m)),
            climb_m=climb_m,
            stated=amount,
            **more,
        )

    def _time_with_climb_s(self, amount: Amount, climb_m: float | None) -> float:
        if not amount.distance_m:
            return amount.timed_s  # a stated time already includes the climb
        effort_m = amount.distance_m + EFFORT_M_PER_CLIMB_M * (climb_m or 0)
        return amount.timed_s + effort_m * self._pace_or_nominal / 1000

    @property
    def _pace_or_nominal(self) -> float:
        return self.pace_s_per_km or NOMINAL_PACE_S_PER_KM
