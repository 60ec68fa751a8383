"""The shorthand of coaches, and the round trip through both languages. The texts are made up."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stridewatch.domain.core.units import Units
from stridewatch.domain.training.target import Band, Pace, Scale
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.shorthand.lengths import Dialect
from stridewatch.domain.workout.shorthand.writing import as_shorthand
from stridewatch.domain.workout.step_text import as_step_text, read_steps
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import Repeat, Role, Step, amount_of, steps_of
from stridewatch.providers.sandbox.workout_text import with_steps
from tests.samples.files import VECTORS

with (VECTORS / "workouts.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["text"])
def test_the_vectors(row):
    read = read_title(row["text"], Dialect(Units(row["units"])))
    ours = {
        "km": read.amount.distance_m / 1000,
        "minutes": read.amount.timed_s / 60,
        "hard_km": read.hard.distance_m / 1000,
    }
    for name, figure in ours.items():
        assert not row[name] or figure == pytest.approx(float(row[name]), abs=0.01), name
    assert read.amount.at_least is (row["exact"] == "no")


# Each has its km, its minutes, its hard km, and whether it was read whole.
TEXTS = {
    "2 km WU, 3 x (1 km @ T, 400 jog), 2 km CD": (8.2, 0, 3, True),
    "16 km with the last 5 at MP": (16, 0, 5, True),
    "400-800-400 w/ 200 jog": (2.2, 0, 1.6, False),
    "2km wu; 400, 800, 400 @ 5k pace with 200m jog; 2km cd": (6.2, 0, 1.6, True),
    "1-2-1 min hard with equal recovery": (0, 8, 0, False),
    "2k wu, 3 x 4 x 400m w/ 200 jog, 400 jog between sets, 2k cd": (12.4, 0, 4.8, True),
    "2 km WU + 4×800m @ 5:45–5:55/km (400m jog) + CD": (6.8, 0, 3.2, False),
    "12 km w/ 6x800m @ 4:00/km, 400m jog recovery": (12, 0, 4.8, True),
    "Tempo 3 km inside 5.5 km total": (5.5, 0, 3, True),
    "1km warmup, 3x400m, 1km cooldown. ~4km total. Focus on form": (4, 0, 1.2, True),
    "5 km tempo with 2 km warm-up and cool-down": (9, 0, 5, True),
    "8 km tempo (2 km easy, 4 km tempo, 2 km easy)": (8, 0, 4, True),
    "10 km (+ 2 km warm-up)": (12, 0, 0, True),
    "10 km easy, 3 km tempo, 2 km easy": (15, 0, 3, True),
    "15k, 3x3k at half pace": (15, 0, 9, True),
    "10 km long (first 8 km easy, last 2 km fast)": (10, 0, 2, True),
    "16 km first 5 km easy last 5 km fast": (16, 0, 5, True),
    "first 3 km easy middle 5 km tempo last 2 km easy": (10, 0, 5, True),
    "Long run with last 5 km fast": (5, 0, 5, False),
    "50 min with 3 km fast": (0, 50, 3, True),
    "Easy 10 km, 55 min": (10, 0, 0, True),
    "5 km (3.1 mi)": (5, 0, 0, True),
    "800m x 6 @ 5k pace, 90s rest": (4.8, 0, 4.8, False),
    "3 mal 5 Minuten laufen mit 3 Minuten Gehpause": (0, 24, 0, True),
    "5 min walk, 8x: run 1 min, walk 90 s, then 5 min walk": (0, 30, 0, True),
    "Warm-up: 10 min\nMain: 5 x 2 min hard, 1 min easy\nCool-down: 10 min": (0, 35, 0, True),
    "run for 40-60 minutes between 0:07:48 and 0:09:18 min/mile": (0, 50, 0, True),
    "Long run 20 km, gel at 10 km and every 30 min, 2 gels": (20, 0, 0, True),
    "Strength + 5 km easy": (5, 0, 0, True),
    "Swim 2 km + run 5 km": (5, 0, 0, True),
    "8 km easy + core 20 min": (8, 0, 0, True),
    "8 km easy (or 40 min bike)": (8, 0, 0, True),
    "45 min easy (bike)": (0, 0, 0, True),
    "15 wu, 5 km tempo, 10 cd": (5, 0, 5, False),
    "8k Easy (250W)": (8, 0, 0, True),
    "Long run 60+ min": (0, 60, 0, True),
    "8 km easy + 3x10 squats": (8, 0, 0, True),
    "8 km easy + 3x10 step-ups": (8, 0, 0, False),
    "2 km WU + 5 km tempo + 2 km CD = 9 km": (9, 0, 5, True),
    "20 km long, gels at 7 km and 14 km": (20, 0, 0, True),
    "10 km easy, shorten to 6 km if tired": (10, 0, 0, True),
    "10 km easy (was 12 km)": (10, 0, 0, True),
    "10 km easy, Sam does 6 km": (10, 0, 0, False),
    "2k wu, 3k-2k-1k @ HM/10k/5k w/ 500m jog, 2k cd": (11.5, 0, 6, True),
    "Mile repeats x 4, 400 jog, 1 km wu/cd": (10.04, 0, 6.44, True),
    "2 km WU, parkrun, 2 km CD": (9, 0, 0, True),
    "5K time trial, 2 km warm-up and 2 km cool-down": (9, 0, 5, True),
    "Half mile easy, 3 miles tempo, half mile easy": (6.44, 0, 4.83, True),
    "Easy 6 km, race tomorrow": (6, 0, 0, True),
    "Yasso 800s x 8": (6.4, 0, 6.4, False),
    "Rodaje 10 km + 5 rectas de 100 m": (10, 0, 0, True),
    "12x400 in 75 w/ 200j, 2k up, 2k down": (11.2, 0, 4.8, True),
    "Tempo run (6 km total: 2km E-pace + 2km T-pace + 2km E-pace) - Extended tempo": (6, 0, 2, True),
    "1000 x 400m": (0, 0, 0, False),
}


@pytest.mark.parametrize("text", TEXTS)
def test_what_follows_from_the_tree(text):
    read = read_title(text, Dialect(Units.KM))
    figures = (read.amount.distance_m / 1000, read.amount.timed_s / 60, read.hard.distance_m / 1000)
    assert (*(round(figure, 2) for figure in figures), not read.amount.at_least) == TEXTS[text]


@pytest.mark.parametrize("pace", ["at 10km pace", "@ 5k", "at 5K-10K effort", "10 km race pace", "at 1 mile pace"])
def test_the_name_of_a_pace_is_never_a_length(pace):
    assert read_title(f"5 x 600m {pace}").amount.distance_m == 3000
    assert read_title(f"20 min {pace}").amount.distance_m == 0


def test_words_that_cannot_be_placed_are_kept():
    assert read_title("8 km easy past the Brunnen").unplaced == ("past", "Brunnen")


LENGTHS = st.one_of(
    st.integers(2, 300).map(lambda hundreds: Amount(distance_m=100 * hundreds)),
    st.integers(2, 720).map(lambda tens: Amount(timed_s=10 * tens)),
)
BANDS = st.one_of(
    st.integers(180, 420).map(lambda pace: Band(Scale.S_PER_KM, pace, pace + 10)),
    st.builds(Band, st.sampled_from([Scale.PACE_ZONE, Scale.HEART_ZONE]), st.integers(1, 3), st.integers(3, 5)),
    st.builds(
        Band,
        st.sampled_from([Scale.PACE_PCT, Scale.HEART_PCT, Scale.THRESHOLD_HEART_PCT]),
        st.integers(70, 80),
        st.integers(80, 105),
    ),
)
RUNS = st.builds(
    Step, LENGTHS, target=st.one_of(BANDS, st.sampled_from([pace for pace in Pace if pace is not Pace.WALK]))
)
PAUSES = st.builds(Step, LENGTHS, st.sampled_from([Role.RECOVERY, Role.REST]))
REPEATS = st.builds(
    Repeat, st.integers(2, 20), st.one_of(st.tuples(RUNS), st.tuples(RUNS, PAUSES), st.tuples(RUNS, RUNS))
)
SETS = st.builds(Repeat, st.integers(2, 4), st.tuples(REPEATS, PAUSES))


def workouts(main_parts):
    ends = (st.builds(Step, LENGTHS, st.just(role)) for role in (Role.WARM_UP, Role.COOL_DOWN))
    return st.builds(
        lambda main, first, last: (first, *main, last), st.lists(main_parts, min_size=1, max_size=3), *ends
    )


@settings(max_examples=300)
@given(workouts(RUNS | REPEATS | SETS))
def test_a_workout_is_the_same_after_the_shorthand(workout):
    assert read_title(as_shorthand(workout, Units.KM)).steps == workout


@given(workouts(RUNS | REPEATS))
def test_a_workout_is_the_same_after_the_providers_text(workout):
    assert read_steps(as_step_text(workout, Units.KM)) == workout


@given(workouts(RUNS | REPEATS | SETS), st.sampled_from(Units))
def test_the_provider_reads_in_our_text_what_we_meant(workout, units):
    text = as_step_text(workout, units)
    their_steps = with_steps({"category": "WORKOUT", "description": text})["workout_doc"]["steps"]
    assert sum(step.get("reps", 1) * len(step.get("steps", [step])) for step in their_steps) == sum(
        times for _, times in steps_of(workout)
    )
    ours, meant = amount_of(read_steps(text)), amount_of(workout)
    assert (ours.distance_m, ours.timed_s) == (pytest.approx(meant.distance_m, rel=0.001), meant.timed_s)


WORDS = """
( ( ) ) , + / : - @ x 3 400 2.5 8-10 1:30 0 9999999999 m M km min ' s T E OR or with and then easy jog rest
wu cd last total strides bike gym race long repeat equal Z2 4:30/km ft between walk tempo
"""
PIECES = [*WORDS.split(), "3 x", "x 4", "\n"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([None, *Units]))
def test_any_text_gives_a_workout_or_is_not_read(pieces, units):
    for text in (" ".join(pieces), "".join(pieces)):
        amount = read_title(text, Dialect(units)).amount
        assert min(amount.distance_m, amount.timed_s) >= 0
        assert amount_of(read_steps(f"- {text}")).distance_m >= 0


@pytest.mark.parametrize(
    "piece", ["(", "2 x ", "2 x (", "1 km with ", "1 km, ", "3x: ", "1 km total, ", "1 km: ", "1 km ("]
)
def test_a_text_of_any_depth_is_read(piece):
    assert read_title(piece * 5000 + "1 km").amount.at_least


@pytest.mark.parametrize(
    ("line", "length"),
    [
        ("1m30", 90),
        ("1h2m30s", 3750),
        ("5'", 300),
        ('30"', 30),
        ("400m", 24_000),
        ("500meters", 500),
        ("Jog 2km Z1", 2000),
    ],
)
def test_the_providers_lengths(line, length):
    [step] = read_steps(f"-{line}")
    assert (step.length.distance_m or step.length.timed_s) == length
