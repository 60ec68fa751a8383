"""The history is the athlete's recent training, with its gaps."""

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

SHORTEST_RUN_WITH_A_PACE_M = 1000
PACE_STEP_S_PER_KM = 5  # coarse, so that one more run seldom moves an estimate and rewrites a note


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

    @property
    def awaits_an_export(self) -> bool:
        """Without an account, which is also why nobody can reply, no cycle brings the latest days by itself."""
        return self.today in self.unread_days and not self.athlete.means.can_reply

    @cached_property
    def _runs(self) -> list[Session]:
        return [session for session in self.sessions if session.sport in self.athlete.run_sports]

    @cached_property
    def _session_days(self) -> list[date]:
        return [session.day for session in self.sessions]

    @cached_property
    def _run_days(self) -> list[date]:
        return [run.day for run in self._runs]

    def during(self, days: Days) -> Sequence[Session]:
        return days.of(self.sessions, self._session_days)

    def runs(self, days: Days) -> Sequence[Session]:
        return days.of(self._runs, self._run_days)

    def unread_runs(self, days: Days) -> list[Session]:
        """Returns the unreadable sessions that may be runs."""
        unread = [session for session in self.during(days) if session.unread]
        if self.athlete.stubs_are_runs:
            return unread
        return [session for session in unread if session.unread is not Unread.STUB]

    def count_unread_days(self, days: Days) -> int:
        return sum(1 for day in self.unread_days if day in days)

    @cached_property
    def usual_pace_s_per_km(self) -> float | None:
        """This is the median over recent runs, most of which are easy ones."""
        paces = [
            1000 * run.moving_s / run.distance_m
            for run in self._runs
            if run.moving_s and run.distance_m and run.distance_m >= SHORTEST_RUN_WITH_A_PACE_M and not run.is_race
        ]
        if not paces:
            return None
        rounded = PACE_STEP_S_PER_KM * round(median(paces) / PACE_STEP_S_PER_KM)
        return rounded or None
