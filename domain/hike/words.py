"""Puts a hike's turning point, water and weather into words, for the note and the page alike."""

from stridewatch.domain.core.wording import listed
from stridewatch.domain.hike.findings import name_of, refill_of
from stridewatch.domain.hike.plan import HikePlan
from stridewatch.domain.hike.timetable import time_of_day_text
from stridewatch.domain.outdoors.exposure import colder_up_there, on_the_tops, top_name
from stridewatch.domain.outdoors.track import TOP_ABOVE_THE_START_M
from stridewatch.domain.outdoors.weather import CREDIT

LANDMARK_WITHIN_M = 500


def turning_round(plan: HikePlan) -> str:
    table = plan.table
    if plan.turnaround <= table.start:
        return "No turnaround time makes this start safe."
    has_exits = any(leg.exit_at_end for leg in table.hike.legs)
    action = "take the quickest way out" if has_exits else "turn round"
    if plan.turnaround < table.turnaround:
        return f"With thunder due, {action} at {time_of_day_text(plan.turnaround)}, wherever you are."
    return f"If you have not reached {_far_point(plan)} by {time_of_day_text(plan.turnaround)}, {action}."


def _far_point(plan: HikePlan) -> str:
    table, units = plan.table, plan.units
    for top in table.hike.tops:
        if abs(top.at_m - table.far_point_m) <= LANDMARK_WITHIN_M:
            return top_name(top, units)
    nearest = min(table.legs, key=lambda timed: abs(timed.end_m - table.far_point_m))
    if abs(nearest.end_m - table.far_point_m) <= LANDMARK_WITHIN_M:
        return f"the end of {name_of(nearest.leg)} ({units.distance(nearest.end_m)})"
    return units.distance(table.far_point_m)


def water(plan: HikePlan) -> str:
    return listed(f"{carry.litres:.1f} L from {refill_of(carry)}" for carry in plan.table.carries)


def weather(plan: HikePlan) -> str:
    hike, units = plan.table.hike, plan.units
    if plan.weather is None:
        return f"No forecast. {colder_up_there(hike.place, hike.tops, units)}".strip()
    sentences = [f"Weather at the start's height: {plan.weather.described(units)}.", *on_the_tops(plan.tops, units)]
    _, _, rise_m = hike.highest
    if not plan.tops and rise_m >= TOP_ABOVE_THE_START_M:
        sentences.append(f"You climb {units.climb(rise_m)} above that, so read a mountain forecast too.")
    return " ".join([*sentences, CREDIT])
