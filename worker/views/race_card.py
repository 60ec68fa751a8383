"""A race card: blocks for the terminal and the page, and JSON."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time, day_name, duration
from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.race import advice
from stridewatch.domain.race.strategy import Strategy
from stridewatch.worker.views.blocks import Block, Bullets, Figure, Heading, Table
from stridewatch.worker.views.chart import Chart

MOST_BAND_MARKS = 45
GOAL_RULE = "Start on B. Move up only after two thirds. Take C if you are over 2% behind at halfway, or feel poorly."


def card_document(plan: Strategy) -> dict[str, Any]:
    brief, course, prediction = plan.brief, plan.brief.setup.course, plan.brief.form and plan.brief.form.prediction
    return {
        "distance_m": brief.distance_m,
        "goal_s": plan.goal_s,
        "finish_s": plan.finish_s,
        "style": plan.style,
        "segments": [
            {"to_m": round(s.stretch.to_m, 1), "split_s": s.split_s, "cue": s.stretch.cue} for s in plan.segments
        ],
        "fuel": [{"at_s": step.at_s, "at_m": round(step.at_m), "what": step.what} for step in plan.fuel],
        "flags": plan.flags,
        "course": {"distance_m": round(course.distance_m, 1), "climb_m": round(course.climb_m)} if course else None,
        "goals_s": plan.goals_s,
        "style_refused": plan.refused_because,
        "weather_s": plan.weather_s,
        "prediction_s": [round(prediction.fast_s), round(prediction.slow_s)] if prediction else None,
        "pace_band": [{"at_m": round(at_m, 1), "at_s": at_s} for at_m, at_s in _band(plan)],
        "stations": [
            {
                "name": a.station.name,
                "at_m": round(a.station.at_m),
                "at_s": a.time_s,
                "margin_s": a.margin_s,
                "dark": a.in_the_dark,
            }
            for a in (advice.arrivals(plan) if brief.stations and brief.is_trail else ())
        ],
    }


def card_report(plan: Strategy) -> list[Block]:
    brief, units, course = plan.brief, plan.brief.units, plan.brief.setup.course
    when = [day_name(brief.day)] if brief.day else []
    when += [f"start {brief.setup.start:%H:%M}"] if brief.setup.start else []
    prediction = brief.form.prediction if brief.form else None
    if brief.form and brief.form.health_advice:
        return [
            Heading(brief.name[:80] or "Race card"),
            brief.form.health_advice,
            "There is no card until you report recovery.",
        ]
    band: list[Block] = [Heading("Pace band"), _band_table(plan)] if plan.clock and not brief.is_trail else []
    return [
        Heading(", ".join([brief.name[:80] or "Race card", units.distance(brief.distance_m), *when])),
        *([Bullets(advice.cautions(plan))] if plan.flags else []),
        advice.target(plan) + (f" {GOAL_RULE}" if "A" in plan.goals_s and not brief.is_trail else ""),
        *([advice.predicted(prediction, units)] if prediction else []),
        *(_by_station(plan) if brief.is_trail else _by_segment(plan)),
        *([_profile(course, units)] if course else []),
        *band,
        Heading("Fuel and drink"),
        advice.fuelling(plan) + (f" Rehearsed: {brief.setup.fuel[:160]}" if brief.setup.fuel else ""),
        Heading("Weather and hills"),
        f"{advice.weather(plan)} {advice.hills(plan)}",
        Heading("During the race"),
        Bullets(advice.MID_RACE),
        Heading("Before and after"),
        Bullets(
            [
                f"Race week: {advice.RACE_WEEK}",
                f"The day before: {advice.DAY_BEFORE}",
                f"Race morning: {advice.morning(plan)}.",
                f"Afterwards: {advice.afterwards(plan)}",
            ]
        ),
    ]


def _by_segment(plan: Strategy) -> list[Block]:
    units, rows = plan.brief.units, []
    if plan.clock is None:
        return [
            Table(
                (">To", "Effort", "Cue"),
                [(units.distance(s.stretch.to_m), s.stretch.effort, s.stretch.cue) for s in plan.segments],
            )
        ]
    others = {name: time_s / plan.clock.total_s for name, time_s in plan.goals_s.items() if name != "B"}
    for segment in plan.segments:
        part, split_s = segment.stretch, segment.split_s or 0
        pace = units.pace(1000 * split_s / (part.to_m - part.from_m)).partition("/")[0]
        at = [clock_time(share * plan.clock.at(part.to_m)) for share in others.values()]
        rows.append((units.distance(part.to_m), pace, clock_time(split_s), clock_time(segment.total_s or 0), *at))
    cues = " ".join(f"To {units.rounded(s.stretch.to_m)}: {s.stretch.cue.lower()}." for s in plan.segments)
    halfway = f"Halfway: {clock_time(plan.clock.halfway_s)}."
    return [
        Table((">To", f">/{units}", ">Split", ">Time", *(f">{name}" for name in others)), rows),
        f"{halfway} {cues}",
    ]


def _by_station(plan: Strategy) -> list[Block]:
    brief, units, rows = plan.brief, plan.brief.units, []

    def at(time_s: float) -> str:
        if brief.day and brief.setup.start:
            return f"{datetime.combine(brief.day, brief.setup.start) + timedelta(minutes=5 * round(time_s / 300)):%a %H:%M}"
        return advice.arrival_time(brief.setup.start, time_s)

    for one in advice.arrivals(plan):
        cutoff = "" if one.station.cutoff_s is None else at(one.station.cutoff_s)
        cutoff += f" ({one.against_the_cutoff.replace(' the cut-off', '')})" if one.against_the_cutoff else ""
        timed = (
            [at(one.time_s), f"{at(one.early_s)} to {at(one.late_s)}", f"{one.carry_l:.1f} L"]
            if one.time_s
            else ["", "", ""]
        )
        notes = ([f"stop {duration(one.stop_s)}"] if one.stop_s else []) + (["dark"] if one.in_the_dark else [])
        climb = "" if one.climb_m is None else units.climb(one.climb_m)
        rows.append([one.station.name, units.distance(one.station.at_m), climb, *timed, cutoff, ", ".join(notes)])
    names = ("To", ">At", ">Up", ">Arrive", "Range", ">Water", "Cut-off", "")
    used = [column for column in range(len(names)) if any(row[column] for row in rows)]
    legend = (
        "Each waypoint is taken as a station with water. Climb, water and darkness are of the leg that ends there. "
        "The range is 10% faster to 20% slower, a convention."
    )
    unknown = (
        ""
        if brief.darkness_s or (brief.day and brief.setup.start and brief.setup.place)
        else " Darkness needs a date, start and place."
    )
    return [
        Table([names[column] for column in used], [[row[column] for column in used] for row in rows]),
        legend + unknown
        if plan.clock
        else "With a goal, or a comparable effort in your history, this gives arrival times.",
    ]


def _band(plan: Strategy) -> Iterator[tuple[float, int]]:
    if plan.clock and plan.finish_s:
        distance_m, unit_m = plan.brief.distance_m, plan.brief.units.metres
        step_m = unit_m * ceil(distance_m / unit_m / MOST_BAND_MARKS)
        yield from ((n * step_m, round(plan.clock.at(n * step_m))) for n in range(1, ceil(distance_m / step_m - 0.01)))
        yield distance_m, plan.finish_s


def _band_table(plan: Strategy) -> Table:
    cells = [(plan.brief.units.number(at_m), clock_time(at_s)) for at_m, at_s in _band(plan)]
    depth = ceil(len(cells) / 3)
    cells += [("", "")] * (3 * depth - len(cells))
    return Table(
        (f">{plan.brief.units}", ">Time") * 3,
        [[text for cell in cells[row::depth] for text in cell] for row in range(depth)],
    )


def _profile(course: Course, units: Units) -> Figure:
    low, high = min(course.heights), max(course.heights)
    chart = Chart((0, course.distance_m), (low, max(high, low + 100)), units.climb)
    chart.line(((index * course.spacing_m, height) for index, height in enumerate(course.heights)), "main")
    labels = [(course.distance_m * quarter / 4, units.rounded(course.distance_m * quarter / 4)) for quarter in range(5)]
    return chart.figure(f"The course, smoothed: {units.climb(course.climb_m)} of climb.", labels)
