from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from stridewatch.domain.core.days import DAY
from tests.courses import gpx, over_a_mountain, waypoint
from tests.printing import printed
from tests.real_data import ROOT, needs_real_data
from tests.samples.files import read_vectors
from tests.world import MONDAY, done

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


def test_a_party_that_turns_round_in_time_is_home_before_anyone_calls(offline):
    there_and_back = f"{LEGS}Up,9,0,0,path,no\nBack,9,0,0,path,no\n"
    wish = ("hike", "-", "--start=07:00", "--sunset=21:00", "--pace-kmh=4.5", "--break-min=0", "--json")
    totals = offline(*wish, stdin=there_and_back).json["totals"]
    assert (totals["finish"], totals["turnaround"], totals["call_out"]) == ("11:00", "10:00", "13:00")


@needs_real_data
def test_from_shasta_a_party_that_turns_round_is_down_before_anyone_calls(offline):
    plan = offline(
        "hike", ROOT / "data/courses/shasta_clear_creek_hike.gpx", "--start=07:00", "--date=2100-07-10", "--json"
    )
    totals, longest_min = plan.json["totals"], max(way["minutes"] for way in plan.json["ways_out"])
    turnaround, call_out = (datetime.strptime(totals[name], "%H:%M") for name in ("turnaround", "call_out"))
    assert (call_out - turnaround).seconds / 60 >= longest_min + 55
    assert "high_altitude" in [finding["code"] for finding in plan.json["findings"]]


def test_each_leg_has_its_quickest_way_out(offline):
    rows = "A,5,0,0,,,\nB,10,0,0,,,\nPass,5,0,0,,yes,bus at :15\nD,2.5,0,0,,,no\nE,10,0,0,,,-\nF,5,0,0,,,\n"
    wish, table = ("hike", "-", "--start=6:00", "--break-min=0"), LEGS.replace("\n", ",Bail-out\n") + rows
    ways = [(way["to"], way["back"], way["minutes"]) for way in offline(*wish, "--json", stdin=table).json["ways_out"]]
    assert ways == [
        ("the start", True, 60),
        ("Pass", False, 60),
        ("Pass", False, 0),
        ("Pass", True, 30),
        ("the finish", False, 60),
    ]
    text = offline(*wish, stdin=table).text
    assert "2.5 L from the start and 2.2 L from Pass" in text and "here: bus at :15" in text


def test_water_and_exits_come_from_waypoints_that_say_so_or_from_options(offline, saved):
    names = {2: "Waterfall", 4: "Spring (dry)", 6: "Spring", 8: "No water", 10: "Bus stop"}
    route = saved(gpx(16, lambda n: 500, "".join(waypoint(km, name) for km, name in names.items())))
    plan = offline("hike", route, "--start=8:00", "--water-at=12", "--json").json
    assert plan["stretches_l"] == [1.2, 1.2, 1.0]
    assert {way["to"] for way in plan["ways_out"]} == {"the start", "Bus stop", "the finish"}
    assert "is not on the route" in offline("hike", route, "--start=8:00", "--exit-at=40").text


def test_the_plan_prints_whole_with_a_page_of_its_own_for_home(offline, saved, browser, tmp_path):
    route = saved(over_a_mountain(16, 2200, waypoint(3, "Spring") + waypoint(11, "Cable car, upper station")))
    totals = offline("hike", route, "--start=7:00", "--json", "--html", tmp_path / "hike.html").json["totals"]
    for carried, for_home in printed(browser, tmp_path / "hike.html"):
        assert totals["turnaround"] in carried and "headlamp" in carried
        assert (
            for_home.startswith("To leave at home") and totals["call_out"] in for_home and "46.0000, 7.0000" in for_home
        )


@pytest.mark.parametrize(
    ("told", "code", "severity"), [("my calf is a bit sore", 0, "warn"), ("I have a fever", 1, "high")]
)
def test_an_open_health_concern_is_heeded(world, cli, told, code, severity):
    world.run_weeks()
    world.sync()
    wish = ("hike", "-", "--start=8:00", "--json")
    assert cli.now(*wish, stdin=LEGS + "A,5,0,0,,").json["findings"] == []
    cli.now("tell", told)
    result = cli.now(*wish, stdin=LEGS + "A,5,0,0,,")
    [finding] = result.json["findings"]
    assert (result.code, finding["code"], finding["severity"]) == (code, "health_open", severity)


def test_the_weather_at_the_top_changes_the_advice_with_or_without_an_account(world, cli, saved):
    day, weather = MONDAY + 2 * DAY, world.sandbox.weather
    weather.today_s, weather.above_m = world.now.timestamp(), {2400: {"wind_gusts_10m": 90}}
    storm_s = datetime(day.year, day.month, day.day, 13, tzinfo=ZoneInfo("CET")).timestamp()
    weather.storm_s = (storm_s, storm_s + 3600)
    wish = ("hike", saved(over_a_mountain(12)), "--start=8:00", "--date", day, "--json")
    assert (cli.now(*wish, "--no-forecast").code, world.sandbox.count("weather")) == (0, 0)
    result = cli.now(*wish, "--forecast")
    said = {finding["code"]: finding["message"] for finding in result.json["findings"]}
    assert result.code == 1 and "from Wed 13:00" in said["thunder"]
    assert "at the top at 6 km" in said["gale"] and "at the top at 6 km" in said["cold"]

    world.account.plan(day, "Ridge", type="Hike")
    world.sync()
    assert cli.now(*wish, "--save").json["findings"] == result.json["findings"]
    world.sync()
    assert world.note("race")["name"] == "Hike: dangerous weather"
    assert result.json["totals"]["turnaround"] <= "12:00" and "change the start" in world.note("race")["description"]
    cli.now("tell", "I have a fever")
    world.sync()
    assert world.note("race")["name"] == "Hike: do not go"


@pytest.mark.parametrize(("storm_after_h", "turnaround"), [(0, "21:00"), (2, "23:00")])
def test_thunder_after_midnight_turns_a_night_hike_round_on_that_night(world, cli, storm_after_h, turnaround):
    day, weather = MONDAY + 2 * DAY, world.sandbox.weather
    storm_s = datetime(day.year, day.month, day.day, 22, tzinfo=ZoneInfo("CET")).timestamp() + 3600 * storm_after_h
    weather.today_s, weather.storm_s = world.now.timestamp(), (storm_s, storm_s + 3600)
    wish = ("hike", "-", "--start=22:00", "--sunset=02:59", "--date", day, "--place=46.5,8.0", "--forecast", "--json")
    assert cli.now(*wish, stdin=LEGS + "Out and back,16,0,0,,").json["totals"]["turnaround"] == turnaround


def test_safety_does_not_rest_on_a_fast_descent(offline):
    table = LEGS + "Summit,8.2,1330,0,,\nDown,8.2,0,1330,,\n"
    plan = offline("hike", "-", "--start=08:00", "--sunset=18:00", "--json", stdin=table).json
    assert [leg["end"] for leg in plan["legs"]] == ["12:30", "13:33"]
    assert plan["ways_out"][0]["minutes"] == 167 and "finish nearer 15:16" in plan["remarks"][0]
    assert (plan["totals"]["turnaround"], plan["totals"]["call_out"]) == ("13:00", "16:46")


def test_a_table_of_legs_gets_the_weather_up_high_or_says_that_it_lacks_it(world, cli):
    weather = world.sandbox.weather
    weather.today_s, weather.above_m = (
        world.now.timestamp(),
        {900: {"wind_gusts_10m": 60, "precipitation": 1, "temperature_2m": -2}},
    )
    wish, table = ("hike", "-", "--start=8:00", "--forecast"), LEGS + "Ridge,3,700,0,scramble,\nDown,5,0,700,,\n"
    assert "read a mountain forecast" in cli.now(*wish, "--place=53.08,-4.02", stdin=table).text
    found = cli.now(*wish, "--place=53.08,-4.02,360m", "--json", stdin=table).json
    assert [one["code"] for one in found["findings"] if one["severity"] == "high"] == ["gusts", "snow"]
    assert any("avalanche report" in remark for remark in found["remarks"])
