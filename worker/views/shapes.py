"""A chart is drawn from these shapes. Positions are in pixels from its top left corner, and a style is a CSS class."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class GridLine(NamedTuple):
    left: float
    right: float
    y: float


class Label(NamedTuple):
    text: str
    x: float
    y: float
    anchor: Literal["middle", "end"]  # the part of the text that stands at x


class Line(NamedTuple):
    points: Sequence[tuple[float, float]]
    style: str


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    style: str


Shape = GridLine | Label | Line | Box
