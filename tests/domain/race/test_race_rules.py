import pytest
from hypothesis import given
from hypothesis import strategies as st

from stridewatch.domain.ability.prediction import Prediction
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.outdoors.course import Course, Station
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.race.advice import finish_time
from stridewatch.domain.race.brief import Form, RaceBrief, Setup, Style
from stridewatch.domain.race.goal import goal_in, goal_s
from stridewatch.domain.race.strategy import strategy
from stridewatch.worker.views.race_card import card_document, card_report

HALF, MARATHON = 21_097.5, 42_195


def planned(distance_m, goal, style=Style.EVEN, **more):
    return strategy(RaceBrief(distance_m, Setup((goal_s(goal, distance_m),), style), **more))


@pytest.mark.parametrize(
    ("distance_m", "goal", "times"),
    [
        (5000, "25:00", "5:04 20:04 25:00"),
        (10_000, "50:00", "10:08 40:08 50:00"),
        (HALF, "1:45", "25:14 1:15:02 1:45:00"),
        (MARATHON, "4h", "57:23 1:59:47 2:50:50 4:00:00"),
    ],
)
def test_even_splits(distance_m, goal, times):
    assert " ".join(clock_time(segment.total_s) for segment in planned(distance_m, goal).segments) == times


def test_halves_of_the_other_styles():
    assert planned(HALF, "1:45", Style.NEGATIVE).clock.at(HALF / 2) == pytest.approx(53 * 60 + 1.5)
    assert planned(10_000, "50:00", Style.POSITIVE).clock.at(5000) == pytest.approx(24 * 60 + 10)


def test_a_marathons_fuel():
    fuel = planned(MARATHON, "4:00").fuel
    assert [step.at_s // 60 for step in fuel if not step.is_water] == [40, 85, 130, 175, 220]
    assert [step.at_m for step in fuel if step.is_water] == list(range(5000, 40_001, 5000))
    assert [step.at_m for step in planned(HALF, "1:45").fuel if not step.is_water] == [10_000]


@pytest.mark.parametrize(
    ("more", "finish", "flag"),
    [
        ({"weather": Conditions(15)}, 3000, None),
        ({"weather": Conditions(26)}, 3114, None),
        ({"weather": Conditions(32)}, 3200, "extreme_heat"),
        ({"weather": Conditions(8, wind_kmh=35, heavy_rain=True)}, 3300, None),
        ({"weather": Conditions(26, wind_kmh=35)}, 3150, None),
        ({"form": Form(has_raced=False)}, 3090, "first_race"),
        ({"form": Form(has_raced=False, is_undertrained=True)}, 3150, "undertrained"),
        ({"form": Form(Prediction(10_000, 3300, 3200, 3400, ()))}, 3300, "goal_aggressive"),
        ({"form": Form(Prediction(10_000, 2500, 2400, 2600, ()))}, 3000, None),
        ({"form": Form(easy_s_per_km=500)}, 3650, "goal_aggressive"),
        ({"form": Form(health_is_open=True)}, None, "injury"),
    ],
)
def test_what_changes_a_goal_of_fifty_minutes(more, finish, flag):
    plan = planned(10_000, "50:00", Style.NEGATIVE, **more)
    assert (plan.finish_s, plan.style) == (finish, "negative" if finish == 3000 else "even")
    assert flag is None or flag in plan.flags


@pytest.mark.parametrize(
    ("text", "goals"),
    [("Berlin, goal 3:30", (12_600,)), ("sub-3h15", (11_700,)), ("goal pace 5:00/km", ()), ("goal 1:10", ())],
)
def test_a_goal_in_an_events_text(text, goals):
    assert goal_in([text], MARATHON) == goals


@given(
    st.floats(800, 200_000),
    st.floats(200, 900),
    st.sampled_from(Style),
    st.none() | st.lists(st.floats(0, 1500), min_size=2, max_size=40),
    st.lists(st.floats(0, 1), max_size=6),
    st.sampled_from(Units),
    st.none() | st.builds(Conditions, st.floats(-10, 40)),
)
def test_splits_add_up_to_the_finish(distance_m, pace, style, heights, shares, units, weather):
    course = Course(distance_m, max(heights) - min(heights), tuple(heights)) if heights else None
    stations = tuple(Station("", share * distance_m) for share in shares)
    setup = Setup((round(pace * distance_m / 1000),), style, course=course, stations=stations)
    plan = strategy(RaceBrief(distance_m, setup, units=units, weather=weather))
    card = card_document(plan)
    assert sum(segment["split_s"] for segment in card["segments"]) == card["finish_s"] == card["pace_band"][-1]["at_s"]
    assert min(segment["split_s"] for segment in card["segments"]) >= 0
    assert finish_time(card["finish_s"], plan.brief) in str(card_report(plan))
