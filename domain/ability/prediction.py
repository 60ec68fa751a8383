"""Predicts a flat road race. It is a weighted sum of the training, moved towards how the runner's races have gone."""

from dataclasses import dataclass, replace
from math import exp, inf, log, log2
from statistics import NormalDist

from stridewatch.domain.ability.estimate import Ability, PastRace, Training, merit
from stridewatch.domain.ability.performance import MEASURED_SHARES, STANDARD_M, Performance, time_at
from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.workout.race_name import HALF_MARATHON_M


@dataclass(frozen=True, slots=True)
class Model:
    weights: tuple[float, ...]  # of the terms, in their order
    fast_by: float  # how far the ends of the range lie from the likely level, at a doubt of 1
    slow_by: float


# `python -m tests.ability.fit` prints this.
FITTED = Model(weights=(0.162, 0.647, 0.251, 0.041, -0.061, 0.066), fast_by=0.079, slow_by=0.112)

USUAL_WEEK_KM = 40
KM_ADDED = 5  # so that an empty week has a logarithm

# A past race weighs 1 against the training when it is old, and more when it is fresh.
RACE_FADES_IN = 730 * DAY
FRESH_RACE_WEIGHT = 4
FRESHNESS_FADES_IN = 45 * DAY
CARRIED_OVER_A_DOUBLING = 0.6  # of the distance, up to the half marathon
CARRIED_TO_THE_MARATHON = 0.3
NAMED_FROM_WEIGHT = 0.45

# What a recent run shows at least, in level.
LOST_IN_A_DOUBLING = 0.025
LOST_IN_A_HALVING = 0.025
LOST_IN_A_WEEK = 0.005

# The doubt scales the range.
LEAST_DOUBT_AFTER_RACES = 0.45
MIDDLING_LEVEL = 1.25  # 47:45 for 10 km. Faster runners are more predictable.
FASTER_BY_AT_MOST = 0.25
DOUBT_BY_DISTANCE = 0.2  # an exponent: less can go wrong in a short race
DOUBT_A_WEEK = 0.03  # until the race, or since the last run
MOST_WEEKS_DOUBTED = 16
THIN_BELOW_RUNS = 20
DOUBT_IF_THIN = 1.3
UNTRIED_BELOW = 0.4  # the longest run, as a share of the race
DOUBT_IF_UNTRIED = 1.4  # on the slow side
DOUBT_IF_UNTESTED = 1.4  # on the fast side

SAFE_CHANCE = 2 / 3  # of holding a pace to the finish; a convention

_END_OF_THE_RANGE = NormalDist().inv_cdf(0.9)


@dataclass(frozen=True, slots=True)
class Prediction:
    """Half of the results should be faster than `time_s`, and one in ten beyond each end."""

    distance_m: float
    time_s: float
    fast_s: float
    slow_s: float
    rests_on: tuple[Performance, ...]
    ability: Ability | None = None  # None on trails, where the range is a convention

    def chance(self, goal_s: float) -> float:
        """Returns the chance of that time or better. Each side of the likely time is half of a bell curve."""
        end_s = self.fast_s if goal_s < self.time_s else self.slow_s
        return NormalDist().cdf(_END_OF_THE_RANGE * log(goal_s / self.time_s) / abs(log(end_s / self.time_s)))

    @property
    def safe_s(self) -> float:
        """This is the time to set out for. The likely time is no safe one, since half of the results are slower."""
        towards_the_slow_end = NormalDist().inv_cdf(SAFE_CHANCE) / _END_OF_THE_RANGE
        return float(self.time_s * (self.slow_s / self.time_s) ** towards_the_slow_end)

    @property
    def is_tested(self) -> bool:
        return self.ability is None or self.ability.is_tested

    @property
    def is_far_beyond_the_longest_run(self) -> bool:
        return self.ability is not None and self.ability.longest_m < UNTRIED_BELOW * self.distance_m


def terms(training: Training, distance_m: float) -> tuple[float, ...]:
    """Up to the half marathon Riegel's formula holds. Beyond it everyone is slower, and the season's volume tells."""
    beyond_the_half = _beyond_the_half(distance_m)
    return (
        1,
        training.best,
        training.everyday,
        _volume(training.recent_km),
        beyond_the_half,
        beyond_the_half * _volume(training.season_km),
    )


def predict(ability: Ability, distance_m: float, weeks_ahead: float = 0, model: Model = FITTED) -> Prediction:
    # A race that was not run all out shows only that the runner is at least so fast.
    telling = [race for race in ability.races if race.was_all_out or _surprise(race, ability, model) > 0]
    ability = replace(ability, races=tuple(telling))
    evidence = 1 + sum(_weight(race, ability, distance_m) for race in ability.races)
    # However a runner's races have differed, a shorter one is run at a faster pace.
    distances_m = [distance_m, *(longer_m for longer_m in STANDARD_M if longer_m > distance_m)]
    level = max(_level(ability, one_m, model) - LOST_IN_A_HALVING * log2(one_m / distance_m) for one_m in distances_m)

    doubt = _doubt(ability, level, evidence, weeks_ahead) * min(1, distance_m / HALF_MARATHON_M) ** DOUBT_BY_DISTANCE
    fast_by = model.fast_by * doubt * (1 if ability.is_tested else DOUBT_IF_UNTESTED)
    slow_by = model.slow_by * doubt * (DOUBT_IF_UNTRIED if ability.longest_m < UNTRIED_BELOW * distance_m else 1)
    weightiest = sorted(ability.races, key=lambda race: -_weight(race, ability, distance_m))
    return Prediction(
        distance_m=distance_m,
        time_s=time_at(level, distance_m),
        fast_s=time_at(level + fast_by, distance_m),
        slow_s=time_at(level - slow_by, distance_m),
        rests_on=tuple(race.result for race in weightiest if _weight(race, ability, distance_m) >= NAMED_FROM_WEIGHT),
        ability=ability,
    )


def _level(ability: Ability, distance_m: float, model: Model) -> float:
    weights = [_weight(race, ability, distance_m) for race in ability.races]
    surprises = [_surprise(race, ability, model) for race in ability.races]
    by_races = sum(weight * surprise for weight, surprise in zip(weights, surprises, strict=True)) / (1 + sum(weights))
    return max(_by_training(ability.training, distance_m, model) + by_races, _shown_lately(ability, distance_m))


def _by_training(training: Training, distance_m: float, model: Model) -> float:
    return sum(weight * term for weight, term in zip(model.weights, terms(training, distance_m), strict=True))


def _shown_lately(ability: Ability, distance_m: float) -> float:
    """Nobody is told that they are slower than they have just run. A shorter run does not vouch for a marathon."""
    levels = [-inf]
    for run in ability.lately:
        doublings = max(0, log2(distance_m / run.distance_m))
        if distance_m > HALF_MARATHON_M and run.distance_m < MEASURED_SHARES[0] * distance_m:
            continue
        weeks = (ability.day - run.day) / WEEK
        levels.append(run.level - LOST_IN_A_DOUBLING * doublings - LOST_IN_A_WEEK * weeks)
    return max(levels)


def _surprise(race: PastRace, ability: Ability, model: Model) -> float:
    """Returns how much better the race went than its training foretold.

    Where the race itself has since raised the best efforts, that is not counted again.
    """
    raised_to = min(ability.training.best, merit(race.result))
    before = replace(race.training, best=max(race.training.best, raised_to))
    return race.result.level - _by_training(before, race.result.distance_m, model)


def _weight(race: PastRace, ability: Ability, distance_m: float) -> float:
    age = ability.day - race.result.day
    by_age = exp(-age / RACE_FADES_IN) + FRESH_RACE_WEIGHT * exp(-age / FRESHNESS_FADES_IN)
    doublings = abs(log2(race.result.distance_m / distance_m))
    beyond_the_half = abs(_beyond_the_half(race.result.distance_m) - _beyond_the_half(distance_m))
    likeness = CARRIED_OVER_A_DOUBLING ** (doublings - beyond_the_half) * CARRIED_TO_THE_MARATHON**beyond_the_half
    return float(by_age * likeness)


def _doubt(ability: Ability, level: float, evidence: float, weeks_ahead: float) -> float:
    by_races = LEAST_DOUBT_AFTER_RACES + (1 - LEAST_DOUBT_AFTER_RACES) / evidence**0.5
    by_speed = exp(-max(-FASTER_BY_AT_MOST, min(level - MIDDLING_LEVEL, FASTER_BY_AT_MOST)))
    weeks_unseen = weeks_ahead + (ability.day - ability.last_run) // WEEK
    by_time = 1 + DOUBT_A_WEEK * min(weeks_unseen, MOST_WEEKS_DOUBTED)
    return float(by_races * by_speed * by_time * (DOUBT_IF_THIN if ability.runs < THIN_BELOW_RUNS else 1))


def _beyond_the_half(distance_m: float) -> float:
    """It is 0 up to the half marathon, and 1 at the marathon."""
    return max(0, log2(distance_m / HALF_MARATHON_M))


def _volume(weekly_km: float) -> float:
    return log((KM_ADDED + weekly_km) / (KM_ADDED + USUAL_WEEK_KM))
