"""A race card is put into words here, for the note and the page alike."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from stridewatch.domain.ability.prediction_words import evidence, outlook_for
from stridewatch.domain.core.wording import clock_time, duration
from stridewatch.domain.outdoors.weather import CREDIT, HOT_ABOVE_C, Conditions
from stridewatch.domain.race.brief import RaceBrief, Style
from stridewatch.domain.race.fuel import GEL_G, NEEDS_FUEL_ABOVE_S, FuelStep, gel_interval_s
from stridewatch.domain.race.strategy import (
    HARDSHIP_LOSS,
    LEAST_HEAT_LOSS_S_PER_KM,
    MOST_HARDSHIPS_COUNTED,
    MOST_HEAT_LOSS_S_PER_KM,
    SLOWER_BY,
    Flag,
    Strategy,
)

ARRIVAL_STEP_S = 5 * 60
ELECTROLYTES_ABOVE_S = 0.9 * NEEDS_FUEL_ABOVE_S  # at the last fuel step, which comes some way before the finish
UPHILL_LOSS_S_PER_KM = 20
DOWNHILL_GAIN_S_PER_KM = 10

# Each step of race morning comes this many minutes before the start.
MORNING_MIN = {"get up": 180, "a known breakfast": 150, "last drink, arrive": 60}
VERY_LONG_MORNING_MIN = {"get up": 210, "a known breakfast": 180, "last drink, arrive": 60}
WARM_UP_MIN = 25

_ANY_DAY = date(2000, 1, 10)  # a time of day needs a date before anything can be added to it

CAUTIONS = {
    Flag.INJURY: "Health comes first: skip or postpone this race. If you are cleared and do start, go by easy effort only.",
    Flag.EXTREME_HEAT: "Extreme heat: consider not starting.",
    Flag.UNDERTRAINED: "Your recent training is short for this distance. Postpone, or run it for fun; paced 5% slower.",
    Flag.GOAL_AGGRESSIVE: "Your goal is faster than your training suggests, so the card is paced for what that supports.",
    Flag.OVER_A_CUTOFF: "At this pace you miss a cut-off, and would be taken out of the race. Check the goal against it.",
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
    """Only the largest slowing counts, and an effort plan has no paces to slow."""
    slowing = [flag for flag in plan.flags if flag in SLOWER_BY and plan.clock]
    counted = max(slowing, key=SLOWER_BY.__getitem__, default=None)
    return [CAUTIONS[flag] if flag is counted else re.sub(r"; paced .*", ".", CAUTIONS[flag]) for flag in plan.flags]


def predicted(brief: RaceBrief) -> str | None:
    prediction = brief.form.prediction if brief.form else None
    if prediction is None:
        return None
    return f"{outlook_for(prediction, brief.setup.main_goal_s)} {evidence(prediction, brief.units)}"


def target(plan: Strategy) -> str:
    if plan.finish_s is None:
        return _effort_target(plan)
    finish = clock_time(plan.finish_s)
    if plan.goal_s and plan.goal_s != plan.finish_s:
        finish += f" (your goal {clock_time(plan.goal_s)}, adjusted)"
    how = "even effort" if plan.brief.setup.course and plan.style is Style.EVEN else f"{plan.style} pacing"
    sentences = [f"Finish {finish}, {how}."]
    if plan.goals_s:
        goals = ", ".join(f"{name} {clock_time(time_s)}" for name, time_s in plan.goals_s.items())
        sentences.append(f"Goals: {goals}.")
    if plan.refused_because:
        sentences.append(f"The style you asked for is not used, because {plan.refused_because}.")
    return " ".join(sentences)


def _effort_target(plan: Strategy) -> str:
    text = "An effort plan: go by the talk test."
    if plan.goal_s is None and not plan.brief.is_trail and Flag.INJURY not in plan.flags:
        text += (
            " For paces, add a goal to the race's name, as in: goal 3:30."
            if plan.brief.name
            else " For paces, give --goal."
        )
    return text


def fuelling(plan: Strategy) -> str:
    brief = plan.brief
    if not plan.fuel:
        # With a finish time, there would be steps if any were needed.
        if plan.finish_s or brief.is_short:
            return "No fuel; water if offered."
        return "Beyond 90 min, take 30 to 60 g of carbohydrate an hour; drink to thirst."

    waters_m = [step.at_m for step in plan.fuel if step.is_water]
    if not waters_m:
        return _by_the_hour(brief)
    drinking = _drinking(plan, waters_m)
    gels = [step for step in plan.fuel if not step.is_water]
    return f"{_eating(brief, gels)} {drinking}" if gels else drinking


def _by_the_hour(brief: RaceBrief) -> str:
    if brief.setup.fuel:
        return "Each hour, eat as you rehearsed, and drink 450 to 750 mL with salts, to thirst."
    return "Each hour 30 to 50 g of carbohydrate and 450 to 750 mL with salts; drink to thirst. This needs rehearsal."


def _drinking(plan: Strategy, waters_m: Sequence[float]) -> str:
    brief = plan.brief
    where = f"at {brief.units.series(waters_m)}" if brief.stations else f"every {brief.units.distance(waters_m[0])}"
    needs_salts = plan.fuel[-1].at_s > ELECTROLYTES_ABOVE_S or brief.is_hot
    salts = ", with electrolytes" if needs_salts else ""
    return f"Sips of water {where}{salts}; follow thirst, 0.8 L an hour at most."


def _eating(brief: RaceBrief, gels: Sequence[FuelStep]) -> str:
    when = ", ".join(f"{duration(gel.at_s)} ({brief.units.rounded(gel.at_m)})" for gel in gels)
    rate = ""
    if len(gels) > 1:
        g_per_h = GEL_G * 3600 / gel_interval_s(brief.setup.fuel)
        rate = f", about {g_per_h:.0f} g/h"
    reminder = "Use only what you rehearsed." if brief.setup.fuel else "This needs rehearsal."
    return f"Gel at {when}{rate}. {reminder}"


def weather(plan: Strategy) -> str:
    conditions = plan.brief.weather
    return _known_weather(plan, conditions) if conditions else _unknown_weather(plan)


def _known_weather(plan: Strategy, conditions: Conditions) -> str:
    sentences = [f"Weather: {conditions.described(plan.brief.units)}."]
    if plan.weather_s:
        sentences.append(f"That adds {clock_time(plan.weather_s)}; start all the more carefully.")
    if conditions.hardships:
        sentences.append("Dress for it, and warm up longer.")
    if conditions.is_forecast:
        sentences.append(CREDIT)
    return " ".join(sentences)


def _unknown_weather(plan: Strategy) -> str:
    units = plan.brief.units
    hot = units.temperature(HOT_ABOVE_C)
    if not plan.finish_s or plan.brief.is_trail:
        return f"No forecast. Above {hot}, or in heavy rain, wind or frost, slow down and loosen the goal."
    s_per_km = 1000 * plan.finish_s / plan.brief.distance_m
    in_heat = units.pace(s_per_km + LEAST_HEAT_LOSS_S_PER_KM)
    in_extreme_heat = units.pace(s_per_km + MOST_HEAT_LOSS_S_PER_KM)
    in_bad_weather = units.pace((1 + HARDSHIP_LOSS) * s_per_km)
    in_the_worst = units.pace((1 + MOST_HARDSHIPS_COUNTED * HARDSHIP_LOSS) * s_per_km)
    return (
        f"No forecast. Above {hot} run {in_heat} to {in_extreme_heat} and drink twice as often; "
        f"in heavy rain, wind or frost {in_bad_weather} to {in_the_worst}."
    )


def hills(plan: Strategy) -> str:
    brief = plan.brief
    if brief.is_trail:
        return "Walk the steep climbs, descend under control, and keep something for the late ones."
    if brief.setup.course and brief.setup.course.has_heights:
        return f"The splits allow for {brief.units.climb(brief.total_climb_m)} of climb. Let effort lead on the hills."
    km_per_unit = brief.units.metres / 1000
    loss_s = UPHILL_LOSS_S_PER_KM * km_per_unit
    gain_s = DOWNHILL_GAIN_S_PER_KM * km_per_unit
    return f"On hills let effort lead: about {loss_s:.0f} s/{brief.units} slower up, {gain_s:.0f} s faster down."


def morning(plan: Strategy) -> str:
    brief = plan.brief
    steps = dict(VERY_LONG_MORNING_MIN if brief.is_very_long else MORNING_MIN)
    if not (brief.is_trail and brief.is_very_long):
        steps["warm up"] = WARM_UP_MIN
    return "; ".join(f"{_before_the_start(brief.setup.start, minutes)} {what}" for what, minutes in steps.items())


def _before_the_start(start: time | None, minutes: int) -> str:
    if start:
        return time_of_day_after(start, -60 * minutes)
    return f"{duration(60 * minutes)} before:"


def afterwards(plan: Strategy) -> str:
    if plan.brief.is_very_long:
        return "A meal, and go on drinking. Keep warm, walk a little, and take the next two weeks easy."
    return "Protein and carbohydrate within 30 min. Keep warm, walk a little, and take the next days easy."


def arrival_time(start: time | None, time_s: float) -> str:
    """Gives the time of day, to five minutes, where the start is known, and otherwise the time since the start."""
    if start:
        return time_of_day_after(start, ARRIVAL_STEP_S * round(time_s / ARRIVAL_STEP_S))
    return duration(time_s)


def time_of_day_after(start: time, seconds: float) -> str:
    """Gives a time such as "14:30", or "02:10 (+1d)" where it falls on another day."""
    moment = datetime.combine(_ANY_DAY, start) + timedelta(minutes=round(seconds / 60))
    days = (moment.date() - _ANY_DAY).days
    return f"{moment:%H:%M} ({days:+}d)" if days else f"{moment:%H:%M}"
