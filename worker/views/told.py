"""What was recorded of a report, and the advice that follows from it."""

from stridewatch.domain.notes.health_replies import acknowledgement
from stridewatch.domain.notes.note import without_repeats
from stridewatch.worker.usecases.tell import Told
from stridewatch.worker.views.blocks import Block


def told_report(told: Told) -> list[Block]:
    recorded = [f"Recorded {memo.id}, {memo.topic}: {memo.text}" for memo in told.recorded]
    taken = [acknowledgement(memo) for memo in told.recorded]
    blocks: list[Block] = [*recorded, *filter(None, taken)]
    health = told.health
    if health.is_open and any(memo.ends for memo in told.recorded):
        blocks.append(f"Something else is still open. {health.reason}")
    if health.is_open:
        questions = filter(None, without_repeats(concern.question for concern in health.concerns))
        blocks += [" ".join([health.advice, *questions]), "When it is over, say: recovered."]
    return blocks
