"""Proposing a plan in a file for the calendar."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from stridewatch.domain.core.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.build.placed import dated_drafts
from stridewatch.domain.plan.reading import Hints, Reading
from stridewatch.domain.proposals.proposal import PUSH, Proposal
from stridewatch.domain.proposals.push import additions
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.event import WORKOUT
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.files.plans.read import read_plan_file
from stridewatch.worker.accounts.lookup import current_person
from stridewatch.worker.accounts.parts import parts_of
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.applying import put_forward
from stridewatch.worker.usecases.plan_inputs import plan_race_m, require_days

MOST_WORKOUTS = 750
LOOKED_AT_AROUND_DAYS = 7


@dataclass(frozen=True, slots=True)
class Pushed:
    proposal: Proposal | None  # None: the calendar has it all already
    remarks: Sequence[str]  # on how the file was read
    past_runs: int
    days_with_a_workout: int
    blocked_days: int


def push_plan(
    runtime: Runtime,
    athlete_id: str | None,
    path: Path,
    hints: Hints,
    race: str | None = None,
    race_date: date | None = None,
    now: datetime | None = None,
) -> Pushed:
    """Nothing is written to the calendar until the proposal is approved."""
    reading = read_plan_file(path, hints)
    require_days(reading)
    race_m = plan_race_m(race, reading.plan.units) if race else None
    now = now or wall_clock()
    person = current_person(runtime, athlete_id, now)
    athlete = person.athlete
    today = athlete.day_at(now)

    drafts = drafts_for(reading, athlete, race_m, race_date, today)
    days = Days.spanning(draft.day for draft in drafts)

    with person.store.between_cycles():
        calendar = parts_of(runtime, person).plan.events(days.padded(LOOKED_AT_AROUND_DAYS)).items
        changes = additions(drafts, calendar, today)
        proposal = put_forward(person.store.proposals, Proposal.of(PUSH, changes), now) if changes else None

    added_on = {change.after.day for change in changes}
    return Pushed(
        proposal,
        reading.remarks,
        past_runs=sum(draft.day < today for draft in drafts),
        days_with_a_workout=len(added_on & {event.day for event in calendar if event.category == WORKOUT}),
        blocked_days=sum(athlete.blocked.covers(day.weekday(), day) for day in added_on),
    )


def drafts_for(
    reading: Reading, athlete: Athlete, race_m: float | None, race_date: date | None, today: date
) -> list[Draft]:
    zones = Zones(reading.plan.units, None, athlete.threshold_m_s, athlete.heart_zones)
    drafts = dated_drafts(reading.plan, race_m, race_date, zones)
    if (race_date or max(draft.day for draft in drafts)) < today or len(drafts) > MOST_WORKOUTS:
        raise InputError(f"The plan must end after today and have {MOST_WORKOUTS} runs at most. Check --race-date.")
    return drafts
