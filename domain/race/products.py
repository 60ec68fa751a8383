"""Reads what an athlete has rehearsed: which products, how much each holds, and how often they are taken."""

import re
from dataclasses import dataclass

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.core.units import MILE_M
from stridewatch.domain.core.wording import plain

GEL_G = 25  # of carbohydrate, as are all grams here
ONE_CHEW_G = 8
CHEWS_ARE_SINGLE_FROM = 3  # servings an hour; nobody eats so many packs
KCAL_PER_G = 4
LEAST_SERVING_G = 5
MOST_SERVING_G = 120
NO_FUEL_IN_LAST_S = 15 * 60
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
        "dates?|figs?|potato(?:es)?|biscuits?|cookies?": 15,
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
_CALORIES = re.compile(r"(\d{2,4})(?: ?(?:-|–|to) ?\d{2,4})? ?k?cal(?:orie)?s?\b", re.IGNORECASE)
_HALF_AN_HOUR = re.compile(r"\bhalf[- ](?:an )?hour\b", re.IGNORECASE)
_VOLUME = re.compile(r"\b\d{3,4} ?ml\b(?: of)?", re.IGNORECASE)
_FOR_THE_RACE = re.compile(r"^\W*(?P<count>[2-9]|[12]\d) ?[x×]? (?!g\b)")  # "6 gels"
_HOURLY = re.compile(_AN_HOUR, re.IGNORECASE)
_EVERY = re.compile(
    r"every (?P<figure>\d{1,3})(?: ?(?:-|–|to) ?(?P<most>\d{1,3}))? ?(?P<unit>min|k|mi)\w*", re.IGNORECASE
)
_LEADING_COUNT = re.compile(rf"\b{_COUNT}(?: ?[x×])?(?: |$)", re.IGNORECASE)
_CAFFEINE = re.compile(r"\b(?:caf|koffein)", re.IGNORECASE)
_NO_CAFFEINE = re.compile(r"\b(?:non?|without)[- ]caf\w*|\bcaf\w*[- ]free", re.IGNORECASE)
_NO_CARBOHYDRATE = re.compile(r"\b(?:electrolytes?|salts?|water|zero)\b", re.IGNORECASE)
_IN_ALL = re.compile(
    r"\b(?:total|all|overall|carb\w*|aim\w*|target|i|up|max\w*|roughly|rehearsed|take)\b", re.IGNORECASE
)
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
    unread: tuple[str, ...] = ()  # the parts that gave neither a product nor a rate
    rules_out_gels: bool = False


def rehearsed_in(text: str, distance_m: float, finish_s: float) -> Rehearsed:
    """The race turns "a gel every 7 km" and "6 gels" into rates."""
    text = _CALORIES.sub(lambda calories: f"{int(calories[1]) // KCAL_PER_G} g", text[:READ_CHARACTERS])
    text = _NO_CAFFEINE.sub("plain", _HALF_AN_HOUR.sub("30 min", text))
    said = _BETWEEN_PARTS.split(text)
    parts = _with_their_details([part for part in said if not _RULED_OUT.search(part)])
    found = {part: _product(part, distance_m, finish_s) for part in parts}
    products = tuple(filter(None, found.values()))[:MOST_PRODUCTS]

    others = [part for part, product in found.items() if product is None]
    in_all = [int(rate["grams"]) for rate in map(_RATE.search, others) if rate]
    of_each = [product.grams * product.servings_an_hour for product in products if product.servings_an_hour]
    unread = (part for part in others if not (_RATE.search(part) or _NO_CARBOHYDRATE.search(part)))
    return Rehearsed(
        products,
        g_per_h=(in_all[0] if in_all else sum(of_each)) or None,
        unread=tuple(filter(None, (plain(part) for part in unread))),
        rules_out_gels=any(_RULED_OUT.search(part) and "gel" in part.lower() for part in said),
    )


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


def _product(part: str, distance_m: float, finish_s: float) -> Product | None:
    name, kind = _name_in(part), _kind_in(part)
    stated_g = _stated_g(part)
    servings_an_hour = _servings_an_hour(part, distance_m, finish_s)
    is_a_name = 0 < len(name.split()) <= MOST_WORDS_IN_A_NAME and len(name) <= LONGEST_NAME
    if name and stated_g:
        grams = stated_g
    elif _NO_CARBOHYDRATE.search(part) and "gel" not in name.lower():
        return None
    elif kind:
        are_single_chews = (
            kind[0].lower().startswith(("chew", "blok", "gumm")) and (servings_an_hour or 0) >= CHEWS_ARE_SINGLE_FROM
        )
        grams = ONE_CHEW_G if are_single_chews else _USUAL_G[kind.re]
    elif is_a_name and (servings_an_hour or (_RATE.search(part) and not _IN_ALL.search(name))):
        grams = GEL_G
    else:
        return None

    has_caffeine = bool(_CAFFEINE.search(part))
    if not is_a_name:
        name = f"{'caffeine ' if has_caffeine else ''}{kind[0].lower() if kind else 'snack'}"
    if rate := _RATE.search(part):
        servings_an_hour = int(rate["grams"]) / grams
    singular = re.sub(r"(?i)\b(gel|bar|banana|waffle|bottle|drink|date|fig)s\b", r"\1", name)
    return Product(singular, grams, not stated_g, has_caffeine, servings_an_hour)


def _stated_g(part: str) -> int | None:
    """In "gel 32 g (22 g carbs)", the first figure is the packet's weight."""
    servings = list(_SERVING.finditer(_RATE.sub("", part)))
    labelled = [serving for serving in servings if re.search("carb|cho", serving[0], re.IGNORECASE)]
    grams = round(float((labelled or servings)[0]["grams"].replace(",", "."))) if servings else 0
    return grams if LEAST_SERVING_G <= grams <= MOST_SERVING_G else None


def _kind_in(part: str) -> re.Match[str] | None:
    return next(filter(None, (kind.search(part) for kind in _USUAL_G)), None)


def _name_in(part: str) -> str:
    """The name is what is left once the figures are taken out."""
    for pattern in (_RATE, _SERVING, _EVERY, _HOURLY, _VOLUME, _TIMES, _FOR_THE_RACE, _LEADING_COUNT):
        part = pattern.sub(" ", part)
    return plain(re.sub(r"[():=]|\b(?:about|approx|around)\b", " ", part), READ_CHARACTERS)


def _servings_an_hour(part: str, distance_m: float, finish_s: float) -> float | None:
    part = _RATE.sub("", part)
    s_per_km = 1000 * finish_s / distance_m
    counted = _LEADING_COUNT.search(_EVERY.sub("", _HOURLY.sub("", part)))
    word = counted["count"].lower() if counted else "one"
    servings = _COUNTS.get(word) or int(word)
    if every := _EVERY.search(part):
        s_per_unit = {"min": 60, "k": s_per_km, "mi": s_per_km * MILE_M / 1000}[every["unit"].lower()]
        interval_s = int(every["most"] or every["figure"]) * s_per_unit
        return servings * HOUR_S / max(SHORTEST_INTERVAL_S, interval_s)
    if _HOURLY.search(part):
        return servings
    in_the_race = _FOR_THE_RACE.match(part)
    return int(in_the_race["count"]) * HOUR_S / max(HOUR_S, finish_s - NO_FUEL_IN_LAST_S) if in_the_race else None
