"""Reads a planned run from a calendar event: its fields first, then its steps, then its title and description."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.training.event import RACE_A, RACES, WORKOUT, Event
from stridewatch.domain.training.sport import UNSPECIFIED
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.described import HARD_WORKOUT_M, describes_a_workout, with_description
from stridewatch.domain.workout.draft import WAS
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.race_name import race_distance_m
from stridewatch.domain.workout.step_text import read_steps
from stridewatch.domain.workout.title import Title, climb_in, read_title
from stridewatch.domain.workout.tree import Tree, amount_of, hard_part, steps_of, tree_of

# All of these figures are conventions.
LONG_WITH_A_WORKOUT_M = 16_000  # from here, a run with hard parts that only its prose names is the long run

# A workout beyond these limits was mistyped.
LONGEST_WORKOUT_S = 14 * HOUR_S
LONGEST_WORKOUT_M = 170_000
SHORTEST_WORKOUT_M = 200
FASTEST_WORKOUT_M_S = 8.0
IMPLAUSIBLE_STEP_MIN = 400  # a single step of this many minutes is beyond any long run

# Two distances agree while they are within these margins.
STEPS_MARGIN_SHARE = 0.01  # the distance field and the sum of the steps
RACE_NAME_MARGIN_SHARE = 0.1  # the distance field and a race's name
TITLE_MARGIN_SHARE = 0.15  # the distance field and a workout's title
LEAST_TITLE_MARGIN_M = 1000

_RACE_OF_ANOTHER_SPORT = re.compile(r"triathlon|ironman|duathlon|fondo|swim|bike", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Workout:
    event: Event
    kind: Kind | None  # None: nothing says
    amount: Amount
    implausible: Amount | None = None  # the figure that was set aside
    meant_metres: int | None = None  # the step that probably caused it
    title_m: float | None = None  # where the title contradicts the distance field
    climb_m: float | None = None  # events have no field for it, so it comes from the text
    steps: Tree = ()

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
    """Returns None for whatever is not a run to be done, such as a ride, a rest day or a note."""
    typed_as_run = event.sport in run_sports
    has_no_sport = event.sport is None or event.sport in UNSPECIFIED
    if event.note_key is not None or not (typed_as_run or has_no_sport):
        return None
    if event.category in RACES:
        return _race(event, typed_as_run)
    if event.category != WORKOUT:
        return None

    title = read_title(event.name)
    fields = _from_fields(event)
    if title.kind and not title.kind.is_run:
        fields_outweigh_title = typed_as_run and (fields.distance_m or _is_hike(event, run_sports))
        if not fields_outweigh_title:
            return None
        title = Title(None, UNKNOWN)
    looks_like_a_run = title.kind or title.amount.distance_m or fields.distance_m
    if not (typed_as_run or looks_like_a_run):
        return None
    return _workout(event, title, fields)


def _workout(event: Event, title: Title, fields: Amount) -> Workout:
    # The provider's own reading of the steps is what the watch gets, so it goes before ours.
    steps = tree_of(event.steps) or read_steps(event.description)
    kind = title.kind
    if kind in (None, Kind.EASY) and hard_part(steps).rough_m >= HARD_WORKOUT_M:
        kind = Kind.HARD
    if kind is None and not steps and describes_a_workout(event.description):
        kind = Kind.LONG if fields.distance_m >= LONG_WITH_A_WORKOUT_M else Kind.HARD
    if meant_metres := _meant_metres(event, steps):
        set_aside = Amount(timed_s=event.moving_s) if event.moving_s else fields
        return Workout(event, kind, UNKNOWN, implausible=set_aside, meant_metres=meant_metres)
    if _is_implausible(event, fields, kind):
        return Workout(event, kind, UNKNOWN, implausible=fields)
    in_words = title if fields else with_description(title, event.description)
    amount = _better_amount(fields, in_words.amount)
    if _is_implausible(event, amount, kind):
        return Workout(event, kind, UNKNOWN, implausible=amount)
    return Workout(
        event,
        kind or in_words.kind,
        amount,
        title_m=_contradicting_title_m(event, title, kind),
        climb_m=_climb(event),
        steps=steps or in_words.steps,
    )


def _better_amount(fields: Amount, in_title: Amount) -> Amount:
    if fields.distance_m:
        return fields
    if in_title.whole_distance_m:
        return in_title  # it is better than a distance estimated from the time field
    return fields or in_title


def _race(event: Event, typed_as_run: bool) -> Workout | None:
    if not typed_as_run and _RACE_OF_ANOTHER_SPORT.search(event.name):
        return None
    stated_m = event.distance_m
    if stated_m and stated_m < SHORTEST_WORKOUT_M:
        stated_m = None  # kilometres were typed into a field of metres
    named_m = race_distance_m(event.name)
    distance_m = stated_m or named_m
    disagrees = stated_m and named_m and abs(stated_m - named_m) > RACE_NAME_MARGIN_SHARE * named_m
    return Workout(
        event=event,
        kind=Kind.RACE,
        amount=Amount(distance_m) if distance_m else UNKNOWN,
        title_m=named_m if disagrees else None,
        climb_m=_climb(event),
    )


def _climb(event: Event) -> float | None:
    is_a_record = event.description.startswith(WAS)
    climb = climb_in(event.name) or (None if is_a_record else climb_in(event.description))
    return climb.metres if climb else None


def _is_hike(event: Event, run_sports: Collection[str]) -> bool:
    return event.sport in ("Hike", "Walk") and event.sport in run_sports


def _from_fields(event: Event) -> Amount:
    steps = amount_of(tree_of(event.steps))
    # The provider adds up only the steps that have a distance, so a field equal to that sum leaves out the others.
    if event.distance_m and abs(event.distance_m - steps.distance_m) > STEPS_MARGIN_SHARE * event.distance_m:
        return Amount(distance_m=event.distance_m)
    if steps.distance_m:
        return steps
    return Amount(timed_s=event.moving_s or steps.timed_s)


def _meant_metres(event: Event, steps: Tree) -> int | None:
    """A step of hundreds of minutes was meant in metres if it is repeated, or beyond any long run."""
    minutes = _steps_of_hundreds_of_minutes(steps)
    if not minutes:
        return None
    longest = max(minutes)
    if (event.moving_s or 0) > LONGEST_WORKOUT_S:
        return longest
    is_repeated = len(minutes) > len(set(minutes))
    if event.steps and (is_repeated or longest >= IMPLAUSIBLE_STEP_MIN):
        return longest
    return None


def _steps_of_hundreds_of_minutes(steps: Tree) -> list[int]:
    """Lists their lengths in minutes. A step that is repeated appears twice."""
    found = []
    for step, times in steps_of(steps):
        minutes = round(step.length.timed_s / 60)
        if minutes >= 100 and minutes % 100 == 0:
            found += [minutes] * min(times, 2)
    return found


def _is_implausible(event: Event, amount: Amount, kind: Kind | None) -> bool:
    if kind is Kind.RACE:
        return False
    distance_m = amount.whole_distance_m
    if distance_m and event.distance_m and event.moving_s and distance_m / event.moving_s > FASTEST_WORKOUT_M_S:
        return True
    too_short = distance_m is not None and distance_m < SHORTEST_WORKOUT_M
    too_long = max(amount.timed_s, event.moving_s or 0) > LONGEST_WORKOUT_S
    too_far = amount.distance_m > LONGEST_WORKOUT_M
    return too_short or too_long or too_far


def _contradicting_title_m(event: Event, title: Title, kind: Kind | None) -> float | None:
    title_m = title.amount.whole_distance_m
    if not title_m or not event.distance_m:
        return None
    if title_m < event.distance_m and kind and kind.is_hard:
        return None  # "5 km tempo" leaves out the warm-up
    allowed_m = title.amount.spread_m + max(LEAST_TITLE_MARGIN_M, TITLE_MARGIN_SHARE * event.distance_m)
    return title_m if abs(title_m - event.distance_m) > allowed_m else None
