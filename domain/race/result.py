"""Holds a race's result against its goal, and its laps against the card."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import ceil

from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time, duration
from stridewatch.domain.outdoors.course import interpolated
from stridewatch.domain.race.strategy import StrategyRecord
from stridewatch.domain.training.session import Session

WHOLE_RACE_FROM = 0.96  # as a share of its distance; a watch seldom measures shorter than that
LAPS_FIT_WITHIN = 0.06  # of the race's distance; a longer recording holds a warm-up too
NEAR_A_LAP_M = 850  # the time at a mark is known if a lap ends within half a mile
NEAR_A_LAP_SHARE = 0.02  # of a long race's distance
ON_THE_CARD_WITHIN = 0.015  # of the time
FADE_FROM = 0.03  # how much more the second part lost against the card than the first
ONE_BAD_PATCH_FROM = 0.8  # its share of all that was lost
STOPS_COUNT_FROM_S = 5 * 60
MOST_MARKS_NAMED = 5


@dataclass(frozen=True, slots=True)
class Passage:
    at_m: float
    card_s: int
    run_s: float

    @property
    def behind_s(self) -> float:
        return self.run_s - self.card_s


def against_goal(run: Session, goal_s: int | None, race_m: float | None, units: Units) -> str:
    if is_cut_short(run, race_m):
        return f"That is short of the race's {units.distance(race_m or 0)}: you stopped early, or the watch did."
    if goal_s is None:
        return ""
    if round(run.race_s) == goal_s:
        return "That is your goal, to the second."
    side = "inside" if run.race_s <= goal_s else "over"
    return f"That is {clock_time(abs(run.race_s - goal_s))} {side} your goal of {clock_time(goal_s)}."


def is_cut_short(run: Session, race_m: float | None) -> bool:
    return bool(race_m and run.distance_m and run.distance_m < WHOLE_RACE_FROM * race_m)


def passages(run: Session, card: StrategyRecord) -> list[Passage]:
    """Returns the card's marks at which the laps tell the time. The last is the finish, if that was reached."""
    lengths_m = [lap.distance_m or 0 for lap in run.laps]
    laps_m, laps_s = sum(lengths_m), sum(lap.moving_s for lap in run.laps)
    if not (card.marks and laps_m and run.distance_m):
        return []
    race_m = run.distance_m if is_cut_short(run, card.distance_m) else card.distance_m
    if max(abs(whole_m / race_m - 1) for whole_m in (laps_m, run.distance_m)) > LAPS_FIT_WITHIN:
        return []
    # A watch measures a course long, and its laps leave out the stops. Both are spread evenly.
    ends_m = [0, *(race_m * so_far_m / laps_m for so_far_m in accumulate(lengths_m))]
    ends_s = [0, *(run.race_s * so_far_s / laps_s for so_far_s in accumulate(lap.moving_s for lap in run.laps))]
    near_m = max(NEAR_A_LAP_M, NEAR_A_LAP_SHARE * card.distance_m)
    return [
        Passage(at_m, card_s, interpolated(ends_m, ends_s, at_m))
        for at_m, card_s in card.marks
        if at_m <= race_m and any(abs(end_m - at_m) <= near_m for end_m in ends_m[1:])
    ]


def against_card(run: Session, card: StrategyRecord, units: Units) -> str | None:
    found = passages(run, card)
    if not found or found[0].at_m >= card.distance_m:
        return None
    found = found[:: -ceil(len(found) / MOST_MARKS_NAMED)][::-1]  # counted back, so that the last is among them
    gaps = "; ".join(f"{_place(one, card, units)} {_gap(one)}" for one in found)
    sentences = [f"Against the card: {gaps}."]
    if found[-1].at_m >= card.distance_m:
        sentences.append(_lesson(found, card, units))
    elif found[0].behind_s < -FADE_FROM * found[0].card_s:  # these laps are not scaled, so the watch flatters
        sentences.append("You opened faster than the card.")
    if (stopped_s := run.race_s - (run.moving_s or run.race_s)) >= STOPS_COUNT_FROM_S:
        sentences.append(f"Your {duration(stopped_s)} of stops are spread evenly, since laps do not place them.")
    return " ".join(sentences)


def _place(passage: Passage, card: StrategyRecord, units: Units) -> str:
    return "finish" if passage.at_m >= card.distance_m else units.rounded(passage.at_m)


def _gap(passage: Passage) -> str:
    if not round(passage.behind_s):
        return "on time"
    return f"{clock_time(abs(passage.behind_s))} {'behind' if passage.behind_s > 0 else 'ahead'}"


def _lesson(found: Sequence[Passage], card: StrategyRecord, units: Units) -> str:
    *on_the_way, finish = found
    middle = min(on_the_way, key=lambda passage: abs(passage.at_m - card.distance_m / 2))
    opening = min(passage.behind_s / passage.card_s for passage in on_the_way if passage.at_m <= middle.at_m)
    first_part = middle.behind_s / middle.card_s
    second_part = (finish.behind_s - middle.behind_s) / (finish.card_s - middle.card_s or 1)

    before, after = max(pairwise([Passage(0, 0, 0), *found]), key=lambda pair: pair[1].behind_s - pair[0].behind_s)
    where = f"after {units.rounded(before.at_m)}"
    if after is not finish:
        where = f"between {units.rounded(before.at_m)} and {units.rounded(after.at_m)}"
    lost_s = after.behind_s - before.behind_s
    is_late = finish.behind_s > ON_THE_CARD_WITHIN * finish.card_s
    if is_late and after is not finish and ONE_BAD_PATCH_FROM <= lost_s / finish.behind_s <= 1 / ONE_BAD_PATCH_FROM:
        return f"You lost {clock_time(lost_s)} {where}, and kept close to the card's pace elsewhere."

    if second_part - first_part >= FADE_FROM and second_part > ON_THE_CARD_WITHIN:
        if finish.behind_s <= 0:
            return f"You opened faster than the card, and gave some of it back {where}."
        if opening < -ON_THE_CARD_WITHIN:
            return f"You opened faster than the card, and lost most {where}. A calmer start is the first thing to try."
        return f"The start was not too fast, and you lost most {where}. Look at fuel, weather and the long runs."
    if first_part - second_part >= FADE_FROM:
        return "You finished stronger than you began."
    if abs(finish.behind_s) <= ON_THE_CARD_WITHIN * finish.card_s:
        return "You ran it as planned."
    if finish.behind_s < 0:
        return "You held a faster pace than the card's to the end."
    return "You were slower than the card throughout, but did not fade."
