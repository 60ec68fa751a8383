import io
import logging
from collections import Counter

import pytest
from pypdf import PdfReader

from stridewatch.domain.core.days import DAY
from stridewatch.domain.outdoors.weather import Conditions
from stridewatch.domain.race.strategy import weather_loss_s
from stridewatch.providers.sandbox import faults
from tests.real_data import ROOT, needs_real_data
from tests.samples.files import read_vectors
from tests.world import MONDAY, at, done

COURSES = ROOT / "data/courses"


def gpx(km, height=lambda n: 100 + n % 50, waypoints=""):
    points = "".join(
        f'<trkpt lat="{46 + n / 1112}" lon="7"><ele>{height(n)}</ele></trkpt>' for n in range(round(10 * km) + 1)
    )
    return f'<?xml version="1.0"?><gpx version="1.1">{waypoints}<trk><trkseg>{points}</trkseg></trk></gpx>'


@pytest.fixture
def saved(tmp_path):
    def save(text, name="course.gpx"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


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
    page = browser.new_page()
    page.goto((tmp_path / "card.html").as_uri())
    assert (markup in page.inner_text("body"), page.locator("svg").count()) == (True, 1)
    assert len(PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages) == 1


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
    racer.account.upload(at(MONDAY + 13 * DAY, "09:15"), 21.2, 104)
    racer.sync()
    assert "1:00 inside your goal of 1:45:00" in racer.note("race")["description"]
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


LEGS = "leg,distance_km,ascent_m,descent_m,terrain,water_at_end\n"


@pytest.mark.parametrize("case", read_vectors("hikes.jsonl"), ids=lambda case: case["name"])
def test_reference_hikes(offline, case):
    def minutes(clock):
        return 60 * int(clock[:2]) + int(clock[3:5]) + 1440 * int(clock[7:-2] or 0)

    options = [f"--{name.replace('_', '-')}={value}" for name, value in case["options"].items() if value is not None]
    result = offline("hike", "-", "--json", *options, stdin=case["csv"])
    assert result.code == case["exit"]
    assert Counter((f["code"], f["severity"]) for f in result.json["findings"]) == Counter(
        tuple(f.values()) for f in case["findings"]
    )
    assert result.json["stretches_l"] == pytest.approx(case["stretches_l"], abs=0.06)
    for ours, theirs in [(result.json["totals"], case["totals"]), *zip(result.json["legs"], case["legs"], strict=True)]:
        for name, value in theirs.items():
            if isinstance(value, str):
                assert abs(minutes(ours[name]) - minutes(value)) % 1440 <= 1
            else:
                assert ours[name] == pytest.approx(
                    value, abs=0.06 if name.endswith(("_l", "km")) else 10 if "kcal" in name else 1
                )


def test_a_table_of_legs_as_people_write_it(offline):
    clean = offline(
        "hike", "-", "--start=8:00", "--json", stdin=LEGS + "Up,4.5,1200,0,rough,yes\nLeg 2,3,0,300,path,no\n"
    ).json
    messy = "Our day\n\nLEG;Terrain;Distance (km);Ascent_m;Descent_m;Water at end\r\nUp;Rough;4,5 km;1,200;;Y\r\n;;3;0;-300 m;\r\nTotal;;7,5;1200;300;\r\n"
    assert offline("hike", "-", "--start=8:00", "--json", stdin=messy.encode("utf-16")).json == clean
    assert (clean["totals"]["moving_min"], clean["totals"]["latest_start"]) == (244, None)


@pytest.mark.parametrize(
    "row", ["a,4200,0,0,,", "a,0,100,0,,", "a,4,0,0,lava,", "a,4,0,0,,maybe", "a,4,1,200,0,path,no", "a,nan,0,0,,", ""]
)
def test_a_bad_leg_exits_2(offline, row):
    assert offline("hike", "-", "--start=8:00", stdin=LEGS + row).code == 2


def test_a_route_gives_its_own_sunset_and_a_note_on_its_day(world, cli, saved):
    day = MONDAY + 5 * DAY
    world.account.plan(day, "Ridge", type="Hike")
    world.sync()
    route = saved(gpx(20, lambda n: 2000 - 10 * abs(n - 100)))
    result = cli("hike", route, "--start=13:00", "--date", day, "--save", "--json")
    assert (result.code, result.json["totals"]["sunset"][:4]) == (1, "18:0")
    assert result.json["totals"]["ascent_m"] == pytest.approx(1000, abs=30)
    world.sync()
    assert "after sunset" in world.note("race")["description"]
    assert done(world.sync()) == []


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


def test_a_party_that_turns_round_in_time_is_home_before_anyone_calls(offline):
    there_and_back = f"{LEGS}Up,9,0,0,path,no\nBack,9,0,0,path,no\n"
    wish = ("hike", "-", "--start=07:00", "--sunset=21:00", "--pace-kmh=4.5", "--break-min=0", "--json")
    totals = offline(*wish, stdin=there_and_back).json["totals"]
    assert (totals["finish"], totals["turnaround"], totals["call_out"]) == ("11:00", "10:00", "13:00")
