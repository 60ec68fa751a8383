"""When each member's next cycle is due."""

from hashlib import sha256

KEY_QUOTA_A_DAY, REQUESTS_A_CYCLE = 5000, 3
QUOTA_SHARE = 0.8  # the rest is for profiles, writes and webhooks
LONGEST_BACK_OFF_S = 6 * 3600


def period_s(every_s: float, sharing_a_key: int) -> float:
    """Stretched so that all who share a key stay within its daily quota. An athlete's own key is theirs to spend."""
    by_quota_s = 86_400 * REQUESTS_A_CYCLE * sharing_a_key / (QUOTA_SHARE * KEY_QUOTA_A_DAY)
    return max(every_s, by_quota_s) if sharing_a_key > 1 else every_s


def next_due(athlete_id: str, now_s: float, every_s: float, failures: int) -> float:
    """Each athlete has a fixed moment in the period, which spreads the load. Failures double the wait."""
    wait_s = min(every_s * (2 ** min(failures, 20) - 1), max(LONGEST_BACK_OFF_S, every_s))
    phase_s = int.from_bytes(sha256(athlete_id.encode()).digest()[:4]) / 2**32 * every_s
    return float(now_s + wait_s + (phase_s - now_s - wait_s) % every_s)
