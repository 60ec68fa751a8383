"""Times of day, as people type them."""

import re
from contextlib import suppress
from datetime import time

from stridewatch.domain.errors import InputError


def time_of_day(text: str) -> time:
    match = re.fullmatch(r"(\d\d?)(?:[:.h](\d\d)(?::00)?)? ?([ap]m)?", text.strip().lower())
    if match and (match[2] or match[3]) and not (match[3] and int(match[1]) > 12):
        hour = int(match[1]) % 12 + 12 * (match[3] == "pm") if match[3] else int(match[1])
        with suppress(ValueError):
            return time(hour, int(match[2] or 0))
    raise InputError(f"{text[:30]!r} is not a time of day. Write it as 09:30.")
