from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stridewatch.domain.training.reconcile.sessions import Override, reconcile
from stridewatch.domain.training.recording import Recording, Unread

DAY_ONE = datetime(2026, 2, 10)


def rec(ref, clock, km, minutes, sport="Run", day=0, **fields):
    provider, _, number = ref.rpartition(":")
    hours, mins, seconds = [*map(int, clock.split(":")), 0][:3]
    start = DAY_ONE + timedelta(days=day, hours=hours, minutes=mins, seconds=seconds)
    figures = {
        "distance_m": km and km * 1000,
        "moving_s": minutes and minutes * 60,
        "elapsed_s": minutes and minutes * 60,
    }
    return Recording(provider or "intervals", number, start, sport=sport, **{**figures, **fields})


def stub(ref, clock, **fields):
    return rec(ref, clock, None, None, None, unread=Unread.STUB, **fields)


def groups(*recordings, overrides=()):
    sessions = reconcile(recordings, overrides).sessions
    return sorted("".join(sorted(ref.partition(":")[2] for ref in session.recordings)) for session in sessions)


@pytest.mark.parametrize("order", [1, -1])
def test_two_sources_with_slightly_different_files_are_one_run_with_one_load(order):
    copies = [rec("a", "07:00", 10.02, 50, load=62), rec("b", "07:00:40", 9.6, 48, load=58)]
    [session] = reconcile(copies[::order]).sessions
    assert (session.distance_m, session.load) == (10_020, 62)
    assert "overlap" in session.reason


def test_watch_and_phone_are_one_run_and_the_cool_down_is_another():
    sessions = reconcile([rec("a", "18:21", 7, 36), rec("b", "18:26", 6, 31), rec("c", "18:59", 1.5, 10)]).sessions
    assert [session.moving_s / 60 for session in sessions] == [36, 10]


SCENES = {
    "dead battery": (["ab"], rec("a", "06:00", 30, 240), rec("strava:b", "06:00:30", 52, 420)),
    "two halves under a whole": (
        ["abc"],
        *(rec("a", "08:00", 10, 55), rec("b", "09:00", 10, 55), rec("strava:c", "08:00", 20.5, 116)),
    ),
    "two halves alone": (["a", "b"], rec("a", "08:00", 10, 55), rec("b", "08:56", 10, 55)),
    "warm-up, race, cool-down": (
        ["a", "b", "c"],
        *(rec("a", "09:30", 3, 18), rec("b", "10:00", 10, 40), rec("c", "10:42", 3, 18)),
    ),
    "double day": (["a", "b"], rec("a", "07:03:11", 8, 44), rec("b", "18:10:40", 8, 44)),
    "brick": (["a", "b"], rec("a", "09:00", 40, 80, "Ride"), rec("b", "10:19", 5, 25)),
    "a bare workout": (["ab"], rec("a", "09:00", 8, 45), rec("b", "09:01", None, 44, "Workout")),
    "zone fault": (["ab"], rec("a", "07:12:31", 12.3, 63), rec("strava:b", "12:42:32", 12.3, 63)),
    "one file uploaded twice": (["ab"], rec("a", "07:12:31", 12.3, 63), rec("b", "08:12:31", 12.3, 63)),
    "a loop every four hours": (["a", "b"], rec("a", "00:00:05", 6.44, 34.4), rec("b", "04:00:07", 6.455, 34.9)),
    "a commute": (["a", "b"], rec("a", "08:00:10", 6.1, 31), rec("b", "17:01:55", 6.1, 31)),
    "typed in": (["ab"], rec("a", "18:12", 9.8, 52), rec("strava:b", "12:00", 10, 50, typed_in=True)),
    "typed in, another run": (["a", "b"], rec("a", "18:12", 16, 90), rec("b", "12:00", 5, 30, typed_in=True)),
    "a typed-in way back": (
        ["a", "b"],
        rec("a", "08:12", 9.8, 32, "Ride"),
        rec("b", "17:30", 10, 30, "Ride", typed_in=True),
    ),
    "a typed-in ride": (["ab"], rec("a", "08:12", 9.8, 32, "Ride"), rec("b", "12:00", 10, 30, "Ride", typed_in=True)),
    "hidden time": (["ab"], rec("a", "18:12", 9.8, 52), rec("strava:b", "00:00:01", 9.8, 52, time_hidden=True)),
    "a stub with a run": (["ab"], rec("a", "07:00", 10, 50), stub("b", "07:00:20")),
    "a stub alone": (["a", "b"], rec("a", "07:00", 10, 50), stub("b", "12:00")),
    "a stub by its id": (["ab"], stub("a", "07:00", strava_id="b"), rec("strava:b", "09:00", 10, 50)),
    "left running": (["a", "b"], rec("a", "07:00", 10, 50, elapsed_s=50_000), rec("b", "17:00", 6, 33)),
    "left running, with its twin": (["ab"], rec("a", "07:00", 10, 50, elapsed_s=50_000), rec("b", "17:07", 10.1, 51)),
}


@pytest.mark.parametrize("scene", SCENES)
def test_what_is_one_session(scene):
    expected, *recordings = SCENES[scene]
    assert groups(*recordings) == expected


def test_a_bad_watch_clock_swallows_nothing_and_a_real_hundred_miler_stands():
    broken = rec("x", "07:00", 10, 50, elapsed_s=1168 * 3600 + 3565)
    ordinary = [rec(f"r{n}", "07:30", 10, 50, day=n + 1) for n in range(30)]
    first, *others, race = reconcile([broken, *ordinary, rec("u", "05:00", 161, 28 * 60, day=40)]).sessions
    assert first.moving_s == 3000
    assert "implausible" in first.reason
    assert len(others) == 30
    assert (race.moving_s, race.flaws) == (28 * 3600, ())


def test_a_doubtful_pair_counts_twice_until_the_athlete_settles_it():
    pair = rec("a", "07:00", 10, 60), rec("b", "07:50", 6, 40)
    assert len(reconcile(pair).doubts) == 1
    assert groups(*pair) == ["a", "b"]
    for same, expected in ((True, ["ab"]), (False, ["a", "b"])):
        said = [Override("intervals:a", "intervals:b", same)]
        assert groups(*pair, overrides=said) == expected
        assert not reconcile(pair, said).doubts


@st.composite
def crowded_days(draw):
    recordings = []
    for number in range(draw(st.integers(0, 9))):
        ref = f"{draw(st.sampled_from(['intervals', 'strava']))}:{number}"
        clock = f"{draw(st.integers(6, 9))}:{draw(st.sampled_from([0, 1, 20, 30]))}"
        km, minutes = draw(st.sampled_from([(5, 27), (10, 55), (10.1, 55), (21, 120)]))
        oddity = draw(st.sampled_from([{}, {}, {"typed_in": True}, {"elapsed_s": 40_000}, {"sport": "Ride"}, None]))
        recordings.append(stub(ref, clock) if oddity is None else rec(ref, clock, km, minutes, **oddity))
    return recordings


@given(crowded_days(), st.randoms())
def test_order_and_repeats_change_nothing_and_no_recording_is_lost(recordings, chance):
    result = reconcile(recordings)
    assert reconcile(chance.sample(recordings * 2, 2 * len(recordings))) == result
    assert sorted(ref for session in result.sessions for ref in session.recordings) == sorted(r.ref for r in recordings)
