"""A person's part in a programme, as it is stored."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from stridewatch.domain.programme.routes import Route


class EnrolmentState(StrEnum):
    ACTIVE = "active"
    PAUSED = "paused"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Enrolment:
    programme: str
    started_on: date
    answers: dict[str, str]
    routes: tuple[Route, ...] = ()
    state: EnrolmentState = EnrolmentState.ACTIVE
    round: int = 1  # a start after a stop begins a new log
    resumed: int = 0  # how often

    @property
    def subject(self) -> str:
        """Of its attempts in the memory, and the start of its note's key."""
        return f"programme:{self.programme}:{self.started_on}.{self.round}"


@dataclass(frozen=True, slots=True)
class Enrolments:
    latest: tuple[Enrolment, ...] = ()  # of each programme

    def of(self, programme: str) -> Enrolment | None:
        return next((one for one in self.latest if one.programme == programme), None)

    def replacing(self, enrolment: Enrolment) -> "Enrolments":
        return Enrolments((*(one for one in self.latest if one.programme != enrolment.programme), enrolment))
