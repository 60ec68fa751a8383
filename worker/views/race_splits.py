"""These tables of a race card say when to be where: by segment on a road, by station on a trail, and as a pace band."""

from datetime import datetime, timedelta
from math import ceil

from stridewatch.domain.core.wording import clock_time, duration
from stridewatch.domain.race import advice
from stridewatch.domain.race.arrivals import Arrival, arrivals
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.pacing import Clock
from stridewatch.domain.race.strategy import Strategy
from stridewatch.worker.views.blocks import Block, Table

MOST_BAND_MARKS = 45  # a marathon still has a mark at every kilometre
SHORTEST_LAST_STEP = 0.01  # as a share of a step: a mark any closer to the finish would repeat it
BAND_COLUMNS = 3
ARRIVAL_STEP_MIN = 5  # an arrival is an estimate, so it is rounded to this
STATION_LEGEND = (
    "Each station is taken to have water. Climb, water and darkness are of the leg that ends there. Four in five who "
    "finish in this time arrive within the window. A slow day is 20% slower, a convention."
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
    rows = [(plan.brief.units.distance(stretch.to_m), stretch.effort, stretch.cue) for stretch in stretches]
    return Table((">To", "Effort", "Cue"), rows)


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
    columns = ("To", ">At", ">Up", ">Arrive", "Window", ">Slow day", ">Water", "Cut-off", "")
    rows = [_station_row(arrival, plan.brief) for arrival in arrivals(plan)]
    filled = [index for index in range(len(columns)) if any(row[index] for row in rows)]
    return [Table(columns, rows).with_only(filled), _station_legend(plan)]


def _station_row(arrival: Arrival, brief: RaceBrief) -> list[str]:
    station = arrival.station
    climb = "" if arrival.climb_m is None else brief.units.climb(arrival.climb_m)
    expected = slow_day = water = ""
    if arrival.time_s:
        expected = _moment(arrival.time_s, brief)
        slow_day = _moment(arrival.late_s, brief)
        water = f"{arrival.carry_l:.1f} L"
    return [
        station.name,
        brief.units.distance(station.at_m),
        climb,
        expected,
        _window(arrival, brief),
        slow_day,
        water,
        _cutoff(arrival, brief),
        _remarks(arrival),
    ]


def road_stations(plan: Strategy) -> Table:
    """The plan is for the runner. The window is for those who wait, since most runners are ahead of an even plan."""
    brief = plan.brief
    rows = [
        [
            one.station.name,
            brief.units.distance(one.station.at_m),
            clock_time(one.time_s or 0),
            " to ".join(dict.fromkeys(clock_time(60 * round(end_s / 60)) for end_s in one.window_s or ())),
            _cutoff(one, brief),
        ]
        for one in arrivals(plan)
    ]
    table = Table(("To", ">At", ">Plan", "For the crew", "Cut-off"), rows)
    return table if any(row[-1] for row in rows) else table.with_only(range(4))


def _window(arrival: Arrival, brief: RaceBrief) -> str:
    return " to ".join(dict.fromkeys(_moment(end_s, brief) for end_s in arrival.window_s or ()))


def _cutoff(arrival: Arrival, brief: RaceBrief) -> str:
    if arrival.station.cutoff_s is None:
        return ""
    closes = _moment(arrival.station.cutoff_s, brief)
    margin = arrival.cutoff_text.replace(" the cut-off", "")  # the column's heading says it
    return f"{closes} ({margin})" if margin else closes


def _remarks(arrival: Arrival) -> str:
    remarks = []
    if arrival.stop_s:
        remarks.append(f"stop {duration(arrival.stop_s)}")
    if arrival.in_the_dark:
        remarks.append("dark")
    return ", ".join(remarks)


def _moment(time_s: float, brief: RaceBrief) -> str:
    """A time from the start is given with its weekday, where the date and the start are known."""
    if not (brief.day and brief.setup.start):
        return advice.arrival_time(brief.setup.start, time_s)
    minutes = ARRIVAL_STEP_MIN * round(time_s / (60 * ARRIVAL_STEP_MIN))
    moment = datetime.combine(brief.day, brief.setup.start) + timedelta(minutes=minutes)
    return f"{moment:%a %H:%M}"


def _station_legend(plan: Strategy) -> str:
    if plan.clock is None:
        return "With a goal, or a comparable effort in your history, this gives arrival times."
    brief = plan.brief
    if brief.darkness_s or (brief.day and brief.setup.start and brief.setup.place):
        return STATION_LEGEND
    return f"{STATION_LEGEND} Darkness needs a date, start and place."


def band_marks(plan: Strategy) -> list[tuple[float, int]]:
    """Each mark is a distance in metres and the seconds to reach it. The last is the finish."""
    if not (plan.clock and plan.finish_s):
        return []
    distance_m = plan.brief.distance_m
    unit_m = plan.brief.units.metres
    step_m = unit_m * ceil(distance_m / unit_m / MOST_BAND_MARKS)
    steps = ceil(distance_m / step_m - SHORTEST_LAST_STEP)
    marks = [(step * step_m, round(plan.clock.at(step * step_m))) for step in range(1, steps)]
    return [*marks, (distance_m, plan.finish_s)]


def band_table(plan: Strategy) -> Table:
    """The marks run down the first pair of columns, and go on in the next."""
    units = plan.brief.units
    marks = band_marks(plan)
    depth = ceil(len(marks) / BAND_COLUMNS)
    columns = (f">{units}", ">Time") * BAND_COLUMNS
    rows = []
    for first in range(depth):
        row = []
        for at_m, at_s in marks[first::depth]:
            row += [units.number(at_m), clock_time(at_s)]
        blanks = [""] * (len(columns) - len(row))
        rows.append(row + blanks)
    return Table(columns, rows)
