"""A chart turns figures into shapes, on a canvas that fits a phone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil

from stridewatch.worker.views.blocks import Figure
from stridewatch.worker.views.shapes import Box, GridLine, Label, Line, Shape

WIDTH_PX = 380
HEIGHT_PX = 140
# The edges of the plot leave room for labels on the left and below.
LEFT_PX = 52
RIGHT_PX = WIDTH_PX - 20
TOP_PX = 8
BOTTOM_PX = HEIGHT_PX - 20

LABEL_GAP_PX = 5
LABEL_DROP_PX = 4  # centres a label on its grid line
MOST_X_LABELS = 6


@dataclass(slots=True)
class Chart:
    xs: tuple[float, float]  # the figures at the left and the right edge
    ys: tuple[float, float]  # the figures at the bottom and the top edge
    show: Callable[[float], str]  # words a figure on the vertical axis
    shapes: list[Shape] = field(default_factory=list)

    def line(self, points: Iterable[tuple[float, float | None]], style: str) -> None:
        """The line has a gap wherever a figure is unknown."""
        for _, stretch in groupby(points, lambda point: point[1] is None):
            places = [(self._x_px(x), self._y_px(y)) for x, y in stretch if y is not None]
            if places:
                # With its first point twice, a line of one point still shows, as a dot.
                self.shapes.append(Line([places[0], *places], style))

    def box(self, xs: tuple[float, float], ys: tuple[float, float], style: str) -> None:
        left, right = map(self._x_px, xs)
        bottom, top = map(self._y_px, ys)
        self.shapes.append(Box(left=left, top=top, width=right - left, height=bottom - top, style=style))

    def figure(self, caption: str, labels: Sequence[tuple[float, str]]) -> Figure:
        shapes = [*self._vertical_axis(), *self._horizontal_axis(labels), *self.shapes]
        return Figure(caption, width=WIDTH_PX, height=HEIGHT_PX, shapes=shapes)

    def _vertical_axis(self) -> Iterator[Shape]:
        low, high = self.ys
        for y in (low, (low + high) / 2, high):
            y_px = self._y_px(y)
            yield GridLine(left=LEFT_PX, right=RIGHT_PX, y=y_px)
            yield Label(self.show(y), x=LEFT_PX - LABEL_GAP_PX, y=y_px + LABEL_DROP_PX, anchor="end")

    def _horizontal_axis(self, labels: Sequence[tuple[float, str]]) -> Iterator[Shape]:
        step = max(1, ceil(len(labels) / MOST_X_LABELS))
        for x, text in labels[::step]:
            yield Label(text, x=self._x_px(x), y=HEIGHT_PX - LABEL_GAP_PX, anchor="middle")

    def _x_px(self, x: float) -> float:
        first, last = self.xs
        span = (last - first) or 1
        return LEFT_PX + (RIGHT_PX - LEFT_PX) * (x - first) / span

    def _y_px(self, y: float) -> float:
        low, high = self.ys
        span = (high - low) or 1
        return BOTTOM_PX - (BOTTOM_PX - TOP_PX) * (y - low) / span
