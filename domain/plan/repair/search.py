"""Looks for a small change that makes a plan sound. A repair is kept only if the plan checks out better."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.carry import carried_forward
from stridewatch.domain.plan.repair.remedies import REMEDIES, in_working_order
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.rules.race import needs_its_long_runs
from stridewatch.domain.plan.week import Plan, Run, Week

MOST_ROUNDS = 10  # of trying every remedy in turn
MOST_DETOURS = 3  # so many of the grave findings that are left after that get a second try
# When these cannot be met, the time is too short. That is said, and never mended with a steeper ramp.
TOO_LITTLE_TIME = frozenset({"long_run_too_short", "ultra_hours_low"})

Judge = Callable[[Plan], list[Breach]]
Key = tuple[str, int | None]  # a finding's code and week number


@dataclass(frozen=True, slots=True)
class Edit:
    week: Week
    before: Run | None  # None: the run is added
    after: Run | None  # None: the run is dropped
    code: str  # the finding that it removes

    @property
    def run(self) -> Run:
        run = self.before or self.after
        assert run
        return run

    @property
    def adds_distance(self) -> bool:
        return self.after is not None and self.after.distance_m > (self.before.distance_m if self.before else 0)


@dataclass(frozen=True, slots=True)
class Repair:
    plan: Plan
    found: Sequence[Breach]
    left: Sequence[Breach]
    edits: Sequence[Edit]

    def helps_with(self, breach: Breach) -> bool:
        ranks_left = {one.key: one.severity.rank for one in self.left}
        return ranks_left.get(breach.key, Severity.INFO.rank) < breach.severity.rank


def repair(plan: Plan, judge: Judge = check, leave: Collection[Key] = (), may_add: bool = True) -> Repair:
    """`leave` names the findings that are not its business. Without `may_add`, no run gets longer and none is new."""
    found = judge(plan)
    search = _Search(plan, found, judge, frozenset(leave), found_at_first=len(found), may_add=may_add)
    search.mend_all()
    grave = [breach for breach in search.breaches if _is_grave(breach)]
    for breach in grave[:MOST_DETOURS]:
        search = min([search, *search.detours(breach)], key=lambda trial: trial.score(trial.breaches))
    return Repair(
        plan=search.plan, found=found, left=search.breaches, edits=edits_between(plan, search.plan, search.causes)
    )


class _Score(NamedTuple):
    """A score counts a plan's findings. Lower is better, and an earlier field outranks all that follow it."""

    blocked_days: int
    grave: int
    more_than_at_first: int
    high: int
    warnings: int
    missing_races: int


@dataclass(slots=True)
class _Search:
    """The search holds the best plan so far, with its breaches."""

    plan: Plan
    breaches: list[Breach]
    judge: Judge
    leave: frozenset[Key]
    found_at_first: int
    may_add: bool
    causes: dict[str, str] = field(default_factory=dict)  # the code that first changed each run, by the run's `ref`
    tried: set[tuple[Key, Week | None]] = field(default_factory=set)  # a finding is tried again once its week changes

    def mend_all(self) -> None:
        for _ in range(MOST_ROUNDS):
            plan_before = self.plan
            for code in in_working_order(long_run_first=needs_its_long_runs(self.plan)):
                self._mend(code)
            if self.plan is plan_before:
                break

    def detours(self, breach: Breach) -> Iterator["_Search"]:
        """Takes each way to repair the breach even if it is no better, and mend the plan from there.

        A repair may only move the fault, as when trimming a spike leaves the peak too late.
        """
        if breach.key in self.leave:
            return
        still_standing = [current for current in self.breaches if current.key == breach.key]
        for current in still_standing:
            for plan in self._ways(current):
                trial = replace(self, causes=dict(self.causes), tried=set())
                trial._adopt(breach.code, plan, self.judge(plan))
                trial.mend_all()
                yield trial

    def score(self, breaches: Sequence[Breach]) -> _Score:
        codes = [breach.code for breach in breaches]
        severities = [breach.severity for breach in breaches]
        return _Score(
            blocked_days=codes.count("blocked_day") + codes.count("over_time_limit"),
            grave=sum(1 for breach in breaches if _is_grave(breach)),
            more_than_at_first=max(0, len(breaches) - self.found_at_first),
            high=severities.count(Severity.HIGH),
            warnings=severities.count(Severity.WARN),
            missing_races=codes.count("no_race_session"),
        )

    def _mend(self, code: str) -> None:
        due = self._due(code)
        if len(due) > 1:
            # All at once is as good for most plans, and takes one check where one by one takes dozens.
            self._keep_best(code, [self._all_at_once(due)])
        while due := self._due(code):
            breach = due[0]
            self.tried.add((breach.key, breach.week))
            self._keep_best(code, self._ways(breach))

    def _due(self, code: str) -> list[Breach]:
        due = [breach for breach in self.breaches if breach.code == code and self._is_worth_a_try(breach)]
        return sorted(due, key=lambda breach: breach.week.number if breach.week else 0)

    def _is_worth_a_try(self, breach: Breach) -> bool:
        if breach.severity is Severity.INFO and breach.code != "no_race_session":
            return False
        return breach.key not in self.leave and (breach.key, breach.week) not in self.tried

    def _ways(self, breach: Breach) -> Iterator[Plan]:
        week = breach.week or self.plan.build_up[-1]
        return map(self.plan.with_weeks, self._allowed_ways(self.plan, week, breach))

    def _allowed_ways(self, plan: Plan, week: Week, breach: Breach) -> Iterator[list[Week]]:
        ways = REMEDIES[breach.code].ways(plan, week, breach)
        return (weeks for weeks in ways if self.may_add or not any(_adds(plan.week(new.number), new) for new in weeks))

    def _all_at_once(self, due: Sequence[Breach]) -> Plan:
        """Repairs each breach in its first way, without checking in between."""
        plan = self.plan
        for breach in due:
            week = plan.week(breach.week.number) if breach.week else plan.build_up[-1]
            plan = plan.with_weeks(next(self._allowed_ways(plan, week, breach), []))
        return plan

    def _keep_best(self, code: str, candidates: Iterable[Plan]) -> None:
        best_plan = self.plan
        best_breaches = self.breaches
        best_score = self.score(self.breaches)
        for candidate in candidates:
            for plan in carried_forward(self.plan, candidate):
                breaches = self.judge(plan)
                score = self.score(breaches)
                if score < best_score:
                    best_plan = plan
                    best_breaches = breaches
                    best_score = score
            if _removes_some_and_adds_none(self.breaches, best_breaches):
                break
        if best_plan is not self.plan:
            self._adopt(code, best_plan, best_breaches)

    def _adopt(self, code: str, plan: Plan, breaches: list[Breach]) -> None:
        for edit in edits_between(self.plan, plan, causes={}):
            self.causes.setdefault(edit.run.ref, code)
        self.plan = plan
        self.breaches = breaches


def _adds(old: Week, new: Week) -> bool:
    return any(edit.adds_distance for edit in _edits_of_a_week(old, new, causes={}))


def _is_grave(breach: Breach) -> bool:
    return breach.severity is Severity.HIGH and breach.code not in TOO_LITTLE_TIME


def _removes_some_and_adds_none(before: Sequence[Breach], after: Sequence[Breach]) -> bool:
    if len(after) >= len(before):
        return False
    return {breach.key for breach in after} <= {breach.key for breach in before}


def edits_between(before: Plan, after: Plan, causes: dict[str, str]) -> list[Edit]:
    edits = []
    for old_week, new_week in zip(before.weeks, after.weeks, strict=True):
        if old_week is not new_week:
            edits += _edits_of_a_week(old_week, new_week, causes)
    return edits


def _edits_of_a_week(old_week: Week, new_week: Week, causes: dict[str, str]) -> list[Edit]:
    old_runs = {run.ref: run for run in old_week.runs}
    new_runs = {run.ref: run for run in new_week.runs}
    edits = [
        Edit(week=old_week, before=old_runs.get(ref), after=new_runs.get(ref), code=causes.get(ref, ""))
        for ref in old_runs | new_runs
        if old_runs.get(ref) != new_runs.get(ref)
    ]
    return sorted(edits, key=lambda edit: edit.run.day)
