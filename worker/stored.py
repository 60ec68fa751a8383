"""Assessing from the store alone, with no request."""

from datetime import date, datetime

from stridewatch.domain.assessment.assess import Assessment, assess
from stridewatch.domain.training.evidence import Evidence
from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.worker.job import Job
from stridewatch.worker.pull import stored_evidence


def evidence_at(job: Job, now: datetime, since: date = date.max) -> Evidence:
    read = {feed: source for feed, source in job.store.sources().items() if feed.is_from_intervals}
    return stored_evidence(job, now, read, since)


def assessment_at(job: Job, now: datetime, evidence: Evidence) -> Assessment:
    reconciled, before = reconcile(evidence.recordings, job.store.overrides()), job.store.checkpoint()
    memory = job.store.memos.memory()
    return assess(
        job.athlete,
        job.athlete.day_at(now),
        reconciled,
        evidence,
        memory,
        health_before=before.health if before else None,
    )
