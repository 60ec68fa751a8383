"""Reads the sports and the times that exports write in the athlete's own language."""

import re
from datetime import time
from functools import lru_cache

from stridewatch.domain.core.wording import folded
from stridewatch.providers.files.tables.dates import WrittenDate, written_date

RUNNING_M_S = (1.7, 5.0)  # a convention

_CLOCK = re.compile(r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?\s?(?:(?P<half>[ap])\.? ?m)?")
_RUN = (
    r"\brun(?:ning)?\b|(?<!lang)(?<!ski)(?<!eis)(?<!schuh)lauf(?:en)?\b|laufband|hardlo|loopband|carrera|course|corsa|corrida"
    r"|treadmill|tapis|cinta|esteira|lopning|løp|løb|bieg|juoksu|\bbeh\b|ラン|跑步|러닝"
)
_TREADMILL = r"treadmill|indoor|laufband|loopband|tapis|cinta|esteira|lopband|møll|biezni|トレッドミル"
_RIDE = (
    r"\bride\b|cycling|biking|radfah|fiets|velo|cyclisme|ciclis|bici|pedal|cyk(?:ling|el)|sykling|ライド|サイク|バイク"
)
# The first pattern that matches wins.
_SPORTS = {
    "Wheelchair": r"wheelchair|rollstuhl|fauteuil",
    "EBikeRide": r"e[- ]?bik",
    "MountainBikeRide": r"mountain ?bik",
    "GravelRide": r"gravel",
    "VirtualRun": rf"^(?=.*(?:virtu|バーチャル)).*(?:{_RUN}|loop)",
    "VirtualRide": rf"^(?=.*(?:virtu|バーチャル)).*(?:{_RIDE}|rad|vuelta)",
    "Ride": _RIDE,
    "TrailRun": r"trail|carrera (?:de|por) montana|トレイル",
    "Walk": r"\bwalk|spaziergang|gehen|wandel|camina|marche|cammina|caminha|ウォーキング|ウォーク",
    "Hike": r"\bhik(?:e|ing)|wander|senderismo|randonnee|escursion|^trilha|ハイキング",
    "Run": _RUN,
    "Swim": r"swim|schwimm|zwem|natacion|natation|nuoto|natacao|水泳|スイム",
    "WeightTraining": r"strength|krafttraining|musculation|fuerza",
    "Workout": r"^(?:workout|training|entrenamiento|entrainement|other|sonstige|otros?|autre)$",
}


@lru_cache(maxsize=256)
def sport_named(label: str) -> str:
    """A sport that we do not know keeps its own name."""
    label = label[:100].replace("_", " ")
    for sport, pattern in _SPORTS.items():
        if re.search(pattern, folded(label)) or re.search(pattern, label):
            return sport
    return re.sub(r"\W", "", label.title())


def names_a_treadmill(label: str) -> bool:
    return bool(re.search(_TREADMILL, folded(label[:100])) or re.search(_TREADMILL, label[:100]))


def sport_by_speed(distance_m: float, time_s: float) -> str:
    """This is for a recording that names no sport."""
    slowest, fastest = RUNNING_M_S
    if not (distance_m and time_s):
        return "Workout"
    if distance_m / time_s < slowest:
        return "Walk"
    return "Run" if distance_m / time_s <= fastest else "Ride"


def date_and_time_in(cell: str) -> tuple[WrittenDate, time] | None:
    text = folded(cell)
    clock = _CLOCK.search(text)
    day = written_date(text[: clock.start()]) if clock else None
    if not (clock and day and day.year is not None):
        return None
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    try:
        return day, time(hour, int(clock["minute"]), int(clock["second"] or 0))
    except ValueError:
        return None
