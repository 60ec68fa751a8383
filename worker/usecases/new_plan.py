"""Proposing a whole plan in place of the runs that are planned for its weeks. Nothing here writes to the calendar."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.wording import count, day_name, paragraphs
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.proposals.proposal import PUSH, Alteration, Proposal, ProposalState
from stridewatch.domain.proposals.push import in_place_of_the_plan, in_place_of_the_runs
from stridewatch.domain.training.event import RACE_A
from stridewatch.providers.files.plans.read import LIMITS, read_plan
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.applying import put_forward
from stridewatch.worker.sync.assessing import assess_stored
from stridewatch.worker.usecases.plan_build import PlanWish, build_plan
from stridewatch.worker.usecases.plan_inputs import require_days
from stridewatch.worker.usecases.plan_push import drafts_for


def propose_built_plan(runtime: Runtime, athlete_id: str | None, wish: PlanWish, now: datetime) -> Proposal:
    athlete = stored_person(runtime, athlete_id).athlete
    new = build_plan(runtime, athlete_id, wish, athlete.on_own_clock(now))
    remarks = [*new.gave_way, new.paces_source]
    return _proposed(runtime, athlete_id, lambda line: in_place_of_the_plan(new.built, line), remarks, now)


def propose_written_plan(
    runtime: Runtime, athlete_id: str | None, content: bytes, hints: Hints, race_date: date | None, now: datetime
) -> Proposal:
    athlete = stored_person(runtime, athlete_id).athlete
    if len(content) > LIMITS.size_bytes:
        raise InputError(f"That file is over {LIMITS.size_bytes // 2**20} MiB, which no plan is. Choose another.")
    reading = read_plan(content, hints)
    require_days(reading)
    if not (race_date or reading.plan.start):
        raise InputError("That plan has no dates. Give the day of its race too.")
    drafts = drafts_for(reading, athlete, None, race_date, athlete.day_at(now))
    days = Days.spanning(draft.day for draft in drafts)
    remarks = [f"Read as {reading.shape}, in {reading.plan.units}.", *reading.remarks]
    if race_date and reading.plan.start:
        remarks.append(
            f"Its own dates give way to your race day, so it now runs from {day_name(days.first)} {days.first.year}."
        )
    if past := sum(draft.day < athlete.day_at(now) for draft in drafts):
        remarks.append(f"{count(past, 'run lies', 'runs lie')} before today, and will be left out.")
    if race_date and not any(draft.category == RACE_A for draft in drafts):
        remarks.append("No race was found in it, so none is put on race day.")
    return _proposed(runtime, athlete_id, lambda line: in_place_of_the_runs(drafts, days, line), remarks, now)


def _proposed(
    runtime: Runtime,
    athlete_id: str | None,
    changes_to: Callable[[Timeline], Sequence[Alteration]],
    remarks: Sequence[str],
    now: datetime,
) -> Proposal:
    person = stored_person(runtime, athlete_id)
    store, now = person.store, person.athlete.on_own_clock(now)
    with store.between_cycles():
        assessment = assess_stored(store, person.athlete, now)
        if assessment.health.rules_out_running:
            raise InputError("Running is ruled out for now, so no plan is made. Come back once you have recovered.")
        changes = changes_to(assessment.timeline)
        if not changes:
            raise InputError("The calendar has all of that plan already.")
        proposal = put_forward(store.proposals, replace(Proposal.of(PUSH, changes), outcome=paragraphs(*remarks)), now)
        waiting = (one for one in store.proposals.open() if one.state is ProposalState.PROPOSED)
        earlier = [one for one in waiting if one.subject == PUSH and one.id != proposal.id]
        store.proposals.save([one.then(ProposalState.STALE, now, "another plan was proposed since") for one in earlier])
    return proposal
