from collections import Counter
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.providers.intervals import rows as intervals
from stridewatch.providers.strava import rows as strava
from tests.real_data import needs_real_data, read_csv, rows

pytestmark = needs_real_data


def recordings_of(name):
    return [(strava if name.startswith("strava") else intervals).recording(row) for row in rows(name)]


def labelled_pairs():
    return [p for p in read_csv("data/duplicates.csv") if p["label"] != "unsure" and "export" not in p["file"]]


def session_numbers(recordings):
    return {ref.partition(":")[2]: n for n, s in enumerate(reconcile(recordings).sessions) for ref in s.recordings}


def test_labelled_copies_are_merged_and_separate_sessions_survive():
    pairs = labelled_pairs()
    numbers = {name: session_numbers(recordings_of(name)) for name in {pair["file"] for pair in pairs}}
    tally = Counter(
        (p["label"] != "different", numbers[p["file"]][p["id_a"]] == numbers[p["file"]][p["id_b"]]) for p in pairs
    )
    assert (tally[True, True] + tally[True, False], tally[False, True] + tally[False, False]) == (108, 97)
    assert tally[True, True] >= 106
    assert tally[False, True] <= 1


def other_device(run, after_s, share, **fields):
    moving_s, later = round(run.moving_s * share), timedelta(seconds=after_s)
    moved = {"start_local": run.start_local + later, "start_at": run.start_at and run.start_at + later}
    figures = {"distance_m": run.distance_m * share, "moving_s": moving_s, "elapsed_s": moving_s, "load": None}
    return replace(run, provider="strava", id=f"planted{run.id}", strava_id=None, **{**moved, **figures, **fields})


def typed_in(run, _):
    noon = run.start_local.replace(hour=12, minute=0, second=0)
    rounded = {"distance_m": round(run.distance_m / 500) * 500, "moving_s": round(run.moving_s / 60) * 60}
    return other_device(run, (noon - run.start_local).total_seconds(), 1, typed_in=True, **rounded)


# What is planted beside a real run, and whether it is a copy of it.
PLANTS = {
    "late start": (True, lambda run, r: other_device(run, (late := r.uniform(0.05, 0.3)) * run.moving_s, 1 - late)),
    "dead battery": (True, lambda run, r: other_device(run, r.uniform(-30, 30), r.uniform(0.2, 0.8))),
    "typed-in copy": (True, typed_in),
    "warm-up": (False, lambda run, r: other_device(run, -0.3 * run.moving_s - r.uniform(10, 600), 0.3)),
    "double day": (
        False,
        lambda run, r: other_device(run, run.elapsed_s + r.uniform(3, 6) * 3600, r.uniform(0.9, 1.1)),
    ),
    "brick": (False, lambda run, r: other_device(run, -run.moving_s - r.uniform(-30, 180), 1, sport="Ride")),
}


@pytest.mark.parametrize("name", ["athletes/a/activities.json", "athletes/d/activities.csv"])
@pytest.mark.parametrize("plant", PLANTS)
def test_hard_cases_planted_in_a_real_history(name, plant):
    real, chance = recordings_of(name), Random(7)
    busy = Counter(recording.day for recording in real)
    runs = [
        run
        for run in real
        if run.sport == "Run" and busy[run.day] == 1 and (run.distance_m or 0) > 4000 and run.moving_s
        if run.moving_s <= (run.elapsed_s or 0) < 1.3 * run.moving_s < 86_400
    ]
    is_copy, make = PLANTS[plant]
    numbers = session_numbers([*real, *(make(run, chance) for run in runs)])
    assert len(runs) >= 10
    assert [run.id for run in runs if (numbers[run.id] == numbers[f"planted{run.id}"]) != is_copy] == []
