"""These checks are on how the runs were run. One run is only an observation, so each needs several."""

from collections.abc import Iterator, Sequence
from statistics import median

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.execution import Execution
from stridewatch.domain.ability.execution_words import MISSES, pace_at
from stridewatch.domain.ability.measures import pulse, speed
from stridewatch.domain.ability.usual import RAISED_PULSE
from stridewatch.domain.assessment.checks.around_races import recovery_on
from stridewatch.domain.assessment.comeback import Comeback
from stridewatch.domain.assessment.executions import executions
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, plan_subject
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name

EASY_TOO_HARD = "easy_too_hard"
STRUGGLING = "struggling"

LATEST_EASY_RUNS = 5
TOO_MANY = 3
LOOKED_BACK = 3 * WEEK
STANDS_FOR = 10 * DAY  # after the latest run that shows it
FASTER_FROM = 1.04  # of the usual speed


def lately_run(line: Timeline) -> list[Execution]:
    today = line.history.today
    return executions(line, Days(today - LOOKED_BACK, today))


def easy_too_hard(line: Timeline, lately: Sequence[Execution]) -> Iterator[Finding]:
    meant_easy = [one for one in lately if one.is_meant_easy and one.effort not in (None, Effort.RACE)]
    latest = meant_easy[-LATEST_EASY_RUNS:]
    too_hard = [one for one in latest if one.was_no_easy_run]
    if len(too_hard) < TOO_MANY or line.history.today > too_hard[-1].run.day + STANDS_FOR:
        return
    how_many = (
        f"All of your last {len(latest)}" if too_hard == latest else f"{len(too_hard)} of your last {len(latest)}"
    )
    signs, advice = _signs_and_advice(too_hard, line.history.athlete.units)
    yield _finding(
        line,
        code=EASY_TOO_HARD,
        latest=too_hard[-1],
        headline="your easy runs are not easy",
        detail=f"{how_many} easy runs were harder than easy{signs}.",
        advice=advice,
    )


def struggling(line: Timeline, lately: Sequence[Execution], comeback: Comeback | None) -> Iterator[Finding]:
    """A long run that went well between two missed workouts does not clear them."""
    key_runs = [one for one in lately if one.is_key]
    for runs in ([one for one in key_runs if one.is_meant_hard][-2:], key_runs[-2:]):
        if len(runs) < 2 or not all(_was_a_struggle(one, line, comeback) for one in runs):
            continue
        if line.history.today > runs[-1].run.day + STANDS_FOR:
            continue
        first, second = (f"{day_name(one.run.day)} was {MISSES[one.outcome]}" for one in runs)
        yield _finding(
            line,
            code=STRUGGLING,
            latest=runs[-1],
            headline="two key runs in a row fell short",
            detail=f"Two key runs in a row fell short: {first}, and {second}.",
            advice="Make the next one shorter or slower, with an easy day more before it. If you feel unwell, say so.",
        )
        return


def _was_a_struggle(one: Execution, line: Timeline, comeback: Comeback | None) -> bool:
    """Whatever explains a miss excuses it. To swap a workout for an easy run is a choice, and often our own advice."""
    day = one.run.day
    is_excused = bool(one.causes) or one.was_run_easy_instead or line.was_unwell(Days(day - WEEK, day))
    is_recovering = (comeback and day in comeback.easy_days) or recovery_on(day, line)
    return one.outcome in MISSES and not is_excused and not is_recovering


def _signs_and_advice(runs: Sequence[Execution], units: Units) -> tuple[str, str]:
    usual, race_pulse = runs[0].yardsticks.usual, runs[0].yardsticks.race_pulse
    m_s = median([speed(one.run) or 0 for one in runs])
    beats = median([pulse(one.run) or 0 for one in runs])
    is_faster = usual.m_s and m_s >= FASTER_FROM * usual.m_s
    signs = []
    if usual.m_s and is_faster:
        signs.append(f"{pace_at(m_s, units)} against your usual {pace_at(usual.m_s, units)}")
    if usual.pulse and beats >= RAISED_PULSE * usual.pulse:
        signs.append(f"a heart rate of {beats:.0f} against your usual {usual.pulse:.0f}")
    advice = "Slow down until you can talk in whole sentences."
    if signs and not is_faster:
        advice += " Your pace was as usual, so check the sensor too, and say so if you feel unwell."
    if not signs and race_pulse and runs[-1].is_near_race_pulse:
        signs.append(f"a heart rate of {beats:.0f}, near the {race_pulse:.0f} of your races")
    if not signs and m_s and runs[-1].is_near_race_pace:
        signs.append(f"{pace_at(m_s, units)}, which by your races is a tempo")
    return f": {', and '.join(signs)}" if signs else "", advice


def _finding(line: Timeline, code: str, latest: Execution, headline: str, detail: str, advice: str) -> Finding:
    this_week = line.history.this_week
    return Finding(
        code=code,
        severity=Severity.WARN,
        subject=plan_subject(this_week),
        day=this_week,
        last_day=min(latest.run.day + STANDS_FOR, Days.week(this_week).last),
        headline=headline,
        detail=detail,
        advice=advice,
    )
