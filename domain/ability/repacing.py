"""Brings the paces in the steps of a workout that we wrote up to the runner's ability."""

import re
from dataclasses import dataclass
from math import log

from stridewatch.domain.ability.paces import RACE_PACE_WITHIN, Paces, Speeds
from stridewatch.domain.core.units import Units
from stridewatch.domain.training.target import Band, Pace, Scale
from stridewatch.domain.workout.step_text import read_steps, written_band
from stridewatch.domain.workout.tree import Role, steps_of

GOAL_STAYS_UP_TO = 1.05  # of the speed that the runner's ability gives; a convention

_STEP = re.compile(r"^- (?P<cue>[A-Za-z -]+) \S+ (?P<band>\d+:\d\d-\d+:\d\d/(?P<units>km|mi) Pace)$", re.MULTILINE)
_BY_CUE = {pace.lower(): pace for pace in Pace} | {Role.WARM_UP: Pace.EASY, Role.COOL_DOWN: Pace.EASY}


def band_of(speeds: Speeds) -> Band:
    return Band(Scale.S_PER_KM, round(1000 / speeds.fast_m_s), round(1000 / speeds.slow_m_s))


@dataclass(frozen=True, slots=True)
class Shift:
    pace: Pace
    written_m_s: float
    now: Speeds

    @property
    def size(self) -> float:
        return abs(log(self.now.middle_m_s / self.written_m_s))


@dataclass(frozen=True, slots=True)
class Repacer:
    paces: Paces
    goal_m_s: float | None  # steps at this speed rehearse the goal, and stay while it is within reach

    def shifts(self, text: str) -> list[Shift]:
        return [shift for step in _STEP.finditer(text) if (shift := self._shift(step))]

    def repaced(self, text: str) -> str:
        def rewritten(step: re.Match[str]) -> str:
            shift = self._shift(step)
            band = written_band(band_of(shift.now), Units(step["units"])) if shift else step["band"]
            return step[0].replace(step["band"], band)

        return _STEP.sub(rewritten, text)

    def _shift(self, line: re.Match[str]) -> Shift | None:
        pace = _BY_CUE.get(line["cue"].lower())
        now = self.paces.of(pace) if pace else None
        bands = [step.target for step, _ in steps_of(read_steps(line[0])) if isinstance(step.target, Band)]
        if not (pace and now and bands and bands[0].low):
            return None
        written_m_s = (1000 / bands[0].low + 1000 / bands[0].high) / 2
        is_the_goal = self.goal_m_s and abs(written_m_s / self.goal_m_s - 1) < RACE_PACE_WITHIN / 2
        stays = is_the_goal and pace in self.paces.race_m_s and written_m_s <= GOAL_STAYS_UP_TO * now.middle_m_s
        return None if stays else Shift(pace, written_m_s, now)
