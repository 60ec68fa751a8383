"""A whole plan is offered for the calendar as one proposal."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.core.wording import day_name
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.training.event import RACES, Event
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
