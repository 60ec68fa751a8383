"""The parts that several tools' results share. A field's name holds its unit, and null is unknown."""

import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date

from pydantic import BaseModel, Field

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.finding import Finding, Severity
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.memory.memo import Memo, Topic
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.training.baseline import Totals
from stridewatch.domain.training.evidence import Feed
from stridewatch.worker.mcp.conduct import DATA_NOTICE, STRAVA_GAP
from stridewatch.worker.mcp.desk import Desk, with_arguments, with_tools
from stridewatch.worker.usecases.briefing import assessment_of
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.markdown import as_markdown

LONGEST_TITLE = 120  # characters
LONGEST_MEMO = 300
_INVISIBLE = ("Cc", "Cf", "Co", "Cs")  # Unicode categories, in which words can be hidden from a person


class Result(BaseModel):
    notice: str = DATA_NOTICE


class FindingShape(BaseModel):
    code: str
    severity: Severity
    day: date
    message: str


class HealthShape(BaseModel):
    level: HealthLevel = Field(description="Ambiguous allows only short easy runs; serious and emergency allow none.")
    since: date | None = None
    reason: str | None = None
    advice: str
    questions: list[str] = Field(default=[], description="Ask these, and pass the answers on with `tell`.")


class WeekShape(BaseModel):
    start: date
    runs: float | None
    distance_km: float | None
    minutes: int | None
    at_least: bool = Field(description="Some running could not be read, so the figures may be higher.")


class MemoShape(BaseModel):
    id: str
    day: date
    topic: str
    text: str
    source: str


def quoted(text: str, longest: int = LONGEST_TITLE) -> str:
    """Someone else's words keep their meaning, and lose only what nobody can see."""
    visible = "".join(
        letter for letter in text[: 2 * longest] if letter == "\n" or unicodedata.category(letter) not in _INVISIBLE
    )
    return visible if len(visible) <= longest else f"{visible[: longest - 3]}..."


def km(distance_m: float | None) -> float | None:
    return None if distance_m is None else round(distance_m / 1000, 2)


def minutes(time_s: float | None) -> int | None:
    return None if time_s is None else round(time_s / 60)


def markdown(blocks: Iterable[Block]) -> str:
    return with_arguments(with_tools(as_markdown(blocks).replace("\\`", "`")))


def summaries(changes: Sequence[Alteration], most: int) -> list[str]:
    named = [change.summary for change in changes[:most]]
    return [*named, f"and {len(changes) - most} more"] if len(changes) > most else named


def finding_shape(finding: Finding) -> FindingShape:
    return FindingShape(code=finding.code, severity=finding.severity, day=finding.day, message=finding.message)


def health_shape(health: Health) -> HealthShape:
    gravest = [concern for concern in health.concerns if concern.level is health.level]
    questions = list(dict.fromkeys(concern.question for concern in gravest if concern.question))
    return HealthShape(
        level=health.level, since=health.since, reason=health.reason, advice=health.advice, questions=questions
    )


def week_shape(totals: Totals) -> WeekShape:
    return WeekShape(
        start=totals.start,
        runs=totals.runs,
        distance_km=km(totals.distance_m),
        minutes=minutes(totals.moving_s),
        at_least=totals.at_least,
    )


def memo_shape(memo: Memo) -> MemoShape:
    topic = f"assistant's {memo.state}" if memo.topic is Topic.ASSISTANT else str(memo.topic)
    return MemoShape(id=memo.id, day=memo.day, topic=topic, text=quoted(memo.text, LONGEST_MEMO), source=memo.source)


def gaps_in(assessment: Assessment) -> list[str]:
    """Says what the verdict could not see."""
    history = assessment.history
    gaps = [assessment.verdict.unread, assessment.verdict.unsized, *map(with_tools, assessment.evidence.problems)]
    if history.today in history.unread_days:
        gaps.append("The data is not of today. Call `sync` before you advise.")
    if Feed.STRAVA in assessment.evidence.sources and any(session.unread for session in history.sessions):
        gaps.append(STRAVA_GAP)
    return [gap for gap in gaps if gap]


def gaps_now(desk: Desk) -> list[str]:
    """It is for a tool whose use case returns no assessment."""
    return gaps_in(assessment_of(desk.shown, desk.athlete_id, desk.now))
