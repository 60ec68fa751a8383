"""Reads what an athlete has rehearsed: which products, how much each holds, and how often they are taken."""

import re
from dataclasses import dataclass

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.core.units import MILE_M
from stridewatch.domain.core.wording import plain

GEL_G = 25  # of carbohydrate, as are all grams here
LEAST_SERVING_G = 5
MOST_SERVING_G = 120
SHORTEST_INTERVAL_S = 5 * 60
READ_CHARACTERS = 500
MOST_PRODUCTS = 5
MOST_WORDS_IN_A_NAME = 4
LONGEST_NAME = 30  # characters

# A serving of each kind usually holds this much. That of a drink is half a litre.
_USUAL_G = {
    re.compile(rf"\b(?:{words})\b", re.IGNORECASE): grams
    for words, grams in {
        "gels?": GEL_G,
        "chews?|bloks?|gumm(?:y|ies)|sweets|bananas?": 25,
        "bars?|waffles?|rice (?:balls?|cakes?)|sandwich(?:es)?": 30,
        "drinks?|mix|bottles?|cola|coke": 30,
    }.items()
}
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_COUNT = rf"(?P<count>[1-6]|{'|'.join(_COUNTS)})"
_AN_HOUR = r" ?(?:/|per|an?|each|every) ?h(?:ours?|rs?)?\b"
_GRAMS_OF_CARBOHYDRATE = r" ?(?:g|gr|grams?)(?: of)?(?: (?:carb\w*|cho))?"

_BETWEEN_PARTS = re.compile(r"(?<!\d),|,(?!\d)|[;+\n]|\.(?: |$)|\b(?:and|plus|or|but|then)\b", re.IGNORECASE)
_RULED_OUT = re.compile(r"\b(?:no|not|never|without|avoid|cannot|sick|upsets?|nause\w+)\b|n['’]t\b", re.IGNORECASE)
# It matches "60 g/h", "70 grams of carbs per hour" and "50-60g an hour", of which the lower figure counts.
_RATE = re.compile(
    rf"(?P<grams>\d{{1,3}})(?: ?(?:-|–|to) ?\d{{1,3}})?{_GRAMS_OF_CARBOHYDRATE}{_AN_HOUR}", re.IGNORECASE
)
_SERVING = re.compile(
    rf"(?:\b(?:of|with|at) )?(?P<grams>\d{{1,3}}(?:[.,]\d)?){_GRAMS_OF_CARBOHYDRATE}\b(?: each| ?(?:per|in|/) ?[\w.]+(?: ?m?l)?)?",
    re.IGNORECASE,
)
_HOURLY = re.compile(_AN_HOUR, re.IGNORECASE)
_EVERY = re.compile(
    r"every (?P<figure>\d{1,3})(?: ?(?:-|–|to) ?(?P<most>\d{1,3}))? ?(?P<unit>min|k|mi)\w*", re.IGNORECASE
)
_LEADING_COUNT = re.compile(rf"\b{_COUNT}(?: ?[x×])?(?: |$)", re.IGNORECASE)
_CAFFEINE = re.compile(r"\b(?:caf|koffein)", re.IGNORECASE)
_NO_CAFFEINE = re.compile(r"\b(?:non?|without)[- ]caf\w*|\bcaf\w*[- ]free", re.IGNORECASE)
_NO_CARBOHYDRATE = re.compile(r"\b(?:electrolytes?|salts?|water|zero)\b", re.IGNORECASE)
_TIMES = re.compile(r"(?:\bat )?\b\d\d?:\d\d\b")


@dataclass(frozen=True, slots=True)
class Product:
    name: str
    grams: int
    is_assumed: bool = False  # its grams are those that are usual for its kind
    has_caffeine: bool = False
    servings_an_hour: float | None = None


@dataclass(frozen=True, slots=True)
class Rehearsed:
    products: tuple[Product, ...]
    g_per_h: float | None


def rehearsed_in(text: str, s_per_km: float) -> Rehearsed:
    """The pace turns "a gel every 7 km" into a rate."""
    parts = [_NO_CAFFEINE.sub("plain", part) for part in _BETWEEN_PARTS.split(text[:READ_CHARACTERS])]
    parts = _with_their_details([part for part in parts if not _RULED_OUT.search(part)])
    found = (_product(part, s_per_km) for part in parts)
    products = tuple(product for product in found if product)[:MOST_PRODUCTS]

    rates = [(int(rate["grams"]), _kind_in(part)) for part in parts if (rate := _RATE.search(part))]
    in_all = [grams for grams, kind in rates if not kind]
    of_each = [product.grams * product.servings_an_hour for product in products if product.servings_an_hour]
    return Rehearsed(products, g_per_h=(in_all[0] if in_all else sum(of_each)) or None)


def _with_their_details(parts: list[str]) -> list[str]:
    """In "gels, 22 g each, one every 30 min", the later parts belong to the first."""
    joined: list[str] = []
    for part in parts:
        is_a_detail = not (_name_in(part) or _RATE.search(part))
        if joined and is_a_detail:
            joined[-1] += f" {part}"
        else:
            joined.append(part)
    return joined


def _product(part: str, s_per_km: float) -> Product | None:
    name, kind = _name_in(part), _kind_in(part)
    serving = _SERVING.search(_RATE.sub("", part))
    stated_g = round(float(serving["grams"].replace(",", "."))) if serving else 0
    is_stated = LEAST_SERVING_G <= stated_g <= MOST_SERVING_G
    if name and is_stated:
        grams = stated_g
    elif kind and (kind[0].lower().startswith("gel") or not _NO_CARBOHYDRATE.search(part)):
        grams = _USUAL_G[kind.re]
    else:
        return None
    if len(name.split()) > MOST_WORDS_IN_A_NAME or len(name) > LONGEST_NAME:
        name = kind[0].lower() if kind else "snack"
    return Product(
        name=re.sub(r"(?i)\b(gel|bar|banana|waffle|bottle|drink)s\b", r"\1", name),
        grams=grams,
        is_assumed=not is_stated,
        has_caffeine=bool(_CAFFEINE.search(part)),
        servings_an_hour=_servings_an_hour(part, grams, s_per_km),
    )


def _kind_in(part: str) -> re.Match[str] | None:
    return next(filter(None, (kind.search(part) for kind in _USUAL_G)), None)


def _name_in(part: str) -> str:
    """The name is what is left once the figures are taken out."""
    for pattern in (_RATE, _SERVING, _EVERY, _HOURLY, _TIMES, _LEADING_COUNT):
        part = pattern.sub(" ", part)
    return plain(re.sub(r"[():=]|\b(?:about|approx|around)\b", " ", part), READ_CHARACTERS)


def _servings_an_hour(part: str, grams: int, s_per_km: float) -> float | None:
    if rate := _RATE.search(part):
        return int(rate["grams"]) / grams
    counted = _LEADING_COUNT.search(_EVERY.sub("", _HOURLY.sub("", part)))
    word = counted["count"].lower() if counted else "one"
    servings = _COUNTS.get(word) or int(word)
    if every := _EVERY.search(part):
        s_per_unit = {"min": 60, "k": s_per_km, "mi": s_per_km * MILE_M / 1000}[every["unit"].lower()]
        interval_s = int(every["most"] or every["figure"]) * s_per_unit
        return servings * HOUR_S / max(SHORTEST_INTERVAL_S, interval_s)
    return servings if _HOURLY.search(part) else None
