"""The shape of the workout library. Its content is data, which says what each field means."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from stridewatch.domain.training.target import Pace


class Phase(StrEnum):
    BASE = "base"
    BUILD = "build"
    SPECIFIC = "specific"
    TAPER = "taper"


class Rung(NamedTuple):
    repeats: int
    work: int
    recovery: int


@dataclass(frozen=True, slots=True)
class Family:
    type: str
    title: str
    purpose: str
    effort: str
    pace: Pace
    limit: float
    rungs: tuple[Rung, ...]
    shape: Literal["session", "finish"] = "session"
    cue: str = ""


@dataclass(frozen=True, slots=True)
class Menu:
    first: tuple[str, ...]
    gentle: tuple[str, ...]
    second: tuple[str, ...] = ()
    long: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Library:
    families: dict[str, Family]
    menus: dict[str, dict[Phase, Menu]]
