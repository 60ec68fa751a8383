"""Finds what to watch out for on a hike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import duration, whole_name
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.hike.route import Hike, Leg
from stridewatch.domain.hike.timetable import FLOAT_SLACK_MIN, Carry, Timetable, time_of_day_text
from stridewatch.domain.outdoors.exposure import Hazard

MOST_CARRY_L = 3.0
LONG_DAY_MIN = 8 * 60  # of walking
STEEP_LEG_DEGREES = 14
LATE_MIN = 120  # before sunset; hard terrain should be over by then
HOT_C = 32
HOT_ON_A_CLIMB_C = 28
BIG_CLIMB_M = 300
DEADLY_HEAT_C = 35
THIN_AIR_FROM_M = 3000
NOON_MIN = 12 * 60
SLOWER_DESCENTS_TOLD_FROM_MIN = 15
# In these months, this far from the equator, a route that rises this much may be under snow.
NORTHERN_WINTER = (11, 12, 1, 2, 3, 4)
WINTERS_FROM_LATITUDE = 35
WINTRY_RISE_M = 400

STEEP_LEG = "steep_leg"
HIGH_ALTITUDE = "high_altitude"
_WHAT_TO_DO = {
    Hazard.THUNDER: "Be off high and open ground an hour before that, or choose another day.",
    Hazard.GALE: "That can blow you over. Choose a low route, or another day.",
    Hazard.SNOW: "That can mean whiteout, ice and avalanches. Without winter skills, choose a low route or another day.",
    Hazard.GUSTS: "Expect to be slower, keep away from edges, and turn round if you cannot walk steadily.",
    Hazard.COLD: "Take full winter layers, and expect ice on the path.",
}


@dataclass(frozen=True, slots=True)
class HikeFinding:
    code: str
    severity: Severity
    message: str


def findings(plan: HikePlan) -> list[HikeFinding]:
    """The most severe come first."""
    table = plan.table
    found = [
        *_on_health(plan.health),
        *_on_the_weather(plan),
        *_on_daylight(table),
        *_on_late_terrain(table),
        *_on_the_height(plan),
        *_on_the_route(table),
    ]
    return sorted(found, key=lambda finding: -finding.severity.rank)


def remarks(table: Timetable) -> Iterator[str]:
    hike = table.hike
    if hike.sunset is None:
        yield "No sunset is known, so daylight is not checked. Give --sunset."
    if hike.sunrise and hike.start < hike.sunrise:
        yield f"You start in the dark; sunrise is at {hike.sunrise:%H:%M}."
    if table.careful_finish - table.finish >= SLOWER_DESCENTS_TOLD_FROM_MIN:
        is_dark = table.sunset is not None and table.careful_finish > table.sunset
        yield (
            "The timetable is optimistic on the descents. Many walkers will finish nearer "
            f"{time_of_day_text(table.careful_finish)}{', after sunset' if is_dark else ''}. "
            "The turnaround time and the ways out allow for that."
        )
    if sum(leg.up_m - leg.down_m for leg in hike.legs) >= BIG_CLIMB_M:
        yield "The route ends well above its start. If you have to walk down again, add those legs."
    if may_be_wintry(hike):
        yield "At this time of year, expect snow and ice up high. That takes an axe, crampons and the avalanche report."


def may_be_wintry(hike: Hike) -> bool:
    if not (hike.day and hike.place) or abs(hike.place.latitude) < WINTERS_FROM_LATITUDE:
        return False
    _, _, rise_m = hike.highest
    return rise_m >= WINTRY_RISE_M and (hike.day.month in NORTHERN_WINTER) == (hike.place.latitude > 0)


def name_of(leg: Leg) -> str:
    return whole_name(leg.name, "A leg")


def refill_of(carry: Carry) -> str:
    return name_of(carry.refill) if carry.refill else "the start"


def _on_health(health: Health | None) -> Iterator[HikeFinding]:
    """It names no symptom, since the plan is handed round."""
    if health is None or not health.is_open:
        return
    if health.level is HealthLevel.EMERGENCY:
        yield HikeFinding("health_open", Severity.HIGH, f"Do not go. {health.advice}")
    elif health.rules_out_running or health.rules_out_all_sport:
        message = (
            "A serious health concern is open, and help is far away on a hill. Put this off until you have recovered."
        )
        yield HikeFinding("health_open", Severity.HIGH, message)
    else:
        message = (
            "A health concern is open. If it still is on the day, stay at home, or walk a short route near a road."
        )
        yield HikeFinding("health_open", Severity.WARN, message)


def _on_the_weather(plan: HikePlan) -> Iterator[HikeFinding]:
    has_a_scramble = any(leg.terrain == "scramble" for leg in plan.table.hike.legs)
    for threat in plan.threats:
        if threat.hazard is Hazard.GUSTS and has_a_scramble:
            yield HikeFinding(threat.hazard, Severity.HIGH, f"{threat.sentence} Do not scramble in that wind.")
        else:
            severity = Severity.HIGH if threat.hazard.is_grave else Severity.WARN
            yield HikeFinding(threat.hazard, severity, f"{threat.sentence} {_WHAT_TO_DO[threat.hazard]}")
    if plan.weather and plan.weather.heavy_rain and plan.weather.temp_c > 0:
        message = "Heavy rain is forecast. Rock will be slippery, and streams may rise too far to cross."
        yield HikeFinding("heavy_rain", Severity.HIGH if has_a_scramble else Severity.WARN, message)


def _on_daylight(table: Timetable) -> Iterator[HikeFinding]:
    if table.sunset is None or table.latest_start is None:
        return
    if table.fits_the_day:
        remedy = f"Start by {time_of_day_text(table.latest_start)}, or shorten it."
    else:
        remedy = "It does not fit into the day; shorten it."
    spare_min = table.sunset - table.finish
    if spare_min < 0:
        message = f"You finish {duration(-60 * spare_min)} after sunset. {remedy}"
        yield HikeFinding("after_dark", Severity.HIGH, message)
    elif spare_min < table.hike.margin_min - FLOAT_SLACK_MIN:
        message = f"Only {duration(60 * spare_min)} of daylight is left. {remedy} Take a headlamp."
        yield HikeFinding("small_margin", Severity.WARN, message)


def _on_late_terrain(table: Timetable) -> Iterator[HikeFinding]:
    if table.sunset is None:
        return
    for timed in table.legs:
        leg = timed.leg
        if leg.is_hard and timed.end > table.sunset - LATE_MIN:
            message = (
                f"{name_of(leg)} ({leg.terrain}) ends at {time_of_day_text(timed.end)}. Walk it the other way round."
            )
            yield HikeFinding("hard_terrain_late", Severity.WARN, message)


def _on_the_height(plan: HikePlan) -> Iterator[HikeFinding]:
    table = plan.table
    top = max(table.hike.tops, key=lambda top: top.place.height_m or 0, default=None)
    if top is None or (top.place.height_m or 0) < THIN_AIR_FROM_M:
        return
    late_min = table.time_at(top.at_m) - NOON_MIN
    start = f" To be on top by noon, start by {time_of_day_text(table.start - late_min)}." if late_min > 0 else ""
    message = (
        f"The route reaches {plan.units.climb(top.place.height_m or 0)}. The times make no allowance for thin air or "
        f"snow, and can be far too short.{start} With a headache and nausea, or unsteadiness, go down."
    )
    yield HikeFinding(HIGH_ALTITUDE, Severity.WARN, message)


def _on_the_route(table: Timetable) -> Iterator[HikeFinding]:
    for carry in table.carries:
        if carry.litres > MOST_CARRY_L:
            message = (
                f"From {refill_of(carry)} you need {carry.litres:.1f} L of water. Find another refill, or carry it all."
            )
            yield HikeFinding("long_dry_stretch", Severity.WARN, message)
    if _is_too_hot(table.hike):
        message = "It will be hot for this route. Start at dawn, seek shade, take electrolytes."
        if table.hike.temp_c >= DEADLY_HEAT_C:
            message = (
                "Do not walk in the day in this heat, which can kill. Choose another day, or be back by mid-morning."
            )
        yield HikeFinding("heat", Severity.WARN, message)
    for leg in table.hike.legs:
        if leg.angle > STEEP_LEG_DEGREES:
            message = f"{name_of(leg)} is steep ({leg.angle:.0f} degrees). Expect to be slower."
            yield HikeFinding(STEEP_LEG, Severity.INFO, message)
    if table.moving_min > LONG_DAY_MIN:
        message = f"It is {duration(60 * table.moving_min)} of walking. Has everyone done such a day lately?"
        yield HikeFinding("long_day", Severity.INFO, message)


def _is_too_hot(hike: Hike) -> bool:
    if hike.temp_c >= HOT_C:
        return True
    return hike.temp_c >= HOT_ON_A_CLIMB_C and _longest_climb_m(hike.legs) >= BIG_CLIMB_M


def _longest_climb_m(legs: Sequence[Leg]) -> float:
    """A climb is one leg, or several in a row that each gain height."""
    climbs_m = [leg.up_m for leg in legs]
    for gains_height, in_a_row in groupby(legs, key=lambda leg: leg.up_m > leg.down_m):
        if gains_height:
            climbs_m.append(sum(leg.up_m for leg in in_a_row))
    return max(climbs_m)
