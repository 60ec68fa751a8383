"""The JSON that commands print. Scripts rely on it: keys may be added, but never renamed or removed."""

from dataclasses import asdict
from typing import Any

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.finding import Finding, Tracked
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.memory.memo import Memo
from stridewatch.domain.notes.changeset import Write
from stridewatch.domain.notes.ledger import Entry
from stridewatch.domain.notes.note import Posted
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.training.baseline import Baseline, Totals
from stridewatch.domain.training.evidence import Source
from stridewatch.domain.training.reconcile.sessions import Doubt, Override
from stridewatch.domain.training.session import Session
from stridewatch.worker.cycle import Outcome, Status

Document = dict[str, Any]


def cycle_document(outcome: Outcome) -> Document:
    checkpoint = outcome.checkpoint
    return {
        "athlete": outcome.athlete,
        "today": outcome.today,
        "status": outcome.status,
        "baseline": _baseline(checkpoint.baseline) if checkpoint else None,
        "findings": [finding_document(finding) for finding in checkpoint.open_findings] if checkpoint else [],
        "health": health_document(checkpoint.health if checkpoint else Health(HealthLevel.UNKNOWN)),
        "actions": [action_document(write) for write in outcome.writes],
        "problems": outcome.problems,
        "sources": [source_document(source) for source in checkpoint.sources] if checkpoint else [],
    }


def checkpoint_document(checkpoint: Checkpoint) -> Document:
    goal = checkpoint.goal
    return {
        "athlete": checkpoint.athlete,
        "today": checkpoint.today,
        "saved_at": checkpoint.saved_at,
        "status": Status.INCOMPLETE if checkpoint.problems else Status.OK,
        "level": checkpoint.level,
        "goal": {"name": goal.name, "day": goal.day, "distance_m": goal.distance_m} if goal else None,
        "baseline": _baseline(checkpoint.baseline),
        "findings": [_tracked(tracked) for tracked in checkpoint.findings if not tracked.closed_at],
        "closed_findings": [_tracked(tracked) for tracked in checkpoint.findings if tracked.closed_at],
        "health": health_document(checkpoint.health),
        "questions": [_question(doubt) for doubt in checkpoint.questions],
        "decisions": [_decision(override) for override in checkpoint.decisions],
        "sources": [source_document(source) for source in checkpoint.sources],
        "problems": checkpoint.problems,
        "proposals": [proposal_document(proposal) for proposal in checkpoint.proposals],
        "memory": [memo_document(memo) for memo in checkpoint.memory],
        "goal_question": checkpoint.goal_question,
        "next_action": checkpoint.next_action,
    }


def session_document(session: Session, effort: Effort | None) -> Document:
    return {
        "day": session.day,
        "start": session.start_local,
        "sport": session.sport,
        "distance_m": _figure(session.distance_m),
        "moving_s": _figure(session.moving_s),
        "climb_m": _figure(session.climb_m),
        "load": _figure(session.load),
        "heart_rate": _figure(session.heart_rate),
        "effort": effort,
        **asdict(session.signals),
        "laps": [asdict(lap) for lap in session.laps],
        "recordings": session.recordings,
        "reason": session.reason,
        "unread": session.unread is not None,
    }


def finding_document(finding: Finding) -> Document:
    return {"code": finding.code, "severity": finding.severity, "day": finding.day, "message": finding.message}


def health_document(health: Health) -> Document:
    if not health.is_open:
        return {"level": health.level}
    questions = [concern.question for concern in health.concerns if concern.question]
    return {
        "level": health.level,
        "since": health.since,
        "reason": health.reason,
        "advice": health.advice,
        "questions": questions,
    }


def memo_document(memo: Memo) -> Document:
    return {
        "id": memo.id,
        "kind": memo.topic.kind,
        "topic": memo.topic,
        "day": memo.day,
        "text": memo.text,
        "source": memo.source,
        "supersedes": memo.supersedes,
        "until": memo.until,
        "state": memo.state or None,
    }


def action_document(write: Write) -> Document:
    text = {"day": write.note.day, "title": write.note.title, "text": write.note.body} if write.note else {}
    return {"kind": write.kind, "key": write.key, "state": write.state, **text}


def journal_document(write: Write) -> Document:
    steps = [asdict(step) for step in write.steps]
    return {**action_document(write), "event_id": write.event_id, "replaced_text": write.replaced_text, "steps": steps}


def note_document(entry: Entry, posted: Posted | None) -> Document:
    if posted is None:
        return {"key": entry.key, "day": entry.day, "state": entry.standing, "title": None, "text": None, "reply": None}
    return {
        "key": entry.key,
        "day": posted.event.day,
        "state": entry.standing,
        "title": posted.event.name,
        "text": posted.body,
        "reply": posted.reply.strip() or None,
    }


def proposal_document(proposal: Proposal) -> Document:
    return {
        "id": proposal.id,
        "state": proposal.state,
        "subject": proposal.subject,
        "outcome": proposal.outcome,
        "changes": [
            {
                "day": change.after.day,
                "summary": change.summary,
                "event_id": change.event_id,
                "before": asdict(change.before) if change.before else None,
                "after": asdict(change.after),
            }
            for change in proposal.changes
        ],
        "steps": [asdict(moment) for moment in proposal.history],
    }


def source_document(source: Source) -> Document:
    return {
        "name": source.feed,
        "read_at": source.read_at,
        "problem": source.problem,
        "not_before": source.not_before,
        "bad_rows": source.bad_rows,
    }


def _baseline(baseline: Baseline) -> Document:
    figures = baseline.fitness
    return {
        "first_day": baseline.first_day,
        "last_day": baseline.last_day,
        "latest_week": _totals(baseline.latest_week),
        "previous_week": _totals(baseline.previous_week),
        "four_week_mean": _totals(baseline.four_week_mean),
        "window": _totals(baseline.window),
        "weeks": [_totals(week) for week in baseline.weeks],
        "longest_run_m": _figure(baseline.longest_run_m),
        "fitness": _figure(figures.fitness) if figures else None,
        "fatigue": _figure(figures.fatigue) if figures else None,
        "form": _figure(figures.form) if figures else None,
        "fitness_day": figures.day if figures else None,
        "fitness_estimated": figures.estimated if figures else None,
        "acute_chronic_ratio": _figure(baseline.shape.acute_chronic),
        "monotony": _figure(baseline.shape.monotony),
    }


def _totals(totals: Totals) -> Document:
    return {
        "start": totals.start,
        **{name: _figure(getattr(totals, name)) for name in ("runs", "distance_m", "moving_s", "climb_m", "load")},
        "unread": totals.unread,
        "unscored": totals.unscored,
        "unread_days": totals.unread_days,
        "at_least": totals.at_least,
    }


def _question(doubt: Doubt) -> Document:
    return {"day": doubt.day, "recordings": [doubt.one, doubt.other], "why": doubt.why}


def _decision(override: Override) -> Document:
    return {"recordings": [override.one, override.other], "same_session": override.same_session}


def _tracked(tracked: Tracked) -> Document:
    moments = {name: getattr(tracked, name) for name in ("opened_at", "worsened_at", "cleared_at", "lapsed_at")}
    return finding_document(tracked.finding) | moments


def _figure(value: float | None) -> float | None:
    if value is None:
        return None
    rounded = round(value, 2)
    return int(rounded) if rounded == int(rounded) else rounded
