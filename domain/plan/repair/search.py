"""The smallest change that makes a plan sound. A repair is kept only if the plan checks out better for it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.remedies import REMEDIES
from stridewatch.domain.plan.repair.resize import capped, room_m, trimmed
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.rules.load import long_run_allowed_after
from stridewatch.domain.plan.week import Plan, Run, Week

MOST_ROUNDS = 10
MOST_DETOURS = 3
# When these cannot be met, the time is too short. That is said, and never mended with a steeper ramp.
TOO_LITTLE_TIME = frozenset({"long_run_too_short", "ultra_hours_low"})

Judge = Callable[[Plan], list[Breach]]
Key = tuple[str, int | None]


@dataclass(frozen=True, slots=True)
class Edit:
    week: Week
    before: Run | None
    after: Run | None
    code: str  # the finding that it removes

    @property
    def run(self) -> Run:
        run = self.before or self.after
        assert run
        return run


@dataclass(frozen=True, slots=True)
class Repair:
    plan: Plan
    found: Sequence[Breach]
    left: Sequence[Breach]
    edits: Sequence[Edit]


def repair(plan: Plan, judge: Judge = check, leave: Collection[Key] = ()) -> Repair:
    """`leave` are findings that are some other repair's business."""
    found = judge(plan)
    work = _Work(plan, found, judge, frozenset(leave), len(found))
    work.mend_all()
    for breach in [breach for breach in work.breaches if _is_grave(breach)][:MOST_DETOURS]:
        work = min([work, *work.detours(breach)], key=lambda trial: trial.score(trial.breaches))
    return Repair(work.plan, found, work.breaches, _edits(plan, work.plan, work.causes))


@dataclass(slots=True)
class _Work:
    plan: Plan
    breaches: list[Breach]
    judge: Judge
    leave: frozenset[Key]
    at_first: int
    causes: dict[str, str] = field(default_factory=dict)  # each changed run's first finding
    tried: set[tuple[Key, Week | None]] = field(default_factory=set)

    def mend_all(self) -> None:
        for _ in range(MOST_ROUNDS):
            if not sum(self.mend(code) for code in REMEDIES):
                break

    def detours(self, breach: Breach) -> Iterator["_Work"]:
        """A repair may only move the fault, as when trimming a spike leaves the peak too late. This follows it on."""
        for latest in (b for b in self.breaches if b.key == breach.key and b.key not in self.leave):
            for plan in self._ways(latest):
                trial = replace(self, causes=dict(self.causes), tried=set())
                trial._adopt(breach.code, plan, self.judge(plan))
                trial.mend_all()
                yield trial

    def mend(self, code: str) -> bool:
        # All at once is as good for most plans, and takes one check where one by one takes dozens.
        helped = len(due := self._due(code)) > 1 and self._keep_best(code, [self._all_at_once(due)])
        while due := self._due(code):
            breach = due[0]
            self.tried.add((breach.key, breach.week))
            helped |= self._keep_best(code, self._ways(breach))
        return helped

    def _ways(self, breach: Breach) -> Iterator[Plan]:
        remedy, _ = REMEDIES[breach.code]
        return map(self.plan.with_weeks, remedy(self.plan, breach.week or self.plan.build_up[-1], breach))

    def _due(self, code: str) -> list[Breach]:
        due = (
            b for b in self.breaches if b.code == code and b.key not in self.leave and (b.key, b.week) not in self.tried
        )
        ordered = sorted(due, key=lambda breach: breach.key[1] or 0)
        return [breach for breach in ordered if breach.severity is not Severity.INFO or code == "no_race_session"]

    def _all_at_once(self, due: Sequence[Breach]) -> Plan:
        plan = self.plan
        for breach in due:
            week = plan.week(breach.week.number) if breach.week else plan.build_up[-1]
            plan = plan.with_weeks(next(REMEDIES[breach.code][0](plan, week, breach), ()))
        return plan

    def _keep_best(self, code: str, candidates: Iterable[Plan]) -> bool:
        best_plan, best = self.plan, self.breaches
        for candidate in candidates:
            for plan in self._with_effects_carried_forward(candidate):
                if self.score(breaches := self.judge(plan)) < self.score(best):
                    best_plan, best = plan, breaches
            if len(best) < len(self.breaches) and {b.key for b in best} <= {b.key for b in self.breaches}:
                break  # it removes a finding and adds none
        if best_plan is self.plan:
            return False
        self._adopt(code, best_plan, best)
        return True

    def _adopt(self, code: str, plan: Plan, breaches: list[Breach]) -> None:
        for edit in _edits(self.plan, plan, {}):
            self.causes.setdefault(edit.run.ref, code)
        self.plan, self.breaches = plan, breaches

    def _with_effects_carried_forward(self, candidate: Plan) -> list[Plan]:
        """A smaller week lowers what the next ones may hold."""
        changed = [i for i, week in enumerate(candidate.weeks) if week.runs != self.plan.weeks[i].runs]
        if not changed:
            return []
        gentle = self._carried(candidate, changed, keep_long=False)
        return [gentle] if gentle is candidate else [gentle, self._carried(candidate, changed, keep_long=True)]

    def _carried(self, plan: Plan, changed: list[int], keep_long: bool) -> Plan:
        for index in range(changed[0] + 1, len(plan.weeks)):
            week = old = plan.weeks[index]
            if not week.is_race_week and (best_m := plan.best_long_run_m(index)) is not None:
                is_new = best_m < (self.plan.best_long_run_m(index) or 0)
                if is_new and week.longest_m > long_run_allowed_after(best_m):
                    week = capped(plan, week, long_run_allowed_after(best_m))
            if week.training_m > (most_m := room_m(plan, old)) and most_m < room_m(self.plan, old):
                week = trimmed(plan, week, most_m, keep_long)
            if week is not old:
                plan = plan.with_weeks([week])
        return plan

    def score(self, breaches: Sequence[Breach]) -> tuple[int, ...]:
        """Lower is better."""
        high = [breach for breach in breaches if breach.severity is Severity.HIGH]
        return (
            sum(breach.code == "blocked_day" for breach in breaches),
            sum(map(_is_grave, high)),
            max(0, len(breaches) - self.at_first),
            len(high),
            sum(breach.severity is Severity.WARN for breach in breaches),
            sum(breach.code == "no_race_session" for breach in breaches),
        )


def _is_grave(breach: Breach) -> bool:
    return breach.severity is Severity.HIGH and breach.code not in TOO_LITTLE_TIME


def _edits(before: Plan, after: Plan, causes: dict[str, str]) -> list[Edit]:
    edits = []
    for old, new in zip(before.weeks, after.weeks, strict=True):
        if old is new:
            continue
        was, now = ({run.ref: run for run in week.runs} for week in (old, new))
        changed = (ref for ref in {**was, **now} if was.get(ref) != now.get(ref))
        of_week = (Edit(old, was.get(ref), now.get(ref), causes.get(ref, "")) for ref in changed)
        edits += sorted(of_week, key=lambda edit: edit.run.day)
    return edits
