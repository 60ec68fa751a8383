"""Re-plans the coming weeks as one option. Later weeks are looked at again when they come near."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.blocks import Block
from stridewatch.domain.assessment.checks.paces import PACES_MOVED
from stridewatch.domain.assessment.checks.spike import SPIKE_BROUGHT_TO, session_spikes
from stridewatch.domain.assessment.deferral import OF_GROWTH
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.finding import Finding, Severity, plan_subject, race_subject
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.carry import carried_forward
from stridewatch.domain.plan.repair.search import Edit, Key, edits_between, repair
from stridewatch.domain.plan.rules.weight import Weight, weight_of
from stridewatch.domain.plan.week import Plan, Week
from stridewatch.domain.proposals.easing import eased
from stridewatch.domain.proposals.new_paces import with_new_paces
from stridewatch.domain.proposals.outcome import outcome
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.proposals.rewrite import alterations, with_unwritable_runs_held
from stridewatch.domain.proposals.taper import NO_TAPER, tapered

LAST_WEEK = 2  # counted from this one
OF_TIME = frozenset({"blocked_day", "over_time_limit"})
# These come from what happened to the athlete, and not from how the plan was written.
OF_LIFE = frozenset(
    {
        *OF_TIME,
        "return_too_fast",
        "missed_week",
        "missed_long_runs",
        "overshoot",
        "struggling",
        "hard_after_race",
        "no_recovery_week",
        PACES_MOVED,
    }
)


@dataclass(frozen=True, slots=True)
class Adaptation:
    changes: Sequence[Alteration]
    outcome: str
    covers: tuple[str, ...]  # the subjects that it does something for
    follow_ons: tuple[str, ...]  # the later weeks that will have to follow it


def near_subjects(assessment: Assessment, block: Block) -> list[str]:
    """Under a health concern, how much of this week can be run is not known yet."""
    first = max(block.first_number, 1 if assessment.health.is_open else 0)
    weeks = [week for week in block.plan.weeks if first <= week.number <= LAST_WEEK]
    races = [race_subject(block.race.day)] if block.race and weeks and weeks[-1].is_race_week else []
    return [*(plan_subject(days_of(week).first) for week in weeks), *races]


def warnings_for(assessment: Assessment, block: Block, asked: str | None) -> list[Finding]:
    """What the athlete has accepted stays, unless it is what was asked about."""
    subjects, audible = near_subjects(assessment, block), assessment.audible
    near = [one for one in assessment.findings if one.subject in subjects and one.severity is not Severity.INFO]
    return [one for one in near if one in audible or asked in (None, one.subject)]


def has_life_interfered(assessment: Assessment) -> bool:
    codes = {finding.code for finding in assessment.findings}
    is_rejoining = any(finding.subject in assessment.follow_ons for finding in assessment.findings)
    is_off_training = assessment.health.is_open or assessment.comeback or assessment.verdict.stopped
    return bool(is_off_training or is_rejoining or codes & {*OF_LIFE, "missed_run"})


def adaptation(assessment: Assessment, block: Block, asked: str | None, spared: Collection[str]) -> Adaptation | None:
    """`asked` is the subject of the note that is to offer it. `spared` are the workouts that we have changed before."""
    subjects, warnings = near_subjects(assessment, block), warnings_for(assessment, block, asked)
    if not warnings:
        return None
    line, codes = assessment.timeline, {warning.code for warning in warnings}
    near = _near_part(block, subjects, line)
    judge = _Judge(near, line, subjects)
    found = judge(near.plan)

    open_weeks = [week for week in near.plan.weeks if plan_subject(days_of(week).first) in subjects]
    plan = near.plan.with_weeks(eased(open_weeks, assessment, codes, spared))
    lacks_a_taper = bool(near.race and codes & NO_TAPER)
    plan = tapered(plan) if lacks_a_taper else plan
    may_add = not (lacks_a_taper or has_life_interfered(assessment))
    result = repair(plan, judge, _left_alone(found, near, warnings, assessment, asked), may_add)
    edits = edits_between(near.plan, result.plan, causes={})

    changes = alterations(edits, line)
    helped = {near.subject_of(breach) for breach in found if result.helps_with(breach)}
    helped |= _eased_subjects(edits, warnings)
    if PACES_MOVED in codes:
        changes = with_new_paces(changes, line, until=days_of(block.plan.weeks[-1]).last)
        helped |= {warning.subject for warning in warnings if warning.code == PACES_MOVED}
    if not changes or not (asked in helped if asked else helped):
        return None
    changed = [result.plan.week(number) for number in {edit.week.number for edit in edits}]
    followed = next(iter(carried_forward(block.plan, block.plan.with_weeks(changed))), block.plan)
    follow_ons = _follow_ons(assessment, block, followed, codes)
    return Adaptation(changes, outcome(block, followed, LAST_WEEK), tuple(sorted(helped)), follow_ons)


def _follow_ons(assessment: Assessment, block: Block, followed: Plan, codes: Collection[str]) -> tuple[str, ...]:
    """These no longer fit the weeks before them, or have the same lack of time."""
    pairs = list(zip(block.plan.weeks, followed.weeks, strict=True))
    longest_m = max(week.longest_m for week in followed.weeks if 0 <= week.number <= LAST_WEEK)
    is_shortened = any(new.longest_m < old.longest_m for old, new in pairs)
    is_flattened = any((new.climb_m or 0) < (old.climb_m or 0) for old, new in pairs)

    def no_longer_fits(old: Week, new: Week) -> bool:
        is_a_spike = is_shortened and old.longest_m > SPIKE_BROUGHT_TO * longest_m
        return old.runs != new.runs or is_a_spike or (is_flattened and bool(old.climb_m))

    later = {plan_subject(days_of(old).first): no_longer_fits(old, new) for old, new in pairs if old.number > LAST_WEEK}
    short_of_time = {one.subject for one in assessment.findings if one.code in codes and one.code in OF_TIME}
    return tuple(subject for subject, differs in later.items() if differs or subject in short_of_time)


def _near_part(block: Block, subjects: Collection[str], line: Timeline) -> Block:
    """Cuts the block off after the near weeks, and holds fast whatever may not change."""
    plan = with_unwritable_runs_held(block.plan, line)
    weeks = []
    for week in plan.weeks:
        if week.number >= 0 and plan_subject(days_of(week).first) not in subjects:
            week = replace(week, runs=tuple(replace(run, done=True) for run in week.runs), first_open_day=7)
        weeks += [week] if week.number <= LAST_WEEK else []
    is_opened = plan.opening < len(weeks)
    plan = replace(plan, weeks=weeks, current_m=plan.current_m if is_opened else None)
    return replace(block, plan=plan, race=block.race if weeks[-1].is_race_week else None)


@dataclass(frozen=True, slots=True)
class _Judge:
    """So near to a race nothing can be built any more, so only the findings of single weeks count."""

    block: Block
    line: Timeline
    subjects: Collection[str]

    def __call__(self, plan: Plan) -> list[Breach]:
        breaches = [*self.block.judge(plan), *self._spikes(plan)]
        warnings = [one for one in breaches if one.week and one.severity is not Severity.INFO]
        return [one for one in warnings if self.block.subject_of(one) in self.subjects]

    def _spikes(self, plan: Plan) -> Iterator[Breach]:
        line = replace(self.line, weeks=plan.weeks)
        for spike in (one for one in session_spikes(line) if one.cap_m):  # a race has none
            yield Breach(
                code=spike.code,
                severity=spike.severity,
                week=plan.weeks[line.index_of(spike.day)],
                headline=spike.headline,
                detail=spike.detail,
                advice=spike.advice,
                allowed_m=spike.cap_m,
            )


def _left_alone(
    found: Sequence[Breach], near: Block, warnings: Sequence[Finding], assessment: Assessment, asked: str | None
) -> set[Key]:
    """What respected plans commonly do is the plan's character. It is touched only where nothing else is the matter."""
    warned = {(warning.code, warning.subject) for warning in warnings}
    # What was left for later is mended now, while these weeks are being changed anyway.
    warned |= {(one.code, one.subject) for one in assessment.findings if one.subject in assessment.follow_ons}
    is_about_life = any(warning.code in OF_LIFE for warning in warnings)

    def stays(breach: Breach) -> bool:
        subject = near.subject_of(breach)
        is_character = weight_of(breach, near.plan) is Weight.COMMON and breach.code not in OF_GROWTH
        return (breach.code, subject) not in warned or (is_character and (is_about_life or subject != asked))

    return {breach.key for breach in found if stays(breach)}


def _eased_subjects(edits: Sequence[Edit], warnings: Sequence[Finding]) -> set[str]:
    """A warning that no rule of the plan raised is answered by any change to its week, or to the days after it."""
    changed = {plan_subject(days_of(edit.week).first) for edit in edits}
    looking_back = {one.subject for one in warnings if one.code in ("overshoot", "struggling")}
    return changed | looking_back if edits else set()
