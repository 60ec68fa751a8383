import sys
from dataclasses import replace
from datetime import datetime
from typing import Annotated
from uuid import uuid4

import typer

from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.finding import Severity, worst
from stridewatch.domain.errors import InputError
from stridewatch.domain.health.level import EMERGENCY_ADVICE, HealthLevel
from stridewatch.domain.health.mentions import mentioned_symptom
from stridewatch.domain.health.symptoms import BY_NAME, Complaint, Symptom, symptom_named
from stridewatch.domain.learning.goals import stated_goal
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.memory.reports import blocked_day_reports, recovery_report, symptom_report
from stridewatch.domain.notes.replies import advice_on, snoozed
from stridewatch.worker.commands.opening import stored_job
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.job import Job
from stridewatch.worker.stored import assessment_at, evidence_at
from stridewatch.worker.views.documents import health_document, memo_document
from stridewatch.worker.views.output import print_json, show

LONGEST_TEXT = 2000
_TOPICS = {
    **dict.fromkeys(("recovered", "recovery"), Topic.RECOVERY),
    **dict.fromkeys(("blocked", "block", "blocked-day"), Topic.BLOCKED),
    **dict.fromkeys(("text", "note"), Topic.TEXT),
    "symptom": Topic.SYMPTOM,
    "preference": Topic.PREFERENCE,
    "goal": Topic.GOAL,
    "history": Topic.HISTORY,
    "fuel": Topic.FUEL,
    "kit": Topic.KIT,
    "snooze": Topic.SNOOZE,
}
YesOrNo = bool | None


def command(
    words: Annotated[list[str], typer.Argument(metavar="[KIND] WORDS...", show_default=False)],
    severity: Annotated[int | None, typer.Option("--severity", min=0, max=10, help="From 0 to 10.")] = None,
    days: Annotated[int | None, typer.Option("--days", min=1, max=3650, help="How many days it has lasted.")] = None,
    sudden: Annotated[YesOrNo, typer.Option("--sudden/--gradual", help="How it began.")] = None,
    worsening: Annotated[YesOrNo, typer.Option("--worse/--not-worse", help="Whether it is growing.")] = None,
    limits: Annotated[YesOrNo, typer.Option("--limits/--no-limits", help="Whether it changes how you move.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Record a report. This is no emergency service.

    \b
    tell symptom NAME       tell recovered [NAME]     tell blocked mon,2027-03-14
    tell preference TEXT    tell goal [TEXT]          tell history TEXT
    tell fuel TEXT          tell kit TEXT             tell snooze 2w [WHY]
    tell TEXT

    `tell symptom` alone lists the symptoms. `tell goal` alone confirms the calendar's A race.
    """
    topic = _TOPICS.get(words[0].lower())
    text = " ".join(words[1:] if topic else words).strip().encode(errors="replace").decode()
    symptom = symptom_named(text) if topic in (None, Topic.SYMPTOM, Topic.RECOVERY) else None
    if symptom is None and topic in (None, Topic.SYMPTOM) and {severity, days, sudden, worsening, limits} != {None}:
        symptom, topic = mentioned_symptom(text), Topic.SYMPTOM  # answers show that a symptom is meant
    _warn_at_once(topic, symptom, text, as_json)
    if len(text) > LONGEST_TEXT or not (text or topic in (Topic.RECOVERY, Topic.GOAL, Topic.SYMPTOM)):
        raise InputError(f"Say what to record, in {LONGEST_TEXT:,} characters at most.")
    if symptom is None and (topic is Topic.SYMPTOM or (topic is Topic.RECOVERY and text)):
        raise InputError(
            f"Name one of these symptoms: {', '.join(BY_NAME)}. Or use `stridewatch tell` with your own words."
        )

    with stored_job() as job:
        now = job.athlete.on_own_clock(now or wall_clock())
        memory, memo = (
            job.store.memos.memory(),
            Memo(memo_id(uuid4()), topic or Topic.TEXT, now.date(), text, "tell", now),
        )
        if topic is Topic.RECOVERY:
            memos = [recovery_report(memo, symptom.name if symptom else "", memory)]
        elif symptom:
            complaint = Complaint(symptom.name, memo.day - ((days or 1) - 1) * DAY, severity, sudden, worsening, limits)
            complaint = (
                _asked(complaint, days) if symptom.is_graded and sys.stdin.isatty() and not as_json else complaint
            )
            memos = [
                symptom_report(replace(memo, text="" if text.lower() == symptom.name else text), complaint, memory)
            ]
        else:
            memos = _others(memo, job, memory, now)
        job.store.memos.add(memos)
        health = assessment_at(job, now, evidence_at(job, now)).health

    if as_json:
        print_json({"recorded": [memo_document(memo) for memo in memos], "health": health_document(health)})
        return
    questions = " ".join(dict.fromkeys(concern.question for concern in health.concerns if concern.question))
    advice = (
        [f"Health: {health.level}. {health.advice} {questions}"]
        if health.is_open
        else [advice_on(m) for m in memos if m.complaint]
    )
    show([*(f"Recorded {memo.id}, {memo.topic}: {memo.text}" for memo in memos), *advice])


def _warn_at_once(topic: Topic | None, symptom: Symptom | None, text: str, as_json: bool) -> None:
    """Before the store is opened, so that no fault of ours can stand in its way."""
    if topic in (Topic.RECOVERY, Topic.HISTORY):
        return
    if symptom and symptom.level is HealthLevel.EMERGENCY:
        typer.echo(EMERGENCY_ADVICE, err=as_json)
    elif (mention := mentioned_symptom(text)) and mention.level is HealthLevel.EMERGENCY:
        typer.echo(f"If you mean that you have {mention.name}: {EMERGENCY_ADVICE}", err=as_json)


def _asked(complaint: Complaint, days: int | None) -> Complaint:
    def answer(given: YesOrNo, question: str) -> bool:
        return typer.confirm(question) if given is None else given

    def whole_number(question: str) -> int:
        return abs(int(typer.prompt(question, type=int)))

    return Complaint(
        complaint.symptom,
        complaint.onset - (0 if days else min(3650, max(1, whole_number("For how many days"))) - 1) * DAY,
        min(10, whole_number("How bad, from 0 to 10")) if complaint.severity is None else complaint.severity,
        complaint.symptom == "pain" and answer(complaint.sudden, "Did it come suddenly, or is it sharp?"),
        answer(complaint.worsening, "Is it getting worse?"),
        answer(complaint.limits_movement, "Does it change how you walk, run or get through the day?"),
    )


def _others(memo: Memo, job: Job, memory: Memory, now: datetime) -> list[Memo]:
    if memo.topic is Topic.BLOCKED:
        return blocked_day_reports(memo)
    if memo.topic is Topic.SNOOZE:
        findings = assessment_at(job, now, evidence_at(job, now)).findings
        snooze = snoozed(memo, f"snooze {memo.text.lower()}", worst([Severity.WARN, *(f.severity for f in findings)]))
        return [replace(snooze, text=f"{memo.text} ({snooze.confirmation.rstrip('.')})", confirmation="")]
    if memo.topic is Topic.GOAL:
        return [stated_goal(memo, assessment_at(job, now, evidence_at(job, now)).races, memory)]
    return [memo]
