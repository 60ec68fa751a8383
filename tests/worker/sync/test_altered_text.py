import re

import pytest

from stridewatch.domain.memory.statement import in_a_message
from stridewatch.worker.usecases.tell import tell
from tests.world import NEXT_WEEK


def cut_at(world, length):
    world.sandbox.intervals.alter_write = lambda row: row | {"description": (row.get("description") or "")[:length]}


def cycles(world, number):
    """Gives the number of writes and the problems of each."""
    results = []
    for _ in range(number):
        world.wait(minutes=15)
        problems = world.sync()["problems"]
        results.append((len(world.sandbox.writes), " ".join(problems)))
    return results


def test_notes_are_fitted_to_what_survives_and_that_is_said_once(world):
    world.plan_a_jump()
    cut_at(world, 300)
    results = cycles(world, 8)
    assert [writes for writes, _ in results[4:]] == [0] * 4
    assert ["cuts notes at about" in problems for _, problems in results].count(True) == 1
    assert {problems for _, problems in results[3:]} == {""}
    for note in world.notes():
        assert re.search(r"\(stridewatch \w{6}\)$", note["description"])

    plan = world.note("plan")
    assert ("has 60 km" in plan["description"], "Option " in plan["description"]) == (True, True)
    plan["description"] += f"\napply {world.store.proposals.open()[0].id}"
    assert cycles(world, 3)[-1] == (0, "")
    assert world.store.proposals.all()[0].state == "verified"


def test_a_health_note_keeps_its_advice_first(world):
    world.plan_a_jump()
    cut_at(world, 300)
    cycles(world, 4)
    tell(world.runtime, None, in_a_message("fever"), world.now)
    assert cycles(world, 2)[-1] == (0, "")
    assert world.note("health")["description"].startswith(
        "Leave out running, even if a race is near, and see a doctor soon."
    )


def test_the_next_week_note_shows_that_the_fault_has_gone(world):
    world.plan_a_jump()
    cut_at(world, 200)
    cycles(world, 4)
    world.sandbox.intervals.alter_write = lambda row: row
    world.now = world.now.replace(day=NEXT_WEEK.day)
    cycles(world, 2)
    assert (world.store.survival().is_lasting, len(world.note(f"plan:{NEXT_WEEK}")["description"]) > 200) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    "alter",
    [
        lambda row: row | {"name": row["name"][:12]},
        lambda row: row | {"description": row["description"][:40]},
        lambda row: row | {"description": row["description"].replace("%", "&#37;")},
    ],
)
def test_any_other_alteration_is_let_be(world, alter):
    world.plan_a_jump()
    world.sandbox.intervals.alter_write = alter
    assert cycles(world, 6)[3:] == [(0, "")] * 3
    assert len(world.notes()) == 2


def test_an_edit_between_our_write_and_its_read_back_is_the_athletes(world):
    def edit(request):
        for note in world.notes() if request.startswith("GET") else ():
            note["name"] = "My week"

    world.run_weeks()
    world.sandbox.before_request = edit
    world.sync()
    world.sandbox.before_request = lambda _: None
    assert (cycles(world, 2), world.note("week")["name"]) == ([(0, "")] * 2, "My week")
