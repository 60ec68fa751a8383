"""What a week's totals do not show: its races and best efforts, its key session, and what is improving."""

from collections.abc import Iterator, Sequence

from stridewatch.domain.ability.bests import Best
from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.execution import Execution, Outcome
from stridewatch.domain.ability.execution_words import causes_in_words, how_it_went, pace_at
from stridewatch.domain.ability.performance import STANDARD_M, TEN_K_M, TWO_YEARS, distance_name, standard_distance_m
from stridewatch.domain.ability.prediction_words import roughly
from stridewatch.domain.ability.progress import Progress
from stridewatch.domain.assessment.executions import key_session
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import read_title

RECORD_IS_WHOLE_WITHIN = TWO_YEARS - 4 * WEEK


def races_and_bests(found: Sequence[Execution], line: Timeline) -> Iterator[str]:
    units = line.history.athlete.units
    for one in found:
        run, best = one.run, line.portrait.reading(one.run).best
        if is_a_race(one) and run.distance_m and run.race_s:
            name = distance_name(run.distance_m)
            what = f"a {name}" if name and name[0].isalpha() else name or units.distance(run.distance_m)
            text = f"On {run.day:%a} you {'raced' if _was_entered(one) else 'ran'} {what} in {clock_time(run.race_s)}"
            if best and name == STANDARD_M[best.distance_m]:
                yield f"{text}, your fastest {_since_when(line)} by {_margin(best)}."
            else:
                ending = "" if _was_entered(one) else ", at a race's effort"
                yield f"{text}, with {_best(best, line)}." if best else f"{text}{ending}."
        elif best:
            yield f"{run.day:%a}'s run held {_best(best, line)}."


def is_a_race(one: Execution) -> bool:
    return one.effort is Effort.RACE or _was_entered(one)


def _was_entered(one: Execution) -> bool:
    is_on_the_calendar = one.workout is not None and one.workout.kind is Kind.RACE
    return is_on_the_calendar or one.run.is_race or (one.workout is None and read_title(one.run.name).kind is Kind.RACE)


def key_session_in_words(found: Sequence[Execution], units: Units) -> str | None:
    """A run of which no more is known than the calendar shows is passed over."""
    chosen = key_session([one for one in found if not is_a_race(one) and _has_something_to_say(one)])
    if chosen is None:
        return None
    name = f"{chosen.run.day:%a}'s {'long run' if _is_long(chosen) else 'workout'}"
    return " ".join([f"{name}: {how_it_went(chosen, units)}", *causes_in_words(chosen, units)])


def improvement(progress: Progress, units: Units, race_m: float | None) -> str | None:
    if gain := progress.at_the_easy_pulse:
        return (
            f"Improving: at a heart rate of {progress.easy_pulse} you run about {pace_at(gain.m_s, units)}, "
            f"against {pace_at(gain.before_m_s, units)} eight weeks ago."
        )
    distance_m = standard_distance_m(race_m or 0) or TEN_K_M
    if gain := progress.in_a_race.get(distance_m):
        before, now = roughly(distance_m / gain.before_m_s), roughly(distance_m / gain.m_s)
        return f"Improving: your likely {STANDARD_M[distance_m]} has gone from {before} to {now} in eight weeks."
    return None


def _has_something_to_say(one: Execution) -> bool:
    if one.reps is not None or (one.effort is Effort.WORKOUT and not one.is_meant_easy):
        return True
    if one.is_key and one.outcome in (Outcome.CUT_SHORT, Outcome.TOO_HARD):
        return True
    return _is_long(one) and one.effort is not None and one.run.heart_rate is not None


def _is_long(one: Execution) -> bool:
    if one.workout and one.workout.kind:
        return one.workout.kind is Kind.LONG
    return (one.run.distance_m or 0) >= UNNAMED_LONG_RUN_M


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
