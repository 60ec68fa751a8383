"""Builds a plan week by week, so that each is held to what the ones before it really hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from math import inf

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.days import open_days
from stridewatch.domain.plan.build.library import Library
from stridewatch.domain.plan.build.outline import (
    CUTBACK_LONG_RUN_SHARE,
    CUTBACK_SHARE,
    TAPER_LONG_RUN_SHARE,
    Aim,
    outline,
)
from stridewatch.domain.plan.build.pacer import Pacer
from stridewatch.domain.plan.build.rehearsals import with_climb, with_fuel
from stridewatch.domain.plan.build.ruler import Ruler
from stridewatch.domain.plan.build.sessions import Sessions
from stridewatch.domain.plan.build.week import Layout, Room
from stridewatch.domain.plan.build.workouts import GOAL_RACE, Planned, Writer
from stridewatch.domain.plan.rules.limits import COMPARED_WEEKS, allowed_after, long_run_allowed_after
from stridewatch.domain.plan.rules.race import long_run_too_short
from stridewatch.domain.plan.week import LAST_DAY, Plan
from stridewatch.domain.plan.written import Line, Runner, WeekTotals, WrittenPlan, as_plan
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind

ROUNDING_M = 10  # the rules add up whole metres
RUNNING_FROM_M = 3000  # a week. With less, the plan is that of someone who does not run yet.
WALK_SHARES = (0.6, 0.6, 0.4, 0.4, 0.2, 0.2)  # in their first weeks
RACE_WEEK_RUN_SHARE = 0.6  # of the longest before it
NOT_READY = "This plan is too short or too small to make you ready for its race."
TUNE_UP_WEEK_SHARE = 0.85
LONG_RUN_COUNTS_FOR_WEEKS = 4
TRIES_FOR_A_NEW_WEEK = 4
VARIED_FROM_RUNS = 5  # of the shortest size. A smaller week may repeat an earlier one.
AWAY_FROM_SHARE = 1 / 3  # of a week's run days
MOST_WEEKS_AWAY = 2
FEWEST_RUNS = 2  # a lighter week keeps so many


@dataclass(frozen=True, slots=True)
class BuiltWeek:
    aim: Aim
    workouts: Sequence[Planned]  # by day
    is_away: bool = False  # blocked dates have cut into it, so later weeks do not build on it

    @property
    def training(self) -> list[Planned]:
        return [one for one in self.workouts if not one.is_goal_race]

    @property
    def size_m(self) -> float:
        return sum(one.size_m for one in self.training)

    @property
    def longest_m(self) -> float:
        return max((one.size_m for one in self.training), default=0)

    @property
    def climb_m(self) -> float:
        return sum(one.climb_m or 0 for one in self.training)

    @property
    def totals(self) -> WeekTotals:
        climbs_m = [one.climb_m for one in self.workouts if one.climb_m is not None]
        return WeekTotals(
            week=self.aim.number,
            distance_m=sum(one.distance_m for one in self.workouts),
            longest_m=max((one.distance_m for one in self.workouts), default=0),
            time_s=sum(one.time_s for one in self.workouts),
            unconverted_s=0,
            climb_m=sum(climbs_m) if climbs_m else None,
            unmeasured=0,
            hard_m=sum(one.hard_m for one in self.workouts),
        )


@dataclass(frozen=True)
class Built:
    brief: Brief
    ruler: Ruler
    pacer: Pacer
    weeks: Sequence[BuiltWeek]

    @cached_property
    def plan(self) -> Plan:
        """This is the plan as the rules see it, and as a file of it is read."""
        brief = self.brief
        lines = [self._line(week.aim.number, one) for week in self.weeks for one in week.workouts]
        runner = Runner(brief.level, brief.race_m, brief.current_m)
        plan = as_plan(WrittenPlan(lines, brief.units), runner)
        away = {week.aim.number for week in self.weeks if week.is_away}
        return plan.with_weeks([replace(week, partial=True) for week in plan.weeks if week.number in away])

    def _line(self, week: int, one: Planned) -> Line:
        is_timed = self.ruler.is_by_time and one.kind is not Kind.RACE
        return Line(
            week=week,
            day=one.day,
            kind=one.kind,
            amount=Amount(timed_s=one.time_s) if is_timed else Amount(one.distance_m),
            title=one.title,
            climb_m=one.climb_m,
            time_s=None if is_timed or one.kind is Kind.RACE else 60 * round(one.time_s / 60),
            steps=one.steps,
            text=one.description(self.brief.units),
        )


def build(brief: Brief, pacer: Pacer, library: Library) -> Built:
    if brief.current_m < RUNNING_FROM_M:
        brief = replace(brief, current_m=0)
    ruler = Ruler(brief.units, brief.is_by_time, pacer.easy_m_s)
    if brief.menu == "trail":
        # On trails a pace means little, so steps go by effort there.
        pacer = replace(pacer, paces=None, zones=pacer.zones.by_heart_rate_only)
    writer = Writer(ruler, pacer, brief.recipe.race_pace)
    sessions = Sessions(library, writer, is_gentle=brief.level is Level.BEGINNER)
    weeks: list[BuiltWeek] = []
    for aim in outline(brief, ruler):
        is_new_to_running = not brief.current_m and aim.number <= len(WALK_SHARES)
        writer = replace(writer, walk_share=WALK_SHARES[aim.number - 1] if is_new_to_running else 0)
        races = _races(aim, brief, writer)
        aim = _rescaled_to(_to_build_on(weeks), aim)
        room = _room(aim, brief, ruler, weeks, races)
        menu = library.menus[brief.menu][aim.phase]
        # A week that repeats an earlier one is made a little smaller.
        for less in range(TRIES_FOR_A_NEW_WEEK):
            trial = sessions.copy()
            smaller = replace(room, volume_m=room.volume_m - less * ruler.step_m)
            workouts = Layout(brief, writer, trial, menu, aim, smaller).workouts()
            if not _repeats_a_week(workouts, weeks) or room.volume_m < VARIED_FROM_RUNS * ruler.shortest_m:
                break
        sessions = trial
        workouts = [with_fuel(one, aim, brief) for one in workouts]
        workouts = with_climb(workouts, aim, brief, _climbs_so_far_m(weeks, brief))
        by_day = sorted([*workouts, *races], key=lambda one: one.day)
        weeks.append(BuiltWeek(aim, by_day, _is_away(aim.number, brief)))
    return _with_its_warning(Built(brief, ruler, pacer, weeks))


def _climbs_so_far_m(before: Sequence[BuiltWeek], brief: Brief) -> list[float]:
    if not before and brief.current_climb_m is not None:
        return [brief.current_climb_m]
    return [week.climb_m for week in before]


def _is_away(week: int, brief: Brief) -> bool:
    lost_days = sum(brief.date_of(week, day) in brief.blocked.dates for day in brief.run_days)
    return week < brief.weeks and lost_days >= AWAY_FROM_SHARE * len(brief.run_days)


def _to_build_on(before: Sequence[BuiltWeek]) -> Sequence[BuiltWeek]:
    """Leaves out the weeks of a short absence. A long one counts, so that the runner builds up afresh after it."""
    kept: list[BuiltWeek] = []
    for is_away, in_a_row in groupby(before, key=lambda week: week.is_away):
        weeks = list(in_a_row)
        if not is_away or len(weeks) > MOST_WEEKS_AWAY:
            kept += weeks
    return kept


def _with_its_warning(built: Built) -> Built:
    """A calendar or a table has no review, so the first day and race day carry the warning."""
    if not any(breach.severity is Severity.HIGH for breach in long_run_too_short(built.plan)):
        return built
    workouts = [one for week in built.weeks for one in week.workouts]

    def warned(one: Planned) -> Planned:
        is_at_an_end = one is workouts[0] or one is workouts[-1]
        return replace(one, purpose=f"{NOT_READY} {one.purpose}") if is_at_an_end else one

    return replace(built, weeks=[replace(week, workouts=[*map(warned, week.workouts)]) for week in built.weeks])


def _races(aim: Aim, brief: Brief, writer: Writer) -> list[Planned]:
    days = {brief.date_of(aim.number, day): day for day in range(7)}
    races = [writer.race(days[one.day], one.distance_m, one.name) for one in brief.tune_ups if one.day in days]
    if aim.number == brief.weeks:
        races.append(_goal_race(brief, writer))
    return races


def _goal_race(brief: Brief, writer: Writer) -> Planned:
    title = f"Race {brief.units.distance(brief.race_m)}"
    if brief.climb_m:
        title += f", {brief.units.climb(brief.climb_m)} of climb"
    race = replace(writer.race(brief.race_day, brief.race_m, title, brief.climb_m), family=GOAL_RACE)
    paces = writer.pacer.paces
    if paces is None or paces.goal is None:
        return race
    _, goal_m_s = paces.goal
    return replace(race, purpose=f"{race.purpose} Goal {clock_time(brief.race_m / goal_m_s)}.")


def _rescaled_to(before: Sequence[BuiltWeek], aim: Aim) -> Aim:
    """A lighter week is a share of what the weeks before it came to, and not of what they aimed for."""
    if not before or not aim.is_lighter:
        return aim
    longest_m = max(week.longest_m for week in before)
    if aim.is_cutback:
        volume_m = CUTBACK_SHARE * max(week.size_m for week in before[-COMPARED_WEEKS:])
        return replace(
            aim, volume_m=min(aim.volume_m, volume_m), long_m=min(aim.long_m, CUTBACK_LONG_RUN_SHARE * longest_m)
        )
    share = aim.share_of_the_peak
    return replace(
        aim, volume_m=share * max(week.size_m for week in before), long_m=TAPER_LONG_RUN_SHARE * share * longest_m
    )


def _room(aim: Aim, brief: Brief, ruler: Ruler, before: Sequence[BuiltWeek], races: Sequence[Planned]) -> Room:
    days = open_days(aim.number, brief, ruler)
    tune_ups_m = sum(race.size_m for race in races if not race.is_goal_race)
    volume_m = aim.volume_m * (TUNE_UP_WEEK_SHARE if tune_ups_m else 1)
    if not races:
        # What a lost day would have held is not crammed into the others.
        volume_m *= min(1, (len(days) + 0.5) / len(brief.run_days))
    whole = _to_build_on(before)
    from_m = max((week.size_m for week in whole[-COMPARED_WEEKS:]), default=brief.current_m)
    allowed_m = allowed_after(from_m, brief.level) - ROUNDING_M
    least_m = _fewest_runs(aim, brief, ruler, before) * ruler.shortest_m
    key_days_around = {race.day for race in races}
    if before and any(one.day == LAST_DAY and one.kind.is_key for one in before[-1].workouts):
        key_days_around.add(-1)
    return Room(
        days=days,
        volume_m=min(max(least_m, volume_m), allowed_m) - tune_ups_m,
        long_m=_longest_allowed_m(aim, brief, ruler, whole),
        key_days_around=frozenset(key_days_around),
        has_a_race=bool(races),
    )


def _fewest_runs(aim: Aim, brief: Brief, ruler: Ruler, before: Sequence[BuiltWeek]) -> int:
    weeks_left = brief.weeks - aim.number
    if weeks_left == 1 and before and all(week.size_m <= ruler.shortest_m for week in before):
        return 0  # even one run would make it the peak
    if aim.is_cutback:
        return min(FEWEST_RUNS, len(before[-1].training))
    return 1 if weeks_left else 0


def _longest_allowed_m(aim: Aim, brief: Brief, ruler: Ruler, before: Sequence[BuiltWeek]) -> float:
    longest_m = max((week.longest_m for week in before[-LONG_RUN_COUNTS_FOR_WEEKS:]), default=brief.longest_m)
    if not longest_m:
        return inf
    if not aim.is_lighter:
        return long_run_allowed_after(round(longest_m)) - ROUNDING_M
    share = RACE_WEEK_RUN_SHARE if aim.number == brief.weeks else 1
    return max(ruler.shortest_m, ruler.down(share * longest_m) - ruler.step_m)


def _repeats_a_week(workouts: Sequence[Planned], before: Sequence[BuiltWeek]) -> bool:
    def sizes(runs: Sequence[Planned]) -> list[tuple[int, int]]:
        return [(one.day, round(one.size_m)) for one in runs]

    return any(sizes(workouts) == sizes(week.workouts) for week in before)
