"""Says what is predicted, what it rests on, and where a goal stands."""

from stridewatch.domain.ability.estimate import Ability
from stridewatch.domain.ability.performance import STANDARD_M, Performance
from stridewatch.domain.ability.prediction import THIN_BELOW_RUNS, Prediction, predict
from stridewatch.domain.core.days import HOUR_S, WEEK
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time, count, day_name, duration, listed, short_date

SHORT_TIME_STEP_S = 10  # under an hour
CHANCE_STEP_PCT = 5
LONG_SHOT_BELOW = 0.1
NEARLY_SURE_FROM = 0.95
MOST_RACES_NAMED = 2
OUTRUN_BY = 0.03  # of a race's time
BREAK_FROM = 2 * WEEK


def roughly(time_s: float) -> str:
    """An estimate is not written to the second."""
    if time_s >= HOUR_S - SHORT_TIME_STEP_S:
        return duration(time_s).replace(" h", "h00")
    return clock_time(SHORT_TIME_STEP_S * round(time_s / SHORT_TIME_STEP_S))


def likely(prediction: Prediction) -> str:
    return f"about {roughly(prediction.time_s)} ({roughly(prediction.fast_s)} to {roughly(prediction.slow_s)})"


def outlook_for(prediction: Prediction, goal_s: int | None) -> str:
    if prediction.ability is None:
        opening = "Expect"
    else:
        opening = "Your fitness now points to" if prediction.is_tested else "Your training alone points to"
    text = f"{opening} {likely(prediction)}."
    return f"{text} {goal_standing(prediction, goal_s)}" if goal_s else text


def goal_standing(prediction: Prediction, goal_s: int) -> str:
    chance, goal = prediction.chance(goal_s), f"goal of {clock_time(goal_s)}"
    if prediction.ability is None:
        side = (
            "faster than" if goal_s < prediction.fast_s else "slower than" if goal_s > prediction.slow_s else "within"
        )
        return f"Your {goal} is {side} that range."
    if chance >= NEARLY_SURE_FROM:
        return f"Your {goal} is well within that."
    if chance >= LONG_SHOT_BELOW:
        return f"As things stand, your {goal} has a chance of about {_in_steps(chance)}."
    if not prediction.is_tested:
        return f"Nothing so far shows your {goal}; a 5 or 10 km race would test it."
    return f"As things stand, your {goal} is a long shot, with a chance under 10%."


def chance_in_words(prediction: Prediction, goal_s: int) -> str | None:
    """It is None where training alone says too little to call the goal a long shot."""
    chance = prediction.chance(goal_s)
    if chance >= LONG_SHOT_BELOW:
        return "high" if chance >= NEARLY_SURE_FROM else _in_steps(chance)
    return "under 10%" if prediction.is_tested else None


def _in_steps(chance: float) -> str:
    return f"{CHANCE_STEP_PCT * round(100 * chance / CHANCE_STEP_PCT)}%"


def evidence(prediction: Prediction, units: Units) -> str:
    ability = prediction.ability
    efforts = [_effort(one, ability, units) for one in prediction.rests_on[:MOST_RACES_NAMED]]
    if ability is None:
        return f"It is scaled from your {listed(efforts)}, which is rough."
    if not efforts:
        efforts = [f"best effort, {_effort(ability.best_effort, ability, units)},"]
    basis = f"It rests on your {', '.join(efforts)} and {units.rounded(1000 * ability.training.recent_km)} a week."
    if prediction.rests_on and _is_outrun(prediction.rests_on[0], ability):
        return f"{basis} {_beyond_the_race(prediction.rests_on[0], ability, units)}"
    return basis


def _is_outrun(race: Performance, ability: Ability) -> bool:
    return predict(ability, race.distance_m).time_s < (1 - OUTRUN_BY) * race.time_s


def _beyond_the_race(race: Performance, ability: Ability, units: Units) -> str:
    """A runner who reads a time far better than their race needs to know what else it comes from."""
    best = ability.best_effort
    shows_more = best.day != race.day and best.level > race.level
    other = f"Your {_effort(best, ability, units)}" if shows_more else "Your training"
    return f"{other} shows more than you ran on {short_date(race.day)}."


def caveats(prediction: Prediction, units: Units) -> list[str]:
    """These say why the range is wider than it might be."""
    ability = prediction.ability
    if ability is None:
        return []
    found = []
    if not ability.is_tested:
        found.append("No road race or long hard effort of half a year is on record, so you may well be faster.")
    if prediction.is_far_beyond_the_longest_run:
        found.append(f"Your longest run of half a year is {units.rounded(ability.longest_m)}, far short of this race.")
    if ability.runs < THIN_BELOW_RUNS:
        found.append(f"It has only {count(ability.runs, 'run')} to go on.")
    if ability.day - ability.last_run > BREAK_FROM:
        found.append(f"Your last run on record was on {day_name(ability.last_run)}.")
    return found


def _effort(effort: Performance, ability: Ability | None, units: Units) -> str:
    name = STANDARD_M.get(effort.distance_m)
    year = f" {effort.day.year}" if ability and effort.day.year != ability.day.year else ""
    return (
        f"{name or units.distance(effort.distance_m)} in {clock_time(effort.time_s)} ({short_date(effort.day)}{year})"
    )
