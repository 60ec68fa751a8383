"""These tables of a race card say when to be where: by segment on a road, by station on a trail, on the hills, and on the wrist."""

from collections.abc import Iterator, Sequence

from stridewatch.domain.core.wording import clock_time, duration, percent
from stridewatch.domain.outdoors.course import HILLY_M_PER_KM
from stridewatch.domain.race.arrivals import MOST_CARRIED_L, Arrival, arrivals
from stridewatch.domain.race.band import marks_to_wear
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.fuel_words import packed
from stridewatch.domain.race.hills import Hill
from stridewatch.domain.race.pacing import Clock
from stridewatch.domain.race.strategy import Strategy
from stridewatch.domain.race.times import about, exactly
from stridewatch.worker.views.blocks import Block, Layout, Table

LONGEST_LIKELY_LEG_M = 30_000
BAND_NAME_CHARS = 12
STATION_LEGEND = (
    "Each row is the leg that ends there, so on leaving a station read the next row. "
    "Each station is taken to have water, and the litres hold a reserve. Carry a spare serving too."
)


def by_segment(plan: Strategy) -> list[Block]:
    if plan.clock is None:
        return [_effort_table(plan)]
    units = plan.brief.units
    stretches = [segment.stretch for segment in plan.segments]
    cues = " ".join(f"To {units.rounded(stretch.to_m)}: {stretch.cue.lower()}." for stretch in stretches)
    return [_splits_table(plan, plan.clock), f"Halfway: {clock_time(plan.clock.halfway_s)}. {cues}"]


def _effort_table(plan: Strategy) -> Table:
    stretches = [segment.stretch for segment in plan.segments]
    return Table(
        (">To", "Effort"), [(plan.brief.units.distance(stretch.to_m), stretch.effort) for stretch in stretches]
    )


def _splits_table(plan: Strategy, clock: Clock) -> Table:
    units = plan.brief.units
    # The clock runs to goal B. Each other goal has a column, in which B's times are scaled.
    scales = {name: time_s / clock.total_s for name, time_s in plan.goals_s.items() if name != "B"}
    rows = []
    for segment in plan.segments:
        stretch = segment.stretch
        split_s = segment.split_s or 0
        pace = units.pace(1000 * split_s / (stretch.to_m - stretch.from_m))
        pace_without_unit, _, _ = pace.partition("/")
        row = [units.distance(stretch.to_m), pace_without_unit, clock_time(split_s), clock_time(segment.total_s or 0)]
        row += [clock_time(scale * clock.at(stretch.to_m)) for scale in scales.values()]
        rows.append(row)
    columns = [">To", f">/{units}", ">Split", ">Time"]
    columns += [f">{name}" for name in scales]
    return Table(columns, rows)


def by_station(plan: Strategy) -> list[Block]:
    brief = plan.brief
    legs = list(arrivals(plan))
    columns = ("Leg to", ">At", ">Up", ">Pace", ">Takes", ">Time", ">Clock", ">Stop", "Carry to here", "Cut-off")
    table = Table(columns, [_station_row(leg, brief) for leg in legs], Layout.WIDE).without_empty_columns()
    if plan.clock is None:
        return [table]
    if not brief.stations:
        return [table, "No aid stations are known, so no water or stops are planned. List them with --stations."]
    return [table, " ".join([STATION_LEGEND, *on_refills(legs, brief)])]


def on_refills(legs: Sequence[Arrival], brief: RaceBrief) -> Iterator[str]:
    if not (brief.is_trail and brief.stations):
        return
    if (most_l := max(leg.carry_l for leg in legs)) > MOST_CARRIED_L:
        yield f"Where it says refill, a full pack will not last, so find water on the way; the longest leg needs {most_l:.1f} L."
    if (longest_m := max(leg.station.at_m - leg.from_m for leg in legs)) > LONGEST_LIKELY_LEG_M:
        yield f"One leg is {brief.units.rounded(longest_m)} long: are stations missing from the list?"


def _station_row(arrival: Arrival, brief: RaceBrief) -> list[str]:
    is_hilly = 1000 * brief.total_climb_m / brief.distance_m >= HILLY_M_PER_KM
    s_per_km = 1000 * arrival.leg_s / (arrival.station.at_m - arrival.from_m)
    carried = [arrival.water_text] if arrival.carry_l and brief.stations else []
    carried += filter(None, [packed(arrival.servings), "lamp" if arrival.in_the_dark else ""])
    return [
        station_name(arrival, brief),
        brief.units.distance(arrival.station.at_m) if arrival.station.name else "",
        "" if arrival.climb_m is None else brief.units.climb(arrival.climb_m),
        brief.units.pace(s_per_km) if arrival.time_s and not is_hilly else "",
        duration(arrival.leg_s) if arrival.time_s else "",
        duration(arrival.time_s) if arrival.time_s else "",
        about(arrival.time_s, brief) if arrival.time_s and brief.setup.start else "",
        duration(arrival.stop_s) if arrival.stop_s else "",
        ", ".join(carried),
        cutoff(arrival, brief),
    ]


def road_cutoffs(plan: Strategy) -> Table:
    brief = plan.brief
    rows = [
        [
            station_name(one, brief),
            brief.units.distance(one.station.at_m),
            clock_time(one.time_s) if one.time_s else "",
            cutoff(one, brief),
        ]
        for one in arrivals(plan)
        if one.station.cutoff_s
    ]
    return Table(("Station", ">At", ">Plan", "Closes"), rows, Layout.WIDE).without_empty_columns()


def station_name(arrival: Arrival, brief: RaceBrief) -> str:
    return arrival.station.name or brief.units.distance(arrival.station.at_m)


def cutoff(arrival: Arrival, brief: RaceBrief) -> str:
    if arrival.station.cutoff_s is None:
        return ""
    closes = exactly(arrival.station.cutoff_s, brief)
    margin = arrival.cutoff_text.replace(" the cut-off", "")  # the column's heading says it
    return f"{closes} ({margin})" if margin else closes


def hill_table(named: Sequence[Hill], brief: RaceBrief) -> Table:
    units = brief.units
    rows = []
    for hill in named:
        slope = hill.slope
        way = "Up" if slope.rise_m > 0 else "Down"
        expect = [units.pace(hill.s_per_km)] if hill.s_per_km else []
        if brief.is_trail and hill.time_s:
            expect.append(duration(hill.time_s))
        if hill.is_hiked:
            expect.append("hike it")
        rows.append(
            [
                f"{units.number(slope.from_m)} to {units.distance(slope.to_m)}"
                + (f", {hill.name}" if hill.name else ""),
                f"{way} {units.climb(abs(slope.rise_m))} at {percent(abs(slope.grade))}",
                ", ".join(expect),
            ]
        )
    return Table(("Where", "Slope", "Expect"), rows).without_empty_columns()


def band_table(plan: Strategy) -> Table:
    units, marks = plan.brief.units, marks_to_wear(plan)
    if not plan.brief.is_trail:
        rows = [
            [units.number(one.at_m), clock_time(one.at_s), "fuel" if one.has_fuel else "hill" if one.is_uphill else ""]
            for one in marks
        ]
        return Table((f">{units}", ">Time", ""), rows, Layout.BAND).without_empty_columns()
    rows = [
        [
            units.number(one.at_m),
            _hours_and_minutes(one.at_s),
            _hours_and_minutes(one.cutoff_s) if one.cutoff_s else "",
            one.name[:BAND_NAME_CHARS],
        ]
        for one in marks
    ]
    return Table((f">{units}", ">Time", ">Limit", ""), rows, Layout.BAND).without_empty_columns()


def _hours_and_minutes(time_s: float) -> str:
    hours, minutes = divmod(round(time_s / 60), 60)
    return f"{hours}:{minutes:02}"
