"""A race strategy becomes a card, in blocks for the terminal and the page, or as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import count, day_name
from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.race import advice, fuel_words, weather_words
from stridewatch.domain.race.arrivals import arrivals
from stridewatch.domain.race.band import even_marks
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.crew import hand_overs
from stridewatch.domain.race.hills import Hill, hills
from stridewatch.domain.race.strategy import Strategy
from stridewatch.worker.views.blocks import Block, Bullets, Figure, Heading
from stridewatch.worker.views.chart import Chart
from stridewatch.worker.views.race_splits import band_table, by_segment, by_station, hill_table, road_cutoffs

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
        "fuel": [
            {
                "at_s": step.at_s,
                "at_m": round(step.at_m),
                "what": fuel_words.what(step, brief),
                "grams": step.product.grams if step.product else 0,
            }
            for step in plan.fuel
        ],
        "flags": plan.flags,
        "course": _course_document(course, brief) if course else None,
        "goals_s": plan.goals_s,
        "style_refused": plan.refused_because,
        "weather_s": plan.weather_s,
        "prediction_s": [round(prediction.fast_s), round(prediction.slow_s)] if prediction else None,
        "pace_band": [{"at_m": round(mark.at_m, 1), "at_s": mark.at_s} for mark in even_marks(plan)],
        "stations": _stations_document(plan),
        "hills": [_hill_document(hill) for hill in hills(plan)],
        "hand_overs": [{"at_m": round(one.at_m), "things": one.things} for one in hand_overs(plan)],
        "hazards": [{"code": threat.hazard, "message": threat.sentence} for threat in brief.threats],
        "time_zone": str(brief.zone) if brief.zone else None,
    }


def _hill_document(hill: Hill) -> dict[str, Any]:
    slope = hill.slope
    return {
        "from_m": round(slope.from_m),
        "to_m": round(slope.to_m),
        "rise_m": round(slope.rise_m),
        "s_per_km": round(hill.s_per_km) if hill.s_per_km else None,
    }


def _stations_document(plan: Strategy) -> list[dict[str, Any]]:
    if not (plan.brief.stations or plan.brief.setup.stations):
        return []
    *on_the_way, finish = arrivals(plan)
    listed = on_the_way if plan.brief.stations or plan.brief.is_trail else []
    if plan.brief.is_trail or finish.station.cutoff_s:
        listed.append(finish)
    return [
        {
            "name": arrival.station.name,
            "at_m": round(arrival.station.at_m),
            "at_s": arrival.time_s,
            "margin_s": arrival.margin_s,
            "dark": arrival.in_the_dark,
            "window_s": [round(end_s) for end_s in arrival.window_s] if arrival.window_s else None,
        }
        for arrival in listed
    ]


def card_report(plan: Strategy) -> list[Block]:
    brief = plan.brief
    if brief.form and brief.form.health_advice:
        return [
            Heading(_name(brief, "Race card")),
            brief.form.health_advice,
            "There is no card until you report recovery.",
        ]
    report = [Heading(title(brief, "Race card")), *_aims(plan), *_pacing(plan), *_the_course(plan), *_advice(plan)]
    return [*report, Heading("Pace band"), band_table(plan)] if plan.clock else report


def card_style(plan: Strategy) -> str:
    return "sheet" if plan.brief.is_trail else "card"


def _name(brief: RaceBrief, otherwise: str) -> str:
    return brief.name[:LONGEST_NAME] or otherwise


def title(brief: RaceBrief, otherwise: str) -> str:
    parts = [_name(brief, otherwise), brief.units.distance(brief.distance_m)]
    if brief.day:
        parts.append(day_name(brief.day))
    if brief.setup.start:
        parts.append(f"start {brief.setup.start:%H:%M}")
    return ", ".join(filter(None, parts))


def _aims(plan: Strategy) -> Iterator[Block]:
    brief = plan.brief
    if plan.flags:
        yield Bullets(list(advice.cautions(plan).values()))
    target = advice.target(plan)
    if "A" in plan.goals_s and not brief.is_trail:
        target += f" {GOAL_RULE}"
    yield target
    if predicted := advice.predicted(brief):
        yield " ".join(filter(None, [predicted, advice.safer_start(plan)]))


def _pacing(plan: Strategy) -> Iterator[Block]:
    if plan.brief.is_trail:
        yield from by_station(plan)
        return
    yield from by_segment(plan)
    if (cutoffs := road_cutoffs(plan)).rows:
        yield Heading("Cut-offs")
        yield cutoffs


def _the_course(plan: Strategy) -> Iterator[Block]:
    brief, course = plan.brief, plan.brief.setup.course
    named = hills(plan)
    yield Heading("Hills")
    yield advice.on_hills(plan)
    if named:
        yield hill_table(named, brief)
    if course and course.has_heights:
        yield _profile(course, named, brief.units)
    if course and (remarks := _how_the_course_was_taken(course, has_own_stations=bool(brief.setup.stations))):
        yield remarks


def _advice(plan: Strategy) -> list[Block]:
    brief = plan.brief
    remarks = list(fuel_words.fuel_remarks(plan))
    if brief.setup.fuel:
        remarks.append(f"Your words: {brief.setup.fuel[:LONGEST_FUEL_TEXT]}")
    weather = [weather_words.weather(plan), weather_words.up_high(brief), weather_words.darkness(plan)]
    before_and_after = {
        "Race week": advice.RACE_WEEK,
        "Loading": fuel_words.loading(plan),
        "Kit": advice.kit(plan),
        "The day before": advice.DAY_BEFORE,
        "Race day": f"{advice.morning(plan)}.",
        "Afterwards": advice.afterwards(plan),
    }
    return [
        Heading("Fuel and drink"),
        *filter(None, [fuel_words.fuelling(plan), " ".join(remarks)]),
        Heading("Weather"),
        " ".join(filter(None, weather)),
        Heading("During the race"),
        Bullets(advice.MID_RACE),
        Heading("Before and after"),
        Bullets([f"{when}: {what}" for when, what in before_and_after.items() if what]),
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


def _profile(course: Course, named: Sequence[Hill], units: Units) -> Figure:
    bottom_m = min(course.heights)
    top_m = max(max(course.heights), bottom_m + LEAST_PROFILE_SPAN_M)
    chart = Chart(xs=(0, course.distance_m), ys=(bottom_m, top_m), show=units.climb)
    for hill in named:
        chart.box((hill.slope.from_m, hill.slope.to_m), (bottom_m, top_m), "band")
    chart.line(((index * course.spacing_m, height) for index, height in enumerate(course.heights)), "main")
    quarters_m = [course.distance_m * quarter / 4 for quarter in range(5)]
    labels = [(at_m, units.rounded(at_m)) for at_m in quarters_m]
    return chart.figure(f"The course's file, smoothed: {units.climb(course.climb_m)} of climb.", labels)
