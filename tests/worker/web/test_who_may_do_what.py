from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from stridewatch.domain.core.days import DAY
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.memory.statement import Answers, statement_in
from stridewatch.worker.usecases.leaving import erase_data
from stridewatch.worker.usecases.squad import MemberChanges, change_member, remove_member
from stridewatch.worker.usecases.syncing import sync_squad
from stridewatch.worker.usecases.tell import tell
from stridewatch.worker.web.app.routes import ACTIONS, PAGES
from tests.pages import fields_of, send, served, text_of
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK


@pytest.fixture
def site(world):
    world.plan_a_jump()
    world.sync()
    with served(world) as site:
        yield site


@pytest.fixture
def client(site):
    with site.client() as client:
        yield client


@pytest.fixture
def plan(world, client):
    page = client.get(f"{world.account.id}/plan")
    world.sandbox.requests.clear()
    return page


def states(world):
    return [proposal.state for proposal in world.store.proposals.all()]


@pytest.mark.parametrize(("headers", "is_secure"), [({}, False), ({"X-Forwarded-Proto": "https"}, True)])
def test_the_home_link_sets_a_cookie_that_no_script_and_no_other_site_can_use(site, headers, is_secure):
    answer = httpx.get(site.home(), headers=headers)
    flags = answer.headers["set-cookie"].lower().split("; ")
    assert (answer.status_code, answer.headers["location"]) == (303, "/app/")
    assert ("httponly" in flags, "samesite=lax" in flags, "secure" in flags) == (True, True, is_secure)


def test_without_a_cookie_nothing_is_shown_or_done(world, site, plan):
    fields = fields_of(plan, "apply")
    for name in ("", "roster", *(f"{world.account.id}/{page}" for page in PAGES)):
        assert httpx.get(f"{site.url}/app/{name}").status_code == 403
    for action in ACTIONS:
        assert httpx.post(f"{site.url}/app/{world.account.id}/{action}", data=fields).status_code == 403
    for token in ("me.", "me.wrong", "%25.x", "m_.x", "é", "%00"):
        assert httpx.get(f"{site.url}/home/{token}").status_code == 403
    assert (world.sandbox.requests, states(world)) == ([], ["proposed"])


def test_a_renewed_link_signs_every_browser_out(world, site, client, plan):
    old = site.home()
    assert site.home() == old
    assert site.home(renew=True) != old
    assert [client.get(plan.url).status_code, send(client, plan, "apply").status_code, httpx.get(old).status_code] == [
        403
    ] * 3
    assert world.sandbox.writes == []


def test_erasing_revokes_the_link(world, site):
    old = site.home()
    erase_data(world.runtime, world.account.id, notes_too=False)
    assert httpx.get(old).status_code == 403


@pytest.mark.parametrize("token", [[], [""], ["0" * 64], ["é"]])
def test_a_form_without_its_token_changes_nothing(world, client, plan, token):
    assert (send(client, plan, "apply", csrf=token).status_code, world.sandbox.writes) == (403, [])


def test_no_get_changes_anything(world, client, plan):
    for action in set(ACTIONS) - set(PAGES):
        assert client.get(plan.url.join(action), params=fields_of(plan, "apply")).status_code == 404
    assert states(world) == ["proposed"]


def test_a_read_only_token_does_not_sign_in_and_no_note_holds_a_link(world, cli, site):
    links = cli("links", "--base", site.url, "--json").json
    read_only_token = links["review.html"].split("/")[-2]
    assert httpx.get(f"{site.url}/home/{read_only_token}").status_code == 403
    assert "<form" not in httpx.get(links["review.html"]).text
    assert not [note for note in world.account.notes if "/home/" in note["description"]]
    shown = cli("links", "--base", site.url)
    assert (shown.out.split(), "█" in shown.err) == (list(links.values()), True)


def test_a_double_tap_acts_once(world, site, client, plan):
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: send(client, plan, "apply"), range(3)))
    [proposal] = world.store.proposals.all()
    assert all("Done:" in answer.text for answer in answers)
    assert len(world.sandbox.writes) == len(proposal.changes)

    today = client.get(f"{world.account.id}/today")
    for _ in range(2):
        send(client, today, "say", words="Nice day")
    assert len(world.store.memos.memory().on(Topic.TEXT)) == 1
    assert set(site.requested) == {world.account.id}


def test_a_stale_page_changes_nothing(world, client, plan):
    send(client, client.get(plan.url), "keep")
    answer = send(client, plan, "apply")
    assert (answer.status_code, "out of date" in answer.text) == (409, True)
    assert (states(world), world.sandbox.writes) == (["rejected"], [])


def test_an_old_apply_does_not_redo_what_was_undone(world, client, plan):
    send(client, send(client, client.get(plan.url), "apply"), "undo")
    assert (send(client, plan, "apply").status_code, states(world)) == (409, ["undone"])


def test_an_option_for_workouts_that_have_changed_since_is_refused(world, client, plan):
    for event in world.account.events.values():
        if event["category"] == "WORKOUT":
            event["name"] = "Mine"
    assert (send(client, plan, "apply").status_code, world.sandbox.writes) == (409, [])


def test_a_provider_that_is_down_gives_a_message(world, client, plan):
    world.sandbox.fail("intervals", lambda: httpx.Response(503))
    answer = send(client, plan, "apply")
    assert (answer.status_code, "Intervals.icu" in answer.text, states(world)) == (502, True, ["proposed"])


def test_every_page_has_a_strict_policy_and_a_cycle_blocks_no_reading(world, client):
    with world.store.lock() as was_free:
        assert was_free
        pages = [client.get(f"{world.account.id}/{name}", params={"on": LAST_WEEK + DAY}) for name in PAGES]
        told = send(client, client.get(f"{world.account.id}/today"), "say", words="chest pain")
    assert sum(page.status_code == 200 for page in pages) == len(PAGES) - len(("preview", "card", "crew"))
    assert "urgent medical care" in told.text
    for page in pages:
        assert "default-src 'none'" in page.headers["content-security-policy"]
        assert ("unsafe" in page.headers["content-security-policy"], "<script" in page.text) == (False, False)


def test_uploads_are_limited(world, client):
    page = client.get(f"{world.account.id}/new-plan")
    too_large = send(client, page, "upload", files={"file": b"1,Tue,easy,8\n" * 500_000})
    assert (too_large.status_code, "5 MiB" in too_large.text) == (400, True)
    with httpx.Client(cookies=client.cookies) as other:
        assert send(other, page, "upload", files={"file": b"x" * 22 * 2**20}).status_code == 413
    assert send(client, page, "build", race="x" * 100_000).status_code == 400


@pytest.mark.parametrize(
    "junk", ["", "0", "-1", "nan", "1e999", "9999-12-31", "0001-01-01", "1970-01-01", "2198-12-31", "\0", "<b>"]
)
def test_no_input_ends_in_a_crash(world, client, plan, junk):
    names = "on until id search tap words severity days symptom place programme met feeling minutes proposal seen subject first last race race_date weekly climb goal recording start distance fuel heading entry from"
    values = dict.fromkeys(names.split(), junk)
    for page in PAGES:
        assert client.get(plan.url.join(page), params=values).status_code < 500
    for action in ACTIONS:
        assert client.post(plan.url.join(action), data=fields_of(plan, "apply") | values).status_code < 500


def test_no_form_without_its_fields_ends_in_a_crash(client, plan):
    for action in ACTIONS:
        assert client.post(plan.url.join(action), data={"csrf": fields_of(plan, "apply")["csrf"]}).status_code < 500


def test_a_member_reaches_only_their_own_pages(world, squad):
    ana, ben, _ = squad
    with served(world) as site, site.client(ben.id) as client:
        today = client.get("")
        assert today.url.path == f"/app/{ben.id}/today"
        assert {client.get(path).status_code for path in ("roster", *(f"{ana.id}/{page}" for page in PAGES))} == {404}
        fields = fields_of(today, "tap") | {"tap": "fever"}
        assert {client.post(f"{ana.id}/{action}", data=fields).status_code for action in ACTIONS} == {404}
        assert not world.store_of(ana.id).checkpoint().health.is_open

        send(client, today, "say", words="Shin a bit sore")
        with site.client() as coach:
            assert "Shin a bit sore" in coach.get("roster").text
            assert coach.get("i999/today").status_code == 404
        remove_member(world.runtime, ben.id)
        assert client.get(today.url).status_code == 403


def everything_shown(client, athlete):
    queries = [{"on": LAST_WEEK + DAY}, {"search": "e"}, {}]
    return " ".join(text_of(client.get(f"{athlete.id}/{page}", params=query)) for page in PAGES for query in queries)


def test_a_member_sees_only_what_the_coach_has_shared(world, squad):
    ana = squad[0]
    ana.plan(NEXT_WEEK + 6 * DAY, "Sample Half", 21.1, category="RACE_B", description="Goal 1:50")
    sync_squad(world.runtime, now=world.now)
    for words in ("text Seems to skip her warm-ups", "preference Needs pushing"):
        tell(world.runtime, ana.id, statement_in(words.split(), Answers()), world.now - 6 * DAY)
    [proposal] = world.store_of(ana.id).proposals.open()
    with served(world) as site, site.client(ana.id) as client, site.client() as coach:
        secrets = ["is up", "warm-ups", "pushing", "Pace band", "An option"]
        assert [words for words in secrets if words not in everything_shown(coach, ana)] == []
        shown = everything_shown(client, ana)
        assert [words for words in [*secrets, "speaks against", "looks sound"] if words in shown] == []

        fields = fields_of(client.get(f"{ana.id}/today"), "tap") | {"proposal": proposal.id, "seen": proposal.edition}
        for action in ("apply", "keep", "undo", "replan", "build", "upload", "set-race", "clear-race"):
            assert client.post(f"{ana.id}/{action}", data=fields).status_code == 403
        coachs_entry = world.store_of(ana.id).memos.memory().latest(Topic.PREFERENCE)
        assert client.post(f"{ana.id}/withdraw", data=fields | {"entry": coachs_entry.id}).status_code == 400

        change_member(world.runtime, ana.id, MemberChanges(share_plan=True))
        assert "An option" in everything_shown(client, ana)

        for day in (LAST_WEEK + DAY, MONDAY, NEXT_WEEK):
            ana.plan(day, "Surprise time trial", 5, hide_from_athlete=True)
        sync_squad(world.runtime, now=world.now)
        assert "Surprise" in everything_shown(coach, ana)
        shown = everything_shown(client, ana)
        assert [words for words in ("Surprise", "is up", "An option") if words in shown] == []
