"""What the athlete writes below a note's last line. Each line is one reply, and is acted on once."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime

from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import folded, plain, short_date
from stridewatch.domain.health.level import EMERGENCY_ADVICE, Concern, Health, HealthLevel
from stridewatch.domain.health.mentions import mentioned_symptom
from stridewatch.domain.health.symptoms import BY_NAME, Complaint, symptom_named
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.memory.reports import recovery_report, symptom_report
from stridewatch.domain.notes.ledger import Board, Entry
from stridewatch.domain.notes.note import Posted

MOST_LINES, LONGEST_LINE = 50, 1000
LONGEST_SNOOZE_DAYS = 84
CONFIRMS, NOTED = "Your reply ", "noted."

_COURTESY = re.compile(r"^please |[ ,.!]+(?:please|thanks|thank you|thx)$")
_APPLY = re.compile(r"apply:? #?(\w{3,12})")
_SNOOZE = re.compile(r"snooze(?: (?:for )?(\d{1,4}) ?(d|days?|w|wks?|weeks?))?")
_RECOVERED = re.compile(r"(?:i(?:'m| am| have)? )?(?:recovered|all better)(?: from (.+))?")


@dataclass(frozen=True, slots=True)
class Reply:
    id: str
    posted: Posted
    text: str

    @property
    def words(self) -> str:
        words = " ".join(folded(self.text).replace("’", "'").split()).strip(" .!\"'*")
        return _COURTESY.sub("", words) or words

    @property
    def quoted(self) -> str:
        return f'{CONFIRMS}"{plain(self.text, 30)}":'

    @property
    def proposal_id(self) -> str | None:
        """Only a note that is still ours, to the letter, can authorize anything."""
        match = _APPLY.fullmatch(self.words)
        return match[1].upper() if match and self.posted.untouched else None

    @property
    def confirms_the_goal(self) -> bool:
        return self.words == "confirm" and self.posted.untouched


def replies_in(posted: Posted) -> Iterator[Reply]:
    seen = Counter[str]()
    lines = [line.strip()[:LONGEST_LINE] for line in re.split(r"[\r\n]+|<br ?/?>", posted.reply) if line.strip()]
    for number, line in enumerate(lines):
        seen[line] += 1
        if number >= len(lines) - MOST_LINES:
            yield Reply(memo_id(posted.key, line, seen[line]), posted, line)


def new_replies(board: Board, memory: Memory) -> list[Reply]:
    copies = (
        copy for key in sorted(board.copies, key=lambda key: board.entries[key].day) for copy in board.copies[key]
    )
    return list({reply.id: reply for copy in copies for reply in replies_in(copy) if reply.id not in memory}.values())


def earlier_confirmation(reply: Reply, memory: Memory) -> str | None:
    """The note shows that it was acted on, although the memory does not: the store has been lost since.

    A note confirms only its latest replies. For one above those, the words are empty.
    """
    lines = [line for line in reply.posted.body.split("\n") if line.startswith(CONFIRMS)]
    replies, said = list(replies_in(reply.posted)), {}
    for one in replies:
        if lines and lines[0].startswith(one.quoted):
            said[one.id] = lines.pop(0).removeprefix(one.quoted).strip()
    below = replies[replies.index(reply) + 1 :]
    is_above_one = any(one.id in said and one.id not in memory for one in below)
    return said.get(reply.id, "" if is_above_one else None)


def as_memo(reply: Reply, day: date, now: datetime) -> Memo:
    return Memo(reply.id, Topic.TEXT, day, reply.text, f"reply in {reply.posted.key}", now, confirmation=NOTED)


def understood(memo: Memo, reply: Reply, entry: Entry, memory: Memory) -> Memo:
    """Any reply but `apply` and `confirm`, which need more than the memory."""
    key, is_ours = reply.posted.key, reply.posted.untouched
    severity = max(Severity.WARN, entry.severity or Severity.HIGH, key=lambda severity: severity.rank)
    is_about_health = key.startswith("health:")
    if reply.words in ("ok", "okay") and is_ours:
        if key.startswith(("plan:", "race:")):
            said = "the plan stays, and this is not raised again unless it gets worse."
            return replace(
                memo, topic=Topic.ACCEPTED, subject=key, severity=severity, until=entry.day + 7 * DAY, confirmation=said
            )
        return (
            replace(memo, confirmation="noted. The advice stands until you reply: recovered")
            if is_about_health
            else memo
        )
    if (snooze := _SNOOZE.fullmatch(reply.words)) and is_ours:
        if is_about_health:
            return replace(memo, confirmation="health advice cannot be snoozed. When it is over, reply: recovered")
        return snoozed(memo, snooze[0], severity, key, entry.topics)
    if (recovered := _RECOVERED.fullmatch(reply.words)) and (
        not recovered[1] or (symptom := symptom_named(recovered[1]))
    ):
        report = recovery_report(memo, symptom.name if recovered[1] and symptom else "", memory)
        return replace(report, confirmation="good. Ease back in.")
    if symptom := symptom_named(reply.text):
        report = symptom_report(replace(memo, text=""), Complaint(symptom.name, memo.day), memory)
        return replace(report, confirmation=f"noted. {advice_on(report)}")
    if (mention := mentioned_symptom(reply.text)) and mention.level is HealthLevel.EMERGENCY:
        return replace(memo, confirmation=f"noted. If that means {mention.name}: {EMERGENCY_ADVICE}")
    if reply.words.startswith(("apply", "snooze")):
        return replace(
            memo, confirmation="not understood. Write apply and the option's id, or snooze 2w, alone on a line."
        )
    return memo


def snoozed(memo: Memo, words: str, up_to: Severity, subject: str = "", codes: tuple[str, ...] = ()) -> Memo:
    """`words` begin like "snooze 2w". With no codes it is of every rule."""
    length = _SNOOZE.match(words)
    assert length
    days = int(length[1] or 1) * (1 if (length[2] or "w").startswith("d") else 7)
    until = memo.day + min(days, LONGEST_SNOOZE_DAYS) * DAY
    said = f"plan warnings are snoozed until {short_date(until)}, unless they get worse."
    return replace(
        memo, topic=Topic.SNOOZE, subject=subject, until=until, severity=up_to, codes=codes, confirmation=said
    )


def advice_on(report: Memo) -> str:
    assert report.complaint
    level, is_illness = (
        report.complaint.level(report.day),
        BY_NAME[report.subject].level is HealthLevel.SERIOUS and BY_NAME[report.subject].is_illness,
    )
    return Health(level, (Concern(level, report.day, "", rules_out_all_sport=is_illness),)).advice
