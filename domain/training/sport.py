"""Sports go by the providers' type names, which are an open list."""

RUNS = frozenset({"Run", "TrailRun", "VirtualRun"})
WALKS = frozenset({"Walk", "Hike"})
UNSPECIFIED = frozenset({"Workout", "Other"})
KNOWN_SPORTS = RUNS | WALKS | {"Snowshoe", "Wheelchair"}  # those that an athlete may count as running

ON_FOOT = "on foot"
ON_A_BIKE = "on a bike"


def family(sport: str | None) -> str | None:
    """What two devices could both have called one effort. None goes with anything."""
    if sport is None or sport in UNSPECIFIED:
        return None
    if sport in RUNS or sport in WALKS:
        return ON_FOOT
    if sport.endswith("Ride"):
        return ON_A_BIKE
    return {"OpenWaterSwim": "Swim", "VirtualRow": "Rowing"}.get(sport, sport)
