"""An amount says how much running a workout asks for, in distance, in time, or in some of each."""

from dataclasses import dataclass

from stridewatch.domain.core.units import nominal_m


@dataclass(frozen=True, slots=True)
class Amount:
    distance_m: float = 0  # the part given as distance
    timed_s: float = 0  # the part given only as time
    at_least: bool = False  # more is run than was stated
    spread_m: float = 0  # half the width of a range such as "8-10 km"

    def __bool__(self) -> bool:
        return bool(self.distance_m or self.timed_s)

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(
            distance_m=self.distance_m + other.distance_m,
            timed_s=self.timed_s + other.timed_s,
            at_least=self.at_least or other.at_least,
            spread_m=self.spread_m + other.spread_m,
        )

    def times(self, repeats: float) -> "Amount":
        return Amount(
            distance_m=self.distance_m * repeats,
            timed_s=self.timed_s * repeats,
            at_least=self.at_least,
            spread_m=self.spread_m * repeats,
        )

    @property
    def rough_m(self) -> float:
        """This serves only to compare a distance with a time."""
        return self.distance_m + nominal_m(self.timed_s)

    @property
    def whole_distance_m(self) -> float | None:
        """This is the distance where it covers the whole workout, and None otherwise."""
        if self.timed_s or self.at_least:
            return None
        return self.distance_m or None


UNKNOWN = Amount(at_least=True)
