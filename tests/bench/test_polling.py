from statistics import mean

import pytest

from tests.bench.timing import report
from tests.polled_month import live_a_month

WAYS = {"A key": (False, False), "OAuth": (True, False), "OAuth with webhooks": (True, True)}


@pytest.mark.parametrize("way", WAYS)
def test_a_month(world, way):
    by_oauth, with_webhooks = WAYS[way]
    month = live_a_month(world, by_oauth, with_webhooks)
    report(f"{way}: requests a day", mean(month.requests_by_day.values()))
    report(f"{way}: on the busiest day", max(month.requests_by_day.values()), target=100 if by_oauth else None)
    report(f"{way}: from upload to note at usual hours", mean(month.usual_delays_min), "min")
    report(f"{way}: at most", max(month.usual_delays_min), "min", target=30)
    report(f"{way}: at other hours, at most", max(month.odd_delays_min), "min")
    report(f"{way}: from a reply to its change, at most", max(month.reply_delays_min), "min")
