"""These rules judge how much a week holds, and how that grows.

The thresholds are cautious coaching conventions. A breach marks a risk; it does not predict an injury.
"""

from collections.abc import Iterator
from itertools import pairwise

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import capitalised, percent
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.limits import (
    COMPARED_WEEKS,
    CUTBACK_PCT,
    FREE_RISE_M,
    FROM_NOTHING_M,
    LIMITS,
    SHARE_FROM_M,
    SHARE_HIGH_POINTS,
    allowed_after,
    base_for_m,
    long_run_allowed_after,
    rise_severity,
    share_limit_pct,
)
from stridewatch.domain.plan.week import Interruption, Plan, Week

AVERAGED_WEEKS = 4  # the runner's current volume is the mean of so many
WEEKS_WITHOUT_CUTBACK = 5
CREEPING_RISES = 3  # in a row
EASY_SHARE = 0.7  # the aim is 80%; the margin allows for the guess below
HARD_PART = 0.5  # of a hard workout, the rest being warm-up, recoveries and cool-down


def volume_jump(plan: Plan) -> Iterator[Breach]:
    for index, week in enumerate(plan.weeks):
        before = plan.before(index, COMPARED_WEEKS)
        if not before:
            continue
        best_m = base_for_m(week, before)
        if severity := rise_severity(week.training_m, best_m, plan.level):
            against = _weeks_compared(week, before, best_m, plan)
            yield _rise_breach("volume_jump", severity, plan, week, from_m=best_m, against=against, basis=before)


def _weeks_compared(week: Week, before: list[Week], base_m: int, plan: Plan) -> str:
    """A week of which nothing is known has no figure, so it is not shown as a zero."""
    biggest_m = max(one.training_m for one in before)
    if base_m < biggest_m and any(one.interruption is Interruption.UNWELL for one in before):
        return f"the {plan.units.rounded(base_m)} to resume from after your break"
    if base_m < biggest_m:
        return f"the {plan.units.rounded(base_m)} that you had built up to (one oversized week does not count)"
    if biggest_m < base_m < week.held_m:
        return f"the {plan.units.rounded(base_m)} to resume from after your race"
    if base_m > biggest_m:
        return f"the {plan.units.rounded(base_m)} that you held within the last eight weeks"
    known = [one for one in before if one.training_m or not one.partial]
    figures = plan.units.series(one.training_m for one in known)
    weeks = "week" if len(known) == len(before) else "known week"
    what = f"the {weeks}" if len(known) == 1 else f"the best of the {len(known)} {weeks}s"
    return f"{what} before ({figures})"


def start_too_high(plan: Plan) -> Iterator[Breach]:
    if plan.current_m is None or not plan.weeks:
        return
    week = plan.weeks[plan.opening]
    if severity := rise_severity(week.training_m, plan.current_m, plan.level):
        against = f"your recent weekly average ({plan.units.distance(plan.current_m)})"
        before = plan.before(plan.opening, AVERAGED_WEEKS)
        yield _rise_breach("start_too_high", severity, plan, week, from_m=plan.current_m, against=against, basis=before)


def _rise_breach(
    code: str, severity: Severity, plan: Plan, week: Week, *, from_m: float, against: str, basis: list[Week]
) -> Breach:
    units = plan.units
    volume = units.distance(week.training_m)
    opening = f"{capitalised(week.name)} has {week.volume(units)}"
    allowed_m = allowed_after(from_m, plan.level)
    if from_m:
        limit_pct = LIMITS[plan.level].warn_rise_pct
        rise = _rise_text(week.training_m / from_m - 1, limit_pct)
        rounded_down_m = allowed_m // units.metres * units.metres
        headline = f"{volume} is up {rise}"
        detail = f"{opening}, {rise} above {against}; the limit is {limit_pct}%."
        advice = f"Trim it to {units.distance(rounded_down_m)} or less, easy runs first."
    else:
        headline = f"{volume} from nothing"
        detail = f"{opening}, after no running at all."
        advice = f"Begin with {units.distance(FROM_NOTHING_M)} or less, as run-walk."
    return Breach(
        code=code,
        severity=severity,
        week=week,
        headline=headline,
        detail=detail,
        advice=advice,
        basis=tuple(basis),
        allowed_m=allowed_m,
    )


def _rise_text(share: float, limit_pct: int) -> str:
    """A rise that would round to the limit itself is shown with a decimal."""
    rounded = percent(share)
    return f"{share:.1%}" if rounded == f"{limit_pct}%" else rounded


def long_run_share(plan: Plan) -> Iterator[Breach]:
    for week in plan.weeks:
        if week.is_race_week or week.partial or week.distance_m < SHARE_FROM_M:
            continue
        limit_pct = share_limit_pct(week.distance_m, plan.is_for_an_ultra)
        if week.long_share_pct > limit_pct:
            yield Breach(
                code="long_run_share",
                severity=Severity.HIGH if week.long_share_pct > limit_pct + SHARE_HIGH_POINTS else Severity.WARN,
                week=week,
                headline=f"one run is {week.long_share_pct}% of the week",
                detail=f"In {week.name} one run of {plan.units.distance(week.longest_m)} is {week.long_share_pct}% "
                f"of {week.volume(plan.units)}; the limit is {limit_pct}%.",
                advice="Move some of the long run to an easy day.",
                basis=(week,),
            )


def long_run_jump(plan: Plan) -> Iterator[Breach]:
    distance = plan.units.distance
    for index, week in enumerate(plan.weeks):
        best_m = plan.best_long_run_m(index)
        if week.is_race_week or best_m is None:
            continue
        limit_m = long_run_allowed_after(best_m)
        if week.longest_m > limit_m:
            before = plan.before(index, plan.long_run_memory)
            cap_m = best_m + FREE_RISE_M
            yield Breach(
                code="long_run_jump",
                severity=Severity.WARN,
                week=week,
                headline=f"long run jumps to {distance(week.longest_m)}",
                detail=f"In {week.name} the long run is {distance(week.longest_m)}, against a best of "
                f"{distance(best_m)} before it{_unless_oversized(before, best_m)}; "
                f"the limit is {distance(limit_m)}.",
                advice=f"Cap the long run at {distance(cap_m)} and spread the gain over later weeks.",
                basis=tuple(before),
                allowed_m=cap_m,
            )


def _unless_oversized(before: list[Week], best_m: int) -> str:
    is_left_out = any(run.meant_m and run.distance_m > best_m for week in before for run in week.runs)
    return " (one oversized run does not count)" if is_left_out else ""


def no_cutback(plan: Plan) -> Iterator[Breach]:
    weeks = plan.weeks
    if plan.race_index is not None:
        weeks = weeks[: max(0, plan.race_index - 1)]  # race week and the one before it are the taper
    stretch: list[Week] = []
    previous_m = 0
    for week in weeks:
        if week.partial:
            continue
        is_lighter = not week.distance_m or 100 * week.distance_m <= CUTBACK_PCT * previous_m
        previous_m = week.distance_m
        if is_lighter or week.is_race_week or week.interruption:
            stretch = []
            continue
        stretch.append(week)
        if len(stretch) == WEEKS_WITHOUT_CUTBACK:
            figures = plan.units.series(built.distance_m for built in stretch)
            yield Breach(
                code="no_cutback",
                severity=Severity.WARN,
                week=week,
                headline=f"{len(stretch)} weeks without a lighter one",
                detail=f"{capitalised(week.name)} is the fifth in a row without a lighter one ({figures}).",
                advice="Make one of those weeks 20 to 30% lighter, long run included.",
                basis=tuple(stretch),
            )
            stretch = []


def creeping_rise(plan: Plan) -> Iterator[Breach]:
    limit_pct = LIMITS[plan.level].warn_rise_pct
    risen_from: list[Week] = []
    for previous, week in pairwise(plan.weeks):
        if not _is_a_hidden_rise(previous, week, limit_pct):
            risen_from = []
            continue
        risen_from.append(previous)
        if len(risen_from) == CREEPING_RISES:
            figures = plan.units.series(built.training_m for built in (*risen_from, week))
            yield Breach(
                code="creeping_rise",
                severity=Severity.WARN,
                week=week,
                headline="three rises in a row",
                detail=f"{capitalised(week.name)} is the third small rise of over {limit_pct}% in a row ({figures}).",
                advice="Hold it level with the week before.",
                basis=tuple(risen_from),
                allowed_m=previous.training_m,
            )
            risen_from = []


def _is_a_hidden_rise(previous: Week, week: Week, limit_pct: int) -> bool:
    """Such a rise is over the limit as a share, but too few metres for `volume_jump` to report it."""
    if previous.partial or not previous.training_m:
        return False
    rise_m = week.training_m - previous.training_m
    return previous.training_m * limit_pct / 100 < rise_m <= FREE_RISE_M


def easy_share(plan: Plan) -> Iterator[Breach]:
    for week in plan.weeks:
        if week.partial or week.is_race_week or week.at_least or not week.time_s:
            continue
        hard_s = HARD_PART * sum(run.time_s for run in week.runs if run.kind.is_hard)
        share = 1 - hard_s / week.time_s
        if share < EASY_SHARE:
            yield Breach(
                code="easy_share",
                severity=Severity.INFO,
                week=week,
                headline="little easy running",
                detail=f"About {percent(share)} of {week.name} is easy running (an estimate); the usual aim is 80%.",
                advice="Make one hard run easy.",
            )
