"""A plan's runs on dates, with their descriptions: for a calendar file, or as a proposal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import duration, paragraphs, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Paces, guide, workout_steps
from stridewatch.domain.plan.week import Plan, Run
from stridewatch.domain.plan.written import Runner, WrittenPlan, as_plan
from stridewatch.domain.training.event import RACE_A, WORKOUT
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.draft import WORKOUT_PREFIX, Draft
from stridewatch.domain.workout.kind import Kind


@dataclass(frozen=True, slots=True)
class Placed:
    day: date
    run: Run


def amount_text(amount: Amount, units: Units) -> str:
    parts = [units.distance(amount.distance_m)] if amount.distance_m else []
    return " + ".join([*parts, duration(amount.timed_s)] if amount.timed_s else parts)


def first_day_for(plan: Plan, race_day: date) -> date:
    """So that race week is the week of that day."""
    race_week = plan.weeks[-1 if plan.race_index is None else plan.race_index]
    return race_day - (race_day.weekday() - race_week.first_weekday) % 7 * DAY - plan.index_of(race_week) * WEEK


def on_dates(plan: Plan, first_day: date, race_day: date | None) -> Iterator[Placed]:
    """Runs keep their weekdays. The race goes on its date, and the runs that this would pass are left out."""
    for index, week in enumerate(plan.weeks):
        race = next((run for run in week.runs if run.is_goal_race), None)
        for run in week.runs:
            day = first_day + index * WEEK + run.day * DAY
            if race and race_day and (run is race or day == race_day or (day > race_day and run.day < race.day)):
                yield from [Placed(race_day, run)] if run is race else []
            else:
                yield Placed(day, run)


def draft_of(placed: Placed, paces: Paces, number: int = 1) -> Draft:
    run, amount = placed.run, placed.run.amount
    told, own = guide(run, paces), plain(run.title, 60)
    is_tempo = run.kind is Kind.HARD and own.lower() in ("", "tempo", "hard", "threshold")
    name = _name(run, own, told.name, amount_text(amount, paces.units))
    # We write steps only where we know the whole workout. The runner's own intervals stay in their words.
    is_known = amount and not amount.at_least and not (amount.distance_m and amount.timed_s)
    is_plain = run.kind in (Kind.EASY, Kind.LONG) or is_tempo
    climb = f"{paces.units.climb(run.climb_m)} of climb." if run.climb_m else None
    return Draft(
        placed.day,
        RACE_A if run.is_goal_race else "RACE_B" if run.kind is Kind.RACE else WORKOUT,
        name,
        paragraphs(
            told.text if is_plain else None,
            climb,
            workout_steps(amount.distance_m, amount.timed_s, is_tempo, paces) if is_known and is_plain else None,
        ),
        "Run",
        distance_m=round(amount.distance_m) if is_known and amount.distance_m else None,
        moving_s=round(amount.timed_s) if is_known and amount.timed_s else None,
        external_id=f"{WORKOUT_PREFIX}{placed.day}:{number}",
    )


def drafts_of(runs: Sequence[Placed], paces: Paces) -> Iterator[Draft]:
    so_far = Counter[date]()
    for placed in runs:
        so_far[placed.day] += 1
        yield draft_of(placed, paces, so_far[placed.day])


def dated_drafts(written: WrittenPlan, race_m: float | None, race_day: date | None, paces: Paces) -> list[Draft]:
    """Without `race_m`, a race in the plan's last weeks is its goal."""
    closing = [line for line in written.lines if line.kind is Kind.RACE and line.week >= written.weeks[-1] - 2]
    race_m = race_m or (max(1, *(line.amount.distance_m for line in closing)) if closing else None)
    plan = as_plan(written, Runner(race_m=race_m))
    if (first_day := first_day_for(plan, race_day) if race_day else written.start_of(plan.weeks[0].number)) is None:
        raise InputError("The plan has no dates. Add --race-date, as in --race-date 2027-04-18.")
    return list(drafts_of(list(on_dates(plan, first_day, race_day)), paces))


def _name(run: Run, own: str, usual: str, size: str) -> str:
    """The runner's own words where they say more than ours."""
    has_words = any(map(str.isalpha, own))
    if has_words and any(map(str.isdigit, own)):
        return own
    if own.isalpha() and run.kind is Kind.HARD:
        return f"{own.capitalize()} {size}".strip()
    return f"{own if has_words and len(own) >= 9 else usual} {size}".strip()
