"""Turns recordings into sessions, so that each physical effort is counted once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from operator import attrgetter

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.reconcile import rules
from stridewatch.domain.training.reconcile.grouping import Group, Grouping
from stridewatch.domain.training.reconcile.trace import Trace, difference
from stridewatch.domain.training.recording import Lap, Recording
from stridewatch.domain.training.session import Session
from stridewatch.domain.training.signals import merged

STALE_WITHIN_SHARE = 0.05  # two copies of one file differ by less than this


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
    kept_apart = [(override.one, override.other) for override in overrides if not override.same_session]
    grouping = Grouping(_distinct(recordings), kept_apart)
    for override in sorted(overrides, key=attrgetter("one", "other")):
        if override.same_session and override.one in grouping and override.other in grouping:
            grouping.join(override.one, override.other, "you merged them")
    for rule in rules.IN_ORDER:
        rule(grouping)

    sessions = (_session(grouping.group(lead.ref)) for lead in grouping.leads())
    doubts = (
        Doubt(day=one.recording.day, one=one.ref, other=other.ref, why=why)
        for one, other, why in grouping.unsettled_doubts()
    )
    return Reconciled(
        sessions=tuple(sorted(sessions, key=attrgetter("start_local"))),
        doubts=tuple(sorted(doubts, key=attrgetter("day", "one", "other"))),
    )


def _distinct(recordings: Iterable[Recording]) -> Iterable[Trace]:
    """Returns a trace of each recording. Of one that is given twice, the more complete version counts."""
    traces: dict[str, Trace] = {}
    for trace in map(Trace.of, recordings):
        if trace.ref not in traces or trace.completeness > traces[trace.ref].completeness:
            traces[trace.ref] = trace
    return traces.values()


def _session(group: Group) -> Session:
    """Takes each figure from the most complete copy that has it. Copies are never summed or averaged."""
    members = sorted(group.members, key=attrgetter("completeness"), reverse=True)
    if len(members) > 1:
        members = _with_a_correction_first(members)
    fullest = members[0].recording
    distance_m = moving_s = climb_m = load = heart_rate = paired_event_id = None
    laps: tuple[Lap, ...] = ()
    is_race = from_garmin = False
    # This runs for every session, and one pass is faster than a search for each figure.
    for member in members:
        copy = member.recording
        if distance_m is None:
            distance_m = copy.distance_m
        if moving_s is None:
            moving_s = copy.moving_s
        if climb_m is None:
            climb_m = copy.climb_m
        if load is None:
            load = copy.load
        if heart_rate is None:
            heart_rate = copy.heart_rate
        if not laps:
            laps = copy.laps
        if not paired_event_id:
            paired_event_id = copy.paired_event_id
        if copy.is_race:
            is_race = True
        if "garmin" in copy.origin.lower():
            from_garmin = True
    return Session(
        start_local=_true_start(members),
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
        heart_rate=heart_rate,
        laps=laps,
        signals=merged([member.recording.signals for member in members]),
        typed_in=fullest.typed_in,
    )


def _with_a_correction_first(members: list[Trace]) -> list[Trace]:
    """A copy that was corrected goes before one that still has the old figure, although it may now be the shorter."""
    fullest = members[0].recording
    if fullest.corrected_from_m or fullest.corrected_from_s:
        return members
    for member in members[1:]:
        copy = member.recording
        gaps = (
            difference(copy.corrected_from_m, fullest.distance_m),
            difference(copy.corrected_from_s, fullest.moving_s),
        )
        if any(gap is not None and gap <= STALE_WITHIN_SHARE for gap in gaps):
            return [member, *(other for other in members if other is not member)]
    return members


def _true_start(members: list[Trace]) -> datetime:
    """Returns the start of the first copy whose clock can be trusted, or else that of the first copy."""
    for member in members:
        if member.timed and not member.left_running and not member.recording.typed_in:
            return member.recording.start_local
    return members[0].recording.start_local
