"""The note for an open health constraint. Symptoms and figures are in it only if the athlete chose so."""

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import paragraphs
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.notes.ledger import FREEZES_AFTER
from stridewatch.domain.notes.note import Note
from stridewatch.domain.notes.plan_note import offer
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.training.athlete import HealthNotes

_TITLES = {
    HealthLevel.EMERGENCY: "Health: stop, get urgent care",
    HealthLevel.SERIOUS: "Health: no running for now",
    HealthLevel.AMBIGUOUS: "Health: go easy for now",
}


def health_note(assessment: Assessment, offers: Offers) -> Note | None:
    health, setting = assessment.health, assessment.history.athlete.health_notes
    # What the athlete marked themselves is no news to them.
    if not health.is_open or health.is_only_marked or setting is HealthNotes.OFF:
        return None
    assert health.since
    key, is_unclear = f"health:{health.since}", health.level is HealthLevel.AMBIGUOUS
    details = " ".join(dict.fromkeys(f"{c.reason} {c.question}".strip() for c in health.concerns[:3]))
    question = "Is something wrong, and is it getting worse? " if is_unclear else ""
    option = offers.for_health(key)
    body = paragraphs(
        health.advice,
        details if setting is HealthNotes.DETAILS else f"{question}stridewatch status has the reasons.",
        "Stop and get urgent care for anything sudden or severe." if is_unclear else None,
        offer(option) if option else None,
        "When it is over, reply: recovered. This is not a diagnosis.",
        garmin_credit(assessment.history),
    )
    # One that lasts moves along, or it would be far out of sight.
    day = health.since if assessment.history.today - health.since < FREEZES_AFTER else assessment.history.this_week
    if is_unclear and health.rules_out_all_sport:
        return Note(key, day, "Health: stop and make sure", body, Severity.HIGH)
    return Note(key, day, _TITLES[health.level], body, Severity.WARN if is_unclear else Severity.HIGH)
