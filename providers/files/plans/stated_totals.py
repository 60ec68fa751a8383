"""Holds our sum of each week against the total that the plan states for it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from stridewatch.domain.plan.written import Line, WrittenPlan
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.shorthand.lengths import Dialect
from stridewatch.domain.workout.title import first_distance_in

# They disagree when they differ by more than both of these.
TOLERANCE_M = 1000
TOLERANCE_SHARE = 0.03


def disagreements(plan: WrittenPlan, totals: Mapping[int, str]) -> Iterator[str]:
    by_week: dict[int, list[Line]] = defaultdict(list)
    for line in plan.lines:
        if line.is_run:
            by_week[line.week].append(line)
    for week, text in sorted(totals.items()):
        is_only_a_figure = not any(letter.isalpha() for letter in text)
        stated = first_distance_in(text, Dialect(plan.units if is_only_a_figure else None))
        ours = sum((line.amount for line in by_week[week]), Amount())
        if stated and by_week[week] and not _agrees(stated, ours, by_week[week]):
            at_least = "at least " if ours.whole_distance_m is None else ""
            sum_text = f"{at_least}{plan.units.distance(ours.distance_m)}"
            yield f"Week {week} adds up to {sum_text}, not its stated {plan.units.distance(stated.distance_m)}."


def _agrees(stated: Amount, ours: Amount, lines: list[Line]) -> bool:
    """A total may leave out the race, and a heading may name a run of the week and not its total."""
    tolerance_m = max(TOLERANCE_M, TOLERANCE_SHARE * stated.distance_m) + stated.spread_m + ours.spread_m
    raced_m = sum(line.amount.distance_m for line in lines if line.kind is Kind.RACE)
    readings_m = [ours.distance_m, ours.distance_m - raced_m, max(line.amount.distance_m for line in lines)]
    if ours.timed_s and ours.distance_m < stated.distance_m:
        return True  # the runs that go by time may make up the rest
    return any(abs(stated.distance_m - reading_m) <= tolerance_m for reading_m in readings_m)
