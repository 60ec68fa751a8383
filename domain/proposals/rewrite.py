"""Turns a repair's edits into changes to calendar entries. The athlete's own words are kept."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from math import isclose

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM
from stridewatch.domain.core.wording import paragraphs, whole_name
from stridewatch.domain.plan.repair.explanation import what_changes
from stridewatch.domain.plan.repair.resize import with_runs
from stridewatch.domain.plan.repair.search import Edit
from stridewatch.domain.plan.sizing import Sizing
from stridewatch.domain.plan.week import Plan, Run
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.training.event import NOTE, WORKOUT, Event
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.draft import WAS, WORKOUT_PREFIX, Draft
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.resizing import Wording, down_to_the_minute, resized_wording, with_climb
from stridewatch.domain.workout.step_text import as_prose, read_steps
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import amount_of, tree_of, whole_length

_ITS_DURATION = re.compile(r" About [\dhmin ]+ \(an estimate\)\.")  # in a text of ours; a new length outdates it
LONGEST_OLD_NAME = 80  # characters of a workout's name that its rest day repeats
LONGEST_NEW_NAME = 40  # in a summary
FROM_ITS_STEPS_WITHIN_SHARE = 0.02  # a field this close to the sum of the provider's steps is that sum


def alterations(edits: Sequence[Edit], timeline: Timeline) -> list[Alteration]:
    events = {workout.event.id: workout.event for workout in timeline.still_to_run}
    changes = [alteration(edit, events.get(edit.run.ref), timeline) for edit in edits]
    return [change for change in changes if change.after != change.before]


def with_unwritable_runs_held(plan: Plan, timeline: Timeline) -> Plan:
    """Marks them as done, since a repair leaves a done run alone."""
    held = {workout.event.id for workout in timeline.still_to_run if not is_rewritable(workout.event)}
    weeks = (
        with_runs(week, (replace(run, done=True) if run.ref in held else run for run in week.runs))
        for week in plan.weeks
    )
    return replace(plan, weeks=tuple(weeks))


def alteration(edit: Edit, event: Event | None, timeline: Timeline) -> Alteration:
    """`event` is the calendar entry of the edited run. A run that the edit adds has none."""
    day = edit.week.date_of((edit.after or edit.run).day)
    assert day
    measure = timeline.measure
    if event is None:
        blank = Draft(day, WORKOUT, name="", sport="Run")
        return Alteration(what_changes(edit, measure), after=_as_easy_run(blank, edit.run, timeline))

    before = Draft.of(event)
    if edit.after is None:
        return Alteration(what_changes(edit, measure), after=rest_day(event, day), before=before, event_id=event.id)
    moved = replace(before, day=day)
    after = _rewritten(moved, event, edit.run, edit.after, timeline)
    if after is None:
        # Its words could not be made to agree with its new length.
        easy = replace(edit.after, kind=Kind.EASY)
        edit, after = replace(edit, after=easy), _swapped_for_easy(moved, event, easy, timeline)
    summary = what_changes(edit, measure)
    if edit.after and edit.after.kind is Kind.HARD and after.name != before.name:
        name = whole_name(after.name, "", LONGEST_NEW_NAME)
        summary += f" ({name})" if read_title(name).kind is Kind.HARD else ""
    return Alteration(summary, after=after, before=before, event_id=event.id)


def is_rewritable(event: Event) -> bool:
    """Steps that did not come from the event's text would be lost if the text were written again."""
    return not event.steps or bool(read_steps(event.description))


def rest_day(event: Event, day: date) -> Draft:
    """Nothing of the athlete's is ever deleted, so a dropped workout becomes a note that keeps its text."""
    return Draft(
        day=day,
        category=NOTE,
        name=f"Rest (was: {event.name[:LONGEST_OLD_NAME]})",
        description=event.description,
        external_id=event.external_id,
    )


def _rewritten(draft: Draft, event: Event, old: Run, new: Run, timeline: Timeline) -> Draft | None:
    if new.kind is Kind.EASY and old.kind is not Kind.EASY:
        return _swapped_for_easy(draft, event, new, timeline)
    if new.distance_m != old.distance_m:
        resized = _resized(draft, event, old, new, timeline)
        if resized is None:
            return None
        draft = resized

    if new.climb_m is not None and new.climb_m != old.climb_m:
        name = with_climb(draft.name, new.climb_m)
        description = with_climb(draft.description, new.climb_m)
        draft = replace(draft, name=name, description=description)
    return draft


def _swapped_for_easy(draft: Draft, event: Event, run: Run, timeline: Timeline) -> Draft:
    old_words = as_prose(event.description)
    if not old_words.startswith(WAS):
        old_words = paragraphs(f"{WAS}{event.name}", old_words)
    return replace(_as_easy_run(draft, run, timeline), description=old_words, load=None, external_id=event.external_id)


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


def _resized(draft: Draft, event: Event, old: Run, new: Run, timeline: Timeline) -> Draft | None:
    stated, factor = old.amount, new.distance_m / old.distance_m
    pace_s_per_km = timeline.sizing.pace_s_per_km or NOMINAL_PACE_S_PER_KM
    old_m = Sizing(pace_s_per_km).size_m(stated)
    # The words of a workout that was swapped for this easy run are a record, and stay as they are.
    record = draft.description if draft.description.startswith(WAS) else ""
    own = Wording(draft.name, "" if record else draft.description)
    wording = resized_wording(own, old_m, factor, pace_s_per_km, timeline.measure.distance(new.distance_m))
    if wording is None:
        return None

    distance_m = draft.distance_m or stated.whole_distance_m
    time_s = draft.moving_s or (None if distance_m else old_m * pace_s_per_km / 1000)
    old_steps, new_steps = _lengths_in(own.description), _lengths_in(wording.description)
    if distance_m and isclose(distance_m, old_steps.distance_m, rel_tol=FROM_ITS_STEPS_WITHIN_SHARE):
        distance_m = round(new_steps.distance_m)
    elif distance_m:
        distance_m = round(_from_its_steps_m(event, wording.description) or distance_m * factor)
    if time_s:
        time_s = new_steps.timed_s if time_s == old_steps.timed_s else down_to_the_minute(time_s * factor)
    return replace(
        draft,
        name=wording.name,
        description=record or _ITS_DURATION.sub("", wording.description),
        distance_m=distance_m,
        moving_s=time_s,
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
    return whole_length(read_steps(text))
