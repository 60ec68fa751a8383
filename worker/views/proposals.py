"""These reports show proposals, each with the command that accepts it or takes it back."""

from collections.abc import Sequence

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import count, day_name, paragraphs
from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.domain.proposals.requests import spelt_out
from stridewatch.worker.usecases.suggestions import UpForConsent
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table

MOST_CHANGES_SHOWN = 40  # in a host's dialog
MOST_CLOSED = 10  # proposals listed under "Earlier"


def proposal_report(proposal: Proposal) -> list[Block]:
    blocks: list[Block] = [
        Heading(f"Proposal {proposal.id} ({proposal.subject}): {proposal.state}"),
        Bullets([change.summary for change in proposal.changes]),
    ]
    blocks += filter(None, [proposal.outcome, proposal.reason and f"An assistant's reason: {proposal.reason}"])
    if proposal.state is ProposalState.PROPOSED:
        blocks.append(f"Nothing was changed. To accept it: stridewatch proposals approve {proposal.id}")
    elif proposal.state is ProposalState.VERIFIED:
        blocks.append(f"Written and read back. To take it back: stridewatch proposals undo {proposal.id}")
    return blocks


def proposals_report(proposals: Sequence[Proposal]) -> list[Block]:
    blocks: list[Block] = []
    for proposal in proposals:
        if proposal.is_open:
            blocks += proposal_report(proposal)
    if not blocks:
        blocks.append("No proposal is waiting.")
    closed = [proposal for proposal in proposals if not proposal.is_open]
    if closed:
        rows = [_closed_row(proposal) for proposal in closed[-MOST_CLOSED:]]
        blocks += [Heading("Earlier"), Table(("Id", "For", "Size", "State", "Remark"), rows)]
    return blocks


def consent_text(asked: UpForConsent) -> str:
    """The changes and warnings are our own words. An assistant's come last, so that they cannot pass for ours."""
    proposal, audit = asked.proposal, asked.audit
    assert audit
    changes = [f"- {spelt_out(change).summary}" for change in audit.changes[:MOST_CHANGES_SHOWN]]
    if more := len(audit.changes) - len(changes):
        changes.append(
            f"- and {more} more, up to {day_name(proposal.last_day)}; `stridewatch proposals` lists them all"
        )
    warnings = [one for one in audit.after.findings if one.severity is Severity.HIGH or one in audit.new_warnings]
    request = f"Undo proposal {proposal.id}" if asked.undoing else f"Apply proposal {proposal.id}"
    return paragraphs(
        f"{request}? stridewatch will make {count(len(proposal.changes), 'change')} to your calendar.",
        *(f"{'Serious warning' if one.severity is Severity.HIGH else 'Warning'}: {one.message}" for one in warnings),
        "\n".join(changes),
        audit.before.verdict.unread and f"This was not checked in full. {audit.before.verdict.unread}",
        f'The assistant\'s reason: "{proposal.reason}"' if proposal.reason and not asked.undoing else None,
    )


def other_ways_to(action: str, proposal: Proposal, athlete_id: str | None) -> str:
    """`action` is approve or undo."""
    whose = f" --athlete {athlete_id}" if athlete_id else ""
    command = f"run `stridewatch proposals {action} {proposal.id}{whose}`"
    if action == "undo":
        return f"To undo it, the athlete can tap Undo on their Plan page, or {command}."
    reply = f'reply "apply {proposal.id}" below any stridewatch note on their calendar'
    return f"To approve it, the athlete can {reply}, tap Apply on their Plan page, or {command}."


def _closed_row(proposal: Proposal) -> tuple[str, ...]:
    size = count(len(proposal.changes), "change")
    return (proposal.id, proposal.subject, size, proposal.state, proposal.history[-1].remark)
