"""Repairs a fault of the plan that lies beyond the coming weeks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.around_races import BEFORE_A_RACE
from stridewatch.domain.assessment.checks.blocks import Block
from stridewatch.domain.assessment.timeline import days_of
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.search import Edit, repair
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.proposals.rewrite import alterations, with_unwritable_runs_held


def later_repair(assessment: Assessment, subject: str, was_adapted: bool) -> list[Alteration]:
    line = assessment.timeline
    blocks = (replace(block, plan=with_unwritable_runs_held(block.plan, line)) for block in assessment.blocks)
    edits = next(filter(None, (_mended(block, subject) for block in blocks)), ())
    if any(edit.adds_distance and (was_adapted or _is_recovering(edit, assessment)) for edit in edits):
        return []  # what an adaptation, a break or easy days have taken away is not put back
    return alterations(edits, line)


def _is_recovering(edit: Edit, assessment: Assessment) -> bool:
    comeback = assessment.comeback
    easy_days = [respite.days for respite in assessment.respites if respite.code != BEFORE_A_RACE]
    easy_days += [comeback.easy_days] if comeback else []
    is_off_training = assessment.health.is_open or assessment.verdict.stopped
    return bool(is_off_training) or any(days.overlaps(days_of(edit.week)) for days in easy_days)


@lru_cache(maxsize=8)  # most cycles find the plan as the last one did
def _mended(block: Block, subject: str) -> Sequence[Edit]:
    """Returns the edits that help with that subject's findings."""

    def judge(plan: Plan) -> list[Breach]:
        return [breach for breach in block.judge(plan) if breach.severity is not Severity.INFO]

    found = judge(block.plan)
    own = [breach for breach in found if block.subject_of(breach) == subject]
    if not own:
        return ()
    result = repair(block.plan, judge, leave={breach.key for breach in found if breach not in own})
    return result.edits if any(map(result.helps_with, own)) else ()
