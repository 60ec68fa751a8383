"""An event is an entry on the athlete's calendar."""

from dataclasses import dataclass
from datetime import date, time

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.availability import Availability
from stridewatch.domain.training.target import Band

WORKOUT = "WORKOUT"
NOTE = "NOTE"
RACE_A = "RACE_A"
RACES = frozenset({RACE_A, "RACE_B", "RACE_C"})
SICK = "SICK"
INJURED = "INJURED"
HOLIDAY = "HOLIDAY"
ABSENCES = {SICK: "sick", INJURED: "injured", HOLIDAY: "on holiday"}

OUR_PREFIX = "stridewatch:"


@dataclass(frozen=True, slots=True)
class EventStep:
    """A step of a structured workout, as the provider has read it. The figures are those of one repetition."""

    duration_s: float | None
    distance_m: float | None
    repeats: int = 1
    hard: bool = False
    target: Band | None = None
    block: int = 0  # the steps of one repeat share it


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    category: str
    day: date
    last_day: date
    name: str = ""
    description: str = ""
    sport: str | None = None
    distance_m: float | None = None
    moving_s: float | None = None
    steps: tuple[EventStep, ...] = ()
    external_id: str | None = None
    load: float | None = None
    start_time: time | None = None
    is_hidden: bool = False  # from the athlete, by their coach
    availability: Availability | None = None  # on each of its days

    @property
    def days(self) -> Days:
        return Days(self.day, self.last_day)

    @property
    def note_key(self) -> str | None:
        """Each of our notes has a key. For everything else on the calendar this is None."""
        if self.external_id and self.external_id.startswith(OUR_PREFIX):
            return self.external_id.removeprefix(OUR_PREFIX)
        return None
