"""Chooses the sessions, so that each family grows from one appearance to the next. The figures are conventions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from stridewatch.domain.plan.build.library import Family, Library, Rung
from stridewatch.domain.plan.build.workouts import Writer

FIRST_SHARE = 0.8  # of a family's limit, for its first appearance
MOST_GROWTH = 1.3  # from one appearance to the next
LIGHT_SHARE = 0.7  # of the limit, in a cutback or the taper
GENTLE_SHARE = 0.8  # of the limit, for a beginner


@dataclass(frozen=True, slots=True)
class Session:
    name: str
    family: Family
    rung: Rung


@dataclass(slots=True)
class Sessions:
    library: Library
    writer: Writer
    is_gentle: bool
    _turns: Counter[tuple[str, ...]] = field(default_factory=Counter)
    _reached: dict[str, int] = field(default_factory=dict)  # the index of each family's latest rung

    def choose(self, names: tuple[str, ...], week_m: float, room_m: float, is_light: bool) -> Session | None:
        """Takes the families in turn. `room_m` is the most that the whole run may be."""
        turn = self._turns[names] % len(names) if names else 0
        for name in (*names[turn:], *names[:turn]):
            family = self.library.families[name]
            most_m = family.limit * week_m
            fitting = [
                index
                for index, rung in enumerate(family.rungs)
                if self.writer.work_m(rung) <= most_m and self.writer.least_m(family, rung) <= room_m
            ]
            if fitting:
                return Session(name, family, family.rungs[self._rung(name, fitting, most_m, is_light)])
        return None

    def copy(self) -> "Sessions":
        return replace(self, _turns=self._turns.copy(), _reached=self._reached.copy())

    def record(self, names: tuple[str, ...], session: Session, counts: bool = True) -> None:
        """A session that counts is what the next one of its family is measured from."""
        self._turns[names] += 1
        if counts:
            self._reached[session.name] = session.family.rungs.index(session.rung)

    def _rung(self, name: str, fitting: Sequence[int], limit_m: float, is_light: bool) -> int:
        rungs, reached = self.library.families[name].rungs, self._reached.get(name)

        def biggest_within(most_m: float) -> int:
            return max((index for index in fitting if self.writer.work_m(rungs[index]) <= most_m), default=fitting[0])

        limit_m *= GENTLE_SHARE if self.is_gentle else 1
        if reached is None:
            return biggest_within((LIGHT_SHARE if is_light else FIRST_SHARE) * limit_m)
        reached_m = self.writer.work_m(rungs[reached])
        if is_light:
            return biggest_within(min(limit_m, LIGHT_SHARE * reached_m))
        next_up = min((index for index in fitting if index > reached), default=fitting[-1])
        return max(next_up, biggest_within(min(limit_m, MOST_GROWTH * reached_m)))
