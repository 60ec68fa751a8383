"""When each member's next cycle is due."""

from hashlib import sha256

from stridewatch.domain.core.days import DAY_S

KEY_QUOTA_A_DAY = 5000  # what Intervals.icu allows a personal key
POOL_A_USER_A_DAY = 100  # what it allows an OAuth app, for all of its users together
LARGEST_POOL_A_DAY = 50_000
REQUESTS_A_CYCLE = 3
QUOTA_SHARE = 0.8  # the rest is for profiles, writes and webhooks
LONGEST_BACK_OFF_S = 6 * 3600
MOST_DOUBLINGS = 20


def period_s(every_s: float, sharing_a_key: int) -> float:
    """Stretches the period so that all who share a key stay within its quota. An own key is theirs to spend."""
    if sharing_a_key <= 1:
        return every_s
    by_quota_s = DAY_S * REQUESTS_A_CYCLE * sharing_a_key / (QUOTA_SHARE * KEY_QUOTA_A_DAY)
    return max(every_s, by_quota_s)


def stretch_of_the_pool(users: int) -> float:
    """The app's pool stops growing with its users, and from then on each has to make do with less."""
    return max(1, users * POOL_A_USER_A_DAY / LARGEST_POOL_A_DAY)


def next_due(athlete_id: str, now_s: float, every_s: float, failures: int) -> float:
    """Each athlete has a fixed moment in the period, which spreads the load. Each failure doubles the wait."""
    doubled_s = every_s * (2 ** min(failures, MOST_DOUBLINGS) - 1)
    wait_s = min(doubled_s, max(LONGEST_BACK_OFF_S, every_s))
    moment_s = _place_in_the_period(athlete_id) * every_s
    return float(now_s + wait_s + (moment_s - now_s - wait_s) % every_s)


def _place_in_the_period(athlete_id: str) -> float:
    """Gives a share from 0 to 1 that is always the same for one athlete."""
    return int.from_bytes(sha256(athlete_id.encode()).digest()[:4]) / 2**32
