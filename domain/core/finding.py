"""A finding is a check's conclusion. This module also follows each one from cycle to cycle."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum

from stridewatch.domain.core.wording import short_date

# Among equals the week's volume is told first, and the rest by name.
_TOLD_FIRST = {"volume_jump": 0, "start_too_high": 1, "struggling": 2, "easy_too_hard": 3}
_ON_HOW_TO_RESUME = {
    "return_too_fast": 0,
    "hard_after_race": 1,
    "overshoot": 2,
    "missed_week": 3,
    "missed_long_runs": 4,
}
PATTERN_FROM_WEEKS = 4
KEEP_CLOSED = timedelta(days=90)


class Severity(StrEnum):
    INFO = "info"
    WARN = "warn"
    HIGH = "high"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {severity: rank for rank, severity in enumerate(Severity)}


def worst(severities: Iterable[Severity]) -> Severity:
    return max(severities, key=lambda severity: severity.rank, default=Severity.INFO)


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    severity: Severity
    subject: str  # the key of the note that would carry it: a week of the plan, or a race
    day: date
    last_day: date  # after which nothing can be done about it
    headline: str
    detail: str
    advice: str
    conditional: bool = False  # it may be due to data that could not be read
    cap_m: float | None = None  # where its advice is how long the week's longest run may be

    @property
    def key(self) -> str:
        return f"{self.code}:{self.subject}"

    @property
    def is_about_a_race(self) -> bool:
        return self.subject.startswith("race:")

    @property
    def subject_day(self) -> date:
        return subject_day(self.subject)

    @property
    def place(self) -> str:
        return "the race" if self.is_about_a_race else f"the week of {short_date(self.subject_day)}"

    @property
    def summary(self) -> str:
        """This is the headline for a place that has no room for the detail, and so none for its caveats."""
        if self.conditional:
            return f"{self.headline}, unless there is running that could not be read"
        return self.headline

    @property
    def message(self) -> str:
        return f"{self.detail} {self.advice}"


def subject_day(subject: str) -> date:
    return date.fromisoformat(subject.partition(":")[2])


def plan_subject(week_start: date) -> str:
    return f"plan:{week_start}"


def race_subject(race_day: date) -> str:
    return f"race:{race_day}"


def by_urgency(findings: Iterable[Finding]) -> list[Finding]:
    """Sorts the findings with the most severe first, and then the earliest."""
    return sorted(findings, key=_urgency)


def pattern_of(finding: Finding, findings: Sequence[Finding]) -> list[Finding]:
    """Gives the like findings, the earliest first, where there are so many that they are how the plan is built."""
    like = [
        one
        for one in findings
        if (one.code, one.severity, one.headline) == (finding.code, finding.severity, finding.headline)
    ]
    return sorted(like, key=lambda one: one.day) if len(like) >= PATTERN_FROM_WEEKS else []


def repeats_a_pattern(finding: Finding, findings: Sequence[Finding]) -> bool:
    return finding in pattern_of(finding, findings)[1:]


def strictest_first(findings: Iterable[Finding]) -> list[Finding]:
    """Among one week's findings, how to resume after a break or a big effort is the stricter advice, so it leads."""
    return sorted(findings, key=lambda finding: _ON_HOW_TO_RESUME.get(finding.code, len(_ON_HOW_TO_RESUME)))


def with_one_cap(findings: Sequence[Finding]) -> list[Finding]:
    """Where several findings cap one week's longest run, they all give the advice of the strictest warning."""
    warnings = [one for one in findings if one.cap_m and one.severity is not Severity.INFO]
    strictest = {one.subject: one for one in sorted(warnings, key=lambda one: one.cap_m or 0, reverse=True)}

    def agreeing(finding: Finding) -> Finding:
        other = strictest.get(finding.subject)
        return replace(finding, advice=other.advice, cap_m=other.cap_m) if other and finding.cap_m else finding

    return [agreeing(finding) for finding in findings]


def _urgency(finding: Finding) -> tuple[int, date, int, str]:
    place = _TOLD_FIRST.get(finding.code, len(_TOLD_FIRST))
    return -finding.severity.rank, finding.day, place, finding.code


def with_unsettled(
    flagged: Sequence[Finding], before: Sequence[Finding], today: date, is_unknown: Callable[[Finding], bool]
) -> list[Finding]:
    """Adds to today's findings the earlier ones whose check could not answer, as lack of data clears nothing."""
    findings = {finding.key: finding for finding in flagged}
    for earlier in before:
        if earlier.last_day < today or not is_unknown(earlier):
            continue
        latest = findings.get(earlier.key)
        if latest is None or latest.severity.rank < earlier.severity.rank:
            findings[earlier.key] = earlier
    return by_urgency(findings.values())


@dataclass(frozen=True, slots=True)
class Tracked:
    finding: Finding
    opened_at: datetime
    worsened_at: datetime | None = None
    cleared_at: datetime | None = None
    lapsed_at: datetime | None = None  # its day went by while it still stood

    @property
    def closed_at(self) -> datetime | None:
        return self.cleared_at or self.lapsed_at


def track(before: Sequence[Tracked], findings: Sequence[Finding], now: datetime, today: date) -> tuple[Tracked, ...]:
    """Returns the open findings in their order, followed by those that closed lately."""
    was_open = {tracked.finding.key: tracked for tracked in before if not tracked.closed_at}
    still_open = []
    for finding in findings:
        tracked = was_open.pop(finding.key, None) or Tracked(finding, opened_at=now)
        if finding.severity.rank > tracked.finding.severity.rank:
            tracked = replace(tracked, worsened_at=now)
        still_open.append(replace(tracked, finding=finding))

    just_closed = []
    for tracked in was_open.values():
        if tracked.finding.last_day < today:
            just_closed.append(replace(tracked, lapsed_at=now))
        else:
            just_closed.append(replace(tracked, cleared_at=now))

    closed_lately = [tracked for tracked in before if tracked.closed_at and now - tracked.closed_at < KEEP_CLOSED]
    return (*still_open, *just_closed, *closed_lately)
