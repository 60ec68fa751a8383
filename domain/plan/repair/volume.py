"""These remedies change how far a week goes, or how much it climbs."""

from collections.abc import Iterator
from dataclasses import replace

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import FOOT_M, ByTime, Units
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.ladder import longer_ladders
from stridewatch.domain.plan.repair.resize import capped, filled, room_m, swapped, trimmed
from stridewatch.domain.plan.rules.limits import FREE_RISE_M, SHARE_FROM_M, SHARE_HIGH_POINTS, share_limit_pct
from stridewatch.domain.plan.rules.race import long_run_needed_m, needs_its_long_runs
from stridewatch.domain.plan.week import Plan, Week

EASY_SHARE_OF_LONGEST = 0.8  # no easy run grows beyond this share of the week's longest run
SMALL_WEEK_M = 20_000
ROUNDING_ROOM_M = 1000  # filling rounds down, so it aims this much higher

CUTBACK_SHARE = 0.78  # just light enough to count, since a repair changes as little as it can
CUTBACK_LONG_RUN_SHARE = 0.25  # a cutback's longest run may always be this share of the week
CUTBACK_PLACES = (3, 4, 2)  # of five weeks without one, the fourth is tried first, then the fifth and the third

# These are shares of the peak.
TAPER_WEEK_SHARE = 0.8  # the week before race week
BARELY_TAPERED_SHARE = 0.97  # the same week, where it can only just stop being the peak
RACE_WEEK_SHARE = 0.55

# A new figure for climb is a multiple of one of these.
CLIMB_STEP_M = 25
CLIMB_STEP_FT = 100


def trim(plan: Plan, week: Week, breach: Breach) -> Iterator[list[Week]]:
    assert breach.allowed_m is not None
    for keep_long in (needs_its_long_runs(plan), not needs_its_long_runs(plan)):
        yield [trimmed(plan, week, breach.allowed_m, keep_long)]
    # A race alone may exceed the limit. Then the week before it has to lead up to it.
    emptied = trimmed(plan, week, 0)
    before = plan.before(plan.index_of(week), 1)
    if before and emptied.training_m > breach.allowed_m:
        previous = before[-1]
        yield [emptied, filled(plan, previous, room_m(plan, previous), longest_m=previous.longest_m)]


def cap_long_run(plan: Plan, week: Week, breach: Breach) -> Iterator[list[Week]]:
    assert breach.allowed_m is not None
    shorter = capped(plan, week, breach.allowed_m)
    yield [shorter]
    yield [filled(plan, shorter, week.training_m, longest_m=EASY_SHARE_OF_LONGEST * shorter.longest_m)]


def even_out(plan: Plan, week: Week, breach: Breach) -> Iterator[list[Week]]:
    limit_pct = share_limit_pct(week.distance_m, plan.is_for_an_ultra)
    earned_m = _earned_long_run_m(plan, week)
    for share_pct in (limit_pct, limit_pct + SHARE_HIGH_POINTS):
        # Move distance from the long run to the easy ones.
        even_m = week.distance_m * share_pct / 100
        shorter = capped(plan, week, max(even_m, earned_m))
        longest_easy_m = min(even_m, EASY_SHARE_OF_LONGEST * earned_m) if earned_m else even_m
        yield [filled(plan, shorter, week.training_m, longest_easy_m)]

        # Or keep the long run, and grow the week around it.
        balanced_m = 100 * week.longest_m / share_pct + ROUNDING_ROOM_M
        target_m = min(room_m(plan, week), balanced_m)
        yield [filled(plan, week, target_m, longest_m=EASY_SHARE_OF_LONGEST * week.longest_m)]

        # Or shorten the long run alone.
        others_m = week.distance_m - week.longest_m
        if others_m >= SHARE_FROM_M * (100 - share_pct) / 100:
            yield [capped(plan, week, max(others_m * share_pct / (100 - share_pct), earned_m))]

    # As a last resort, make the week too small for the share to matter.
    if not earned_m and (breach.severity is Severity.HIGH or week.distance_m < SMALL_WEEK_M):
        yield [trimmed(plan, week, SHARE_FROM_M - 1)]


def _earned_long_run_m(plan: Plan, week: Week) -> int:
    """A share is no reason to cut the long run below what has been run, or to stop it growing towards a race.

    It is 0 where nothing has been run, as in a plan file.
    """
    done_m = max((run.base_m for run in plan.past_runs), default=0)
    if not (done_m and needs_its_long_runs(plan)):
        return done_m
    next_step_m = (plan.best_long_run_m(plan.index_of(week)) or 0) + FREE_RISE_M
    return max(done_m, min(next_step_m, long_run_needed_m(plan)))


def cut_back(plan: Plan, week: Week, breach: Breach) -> Iterator[list[Week]]:
    for place in CUTBACK_PLACES:
        previous = plan.week(breach.basis[place - 1].number)
        chosen = plan.week(breach.basis[place].number)
        target_m = CUTBACK_SHARE * previous.distance_m
        longest_m = max(CUTBACK_SHARE * previous.longest_m, CUTBACK_LONG_RUN_SHARE * target_m)
        yield [trimmed(plan, capped(plan, chosen, longest_m), target_m)]


def flatten(plan: Plan, week: Week, breach: Breach) -> Iterator[list[Week]]:
    assert breach.allowed_m is not None and week.climb_m
    hilly = [run for run in week.runs if run.can_change and run.climb_m]
    changeable_m = sum(run.climb_m or 0 for run in hilly)
    excess_m = week.climb_m - breach.allowed_m
    share_kept = max(0.0, 1 - excess_m / changeable_m) if changeable_m else 0
    step_m = _climb_step_m(plan)
    for run in hilly:
        kept_m = (run.climb_m or 0) * share_kept
        week = swapped(week, run, replace(run, climb_m=kept_m // step_m * step_m))
    yield [week]


def _climb_step_m(plan: Plan) -> float:
    units = plan.units.units if isinstance(plan.units, ByTime) else plan.units
    return CLIMB_STEP_FT * FOOT_M if units is Units.MI else CLIMB_STEP_M


def taper(plan: Plan, week: Week, _: Breach) -> Iterator[list[Week]]:
    *earlier, week_before, race_week = plan.build_up
    peak_m = max(built.training_m for built in earlier)

    def tapered(share_before: float, keep_long: bool) -> list[Week]:
        return [
            trimmed(plan, week_before, share_before * peak_m, keep_long),
            trimmed(plan, race_week, RACE_WEEK_SHARE * peak_m, keep_long),
        ]

    yield tapered(TAPER_WEEK_SHARE, keep_long=False)
    yield tapered(TAPER_WEEK_SHARE, keep_long=True)
    yield tapered(BARELY_TAPERED_SHARE, keep_long=True)


def extend_the_ladder(plan: Plan, week: Week, _: Breach) -> Iterator[list[Week]]:
    yield from longer_ladders(plan)
