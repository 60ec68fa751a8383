"""A race's start as an instant, and its hours of darkness."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.prediction import TRAIL_RANGE
from stridewatch.domain.race.strategy import Strategy

USUAL_RACE_START = time(9)


def race_start(brief: RaceBrief) -> datetime:
    """On the clock of the place where it is run."""
    from stridewatch.providers.weather.sun import zone_at

    assert brief.day and brief.setup.place
    return datetime.combine(brief.day, brief.setup.start or USUAL_RACE_START, zone_at(brief.setup.place))


def with_darkness(plan: Strategy) -> Strategy:
    brief = plan.brief
    if not (brief.is_trail and plan.finish_s and brief.day and brief.setup.start and brief.setup.place):
        return plan
    from stridewatch.providers.weather.sun import darkness_s

    spells = darkness_s(brief.setup.place, race_start(brief), timedelta(seconds=TRAIL_RANGE[1] * plan.finish_s))
    return replace(plan, brief=replace(brief, darkness_s=spells))
