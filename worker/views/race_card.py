"""A race strategy becomes a card, in blocks for the terminal and the page, or as JSON."""

from collections.abc import Iterator
from typing import Any

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import count, day_name
from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.race import advice
from stridewatch.domain.race.arrivals import arrivals
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.strategy import Strategy
from stridewatch.worker.views.blocks import Block, Bullets, Figure, Heading
from stridewatch.worker.views.chart import Chart
from stridewatch.worker.views.race_splits import band_marks, band_table, by_segment, by_station, road_stations

LONGEST_NAME = 80  # characters
LONGEST_FUEL_TEXT = 160  # characters
LEAST_PROFILE_SPAN_M = 100  # on a shorter axis, a flat course would look hilly
GOAL_RULE = "Start on B. Move up only after two thirds. Take C if you are over 2% behind at halfway, or feel poorly."


def card_document(plan: Strategy) -> dict[str, Any]:
    brief = plan.brief
    course = brief.setup.course
    prediction = brief.form.prediction if brief.form else None
    return {
        "distance_m": brief.distance_m,
        "goal_s": plan.goal_s,
        "finish_s": plan.finish_s,
        "style": plan.style,
        "segments": [
            {"to_m": round(segment.stretch.to_m, 1), "split_s": segment.split_s, "cue": segment.stretch.cue}
            for segment in plan.segments
        ],
        "fuel": [{"at_s": step.at_s, "at_m": round(step.at_m), "what": step.what} for step in plan.fuel],
        "flags": plan.flags,
        "course": _course_document(course, brief) if course else None,
        "goals_s": plan.goals_s,
        "style_refused": plan.refused_because,
        "weather_s": plan.weather_s,
        "prediction_s": [round(prediction.fast_s), round(prediction.slow_s)] if prediction else None,
        "pace_band": [{"at_m": round(at_m, 1), "at_s": at_s} for at_m, at_s in band_marks(plan)],
        "stations": _stations_document(plan),
    }


def _stations_document(plan: Strategy) -> list[dict[str, Any]]:
    if not (plan.brief.stations or plan.brief.setup.stations):
        return []
    return [
        {
            "name": arrival.station.name,
            "at_m": round(arrival.station.at_m),
            "at_s": arrival.time_s,
            "margin_s": arrival.margin_s,
            "dark": arrival.in_the_dark,
            "window_s": [round(end_s) for end_s in arrival.window_s] if arrival.window_s else None,
        }
        for arrival in arrivals(plan)
    ]


def card_report(plan: Strategy) -> list[Block]:
    brief = plan.brief
    if brief.form and brief.form.health_advice:
        return [Heading(_name(brief)), brief.form.health_advice, "There is no card until you report recovery."]
    return [Heading(_title(brief)), *_aims(plan), *_pacing(plan), *_advice(plan)]


def _name(brief: RaceBrief) -> str:
    return brief.name[:LONGEST_NAME] or "Race card"


def _title(brief: RaceBrief) -> str:
    parts = [_name(brief), brief.units.distance(brief.distance_m)]
    if brief.day:
        parts.append(day_name(brief.day))
    if brief.setup.start:
        parts.append(f"start {brief.setup.start:%H:%M}")
    return ", ".join(parts)


def _aims(plan: Strategy) -> Iterator[Block]:
    brief = plan.brief
    if plan.flags:
        yield Bullets(advice.cautions(plan))
    target = advice.target(plan)
    if "A" in plan.goals_s and not brief.is_trail:
        target += f" {GOAL_RULE}"
    yield target
    if predicted := advice.predicted(brief):
        yield predicted


def _pacing(plan: Strategy) -> Iterator[Block]:
    brief = plan.brief
    if brief.is_trail:
        yield from by_station(plan)
    else:
        yield from by_segment(plan)
        if plan.clock and any(arrivals(plan)) and brief.setup.stations:
            yield Heading("Stations")
            yield road_stations(plan)
    if course := brief.setup.course:
        yield from [_profile(course, brief.units)] if course.has_heights else []
        yield from filter(None, [_how_the_course_was_taken(course, has_own_stations=bool(brief.setup.stations))])
    if plan.clock and not brief.is_trail:
        yield Heading("Pace band")
        yield band_table(plan)


def _advice(plan: Strategy) -> list[Block]:
    fuelling = advice.fuelling(plan)
    if rehearsed := plan.brief.setup.fuel:
        fuelling += f" Rehearsed: {rehearsed[:LONGEST_FUEL_TEXT]}"
    before_and_after = [
        f"Race week: {advice.RACE_WEEK}",
        f"The day before: {advice.DAY_BEFORE}",
        f"Race morning: {advice.morning(plan)}.",
        f"Afterwards: {advice.afterwards(plan)}",
    ]
    return [
        Heading("Fuel and drink"),
        fuelling,
        Heading("Weather and hills"),
        f"{advice.weather(plan)} {advice.hills(plan)}",
        Heading("During the race"),
        Bullets(advice.MID_RACE),
        Heading("Before and after"),
        Bullets(before_and_after),
    ]


def _course_document(course: Course, brief: RaceBrief) -> dict[str, Any]:
    climb_m = round(brief.total_climb_m) if course.has_heights or brief.climb_m else None
    return {"distance_m": round(course.distance_m, 1), "climb_m": climb_m, "remarks": course.remarks}


def _how_the_course_was_taken(course: Course, has_own_stations: bool) -> str:
    remarks = list(course.remarks)
    others = {station.name for station in course.stations if not station.is_aid}
    if others and not has_own_stations:
        remarks.append(
            f"Left out, as not named like aid: {count(len(others), 'waypoint')}. --stations lists the real ones."
        )
    return f"The course file: {' '.join(remarks)}" if remarks else ""


def _profile(course: Course, units: Units) -> Figure:
    bottom_m = min(course.heights)
    top_m = max(max(course.heights), bottom_m + LEAST_PROFILE_SPAN_M)
    chart = Chart(xs=(0, course.distance_m), ys=(bottom_m, top_m), show=units.climb)
    chart.line(((index * course.spacing_m, height) for index, height in enumerate(course.heights)), "main")
    quarters_m = [course.distance_m * quarter / 4 for quarter in range(5)]
    labels = [(at_m, units.rounded(at_m)) for at_m in quarters_m]
    return chart.figure(f"The course, smoothed: {units.climb(course.climb_m)} of climb.", labels)
