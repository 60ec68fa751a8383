"""A hike's plan becomes JSON, or pages to carry and to leave with someone at home."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name, duration
from stridewatch.domain.hike import checklist, words
from stridewatch.domain.hike.findings import HIGH_ALTITUDE, STEEP_LEG, STEEP_LEG_DEGREES, findings, name_of, remarks
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.hike.route import Hike
from stridewatch.domain.hike.timetable import TimedLeg, Timetable, time_of_day_text
from stridewatch.domain.hike.ways_out import WayOut, ways_out
from stridewatch.domain.outdoors.exposure import Hazard, top_name
from stridewatch.domain.outdoors.place import Place, distance_m
from stridewatch.worker.usecases.hike import PlannedHike
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Layout, Table, blanks

SAME_PLACE_M = 500
ON_THE_DAY = (
    "All times are estimates for the slowest member. If the first leg takes a tenth longer, so will the day.",
    "The ways out are timed for a fit party. With someone hurt or ill, allow at least twice as long.",
    "Weather, snow, rivers and local reports overrule the timetable. Valleys and east slopes lose the sun early.",
    "Stay together. Illness, any lightning, or reaching the turnaround time each mean turning round.",
    "Treat all natural water. Children, heavy sweaters and those who go high need more than the litres given.",
    "If you will be late, tell the contact at home as soon as you have a signal.",
    "In an emergency call 112 (Europe) or 911 (North America). Without a signal, whistle six times a minute.",
)
FOR_THOSE_AT_HOME = (
    "Leader and phone",
    "Others, with ages and phones",
    "Health needs and medicines",
    "Colours of jackets and packs",
    "Car, plate and where it stands",
    "Map link, and where we finish",
    "Forecast, and when read",
    "Local mountain rescue",
    "Contact at home, and phone",
)

_LEAD_INS = {Severity.HIGH: "Danger: ", Severity.WARN: "Caution: ", Severity.INFO: ""}


def hike_document(plan: HikePlan) -> dict[str, Any]:
    table = plan.table
    return {
        "totals": _totals_document(table) | {"turnaround": time_of_day_text(plan.turnaround)},
        "legs": [
            {
                "leg": timed.leg.name,
                "moving_min": round(timed.moving_min),
                "end": time_of_day_text(timed.end),
                "water_l": round(timed.water_l, 2),
            }
            for timed in table.legs
        ],
        "stretches_l": [round(carry.litres, 1) for carry in table.carries],
        "findings": [
            {"code": finding.code, "severity": finding.severity, "message": finding.message}
            for finding in findings(plan)
        ],
        "remarks": list(remarks(table)),
        "ways_out": [
            {"leg": way.point.leg.name, "to": _exit_name(way), "back": way.is_back, "minutes": round(way.minutes)}
            for way in ways_out(table)
        ],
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
        "carry_max_l": round(max(carry.litres for carry in table.carries), 1),
        "food_kcal": table.food_kcal,
        "sunset": None if sunset is None else time_of_day_text(sunset),
        "minutes_before_sunset": None if sunset is None else round(sunset - table.finish),
        "latest_start": None if table.latest_start is None else time_of_day_text(table.latest_start),
        "call_out": time_of_day_text(table.call_out),
    }


def hike_report(planned: PlannedHike, name: str) -> list[Block]:
    plan, day = planned.plan, planned.day
    title = name.replace("_", " ") + (f", {day_name(day)} {day.year}" if day else "")
    cautions = _cautions(plan)
    return [
        Heading(f"Hike: {title}"),
        *([Bullets(cautions)] if cautions else []),
        f"{_overview(plan)} {_times(plan)} {words.turning_round(plan)}",
        _legs(plan),
        f"For each person: {words.water(plan)}, reserve included, and {plan.table.food_kcal:,} kcal with a spare snack.",
        words.weather(plan),
        " ".join([_settings(plan.table.hike, plan.units), *planned.sources]),
        Heading("Before you go"),
        Bullets(list(checklist.before_you_go(plan)), to_tick=True),
        Heading("In each pack"),
        Bullets(list(checklist.to_pack(plan)), to_tick=True),
        Heading("On the day"),
        Bullets(ON_THE_DAY),
        *_for_home(plan, title),
    ]


def _overview(plan: HikePlan) -> str:
    table, hike, units = plan.table, plan.table.hike, plan.units
    return (
        f"{units.distance(hike.distance_m)}, {units.climb(hike.up_m)} up. "
        f"{duration(60 * table.moving_min)} of walking, {duration(60 * table.total_min)} with breaks."
    )


def _times(plan: HikePlan) -> str:
    table = plan.table
    start_and_finish = f"Start {table.hike.start:%H:%M}, finish {time_of_day_text(table.finish)}."
    if table.sunset is None:
        return start_and_finish
    if any(finding.code in (HIGH_ALTITUDE, Hazard.THUNDER) for finding in findings(plan)):
        return f"{start_and_finish} Sunset {time_of_day_text(table.sunset)}."  # daylight is not what limits the start
    latest_start = time_of_day_text(table.latest_start or 0)
    latest = f"latest start {latest_start}" if table.fits_the_day else "the route does not fit into the day"
    return f"{start_and_finish} Sunset {time_of_day_text(table.sunset)}; {latest}."


def _cautions(plan: HikePlan) -> list[str]:
    """Steep legs are marked in the table."""
    found = [f"{_LEAD_INS[one.severity]}{one.message}" for one in findings(plan) if one.code != STEEP_LEG]
    return [*found, *remarks(plan.table)]


def _legs(plan: HikePlan) -> Table:
    table, units = plan.table, plan.units
    refills_l = iter([carry.litres for carry in table.carries[1:]])
    rows = []
    for timed, way in zip_longest(table.legs, ways_out(table)):
        leg = timed.leg
        refill_l = next(refills_l, None) if leg.water_at_end else None
        rows.append(
            (
                leg.name,
                units.distance(timed.end_m),
                units.climb(leg.up_m),
                units.climb(leg.down_m),
                time_of_day_text(timed.end),
                _ground(timed),
                f"{refill_l:.1f} L" if refill_l else "",
                _way_out(way) if way else "",
            )
        )
    columns = ("Leg", ">To", ">Up", ">Down", ">Ends", "Ground", ">Fill up to", "Quickest way out")
    return Table(columns, rows, Layout.WIDE).without_empty_columns()


def _ground(timed: TimedLeg) -> str:
    leg = timed.leg
    kinds = [] if leg.terrain in ("path", "trail") else [leg.terrain]
    return ", ".join([*kinds, "steep"] if leg.angle > STEEP_LEG_DEGREES else kinds)


def _exit_name(way: WayOut) -> str:
    if way.exit:
        return name_of(way.exit)
    return "the start" if way.is_back else "the finish"


def _way_out(way: WayOut) -> str:
    if way.exit is way.point.leg:
        return f"here: {way.exit.exit_by}" if way.exit.exit_by else "here"
    over = f", over the {way.hard_ground}" if way.hard_ground else ""
    return f"{'back' if way.is_back else 'on'} to {_exit_name(way)}, {duration(60 * way.minutes)}{over}"


def _for_home(plan: HikePlan, title: str) -> Iterator[Block]:
    """This page stands by itself, and says nothing of anyone's health."""
    table, hike, units = plan.table, plan.table.hike, plan.units
    yield Heading(f"To leave at home: {title}", starts_a_page=True)
    back_by = time_of_day_text(max(table.finish, table.careful_finish))
    yield f"We start at {hike.start:%H:%M}, and expect to be back by about {back_by}. We will tell you when we are."
    steps = [
        f"With no word by {time_of_day_text(table.call_out)}, ring each of us.",
        "If nobody answers, call 112 (Europe) or 911 (North America) at once, and ask for mountain rescue. Do not wait for the morning.",
        "Read out this page, and stay by your phone. Do not go looking yourself.",
    ]
    yield Bullets(steps, numbered=True)
    places = [f"It starts at {_coordinates(hike.place)}."] if hike.place else []
    if hike.finish:  # it came from a GPX, so the tops' coordinates are their own
        places += [f"It crosses {top_name(top, units)} at {_coordinates(top.place)}." for top in hike.tops]
        is_a_round = hike.place is not None and distance_m(hike.place, hike.finish) < SAME_PLACE_M
        places.append(
            "It ends where it began." if is_a_round else f"It ends elsewhere, at {_coordinates(hike.finish)}."
        )
    yield " ".join(
        [f"The route is {units.distance(hike.distance_m)}, with {units.climb(hike.up_m)} of climb.", *places]
    )
    rows = [
        (
            timed.leg.name,
            units.distance(timed.end_m),
            time_of_day_text(timed.end),
            (timed.leg.exit_by or "yes") if timed.leg.exit_at_end else "",
        )
        for timed in table.legs
    ]
    yield Table(("Leg", ">To", ">Planned", "We may leave the route here"), rows).without_empty_columns()
    yield blanks(FOR_THOSE_AT_HOME)


def _coordinates(place: Place) -> str:
    return f"{place.latitude:.4f}, {place.longitude:.4f}"


def _settings(hike: Hike, units: Units) -> str:
    return (
        f"Settings: {hike.pace_kmh:g} km/h, fitness {hike.fitness:g}, pack {hike.pack_kg:g} kg, "
        f"{hike.break_min:g} min of breaks an hour, {units.temperature(hike.temp_c)}, margin {hike.margin_min:g} min."
    )
