from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stridewatch.domain.ability.execution_words import causes_in_words, how_it_went
from stridewatch.domain.ability.judging import execution
from stridewatch.domain.ability.paces import vdot
from stridewatch.domain.ability.performance import STANDARD_M, Performance, time_at
from stridewatch.domain.ability.portrait import logbook_of, portrait
from stridewatch.domain.ability.prediction import predict
from stridewatch.domain.ability.targets import Yardsticks
from stridewatch.domain.ability.usual import Figures
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.event import WORKOUT, Event
from stridewatch.domain.training.recording import Lap
from stridewatch.domain.training.session import Session
from stridewatch.domain.training.sport import RUNS
from stridewatch.domain.workout.planned import planned_run
from tests.ability.histories import tagged_runs
from tests.real_data import needs_real_data
from tests.world import MONDAY, at

ATHLETE = Athlete("sample", zone=None)
TITLES = [
    "6 x 400m @ 4:00/km",
    "Tempo 20 min",
    "8 x 1 min hills",
    "10 km @ 5:00/km",
    "Easy",
    "3 x 2 km at Z4",
    "Fartlek",
]


def run(days_ago, distance_m, s_per_km, pulse=None, laps=(), is_race=False):
    return Session(
        at(MONDAY - timedelta(days=days_ago)), "Run", "", distance_m, (distance_m or 1000) * s_per_km / 1000, None, None,
        (f"fit:{days_ago}",), heart_rate=pulse, laps=tuple(laps), is_race=is_race,
    )  # fmt: skip


def test_the_published_test_values():
    assert clock_time(time_at(Performance(MONDAY, 10_000, 3000).level, 21_097.5)) == "1:50:19"  # Riegel
    assert [round(vdot(5000, 1446), 1), round(vdot(21_097.5, 5491), 1)] == [40, 50]  # Daniels and Gilbert


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(
            st.integers(1, 300), st.sampled_from([3000, 8000, *STANDARD_M]), st.integers(250, 400), st.booleans()
        ),
        min_size=6,
        max_size=40,
        unique_by=lambda figures: figures[0],
    )
)
def test_a_longer_race_is_never_predicted_at_a_faster_pace(figures):
    runs = [
        run(days, distance_m, pace, is_race=marked) for days, distance_m, pace, marked in sorted(figures, reverse=True)
    ]
    ability = portrait(logbook_of(ATHLETE, runs), ATHLETE, MONDAY).ability
    predictions = [predict(ability, distance_m) for distance_m in STANDARD_M] if ability else []
    paces = [one.time_s / one.distance_m for one in predictions]
    assert paces == sorted(paces)
    assert all(0 < one.fast_s < one.time_s < one.slow_s for one in predictions)


@settings(max_examples=400)
@given(
    st.sampled_from(TITLES),
    st.lists(
        st.builds(
            Lap,
            st.none() | st.sampled_from([1.0, 400.0, 1000.0]) | st.floats(1, 5000),
            st.floats(1, 1500),
            st.none() | st.floats(60, 200),
            st.none() | st.floats(0.5, 7),
        ),
        max_size=14,
    ),
    st.sampled_from([Figures(), Figures(3, 3.1, 140)]),
)
def test_any_laps_give_a_sentence_and_no_lap_counts_twice(title, laps, usual):
    workout = planned_run(Event("1", WORKOUT, MONDAY, MONDAY, title, sport="Run"), RUNS)
    found = execution(run(0, 9000, 310, 150, laps), workout, None, Yardsticks(usual, threshold_m_s=3.6))
    used = [id(lap) for rep in found.reps or () for lap in rep.laps]
    assert len(used) == len(set(used))
    assert " ".join([how_it_went(found, Units.MI), *causes_in_words(found, Units.MI)]).endswith(".")


@needs_real_data
def test_effort_agrees_with_a_real_athletes_own_tags():
    agrees = [one.effort == tag for one, tag in tagged_runs() if tag != "race"]
    assert sum(agrees) / len(agrees) == pytest.approx(1, abs=0.05)
