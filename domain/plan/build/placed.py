"""Puts a plan's runs on dates and describes them, for a calendar file or a proposal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import duration, paragraphs, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Zones, for_the_watch, guidance, name_for, plain_steps
from stridewatch.domain.plan.rules.weight import closing_race_m
from stridewatch.domain.plan.week import Plan, Run
from stridewatch.domain.plan.written import Runner, WrittenPlan, as_plan
from stridewatch.domain.training.event import RACE_A, WORKOUT
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.draft import WORKOUT_PREFIX, Draft
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.step_text import as_prose, can_be_written
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import has_hard_running, is_as_long_as, steps_of

LONGEST_OWN_TITLE = 60  # in characters
LONGEST_READ_TITLE = 100  # in characters
SHORTEST_TELLING_TITLE = 9  # in characters; a shorter title, such as "easy", says no more than our name for the run
WEEKS_AFTER_A_GOAL_RACE = 2  # a plan may go on for so long after its goal
_PLAIN_TEMPO_TITLES = ("", "tempo", "hard", "threshold")


@dataclass(frozen=True, slots=True)
class Placed:
    day: date
    run: Run


def amount_text(amount: Amount, units: Units) -> str:
    parts = []
    if amount.distance_m:
        parts.append(units.distance(amount.distance_m))
    if amount.timed_s:
        parts.append(duration(amount.timed_s))
    return " + ".join(parts)


def first_day_for(plan: Plan, race_day: date) -> date:
    """Finds the day on which the plan has to begin for its race week to hold `race_day`."""
    race_week = plan.weeks[-1] if plan.race_index is None else plan.weeks[plan.race_index]
    days_into_week = (race_day.weekday() - race_week.first_weekday) % 7
    race_week_start = race_day - days_into_week * DAY
    return race_week_start - plan.index_of(race_week) * WEEK


def on_dates(plan: Plan, first_day: date, race_day: date | None) -> Iterator[Placed]:
    """Runs keep their weekdays. The race goes on its date, and the runs that it lands on or passes are left out."""
    for index, week in enumerate(plan.weeks):
        race = week.goal_race
        for run in week.runs:
            day = first_day + index * WEEK + run.day * DAY
            if race is None or race_day is None:
                yield Placed(day, run)
            elif run is race:
                yield Placed(race_day, run)
            else:
                is_passed = run.day < race.day and day > race_day
                if day != race_day and not is_passed:
                    yield Placed(day, run)


def draft_of(placed: Placed, zones: Zones, number: int = 1) -> Draft:
    """`number` tells apart the runs of one day."""
    run = placed.run
    amount = run.amount
    own_title = plain(run.title, LONGEST_OWN_TITLE)
    is_known = _is_fully_known(amount)
    return Draft(
        day=placed.day,
        category=_category(run),
        name=_name(run, own_title, zones),
        description=_description(run, own_title, zones),
        sport="Run",
        distance_m=round(amount.distance_m) if is_known and amount.distance_m else None,
        moving_s=round(amount.timed_s) if is_known and amount.timed_s else None,
        external_id=f"{WORKOUT_PREFIX}{placed.day}:{number}",
    )


def drafts_of(runs: Sequence[Placed], zones: Zones) -> Iterator[Draft]:
    so_far = Counter[date]()
    for placed in runs:
        so_far[placed.day] += 1
        yield draft_of(placed, zones, so_far[placed.day])


def dated_drafts(written: WrittenPlan, race_m: float | None, race_day: date | None, zones: Zones) -> list[Draft]:
    """Without `race_m`, a race in the plan's last weeks is its goal."""
    plan = as_plan(written, Runner(race_m=race_m or _named_goal_m(written)))
    if race_day and (unnamed_m := closing_race_m(plan)):  # a race day says that the plan has a race
        plan = as_plan(written, Runner(race_m=unnamed_m))
    first_day = first_day_for(plan, race_day) if race_day else written.start_of(plan.weeks[0].number)
    if first_day is None:
        raise InputError("The plan has no dates. Add --race-date, as in --race-date 2027-04-18.")
    runs = list(on_dates(plan, first_day, race_day))
    return list(drafts_of(runs, zones))


def _named_goal_m(written: WrittenPlan) -> float | None:
    """Of the runs that the last weeks call races, the longest is the goal."""
    from_week = written.weeks[-1] - WEEKS_AFTER_A_GOAL_RACE
    races = [line for line in written.lines if line.kind is Kind.RACE and line.week >= from_week]
    if not races:
        return None
    longest_m = max(race.amount.distance_m for race in races)
    return max(1, longest_m)  # a race of no stated distance is still a goal, and 0 would mean that there is none


def _is_fully_known(amount: Amount) -> bool:
    """The whole workout is stated, either as a distance or as a time."""
    is_mixed = amount.distance_m and amount.timed_s
    return bool(amount) and not amount.at_least and not is_mixed


def _category(run: Run) -> str:
    if run.is_goal_race:
        return RACE_A
    return "RACE_B" if run.kind is Kind.RACE else WORKOUT


def _name(run: Run, own_title: str, zones: Zones) -> str:
    """Keeps the runner's own words where they say more than ours."""
    has_words = any(character.isalpha() for character in own_title)
    has_figures = any(character.isdigit() for character in own_title)
    if has_words and has_figures:
        return own_title
    if own_title.isalpha() and run.kind is Kind.HARD:
        name = own_title.capitalize()  # "hills", "fartlek"
    elif has_words and len(own_title) >= SHORTEST_TELLING_TITLE:
        name = own_title
    else:
        name = name_for(run.kind)
    return f"{name} {amount_text(run.amount, zones.units)}".strip()


def _description(run: Run, own_title: str, zones: Zones) -> str:
    """We write steps only where we know the whole workout. Otherwise it stays in the runner's own words."""
    # A repair, or a column of distances, may have given the run another length than its steps have.
    steps_fit = is_as_long_as(run.steps, run.amount)
    if run.text and (steps_fit or not run.steps):
        return run.text
    # A title that had to be cut stays whole here. Where some of it was not understood, no steps go to the watch.
    if len(run.title) > LONGEST_READ_TITLE and read_title(run.title).unplaced:
        return as_prose(run.title)
    has_own_steps = len(list(steps_of(run.steps))) > 1 and can_be_written(run.steps) and steps_fit
    is_tempo = run.kind is Kind.HARD and own_title.lower() in _PLAIN_TEMPO_TITLES
    is_plain = is_tempo or run.kind in (Kind.EASY, Kind.LONG)
    parts = [as_prose(run.title)] if len(run.title) > LONGEST_OWN_TITLE and not has_own_steps else []
    if is_plain and not has_hard_running(run.steps if has_own_steps else ()):
        parts.append(guidance(run, zones))
    if run.climb_m:
        parts.append(f"{zones.units.climb(run.climb_m)} of climb.")
    if has_own_steps:
        parts.append(for_the_watch(run.steps, zones))
    elif is_plain and _is_fully_known(run.amount):
        parts.append(for_the_watch(plain_steps(run.amount, is_tempo), zones))
    return paragraphs(*parts)
