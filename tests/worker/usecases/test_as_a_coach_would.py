"""Days on which a plain reading of the rules gives what no coach would say."""

from datetime import date

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.memory.statement import Answers, in_a_message, statement_in
from stridewatch.domain.plan.reading import Hints
from stridewatch.providers.sandbox import faults
from stridewatch.worker.usecases.new_plan import propose_written_plan
from stridewatch.worker.usecases.race_predict import predict_race
from stridewatch.worker.usecases.squad import MemberChanges, add_member, change_member, look_at_roster
from stridewatch.worker.usecases.syncing import sync_squad
from stridewatch.worker.usecases.tell import tell
from stridewatch.worker.usecases.today import today
from tests.pages import send, served, text_of
from tests.phone import Phone
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, at


def coached(world):
    coach, athlete = world.account, world.coach_a_new_athlete()
    world.run_weeks()
    for monday in (MONDAY, NEXT_WEEK):
        world.plan_week(monday)
    world.account = coach
    add_member(world.runtime, athlete.id, "Sample Ana")
    change_member(world.runtime, athlete.id, MemberChanges(write_notes=True))
    return athlete


def roster_line(world):
    sync_squad(world.runtime, now=world.now)
    [line] = look_at_roster(world.runtime, mark_as_seen=False, now=world.now).lines
    return line.need.name, " ".join(line.reasons)


def test_an_emergency_reaches_the_coach_at_once_and_is_not_fine_by_one_word(world):
    with Phone() as phone:
        world.configure(notify={"urls": phone.address}, athlete={"timezone": "UTC"})
        athlete = coached(world)
        world.wait(hours=14)
        tell(world.runtime, athlete.id, in_a_message("chest pain"), world.now)
        roster_line(world)
        assert phone.titles() == ["Urgent: get in touch with Sample Ana"]
        athlete.upload(at(MONDAY + DAY), 10)
        world.wait(days=2)
        assert "1 run since running was ruled out" in roster_line(world)[1]
        assert phone.titles() == []

    world.configure(notify={"urls": None})
    world.wait(hours=10)
    tell(world.runtime, athlete.id, in_a_message("recovered"), world.now)
    need, reasons = roster_line(world)
    assert (need, "Has a doctor seen them?" in reasons) == ("ATTENTION", True)
    assert today(world.runtime, athlete.id, world.now).advice.why.startswith(
        "Train again only once a doctor has seen you"
    )


def test_a_health_note_offers_nothing_about_a_hidden_workout(world):
    athlete = coached(world)
    athlete.plan(MONDAY + 2 * DAY, "Surprise", 7, hide_from_athlete=True)
    athlete.activities[3]["description"] = "limping, sharp pain"
    roster_line(world)
    [note] = [note for note in athlete.notes if "health" in note["external_id"]]
    assert ("Option" in note["description"], "Wed" in note["description"]) == (True, False)


def test_a_snoozed_warning_stays_in_the_coachs_sight(world):
    athlete = coached(world)
    athlete.plan(NEXT_WEEK + 2 * DAY, "Easy", 12)
    roster_line(world)
    tell(world.runtime, athlete.id, statement_in(["snooze", "2w"], Answers()), world.now)
    assert "snoozed" in roster_line(world)[1]


def test_a_long_run_that_was_brought_forward_is_not_followed_by_that_days_own_run(world):
    world.run_weeks()
    world.account.plan(MONDAY + 5 * DAY, "Easy", 6)
    world.account.plan(MONDAY + 6 * DAY, "Long run", 14)
    world.account.upload(at(MONDAY + 5 * DAY), 14)
    world.wait(days=5)
    world.sync()
    assert "You have run Sunday's long run today already" in today(world.runtime, None, world.now).advice.why


def test_a_plan_that_cannot_be_read_is_no_rest_day(world):
    world.run_weeks()
    world.sandbox.fail("events", faults.status(503))
    world.sync()
    advice = today(world.runtime, None, world.now).advice
    assert (advice.is_checked, "could not be read" in advice.why) == (False, True)


def test_a_trail_ultra_is_not_predicted_as_if_it_were_flat(world):
    world.run_weeks()
    world.account.upload(at(LAST_WEEK), 60, 540, type="TrailRun", total_elevation_gain=500)
    race = world.account.plan(MONDAY + 8 * WEEK, "Sample Ultra", 100, category="RACE_A", type="TrailRun")
    world.sync()
    forecast = predict_race(world.runtime, None, now=world.now)
    assert (forecast.prediction, "climb is known" in forecast.remarks[0]) == (None, True)
    race["name"] += ", 900 m D+"
    world.sync()
    assert predict_race(world.runtime, None, now=world.now).prediction


def test_an_upload_keeps_a_long_workouts_words_and_takes_its_last_marathon_for_the_race(world):
    world.run_weeks()
    world.sync()
    workout = "running: 14k, 4x 1.6k @TMP\n- warmup: 2km @z2\n- repeat: 4\n  - run: 1600m @ 5:00-4:30\n  - recover: 900m @z2\n- cooldown: lap-button"
    plan = f'week,Tue,Thu,Sun\n1,8 km,"{workout}",20 km\n2,6 km,5 km,42.2 km\n'
    changes = propose_written_plan(world.runtime, None, plan.encode(), Hints(), date(2026, 3, 8), world.now).changes
    assert "recover: 900m" in changes[1].after.description
    assert (changes[-1].after.category, changes[-1].after.day) == ("RACE_A", date(2026, 3, 8))


def test_a_pattern_of_the_plan_is_one_thing_to_look_at_and_to_let_stand(world):
    world.run_weeks()
    for week in range(5):
        for day in range(7):
            world.account.plan(MONDAY + week * WEEK + day * DAY, "Easy", 5)
    world.sync()
    with served(world) as site, site.client() as client:
        page = client.get(f"{world.account.id}/plan")
        assert ("1 week needs a look" in page.text, "The plan has this in 5 weeks" in page.text) == (True, True)
        assert "to check" not in text_of(send(client, page, "keep"))


@pytest.mark.parametrize("weeks", [6, 7, 30])
def test_an_athlete_who_has_stopped_stays_in_view_with_the_day_of_their_last_run(world, weeks):
    coached(world)
    world.wait(weeks=weeks, days=1)
    need, reasons = roster_line(world)
    assert (need, reasons.count("No run"), "No run since Sun 15 Feb 2026." in reasons) == ("ATTENTION", 1, True)


def test_weeks_that_cannot_be_read_are_no_data_and_not_a_stop(world):
    coached(world)
    roster_line(world)
    world.wait(weeks=8)
    world.sandbox.fail("activities", faults.status(503))
    need, reasons = roster_line(world)
    assert (need, "No run" in reasons) == ("NO_DATA", False)


def test_an_athlete_without_any_run_is_no_data_until_the_day_of_their_first(world):
    coach, athlete = world.account, world.coach_a_new_athlete()
    world.account = coach
    add_member(world.runtime, athlete.id)
    assert roster_line(world) == ("NO_DATA", "No run in six weeks.")
    athlete.upload(at(MONDAY), 5)
    world.wait(hours=12)
    need, reasons = roster_line(world)
    assert (need, "No run in" in reasons, "No runs are planned ahead." in reasons) == ("ATTENTION", False, True)


def test_the_chance_of_a_coached_athletes_goal_is_left_to_their_coach(world):
    athlete = coached(world)
    athlete.plan(MONDAY + 9 * WEEK, "Half, goal 1:15", 21.1, category="RACE_A")
    roster_line(world)
    [note] = [note["description"] for note in athlete.notes if "week" in note["external_id"]]
    assert ("points to about" in note, "your goal" in note) == (True, False)
