"""Says what the weather holds at the start and at the high points, for races and hikes alike. Its limits are conventions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capitalised, listed, whole_name
from stridewatch.domain.outdoors.course import Top
from stridewatch.domain.outdoors.place import Place
from stridewatch.domain.outdoors.weather import Conditions

GUSTY_KMH = 50  # it upsets a walker's balance
GALE_KMH = 75  # it can blow a walker over
FREEZING_C = 0
WET_AND_COLD_C = 8  # in rain, people become chilled well above freezing
COLDER_C_PER_M = 0.0065  # of height, in the standard atmosphere
LONGEST_NAME = 30  # characters


class Hazard(StrEnum):
    THUNDER = "thunder"
    GALE = "gale"
    SNOW = "snow"
    GUSTS = "gusts"
    COLD = "cold"

    @property
    def is_grave(self) -> bool:
        return self in (Hazard.THUNDER, Hazard.GALE, Hazard.SNOW)


@dataclass(frozen=True, slots=True)
class AtTheTop:
    """The conditions are those of the hours in which the top may be crossed."""

    top: Top
    conditions: Conditions | None

    @property
    def is_cold(self) -> bool:
        return self.conditions is not None and _is_cold(self.conditions)


@dataclass(frozen=True, slots=True)
class Threat:
    hazard: Hazard
    sentence: str  # what is forecast, and where
    begins: datetime | None = None


def threats(weather: Conditions | None, tops: Sequence[AtTheTop], units: Units) -> Iterator[Threat]:
    """Each hazard is named once. `weather` is that at the start."""
    high = {top_name(one.top, units): one.conditions for one in tops if one.conditions}
    everywhere = [*high.values(), *([weather] if weather and weather.is_forecast else [])]

    def where(applies: Callable[[Conditions], bool]) -> str:
        names = [name for name, conditions in high.items() if applies(conditions)]
        if len(names) == len(high) > 1:
            return " on every high top"
        return f" at {listed(names)}" if names else ""

    if begins := min((one.thunder_from for one in everywhere if one.thunder_from), default=None):
        up_high = where(lambda one: one.thunder)
        exposed = f", and while you may be{up_high}" if up_high else ""
        yield Threat(Hazard.THUNDER, f"Thunder is forecast from {begins:%a %H:%M}{exposed}.", begins)

    gust_kmh = max((one.gust_kmh for one in everywhere), default=0)
    if gust_kmh >= GUSTY_KMH:
        hazard, from_kmh = (Hazard.GALE, GALE_KMH) if gust_kmh >= GALE_KMH else (Hazard.GUSTS, GUSTY_KMH)
        yield Threat(
            hazard, f"Gusts of up to {units.wind(gust_kmh)} are forecast{where(lambda one: one.gust_kmh >= from_kmh)}."
        )

    if up_high := where(_snows):
        yield Threat(Hazard.SNOW, f"Snow or freezing rain is forecast{up_high}.")

    if cold := [one for one in everywhere if _is_cold(one)]:
        chill = units.temperature(min(one.chill_c for one in cold))
        wet = ", and be wet" if any(one.rain for one in cold) else ""
        yield Threat(Hazard.COLD, f"It will feel as cold as {chill}{where(_is_cold)}{wet}.")


def _snows(conditions: Conditions) -> bool:
    return conditions.rain and conditions.coldest_c <= FREEZING_C


def _is_cold(conditions: Conditions) -> bool:
    return conditions.chill_c <= FREEZING_C or (conditions.rain and conditions.coldest_c <= WET_AND_COLD_C)


def top_name(top: Top, units: Units) -> str:
    height = units.climb(top.place.height_m or 0)
    if name := whole_name(top.name, "", LONGEST_NAME):
        return f"{name} ({height})"
    return f"the top at {units.distance(top.at_m)} ({height})"


def on_the_tops(tops: Sequence[AtTheTop], units: Units) -> Iterator[str]:
    for one in tops:
        forecast = _figures(one.conditions, units) if one.conditions else "no forecast"
        yield f"{capitalised(top_name(one.top, units))}: {forecast}."


def _figures(conditions: Conditions, units: Units) -> str:
    ends = dict.fromkeys(map(units.temperature, (conditions.coldest_c, conditions.temp_c)))
    figures = [" to ".join(ends)]
    if conditions.gust_kmh:
        figures.append(f"gusts of {units.wind(conditions.gust_kmh)}")
    if conditions.rain:
        figures.append("snow or freezing rain" if _snows(conditions) else "rain")
    if conditions.thunder:
        figures.append("thunder")
    return listed(figures)


def colder_up_there(start: Place | None, tops: Sequence[Top], units: Units) -> str:
    """It is what can be said of the highest top without a forecast."""
    if not (tops and start and start.height_m is not None):
        return ""
    top = max(tops, key=lambda top: top.place.height_m or 0)
    colder_c = COLDER_C_PER_M * ((top.place.height_m or 0) - start.height_m)
    degrees = f"{1.8 * colder_c:.0f} °F" if units is Units.MI else f"{colder_c:.0f} °C"
    return f"Expect {top_name(top, units)} to be about {degrees} colder than the start, and windier."
