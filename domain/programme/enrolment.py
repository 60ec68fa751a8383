"""A person's part in a programme, as it is stored."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from stridewatch.domain.errors import InputError


class EnrolmentState(StrEnum):
    ACTIVE = "active"
    PAUSED = "paused"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Route:
    name: str
    answers: dict[str, str]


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

    def put(self, state: EnrolmentState) -> "Enrolment":
        if self.state is EnrolmentState.STOPPED and state is not EnrolmentState.STOPPED:
            raise InputError(
                f"That programme was stopped. `stridewatch programme start {self.programme}` begins it anew."
            )
        return replace(self, state=state, resumed=self.resumed + 1 if state is EnrolmentState.ACTIVE else self.resumed)


@dataclass(frozen=True, slots=True)
class Enrolments:
    latest: tuple[Enrolment, ...] = ()  # of each programme

    def to_start(self, programme: str, today: date) -> Enrolment:
        """The one under way, or a new one with no answers yet."""
        before = next((one for one in self.latest if one.programme == programme), None)
        if before and before.state is not EnrolmentState.STOPPED:
            return replace(before, state=EnrolmentState.ACTIVE)
        return Enrolment(programme, today, {}, round=before.round + 1 if before else 1)

    def replacing(self, enrolment: Enrolment) -> "Enrolments":
        return Enrolments((*(one for one in self.latest if one.programme != enrolment.programme), enrolment))
