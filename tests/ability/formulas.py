"""The published formulas that ours is held against. Each gives a time from the runs before the race, or None."""

from math import exp

from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.units import MILE_M
from stridewatch.domain.workout.race_name import MARATHON_M
from tests.ability.histories import logbook_of


def riegel(race, exponent=1.06):
    """Riegel 1981, from the best run of 90 days."""
    runs = [one.performance for one in logbook_of(race.runner).during(Days.before(race.day, 90)) if one.performance]
    best = max(runs, key=lambda run: run.level, default=None)
    return best and best.time_s * (race.distance_m / best.distance_m) ** exponent


def vickers_vertosick(race):
    """Their model of 2016 for one race, from the same run."""
    riegel_s = riegel(race, exponent=1.07)
    if race.distance_m != MARATHON_M or not riegel_s:
        return None
    weekly_miles = sum(run.distance_m for run in _eight_weeks(race)) / 8 / MILE_M
    return MARATHON_M / (0.16018617 + 0.83076202 * MARATHON_M / riegel_s + 0.06423826 * weekly_miles / 10)


def tanda(race):
    """Tanda 2011, from the distance and pace of training."""
    runs = _eight_weeks(race)
    if race.distance_m != MARATHON_M or not runs:
        return None
    km = sum(run.distance_m for run in runs) / 1000
    s_per_km = sum(run.moving_s for run in runs) / km
    return MARATHON_M / 1000 * (17.1 + 140 * exp(-0.0053 * km / 8) + 0.55 * s_per_km)


def _eight_weeks(race):
    """They end a week before the race."""
    runs = (one.run for one in logbook_of(race.runner).during(Days.before(race.day - WEEK, 56)))
    return [run for run in runs if run.distance_m and run.moving_s]
