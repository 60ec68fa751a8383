import pytest
from hypothesis import given
from hypothesis import strategies as st

from stridewatch.domain.outdoors.course import Station
from stridewatch.domain.race.brief import RaceBrief, Setup
from stridewatch.domain.race.fuel import grams_of
from stridewatch.domain.race.fuel_words import fuel_remarks, fuelling, loading
from stridewatch.domain.race.products import rehearsed_in
from stridewatch.domain.race.strategy import strategy


def planned(hours, fuel="", distance_m=42_195, stations_km=(), **more):
    stations = tuple(Station(f"At {km}", 1000 * km) for km in stations_km)
    return strategy(RaceBrief(distance_m, Setup((round(3600 * hours),), fuel=fuel, stations=stations), **more))


@pytest.mark.parametrize(
    ("text", "products", "g_per_h"),
    [
        ("gels, 60 g/h", {"gel": 25}, 60),
        ("60g/hr", {}, 60),
        ("50-60 grams of carbs per hour", {}, 50),
        ("2 gels an hour", {"gel": 25}, 50),
        ("a gel every 30 min", {"gel": 25}, 50),
        ("one 40g gel every 8 km", {"gel": 40}, 60),
        ("gels, 22 g each, one every 20 minutes", {"gel": 22}, 66),
        ("Brand 100 gel (25 g); Trailmix 50 g per 500 ml; 70 g/h", {"Brand 100 gel": 25, "Trailmix": 50}, 70),
        ("two gels per hour and a bar every hour", {"gel": 25, "bar": 30}, 80),
        ("gel 22,5 g + electrolyte drink", {"gel": 22}, None),
        ("bananas, no gels", {"banana": 25}, None),
        ("chews but I can't stomach bars", {"chews": 25}, None),
        ("Gels at 0:30, 1:15, 2:00", {"Gel": 25}, None),
        ("on the long run I took my usual gels", {"gel": 25}, None),
        ("Trailmix 200 cal/hr plus a gel every hour, real food at aid stations", {"Trailmix": 25, "gel": 25}, 75),
        ("Brand 100 every 25 min", {"Brand 100": 25}, 60),
        ("250 kcal/hr", {}, 62),
        ("gels, in total 70 g/h", {"gel": 25}, 70),
        ("6 gels", {"gel": 25}, 50),
        ("gel every half hour", {"gel": 25}, 50),
        ("Bloks, 1 every 10 min", {"Bloks": 8}, 48),
        ("gel 32g (22g carbs) every 30 min", {"gel": 22}, 44),
        ("Brand Gel 100 Caf 100 25g", {"caffeine gel": 25}, None),
        ("whatever they have", {}, None),
    ],
)
def test_what_was_rehearsed_as_people_write_it(text, products, g_per_h):
    rehearsed = rehearsed_in(text, distance_m=39_000, finish_s=11_700)
    assert ({one.name: one.grams for one in rehearsed.products}, rehearsed.g_per_h) == (products, g_per_h)


@pytest.mark.parametrize(("fuel", "every_min"), [("gel 40 g, 80 g/h", 30), ("20 g/h", 75), ("gel 30 g, 120 g/h", 20)])
def test_the_rehearsed_rate_is_kept_up_to_the_guidance(fuel, every_min):
    first, second, *_ = planned(4, fuel).servings
    assert second.at_s - first.at_s == 60 * every_min


def test_a_rate_outside_the_guidance_is_remarked_on():
    assert "under the 30" in " ".join(fuel_remarks(planned(4, "20 g/h")))
    assert "stops at 90" in " ".join(fuel_remarks(planned(4, "120 g/h")))


def test_water_is_only_where_there_is_a_station_and_gels_move_there():
    plan = planned(3.5, "gels, 50 g/h", stations_km=(7, 13, 30))
    assert [step.at_m for step in plan.fuel if step.is_water] == [7000, 13_000, 30_000]
    assert [step.at_m for step in plan.servings[:2]] == [7000, 13_000]
    assert "17 km without a station" in " ".join(fuel_remarks(plan))


@pytest.mark.parametrize(("hours", "distance_m"), [(3, 42_195), (30, 160_000)])
def test_caffeine_is_not_taken_with_every_serving(hours, distance_m):
    servings = planned(hours, "caffeine gel, 75 g/h", distance_m).servings
    assert 2 <= sum(step.product.has_caffeine for step in servings) <= 4 < len(servings)


def test_a_short_mountain_race_is_fuelled_by_its_duration():
    assert planned(2.5, distance_m=10_000, climb_m=1400).servings
    assert "No fuel" in fuelling(planned(1, distance_m=10_000))


def test_loading_follows_the_duration():
    short, half, marathon = planned(0.8, distance_m=10_000), planned(2, distance_m=21_097.5), planned(4)
    assert loading(short) is None and "the day before" in loading(half) and "two days" in loading(marathon)


@given(
    st.lists(
        st.sampled_from(
            ["gel", "0 g/h", "1 g/h", "999 g/h", "5 g", "120g", "every 0 min", "6", "an hour", ",", "caf", "bar"]
        )
    ),
    st.floats(1.6, 40),
    st.lists(st.floats(1, 41), max_size=20),
)
def test_no_text_gives_more_than_the_guidance(words, hours, stations_km):
    plan = planned(hours, " ".join(words), 42_195 if hours < 7 else 160_000, stations_km)
    assert grams_of(plan.servings[1:]) <= 92 * hours
    assert len({step.at_s for step in plan.servings}) == len(plan.servings)
    assert fuelling(plan)


def test_what_could_not_be_counted_is_said():
    text = fuelling(planned(4, "no gels, mum's flapjack"))
    assert (
        "snack at 40 min" in text and "the timing is a default" in text and "for want of grams: mum's flapjack" in text
    )
