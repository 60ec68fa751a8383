"""The card's forecast against real finishers, each given their own finish time."""

from statistics import mean

import pytest

from stridewatch.domain.outdoors.course import Station
from stridewatch.domain.race.arrivals import arrivals
from stridewatch.domain.race.brief import RaceBrief, Setup
from stridewatch.domain.race.strategy import strategy
from stridewatch.providers.files.gpx import read_course
from tests.bench.timing import report
from tests.real_data import ROOT, needs_real_data, read_csv

EVERY = 5  # of the finishers


def rows(name):
    return read_csv(f"data/races/{name}.csv")


def utmb():
    course = read_course(ROOT / "data/courses/utmb.gpx")
    marks_m = {row["name"]: 1000 * float(row["km"]) for row in rows("utmb_stations")}
    return rows("utmb_2017_splits"), marks_m, "Arrivée", course.distance_m, course


def western_states():
    finishers = rows("western_states_splits")
    marks_m = {name: 1000 * float(name.partition("@")[2]) for name in finishers[0] if "@" in name}
    return finishers, marks_m, "finish@161.3", marks_m.pop("finish@161.3"), None


def marathons():
    finishers = rows("marathon_splits")
    marks_m = {name: float(name) for name in finishers[0] if name.isdigit()}
    return finishers, marks_m, "42195", marks_m.pop("42195"), None


@needs_real_data
@pytest.mark.parametrize(("race", "most_min"), [(utmb, 40), (western_states, 40), (marathons, 4.4)])
def test_arrivals(race, most_min):
    starters, marks_m, finish, distance_m, course = race()
    stations = tuple(Station(name, at_m) for name, at_m in marks_m.items())
    errors_s, inside = [], []
    for runner in [one for one in starters if one[finish]][::EVERY]:
        plan = strategy(RaceBrief(distance_m, Setup((round(float(runner[finish])),), course=course, stations=stations)))
        for arrival in (one for one in arrivals(plan) if runner.get(one.station.name)):
            came_s, (early_s, late_s) = float(runner[arrival.station.name]), arrival.window_s
            errors_s.append(abs(plan.clock.forecast_at(arrival.station.at_m) - came_s))
            inside.append(early_s <= came_s <= late_s)
    report(f"{race.__name__}: mean error of {len(errors_s)} arrivals", mean(errors_s) / 60, "min", target=most_min)
    report("Inside the window", 100 * mean(inside), "%")
    assert 0.7 <= mean(inside) <= 0.9
