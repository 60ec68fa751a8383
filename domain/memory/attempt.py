"""An attempt is one try at a step of a starter programme, as the memory keeps it."""

from dataclasses import dataclass, replace
from datetime import date


@dataclass(frozen=True, slots=True)
class Attempt:
    """A field is None where it is not known, as for a session that was recorded but not reported."""

    day: date
    stage: str = ""  # the id of the step that it was aimed at
    met: bool | None = None
    feeling: int | None = None
    fright: bool = False
    minutes: int | None = None
    remark: str = ""

    @property
    def is_reported(self) -> bool:
        return self.met is not None or self.fright or self.feeling is not None

    def amended(self, later: "Attempt") -> "Attempt":
        """A second word on the same session fills in or corrects the first. A fright is never taken back."""
        return replace(
            self,
            stage=self.stage or later.stage,
            met=self.met if later.met is None else later.met,
            feeling=later.feeling or self.feeling,
            fright=self.fright or later.fright,
            minutes=later.minutes or self.minutes,
            remark=later.remark or self.remark,
        )
