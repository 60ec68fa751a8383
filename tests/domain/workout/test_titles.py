import re
from statistics import mean

import pytest

from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.sizing import UNNAMED_LONG_RUN_M
from stridewatch.domain.workout.race_name import race_distance_m
from stridewatch.domain.workout.title import read_title
from tests.real_data import needs_real_data, read_csv


@pytest.mark.parametrize(
    ("title", "kind", "km", "minutes", "at_least"),
    [
        ("Long run 16 mi", "long", 25.75, 0, False),
        ("6x800m", "hard", 4.8, 0, True),
        ("45' easy", "easy", 0, 45, False),
        ("1h30 trail", None, 0, 90, False),
        ("Easy 7,5 km", "easy", 7.5, 0, False),
        ("8-10 km recovery", "easy", 9, 0, False),
        ("10 km @ 4:30/km", None, 10, 0, False),
        ("Easy 8 km + 6x100m strides", "easy", 8, 0, False),
        ("2 km warm up, 5 km tempo, 2 km cool down", "hard", 9, 0, False),
        ("12 km with 5 km at 10k pace", "hard", 12, 0, False),
        ("Race pace 8 km", "hard", 8, 0, False),
        ("Half marathon", "race", 21.1, 0, False),
        ("cycling 60", "cross", 0, 0, False),
        ("Easy bike 20 km", "cross", 0, 0, False),
        ("Rest or 5 km", "rest", 0, 0, False),
        ("Langer Lauf 24 km", "long", 24, 0, False),
        ("Hills", "hard", 0, 0, True),
    ],
)
def test_a_title_gives_kind_and_amount(title, kind, km, minutes, at_least):
    read = read_title(title)
    assert read.kind == kind
    assert read.amount.distance_m / 1000 == pytest.approx(km, abs=0.01)
    assert (read.amount.timed_s / 60, read.amount.at_least) == (minutes, at_least)


@pytest.mark.parametrize(
    ("name", "distance_m"),
    [("City Marathon, goal 3:30", 42_195), ("Harbour 10K", 10_000), ("Ridge Ultra Marathon", None), ("Club day", None)],
)
def test_a_races_name_gives_its_distance(name, distance_m):
    assert race_distance_m(name) == distance_m


def test_paces_and_climbs_convert_the_right_way():
    assert Units.MI.pace(330) == "8:51/mi"
    assert Units.MI.climb(1000) == "3,281 ft"
    assert Units.KM.pace(359.6) == "6:00/km"


@pytest.mark.parametrize(
    ("title", "climb_m", "km", "minutes"),
    [
        ("3h, 3000 ft", 914, 0, 180),
        ("Trail 18 km +1,200m", 1200, 18, 0),
        ("20 km 800 m D+", 800, 20, 0),
        ("2h30, 4k ft vert", 1219, 0, 150),
        ("5h, 3,000'", 914, 0, 300),
        ("90', 800' vert", 244, 0, 90),
        ("4h, 3000-4000 ft", 1219, 0, 240),
        ("2h, 600-800 m D+", 800, 0, 120),
        ("15' easy + 30' climb + 15' easy", None, 0, 60),
        ("3h, 2k vert", None, 0, 180),
        ("3 km + 800m + 3 km", None, 6.8, 0),
    ],
)
def test_climb_is_not_distance(title, climb_m, km, minutes):
    read = read_title(title)
    assert (read.climb_m and round(read.climb_m), read.amount.distance_m / 1000, read.amount.timed_s / 60) == (
        climb_m,
        km,
        minutes,
    )


@needs_real_data
def test_real_titles():
    rows = read_csv("data/plans/titles.csv")
    kinds, distances = [], []
    for row in rows:
        read = read_title(row["text"])
        by_size = "long" if read.amount.distance_m >= UNNAMED_LONG_RUN_M else "easy"
        kinds += [(read.kind or by_size) == row["kind"]] if row["kind"] != "unknown" else []
        if row["distance_km"] and re.search(r"\d ?-?(k|mi)|marathon", row["text"], re.IGNORECASE):
            distances.append(read.amount.distance_m / 1000 == pytest.approx(float(row["distance_km"]), rel=0.02))
        elif read.amount.whole_distance_m:
            assert row["distance_km"] or row["kind"] == "hard", row["text"]
    print(f"kind {sum(kinds)} of {len(kinds)}, distance {sum(distances)} of {len(distances)}")
    assert mean(kinds) >= 0.85
    assert mean(distances) >= 0.9
