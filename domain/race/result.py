"""A finish time is compared with its goal in one sentence."""

from stridewatch.domain.core.wording import clock_time


def against_goal(time_s: float, goal_s: int | None) -> str:
    if goal_s is None:
        return ""
    side = "inside" if time_s <= goal_s else "over"
    return f"That is {clock_time(abs(time_s - goal_s))} {side} your goal of {clock_time(goal_s)}."
