"""A serious health note outlives its store."""

import shutil
from copy import deepcopy

import pytest

from stridewatch.providers.sandbox import faults
from tests.world import MONDAY, level


@pytest.fixture(autouse=True)
def a_plan(world):
    world.run_weeks()
    world.plan_week(MONDAY)
    world.sync()


def copy_the_store(world, source, target):
    world.restart()
    shutil.copytree(source, target, dirs_exist_ok=True)


@pytest.fixture
def lost_after_chest_pain(world, cli):
    cli.now("tell", "chest pain")
    world.sync()
    world.wipe_store()
    assert level(world) == "emergency"


@pytest.mark.parametrize("setting", ["details", "advice", "off"])
@pytest.mark.parametrize(("words", "expected"), [("chest pain", "emergency"), ("fever", "serious"), ("limping", "serious")])  # fmt: skip
def test_it_stays_as_it_is_and_holds_its_level(world, cli, words, expected, setting):
    cli.now("tell", words)
    advice = world.sync()["health"]["advice"]
    note = deepcopy(world.note("health"))
    world.wipe_store()
    world.configure(health_notes=setting)
    for weeks in (0, 1, 9):
        world.wait(weeks=weeks)
        health = world.sync()["health"]
        assert (health["level"], health["advice"], world.notes("health")) == (expected, advice, [note])
        assert cli.now("today", "--json").json["health"]["level"] == expected


@pytest.mark.parametrize(("words", "expected"), [("chest pain", "emergency"), ("limping", "serious")])
def test_a_backup_from_when_it_was_mild_does_not_soften_it(world, cli, tmp_path, words, expected):
    cli.now("tell", "knee pain")
    world.sync()
    copy_the_store(world, world.home, tmp_path / "backup")
    world.wait(days=1)
    cli.now("tell", words)
    world.sync()
    notes = deepcopy(world.notes("health"))
    copy_the_store(world, tmp_path / "backup", world.home)
    assert ([level(world), level(world)], world.notes("health")) == ([expected] * 2, notes)


@pytest.mark.parametrize("ending", ["reply", "tell", "delete"])
def test_it_ends_with_a_recovery_or_its_deletion(world, cli, lost_after_chest_pain, ending):
    if ending == "reply":
        world.note("health")["description"] += "\nrecovered"
    elif ending == "tell":
        cli.now("tell", "recovered")
    else:
        world.delete(world.note("health"))
    assert [level(world), level(world)] == ["unknown"] * 2
    assert [note["name"] for note in world.notes("health")] == ["Health: closed"] * (ending == "reply")


def test_no_other_word_ends_it(world, lost_after_chest_pain):
    world.note("health")["description"] += "\nfine\nok\nrecovered from knee pain"
    assert level(world) == "emergency"


def test_a_recovery_from_before_the_note_does_not_end_it(world, cli):
    world.note("week")["description"] += "\nrecovered"
    world.sync()
    cli.now("tell", "chest pain")
    world.sync()
    world.wipe_store()
    assert level(world) == "emergency"


@pytest.mark.parametrize("stays_mild", [True, False])
def test_our_own_note_is_not_taken_for_a_found_one_when_its_change_fails(world, cli, stays_mild):
    cli.now("tell", "fever")
    if stays_mild:
        cli.now("tell", "knee pain")
    world.sync()
    cli.now("tell", "recovered", "fever")
    world.sandbox.fail("PUT|DELETE", faults.status(500))
    world.sync()
    world.sandbox.recover()
    assert level(world) == ("ambiguous" if stays_mild else "unknown")


def test_another_report_that_is_as_grave_does_not_stand_in_for_it(world, cli):
    cli.now("tell", "limping")
    world.sync()
    world.wipe_store()
    world.account.wellness.append({"id": str(MONDAY), "comments": "got the flu"})
    world.sync()
    world.note("health")["description"] += "\nfine"
    assert level(world) == "serious"


def test_its_memo_can_be_forgotten_once_it_is_over(world, cli, lost_after_chest_pain):
    [found] = [memo for memo in cli("memory", "--json").json if memo["topic"] == "health note"]
    cli.now("tell", "recovered")
    assert (cli("memory", "forget", found["id"]).code, level(world)) == (0, "unknown")
