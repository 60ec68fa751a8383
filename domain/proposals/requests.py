"""Turns the changes that someone asks for into changes to calendar entries, or says why it cannot."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from itertools import count

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.wording import capitalised, day_name, paragraphs, plain, whole_name
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.build.placed import LONGEST_OWN_TITLE, Placed, draft_of
from stridewatch.domain.proposals.proposal import Alteration, Proposal
from stridewatch.domain.proposals.rewrite import is_rewritable, rest_day
from stridewatch.domain.training.event import NOTE, WORKOUT, Event
from stridewatch.domain.training.evidence import YEAR
from stridewatch.domain.workout.draft import WAS, WORKOUT_PREFIX, Draft
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import planned_run
from stridewatch.domain.workout.step_text import as_prose
from stridewatch.domain.workout.title import Title, read_title

MOST_REQUESTS = 100
LONGEST_WORKOUT = 200  # characters

_OTHER_SPORTS = {
    "Ride": r"bik|cycl|ride|spin",
    "Swim": r"swim",
    "Walk": r"walk",
    "WeightTraining": r"strength|gym|weight",
}
_OWN_TARGET = re.compile(r"\d:\d\d ?(?:min)? ?/|bpm|%", re.IGNORECASE)  # a pace, a pulse or a share of one
SAMPLES = '"easy 8 km", "long 1h45" or "2 km easy, 5 x 1 km at 10k pace with 2 min jog, 2 km easy"'


class Action(StrEnum):
    ADD = "add"
    MOVE = "move"
    REPLACE = "replace"
    DROP = "drop"


@dataclass(frozen=True, slots=True)
class Request:
    action: Action
    id: str | None = None
    day: date | None = None
    workout: str | None = None  # as in a plan's cell


def requested(requests: Sequence[Request], line: Timeline) -> list[Alteration]:
    if not 0 < len(requests) <= MOST_REQUESTS:
        raise InputError(f"Give 1 to {MOST_REQUESTS} changes.")
    changes: list[Alteration] = []
    for number, request in enumerate(requests, 1):
        try:
            changes.append(_change(request, line, changes))
        except InputError as error:
            raise InputError(f"Change {number} ({request.action}): {error}") from None
    return changes


def described(after: Draft, before: Draft | None = None, event_id: str | None = None) -> Alteration:
    name = whole_name(after.name, "a workout")
    if before is None:
        return Alteration(f"{day_name(after.day)} add {name}", after)
    old = f"{day_name(before.day)} {whole_name(before.name, 'workout')}"
    parts = [] if after.name == before.name else [f"becomes {'rest' if after.category == NOTE else name}"]
    parts += [] if after.day == before.day else [f"moves to {day_name(after.day)}"]
    return Alteration(f"{old} {' and '.join(parts) or 'gets another length or other steps'}", after, before, event_id)


def spelt_out(change: Alteration) -> Alteration:
    """A note is short of room, and writes "Sun moves to Tue". Where there is room, the workout and its days are named."""
    is_only_resized = change.before and (change.before.name, change.before.day) == (change.after.name, change.after.day)
    return change if is_only_resized else replace(change, summary=described(change.after, change.before).summary)


def in_place_of(event: Event, draft: Draft) -> Draft:
    """Nothing of the athlete's is lost, so their words stay below the new ones."""
    description = paragraphs(draft.description, f"{WAS}{event.name}", as_prose(event.description))
    return replace(draft, description=description, external_id=event.external_id)


def undone(proposal: Proposal, today: date) -> list[Alteration]:
    """Gives what undoing it would change from today on. An entry that it would delete is foreseen as a note."""
    changes = []
    for change in proposal.changes:
        restored = change.before or Draft(change.after.day, NOTE, name="")
        if max(restored.day, change.after.day) >= today:
            changes.append(described(restored, change.after, change.event_id))
    return changes


def _change(request: Request, line: Timeline, earlier: Sequence[Alteration]) -> Alteration:
    today = line.history.today
    if request.day and not today <= request.day <= today + YEAR:
        raise InputError(f"`day` must be from today, {today}, to a year ahead.")
    if request.day is None and request.action in (Action.ADD, Action.MOVE):
        raise InputError("it needs `day`, as YYYY-MM-DD.")
    if request.action is Action.ADD:
        assert request.day
        draft = _draft(request.workout, request.day, line)
        return described(replace(draft, external_id=_unused_id(request.day, line.events, earlier)))

    event = _event(request, line, earlier)
    before = Draft.of(event)
    day = request.day or event.day
    is_rest = request.workout is not None and read_title(request.workout).kind is Kind.REST
    if request.action is Action.DROP or (request.action is Action.REPLACE and is_rest):
        after = rest_day(event, event.day)
    elif request.action is Action.MOVE and not request.workout:
        after = replace(before, day=day)
    else:
        after = in_place_of(event, _draft(request.workout, day, line))
    if after == before:
        raise InputError(f"that workout is on {day} already.")
    if after.description != before.description and not is_rewritable(event):
        raise InputError("its steps were made in another program, and would be lost. Drop it, and add the new one.")
    return described(after, before, event.id)


def _event(request: Request, line: Timeline, earlier: Sequence[Alteration]) -> Event:
    workout = next((one for one in line.still_to_run if one.event.id == request.id and not one.event.is_hidden), None)
    if workout is None:
        raise InputError("`id` must be that of a run that is still to come, as `calendar` gives it.")
    if workout.is_race:
        raise InputError("that is a race, which only the athlete changes, on their calendar.")
    if any(change.event_id == request.id for change in earlier):
        raise InputError("that workout is changed twice. To move it and change it, use one replace, with `day`.")
    return workout.event


def _draft(text: str | None, day: date, line: Timeline) -> Draft:
    text = " ".join((text or "").split())
    title = read_title(text) if 0 < len(text) <= LONGEST_WORKOUT else None
    if title and title.kind is Kind.CROSS:
        return _other_sport(text, title, day)
    if not (title and title.amount) or title.kind is Kind.REST:
        raise InputError(
            f"`workout` needs a distance or a time with its unit, in {LONGEST_WORKOUT} characters, as in {SAMPLES}."
        )
    if title.kind is None and title.unplaced and not title.names_a_run:
        raise InputError(
            f'`workout` names no run and no sport that is known. Write it as in {SAMPLES}, or as in "bike 45 min".'
        )
    athlete = line.history.athlete
    run = line.sizing.run(0, title.kind or Kind.EASY, title.amount, None, title.climb_m, title=text, steps=title.steps)
    zones = Zones(athlete.units, line.history.usual_pace_s_per_km, athlete.threshold_m_s, athlete.heart_zones)
    draft = draft_of(Placed(day, run), zones)
    if len(text) > LONGEST_OWN_TITLE:
        draft = replace(draft, name=plain(text, LONGEST_WORKOUT))  # cut short, it would be read as another workout
    if len(title.steps) <= 1 and _OWN_TARGET.search(text):
        draft = replace(draft, description="")  # our usual advice would contradict its title
    draft = replace(draft, name=capitalised(draft.name))
    as_read = planned_run(draft.over(None, ""), athlete.run_sports | {"Run"})
    if as_read is None or as_read.implausible:
        raise InputError(f"`workout` is too long or too short to be meant. Write it as in {SAMPLES}.")
    return draft


def _other_sport(text: str, title: Title, day: date) -> Draft:
    sport = next((sport for sport, words in _OTHER_SPORTS.items() if re.search(words, text, re.IGNORECASE)), "Workout")
    return Draft(day, WORKOUT, plain(text, LONGEST_WORKOUT), sport=sport, moving_s=round(title.amount.timed_s) or None)


def _unused_id(day: date, events: Sequence[Event], earlier: Sequence[Alteration]) -> str:
    taken = {event.external_id for event in events} | {change.after.external_id for change in earlier}
    return next(name for number in count(1) if (name := f"{WORKOUT_PREFIX}{day}:asked-{number}") not in taken)
