"""A grouping is the working state of a reconcile: it holds which recordings are known to be one session so far."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from operator import attrgetter

from stridewatch.domain.training.reconcile.trace import Trace


@dataclass(slots=True, eq=False)
class Group:
    lead: Trace  # the most complete member, which stands for the group in later rules
    members: list[Trace]
    reasons: list[str] = field(default_factory=list)


class Grouping:
    def __init__(self, traces: Iterable[Trace], kept_apart: Iterable[tuple[str, str]]) -> None:
        self.traces = sorted(traces, key=attrgetter("local_s", "ref"))
        self._starts = [trace.local_s for trace in self.traces]
        self._groups = {trace.ref: Group(trace, [trace]) for trace in self.traces}
        self._kept_apart = {frozenset(pair) for pair in kept_apart}
        self._doubts: list[tuple[Trace, Trace, str]] = []

    def __contains__(self, ref: str) -> bool:
        return ref in self._groups

    def group(self, ref: str) -> Group:
        return self._groups[ref]

    def leads(self) -> list[Trace]:
        return [trace for trace in self.traces if trace.is_lead]

    def near(self, trace: Trace, before_s: float, after_s: float) -> list[Trace]:
        """Returns the other recordings that start in that stretch around this one, by the wall clock."""
        first = bisect_left(self._starts, trace.local_s - before_s)
        last = bisect_right(self._starts, trace.local_s + after_s)
        return [other for other in self.traces[first:last] if other is not trace]

    def leads_near(self, trace: Trace, before_s: float, after_s: float) -> list[Trace]:
        return [other for other in self.near(trace, before_s, after_s) if other.is_lead]

    def join(self, one: str, other: str, reason: str) -> None:
        """Makes one group of the groups of those two recordings, unless the athlete has split them."""
        kept = self._groups[one]
        absorbed = self._groups[other]
        if not self._may_join(kept, absorbed):
            return
        kept.members += absorbed.members
        kept.reasons += [*absorbed.reasons, reason]
        if absorbed.lead.completeness > kept.lead.completeness:
            kept.lead.is_lead = False
            kept.lead = absorbed.lead
        else:
            absorbed.lead.is_lead = False
        for member in absorbed.members:
            self._groups[member.ref] = kept

    def doubt(self, one: Trace, other: Trace, why: str) -> None:
        self._doubts.append((one, other, why))

    def unsettled_doubts(self) -> list[tuple[Trace, Trace, str]]:
        """Returns one doubt for each pair of groups that no rule joined and the athlete has not split."""
        unsettled = {}
        for one, other, why in self._doubts:
            groups = self._groups[one.ref], self._groups[other.ref]
            if self._may_join(*groups):
                unsettled[frozenset(groups)] = (one, other, why)
        return list(unsettled.values())

    def _may_join(self, one: Group, other: Group) -> bool:
        if one is other:
            return False
        if not self._kept_apart:
            return True
        pairs = (frozenset((first.ref, second.ref)) for first, second in product(one.members, other.members))
        return self._kept_apart.isdisjoint(pairs)
