"""A reply in the athlete's own words is told how we took it, or that we did not understand it."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.core.wording import capitalised, listed
from stridewatch.domain.health.level import IF_SUDDEN_OR_SEVERE, Concern, Health, HealthLevel
from stridewatch.domain.health.own_words.reading import read, reported_alone
from stridewatch.domain.memory.complaints import (
    AFTER_AN_EMERGENCY,
    MAKES_WORSE,
    TAKES_BACK,
    OpenComplaint,
    complaints_in,
    ended_by,
    is_late_for_a_misreading,
    made_worse,
    open_complaints,
    said_to_be_over,
    says_it_is_worse,
    taken_back,
)
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.memory.reports import symptom_report

KEPT = "kept"  # the confirmation of any free words begins like this
MOST_NAMED = 3  # complaints of one text
TAKEN_BACK = "I have taken that back."
TOOK_IT_AS = "I took that as: "
IN_ONE_WORD = "To report pain or illness, one word will do: pain, ill or fever."


def in_own_words(memo: Memo, words: str, memory: Memory, is_in_a_health_note: bool) -> Memo:
    """`words` are the memo's text without its courtesies."""
    standing = list(open_complaints(memory, memo.day))
    # In another note, an answer is only about a reading that was said back there.
    meant = [one for one in standing if is_in_a_health_note or one.memo.source == memo.source]
    memo = as_an_answer(memo, words, standing if words == MAKES_WORSE and not meant else meant, memory)
    if meant and words == TAKES_BACK:
        return memo
    if memo.topic is Topic.TEXT and (mention := reported_alone(words)):
        memo = symptom_report(replace(memo, text=""), mention.complaint(memo.day), memory)

    if reading := said_back(memo):
        return replace(memo, confirmation=f"{KEPT}. {reading}")
    if ended := [one.complaint.name for one in ended_by(memo, memory, memo.day)]:
        return replace(memo, confirmation=f"{KEPT}. I took that as the end of: {listed(ended)}.")
    if (standing or is_in_a_health_note) and read(memo.text).is_about_health:
        ending = f"recovered, or if I misread you: {TAKES_BACK}" if meant and meant[-1].is_our_reading else "recovered"
        return replace(memo, confirmation=f"{KEPT}. The advice stands until you reply: {ending}")
    return replace(memo, confirmation=f"{KEPT}. {_how_it_was_taken(memo)}")


def as_an_answer(memo: Memo, words: str, meant: Sequence[OpenComplaint], memory: Memory) -> Memo:
    """Lets "fine" or "worse" move the latest of those complaints. Any other memo comes back as it is."""
    if meant and words == TAKES_BACK:
        return _after_fine(memo, meant[-1])
    if meant and says_it_is_worse(words):
        return made_worse(memo, meant[-1], memory)
    return memo


def after_a_recovery(report: Memo, memory: Memory) -> str:
    """Returns what a report of recovery is told. `memory` is as it was before."""
    for found in open_complaints(memory, report.day):
        if found.level is HealthLevel.EMERGENCY and found.is_covered_by(report):
            return AFTER_AN_EMERGENCY
    return "good. Ease back in."


def without_its_advice(confirmation: str) -> str:
    """Cuts a confirmation short once its complaint is over, so that it contradicts no later advice."""
    lead_in, took, rest = confirmation.partition(TOOK_IT_AS)
    return f"{lead_in}{took}{rest.partition('.')[0]}." if took else confirmation


def acknowledgement(memo: Memo) -> str:
    """Returns what someone is told of a report that they made outside a note. It may be empty."""
    return capitalised(memo.confirmation) or _how_it_was_taken(memo)


def _how_it_was_taken(memo: Memo) -> str:
    """It is empty for a memo that is not read for symptoms."""
    if memo.topic not in (Topic.SYMPTOM, Topic.TEXT):
        return ""
    if found := complaints_in(memo):
        return f"{TOOK_IT_AS}{'; '.join(one.complaint.name for one in reversed(found[-MOST_NAMED:]))}."
    if memo.ends:
        return "I took that as the end of it."
    if memo.supersedes and memo.topic is Topic.TEXT:
        return TAKEN_BACK
    if memo.complaint:
        return f"{TOOK_IT_AS}{memo.complaint.name}."
    if read(memo.text).is_about_health:
        return f"I found no new pain or illness in that. {IN_ONE_WORD}"
    return f"It was not understood, so nothing has changed. {IN_ONE_WORD} {IF_SUDDEN_OR_SEVERE}"


def said_back(memo: Memo) -> str:
    """Tells how a complaint was read, with the advice for that alone. It is empty where there is none."""
    complaints = complaints_in(memo)
    if not complaints:
        return ""
    found = complaints[-1]
    concern = Concern(found.level, memo.day, reason="", rules_out_all_sport=found.complaint.rules_out_all_sport)
    sentences = [_how_it_was_taken(memo), Health(found.level, (concern,)).advice]
    if found.can_be_taken_back:
        sentences.append(f"If I misread you, reply: {TAKES_BACK}")
    return " ".join(sentences)


def _after_fine(memo: Memo, latest: OpenComplaint) -> Memo:
    if not latest.can_be_taken_back:
        return replace(memo, confirmation="the advice stands until you say: recovered")
    if is_late_for_a_misreading(memo, latest):
        return replace(said_to_be_over(memo, latest), confirmation="I took that as the end of it. Ease back in.")
    confirmation = TAKEN_BACK
    if latest.level is HealthLevel.EMERGENCY:
        confirmation += f" But if you did have {latest.complaint.name}, get urgent care, even if it has passed."
    return replace(taken_back(memo, latest), confirmation=confirmation)
