from stridewatch.domain.plan.written import Line, Runner, WrittenPlan, as_plan
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind

KINDS = {"h": Kind.HARD, "l": Kind.LONG, "r": Kind.RACE}


def plan_of(*weeks, **runner):
    """Each week is seven cells such as "8", "h10" (hard), "l20" (long), "r21.1" (race) or "-"."""
    lines = [
        Line(number, day, KINDS.get(cell[0], Kind.EASY), Amount(1000 * float(cell.lstrip("hlr"))))
        for number, week in enumerate(weeks, 1)
        for day, cell in enumerate(week.split())
        if cell != "-"
    ]
    return as_plan(WrittenPlan(lines), Runner(**runner))
