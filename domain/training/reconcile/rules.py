"""Each rule looks for one kind of evidence that two recordings are one session.

They run in the order of `IN_ORDER`, with the strongest evidence first. The thresholds are conventions.
"""

from collections import defaultdict
from itertools import product
from operator import attrgetter

from stridewatch.domain.core.days import DAY_S, HOUR_S
from stridewatch.domain.training.reconcile.grouping import Group, Grouping
from stridewatch.domain.training.reconcile.trace import Tolerance, Trace, difference
from stridewatch.domain.training.recording import CSV, EXPORT, INTERVALS, STRAVA, Unread, is_only_stravas
from stridewatch.domain.training.sport import ON_A_BIKE

SAME_START_S = 60
STUB_START_S = 180
HANDOVER_S = 120  # one device is started a little before the other is stopped
ROUND_TRIP_GAP_S = 3 * HOUR_S

WIDEST_ZONE_S = 14 * HOUR_S
ZONE_STEP_S = 1800
CLOCK_SLACK_S = 5

SAME_EFFORT = Tolerance(distance=0.06, time=0.1)
SAME_FILE_AT_TWO_SOURCES = Tolerance(distance=0.005, time=0.02)  # each provider works out its own figures
SAME_FILE_AT_ONE_SOURCE = Tolerance(distance=0.001, time=0.002)
SAME_EFFORT_ON_THE_DAY = Tolerance(distance=0.1, time=0.2)
PARTS_ADD_UP_WITHIN_SHARE = 0.05
CLEAR_MATCH_BELOW_SHARE = 0.02  # the differences in distance and in time, added together


def shared_id(grouping: Grouping) -> None:
    first_with_strava_id: dict[str, str] = {}
    for trace in grouping.traces:
        recording = trace.recording
        strava_id = recording.id if recording.provider == STRAVA else recording.strava_id
        if strava_id:
            first = first_with_strava_id.setdefault(strava_id, trace.ref)
            grouping.join(first, trace.ref, "same Strava id")
        if recording.provider == CSV:
            twin = f"{INTERVALS}:{recording.id}"
            if twin in grouping:
                grouping.join(twin, trace.ref, "same Intervals.icu id")


def overlap(grouping: Grouping) -> None:
    """The fuller recording absorbs what it covers. An absorbed one absorbs nothing, so no chain can form."""
    overlapping = defaultdict(list)
    for full in filter(_is_placed, grouping.leads()):
        for part in grouping.leads_near(full, WIDEST_ZONE_S, full.span_s + WIDEST_ZONE_S):
            if part.completeness < full.completeness and _is_placed(part):
                shared_s = full.overlap_s(part)
                if shared_s > 0:
                    overlapping[full].append((part, shared_s))
    for full in sorted(overlapping, key=attrgetter("completeness"), reverse=True):
        for part, shared_s in overlapping[full]:
            if full.is_lead and part.is_lead:
                _weigh_overlap(grouping, full, part, shared_s)


def _weigh_overlap(grouping: Grouping, full: Trace, part: Trace, shared_s: float) -> None:
    start_together = abs(part.starts_after(full)) <= SAME_START_S
    alike = full.matches(part, SAME_EFFORT)
    if not full.may_be_same_sport(part):
        if start_together and alike:
            grouping.doubt(full, part, "they have the same start and figures, but different sports")
        return
    if full.recording.typed_in and part.recording.typed_in and not alike:
        return  # both may simply have kept the form's default time

    # Past one half, counting the part twice is a larger error than losing the rest of it.
    mostly_covered = shared_s >= part.span_s / 2
    more_than_a_handover = shared_s > HANDOVER_S
    if start_together or mostly_covered or (alike and more_than_a_handover):
        grouping.join(full.ref, part.ref, "they overlap in time")
    elif more_than_a_handover:
        grouping.doubt(full, part, f"they overlap by {shared_s / 60:.0f} min")


def left_running(grouping: Grouping) -> None:
    """A recording that sat idle for long holds one effort, somewhere within it. It swallows only that."""
    for idle in grouping.leads():
        if not (idle.left_running and _is_placed(idle) and idle.is_lead):
            continue
        if any(_shows_when(copy, idle) for copy in grouping.group(idle.ref).members):
            continue
        inside = [other for other in grouping.near(idle, SAME_START_S, 2 * DAY_S) if _lies_within(other, idle)]
        for other in _one_twin(idle, inside) or _all_parts(idle, inside):
            grouping.join(idle.ref, other.ref, "same distance and time, within a recording left running")


def _shows_when(copy: Trace, idle: Trace) -> bool:
    """A copy that was stopped in time already shows when the effort in the idle recording took place."""
    return not copy.left_running and not copy.recording.typed_in and idle.matches(copy, SAME_EFFORT)


def _lies_within(other: Trace, idle: Trace) -> bool:
    latest_start_s = (idle.recording.elapsed_s or 0) - other.span_s + 2 * HANDOVER_S
    return (
        _is_placed(other)
        and other.may_be_same_sport(idle)
        and not other.left_running
        and (other.recording.day - idle.recording.day).days <= 1
        and -SAME_START_S <= other.starts_after(idle) <= latest_start_s
    )


def _one_twin(idle: Trace, inside: list[Trace]) -> list[Trace]:
    twins = [other for other in inside if idle.matches(other, SAME_EFFORT)]
    if not twins:
        return []
    return [min(twins, key=lambda twin: _mismatch(idle, twin))]


def _all_parts(idle: Trace, inside: list[Trace]) -> list[Trace]:
    """Finds one provider's recordings that add up to it: a warm-up, race and cool-down with the phone on throughout."""
    for provider in sorted({other.recording.provider for other in inside}):
        parts = [other for other in inside if other.recording.provider == provider]
        parts_m = sum(part.recording.distance_m or 0 for part in parts)
        apart = difference(idle.recording.distance_m, parts_m)
        if len(parts) > 1 and apart is not None and apart <= PARTS_ADD_UP_WITHIN_SHARE:
            return parts
    return []


def zone_fault(grouping: Grouping) -> None:
    """The same file may be read in two time zones. A commute is never that alike, nor that punctual."""
    for early in filter(_is_measured, grouping.leads()):
        for late in grouping.leads_near(early, 0, WIDEST_ZONE_S + CLOCK_SLACK_S):
            apart_s = late.local_s - early.local_s
            zone_shift_s = ZONE_STEP_S * round(apart_s / ZONE_STEP_S)
            if not zone_shift_s or abs(apart_s - zone_shift_s) > CLOCK_SLACK_S:
                continue
            if not (_is_measured(late) and early.may_be_same_sport(late)):
                continue
            if _are_one_file(grouping.group(early.ref), grouping.group(late.ref)):
                reason = f"same figures, {zone_shift_s / HOUR_S:g} h apart: a time zone fault"
                grouping.join(early.ref, late.ref, reason)


def _are_one_file(one: Group, other: Group) -> bool:
    pairs = product(one.members, other.members)
    from_one_source = [(first, second) for first, second in pairs if first.source == second.source]
    if not from_one_source:
        return one.lead.matches(other.lead, SAME_FILE_AT_TWO_SOURCES)
    for first, second in from_one_source:
        # Starts on the whole minute were set by a person, so their spacing proves nothing.
        set_by_a_person = first.local_s % 60 == 0 and second.local_s % 60 == 0
        # One source reads a file the same way twice, which sets it apart from a loop that is run every four hours.
        if not set_by_a_person and first.matches(second, SAME_FILE_AT_ONE_SOURCE):
            return True
    return False


def same_day(grouping: Grouping) -> None:
    """A typed-in or hidden-time record has no usable start, so it is matched on its figures within its day."""
    for loose in grouping.leads():
        if not (_is_loose(loose) and loose.is_lead):
            continue
        candidates = _alike_on_its_day(grouping, loose)
        if not candidates:
            continue
        closest = min(candidates, key=lambda other: _mismatch(loose, other))
        if _may_be_the_way_back(loose, closest):
            grouping.doubt(closest, loose, "one was typed in, and may be the other leg of a round trip")
        elif len(candidates) == 1 or _mismatch(loose, closest) < CLEAR_MATCH_BELOW_SHARE:
            how = "typed in" if loose.recording.typed_in else "its start time is hidden"
            grouping.join(closest.ref, loose.ref, f"same day and figures; one copy: {how}")
        else:
            grouping.doubt(closest, loose, "one has no usable start and resembles several of that day")


def _alike_on_its_day(grouping: Grouping, loose: Trace) -> list[Trace]:
    return [
        other
        for other in grouping.leads_near(loose, DAY_S, DAY_S)
        if other.recording.day == loose.recording.day
        and other.may_be_same_sport(loose)
        and other.matches(loose, SAME_EFFORT_ON_THE_DAY)
        and not _has_loose_record(grouping.group(other.ref), loose.recording.provider)
    ]


def _may_be_the_way_back(loose: Trace, other: Trace) -> bool:
    """Commuters type in the leg that they forgot to record. A form's default time is on the hour."""
    return (
        loose.family == ON_A_BIKE
        and loose.timed
        and loose.local_s % HOUR_S != 0
        and loose.recording.provider == other.recording.provider
        and abs(loose.local_s - other.local_s) > ROUND_TRIP_GAP_S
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
        if twin := _starting_with(stub, others):
            grouping.join(twin.ref, stub.ref, "an unreadable copy starts with it")
            continue
        for other in others:
            if _is_placed(other) and 0 < stub.local_s - other.local_s < other.span_s - HANDOVER_S:
                grouping.doubt(other, stub, "an unreadable activity starts during the other")


def _starting_with(stub: Trace, others: list[Trace]) -> Trace | None:
    """Finds the recording that starts nearest to the stub. A readable one is preferred to a nearer stub."""

    def apart_s(other: Trace) -> float:
        return abs(stub.local_s - other.local_s)

    close = [other for other in others if apart_s(other) <= STUB_START_S]
    readable = [other for other in close if not other.recording.unread]
    return min(readable or close, key=apart_s, default=None)


def exported_since(grouping: Grouping) -> None:
    """An activity that was erased with Strava's data has left its day and its number. An export brings it back."""
    for mark in grouping.leads():
        recording = mark.recording
        if recording.unread not in (Unread.EXPIRED, Unread.WITHHELD):
            continue
        exported = [other for other in grouping.near(mark, 0, DAY_S - 1) if other.recording.provider == EXPORT]
        that_day = [
            one for one in exported if is_only_stravas(member.ref for member in grouping.group(one.ref).members)
        ]
        number = int(recording.id.rpartition("-")[2])
        if number <= len(that_day):
            grouping.join(that_day[number - 1].ref, mark.ref, "an export holds what was erased")


IN_ORDER = (shared_id, overlap, left_running, zone_fault, same_day, stub_start, exported_since)


def _is_placed(trace: Trace) -> bool:
    """A trace is placed in time if both its start and its length are known."""
    return trace.timed and trace.recording.unread is None


def _is_measured(trace: Trace) -> bool:
    return _is_placed(trace) and not trace.recording.typed_in


def _is_loose(trace: Trace) -> bool:
    """A loose trace has figures, but no start that a device gave it."""
    return trace.recording.unread is None and (trace.recording.typed_in or trace.recording.time_hidden)


def _mismatch(one: Trace, other: Trace) -> float:
    by_distance = difference(one.recording.distance_m, other.recording.distance_m)
    by_time = difference(one.recording.moving_s, other.recording.moving_s)
    return (by_distance or 0) + (by_time or 0)
