"""Metric figures, shown in the athlete's units."""

from enum import StrEnum

MILE_M = 1609.344
FOOT_M = 0.3048


class Units(StrEnum):
    KM = "km"
    MI = "mi"

    @property
    def metres(self) -> float:
        return MILE_M if self is Units.MI else 1000.0

    def number(self, distance_m: float) -> str:
        return f"{distance_m / self.metres:,.1f}".removesuffix(".0")

    def distance(self, distance_m: float) -> str:
        return f"{self.number(distance_m)} {self}"

    def rounded(self, distance_m: float) -> str:
        return f"{distance_m / self.metres:,.0f} {self}"

    def climb(self, climb_m: float) -> str:
        return f"{climb_m / FOOT_M:,.0f} ft" if self is Units.MI else f"{climb_m:,.0f} m"

    def pace(self, s_per_km: float) -> str:
        # Rounding before the split is what turns 359.6 s into 6:00 and not 5:60.
        minutes, seconds = divmod(round(s_per_km * self.metres / 1000), 60)
        return f"{minutes}:{seconds:02}/{self}"
