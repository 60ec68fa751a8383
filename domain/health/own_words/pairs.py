"""What each feeling means in each region of the body."""

from collections.abc import Mapping

from stridewatch.domain.health.own_words.parts import Body, Feeling, Region
from stridewatch.domain.health.symptoms import BY_NAME, Symptom

NOWHERE = None  # no place was named

_ANY_ACHE: Mapping[Region | None, str] = {
    Region.LIMB: "pain",
    Region.MUSCLES: "soreness",
    Region.BONE: "bone pain",
    Region.CHEST: "chest pain",
    Region.HEART: "chest pain",
    Region.HEAD: "headache",
    Region.THROAT: "head cold",
}
_SYMPTOM_OF: Mapping[Feeling, Mapping[Region | None, str]] = {
    Feeling.PAIN: {**_ANY_ACHE, Region.MUSCLES: "pain", NOWHERE: "pain"},
    Feeling.HURT: {**_ANY_ACHE, NOWHERE: "pain"},
    Feeling.SORE: {**_ANY_ACHE, NOWHERE: "soreness"},
    Feeling.TIGHT: {Region.LIMB: "pain", Region.MUSCLES: "soreness", Region.CHEST: "chest pain"},
    Feeling.PRESSURE: {Region.CHEST: "chest pain"},
    Feeling.TROUBLE: {Region.LIMB: "pain", Region.HEART: "irregular heartbeat", Region.THROAT: "head cold"},
    Feeling.STRAIN: {Region.LIMB: "pain", Region.MUSCLES: "pain"},
    Feeling.TEAR: {Region.LIMB: "sharp pain", Region.MUSCLES: "sharp pain"},
    Feeling.BREAK: {Region.LIMB: "bone pain", Region.BONE: "bone pain"},
    Feeling.SHARP: {Region.LIMB: "sharp pain", Region.CHEST: "chest pain"},
    Feeling.FLUTTER: {Region.HEART: "irregular heartbeat", Region.CHEST: "irregular heartbeat"},
}
# These are everyday verbs too ("broke 20 minutes"), so they never borrow a place from the clause before.
NEED_THEIR_OWN_PLACE = (Feeling.BREAK, Feeling.STRAIN)


def symptom_of(feeling: Feeling, place: Body | None) -> Symptom | None:
    name = _SYMPTOM_OF[feeling].get(place.region if place else NOWHERE)
    return BY_NAME[name] if name else None
