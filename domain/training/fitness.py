"""Fitness and fatigue are exponential means of daily load, and form is their difference (Banister 1975; Coggan)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import exp

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.training.history import History
from stridewatch.domain.training.wellness import Wellness

FITNESS_DAYS = 42
FATIGUE_DAYS = 7
FITNESS_GAIN = 1 - exp(-1 / FITNESS_DAYS)
FATIGUE_GAIN = 1 - exp(-1 / FATIGUE_DAYS)


@dataclass(frozen=True, slots=True)
class Fitness:
    day: date
    fitness: float
    fatigue: float
    estimated: bool = False  # some days were filled in from our own sessions

    @property
    def form(self) -> float:
        return self.fitness - self.fatigue

    def next_day(self, fitness_load: float, fatigue_load: float, estimated: bool = False) -> "Fitness":
        return Fitness(
            day=self.day + DAY,
            fitness=self.fitness + (fitness_load - self.fitness) * FITNESS_GAIN,
            fatigue=self.fatigue + (fatigue_load - self.fatigue) * FATIGUE_GAIN,
            estimated=self.estimated or estimated,
        )


def fitness_yesterday(history: History, wellness: Sequence[Wellness]) -> Fitness | None:
    """Carries the provider's latest figure forward. A 42-day window begun at zero would reach only 63% of it.

    Today's figure is left out because the provider counts workouts in it that are only planned.
    """
    rows = {row.day: row for row in wellness if row.day < history.today}
    given = [
        Fitness(day, row.fitness, row.fatigue)
        for day, row in rows.items()
        if row.fitness is not None and row.fatigue is not None
    ]
    if not given:
        return None
    state = max(given, key=lambda figure: figure.day)
    for day in Days(state.day + DAY, history.today - DAY):
        row = rows.get(day)
        if row and row.fitness_load is not None:
            fatigue_load = row.fitness_load if row.fatigue_load is None else row.fatigue_load
            state = state.next_day(row.fitness_load, fatigue_load)
            continue
        sessions = history.during(Days(day, day))
        if day in history.unread_days or any(session.unread for session in sessions):
            break  # an unread day is not a rest day, so the figure keeps its older date
        load = sum(session.load or 0 for session in sessions)
        state = state.next_day(load, load, estimated=True)
    return state
