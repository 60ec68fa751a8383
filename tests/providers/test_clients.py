"""The requests that the clients send, and how they take the replies."""

import json
from base64 import b64encode
from datetime import date

import httpx
import pytest

from stridewatch.domain.core.days import Days
from stridewatch.domain.notes.note import Note
from stridewatch.providers import http
from stridewatch.providers.errors import OutcomeUnknown, RateLimited, Refused, Unavailable
from stridewatch.providers.intervals import rows
from stridewatch.providers.intervals.client import Intervals
from stridewatch.providers.rows import parse_rows

URL = "http://127.0.0.1:9/api/v1"
WEEK = Days.week(date(2026, 2, 9))
NOTE = Note("week:2026-02-16", date(2026, 2, 16), "Title", "Body")


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def intervals(pauses):
    with http.new_client() as client:
        yield Intervals(http.Http("Intervals.icu", client, pauses.append), URL, "SECRET", "i1")


def test_a_list_is_asked_for_as_the_provider_wants_it(intervals, respx_mock):
    route = respx_mock.get(f"{URL}/athlete/i1/activities").respond(json=[])
    intervals.activities(WEEK)
    request = route.calls.last.request
    assert request.headers["Authorization"] == f"Basic {b64encode(b'API_KEY:SECRET').decode()}"
    assert request.headers["User-Agent"].startswith("stridewatch/")
    assert (request.url.params["oldest"], request.url.params["newest"]) == ("2026-02-08", "2026-02-16")
    assert "limit" not in request.url.params


def test_a_note_is_sent_with_a_time_and_our_mark(intervals, respx_mock):
    reply = [{"id": 7, "category": "NOTE", "start_date_local": "2026-02-16T00:00:00"}]
    route = respx_mock.post(f"{URL}/athlete/i1/events/bulk").respond(json=reply)
    assert intervals.create_note(NOTE).id == "7"
    [sent] = json.loads(route.calls.last.request.content)
    assert (sent["start_date_local"], sent["external_id"]) == ("2026-02-16T00:00:00", "stridewatch:week:2026-02-16")


def test_reads_are_retried_a_bounded_number_of_times_with_jitter(intervals, respx_mock, pauses):
    route = respx_mock.get().respond(500)
    for _ in range(5):
        with pytest.raises(Unavailable):
            intervals.wellness(WEEK)
    assert route.call_count == 15
    assert len(set(pauses)) > 5


@pytest.mark.parametrize(
    ("failure", "error", "calls"), [(httpx.ReadTimeout, OutcomeUnknown, 1), (httpx.ConnectError, Unavailable, 3)]
)
def test_a_write_is_resent_only_if_it_cannot_have_arrived(intervals, respx_mock, failure, error, calls):
    route = respx_mock.post().mock(side_effect=failure)
    with pytest.raises(error):
        intervals.create_note(NOTE)
    assert route.call_count == calls


def test_retry_after_may_be_a_date(intervals, respx_mock):
    respx_mock.get().respond(429, headers={"Retry-After": "Wed, 01 Jan 2120 00:00:00 GMT"})
    with pytest.raises(RateLimited) as limited:
        intervals.wellness(WEEK)
    assert limited.value.wait == http.LONGEST_WAIT


def test_a_refusal_that_echoes_the_key_does_not_pass_it_on(intervals, respx_mock):
    respx_mock.post().respond(422, json={"error": "Bad name for SECRET"})
    with pytest.raises(Refused, match=r"Bad name for\)"):
        intervals.create_note(NOTE)


def test_a_proxys_404_page_is_no_proof_of_a_deletion(intervals, respx_mock):
    respx_mock.get().respond(404, html="<h1>Not found</h1>")
    with pytest.raises(Unavailable):
        intervals.event("7")


def test_an_endless_reply_is_cut_off(intervals, respx_mock):
    respx_mock.get().respond(content=iter(lambda: b" " * 2**20, None))
    with pytest.raises(Unavailable, match="64 MiB"):
        intervals.wellness(WEEK)


@pytest.mark.parametrize(
    ("end", "last_day"),
    [("2026-08-15T00:00:00", 14), ("2026-08-15T09:00:00", 15), (None, 2), ("2026-08-02T00:00:00", 2)],
)
def test_an_events_end_is_exclusive(end, last_day):
    row = {"id": 1, "category": "SICK", "start_date_local": "2026-08-02T00:00:00", "end_date_local": end}
    assert rows.event(row).last_day == date(2026, 8, last_day)


@pytest.mark.parametrize("spoilt", [{"distance": -1}, {"moving_time": "NaN"}, {"start_date_local": 5}, {"id": "../x"}])
def test_an_impossible_value_spoils_only_its_row(spoilt):
    good = {"id": "i1", "start_date_local": "2026-02-10T07:00:00", "type": "Run", "distance": 5000, "name": "\ud83c"}
    listing = parse_rows([good, {**good, **spoilt}], rows.recording)
    assert (len(listing.items), len(listing.bad_rows)) == (1, 1)
