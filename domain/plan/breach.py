"""A breach is what a rule reports about a plan that breaks it."""

from dataclasses import dataclass

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.week import Week


@dataclass(frozen=True, slots=True)
class Breach:
    code: str
    severity: Severity
    week: Week | None  # None: the whole plan
    headline: str
    detail: str  # the measured value and the limit
    advice: str
    basis: tuple[Week, ...] = ()  # the weeks in which more running than we know of would lift it
    allowed_m: float | None = None  # what the week, or its long run, would have to come down to
    is_unsure: bool = False  # weeks that could not be read may lift it

    @property
    def key(self) -> tuple[str, int | None]:
        week_number = self.week.number if self.week else None
        return self.code, week_number

    @property
    def message(self) -> str:
        return f"{self.detail} {self.advice}"
