"""What was recorded of a report, and the advice that follows from it."""

from stridewatch.domain.notes.health_replies import how_it_was_taken
from stridewatch.worker.usecases.tell import Told
from stridewatch.worker.views.blocks import Block


def told_report(told: Told) -> list[Block]:
    recorded = [f"Recorded {memo.id}, {memo.topic}: {memo.text}" for memo in told.recorded]
    taken = [sentence for memo in told.recorded if (sentence := how_it_was_taken(memo))]
    health = told.health
    if not health.is_open:
        return [*recorded, *taken]
    questions = " ".join(dict.fromkeys(concern.question for concern in health.concerns if concern.question))
    return [*recorded, *taken, f"Health: {health.level}. {health.advice} {questions}"]
