"""What the user can say about a plan file, and what we say back about how it was read."""

from dataclasses import dataclass, field
from datetime import date

from stridewatch.domain.plan.written import WrittenPlan
from stridewatch.domain.units import Units
from stridewatch.providers.tables.dates import Order

MOST_WEEKS = 520


@dataclass(frozen=True, slots=True)
class Hints:
    units: Units | None = None
    order: Order | None = None
    year: int | None = None
    sheet: str | None = None
    summed: tuple[str, ...] = ()  # the letters of the columns that add up to a week
    first_day: date | None = None
    last_day: date | None = None


@dataclass(slots=True)
class Remarks:
    """Of one reading, gathered as it goes."""

    said: list[str] = field(default_factory=list)
    unknown_words: list[str] = field(default_factory=list)
    skipped_rows: list[int] = field(default_factory=list)

    def add(self, text: str) -> None:
        if text not in self.said:
            self.said.append(text)


@dataclass(frozen=True, slots=True)
class Reading:
    plan: WrittenPlan
    shape: str
    remarks: tuple[str, ...]
