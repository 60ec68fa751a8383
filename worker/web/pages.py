"""The read-only pages that `serve` offers at secret addresses."""

from collections.abc import Callable
from dataclasses import dataclass

from stridewatch.domain.assessment.review import Span
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.usecases.links import Access, notes_feed
from stridewatch.worker.usecases.looking_back import review_training
from stridewatch.worker.usecases.race_card import CardWish, race_card
from stridewatch.worker.views.crew_sheet import crew_report
from stridewatch.worker.views.output import as_json_text
from stridewatch.worker.views.page import as_page
from stridewatch.worker.views.race_card import card_document, card_report, card_style
from stridewatch.worker.views.review import review_report

FEED = "notes.ics"


@dataclass(frozen=True, slots=True)
class Page:
    media_type: str
    render: Callable[[Runtime, str], str | bytes]  # for an athlete's id


def _review(runtime: Runtime, athlete_id: str) -> str:
    return as_page(review_report(review_training(runtime, athlete_id, Span.WEEK)))


def _card(runtime: Runtime, athlete_id: str) -> str:
    plan = race_card(runtime, athlete_id, CardWish())
    return as_page(card_report(plan), card_style(plan))


def _crew_sheet(runtime: Runtime, athlete_id: str) -> str:
    return as_page(crew_report(race_card(runtime, athlete_id, CardWish(for_the_crew=True))), "sheet")


def _card_as_json(runtime: Runtime, athlete_id: str) -> str:
    return as_json_text(card_document(race_card(runtime, athlete_id, CardWish())))


PAGES = {
    FEED: Page("text/calendar", notes_feed),
    "review.html": Page("text/html", _review),
    "race.html": Page("text/html", _card),
    "crew.html": Page("text/html", _crew_sheet),
    "race.json": Page("application/json", _card_as_json),
}


def addresses(base_url: str, access: Access) -> dict[str, str]:
    base_url = base_url.rstrip("/")
    names = [name for name in PAGES if name != FEED or access.has_a_feed] if access.read_only_token else []
    read_only = {name: f"{base_url}/pages/{access.read_only_token}/{name}" for name in names}
    return {**read_only, "home": f"{base_url}/home/{access.home_token}"}
