"""Fits the prediction's model to the real races. Run it as `python -m tests.ability.fit`, and paste what it prints."""

from math import log

import numpy

from stridewatch.domain.ability.performance import Performance
from stridewatch.domain.ability.prediction import Model, predict, terms
from tests.ability.histories import logbook_of, races

OUTLIER_FROM = 0.04  # a larger miss counts in proportion, and not squared (Huber)
ROUNDS = 20
TAIL = 0.09  # a little under one in ten, since the model's other figures were chosen on these races too


def with_ability(some_races):
    abilities = ((race, logbook_of(race.runner).ability(race.day)) for race in some_races)
    return [(race, ability) for race, ability in abilities if ability]


def fitted(cases):
    weights = _weights(cases)
    misses = [_miss(race, predict(ability, race.distance_m, model=Model(weights, 1, 1))) for race, ability in cases]
    slow_by, fast_by = numpy.quantile(misses, (TAIL, 1 - TAIL))
    return Model(weights, fast_by=round(float(fast_by), 3), slow_by=round(float(-slow_by), 3))


def models_without_each_runner(cases):
    runners = {race.runner for race, _ in cases}
    return {runner: fitted([case for case in cases if case[0].runner != runner]) for runner in runners}


def _weights(cases):
    table = numpy.array([terms(ability.training, race.distance_m) for race, ability in cases])
    levels = numpy.array([Performance(race.day, race.distance_m, race.time_s).level for race, _ in cases])
    trust = numpy.ones(len(cases))
    for _ in range(ROUNDS):
        weights, *_ = numpy.linalg.lstsq(table * trust[:, None], levels * trust)
        trust = numpy.maximum(1, abs(levels - table @ weights) / OUTLIER_FROM) ** -0.5
    return tuple(round(float(weight), 3) for weight in weights)


def _miss(race, prediction):
    """As a share of the way to that end of the range. A faster result is above zero."""
    end_s = prediction.fast_s if race.time_s < prediction.time_s else prediction.slow_s
    return log(prediction.time_s / race.time_s) / abs(log(end_s / prediction.time_s))


if __name__ == "__main__":
    print(f"FITTED = {fitted(with_ability(races()))}")
