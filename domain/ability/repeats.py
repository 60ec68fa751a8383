"""Finds a workout's hard steps among a run's laps. Its figures are conventions.

Laps may be the workout's own steps, the watch's kilometres, or whatever a service has detected.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, islice
from math import inf, isclose

from stridewatch.domain.ability.measures import lap_speed
from stridewatch.domain.ability.targets import Yardsticks, follows_the_profile
from stridewatch.domain.core.units import MILE_M
from stridewatch.domain.training.recording import Lap, mean_heart_rate
from stridewatch.domain.workout.tree import Node, Repeat, Role, Step, has_hard_running

MOST_STEPS = 200
FASTER_FROM = 1.04  # a speed that stands out from another
WORK_BY_ITS_PACE_FROM = 1.12  # of the usual speed
WORK_SPEED_AT = 0.22  # this share of the work is enough to show its speed, where the rest was given up
WORK_FROM = 0.35  # of the way from the easy running to the work
STEP_IS_DONE_FROM = 0.9
STRIDE_BELOW = 0.5  # of the step, unless it lasts
STRIDE_LASTS_UNDER_S = 180
LAP_HIDES_A_STEP_FROM = 1.6  # times the step's length
AUTOMATIC_LAPS_M = (1000, MILE_M)
AUTOMATIC_WITHIN = 0.015
AUTOMATIC_LAPS_IN_A_STEP = 2.5  # with fewer, most of them straddle its ends


@dataclass(frozen=True, slots=True)
class Rep:
    """This is one hard step as it was run."""

    step: Step
    laps: tuple[Lap, ...]
    is_blurred: bool = False  # its first and last laps may hold easy running too

    @property
    def distance_m(self) -> float:
        return sum(lap.distance_m or 0 for lap in self.laps)

    @property
    def time_s(self) -> float:
        return sum(lap.moving_s for lap in self.laps)

    @property
    def share_run(self) -> float:
        return sum(share_of(self.step, lap) for lap in self.laps)

    @property
    def share_done(self) -> float:
        """It is 1 for a step that was done, give or take what the laps blur."""
        share = self.share_run
        if self.is_blurred:
            share += share_of(self.step, self.laps[0])
        return 1 if share >= STEP_IS_DONE_FROM else share

    @property
    def share_without_blur(self) -> float:
        return self.share_run - (share_of(self.step, self.laps[0]) if self.is_blurred else 0)

    @property
    def timed_laps(self) -> tuple[Lap, ...]:
        """These give its pace."""
        return self.laps[1:-1] if self.is_blurred and len(self.laps) > 2 else self.laps


def mean_speed(laps: Sequence[Lap], on_the_flat: bool = False) -> float:
    covered_m = sum(lap.moving_s * _speed(lap, on_the_flat) for lap in laps)
    return covered_m / sum(lap.moving_s for lap in laps)


def mean_pulse(reps: Sequence[Rep]) -> float | None:
    return mean_heart_rate([lap for rep in reps for lap in rep.timed_laps])


def share_of(step: Step, lap: Lap) -> float:
    if step.length.distance_m:
        return (lap.distance_m or 0) / step.length.distance_m
    return lap.moving_s / step.length.timed_s


def work_in(nodes: Sequence[Node], yardsticks: Yardsticks) -> list[Step]:
    """Lists the hard steps in the order that they are run. A target that is fast for this athlete makes one too."""
    steps = [step for step in islice(_in_order(nodes), MOST_STEPS) if step.role is Role.RUN]
    usual_m_s = yardsticks.usual.m_s or inf
    # Beside a hard step, a share of the threshold that is not hard is a warm-up, however stale that threshold is.
    has_hard_steps = any(step.is_hard for step in steps)
    targets = (
        None if has_hard_steps and follows_the_profile(step.target) else yardsticks.speeds(step) for step in steps
    )
    aims = [target.slow_m_s / usual_m_s if target else 0 for target in targets]
    # Where a coach gives the warm-up a pace too, a modest one is work only if nothing is faster.
    nearly_the_fastest = inf if has_hard_steps else max(aims, default=0) / FASTER_FROM
    least = min(WORK_BY_ITS_PACE_FROM, max(FASTER_FROM, nearly_the_fastest))
    return [step for step, aim in zip(steps, aims, strict=True) if step.is_hard or aim >= least]


def _in_order(nodes: Sequence[Node]) -> Iterator[Step]:
    for node in nodes:
        if isinstance(node, Repeat):
            for _ in range(min(node.times, MOST_STEPS)):
                yield from _in_order(node.steps)
        elif has_hard_running(node.parts):
            yield from _in_order(node.parts)
        else:
            yield node


def reps_in(laps: Sequence[Lap], nodes: Sequence[Node], yardsticks: Yardsticks, is_uphill: bool) -> list[Rep] | None:
    """Returns None where the laps cannot show the steps, and nothing where they show that none was run."""
    work = work_in(nodes, yardsticks)
    running = [lap for lap in laps if lap_speed(lap)]
    if len(running) < 2 or not all(step.length for step in work):
        return None
    if is_uphill and not any(lap.flat_m_s for lap in running):
        return None  # by the clock, the jog down may be the faster part
    is_blurred = _are_automatic(running) and not _line_up(running[0], nodes, work)
    if is_blurred and any(share_of(step, running[0]) > 1 / AUTOMATIC_LAPS_IN_A_STEP for step in work):
        return None
    least_m_s = _work_from_m_s(running, work, yardsticks, is_uphill)
    if least_m_s is None:
        could_show_them = all(share_of(work[0], lap) < LAP_HIDES_A_STEP_FROM for lap in running)
        return [] if could_show_them else None
    by_speed = groupby(laps, key=lambda lap: lap_speed(lap) > 0 and _speed(lap, is_uphill) >= least_m_s)
    reps = list(_shared_out([list(bout) for is_fast, bout in by_speed if is_fast], work, is_blurred))
    if len(work) > 1 and any(share_of(rep.step, lap) >= LAP_HIDES_A_STEP_FROM for rep in reps for lap in rep.laps):
        return None
    return reps


def _speed(lap: Lap, on_the_flat: bool) -> float:
    return (on_the_flat and lap.flat_m_s) or lap_speed(lap)


def _are_automatic(laps: Sequence[Lap]) -> bool:
    return any(
        all(isclose(lap.distance_m or 0, length_m, rel_tol=AUTOMATIC_WITHIN) for lap in laps[:-1])
        for length_m in AUTOMATIC_LAPS_M
    )


def _line_up(lap: Lap, nodes: Sequence[Node], work: Sequence[Step]) -> bool:
    """Whether every step is a whole number of such laps, as in kilometre repeats with a kilometre between them."""
    steps = list(islice(_in_order(nodes), MOST_STEPS))
    counts = [step.length.distance_m / (lap.distance_m or 1) for step in steps]
    has_recoveries = any(step not in work for step in steps[1:-1])
    return has_recoveries and all(count and isclose(count, round(count), rel_tol=AUTOMATIC_WITHIN) for count in counts)


def _work_from_m_s(laps: Sequence[Lap], work: Sequence[Step], yardsticks: Yardsticks, is_uphill: bool) -> float | None:
    """Finds the speed that parts the work from the rest, unless nothing in the run stands out."""
    usual_m_s = yardsticks.usual.m_s
    fastest_first = sorted(laps, key=lambda lap: -_speed(lap, is_uphill))
    work_m_s = _speed(fastest_first[_laps_for(WORK_SPEED_AT, work, fastest_first) - 1], is_uphill)
    beyond_the_work = fastest_first[_laps_for(STEP_IS_DONE_FROM, work, fastest_first) :]
    others_m_s = _speed(beyond_the_work[len(beyond_the_work) // 3], is_uphill) if beyond_the_work else None
    easy_speeds = [m_s for m_s in (usual_m_s, others_m_s) if m_s and FASTER_FROM * m_s <= work_m_s]
    if not easy_speeds or work_m_s < (usual_m_s or 0):
        return None
    easy_m_s = max(easy_speeds)
    aims_m_s = [aim.middle_m_s for step in work if (aim := yardsticks.speeds(step))]
    if aims_m_s and max(aims_m_s) >= FASTER_FROM * min(aims_m_s) >= FASTER_FROM**2 * easy_m_s:
        work_m_s = min(work_m_s, *aims_m_s)  # the slowest step has to count too
    return easy_m_s + WORK_FROM * (work_m_s - easy_m_s)


def _laps_for(share: float, work: Sequence[Step], laps: Sequence[Lap]) -> int:
    """Counts the laps that it takes to cover that share of all the work."""
    shares = (1 / sum(1 / share_of(step, lap) for step in work) for lap in laps)
    return next((count for count, done in enumerate(accumulate(shares), 1) if done >= share), len(laps))


def _shared_out(bouts: Sequence[list[Lap]], work: Sequence[Step], is_blurred: bool) -> Iterator[Rep]:
    """A bout of fast laps may hold several steps, where the rests were not recorded."""
    waiting = list(bouts)
    for number, step in enumerate(work):
        steps_left = len(work) - number
        while waiting and _is_no_try_at(step, waiting[0], is_one_too_many=len(waiting) > steps_left):
            del waiting[0]
        if not waiting:
            return
        bout = waiting.pop(0)
        used = len(bout) if is_blurred or len(work) == 1 else _laps_needed(step, bout)
        yield Rep(step, tuple(bout[:used]), is_blurred)
        if bout[used:]:
            waiting.insert(0, bout[used:])
    if len(work) > 1:
        extras = (Rep(work[-1], tuple(bout), is_blurred) for bout in waiting)
        yield from (rep for rep in extras if STEP_IS_DONE_FROM <= rep.share_run < LAP_HIDES_A_STEP_FROM)


def _laps_needed(step: Step, bout: Sequence[Lap]) -> int:
    return next((n for n in range(1, len(bout)) if Rep(step, tuple(bout[:n])).share_done == 1), len(bout))


def _is_no_try_at(step: Step, bout: Sequence[Lap], is_one_too_many: bool) -> bool:
    """It is a stride, or a brisk end of the warm-up."""
    is_brief = sum(lap.moving_s for lap in bout) < STRIDE_LASTS_UNDER_S
    return (is_brief or is_one_too_many) and Rep(step, tuple(bout)).share_run < STRIDE_BELOW
