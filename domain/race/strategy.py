"""A strategy is worked out from a brief, in this order: target, flags, style, weather, paces and hills, and fuel."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from stridewatch.domain.core.units import EFFORT_M_PER_CLIMB_M
from stridewatch.domain.outdoors.course import HILLY_M_PER_KM, interpolated
from stridewatch.domain.outdoors.weather import EXTREME_C, HOT_ABOVE_C, Conditions
from stridewatch.domain.plan.rules.race import ROAD_CLASSES, race_class
from stridewatch.domain.race.brief import AT_THE_LINE_M, Form, RaceBrief, Style
from stridewatch.domain.race.fuel import NEEDS_FUEL_ABOVE_S, FuelStep, fuel_steps
from stridewatch.domain.race.pacing import Clock, Stretch, clock_for, stretches
from stridewatch.domain.training.athlete import Level

A_GOAL_SHARE = 0.98  # of the B goal's time
C_GOAL_SHARE = 1.05
# Until a hard effort has tested the prediction, a 5K, a 10K, a half and a marathon
# are believed down to these shares of the easy pace. Someone who is short of training is believed to hold only that pace.
FASTEST_SHARE_OF_EASY_PACE = dict(zip(ROAD_CLASSES, (0.70, 0.73, 0.77, 0.80), strict=True))

LEAST_HEAT_LOSS_S_PER_KM = 10  # as soon as it is hot
MOST_HEAT_LOSS_S_PER_KM = 20  # in extreme heat
HEAT_COSTS_FROM_C = 15
_HEAT_LOSS_BY_C = {HEAT_COSTS_FROM_C: 0, HOT_ABOVE_C: LEAST_HEAT_LOSS_S_PER_KM, EXTREME_C: MOST_HEAT_LOSS_S_PER_KM}
TRAIL_HEAT_LOSS_PER_C = 0.005  # as a share of the time, since seconds a kilometre are nothing at a hiking pace
HARDSHIP_LOSS = 0.05  # as a share of the time, for each of heavy rain, strong wind and frost
MOST_HARDSHIPS_COUNTED = 2


class Flag(StrEnum):
    """The gravest comes first."""

    INJURY = "injury"
    EXTREME_HEAT = "extreme_heat"
    DANGEROUS_WEATHER = "dangerous_weather"
    OVER_A_CUTOFF = "over_a_cutoff"
    UNDERTRAINED = "undertrained"
    GOAL_AGGRESSIVE = "goal_aggressive"
    FIRST_RACE = "first_race"
    NO_RECENT_PERFORMANCE = "no_recent_performance"
    FUELLING_UNKNOWN = "fuelling_unknown"


# These factors on the target time do not add up: only the largest counts.
SLOWER_BY = {Flag.UNDERTRAINED: 1.05, Flag.FIRST_RACE: 1.03}
_RULE_OUT_NEGATIVE = {Flag.INJURY, Flag.UNDERTRAINED, Flag.FIRST_RACE, Flag.GOAL_AGGRESSIVE}


@dataclass(frozen=True, slots=True)
class Segment:
    """A segment is a stretch with its times. In an effort plan they are None."""

    stretch: Stretch
    split_s: int | None
    total_s: int | None


@dataclass(frozen=True, slots=True)
class StrategyRecord:
    """This much of each strategy is kept on record."""

    distance_m: float
    goal_s: int | None
    finish_s: int | None
    style: Style
    fuel_steps: int
    flags: tuple[Flag, ...]
    weather_changed_it: bool
    splits_s: tuple[int | None, ...]
    marks: tuple[tuple[float, int], ...] = ()  # each segment's end, and the time there. An earlier release kept none.


@dataclass(frozen=True)
class Strategy:
    brief: RaceBrief
    flags: Sequence[Flag]
    style: Style
    refused_because: str | None  # why the style is not the one asked for
    goal_s: int | None
    goals_s: dict[str, int]  # A, B and C
    clock: Clock | None  # None in an effort plan
    weather_s: int  # what the weather adds to the finish time
    fuel: Sequence[FuelStep]
    fuelled_s: float  # the duration that the fuel is for, which in an effort plan is a rough one; 0 if none is known

    @property
    def servings(self) -> list[FuelStep]:
        return [step for step in self.fuel if not step.is_water]

    @property
    def finish_s(self) -> int | None:
        return _nearest_second(self.clock.total_s) if self.clock else None

    def time_at(self, distance_m: float) -> int:
        assert self.clock
        is_the_finish = distance_m >= self.brief.distance_m
        return _nearest_second(self.clock.total_s if is_the_finish else self.clock.at(distance_m))

    @property
    def segments(self) -> list[Segment]:
        """Splits are the differences of rounded clock times, so that they add up to the finish."""
        parts = stretches(self.brief)
        if self.clock is None:
            return [Segment(part, split_s=None, total_s=None) for part in parts]
        times_s = [0, *(self.time_at(part.to_m) for part in parts)]
        return [
            Segment(part, split_s=to_s - from_s, total_s=to_s)
            for part, (from_s, to_s) in zip(parts, pairwise(times_s), strict=True)
        ]

    @property
    def logged(self) -> StrategyRecord:
        segments = self.segments
        return StrategyRecord(
            distance_m=self.brief.distance_m,
            goal_s=self.goal_s,
            finish_s=self.finish_s,
            style=self.style,
            fuel_steps=len(self.fuel),
            flags=tuple(self.flags),
            weather_changed_it=bool(self.weather_s),
            splits_s=tuple(segment.split_s for segment in segments),
            marks=tuple((segment.stretch.to_m, segment.total_s) for segment in segments if segment.total_s),
        )


def strategy(brief: RaceBrief) -> Strategy:
    form = brief.form or Form()
    target_s = _supported_s(brief, form)
    flags = _flags(brief, form, target_s)
    refusal = _against_the_style(brief, form, flags)
    style = Style.EVEN if refusal else brief.setup.style

    clock = None
    weather_s = 0.0
    goals_s = {}
    if target_s and Flag.INJURY not in flags:
        target_s *= max((SLOWER_BY.get(flag, 1) for flag in flags), default=1)
        weather_s = weather_loss_s(brief.weather, target_s, brief.distance_m, brief.is_trail)
        clock = clock_for(brief, style, target_s + weather_s)
        goals_s = _goals_s(brief, flags, target_s, clock.total_s)

    if clock and _misses_a_cutoff(brief, clock):
        flags.append(Flag.OVER_A_CUTOFF)
    fuel_clock = clock or _rough_clock(brief, form, target_s)
    if fuel_clock is None or (fuel_clock.total_s > NEEDS_FUEL_ABOVE_S and not brief.setup.fuel):
        flags.append(Flag.FUELLING_UNKNOWN)
    return Strategy(
        brief=brief,
        flags=sorted(flags, key=list(Flag).index),
        style=style,
        refused_because=refusal,
        goal_s=brief.setup.main_goal_s,
        goals_s=goals_s,
        clock=clock,
        weather_s=round(weather_s),
        fuel=fuel_steps(brief, fuel_clock) if fuel_clock else [],
        fuelled_s=fuel_clock.total_s if fuel_clock else 0,
    )


def weather_loss_s(weather: Conditions | None, time_s: float, distance_m: float, is_trail: bool = False) -> float:
    """Returns the time lost to heat or to bad weather, whichever costs more."""
    if weather is None:
        return 0
    heat_s = _heat_loss_s_per_km(weather) * distance_m / 1000
    if is_trail:
        heat_s = max(heat_s, TRAIL_HEAT_LOSS_PER_C * (weather.felt_c - HEAT_COSTS_FROM_C) * time_s)
    hardships = min(MOST_HARDSHIPS_COUNTED, len(weather.hardships))
    return max(heat_s, HARDSHIP_LOSS * hardships * time_s)


def _heat_loss_s_per_km(weather: Conditions) -> float:
    return interpolated(tuple(_HEAT_LOSS_BY_C), tuple(_HEAT_LOSS_BY_C.values()), weather.felt_c)


def _misses_a_cutoff(brief: RaceBrief, clock: Clock) -> bool:
    def arrival_s(at_m: float) -> float:
        return clock.total_s if at_m >= brief.distance_m - AT_THE_LINE_M else clock.at(at_m)

    return any(one.cutoff_s and round(arrival_s(one.at_m)) > one.cutoff_s for one in brief.setup.stations)


def _supported_s(brief: RaceBrief, form: Form) -> float | None:
    """Returns the goal, unless the training does not bear it out. A slow goal is never sped up."""
    goal_s, prediction = brief.setup.main_goal_s, form.prediction
    if goal_s is None:
        return prediction.time_s if prediction and prediction.is_tested else None
    if prediction and prediction.is_tested:
        return prediction.time_s if goal_s < prediction.fast_s else goal_s
    if brief.is_trail or not form.easy_s_per_km:
        return goal_s
    share = 1 if form.is_undertrained else FASTEST_SHARE_OF_EASY_PACE[race_class(brief.distance_m)]
    fastest_s = share * form.easy_s_per_km * brief.distance_m / 1000
    if goal_s >= min(fastest_s, prediction.fast_s if prediction else fastest_s):
        return goal_s
    return prediction.time_s if prediction else fastest_s


def _flags(brief: RaceBrief, form: Form, target_s: float | None) -> list[Flag]:
    goal_s = brief.setup.main_goal_s
    is_first_race = brief.setup.is_first_race
    if is_first_race is None:
        is_first_race = not form.has_raced

    flags = []
    if form.health_is_open:
        flags.append(Flag.INJURY)
    if brief.weather and brief.weather.is_extreme:
        flags.append(Flag.EXTREME_HEAT)
    if any(threat.hazard.is_grave for threat in brief.threats):
        flags.append(Flag.DANGEROUS_WEATHER)
    if form.is_undertrained:
        flags.append(Flag.UNDERTRAINED)
    if goal_s and target_s and target_s > goal_s:
        flags.append(Flag.GOAL_AGGRESSIVE)
    if is_first_race:
        flags.append(Flag.FIRST_RACE)
    if not (form.prediction and form.prediction.is_tested):
        flags.append(Flag.NO_RECENT_PERFORMANCE)
    return flags


def _against_the_style(brief: RaceBrief, form: Form, flags: Sequence[Flag]) -> str | None:
    """Returns the reason to refuse the style that was asked for, in words that follow "because"."""
    if brief.setup.style is Style.NEGATIVE:
        return _against_negative(brief, form, flags)
    if brief.setup.style is Style.POSITIVE and (brief.is_trail or _calls_for_caution(flags)):
        return "even effort is safer here"
    return None


def _against_negative(brief: RaceBrief, form: Form, flags: Sequence[Flag]) -> str | None:
    if brief.level is Level.BEGINNER:
        return "it is not for beginners"
    if brief.is_trail or 1000 * brief.total_climb_m / brief.distance_m >= HILLY_M_PER_KM:
        return "the course is hilly or long"
    if brief.weather and (brief.weather.is_hot or brief.weather.hardships):
        return "of the weather"
    if any(flag in _RULE_OUT_NEGATIVE for flag in flags):
        return "of the cautions above"
    says_they_have_raced = brief.setup.is_first_race is False
    if not form.has_raced_this_far and not says_they_have_raced:
        return "this distance is new to you"
    return None


def _calls_for_caution(flags: Sequence[Flag]) -> bool:
    return Flag.UNDERTRAINED in flags or Flag.FIRST_RACE in flags


def _goals_s(brief: RaceBrief, flags: Sequence[Flag], target_s: float, finish_s: float) -> dict[str, int]:
    """B is the target. A and C are the athlete's own where those fit, and otherwise lie a little to either side."""
    if not brief.setup.main_goal_s:
        return {}
    asked_s = brief.setup.goals_s
    goals: dict[str, float] = {}
    if not (_calls_for_caution(flags) or Flag.EXTREME_HEAT in flags or Flag.DANGEROUS_WEATHER in flags):
        has_own_a = len(asked_s) > 1 or Flag.GOAL_AGGRESSIVE in flags
        goals["A"] = asked_s[0] if has_own_a else A_GOAL_SHARE * target_s
    goals["B"] = target_s
    has_own_c = len(asked_s) > 2 and asked_s[2] > target_s
    goals["C"] = asked_s[2] if has_own_c else C_GOAL_SHARE * target_s
    # A and C keep their distance from B, whatever the hills and the weather add.
    goals_s = {name: _nearest_second(time_s * finish_s / target_s) for name, time_s in goals.items()}
    if brief.time_limit_s:
        goals_s["C"] = min(goals_s["C"], max(goals_s["B"], round(brief.time_limit_s)))
    return goals_s


def _rough_clock(brief: RaceBrief, form: Form, target_s: float | None) -> Clock | None:
    """An effort plan has no paces, but it still needs a rough duration for its fuel."""
    if target_s:
        roughly_s = target_s
    elif form.prediction:
        roughly_s = form.prediction.time_s
    else:
        effort_m = brief.distance_m + EFFORT_M_PER_CLIMB_M * brief.total_climb_m
        roughly_s = (form.easy_s_per_km or 0) * effort_m / 1000
    return clock_for(brief, Style.EVEN, roughly_s) if roughly_s else None


def _nearest_second(time_s: float) -> int:
    """Half a second rounds up, even where floating point leaves it a hair short."""
    return int(time_s + 0.500001)
