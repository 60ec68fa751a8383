import os
import pty
import subprocess

import pytest
from pypdf import PdfReader

from stridewatch.domain.core.days import DAY
from stridewatch.providers.sandbox import faults
from tests.beginners import CYCLIST, ROUTES, SWIMMER, options
from tests.printing import printed
from tests.terminal import PROGRAM
from tests.world import MONDAY, NEXT_WEEK, at


def begin(world, cli, name, answers, routes=()):
    started = cli.now("programme", "start", name, *options(answers, routes))
    assert started.code == 0, started.text
    world.sync()
    return started


def text_of(world):
    return world.note("programme")["description"].partition("\n\nReply below")[0]


def go(world, days, reply, sport=None):
    """A session after that many days, and the title that the note then has."""
    world.wait(days=days)
    if sport:
        world.account.upload(at(world.now.date()), 0.4 if sport == "Swim" else 7, 30, type=sport)
        world.sync()
    world.note("programme")["description"] += f"\n{reply}"
    assert world.sync()["status"] == "ok"
    assert world.sync()["actions"] == []
    assert [line for line in text_of(world).splitlines() if line.startswith("Next:")] == text_of(world).splitlines()[
        -1:
    ]
    [note] = world.account.notes
    return note["name"]


@pytest.mark.parametrize(("sport", "step"), [("Swim", "step 2"), (None, "step 1")])
def test_an_outage_is_time_away_only_for_someone_who_records_nothing(world, cli, sport, step):
    begin(world, cli, "swim", SWIMMER)
    go(world, 1, "done 4", sport)
    world.sandbox.fail("activities", faults.status(500))
    world.wait(days=21)
    world.sync()
    assert step in world.note("programme")["name"]
    assert ("two weeks or more" in cli.now("programme", "status").text) == (sport is None)


def test_the_sample_swimmer_reaches_deep_water(world, cli):
    assert "instructor" in begin(world, cli, "swim", SWIMMER).text
    assert go(world, 1, "done 4", "Swim") == "Swim, step 2: breathing"
    assert go(world, 3, "not yet", "Swim") == go(world, 4, "done 3") == "Swim, step 2: breathing"
    assert go(world, 3, "done 4", "Swim") == "Swim, step 3: floating with support"
    assert go(world, 4, "panicked a bit", "Swim") == "Swim, step 2: breathing"
    assert "That was a fright" in text_of(world)
    assert [go(world, 3, "done 4")[:12] for _ in range(4)] == [f"Swim, step {step}" for step in "2334"]
    world.wait(days=21)
    world.sync()
    assert "step 3" in world.note("programme")["name"] and "two weeks or more" in text_of(world)

    titles = []
    for _ in range(22):
        assert "lifeguard is on duty" in text_of(world)
        titles.append(go(world, 3, "done 4"))
    steps = [title.split()[2].strip(":") for title in titles[1:-1:2]]
    assert (steps, titles[-1]) == ([*"456789", "D1", "D2", "D3", "D4"], "Swim: you made it")
    status = cli.now("programme", "status", "--json").json
    assert (status["goal_reached"], len(status["log"])) == (True, 32)


def test_the_sample_cyclist_reaches_three_days_a_week(world, cli):
    world.wait(days=5)
    guide = begin(world, cli, "bike-commute", CYCLIST, ROUTES).text
    assert all(words in guide for words in ("about 30 minutes", "set off at 07:45", "Canal is the one", "a service"))
    assert go(world, 0, "done") == "Bike, step 1: handling the bike"
    assert go(world, 0, "done", "Ride") == "Bike, step 2: a trial of the route"
    assert go(world, 1, "done 4", "Ride") == go(world, 2, "done 2", "Ride") == "Bike, step 3: half a commute"
    assert go(world, 2, "done 4", "Ride") == "Bike, step 4: a whole commute"
    assert go(world, 1, "near miss at the bridge", "Ride") == "Bike, step 3: half a commute"
    assert "score that route again" in text_of(world)
    assert [go(world, days, "done 4", "Ride")[:12] for days in (3, 2)] == ["Bike, step 4", "Bike, step 5"]
    assert go(world, 21, "done 4", "Ride") == "Bike, step 5: two commutes"
    assert [go(world, days, "done 4", "Ride")[:12] for days in (5, 1, 1)] == [f"Bike, step {step}" for step in "556"]
    titles = [go(world, days, "done 5", "Ride") for days in (5, 2, 2, 3, 2, 2)]
    assert titles == ["Bike, step 6: your own rhythm"] * 5 + ["Bike: you made it"]


def test_a_recording_is_logged_but_only_the_person_can_say_how_it_went(world, cli):
    begin(world, cli, "run-walk", {"symptoms": "no", "can_walk": "yes"})
    for day in (0, 2, 4, 6):
        world.account.upload(at(MONDAY + day * DAY), 3)
    world.wait(days=7)
    world.sync()
    assert [note["name"] for note in world.account.notes] == ["Run-walk, step 2: one minute at a time"]
    assert text_of(world).endswith("Next: Say how the session of Sun 22 Feb went, as in: done 4")
    assert "say how it felt" in cli.now("programme", "log", "--done").text
    log = cli.now("programme", "log", "--feeling", 4, "--json").json["log"]
    assert [turn["attempt"]["met"] for turn in log] == [None, None, None, True]


@pytest.mark.parametrize(
    ("weather", "words"),
    [({}, "in the dark"), ({"precipitation": 1}, "Rain is likely"), ({"wind_gusts_10m": 52}, "leave the bike at home"),
     ({"temperature_2m": -1}, "may be ice"), ({"weather_code": 95}, "Thunder")],
)  # fmt: skip
def test_a_commute_takes_the_forecast_and_the_dark_into_account(world, cli, weather, words):
    world.configure(athlete={"place": "38.72,-9.14"})
    world.sandbox.weather.today_s = world.now.timestamp()
    begin(world, cli, "bike-commute", CYCLIST | {"bike_check": "passed", "go_home": "6:30pm"})
    go(world, 0, "done")
    world.sandbox.weather.hourly |= weather
    go(world, 1, "done")
    assert words in text_of(world) and "Open-Meteo" in text_of(world)


def test_pause_and_stop_clear_the_note_and_a_runner_keeps_theirs(world, cli):
    world.run_weeks()
    begin(world, cli, "swim", SWIMMER)
    cli.now("programme", "log", "--done", "--feeling", 4)
    cli.now("programme", "pause")
    assert (len(world.notes("week")), world.notes("programme")) == (1, [])
    assert cli.now("programme", "log", "--done").code == 2
    cli.now("programme", "resume")
    assert "1 of the 2" in text_of(world)
    cli.now("programme", "stop")
    assert (world.notes("programme"), cli.now("programme", "resume").code) == ([], 2)
    assert cli.now("programme", "start", "swim", *options(SWIMMER), "--json").json["log"] == []


def test_a_moved_note_is_left_alone_and_a_fresh_one_follows_the_next_report(world, cli):
    begin(world, cli, "swim", SWIMMER)
    moved = world.note("programme")
    moved["start_date_local"] = f"{NEXT_WEEK}T00:00:00"
    assert world.sync()["actions"] == []
    moved["description"] += "\ndone 4"
    before = dict(moved)
    world.sync()
    assert (len(world.notes("programme")), moved) == (2, before)


def test_a_symptom_in_a_report_is_heard_and_holds_the_programme(world, cli):
    begin(world, cli, "swim", SWIMMER)
    world.note("programme")["description"] += "\ndone 4, but had chest pain"
    world.sync()
    assert "urgent medical care" in text_of(world) and "The session" not in text_of(world)
    assert "You did it" not in text_of(world) and world.note("health")["name"] == "Health: stop, get urgent care"


def test_replies_can_pause_and_resume_and_a_new_outcome_is_a_new_session(world, cli):
    begin(world, cli, "swim", SWIMMER)
    assert go(world, 1, "Done!") == go(world, 2, "did it, felt ok") == "Swim, step 2: breathing"
    assert len(cli.now("programme", "status", "--json").json["log"]) == 2
    assert (go(world, 1, "Stop, thanks"), go(world, 1, "resume")) == ("Swim: paused", "Swim, step 2: breathing")


@pytest.mark.parametrize(
    "answers", [{"lifeguard": "no"}, {"can_stand": "no"}, {"condition": "y", "doctor_agrees": "n"}]
)
def test_behind_a_gate_there_is_no_session(world, cli, answers):
    assert "Your steps" not in begin(world, cli, "swim", SWIMMER | answers).text
    assert go(world, 1, "done 5") == "Swim: on hold" and "not logged" in text_of(world)
    opened = cli.now("programme", "start", "swim", *options(dict.fromkeys(answers, "yes")), "--json").json
    assert (opened["on_hold"], opened["log"]) == (False, [])


def test_all_that_is_wrong_comes_in_one_message(offline):
    answers = {name: text for name, text in CYCLIST.items() if name != "shower"}
    answers |= {"km": "far", "go_home": "5:30"}
    refused = offline("programme", "start", "bike-commute", *options(answers, ["Canal: km=7 lane=wide"]))
    named = (
        "--shower is missing",
        "--km cannot",
        "--go-home cannot",
        "speed is missing",
        "lane cannot",
        "two or three",
    )
    assert refused.code == 2 and all(words in refused.text for words in named)
    assert (
        "Look again at --face-in and --glide"
        in offline("programme", "start", "swim", "--face-in=not yet", "--glide=alone").text
    )
    assert "follow no programme" in offline("programme", "status").text


def test_at_a_terminal_it_asks_for_what_is_missing():
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"maybe\nY\nyes\nno\n")
    done = subprocess.run(
        [PROGRAM, "programme", "start", "run-walk"], stdin=terminal, capture_output=True, text=True, timeout=60
    )
    os.close(keyboard), os.close(terminal)
    assert "not understood" in done.stderr and "Has a doctor" in done.stderr
    assert done.stdout.strip().endswith("Next: Walk briskly for as much of 30 minutes as is comfortable.")


def test_the_guide_prints_and_fits_a_phone(offline, browser, tmp_path):
    answers = CYCLIST | {"side": "left", "bike": "<script>{km}"}
    offline("programme", "start", "bike-commute", *options(answers, ROUTES), "--html", tmp_path / "guide.html")
    page = browser.new_page(viewport={"width": 375, "height": 700})
    page.goto((tmp_path / "guide.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert "Turning right, across the traffic" in page.inner_text("body") and "{km}" in page.inner_text("body")
    page.pdf(path=tmp_path / "guide.pdf", prefer_css_page_size=True)
    assert len(PdfReader(tmp_path / "guide.pdf").pages) <= 4


def test_plan_build_offers_run_walk_to_someone_who_does_not_run(offline):
    build = ("plan", "build", "--race", "5k", "--weeks", 12, "--current-km")
    assert ["programme start run-walk" in offline(*build, km).text for km in (0, 20)] == [True, False]


@pytest.mark.parametrize("typed", [["--worry=Sweat, and theft"], ["--worry=sweat", "--worry=nothing", "--worry=theft"]])
def test_each_of_several_worries_is_answered(offline, typed):
    answers = {name: text for name, text in CYCLIST.items() if name != "worry"}
    guide = offline("programme", "start", "bike-commute", *options(answers), *typed).text
    assert [f"{worry} worries you" in guide for worry in ("Sweat", "Theft", "Traffic")] == [True, True, False]
    assert offline("programme", "status", "--json").json["answers"]["worry"] == "sweat,theft"
    assert offline("programme", "start", "bike-commute", "--worry=sweat,bears").code == 2


def test_the_guides_teach_hand_signals_and_front_crawl(offline):
    assert "left arm straight out" in offline("programme", "start", "bike-commute", *options(CYCLIST)).text
    stages = offline("programme", "start", "swim", *options(SWIMMER), "--json").json["stages"]
    assert [stage["id"] for stage in stages if "front crawl" in stage["name"]] == ["7", "8", "9"]


@pytest.mark.parametrize(
    ("name", "answers", "column"), [("swim", SWIMMER, "glide"), ("bike-commute", CYCLIST, "Weather")]
)
def test_a_progress_log_prints_on_one_page(offline, browser, tmp_path, name, answers, column):
    offline("programme", "start", name, *options(answers))
    offline("programme", "log", "--done", "--feeling=4", "--note=went well")
    offline("programme", "status", "--html", tmp_path / "log.html")
    for pages in printed(browser, tmp_path / "log.html"):
        [text] = pages
        assert column in text and "went well" in text
