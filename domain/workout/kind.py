"""The sorts of workout."""

from enum import StrEnum
from functools import cached_property


class Kind(StrEnum):
    EASY = "easy"
    LONG = "long"
    HARD = "hard"
    RACE = "race"
    CROSS = "cross"
    REST = "rest"

    @cached_property
    def is_run(self) -> bool:
        return self not in (Kind.CROSS, Kind.REST)

    @cached_property
    def is_hard(self) -> bool:
        return self in (Kind.HARD, Kind.RACE)

    @cached_property
    def is_key(self) -> bool:
        """A key run is hard or long, and needs an easy day after it."""
        return self in (Kind.HARD, Kind.RACE, Kind.LONG)
