"""What `serve` offers at secret addresses."""

from collections.abc import Callable
from secrets import token_urlsafe

from stridewatch.domain.assessment.race_brief import for_the_athlete
from stridewatch.domain.race.strategy import Strategy
from stridewatch.providers.files.disk import read_bytes
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.job import Job
from stridewatch.worker.outlook import next_brief, strategy_for
from stridewatch.worker.reviews import Span, review
from stridewatch.worker.stored import assessment_at, evidence_at
from stridewatch.worker.views.output import as_json_text
from stridewatch.worker.views.page import as_page
from stridewatch.worker.views.race_card import card_document, card_report


def page_token(job: Job, renew: bool = False) -> str:
    if renew or (token := job.store.state("page token", str)) is None:
        job.store.save_state("page token", token := token_urlsafe(24))
    return token


def _strategy(job: Job) -> Strategy:
    assessment = assessment_at(job, now := wall_clock(), evidence_at(job, now))
    brief = for_the_athlete(next_brief(job, assessment), assessment)
    return strategy_for(job, brief, assessment, now, keep=False)


PAGES: dict[str, tuple[str, Callable[[Job], str | bytes]]] = {
    "notes.ics": ("text/calendar", lambda job: read_bytes(job.settings.feed_path, 20 * 2**20)),
    "review.html": ("text/html", lambda job: as_page(review(job, Span.WEEK, None, wall_clock())[1])),
    "race.html": ("text/html", lambda job: as_page(card_report(_strategy(job)), "card")),
    "race.json": ("application/json", lambda job: as_json_text(card_document(_strategy(job)))),
}
