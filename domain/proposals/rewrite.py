"""Turns a repair's edits into changes to calendar entries. The athlete's own words are kept."""

from dataclasses import replace
from datetime import date
from math import isclose

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM
from stridewatch.domain.core.wording import paragraphs
from stridewatch.domain.plan.repair.explanation import what_changes
from stridewatch.domain.plan.repair.search import Edit
from stridewatch.domain.plan.week import Run
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.training.event import NOTE, WORKOUT, Event
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.draft import WORKOUT_PREFIX, Draft
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.resizing import (
    down_to_the_minute,
    scaled_steps,
    scaled_title,
    states_a_length,
    with_climb,
)
from stridewatch.domain.workout.step_text import as_prose, read_steps
from stridewatch.domain.workout.tree import amount_of, steps_of, tree_of

LONGEST_OLD_NAME = 80  # characters of a workout's name that its rest day repeats
FROM_ITS_STEPS_WITHIN_SHARE = 0.02  # a field this close to the sum of the provider's steps is that sum


def alteration(edit: Edit, event: Event | None, timeline: Timeline) -> Alteration:
    """`event` is the calendar entry of the edited run. A run that the edit adds has none."""
    day = edit.week.date_of((edit.after or edit.run).day)
    assert day
    summary = what_changes(edit, timeline.measure)
    if event is None:
        blank = Draft(day, WORKOUT, name="", sport="Run")
        return Alteration(summary, after=_as_easy_run(blank, edit.run, timeline))

    before = Draft.of(event)
    if edit.after is None:
        return Alteration(summary, after=_rest_day(event, day), before=before, event_id=event.id)
    after = _rewritten(replace(before, day=day), event, edit.run, edit.after, timeline)
    return Alteration(summary, after=after, before=before, event_id=event.id)


def is_rewritable(event: Event) -> bool:
    """Steps that did not come from the event's text would be lost if the text were written again."""
    return not event.steps or bool(read_steps(event.description))


def _rest_day(event: Event, day: date) -> Draft:
    """Nothing of the athlete's is ever deleted, so a dropped workout becomes a note that keeps its text."""
    return Draft(
        day=day,
        category=NOTE,
        name=f"Rest (was: {event.name[:LONGEST_OLD_NAME]})",
        description=event.description,
        external_id=event.external_id,
    )


def _rewritten(draft: Draft, event: Event, old: Run, new: Run, timeline: Timeline) -> Draft:
    if new.kind is Kind.EASY and old.kind is not Kind.EASY:
        old_words = paragraphs(f"Was: {event.name}", as_prose(event.description))
        draft = _as_easy_run(draft, new, timeline)
        draft = replace(draft, description=old_words, load=None, external_id=event.external_id)
    elif new.distance_m != old.distance_m:
        draft = _resized(draft, event, old, new.distance_m / old.distance_m, timeline)
        # Steps are scaled with the run, but a figure in prose stays as it was and needs the new total beside it.
        if not read_steps(draft.description) and states_a_length(draft.description):
            new_total = f"Now {timeline.measure.distance(new.distance_m)} in all."
            draft = replace(draft, description=paragraphs(new_total, draft.description))

    if new.climb_m is not None and new.climb_m != old.climb_m:
        name = with_climb(draft.name, new.climb_m)
        description = with_climb(draft.description, new.climb_m)
        draft = replace(draft, name=name, description=description)
    return draft


def _as_easy_run(draft: Draft, run: Run, timeline: Timeline) -> Draft:
    external_id = f"{WORKOUT_PREFIX}{draft.day}:added"
    draft = replace(draft, name="Easy run", distance_m=None, moving_s=None, external_id=external_id)
    if not run.distance_m:
        return draft
    name = f"Easy run {timeline.measure.distance(run.distance_m)}"
    if timeline.sizing.by_time:
        minutes = round(run.distance_m * NOMINAL_PACE_S_PER_KM / (1000 * 60))
        return replace(draft, name=name, moving_s=60 * minutes)
    return replace(draft, name=name, distance_m=run.distance_m)


def _resized(draft: Draft, event: Event, run: Run, factor: float, timeline: Timeline) -> Draft:
    stated = run.amount
    pace_s_per_km = timeline.sizing.pace_s_per_km or NOMINAL_PACE_S_PER_KM
    distance_m = draft.distance_m or stated.whole_distance_m
    if draft.moving_s:
        time_s = draft.moving_s
    elif distance_m:
        time_s = None
    else:
        time_s = stated.timed_s + stated.distance_m * pace_s_per_km / 1000
    description = scaled_steps(draft.description, factor, pace_s_per_km)
    if distance_m:
        distance_m = round(_from_its_steps_m(event, description) or distance_m * factor)
    return replace(
        draft,
        name=scaled_title(draft.name, factor),
        description=description,
        distance_m=distance_m,
        moving_s=down_to_the_minute(time_s * factor) if time_s else time_s,
        load=round(draft.load * factor) if draft.load else draft.load,
    )


def _from_its_steps_m(event: Event, new_text: str) -> float | None:
    """Foresees the distance that the provider will work out from the new steps, if it has done so from the old ones.

    That need not follow the run's length, since repeats are spared and timed steps may get no distance.
    """
    their_m = amount_of(tree_of(event.steps)).distance_m
    if not their_m or not isclose(their_m, event.distance_m or 0, rel_tol=FROM_ITS_STEPS_WITHIN_SHARE):
        return None
    old, new = _lengths_in(event.description), _lengths_in(new_text)
    speed_m_s = max(0, their_m - old.distance_m) / old.timed_s if old.timed_s else 0
    return their_m + (new.distance_m - old.distance_m) + speed_m_s * (new.timed_s - old.timed_s)


def _lengths_in(text: str) -> Amount:
    return sum((step.length.times(times) for step, times in steps_of(read_steps(text))), Amount())
