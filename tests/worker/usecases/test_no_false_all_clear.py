"""Whatever the moment, the outputs agree, and none reassures beside something open or unread."""

import re
from random import Random

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.providers.sandbox import faults
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, at

ALL_CLEARS = ("Nothing to change", "on track", "build-up fits", "Keep to the plan", "speaks against it")
RACE_DAY = MONDAY + 5 * WEEK + 6 * DAY
SOUND_WEEKS_KM = (42, 44, 34, 44, 36)


def said(world, cli):
    """All that the athlete can read at this moment, by where it stands."""
    this_week = world.now.date() - world.now.weekday() * DAY
    notes = [note for note in world.notes() if note["start_date_local"] >= str(this_week)]
    return {
        "sync": cli.now("sync").text,
        **{note["external_id"].split(":")[1]: f"{note['name']}\n{note['description']}" for note in notes},
        "status": cli("status").text,
        "today": cli.now("today").text,
        "review": cli.now("review", "week").text,
    }


def all_clears(outputs):
    return [(where, words) for where, text in outputs.items() for words in ALL_CLEARS if words in text]


def a_sound_build_up(world):
    world.run_weeks()
    world.plan_week(LAST_WEEK)
    for ahead, km in enumerate(SOUND_WEEKS_KM):
        world.plan_week(MONDAY + ahead * WEEK, km)
    world.account.plan(RACE_DAY - 4 * DAY, "Easy", 6)
    world.account.plan(RACE_DAY, "Sample 10K", 10, category="RACE_A")
    world.wait(days=1)


def a_jump_ahead(world, cli, draw):
    world.account.plan(NEXT_WEEK + draw.randrange(3) * WEEK, "Easy", draw.randrange(14, 40))


def a_jump_that_is_let_stand(world, cli, draw):
    world.account.plan(NEXT_WEEK, "Easy", 30)
    world.sync()
    for note in world.notes("plan"):
        note["description"] += f"\n{draw.choice(['ok', 'snooze 2w'])}"


def a_note_that_was_deleted(world, cli, draw):
    world.account.plan(NEXT_WEEK + 2 * DAY, "Easy", 30)
    world.sync()
    world.delete(*world.notes("plan"))


def an_overshoot(world, cli, draw):
    world.account.upload(at(LAST_WEEK + 4 * DAY), draw.randrange(20, 30))


def a_complaint(world, cli, draw):
    words = draw.choice(["my achilles is sore", "pulled my hamstring", "covid test is positive", "chest pain"])
    world.account.wellness.append({"id": str(MONDAY), "comments": words})


def a_marked_illness(world, cli, draw):
    world.account.mark("SICK", MONDAY, MONDAY + draw.randrange(1, 5) * DAY)


def a_withheld_run(world, cli, draw):
    world.account.add_stub(at(LAST_WEEK + 2 * DAY))


def an_outage(world, cli, draw):
    world.sync()
    world.sandbox.fail(draw.choice(["activities", "wellness"]), faults.status(500))
    world.sync()
    world.wait(hours=draw.randrange(2, 12))


TROUBLES = [
    a_jump_ahead,
    a_jump_that_is_let_stand,
    a_note_that_was_deleted,
    an_overshoot,
    a_complaint,
    a_marked_illness,
    a_withheld_run,
    an_outage,
]


def test_a_sound_build_up_gets_its_all_clear_everywhere(world, cli):
    a_sound_build_up(world)
    world.sync()
    assert {where for where, _ in all_clears(said(world, cli))} >= {"week", "race", "status", "today"}


@pytest.mark.parametrize("seed", range(3 * len(TROUBLES)))
def test_no_all_clear_stands_beside_trouble_and_no_two_outputs_disagree(world, cli, seed):
    draw = Random(seed)
    chosen = {TROUBLES[seed % len(TROUBLES)], *draw.sample(TROUBLES, seed // len(TROUBLES))}
    a_sound_build_up(world)
    world.sync()
    for trouble in sorted(chosen, key=TROUBLES.index):
        trouble(world, cli, draw)
    cycle = world.sync()
    outputs = said(world, cli)
    assert all_clears(outputs) == []

    today, status = cli.now("today", "--json").json, cli("status", "--json").json
    assert cycle["health"] == today["health"] == status["health"]
    if cycle["health"]["level"] in ("ambiguous", "serious", "emergency"):
        assert today["verdict"] != "keep"
    else:
        [next_step] = re.findall(r"^Next: (.*)", outputs["week"], re.MULTILINE)
        assert next_step in outputs["status"]


def test_news_in_a_brief_outage_takes_the_all_clear_out_of_the_notes(world, cli):
    a_sound_build_up(world)
    world.sync()
    world.sandbox.fail("wellness", faults.status(500))
    assert world.sync()["actions"] == []
    cli.now("tell", "fever")
    world.sync()
    assert all_clears(said(world, cli)) == []


def test_a_marathon_plan_at_twice_the_volume_does_not_fit(world, cli):
    world.run_weeks(30, 30, 30, 30, 30, 30)
    for ahead, (easy_km, long_km) in enumerate([(12, 24), (12, 26), (13, 29), (10, 20), (9, 16)]):
        for day in (1, 3, 4):
            world.account.plan(MONDAY + ahead * WEEK + day * DAY, "Easy", easy_km)
        world.account.plan(MONDAY + ahead * WEEK + 6 * DAY, "Long run", long_km)
    world.account.plan(RACE_DAY - 4 * DAY, "Easy", 6)
    world.account.plan(RACE_DAY, "Sample Marathon", 42.2, category="RACE_A")
    world.sync()
    assert world.note("race")["name"] == "Race: the build-up has a warning"
    assert all_clears(said(world, cli)) == []
