"""A respite is a few days on which no hard run belongs, as after a race or an overshoot."""

from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.days import Days
from stridewatch.domain.plan.week import Run
from stridewatch.domain.workout.kind import Kind


@dataclass(frozen=True, slots=True)
class Respite:
    code: str  # of the finding that goes with it
    days: Days
    no_long_run_until: date
    cause: str  # one sentence
    advice: str
    rest_until: date = date.min  # up to which even an easy run is better left out

    def calls_for_rest(self, day: date) -> bool:
        return day in self.days and day <= self.rest_until

    def rules_out(self, run: Run, day: date) -> bool:
        """A race is the athlete's to cancel, so it is never ruled out."""
        is_too_long = run.kind is Kind.LONG and day <= self.no_long_run_until
        return day in self.days and (run.kind is Kind.HARD or is_too_long)
