import json

import httpx
import pytest

from stridewatch.domain.core.days import DAY
from stridewatch.domain.memory.statement import in_a_message
from stridewatch.providers.errors import NeedsLogin
from stridewatch.storage.marks import PUSHED, Marks
from stridewatch.worker.usecases import pushing
from stridewatch.worker.usecases.squad import add_member
from stridewatch.worker.usecases.syncing import sync, sync_squad
from stridewatch.worker.usecases.tell import tell
from tests.phone import Phone, ntfy
from tests.world import MONDAY

PLAN, WEEK = "Plan: 60 km is up 50%", "Last week: 40 km, 1 to check"
HEALTH, URGENT = "Health: a note for you", "Urgent: read your stridewatch note now"


@pytest.fixture
def phone(world):
    with Phone() as phone:
        world.configure(notify={"urls": phone.address}, health_notes="details")
        yield phone


def cycle(world, **later):
    """Each is run by a fresh process."""
    world.wait(**later)
    world.restart()
    return sync(world.runtime, None, now=world.now)


def test_a_push_arrives_at_a_real_ntfy_server(world, cli, tmp_path):
    world.plan_a_jump()
    with ntfy(tmp_path) as host:
        cli.set(notify={"urls": f"ntfy://{host}/sample-topic"})
        assert cli.now("sync").code == 0
        checked = cli("doctor")
        lines = httpx.get(f"http://{host}/sample-topic/json?poll=1").text.splitlines()
    assert sorted(json.loads(line)["title"] for line in lines) == [WEEK, PLAN, "stridewatch: a test"]
    assert ("took a test push" in checked.text, "sample-topic" in checked.text) == (True, False)


def test_each_note_is_pushed_once_and_a_dry_run_pushes_nothing(world, phone):
    world.plan_a_jump()
    world.account.plan(MONDAY + 26 * DAY, "Sample 10K, goal 52:00", 10, category="RACE_A")
    sync(world.runtime, None, dry_run=True, now=world.now)
    assert phone.titles() == []
    cycle(world)
    assert PLAN in phone.titles()
    pushed = []
    for _ in range(2 * 20):
        cycle(world, hours=12)
        pushed += phone.titles()
    assert PLAN not in pushed
    assert [sum(title.startswith(kind) for title in pushed) for kind in ("Last week", "Race card")] == [2, 1]


def test_at_night_only_an_emergency_is_pushed_and_no_push_names_a_symptom(world, phone):
    world.plan_a_jump()
    cycle(world, hours=14)
    tell(world.runtime, None, in_a_message("knee pain"), world.now)
    cycle(world)
    assert phone.titles() == []
    cycle(world, hours=8)
    assert HEALTH in [push["title"] for push in phone.received]
    world.wait(hours=18)
    by_day = len(phone.received)
    tell(world.runtime, None, in_a_message("chest pain"), world.now)
    cycle(world)
    assert [push["title"] for push in phone.received[by_day:]] == [URGENT]
    assert "chest" in world.note("health")["description"]
    assert not [word for word in ("knee", "chest", "pain", "http") if word in json.dumps(phone.received)]


def test_a_failed_push_fails_no_cycle_and_holds_up_no_other_address(world, phone, caplog):
    world.plan_a_jump()
    with Phone() as other:
        world.configure(notify={"urls": ["not-an-address-secret", phone.address, other.address]})
        phone.status = 500
        assert cycle(world).status == "ok"
        phone.status = 200
        cycle(world, minutes=15)
    assert phone.titles() == other.titles() == [WEEK, PLAN]
    assert ("did not take the push" in caplog.text, "secret" in caplog.text) == (True, False)


def test_a_day_of_failures_is_pushed_once_even_where_the_key_is_refused(world, phone):
    world.run_weeks()
    cycle(world)
    phone.titles()
    world.sandbox.fail("intervals", lambda: httpx.Response(401))
    counts = []
    for _ in range(4):
        with pytest.raises(NeedsLogin):
            cycle(world, hours=12 if counts else 1)
        counts.append(len(phone.titles()))
    assert counts == [0, 0, 1, 0]
    world.sandbox.recover()
    cycle(world, hours=12)
    world.sandbox.fail("intervals", lambda: httpx.Response(503))
    cycle(world, hours=1)
    assert phone.titles() == []


def test_a_coach_gets_one_digest_a_morning(world, phone):
    coach = world.account
    world.coach_a_new_athlete()
    world.plan_a_jump()
    world.account.activities[3]["description"] = "sharp shin pain"
    athlete, world.account = world.account, coach
    world.configure(athlete={"timezone": "UTC"})
    add_member(world.runtime, athlete.id, "Sample Ana")
    hours = []
    for _ in range(8):
        sync_squad(world.runtime, now=world.now)
        hours += [world.now.hour] * (len(phone.received) - len(hours))
        world.wait(hours=4)
    assert hours == [9, 9]
    assert (phone.received[0]["title"], phone.received[0]["message"]) == (
        "Squad: 1 athlete needs you",
        "Look at Sample Ana. Fine: 0.",
    )


def test_only_the_latest_pushes_are_remembered_and_none_of_those_is_repeated(world, phone, monkeypatch):
    monkeypatch.setattr(pushing, "MARKS_AN_ADDRESS", 3)
    for number in range(5):
        Marks(world.runtime.database).set(f"{PUSHED}old {number}", number)
    world.plan_a_jump()
    cycle(world)
    assert sorted(phone.titles()) == [WEEK, PLAN]
    cycle(world, hours=1)
    kept = list(Marks(world.runtime.database).starting_with(PUSHED))
    assert (phone.titles(), len(kept), kept[0]) == ([], 3, "old 4")
