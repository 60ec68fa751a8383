"""How to resume after missed weeks. Nothing is ever caught up."""

from collections.abc import Iterator, Sequence
from statistics import mean

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import capital, count
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.load import FREE_RISE_M, allowed_after
from stridewatch.domain.plan.week import Plan, Week

REBUILD_FROM_WEEKS = 4


def missed_week(plan: Plan) -> Iterator[Breach]:
    missed: list[Week] = []
    for index, week in enumerate(plan.weeks):
        if week.missed:
            missed.append(week)
            continue
        completed = [earlier for earlier in plan.weeks[: index - len(missed)] if earlier.runs] if missed else []
        if missed and week.runs and (completed or len(missed) >= REBUILD_FROM_WEEKS):
            resume_m, how = _resume(completed, missed, plan)
            too_much = week.training_m > resume_m + FREE_RISE_M
            yield Breach(
                "missed_week",
                Severity.WARN if too_much else Severity.INFO,
                week,
                f"restart near {plan.units.rounded(resume_m)}",
                f"{capital(week.name)} has {week.volume(plan.units)}, after {count(len(missed), 'week')} with under "
                f"half of the plan ({plan.units.series(lost.training_m for lost in missed)}).",
                f"{how}, about {plan.units.rounded(resume_m)} at most, and do not catch up.",
                tuple(missed),
                resume_m,
            )
        missed = []


def _resume(completed: Sequence[Week], missed: Sequence[Week], plan: Plan) -> tuple[float, str]:
    if len(missed) >= REBUILD_FROM_WEEKS:
        return allowed_after(mean(week.training_m for week in missed[-4:]), plan.level), "Rebuild from what you ran"
    if len(missed) == 1:
        return completed[-1].training_m, "Repeat your last full week"
    return min(completed[-3:][0].training_m, completed[-1].training_m), "Go back two weeks in your training"
