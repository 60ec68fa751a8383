"""How well effort and race times are told, on real runners. Each runner is left out of the fit that scores them."""

from statistics import mean

import pytest

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.prediction import FITTED, predict
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M
from tests.ability import formulas
from tests.ability.fit import fitted, models_without_each_runner, with_ability
from tests.ability.histories import logbook_of, races, tagged_runs
from tests.real_data import needs_real_data

pytestmark = needs_real_data
DISTANCES = {"marathons": MARATHON_M, "halves": HALF_MARATHON_M, "10 km races": 10_000}
MOST_ERROR = {"marathons": 0.053, "halves": 0.055}


@pytest.fixture(scope="module")
def models():
    return models_without_each_runner(with_ability(races()))


def predictions(some_races, models, weeks_ahead=0):
    abilities = ((race, logbook_of(race.runner).ability(race.day - weeks_ahead * WEEK)) for race in some_races)
    return [
        (race, predict(ability, race.distance_m, weeks_ahead, models.get(race.runner, FITTED)))
        for race, ability in abilities
        if ability
    ]


def error(pairs):
    return mean(abs(time_s / race.time_s - 1) for race, time_s in pairs)


def scored(what, found):
    miss = error((race, prediction.time_s) for race, prediction in found)
    inside = mean(prediction.fast_s <= race.time_s <= prediction.slow_s for race, prediction in found)
    width = mean((prediction.slow_s - prediction.fast_s) / prediction.time_s for _, prediction in found)
    print(f"\n{len(found)} {what}: mean error {miss:.2%}, {inside:.0%} inside a range {width:.1%} wide", end="")
    return miss, inside, width


def test_the_model_in_the_code_is_the_fitted_one():
    assert fitted(with_ability(races())) == FITTED


def test_races_that_get_a_prediction(models):
    share = len(predictions(races(), models)) / len(races())
    print(f"\nRaces that get a prediction: {share:.1%} of {len(races())}", end="")
    assert share >= 0.98


@pytest.mark.parametrize("what", DISTANCES)
def test_prediction(what, models):
    chosen = [race for race in races() if race.distance_m == DISTANCES[what]]
    miss, inside, width = scored(what, predictions(chosen, models))
    for formula in (formulas.riegel, formulas.vickers_vertosick, formulas.tanda):
        if pairs := [(race, time_s) for race in chosen if (time_s := formula(race))]:
            print(f"\n  {formula.__name__}: {error(pairs):.1%} on {len(pairs)}", end="")
    scored("of them, eight weeks out", predictions(chosen, models, weeks_ahead=8))
    every = [race for race in races(all_out=False) if race.distance_m == DISTANCES[what]]
    scored("with those not run all out", predictions(every, models))
    if what in MOST_ERROR:
        assert miss <= MOST_ERROR[what]
        assert 0.75 <= inside <= 0.85
        assert width <= 0.18


def test_effort_against_the_athletes_own_tags():
    def agreement(runs):
        agrees = [one.effort == tag for one, tag in runs if tag != "race"]
        return sum(agrees), len(agrees)

    agreed, tagged = agreement(tagged_runs())
    print(f"\nEffort agrees with {agreed} of {tagged} tags; without laps, {agreement(tagged_runs(False))[0]}", end="")
    assert agreed / tagged >= 0.95


def test_races_found_without_a_mark():
    for what, distance_m in DISTANCES.items():
        days = [(race.runner, Days(race.day, race.day)) for race in races() if race.distance_m == distance_m]
        found = sum(any(one.effort is Effort.RACE for one in logbook_of(runner).during(day)) for runner, day in days)
        print(f"\nFound without a mark: {found} of {len(days)} {what}", end="")
        assert found > len(days) / 2
