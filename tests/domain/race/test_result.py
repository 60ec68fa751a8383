from datetime import datetime

import pytest

from stridewatch.domain.core.units import Units
from stridewatch.domain.race.brief import RaceBrief, Setup
from stridewatch.domain.race.result import against_card
from stridewatch.domain.race.strategy import strategy
from stridewatch.domain.training.recording import Lap
from stridewatch.domain.training.session import Session

CARD = strategy(RaceBrief(42_195, Setup((12_660,)))).logged  # 5:00 a km


def said(paces_s, lap_m=1010):
    """The watch measures each kilometre long."""
    laps = tuple(Lap(lap_m, pace_s) for pace_s in paces_s)
    run = Session(datetime(2026, 4, 19, 9), "Run", "", lap_m * len(laps), sum(paces_s), 0, None, ("a",), laps=laps)
    return against_card(run, CARD, Units.KM)


@pytest.mark.parametrize(
    ("paces_s", "lesson"),
    [
        ([301.4] * 42, "as planned"),
        ([288] * 21 + [305] * 9 + [360] * 12, "opened faster than the card, and lost most after 30 km"),
        ([302] * 30 + [360] * 12, "start was not too fast, and you lost most after 30 km"),
        ([312] * 21 + [295] * 21, "finished stronger"),
        ([301.4] * 15 + [601] + [301.4] * 26, "between 10 km and 21 km, and kept close"),
        ([280] * 24 + [400] * 5, "21 km 8:19 ahead. You opened faster"),
        ([315] * 42, "slower than the card throughout"),
        ([290] * 42, "faster pace than the card's"),
    ],
)
def test_the_laps_say_how_the_card_was_kept(paces_s, lesson):
    assert lesson in said(paces_s)


def test_the_gap_is_given_at_each_mark():
    assert said([315] * 42).startswith(
        "Against the card: 10 km 1:44 behind; 21 km 4:23 behind; 30 km 6:33 behind; finish 9:30"
    )


def test_laps_that_cannot_tell_say_nothing():
    assert said([12_700], lap_m=42_400) is None
    assert said([330] * 4 + [300] * 42) is None  # with a warm-up
