"""A race's start as an instant, and its hours of darkness."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from stridewatch.domain.ability.trail import TRAIL_RANGE
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.strategy import Strategy
from stridewatch.providers.weather.sun import darkness_s, zone_at

USUAL_RACE_START = time(9)


def race_start(brief: RaceBrief) -> datetime:
    """The start is on the clock of the place where the race is run."""
    assert brief.day and brief.setup.place
    return datetime.combine(brief.day, brief.setup.start or USUAL_RACE_START, zone_at(brief.setup.place))


def with_darkness(plan: Strategy) -> Strategy:
    brief = plan.brief
    if not (brief.is_trail and plan.finish_s and brief.day and brief.setup.start and brief.setup.place):
        return plan
    _, slowest_share = TRAIL_RANGE
    spells = darkness_s(brief.setup.place, race_start(brief), timedelta(seconds=slowest_share * plan.finish_s))
    return replace(plan, brief=replace(brief, darkness_s=spells))
