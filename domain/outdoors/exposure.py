"""Says what the weather holds at the start and at the high points, for races and hikes alike. Its limits are conventions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
    GUSTS = "gusts"
    COLD = "cold"

    @property
    def is_grave(self) -> bool:
        return self in (Hazard.THUNDER, Hazard.GALE)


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


def threats(weather: Conditions | None, tops: Sequence[AtTheTop], units: Units) -> Iterator[Threat]:
    """Each hazard is named once, where it is worst, and the gravest comes first. `weather` is that at the start."""
    spots = {f" at {top_name(one.top, units)}": one.conditions for one in tops if one.conditions}
    if weather and weather.is_forecast:
        spots[""] = weather
    if not spots:
        return

    if storms := {where: one.thunder_from for where, one in spots.items() if one.thunder_from}:
        where = min(storms, key=storms.__getitem__)
        yield Threat(Hazard.THUNDER, f"Thunder is forecast{where} from {storms[where]:%a %H:%M}.")

    where = max(spots, key=lambda where: spots[where].gust_kmh)
    if (gust_kmh := spots[where].gust_kmh) >= GUSTY_KMH:
        hazard = Hazard.GALE if gust_kmh >= GALE_KMH else Hazard.GUSTS
        yield Threat(hazard, f"Gusts of {units.wind(gust_kmh)} are forecast{where}.")

    if cold := {where: one for where, one in spots.items() if _is_cold(one)}:
        where = min(cold, key=lambda where: cold[where].chill_c)
        wet = ", and be wet" if cold[where].rain else ""
        yield Threat(Hazard.COLD, f"It will feel like {units.temperature(cold[where].chill_c)}{where}{wet}.")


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
        figures.append("snow or freezing rain" if conditions.coldest_c <= FREEZING_C else "rain")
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
