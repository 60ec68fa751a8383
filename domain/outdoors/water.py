RESERVE_L = 0.5


def litres(time_s: float, climb_m: float, temp_c: float) -> float:
    per_hour = 0.4 if temp_c < 15 else 0.5 if temp_c < 25 else 0.75 if temp_c < 30 else 1.0
    return time_s / 3600 * per_hour + climb_m / 1000
