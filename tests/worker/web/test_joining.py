import re
from html import unescape

import httpx
import pytest

from tests.pages import served, text_of

APP = {"client_id": "1000", "client_secret": "sample-secret"}


@pytest.fixture
def invited(world, cli):
    """A club with an app and no key, and a browser that has opened its invitation."""
    world.configure(intervals={**APP, "api_key": None})
    cli.set(intervals={**APP, "api_key": None})
    with served(world) as site, httpx.Client(follow_redirects=True) as browser:
        page = browser.get(cli("athletes", "invite", "--base", site.url).out.strip())
        browser.asked = httpx.URL(unescape(re.search(r'href="([^"]+/oauth/authorize[^"]+)"', page.text)[1])).params
        yield browser


def come_back(browser, **query):
    return browser.get(browser.asked["redirect_uri"], params=query)


def test_an_athlete_joins_by_signing_in_and_is_read_with_their_own_token(world, cli, invited):
    athlete = world.account
    world.run_weeks()
    page = come_back(invited, state=invited.asked["state"], code=f"sample-code-{athlete.id}")
    assert (page.status_code, page.url.path) == (200, f"/app/{athlete.id}/today")
    [cycle] = cli.now("sync", "--all", "--json").json
    assert (cycle["status"], cycle["baseline"]["latest_week"]["distance_m"], athlete.notes) == ("ok", 40_000, [])
    listed = cli("athletes", "list", "--json")
    assert (listed.json[0]["signed_in"], athlete.api_key in listed.out) == (True, False)
    cli("athletes", "remove", athlete.id, "--yes")
    assert "DELETE /intervals/api/v1/disconnect-app" in world.sandbox.requests


def test_a_sign_in_that_was_declined_or_is_not_ours_adds_nobody(world, cli, invited):
    code = f"sample-code-{world.account.id}"
    assert "Access was not granted" in text_of(come_back(invited, error="access_denied"))
    assert come_back(invited, state="forged", code=code).status_code == 400
    assert httpx.get(invited.asked["redirect_uri"], params={"state": "", "code": code}).status_code == 403
    old = cli("athletes", "invite", "--base", "").out.strip().rpartition("/")[2]
    assert httpx.get(invited.asked["redirect_uri"].replace("join/back", f"home/{old}")).status_code == 403
    cli("athletes", "invite", "--base", "", "--renew")
    assert come_back(invited, state=invited.asked["state"], code=code).status_code == 403
    assert world.members.ids() == []
