"""What a week's totals do not show: its races and best efforts, its key session, and what is improving."""

from collections.abc import Iterator, Sequence

from stridewatch.domain.ability.bests import Best
from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.execution import Execution, Outcome
from stridewatch.domain.ability.execution_words import causes_in_words, how_it_went, pace_at
from stridewatch.domain.ability.performance import STANDARD_M, TEN_K_M, TWO_YEARS, distance_name
from stridewatch.domain.ability.portrait import Portrait
from stridewatch.domain.ability.prediction import predict
from stridewatch.domain.ability.prediction_words import roughly
from stridewatch.domain.assessment.executions import key_session
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M
from stridewatch.domain.workout.kind import Kind

# Smaller gains are within the noise. These are conventions.
EASY_PACE_GAINS_FROM = 0.03
PREDICTION_GAINS_FROM = 0.02
RECORD_IS_WHOLE_WITHIN = TWO_YEARS - 4 * WEEK


def races_and_bests(found: Sequence[Execution], line: Timeline) -> Iterator[str]:
    units = line.history.athlete.units
    for one in found:
        run, best = one.run, line.portrait.reading(one.run).best
        if is_a_race(one) and run.distance_m and run.race_s:
            name = distance_name(run.distance_m)
            what = f"a {name}" if name and name[0].isalpha() else name or units.distance(run.distance_m)
            text = f"On {run.day:%a} you raced {what} in {clock_time(run.race_s)}"
            if best and name == STANDARD_M[best.distance_m]:
                yield f"{text}, your fastest {_since_when(line)} by {_margin(best)}."
            else:
                yield f"{text}, with {_best(best, line)}." if best else f"{text}."
        elif best:
            yield f"{run.day:%a}'s run held {_best(best, line)}."


def is_a_race(one: Execution) -> bool:
    return one.effort is Effort.RACE or one.run.is_race or (one.workout is not None and one.workout.is_race)


def key_session_in_words(found: Sequence[Execution], units: Units) -> str | None:
    """A run of which no more is known than the calendar shows is passed over."""
    chosen = key_session([one for one in found if not is_a_race(one) and _has_something_to_say(one)])
    if chosen is None:
        return None
    is_long = chosen.workout.kind is Kind.LONG if chosen.workout else chosen.effort is not Effort.WORKOUT
    name = f"{chosen.run.day:%a}'s {'long run' if is_long else 'workout'}"
    return " ".join([f"{name}: {how_it_went(chosen, units)}", *causes_in_words(chosen, units)])


def improvement(portrait: Portrait, units: Units, race_m: float | None) -> str | None:
    """Speaks only of gains. A loss has too many innocent causes, such as heat, a taper or a rest."""
    if portrait.easy_paces:
        before_m_s, m_s = portrait.easy_paces.m_s
        if before_m_s and m_s and m_s / before_m_s - 1 >= EASY_PACE_GAINS_FROM:
            return (
                f"Improving: at a heart rate of {portrait.easy_paces.pulse} you run {pace_at(m_s, units)} on the flat, "
                f"against {pace_at(before_m_s, units)} eight weeks ago."
            )
    now, earlier = portrait.ability, portrait.earlier_ability
    if not (now and earlier and now.is_tested and earlier.is_tested):
        return None  # a first hard effort changes what is known, and not the runner
    distance_m = race_m if race_m in STANDARD_M else TEN_K_M
    time_s, before_s = (predict(ability, distance_m).time_s for ability in (now, earlier))
    if 1 - time_s / before_s < PREDICTION_GAINS_FROM:
        return None
    return f"Improving: your likely {STANDARD_M[distance_m]} has gone from {roughly(before_s)} to {roughly(time_s)} in eight weeks."


def _has_something_to_say(one: Execution) -> bool:
    if one.reps is not None or (one.effort is Effort.WORKOUT and not one.is_meant_easy):
        return True
    if one.is_key and one.outcome in (Outcome.CUT_SHORT, Outcome.TOO_HARD):
        return True
    is_long = one.workout.kind is Kind.LONG if one.workout else (one.run.distance_m or 0) >= UNNAMED_LONG_RUN_M
    return is_long and one.effort is not None


def _best(best: Best, line: Timeline) -> str:
    return (
        f"your fastest {STANDARD_M[best.distance_m]} {_since_when(line)}: "
        f"{clock_time(best.time_s)}, better by {_margin(best)}"
    )


def _margin(best: Best) -> str:
    gain_s = round(best.before_s) - round(best.time_s)
    return f"{gain_s} s" if gain_s < 60 else clock_time(gain_s)


def _since_when(line: Timeline) -> str:
    first_run = line.portrait.first_run or line.history.today
    return "on record" if line.history.today - first_run < RECORD_IS_WHOLE_WITHIN else "in two years"
