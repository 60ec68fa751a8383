"""What is known of the runner, for work that needs no account but is better with one."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from stridewatch.domain.core.days import Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.training.athlete import Athlete, Level
from stridewatch.domain.training.baseline import Baseline
from stridewatch.worker.runtime import Runtime

if TYPE_CHECKING:
    from stridewatch.worker.accounts.person import Person
    from stridewatch.worker.sync.forecasts import Forecasts


@dataclass(frozen=True, slots=True)
class Background:
    units: Units
    level: Level
    blocked: Blocked
    athlete: Athlete | None = None
    baseline: Baseline | None = None


def person_if_any(runtime: Runtime, athlete_id: str | None, or_the_owner: bool = False) -> "Person | None":
    """It creates no store, and without one it does not load SQLAlchemy, which takes most of a second.

    `or_the_owner` is for work that needs somebody, so that a coach who names nobody must mean themselves.
    """
    if not runtime.settings.has_a_store:
        return None
    from stridewatch.worker.accounts.lookup import has_an_owner, stored_person, stored_person_if_any

    if or_the_owner and has_an_owner(runtime):
        return stored_person(runtime, athlete_id)
    return stored_person_if_any(runtime, athlete_id)


def background_of(runtime: Runtime, person: "Person | None") -> Background:
    chosen = runtime.settings.athlete
    if person is None:
        return Background(chosen.units or Units.KM, chosen.level or Level.INTERMEDIATE, chosen.blocked_days)
    athlete = person.athlete
    blocked = athlete.blocked | person.store.memos.memory().blocked
    checkpoint = person.store.checkpoint()
    if checkpoint is None:
        return Background(athlete.units, athlete.level or Level.INTERMEDIATE, blocked, athlete)
    return Background(athlete.units, athlete.level or checkpoint.level, blocked, athlete, checkpoint.baseline)


def forecasts_if_wanted(
    runtime: Runtime, person: "Person | None", wanted: bool | None, now: datetime
) -> "Forecasts | None":
    """Without an account nothing goes over the network, unless that is asked for."""
    if wanted is False or (wanted is None and person is None):
        return None
    from stridewatch.worker.accounts.clients import forecasts_for  # it brings httpx, which is heavy

    return forecasts_for(runtime, person, now)
