"""What was recorded of a report, and the advice that follows from it."""

from stridewatch.domain.notes.replies import advice_on
from stridewatch.worker.usecases.tell import Told
from stridewatch.worker.views.blocks import Block


def told_report(told: Told) -> list[Block]:
    recorded = [f"Recorded {memo.id}, {memo.topic}: {memo.text}" for memo in told.recorded]
    health = told.health
    if not health.is_open:
        return [*recorded, *(advice_on(memo) for memo in told.recorded if memo.complaint)]
    questions = " ".join(dict.fromkeys(concern.question for concern in health.concerns if concern.question))
    return [*recorded, f"Health: {health.level}. {health.advice} {questions}"]
