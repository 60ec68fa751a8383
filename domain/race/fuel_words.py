"""Puts a race's fuel into words: the days before, the rate, each serving, and what to drink."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from stridewatch.domain.core.days import DAY, HOUR_S
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capitalised, duration, listed
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.fuel import (
    ANY_FOOD,
    LONG_TRAIL_ABOVE_S,
    MOST_G_PER_H,
    NEEDS_FUEL_ABOVE_S,
    FuelStep,
    grams_of,
    rehearsed_for,
)
from stridewatch.domain.race.strategy import Strategy

LEAST_ADVISED_G_PER_H = 30
TWO_SUGARS_ABOVE_G_PER_H = 60  # the gut takes up no more glucose than this
MORE_HELPS_ABOVE_S = 2.5 * HOUR_S
MORE_HELPS_BELOW_G_PER_H = 45
RATE_STEP_G = 5
MOST_SERVINGS_LISTED = 12
DRY_FROM_M = 8000  # between two stations of a road race

# ACSM gives 10 to 12 g for 36 to 48 hours. Few manage more than the low end, and a shorter race needs less.
TWO_DAYS_OF_LOADING_ABOVE_S = 2.5 * HOUR_S
LOADING_G_PER_KG = {1: 8, 2: 10}  # a day, by the number of days
_SAMPLE_WEIGHTS_KG = {Units.KM: {"55 kg": 55, "75 kg": 75}, Units.MI: {"120 lb": 55, "165 lb": 75}}


def what(step: FuelStep, brief: RaceBrief) -> str:
    if step.product is None:
        return "water"
    food = f"{step.product.name} ({step.product.grams} g)"
    return food if brief.setup.fuel else f"{food}, needs rehearsal"


def packed(steps: Sequence[FuelStep]) -> str:
    """Counts the servings of each product, or gives the grams where any food will do."""
    counts = Counter(step.product.name for step in steps if step.product)
    if ANY_FOOD in counts:
        return f"{grams_of(steps)} g"
    return ", ".join(f"{number} × {name}" for name, number in counts.items())


def fuelling(plan: Strategy) -> str:
    if plan.fuel:
        return " ".join(filter(None, [_eating(plan), _drinking(plan)]))
    if plan.fuelled_s or (plan.brief.is_short and not plan.brief.is_trail):
        return "No fuel; water if offered."
    return "Beyond 90 min, take 30 to 60 g of carbohydrate an hour; drink to thirst."


def _eating(plan: Strategy) -> str:
    servings, units = plan.servings, plan.brief.units
    if not servings:
        return ""
    reminder = _reminder(plan)
    names = dict.fromkeys(step.product.name for step in servings if step.product)
    rate = f"About {_g_per_h(plan)} g of carbohydrate an hour"
    if ANY_FOOD in names:
        return f"{rate}, in small bites from the first hour on. {reminder}"
    if len(servings) > MOST_SERVINGS_LISTED:
        every_s = (servings[-1].at_s - servings[0].at_s) / (len(servings) - 1)
        in_all = f", and in all {packed(servings)}" if plan.finish_s else ", for as long as it takes"
        return f"{rate}: a serving about every {duration(every_s)}{in_all}. {reminder}"

    def when(name: str) -> str:
        steps = (step for step in servings if step.product and step.product.name == name)
        return f"{name} at {', '.join(f'{duration(step.at_s)} ({units.rounded(step.at_m)})' for step in steps)}"

    times = "; ".join(map(when, names))
    if len(servings) == 1:
        return f"{capitalised(times)}. {reminder}"
    return f"{rate}, {grams_of(servings)} g in all: {times}. {reminder}"


def _reminder(plan: Strategy) -> str:
    if not plan.brief.setup.fuel:
        return "This needs rehearsal."
    rehearsed = rehearsed_for(plan.brief, plan.fuelled_s)
    sentences = [] if rehearsed.g_per_h else ["You gave no rate, so the timing is a default."]
    if rehearsed.unread:
        sentences.append(f"Not counted, for want of grams: {listed(rehearsed.unread)}.")
    return " ".join([*sentences, "Use only what you rehearsed."])


def _g_per_h(plan: Strategy) -> int:
    """This is the rate from the first serving to the last."""
    *earlier, last = plan.servings
    if not earlier:
        return round(grams_of([last]) * HOUR_S / plan.fuelled_s)
    return RATE_STEP_G * round(grams_of(earlier) * HOUR_S / (last.at_s - earlier[0].at_s) / RATE_STEP_G)


def _drinking(plan: Strategy) -> str:
    brief = plan.brief
    if brief.is_trail:
        salts = " with salts" if plan.fuelled_s > LONG_TRAIL_ABOVE_S or brief.is_hot else ""
        return f"Drink to thirst, usually 450 to 750 mL an hour{salts}."
    waters_m = [step.at_m for step in plan.fuel if step.is_water]
    if not waters_m:
        return "Water if offered."
    where = f"at {brief.units.series(waters_m)}" if brief.stations else f"every {brief.units.distance(waters_m[0])}"
    salts = ", with electrolytes" if plan.fuelled_s > NEEDS_FUEL_ABOVE_S or brief.is_hot else ""
    return f"Sips of water {where}{salts}; follow thirst, 0.8 L an hour at most."


def fuel_remarks(plan: Strategy) -> Iterator[str]:
    """These are for the page, which has the room."""
    brief = plan.brief
    if plan.servings:
        yield from _on_the_rate(plan)
        yield from _on_the_products(plan)
    if brief.stations and any(step.is_water for step in plan.fuel):
        marks_m = [0, *(station.at_m for station in brief.stations), brief.distance_m]
        if (gap_m := max(to_m - from_m for from_m, to_m in pairwise(marks_m))) >= DRY_FROM_M:
            yield f"Your list leaves {brief.units.rounded(gap_m)} without a station; if that is so, carry a bottle."


def _on_the_rate(plan: Strategy) -> Iterator[str]:
    rehearsed_g = rehearsed_for(plan.brief, plan.fuelled_s).g_per_h
    is_long_on_a_road = plan.fuelled_s > MORE_HELPS_ABOVE_S and not plan.brief.is_trail
    if rehearsed_g is None:
        if is_long_on_a_road and _g_per_h(plan) < MORE_HELPS_BELOW_G_PER_H:
            yield "That much carbohydrate is the low end. Most do better on 60 g an hour, once they have rehearsed it."
    elif rehearsed_g > MOST_G_PER_H:
        yield f"You rehearsed {rehearsed_g:.0f} g/h; the card stops at {MOST_G_PER_H}, where the guidance does."
    elif rehearsed_g < LEAST_ADVISED_G_PER_H:
        yield f"Your rate is under the {LEAST_ADVISED_G_PER_H} to 60 g of carbohydrate an hour that is advised. Try more in training."
    elif rehearsed_g > TWO_SUGARS_ABOVE_G_PER_H:
        yield f"Above {TWO_SUGARS_ABOVE_G_PER_H} g an hour, the products need fructose as well as glucose."


def _on_the_products(plan: Strategy) -> Iterator[str]:
    products = list(dict.fromkeys(step.product for step in plan.servings if step.product))
    if assumed := [f"{product.grams} g for each {product.name}" for product in products if product.is_assumed]:
        yield f"The card assumes {listed(assumed)}; check the label."
    if any(product.has_caffeine for product in products):
        yield "Caffeine is spread out; with your coffee, stay under 400 mg in the day."


def loading(plan: Strategy) -> str | None:
    if not plan.finish_s or plan.finish_s <= NEEDS_FUEL_ABOVE_S:
        return None
    brief = plan.brief
    days = 2 if plan.finish_s > TWO_DAYS_OF_LOADING_ABOVE_S else 1
    when = "the last two days" if days > 1 else "the day before"
    if brief.day:
        when = listed(f"{brief.day - before * DAY:%A}" for before in range(days, 0, -1))
    g_per_kg = LOADING_G_PER_KG[days]
    samples = ", ".join(f"{g_per_kg * kg} g at {weight}" for weight, kg in _SAMPLE_WEIGHTS_KG[brief.units].items())
    return (
        f"On {when}, eat about {g_per_kg} g of carbohydrate a day for each kg you weigh ({samples}), "
        "from foods that you know, with little fat and fibre. With diabetes, ask your doctor first."
    )
