"""What a week's totals do not show: its races and best efforts, its key session, and what is improving."""

from collections.abc import Iterator, Sequence

from stridewatch.domain.ability.bests import Best
from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.execution import Execution, Outcome
from stridewatch.domain.ability.execution_words import MISSES, causes_in_words, how_it_went, pace_at
from stridewatch.domain.ability.measures import pulse
from stridewatch.domain.ability.performance import (
    STANDARD_M,
    TEN_K_M,
    TWO_YEARS,
    Performance,
    distance_name,
    standard_distance_m,
)
from stridewatch.domain.ability.prediction_words import roughly
from stridewatch.domain.ability.progress import Progress
from stridewatch.domain.assessment.executions import key_session
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time, short_date
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import read_title

RECORD_IS_WHOLE_WITHIN = TWO_YEARS - 4 * WEEK


def races_and_bests(found: Sequence[Execution], line: Timeline, in_a_week: bool = True) -> Iterator[str]:
    for one in found:
        best = line.portrait.reading(one.run).best
        day = f"{one.run.day:%a}" if in_a_week else short_date(one.run.day)
        if is_a_race(one) and one.run.distance_m and one.run.race_s:
            yield f"On {day} you {_race(one, line)}."
        elif best:
            yield f"{day}'s run held {_best(best, line)}." if in_a_week else f"On {day} you ran {_best(best, line)}."


def _race(one: Execution, line: Timeline) -> str:
    reading = line.portrait.reading(one.run)
    race = reading.race or Performance(one.run.day, one.run.distance_m or 0, one.run.race_s)
    name = distance_name(race.distance_m)
    what = f"a {name}" if name and name[0].isalpha() else name or line.history.athlete.units.distance(race.distance_m)
    result = f"{what} in {clock_time(race.time_s)}"
    if one.effort is Effort.EASY and pulse(one.run):
        return f"ran a race at an easy effort: {result}"
    text = f"{'raced' if _was_entered(one) else 'ran'} {result}"
    if reading.best is None:
        return text if _was_entered(one) else f"{text}, at a race's effort"
    if name == STANDARD_M[reading.best.distance_m]:
        return f"{text}, your fastest {_since_when(line)} by {_margin(reading.best)}"
    return f"{text}, with {_best(reading.best, line)}"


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
    missed = [one for one in found if one is not chosen and one.is_key and one.outcome in MISSES]
    others = [f"{one.run.day:%a}'s was {MISSES[one.outcome]}." for one in missed]
    name = f"{chosen.run.day:%a}'s {'long run' if _is_long(chosen) else 'workout'}"
    return " ".join([f"{name}: {how_it_went(chosen, units)}", *causes_in_words(chosen, units), *others])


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
