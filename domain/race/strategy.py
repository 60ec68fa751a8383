"""From a brief to a strategy: flags, target, style, paces, hills, weather, and then fuel from the adjusted time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from stridewatch.domain.outdoors.course import HILLY_M_PER_KM
from stridewatch.domain.outdoors.weather import EXTREME_C, HOT_ABOVE_C, Conditions
from stridewatch.domain.plan.rules.race import ROAD_CLASSES, race_class
from stridewatch.domain.race.brief import Form, RaceBrief, Style
from stridewatch.domain.race.fuel import NEEDS_FUEL_ABOVE_S, FuelStep, fuel_steps
from stridewatch.domain.race.pacing import Clock, Stretch, clock_for, stretches
from stridewatch.domain.training.athlete import Level

A_GOAL, C_GOAL = 0.98, 1.05
FASTEST_SHARE_OF_EASY_PACE = dict(zip(ROAD_CLASSES, (0.70, 0.73, 0.77, 0.80), strict=True))


class Flag(StrEnum):
    INJURY = "injury"
    EXTREME_HEAT = "extreme_heat"
    UNDERTRAINED = "undertrained"
    GOAL_AGGRESSIVE = "goal_aggressive"
    FIRST_RACE = "first_race"
    NO_RECENT_PERFORMANCE = "no_recent_performance"
    FUELLING_UNKNOWN = "fuelling_unknown"


SLOWER_BY = {Flag.UNDERTRAINED: 1.05, Flag.FIRST_RACE: 1.03}
_RULE_OUT_NEGATIVE = {Flag.INJURY, Flag.UNDERTRAINED, Flag.FIRST_RACE, Flag.GOAL_AGGRESSIVE}


@dataclass(frozen=True, slots=True)
class Segment:
    stretch: Stretch
    split_s: int | None  # None: by effort
    total_s: int | None


@dataclass(frozen=True, slots=True)
class Logged:
    """What is kept on record of each strategy."""

    distance_m: float
    goal_s: int | None
    finish_s: int | None
    style: Style
    fuel_steps: int
    flags: tuple[Flag, ...]
    weather_changed_it: bool
    splits_s: tuple[int | None, ...]


@dataclass(frozen=True)
class Strategy:
    brief: RaceBrief
    flags: Sequence[Flag]
    style: Style
    refused_because: str | None  # why the style is not the one asked for
    goal_s: int | None
    goals_s: dict[str, int]  # A, B and C
    clock: Clock | None  # None: an effort plan
    weather_s: int
    fuel: Sequence[FuelStep]

    @property
    def finish_s(self) -> int | None:
        return _second(self.clock.total_s) if self.clock else None

    @property
    def segments(self) -> list[Segment]:
        return self.splits(stretches(self.brief), self.clock)

    @property
    def logged(self) -> Logged:
        splits = tuple(segment.split_s for segment in self.segments)
        what = (self.goal_s, self.finish_s, self.style, len(self.fuel), tuple(self.flags), bool(self.weather_s))
        return Logged(self.brief.distance_m, *what, splits)

    @staticmethod
    def splits(parts: Sequence[Stretch], clock: Clock | None) -> list[Segment]:
        """As differences of rounded clock times, so that they add up to the finish."""
        if clock is None:
            return [Segment(part, None, None) for part in parts]
        times = [0, *(_second(clock.at(part.to_m)) for part in parts[:-1]), _second(clock.total_s)]
        return [Segment(part, times[index + 1] - times[index], times[index + 1]) for index, part in enumerate(parts)]


def strategy(brief: RaceBrief) -> Strategy:
    asked, form = brief.setup.goals_s, brief.form or Form()
    goal_s = asked[len(asked) > 1] if asked else None
    target_s = _supported_s(brief, form, goal_s)
    flags = list(_flags(brief, form, is_aggressive=bool(goal_s and target_s and target_s > goal_s)))
    refusal = _against_negative(brief, form, flags) if brief.setup.style is Style.NEGATIVE else None
    if brief.setup.style is Style.POSITIVE and (
        brief.is_trail or Flag.UNDERTRAINED in flags or Flag.FIRST_RACE in flags
    ):
        refusal = "even effort is safer here"
    style = Style.EVEN if refusal else brief.setup.style

    clock, weather_s, goals = None, 0.0, {}
    if target_s and Flag.INJURY not in flags:
        target_s *= max((SLOWER_BY.get(flag, 1) for flag in flags), default=1)
        weather_s = weather_loss_s(brief.weather, target_s, brief.distance_m)
        clock = clock_for(brief, style, target_s + weather_s)
        # A and C keep their distance from B, whatever the hills and the weather add.
        goals = {
            name: _second(time_s * clock.total_s / target_s)
            for name, time_s in _goals(asked, goal_s, target_s, flags).items()
        }
    # An effort plan still needs a rough duration for its fuel.
    roughly_s = target_s or (
        form.prediction.time_s if form.prediction else (form.easy_s_per_km or 0) * brief.distance_m / 1000
    )
    timing = clock or (clock_for(brief, Style.EVEN, roughly_s) if roughly_s else None)
    if timing is None or (timing.total_s > NEEDS_FUEL_ABOVE_S and not brief.setup.fuel):
        flags.append(Flag.FUELLING_UNKNOWN)
    return Strategy(
        brief,
        flags,
        style,
        refusal,
        goal_s,
        goals,
        clock,
        round(weather_s),
        fuel_steps(brief, timing) if timing else [],
    )


def weather_loss_s(weather: Conditions | None, time_s: float, distance_m: float) -> float:
    """Heat or bad weather, whichever costs more."""
    if weather is None:
        return 0
    heat_s_per_km = (
        10 + 10 * min(1, (weather.temp_c - HOT_ABOVE_C) / (EXTREME_C - HOT_ABOVE_C)) if weather.is_hot else 0
    )
    return max(heat_s_per_km * distance_m / 1000, 0.05 * min(2, len(weather.hardships)) * time_s)


def _supported_s(brief: RaceBrief, form: Form, goal_s: int | None) -> float | None:
    """The goal, unless the training does not bear it out. A slow goal is never sped up."""
    if prediction := form.prediction:
        if goal_s is None:
            return prediction.time_s if brief.is_trail else None  # cut-offs need arrival times
        return prediction.time_s if goal_s < prediction.fast_s else goal_s
    if goal_s and form.easy_s_per_km and not brief.is_trail:
        return max(
            goal_s,
            FASTEST_SHARE_OF_EASY_PACE[race_class(brief.distance_m)] * form.easy_s_per_km * brief.distance_m / 1000,
        )
    return goal_s


def _flags(brief: RaceBrief, form: Form, is_aggressive: bool) -> Iterator[Flag]:
    is_first = not form.has_raced if brief.setup.is_first_race is None else brief.setup.is_first_race
    raised = {
        Flag.INJURY: form.health_is_open,
        Flag.EXTREME_HEAT: bool(brief.weather and brief.weather.is_extreme),
        Flag.UNDERTRAINED: form.is_undertrained,
        Flag.GOAL_AGGRESSIVE: is_aggressive,
        Flag.FIRST_RACE: is_first,
        Flag.NO_RECENT_PERFORMANCE: form.prediction is None,
    }
    return (flag for flag, is_raised in raised.items() if is_raised)


def _against_negative(brief: RaceBrief, form: Form, flags: Sequence[Flag]) -> str | None:
    reasons = {
        "it is not for beginners": brief.level is Level.BEGINNER,
        "the course is hilly or long": brief.is_trail
        or 1000 * brief.total_climb_m / brief.distance_m >= HILLY_M_PER_KM,
        "of the weather": bool(brief.weather and (brief.weather.is_hot or brief.weather.hardships)),
        "of the cautions above": not _RULE_OUT_NEGATIVE.isdisjoint(flags),
        "this distance is new to you": not form.has_raced_this_far and brief.setup.is_first_race is not False,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def _goals(asked: Sequence[int], goal_s: int | None, target_s: float, flags: Sequence[Flag]) -> dict[str, float]:
    a_s = asked[0] if len(asked) > 1 or Flag.GOAL_AGGRESSIVE in flags else A_GOAL * target_s
    goals = {"A": a_s, "B": target_s, "C": asked[2] if len(asked) > 2 and asked[2] > target_s else C_GOAL * target_s}
    is_cautious = Flag.FIRST_RACE in flags or Flag.UNDERTRAINED in flags
    return {name: time_s for name, time_s in goals.items() if goal_s and not (name == "A" and is_cautious)}


def _second(time_s: float) -> int:
    return int(time_s + 0.500001)
