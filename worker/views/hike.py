"""A hike's plan, to carry and to leave with someone at home."""

from datetime import date
from typing import Any

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name, duration
from stridewatch.domain.hike.timetable import Timetable, clock
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table

ALARM_AFTER_MIN = 120
BLANK = "_" * 24
ADVICE = (
    "All times are estimates for the slowest member. After the first leg, multiply fitness by real over planned time.",
    "Weather, snow, rivers and local reports overrule the timetable. Read the forecast the night before and in the morning.",
    "Stay together. Illness, any lightning, or reaching the turnaround time each mean turning round.",
    "Valleys and east slopes lose the sun early. Twilight is not counted.",
    "Treat all natural water, and confirm that huts and springs have it. Children and heavy sweaters need more.",
    "Take a headlamp, an offline map, a spare battery, layers, a waterproof, sun protection, first aid, a blanket and a whistle.",
)


def hike_document(table: Timetable) -> dict[str, Any]:
    hike, sunset = table.hike, table.sunset
    return {
        "totals": {
            "distance_km": round(hike.distance_m / 1000, 2),
            "ascent_m": round(hike.up_m),
            "descent_m": round(sum(leg.down_m for leg in hike.legs)),
            "moving_min": round(table.moving_min),
            "total_min": round(table.total_min),
            "finish": clock(table.finish),
            "water_total_l": round(sum(leg.water_l for leg in table.legs), 1),
            "carry_max_l": round(max(table.carries_l), 1),
            "food_kcal": table.food_kcal,
            "sunset": None if sunset is None else clock(sunset),
            "minutes_before_sunset": None if sunset is None else round(sunset - table.finish),
            "latest_start": None if table.latest_start is None else clock(table.latest_start),
            "turnaround": None if table.turnaround is None else clock(table.turnaround),
        },
        "legs": [
            {
                "leg": one.leg.name,
                "moving_min": round(one.moving_min),
                "end": clock(one.end),
                "water_l": round(one.water_l, 2),
            }
            for one in table.legs
        ],
        "stretches_l": [round(carry_l, 1) for carry_l in table.carries_l],
        "findings": [{"code": f.code, "severity": f.severity, "message": f.message} for f in table.findings],
        "remarks": list(table.remarks),
    }


def hike_report(table: Timetable, name: str, day: date | None, units: Units) -> list[Block]:
    hike = table.hike
    daylight = ""
    if table.sunset is not None:
        latest = (
            f"latest start {clock(table.latest_start or 0)}"
            if table.fits_the_day
            else "the route does not fit into the day"
        )
        daylight = (
            f" Sunset {clock(table.sunset)}; {latest}. Not halfway by {clock(table.turnaround or 0)}: turn round."
        )
    rows = [
        (
            one.leg.name,
            units.distance(one.leg.distance_m),
            f"+{units.climb(one.leg.up_m)}",
            f"-{units.climb(one.leg.down_m)}",
            clock(one.end),
            "refill" if one.leg.water_at_end else "",
        )
        for one in table.legs
    ]
    said = [*(f"{f.severity.upper()} {f.code}: {f.message}" for f in table.findings), *table.remarks]
    place = f" It starts at {hike.place.latitude:.4f}, {hike.place.longitude:.4f}." if hike.place else ""
    return [
        Heading(f"Hike: {name}{f', {day_name(day)} {day.year}' if day else ''}"),
        f"{units.distance(hike.distance_m)}, {units.climb(hike.up_m)} up. "
        f"{duration(60 * table.moving_min)} of walking, {duration(60 * table.total_min)} with breaks.{place}",
        f"Start {hike.start:%H:%M}, finish {clock(table.finish)}.{daylight}",
        *([Bullets(said)] if said else []),
        Table(("Leg", ">Distance", ">Up", ">Down", ">Ends", "Water"), rows),
        f"For each person: carry {', then '.join(f'{carry:.1f} L' for carry in table.carries_l)}, reserve included, "
        f"and {table.food_kcal} kcal with a spare snack.",
        f"Settings: {hike.pace_kmh:g} km/h, fitness {hike.fitness:g}, pack {hike.pack_kg:g} kg, {hike.break_min:g} min of "
        f"breaks an hour, {units.temperature(hike.temp_c)}, margin {hike.margin_min:g} min.",
        Heading("For the contact at home"),
        f"With no word by {clock(table.finish + ALARM_AFTER_MIN)}, call 112 (Europe) or 911 (North America) and read out this plan.",
        Bullets(
            [
                f"{what}: {BLANK}"
                for what in (
                    "Group, leader and phones",
                    "Map link and exit routes",
                    "Forecast, and when read",
                    "Mountain rescue",
                    "Contact at home",
                )
            ]
        ),
        Heading("On the day"),
        Bullets(ADVICE),
    ]
