"""What the athlete writes is read alike wherever it stands, is said back, and can be corrected in one word."""

import pytest

from stridewatch.domain.core.days import DAY
from stridewatch.providers.sandbox import faults
from tests.world import MONDAY, at, level


@pytest.fixture(autouse=True)
def intervals_today(world):
    world.run_weeks()
    world.account.plan(MONDAY, "Intervals 6 x 800 m", 10)
    world.sync()


def answer(world, words, note="week"):
    """Replies, and returns the confirmation."""
    posted = world.notes(note)[-1]
    posted["description"] += f"\n{words}"
    world.sync()
    return next(line for line in posted["description"].splitlines() if line.startswith(f'Your reply "{words[:12]}'))


def describe(world, words, days_ago=0):
    return world.account.upload(at(world.now.date() - days_ago * DAY, "05:00"), 5, description=words)


@pytest.mark.parametrize("way", ["reply", "tell", "description", "comment"])
@pytest.mark.parametrize(
    ("words", "expected", "verdict"),
    [
        ("my achilles is sore", "ambiguous", "ease"),
        ("pulled my hamstring", "ambiguous", "ease"),
        ("tested positive for covid", "serious", "skip"),
        ("sharp pain in my shin on the way home, limping", "serious", "skip"),
        ("had chest pain at 15k", "emergency", "skip"),
        ("my son has a cold", "unknown", "keep"),
    ],
)
def test_every_way_of_saying_it_moves_today(world, cli, way, words, expected, verdict):
    if way == "reply":
        answer(world, words)
    elif way == "tell":
        cli.now("tell", words)
    elif way == "description":
        describe(world, words, days_ago=1)
    else:
        world.account.wellness.append({"id": str(MONDAY), "comments": words})
    assert (level(world), cli.now("today", "--json").json["verdict"]) == (expected, verdict)


def test_chest_pain_in_a_description_is_offered_rest_and_no_run(world):
    describe(world, "chest felt tight on the hill", days_ago=1)
    world.sync()
    assert "rest, not 10 km" in world.note("health")["description"]


def test_a_reply_is_told_how_it_was_taken_and_never_just_noted(world, cli):
    assert "not understood" in answer(world, "the wombat has opinions")
    assert "not understood" in cli.now("tell", "the wombat has opinions").text
    assert "no new pain or illness" in answer(world, "nothing hurts")
    assert "I took that as: calf pain." in answer(world, "tight calf")
    assert "noted" not in world.note("week")["description"]


@pytest.mark.parametrize("words", ["tight calf", "the pace had me limping home, ha"])
def test_fine_takes_back_a_reading(world, words):
    assert answer(world, words).endswith("reply: fine")
    answer(world, "fine")
    assert level(world) == "unknown"
    world.wait(weeks=9)
    assert level(world) == "unknown"


def test_fine_lifts_no_red_flag_that_was_named_outright_and_nothing_from_another_note(world, cli):
    describe(world, "felt faint near the bridge")
    answer(world, "fine")
    assert level(world) == "emergency"
    answer(world, "fine", note="health")
    assert level(world) == "unknown"

    cli.now("tell", "chest pain")
    cli.now("tell", "fine")
    assert level(world) == "emergency"


def test_the_answer_to_a_question_moves_the_level(world, cli):
    assert "Then say: worse" in cli.now("tell", "my shin is sore").text
    world.sync()
    answer(world, "worse", note="health")
    assert level(world) == "serious"


def test_a_red_flag_in_a_description_stands_until_it_is_over(world):
    describe(world, "cut it short, fever coming on")
    world.sync()
    world.wait(weeks=9)
    assert level(world) == "serious"
    describe(world, "the fever is gone")
    assert level(world) == "unknown"
    world.wait(weeks=9)
    assert level(world) == "unknown"


def test_a_milder_word_lowers_nothing(world):
    answer(world, "shin pain on the run, getting worse")
    answer(world, "shin pain")
    answer(world, "recovered from shin pain but still limping")
    assert level(world) == "serious"


def test_words_that_are_old_when_first_read_or_were_corrected_open_nothing(world):
    describe(world, "had the flu", days_ago=20)
    assert level(world) == "unknown"
    run = describe(world, "got the flu")
    assert level(world) == "serious"
    run["description"] = "got the flu jab"
    assert level(world) == "unknown"


@pytest.mark.parametrize(("later", "expected"), [("sore calf", "serious"), ("sore knee", "ambiguous")])
def test_only_pain_in_the_same_place_counts_as_lasting(world, cli, later, expected):
    cli.now("tell", "tight calf")
    world.wait(days=9)
    assert cli.now("tell", later, "--json").json["health"]["level"] == expected


def test_a_report_does_not_lapse_while_a_repeat_of_it_could_not_be_read(world):
    answer(world, "knee pain")
    world.sandbox.fail("events", faults.status(500))
    world.wait(days=7)
    assert level(world) == "ambiguous"
    world.sandbox.recover()
    assert level(world) == "unknown"


def test_a_figure_alone_answers_the_question(world):
    answer(world, "sore calf")
    assert "calf pain, getting worse" in answer(world, "it's a 7/10 now", note="health")
    assert level(world) == "serious"


def test_advice_that_is_over_leaves_the_confirmation(world):
    assert "Leave out running" in answer(world, "fever")
    assert "the end of: fever" in answer(world, "the fever is gone")
    assert (level(world), "Leave out running" in world.note("week")["description"]) == ("unknown", False)


def test_a_swim_without_pain_ends_no_serious_injury(world, cli):
    cli.now("tell", "shin pain", "--severity", "8")
    describe(world, "easy swim, pain free")
    assert level(world) == "serious"


@pytest.mark.parametrize(
    ("word", "warning"), [("fine", "get urgent care"), ("recovered", "once a doctor has seen you")]
)
def test_the_end_of_an_emergency_still_sends_them_to_a_doctor(world, word, warning):
    describe(world, "had chest pain on the hill")
    world.sync()
    assert warning in answer(world, word, note="health")


@pytest.mark.parametrize("ending", ["the fever is gone", "recovered from fever"])
def test_the_end_of_one_complaint_leaves_another_of_the_same_text(world, ending):
    answer(world, "sharp pain in my shin and a fever")
    answer(world, ending)
    health = world.sync()["health"]
    assert (health["level"], "fever" in health["reason"]) == ("serious", False)


def test_an_edit_neither_lifts_a_red_flag_nor_revives_one_nor_ends_a_later_one(world, cli):
    run = describe(world, "had chest pain on the hill")
    world.sync()
    world.wait(days=8)
    run["description"] += ", and still do"
    assert level(world) == "emergency"

    run = describe(world, "got the flu")
    other = describe(world, "the fever is gone")
    world.sync()
    cli.now("tell", "recovered")
    run["description"] += ". New shoes"
    assert level(world) == "unknown"

    cli.now("tell", "fever")
    other["description"] += ". Slept well"
    assert level(world) == "serious"


def test_forgetting_a_recovery_lifts_nothing_else(world, cli):
    describe(world, "had chest pain on the hill")
    world.sync()
    [recovery] = cli.now("tell", "recovered", "knee pain", "--json").json["recorded"]
    cli("memory", "forget", recovery["id"])
    assert level(world) == "emergency"


def test_a_red_flag_in_a_correction_lasts(world, cli):
    [memo] = cli.now("tell", "lovely morning", "--json").json["recorded"]
    cli.now("memory", "correct", memo["id"], "I had chest pain on the run")
    world.wait(weeks=9)
    assert level(world) == "emergency"
