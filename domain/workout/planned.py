"""A planned run, from a calendar event: its fields first, then its steps, then its title."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from stridewatch.domain.training.event import RACE_A, RACES, WORKOUT, Event
from stridewatch.domain.training.recording import HOUR_S
from stridewatch.domain.training.sport import UNSPECIFIED
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import Title, climb_in, race_distance_m, read_title

# Conventions. Strides add up to less hard running than this.
HARD_WORKOUT_S = 6 * 60
LONGEST_WORKOUT_S = 14 * HOUR_S
LONGEST_WORKOUT_M = 170_000
SHORTEST_WORKOUT_M = 200
FASTEST_WORKOUT_M_S = 8.0

# In Intervals.icu's workout text, "400m" is 400 minutes.
_METRES_AS_MINUTES = re.compile(r"^\s*-.*?(?<![\w.])([1-9]\d{2,4})m\b", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Workout:
    event: Event
    kind: Kind | None  # None: nothing says
    amount: Amount
    implausible: Amount | None = None  # the figure that was set aside
    meant_metres: int | None = None  # the step that probably caused it
    title_m: float | None = None  # where the title contradicts the distance field
    climb_m: float | None = None  # events have no field for it, so it comes from the text

    @property
    def day(self) -> date:
        return self.event.day

    @property
    def is_race(self) -> bool:
        return self.event.category in RACES

    @property
    def is_goal_race(self) -> bool:
        return self.event.category == RACE_A


@lru_cache(maxsize=2048)
def planned_run(event: Event, run_sports: frozenset[str]) -> Workout | None:
    """None for whatever is not a run to be done: a ride, a rest day, a note."""
    typed_as_run = event.sport in run_sports
    if event.note_key is not None or not (typed_as_run or event.sport is None or event.sport in UNSPECIFIED):
        return None
    if event.category in RACES:
        return _race(event, typed_as_run)
    if event.category != WORKOUT:
        return None

    title, fields = read_title(event.name), _from_fields(event)
    if title.kind and not title.kind.is_run:
        if not (typed_as_run and (fields.distance_m or _is_hike(event, run_sports))):
            return None
        title = Title(None, UNKNOWN)
    if not typed_as_run and not (title.kind or title.amount.distance_m or fields.distance_m):
        return None

    kind = Kind.HARD if title.kind in (None, Kind.EASY) and _has_hard_steps(event) else title.kind
    meant_metres = _meant_metres(event)
    if meant_metres or _is_implausible(event, fields, kind):
        set_aside = Amount(timed_s=event.moving_s) if meant_metres and event.moving_s else fields
        return Workout(event, kind, UNKNOWN, implausible=set_aside, meant_metres=meant_metres)
    # A distance in the title is better than one estimated from the time field.
    amount = fields if fields.distance_m or (fields and not title.amount.whole_distance_m) else title.amount
    if _is_implausible(event, amount, kind):
        return Workout(event, kind, UNKNOWN, implausible=amount)
    return Workout(event, kind, amount, title_m=_contradiction(event, title, kind), climb_m=_climb(event))


def _race(event: Event, typed_as_run: bool) -> Workout | None:
    if not typed_as_run and re.search(r"triathlon|ironman|duathlon|fondo|swim|bike", event.name, re.IGNORECASE):
        return None
    # A field under 200 m is kilometres typed into a field of metres.
    stated_m = event.distance_m if event.distance_m and event.distance_m >= SHORTEST_WORKOUT_M else None
    distance_m = stated_m or race_distance_m(event.name)
    amount, named_m = Amount(distance_m) if distance_m else UNKNOWN, race_distance_m(event.name)
    disagrees = stated_m and named_m and abs(stated_m - named_m) > 0.1 * named_m
    return Workout(event, Kind.RACE, amount, title_m=named_m if disagrees else None, climb_m=_climb(event))


def _climb(event: Event) -> float | None:
    return climb_in(event.name) or climb_in(event.description)


def _is_hike(event: Event, run_sports: Collection[str]) -> bool:
    return event.sport in ("Hike", "Walk") and event.sport in run_sports


def _from_fields(event: Event) -> Amount:
    steps = Amount()
    for step in event.steps:
        one = Amount(distance_m=step.distance_m) if step.distance_m else Amount(timed_s=step.duration_s or 0)
        steps += one.times(step.repeats)
    # The provider adds up only the steps that have a distance, so a field equal to that sum leaves out the others.
    if event.distance_m and abs(event.distance_m - steps.distance_m) > 0.01 * event.distance_m:
        return Amount(distance_m=event.distance_m)
    return steps if steps.distance_m else Amount(timed_s=event.moving_s or steps.timed_s)


def _has_hard_steps(event: Event) -> bool:
    return sum((step.duration_s or 0) * step.repeats for step in event.steps if step.hard) >= HARD_WORKOUT_S


def _meant_metres(event: Event) -> int | None:
    """A step of hundreds of minutes, repeated or beyond any long run, was meant in metres."""
    minutes = [
        round(step.duration_s / 60) for step in event.steps if step.duration_s for _ in range(min(step.repeats, 2))
    ]
    minutes = [m for m in minutes if m >= 100 and m % 100 == 0] or [
        int(written) for written in _METRES_AS_MINUTES.findall(event.description)
    ]
    too_long = (event.moving_s or 0) > LONGEST_WORKOUT_S
    if minutes and (too_long or (event.steps and (len(minutes) > len(set(minutes)) or max(minutes) >= 400))):
        return max(minutes)
    return None


def _is_implausible(event: Event, amount: Amount, kind: Kind | None) -> bool:
    if kind is Kind.RACE:
        return False
    distance_m = amount.whole_distance_m
    if distance_m and event.distance_m and event.moving_s and distance_m / event.moving_s > FASTEST_WORKOUT_M_S:
        return True
    too_short = distance_m is not None and distance_m < SHORTEST_WORKOUT_M
    too_long = max(amount.timed_s, event.moving_s or 0) > LONGEST_WORKOUT_S
    return too_short or too_long or amount.distance_m > LONGEST_WORKOUT_M


def _contradiction(event: Event, title: Title, kind: Kind | None) -> float | None:
    title_m = title.amount.whole_distance_m
    if not title_m or not event.distance_m:
        return None
    if title_m < event.distance_m and kind and kind.is_hard:
        return None  # "5 km tempo" leaves out the warm-up
    allowed_m = title.amount.spread_m + max(1000, 0.15 * event.distance_m)
    return title_m if abs(title_m - event.distance_m) > allowed_m else None
