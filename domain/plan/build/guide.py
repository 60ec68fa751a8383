"""Gives purpose, steps and zones to the runs of someone else's plan, which are known only by kind and length."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM, Units
from stridewatch.domain.core.wording import duration
from stridewatch.domain.plan.week import Run
from stridewatch.domain.training.target import Band, Pace, Scale
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.step_text import as_step_text
from stridewatch.domain.workout.tree import Role, Step, Tree, with_each_step

# All of these figures are coaching conventions.
FUEL_FROM_S = 80 * 60  # a longer run rehearses drinking and eating
TEMPO_TIME_FACTOR = 0.92  # against an easy run of the same length

# A tempo run has these shares of its length.
WARM_UP_SHARE = 0.3
COOL_DOWN_SHARE = 0.2
TEMPO_SHARE = 1 - WARM_UP_SHARE - COOL_DOWN_SHARE

# Each is the slowest and the fastest share of threshold speed.
EASY_SPEED = (0.76, 0.86)
HARD_SPEED = (0.96, 1.0)

# The lowest and the highest zone for each named pace. Any other gets no target, as its zone depends on the race.
_ZONES = {
    Pace.EASY: (1, 2),
    Pace.STEADY: (2, 2),
    Pace.MARATHON: (3, 3),
    Pace.HALF: (3, 4),
    Pace.TEMPO: (3, 4),
    Pace.THRESHOLD: (4, 4),
    Pace.TEN_K: (4, 5),
    Pace.FIVE_K: (5, 5),
    Pace.INTERVAL: (5, 5),
}
_ZONES_BY_ROLE = {Role.WARM_UP: (1, 2), Role.COOL_DOWN: (1, 1)}

_NAMES = {Kind.RACE: "Race", Kind.HARD: "Tempo", Kind.LONG: "Long run"}
EASY_EFFORT = "Slow enough to talk in sentences."
TEMPO_EFFORT = "Warm up easily, run the middle comfortably hard (a few words at a time), and cool down."


@dataclass(frozen=True, slots=True)
class Zones:
    """These come from the athlete's profile."""

    units: Units = Units.KM
    usual_s_per_km: float | None = None
    threshold_m_s: float | None = None
    heart_zones: Sequence[int] = ()  # the top of each zone, in beats a minute

    @property
    def by_heart_rate_only(self) -> "Zones":
        return replace(self, threshold_m_s=None)

    @property
    def easy_s_per_km(self) -> float:
        if self.usual_s_per_km:
            return self.usual_s_per_km
        if self.threshold_m_s:
            middle_share = sum(EASY_SPEED) / 2
            return 1000 / (middle_share * self.threshold_m_s)
        return NOMINAL_PACE_S_PER_KM


def name_for(kind: Kind) -> str:
    return _NAMES.get(kind, "Easy run")


def guidance(run: Run, zones: Zones) -> str:
    """Says what an easy, long or tempo run is for, how to run it, and how long it takes."""
    is_tempo = run.kind is Kind.HARD
    time_s = _time_at_easy_pace_s(run, zones)
    if is_tempo:
        sentences = ["Raises the pace that you can hold.", TEMPO_EFFORT]
        time_s *= TEMPO_TIME_FACTOR
    elif run.kind is Kind.LONG:
        sentences = ["Builds endurance.", EASY_EFFORT]
        if time_s > FUEL_FROM_S:
            sentences.append("Rehearse drinking and taking carbohydrate.")
    else:
        sentences = ["Adds volume and lets you recover.", EASY_EFFORT]
    if target := _target(zones, hard=is_tempo):
        sentences.append(f"{target}.")
    if time_s:
        sentences.append(f"About {duration(time_s)} (an estimate).")
    return " ".join(sentences)


def plain_steps(amount: Amount, is_tempo: bool) -> Tree:
    """Lays out a run that is known only by its kind and its length."""

    def share_of_it(share: float) -> Amount:
        return Amount(
            round(share * amount.distance_m, -1),
            60 * max(1, round(share * amount.timed_s / 60)) if amount.timed_s else 0,
        )

    if not is_tempo:
        return (Step(amount, target=Pace.EASY),)
    return (
        Step(share_of_it(WARM_UP_SHARE), Role.WARM_UP),
        Step(share_of_it(TEMPO_SHARE), target=Pace.TEMPO),
        Step(share_of_it(COOL_DOWN_SHARE), Role.COOL_DOWN),
    )


def for_the_watch(steps: Tree, zones: Zones) -> str:
    """Writes the steps in Intervals.icu's workout text. A named pace gets its zone, unless it has a pace of its own."""

    def with_its_zone(step: Step) -> Step:
        return step if isinstance(step.aim, Band) else replace(step, aim=zone_of(step, zones))

    return as_step_text(with_each_step(steps, with_its_zone), zones.units)


def zone_of(step: Step, zones: Zones) -> Band | None:
    if not (zones.threshold_m_s or zones.heart_zones):
        return None
    scale = Scale.PACE_ZONE if zones.threshold_m_s else Scale.HEART_ZONE
    if isinstance(step.target, Pace):
        ends = _ZONES.get(step.target)
    elif step.target is None:
        ends = _ZONES_BY_ROLE.get(step.role)
    else:
        return None
    return Band(scale, *ends) if ends else None


def _time_at_easy_pace_s(run: Run, zones: Zones) -> float:
    """It is 0 for a run whose whole length is not known."""
    if run.at_least:
        return 0
    if run.stated and not run.stated.distance_m:
        return run.stated.timed_s
    return run.distance_m * zones.easy_s_per_km / 1000


def _target(zones: Zones, hard: bool) -> str:
    """It is empty without the athlete's own figures."""
    targets = []
    if zones.threshold_m_s:
        slow_share, fast_share = HARD_SPEED if hard else EASY_SPEED
        slow = zones.units.pace(1000 / (slow_share * zones.threshold_m_s))
        fast = zones.units.pace(1000 / (fast_share * zones.threshold_m_s))
        fast_without_unit = fast.partition("/")[0]
        targets.append(f"{fast_without_unit}-{slow}")
    if len(zones.heart_zones) >= 4:
        top_of_zone_2 = zones.heart_zones[1]
        top_of_zone_4 = zones.heart_zones[3]
        targets.append(f"{top_of_zone_2 + 1}-{top_of_zone_4} bpm" if hard else f"up to {top_of_zone_2} bpm")
    return ", ".join(targets)
