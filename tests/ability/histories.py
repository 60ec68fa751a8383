"""The real runners' histories and races, as the domain's values."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache

from stridewatch.domain.ability.effort import judged
from stridewatch.domain.ability.estimate import Logbook
from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.domain.training.session import Session
from stridewatch.domain.training.signals import Signals
from stridewatch.providers.intervals import rows
from tests.real_data import read_csv, read_json

SPORTS = {"run": "Run", "trail": "TrailRun", "treadmill": "Run"}


@dataclass(frozen=True)
class Race:
    runner: str
    day: date
    distance_m: float
    time_s: float


def races(all_out=True):
    """Those with twelve weeks of history before them."""
    return [
        Race(row["runner"], date.fromisoformat(row["day"]), float(row["distance_m"]), float(row["time_s"]))
        for row in read_csv("data/races/races.csv")
        if row["scored"] == "1" and (row["all_out"] == "1" or not all_out)
    ]


@cache
def runs_of(runner):
    listed = [row for row in read_csv(f"data/races/runners/{runner}.csv") if row["sport"] in SPORTS]
    return sorted((_session(number, row) for number, row in enumerate(listed)), key=lambda run: run.start_local)


@cache
def logbook_of(runner):
    return Logbook(list(judged(runs_of(runner))))


def _session(number, row):
    def figure(name):
        return float(row[name] or 0) or None

    return Session(
        start_local=datetime.fromisoformat(row["day"]),
        sport=SPORTS[row["sport"]],
        name="",
        distance_m=figure("distance_m"),
        moving_s=figure("moving_s"),
        climb_m=figure("climb_m"),
        load=None,
        recordings=(f"csv:{number}",),
        elapsed_s=figure("elapsed_s"),
        heart_rate=figure("avg_hr"),
        signals=Signals(is_indoors=row["sport"] == "treadmill"),
    )


def tagged_runs(with_laps=True):
    """Each run that the athlete tagged, as we judge it, with the tag. The data has no titles."""
    laps = dict(map(rows.laps, read_json("data/athletes/a_2025/intervals.json"))) if with_laps else {}
    recordings = map(rows.recording, read_json("data/athletes/a_2025/activities.json"))
    runs = reconcile(replace(one, laps=laps.get(one.id, ())) for one in recordings).sessions
    tags = {f"intervals:{row['id']}": row["label"] for row in read_csv("data/athletes/a_2025/labels.csv")}
    return [(one, tags[one.run.ref]) for one in judged(runs) if one.run.ref in tags]
