"""The health note tells of an open constraint. It holds symptoms and figures only if the athlete chose so."""

from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import paragraphs, short_date
from stridewatch.domain.health.level import IF_SUDDEN_OR_SEVERE, Health, HealthLevel
from stridewatch.domain.memory.complaints import TAKES_BACK
from stridewatch.domain.notes.ledger import FREEZES_AFTER
from stridewatch.domain.notes.note import Note, left_out
from stridewatch.domain.notes.option import Option
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.domain.training.history import History
from stridewatch.domain.training.means import Means

MOST_CONCERNS = 3
TITLES = {  # a note's level is read back from its title, so these never change
    HealthLevel.EMERGENCY: "Health: stop, get urgent care",
    HealthLevel.SERIOUS: "Health: no running for now",
    HealthLevel.AMBIGUOUS: "Health: go easy for now",
}


def health_note(assessment: Assessment, offers: Offers) -> Note | None:
    health = assessment.health
    setting = assessment.history.athlete.health_notes
    if not health.is_open or setting is HealthNotes.OFF:
        return None
    if health.is_only_marked:
        return None  # what the athlete marked themselves is no news to them
    if health.concerns[0].is_from_a_note:
        return None  # that note says more than we know
    assert health.since
    key = f"health:{health.since}"
    is_unclear = health.level is HealthLevel.AMBIGUOUS
    means = assessment.history.athlete.means
    proposal = offers.for_health(key)
    option = Option(proposal, means) if proposal else None
    reasons = _reasons(health, means) if setting is HealthNotes.DETAILS else _in_place_of_reasons(health, means)
    body = paragraphs(
        health.advice,
        " ".join(reasons),
        None if health.level is HealthLevel.EMERGENCY else IF_SUDDEN_OR_SEVERE,
        option.text if option else None,
        f"This is not a diagnosis. When it is over, {means.to_say('recovered')}",
        garmin_credit(assessment.history),
    )
    day = _day(health.since, assessment.history)
    severity = Severity.WARN if is_unclear else Severity.HIGH
    return Note(
        key,
        day,
        TITLES[health.level],
        body,
        severity,
        cuts=(*(option.cuts if option else ()), *left_out(*reversed(reasons))),
    )


def _reasons(health: Health, means: Means) -> list[str]:
    reasons = [f"{concern.reason} {concern.question}".strip() for concern in health.concerns[:MOST_CONCERNS]]
    if not means.can_reply:
        reasons.append("You say such things with stridewatch tell.")
    return list(dict.fromkeys(reasons))


def _in_place_of_reasons(health: Health, means: Means) -> list[str]:
    reasons = []
    if health.level is HealthLevel.AMBIGUOUS:
        how = "Reply in your own words." if means.can_reply else "Say so with stridewatch tell."
        reasons.append(f"Is something wrong, or getting worse? {how}")
    if reading := next((concern for concern in health.concerns if concern.is_our_reading), None):
        goes_by = f"This goes by your words of {short_date(reading.since)}."
        reasons.append(f"{goes_by} If they were not about your own health, {means.to_say(TAKES_BACK)}.")
    elif any(concern.is_from_wellness for concern in health.concerns):
        reasons.append("This goes by your wellness entries.")
    if means.has_commands:
        reasons.append(means.to_see("the reasons", "status"))
    return reasons


def _day(since: date, history: History) -> date:
    """The note of a constraint that lasts moves along, or it would be far out of sight."""
    return since if history.today - since < FREEZES_AFTER else history.this_week
