"""Lists what to do and to pack before a hike. Some items are there only for the route and the weather that need them."""

from collections.abc import Iterator

from stridewatch.domain.hike.findings import may_be_wintry
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.outdoors.exposure import Hazard

SALTS_FROM_L = 3
SALTS_FROM_C = 25
REMOTE_FROM_MIN = 5 * 60  # of walking


def before_you_go(plan: HikePlan) -> Iterator[str]:
    hike = plan.table.hike
    yield "Forecast read the night before and in the morning: thunder, wind on the ridge, freezing level"
    yield "Paths, snow and river crossings checked in local reports"
    if any(leg.water_at_end for leg in hike.legs):
        yield "Each refill confirmed to have water in this season"
    yield "The page for home filled in and handed over"
    yield "Everyone knows the turnaround time, and has agreed to it"


def to_pack(plan: HikePlan) -> Iterator[str]:
    table, hike = plan.table, plan.table.hike
    first_l, most_l = table.carries[0].litres, max(carry.litres for carry in table.carries)
    yield f"{first_l:.1f} L of water" + (f", and bottles for {most_l:.1f} L" if most_l > first_l else "")
    if any(leg.water_at_end for leg in hike.legs):
        yield "A filter or tablets for natural water"
    needs_salts = hike.temp_c >= SALTS_FROM_C or sum(timed.water_l for timed in table.legs) > SALTS_FROM_L
    yield f"{table.food_kcal:,} kcal of food, {'salts, ' if needs_salts else ''}and a spare snack"
    yield "A headlamp, whatever the hour"
    yield "A charged phone with an offline map, and a spare battery"
    if hike.tops or table.moving_min >= REMOTE_FROM_MIN:
        yield "A printed map and a compass"
    if may_be_wintry(hike):
        yield "An axe and crampons, if there is snow, and the skill to use them"
    is_cold = may_be_wintry(hike) or any(threat.hazard is Hazard.COLD for threat in plan.threats)
    yield f"A waterproof and a warm layer{', a hat and gloves' if hike.tops or is_cold else ''}"
    if is_cold:
        yield "An insulated jacket, and waterproof trousers"
    if is_cold or any(leg.terrain == "snow" for leg in hike.legs):
        yield "Spikes and poles, for ice or snow"
    yield "Sun cream, sunglasses and a cap"
    yield "First aid with blister care, an emergency blanket and a whistle"
