"""How much a cycle may change."""

from enum import Enum, auto


class Mode(Enum):
    DRY_RUN = auto()  # it stores what it pulled, and nothing that it concluded
    PREVIEW = auto()  # it stores all, but has no permission to write to the calendar
    WRITE = auto()

    @property
    def is_remembered(self) -> bool:
        return self is not Mode.DRY_RUN
