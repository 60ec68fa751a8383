"""Strava has two pairs of rate limits. It sends no Retry-After, and refused calls count against the day."""

from datetime import UTC, datetime, timedelta

from stridewatch.domain.core.days import DAY_S
from stridewatch.providers.http import Response

QUARTER_HOUR_S = 15 * 60


def wait_needed(reply: Response, now: datetime) -> timedelta | None:
    """Returns how long it is until the next call may be made, if this one used up a limit or was refused."""
    period_s = QUARTER_HOUR_S if reply.status == 429 else 0
    for prefix in ("X-RateLimit", "X-ReadRateLimit"):
        usage = _pair(reply, f"{prefix}-Usage")
        limits = _pair(reply, f"{prefix}-Limit")
        for used, limit, window_s in zip(usage, limits, (QUARTER_HOUR_S, DAY_S), strict=False):
            if used >= limit:
                period_s = max(period_s, window_s)
    if not period_s:
        return None
    # The windows reset on the quarter hour and at midnight UTC.
    into_period_s = now.astimezone(UTC).timestamp() % period_s
    until_reset = timedelta(seconds=period_s - into_period_s)
    return max(until_reset, reply.retry_after or until_reset)


def _pair(reply: Response, header: str) -> list[int]:
    """Reads a header such as "100,1000", which gives a figure for the quarter hour and one for the day."""
    try:
        return [int(figure) for figure in reply.headers.get(header, "").split(",")]
    except ValueError:
        return []
