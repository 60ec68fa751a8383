"""The athlete's recent training, with its gaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import median

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.recording import Unread
from stridewatch.domain.training.session import Session

GARMIN_CREDIT = "Includes Garmin data."  # the terms of both providers ask for it


@dataclass(frozen=True)
class History:
    athlete: Athlete
    today: date
    sessions: Sequence[Session]  # by start
    unread_days: frozenset[date] = frozenset()

    @cached_property
    def this_week(self) -> date:
        return self.athlete.week_start(self.today)

    @property
    def has_garmin_data(self) -> bool:
        return any(session.from_garmin for session in self.sessions)

    @cached_property
    def _runs(self) -> list[Session]:
        return [session for session in self.sessions if session.sport in self.athlete.run_sports]

    @cached_property
    def _days(self) -> tuple[list[date], list[date]]:
        return [session.day for session in self.sessions], [run.day for run in self._runs]

    def during(self, days: Days) -> Sequence[Session]:
        return days.of(self.sessions, self._days[0])

    def runs(self, days: Days) -> Sequence[Session]:
        return days.of(self._runs, self._days[1])

    def unread_runs(self, days: Days) -> list[Session]:
        """The unreadable sessions that may be runs."""
        ruled_out = None if self.athlete.stubs_are_runs else Unread.STUB
        return [session for session in self.during(days) if session.unread and session.unread is not ruled_out]

    def count_unread_days(self, days: Days) -> int:
        return sum(day in days for day in self.unread_days)

    @cached_property
    def usual_pace_s_per_km(self) -> float | None:
        """The median over recent runs, most of which are easy ones."""
        paces = [
            1000 * run.moving_s / run.distance_m
            for run in self._runs
            if run.moving_s and run.distance_m and run.distance_m >= 1000 and not run.is_race
        ]
        # Whole five seconds, so that one more run seldom moves an estimate and rewrites a note.
        return 5 * round(median(paces) / 5) or None if paces else None
