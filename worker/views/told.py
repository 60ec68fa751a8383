"""What was recorded of a report, and the advice that follows from it."""

from stridewatch.domain.notes.health_replies import how_it_was_taken
from stridewatch.worker.usecases.tell import Told
from stridewatch.worker.views.blocks import Block


def told_report(told: Told) -> list[Block]:
    recorded = [f"Recorded {memo.id}, {memo.topic}: {memo.text}" for memo in told.recorded]
    taken = list(filter(None, map(how_it_was_taken, told.recorded)))
    health = told.health
    if not health.is_open:
        return [*recorded, *taken]
    questions = " ".join(dict.fromkeys(concern.question for concern in health.concerns if concern.question))
    return [
        *recorded,
        *taken,
        f"Health: {health.level}. {health.advice} {questions}",
        "When it is over, say: recovered.",
    ]
