"""Every action, as a person does it, on a phone and on a desktop."""

from contextlib import contextmanager
from copy import deepcopy

import pytest
from axe_playwright_python.sync_playwright import Axe

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.memory.memo import Topic
from stridewatch.providers.sandbox.sample import sample_marathoner
from stridewatch.worker.usecases.programmes import programme_status, start_programme
from stridewatch.worker.usecases.syncing import sync_squad
from tests.beginners import SWIMMER
from tests.courses import gpx, waypoint
from tests.pages import served
from tests.printing import STICKING_OUT
from tests.runners import build_base, do_workout, repeats
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, at

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 844}, "color_scheme": "dark"},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
}


class Person:
    def __init__(self, page):
        self.page = page

    @property
    def headline(self):
        return self.page.inner_text("h1")

    @property
    def text(self):
        return " ".join(self.page.inner_text("main").split())

    def follow(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name).first.click()
        self.check()

    def tap(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name, exact=True).first.click()
        self.check()

    def unfold(self, words):
        self.page.locator("summary", has_text=words).first.click()
        assert self.page.evaluate(STICKING_OUT) == []

    def fill(self, **by_name):
        for name, value in by_name.items():
            self.page.locator(f"[name={name}]:visible").first.fill(str(value))

    def choose(self, name, value):
        self.page.check(f"[name={name}][value='{value}']")

    def upload(self, field, text):
        self.page.set_input_files(
            f"[name={field}]", {"name": "mine", "mimeType": "text/plain", "buffer": text.encode()}
        )

    def check(self):
        self.page.wait_for_load_state()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert self.page.evaluate(STICKING_OUT) == []

    def check_accessibility(self):
        violations = Axe().run(self.page).response["violations"]
        assert [
            (one["id"], one["nodes"][0]["html"]) for one in violations if one["impact"] in ("serious", "critical")
        ] == []


@pytest.fixture(params=SCREENS)
def signed_in(request, browser, world):
    @contextmanager
    def open_pages(athlete_id=None):
        with served(world) as site, browser.new_page(**SCREENS[request.param]) as page:
            elsewhere, refused = [], []
            page.on("request", lambda sent: sent.url.startswith(site.url) or elsewhere.append(sent.url))
            page.on("console", lambda said: "Content Security" in said.text and refused.append(said.text))
            page.set_default_timeout(15_000)
            page.goto(site.home(athlete_id))
            yield Person(page)
            assert elsewhere == refused == []

    return open_pages


def workouts(account):
    return {
        key: (row["start_date_local"], row["name"], row["distance"])
        for key, row in deepcopy(account.events).items()
        if row["category"] != "NOTE"
    }


def km_in(account, monday):
    days = [str(monday + day * DAY) for day in range(7)]
    return sum(metres or 0 for start, _, metres in workouts(account).values() if start[:10] in days) / 1000


def test_today_gives_the_workout_and_hears_how_one_feels(world, signed_in):
    world.wait(days=1)
    world.account = sample_marathoner(world.sandbox, world.now, risky=False)
    world.sync()
    world.wait(minutes=12)
    with signed_in() as runner:
        runner.check_accessibility()
        assert runner.headline == "Run as planned"
        assert all(words in runner.text for words in ("1.5 km warm-up", "5 km 4:30 to 4:40/km", "read 12 min ago"))
        runner.tap("Good")
        assert (runner.headline, "not understood" in runner.text) == ("Run as planned", False)

        runner.fill(words="Recovery run, left calf hurts")
        runner.tap("Send")
        runner.check_accessibility()
        assert (runner.headline, world.store.checkpoint().health.level) == ("Ease off today", "ambiguous")
        runner.fill(severity=5)
        runner.choose("limits", "yes")
        runner.tap("Send my answers")
        assert (runner.headline, world.store.checkpoint().health.level) == ("No running for now", "serious")
        runner.tap("It is over")
        assert not world.store.checkpoint().health.is_open

        world.account.upload(at(MONDAY + DAY), 8)
        runner.tap("Check now")
        assert (runner.headline, "read just now" in runner.text) == ("Today's run is done", True)


def test_an_option_is_applied_and_undone(world, signed_in):
    world.plan_a_jump()
    world.sync()
    before = workouts(world.account)
    with signed_in() as runner:
        runner.follow("See the option")
        runner.check_accessibility()
        assert (runner.headline, "Easy, 15 km" in runner.text) == ("1 week needs a look", True)
        runner.tap("Apply")
        assert 36 <= km_in(world.account, NEXT_WEEK) <= 45
        assert "to check" not in runner.text
        runner.tap("Undo")
        assert workouts(world.account) == before


def test_a_plan_is_kept_and_days_are_marked_away(world, signed_in):
    world.plan_a_jump()
    world.sync()
    before = workouts(world.account)
    with signed_in() as runner:
        runner.follow("Plan")
        runner.tap("Keep my plan")
        assert ([one.state for one in world.store.proposals.all()], workouts(world.account)) == (["rejected"], before)
        assert "You have let this stand" in runner.page.text_content("main")

        away = [MONDAY + 5 * DAY, MONDAY + 6 * DAY]
        runner.fill(first=away[0], last=away[1])
        runner.tap("Mark as away")
        assert (world.store.memos.memory().blocked.dates, workouts(world.account)) == (set(away), before)
        runner.tap("Apply")
        assert not [start for start, *_ in workouts(world.account).values() if start[:10] in map(str, away)]
        runner.tap("Take back")
        assert not world.store.memos.memory().blocked.dates


def test_a_plan_is_built_or_uploaded_and_previewed_before_it_is_written(world, signed_in):
    world.run_weeks()
    world.sync()
    with signed_in() as runner:
        runner.follow("Build or upload")
        runner.check_accessibility()
        runner.fill(race="a long way", race_date=MONDAY + 7 * WEEK - DAY)
        runner.tap("Preview the plan")
        assert runner.page.input_value("[name=race]") == "a long way"
        assert runner.page.get_by_role("alert").is_visible()
        runner.fill(race="10k")
        runner.tap("Preview the plan")
        runner.check_accessibility()
        assert workouts(world.account) == {}
        runner.tap("Put it on the calendar")
        assert [
            row["start_date_local"][:10] for row in world.account.events.values() if row["category"] == "RACE_A"
        ] == ["2026-04-05"]
        assert 30 <= km_in(world.account, NEXT_WEEK) <= 45

        runner.follow("Build or upload")
        runner.upload("file", "date,type,km\n2026-02-24,easy,30\n2026-02-26,easy,30\n2026-03-01,long,30\n")
        runner.tap("Preview the upload")
        assert "90 km is up" in runner.text
        runner.tap("Put it on the calendar")
        assert km_in(world.account, NEXT_WEEK) == 90


def test_progress_shows_laps_against_the_workout_and_settles_a_pair(world, signed_in):
    build_base(world)
    do_workout(world, LAST_WEEK + DAY, "5 x 1 km @ 4:20/km", repeats(1, 260, 260, 262, 285, 295))
    world.account.upload(at(LAST_WEEK + 3 * DAY), 10)
    world.account.upload(at(LAST_WEEK + 3 * DAY), 10, type="Ride")
    world.sync()
    assert world.store.checkpoint().questions
    with signed_in() as runner:
        runner.follow("Progress")
        runner.check_accessibility()
        runner.tap("One session")
        assert [one.same_session for one in world.store.overrides()] == [True]
        runner.follow("Thu 12 Feb")
        runner.unfold("counted once")
        runner.tap("Count them separately")
        assert [one.same_session for one in world.store.overrides()] == [False]

        runner.follow("Progress")
        runner.follow("Tue 10 Feb")
        runner.unfold("All laps")
        runner.check_accessibility()
        assert (runner.headline, "5 1 km 4:55 4:55/km" in runner.text) == ("Off pace", True)
        runner.follow("Progress")
        runner.follow("Earlier sessions")
        assert "Sun 1 Feb" in runner.text


def test_a_race_gets_its_goal_and_course_and_then_its_card_and_crew_sheet(world, signed_in):
    build_base(world, until=MONDAY)
    race_day = MONDAY + 13 * DAY
    world.account.plan(race_day, "Sample Half", 21.1, category="RACE_A")
    world.sync()
    with signed_in() as runner:
        runner.follow("Race")
        runner.upload("course", "no course")
        runner.tap("Save")
        assert "The course is not readable GPX" in runner.text
        assert "stridewatch-upload" not in runner.text
        runner.fill(goal="1:55", start="09:00")
        runner.upload("course", gpx(21, lambda n: 100 + n / 3, waypoint(11, "Aid station Mill")))
        runner.tap("Save")
        runner.check_accessibility()
        setup = world.store.race_setup(race_day)
        assert (setup.goals_s, round(setup.course.distance_m), "Chance of the goal" in runner.text) == (
            (6900,),
            21100,
            True,
        )

        for sheet, words in (("Race card", "Pace band"), ("Crew sheet", "Mill")):
            runner.follow(sheet)
            runner.check_accessibility()
            assert (words in runner.text, " --" in runner.text) == (True, False)
            runner.follow("Back to the race")


def test_the_memory_is_added_to_corrected_and_withdrawn_and_a_beginner_logs_a_step(world, signed_in):
    world.sync()
    start_programme(world.runtime, None, "swim", SWIMMER, [], world.now)
    with signed_in() as runner:
        assert runner.headline == "One step at a time"
        runner.follow("Memory")
        runner.unfold("Log today's session")
        runner.check_accessibility()
        runner.choose("met", "yes")
        runner.choose("feeling", 4)
        runner.tap("Log it")
        [attempt] = programme_status(world.runtime, None, None, world.now).learner.attempts
        assert (attempt.met, attempt.feeling) == (True, 4)

        words = '<img src=x onerror="alert(1)"> mornings'
        runner.fill(words=words)
        runner.tap("Remember")
        runner.unfold(words)
        runner.fill(words="evenings")
        runner.tap("Correct")
        assert world.store.memos.memory().latest(Topic.PREFERENCE).text == "evenings"
        runner.unfold("evenings")
        runner.tap("Withdraw and erase")
        assert not [memo for memo in world.store.memos.memory().memos if "ings" in memo.text]


def test_a_coach_goes_from_the_roster_into_an_athlete_and_acts_there(world, squad, signed_in):
    risky, sound, _ = squad
    sound.activities[3]["description"] = "Legs <b>great</b> today"
    sound.plan(MONDAY + 5 * DAY, "Sample 10K", 10, category="RACE_C")
    sync_squad(world.runtime, now=world.now)
    with signed_in() as coach:
        coach.check_accessibility()
        assert [
            words for words in ("Legs <b>great</b> today", "Sample 10K", "withheld") if words not in coach.text
        ] == []
        assert coach.page.locator(".roster h3 a").first.inner_text() == "Sample Ana"
        coach.tap("Mark all as seen")
        assert coach.page.locator(".tag", has_text="new").count() == 0
        coach.follow("1 option to decide on")
        coach.tap("Apply")
        assert km_in(risky, NEXT_WEEK) <= 45
        coach.tap("Sign out")
        coach.page.go_back()
        assert coach.headline == "Not allowed"
