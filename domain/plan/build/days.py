"""Which days a week has, how much each can hold, and where its key runs go. The figures are coaching conventions."""

from collections.abc import Collection, Sequence
from itertools import combinations
from math import inf

from stridewatch.domain.core.days import DAY, SATURDAY
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.ruler import Ruler
from stridewatch.domain.plan.rules.limits import SHARE_FROM_M, days_to_recover

ORDINARY_RUN_S = 90 * 60
MEDIUM_LONG_RUN_S = 120 * 60
ROAD_LONG_RUN_S = 195 * 60
OTHER_RUN_SHARE = 0.75  # of the long run
BIGGEST_WEEK_OF_ONE_RUN_M = SHARE_FROM_M - 1000  # in a bigger week, that run would break the share limit

# In the last week before a race, runs are at most so many minutes long, by the days that are left.
LAST_DAYS_MIN = {1: 25, 2: 35, 3: 45, 4: 50, 5: 50, 6: 60}
NO_HARD_RUN_WITHIN_DAYS = 2  # before a race


def most_s_on(day: int, week: int | None, brief: Brief, usual_s: float = ORDINARY_RUN_S) -> float:
    return min(usual_s, brief.blocked.most_s(day, brief.date_of(week, day) if week else None))


def longest_on(
    day: int, week: int | None, brief: Brief, ruler: Ruler, is_long: bool = False, usual_s: float = ORDINARY_RUN_S
) -> float:
    """Returns the size of the longest run that the day can hold. Without `week`, that is in an ordinary week."""
    if is_long:
        usual_s = inf if ruler.is_by_time else ROAD_LONG_RUN_S
    longest_m = ruler.down(ruler.run_in(most_s_on(day, week, brief, usual_s)))
    days_left = _days_to_any_race(week, day, brief) if week else None
    if days_left in LAST_DAYS_MIN:
        return min(longest_m, max(ruler.shortest_m, ruler.down(ruler.run_in(60 * LAST_DAYS_MIN[days_left]))))
    return longest_m


def other_run_share(days: int) -> float:
    """Returns how long another run may be, as a share of the long run, in a week of so many days."""
    return 1 if days <= 2 else OTHER_RUN_SHARE


def capacity_m(brief: Brief, ruler: Ruler, long_m: float) -> float:
    """Returns the most that the runner's days can hold in a week."""
    others = [day for day in brief.run_days if day != brief.long_day]
    if not others:
        return min(long_m, BIGGEST_WEEK_OF_ONE_RUN_M)
    share = other_run_share(len(brief.run_days))
    usual_s = [MEDIUM_LONG_RUN_S, *[ORDINARY_RUN_S] * len(others)]
    held_m = (longest_on(day, None, brief, ruler, usual_s=most_s) for day, most_s in zip(others, usual_s, strict=False))
    second_long_m = long_m / 4 if brief.is_for_an_ultra and {SATURDAY, SATURDAY + 1} <= set(brief.run_days) else 0
    return long_m + second_long_m + sum(min(one_m, share * long_m) for one_m in held_m)


def open_days(week: int, brief: Brief, ruler: Ruler) -> list[int]:
    """These can hold more than a token, lie before the race, and are not taken by another race or the day after it."""
    taken = {tune_up.day + days_after * DAY for tune_up in brief.tune_ups for days_after in (0, 1)}

    def is_open(day: int) -> bool:
        dated = brief.date_of(week, day)
        if dated in taken or brief.blocked.covers(day, dated):
            return False
        return brief.days_to_the_race(week, day) > 0 and longest_on(day, week, brief, ruler) >= ruler.shortest_m

    return [day for day in brief.run_days if is_open(day)]


def is_near_a_race(week: int, day: int, brief: Brief, for_a_long_run: bool = False) -> bool:
    """Whether the day is too near a race for a key run. After a tune-up, a long run waits half as long as a hard one."""
    if _days_to_any_race(week, day, brief) <= NO_HARD_RUN_WITHIN_DAYS:
        return True
    dated = brief.date_of(week, day)
    if dated is None:
        return False
    for tune_up in brief.tune_ups:
        recovery_days = days_to_recover(tune_up.distance_m)
        if for_a_long_run:
            recovery_days //= 2
        if 0 < (dated - tune_up.day).days <= max(1, recovery_days):
            return True
    return False


def spread_out(days: Sequence[int], count: int, keeping: int) -> list[int]:
    """Picks so many of the days, as evenly spaced as they can be."""

    def smallest_gaps(chosen: Sequence[int]) -> list[int]:
        return sorted((later - day) % 7 for day, later in zip(chosen, [*chosen[1:], chosen[0]], strict=True))

    return list(max((chosen for chosen in combinations(days, count) if keeping in chosen), key=smallest_gaps))


def session_days(days: Sequence[int], count: int, key_days: Collection[int]) -> list[int]:
    """Picks up to so many days that have an easy one on either side. `key_days` may lie in the weeks around."""
    apart = [day for day in days if all(abs(day - key_day) > 1 for key_day in key_days)]

    def room(chosen: Sequence[int]) -> int:
        return min((abs(one - other) for one, other in combinations(chosen, 2)), default=7)

    def merit(chosen: Sequence[int]) -> tuple[int, int]:
        nearest = min((abs(day - key_day) for day in chosen for key_day in key_days), default=0)
        return min(room(chosen), nearest), -sum(chosen)

    for size in range(count, 0, -1):
        if choices := [chosen for chosen in combinations(apart, size) if room(chosen) > 1]:
            return list(max(choices, key=merit))
    return []


def _days_to_any_race(week: int, day: int, brief: Brief) -> int:
    """Only the last two days before a tune-up count."""
    dated = brief.date_of(week, day)
    to_tune_ups = [(tune_up.day - dated).days for tune_up in brief.tune_ups if dated]
    near = [days for days in to_tune_ups if 0 < days <= NO_HARD_RUN_WITHIN_DAYS]
    return min([*near, brief.days_to_the_race(week, day)])
