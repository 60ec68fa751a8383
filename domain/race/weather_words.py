"""Puts a race's weather and darkness into words, with what to do about them."""

from collections.abc import Iterator

from stridewatch.domain.core.wording import clock_time, duration, listed
from stridewatch.domain.outdoors.exposure import Hazard, colder_up_there, on_the_tops
from stridewatch.domain.outdoors.weather import CREDIT, HOT_ABOVE_C, Conditions
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.strategy import (
    HARDSHIP_LOSS,
    LEAST_HEAT_LOSS_S_PER_KM,
    MOST_HARDSHIPS_COUNTED,
    MOST_HEAT_LOSS_S_PER_KM,
    Strategy,
)
from stridewatch.domain.race.times import about, between

_KEEPING_COOL = "Wet your cap and neck at every station, take ice if there is any, and seek shade."
_ON_TRAILS = {
    Hazard.THUNDER: "Watch for the organiser's word. If you hear it, stay below the ridge or go down, whatever that costs.",
    Hazard.GALE: "That can blow you over. The course may be changed; if you cannot stand steady, go back down.",
    Hazard.SNOW: "Take full winter kit, and forget the time. Never leave a station wet and shivering.",
    Hazard.GUSTS: "Put on a windproof before the top, and walk the exposed parts.",
    Hazard.COLD: "Carry a shell, a warm layer, a hat and gloves, and put them on before you are cold.",
}
_ON_A_ROAD = {
    Hazard.THUNDER: "The race may be delayed or stopped. If you hear it, get into a building or a car.",
    Hazard.GALE: "The race may be called off. If it is run, forget the time and watch for falling things.",
    Hazard.SNOW: "The road may be icy: forget the time, and dress for winter.",
    Hazard.GUSTS: "Shelter in a group, and hold the effort, not the pace.",
    Hazard.COLD: "Wear gloves and a hat, and old clothes until the start.",
}


def on_threats(brief: RaceBrief, grave: bool) -> Iterator[str]:
    what_to_do = _ON_TRAILS if brief.is_trail else _ON_A_ROAD
    for threat in brief.threats:
        if threat.hazard.is_grave == grave:
            yield f"{threat.sentence} {what_to_do[threat.hazard]}"


def weather(plan: Strategy) -> str:
    conditions = plan.brief.weather
    return _known_weather(plan, conditions) if conditions else _unknown_weather(plan)


def _known_weather(plan: Strategy, conditions: Conditions) -> str:
    brief = plan.brief
    hours = ""
    if conditions.is_forecast and brief.zone and brief.setup.start and plan.finish_s:
        hours = f", {between(0, plan.finish_s, brief)} local time"
    sentences = [f"Weather{hours}: {conditions.described(brief.units)}."]
    if plan.weather_s:
        loss = duration(plan.weather_s) if brief.is_trail else clock_time(plan.weather_s)
        sentences.append(f"That adds {loss}; start all the more carefully.")
    if conditions.is_hot:
        sentences.append(
            _KEEPING_COOL + (" Walk the hot climbs; heat can cost far more than this." if brief.is_trail else "")
        )
    if lesser := list(on_threats(brief, grave=False)):
        sentences += lesser
    elif conditions.hardships:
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


def up_high(brief: RaceBrief) -> str:
    if any(one.conditions for one in brief.tops):
        return " ".join(on_the_tops(brief.tops, brief.units))
    course = brief.setup.course
    return colder_up_there(course.place, course.tops, brief.units) if course else ""


def darkness(plan: Strategy) -> str:
    brief = plan.brief
    if not (brief.zone and brief.moment(0)):
        return "Darkness is not checked: that needs a date, a start and a place." if brief.is_trail else ""
    spells = [
        f"from {about(dusk_s, brief)} until {about(dawn_s, brief)}" if dusk_s else f"until {about(dawn_s, brief)}"
        for dusk_s, dawn_s in brief.darkness_s
    ]
    return f"The sun is down {listed(spells)}." if spells else ""
