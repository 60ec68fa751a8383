"""The words of a race card, for the note and the page alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time, duration, listed, short_date
from stridewatch.domain.outdoors.course import Station
from stridewatch.domain.outdoors.water import RESERVE_L, litres
from stridewatch.domain.outdoors.weather import CREDIT, HOT_ABOVE_C
from stridewatch.domain.race.fuel import GEL_G, NEEDS_FUEL_ABOVE_S, gel_interval_s
from stridewatch.domain.race.pacing import stop_s
from stridewatch.domain.race.prediction import TRAIL_RANGE, Prediction
from stridewatch.domain.race.strategy import Flag, Strategy

CAUTIONS = {
    Flag.INJURY: "Health comes first: skip or postpone this race. If you are cleared and do start, go by easy effort only.",
    Flag.EXTREME_HEAT: "Extreme heat: consider not starting.",
    Flag.UNDERTRAINED: "Your recent training is short for this distance. Postpone, or run it for fun; paced 5% slower.",
    Flag.GOAL_AGGRESSIVE: "Your goal is faster than your training suggests, so the card is paced for what that supports.",
    Flag.FIRST_RACE: "No earlier race is on record, so the aim is to finish; paced 3% slower.",
    Flag.NO_RECENT_PERFORMANCE: "There is no recent race or comparable effort to check this against.",
    Flag.FUELLING_UNKNOWN: "No rehearsed fuel or no duration is known. Try everything in training first.",
}
MID_RACE = (
    "Ahead of plan: keep the time gained, and ease back to plan pace.",
    "Behind: take the lower goal. Do not force it.",
    "Feeling bad: walk breaks are fine; the aim is now to finish.",
    "Sharp pain or a limp: drop out. Chest pain, faintness or confusion: stop and get help.",
)
RACE_WEEK = "Cut volume by 40 to 60%, keep a few short fast efforts, sleep more, drink enough, study the course."
DAY_BEFORE = (
    "Jog 15 to 20 min. Eat a sensible carbohydrate dinner, lay out kit you have worn, read the forecast, bed early."
)


def cautions(plan: Strategy) -> list[str]:
    """An effort plan has no paces to slow."""
    return [CAUTIONS[flag] if plan.clock else re.sub(r"; paced .*", ".", CAUTIONS[flag]) for flag in plan.flags]


def predicted(prediction: Prediction, units: Units) -> str:
    efforts = listed(
        f"{units.distance(e.distance_m)} in {clock_time(e.time_s)} ({short_date(e.day)})" for e in prediction.rests_on
    )
    show = duration if prediction.time_s > 2 * 3600 else clock_time
    return f"Your {efforts}: {show(prediction.fast_s)} to {show(prediction.slow_s)} (an estimate; {prediction.method})."


def target(plan: Strategy) -> str:
    if plan.finish_s is None:
        wants_a_goal = plan.goal_s is None and not plan.brief.is_trail
        return "An effort plan: go by the talk test." + (
            " For paces, give a goal, as in goal 3:30." if wants_a_goal else ""
        )
    goals = ", ".join(f"{name} {clock_time(time_s)}" for name, time_s in plan.goals_s.items())
    adjusted = (
        f" (your goal {clock_time(plan.goal_s)}, adjusted)" if plan.goal_s and plan.goal_s != plan.finish_s else ""
    )
    refused = f" The style you asked for is not used, because {plan.refused_because}." if plan.refused_because else ""
    how = "even effort" if plan.brief.setup.course and plan.style == "even" else f"{plan.style} pacing"
    return f"Finish {clock_time(plan.finish_s)}{adjusted}, {how}.{f' Goals: {goals}.' if goals else ''}{refused}"


def fuelling(plan: Strategy) -> str:
    brief, units, gels = plan.brief, plan.brief.units, [step for step in plan.fuel if not step.is_water]
    rehearsed = " Use only what you rehearsed." if brief.setup.fuel else " This needs rehearsal."
    if not plan.fuel:
        is_short = plan.finish_s or brief.distance_m <= 10_100
        return (
            "No fuel; water if offered."
            if is_short
            else "Beyond 90 min, take 30 to 60 g of carbohydrate an hour; drink to thirst."
        )
    if len(gels) == len(plan.fuel) and brief.setup.fuel:
        return "Each hour, eat as you rehearsed, and drink 450 to 750 mL with salts, to thirst."
    if len(gels) == len(plan.fuel):
        return f"Each hour 30 to 50 g of carbohydrate and 450 to 750 mL with salts; drink to thirst.{rehearsed}"
    waters = [step.at_m for step in plan.fuel if step.is_water]
    where = f"at {units.series(waters)}" if brief.stations else f"every {units.distance(waters[0])}"
    salts = (
        ", with electrolytes"
        if plan.fuel[-1].at_s > NEEDS_FUEL_ABOVE_S * 0.9 or bool(brief.weather and brief.weather.is_hot)
        else ""
    )
    water = f"Sips of water {where}{salts}; follow thirst, 0.8 L an hour at most."
    if not gels:
        return water
    rate = f", about {GEL_G * 3600 / gel_interval_s(brief.setup.fuel):.0f} g/h" if len(gels) > 1 else ""
    return f"Gel at {', '.join(f'{duration(gel.at_s)} ({units.rounded(gel.at_m)})' for gel in gels)}{rate}.{rehearsed} {water}"


def weather(plan: Strategy) -> str:
    conditions, units = plan.brief.weather, plan.brief.units
    if conditions:
        cost = f" That adds {clock_time(plan.weather_s)}; start all the more carefully." if plan.weather_s else ""
        dress = " Dress for it, and warm up longer." if conditions.hardships else ""
        return f"Weather: {conditions.described(units)}.{cost}{dress}{f' {CREDIT}' if conditions.is_forecast else ''}"
    hot, pace = units.temperature(HOT_ABOVE_C), 1000 * (plan.finish_s or 0) / plan.brief.distance_m
    if not pace or plan.brief.is_trail:
        return f"No forecast. Above {hot}, or in heavy rain, wind or frost, slow down and loosen the goal."
    return (
        f"No forecast. Above {hot} run {units.pace(pace + 10)} to {units.pace(pace + 20)} and drink twice as often; "
        f"in heavy rain, wind or frost {units.pace(1.05 * pace)} to {units.pace(1.1 * pace)}."
    )


def hills(plan: Strategy) -> str:
    brief, per = plan.brief, plan.brief.units.metres / 1000
    if brief.is_trail:
        return "Walk the steep climbs, descend under control, and keep something for the late ones."
    if brief.setup.course:
        return f"The splits allow for {brief.units.climb(brief.total_climb_m)} of climb. Let effort lead on the hills."
    return f"On hills let effort lead: about {20 * per:.0f} s/{brief.units} slower up, {10 * per:.0f} s faster down."


def morning(plan: Strategy) -> str:
    start, is_long = plan.brief.setup.start, plan.brief.distance_m > 30_000
    steps = {
        "get up": 210 if is_long else 180,
        "a known breakfast": 180 if is_long else 150,
        "last drink, arrive": 60,
    }
    steps |= {} if plan.brief.is_trail and is_long else {"warm up": 25}
    return "; ".join(
        f"{time_of_day_after(start, -60 * minutes) if start else f'{duration(60 * minutes)} before:'} {what}"
        for what, minutes in steps.items()
    )


def afterwards(plan: Strategy) -> str:
    food = "A meal, and go on drinking" if plan.brief.distance_m > 30_000 else "Protein and carbohydrate within 30 min"
    return f"{food}. Keep warm, walk a little, and take the next {'two weeks' if plan.brief.distance_m > 30_000 else 'days'} easy."


def arrival_time(start: time | None, time_s: float) -> str:
    """By the clock, to five minutes, where the start is known."""
    return time_of_day_after(start, 300 * round(time_s / 300)) if start else duration(time_s)


def time_of_day_after(start: time, seconds: float) -> str:
    moment = datetime.combine(date(2000, 1, 10), start) + timedelta(minutes=round(seconds / 60))
    return f"{moment:%H:%M}" + (f" ({days:+}d)" if (days := (moment.date() - date(2000, 1, 10)).days) else "")


@dataclass(frozen=True, slots=True)
class Arrival:
    station: Station
    climb_m: float | None
    time_s: float | None
    early_s: float = 0
    late_s: float = 0
    stop_s: float = 0
    carry_l: float = 0  # for the leg that ends here
    in_the_dark: bool = False

    @property
    def margin_s(self) -> float | None:
        return self.station.cutoff_s - self.time_s if self.station.cutoff_s and self.time_s else None

    @property
    def against_the_cutoff(self) -> str:
        if self.margin_s is None:
            return ""
        if self.margin_s < 0:
            return f"{duration(-self.margin_s)} OVER the cut-off"
        is_tight = self.late_s > (self.station.cutoff_s or 0)
        return f"{duration(self.margin_s)} inside the cut-off{', but OVER it on a slow day' if is_tight else ''}"


def arrivals(plan: Strategy) -> Iterator[Arrival]:
    brief, course = plan.brief, plan.brief.setup.course
    named = {station.at_m: station for station in brief.stations}
    closing = next((s for s in brief.setup.stations if s.at_m >= brief.distance_m - 200), None)
    for segment in plan.segments:
        part, total_s = segment.stretch, segment.total_s
        last = Station("Finish", part.to_m, closing.cutoff_s if closing else None, 0)
        station = last if part.to_m == brief.distance_m else named.get(part.to_m, Station("", part.to_m, None, 0))
        climb_m = course.climb_between(part.from_m, part.to_m)[0] if course else None
        if total_s is None or segment.split_s is None:
            yield Arrival(station, climb_m, None)
            continue
        early_s, late_s = (share * total_s for share in TRAIL_RANGE)
        carry_l = litres(segment.split_s, climb_m or 0, brief.weather.temp_c if brief.weather else 18) + RESERVE_L
        is_dark = any(
            dusk < late_s and TRAIL_RANGE[0] * (total_s - segment.split_s) < dawn for dusk, dawn in brief.darkness_s
        )
        yield Arrival(station, climb_m, total_s, early_s, late_s, stop_s(station.stop_s, brief), carry_l, is_dark)
