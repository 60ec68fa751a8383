"""All the evidence on health, weighed into one level."""

from collections.abc import Iterator, Sequence
from datetime import date

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import capitalised, listed, short_date
from stridewatch.domain.health.level import Concern, Health, HealthLevel
from stridewatch.domain.health.mentions import mentioned_symptom
from stridewatch.domain.health.signs import FRESH_DAYS, HIGH_ON_THE_SCALE, Sign, signs
from stridewatch.domain.health.symptoms import BY_NAME
from stridewatch.domain.memory.memo import Memory, Topic
from stridewatch.domain.training.absence import absences, describe_absence
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.evidence import Evidence
from stridewatch.domain.training.wellness import Wellness

WATCHED_DAYS = 7  # after which something mild, that was not reported again, lapses
SIGNS_FOR_A_CAUTION = 2  # no verdict comes from one biometric
WHAT_TO_ASK = "Is it sharp, growing, or changing how you move? Do you have a fever?"


def triage(today: date, evidence: Evidence, memory: Memory, before: Health | None) -> Health:
    health = _weighed(today, evidence, memory, before)
    if before and evidence.wellness_is_stale and not health.is_open:
        return _what_silence_cannot_lift(before, memory) or health
    return health


def _weighed(today: date, evidence: Evidence, memory: Memory, before: Health | None) -> Health:
    judged = list(signs(evidence.wellness, today))
    concerns = [
        *_reported(memory, today),
        *_mentioned(memory, today),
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
    return Health(worst.level, tuple(concerns), since)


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


def _reported(memory: Memory, today: date) -> Iterator[Concern]:
    for memo in memory.on(Topic.SYMPTOM):
        assert memo.complaint
        level = memo.complaint.level(memo.day)
        is_mild = level is HealthLevel.AMBIGUOUS
        if level is HealthLevel.NORMAL or (is_mild and (today - memo.day).days >= WATCHED_DAYS):
            continue
        symptom = BY_NAME[memo.complaint.symptom]
        yield Concern(
            level,
            since=memo.day,
            reason=f"You reported {symptom.name} on {short_date(memo.day)}.",
            question=WHAT_TO_ASK if is_mild else "",
            rules_out_all_sport=symptom.is_illness and level is HealthLevel.SERIOUS,
        )


def _mentioned(memory: Memory, today: date) -> Iterator[Concern]:
    for memo in memory.on(Topic.TEXT, Topic.PREFERENCE):
        if (today - memo.day).days >= WATCHED_DAYS:
            continue
        symptom = mentioned_symptom(memo.text)
        if symptom is None or memory.is_answered(memo, symptom.name):
            continue
        is_urgent = symptom.level is HealthLevel.EMERGENCY
        yield Concern(
            HealthLevel.AMBIGUOUS,
            since=memo.day,
            reason=f"Your words of {short_date(memo.day)} seem to mention {symptom.name}.",
            question="Do you have that now? If so, get urgent care now." if is_urgent else "Do you have that now?",
            rules_out_all_sport=is_urgent,
        )


def _from_signs(judged: Sequence[Sign]) -> Iterator[Concern]:
    off = [sign for sign in judged if sign.since]
    if len(off) >= SIGNS_FOR_A_CAUTION:
        since = max(sign.since for sign in off if sign.since)
        reason = f"{capitalised(listed(sign.text for sign in off))}, each off for three readings or more."
        yield Concern(
            HealthLevel.AMBIGUOUS, since, reason, "Do you feel ill, or unusually tired?", is_from_wellness=True
        )


def _logged_injury(wellness: Sequence[Wellness], memory: Memory, today: date) -> Iterator[Concern]:
    lately = Days(today - FRESH_DAYS * DAY, today)
    logged = [row for row in wellness if row.injury and row.day in lately]
    latest = max(logged, key=lambda row: row.day, default=None)
    if latest is None or (latest.injury or 0) < HIGH_ON_THE_SCALE:
        return
    if all(memo.day < latest.day for memo in memory.on(Topic.RECOVERY)):
        reason = f"You logged an injury on {short_date(latest.day)}."
        yield Concern(HealthLevel.AMBIGUOUS, latest.day, reason, WHAT_TO_ASK, is_from_wellness=True)


def _marked(events: Sequence[Event], today: date) -> Iterator[Concern]:
    for event in absences(events, Days(today, today), unwell=True):
        yield Concern(HealthLevel.AMBIGUOUS, event.day, f"You are {describe_absence(event)}.", is_marked=True)
