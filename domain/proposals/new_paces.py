"""Gives the workouts that we wrote the athlete's present paces, all at once, so that it is asked only once."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from stridewatch.domain.assessment.checks.paces import is_ours, repacer_for
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.wording import day_name
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.workout.draft import Draft


def with_new_paces(changes: Sequence[Alteration], line: Timeline, until: date) -> list[Alteration]:
    repacer = repacer_for(line)
    assert repacer
    by_event = {change.event_id: change for change in changes}
    result = [change for change in changes if change.event_id is None]
    for workout in line.still_to_run:
        event = workout.event
        unchanged = Alteration(f"{day_name(event.day)} new paces", Draft.of(event), Draft.of(event), event.id)
        change = by_event.get(event.id, unchanged)
        if is_ours(workout) and event.day <= until:
            after = replace(change.after, description=repacer.repaced(change.after.description))
            change = replace(change, after=after)
        if change.after != change.before:
            result.append(change)
    return result
