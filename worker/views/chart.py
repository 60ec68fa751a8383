"""Small SVG charts, sized for a phone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby

from stridewatch.worker.views.blocks import Figure

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 380, 140, 52, 20, 8, 20


@dataclass(slots=True)
class Chart:
    xs: tuple[float, float]
    ys: tuple[float, float]
    show: Callable[[float], str]  # a figure on the vertical axis
    parts: list[str] = field(default_factory=list)

    def line(self, points: Iterable[tuple[float, float | None]], style: str) -> None:
        """With a gap wherever a figure is unknown."""
        for is_known, stretch in groupby(points, lambda point: point[1] is not None):
            if is_known and (places := [f"{self._x(x):.1f},{self._y(y or 0):.1f}" for x, y in stretch]):
                self.parts.append(
                    f'<polyline class="{style}" stroke-linecap="round" points="{" ".join([places[0], *places])}"/>'
                )

    def box(self, xs: tuple[float, float], ys: tuple[float, float], style: str) -> None:
        left, top = self._x(xs[0]), self._y(ys[1])
        size = f'width="{self._x(xs[1]) - left:.1f}" height="{self._y(ys[0]) - top:.1f}"'
        self.parts.append(f'<rect class="{style}" x="{left:.1f}" y="{top:.1f}" {size}/>')

    def figure(self, caption: str, labels: Sequence[tuple[float, str]]) -> Figure:
        axes = []
        for y in (self.ys[0], sum(self.ys) / 2, self.ys[1]):
            axes.append(f'<path class="grid" d="M{LEFT} {self._y(y):.1f}H{WIDTH - RIGHT}"/>')
            axes.append(
                f'<text x="{LEFT - 5}" y="{self._y(y) + 4:.1f}" text-anchor="end">{escape(self.show(y))}</text>'
            )
        for x, text in labels[:: max(1, -(-len(labels) // 6))]:
            axes.append(f'<text x="{self._x(x):.1f}" y="{HEIGHT - 5}" text-anchor="middle">{escape(text)}</text>')
        opening = f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(caption)}">'
        return Figure(caption, f"{opening}{''.join(axes + self.parts)}</svg>")

    def _x(self, x: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * (x - self.xs[0]) / (self.xs[1] - self.xs[0] or 1)

    def _y(self, y: float) -> float:
        return HEIGHT - BOTTOM - (HEIGHT - BOTTOM - TOP) * (y - self.ys[0]) / (self.ys[1] - self.ys[0] or 1)
