"""All the evidence on health, weighed into one level."""

from collections.abc import Iterator, Sequence
from datetime import date

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import capitalised, listed, short_date
from stridewatch.domain.health.level import REST_FROM_ALL, Concern, Health, HealthLevel
from stridewatch.domain.health.signs import FRESH_DAYS, HIGH_ON_THE_SCALE, Sign, signs
from stridewatch.domain.health.symptoms import BY_NAME
from stridewatch.domain.memory.complaints import MAKES_WORSE, TAKES_BACK, WATCHED_FOR, OpenComplaint, open_complaints
from stridewatch.domain.memory.memo import COACHS_PAGE, Memo, Memory, Topic
from stridewatch.domain.memory.spells import day_of_health_note
from stridewatch.domain.training.absence import absences, describe_absence
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.evidence import Evidence, Feed
from stridewatch.domain.training.wellness import Wellness

SIGNS_FOR_A_CAUTION = 2  # no verdict comes from one biometric

# Each question names the words that answer it, as a reply or with `tell`.
ABOUT_A_PAIN = f"Is it growing, sharp, or changing how you move? Then say: {MAKES_WORSE}, sharp pain, or limping."
ABOUT_AN_ILLNESS = "Do you have a fever, or is it on your chest? Then say: fever, or chesty."
ABOUT_A_LOGGED_INJURY = "Is it sharp, or changing how you move? Then say: sharp pain, or limping."
ABOUT_SIGNS = "Do you feel ill? Then say: ill, or fever."


def triage(today: date, evidence: Evidence, memory: Memory, before: Health | None) -> Health:
    health = _weighed(today, evidence, memory, before)
    if before and evidence.wellness_is_stale and not health.is_open:
        return _what_silence_cannot_lift(before, memory) or health
    return health


def _weighed(today: date, evidence: Evidence, memory: Memory, before: Health | None) -> Health:
    judged = list(signs(evidence.wellness, today))
    concerns = [
        *_from_complaints(memory, _replies_known_until(evidence, today)),
        *map(_from_a_note, memory.on(Topic.FOUND_NOTE)),
        *_from_signs(judged),
        *_logged_injury(evidence.wellness, memory, today),
        *_marked(evidence.events, today),
    ]
    if not concerns:
        # With fewer signs to go by than a caution takes, calm proves nothing.
        return Health(HealthLevel.NORMAL if len(judged) >= SIGNS_FOR_A_CAUTION else HealthLevel.UNKNOWN)
    concerns.sort(key=lambda concern: (-concern.level.rank, concern.is_marked))
    worst = concerns[0]
    since = before.since if before and _is_the_same_episode(before, worst.level) else worst.since
    # A found note of this level is the episode's note already.
    since = next((one.since for one in concerns if one.is_from_a_note and one.level is worst.level), since)
    return Health(worst.level, tuple(concerns), since)


def _replies_known_until(evidence: Evidence, today: date) -> date:
    """A report lapses for want of a repeat, so it does not while the calendar, which may hold one, cannot be read."""
    calendar = evidence.sources.get(Feed.CALENDAR)
    if calendar and calendar.problem and calendar.covered:
        return min(today, calendar.covered.last)
    return today


def _is_the_same_episode(before: Health, level: HealthLevel) -> bool:
    """An episode keeps its first day, and so its one note. An emergency gets a note of its own."""
    is_a_new_emergency = level is HealthLevel.EMERGENCY and before.level is not HealthLevel.EMERGENCY
    return before.is_open and not before.is_only_marked and not is_a_new_emergency


def _what_silence_cannot_lift(before: Health, memory: Memory) -> Health | None:
    """A caution that came from wellness stands while wellness cannot be read, unless the athlete has recovered."""
    concerns = tuple(concern for concern in before.concerns if concern.is_from_wellness)
    has_recovered = any(before.since and memo.day >= before.since for memo in memory.on(Topic.RECOVERY))
    if has_recovered or not concerns:
        return None
    return Health(HealthLevel.AMBIGUOUS, concerns, before.since)


def _from_complaints(memory: Memory, today: date) -> Iterator[Concern]:
    """What was said on several days is one concern, by the gravest and then the latest of its reports."""
    by_gravity = sorted(open_complaints(memory, today), key=lambda found: found.level.rank)
    a_week_ago = today - WATCHED_FOR
    older = [found.complaint for found in open_complaints(memory, a_week_ago) if found.memo.day <= a_week_ago]
    for found in {found.complaint.name: found for found in by_gravity}.values():
        yield _reported(found, is_lasting=any(map(found.complaint.is_the_same_as, older)))


def _reported(found: OpenComplaint, is_lasting: bool) -> Concern:
    name, day = found.complaint.name, short_date(found.memo.day)
    reason = f"I took your words of {day} as: {name}." if found.is_our_reading else f"You reported {name} on {day}."
    is_the_coachs = found.memo.source == COACHS_PAGE
    if is_the_coachs:
        reason = f"The coach noted {name} on {day}."
    questions = []
    if not found.level.is_a_red_flag:
        questions.append(ABOUT_AN_ILLNESS if BY_NAME[found.complaint.symptom].is_illness else ABOUT_A_PAIN)
    if found.is_our_reading and not is_the_coachs:
        questions.append(f"Did I misread you? Then say: {TAKES_BACK}.")
    return Concern(
        found.level,
        since=found.memo.day,
        reason=reason,
        question=" ".join(questions),
        is_our_reading=found.is_our_reading and not is_the_coachs,
        is_lasting=is_lasting,
        rules_out_all_sport=found.complaint.rules_out_all_sport,
    )


def _from_a_note(memo: Memo) -> Concern:
    since = day_of_health_note(memo.subject)
    return Concern(
        HealthLevel(memo.state),
        since,
        reason=f"Your calendar has a health note from {short_date(since)}, of which this install has no other record.",
        question="Is that over? Then say: recovered.",
        rules_out_all_sport=REST_FROM_ALL in memo.text,
        is_from_a_note=True,
    )


def _from_signs(judged: Sequence[Sign]) -> Iterator[Concern]:
    off = [sign for sign in judged if sign.since]
    if len(off) >= SIGNS_FOR_A_CAUTION:
        since = max(sign.since for sign in off if sign.since)
        reason = f"{capitalised(listed(sign.text for sign in off))}, each off for three readings or more."
        yield Concern(HealthLevel.AMBIGUOUS, since, reason, ABOUT_SIGNS, is_from_wellness=True)


def _logged_injury(wellness: Sequence[Wellness], memory: Memory, today: date) -> Iterator[Concern]:
    lately = Days(today - FRESH_DAYS * DAY, today)
    logged = [row for row in wellness if row.injury and row.day in lately]
    latest = max(logged, key=lambda row: row.day, default=None)
    if latest is None or (latest.injury or 0) < HIGH_ON_THE_SCALE:
        return
    if all(memo.day < latest.day for memo in memory.on(Topic.RECOVERY)):
        reason = f"You logged an injury on {short_date(latest.day)}."
        yield Concern(HealthLevel.AMBIGUOUS, latest.day, reason, ABOUT_A_LOGGED_INJURY, is_from_wellness=True)


def _marked(events: Sequence[Event], today: date) -> Iterator[Concern]:
    for event in absences(events, Days(today, today), unwell=True):
        yield Concern(HealthLevel.AMBIGUOUS, event.day, f"You are {describe_absence(event)}.", is_marked=True)
