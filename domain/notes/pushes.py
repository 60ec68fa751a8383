"""What is worth a buzz on the phone. A push may pass through open channels, so it names no symptom and holds no link."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.finding import subject_day
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.notes.health_note import TITLES
from stridewatch.domain.notes.ledger import Board, Entry, Standing
from stridewatch.domain.notes.note import Posted
from stridewatch.domain.training.athlete import Athlete

NIGHT_FROM, NIGHT_UNTIL = time(21, 30), time(7)
WEEK_NOTE_IS_NEWS_FOR = 2 * DAY
FAILURE_IS_TOLD_AFTER = DAY


@dataclass(frozen=True, slots=True)
class Push:
    key: str  # the same news has the same key, and is pushed once
    title: str
    body: str
    is_urgent: bool = False


def fit_for_the_hour(pushes: Sequence[Push], on_their_clock: datetime) -> list[Push]:
    """What is held back at night is still due in the morning, if it is still true."""
    return [push for push in pushes if push.is_urgent or is_daytime(on_their_clock)]


def is_daytime(on_their_clock: datetime) -> bool:
    return NIGHT_UNTIL <= on_their_clock.time() < NIGHT_FROM


def about_notes(board: Board, health: Health, athlete: Athlete, today: date) -> Iterator[Push]:
    """Only a note that stands as we wrote it counts, since the athlete may have put anything into its title."""
    for key, entry in board.entries.items():
        posted = board.posted(key)
        if posted is None or entry.standing is not Standing.LIVE or posted.event.name.endswith(": closed"):
            continue
        if push := _about_health(posted, health) or _about_training(posted, entry, athlete.week_start(today), today):
            yield push


def about_a_failure(since: datetime, now: datetime) -> list[Push]:
    if now - since < FAILURE_IS_TOLD_AFTER:
        return []
    body = "Its cycles have failed for a day, so silence is no all-clear. Run stridewatch doctor for the cause."
    return [Push(f"failing since {since.timestamp():.0f}", "stridewatch cannot check your training", body)]


def _about_health(posted: Posted, health: Health) -> Push | None:
    if posted.key != f"health:{health.since}" or posted.event.name != TITLES.get(health.level):
        return None
    key = f"{posted.key} {health.level}"
    if health.level is HealthLevel.EMERGENCY:
        return Push(
            key, "Urgent: read your stridewatch note now", "Do not train. It is on your calendar.", is_urgent=True
        )
    return Push(key, "Health: a note for you", "Read it on your calendar before you train.")


def _about_training(posted: Posted, entry: Entry, this_week: date, today: date) -> Push | None:
    title, kind = posted.event.name, posted.key.partition(":")[0]
    if kind == "plan" and subject_day(posted.key) >= this_week:
        return Push(f"{posted.key} {entry.severity}", title, "Your calendar has the reason, and what to do about it.")
    if kind == "race" and title.startswith("Race card") and subject_day(posted.key) >= today:
        return Push(f"{posted.key} card", title, "Your race card is on your calendar.")
    if (
        kind == "week"
        and entry.day >= this_week
        and entry.created_on
        and today - entry.created_on <= WEEK_NOTE_IS_NEWS_FOR
    ):
        return Push(posted.key, title, "Your week note is on your calendar.")
    return None
