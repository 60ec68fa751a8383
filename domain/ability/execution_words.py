"""Says how a run went, in a sentence or two."""

from collections.abc import Iterator, Sequence

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.ability.execution import Cause, Execution, Outcome
from stridewatch.domain.ability.fast_laps import count_fast_stretches, fast_laps
from stridewatch.domain.ability.measures import is_indoors, is_locked, pulse, speed
from stridewatch.domain.ability.paces import Speeds
from stridewatch.domain.ability.repeats import Rep, mean_pulse, mean_speed
from stridewatch.domain.ability.targets import is_in_figures
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import duration
from stridewatch.domain.training.target import Pace
from stridewatch.domain.workout.shorthand.writing import as_shorthand
from stridewatch.domain.workout.tree import Step

EVEN_WITHIN = 0.02
CLIMB_IS_NAMED_FROM = 0.035  # as a share of the distance
AS_ASKED_UP_TO = 1.1
EXACT_WITHIN = 0.004
MOSTLY = 0.8  # of a run's time
MISSES = {Outcome.OFF_PACE: "off pace", Outcome.CUT_SHORT: "cut short"}
_PACE_NAMES = {Pace.FIVE_K: "5 km pace", Pace.TEN_K: "10 km pace"}
_EFFORTS = {
    Effort.EASY: "an easy effort",
    Effort.STEADY: "a steady effort",
    Effort.WORKOUT: "a hard effort",
    Effort.RACE: "a race effort",
}


def pace_at(m_s: float, units: Units) -> str:
    return units.pace(1000 / m_s)


def pace_range(speeds: Speeds, units: Units) -> str:
    fast, slow = pace_at(speeds.fast_m_s, units), pace_at(speeds.slow_m_s, units)
    return slow if fast == slow else f"{fast.partition('/')[0]} to {slow}"


def how_it_went(found: Execution, units: Units) -> str:
    """It begins in lower case, to follow the name of the day."""
    if found.reps:
        return f"{_reps(found, found.reps, units)}{_against_the_target(found, units)}.{_fade(found, units)}"
    text = _whole_run(found, units)
    if found.outcome is Outcome.CUT_SHORT and found.share_run:
        return f"{text}. That is {found.share_run:.0%} of what was planned."
    if found.outcome is Outcome.TOO_HARD and found.effort is not Effort.EASY:
        return f"{text}, where an easy run was planned."
    if found.outcome is Outcome.TOO_HARD and found.share_run and not found.was_no_easy_run:
        return f"{text}. That is {found.share_run:.0%} of what was planned."
    if found.reps == []:
        return f"{text}. The laps show none of the hard part."
    return f"{text}."


def causes_in_words(found: Execution, units: Units) -> Iterator[str]:
    if is_locked(found.run):
        yield "The heart rate matched your cadence, as when a wrist sensor counts steps, so it was left out."
    if found.started_too_fast:
        yield "The start was faster than the target."
    for cause in found.causes:
        if cause is Cause.HEAT:
            yield f"It felt like {units.temperature(found.run.signals.temp_c or 0)}."
        elif cause is Cause.HILLS:
            yield "It was hillier than usual."
        elif cause is Cause.TREADMILL:
            yield "It was indoors, where a watch only guesses the pace."
        elif cause is Cause.LOW_PULSE:
            yield "A low heart rate can also mean that the zones are stale."
        else:
            side = "faster" if found.yardsticks.threshold_is_off_by > 0 else "slower"
            yield f"The target follows your profile's threshold pace, which is {side} than your running shows."


def _reps(found: Execution, reps: Sequence[Rep], units: Units) -> str:
    laps = [lap for rep in reps for lap in rep.timed_laps]
    beats = mean_pulse(reps) if pulse(found.run) else None
    how = f"at {pace_at(mean_speed(laps), units)}" + (f", heart rate {beats:.0f}" if beats else "")
    lengths = {step.length for step in found.work}
    if len(found.work) == 1:
        run_m = reps[0].distance_m
        if found.outcome is Outcome.CUT_SHORT:
            return f"{units.distance(run_m)} of the planned {_length(found.work[0], units)} {how}"
        is_as_asked = reps[0].share_done == 1 and reps[0].share_without_blur <= AS_ASKED_UP_TO
        return f"{_length(found.work[0], units) if is_as_asked else units.distance(run_m)} {how}"
    shortened = sum(rep.share_done < 1 for rep in reps) if found.outcome is Outcome.CUT_SHORT else 0
    count = (
        f"{'' if shortened else 'all '}{len(reps)}"
        if len(reps) == len(found.work)
        else f"{len(reps)} of {len(found.work)}"
    )
    what = f"x {_length(found.work[0], units)}" if len(lengths) == 1 else "repeats"
    if len(reps) > len(found.work):
        return f"{len(reps)} {what}, where {len(found.work)} were planned, {how}"
    return f"{count} {what}{f' ({shortened} of them short)' if shortened else ''} {how}"


def _length(step: Step, units: Units) -> str:
    return as_shorthand([Step(step.length)], units)


def _against_the_target(found: Execution, units: Units) -> str:
    miss, target = found.miss(), found.target
    if miss is None:
        return _against_the_pulse(found)
    side = "faster than" if miss > 0 else "slower than"
    if abs(miss) < EVEN_WITHIN:
        side = (
            "close to"
            if abs(miss) > EXACT_WITHIN
            else "within"
            if target and target.slow_m_s < target.fast_m_s
            else "on"
        )
    if target is None:
        return f", {side} the targets"
    named = found.work[0].target
    aim = (
        f"your {_PACE_NAMES.get(named, named)}"
        if isinstance(named, Pace) and not is_in_figures(found.work[0])
        else "the target"
    )
    return f", {side} {aim} of {pace_range(target, units)}"


def _against_the_pulse(found: Execution) -> str:
    beats_off, aim = found.beats_off, found.yardsticks.pulses(found.work[0])
    if beats_off is None or aim is None:
        return ""
    side = "above" if beats_off >= 1 else "below" if beats_off <= -1 else "within"
    return f", {side} the target of {aim[0]:.0f} to {aim[1]:.0f}"


def _fade(found: Execution, units: Units) -> str:
    if found.fade is None or not (found.reps and found.ends):
        return ""
    if abs(found.fade) < EVEN_WITHIN:
        return " The pace held to the end."
    first_s = units.metres / mean_speed(found.ends[0])
    last = "last one" if len(found.reps) > 1 else "last part"
    side = "slower" if found.fade > 0 else "faster"
    return f" The {last} was {abs(found.fade) * first_s:.0f} s/{units} {side} than the first."


def _whole_run(found: Execution, units: Units) -> str:
    run, usual = found.run, found.yardsticks.usual
    m_s, beats = speed(run), pulse(run)
    if m_s and run.distance_m:
        parts = [f"{units.distance(run.distance_m)} at {pace_at(m_s, units)}"]
        if run.climb_m and run.climb_m >= CLIMB_IS_NAMED_FROM * run.distance_m:
            parts[0] += f" over {units.climb(run.climb_m)} of climb"
    else:
        parts = [f"{duration(run.moving_s or 0)}{' indoors' if is_indoors(run) else ''}"]
    fast = fast_laps(run, usual) if found.effort is Effort.WORKOUT else []
    fast_s = sum(lap.moving_s for lap in fast)
    if 0 < fast_s < MOSTLY * (run.moving_s or 0):
        bouts = count_fast_stretches(run, usual)
        how = f"{duration(fast_s)} at {pace_at(mean_speed(fast), units)}"
        return f"{parts[0]}, with {how}" + (f" in {bouts} stretches" if bouts > 1 else "")
    if beats:
        is_odd = usual.pulse and found.outcome is Outcome.TOO_HARD
        parts.append(f"heart rate {beats:.0f}" + (f" against your usual {usual.pulse:.0f}" if is_odd else ""))
    if found.effort is Effort.EASY and found.was_no_easy_run:
        parts.append(f"which is near the {'heart rate' if found.is_near_race_pulse else 'pace'} of your races")
    elif found.effort and not (found.effort is Effort.EASY and found.is_meant_hard and found.reps is None):
        parts.append(_EFFORTS[found.effort])
    return ", ".join(parts)
