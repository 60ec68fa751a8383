"""What each workout is for and how it should feel, with the athlete's own paces where they are known."""

from collections.abc import Sequence
from dataclasses import dataclass

from stridewatch.domain.core.units import NOMINAL_PACE_S_PER_KM, Units
from stridewatch.domain.core.wording import duration
from stridewatch.domain.plan.week import Run
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.steps import distance_step, time_step

FUEL_FROM_S = 80 * 60
WARM_UP_SHARE, COOL_DOWN_SHARE = 0.3, 0.2
# Shares of threshold speed.
EASY_SPEED, HARD_SPEED = (0.76, 0.86), (0.96, 1.0)

SCREEN = (
    "you are new to exercise, or back from a long break",
    "you are over 40 and have been inactive until now",
    "you have a heart, lung or metabolic disease",
    "there have been sudden cardiac events in your family",
    "you are pregnant, or recently gave birth",
    "you had an injury in the past year, above all a bone stress injury",
)


@dataclass(frozen=True, slots=True)
class Paces:
    units: Units = Units.KM
    usual_s_per_km: float | None = None
    threshold_m_s: float | None = None
    heart_zones: Sequence[int] = ()
    run_walk: bool = False  # the runner does not run yet

    @property
    def easy_s_per_km(self) -> float:
        by_threshold = 2000 / (sum(EASY_SPEED) * self.threshold_m_s) if self.threshold_m_s else None
        return self.usual_s_per_km or by_threshold or NOMINAL_PACE_S_PER_KM


@dataclass(frozen=True, slots=True)
class Guide:
    name: str
    purpose: str
    effort: str
    target: str  # empty without the athlete's own figures
    time_s: float  # an estimate

    @property
    def text(self) -> str:
        length = f"About {duration(self.time_s)} (an estimate)." if self.time_s else ""
        return " ".join(filter(None, (self.purpose, self.effort, self.target and f"{self.target}.", length)))


def guide(run: Run, paces: Paces) -> Guide:
    time_s = (
        run.stated.timed_s if run.stated and not run.stated.distance_m else run.distance_m * paces.easy_s_per_km / 1000
    )
    time_s = 0 if run.at_least else time_s
    if run.kind is Kind.RACE:
        return Guide("Race", "What the plan is for.", "Start slower than feels right.", "", time_s)
    if run.kind is Kind.HARD:
        effort = "Warm up easily, run the middle comfortably hard (a few words at a time), and cool down."
        return Guide("Tempo", "Raises the pace that you can hold.", effort, _target(paces, hard=True), 0.92 * time_s)
    effort = (
        "Mix running and walking, so that you can always talk."
        if paces.run_walk
        else "Slow enough to talk in sentences."
    )
    if run.kind is Kind.LONG:
        fuel = " Rehearse drinking and taking carbohydrate." if time_s > FUEL_FROM_S else ""
        return Guide("Long run", "Builds endurance.", effort + fuel, _target(paces, hard=False), time_s)
    return Guide("Easy run", "Adds volume and lets you recover.", effort, _target(paces, hard=False), time_s)


def workout_steps(distance_m: float, time_s: float, is_tempo: bool, paces: Paces) -> str:
    """In Intervals.icu's syntax. A zone needs its word: a bare "Z2" would mean power, even on a run."""
    by = "Pace" if paces.threshold_m_s else "HR" if paces.heart_zones else None

    def step(share: float, zone: str) -> str:
        amount = distance_step(share * distance_m, paces.units) if distance_m else time_step(share * time_s)
        return f"- {amount} {zone} {by}" if by else f"- {amount}"

    if not is_tempo:
        return step(1, "Z1-Z2")
    parts = {"Warmup": step(WARM_UP_SHARE, "Z1-Z2"), "Tempo": step(1 - WARM_UP_SHARE - COOL_DOWN_SHARE, "Z3-Z4")}
    return "\n\n".join(f"{name}\n{line}" for name, line in {**parts, "Cooldown": step(COOL_DOWN_SHARE, "Z1")}.items())


def _target(paces: Paces, hard: bool) -> str:
    targets = []
    if paces.threshold_m_s:
        slow, fast = (
            paces.units.pace(1000 / (share * paces.threshold_m_s)) for share in (HARD_SPEED if hard else EASY_SPEED)
        )
        targets.append(f"{fast.partition('/')[0]}-{slow}")
    if len(zones := paces.heart_zones) >= 4:
        targets.append(f"{zones[1] + 1}-{zones[3]} bpm" if hard else f"up to {zones[1]} bpm")
    return ", ".join(targets)
