"""Turns a repair's edits into changes to calendar entries. The athlete's own words are kept."""

import re
from dataclasses import replace
from datetime import date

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

LONGEST_OLD_NAME = 80  # characters of a workout's name that its rest day repeats
CLIMB_STEP = 10  # a new climb is rounded down to this many metres or feet
SAME_CLIMB_WITHIN_M = 1
ROUNDING_SLACK_MIN = 0.01  # so that 29.9999 minutes are not rounded down to 29

_NUMBER = r"\d+(?:[.,]\d+)?"
_NOT_INSIDE_A_FIGURE = r"(?<![\w.,/:])"

# This matches the figure, without its unit, in "16 km" or "8-10 miles".
_RANGE_START = rf"{_NUMBER} ?[-–] ?"
_BEFORE_DISTANCE_UNIT = r"(?= ?(?P<unit>km|k|mi|miles?)\b)"
_DISTANCE = re.compile(rf"{_NOT_INSIDE_A_FIGURE}(?:{_RANGE_START})?{_NUMBER}{_BEFORE_DISTANCE_UNIT}", re.IGNORECASE)

# This matches a whole time, such as "1h30", "1.5 hours", "40-45 min" or "45'".
_HOURS_AND_MINUTES = r"\d+ ?h ?\d\d?(?: ?min)?\b"
_IN_ONE_UNIT = rf"(?:\d+ ?[-–] ?)?{_NUMBER} ?(?:(?:h|hours?|mins?|minutes)\b|')"
_TIME = re.compile(rf"{_NOT_INSIDE_A_FIGURE}(?:{_HOURS_AND_MINUTES}|{_IN_ONE_UNIT})")

# This matches the figure, without its unit, in "600 m", "800 D+" or "3,000 ft".
_WHOLE_NUMBER = r"(?<![\w.,])(?:\d{1,2}[,.]\d{3}|\d+)"
_BEFORE_HEIGHT_UNIT = r"(?= ?(?:(?P<feet>ft|feet)|m|d\+|hm)(?![a-z]))"
_HEIGHT = re.compile(_WHOLE_NUMBER + _BEFORE_HEIGHT_UNIT, re.IGNORECASE)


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
    return not event.steps or has_steps(event.description)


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
        draft = _resized(draft, old, new.distance_m / old.distance_m, timeline)
        if _states_a_length_in_prose(draft.description):
            new_total = f"Now {timeline.measure.distance(new.distance_m)} in all."
            draft = replace(draft, description=paragraphs(new_total, draft.description))

    if new.climb_m is not None and new.climb_m != old.climb_m:
        name = _with_climb(draft.name, new.climb_m)
        description = _with_climb(draft.description, new.climb_m)
        draft = replace(draft, name=name, description=description)
    return draft


def _states_a_length_in_prose(description: str) -> bool:
    """Steps are scaled with the run, but a figure in prose stays as it was and needs the new total beside it."""
    if has_steps(description):
        return False
    return bool(_DISTANCE.search(description) or _TIME.search(description))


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


def _resized(draft: Draft, run: Run, factor: float, timeline: Timeline) -> Draft:
    stated = run.amount
    pace_s_per_km = timeline.sizing.pace_s_per_km or NOMINAL_PACE_S_PER_KM
    distance_m = draft.distance_m or stated.whole_distance_m
    if draft.moving_s:
        time_s = draft.moving_s
    elif distance_m:
        time_s = None
    else:
        time_s = stated.timed_s + stated.distance_m * pace_s_per_km / 1000
    return replace(
        draft,
        name=_retitled(draft.name, factor),
        description=scaled(draft.description, factor, pace_s_per_km),
        distance_m=round(distance_m * factor) if distance_m else distance_m,
        moving_s=_down_to_the_minute(time_s * factor) if time_s else time_s,
        load=round(draft.load * factor) if draft.load else draft.load,
    )


def _down_to_the_minute(time_s: float) -> int:
    return 60 * int(time_s / 60 + ROUNDING_SLACK_MIN)


def _retitled(name: str, factor: float) -> str:
    """Scales the figure in the name, where one figure states the whole run."""
    amount = read_title(name).amount
    if amount.whole_distance_m:
        for match in _DISTANCE.finditer(name):
            units = Units.MI if match["unit"].lower().startswith("m") else Units.KM
            figure_m = read_title(f"{match[0]} {units}").amount.distance_m
            if figure_m == amount.distance_m:
                return _replaced(match, units.number(amount.distance_m * factor))
        return name

    is_only_timed = amount.timed_s and not amount.distance_m and not amount.at_least
    if is_only_timed and len(_TIME.findall(name)) == 1:
        new_time_s = _down_to_the_minute(amount.timed_s * factor)
        return _TIME.sub(duration(new_time_s), name)
    return name


def _with_climb(text: str, climb_m: float) -> str:
    """Puts the new climb in place of the one that the text states, in the same unit."""
    stated_m = climb_in(text)
    if stated_m is None:
        return text
    for match in _HEIGHT.finditer(text):
        unit_m = FOOT_M if match["feet"] else 1
        figure = int(re.sub(r"\D", "", match[0]))
        if abs(figure * unit_m - stated_m) < SAME_CLIMB_WITHIN_M:
            new_figure = int(climb_m / unit_m // CLIMB_STEP * CLIMB_STEP)
            return _replaced(match, str(new_figure))
    return text


def _replaced(match: re.Match[str], figure: str) -> str:
    text = match.string
    return text[: match.start()] + figure + text[match.end() :]
