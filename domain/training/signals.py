"""What a recording holds beyond its totals, from which we tell how it was run."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

ONE_LEG_BELOW = 120  # watches count a runner's cadence for one leg, and people count both


@dataclass(frozen=True, slots=True)
class Signals:
    peak_heart_rate: float | None = None
    steps_a_minute: float | None = None
    flat_m_s: float | None = None  # the grade-adjusted speed
    heart_zones_s: tuple[float, ...] = ()  # the time in each of the profile's zones
    pace_zones_s: tuple[float, ...] = ()
    rpe: float | None = None  # as the athlete rated it, from 1 to 10
    feel: float | None = None  # from 1, strong, to 5, weak
    temp_c: float | None = None  # of the weather, as it felt; a sensor on the wrist is warmed by the body
    is_indoors: bool = False


NO_SIGNALS = Signals()


def steps_a_minute(cadence: float | None) -> float | None:
    if not cadence:
        return None
    return round(2 * cadence if cadence < ONE_LEG_BELOW else cadence, 1)


def merged(copies: Sequence[Signals]) -> Signals:
    """Takes each figure from the first copy that has it."""
    if len(copies) == 1:
        return copies[0]
    known = {}
    for field in fields(Signals):
        values = (getattr(copy, field.name) for copy in copies)
        known[field.name] = next(
            (value for value in values if value is not field.default and value != ()), field.default
        )
    return Signals(**known)  # type: ignore[arg-type]
