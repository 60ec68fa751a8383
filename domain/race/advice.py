"""A race card is put into words here, for the note and the page alike."""

import re
from datetime import time

from stridewatch.domain.ability.prediction_words import evidence, outlook_for
from stridewatch.domain.core.wording import clock_time, duration
from stridewatch.domain.race.brief import RaceBrief, Style
from stridewatch.domain.race.strategy import (
    SLOWER_BY,
    Flag,
    Strategy,
)
from stridewatch.domain.race.times import time_of_day_after
from stridewatch.domain.race.weather_words import on_threats

SAFER_START_BELOW = 0.4  # the chance of the goal
UPHILL_LOSS_S_PER_KM = 20
DOWNHILL_GAIN_S_PER_KM = 10

# Each step of race morning comes this many minutes before the start.
MORNING_MIN = {"get up": 180, "a known breakfast": 150, "last drink, arrive": 60}
VERY_LONG_MORNING_MIN = {"get up": 210, "a known breakfast": 180, "last drink, arrive": 60}
LATE_START_MIN = {"a known meal": 210, "last drink, arrive": 60}
LATE_START_FROM = time(12)
WARM_UP_MIN = 25

CAUTIONS = {
    Flag.INJURY: "Health comes first: skip or postpone this race. If you are cleared and do start, go by easy effort only.",
    Flag.EXTREME_HEAT: "Extreme heat: consider not starting.",
    Flag.UNDERTRAINED: "Your recent training is short for this distance. Postpone, or run it for fun; paced 5% slower.",
    Flag.GOAL_AGGRESSIVE: "Your goal is faster than your training suggests, so the card is paced for what that supports.",
    Flag.OVER_A_CUTOFF: "At this pace you miss a cut-off, and would be taken out of the race. Check the goal against it.",
    Flag.FIRST_RACE: "No earlier race is on record, so the aim is to finish; paced 3% slower.",
    Flag.NO_RECENT_PERFORMANCE: "There is no recent race or comparable effort to check this against.",
    Flag.FUELLING_UNKNOWN: "Without a goal or a prediction, fuel cannot be planned.",
}
MID_RACE = (
    "Ahead of plan: keep the time gained, and ease back to plan pace.",
    "Behind: settle for less. Do not force it.",
    "Feeling bad: walk breaks are fine; the aim is now to finish.",
    "Sharp pain or a limp: drop out. Chest pain, faintness or confusion: stop and get help.",
)
RACE_WEEK = "Cut volume by 40 to 60%, keep a few short fast efforts, sleep more, drink enough, study the course."
DAY_BEFORE = (
    "Jog 15 to 20 min. Eat a sensible carbohydrate dinner, lay out kit you have worn, read the forecast, bed early."
)


def cautions(plan: Strategy) -> dict[Flag, str]:
    """Only the largest slowing counts, and an effort plan has no paces to slow."""
    slowing = [flag for flag in plan.flags if flag in SLOWER_BY and plan.clock]
    counted = max(slowing, key=SLOWER_BY.__getitem__, default=None)
    words = CAUTIONS | {Flag.DANGEROUS_WEATHER: " ".join(on_threats(plan.brief, grave=True))}
    if plan.fuelled_s:
        words[Flag.FUELLING_UNKNOWN] = "No rehearsed fuel is known. Try everything in training first."
    return {flag: words[flag] if flag is counted else re.sub(r"; paced .*", ".", words[flag]) for flag in plan.flags}


def predicted(brief: RaceBrief) -> str | None:
    prediction = brief.form.prediction if brief.form else None
    if prediction is None:
        return None
    return f"{outlook_for(prediction, brief.setup.main_goal_s)} {evidence(prediction, brief.units)}"


def safer_start(plan: Strategy) -> str | None:
    """The card follows a bold goal, since that is the athlete's to choose, and says what the other choice is."""
    brief = plan.brief
    prediction = brief.form.prediction if brief.form else None
    if not (prediction and prediction.is_tested and plan.goal_s and plan.finish_s) or brief.is_trail:
        return None
    is_paced_for_the_goal = not any(flag in SLOWER_BY or flag is Flag.GOAL_AGGRESSIVE for flag in plan.flags)
    if not is_paced_for_the_goal or prediction.chance(plan.goal_s) >= SAFER_START_BELOW:
        return None
    for_hills_and_weather = plan.finish_s / plan.goal_s
    pace = brief.units.pace(1000 * prediction.safe_s * for_hills_and_weather / brief.distance_m)
    return f"These paces gamble on your goal. To be safer, start at {pace} instead, and decide after halfway."


def target(plan: Strategy) -> str:
    if plan.finish_s is None:
        return _effort_target(plan)
    finish = finish_time(plan.finish_s, plan.brief)
    if plan.goal_s and plan.goal_s != plan.finish_s:
        finish += f" (your goal {finish_time(plan.goal_s, plan.brief)}, adjusted)"
    how = "even effort" if plan.brief.setup.course and plan.style is Style.EVEN else f"{plan.style} pacing"
    sentences = [f"Finish {finish}, {how}."]
    if plan.goals_s:
        goals = ", ".join(f"{name} {finish_time(time_s, plan.brief)}" for name, time_s in plan.goals_s.items())
        sentences.append(f"Goals: {goals}.")
    if plan.refused_because:
        sentences.append(f"The style you asked for is not used, because {plan.refused_because}.")
    return " ".join(sentences)


def finish_time(time_s: int, brief: RaceBrief) -> str:
    """Nobody plans a trail race to the second."""
    return duration(time_s) if brief.is_trail else clock_time(time_s)


def _effort_target(plan: Strategy) -> str:
    brief = plan.brief
    text = "An effort plan: go by the talk test."
    if plan.goal_s or Flag.INJURY in plan.flags:
        return text
    wanted = "times" if brief.is_trail else "paces"
    if not brief.name:
        return f"{text} For {wanted}, set a goal. On the command line that is --goal."
    return f'{text} For {wanted}, end the race\'s name with "goal" and your time.'


def on_hills(plan: Strategy) -> str:
    brief = plan.brief
    if brief.is_trail and not brief.total_climb_m:
        return "No climb is known, so it is paced as level. Walk any steep hill."
    if brief.is_trail:
        return "Walk the steep climbs, descend under control, and keep something for the late ones."
    if brief.setup.course and brief.setup.course.has_heights:
        return f"The splits allow for {brief.units.climb(brief.total_climb_m)} of climb. Let effort lead on the hills."
    km_per_unit = brief.units.metres / 1000
    loss_s = UPHILL_LOSS_S_PER_KM * km_per_unit
    gain_s = DOWNHILL_GAIN_S_PER_KM * km_per_unit
    return f"On hills let effort lead: about {loss_s:.0f} s/{brief.units} slower up, {gain_s:.0f} s faster down."


def kit(plan: Strategy) -> str | None:
    brief = plan.brief
    if not (brief.is_trail and brief.total_climb_m):
        return None
    sentences = [
        "Pack the organiser's list, and at least a shell, a warm layer, a phone, a whistle and a foil blanket."
    ]
    if brief.darkness_s:
        sentences.append("Take a headlamp and a spare battery.")
    if brief.is_very_long:
        sentences.append("Treat a hot spot on your foot at once.")
    if len(brief.darkness_s) > 1:
        sentences.append("If you stumble with sleep, lie down for 20 min at a station.")
    return " ".join(sentences)


def morning(plan: Strategy) -> str:
    brief = plan.brief
    steps = dict(VERY_LONG_MORNING_MIN if brief.is_very_long else MORNING_MIN)
    if brief.setup.start and brief.setup.start >= LATE_START_FROM:
        steps = dict(LATE_START_MIN)
    if not (brief.is_trail and brief.is_very_long):
        steps["warm up"] = WARM_UP_MIN
    return "; ".join(f"{_before_the_start(brief.setup.start, minutes)} {what}" for what, minutes in steps.items())


def _before_the_start(start: time | None, minutes: int) -> str:
    if start:
        return time_of_day_after(start, -60 * minutes)
    return f"{duration(60 * minutes)} before:"


def afterwards(plan: Strategy) -> str:
    if plan.brief.is_very_long:
        return "A meal, and go on drinking. Keep warm, walk a little, and take the next two weeks easy."
    return "Protein and carbohydrate within 30 min. Keep warm, walk a little, and take the next days easy."
