"""Finds what to watch out for on a hike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import duration, whole_name
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.hike.route import STEEP_DEGREES, Hike, Leg
from stridewatch.domain.hike.timetable import FLOAT_SLACK_MIN, Carry, Timetable, time_of_day_text
from stridewatch.domain.outdoors.exposure import Hazard

MOST_CARRY_L = 3.0
LONG_DAY_MIN = 8 * 60  # of walking
STEEP_LEG_DEGREES = 14
NEARLY_STEEP_DEGREES = 10  # a descent like this is timed as a gain, although a little steeper it would be a loss
HARD_TERRAIN = ("scramble", "snow", "bushwhack")
LATE_MIN = 120  # before sunset; hard terrain should be over by then
HOT_C = 32
HOT_ON_A_CLIMB_C = 28
BIG_CLIMB_M = 300
THIN_AIR_FROM_M = 3000

STEEP_LEG = "steep_leg"
_WHAT_TO_DO = {
    Hazard.THUNDER: "Be off high and open ground an hour before that, or choose another day.",
    Hazard.GALE: "That can blow you over. Choose a low route, or another day.",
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
    for leg in hike.legs:
        if NEARLY_STEEP_DEGREES <= leg.angle <= STEEP_DEGREES and leg.down_m > leg.up_m:
            slower = duration(60 * hike.moving_min(leg, as_if_steep=True))
            yield f"{name_of(leg)} is nearly steep, so its time is optimistic; it may take {slower}."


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
    for threat in plan.threats:
        severity = Severity.HIGH if threat.hazard.is_grave else Severity.WARN
        yield HikeFinding(threat.hazard, severity, f"{threat.sentence} {_WHAT_TO_DO[threat.hazard]}")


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
        if leg.terrain in HARD_TERRAIN and timed.end > table.sunset - LATE_MIN:
            message = (
                f"{name_of(leg)} ({leg.terrain}) ends at {time_of_day_text(timed.end)}. Walk it the other way round."
            )
            yield HikeFinding("hard_terrain_late", Severity.WARN, message)


def _on_the_height(plan: HikePlan) -> Iterator[HikeFinding]:
    height_m = max((top.place.height_m or 0 for top in plan.table.hike.tops), default=0)
    if height_m >= THIN_AIR_FROM_M:
        message = (
            f"The route reaches {plan.units.climb(height_m)}. The times make no allowance for thin air or snow, and "
            "can be far too short: start at dawn or before. With a headache and nausea, or unsteadiness, go down."
        )
        yield HikeFinding("high_altitude", Severity.WARN, message)


def _on_the_route(table: Timetable) -> Iterator[HikeFinding]:
    for carry in table.carries:
        if carry.litres > MOST_CARRY_L:
            message = (
                f"From {refill_of(carry)} you need {carry.litres:.1f} L of water. Find another refill, or carry it all."
            )
            yield HikeFinding("long_dry_stretch", Severity.WARN, message)
    if _is_too_hot(table.hike):
        message = "It will be hot for this route. Start at dawn, seek shade, take electrolytes."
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
