"""Says which remedy repairs which finding, and in which order the findings are worked on."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair import layout, making_time, volume
from stridewatch.domain.plan.week import Plan, Week


class Remedy(NamedTuple):
    ways: Callable[[Plan, Week, Breach], Iterator[list[Week]]]  # best first; each is the weeks that it would change
    reason: str  # as a review gives it


REMEDIES = {
    "no_race_session": Remedy(layout.add_the_race, "the race belongs in the plan"),
    "blocked_day": Remedy(making_time.make_time, "you cannot run on that day"),
    "over_time_limit": Remedy(making_time.make_time, "you have no more time on that day"),
    "missed_week": Remedy(volume.trim, "missed training is not caught up"),
    "start_too_high": Remedy(volume.trim, "a plan should open near what you run now"),
    "volume_jump": Remedy(volume.trim, "the body adapts to small steps"),
    "creeping_rise": Remedy(volume.trim, "small steps add up"),
    "no_recovery_week": Remedy(layout.recover, "a race needs an easy week after it"),
    "long_run_jump": Remedy(volume.cap_long_run, "the long run grows by a few kilometres at a time"),
    "session_spike": Remedy(volume.cap_long_run, "no run should go far beyond the longest of a month"),
    "long_run_too_late": Remedy(volume.cap_long_run, "the longest run needs two weeks to wear off"),
    "climb_jump": Remedy(volume.flatten, "climb loads the legs as distance does"),
    "long_run_share": Remedy(volume.even_out, "one run should not carry the week"),
    "too_many_hard_days": Remedy(layout.ease_the_surplus, "most running should be easy"),
    "double_hard": Remedy(layout.ease_the_second, "one hard run a day is enough"),
    "back_to_back": Remedy(layout.space_out, "a hard or long day needs an easy one after it"),
    "no_rest_day": Remedy(layout.rest_a_day, "a day off lets the training take"),
    "run_streak": Remedy(layout.rest_a_day, "a day off lets the training take"),
    "no_cutback": Remedy(volume.cut_back, "a lighter week lets fatigue clear"),
    "long_run_too_short": Remedy(volume.extend_the_ladder, "the race asks for a longer long run"),
    "peak_too_late": Remedy(volume.taper, "the last two weeks are for getting fresh"),
    "taper_too_heavy": Remedy(volume.trim, "race week is for getting fresh"),
}

_LONG_RUN_CAPS = ("long_run_jump", "session_spike")


def in_working_order(long_run_first: bool) -> list[str]:
    """Where a trim spares the long run, it comes down first, or the others would pay for what it then gives up."""
    codes = [code for code in REMEDIES if not (long_run_first and code in _LONG_RUN_CAPS)]
    first_trim = codes.index("missed_week")
    return [*codes[:first_trim], *(_LONG_RUN_CAPS if long_run_first else ()), *codes[first_trim:]]
