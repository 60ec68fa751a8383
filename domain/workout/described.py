"""A title often names only the main part of a workout, and its description has the whole."""

from dataclasses import replace

from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.shorthand.lengths import Dialect
from stridewatch.domain.workout.step_text import read_steps
from stridewatch.domain.workout.title import NO_DIALECT, Title, read_title
from stridewatch.domain.workout.tree import Step, amount_of, has_hard_running

MOST_LINES = 12
HARD_WORKOUT_M = 1000  # or six minutes. Strides add up to less hard running than this.
LEAST_SHARE = 0.95  # of what the title states. A description that holds less is about something else.


def with_description(title: Title, description: str, dialect: Dialect = NO_DIALECT) -> Title:
    """Leaves a title alone if it was read whole."""
    if not title.amount.at_least or not description:
        return title
    lines = _first_lines(description)
    by_line = [read_title(line) for line in lines]
    totals = [line for line in by_line if line.states_a_total and line.amount.whole_distance_m]
    totals += [line for line in by_line if line.states_a_total]
    steps = read_steps(description)
    opening = read_title(description.strip().partition("\n\n")[0], dialect if len(lines) == 1 else NO_DIALECT)
    for whole in (*totals, Title(None, amount_of(steps), steps=steps), opening, *by_line[:1]):
        holds_the_title = whole.amount.rough_m >= LEAST_SHARE * title.amount.rough_m
        if whole.amount and holds_the_title and not (whole.amount.at_least and title.amount):
            return _merged(title, whole)
    return title


def describes_a_workout(description: str) -> bool:
    """Whether a line of the prose has hard running of a stated length, as "5 x 1k at 10k pace" has."""
    return any(read_title(line).hard.rough_m >= HARD_WORKOUT_M for line in _first_lines(description))


def _first_lines(description: str) -> list[str]:
    return [line for line in description.split("\n", MOST_LINES)[:MOST_LINES] if line.strip()]


def _merged(title: Title, whole: Title) -> Title:
    steps = whole.steps
    if has_hard_running(title.steps) and not has_hard_running(steps) and title.amount:
        steps = (Step(whole.amount, parts=title.steps),)
    kind = title.kind or (Kind.HARD if has_hard_running(steps) else None)
    return replace(title, kind=kind, amount=whole.amount, steps=steps)
