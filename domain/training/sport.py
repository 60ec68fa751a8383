"""Sports go by the providers' type names, which are an open list."""

RUNS = frozenset({"Run", "TrailRun", "VirtualRun"})
WALKS = frozenset({"Walk", "Hike"})
UNSPECIFIED = frozenset({"Workout", "Other"})
KNOWN_SPORTS = RUNS | WALKS | {"Snowshoe", "Wheelchair"}  # those that an athlete may count as running

ON_FOOT = "on foot"
ON_A_BIKE = "on a bike"
_OTHER_FAMILIES = {"OpenWaterSwim": "Swim", "VirtualRow": "Rowing"}


def family(sport: str | None) -> str | None:
    """Two devices could have given one effort any two sports of a family. None goes with every family."""
    if sport is None or sport in UNSPECIFIED:
        return None
    if sport in RUNS or sport in WALKS:
        return ON_FOOT
    if sport.endswith("Ride"):
        return ON_A_BIKE
    return _OTHER_FAMILIES.get(sport, sport)
