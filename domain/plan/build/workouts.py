"""Writes one workout of a new plan: its title, its purpose and its steps. The figures are coaching conventions."""

from dataclasses import dataclass, replace

from stridewatch.domain.core.units import EFFORT_M_PER_CLIMB_M, Units
from stridewatch.domain.core.wording import paragraphs
from stridewatch.domain.plan.build.guide import EASY_EFFORT
from stridewatch.domain.plan.build.library import Family, Rung
from stridewatch.domain.plan.build.pacer import Pacer
from stridewatch.domain.plan.build.ruler import Ruler
from stridewatch.domain.training.target import Pace
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.step_text import as_step_text
from stridewatch.domain.workout.tree import Node, Repeat, Role, Step, Tree, hard_part

SHORTEST_END_M = 1500  # of a warm-up or a cool-down
LONGEST_END_M = 3300
LONGEST_TIMED_END_M = 5000  # half an hour
LEAST_EASY_SHARE = 0.45  # of a run that ends fast
STRIDE_M = 100
STRIDE_S = 20
STRIDES = {Units.KM: 5, Units.MI: 4}  # with their jogs, these make a round figure
TIMED_STRIDES = 5  # and these take five minutes

GOAL_RACE = "goal"  # in place of a family

RUN_WALK_EFFORT = "Jog so slowly that you can talk, and walk before you need to."
STRIDES_EFFORT = "Strides are quick and relaxed, and no sprints."


@dataclass(frozen=True, slots=True)
class Planned:
    day: int
    kind: Kind
    family: str
    type: str  # one word, for a table
    title: str
    purpose: str
    effort: str
    size_m: float  # on the plan's own scale
    distance_m: float  # one of these two is an estimate
    time_s: float
    steps: Tree = ()
    is_at_race_pace: bool = False
    climb_m: float | None = None
    hard_m: float = 0

    @property
    def is_goal_race(self) -> bool:
        return self.family == GOAL_RACE

    def step_text(self, units: Units) -> str:
        return as_step_text(self.steps, units)

    def description(self, units: Units) -> str:
        return paragraphs(f"{self.purpose} {self.effort}", self.step_text(units))

    def with_climb(self, climb_m: float, units: Units) -> "Planned":
        """The time stays, so the distance shrinks."""
        return replace(
            self,
            title=f"{self.title}, {units.climb(climb_m)} of climb" if climb_m else self.title,
            climb_m=climb_m,
            distance_m=self.distance_m - EFFORT_M_PER_CLIMB_M * climb_m,
        )


@dataclass(frozen=True, slots=True)
class Writer:
    ruler: Ruler
    pacer: Pacer
    race_pace: Pace
    walk_share: float = 0  # of each run, for someone who does not run yet

    def easy(self, day: int, size_m: float, purpose: str = "Adds aerobic volume, and lets you recover.") -> Planned:
        return self._at_easy_pace(day, size_m, Kind.EASY, "Easy", purpose)

    def long(self, day: int, size_m: float, purpose: str = "Builds endurance.") -> Planned:
        return self._at_easy_pace(day, size_m, Kind.LONG, "Long run", purpose)

    def with_strides(self, day: int, size_m: float) -> Planned:
        ruler = self.ruler
        if ruler.is_by_time:
            times, stride, jog = TIMED_STRIDES, Amount(timed_s=STRIDE_S), Amount(timed_s=2 * STRIDE_S)
            strides_m = ruler.step_m
        else:
            times, stride, jog = STRIDES[ruler.units], Amount(STRIDE_M), Amount(STRIDE_M)
            strides_m = ruler.up(times * 2 * STRIDE_M)
        strides = Repeat(times, (Step(stride, Role.STRIDES), Step(jog, Role.RECOVERY)))
        steps = (Step(ruler.amount(size_m - strides_m), target=Pace.EASY), strides)
        title = f"Easy {ruler.in_words(size_m)} with {times} strides"
        purpose = "Adds aerobic volume, and keeps your legs quick."
        effort = f"{EASY_EFFORT} {STRIDES_EFFORT}"
        return self._planned(day, Kind.EASY, "strides", "easy", title, purpose, effort, size_m, steps)

    def work_m(self, rung: Rung) -> float:
        return rung.repeats * self.ruler.of_the_library(rung.work)

    def least_m(self, family: Family, rung: Rung) -> float:
        """Returns the size of the smallest run that holds that rung."""
        main_m, ruler = self._main_m(rung), self.ruler
        lead_in_m = main_m * LEAST_EASY_SHARE / (1 - LEAST_EASY_SHARE)
        around_m = lead_in_m if family.shape == "finish" else 2 * ruler.up(SHORTEST_END_M)
        return main_m + ruler.up(max(around_m, ruler.shortest_m - main_m))

    def most_m(self, family: Family, rung: Rung) -> float:
        end_m = self.ruler.down(LONGEST_TIMED_END_M if self.ruler.is_by_time else LONGEST_END_M)
        return float("inf") if family.shape == "finish" else self._main_m(rung) + 2 * end_m

    def quality(self, day: int, name: str, family: Family, rung: Rung, size_m: float) -> Planned:
        """The run is as near to that size as round figures allow, and no bigger."""
        ruler = self.ruler
        work_m = ruler.of_the_library(rung.work)
        pace = self.race_pace if family.pace is Pace.RACE else family.pace
        work = Step(ruler.amount(work_m), target=pace, cue=family.cue)
        recovery = Step(ruler.amount(ruler.of_the_library(rung.recovery)), Role.RECOVERY)
        main: Node = Repeat(rung.repeats, (work, recovery)) if rung.repeats > 1 else work
        around_m = ruler.down(size_m - self._main_m(rung))
        if family.shape == "finish":
            steps: Tree = (Step(ruler.amount(around_m), target=Pace.EASY), main)
        else:
            cool_down_m = ruler.down(around_m / 2)
            steps = (
                Step(ruler.amount(around_m - cool_down_m), Role.WARM_UP),
                main,
                Step(ruler.amount(cool_down_m), Role.COOL_DOWN),
            )
        size_m = around_m + self._main_m(rung)
        times = f"{rung.repeats} x " if rung.repeats > 1 else ""
        title = family.title.format(work=f"{times}{ruler.in_words(work_m)}", total=ruler.in_words(size_m))
        kind = Kind.LONG if family.type == "long" else Kind.HARD
        planned = self._planned(day, kind, name, family.type, title, family.purpose, family.effort, size_m, steps)
        return replace(planned, is_at_race_pace=family.pace is Pace.RACE)

    def race(self, day: int, distance_m: float, title: str, climb_m: float = 0) -> Planned:
        time_s = self.pacer.time_s([Step(Amount(distance_m + EFFORT_M_PER_CLIMB_M * climb_m), target=self.race_pace)])
        return Planned(
            day=day,
            kind=Kind.RACE,
            family="race",
            type="race",
            title=title,
            purpose="Race day.",
            effort="Start slower than feels right.",
            size_m=self.ruler.of_distance(distance_m),
            distance_m=distance_m,
            time_s=time_s,
            climb_m=climb_m or None,
            hard_m=distance_m,
        )

    def _at_easy_pace(self, day: int, size_m: float, kind: Kind, name: str, purpose: str) -> Planned:
        title = f"{name} {self.ruler.in_words(size_m)}"
        if self.walk_share:
            title += ", as run-walk"
            effort = RUN_WALK_EFFORT
            steps: Tree = (self._run_walk(size_m),)
        else:
            effort = EASY_EFFORT
            steps = (Step(self.ruler.amount(size_m), target=Pace.EASY),)
        return self._planned(day, kind, str(kind), str(kind), title, purpose, effort, size_m, steps)

    def _run_walk(self, size_m: float) -> Repeat:
        ruler = self.ruler
        jog = Step(ruler.amount((1 - self.walk_share) * ruler.step_m), cue="Easy")
        walk = Step(ruler.amount(self.walk_share * ruler.step_m), cue="Walk")
        return Repeat(round(size_m / ruler.step_m), (jog, walk))

    def _main_m(self, rung: Rung) -> float:
        return self.work_m(rung) + rung.repeats * self.ruler.of_the_library(rung.recovery)

    def _planned(
        self,
        day: int,
        kind: Kind,
        family: str,
        word: str,
        title: str,
        purpose: str,
        effort: str,
        size_m: float,
        steps: Tree,
    ) -> Planned:
        hard = hard_part(steps)
        return Planned(
            day=day,
            kind=kind,
            family=family,
            type=word,
            title=title,
            purpose=purpose,
            effort=effort,
            size_m=size_m,
            distance_m=self.pacer.distance_m(steps),
            time_s=self.pacer.time_s(steps),
            steps=self.pacer.with_targets(steps),
            hard_m=hard.distance_m + hard.timed_s * self.pacer.easy_m_s,
        )
