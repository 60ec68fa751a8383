"""Turns what the athlete says into memos."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.core.day_names import blocked_days
from stridewatch.domain.core.days import DAY, WEEKDAYS, Blocked
from stridewatch.domain.core.wording import listed, short_date
from stridewatch.domain.errors import InputError
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.health.symptoms import Complaint
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.memory.time_limits import time_limits
from stridewatch.domain.training.evidence import Evidence

ONE_EPISODE = 14 * DAY  # two reports of a symptom within this time are about the same trouble


def symptom_report(memo: Memo, complaint: Complaint, memory: Memory) -> Memo:
    """A repeat carries the first onset on. It replaces an earlier report, unless it says too little to lift that."""
    same = [old for old in memory.on(Topic.SYMPTOM) if old.complaint and old.complaint.is_the_same_as(complaint)]
    earlier = same[-1] if same else None
    superseded = earlier
    if earlier and earlier.complaint:
        earlier_level = earlier.complaint.level(earlier.day)
        if memo.day - earlier.day <= ONE_EPISODE and earlier_level is not HealthLevel.NORMAL:
            complaint = replace(complaint, onset=min(complaint.onset, earlier.complaint.onset))
        is_milder = complaint.level(memo.day).rank < earlier_level.rank
        if is_milder and not complaint.is_answered:
            superseded = None
    text = _described(complaint, memo.text)
    report = replace(memo, topic=Topic.SYMPTOM, subject=complaint.symptom, complaint=complaint, text=text)
    return memory.replacing(report, superseded)


def _described(complaint: Complaint, words: str) -> str:
    parts = [f"{complaint.symptom} since {short_date(complaint.onset)}"]
    if words or complaint.place:
        parts.append(words or complaint.place)
    if complaint.severity is not None:
        parts.append(f"{complaint.severity} of 10")
    if complaint.sudden:
        parts.append("sudden")
    if complaint.worsening:
        parts.append("getting worse")
    if complaint.limits_movement:
        parts.append("limits movement")
    return ", ".join(parts)


def recovery_report(memo: Memo, symptom: str, memory: Memory) -> Memo:
    """Supersedes the reports of that symptom up to the memo's day. An empty `symptom` stands for all of them."""
    reports = memory.on(Topic.SYMPTOM, Topic.FOUND_NOTE)
    over = tuple(old.id for old in reports if symptom in ("", old.subject) and old.day <= memo.day)
    text = f"recovered from {symptom}" if symptom else "recovered"
    return replace(memo, topic=Topic.RECOVERY, subject=symptom, text=text, supersedes=over)


def blocked_day_reports(memo: Memo) -> list[Memo]:
    """Returns one memo for each weekday and each date that the text names."""
    blocked = _days_in(memo.text)

    def report(name: str, until: date | None) -> Memo:
        return replace(memo, id=memo_id(memo.id, name), text=f"no running on {name}", subject=name, until=until)

    every_week = [report(WEEKDAYS[weekday], until=None) for weekday in sorted(blocked.weekdays)]
    once = [report(str(day), until=day + DAY) for day in sorted(blocked.dates)]
    return every_week + once


def free_day_report(memo: Memo, memory: Memory) -> Memo:
    """Takes back the blocks and the time limits of the days that the text names."""
    days = _days_in(memo.text)
    names = {*(WEEKDAYS[weekday] for weekday in days.weekdays), *map(str, days.dates)}
    lifted = [old for old in memory.on(Topic.BLOCKED, Topic.TIME_LIMIT) if old.subject in names]
    if not lifted:
        raise InputError("You have not blocked or limited those days here. A setting or a calendar entry may do so.")
    text = f"running is possible again on {listed(dict.fromkeys(old.subject for old in lifted))}"
    return replace(memo, text=text, supersedes=tuple(old.id for old in lifted))


def _days_in(text: str) -> Blocked:
    try:
        return blocked_days(text.replace(",", " ").split())
    except ValueError as error:
        raise InputError(f"That blocks no day: {error}.") from None


def time_limit_reports(memo: Memo, memory: Memory) -> list[Memo]:
    """Returns one memo for each day, which replaces that day's earlier limit."""
    reports = []
    for day, most_s in time_limits(memo.text).items():
        name, until = (str(day), day + DAY) if isinstance(day, date) else (WEEKDAYS[day], None)
        text = f"at most {most_s // 60} min on {name}"
        report = replace(memo, id=memo_id(memo.id, name), topic=Topic.TIME_LIMIT, text=text, subject=name, until=until)
        reports.append(memory.replacing(report, memory.latest(Topic.TIME_LIMIT, name)))
    if not reports:
        raise InputError("That sets no limit. Name the days and one time, as in: tell limit tue,thu 45 min")
    return reports


def text_reports(evidence: Evidence, memory: Memory, now: datetime) -> Iterator[Memo]:
    """Yields a memo for each new or changed text of the athlete's. A changed one supersedes its earlier form."""
    by_source = {memo.source: memo for memo in memory.on(Topic.TEXT)}
    for source, day, text in _texts_in(evidence):
        if not text:
            continue
        new_id = memo_id(source, text)
        if new_id not in memory:
            memo = Memo(id=new_id, topic=Topic.TEXT, day=day, text=text, source=source, recorded_at=now)
            yield memory.replacing(memo, by_source.get(source))


def _texts_in(evidence: Evidence) -> Iterator[tuple[str, date, str]]:
    """Descriptions of activities and comments in wellness count as reports. Titles do not."""
    for recording in evidence.recordings:
        yield f"activity {recording.ref}", recording.day, recording.description.strip()
    for row in evidence.wellness:
        yield f"wellness {row.day}", row.day, row.comments.strip()
