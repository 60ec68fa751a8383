"""Wellness is what the provider knows of the athlete's day: load figures, body measurements and how they felt."""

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
    soreness: float | None = None  # these three are logged from 1, which is best, to 4
    tiredness: float | None = None
    injury: float | None = None
    comments: str = ""
    is_imported: bool = False  # from a file, so the provider need never have listed it
