"""The tools of the memory: what the athlete says, and what the assistant notes for itself."""

from typing import Annotated, Any, Literal

from mcp.server.elicitation import ElicitationResult
from mcp.server.mcpserver import Context, Elicit, Resolve
from pydantic import BaseModel, Field

from stridewatch.domain.core.wording import listed
from stridewatch.domain.memory.assistant_notes import LONGEST_NOTE, Sort
from stridewatch.domain.memory.statement import LONGEST_TEXT, relayed
from stridewatch.domain.notes.health_replies import acknowledgement
from stridewatch.worker.mcp import shapes
from stridewatch.worker.mcp.consent import Answer, Form, NotAsked, answer_in, question
from stridewatch.worker.mcp.desk import AtTheDesk, explained
from stridewatch.worker.mcp.shapes import HealthShape, MemoShape, Result, memo_shape
from stridewatch.worker.usecases.memory import keep_note, search_memory
from stridewatch.worker.usecases.tell import relay, would_lift

MOST_ENTRIES = 30

Kind = Annotated[
    Literal["blocked", "unblocked", "limit", "long-term", "goal", "preference", "history", "fuel", "kit"] | None,
    Field(
        description="Leave it out for pain, illness, recovery and how they feel. "
        'blocked: days with no running; the text is only dates or weekdays, as in "2027-03-04..2027-03-07" or "mon,fri". '
        'unblocked: takes such days, or their limits, back. limit: as in "tue,thu 45 min". '
        "long-term: a goal beyond the next race. goal: of the next race. "
        "history: past injuries and conditions. fuel, kit: what they have rehearsed."
    ),
]


class ToldResult(Result):
    urgent: str | None = Field(description="If there is one, say this first, and before anything else.")
    understood: list[str]
    recorded: list[MemoShape]
    health: HealthShape
    next: str


class Note(BaseModel):
    text: Annotated[str, Field(max_length=LONGEST_NOTE, description="One point, with its reason or its evidence.")]
    sort: Sort
    replaces: Annotated[str | None, Field(description="The id of an earlier note of an assistant's.")] = None


class MemoryResult(Result):
    entries: list[MemoShape] = Field(description="The newest first. Each source says whose word it is.")
    more: int = Field(description="How many older entries fit too. Search with more words to see them.")


@explained
def _lifted(text: str, kind: Kind, desk: AtTheDesk) -> list[str]:
    return would_lift(desk.whole, desk.athlete_id, relayed(text, kind), desk.now)


Lifted = Annotated[list[str], Resolve(_lifted)]


def _ask_whether_it_is_over(lifted: Lifted, context: Context[Any, Any]) -> Elicit[Form] | NotAsked:
    if not lifted:
        return NotAsked()
    message = (
        f"Your assistant says that this is over, or milder: {listed(lifted)}. stridewatch rules out running because of it. "
        "Confirm only if that is really so, and a doctor agrees where you were told to see one."
    )
    return question(message, context)


def tell(
    text: Annotated[
        str, Field(max_length=LONGEST_TEXT, description="The athlete's own words, not your reading of them.")
    ],
    desk: AtTheDesk,
    lifted: Lifted,
    outcome: Annotated[ElicitationResult[Form], Resolve(_ask_whether_it_is_over)],
    kind: Kind = None,
) -> ToldResult:
    """Records what the athlete has said: pain, illness, recovery, days away, time limits, goals and preferences. Call it
    as soon as they mention any pain or illness, before you look at training. It returns what was understood, and their
    health as it now stands. Ending a serious concern needs their own confirmation, which this asks for. It changes no
    workout: `adapt` proposes that."""
    statements = relayed(text, kind)
    is_confirmed = answer_in(outcome) is Answer.YES
    told = relay(desk.whole, desk.athlete_id, statements, lifted if is_confirmed else (), desk.now)
    step = "Nothing on the calendar has changed. If this bears on the plan, call `adapt`."
    if kind is None and not told.health.is_open:
        step += (
            " Words without a `kind` are read only for health. For days away, limits and goals, call again with one."
        )
    if told.health.is_open:
        step += ' When the athlete says that the concern is over, pass that on as "recovered".'
    if told.not_lifted:
        step = (
            f"This stands, since the athlete has not confirmed that it is over: {listed(told.not_lifted)}. They can "
            'reply "recovered" below the health note on their calendar, or run `stridewatch tell recovered`.'
        )
    return ToldResult(
        urgent=next(filter(None, (statement.emergency_warning for statement in statements)), None),
        understood=[acknowledgement(memo) or f"Kept as: {memo.topic}." for memo in told.recorded[:MOST_ENTRIES]],
        recorded=[memo_shape(memo) for memo in told.recorded[:MOST_ENTRIES]],
        health=shapes.health_shape(told.health),
        next=step,
    )


def memory(
    desk: AtTheDesk,
    search: Annotated[str, Field(max_length=200, description='Words that an entry must all hold, as in "calf".')] = "",
    note: Annotated[Note | None, Field(description="A note of your own, for later conversations.")] = None,
) -> MemoryResult:
    """Searches all that is remembered, however old, or keeps a note of your own: a hypothesis, an open question, or a
    decision with its reason. Your notes are marked as an assistant's, and change no verdict. To close one, replace it
    with a note of the sort retired. What the athlete says goes to `tell`, and never here."""
    if note:
        kept = keep_note(desk.whole, desk.athlete_id, note.text, note.sort, note.replaces, desk.now)
        return MemoryResult(entries=[memo_shape(kept)], more=0)
    found = search_memory(desk.shown, desk.athlete_id, search.split())[::-1]
    return MemoryResult(
        entries=[memo_shape(memo) for memo in found[:MOST_ENTRIES]], more=max(0, len(found) - MOST_ENTRIES)
    )
