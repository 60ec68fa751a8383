"""The one way from the store to a verdict. The cycle takes it after its pull, and every query takes it as it is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.ability.portrait import Portrait, portrayed_days
from stridewatch.domain.assessment.assess import Assessment, assess
from stridewatch.domain.assessment.deferral import FOLLOWS_ON_FOR
from stridewatch.domain.checkpoint import Checkpoint, with_latest_memory
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.memory.memo import Memory
from stridewatch.domain.proposals.proposal import Alteration, ProposalState, as_if_made, follow_ons_of
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.evidence import YEAR, Evidence, earlier_days, recent_days, started_by
from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.storage.store import Store
from stridewatch.worker.sync.portrait import current_portrait


def stored_evidence(store: Store, athlete: Athlete, now: datetime, since: date = date.max) -> Evidence:
    """Reads the recent weeks, or back to `since`, with the state of each source in use."""
    today = athlete.day_at(now)
    days = Days(min(since, recent_days(athlete, today).first), today)
    # A copy can lie on the day before or after its twin.
    recordings = store.pulled.recordings(days.padded(1))
    sources = store.sources()
    return Evidence(
        recordings=started_by(recordings, now, athlete),
        wellness=store.pulled.wellness(days),
        events=store.pulled.events(Days(days.first, today + YEAR)),
        sources={feed: source for feed, source in sources.items() if source.is_in_use},
        switched_off=[source for source in sources.values() if source.is_switched_off],
    )


def recent_memory(store: Store, athlete: Athlete, now: datetime) -> Memory:
    return store.memos.memory(since=recent_days(athlete, athlete.day_at(now)).first - WEEK)


def assess_evidence(
    store: Store,
    athlete: Athlete,
    now: datetime,
    evidence: Evidence,
    portrait: Portrait,
    memory: Memory,
    before: Checkpoint | None,
) -> Assessment:
    overrides = store.overrides()
    reconciled = reconcile(evidence.recordings, overrides)
    earlier_recordings = store.pulled.recordings(earlier_days(athlete, athlete.day_at(now)).padded(1))
    earlier = reconcile(earlier_recordings, overrides).sessions
    lately = store.proposals.current(since=athlete.day_at(now) - FOLLOWS_ON_FOR)
    applied = [proposal for proposal in lately if proposal.state is ProposalState.VERIFIED]
    follow_ons = follow_ons_of(applied)
    findings, health = (before.findings_not_answered_by(applied, athlete), before.health) if before else ((), None)
    return assess(athlete, now, reconciled, earlier, evidence, portrait, memory, findings, health, follow_ons)


def assess_stored(store: Store, athlete: Athlete, now: datetime) -> Assessment:
    """Gives what a cycle would conclude now if its pull brought nothing new. It makes no request."""
    return foresight(store, athlete, now)(())


def foresight(store: Store, athlete: Athlete, now: datetime) -> Callable[[Sequence[Alteration]], Assessment]:
    """Reads the store once. The result assesses the calendar as any changes would leave it."""
    evidence = stored_evidence(store, athlete, now)
    memory = recent_memory(store, athlete, now)
    portrait = current_portrait(store, athlete, now, evidence)
    before = store.checkpoint()

    def foresee(changes: Sequence[Alteration]) -> Assessment:
        changed = replace(evidence, events=as_if_made(changes, evidence.events)) if changes else evidence
        return assess_evidence(store, athlete, now, changed, portrait, memory, before)

    return foresee


def day_of_the_last_run(store: Store, assessment: Assessment) -> date | None:
    """Looks beyond the assessment's weeks only for a runner who has no run in them."""
    if assessment.timeline.portrait.first_run is None:
        return None
    history = assessment.history
    days = portrayed_days(history.today)
    if not history.runs(days):
        history = replace(history, sessions=reconcile(store.pulled.recordings(days), store.overrides()).sessions)
    # An activity that could not be read may have been a later run.
    return max((run.day for run in (*history.runs(days), *history.unread_runs(days))), default=None)


def update_checkpoint(store: Store, athlete: Athlete, now: datetime) -> None:
    """Lets `status` and the roster show what was just told. The caller holds the lock."""
    if before := store.checkpoint():
        # Judged as of that cycle, so that only the memory has changed and old data lifts nothing.
        assessment = assess_stored(store, athlete, before.saved_at)
        store.save_checkpoint(with_latest_memory(before, assessment, now))
