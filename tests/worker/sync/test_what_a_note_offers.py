"""A note fits a screen, and offers only what its reader can do."""

import re
import shlex
from random import Random

import pytest
from icalendar import Calendar

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.notes.note import LONGEST_BODY
from stridewatch.providers.sandbox import faults
from stridewatch.worker.usecases.links import notes_feed
from tests.beginners import CYCLIST, ROUTES, SWIMMER, options
from tests.world import MONDAY, NEXT_WEEK, at

LONG_NAME = "The 47th Annual Sample County Riverside and Old Town Charity Marathon, presented by Sample Bank"
TITLES = ["Easy", "Tempo", "Intervals 6 x 800 m", "Long run", "Easy 5 km", LONG_NAME]
REPLIES = ["ok then, see you", "my left calf is really sore after the hills and my knee aches a bit too", "snooze 1w"]
COMMAND = re.compile(r"(?:run|To print it): stridewatch (.*?)\s*$", re.MULTILINE)
CODE_OR_CUT_OFF = re.compile(r'[a-z]+_[a-z_]+|`|…|\.\.\.(?!")')  # a quoted reply may be cut short


def bodies(notes):
    return [note["description"].partition("\n\nReply below")[0] for note in notes]


def crowd_the_calendar(world, draw):
    world.run_weeks()
    world.account.upload(at(MONDAY - 20 * DAY, "17:00"), 10, 47, race=True)
    for day in range(7 * 6):
        for _ in range(draw.choice([1, 1, 2])):
            world.account.plan(MONDAY + day * DAY, draw.choice(TITLES), draw.randrange(8, 30))
    race_day = MONDAY + draw.choice([6, 13, 41]) * DAY
    world.account.plan(race_day, LONG_NAME, draw.choice([21.1, 42.2, 100]), category="RACE_A")


@pytest.mark.parametrize("seed", range(8))
def test_on_a_crowded_calendar_every_note_fits_a_screen_in_plain_words(world, seed):
    draw = Random(seed)
    world.configure(health_notes="details")
    crowd_the_calendar(world, draw)
    for _ in range(4):
        world.sync()
        for body in bodies(world.notes()):
            assert len(body) <= LONGEST_BODY, body
            assert not CODE_OR_CUT_OFF.search(body), body
        draw.choice(world.notes())["description"] += f"\n{draw.choice(REPLIES)}"
        world.wait(days=1)


@pytest.mark.parametrize(("name", "answers", "routes"), [("swim", SWIMMER, ()), ("bike-commute", CYCLIST, ROUTES)])
def test_a_programme_note_fits_at_every_step(world, cli, name, answers, routes):
    assert cli.now("programme", "start", name, *options(answers, routes)).code == 0
    world.sync()
    for reply in ["done 4", "done 4", "panicked a bit", "done 4", "done 4", "done 5"] * 4:
        world.wait(days=2)
        world.note("programme")["description"] += f"\n{reply}"
        world.sync()
        [body] = bodies(world.notes("programme"))
        assert len(body) <= LONGEST_BODY, body
        assert "Next:" in body


def test_every_printed_command_works_when_pasted(world, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = set()
    crowd_the_calendar(world, Random(1))
    world.account.plan(MONDAY + 5 * DAY, "Sample 10K, goal 46:00", 10, category="RACE_A")
    for words in ["", "my knee hurts"]:
        world.sync()
        world.note("week")["description"] += f"\n{words}"
        world.sync()
        commands.update(COMMAND.findall("\n".join(bodies(world.notes()))))
    assert {command.split()[0] for command in commands} >= {"status", "race"}
    for command in commands:
        takes_the_time = command.startswith("race")
        assert (cli.now if takes_the_time else cli)(*shlex.split(command)).code == 0, command


def test_a_squad_member_is_given_no_command(world, cli):
    athlete = world.coach_a_new_athlete()
    crowd_the_calendar(world, Random(1))
    athlete.wellness.append({"id": str(MONDAY), "comments": "my knee hurts"})
    cli("athletes", "add", athlete.id)
    cli("athletes", "set", athlete.id, "--write", "--share-plan")
    cli.now("sync", "--all")
    world.sandbox.fail("wellness", faults.status(500))
    for _ in range(2):
        world.wait(days=2)
        cli.now("sync", "--all")
    text = "\n".join(bodies(athlete.notes))
    assert "ask whoever runs stridewatch for you" in text
    assert re.findall(r"stridewatch (?!for you).*", text) == []


def test_a_feed_asks_for_no_reply(world, cli, tmp_path):
    (tmp_path / "plan.csv").write_text(f"date,type,km\n{MONDAY + DAY},easy,10\n{NEXT_WEEK + WEEK},easy,40\n")
    cli.set(files={"plan": tmp_path / "plan.csv"}, athlete={"timezone": "Europe/Lisbon"}, intervals={"api_key": None})
    cli.now("sync")
    cli.now("tell", "my knee hurts")
    assert cli.now("sync").code == 0
    notes = Calendar.from_ical(notes_feed(world.runtime, "local")).walk("VEVENT")
    text = "\n".join(note["description"] for note in notes)
    assert "stridewatch tell recovered" in text
    assert "reply" not in text.lower()
