"""Sizes a figure by where it stands. One that could be several things is left unmeasured, and never guessed at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.shorthand.figures import Count, Figure, Unit
from stridewatch.domain.workout.shorthand.grammar import Notes
from stridewatch.domain.workout.shorthand.tokens import Token
from stridewatch.domain.workout.shorthand.vocabulary import Cue

# People write "m" for metres, minutes and miles, so its number has to decide.
METRES_FROM = 100
METRES_IN_REPEATS_FROM = 50
MINUTES_FROM = 10  # a lone "4 m" may as well be miles
MOST_MILES = 50
LONGEST_BARE_END = 5  # "15 wu" is minutes sooner than kilometres
LONGEST_BARE_REPETITION = 10
TRACK_STEP_M = 50  # a bare number of metres is a multiple of this
HOURS_ON_A_CLOCK = range(60, 240)  # "1:00" to "3:59" is too fast to be a long run's pace
MINUTES_ON_A_CLOCK_FROM = 15 * 60  # and "15:00" is too slow

_METRES_PER_UNIT = {Unit.KM: 1000, Unit.MILE: MILE_M, Unit.METRE: 1}
_WITHOUT_A_UNIT = (Unit.NONE, Unit.CLOCK)
_PAUSES = frozenset({Cue.JOG, Cue.RECOVERY, Cue.REST, Cue.WALK, Cue.BETWEEN, Cue.BETWEEN_SETS})
_ENDS = frozenset({Cue.WARM_UP, Cue.COOL_DOWN, Cue.BOTH_ENDS})
PORTIONS = frozenset({Cue.FIRST, Cue.MIDDLE, Cue.LAST})


@dataclass(frozen=True, slots=True)
class Dialect:
    """This is what the file around a text says of its figures."""

    unit: Units | None = None  # of a bare number, which otherwise measures nothing
    m_is_miles: bool = False


@dataclass(frozen=True, slots=True)
class Usage:
    """This is what the rest of a text says of one figure."""

    dialect: Dialect
    first: Figure | None  # of those with a unit
    has_a_distance: bool
    is_long: bool
    has_repeats: bool
    is_on_the_track: bool  # it has several lengths that can only be metres

    @classmethod
    def of(cls, tokens: Sequence[Token], dialect: Dialect) -> Self:
        figures = [figure for token in tokens if isinstance(token.meaning, tuple) for figure in token.meaning]
        with_a_unit = [figure for figure in figures if figure.unit not in _WITHOUT_A_UNIT]
        in_metres = [one for one in figures if one.unit in (Unit.NONE, Unit.M, Unit.METRE) and one.low >= METRES_FROM]
        return cls(
            dialect=dialect,
            first=with_a_unit[0] if with_a_unit else None,
            has_a_distance=any(figure.unit in _METRES_PER_UNIT for figure in figures),
            is_long=any(token.meaning is Cue.LONG for token in tokens),
            has_repeats=any(isinstance(token.meaning, Count) for token in tokens),
            is_on_the_track=len(in_metres) > 1,
        )

    def length(self, figure: Figure, notes: Notes, is_repeated: bool) -> Amount | None:
        """Returns None for a figure that is no length at all."""
        if not figure.high:
            return None
        if figure.is_in_doubt and not (is_repeated or notes.cues or notes.targets or figure.unit in _WITHOUT_A_UNIT):
            return UNKNOWN
        if figure.unit in _METRES_PER_UNIT:
            return _distance(figure, _METRES_PER_UNIT[figure.unit])
        if figure.unit is Unit.SECOND:
            return _time(figure, 1)
        if figure.unit is Unit.CLOCK:
            return self._on_a_clock(figure, notes, is_repeated)
        if figure.unit is Unit.NONE:
            return self._bare(figure, notes, is_repeated)
        return self._in_m(figure, notes, is_repeated)

    def _in_m(self, figure: Figure, notes: Notes, is_repeated: bool) -> Amount:
        is_in_miles = self.dialect.unit is Units.MI
        if figure.unit is Unit.CAPITAL_M and figure.high < (MOST_MILES if is_in_miles else MINUTES_FROM):
            return _distance(figure, MILE_M)
        if figure.low >= (METRES_IN_REPEATS_FROM if is_repeated else METRES_FROM):
            is_a_time = not is_repeated and not self.is_on_the_track and figure.low < 2 * METRES_FROM
            if is_a_time and not figure.low % TRACK_STEP_M and not self.is_long:
                return UNKNOWN
            return _time(figure, 60) if is_a_time else _distance(figure, 1)
        is_a_pause = is_repeated and notes.cues & _PAUSES
        if self.dialect.m_is_miles and figure.high < (MINUTES_FROM if is_repeated else MOST_MILES) and not is_a_pause:
            return _distance(figure, MILE_M)
        return _time(figure, 60) if is_repeated or figure.low >= MINUTES_FROM else UNKNOWN

    def _on_a_clock(self, figure: Figure, notes: Notes, is_repeated: bool) -> Amount | None:
        if notes.cues & (_PAUSES - {Cue.JOG} | _ENDS) or (is_repeated and (notes.cues & _PAUSES or notes.targets)):
            return _time(figure, 1)
        if self.has_a_distance:
            return None  # it is a pace, a split or a goal
        if is_repeated or figure.low >= MINUTES_ON_A_CLOCK_FROM:
            return None if self.is_on_the_track else _time(figure, 1)
        return _time(figure, 60) if self.is_long and int(figure.low) in HOURS_ON_A_CLOCK else None

    def _bare(self, figure: Figure, notes: Notes, is_repeated: bool) -> Amount | None:
        is_described = bool(notes.cues or notes.targets)
        could_be_metres = figure.low >= METRES_FROM and not figure.low % TRACK_STEP_M
        if could_be_metres and (is_repeated or self.is_on_the_track or notes.cues & _PAUSES):
            return _distance(figure, 1)
        if notes.cues & PORTIONS and self.first and self.first.unit in (Unit.KM, Unit.MILE):
            return _distance(figure, _METRES_PER_UNIT[self.first.unit])  # "16 km with the last 5 at MP"
        opens_the_text = self.first is not None and figure.span < self.first.span and self.has_repeats
        if self.first and not is_repeated and (figure.counts_something or not (is_described or opens_the_text)):
            return None
        is_too_long_for_a_distance = (notes.cues & _ENDS and figure.low > LONGEST_BARE_END) or (
            is_repeated and figure.low > LONGEST_BARE_REPETITION
        )
        is_among_times = self.first and self.first.unit is Unit.SECOND and self.first.span < figure.span
        is_in_doubt = is_too_long_for_a_distance or (is_among_times and notes.cues & (PORTIONS | _PAUSES))
        counts_exercises = is_repeated and self.has_a_distance and not is_described  # "3 x 10 step-ups"
        if self.dialect.unit is None or is_in_doubt or counts_exercises:
            return UNKNOWN
        return _distance(figure, self.dialect.unit.metres)


def _distance(figure: Figure, unit_m: float) -> Amount:
    """A range counts at its midpoint."""
    middle = (figure.low + figure.high) / 2
    return Amount(distance_m=round(middle * unit_m, 3), spread_m=(figure.high - middle) * unit_m)


def _time(figure: Figure, unit_s: float) -> Amount:
    return Amount(timed_s=(figure.low + figure.high) / 2 * unit_s)
