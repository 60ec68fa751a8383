"""What the athlete says, as entries."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.core.day_names import blocked_days
from stridewatch.domain.core.days import DAY, WEEKDAYS
from stridewatch.domain.core.wording import short_date
from stridewatch.domain.errors import InputError
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.health.symptoms import Complaint
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.training.evidence import Evidence

ONE_EPISODE = 14 * DAY


def symptom_report(memo: Memo, complaint: Complaint, memory: Memory) -> Memo:
    """A repeat carries the first onset on. It replaces an earlier report, unless it says too little to lift that."""
    earlier = memory.latest(Topic.SYMPTOM, complaint.symptom)
    if earlier and earlier.complaint:
        if memo.day - earlier.day <= ONE_EPISODE and earlier.complaint.level(earlier.day) is not HealthLevel.NORMAL:
            complaint = replace(complaint, onset=min(complaint.onset, earlier.complaint.onset))
        is_answered = None not in (complaint.severity, complaint.worsening, complaint.limits_movement)
        if complaint.level(memo.day).rank < earlier.complaint.level(earlier.day).rank and not is_answered:
            earlier = None
    answers = {
        "sudden": complaint.sudden,
        "getting worse": complaint.worsening,
        "limits movement": complaint.limits_movement,
    }
    parts = [f"{complaint.symptom} since {short_date(complaint.onset)}", memo.text]
    parts.append("" if complaint.severity is None else f"{complaint.severity} of 10")
    parts += [name for name, yes in answers.items() if yes]
    report = replace(memo, topic=Topic.SYMPTOM, subject=complaint.symptom, complaint=complaint)
    return memory.replacing(replace(report, text=", ".join(filter(None, parts))), earlier)


def recovery_report(memo: Memo, symptom: str, memory: Memory) -> Memo:
    """Of that symptom, or of all."""
    over = tuple(old.id for old in memory.on(Topic.SYMPTOM) if symptom in ("", old.subject) and old.day <= memo.day)
    text = f"recovered from {symptom}" if symptom else "recovered"
    return replace(memo, topic=Topic.RECOVERY, subject=symptom, text=text, supersedes=over)


def blocked_day_reports(memo: Memo) -> list[Memo]:
    """One for each day that its text names."""
    try:
        blocked = blocked_days(memo.text.replace(",", " ").split())
    except ValueError as error:
        raise InputError(f"That blocks no day: {error}.") from None
    ends: dict[str, date | None] = {WEEKDAYS[day]: None for day in sorted(blocked.weekdays)}
    ends |= {str(day): day + DAY for day in sorted(blocked.dates)}
    return [
        replace(memo, id=memo_id(memo.id, day), text=f"no running on {day}", subject=day, until=end)
        for day, end in ends.items()
    ]


def own_words(evidence: Evidence, memory: Memory, now: datetime) -> Iterator[Memo]:
    """Descriptions of activities and comments in wellness. Titles are not reports."""
    texts: list[tuple[str, date, str]] = [(f"activity {r.ref}", r.day, r.description) for r in evidence.recordings]
    texts += [(f"wellness {row.day}", row.day, row.comments) for row in evidence.wellness]
    by_source = {memo.source: memo for memo in memory.on(Topic.TEXT)}
    for source, day, text in texts:
        if text.strip() and (new_id := memo_id(source, text.strip())) not in memory:
            yield memory.replacing(Memo(new_id, Topic.TEXT, day, text.strip(), source, now), by_source.get(source))
