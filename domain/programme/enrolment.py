"""An enrolment is a person's part in a programme, as it is stored."""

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
    resumed: int = 0  # how many times

    @property
    def subject(self) -> str:
        """The memory files its attempts under this subject, and its note's key begins with it."""
        return f"programme:{self.programme}:{self.started_on}.{self.round}"

    def with_state(self, state: EnrolmentState) -> "Enrolment":
        if self.state is EnrolmentState.STOPPED and state is not EnrolmentState.STOPPED:
            raise InputError(
                f"That programme was stopped. `stridewatch programme start {self.programme}` begins it anew."
            )
        if state is EnrolmentState.ACTIVE:
            return replace(self, state=state, resumed=self.resumed + 1)
        return replace(self, state=state)


@dataclass(frozen=True, slots=True)
class Enrolments:
    latest: tuple[Enrolment, ...] = ()  # one for each programme

    def to_start(self, programme: str, today: date) -> Enrolment:
        """Returns the enrolment that is under way, or a new one with no answers yet."""
        before = next((one for one in self.latest if one.programme == programme), None)
        if before is None:
            return Enrolment(programme, started_on=today, answers={})
        if before.state is EnrolmentState.STOPPED:
            return Enrolment(programme, started_on=today, answers={}, round=before.round + 1)
        return replace(before, state=EnrolmentState.ACTIVE)

    def replacing(self, enrolment: Enrolment) -> "Enrolments":
        others = [one for one in self.latest if one.programme != enrolment.programme]
        return Enrolments((*others, enrolment))
