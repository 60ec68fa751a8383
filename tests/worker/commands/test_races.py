import logging
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from stridewatch.domain.core.days import DAY
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.race.strategy import weather_loss_s
from stridewatch.providers.sandbox import faults
from tests.courses import gpx, over_a_mountain
from tests.printing import printed
from tests.real_data import ROOT, needs_real_data
from tests.world import MONDAY, at, done

COURSES = ROOT / "data/courses"


def card(offline, *options):
    return offline("race", "card", "--json", *options)


def test_without_an_account_missing_data_changes_neither_pace_nor_style(offline, world):
    result = card(offline, "--distance=marathon", "--goal=3:30", "--style=negative").json
    assert (result["finish_s"], result["style"], result["flags"]) == (
        12_600,
        "negative",
        ["no_recent_performance", "fuelling_unknown"],
    )
    assert {step["what"] for step in result["fuel"]} == {"water", "gel (25 g), needs rehearsal"}
    assert card(offline, "--distance=10k").json["segments"][0]["split_s"] is None
    assert card(offline, "--distance=10k", "--goal=50:00", "--temp-c=90F").json["finish_s"] == 3200
    assert not world.home.exists()


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--goal=0:00", "is zero"),
        ("--goal=1:50", "world record"),
        ("--goal=3:75", "not a goal time"),
        ("--goal=3:30,3:20", "fastest first"),
        ("--temp-c=77", "Fahrenheit"),
        ("--date=2020-01-01", "has passed"),
        ('<gpx version="1.1"></gpx>', "no track"),
        ('<!DOCTYPE gpx [<!ENTITY a "b">]><gpx/>', "entities"),
        ("<gpx", "not readable"),
        (gpx(10), "Check both"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_input_is_named(offline, saved, option, said):
    result = card(offline, "--distance=marathon", option if option.startswith("--") else f"--gpx={saved(option)}")
    assert (result.code, said in result.text) == (2, True)


def test_an_ultra_gets_arrivals_cut_offs_and_darkness(offline, saved):
    stations = saved("Name;km;Cut-off;Stop\nHut;30,5;12:00;10\nPass;70;23h\nFinish;100;09:00\n", "aid.csv")
    options = [
        "--gpx",
        saved(gpx(100, lambda n: 1000 + 6 * abs(n % 200 - 100))),
        "--stations",
        stations,
        "--start=05:00",
    ]
    hut, saddle, finish = card(offline, "--distance=100k", "--goal=22:00", "--date=2100-07-10", *options).json[
        "stations"
    ]
    assert (hut["margin_s"], saddle["margin_s"], finish["margin_s"]) == (
        7 * 3600 - hut["at_s"],
        23 * 3600 - saddle["at_s"],
        6 * 3600,
    )
    assert finish["dark"]


@needs_real_data
def test_real_courses(offline):
    def on(name, distance="marathon", goal="3:30"):
        return card(offline, f"--distance={distance}", f"--goal={goal}", "--gpx", COURSES / f"{name}.gpx").json

    tokyo, band = on("tokyo_marathon"), [mark["at_s"] for mark in on("boston_marathon")["pace_band"]]
    assert max(on("berlin_marathon")["course"]["climb_m"], tokyo["course"]["climb_m"]) < 150
    assert 12_600 <= tokyo["finish_s"] < 1.015 * 12_600
    slowest = sorted(range(2, 43), key=lambda km: band[km - 2] - band[km - 1])[:3]
    assert set(slowest) <= {7, *range(26, 35)}  # the Newton hills
    assert 9000 <= on("utmb", "171k", "40:00")["course"]["climb_m"] <= 11_000
    assert len(on("okumusashi_105k", "105k", "24:00")["stations"]) == 9


def test_a_marathon_card_prints_on_one_page(offline, saved, browser, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    options = [
        "--gpx",
        saved(gpx(42.2)),
        "--start=9:15",
        "--temp-c=33",
        "--first-race",
        "--style=negative",
        f"--fuel={markup} 90 g/h",
    ]
    card(offline, "--distance=marathon", "--goal=5:30", *options, "--html", tmp_path / "card.html")
    for pages in printed(browser, tmp_path / "card.html"):
        [text] = pages
        assert markup in text and "42.2 6:01:40" in text  # the band's last mark


@pytest.fixture
def racer(world):
    world.run_weeks()
    world.account.upload(at(MONDAY - 20 * DAY, "17:00"), 10, 47, race=True)
    world.account.upload(at(MONDAY - 12 * DAY, "17:00"), 18)
    world.account.plan(MONDAY + 13 * DAY, "Harbour Half, goal 1:45", description="Start 9:15", category="RACE_A")
    world.sandbox.weather.today_s = world.now.timestamp()
    world.sync()
    return world


def test_the_note_goes_from_readiness_to_card_to_result(racer, cli, caplog):
    assert "It rests on your 10 km in 47:00 (27 Jan) and 44 km a week." in racer.note("race")["description"]
    racer.wait(days=3)
    with caplog.at_level(logging.INFO, "stridewatch"):
        racer.sync()
        racer.sync()
    assert caplog.text.count('"goal_s": 6300') == 1
    assert racer.note("race")["name"] == "Race card: 1:45:00"
    for words in ("start 09:15", "To 5 km: 5:03/km, 25:14", "No forecast"):
        assert words in racer.note("race")["description"]
    racer.wait(days=10, hours=5)
    racer.account.upload_laps(
        at(MONDAY + 13 * DAY, "09:15"), [(1.01, 285 / 1.01, 165)] * 10 + [(1.01, 3390 / 11.11, 170)] * 11
    )
    racer.sync()
    assert "1:02 inside your goal of 1:45:00" in racer.note("race")["description"]
    assert "Against the card: 5 km 1:36 ahead" in racer.note("race")["description"]
    assert "inside your goal" in cli("memory", "search", "result").text
    assert done(racer.sync()) == []


def test_the_forecast_is_cached_steadied_credited_and_never_needed(racer, cli):
    assert cli.now("race", "set", "--place=38.7,-9.1", "--goal=1:50").code == 0
    racer.wait(days=4)
    racer.sandbox.weather.today_s, hourly = racer.now.timestamp(), racer.sandbox.weather.hourly
    hourly["temperature_2m"] = 28.4
    racer.sync()
    assert racer.note("race")["name"] == "Race card: 1:55:01"
    assert "Open-Meteo.com" in racer.note("race")["description"]
    racer.sync()
    assert racer.sandbox.count("weather") == 0
    for change in (
        lambda: hourly.update(temperature_2m=26.6),
        lambda: racer.sandbox.fail("weather", faults.status(503)),
    ):
        change()
        racer.wait(hours=4)
        result = racer.sync()
        assert (result["status"], done(result), bool(racer.sandbox.count("weather"))) == ("ok", [], True)


def test_health_overrides_the_goal(racer, cli):
    cli.now("tell", "limping")
    result = cli.now("race", "card", "--json").json
    assert ("injury" in result["flags"], result["finish_s"], result["goals_s"]) == (True, None, {})


def test_a_hot_long_run_is_mentioned_once_a_place_is_given(world, cli):
    world.run_weeks()
    world.account.plan(MONDAY + 2 * DAY, "Long run", 12)
    world.sandbox.weather.today_s, world.sandbox.weather.hourly["temperature_2m"] = world.now.timestamp(), 30
    world.sync()
    assert world.sandbox.count("weather") == 0
    world.configure(athlete={"place": "38.7,-9.1"})
    world.sync()
    cli.connect(world)
    assert "Long run on Wed: up to 30 °C" in world.note("week")["description"]
    assert "30 °C" in cli.now("today").text


def test_heat_costs_more_by_degrees_and_more_in_humid_air(offline):
    finishes_s = [
        card(offline, "--distance=marathon", "--goal=3:00", f"--temp-c={c}").json["finish_s"] for c in (15, 20, 24, 26)
    ]
    assert finishes_s == [10_800, 11_011, 11_180, 11_282]
    dry, humid = (weather_loss_s(Conditions(22, wbgt_c=wbgt_c), 10_800, 42_195) for wbgt_c in (19, 26))
    assert dry < weather_loss_s(Conditions(22), 10_800, 42_195) < humid


def test_a_road_race_gets_its_cut_off_margins_and_a_warning(offline, saved):
    stations = saved("name,km,cutoff\nBridge,21.1,3h\nPark,30,3h50\n", "aid.csv")
    wish = ("--distance=marathon", "--stations", stations)
    slow, fast = (card(offline, *wish, f"--goal={goal}").json for goal in ("5:45", "4:00"))
    assert [station["margin_s"] > 0 for station in slow["stations"][:2]] == [True, False]
    assert ("over_a_cutoff" in slow["flags"], "over_a_cutoff" in fast["flags"]) == (True, False)
    assert "OVER" in offline("race", "card", *wish, "--goal=5:45").text


def test_a_short_race_is_paced_by_its_grades(offline, saved):
    up_then_level = saved(gpx(10, lambda n: 100 + 5 * min(n, 50)))
    band = card(offline, "--distance=10k", "--goal=50:00", "--gpx", up_then_level).json["pace_band"]
    assert band[4]["at_s"] == pytest.approx(3000 * 1.18 / 2.18, rel=0.01)


def test_the_organisers_climb_outranks_the_files(offline, saved):
    assert card(offline, "--gpx", saved(gpx(10)), "--climb-m=120").json["course"]["climb_m"] == 120


ULTRA_STATIONS = "name,km,cutoff,crew\nHut,20,,\nVillage,45,14:07,yes\nPass,70,,no\nLake,85,,Car park B\n"


@pytest.fixture
def ultra(saved):
    course, stations = saved(over_a_mountain(100, 3000)), saved(ULTRA_STATIONS, "aid.csv")
    wish = ["--distance=100k", "--goal=20:00", "--start=05:00", "--date=2100-09-10", "--fuel=gel 30 g, 60 g/h"]
    return [*wish, "--gpx", course, "--stations", stations]


def test_the_crew_hands_over_what_lasts_until_they_next_meet(offline, ultra):
    plan = card(offline, *ultra).json
    things = {one["at_m"]: one["things"] for one in plan["hand_overs"]}
    assert list(things) == [0, 45_000, 85_000]
    assert sum(int(some[0].split()[0]) for some in things.values()) == len(plan["fuel"]) == 39
    assert "headlamp and spare battery" in things[0]
    assert "headlamp, with a fresh battery" in things[45_000]
    sheet = offline("race", "card", "--crew", *ultra).text
    assert "14:07" in sheet and "Europe/Zurich" in sheet and "The sun is down until 07:" in sheet


@pytest.mark.parametrize("which", [[], ["--crew"], ["--units=mi"], ["--crew", "--units=mi"]], ids=str)
def test_an_ultras_card_and_crew_sheet_print_whole(offline, ultra, browser, tmp_path, which):
    offline("race", "card", *ultra, *which, "--html", tmp_path / "page.html")
    for pages in printed(browser, tmp_path / "page.html"):
        assert len(pages) <= 2 and "Finish" in pages[0]


def test_a_clock_change_in_the_night_moves_neither_a_cut_off_nor_an_arrival(offline, saved):
    stations = saved("name,km,cutoff\nFinish,100,09:00\n", "aid.csv")
    wish = [
        "--distance=100k",
        "--goal=12:00",
        "--start=20:00",
        "--date=2100-10-30",
        "--place=46,7",
        "--stations",
        stations,
    ]
    assert card(offline, *wish).json["stations"][-1]["margin_s"] == 2 * 3600
    sheet = offline("race", "card", "--crew", *wish).text
    assert "Sun 07:00" in sheet and "Sun 09:00 (2 h inside" in sheet


def test_a_hill_is_named_where_it_comes_with_its_pace(offline, saved):
    one_hill = saved(gpx(21.1, lambda n: 100 + 4 * min(max(n - 120, 0), 10)))
    [hill] = card(offline, "--distance=half", "--goal=1:45", "--gpx", one_hill).json["hills"]
    assert (hill["from_m"], hill["to_m"]) == pytest.approx((12_000, 13_000), abs=120)
    assert hill["s_per_km"] == pytest.approx(299 * 1.144, rel=0.02)


@needs_real_data
def test_the_newton_hills_are_named_and_flat_courses_have_none(offline):
    def climbs_km(name):
        plan = card(offline, "--distance=marathon", "--goal=3:30", "--gpx", COURSES / f"{name}_marathon.gpx").json
        return [hill["to_m"] // 1000 for hill in plan["hills"] if hill["rise_m"] > 0]

    assert [climbs_km(name) for name in ("boston", "tokyo", "berlin")] == [[26, 28, 31, 33], [], []]


def test_of_a_file_with_a_track_for_each_race_the_right_one_is_taken(offline, saved):
    long, short = (gpx(km).partition("<trk>")[2].removesuffix("</gpx>") for km in (42.2, 21.1))
    course = card(offline, "--distance=half", "--gpx", saved(f"<gpx><trk>{long}<trk>{short}</gpx>")).json["course"]
    assert "Of its 2 tracks, the one of 21.1 km was taken." in course["remarks"]


def test_the_weather_at_the_top_is_told_on_the_races_own_clock(world, cli, saved):
    world.configure(athlete={"timezone": "America/New_York"})
    world.run_weeks()
    day = MONDAY + 5 * DAY
    world.account.plan(day, "Skyrace 30 km, goal 6:00", description="Start 8:00", category="RACE_A")
    world.sync()
    cli.connect(world)
    assert cli.now("race", "set", "--gpx", saved(over_a_mountain(30))).code == 0
    weather, noon_s = (
        world.sandbox.weather,
        datetime(day.year, day.month, day.day, 12, tzinfo=ZoneInfo("CET")).timestamp(),
    )
    weather.today_s = world.now.timestamp()
    weather.above_m = {2400: {"wind_gusts_10m": 60, "wind_speed_10m": 35}}
    world.sync()
    plan = cli.now("race", "card", "--json").json
    assert [hazard["code"] for hazard in plan["hazards"]] == ["gusts", "cold"]
    assert all("the top at 15 km" in hazard["message"] for hazard in plan["hazards"])
    assert "warm layers for the top" in plan["hand_overs"][0]["things"]
    assert "dangerous_weather" not in plan["flags"]

    weather.storm_s = (noon_s, noon_s + 7200)
    world.wait(hours=4)
    world.sync()
    assert "from Sat 12:00" in world.note("race")["description"]
    assert "dangerous_weather" in cli.now("race", "card", "--json").json["flags"]
    weather.storm_s = (noon_s + 3600, noon_s + 7200)
    world.wait(hours=4)
    assert done(world.sync()) == []


def test_a_race_that_was_left_early_beats_no_goal(racer):
    racer.wait(days=13, hours=5)
    racer.account.upload(at(MONDAY + 13 * DAY, "09:15"), 19.5, 95)
    racer.sync()
    note = racer.note("race")
    assert (note["name"], "inside" in note["description"]) == ("Race: 19.5 km recorded", False)


@pytest.mark.parametrize(
    ("rows", "hours"),
    [
        ("A,31,6:00\nB,80,19:15\nC,125,32:30", [6, 19.25, 32.5]),
        ("A,31,22h00\nB,80,13h15\nC,125,02h30", [4, 19.25, 32.5]),
        ("A,31,6h\nB,80,19h15\nC,125,02:30", [6, 19.25, 32.5]),
        ("C,125,02:30", [32.5]),
    ],
)
def test_a_column_of_cut_offs_is_read_one_way(offline, saved, rows, hours):
    wish = (
        "--distance=170k",
        "--goal=44:00",
        "--start=18:00",
        "--stations",
        saved(f"name,km,cutoff\n{rows}", "aid.csv"),
    )
    assert [(one["at_s"] + one["margin_s"]) / 3600 for one in card(offline, *wish).json["stations"][:-1]] == hours


def test_cut_offs_that_run_backwards_are_refused(offline, saved):
    stations = saved("name,km,cutoff\nA,31,26h\nB,80,19h", "aid.csv")
    assert "before the cut-off above it" in card(offline, "--distance=170k", "--stations", stations).text


def test_no_goal_lies_beyond_the_time_limit_or_hopes_for_more_in_extreme_heat(offline, saved):
    wish = ("--distance=170k", "--stations", saved("name,km,cutoff\nFinish,170,46h30", "aid.csv"))
    assert card(offline, *wish, "--goal=45:30").json["goals_s"]["C"] == 46.5 * 3600
    hot = card(offline, *wish, "--goal=30:00", "--temp-c=38").json
    assert list(hot["goals_s"]) == ["B", "C"] and hot["weather_s"] > 3 * 3600


def test_the_crew_has_its_sheet_while_the_race_goes_on(world, cli):
    world.run_weeks()
    world.account.plan(MONDAY + DAY, "Ultra 170 km, goal 40:00", category="RACE_A")
    world.sync()
    world.wait(days=2)
    assert "plans to finish in" in cli.now("race", "card", "--crew").text
    world.wait(days=3)
    assert cli.now("race", "card", "--crew").code == 2
