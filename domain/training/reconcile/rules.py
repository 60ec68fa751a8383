"""The evidence that two recordings are one session, strongest first. The thresholds are conventions."""

from collections import defaultdict
from operator import attrgetter

from stridewatch.domain.training.reconcile.grouping import Group, Grouping
from stridewatch.domain.training.reconcile.trace import Trace, difference
from stridewatch.domain.training.recording import CSV, HOUR_S, INTERVALS, STRAVA
from stridewatch.domain.training.sport import ON_A_BIKE

DAY_S = 24 * HOUR_S
WIDEST_ZONE_S = 14 * HOUR_S
SAME_START_S = 60
STUB_START_S = 180
HANDOVER_S = 120  # one device is started a little before the other is stopped
CLOCK_SLACK_S = 5


def shared_id(grouping: Grouping) -> None:
    first_with: dict[str, str] = {}
    for trace in grouping.traces:
        recording = trace.recording
        if strava_id := recording.id if recording.provider == STRAVA else recording.strava_id:
            grouping.join(first_with.setdefault(strava_id, trace.ref), trace.ref, "same Strava id")
        if recording.provider == CSV and (twin := f"{INTERVALS}:{recording.id}") in grouping:
            grouping.join(twin, trace.ref, "same Intervals.icu id")


def overlap(grouping: Grouping) -> None:
    """The fuller recording absorbs what it covers. An absorbed one absorbs nothing, so no chain can form."""
    overlapping = defaultdict(list)
    for full in filter(_placed, grouping.leads()):
        for part in grouping.leads_near(full, WIDEST_ZONE_S, full.span_s + WIDEST_ZONE_S):
            if part.completeness < full.completeness and _placed(part) and (shared_s := full.overlap_s(part)) > 0:
                overlapping[full].append((part, shared_s))
    for full in sorted(overlapping, key=attrgetter("completeness"), reverse=True):
        for part, shared_s in overlapping[full]:
            if full.is_lead and part.is_lead:
                _weigh_overlap(grouping, full, part, shared_s)


def _weigh_overlap(grouping: Grouping, full: Trace, part: Trace, shared_s: float) -> None:
    together = abs(part.starts_after(full)) <= SAME_START_S
    alike = _same_effort(full, part)
    if not full.goes_with(part):
        if together and alike:
            grouping.doubt(full, part, "they have the same start and figures, but different sports")
    elif full.recording.typed_in and part.recording.typed_in and not alike:
        return  # both may simply have kept the form's default time
    # Past one half, counting the part twice is a larger error than losing the rest of it.
    elif together or shared_s >= part.span_s / 2 or (alike and shared_s > HANDOVER_S):
        grouping.join(full.ref, part.ref, "they overlap in time")
    elif shared_s > HANDOVER_S:
        grouping.doubt(full, part, f"they overlap by {shared_s / 60:.0f} min")


def left_running(grouping: Grouping) -> None:
    """A recording that sat idle for long holds one effort, somewhere within it. It swallows only that."""
    for idle in grouping.leads():
        if not (idle.left_running and _placed(idle) and idle.is_lead):
            continue
        members = grouping.group(idle.ref).members
        if any(not copy.left_running and not copy.recording.typed_in and _same_effort(idle, copy) for copy in members):
            continue  # a copy already shows when the effort took place
        inside = [other for other in grouping.near(idle, SAME_START_S, 2 * DAY_S) if _lies_within(other, idle)]
        for other in _one_twin(idle, inside) or _all_parts(idle, inside):
            grouping.join(idle.ref, other.ref, "same distance and time, within a recording left running")


def _lies_within(other: Trace, idle: Trace) -> bool:
    offset_s = other.starts_after(idle)
    return (
        _placed(other)
        and other.goes_with(idle)
        and not other.left_running
        and (other.recording.day - idle.recording.day).days <= 1
        and -SAME_START_S <= offset_s <= (idle.recording.elapsed_s or 0) - other.span_s + 2 * HANDOVER_S
    )


def _one_twin(idle: Trace, inside: list[Trace]) -> list[Trace]:
    twins = [other for other in inside if _same_effort(idle, other)]
    return [min(twins, key=lambda twin: _mismatch(idle, twin))] if twins else []


def _all_parts(idle: Trace, inside: list[Trace]) -> list[Trace]:
    """One provider's recordings that add up to it: a warm-up, race and cool-down with the phone on throughout."""
    for provider in sorted({other.recording.provider for other in inside}):
        parts = [other for other in inside if other.recording.provider == provider]
        apart = difference(idle.recording.distance_m, sum(part.recording.distance_m or 0 for part in parts))
        if len(parts) > 1 and apart is not None and apart <= 0.05:
            return parts
    return []


def zone_fault(grouping: Grouping) -> None:
    """The same file read in two time zones. A commute is never that alike, nor that punctual."""
    for early in grouping.leads():
        if not _measured(early):
            continue
        for late in grouping.leads_near(early, 0, WIDEST_ZONE_S + CLOCK_SLACK_S):
            half_hours = round((late.local_s - early.local_s) / 1800)
            if not half_hours or abs(late.local_s - early.local_s - 1800 * half_hours) > CLOCK_SLACK_S:
                continue
            if (
                _measured(late)
                and early.goes_with(late)
                and _one_file(grouping.group(early.ref), grouping.group(late.ref))
            ):
                grouping.join(early.ref, late.ref, f"same figures, {half_hours / 2:g} h apart: a time zone fault")


def _one_file(one: Group, other: Group) -> bool:
    from_one_source = [(a, b) for a in one.members for b in other.members if a.source == b.source]
    if not from_one_source:
        return one.lead.matches(other.lead, distance=0.005, time=0.02)  # each provider works out its own figures
    # One source reads a file the same way twice, which sets it apart from a loop that is run every four hours.
    # Starts on the whole minute were set by a person, so their spacing proves nothing.
    return any(
        a.matches(b, distance=0.001, time=0.002) and (a.local_s % 60 or b.local_s % 60) for a, b in from_one_source
    )


def same_day(grouping: Grouping) -> None:
    """A typed-in or hidden-time record has no usable start, so it is matched on its figures within its day."""
    for loose in grouping.leads():
        if not (_is_loose(loose) and loose.is_lead):
            continue
        candidates = [
            other
            for other in grouping.leads_near(loose, DAY_S, DAY_S)
            if other.recording.day == loose.recording.day
            and other.goes_with(loose)
            and other.matches(loose, distance=0.1, time=0.2)
            and not _has_loose_record(grouping.group(other.ref), loose.recording.provider)
        ]
        candidates.sort(key=lambda other: _mismatch(loose, other))
        if candidates and _may_be_the_way_back(loose, candidates[0]):
            grouping.doubt(candidates[0], loose, "one was typed in, and may be the other leg of a round trip")
        elif len(candidates) == 1 or (candidates and _mismatch(loose, candidates[0]) < 0.02):
            how = "typed in" if loose.recording.typed_in else "its start time is hidden"
            grouping.join(candidates[0].ref, loose.ref, f"same day and figures; one copy: {how}")
        elif candidates:
            grouping.doubt(candidates[0], loose, "one has no usable start and resembles several of that day")


def _may_be_the_way_back(loose: Trace, other: Trace) -> bool:
    """Commuters type in the leg that they forgot to record. A form's default time is on the hour."""
    return (
        loose.family == ON_A_BIKE
        and loose.timed
        and loose.local_s % HOUR_S != 0
        and loose.recording.provider == other.recording.provider
        and abs(loose.local_s - other.local_s) > 3 * HOUR_S
    )


def _has_loose_record(group: Group, provider: str) -> bool:
    """Two such records at one provider are two sessions: nobody types a run in twice."""
    return any(_is_loose(member) and member.recording.provider == provider for member in group.members)


def stub_start(grouping: Grouping) -> None:
    """All that is known of a stub is its start, so it joins only what starts with it."""
    for stub in grouping.leads():
        if not (stub.recording.unread and stub.timed and stub.is_lead):
            continue
        others = [other for other in grouping.near(stub, DAY_S, STUB_START_S) if other.timed]
        nearest = min(
            (other for other in others if abs(stub.local_s - other.local_s) <= STUB_START_S),
            key=lambda other: (bool(other.recording.unread), abs(stub.local_s - other.local_s)),
            default=None,
        )
        if nearest:
            grouping.join(nearest.ref, stub.ref, "an unreadable copy starts with it")
            continue
        for other in others:
            if _placed(other) and 0 < stub.local_s - other.local_s < other.span_s - HANDOVER_S:
                grouping.doubt(other, stub, "an unreadable activity starts during the other")


IN_ORDER = (shared_id, overlap, left_running, zone_fault, same_day, stub_start)


def _placed(trace: Trace) -> bool:
    return trace.timed and trace.recording.unread is None


def _measured(trace: Trace) -> bool:
    return _placed(trace) and not trace.recording.typed_in


def _is_loose(trace: Trace) -> bool:
    return trace.recording.unread is None and (trace.recording.typed_in or trace.recording.time_hidden)


def _same_effort(one: Trace, other: Trace) -> bool:
    return one.matches(other, distance=0.06, time=0.1)


def _mismatch(one: Trace, other: Trace) -> float:
    a, b = one.recording, other.recording
    return (difference(a.distance_m, b.distance_m) or 0) + (difference(a.moving_s, b.moving_s) or 0)
