"""A whole plan is offered for the calendar as one proposal."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.wording import day_name
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.builder import Built
from stridewatch.domain.plan.build.placed import drafts_of, first_day_for, on_dates
from stridewatch.domain.proposals.proposal import ID_LENGTH, Alteration, digest
from stridewatch.domain.proposals.requests import described, in_place_of
from stridewatch.domain.proposals.rewrite import is_rewritable, rest_day
from stridewatch.domain.training.event import RACES, WORKOUT, Event
from stridewatch.domain.workout.draft import Draft


def additions(drafts: Sequence[Draft], calendar: Sequence[Event], today: date) -> list[Alteration]:
    """Proposes the drafts that lie ahead and are not on the calendar yet."""
    known_ids = {event.external_id for event in calendar}
    known_names = {(event.day, event.name) for event in calendar}
    race_days = {event.day for event in calendar if event.category in RACES}
    changes = []
    for draft in drafts:
        is_known = draft.external_id in known_ids or (draft.day, draft.name) in known_names
        is_second_race = draft.category in RACES and draft.day in race_days
        if draft.day >= today and not is_known and not is_second_race:
            changes.append(Alteration(summary=f"{day_name(draft.day)} add {draft.name}", after=draft))
    return changes


def in_place_of_the_plan(built: Built, line: Timeline) -> list[Alteration]:
    """Proposes a built plan's runs. Those that were planned for its weeks give way to them, or become rest."""
    race_day = built.brief.race_date
    if race_day is None:
        raise InputError("A plan needs --race-date before it can go on the calendar.")
    first_day = first_day_for(built.plan, race_day)
    drafts = list(drafts_of(list(on_dates(built.plan, first_day, race_day)), built.pacer.zones))
    return in_place_of_the_runs(drafts, Days(first_day, race_day), line)


def in_place_of_the_runs(drafts: Sequence[Draft], days: Days, line: Timeline) -> list[Alteration]:
    kept = {(draft.day, draft.name) for draft in drafts}
    old = [
        one.event
        for one in line.still_to_run
        if one.day in days and not (one.is_race or one.event.is_hidden or (one.day, one.event.name) in kept)
    ]
    # An earlier plan's entries keep their ids, so these need others.
    mark = digest(drafts)[:ID_LENGTH]
    renamed = [replace(draft, external_id=f"{draft.external_id}:{mark}") for draft in drafts]
    changes = []
    for added in additions(renamed, line.events, line.history.today):
        event = next((one for one in old if one.day == added.after.day and is_rewritable(one)), None)
        if event and added.after.category == WORKOUT:
            old.remove(event)
            added = described(in_place_of(event, added.after), Draft.of(event), event.id)
        changes.append(added)
    changes += [described(rest_day(event, event.day), Draft.of(event), event.id) for event in old]
    return sorted(changes, key=lambda change: change.after.day)
