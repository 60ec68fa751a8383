"""All the evidence on health, as one of four levels."""

from collections.abc import Iterator, Sequence
from datetime import date

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import capital, listed, short_date
from stridewatch.domain.health.level import Concern, Health, HealthLevel
from stridewatch.domain.health.mentions import mentioned_symptom
from stridewatch.domain.health.signs import FRESH_DAYS, HIGH_ON_THE_SCALE, Sign, signs
from stridewatch.domain.health.symptoms import BY_NAME
from stridewatch.domain.memory.memo import Memory, Topic
from stridewatch.domain.training.absence import absences, describe_absence
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.wellness import Wellness

WATCHED_DAYS = 7  # after which something mild, that was not reported again, lapses
WHAT_TO_ASK = "Is it sharp, growing, or changing how you move? Do you have a fever?"


def triage(
    today: date, wellness: Sequence[Wellness], events: Sequence[Event], memory: Memory, before: Health | None
) -> Health:
    judged = list(signs(wellness, today))
    concerns = [
        *_reported(memory, today),
        *_mentioned(memory, today),
        *_from_wellness(judged, wellness, memory, today),
        *(
            Concern(HealthLevel.AMBIGUOUS, event.day, f"You are {describe_absence(event)}.", is_marked=True)
            for event in absences(events, Days(today, today), unwell=True)
        ),
    ]
    if not concerns:
        # It takes two signs to raise a caution, so with fewer to go by, calm proves nothing.
        return Health(HealthLevel.NORMAL if len(judged) >= 2 else HealthLevel.UNKNOWN)
    concerns.sort(key=lambda concern: (-concern.level.rank, concern.is_marked))
    level = concerns[0].level
    # An episode keeps its first day, and so its one note. An emergency gets a note of its own.
    goes_on = (
        before
        and before.is_open
        and not before.is_only_marked
        and (level is not HealthLevel.EMERGENCY or before.level is level)
    )
    return Health(level, tuple(concerns), before.since if before and goes_on else concerns[0].since)


def _reported(memory: Memory, today: date) -> Iterator[Concern]:
    for memo in memory.on(Topic.SYMPTOM):
        assert memo.complaint
        level, symptom = memo.complaint.level(memo.day), BY_NAME[memo.complaint.symptom]
        if level is HealthLevel.NORMAL or (level is HealthLevel.AMBIGUOUS and (today - memo.day).days >= WATCHED_DAYS):
            continue
        reason = f"You reported {symptom.name} on {short_date(memo.day)}."
        question = WHAT_TO_ASK if level is HealthLevel.AMBIGUOUS else ""
        yield Concern(
            level, memo.day, reason, question, rules_out_all_sport=symptom.is_illness and level is HealthLevel.SERIOUS
        )


def _mentioned(memory: Memory, today: date) -> Iterator[Concern]:
    for memo in memory.on(Topic.TEXT, Topic.PREFERENCE):
        if (today - memo.day).days >= WATCHED_DAYS or (symptom := mentioned_symptom(memo.text)) is None:
            continue
        if not memory.answers(memo, symptom.name):
            urgent = " If so, get urgent care now." if symptom.level is HealthLevel.EMERGENCY else ""
            reason = f"Your words of {short_date(memo.day)} seem to mention {symptom.name}."
            yield Concern(
                HealthLevel.AMBIGUOUS,
                memo.day,
                reason,
                f"Do you have that now?{urgent}",
                rules_out_all_sport=bool(urgent),
            )


def _from_wellness(
    judged: Sequence[Sign], wellness: Sequence[Wellness], memory: Memory, today: date
) -> Iterator[Concern]:
    if len(off := [sign for sign in judged if sign.since]) >= 2:
        since = max(sign.since for sign in off if sign.since)
        reason = f"{capital(listed(sign.text for sign in off))}, each off for three readings or more."
        yield Concern(HealthLevel.AMBIGUOUS, since, reason, "Do you feel ill, or unusually tired?")
    logged = [row for row in wellness if row.injury and row.day in Days(today - FRESH_DAYS * DAY, today)]
    latest = max(logged, key=lambda row: row.day, default=None)
    if (
        latest
        and (latest.injury or 0) >= HIGH_ON_THE_SCALE
        and all(m.day < latest.day for m in memory.on(Topic.RECOVERY))
    ):
        yield Concern(
            HealthLevel.AMBIGUOUS, latest.day, f"You logged an injury on {short_date(latest.day)}.", WHAT_TO_ASK
        )
