import pytest

from stridewatch.domain.core.days import DAY
from stridewatch.providers.sandbox.sample import sample_marathoner
from tests.world import LAST_WEEK, MONDAY, at

MARKUP = "</p></svg><script>document.title='x'</script><img src=x onerror=alert(1)> & <b>bold</b>"


def test_a_review_gives_expected_observed_reasons_and_what_changes(world, cli):
    world.run_weeks(40, 40, 40, 40, 40, 20)
    world.plan_week(LAST_WEEK)
    world.account.mark("SICK", LAST_WEEK, LAST_WEEK + 2 * DAY)
    world.sync()
    week = cli.now("review", "--json").json
    assert (week["expected"], week["reasons"]) == ("40 km planned.", ["You were marked sick 9-11 Feb."])
    assert week["observed"] == "20 km in 4 runs, 1h50 at 5:30/km, 50% of the plan."
    assert "not caught up" in week["changes"]
    assert cli.now("review", "session", "--json").json["first_day"] == "2026-02-15"
    assert "220 km in 24 runs" in cli.now("review", "block").text


@pytest.mark.parametrize("span", ["session", "week", "block"])
def test_the_page_fits_a_phone_and_keeps_text_as_text(world, cli, browser, tmp_path, span):
    world.account = sample_marathoner(world.sandbox, world.now)
    world.account.upload(at(MONDAY - DAY, "18:00"), 3, name=MARKUP, description=MARKUP + "x" * 90)
    world.account.wellness[-2]["comments"] = MARKUP
    world.account.plan(MONDAY - DAY, MARKUP, 3)
    world.account.plan(MONDAY + DAY, f"30 km {MARKUP}", 3)
    cli.connect(world)
    cli.now("sync")
    cli.now("review", span, "--html", tmp_path / "review.html")

    page, requests = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "review.html").as_uri())
    assert MARKUP in page.inner_text("body")
    assert (page.locator("script, img, b").count(), page.locator("figure svg").count(), len(requests)) == (0, 5, 1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
