"""A hike's timetable becomes JSON, or a plan to carry and to leave with someone at home."""

from datetime import date
from typing import Any

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name, duration
from stridewatch.domain.hike.route import Hike
from stridewatch.domain.hike.timetable import TimedLeg, Timetable, time_of_day_text
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table

BLANK = "_" * 24
TO_FILL_IN = (
    "Group, leader and phones",
    "Map link and exit routes",
    "Forecast, and when read",
    "Mountain rescue",
    "Contact at home",
)
ADVICE = (
    "All times are estimates for the slowest member. After the first leg, multiply fitness by real over planned time.",
    "Weather, snow, rivers and local reports overrule the timetable. Read the forecast the night before and in the morning.",
    "Stay together. Illness, any lightning, or reaching the turnaround time each mean turning round.",
    "Valleys and east slopes lose the sun early. Twilight is not counted.",
    "Treat all natural water, and confirm that huts and springs have it. Children and heavy sweaters need more.",
    "Take a headlamp, an offline map, a spare battery, layers, a waterproof, sun protection, first aid, a blanket and a whistle.",
)

_LEAD_INS = {Severity.HIGH: "Danger: ", Severity.WARN: "Caution: ", Severity.INFO: ""}


def hike_document(table: Timetable) -> dict[str, Any]:
    return {
        "totals": _totals_document(table),
        "legs": [
            {
                "leg": timed.leg.name,
                "moving_min": round(timed.moving_min),
                "end": time_of_day_text(timed.end),
                "water_l": round(timed.water_l, 2),
            }
            for timed in table.legs
        ],
        "stretches_l": [round(carry_l, 1) for carry_l in table.carries_l],
        "findings": [
            {"code": finding.code, "severity": finding.severity, "message": finding.message}
            for finding in table.findings
        ],
        "remarks": list(table.remarks),
    }


def _totals_document(table: Timetable) -> dict[str, Any]:
    hike = table.hike
    sunset = table.sunset
    return {
        "distance_km": round(hike.distance_m / 1000, 2),
        "ascent_m": round(hike.up_m),
        "descent_m": round(sum(leg.down_m for leg in hike.legs)),
        "moving_min": round(table.moving_min),
        "total_min": round(table.total_min),
        "finish": time_of_day_text(table.finish),
        "water_total_l": round(sum(leg.water_l for leg in table.legs), 1),
        "carry_max_l": round(max(table.carries_l), 1),
        "food_kcal": table.food_kcal,
        "sunset": None if sunset is None else time_of_day_text(sunset),
        "minutes_before_sunset": None if sunset is None else round(sunset - table.finish),
        "latest_start": None if table.latest_start is None else time_of_day_text(table.latest_start),
        "turnaround": time_of_day_text(table.turnaround),
        "call_out": time_of_day_text(table.call_out),
    }


def hike_report(table: Timetable, name: str, day: date | None, units: Units) -> list[Block]:
    when = f", {day_name(day)} {day.year}" if day else ""
    blocks: list[Block] = [Heading(f"Hike: {name}{when}"), _overview(table, units), _times(table)]
    if cautions := _cautions(table):
        blocks.append(Bullets(cautions))
    rows = [_leg_row(timed, units) for timed in table.legs]
    alarm = time_of_day_text(table.call_out)
    return [
        *blocks,
        Table(("Leg", ">Distance", ">Up", ">Down", ">Ends", "Water"), rows),
        _supplies(table),
        _settings(table.hike, units),
        Heading("For the contact at home"),
        f"With no word by {alarm}, call 112 (Europe) or 911 (North America) and read out this plan.",
        Bullets([f"{what}: {BLANK}" for what in TO_FILL_IN]),
        Heading("On the day"),
        Bullets(ADVICE),
    ]


def _overview(table: Timetable, units: Units) -> str:
    hike = table.hike
    sentences = [
        f"{units.distance(hike.distance_m)}, {units.climb(hike.up_m)} up.",
        f"{duration(60 * table.moving_min)} of walking, {duration(60 * table.total_min)} with breaks.",
    ]
    if hike.place:
        sentences.append(f"It starts at {hike.place.latitude:.4f}, {hike.place.longitude:.4f}.")
    return " ".join(sentences)


def _times(table: Timetable) -> str:
    start_and_finish = f"Start {table.hike.start:%H:%M}, finish {time_of_day_text(table.finish)}."
    turn_round = f"Not halfway by {time_of_day_text(table.turnaround)}: turn round."
    if table.sunset is None:
        return f"{start_and_finish} {turn_round}"
    latest_start = time_of_day_text(table.latest_start or 0)
    latest = f"latest start {latest_start}" if table.fits_the_day else "the route does not fit into the day"
    return f"{start_and_finish} Sunset {time_of_day_text(table.sunset)}; {latest}. {turn_round}"


def _cautions(table: Timetable) -> list[str]:
    findings = [f"{_LEAD_INS[finding.severity]}{finding.message}" for finding in table.findings]
    return [*findings, *table.remarks]


def _leg_row(timed: TimedLeg, units: Units) -> tuple[str, ...]:
    leg = timed.leg
    return (
        leg.name,
        units.distance(leg.distance_m),
        f"+{units.climb(leg.up_m)}",
        f"-{units.climb(leg.down_m)}",
        time_of_day_text(timed.end),
        "refill" if leg.water_at_end else "",
    )


def _supplies(table: Timetable) -> str:
    water = ", then ".join(f"{carry_l:.1f} L" for carry_l in table.carries_l)
    return f"For each person: carry {water}, reserve included, and {table.food_kcal} kcal with a spare snack."


def _settings(hike: Hike, units: Units) -> str:
    return (
        f"Settings: {hike.pace_kmh:g} km/h, fitness {hike.fitness:g}, pack {hike.pack_kg:g} kg, "
        f"{hike.break_min:g} min of breaks an hour, {units.temperature(hike.temp_c)}, margin {hike.margin_min:g} min."
    )
