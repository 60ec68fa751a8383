"""Gives a race or a hike the clock, the darkness and the weather of the place where it is held."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING

from stridewatch.domain.core.days import DAY, HOUR_S
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.hike.timetable import Timetable
from stridewatch.domain.race.arrivals import day_range
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.strategy import Strategy, strategy
from stridewatch.providers.weather.sun import darkness_s, zone_at

if TYPE_CHECKING:
    from stridewatch.worker.sync.forecasts import Forecasts

USUAL_RACE_START = time(9)
ROUGH_S_PER_M = 0.5  # of level ground, for the hours to look at where a race has no target
UP_HIGH_S = 2 * HOUR_S  # a walker is taken to be exposed for this long before and after a top


def race_in_its_place(brief: RaceBrief, forecasts: "Forecasts | None") -> Strategy:
    """The start is on the clock of the place where the race is run, wherever the athlete lives."""
    place, day = brief.setup.place, brief.day
    if not (place and day):
        return strategy(brief)
    brief = brief.in_zone(zone_at(place))
    start = datetime.combine(day, brief.setup.start or USUAL_RACE_START, brief.zone)
    plan = strategy(brief)
    if forecasts and brief.weather is None:
        weather = forecasts.conditions(place, start, timedelta(seconds=_duration_s(plan)))
        plan = strategy(replace(brief, weather=weather))
        plan = _with_the_tops(plan, start, forecasts) if weather else plan
    if brief.setup.start is None:
        return plan
    _, slow_share = day_range(brief)
    slow_day_s = slow_share * _duration_s(plan)
    # A day more is looked at, so that the last night has its dawn.
    nights = darkness_s(place, start, timedelta(seconds=slow_day_s) + DAY)
    return replace(plan, brief=replace(plan.brief, darkness_s=tuple(one for one in nights if one[0] < slow_day_s)))


def _with_the_tops(plan: Strategy, start: datetime, forecasts: "Forecasts") -> Strategy:
    brief = plan.brief
    fast_share, slow_share = day_range(brief)
    tops = []
    for top in brief.setup.course.tops if brief.setup.course else ():
        if plan.clock:
            hours_s = (fast_share * plan.time_at(top.at_m), slow_share * plan.time_at(top.at_m))
        else:
            hours_s = (0, slow_share * _duration_s(plan))
        tops.append(forecasts.at_the_top(top, start, *hours_s))
    return strategy(replace(brief, tops=tuple(tops))) if tops else plan


def _duration_s(plan: Strategy) -> float:
    course, distance_m = plan.brief.setup.course, plan.brief.distance_m
    return plan.finish_s or ROUGH_S_PER_M * (course.flat_m(distance_m) if course else distance_m)


def hike_in_its_weather(
    plan: HikePlan, day: date, forecasts: "Forecasts", keeps_its_temperature: bool = False
) -> HikePlan:
    table, hike = plan.table, plan.table.hike
    if hike.place is None:
        return plan
    start = datetime.combine(day, hike.start, zone_at(hike.place))
    weather = forecasts.conditions(hike.place, start, timedelta(minutes=table.total_min))
    if weather is None:
        return plan
    tops = []
    for top in hike.tops:
        at_s = 60 * (table.time_at(top.at_m) - table.start)
        tops.append(forecasts.at_the_top(top, start, max(0, at_s - UP_HIGH_S), at_s + UP_HIGH_S))
    if not keeps_its_temperature:
        table = Timetable(replace(hike, temp_c=weather.temp_c))
    return replace(plan, table=table, weather=weather, tops=tuple(tops))
