"""A workout, step by step, with this athlete's own targets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.ability.execution_words import pace_range
from stridewatch.domain.ability.targets import Yardsticks, is_in_figures
from stridewatch.domain.assessment.executions import yardsticks_for
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capitalised, duration, tidy
from stridewatch.domain.training.target import Pace
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout
from stridewatch.domain.workout.shorthand.writing import as_shorthand
from stridewatch.domain.workout.step_text import read_steps
from stridewatch.domain.workout.tree import Node, Repeat, Role, Step, has_hard_running
from stridewatch.worker.views.app.wording import size_of

LONGEST_HEADING = 20  # characters of a line such as "Main set 5x"
_THREE_DECIMALS = re.compile(r"(\d\.\d)\d\d\b")  # a converted length has them: 14 mi is 22.531 km


@dataclass(frozen=True, slots=True)
class StepView:
    what: str
    target: str = ""
    is_hard: bool = False
    within: Sequence["StepView"] = ()  # the steps of a repeat


@dataclass(frozen=True, slots=True)
class WorkoutView:
    workout: Workout
    size: str
    steps: Sequence[StepView]
    text: str


def workout_view(workout: Workout, line: Timeline, yardsticks: Yardsticks | None = None) -> WorkoutView:
    """The targets are today's, unless `yardsticks` gives those of another time."""
    run, units = line.as_run(workout), line.history.athlete.units
    sizes = [size_of(run.amount.whole_distance_m, None, units)]
    if run.time_s and not workout.is_race:
        sizes.append(f"about {duration(run.time_s)}" if run.amount.distance_m else duration(run.time_s))
    yardsticks = yardsticks or yardsticks_for(line)
    steps = [_step_view(node, yardsticks, units) for node in _steps_of(workout)]
    return WorkoutView(workout, " · ".join(filter(None, sizes)), steps, _words_of(workout, has_steps=bool(steps)))


def _words_of(workout: Workout, has_steps: bool) -> str:
    """Lines that are shown as steps are left out."""
    text = tidy(workout.event.description)
    if not (has_steps and read_steps(text)):
        return text
    prose = (line for paragraph in text.split("\n\n") for line in paragraph.split("\n") if _is_prose(line, paragraph))
    return "\n".join(prose)


def _is_prose(line: str, paragraph: str) -> bool:
    if not read_steps(paragraph):
        return True
    return not read_steps(line) if line.lstrip().startswith("-") else len(line) > LONGEST_HEADING


def _steps_of(workout: Workout) -> Sequence[Node]:
    """A plain easy or long run is one easy step. What else has no steps gets none made up."""
    is_plain = len(workout.steps) <= 1 and not has_hard_running(workout.steps)
    has_a_target = any(not isinstance(node, Step) or node.target or node.aim for node in workout.steps)
    if workout.kind in (Kind.EASY, Kind.LONG) and workout.amount and is_plain and not has_a_target:
        return [Step(workout.amount, target=Pace.EASY)]
    return () if workout.is_race else workout.steps


def _step_view(node: Node, yardsticks: Yardsticks, units: Units) -> StepView:
    if isinstance(node, Repeat):
        return StepView(f"{node.times} times", within=[_step_view(step, yardsticks, units) for step in node.steps])
    target = _target(node, yardsticks, units)
    parts = [_step_view(part, yardsticks, units) for part in node.parts]
    return StepView(_what(node, units, has_a_target=bool(target)), target, node.is_hard, parts)


def _what(step: Step, units: Units, has_a_target: bool) -> str:
    """A pace in figures is left out where the target beside the step gives it."""
    repeats_the_target = has_a_target and not isinstance(step.target, Pace) and "/" in as_shorthand([step], units)
    shown = replace(step, parts=(), target=None if repeats_the_target else step.target)
    text = _THREE_DECIMALS.sub(r"\1", as_shorthand([shown], units)).replace(" metres", " m")
    return capitalised(text) or "Run"


def _target(step: Step, yardsticks: Yardsticks, units: Units) -> str:
    if step.role in (Role.RECOVERY, Role.REST) and not is_in_figures(step):
        return ""
    if step.role in (Role.WARM_UP, Role.COOL_DOWN) and step.target is None:
        step = replace(step, target=Pace.EASY)
    if speeds := yardsticks.speeds(step):
        return pace_range(speeds, units)
    pulses = yardsticks.pulses(step)
    if pulses is None:
        return ""
    low, high = pulses
    return f"{low:.0f} to {high:.0f} bpm" if low else f"under {high:.0f} bpm"
