"""Nothing reaches the calendar, and no serious concern ends, without the athlete's own yes."""

from copy import deepcopy

import pytest

from stridewatch.domain.core.days import DAY
from tests.assistant import DISMISSED, NO, UNTICKED, YES, Host, Refusal, change
from tests.world import MONDAY, NEXT_WEEK

ERAS = pytest.mark.parametrize("mode", ["auto", "legacy"])
NOT_YES = pytest.mark.parametrize(
    "answer", [NO, UNTICKED, DISMISSED, None], ids=["no", "unticked", "dismissed", "cannot ask"]
)


def moved(host, run):
    return host("propose", reason="A dentist's visit.", changes=[change("move", run, MONDAY + 2 * DAY)])["id"]


def day_of(world, run):
    return world.account.events[run["id"]]["start_date_local"][:10]


@ERAS
def test_a_yes_writes_and_another_takes_it_back(world, runs, mode):
    host, before = Host.of(world, mode=mode), deepcopy(world.account.events)
    proposal = moved(host, runs[0])
    assert world.account.events == before
    assert host("approve", id=proposal)["state"] == "verified"
    assert day_of(world, runs[0]) == "2026-02-18"
    assert host("approve", id=proposal)["state"] == "verified"
    [question] = host.questions
    assert "Tue 17 Feb Easy moves to Wed 18 Feb" in question and "dentist" in question
    assert "dentist" in host("briefing")["memory"]["decisions"][0]["text"]
    assert host("undo", id=proposal)["state"] == "undone"
    assert (day_of(world, runs[0]), len(host.questions)) == ("2026-02-17", 2)


@ERAS
@NOT_YES
def test_without_a_yes_nothing_is_written_whatever_the_model_passes(world, runs, mode, answer):
    host, before = Host.of(world, mode=mode, answer=answer), deepcopy(world.account.events)
    forged = {"confirm": True, "consent": True, "outcome": {"action": "accept", "data": {"confirm": True}}}
    result = host("approve", id=(proposal := moved(host, runs[0])), **forged)
    assert world.account.events == before
    assert result["state"] == ("rejected" if answer in (NO, UNTICKED) else "proposed")
    assert (f"apply {proposal}" in result["message"]) == (result["state"] == "proposed")


@ERAS
@NOT_YES
def test_without_a_yes_nothing_is_undone(world, runs, host, mode, answer):
    host("approve", id=(proposal := moved(host, runs[0])))
    assert Host.of(world, mode=mode, answer=answer)("undo", id=proposal)["state"] == "verified"
    assert day_of(world, runs[0]) == "2026-02-18"


def test_where_the_host_cannot_ask_a_reply_approves(world, runs):
    proposal = moved(Host.of(world, answer=None), runs[0])
    world.sync()
    world.note("week")["description"] += f"\napply {proposal}"
    world.sync()
    assert day_of(world, runs[0]) == "2026-02-18"


def test_the_question_holds_each_high_finding(host, runs):
    result = host("propose", reason="More.", changes=[change("replace", runs[7], workout="long 30 km")])
    high = [finding["message"] for finding in result["findings"] if finding["severity"] == "high"]
    host("approve", id=result["id"])
    assert high and all(message in host.questions[0] for message in high)


def test_a_workout_that_changes_while_the_athlete_thinks_is_left_alone(world, runs, host):
    proposal = moved(host, runs[0])
    host.meanwhile = lambda: world.account.events[runs[0]["id"]].update(name="With friends")
    with pytest.raises(Refusal, match="stale"):
        host("approve", id=proposal)
    assert day_of(world, runs[0]) == "2026-02-17"


@ERAS
@pytest.mark.parametrize("words", ["recovered", "fine", "the limp is gone"])
def test_a_serious_concern_ends_only_on_the_athletes_own_word(world, host, mode, words):
    assert host("tell", text="I was limping after the run today")["health"]["level"] == "serious"
    for answer in (None, NO, DISMISSED):
        told = Host.of(world, mode=mode, answer=answer)("tell", text=words, lifted=["trouble walking"], confirm=True)
        assert (told["health"]["level"], "has not confirmed" in told["next"]) == ("serious", True)
    assert Host.of(world, mode=mode, answer=YES)("tell", text=words)["health"]["level"] != "serious"


def test_a_new_emergency_is_heard_although_the_recovery_beside_it_is_not(world, host):
    host("tell", text="I am limping")
    told = Host.of(world, answer=None)("tell", text="the limp is gone, but I have chest pain")
    assert told["urgent"] and told["health"]["level"] == "emergency" and "trouble walking" in told["health"]["reason"]


def test_a_mild_concern_ends_without_a_question(host):
    host("tell", text="my calf hurts")
    assert (host("tell", text="recovered")["health"]["level"], host.questions) == ("unknown", [])


def test_an_assistants_proposal_lapses_with_its_first_day(world, runs, host):
    proposal = host("propose", reason="Rest.", changes=[change("drop", runs[0]), change("move", runs[4], NEXT_WEEK)])[
        "id"
    ]
    world.wait(days=2)
    world.sync()
    assert proposal not in [one["id"] for one in host("briefing")["proposals"]]
    with pytest.raises(Refusal, match="out of date"):
        host("approve", id=proposal)
