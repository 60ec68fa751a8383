"""A repair's edits as changes to calendar entries. The athlete's own words are kept."""

import re
from dataclasses import replace

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.units import FOOT_M, NOMINAL_PACE_S_PER_KM, Units
from stridewatch.domain.core.wording import duration, paragraphs
from stridewatch.domain.plan.repair.explanation import what_changes
from stridewatch.domain.plan.repair.search import Edit
from stridewatch.domain.plan.week import Run
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.training.event import NOTE, WORKOUT, Event
from stridewatch.domain.workout.draft import WORKOUT_PREFIX, Draft
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.steps import as_prose, has_steps, scaled
from stridewatch.domain.workout.title import climb_in, read_title

_NUMBER = r"\d+(?:[.,]\d+)?"
_DISTANCE = re.compile(rf"(?<![\w.,/:])(?:{_NUMBER} ?[-–] ?)?{_NUMBER}(?= ?(?P<unit>km|k|mi|miles?)\b)", re.IGNORECASE)
_TIME = re.compile(
    rf"(?<![\w.,/:])(?:\d+ ?h ?\d\d?(?: ?min)?\b|(?:\d+ ?[-–] ?)?{_NUMBER} ?(?:(?:h|hours?|mins?|minutes)\b|'))"
)
_HEIGHT = re.compile(r"(?<![\w.,])(?:\d{1,2}[,.]\d{3}|\d+)(?= ?(?:(?P<feet>ft|feet)|m|d\+|hm)(?![a-z]))", re.IGNORECASE)


def alteration(edit: Edit, event: Event | None, line: Timeline) -> Alteration:
    day = edit.week.date_of((edit.after or edit.run).day)
    assert day
    summary = what_changes(edit, line.measure)
    if event is None:
        return Alteration(summary, _new(edit.run, Draft(day, WORKOUT, "", sport="Run"), line))
    before = Draft.of(event)
    if edit.after is None:
        # Nothing of the athlete's is ever deleted.
        rest = Draft(day, NOTE, f"Rest (was: {event.name[:80]})", event.description, external_id=event.external_id)
        return Alteration(summary, rest, before, event.id)
    draft = replace(before, day=day)
    if edit.after.kind is Kind.EASY and edit.run.kind is not Kind.EASY:
        kept = paragraphs(f"Was: {event.name}", as_prose(event.description))
        draft = replace(_new(edit.after, draft, line), description=kept, load=None, external_id=event.external_id)
    elif edit.after.distance_m != edit.run.distance_m:
        draft = _resized(draft, edit.run, edit.after.distance_m / edit.run.distance_m, line)
        if not has_steps(draft.description) and (
            _DISTANCE.search(draft.description) or _TIME.search(draft.description)
        ):
            draft = replace(
                draft,
                description=paragraphs(
                    f"Now {line.measure.distance(edit.after.distance_m)} in all.", draft.description
                ),
            )
    if edit.after.climb_m is not None and edit.after.climb_m != edit.run.climb_m:
        name, description = (_with_climb(text, edit.after.climb_m) for text in (draft.name, draft.description))
        draft = replace(draft, name=name, description=description)
    return Alteration(summary, draft, before, event.id)


def is_rewritable(event: Event) -> bool:
    """Steps that did not come from its text would be lost if the text were written again."""
    return not event.steps or has_steps(event.description)


def _new(run: Run, draft: Draft, line: Timeline) -> Draft:
    draft = replace(
        draft, name="Easy run", distance_m=None, moving_s=None, external_id=f"{WORKOUT_PREFIX}{draft.day}:added"
    )
    if not run.distance_m:
        return draft
    name = f"Easy run {line.measure.distance(run.distance_m)}"
    if line.sizing.by_time:
        return replace(draft, name=name, moving_s=60 * round(run.distance_m * NOMINAL_PACE_S_PER_KM / 60_000))
    return replace(draft, name=name, distance_m=run.distance_m)


def _resized(draft: Draft, run: Run, factor: float, line: Timeline) -> Draft:
    stated = run.amount
    pace = line.sizing.pace_s_per_km or NOMINAL_PACE_S_PER_KM
    distance_m = draft.distance_m or stated.whole_distance_m
    time_s = draft.moving_s or (None if distance_m else stated.timed_s + stated.distance_m * pace / 1000)
    return replace(
        draft,
        name=_retitled(draft.name, factor),
        description=scaled(draft.description, factor, pace),
        distance_m=distance_m and round(distance_m * factor),
        moving_s=time_s and 60 * int(time_s * factor / 60 + 0.01),
        load=draft.load and round(draft.load * factor),
    )


def _retitled(name: str, factor: float) -> str:
    """With its figure changed, where one figure states the whole run."""
    amount = read_title(name).amount
    if amount.whole_distance_m:
        for match in _DISTANCE.finditer(name):
            units = Units.MI if match["unit"].lower().startswith("m") else Units.KM
            if read_title(f"{match[0]} {units}").amount.distance_m == amount.distance_m:
                return name[: match.start()] + units.number(amount.distance_m * factor) + name[match.end() :]
    elif amount.timed_s and not (amount.distance_m or amount.at_least) and len(_TIME.findall(name)) == 1:
        return _TIME.sub(duration(60 * int(amount.timed_s * factor / 60 + 0.01)), name)
    return name


def _with_climb(text: str, climb_m: float) -> str:
    if (stated_m := climb_in(text)) is None:
        return text
    for match in _HEIGHT.finditer(text):
        metres = FOOT_M if match["feet"] else 1
        if abs(int(re.sub(r"\D", "", match[0])) * metres - stated_m) < 1:
            return f"{text[: match.start()]}{int(climb_m / metres // 10 * 10)}{text[match.end() :]}"
    return text
