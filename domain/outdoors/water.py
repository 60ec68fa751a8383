"""The water that a runner or a walker needs follows from the time, the climb and the temperature."""

RESERVE_L = 0.5  # carried on top of the need
CLIMB_M_PER_L = 1000
MILD_C = 18  # assumed where no temperature is known

# Each rate, in litres an hour, holds below its temperature in °C.
_L_PER_H_BELOW_C = {15: 0.4, 25: 0.5, 30: 0.75}
_MOST_L_PER_H = 1.0


def litres(time_s: float, climb_m: float, temp_c: float) -> float:
    return time_s / 3600 * _l_per_h(temp_c) + climb_m / CLIMB_M_PER_L


def _l_per_h(temp_c: float) -> float:
    for below_c, l_per_h in _L_PER_H_BELOW_C.items():
        if temp_c < below_c:
            return l_per_h
    return _MOST_L_PER_H
