"""What a page or an action is handed, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from stridewatch.domain.errors import InputError
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.usecases.visitors import Seat
from stridewatch.worker.web.app.form import Form


@dataclass(frozen=True, slots=True)
class Visit:
    runtime: Runtime  # for changes. What is shown is read through `shown`.
    seat: Seat
    now: datetime

    @property
    def athlete_id(self) -> str:
        return self.seat.athlete.id

    @property
    def shown(self) -> Runtime:
        return self.seat.shown

    @property
    def today(self) -> date:
        return self.seat.athlete.day_at(self.now)


@dataclass(frozen=True, slots=True)
class Screen:
    template: str
    tab: str
    values: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Done:
    said: Sequence[str] = ()
    then: str | None = None  # the page to go on to, with its query. None: the one that the form was on.
    is_trouble: bool = False


class NotShared(InputError):
    def __init__(self) -> None:
        super().__init__("Your coach looks after that. Ask them about it.")


Page = Callable[[Visit, Form], Screen]
Action = Callable[[Visit, Form], Done]
