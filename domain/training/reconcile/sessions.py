"""Recordings in, sessions out: each physical effort is counted once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from operator import attrgetter

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.reconcile import rules
from stridewatch.domain.training.reconcile.grouping import Group, Grouping
from stridewatch.domain.training.reconcile.trace import Trace
from stridewatch.domain.training.recording import Recording
from stridewatch.domain.training.session import Session


@dataclass(frozen=True, slots=True)
class Override:
    """The athlete's word on two recordings, which beats every rule."""

    one: str
    other: str
    same_session: bool


@dataclass(frozen=True, slots=True)
class Doubt:
    """Two sessions that may be one. Both count until the athlete says."""

    day: date
    one: str
    other: str
    why: str


@dataclass(frozen=True, slots=True)
class Reconciled:
    sessions: tuple[Session, ...]  # by start
    doubts: tuple[Doubt, ...]

    def during(self, days: Days) -> "Reconciled":
        return Reconciled(
            tuple(session for session in self.sessions if session.day in days),
            tuple(doubt for doubt in self.doubts if doubt.day in days),
        )


def reconcile(recordings: Iterable[Recording], overrides: Sequence[Override] = ()) -> Reconciled:
    grouping = Grouping(_distinct(recordings), [(o.one, o.other) for o in overrides if not o.same_session])
    for override in sorted(overrides, key=attrgetter("one", "other")):
        if override.same_session and override.one in grouping and override.other in grouping:
            grouping.join(override.one, override.other, "you merged them")
    for rule in rules.IN_ORDER:
        rule(grouping)

    sessions = (_session(grouping.group(lead.ref)) for lead in grouping.leads())
    doubts = (Doubt(a.recording.day, a.ref, b.ref, why) for a, b, why in grouping.unsettled_doubts())
    return Reconciled(
        tuple(sorted(sessions, key=attrgetter("start_local"))),
        tuple(sorted(doubts, key=attrgetter("day", "one", "other"))),
    )


def _distinct(recordings: Iterable[Recording]) -> Iterable[Trace]:
    traces: dict[str, Trace] = {}
    for trace in map(Trace.of, recordings):
        if trace.ref not in traces or trace.completeness > traces[trace.ref].completeness:
            traces[trace.ref] = trace
    return traces.values()


def _session(group: Group) -> Session:
    members = sorted(group.members, key=attrgetter("completeness"), reverse=True)
    copies = [member.recording for member in members]
    fullest = copies[0]
    best_clock = next((m.recording for m in members if _has_true_start(m)), fullest) if copies[1:] else fullest
    distance_m = moving_s = climb_m = load = paired_event_id = None
    is_race = from_garmin = False
    for copy in copies:
        # Each figure is the first that is known. Copies are never summed or averaged.
        distance_m = copy.distance_m if distance_m is None else distance_m
        moving_s = copy.moving_s if moving_s is None else moving_s
        climb_m = copy.climb_m if climb_m is None else climb_m
        load = copy.load if load is None else load
        paired_event_id = paired_event_id or copy.paired_event_id
        is_race, from_garmin = is_race or copy.is_race, from_garmin or "garmin" in copy.origin.lower()
    return Session(
        start_local=best_clock.start_local,
        sport=fullest.sport,
        name=fullest.name,
        distance_m=distance_m,
        moving_s=moving_s,
        climb_m=climb_m,
        load=load,
        recordings=tuple([member.ref for member in members]),
        reasons=tuple(dict.fromkeys(group.reasons)),
        flaws=group.lead.flaws,
        unread=fullest.unread,
        is_race=is_race,
        paired_event_id=paired_event_id or None,
        elapsed_s=fullest.elapsed_s,
        from_garmin=from_garmin,
    )


def _has_true_start(trace: Trace) -> bool:
    return trace.timed and not trace.left_running and not trace.recording.typed_in
