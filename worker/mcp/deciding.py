"""The tools that change the calendar, each only once the athlete has said yes."""

from typing import Annotated, Any

from mcp.server.elicitation import ElicitationResult
from mcp.server.mcpserver import Context, Elicit, Resolve
from pydantic import Field

from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.worker.mcp.consent import Answer, Form, NotAsked, answer_in, question
from stridewatch.worker.mcp.desk import AtTheDesk, explained
from stridewatch.worker.mcp.shapes import Result
from stridewatch.worker.usecases.proposals import Decided, approve_proposal, reject_proposal, undo_proposal
from stridewatch.worker.usecases.suggestions import up_for_consent
from stridewatch.worker.views.proposals import consent_text, other_ways_to

AUTHORITY = "the athlete's answer in their assistant's host"
Id = Annotated[str, Field(max_length=40, description="The proposal's.")]


class DecisionResult(Result):
    id: str
    state: ProposalState = Field(description="Only verified means that its changes are on the calendar.")
    message: str


@explained
def _ask_to_approve(id: str, desk: AtTheDesk, context: Context[Any, Any]) -> Elicit[Form] | NotAsked:
    asked = up_for_consent(desk.shown, desk.athlete_id, id, desk.now)
    return question(consent_text(asked), context) if asked.needs_an_answer else NotAsked()


@explained
def _ask_to_undo(id: str, desk: AtTheDesk, context: Context[Any, Any]) -> Elicit[Form] | NotAsked:
    asked = up_for_consent(desk.shown, desk.athlete_id, id, desk.now, undoing=True)
    return question(consent_text(asked), context) if asked.needs_an_answer else NotAsked()


def approve(
    id: Id, desk: AtTheDesk, outcome: Annotated[ElicitationResult[Form], Resolve(_ask_to_approve)]
) -> DecisionResult:
    """Shows the athlete a proposal's changes and warnings, and asks them. Only on their yes is it written to the calendar
    and read back. You cannot answer for them. If the host cannot ask, nothing is written, and the message says how they
    approve it themselves: pass that on."""
    proposal = up_for_consent(desk.shown, desk.athlete_id, id, desk.now).proposal
    answer = answer_in(outcome)
    if answer is Answer.YES:
        return _after(approve_proposal(desk.whole, desk.athlete_id, id, AUTHORITY, desk.now))
    if answer is Answer.NO:
        rejected = reject_proposal(desk.whole, desk.athlete_id, id, desk.now).proposal
        return _as_it_is(
            rejected, "The athlete said no, so the calendar is as it was. Do not ask again unless they wish it."
        )
    if proposal.was_approved:
        return _after(Decided(proposal))
    return _as_it_is(
        proposal, f"{_why_not(answer)} Nothing was written. {other_ways_to('approve', proposal, desk.athlete_id)}"
    )


def undo(id: Id, desk: AtTheDesk, outcome: Annotated[ElicitationResult[Form], Resolve(_ask_to_undo)]) -> DecisionResult:
    """Puts the workouts of a verified proposal back as they were. It asks the athlete, as `approve` does. The ids of
    earlier proposals are among the decisions in `briefing`."""
    proposal = up_for_consent(desk.shown, desk.athlete_id, id, desk.now, undoing=True).proposal
    answer = answer_in(outcome)
    if answer is Answer.YES:
        return _after(undo_proposal(desk.whole, desk.athlete_id, id, desk.now))
    if proposal.state is ProposalState.UNDONE:
        return _after(Decided(proposal))
    if answer is Answer.NO:
        return _as_it_is(proposal, "The athlete said no, so the changes stay on the calendar.")
    return _as_it_is(
        proposal, f"{_why_not(answer)} Nothing was undone. {other_ways_to('undo', proposal, desk.athlete_id)}"
    )


def _why_not(answer: Answer) -> str:
    return "The athlete gave no answer." if answer is Answer.DISMISSED else "This host cannot ask the athlete."


def _after(decided: Decided) -> DecisionResult:
    is_undone = decided.proposal.state is ProposalState.UNDONE
    done = (
        "The workouts are back as they were. Days that were blocked stay so, until `tell` unblocks them."
        if is_undone
        else "It is on the calendar, and was read back. `undo` takes it back."
    )
    return _as_it_is(decided.proposal, decided.trouble or done)


def _as_it_is(proposal: Proposal, message: str) -> DecisionResult:
    return DecisionResult(id=proposal.id, state=proposal.state, message=message)
