import json
import re

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.providers.sandbox import faults
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, at, done, found


@pytest.fixture
def option(world):
    world.plan_a_jump()
    world.sync()
    return re.search(r"reply: apply (\w+)", world.note("plan")["description"])[1]


def reply(note, text):
    note["description"] += f"\n{text}"


def remembered(cli, *words):
    return cli("memory", *words, "--json").json


def test_apply_is_acted_on_once_and_confirmed_even_across_an_undo_and_a_lost_store(world, cli, option):
    reply(world.note("plan"), f"Apply {option.lower()}.")
    assert not found(world.sync(), "volume_jump")
    assert "done, and your calendar shows it" in world.note("plan")["description"]
    assert done(world.sync()) == []
    assert any("Accepted proposal" in memo["text"] for memo in remembered(cli, "--kind=decision"))
    cli.now("proposals", "undo", option)
    for wipe in (False, True, False):
        if wipe:
            world.wipe_store()
        assert found(world.sync(), "volume_jump")


def test_after_a_lost_store_old_replies_do_not_count_from_today(world):
    world.run_weeks()
    world.sync()
    for words in ("snooze 1w", "snooze 2w", "a", "b", "c", "d", "snooze 2w"):
        reply(world.note("week"), words)
    world.sync()
    world.wait(weeks=4)
    world.sync()
    before = world.note(f"week:{MONDAY}")["description"]
    world.wipe_store()
    world.sync()
    assert world.note(f"week:{MONDAY}")["description"] == before
    assert {memo.day for memo in world.store.memos.memory().memos if memo.source.startswith("reply")} == {MONDAY}


@pytest.mark.parametrize("place", ["workout", "look-alike", "edited note", "activity", "a sentence", "no permission"])
def test_only_a_reply_in_our_own_note_authorizes(world, option, place):
    words, note = f"apply {option}", world.note("plan")
    if place == "workout":
        world.account.plan(MONDAY, words, description=words, type="Ride")
    elif place == "look-alike":
        world.account.add_event({**note, "external_id": None, "description": f"{note['description']}\n{words}"})
    elif place == "activity":
        world.account.upload(at(MONDAY), 1, description=words)
    else:
        reply(note, f"do not {words}" if place == "a sentence" else words)
        note["name"] += "!" * (place == "edited note")
        world.configure(write_notes=place != "no permission")
    world.sync()
    assert found(world.sync(), "volume_jump")


def test_a_reply_that_meets_an_outage_is_not_lost(world, option):
    reply(world.note("plan"), f"apply {option}")
    world.sandbox.fail("PUT", faults.unreachable, skip=1)
    assert world.sync()["status"] == "incomplete"
    world.sandbox.recover()
    assert not found(world.sync(), "volume_jump")
    assert "done, and your calendar shows it" in world.note("plan")["description"]


def test_ok_ends_the_nagging_but_not_the_finding(world, option):
    reply(world.note("plan"), "OK")
    assert found(world.sync(), "volume_jump")
    assert 'Your reply "OK": the plan stays' in world.note("plan")["description"]
    assert "Option" not in world.note("plan")["description"]
    assert "up 50%" not in world.note("week")["description"]


def test_a_snooze_holds_until_it_ends_or_things_get_worse(world):
    world.run_weeks()
    world.plan_week(MONDAY)
    world.sync()
    reply(world.note("week"), "snooze 2w")
    workouts = world.plan_week(NEXT_WEEK, 48)
    world.sync()
    assert "snoozed until 2 Mar" in world.note("")["description"]
    workouts[0]["distance"] = 25_000
    world.sync()
    assert world.notes("plan")


@pytest.mark.parametrize(("words", "level"), [("Fever", "serious"), ("chest pain", "emergency"), ("had some chest pain?", "emergency"), ("lovely week", "unknown")])  # fmt: skip
def test_a_symptom_or_other_words_become_one_dated_report(world, cli, words, level):
    world.run_weeks()
    world.sync()
    reply(world.note("week"), words)
    assert [world.sync()["health"]["level"] for _ in range(2)] == [level] * 2
    [memo] = remembered(cli)
    assert (memo["kind"], memo["day"], memo["source"]) == ("report", str(MONDAY), f"reply in week:{MONDAY}")
    assert ("urgent medical care" in world.note("week")["description"]) == ("chest" in words)
    reply(world.note("week"), "recovered")
    assert world.sync()["health"]["level"] == "unknown"


def test_entries_are_searched_corrected_and_forgotten_for_good(world, cli):
    world.account.upload(at(LAST_WEEK), 8, description="Windy, with Zyxwv")
    world.sync()
    cli.now("tell", "preference", "mornings")
    [old] = remembered(cli, "search", "MORNING")
    new = cli.now("memory", "correct", old["id"], "evenings", "--json").json[0]
    assert (new["supersedes"], new["kind"]) == ([old["id"]], "preference")
    assert (len(remembered(cli)), len(remembered(cli, "--all"))) == (2, 3)
    for memo in remembered(cli):
        cli("memory", "forget", memo["id"])
    world.sync()
    assert remembered(cli, "--all") == []
    assert b"mornings" not in b"".join(path.read_bytes() for path in world.home.iterdir())


def test_a_blocked_day_that_is_told_reaches_the_checks_and_the_checkpoint(world, cli):
    world.run_weeks()
    world.plan_week(MONDAY)
    world.sync()
    cli.now("tell", "blocked", "thursday")
    assert found(world.sync(), "blocked_day")
    assert [memo["text"] for memo in cli("status", "--json").json["memory"]] == ["no running on Thu"]


def test_a_change_of_a_race_is_asked_about_and_records_what_it_replaces(world, cli):
    race = world.account.plan(MONDAY + 90 * DAY, "Spring Half", 21.1, category="RACE_A")
    world.sync()
    [old] = remembered(cli)
    world.delete(race)
    world.account.plan(MONDAY + 120 * DAY, "Summer Half", 21.1, category="RACE_A")
    world.sync()
    assert "your goal now, in place of Spring Half" in world.note("week")["description"]
    reply(world.note("week"), "confirm")
    world.sync()
    [new] = remembered(cli)
    assert (new["supersedes"], "Summer" in new["text"]) == ([old["id"]], True)
    assert "in place of" not in world.note("week")["description"]


def test_a_hypothesis_is_opened_supported_and_retired(world, cli):
    states = []
    for week, long_km in enumerate([12, 13, 12, 20, 20, 20]):
        monday = MONDAY + week * WEEK
        for day, km in ((1, 6), (2, 6), (3, 6), (5, 14), (6, long_km)):
            world.account.upload(at(monday + day * DAY), km)
        world.account.plan(monday + 6 * DAY, "Long run", 20)
        world.now = world.now.replace(month=1, day=1) + (monday + 10 * DAY - MONDAY.replace(month=1, day=1))
        world.sync()
        states += [memo["state"] for memo in remembered(cli, "--kind=hypothesis")]
    assert states == ["open", "open", "supported", "supported", "open", "retired"]


def test_a_race_result_is_remembered_and_old_constraints_come_up_once(world, cli):
    world.account.plan(MONDAY + 41 * DAY, "Town 10K", 10, category="RACE_A")
    world.sync()
    cli.now("tell", "blocked", "fri")
    world.account.upload(at(MONDAY + 41 * DAY), 10, 45)
    for days in (42, 1, 6, 7):
        world.wait(days=days)
        world.sync()
    assert [memo["text"] for memo in remembered(cli, "search", "result")] == ["Town 10K: 10 km in 45:00."]
    assert sum("1 old constraint" in note["description"] for note in world.notes()) == 1


def test_export_holds_everything_but_credentials_and_erase_leaves_nothing(world, cli, tmp_path):
    world.link_strava()
    cli.connect(world)
    world.plan_a_jump()
    theirs = len(world.account.events)
    cli.now("sync")
    cli.now("tell", "history", "Zyxwv in 2019")
    cli("export", "--out", tmp_path / "out")
    data, text = ((tmp_path / f"out/i100001.{suffix}").read_text() for suffix in ("json", "md"))
    assert [len(json.loads(data)[name]) for name in ("recordings", "events", "memory", "proposals")] == [24, 10, 1, 1]
    assert "Zyxwv" in text
    assert "sample-" not in data + text

    assert cli.now("erase").code == 2
    assert cli.now("erase", "--notes", "--yes").code == 0
    left = b"".join(path.read_bytes() for path in world.home.iterdir())
    assert (len(world.account.events), b"Zyxwv" in left, b"sample-" in left, cli("status").code) == (
        theirs,
        False,
        False,
        2,
    )
