"""This rule says how to resume after missed weeks. Nothing is ever caught up."""

from collections.abc import Iterator, Sequence
from statistics import mean

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import capitalised, count
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.limits import FREE_RISE_M, allowed_after
from stridewatch.domain.plan.week import Interruption, Plan, Week

# Both figures are coaching conventions.
GO_BACK_WEEKS = 2  # after more than one missed week, training resumes this far before the last full one
REBUILD_FROM_WEEKS = 4  # after so many, it starts again from the mean of what was run in them


def missed_week(plan: Plan) -> Iterator[Breach]:
    missed: list[Week] = []
    for index, week in enumerate(plan.weeks):
        if week.missed:
            missed.append(week)
            continue
        if missed and week.runs:
            before_the_gap = plan.weeks[: index - len(missed)]
            trained = [earlier for earlier in before_the_gap if earlier.training_m and not earlier.is_race_week]
            completed = [earlier for earlier in trained if earlier.interruption is not Interruption.AWAY] or trained
            if completed or len(missed) >= REBUILD_FROM_WEEKS:
                yield _restart(plan, week, completed, missed)
        missed = []


def _restart(plan: Plan, week: Week, completed: Sequence[Week], missed: Sequence[Week]) -> Breach:
    resume_m, how = _where_to_resume(plan, completed, missed)
    is_too_much = week.training_m > resume_m + FREE_RISE_M
    figures = plan.units.series(lost.training_m for lost in missed)
    return Breach(
        code="missed_week",
        severity=Severity.WARN if is_too_much else Severity.INFO,
        week=week,
        headline=f"restart near {plan.units.rounded(resume_m)}",
        detail=f"{capitalised(week.name)} has {week.volume(plan.units)}, after {count(len(missed), 'week')} with under "
        f"half of the planned or usual distance ({figures}).",
        advice=f"{how}, about {plan.units.rounded(resume_m)} at most, and do not catch up.",
        basis=tuple(missed),
        allowed_m=resume_m,
    )


def _where_to_resume(plan: Plan, completed: Sequence[Week], missed: Sequence[Week]) -> tuple[float, str]:
    """Returns the weekly distance to resume at, and the words for it."""
    if len(missed) >= REBUILD_FROM_WEEKS:
        recent_m = mean(week.training_m for week in missed[-REBUILD_FROM_WEEKS:])
        return allowed_after(recent_m, plan.level), "Rebuild from what you ran"
    last = completed[-1]
    if len(missed) == 1:
        return last.training_m, "Repeat your last full week"
    earlier = completed[max(0, len(completed) - 1 - GO_BACK_WEEKS)]
    return min(earlier.training_m, last.training_m), "Go back two weeks in your training"
