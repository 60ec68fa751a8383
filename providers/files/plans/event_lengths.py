"""Decides where the length of a calendar's event is the length of its run."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.core.wording import count
from stridewatch.domain.plan.written import Line
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import read_title
from stridewatch.providers.files.plans.reading import Remarks

DEFAULT_LENGTHS_S = (3600, 1800)  # what calendar apps give a new event
# The rest are conventions.
DEFAULT_OVER_SHARE = 0.8  # of the timed runs
SHORTEST_S = 10 * 60  # a shorter event is a reminder
LONGEST_S = 12 * 3600  # a longer one blocks out the day
SLACK_S = 15 * 60  # by which an event may outlast the run that it states
SLOWEST_S_PER_M = 0.6


def with_event_lengths(lines: Sequence[Line], lengths_s: Sequence[float | None], remarks: Remarks) -> list[Line]:
    """Gives each run that states no amount the length of its event, unless the calendar shows that to mean nothing."""
    timed = {
        index: length_s
        for index, length_s in enumerate(lengths_s)
        if length_s and SHORTEST_S <= length_s <= LONGEST_S and lines[index].is_run
    }
    default_s = _default_among(list(timed.values()))
    chosen = {index: length_s for index, length_s in timed.items() if length_s != default_s}
    unmeasured = [index for index in timed if _can_take_a_length(lines[index])]
    if default_s and any(index not in chosen for index in unmeasured):
        remarks.add(f"Events of {default_s // 60} min are taken as the calendar's default, and give no run its time.")

    taken = {index: chosen[index] for index in unmeasured if index in chosen}
    if not taken:
        return list(lines)
    if _are_time_set_aside([(lines[index].amount, length_s) for index, length_s in chosen.items()]):
        remarks.add("Its events outlast the runs that they state, so their lengths give no run its time.")
        return list(lines)
    remarks.add(f"The event's length is the time of {count(len(taken), 'run')} with no stated distance or time.")
    return [
        replace(line, amount=Amount(timed_s=taken[index])) if index in taken else line
        for index, line in enumerate(lines)
    ]


def _default_among(lengths_s: Sequence[float]) -> int | None:
    most = DEFAULT_OVER_SHARE * len(lengths_s)
    return next((default_s for default_s in DEFAULT_LENGTHS_S if lengths_s.count(default_s) > most), None)


def _can_take_a_length(line: Line) -> bool:
    """The event of a race includes the wait, "Dentist" is no run, and "Easy + gym" is only partly one."""
    if line.amount or line.kind is Kind.RACE:
        return False
    is_a_run = line.kind is not None or read_title(line.title).names_a_run
    return is_a_run and all(read_title(part).kind is not Kind.CROSS for part in line.title.split("+"))


def _are_time_set_aside(events: Sequence[tuple[Amount, float]]) -> bool:
    """Whether most events that state a whole run are far longer, as two hours for "Jog 25 min" are."""
    are_longer = [
        length_s > amount.timed_s + SLOWEST_S_PER_M * amount.distance_m + SLACK_S
        for amount, length_s in events
        if not amount.at_least
    ]
    return sum(are_longer) > len(are_longer) / 2
