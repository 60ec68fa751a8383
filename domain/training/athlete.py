"""Says who the athlete is: their profile, their settings and their clock."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, timezone
from enum import StrEnum
from zoneinfo import ZoneInfo

from stridewatch.domain.core.days import DAY, NOTHING_BLOCKED, Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.training.availability import Availability
from stridewatch.domain.training.means import Means
from stridewatch.domain.training.sport import RUNS

_MORNING = time(9)


class Level(StrEnum):
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    ADVANCED = "advanced"


@dataclass(frozen=True, slots=True)
class Profile:
    """The little that is kept of the provider's account page."""

    id: str
    timezone: str | None
    units: Units
    threshold_m_s: float | None = None
    heart_zones: tuple[int, ...] = ()  # upper bounds in bpm, for running
    availability: tuple[tuple[int, Availability], ...] = ()  # by weekday


class HealthNotes(StrEnum):
    DETAILS = "details"
    ADVICE = "advice"  # a coach may see the calendar
    OFF = "off"


class PlanBy(StrEnum):
    DISTANCE = "distance"
    TIME = "time"


@dataclass(frozen=True, slots=True)
class Athlete:
    """The profile with the athlete's settings laid over it."""

    id: str
    zone: ZoneInfo
    units: Units = Units.KM
    first_weekday: int = 0  # Monday
    level: Level | None = None  # None: infer it from the history
    run_sports: frozenset[str] = RUNS
    stubs_are_runs: bool = True
    plan_by: PlanBy | None = None  # None: infer it from the calendar
    health_notes: HealthNotes = HealthNotes.ADVICE
    is_coached: bool = False  # criticism of the plan then goes to the coach alone
    gets_cards: bool = True
    sees_findings: bool = True  # False where a member reads a page, and the plan is their coach's affair
    means: Means = field(default_factory=Means)
    blocked: Blocked = NOTHING_BLOCKED
    threshold_m_s: float | None = None
    heart_zones: tuple[int, ...] = ()

    def day_at(self, instant: datetime) -> date:
        return instant.astimezone(self.zone).date()

    def morning_of(self, day: date) -> datetime:
        return datetime.combine(day, _MORNING, self.zone)

    def on_own_clock(self, instant: datetime) -> datetime:
        """Gives the instant the athlete's UTC offset of that moment.

        The offset is fixed, so that adding hours is safe across a clock change.
        """
        offset = instant.astimezone(self.zone).utcoffset()
        return instant.astimezone(timezone(offset or timedelta()))

    def week_start(self, day: date) -> date:
        days_into_week = (day.weekday() - self.first_weekday) % 7
        return day - days_into_week * DAY
