"""The return after illness or injury."""

import pytest

from stridewatch.domain.core.days import DAY
from tests.worker.sync.test_health import usual_wellness
from tests.world import MONDAY, at, found, today


@pytest.fixture(autouse=True)
def usual_runs_of_ten_km(world):
    world.run_weeks(40, 40, 40, 40, 40, 40)
    world.sync()


def be_ill(world, cli, days, way="tell"):
    if way == "mark":
        for day in range(days):
            world.account.mark("SICK", MONDAY + day * DAY)
    elif way == "tell":
        cli.now("tell", "fever")
    else:
        world.account.wellness.append({"id": str(MONDAY), "comments": "woke with the flu, ugh"})
    world.sync()
    world.wait(days=days)
    if way == "own words":
        world.account.wellness.append({"id": str(world.now.date()), "comments": "the flu is gone"})
    elif way != "mark":
        cli.now("tell", "recovered")


@pytest.mark.parametrize("way", ["tell", "mark", "own words", "own words, then recovered"])
@pytest.mark.parametrize(("ill", "easy"), [(1, 2), (7, 7), (13, 10)])
def test_easy_days_are_as_many_as_the_ill_ones_within_limits(world, cli, way, ill, easy):
    be_ill(world, cli, ill, way)
    verdict, text = today(world, cli)
    assert (verdict, "keep it to about 5 km" in text) == ("ease", True)
    world.wait(days=easy - 1)
    assert "Run easy today" in today(world, cli)[1]
    world.wait(days=1)
    assert "first hard run" in today(world, cli)[1]
    world.wait(days=7)
    assert "illness" not in today(world, cli)[1]


def test_a_short_easy_run_is_kept_and_only_one_hard_run_is_lighter(world, cli):
    be_ill(world, cli, 2)
    assert today(world, cli, "Easy", 5)[0] == "keep"
    world.wait(days=2)
    world.account.plan(world.now.date(), "Tempo", 10)
    world.account.upload(at(world.now.date()), 10)
    world.wait(days=3)
    assert today(world, cli)[0] == "keep"


def test_the_option_makes_the_return_easy_and_clears_the_finding(world, cli):
    be_ill(world, cli, 7)
    runs = [
        world.account.plan(world.now.date() + day * DAY, title, km)
        for day, title, km in [(1, "Tempo", 10), (3, "Easy", 10), (6, "Long run", 16)]
    ]
    [finding] = found(world.sync(), "return_too_fast")
    assert "Tue 24 Feb and Sun 1 Mar" in finding["message"]
    assert "Keep every run short and easy" in world.notes("week")[-1]["description"].partition("Next:")[2]
    assert world.note("plan")["name"] == "Plan: too much, too soon after your break"
    [proposal] = cli("proposals", "--json").json
    world.note("plan")["description"] += f"\napply {proposal['id']}"
    assert found(world.sync(), "return_too_fast") == []
    assert [world.account.events[run["id"]]["distance"] for run in runs] == [6000, 8000, 10_000]


def test_a_sign_that_is_still_off_extends_it(world, cli):
    usual_wellness(world, *[{"hrv": 30}] * 3)
    world.account.mark("SICK", MONDAY - 4 * DAY)
    assert "signs are still off" in today(world, cli)[1]


@pytest.mark.parametrize(("report", "ending"), [("knee pain", "recovered"), ("so funny I nearly fainted", "fine")])
def test_a_niggle_or_a_misreading_needs_no_return(world, cli, report, ending):
    cli.now("tell", report)
    world.wait(days=1)
    cli.now("tell", ending)
    assert today(world, cli)[0] == "keep"


def test_a_recovery_that_is_reported_long_after_running_resumed_needs_none(world, cli):
    cli.now("tell", "fever")
    world.run_week(MONDAY + 14 * DAY)
    world.wait(days=21)
    cli.now("tell", "recovered")
    assert "illness" not in today(world, cli)[1]


def test_a_cold_that_has_just_lapsed_has_its_return_even_if_the_recovery_is_corrected(world, cli):
    cli.now("tell", "I have a cold and stayed in bed")
    world.wait(days=8)
    [recovery] = cli.now("tell", "recovered", "--json").json["recorded"]
    cli.now("memory", "correct", recovery["id"], "all better at last")
    assert "Run easy today" in today(world, cli)[1]


@pytest.mark.parametrize("words", ["fine", "feeling fine now, cold is gone"])
def test_a_fine_that_comes_days_later_is_a_recovery_and_no_misreading(world, cli, words):
    cli.now("tell", "woke up with a stinking cold, staying home")
    world.wait(days=4)
    cli.now("tell", words)
    verdict, text = today(world, cli)
    assert (verdict, "You are coming back" in text) == ("ease", True)


def test_a_complaint_that_lapsed_without_a_word_is_asked_after_before_a_hard_run(world, cli):
    cli.now("tell", "left calf is sore on the stairs")
    world.run_week(MONDAY)
    world.wait(days=8)
    assert "only if what you reported on 16 Feb has gone" in today(world, cli)[1]
    cli.now("tell", "recovered")
    assert "what you reported" not in today(world, cli)[1]


@pytest.mark.parametrize(("km", "verdict"), [(5, "ease"), (42.2, "skip")])
def test_a_long_race_in_the_easy_days_is_not_started(world, cli, km, verdict):
    world.account.plan(MONDAY + 3 * DAY, "Sample race", km, category="RACE_A")
    be_ill(world, cli, 3)
    world.sync()
    assert cli.now("today", "--json").json["verdict"] == verdict
    card = world.note("race")["description"]
    assert ("skip or postpone" in card, "hard" in card) == (True, False)


def test_a_pain_that_is_mentioned_for_over_a_week_is_sent_to_a_professional(world, cli):
    for day in range(0, 9, 2):
        world.account.upload(at(MONDAY + day * DAY), 8, description=f"calf still sore, day {day}")
        world.sync()
        assert ("physiotherapist" in world.note("health")["description"]) is (day > 7)
        world.wait(days=2)
    assert cli.now("today").text.count("calf pain") == 1


def test_a_second_return_in_one_block_gets_its_note_too(world):
    for week in (0, 3):
        world.account.mark("SICK", world.now.date() - 3 * DAY, world.now.date() - DAY)
        world.account.plan(world.now.date() + DAY, "Tempo", 10)
        world.sync()
        assert world.notes(f"plan:{MONDAY + 7 * week * DAY}")
        world.wait(weeks=3)
