"""A reply in the athlete's own words is told how we took it, or that we did not understand it."""

from dataclasses import replace

from stridewatch.domain.health.level import Concern, Health, HealthLevel
from stridewatch.domain.health.own_words.reading import read, reported_alone
from stridewatch.domain.memory.complaints import (
    MAKES_WORSE,
    TAKES_BACK,
    OpenComplaint,
    complaint_in,
    made_worse,
    open_complaints,
    taken_back,
)
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.memory.reports import symptom_report

KEPT = "kept"  # the confirmation of any free words begins like this
IN_ONE_WORD = "To report pain or illness, one word will do: pain, ill or fever."


def in_own_words(memo: Memo, words: str, memory: Memory, is_in_a_health_note: bool) -> Memo:
    """`words` are the memo's text without its courtesies."""
    standing = list(open_complaints(memory, memo.day))
    if words == TAKES_BACK:
        # In another note it is only about a reading that was said back there.
        meant = [one for one in standing if is_in_a_health_note or one.memo.source == memo.source]
        if meant:
            return _after_fine(memo, meant[-1])
    if words == MAKES_WORSE and standing:
        memo = made_worse(memo, standing[-1], memory)
    elif mention := reported_alone(words):
        memo = symptom_report(replace(memo, text=""), mention.complaint(memo.day), memory)

    if (standing or is_in_a_health_note) and not complaint_in(memo) and read(memo.text).is_about_health:
        return replace(memo, confirmation=f"{KEPT}. The advice stands until you reply: recovered")
    return replace(memo, confirmation=f"{KEPT}. {said_back(memo) or how_it_was_taken(memo)}")


def how_it_was_taken(memo: Memo) -> str:
    """It is empty for a memo that is not read for symptoms."""
    if memo.topic not in (Topic.SYMPTOM, Topic.TEXT):
        return ""
    if found := complaint_in(memo):
        return f"I took that as: {found.complaint.name}."
    if read(memo.text).is_about_health:
        return f"I found no pain or illness in that. {IN_ONE_WORD}"
    return f"It was not understood, so nothing has changed. {IN_ONE_WORD}"


def said_back(memo: Memo) -> str:
    """Tells how a complaint was read, with the advice for that alone. It is empty where there is none."""
    found = complaint_in(memo)
    if found is None or found.level is HealthLevel.NORMAL:
        return ""
    concern = Concern(found.level, memo.day, reason="", rules_out_all_sport=found.complaint.rules_out_all_sport)
    sentences = [how_it_was_taken(memo), Health(found.level, (concern,)).advice]
    if found.can_be_taken_back:
        sentences.append(f"If I misread you, reply: {TAKES_BACK}")
    return " ".join(sentences)


def _after_fine(memo: Memo, latest: OpenComplaint) -> Memo:
    if not latest.can_be_taken_back:
        return replace(memo, confirmation="the advice stands until you reply: recovered")
    return replace(taken_back(memo, latest), confirmation="I misread you, and have taken that back.")
