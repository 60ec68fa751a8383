"""How a GPX becomes a course, for cards, hikes and plans alike."""

from math import pi, sin
from random import Random

import pytest

from stridewatch.domain.hike.route import legs_of
from stridewatch.domain.outdoors.course import Course
from stridewatch.providers.files.gpx import course_in, read_course
from tests.real_data import ROOT, needs_real_data

DEGREE_M = 111_195
EVERY_M = range(0, 10_001, 25)


def track(height, marks_m=EVERY_M):
    def point(at_m):
        ele = "" if height(at_m) is None else f"<ele>{height(at_m)}</ele>"
        return f'<trkpt lat="{at_m / DEGREE_M}" lon="8">{ele}</trkpt>'

    return f"<trk><trkseg>{''.join(map(point, marks_m))}</trkseg></trk>"


def waypoint(name, at_m, more=""):
    return f'<wpt lat="{at_m / DEGREE_M}" lon="8"><name>{name}</name>{more}</wpt>'


def document(*elements):
    return f"<gpx>{''.join(elements)}</gpx>"


def course(*elements):
    return course_in(document(*elements).encode(), "course.gpx")


def noise(size_m, seed=1):
    return lambda at_m: Random(seed * 100_000 + at_m).uniform(-size_m, size_m)


HEIGHTS = {
    "twenty clean hills of 25 m": (lambda at_m: 100 + 12.5 * sin(2 * pi * at_m / 500), 500),
    "a noisy flat": (lambda at_m: 50 + noise(4)(at_m), 0),
    "a noisy mountain": (lambda at_m: 2000 - abs(at_m - 5000) / 5 + noise(4)(at_m), 1000),
    "zeros at the start": (lambda at_m: 0 if at_m < 100 else 1500 + at_m / 25, 400),
    "zeros on the way": (lambda at_m: 0 if 4000 < at_m < 4500 else 1500 + at_m / 25, 400),
    "a start at sea level": (lambda at_m: max(0, at_m - 5000) / 25, 200),
    "a height on every third point": (lambda at_m: None if at_m % 75 else 1500 + at_m / 25, 400),
}


@pytest.mark.parametrize("name", HEIGHTS)
def test_the_climb_is_the_real_one_and_a_hike_has_the_same(name):
    height, climb_m = HEIGHTS[name]
    read = course(track(height))
    assert read.climb_m == pytest.approx(climb_m, rel=0.05, abs=12)
    assert sum(leg.up_m for leg in legs_of(read, "path")) == pytest.approx(read.climb_m, abs=1)


def test_a_transfer_between_two_tracks_is_neither_run_nor_climbed():
    read = course(track(lambda _: 500, range(0, 5001, 100)), track(lambda _: 1100, range(25_000, 30_001, 100)))
    assert (round(read.distance_m, -2), read.climb_m) == (10_000, 0)
    assert "2 tracks" in read.remarks[0]


def test_a_station_that_is_passed_twice_counts_twice_unless_each_pass_has_its_own():
    out_and_back = track(lambda _: 300, [*range(0, 15_000, 100), *range(15_000, -1, -100)])

    def passes(*waypoints):
        return [(one.name, round(one.at_m / 1000)) for one in course(*waypoints, out_and_back).stations]

    assert passes(waypoint("Bridge aid", 6000)) == [("Bridge aid", 6), ("Bridge aid", 24)]
    assert passes(waypoint("CP1", 6000), waypoint("CP3", 6000)) == [("CP1", 6), ("CP3", 24)]


def test_a_card_without_heights_has_its_stations_and_no_climb_but_a_hike_is_refused(offline, tmp_path):
    waypoints = [
        waypoint("Km 3", 3000),
        waypoint("Mill", 5000, "<sym>Drinking Water</sym>"),
        waypoint("Turn left", 7000),
    ]
    path = tmp_path / "course.gpx"
    path.write_text(document(*waypoints, track(lambda _: None)))
    card = offline("race", "card", "--goal=50:00", "--gpx", path, "--json").json
    assert ([one["name"] for one in card["stations"]], card["course"]["climb_m"]) == (["Mill"], None)
    assert "no heights" in offline("race", "card", "--goal=50:00", "--gpx", path).text
    assert offline("hike", path, "--start=07:00").code == 2


def test_a_plan_takes_its_climb_from_the_course_and_says_if_the_lengths_differ(offline, tmp_path):
    path = tmp_path / "course.gpx"
    path.write_text(document(track(lambda at_m: 500 + at_m / 20)))
    wish = ("plan", "build", "--weeks=10", "--current-km=40", "--gpx", path, "--json")
    same, longer = (offline(*wish, f"--race={race}").json for race in ("10k", "15k"))
    assert same["workouts"][-1]["climb_m"] == 500
    assert [any("The GPX is 10 km" in line for line in plan["gave_way"]) for plan in (same, longer)] == [False, True]


def test_a_course_that_an_earlier_release_stored_still_has_its_climbs():
    assert Course(400, 50, heights=(100, 130, 150, 140, 110)).climb_between(0, 400) == (50, 40)


@needs_real_data
@pytest.mark.parametrize(
    ("file", "least_m", "most_m"),
    [
        ("data/courses/utmb.gpx", 9500, 10_500),
        ("data/courses/shasta_clear_creek_hike.gpx", 2200, 2400),
        ("data/courses/tokyo_marathon.gpx", 0, 150),
        ("cases/rolling_hills.gpx", 475, 525),
        ("cases/zero_heights_at_the_start.gpx", 380, 420),
        ("cases/height_on_every_third_point.gpx", 380, 420),
        ("cases/two_stages_with_a_bus_between.gpx", 0, 0),
    ],
)
def test_real_courses(file, least_m, most_m):
    assert least_m <= read_course(ROOT / file).climb_m <= most_m
