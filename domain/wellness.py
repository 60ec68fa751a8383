from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Wellness:
    """One day's row. None means not measured."""

    day: date
    fitness: float | None = None
    fatigue: float | None = None
    fitness_load: float | None = None
    fatigue_load: float | None = None  # can be the higher one: some sports count towards fatigue only
    resting_hr: float | None = None
    rmssd_ms: float | None = None
    sleep_s: float | None = None
