"""What a file, or a part of a long one, has given."""

from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.training.recording import Recording
from stridewatch.domain.training.wellness import Wellness


@dataclass(frozen=True, slots=True)
class Habits:
    """These stand in for what a file does not say."""

    zone: ZoneInfo
    units: Units = Units.KM
    are_units_given: bool = False  # for this import, and so whatever the file suggests


@dataclass(slots=True)
class Imported:
    recordings: list[Recording] = field(default_factory=list)
    wellness: list[Wellness] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # each named, with why
    remarks: list[str] = field(default_factory=list)  # what had to be assumed


class NoActivity(InputError):
    """The file is sound, but holds something else. An export has thousands of those, such as a watch's daily logs."""
