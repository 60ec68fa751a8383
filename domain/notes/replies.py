"""The athlete replies below a note's last line. Each line is one reply, and is acted on once."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.finding import Finding, Severity, pattern_of
from stridewatch.domain.core.wording import folded, plain, short_date
from stridewatch.domain.health.own_words.reading import read, reported_alone
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.memory.reports import recovery_report
from stridewatch.domain.notes.health_replies import after_a_recovery, in_own_words
from stridewatch.domain.notes.ledger import Board, Entry
from stridewatch.domain.notes.note import Posted

MOST_LINES = 50  # only the latest replies in a note are read
LONGEST_LINE = 1000  # characters
LONGEST_QUOTE = 30  # characters of a reply that its confirmation repeats
LONGEST_SNOOZE_DAYS = 84
ACCEPTED_FOR = WEEK  # from the day of the note
CONFIRMS = "Your reply "  # every confirmation begins like this

_LINE_BREAK = re.compile(r"[\r\n]+|<br ?/?>")
# "please snooze", "ok, thanks"
_COURTESY = re.compile(r"^please |[ ,.!]+(?:please|thanks|thank you|thx)$")
# "apply 7f3a21", "apply: #7f3a21"
_APPLY = re.compile(r"apply:? #?(?P<id>\w{3,12})")
# "snooze", "snooze 2w", "snooze for 10 days"
_SNOOZE = re.compile(r"snooze(?: (?:for )?(?P<number>\d{1,4}) ?(?P<unit>d|days?|w|wks?|weeks?))?")
# "recovered", "i'm all better", "i have recovered from knee pain"
_RECOVERED = re.compile(r"(?:i(?:'m| am| have)? )?(?:recovered|all better)(?: from (?P<symptom>.+))?")


@dataclass(frozen=True, slots=True)
class Reply:
    id: str
    posted: Posted
    text: str

    @property
    def words(self) -> str:
        """This is the text in lower case, without the punctuation and courtesies around it."""
        text = folded(self.text).replace("’", "'")
        words = " ".join(text.split()).strip(" .!\"'*")
        return _COURTESY.sub("", words) or words

    @property
    def quoted(self) -> str:
        return f'{CONFIRMS}"{plain(self.text, LONGEST_QUOTE)}":'

    @property
    def proposal_id(self) -> str | None:
        """Only a note that is still ours, to the letter, can authorize anything."""
        match = _APPLY.fullmatch(self.words)
        return match["id"].upper() if match and self.posted.untouched else None

    @property
    def confirms_the_goal(self) -> bool:
        return self.words == "confirm" and self.posted.untouched


def replies_in(posted: Posted) -> Iterator[Reply]:
    lines = [line.strip()[:LONGEST_LINE] for line in _LINE_BREAK.split(posted.reply) if line.strip()]
    first_read = len(lines) - MOST_LINES
    # The same words a second time are a second reply, so the count goes into the id.
    times_seen = Counter[str]()
    for index, line in enumerate(lines):
        times_seen[line] += 1
        if index >= first_read:
            yield Reply(memo_id(posted.key, line, times_seen[line]), posted, line)


def new_replies(board: Board, memory: Memory) -> list[Reply]:
    """Returns the replies not yet acted on, oldest note first. One that stands in two copies counts once."""
    by_id = {}
    for key in sorted(board.copies, key=lambda key: board.entries[key].day):
        for copy in board.copies[key]:
            for reply in replies_in(copy):
                if reply.id not in memory:
                    by_id[reply.id] = reply
    return list(by_id.values())


def earlier_confirmation(reply: Reply) -> str:
    """Returns what the note itself says that the reply was told, or nothing. It outlasts a lost store."""
    return _confirmations_in(reply.posted, replies_in(reply.posted)).get(reply.id, "")


def is_from_before_a_lost_store(reply: Reply, memory: Memory) -> bool:
    """Whether the note shows that a reply which the memory lacks was acted on.

    A note confirms only its latest replies, so one that stands above those counts too.
    """
    replies = list(replies_in(reply.posted))
    confirmed = _confirmations_in(reply.posted, replies)
    below = replies[replies.index(reply) + 1 :]
    return reply.id in confirmed or any(later.id in confirmed and later.id not in memory for later in below)


def _confirmations_in(posted: Posted, replies: Iterable[Reply]) -> dict[str, str]:
    """Matches the note's confirmations to its replies in their order, and returns them by the reply's id."""
    unmatched = [line for line in posted.body.split("\n") if line.startswith(CONFIRMS)]
    confirmations = {}
    for reply in replies:
        if unmatched and unmatched[0].startswith(reply.quoted):
            confirmations[reply.id] = unmatched.pop(0).removeprefix(reply.quoted).strip()
    return confirmations


def as_memo(reply: Reply, day: date, now: datetime) -> Memo:
    return Memo(
        id=reply.id,
        topic=Topic.TEXT,
        day=day,
        text=reply.text,
        source=f"reply in {reply.posted.key}",
        recorded_at=now,
        confirmation="nothing here needed an answer, so nothing has changed.",
    )


def interpret_reply(memo: Memo, reply: Reply, entry: Entry, memory: Memory) -> Memo:
    """Gives the memo the meaning of its reply. `apply` and `confirm` need more than this, and are read elsewhere."""
    # Only a note that is still ours, to the letter, can silence a warning.
    if reply.posted.untouched:
        if reply.words in ("ok", "okay"):
            return _after_ok(memo, reply, entry)
        if _SNOOZE.fullmatch(reply.words):
            return _after_snooze(memo, reply, entry)
    if report := _as_recovery(memo, reply, memory):
        return replace(report, confirmation=after_a_recovery(report, memory))
    if reply.words.startswith(("apply", "snooze")) and not read(reply.text).concern:
        hint = "not understood. Write apply and the option's id, or snooze 2w, alone on a line."
        return replace(memo, confirmation=hint)
    return in_own_words(memo, reply.words, memory, is_in_a_health_note=reply.posted.key.startswith("health:"))


def _after_ok(memo: Memo, reply: Reply, entry: Entry) -> Memo:
    key = reply.posted.key
    if key.startswith(("plan:", "race:")):
        return replace(
            memo,
            topic=Topic.ACCEPTED,
            subject=key,
            severity=_silenced_up_to(entry),
            codes=entry.topics,
            until=entry.day + ACCEPTED_FOR,
            confirmation="the plan stays, and this is not raised again unless it gets worse.",
        )
    if key.startswith("health:"):
        return replace(memo, confirmation="the advice stands until you reply: recovered")
    return memo


def acceptances(
    warnings: Sequence[Finding], subjects: Collection[str], up_to: Severity, source: str, now: datetime
) -> list[Memo]:
    """Gives the memos of an "ok" that came by another way than a reply. It also covers the weeks that only repeat a pattern."""
    meant = [one for one in warnings if one.subject in subjects]
    repeats = [like for one in meant for like in pattern_of(one, warnings)]
    with_more = {one.subject for one in warnings if one not in (*meant, *repeats)}
    accepted = dict.fromkeys(one.subject for one in (*meant, *repeats) if one.subject not in with_more)
    return [
        _acceptance([one for one in warnings if one.subject == subject], up_to, source, now) for subject in accepted
    ]


def _acceptance(warnings: Sequence[Finding], up_to: Severity, source: str, now: datetime) -> Memo:
    first = warnings[0]
    return Memo(
        id=memo_id(first.subject, up_to, now),
        topic=Topic.ACCEPTED,
        day=now.date(),
        text=f"The plan stays for {first.place}: {first.headline}.",
        source=source,
        recorded_at=now,
        subject=first.subject,
        severity=up_to,
        codes=tuple(one.code for one in warnings),
        until=now.date() + ACCEPTED_FOR,
    )


def _after_snooze(memo: Memo, reply: Reply, entry: Entry) -> Memo:
    key = reply.posted.key
    if key.startswith("health:"):
        return replace(memo, confirmation="health advice cannot be snoozed. When it is over, reply: recovered")
    return as_snooze(memo, reply.words, up_to=_silenced_up_to(entry), subject=key, codes=entry.topics)


def _silenced_up_to(entry: Entry) -> Severity:
    """A reply silences warnings. It silences high findings too if the note was high, or if we have no record of it."""
    if entry.severity is None or entry.severity is Severity.HIGH:
        return Severity.HIGH
    return Severity.WARN


def _as_recovery(memo: Memo, reply: Reply, memory: Memory) -> Memo | None:
    """A recovery from something that is not a known symptom lifts nothing."""
    match = _RECOVERED.fullmatch(reply.words)
    if match is None:
        return None
    if not match["symptom"]:
        return recovery_report(memo, "", memory)
    mention = reported_alone(match["symptom"])
    return recovery_report(memo, mention.symptom.name, memory) if mention else None


def as_snooze(memo: Memo, words: str, up_to: Severity, subject: str = "", codes: tuple[str, ...] = ()) -> Memo:
    """Turns the memo into a snooze. `words` begin like "snooze 2w", and with no `codes` it covers every rule."""
    until = memo.day + min(_days_asked_for(words), LONGEST_SNOOZE_DAYS) * DAY
    return replace(
        memo,
        topic=Topic.SNOOZE,
        subject=subject,
        until=until,
        severity=up_to,
        codes=codes,
        confirmation=f"plan warnings are snoozed until {short_date(until)}, unless they get worse.",
    )


def _days_asked_for(words: str) -> int:
    match = _SNOOZE.match(words)
    assert match
    if match["number"] is None:
        return WEEK.days
    number = int(match["number"])
    return number if match["unit"].startswith("d") else number * WEEK.days
