"""Hints are what a person tells us about a plan file. A reading is what we made of that file."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.written import WrittenPlan


class Order(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


@dataclass(frozen=True, slots=True)
class Hints:
    units: Units | None = None
    order: Order | None = None
    year: int | None = None
    sheet: str | None = None
    summed: tuple[str, ...] = ()  # the letters of the columns that add up to a week
    first_day: date | None = None
    last_day: date | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    plan: WrittenPlan
    shape: str
    remarks: tuple[str, ...]
