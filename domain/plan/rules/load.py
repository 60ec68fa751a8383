"""The rules on how load grows and how a week is laid out.

The thresholds are cautious coaching conventions. A breach marks a risk; it does not predict an injury.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import capital, listed, percent
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.week import Plan, Week
from stridewatch.domain.training.athlete import Level


@dataclass(frozen=True, slots=True)
class Limits:
    warn_rise_pct: int
    high_rise_pct: int
    hard_days: int


LIMITS = {
    Level.BEGINNER: Limits(warn_rise_pct=10, high_rise_pct=25, hard_days=1),
    Level.INTERMEDIATE: Limits(warn_rise_pct=12, high_rise_pct=30, hard_days=2),
    Level.ADVANCED: Limits(warn_rise_pct=15, high_rise_pct=35, hard_days=3),
}
FREE_RISE_M = 3000
FROM_NOTHING_M = 10_000
SHARE_FROM_M = 15_000
SHARE_HIGH_MARGIN = 15
ULTRA_SHARE_POINTS = 10
LONG_RUN_RISE_PCT = 20
CUTBACK_PCT = 85
WEEKS_WITHOUT_CUTBACK = 5


def volume_jump(plan: Plan) -> Iterator[Breach]:
    units = plan.units
    for index, week in enumerate(plan.weeks):
        # The best of three, so that the return from a cutback is free.
        if not (before := plan.before(index, 3)):
            continue
        best_m = max(earlier.training_m for earlier in before)
        if severity := rise_severity(week.training_m, best_m, plan.level):
            figures = units.series(earlier.training_m for earlier in before)
            what = "the week before" if len(before) == 1 else f"the best of the {len(before)} weeks before"
            yield _rise_breach("volume_jump", severity, plan, week, best_m, f"{what} ({figures})", before)


def start_too_high(plan: Plan) -> Iterator[Breach]:
    if plan.current_m is None or not plan.weeks:
        return
    week = plan.weeks[plan.opening]
    if severity := rise_severity(week.training_m, plan.current_m, plan.level):
        usual = f"your recent weekly average ({plan.units.distance(plan.current_m)})"
        before = plan.before(plan.opening, 4)
        yield _rise_breach("start_too_high", severity, plan, week, plan.current_m, usual, before)


def allowed_after(from_m: float, level: Level) -> float:
    """The most that a week may hold after that one."""
    return from_m + max(FREE_RISE_M, from_m * LIMITS[level].warn_rise_pct / 100) if from_m else FROM_NOTHING_M


def long_run_allowed_after(best_m: int) -> float:
    return max(best_m + FREE_RISE_M, best_m * (100 + LONG_RUN_RISE_PCT) / 100)


def rise_severity(distance_m: float, from_m: float, level: Level, free_m: int = FREE_RISE_M) -> Severity | None:
    if not from_m:
        return Severity.HIGH if distance_m > FROM_NOTHING_M else None
    rise_m, limits = distance_m - from_m, LIMITS[level]
    if rise_m <= free_m or 100 * rise_m <= limits.warn_rise_pct * from_m:
        return None
    return Severity.HIGH if 100 * rise_m > limits.high_rise_pct * from_m else Severity.WARN


def _rise_breach(
    code: str, severity: Severity, plan: Plan, week: Week, from_m: float, against: str, basis: list[Week]
) -> Breach:
    units, limit_pct = plan.units, LIMITS[plan.level].warn_rise_pct
    volume, opening = units.distance(week.training_m), f"{capital(week.name)} has {week.volume(units)}"
    allowed_m = allowed_after(from_m, plan.level)
    if not from_m:
        headline, detail = f"{volume} from nothing", f"{opening}, after no running at all."
        advice = f"Begin with {units.distance(FROM_NOTHING_M)} or less, as run-walk."
    else:
        share = week.training_m / from_m - 1
        rise = f"{share:.1%}" if percent(share) == f"{limit_pct}%" else percent(share)
        headline, detail = f"{volume} is up {rise}", f"{opening}, {rise} above {against}; the limit is {limit_pct}%."
        advice = f"Trim it to {units.distance(allowed_m // units.metres * units.metres)} or less, easy runs first."
    return Breach(code, severity, week, headline, detail, advice, tuple(basis), allowed_m)


def share_limit(distance_m: float, plan: Plan) -> int:
    on_the_road = 50 if distance_m < 30_000 else 45 if distance_m < 60_000 else 40
    return on_the_road + ULTRA_SHARE_POINTS * plan.is_for_an_ultra


def long_run_share(plan: Plan) -> Iterator[Breach]:
    for week in plan.weeks:
        limit = share_limit(week.distance_m, plan)
        if week.is_race_week or week.partial or week.distance_m < SHARE_FROM_M or week.long_share <= limit:
            continue
        yield Breach(
            "long_run_share",
            Severity.HIGH if week.long_share > limit + SHARE_HIGH_MARGIN else Severity.WARN,
            week,
            f"one run is {week.long_share}% of the week",
            f"In {week.name} one run of {plan.units.distance(week.longest_m)} is {week.long_share}% "
            f"of {week.volume(plan.units)}; the limit is {limit}%.",
            "Move some of it to an easy day.",
            basis=(week,),
        )


def long_run_jump(plan: Plan) -> Iterator[Breach]:
    distance = plan.units.distance
    for index, week in enumerate(plan.weeks):
        if week.is_race_week or (best_m := plan.best_long_run_m(index)) is None:
            continue
        if week.longest_m > (allowed_m := long_run_allowed_after(best_m)):
            yield Breach(
                "long_run_jump",
                Severity.WARN,
                week,
                f"long run jumps to {distance(week.longest_m)}",
                f"In {week.name} the long run is {distance(week.longest_m)}, against a best of "
                f"{distance(best_m)} before it; the limit is {distance(allowed_m)}.",
                f"Cap it at {distance(best_m + FREE_RISE_M)} and spread the gain over later weeks.",
                tuple(plan.before(index, plan.long_run_memory)),
                best_m + FREE_RISE_M,
            )


def too_many_hard_days(plan: Plan) -> Iterator[Breach]:
    allowed = LIMITS[plan.level].hard_days
    for week in plan.weeks:
        if len(hard_days := sorted(week.hard_days)) > allowed:
            yield Breach(
                "too_many_hard_days",
                Severity.WARN,
                week,
                f"{len(hard_days)} hard days in a week",
                f"{capital(week.name)} has {len(hard_days)} hard days ({listed(map(week.weekday, hard_days))}); "
                f"the limit at {plan.level} level is {allowed}.",
                f"Make {len(hard_days) - allowed} of them easy.",
            )


def back_to_back(plan: Plan) -> Iterator[Breach]:
    previous, was_method = Week(0, ()), False
    for week in plan.weeks:
        key_days = week.key_days | ({-1} if 6 in previous.key_days else set())
        hard_days = week.hard_days | ({-1} if 6 in previous.hard_days else set())
        second_days = [day for day in sorted(key_days) if day - 1 in key_days]
        both_long = len(second_days) == 1 and hard_days.isdisjoint((second_days[0] - 1, second_days[0]))
        is_method = both_long and plan.is_for_an_ultra and plan.level is not Level.BEGINNER and not was_method
        previous, was_method = week, is_method
        if not second_days:
            continue
        pairs = listed(f"{week.weekday(day - 1)}-{week.weekday(day)}" for day in second_days)
        yield Breach(
            "back_to_back",
            Severity.INFO if is_method else Severity.WARN,
            week,
            "hard or long days in a row",
            f"{capital(week.name)} has hard or long days in a row ({pairs}).",
            "For an ultra this is a method, every second week at most."
            if is_method
            else "Put an easy day between them.",
        )


def no_rest_day(plan: Plan) -> Iterator[Breach]:
    for week in plan.weeks:
        if len(week.run_days) == 7 and plan.level is not Level.ADVANCED:
            detail = f"{capital(week.name)} has a run on all 7 days."
            yield Breach("no_rest_day", Severity.WARN, week, "no rest day", detail, "Drop the shortest easy run.")


def no_cutback(plan: Plan) -> Iterator[Breach]:
    weeks = plan.weeks if plan.race_index is None else plan.weeks[: max(0, plan.race_index - 1)]
    stretch: list[Week] = []
    previous_m = 0
    for week in (week for week in weeks if not week.partial):
        is_cutback = not week.distance_m or 100 * week.distance_m <= CUTBACK_PCT * previous_m or week.is_race_week
        stretch = [] if is_cutback else [*stretch, week]
        previous_m = week.distance_m
        if len(stretch) == WEEKS_WITHOUT_CUTBACK:
            figures = plan.units.series(built.distance_m for built in stretch)
            yield Breach(
                "no_cutback",
                Severity.WARN,
                week,
                f"{len(stretch)} weeks without a lighter one",
                f"{capital(week.name)} is the fifth in a row without a lighter one ({figures}).",
                "Make one of those weeks 20 to 30% lighter, long run included.",
                tuple(stretch),
            )
            stretch = []
