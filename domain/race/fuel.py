"""Fuel steps say what to eat and drink, and when. They are general guidance (ACSM 2016, ISSN 2019), and not a diet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.pacing import Clock
from stridewatch.domain.race.products import GEL_G, NO_FUEL_IN_LAST_S, Product, Rehearsed, rehearsed_in
from stridewatch.domain.workout.race_name import HALF_MARATHON_M

NEEDS_FUEL_ABOVE_S = 90 * 60
MAY_TAKE_FUEL_ABOVE_S = 75 * 60  # at a rate that was rehearsed
MOST_G_PER_H = 90  # the top of the guidance, whatever was rehearsed
MOST_UNREHEARSED_G_PER_H = 60
LONG_TRAIL_G_PER_H = 40  # the middle of the guidance for ultras
BITES_AN_HOUR = 2  # of any food, where no product is named
LONG_TRAIL_ABOVE_S = 4 * HOUR_S
GEL_EVERY_S = 45 * 60  # where no rate was rehearsed
EARLIEST_FUEL_S = 20 * 60
LATEST_FIRST_FUEL_S = 40 * 60
ONE_GEL_HALF_UP_TO_S = 2 * HOUR_S  # a slower half marathon is fuelled like a marathon
ONE_GEL_AT_M = 10_000

# A serving can hold 100 mg of caffeine, and EFSA takes 400 mg a day as safe.
MOST_CAFFEINE_SERVINGS = 4
CAFFEINE_APART_S = 90 * 60

NEEDS_WATER_ABOVE_S = 75 * 60
NEEDS_WATER_ABOVE_M = 20_000  # however fast it is run
WATER_EVERY_M = 4000
LONG_RACE_WATER_EVERY_M = 5000
LONG_RACE_WATER_ABOVE_M = 25_000
NO_WATER_IN_LAST_M = 1000

NEARBY_M = 1500  # a serving moves to a station that is this near
MOST_MOVED_SHARE = 1 / 3  # of the time to the next serving, so that no two meet

ANY_FOOD = "carbohydrate"


@dataclass(frozen=True, slots=True)
class FuelStep:
    at_s: int
    at_m: float
    product: Product | None = None  # without one, it is water

    @property
    def is_water(self) -> bool:
        return self.product is None


def fuel_steps(brief: RaceBrief, clock: Clock) -> list[FuelStep]:
    if brief.is_short and not brief.is_trail:
        return []
    return sorted([*_water_steps(brief, clock), *_servings(brief, clock)], key=lambda step: step.at_s)


def rehearsed_for(brief: RaceBrief, finish_s: float) -> Rehearsed:
    return rehearsed_in(brief.setup.fuel, brief.distance_m, finish_s)


def grams_of(steps: Sequence[FuelStep]) -> int:
    return sum(step.product.grams for step in steps if step.product)


def _water_steps(brief: RaceBrief, clock: Clock) -> list[FuelStep]:
    """On trails water is carried. On a road it is taken at the stations, where those are known."""
    if brief.is_trail or (clock.total_s <= NEEDS_WATER_ABOVE_S and brief.distance_m <= NEEDS_WATER_ABOVE_M):
        return []
    every_m = LONG_RACE_WATER_EVERY_M if brief.distance_m > LONG_RACE_WATER_ABOVE_M else WATER_EVERY_M
    if brief.is_hot:
        every_m //= 2
    last_m = round(brief.distance_m) - NO_WATER_IN_LAST_M
    places_m: Sequence[float] = range(every_m, last_m, every_m)
    if stations_m := [station.at_m for station in brief.stations if station.at_m < last_m]:
        places_m = sorted({_nearest_m(stations_m, at_m) for at_m in places_m})
    return [FuelStep(round(clock.at(at_m)), at_m) for at_m in places_m]


def _servings(brief: RaceBrief, clock: Clock) -> Iterator[FuelStep]:
    rehearsed = rehearsed_for(brief, clock.total_s)
    if clock.total_s <= (MAY_TAKE_FUEL_ABOVE_S if rehearsed.g_per_h else NEEDS_FUEL_ABOVE_S):
        return
    g_per_h = rehearsed.g_per_h and min(MOST_G_PER_H, rehearsed.g_per_h)
    products = rehearsed.products or (Product("snack" if rehearsed.rules_out_gels else "gel", GEL_G, is_assumed=True),)
    if brief.is_trail and clock.total_s > LONG_TRAIL_ABOVE_S:
        g_per_h = g_per_h or LONG_TRAIL_G_PER_H
        products = rehearsed.products or (Product(ANY_FOOD, max(1, round(g_per_h / BITES_AN_HOUR))),)
    elif brief.has_distance(HALF_MARATHON_M) and clock.total_s <= ONE_GEL_HALF_UP_TO_S and not g_per_h:
        yield _placed(brief, clock, FuelStep(round(clock.at(ONE_GEL_AT_M)), ONE_GEL_AT_M, products[0]), GEL_EVERY_S)
        return

    taken: list[tuple[float, Product]] = []
    at_s = min(LATEST_FIRST_FUEL_S, max(EARLIEST_FUEL_S, _lasts_s(products[0], g_per_h)))
    while at_s <= clock.total_s - NO_FUEL_IN_LAST_S:
        product = _next_product(products, taken, at_s, clock.total_s)
        taken.append((at_s, product))
        lasts_s = _lasts_s(product, g_per_h)
        yield _placed(brief, clock, FuelStep(at_s, clock.place_at(at_s), product), lasts_s)
        at_s += lasts_s


def _lasts_s(product: Product, g_per_h: float | None) -> int:
    """Returns the time to the next serving, in whole minutes."""
    if not g_per_h:
        return max(GEL_EVERY_S, _lasts_s(product, MOST_UNREHEARSED_G_PER_H))
    return 60 * ceil(round(60 * product.grams / g_per_h, 1))


def _next_product(
    products: Sequence[Product], taken: Sequence[tuple[float, Product]], at_s: float, finish_s: float
) -> Product:
    """The products take turns, each as often as it was rehearsed. Those with caffeine are spread over the race."""
    caffeine_s = [time_s for time_s, product in taken if product.has_caffeine]
    apart_s = max(CAFFEINE_APART_S, finish_s / MOST_CAFFEINE_SERVINGS)
    allowed = [one for one in products if not (one.has_caffeine and caffeine_s and at_s - caffeine_s[-1] < apart_s)]
    if not allowed:
        return replace(products[0], name="gel without caffeine", has_caffeine=False)
    counts = Counter(product for _, product in taken)
    return min(allowed, key=lambda product: counts[product] / (product.servings_an_hour or 1))


def _placed(brief: RaceBrief, clock: Clock, step: FuelStep, lasts_s: float) -> FuelStep:
    """On a road a serving moves to a station nearby, where there is water to wash it down."""
    if brief.is_trail or not brief.stations:
        return step
    station_m = _nearest_m([station.at_m for station in brief.stations], step.at_m)
    station_s = round(clock.at(station_m))
    is_near = abs(station_m - step.at_m) <= NEARBY_M and abs(station_s - step.at_s) <= MOST_MOVED_SHARE * lasts_s
    is_in_time = station_s <= clock.total_s - NO_FUEL_IN_LAST_S
    return replace(step, at_s=station_s, at_m=station_m) if is_near and is_in_time else step


def _nearest_m(places_m: Sequence[float], at_m: float) -> float:
    return min(places_m, key=lambda place_m: abs(place_m - at_m))
