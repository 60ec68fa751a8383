"""A whole plan, offered for the calendar as one proposal."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.core.wording import day_name
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.training.event import RACES, Event
from stridewatch.domain.workout.draft import Draft


def additions(drafts: Sequence[Draft], calendar: Sequence[Event], today: date) -> list[Alteration]:
    """Those that lie ahead and are not on the calendar yet."""
    known_ids = {event.external_id for event in calendar}
    known_names = {(event.day, event.name) for event in calendar}
    race_days = {event.day for event in calendar if event.category in RACES}
    return [
        Alteration(f"{day_name(draft.day)} add {draft.name}", draft)
        for draft in drafts
        if draft.day >= today and draft.external_id not in known_ids and (draft.day, draft.name) not in known_names
        if not (draft.category in RACES and draft.day in race_days)
    ]
